"""Options that are well formed but cannot be played with. Each sentence starts with its key."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.core import names
from engine.core.declared import build, fields_of
from engine.core.fields import Values
from engine.games.rails18xx.books.market import MarketError, parse_market
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.title import PHASE_EVENTS

_NOUNS = {
    "companies": "company",
    "kinds": "kind of company",
    "classes": "class",
    "trains": "train",
    "phases": "phase",
    "privates": "private company",
}
_LISTS = [field for field in fields_of(Rules) if field.type == "records"]
_NEED_A_COMPANY = ("shares", "presidency", "start", "exchange", "exchange new", "minor")


def _unknown(place: str, noun: str, name: str, known: list[str]) -> Iterator[str]:
    if name and not names.find_exactly(name, known):
        there = f"Choose from: {', '.join(known[:30])}." if known else "This game lists none."
        yield f'{place}: there is no {noun} "{names.shorten(name)}". {there}'


def _known(options: Values) -> dict[str, list[str]]:
    return {f.key: [row["name"] for row in f.of(options)] for f in _LISTS if f.key in _NOUNS}


def _duplicates(options: Values) -> Iterator[str]:
    for key, listed in _known(options).items():
        for index, name in enumerate(listed):
            if not name:
                yield f"One of the {key} has no name. Give it one."
            elif names.find_exactly(name, listed[:index]):
                yield f'Two of the {key} are called "{name}". Rename one.'


def unknown_names(options: Values) -> Iterator[str]:
    known = _known(options)
    for field in _LISTS:
        for row in field.of(options):
            # A company of no listed class just has no points.
            for part in (p for p in field.parts if p.refers in known and p.refers != "classes"):
                own = names.shorten(row.get("name") or row.get("private") or "")
                place = f"{field.key}, {own}, {part.key}"
                for name in part.of(row) if part.type == "names" else [part.of(row)]:
                    yield from _unknown(place, _NOUNS[part.refers], name, known[part.refers])
    phase = options.get("privates_from_phase", "")
    yield from _unknown("privates_from_phase", "phase", phase, known["phases"])


def _round(place: str, name: str) -> Iterator[str]:
    if name and not re.fullmatch(r"OR \d{1,3}\.\d{1,2}", name):
        yield f'{place}: "{names.shorten(name)}" is no round. Write it as in "OR 2.1".'


def _figures(rules: Rules) -> Iterator[str]:
    track = rules.loan_track
    if track and (track[0] != 0 or any(a >= b for a, b in pairwise(track))):
        yield "The loan track must start at 0 and rise with every step, or be empty for no loans."
    if rules.loan_size and rules.loan_interest >= rules.loan_size:
        yield "loan_interest: it must be less than loan_size."
    for key, span in (("private_prices", rules.private_prices), ("merger_pars", rules.merger_pars)):
        if span and (len(span) != 2 or span[0] > span[1]):
            yield f"{key}: give two figures, the lowest and the highest."
    yield from _round("last_round", rules.last_round)
    for kind in rules.kinds:
        if kind.shares and not 0 < kind.presidents_shares <= kind.shares:
            yield f"kinds, {kind.name}, presidents_shares: give 1 to {kind.shares}."
        if not kind.shares and not kind.minor:
            yield f"kinds, {kind.name}, shares: only a minor can do without. Add minor = true."
    for train in rules.trains:
        yield from _round(f"trains, {train.name}, rusts_after", train.rusts_after)
        if len(train.trade_in_values) != len(train.trade_ins):
            yield f"trains, {train.name}, trade_in_values: give one for each of its trade_ins."
        if rules.front_of(train.name).side_of:
            yield f"trains, {train.name}, side_of: name a train that is no other's side."
    for phase in rules.phases:
        yield from _round(f"phases, {phase.name}, round", phase.round)
        for event in phase.events:
            yield from _unknown(f"phases, {phase.name}, events", "event", event, [*PHASE_EVENTS])
    for power in rules.powers:
        if power.does in _NEED_A_COMPANY and not power.companies:
            yield f'powers, {power.private}, companies: "{power.does}" needs one.'
        if power.does == "train" and not power.trains:
            yield f'powers, {power.private}, trains: "train" needs one.'


def faults(options: Values) -> Iterator[str]:
    rules = build(Rules, options)
    try:
        parse_market(rules.market)
    except MarketError as error:
        yield str(error)
    yield from _duplicates(options)
    yield from _figures(rules)

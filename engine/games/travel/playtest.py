"""The travel quiz as the playtest sees it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from engine.board.model import Map, Place
from engine.board.problems import Fix, Problem
from engine.core.errors import Impossible
from engine.core.names import listing, shorten
from engine.games.travel import bot
from engine.games.travel.books import events
from engine.games.travel.books.decks import Decks
from engine.games.travel.cards import KINDS
from engine.games.travel.routes import PLANE
from engine.playtest import significance
from engine.playtest.match import Match
from engine.playtest.playtester import Chart, Playtester, Run, Stretch, Study, Tallies
from engine.playtest.report import share_bar

_HANDICAP = 0.5
"""A card is too hard if its holders win less than this share of what is fair."""


def _out_of_reach(board: Map, players: int) -> list[str]:
    """Destinations to which most starts have no way."""
    plans, decks = Match(board, players, seed=0).state.planner, board.derived(Decks)
    starts = decks.by_kind[KINDS[0]]
    return [
        place
        for place in decks.kinds
        if sum(math.isinf(plans.turns(start, place)) for start in starts) > len(starts) / 2
    ]


def _obstacles(board: Map, players: int) -> Iterator[str]:
    try:
        lost = _out_of_reach(board, players)
    except Impossible as error:
        yield str(error)
        return
    # While each colour has a card within reach, some hands can win.
    if any(set(lost).issuperset(deck) for deck in board.derived(Decks).by_kind.values()):
        yield f"{listing(lost)} cannot be reached. Add a line or an airport."


def _unreachable(board: Map, place: Place) -> Problem:
    return Problem(
        "unreachable",
        "error",
        f"{shorten(place.name)} cannot be reached, so its card cannot win. "
        "Add a line or an airport.",
        spot=board.position(place),
        item_id=place.id,
        subject=place.name,
    )


def _seat_bots(match: Match) -> Callable[[], object]:
    return lambda: match.do(bot.choose(match.state))


def _tally(match: Match) -> Tallies:
    counts: dict[str, Counter[Any]] = {key: Counter() for key in ("held", "won", "lines", "places")}
    winner, at = match.state.winner, dict[str, str]()
    for event in match.events():
        if isinstance(event, events.Moved):
            counts["places"].update(event.way)
            if event.by != PLANE:
                counts["lines"].update(map(frozenset, pairwise([at[event.player], *event.way])))
            at[event.player] = event.way[-1]
        elif isinstance(event, events.Dealt):
            at[event.player] = event.start
            counts["held"].update(event.cards if winner else ())
            counts["won"].update(event.cards if event.player == winner else ())
    return counts


def _with_airport(board: Map, place_id: int) -> Map:
    place = next(place for place in board.places if place.id == place_id)
    return board.with_items(replace(place, fields={**place.fields, "airport": True}))


def _too_hard(board: Map, place: Place, won: int, held: int, fair: float) -> Problem:
    fix = Fix(f"Give {place.name} an airport", partial(_with_airport, place_id=place.id))
    has_airport = place.fields.get("airport")
    advice = "Add a land line to it." if has_airport else f"{fix.label}, or a land line to one."
    message = (
        f"{shorten(place.name)} is too hard to reach. Players dealt it won {won / held:.0%} of "
        f"{held:,} games, where {fair:.0%} is fair. {advice}"
    )
    return Problem(
        "destination-hard",
        "warning",
        message,
        spot=board.position(place),
        item_id=place.id,
        fix=None if has_airport else fix,
        subject=place.name,
    )


def _study(run: Run) -> Study:
    board, fair, games = run.board, 1 / run.players, len(run.results)
    held, won, lines, entered = map(run.total, ("held", "won", "lines", "places"))
    ranked = sorted(held, key=lambda name: (-won[name] / held[name], name))
    hard = [
        n
        for n in ranked[::-1]
        if significance.is_below(won[n], held[n], fair * _HANDICAP, len(held))
    ]
    lost = _out_of_reach(board, run.players)
    findings = [_unreachable(board, place) for name in lost if (place := board.place(name))]
    findings += [
        _too_hard(board, place, won[name], held[name], fair)
        for name in hard
        if name not in lost and (place := board.place(name))
    ]
    chart = Chart(
        "Destinations",
        "How often the player dealt each card won, with 95% intervals. The line is a fair share.",
        "% of wins",
        [share_bar(name, won[name], held[name], name in hard) for name in ranked],
        100 * fair,
    )
    heat, idle = [], []
    for link in board.links:
        ends = [place.name for name in link.ends if (place := board.place(name))]
        if uses := lines[frozenset(ends)]:
            heat.append(Stretch(board.route(link), uses / games))
        else:
            idle.append("–".join(link.ends))
    unused = {"Places": [p.name for p in board.places if not entered[p.name]], "Lines": idle}
    return Study(findings, [chart], heat, "Lines that players travelled", unused)


TESTER = Playtester(
    _obstacles,
    _seat_bots,
    lambda match: match.state.winner,
    _tally,
    _study,
    most_turns=200,
    long_game=40,
    to_shorten="Add airports and lines, or leave out the stricter rules.",
    to_even_seats="Moving first counts most in a short race: switch on `two_of_each`.",
)

"""Faults that only a crayon board can have."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.board.model import Card, Item, Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.editing.references import describe, mentions, repoint
from engine.games.crayon import payoffs
from engine.games.crayon.cards import DEMANDS, EVENT, EVENT_KINDS
from engine.games.crayon.deck_gaps import gaps_in_deck
from engine.games.crayon.demand_mixing import PER_CARD
from engine.games.crayon.loads import LOADS

MAX_SUGGESTIONS = 50


def unsupplied_loads(board: Map) -> Iterator[Problem]:
    supplied: dict[str, str] = {}
    wanted: dict[str, dict[int, Item]] = defaultdict(dict)
    spelling = {}
    for item, load in mentions(board, LOADS.key):
        key = names.fold(load)
        if isinstance(item, Card):
            wanted[key][item.id], spelling[key] = item, load
        else:
            supplied[key] = load
    for count, key in enumerate(key for key in wanted if key not in supplied):
        load, cards = spelling[key], list(wanted[key].values())
        meant = names.nearest(load, supplied.values()) if count < MAX_SUGGESTIONS else None
        yield Problem(
            "load-unsupplied",
            "error",
            f'No city supplies "{names.shorten(load)}", which is asked for by '
            f"{names.listing([describe(card) for card in cards], 3)}. "
            + (f'Did you mean "{meant}"?' if meant else "Add it to a city's loads."),
            item_id=cards[0].id,
            fix=Fix(f'Change to "{meant}"', partial(repoint, target=LOADS.key, old=load, new=meant))
            if meant
            else None,
        )


def _putting(label: str, *cards: Card) -> Fix:
    return Fix(label, lambda board: board.with_items(*cards))


def stale_payoffs(board: Map) -> Iterator[Problem]:
    """One problem for the whole deck, so that one click mends it."""
    fresh = payoffs.refreshed(board)
    stale = [(old, *pair) for old, new in fresh for pair in payoffs.changed_payoffs(old, new)]
    if stale:
        card, was, due = max(stale, key=lambda found: abs(found[1]["pay"] - found[2]["pay"]))
        yield Problem(
            "stale-payoff",
            "warning",
            f"The cost of track has changed under {names.counted(len(stale), 'payoff')}. On "
            f"{describe(card)}, {names.shorten(was['load'])} to {names.shorten(was['city'])} pays "
            f"{was['pay']:,} and would now pay {due['pay']:,}. Reprice the cards in the editor, "
            "or make the deck again.",
            item_id=card.id,
            fix=_putting("Reprice the cards", *(new for _, new in fresh)),
        )


def _top_up(board: Map) -> Map:
    from engine.games.crayon.deck_making import topped_up

    return topped_up(board)


def left_off_the_deck(board: Map) -> Iterator[Problem]:
    """One problem for the cities and one for the loads. Either's fix mends both."""
    if all(len(DEMANDS.of(card.fields)) < PER_CARD for card in payoffs.demand_cards(board)):
        return  # the maker has yet to finish a first card
    gaps = gaps_in_deck(board)
    cities = {city.name: city for city in gaps.cities}
    for noun, places, outcome in (
        ("city", cities, "nobody will deliver there"),
        ("load", gaps.loads, "nobody will carry " + ("it" if len(gaps.loads) == 1 else "them")),
    ):
        if places:
            first = next(iter(places.values()))
            yield Problem(
                f"{noun}-on-no-card",
                "warning",
                f"No demand card names {names.listing(list(map(names.shorten, places)), 5)}, so "
                f"{outcome}. Top up the deck, in the Problems panel or with deck --top-up.",
                cells=tuple(place.at for place in places.values() if place.at),
                spot=board.position(first),
                item_id=first.id,
                fix=Fix("Top up the deck", _top_up),
            )


def unknown_events(board: Map) -> Iterator[Problem]:
    """An event with no kind is meant to be read out, and is no fault."""
    for card in board.cards:
        kind = card.fields.get("kind") if card.deck == EVENT else None
        if kind and not names.find(kind, EVENT_KINDS):
            meant = names.nearest(kind, EVENT_KINDS)
            mended = replace(card, fields={**card.fields, "kind": meant})
            yield Problem(
                "unknown-event",
                "warning",
                f'The kind of {describe(card)} is "{names.shorten(kind)}", so a game will only '
                f"read it out. {names.hint(kind, EVENT_KINDS)}",
                item_id=card.id,
                fix=_putting(f'Change to "{meant}"', mended) if meant else None,
            )

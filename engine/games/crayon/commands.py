"""`path`, `network`, `costs` and `deck`. Each imports scipy only when it runs."""

import math
import random

from engine.board.model import Map, Place
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.core.names import counted, shorten
from engine.core.progress import Progress
from engine.games.crayon.cards import DEMAND, EVENT, LOCKED, NUMBER
from engine.games.crayon.deck_gaps import gaps_in_deck
from engine.games.crayon.game_length import suited_win_cash, with_suited_win_cash
from engine.plugin.game import Answer, Argument, Command


def _place(board: Map, name: str) -> Place:
    if place := board.place_typed(name):
        return place
    advice = names.hint(name, [place.name for place in board.places])
    raise BoardwrightError(f'{shorten(board.title)} has no place "{shorten(name)}". {advice}')


def _path(board: Map, given: Values, progress: Progress) -> Answer:
    start, end = _place(board, given["start"]), _place(board, given["end"])
    from engine.games.crayon.cheapest_track import OutOfReach, cheapest_line

    try:
        line = cheapest_line(board, start, end)
    except OutOfReach as why:
        return Answer({"cost": None, "cells": [], "reason": str(why)}, [str(why)], is_no=True)
    return Answer(
        {"cost": line.cost, "cells": line.cells},
        [
            f"{start.name} to {end.name} costs {line.cost:,}.",
            " ".join(str(list(cell)) for cell in line.cells),
        ],
    )


def _network(board: Map, given: Values, progress: Progress) -> Answer:
    places = [_place(board, name) for name in (given["start"], *given["others"])]
    from engine.games.crayon.cheapest_track import OutOfReach, cheapest_network

    try:
        network = cheapest_network(board, places, progress)
    except OutOfReach as why:
        nothing: Values = {"cost": None, "sections": [], "ferries": [], "exact": True}
        return Answer({**nothing, "reason": str(why)}, [str(why)], is_no=True)
    return Answer(
        {
            "cost": network.cost,
            "sections": network.sections,
            "ferries": [ferry.ports for ferry in network.ferries],
            "exact": network.exact,
        },
        [
            f"Joining {names.listing([place.name for place in places], 8)} costs "
            f"{network.cost:,}, in {counted(len(network.sections), 'section')}.",
            *(f"It takes the ferry {ferry.name}." for ferry in network.ferries),
            "No network is cheaper." if network.exact else "A cheaper network may exist.",
        ],
    )


def _costs(board: Map, given: Values, progress: Progress) -> Answer:
    from engine.games.crayon.city_costs import city_costs

    cities, table = city_costs(board)
    labels = [city.name for city in cities]
    costs = [[None if math.isinf(cost) else int(cost) for cost in row] for row in table.tolist()]
    rows: list[list[object]] = [["", *range(1, len(labels) + 1)]]
    rows += [
        [f"{number} {shorten(name, 24)}", *("-" if cost is None else cost for cost in row)]
        for number, (name, row) in enumerate(zip(labels, costs, strict=True), 1)
    ]
    first, *rest = (max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True))
    lines = [
        " ".join([str(row[0]).ljust(first), *map(str.rjust, map(str, row[1:]), rest)])
        for row in rows
    ]
    return Answer({"cities": labels, "costs": costs}, lines if cities else ["There are no cities."])


def _topping_told(before: Map, after: Map) -> list[str]:
    wanted, left = (gaps_in_deck(board).names for board in (before, after))
    if not wanted:
        return ["Every city and load is on a card already."]
    added = after.cards[len(before.cards) :]
    numbers = names.listing([str(NUMBER.of(card.fields)) for card in added], 20)
    mended = names.listing([name for name in wanted if name not in left], 8)
    return [
        f"Added {counted(len(added), 'demand card')} for {mended}, numbered {numbers}.",
        *([f"No card can be made for {names.listing(left, 8)}. Run check."] if left else []),
    ]


def _deck(board: Map, given: Values, progress: Progress) -> Answer:
    from engine.games.crayon.deck_making import make_deck, topped_up

    if given["top_up"] and given["cards"] is not None:
        raise BoardwrightError("--top-up adds as many cards as are needed. Leave out --cards.")
    if given["top_up"]:
        made = topped_up(board, seed := given["seed"] or 0, progress)
    else:
        seed = random.randrange(1_000_000) if given["seed"] is None else given["seed"]
        made = make_deck(board, given["cards"], seed, progress)
    cards, events = (sum(card.deck == deck for card in made.cards) for deck in (DEMAND, EVENT))
    locked = sum(bool(LOCKED.of(card.fields)) for card in made.cards)
    facts = {"cards": cards, "events": events, "locked": locked, "seed": seed}
    if given["top_up"]:
        added = len(made.cards) - len(board.cards)
        return Answer(facts | {"added": added}, _topping_told(board, made), board=made)
    is_long = "win_cash" not in made.table("rules") and with_suited_win_cash(made) is not made
    advice = f"Its payoffs are small: try win_cash = {suited_win_cash(made)} under [rules]."
    return Answer(
        facts,
        [
            f"{counted(cards, 'demand card')} and {counted(events, 'event')}, from seed {seed}."
            + (f" Kept {counted(locked, 'locked card')}." if locked else ""),
            *([advice] if is_long else []),
        ],
        board=made,
    )


_START = "the place that the track starts from"
COMMANDS = (
    Command(
        "path",
        "price the cheapest line between two places",
        _path,
        (Argument("start", "FROM", _START), Argument("end", "TO", "the place to reach")),
    ),
    Command(
        "network",
        "price the cheapest network among several cities",
        _network,
        (
            Argument("start", "CITY", _START),
            Argument("others", "CITY", "those to reach", many=True),
        ),
    ),
    Command("costs", "list the cost of a line from every city to every other", _costs),
    Command(
        "deck",
        "make demand and event cards for a map",
        _deck,
        (
            Argument("--cards", "N", "demand cards; by default as many as it has", read=int),
            Argument("--seed", "N", "the same seed gives the same deck", read=int),
            Argument("--top-up", "", "keep every card, and add some for what is on none"),
        ),
        writes_map=True,
    ),
)

"""Payoffs follow the cost of track, and remember the cost that they were made from."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.board.model import Card, Map
from engine.core.fields import MAX_AMOUNT, Values
from engine.games.crayon.cards import DEMAND, DEMANDS, LOCKED

if TYPE_CHECKING:
    from engine.games.crayon.hauls import Hauls

SLOPE, BASE = 0.719, 0.19
"""The least-squares line through the 438 demands of a published deck."""
COST, STAMP = "cost", "priced"
"""Keys of a demand and of its card."""


def _payable(amount: int) -> int:
    return max(1, min(MAX_AMOUNT, amount))


def payoff(cost: int) -> int:
    return _payable(round(SLOPE * cost + BASE))


def demand_cards(board: Map) -> list[Card]:
    return [card for card in board.cards if card.deck == DEMAND]


def _digest(value: object, start: int = 0) -> int:
    return zlib.crc32(json.dumps(value, default=str, sort_keys=True).encode(), start)


def _board_digest(board: Map) -> int:
    """Of all that the cost of a haul depends on."""
    return _digest(
        [
            board.grid and [board.grid.layout, board.grid.rows],
            [[p.name, p.kind, p.at, p.fields.get("loads")] for p in board.places],
            [[course.kind, course.edges] for course in board.edges],
            [[link.kind, link.ends, link.fields.get("cost")] for link in board.links],
            [
                {key: value for key, value in board.table(name).items() if key != "win_cash"}
                for name in ("rules", "terrains")
            ],
        ]
    )


def _stamp(board: Map, demands: Sequence[Values]) -> str:
    """While this is unchanged so are the costs, which spares a check the searches and scipy."""
    asked = [[demand["city"], demand["load"], demand.get(COST)] for demand in demands]
    return f"{_digest(asked, board.derived(_board_digest)):08x}"


def _remembered(demand: Values) -> int | None:
    cost = demand.get(COST)
    return cost if type(cost) is int and 0 <= cost < 10**18 else None


def _repriced(demand: Values, hauls: "Hauls") -> Values:
    """What the maker added to a payoff or took from it is carried over."""
    old, cost = _remembered(demand), hauls.cost(demand["load"], demand["city"])
    if cost is None:
        return demand
    if old is None:
        return {**demand, "pay": payoff(cost), COST: cost}
    change = payoff(cost) - payoff(old)
    return {
        **demand,
        "pay": _payable(demand["pay"] + change) if change else demand["pay"],
        COST: cost,
    }


def with_demands(board: Map, card: Card, demands: Sequence[Values]) -> Card:
    """For demands whose costs have just been worked out on this board."""
    fresh = {DEMANDS.key: list(demands), STAMP: _stamp(board, demands)}
    return replace(card, fields={**card.fields, **fresh})


def _priced(board: Map, cards: Sequence[Card], typed_too: bool) -> Iterator[tuple[Card, Card]]:
    if not cards:
        return
    from engine.games.crayon.hauls import Hauls

    hauls = Hauls(board)
    for card in cards:
        demands = [
            _repriced(demand, hauls) if typed_too or _remembered(demand) is not None else demand
            for demand in DEMANDS.of(card.fields)
        ]
        yield card, with_demands(board, card, demands)


def _remembers(card: Card) -> bool:
    return any(_remembered(demand) is not None for demand in DEMANDS.of(card.fields))


def following_costs(board: Map, card: Card) -> Card:
    """With those of its payoffs repriced that remember a cost."""
    return next(_priced(board, [card], typed_too=False))[1] if _remembers(card) else card


def _unlocked(board: Map) -> list[Card]:
    return [card for card in demand_cards(board) if not LOCKED.of(card.fields)]


def follows_costs(board: Map) -> bool:
    """Whether a change to the board can make a payoff stale."""
    return any(map(_remembers, _unlocked(board)))


def refreshed(board: Map) -> list[tuple[Card, Card]]:
    """Each unlocked card that remembers costs from before a change, as it is and as it would be."""
    doubtful = [
        card
        for card in _unlocked(board)
        if _remembers(card) and card.fields.get(STAMP) != _stamp(board, DEMANDS.of(card.fields))
    ]
    return list(_priced(board, doubtful, typed_too=False))


def reprice(board: Map) -> Map:
    """Price every unlocked card, also those whose payoffs were typed."""
    return board.with_items(*(new for _, new in _priced(board, _unlocked(board), typed_too=True)))


def changed_payoffs(old: Card, new: Card) -> list[tuple[Values, Values]]:
    pairs = zip(DEMANDS.of(old.fields), DEMANDS.of(new.fields), strict=True)
    return [(before, after) for before, after in pairs if before["pay"] != after["pay"]]

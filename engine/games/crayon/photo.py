"""Entering a published board: its cities as they are found in a photo, and its deck as typed."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.board.hexes import Cell
from engine.board.model import Card, Map, Place
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.fields import MAX_AMOUNT, Values
from engine.editing import edits
from engine.editing.references import known_names
from engine.games.crayon import payoffs
from engine.games.crayon.cards import DEMAND, DEMANDS
from engine.games.crayon.loads import LOADS
from engine.games.crayon.remembered_cards import Cards

CLEAR = "."
KIND_OF_SHAPE = {"round": "small", "square": "medium", "large": "major"}
_FEWEST_TO_FIT = 12


def with_city(board: Map, cell: Cell, kind: str, name: str, loads: Sequence[str]) -> Map:
    """It replaces one on that cell. Its symbol hid the mileposts, so they become clear."""
    grid = board.grid
    assert grid
    old = next((place for place in board.places if place.at == cell), None)
    place = old or Place("", kind, cell)
    others = {key: value for key, value in place.fields.items() if key != "loads"}
    place = replace(place, kind=kind, fields={**others, "loads": list(loads)} if loads else others)
    board = edits.rename(board.with_items(place), place, name)
    return board.with_grid(grid.painted(grid.within(kind == "major", cell), CLEAR))


def next_number(board: Map) -> int:
    numbers = (card.fields.get("number") for card in payoffs.demand_cards(board))
    return max((number for number in numbers if isinstance(number, int)), default=0) + 1


def typed_demand(board: Map, city: str, load: str, pay: str) -> Values:
    place, loads = board.place_typed(city), known_names(board, LOADS.key)
    if place is None:
        advice = names.hint(city, [place.name for place in board.places])
        raise BoardwrightError(f'There is no city "{names.shorten(city)}". {advice}')
    if not (known := names.find(load, loads)):
        raise BoardwrightError(f'No city has "{names.shorten(load)}". {names.hint(load, loads)}')
    if not (pay.isdecimal() and len(pay) < 11 and int(pay) <= MAX_AMOUNT):
        raise BoardwrightError(f"Type the payoff for {known} to {place.name} as a whole number.")
    return {"city": place.name, "load": known, "pay": int(pay)}


def with_card(board: Map, number: int | None, demands: Sequence[Values]) -> Map:
    """It replaces the card that has this number."""
    same = (c for c in payoffs.demand_cards(board) if number and c.fields.get("number") == number)
    fields = {**({"number": number} if number else {}), DEMANDS.key: list(demands)}
    return board.with_items(replace(next(same, Card(DEMAND)), fields=fields))


def with_remembered(board: Map, cards: Cards) -> Map:
    """Those that the map lacks, with names spelt as it spells them."""
    cities, loads = [place.name for place in board.places], known_names(board, LOADS.key)
    for label, typed in cards.items():
        number = int(label) if label.isdecimal() and len(label) < 7 else None
        demands = [
            {
                "city": names.find(demand["city"], cities) or demand["city"],
                "load": names.find(demand["load"], loads) or demand["load"],
                "pay": demand["pay"],
            }
            for demand in typed
        ]
        if not any(
            (number and card.fields.get("number") == number) or DEMANDS.of(card.fields) == demands
            for card in payoffs.demand_cards(board)
        ):
            board = with_card(board, number, demands)
    return board


@dataclass(frozen=True)
class Slip:
    card: Card
    demand: Values
    expected: int


def likely_slips(board: Map) -> list[Slip]:
    """Payoffs far from what the rest of the deck pays for as much track, the furthest first."""
    from engine.games.crayon.hauls import Hauls

    cards = payoffs.demand_cards(board)
    if not cards or not board.grid:
        return []
    hauls = Hauls(board)
    priced = [
        (card, demand, cost)
        for card in cards
        for demand in DEMANDS.of(card.fields)
        if (cost := hauls.cost(demand["load"], demand["city"]))
    ]
    rates = [demand["pay"] / cost for _, demand, cost in priced]
    rate = statistics.median(rates) if len(rates) >= _FEWEST_TO_FIT else payoffs.SLOPE
    slips = [
        Slip(card, demand, round(rate * cost))
        for card, demand, cost in priced
        if abs(demand["pay"] - rate * cost) > rate * max(11, 0.3 * cost)
    ]
    return sorted(slips, key=lambda slip: -abs(slip.demand["pay"] - slip.expected))

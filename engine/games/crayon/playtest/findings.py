"""Advice on a crayon map. Each finding needs evidence from the games, and names a likely cause."""

import math
import statistics
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.board.hexes import Cell
from engine.board.model import Map, Place
from engine.board.problems import Fix, Problem
from engine.books.chance import decks_on
from engine.core.names import fold, shorten
from engine.games.crayon.cards import DEMAND, DEMANDS
from engine.games.crayon.graph import graph_of, nodes_to
from engine.games.crayon.hauls import Hauls
from engine.games.crayon.payoffs import demand_cards, payoff
from engine.games.crayon.prices import prices_of
from engine.playtest import significance

_OVERPAID, _UNDERPAID = 1.25, 0.8
_WALL_RINGS, _WALL_TOLL = 3, 4
"""A city is walled in if the cheapest way through the rings about it costs so much extra."""
_SHUNNED = 1 / 3
"""Of the usual share of demands met."""
CLEAR, WALLED = ".", "city-walled"


class Uptake(NamedTuple):
    """How often the demands for each thing were met, of the times that they were in a hand."""

    met: Counter[str]
    asked: Counter[str]

    def share(self, key: str) -> float:
        return self.met[key] / max(1, self.asked[key])

    def others(self, key: str = "") -> float:
        return (self.met.total() - self.met[key]) / max(1, self.asked.total() - self.asked[key])

    def is_high(self, key: str) -> bool:
        return significance.is_above(
            self.met[key], self.asked[key], self.others(key), len(self.asked)
        )

    def is_low(self, key: str, factor: float = 1.0, compared: int = 0) -> bool:
        usual = self.others(key) * factor
        return significance.is_below(
            self.met[key], self.asked[key], usual, compared or len(self.asked)
        )

    def in_words(self, key: str) -> str:
        return (
            f"Bots met {self.share(key):.0%} of its {self.asked[key]:,} demands, and "
            f"{self.others(key):.0%} of the rest"
        )


def _pay_ratios(board: Map) -> dict[str, float]:
    """What each load pays for the cost of its hauls, where the deck's middle load pays 1."""
    hauls, paid, due = Hauls(board), Counter[str](), Counter[str]()
    for demand in (d for card in demand_cards(board) for d in DEMANDS.of(card.fields)):
        if (cost := hauls.cost(demand["load"], demand["city"])) is not None:
            paid[fold(demand["load"])] += demand["pay"]
            due[fold(demand["load"])] += payoff(cost)
    middle = statistics.median(paid[load] / due[load] for load in due) if due else 0
    return {load: paid[load] / due[load] / middle for load in due if middle and paid[load]}


def scaled_payoffs(board: Map, key: str, name: str, factor: float) -> Map:
    """With every payoff scaled whose `key`, the load or the city, has this name."""
    changed = []
    for card in demand_cards(board):
        old = list(DEMANDS.of(card.fields))
        new = [
            {**d, "pay": max(1, round(d["pay"] * factor))} if fold(d[key]) == fold(name) else d
            for d in old
        ]
        if new != old:
            changed.append(replace(card, fields={**card.fields, DEMANDS.key: new}))
    return board.with_items(*changed)


def _scaling(key: str, name: str, factor: float) -> Fix:
    verb = "Cut" if factor < 1 else "Raise"
    label = f"{verb} the payoffs {'of' if key == 'load' else 'in'} {name} by {abs(1 - factor):.0%}"
    return Fix(label, partial(scaled_payoffs, key=key, name=name, factor=factor))


def _about(board: Map, place: Place, code: str, subject: str, message: str, fix: Fix) -> Problem:
    cells = (place.at,) if place.at else ()
    text = f"{message}. {fix.label}."
    return Problem(code, "warning", text, cells, board.position(place), place.id, fix, subject)


def load_findings(
    board: Map, uptake: Uptake, spelt: dict[str, str], walled: Collection[str]
) -> Iterator[Problem]:
    """A load from a `walled` city is shunned for the wall, which is told already."""
    for key, ratio in sorted(_pay_ratios(board).items(), key=lambda pair: -pair[1]):
        suppliers = prices_of(board).suppliers[key]
        is_walled = any(city.name in walled for city in suppliers)
        if ratio >= _OVERPAID and uptake.is_high(key):
            code, fault = "load-overpaid", "pays too well"
        elif ratio <= _UNDERPAID and uptake.is_low(key) and not is_walled:
            code, fault = "load-underpaid", "pays too little"
        else:
            continue
        load = spelt[key]
        message = (
            f"{shorten(load)} {fault}: {ratio:.2f} times as much as other loads for the same "
            f"track. {uptake.in_words(key)}"
        )
        yield _about(board, suppliers[0], code, load, message, _scaling("load", load, 1 / ratio))


def _dear_ground_about(board: Map, city: Place) -> list[Cell]:
    """The costly mileposts on the cheapest way out of a city's surroundings."""
    graph = graph_of(board)
    prices, centre = graph.prices, city.at or (0, 0)
    rings = _WALL_RINGS + 1 if city.kind == "major" else _WALL_RINGS
    reach, before = graph.search(graph.sources(city))
    outside = [
        n for n, cell in enumerate(graph.cells) if prices.grid.distance(cell, centre) > rings
    ]
    goal = min(outside, key=reach.item, default=None)
    way = graph.cells_along(nodes_to(goal, before)) if goal is not None else []
    return [c for c in way if c not in prices.place_at and prices.milepost(c).amount > 1]


def _with_a_pass(board: Map, cells: list[Cell]) -> Map:
    return replace(board, grid=board.grid and board.grid.painted(cells, CLEAR))


def city_findings(board: Map, uptake: Uptake) -> Iterator[Problem]:
    prices = prices_of(board)
    for city in prices.cities:
        key, name = fold(city.name), shorten(city.name)
        if not uptake.is_low(key, compared=1):
            continue
        wall = _dear_ground_about(board, city)
        toll = sum(prices.milepost(cell).amount - 1 for cell in wall)
        if toll >= _WALL_TOLL:
            ground = max(map(prices.milepost, wall), key=lambda charge: charge.amount).what
            message = (
                f"{name} is walled in by {ground} mileposts, which add {toll} to the cheapest way "
                f"in. {uptake.in_words(key)}"
            )
            fix = Fix(f"Clear a pass to {city.name}", partial(_with_a_pass, cells=wall))
            yield _about(board, city, WALLED, city.name, message, fix)
        elif uptake.is_low(key, _SHUNNED):
            message = f"Hardly anyone delivers to {name}. {uptake.in_words(key)}"
            fix = _scaling("city", city.name, 1.3)
            yield _about(board, city, "city-shunned", city.name, message, fix)


def _raised(board: Map, card_id: int, factor: float) -> Map:
    card = next(card for card in board.cards if card.id == card_id)
    demands = [{**d, "pay": math.ceil(d["pay"] * factor)} for d in DEMANDS.of(card.fields)]
    return board.with_items(replace(card, fields={**card.fields, DEMANDS.key: demands}))


def card_findings(board: Map, uptake: Uptake) -> Iterator[Problem]:
    cards = demand_cards(board)
    ids = {id(card.fields): card.id for card in cards}
    for name, values in decks_on(board)[DEMAND].items():
        if uptake.is_low(name, _SHUNNED):
            card_id = ids[id(values)]
            fix = Fix("Raise its payoffs by 50%", partial(_raised, card_id=card_id, factor=1.5))
            message = (
                f"Demand card {shorten(name)} clogs a hand. It was drawn {uptake.asked[name]:,} "
                f"times and delivered {uptake.met[name]:,}, where other cards are delivered "
                f"{uptake.others(name):.0%} of the time. {fix.label}, or change its demands."
            )
            yield Problem("card-dead", "warning", message, item_id=card_id, fix=fix, subject=name)

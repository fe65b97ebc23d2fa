"""Trains, by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.board.model import Map
from engine.core import names
from engine.games.rails18xx.lists import TRAINS
from engine.games.rails18xx.routes.runs import RouteError
from engine.games.rails18xx.track import Node

NO_LIMIT = 10**6
MOST_TRAINS = 30


@dataclass(frozen=True)
class Train:
    """Two that run alike are equal, whatever their names."""

    name: str = field(compare=False)
    stops: int
    skip: str = "none"
    multiplier: int = 1
    is_diesel: bool = False
    towns: int = 0
    """Further stops that only towns can take. A train that has some stops at every town."""
    visits: int = NO_LIMIT
    hexes: int = NO_LIMIT
    gauge: str = "any"
    multiplies_towns: bool = True

    def is_extra_town(self, node: Node) -> bool:
        return bool(self.towns) and node.kind == "town" and not node.is_free

    def may_skip(self, node: Node) -> bool:
        if node.is_free or self.is_extra_town(node):
            return False
        return self.skip == "any" or (self.skip == "towns" and node.kind == "town")

    def stops_used(self, nodes: Sequence[Node]) -> int:
        towns = sum(map(self.is_extra_town, nodes))
        return sum(not node.is_free for node in nodes) - min(towns, self.towns)

    def runs_on(self, gauges: frozenset[str]) -> bool:
        return self.gauge == "any" or gauges <= {self.gauge, "dual"}


def _stops_in_name(name: str) -> int:
    if name.isascii() and name.isdecimal() and len(name) < 7:
        return int(name)
    return NO_LIMIT if name.upper() == "D" else 0


def train_named(board: Map, name: str) -> Train:
    rows = {row.fields["name"]: row.fields for row in board.listed(TRAINS.name)}
    declared = name if name in rows else names.find(name, rows)
    name = name.strip().upper() if declared is None else declared
    given = {field.key: field.of(rows.get(name, {})) for field in TRAINS.fields}
    if stops := given["stops"] or (NO_LIMIT if given["hexes"] else _stops_in_name(name)):
        return Train(
            name,
            stops,
            given["skip"],
            given["multiplier"],
            name.upper() == "D",
            given["towns"],
            given["visits"] or NO_LIMIT,
            given["hexes"] or NO_LIMIT,
            given["gauge"],
            given["multiplies_towns"],
        )
    shown = names.shorten(name)
    if given["car"]:
        raise RouteError(f'"{shown}" is a car, and runs no route of its own.')
    if declared is not None:
        raise RouteError(f'The train "{shown}" has no stops. Give it some in the map\'s trains.')
    close = names.nearest(name, rows)
    raise RouteError(
        f'There is no train "{shown}". '
        + (f'Did you mean "{close}"? ' if close else "")
        + f"Choose from: {', '.join(dict.fromkeys([*rows, 'D']))}, or a number of stops such as 4."
    )


def is_car(board: Map, name: str) -> bool:
    cars = [row.fields["name"] for row in board.listed(TRAINS.name) if row.fields.get("car")]
    return names.find_exactly(name, cars) is not None


def trains_named(board: Map, given: Sequence[str]) -> list[Train]:
    if len(given) > MOST_TRAINS:
        raise RouteError(f"{len(given):,} trains are more than the limit of {MOST_TRAINS}.")
    return [train_named(board, name) for name in given]

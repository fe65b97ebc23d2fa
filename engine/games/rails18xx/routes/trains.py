"""Trains, by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.board.model import Map
from engine.core import names
from engine.games.rails18xx.lists import TRAINS
from engine.games.rails18xx.routes.runs import RouteError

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

    def may_skip(self, kind: str) -> bool:
        return self.skip == "any" or (self.skip == "towns" and kind == "town")


def _stops_in_name(name: str) -> int:
    if name.isascii() and name.isdecimal() and len(name) < 7:
        return int(name)
    return NO_LIMIT if name.upper() == "D" else 0


def train_named(board: Map, name: str) -> Train:
    rows = {row.fields["name"]: row.fields for row in board.listed(TRAINS.name)}
    declared = name if name in rows else names.find(name, rows)
    name = name.strip().upper() if declared is None else declared
    given = {field.key: field.of(rows.get(name, {})) for field in TRAINS.fields}
    if stops := given["stops"] or _stops_in_name(name):
        return Train(name, stops, given["skip"], given["multiplier"], name.upper() == "D")
    shown = names.shorten(name)
    if declared is not None:
        raise RouteError(f'The train "{shown}" has no stops. Give it some in the map\'s trains.')
    close = names.nearest(name, rows)
    raise RouteError(
        f'There is no train "{shown}". '
        + (f'Did you mean "{close}"? ' if close else "")
        + f"Choose from: {', '.join(dict.fromkeys([*rows, 'D']))}, or a number of stops such as 4."
    )


def trains_named(board: Map, given: Sequence[str]) -> list[Train]:
    if len(given) > MOST_TRAINS:
        raise RouteError(f"{len(given):,} trains are more than the limit of {MOST_TRAINS}.")
    return [train_named(board, name) for name in given]

"""Home stations: kept free for a company until its first token goes there."""

from collections.abc import Iterable, Mapping, Sequence

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.games.rails18xx.laying.layout import (
    Station,
    stations_of,
    tokens_at,
    with_hexes,
    with_tokens,
)
from engine.games.rails18xx.laying.upgrades import kept
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.title import Charter


def _city_now(printed: Map, board: Map, cell: Cell | None, city: int) -> Station | None:
    """What a printed city has become."""
    if not cell:
        return None
    was, now = (position_of(each).at(cell).track for each in (printed, board))
    if not now.cities:
        return None
    number = min(city, len(was.cities) - 1)
    moves = kept(was, now) if was.cities and was != now else None
    return cell, moves[was.cities[number]] if moves else now.cities[
        min(number, len(now.cities) - 1)
    ]


def _first_homes(
    printed: Map, board: Map, companies: Iterable[Charter]
) -> dict[Station, tuple[str, ...]]:
    kept_for: dict[Station, tuple[str, ...]] = {}
    for company in (c for c in companies if not stations_of(board, c.name)):
        if home := _city_now(printed, board, company.home, company.city):
            kept_for[home] = (*kept_for.get(home, ()), company.name)
    return kept_for


def reserved(
    printed: Map, board: Map, companies: Sequence[Charter]
) -> Mapping[Station, tuple[str, ...]]:
    """A second home is kept until its company has a token in that hex."""
    kept_for = _first_homes(printed, board, companies)
    for company in companies:
        home = _city_now(printed, board, company.second_home, company.second_city)
        if home and all(cell != home[0] for cell, _ in stations_of(board, company.name)):
            kept_for[home] = (*kept_for.get(home, ()), company.name)
    return kept_for


def with_home_tokens(printed: Map, board: Map, companies: Iterable[Charter]) -> Map:
    """For those that have no token yet, where there is room."""
    for (cell, node), names in _first_homes(printed, board, companies).items():
        held = position_of(board).at(cell)
        had = tokens_at(held, node)
        room = max(0, held.track.nodes[node].slots - len(had))
        board = with_hexes(board, {cell: with_tokens(held, node, had + names[:room])})
    return board

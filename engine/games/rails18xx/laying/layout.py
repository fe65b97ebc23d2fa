"""A position is a map whose `hexes` have been revised."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from engine.board.grid import Grid
from engine.board.hexes import Cell
from engine.board.model import HexDetail, Map
from engine.core.errors import BoardwrightError, Impossible
from engine.core.names import shorten
from engine.games.rails18xx.laying.upgrades import Moves
from engine.games.rails18xx.position import Hex, cell_name, position_of
from engine.games.rails18xx.tiles import Tile
from engine.games.rails18xx.track import parse

Station = tuple[Cell, int]
"""A cell, and the number of a node in it."""


def grid_of(board: Map) -> Grid:
    if board.grid is None:
        raise BoardwrightError("This map has no hexes to lay tiles on.")
    return board.grid


def short_name(board: Map, cell: Cell) -> str:
    named = (shorten(place.name, 30) for place in board.places if place.at == cell and place.name)
    return next(named, cell_name(board, cell))


def hex_name(board: Map, cell: Cell) -> str:
    """Such as "Bern (E7)"."""
    name, coordinate = short_name(board, cell), cell_name(board, cell)
    return name if name == coordinate else f"{name} ({coordinate})"


def land(board: Map, cell: Cell) -> Cell:
    if not grid_of(board).is_land(cell):
        raise Impossible(f"{list(cell)} is no hex of land on this map.")
    return cell


def city_in(board: Map, cell: Cell, number: int) -> int:
    """Its node."""
    cities, name = position_of(board).at(cell).track.cities, hex_name(board, cell)
    if number >= len(cities):
        last = len(cities) - 1
        raise Impossible(
            f"The cities of {name} are 0 to {last}." if cities else f"{name} has no city."
        )
    return cities[number]


def side_name(board: Map, side: int) -> str:
    flat = ("bottom", "lower left", "upper left", "top", "upper right", "lower right")
    pointy = ("lower left", "left", "upper left", "upper right", "right", "lower right")
    return (flat if grid_of(board).flat else pointy)[side]


def with_hexes(board: Map, hexes: Mapping[Cell, Hex]) -> Map:
    """What else the map says of these cells stays."""
    details = []
    for cell, held in hexes.items():
        detail = board.details.get(cell) or HexDetail(cell)
        tokens = [list(city) for city in held.tokens] if any(held.tokens) else []
        own = {"color": held.color, "track": str(held.track), "tokens": tokens, "tile": held.tile}
        values = {k: v for k, v in {**detail.fields, **own}.items() if v or k not in own}
        details.append(replace(detail, fields=values))
    return board.with_items(*details)


def tokens_at(held: Hex, node: int) -> tuple[str, ...]:
    return dict(zip(held.track.cities, held.tokens, strict=True)).get(node, ())


def with_tokens(held: Hex, node: int, tokens: tuple[str, ...]) -> Hex:
    cities = zip(held.track.cities, held.tokens, strict=True)
    return replace(held, tokens=tuple(tokens if city == node else had for city, had in cities))


def _stations(board: Map) -> dict[str, list[Station]]:
    found: dict[str, list[Station]] = {}
    for cell, held in position_of(board).hexes.items():
        for node, tokens in zip(held.track.cities, held.tokens, strict=True):
            for token in tokens:
                found.setdefault(token, []).append((cell, node))
    return found


def stations_of(board: Map, company: str) -> list[Station]:
    return board.derived(_stations).get(company, [])


def _tiles_laid(board: Map) -> Counter[str]:
    return Counter(held.tile for held in position_of(board).hexes.values() if held.tile)


def tiles_laid(board: Map) -> Counter[str]:
    return board.derived(_tiles_laid)


def covered(old: Hex, tile: Tile, turns: int, moves: Moves | None) -> Hex:
    """The hex with a tile on it. Its lasting parts stay, and each token follows its city.

    With no `moves`, as when track is torn up, tokens keep the order of their cities.
    """
    parts = (*tile.track.rotated(turns).parts, *old.track.lasting_parts(tile.color))
    track = parse(";".join(map(str, parts)))
    if moves is None:
        moves = dict(zip(old.track.cities, track.cities, strict=False))
    tokens = tuple(
        tuple(
            dict.fromkeys(
                token for was in moves if moves[was] == city for token in tokens_at(old, was)
            )
        )
        for city in track.cities
    )
    return Hex(tile.color, track, tokens, tile.name)

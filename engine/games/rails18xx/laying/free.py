"""Changes to a position that no rule stands against."""

from collections.abc import Mapping
from dataclasses import replace

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.games.rails18xx.laying.builder import Lay, fitting
from engine.games.rails18xx.laying.layout import (
    covered,
    grid_of,
    tokens_at,
    with_hexes,
    with_tokens,
)
from engine.games.rails18xx.laying.upgrades import is_of_kind, later_colors
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import Tile, standard, supply
from engine.games.rails18xx.track import parse

_MOST_SUGGESTIONS = 120


def all_tiles(board: Map) -> Mapping[str, Tile]:
    """The map's own, then the standard ones that it lacks."""
    return {**supply(board), **standard(), **supply(board)}


def suggestions(board: Map, cell: Cell) -> list[Lay]:
    """Tiles of its kind in any later colour, with those that join most track around them first."""
    position, sides = position_of(board), grid_of(board).sides(cell)
    held = position.at(cell)
    colors = later_colors(held.color)
    met = {n for n, near in enumerate(sides) if (n + 3) % 6 in position.at(near).track.exits}
    tiles = (supply(board) or standard()).values()
    alike = (tile for tile in tiles if tile.color in colors and is_of_kind(held.track, tile))
    lays = [lay for tile in alike for lay in fitting(board, cell, tile)]
    lays.sort(key=lambda lay: (len(met - lay.after.track.exits), colors.index(lay.tile.color)))
    return lays[:_MOST_SUGGESTIONS]


def within_slots(held: Hex) -> Hex:
    cities = zip(held.track.cities, held.tokens, strict=True)
    return replace(held, tokens=tuple(tokens[: held.track.nodes[n].slots] for n, tokens in cities))


def with_token_toggled(board: Map, cell: Cell, node: int, company: str) -> Map:
    held = position_of(board).at(cell)
    had = tokens_at(held, node)
    now = tuple(token for token in had if token != company) if company in had else (*had, company)
    return with_hexes(board, {cell: with_tokens(held, node, now)})


def without_tile(printed: Map, board: Map, cell: Cell) -> Map:
    """Where the map came with the tile laid, only its centres and labels tell what is under it."""
    held, under = position_of(board).at(cell), position_of(printed).at(cell)
    if under.tile:
        centres = [f"{n.kind}=revenue:0" for n in under.track.nodes if n.kind != "junction"]
        labels = [f"label={label}" for label in under.track.labels]
        under = Hex("white", parse(";".join(centres + labels)))
    bare = parse(";".join(str(part) for part in under.track.parts if part.kind != "border"))
    after = covered(held, Tile("", under.color, bare), 0, None)
    return with_hexes(board, {cell: within_slots(after)})

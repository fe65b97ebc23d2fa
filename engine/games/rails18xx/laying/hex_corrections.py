"""Putting a hex right, in anyone's turn. It costs nothing, and asks for no route."""

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx.books.state import known_name, phase_color
from engine.games.rails18xx.laying import free, in_play
from engine.games.rails18xx.laying.builder import Lay, lay_of
from engine.games.rails18xx.laying.events import TileCorrected, TokenCorrected, stored
from engine.games.rails18xx.laying.layout import (
    city_in,
    grid_of,
    hex_name,
    land,
    stations_of,
    tiles_laid,
    tokens_at,
    with_tokens,
)
from engine.games.rails18xx.laying.upgrades import distinct_turns, is_of_kind, later_colors
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import supply

_MOST_SUGGESTIONS = 120


def suggestions(table: Table, cell: Cell) -> list[Lay]:
    """What may have been meant: the same tile turned, then its colour, then the phase's others."""
    board, printed = in_play.board_of(table), position_of(table.board()).at(cell)
    position, sides = position_of(board), grid_of(board).sides(cell)
    held, on_sale = position.at(cell), TILE_COLORS[: TILE_COLORS.index(phase_color(table)) + 1]
    colors = {held.color, *on_sale} & {*later_colors(printed.color)}
    met = {n for n, near in enumerate(sides) if (n + 3) % 6 in position.at(near).track.exits}
    lays = [
        lay_of(board, cell, tile, turns)
        for tile in supply(board).values()
        if tile.color in colors and is_of_kind(printed.track, tile.track)
        for turns in distinct_turns(tile.track)
    ]
    lays.sort(
        key=lambda lay: (
            lay.tile.name != held.tile,
            lay.tile.color != held.color,
            len(met - lay.after.track.exits),
            TILE_COLORS.index(lay.tile.color),
        )
    )
    return [lay for lay in lays if lay.after != held][:_MOST_SUGGESTIONS]


def _relaid(board: Map, cell: Cell, action: Values) -> tuple[Hex, list[Refusal]]:
    tile = supply(board)[known_name("tile", action["tile"], supply(board))]
    elsewhere = tiles_laid(board)[tile.name] - (position_of(board).at(cell).tile == tile.name)
    reason = f"No tile {tile.name} is left: the game has {tile.count} of them."
    after = free.within_slots(lay_of(board, cell, tile, action["turns"]).after)
    return after, [Refusal("supply", reason)] * (elsewhere >= tile.count)


def correct_tile(table: Table, action: Values) -> Decision:
    board = in_play.board_of(table)
    cell = land(board, action["at"])
    held, name, refusals = position_of(board).at(cell), hex_name(board, cell), list[Refusal]()
    if action["tile"]:
        after, refusals = _relaid(board, cell, action)
    elif held.tile:
        after = position_of(free.without_tile(table.board(), board, cell)).at(cell)
    else:
        raise Impossible(f"There is no tile on {name} to take off.")
    if sum(map(len, after.tokens)) < sum(map(len, held.tokens)):
        raise Impossible(f"That leaves no room for the tokens of {name}. Take one off first.")
    return Decision([TileCorrected(list(cell), name, stored(after))], refusals)


def correct_token(table: Table, action: Values) -> Decision:
    board, company = in_play.board_of(table), action["company"]
    cell = land(board, action["at"])
    held, name = position_of(board).at(cell), hex_name(board, cell)
    node, stations = city_in(board, cell, action["city"]), stations_of(board, company)
    had = tokens_at(held, node)
    if action["remove"]:
        if company not in had:
            raise Impossible(f"{company} has no token in that city of {name}.")
        if len(stations) == 1:
            raise Impossible(f"That is {company}’s only token. Put the right one down first.")
        tokens, more = tuple(token for token in had if token != company), -1
    elif company in had:
        raise Impossible(f"{company} has a token in {name} already.")
    elif len(had) >= held.track.nodes[node].slots:
        raise Impossible(f"Every slot of that city in {name} is taken. Take a token off first.")
    else:
        tokens, more = (*had, company), int(bool(stations))
    after = stored(with_tokens(held, node, tokens))
    return Decision([TokenCorrected(company, list(cell), name, after, more)])

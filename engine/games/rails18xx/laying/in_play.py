"""The board of a game in progress, and what building on it costs."""

from collections import defaultdict
from typing import NamedTuple

from engine.board.model import Map, Record
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.names import listing
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.books import building
from engine.games.rails18xx.books.state import listed, phase_color, phase_of, state_of, turn_of
from engine.games.rails18xx.laying import figures, homes
from engine.games.rails18xx.laying.builder import Builder, Lay
from engine.games.rails18xx.laying.events import built
from engine.games.rails18xx.laying.layout import grid_of, hex_name, with_hexes
from engine.games.rails18xx.lists import TRAINS
from engine.games.rails18xx.position import Hex, position_of

_FLAT_SIDES = ("S", "SW", "NW", "N", "NE", "SE")
_POINTY_SIDES = ("SW", "W", "NW", "NE", "E", "SE")


class Price(NamedTuple):
    points: int
    terrain_cash: int
    total: int
    """All the cash, with what the points cost."""


def is_followed(table: Table) -> bool:
    return bool(figures.BOARD.of(table.options)) and table.board() is not None


def _with_house_rules(board: Map, table: Table) -> Map:
    """Routes are found from the map alone, so it must hold the trains and rules in force."""
    trains = [Record(TRAINS.name, fields=row) for row in table.options["trains"]]
    board = board.without(row.id for row in board.listed(TRAINS.name)).with_items(*trains)
    key = ONE_STOP_PER_HEX.key
    return board.with_table("rules", {**board.table("rules"), key: table.options[key]})


def board_of(table: Table, company: str = "") -> Map:
    """The map as it stands. A home token is there from its company's first turn."""
    printed: Map | None = table.board()
    if printed is None:
        raise Impossible("This game has no map. Use spend_points, buy_token and revenue instead.")
    state, now = state_of(table), built(table)
    begun = {company, state.turn.company, *(c.name for c in state.companies.values() if c.last_run)}
    rows = [row for name, row in listed(table, "companies").items() if name in begun]
    key = repr((rows, table.options["trains"]))
    if key not in now.boards:
        board = homes.with_home_tokens(printed, with_hexes(printed, now.hexes), rows)
        now.boards[key] = _with_house_rules(board, table)
    return now.boards[key]


def builder_of(table: Table, company: str) -> Builder:
    board, phases = board_of(table, company), list(listed(table, "phases").values())
    phase, color = phase_of(table), phase_color(table)
    later = phases[phases.index(phase) + 1 :] if phase else []
    homes_kept = homes.reserved(table.board(), board, listed(table, "companies").values())
    return Builder(
        board, company, color, later[0]["color"] if later else color, table.options, homes_kept
    )


def builds_with_points(table: Table, company: str) -> bool:
    """A company of no class has none, and lays one tile a turn."""
    return not figures.ONE_TILE.of(table.options) and bool(building.point_prices(table, company))


def may_build(table: Table, company: str) -> bool:
    """Whether it has a tile to come in this turn."""
    turn = turn_of(table, company)
    if not company or turn.ran:
        return False
    if builds_with_points(table, company):
        return bool(building.points_left(table, company))
    return built(table).tile_turn != turn.began


def price_of(table: Table, builder: Builder, lay: Lay) -> Price:
    terrain = builder.terrain(lay)
    if not builds_with_points(table, builder.company):
        return Price(0, terrain, terrain)
    cash = terrain if figures.TERRAIN_IN_CASH.of(table.options) else 0
    points = builder.points(lay) + terrain - cash
    return Price(points, cash, cash + building.points_cost(table, builder.company, points))


def _pieces_on(board: Map, held: Hex) -> list[str]:
    points = _FLAT_SIDES if grid_of(board).flat else _POINTY_SIDES
    ends = " ".join(points[side] for side in sorted(held.track.exits))
    facts = [f"tile {held.tile} to {ends}"] * bool(held.tile)
    for node, tokens in zip(held.track.cities, held.tokens, strict=True):
        towards = held.track.sides_of(node)[: len(held.tokens) > 1]
        where = "".join(f" in the {points[side]} city" for side in towards)
        facts += [f"{listing(tokens, 12)}{where}"] * bool(tokens)
    return facts


def pieces_by_hex(table: Table) -> dict[str, str]:
    board = board_of(table)
    at, grid = position_of(board).at, grid_of(board)
    return {hex_name(board, cell): ", ".join(_pieces_on(board, at(cell))) for cell in grid.cells()}


def on_the_board(table: Table) -> list[str]:
    """Every tile and token. A paragraph for each letter, so that a full board fits one sheet."""
    if table.board() is None:
        return []
    board, lines = board_of(table), defaultdict[int, list[str]](list)
    for cell, held in sorted(position_of(board).hexes.items()):
        if facts := _pieces_on(board, held):
            line = lines[cell[not grid_of(board).flat]]
            line.append(f"{hex_name(board, cell)}: {', '.join(facts)}")
    key = "Each tile with the sides that its track leads to, N being the top; then any tokens."
    return [key] * bool(lines) + ["  ·  ".join(lines[letter]) for letter in sorted(lines)]

"""The board of a game in progress, and what building on it costs."""

from collections import defaultdict
from typing import NamedTuple

from engine.board.model import Map, Record
from engine.core.declared import values_of
from engine.core.errors import Impossible
from engine.core.names import listing
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.books import building
from engine.games.rails18xx.books.state import RailsState, phase_color, turn_of
from engine.games.rails18xx.laying import homes
from engine.games.rails18xx.laying.builder import Builder, Lay
from engine.games.rails18xx.laying.layout import grid_of, hex_name, with_hexes
from engine.games.rails18xx.laying.powers import powers_for
from engine.games.rails18xx.lists import TRAINS
from engine.games.rails18xx.position import Hex, position_of

_FLAT_SIDES = ("S", "SW", "NW", "N", "NE", "SE")
_POINTY_SIDES = ("SW", "W", "NW", "NE", "E", "SE")


class Price(NamedTuple):
    points: int
    terrain_cash: int
    total: int
    """All the cash, with what the points cost."""


def _with_house_rules(board: Map, state: RailsState) -> Map:
    """Routes are found from the map alone, so it must hold the trains and rules in force."""
    trains = [Record(TRAINS.name, fields=values_of(kind)) for kind in state.rules.trains]
    board = board.without(row.id for row in board.listed(TRAINS.name)).with_items(*trains)
    key = ONE_STOP_PER_HEX.key
    return board.with_table("rules", {**board.table("rules"), key: state.options[key]})


def board_of(state: RailsState, company: str = "") -> Map:
    """The map as it stands. A home token is there from its company's first turn."""
    if not state.has_board:
        raise Impossible("This game has no map. Use spend_points, buy_token and revenue instead.")
    printed, now = state.board, state.built
    begun = {
        company,
        state.company_turn.company,
        *(c.name for c in state.companies.values() if c.last_run),
    }
    rows = [row for name, row in state.rules.charters.items() if name in begun]
    key = tuple(rows), state.rules.trains, ONE_STOP_PER_HEX.of(state.options)
    if key not in now.boards:
        board = homes.with_home_tokens(printed, with_hexes(printed, now.hexes), rows)
        now.boards[key] = _with_house_rules(board, state)
    return now.boards[key]


def builder_of(state: RailsState, company: str) -> Builder:
    board, phases = board_of(state, company), state.rules.phases
    phase, color = state.phase, phase_color(state)
    later = phases[phases.index(phase) + 1 :] if phase else ()
    homes_kept = homes.reserved(
        state.board, board, [c for c in state.rules.companies if c.name in state.companies]
    )
    next_color, powers = later[0].color if later else color, powers_for(state, company)
    has_built = not _has_tile_to_come(state, company)
    return Builder(board, company, color, next_color, state.rules, homes_kept, powers, has_built)


def builds_with_points(state: RailsState, company: str) -> bool:
    """A company of no class has none, and lays one tile a turn."""
    return not state.rules.one_tile_a_turn and bool(building.point_prices(state, company))


def may_build(state: RailsState, builder: Builder) -> bool:
    """Whether it has a tile to come in this turn, of its own or of a private company."""
    if turn_of(state, builder.company).ran:
        return False
    return not builder.has_built or builder.has_extra()


def _has_tile_to_come(state: RailsState, company: str) -> bool:
    if builds_with_points(state, company):
        return bool(building.points_left(state, company))
    return state.built.tile_turn != turn_of(state, company).began


def price_of(state: RailsState, builder: Builder, lay: Lay) -> Price:
    terrain = builder.terrain(lay)
    if not builds_with_points(state, builder.company) or builder.is_extra(lay.at, lay.tile):
        return Price(0, terrain, terrain)
    cash = terrain if state.rules.terrain_in_cash else 0
    points = builder.points(lay) + terrain - cash
    return Price(points, cash, cash + building.points_cost(state, builder.company, points))


def _pieces_on(board: Map, held: Hex) -> list[str]:
    points = _FLAT_SIDES if grid_of(board).flat else _POINTY_SIDES
    ends = " ".join(points[side] for side in sorted(held.track.exits))
    facts = [f"tile {held.tile} to {ends}"] if held.tile else []
    for node, tokens in zip(held.track.cities, held.tokens, strict=True):
        towards = held.track.sides_of(node)[:1] if len(held.tokens) > 1 else ()
        where = "".join(f" in the {points[side]} city" for side in towards)
        if tokens:
            facts.append(f"{listing(tokens, 12)}{where}")
    return facts


def pieces_by_hex(state: RailsState) -> dict[str, str]:
    board = board_of(state)
    at, grid = position_of(board).at, grid_of(board)
    return {hex_name(board, cell): ", ".join(_pieces_on(board, at(cell))) for cell in grid.cells()}


def on_the_board(state: RailsState) -> list[str]:
    """Every tile and token. A paragraph for each letter, so that a full board fits one sheet."""
    if not state.has_board:
        return []
    board, lines = board_of(state), defaultdict[int, list[str]](list)
    for cell, held in sorted(position_of(board).hexes.items()):
        if facts := _pieces_on(board, held):
            line = lines[cell[0] if grid_of(board).flat else cell[1]]
            line.append(f"{hex_name(board, cell)}: {', '.join(facts)}")
    key = "Each tile with the sides that its track leads to, N being the top; then any tokens."
    return [key, *("  ·  ".join(lines[letter]) for letter in sorted(lines))] if lines else []

"""Putting a hex right, in anyone's turn. It costs nothing, and asks for no route."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.actions import (
    Action,
    Decision,
    Offer,
    Refusal,
    refuse_if,
)
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import reports
from engine.games.rails18xx.books.actions import (
    CompanyName,
)
from engine.games.rails18xx.books.state import RailsState, known_name, phase_color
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
At = Annotated[Cell, Ask("Hex")]
Turns = Annotated[int, Ask("Sixths of a turn, clockwise", high=5)]
City = Annotated[int, Ask("City", high=100)]


def suggestions(state: RailsState, cell: Cell) -> list[Lay]:
    """What may have been meant: the same tile turned, then its colour, then the phase's others."""
    board, printed = in_play.board_of(state), position_of(state.board).at(cell)
    position, sides = position_of(board), grid_of(board).sides(cell)
    held, on_sale = position.at(cell), TILE_COLORS[: TILE_COLORS.index(phase_color(state)) + 1]
    colors = {held.color, *on_sale} & {*later_colors(printed.color)}
    met = {n for n, near in enumerate(sides) if (n + 3) % 6 in position.at(near).track.exits}
    lays = [
        lay_of(board, cell, tile, turns)
        for tile in supply(board).values()
        if tile.color in colors and is_of_kind(printed.track, tile)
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


def _relaid(board: Map, cell: Cell, name: str, turns: int) -> tuple[Hex, list[Refusal]]:
    tile = supply(board)[known_name("tile", name, supply(board))]
    in_use = tiles_laid(board)[tile.name] - (position_of(board).at(cell).tile == tile.name)
    reason = f"No tile {tile.name} is left: the game has {tile.count} of them."
    after = free.within_slots(lay_of(board, cell, tile, turns).after)
    return after, refuse_if(tile.is_used_up(in_use), "supply", reason)


@dataclass(frozen=True)
class CorrectTile(Action, do="correct_tile", label="Put a tile right", any_time=True):
    at: At
    tile: Annotated[str, Ask("Tile")] = ""
    turns: Turns = 0

    def decide(self, state: RailsState) -> Decision:
        board = in_play.board_of(state)
        cell = land(board, self.at)
        held, name, refusals = position_of(board).at(cell), hex_name(board, cell), list[Refusal]()
        if self.tile:
            after, refusals = _relaid(board, cell, self.tile, self.turns)
        elif held.tile:
            after = position_of(free.without_tile(state.board, board, cell)).at(cell)
        else:
            raise Impossible(f"There is no tile on {name} to take off.")
        if sum(map(len, after.tokens)) < sum(map(len, held.tokens)):
            raise Impossible(f"That leaves no room for the tokens of {name}. Take one off first.")
        return Decision([TileCorrected(list(cell), name, stored(after))], refusals)


@dataclass(frozen=True)
class CorrectToken(Action, do="correct_token", label="Put a token right", any_time=True):
    company: CompanyName
    at: At
    city: City = 0
    remove: Annotated[bool, Ask("Take it off")] = False

    def decide(self, state: RailsState) -> Decision:
        board, company = in_play.board_of(state), self.company
        cell = land(board, self.at)
        held, name = position_of(board).at(cell), hex_name(board, cell)
        node, stations = city_in(board, cell, self.city), stations_of(board, company)
        had = tokens_at(held, node)
        if self.remove:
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


def token_changes(state: RailsState, cell: Cell) -> Iterator[tuple[int, Offer]]:
    """Each with the number of its city."""
    held = position_of(in_play.board_of(state)).at(cell)
    for city, (node, tokens) in enumerate(zip(held.track.cities, held.tokens, strict=True)):
        for name in reports.in_play(state):
            if name in tokens:
                yield city, Offer(f"Take off {name}", CorrectToken(name, cell, city, remove=True))
            elif len(tokens) < held.track.nodes[node].slots:
                yield city, Offer(f"Put down {name}", CorrectToken(name, cell, city))

"""Roads, settlements and cities: where they may go, and what they cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from engine.board.hexes import Cell, Corner, edge_of
from engine.books.actions import (
    Action,
    Decision,
    PlayerAction,
    Refusal,
)
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.settlers.books import hands, scoring, turns
from engine.games.settlers.books.events import Built, Counted, Lifted, Opened
from engine.games.settlers.books.island import Island, Lane, edges_at
from engine.games.settlers.books.options import COSTS, PIECES
from engine.games.settlers.books.roads import junction
from engine.games.settlers.books.state import Building, SettlersState


def _meeting(island: Island, cells: Sequence[Cell], count: int, noun: str) -> list[Cell]:
    shown = [list(cell) for cell in cells[:4]]
    if len(cells) != count or not all(
        island.grid.are_neighbours(*pair) for pair in combinations(cells, 2)
    ):
        raise Impossible(f"{shown} is no {noun}. Give the {count} cells that meet at one.")
    if not any(map(island.grid.is_land, cells)):
        raise Impossible(f"The {noun} {shown} touches no land. Choose one on the island.")
    return sorted(cells)


def _corner(island: Island, at: Sequence[Cell]) -> Corner:
    a, b, c = _meeting(island, at, 3, "corner")
    return a, b, c


def _lane(island: Island, at: Sequence[Cell], bank: Cell | None) -> Lane:
    edge = edge_of(*_meeting(island, at, 2, "edge"))
    lane, lanes = Lane(edge, bank), island.lanes(edge)
    if lane in lanes:
        return lane
    if edge not in island.rivers:
        raise Impossible('No river runs along that edge, so it has no banks. Leave "bank" out.')
    banks = " or ".join(str(list(lane.bank)) for lane in lanes if lane.bank)
    raise Impossible(f'A river runs along that edge. Give the road’s "bank": {banks}.')


def _road_on(state: SettlersState, lane: Lane) -> str:
    """Its owner. Roads laid before the river rules were switched still take their room."""
    banks = (lane.bank, None) if lane.bank else (None, *lane.edge)
    return next(filter(None, (state.roads.get(Lane(lane.edge, bank)) for bank in banks)), "")


def _roads_at(state: SettlersState, player: str, corner: Corner) -> list[Lane]:
    lanes = (Lane(edge, bank) for edge in edges_at(corner) for bank in (None, *edge))
    return [lane for lane in lanes if state.roads.get(lane) == player]


def _against_road(state: SettlersState, player: str, lane: Lane) -> list[Refusal]:
    island = state.island
    ends = island.ends(lane.edge)
    if newest := state.awaits_road.get(player):
        reason = "A road of the set-up starts at the settlement just placed."
        return [] if newest in ends else [Refusal("set-up-road", reason)]
    refusal = Refusal("road-unjoined", f"A road must join a road or a building of {player}’s.")
    for corner in ends:
        owner, here = state.owner_at(corner), junction(island, state, player, lane, corner)
        near = _roads_at(state, player, corner)
        if owner == player or any(junction(island, state, player, n, corner) == here for n in near):
            return []
        if near and owner:
            refusal = Refusal("road-blocked", f"No road is built through {owner}’s building.")
        elif near:
            reason = f"A road crosses a river only through a settlement or city of {player}’s."
            refusal = Refusal("river-crossing", reason)
    return [refusal]


def _crowded(island: Island, state: SettlersState) -> set[Corner]:
    return {near for corner in state.buildings for near in island.neighbours(corner)}


def _against_settlement(
    island: Island,
    state: SettlersState,
    player: str,
    corner: Corner,
    is_set_up: bool,
    crowded: set[Corner],
) -> list[Refusal]:
    refusals = []
    if island.on_river(corner):
        if is_set_up:
            reason = "No settlement goes on a river corner during the set-up."
            refusals.append(Refusal("river-in-set-up", reason))
    elif corner in crowded:
        reason = "The distance rule: a building stands on a neighbouring corner."
        refusals.append(Refusal("distance", reason))
    if not is_set_up and not _roads_at(state, player, corner):
        refusals.append(Refusal("needs-road", f"A settlement must be on a road of {player}’s."))
    return refusals


def _none_left(state: SettlersState, player: str, piece: str) -> list[Refusal]:
    if state.counts[player, piece] < PIECES[piece]:
        return []
    return [Refusal("no-pieces", f"{player} has no {piece} left, of {PIECES[piece]}.")]


def legal_lanes(state: SettlersState, player: str) -> list[Lane]:
    """Whatever the player's hand, which lit spots must not give away."""
    island = state.island
    corners = {end for lane in state.roads_of(player) for end in island.ends(lane.edge)}
    near = (lane for c in corners.union(state.corners_of(player)) for lane in island.lanes_at(c))
    return [
        lane
        for lane in ([] if _none_left(state, player, "road") else dict.fromkeys(near))
        if not _road_on(state, lane) and not _against_road(state, player, lane)
    ]


def legal_corners(state: SettlersState, player: str, piece: str) -> list[Corner]:
    island, is_set_up = state.island, bool(state.setting_up)
    if _none_left(state, player, piece):
        return []
    if piece == "city":
        return [at for at, built in state.buildings.items() if built == (player, "settlement")]
    crowded = _crowded(island, state)
    reached = {end for lane in state.roads_of(player) for end in island.ends(lane.edge)}
    return [
        corner
        for corner in sorted((island.corners if is_set_up else reached) - state.buildings.keys())
        if not _against_settlement(island, state, player, corner, is_set_up, crowded)
    ]


def pieces_due(state: SettlersState, player: str) -> list[str]:
    """The kinds of piece that the player may place at this moment."""
    return [piece for piece in PIECES if not _terms(state, player, piece, "")[2]]


def _terms(
    state: SettlersState, player: str, piece: str, priced_as: str
) -> tuple[str, Counter[str], list[Refusal]]:
    """How the piece is come by, its price, and what is against placing it now."""
    if due := state.setting_up:
        expected = "road" if due in state.awaits_road else "settlement"
        if (player, piece) == (due, expected):
            return "set-up", Counter(), []
        return "free", Counter(), turns.untimely(state, player)
    if piece == "road" and state.this_turn.free_roads and state.acting in (player, ""):
        return "card", Counter(), turns.untimely(state, player, needs_roll=False)
    cost = COSTS.get(priced_as, Counter())
    refusals = turns.untimely(state, player)
    return "bought", cost, refusals or hands.shortage(state, player, cost, f"A {priced_as}")


def _place_road(state: SettlersState, player: str, lane: Lane, is_free: bool) -> Decision:
    if owner := _road_on(state, lane):
        raise Impossible(f"That place is taken by {owner}’s road. Choose another.")
    how, cost, refusals = _terms(state, player, "road", "road")
    refusals = [*_against_road(state, player, lane), *_none_left(state, player, "road"), *refusals]
    if is_free:
        return Decision([Built(player, "road", lane.edge, lane.bank, "free")], refusals)
    events: list[Event] = [Built(player, "road", lane.edge, lane.bank, how)]
    events += hands.move(state, player, BANK, cost, "a road")
    if how == "set-up":
        events.append(Opened(player))
    return Decision(events, refusals)


def _place_building(
    state: SettlersState, player: str, piece: str, corner: Corner, is_free: bool
) -> Decision:
    island, there = state.island, state.buildings.get(corner)
    if there and (piece != "city" or there != Building(player, "settlement")):
        raise Impossible(f"That corner is taken by {there.owner}’s {there.piece}. Choose another.")
    is_dearer = piece == "settlement" and island.on_river(corner)
    how, cost, timing = _terms(state, player, piece, "river settlement" if is_dearer else piece)
    refusals = _none_left(state, player, piece)
    if piece == "settlement":
        is_set_up, crowded = bool(state.setting_up), _crowded(island, state)
        refusals += _against_settlement(island, state, player, corner, is_set_up, crowded)
    elif not there:
        refusals.append(Refusal("needs-settlement", f"A city replaces a settlement of {player}’s."))
    events: list[Event] = [Built(player, piece, corner, None, "free" if is_free else how)]
    if not is_free:
        events += hands.move(state, player, BANK, cost, f"a {piece}")
        if how == "set-up" and state.opened[player]:
            first_hand = Counter(filter(None, map(island.resource, corner)))
            events += hands.move(state, BANK, player, first_hand, "the set-up")
    if not there and state.rules.king and island.is_historic(corner):
        events += scoring.king_chit(state, player)
    return Decision(events, refusals + timing)


@dataclass(frozen=True)
class Place(PlayerAction, do="place", label="Place"):
    piece: Annotated[str, Ask("Piece", choices=tuple(PIECES))]
    at: Annotated[tuple[Cell, ...], Ask("At")]
    bank: Annotated[Cell | None, Ask("Bank")] = None
    in_turn: Annotated[bool, Ask("Paid for and in turn, though overruled")] = False

    def decide(self, state: SettlersState) -> Decision:
        player, is_free = self.by(state), self.force and not self.in_turn
        if self.piece == "road":
            return _place_road(state, player, _lane(state.island, self.at, self.bank), is_free)
        corner = _corner(state.island, self.at)
        if self.bank:
            raise Impossible(f'A {self.piece} stands on both banks. Leave "bank" out.')
        return _place_building(state, player, self.piece, corner, is_free)


@dataclass(frozen=True)
class Lift(Action, do="lift", label="Take a piece back", any_time=True):
    """For a piece entered in the wrong place. Its cards stay spent, since it is put down free."""

    at: Annotated[tuple[Cell, ...], Ask("At")]
    bank: Annotated[Cell | None, Ask("Bank")] = None

    def decide(self, state: SettlersState) -> Decision:
        island = state.island
        if state.awaits_road:
            raise Impossible("Place the set-up’s road first, or use Undo.")
        if len(self.at) == 2:
            if not (owner := state.roads.get(lane := _lane(island, self.at, self.bank))):
                raise Impossible("No road lies there.")
            return Decision([Lifted(owner, "road", lane.edge, lane.bank)])
        if not (there := state.buildings.get(corner := _corner(island, self.at))):
            raise Impossible("Nothing stands on that corner.")
        events: list[Event] = [Lifted(there.owner, there.piece, corner, None)]
        chits = state.counts[there.owner, "king_chit"]
        if there.piece == "settlement" and chits and island.is_historic(corner):
            events.append(Counted(there.owner, "king_chit", chits - 1))
        return Decision(events)

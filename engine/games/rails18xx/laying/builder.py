"""What one company may build on a board. Every refusal names its rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.board.hexes import Cell, edge_of
from engine.board.model import Map
from engine.books.actions import Refusal
from engine.core.names import counted, listing
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.laying import upgrades
from engine.games.rails18xx.laying.layout import (
    Station,
    covered,
    grid_of,
    hex_name,
    stations_of,
    tiles_laid,
    tokens_at,
)
from engine.games.rails18xx.laying.powers import MapPowers
from engine.games.rails18xx.laying.reach import Goal, Reach, is_blocked
from engine.games.rails18xx.laying.upgrades import Moves
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import Tile, supply
from engine.games.rails18xx.track import NODE, Track


@dataclass(frozen=True)
class Lay:
    at: Cell
    tile: Tile
    turns: int
    way: int
    """Which of `upgrades.ways_to_keep`, for a token in a city that has no track yet."""
    after: Hex
    moves: Moves | None
    """None if it does not keep the track."""


def lay_of(board: Map, cell: Cell, tile: Tile, turns: int, way: int = 0) -> Lay:
    old = position_of(board).at(cell)
    ways = upgrades.ways_to_keep(old.track, tile.track.rotated(turns))
    moves = ways[way % len(ways)] if ways else None
    return Lay(cell, tile, turns, way, covered(old, tile, turns, moves), moves)


def fitting(board: Map, cell: Cell, tile: Tile) -> list[Lay]:
    """Each different way to lay a tile that keeps the track."""
    old, found = position_of(board).at(cell), dict[object, Lay]()
    for turns in upgrades.rotations(old.track, tile.track):
        for way in range(len(upgrades.ways_to_keep(old.track, tile.track.rotated(turns)))):
            lay = lay_of(board, cell, tile, turns, way)
            found.setdefault((turns, lay.after.tokens), lay)
    return list(found.values())


def _kind(track: Track, labels: tuple[str, ...]) -> str:
    centres = upgrades.centres(track)
    words = [
        counted(n, kind, "cities" if kind == "city" else "") for kind, n in sorted(centres.items())
    ]
    return listing((words or ["no city or town"]) + [f"the label {x}" for x in labels])


@dataclass(frozen=True)
class Builder:
    board: Map
    company: str
    color: str = "gray"
    """The latest colour of this phase."""
    next_color: str = "gray"
    rules: Rules = field(default_factory=Rules)
    reserved: Mapping[Station, tuple[str, ...]] = field(default_factory=dict)
    """Homes of companies whose token there is still to come."""
    powers: MapPowers = field(default_factory=MapPowers)
    has_built: bool = False
    """Whether only the tiles of private companies are left to it in this turn."""
    _next_tiles: dict[Cell, list[Tile]] = field(default_factory=dict, init=False, compare=False)

    def _name(self, cell: Cell) -> str:
        return hex_name(self.board, cell)

    def _at(self, cell: Cell) -> Hex:
        return position_of(self.board).at(cell)

    def _following(self, cell: Cell) -> list[Tile]:
        if cell not in self._next_tiles:
            self._next_tiles[cell] = upgrades.next_tiles(self._at(cell), supply(self.board))
        return self._next_tiles[cell]

    def _reach(self, site: Cell | None = None) -> Reach:
        one_stop = ONE_STOP_PER_HEX.of(self.board.table("rules"))
        return Reach(self.board, self.company, site, one_stop_per_hex=one_stop)

    # Tiles.

    def is_extra(self, cell: Cell, tile: Tile) -> bool:
        """Whether a private company lays it."""
        return (cell, tile.name) in self.powers.extra_tiles

    def _extras(self, cell: Cell) -> list[Tile]:
        """With its labels set aside, each must still be a tile that can follow on the hex."""
        if not self.powers.extra_tiles:
            return []
        old = self._at(cell)
        later = upgrades.later_colors(old.color)
        next_color = next((color for color in later if color in self._colors), "")
        return [
            tile
            for tile in supply(self.board).values()
            if self.is_extra(cell, tile) and tile.color == next_color
            if upgrades.centres(tile.track) == upgrades.centres(old.track)
        ]

    @cached_property
    def _colors(self) -> set[str]:
        return {tile.color for tile in supply(self.board).values()}

    def legal(self, cell: Cell) -> Iterator[Lay]:
        lays = self._candidates(cell) if cell in self._open else ()
        placed = (lay for lay in lays if not any(self._against_placing(lay)))
        return filter(self._is_connected, placed)

    @cached_property
    def near(self) -> set[Cell]:
        """Its track, and the hexes that this leads into."""
        return self._reach().cells() | {cell for cell, _ in stations_of(self.board, self.company)}

    @cached_property
    def _within_reach(self) -> set[Cell]:
        sides, foreign = grid_of(self.board).sides, position_of(self.board).countries
        return self.near | {
            there for cell in self.near for there in sides(cell) if there in foreign
        }

    @cached_property
    def _open(self) -> set[Cell]:
        return self._within_reach | {cell for cell, _ in self.powers.extra_tiles}

    def has_extra(self) -> bool:
        cells = {cell for cell, _ in self.powers.extra_tiles}
        return any(self.is_extra(cell, lay.tile) for cell in cells for lay in self.legal(cell))

    def in_turn(self, cell: Cell) -> Iterator[Lay]:
        """The legal tiles that this turn still has room for."""
        lays = self.legal(cell)
        return (lay for lay in lays if not self.has_built or self.is_extra(cell, lay.tile))

    def sites(self) -> list[Cell]:
        """The hexes that take a tile now."""
        return [cell for cell in sorted(self._open) if any(self.in_turn(cell))]

    def _candidates(self, cell: Cell) -> Iterator[Lay]:
        for tile in {t.name: t for t in (*self._following(cell), *self._extras(cell))}.values():
            yield from fitting(self.board, cell, tile)

    def why_none(self, cell: Cell) -> Refusal:
        """For a hex with no legal tile: what stops the one that comes nearest."""
        if closed := next(self._closed(cell), None):
            return closed
        judged = [(list(self._against_placing(lay)), lay) for lay in self._candidates(cell)]
        if not judged:
            return Refusal("no-upgrade", f"No tile of this game can follow on {self._name(cell)}.")
        for refusals, lay in judged:
            if refusals and self._is_connected(lay):
                return refusals[0]
        # Tiles with the same exits fail for much the same reason, so one of each is asked.
        fit = {lay.after.track.exits: lay for refusals, lay in judged if not refusals}
        reasons = [self._why_unconnected(lay) for lay in list(fit.values())[:6] or [judged[0][1]]]
        return min(reasons, key=lambda refusal: refusal.rule in ("connection", "new-track"))

    def against(self, lay: Lay) -> Iterator[Refusal]:
        yield from self._against_placing(lay)
        if not self._is_connected(lay):
            yield self._why_unconnected(lay)

    def _against_placing(self, lay: Lay) -> Iterator[Refusal]:
        is_extra = self.is_extra(lay.at, lay.tile)
        yield from (r for r in self._closed(lay.at) if not (is_extra and r.rule == "private-hex"))
        yield from self._against_tile(lay.at, lay.tile)
        yield from self._against_fit(lay)
        yield from self._against_exits(lay)

    def _closed(self, cell: Cell) -> Iterator[Refusal]:
        grid, position, name = grid_of(self.board), position_of(self.board), self._name(cell)
        if not grid.is_land(cell):
            yield Refusal("no-hex", f"{name} is not land, and takes no tile.")
        elif cell in position.faults:
            yield Refusal("no-hex", position.faults[cell])
        elif not upgrades.later_colors(color := self._at(cell).color):
            yield Refusal("no-upgrade", f"{name} is {color}, and takes no further tile.")
        elif cell in position.countries and not any(
            grid.is_land(near) and near not in position.countries for near in grid.sides(cell)
        ):
            yield Refusal("abroad", f"{name} is foreign and does not touch the border.")
        elif private := self.powers.blocked.get(cell):
            reason = f"{name} takes no tile until a company buys {private}, or that closes."
            yield Refusal("private-hex", reason)

    def _against_tile(self, cell: Cell, tile: Tile) -> Iterator[Refusal]:
        old, name, detail = self._at(cell), self._name(cell), self.board.details.get(cell)
        latest = self.next_color if detail and detail.fields.get("early") else self.color
        if TILE_COLORS.index(tile.color) > TILE_COLORS.index(latest):
            yield Refusal(
                "phase", f"In this phase {name} takes tiles up to {latest}, not yet {tile.color}."
            )
        if tile not in self._extras(cell):
            yield from self._against_kind(cell, tile)
        if tile.is_used_up(tiles_laid(self.board)[tile.name] - (old.tile == tile.name)):
            yield Refusal(
                "supply", f"No tile {tile.name} is left: the game has {tile.count} of them."
            )

    def _against_kind(self, cell: Cell, tile: Tile) -> Iterator[Refusal]:
        old, name, following = self._at(cell), self._name(cell), self._following(cell)
        if not upgrades.is_of_kind(old.track, tile):
            had = _kind(old.track, old.track.labels_for(tile.color))
            has = _kind(tile.track, tile.track.labels)
            yield Refusal(
                "centres" if upgrades.has_labels_for(old.track, tile) else "label",
                f"{name} has {had}, but tile {tile.name} has {has}.",
            )
        elif not following or following[0].color != tile.color:
            wanted = f"a {following[0].color} tile next" if following else "no further tile"
            yield Refusal("color-order", f"{name} takes {wanted}; {tile.name} is {tile.color}.")

    def _against_fit(self, lay: Lay) -> Iterator[Refusal]:
        name, tile = self._name(lay.at), lay.tile.name
        old = self._at(lay.at).track
        if not old.stubs <= lay.after.track.exits:
            yield Refusal("stub", f"A tile on {name} must lead to each stub that is printed there.")
            return
        for line in old.partitions if self.powers.partitions_stand else ():
            is_bridged = not all(map(line.allows, upgrades.stretches(old)))
            if not is_bridged and not all(map(line.allows, upgrades.stretches(lay.after.track))):
                yield Refusal("partition", f"Track may not cross the line that divides {name}.")
        if lay.moves is None:
            yield Refusal("keep-track", f"Turned so, tile {tile} loses what is on {name}.")
            return
        for city in lay.after.track.cities:
            olds = [old for old, new in lay.moves.items() if new == city]
            homes = sum(len(self.reserved.get((lay.at, old), ())) for old in olds)
            if len(tokens_at(lay.after, city)) + homes > lay.after.track.nodes[city].slots:
                yield Refusal("keep-tokens", f"Tile {tile} has no room for the tokens of {name}.")

    def _against_exits(self, lay: Lay) -> Iterator[Refusal]:
        grid, walls = grid_of(self.board), position_of(self.board).impassable
        for side in sorted(lay.after.track.exits - self._at(lay.at).track.exits):
            near = grid.sides(lay.at)[side]
            beside, name = self._at(near), self._name(near)
            is_fixed = not beside.tile and not upgrades.later_colors(beside.color)
            if edge_of(lay.at, near) in walls:
                yield Refusal("impassable", f"Track may not cross the impassable edge to {name}.")
            elif (side + 3) % 6 in beside.track.exits:
                continue
            elif not grid.is_land(near):
                yield Refusal("off-board", "Track may not run off the board or into water.")
            elif is_fixed:
                yield Refusal("off-board", f"Track may not run into a blank side of {name}.")

    def _approach(self, lay: Lay) -> tuple[Reach, Goal]:
        """The board with the tile on it, and the track that a route must come to."""
        old = self._at(lay.at)
        had = upgrades.links(old.track)
        if self.rules.upgrade_without_new_track:
            had = frozenset()
        elif lay.moves is not None:
            had = frozenset(upgrades.moved_links(old.track, lay.moves))
            for gauge in ("broad", "narrow"):  # a second gauge on old track is new track
                kept = upgrades.moved_links(old.track, lay.moves, gauge)
                had -= upgrades.links(lay.after.track, gauge) - kept
        blocked: dict[int, bool] = {}
        for was, now in (lay.moves or {}).items():
            blocked[now] = blocked.get(now, True) and is_blocked(old, was, self.company)
        reach = replace(self._reach(lay.at), laid=lay.after, blocked=blocked)
        return reach, lambda cell, start, end: cell == lay.at and frozenset((start, end)) not in had

    def _is_connected(self, lay: Lay) -> bool:
        if self.is_extra(lay.at, lay.tile):
            return True
        reach, goal = self._approach(lay)
        return lay.at in self._within_reach and reach.leads_to(goal)

    def _why_unconnected(self, lay: Lay) -> Refusal:
        (reach, goal), name = self._approach(lay), self._name(lay.at)
        if obstacle := self._obstacle(reach, goal, f"new track on {name}"):
            return obstacle
        if reach.leads_to(lambda cell, *ends: cell == lay.at):
            reason = f"{self.company} would reach none of the new track on {name}."
            return Refusal("new-track", reason)
        return Refusal("connection", f"No route of {self.company} reaches track on {name}.")

    def _obstacle(self, reach: Reach, goal: Goal, what: str) -> Refusal | None:
        only = f"{self.company} reaches {what} only through"
        if replace(reach, through_rivals=True).leads_to(goal):
            return Refusal("blocked", f"{only} a city that is full of rivals’ tokens.")
        if replace(reach, abroad=True).leads_to(goal):
            return Refusal("domestic", f"{only} foreign land, which is no connection for building.")
        return None

    def points(self, lay: Lay) -> int:
        """For the tile alone."""
        listed = self.rules.tile_points or (0,)
        return int(listed[min(TILE_COLORS.index(lay.tile.color), len(listed) - 1)])

    def terrain(self, lay: Lay) -> int:
        """What is printed on the hex, and on each edge that this tile is the first to bridge."""
        old, cost = self._at(lay.at).track, 0
        for side in lay.after.track.exits - old.exits:
            near = grid_of(self.board).sides(lay.at)[side]
            beside, back = self._at(near).track, (side + 3) % 6
            if back in beside.exits:
                edge = edge_of(lay.at, near)
                costs = [c.fields.get("cost", 0) for c in self.board.edges if edge in c.edges]
                costs += [border.cost for border in old.borders if border.side == side]
                costs += [border.cost for border in beside.borders if border.side == back]
                cost += max(costs, default=0)
        is_free = bool(old.terrains) and self.powers.free_terrains.issuperset(old.terrains)
        return cost if is_free else old.cost + cost

    # Tokens.

    def against_token(self, cell: Cell, node: int) -> Iterator[Refusal]:
        held, name = self._at(cell), self._name(cell)
        free = held.track.nodes[node].slots - len(tokens_at(held, node))
        homes = [other for other in self.reserved.get((cell, node), ()) if other != self.company]
        if any(self.company in tokens for tokens in held.tokens):
            yield Refusal("one-a-hex", f"{self.company} has a token in {name} already.")
            return
        if free <= 0:
            yield Refusal("slots", f"Every slot of that city in {name} is taken.")
        elif free <= len(homes):
            yield Refusal("home-slot", f"The room in {name} is kept for {listing(homes)}.")

        def city(at: Cell, start: int, end: int) -> bool:
            return (at, end) == (cell, NODE + node)

        reach = self._reach(cell)
        if stations_of(self.board, self.company) and not reach.leads_to(city):
            usual = Refusal("connection", f"No route of {self.company} reaches {name}.")
            yield self._obstacle(reach, city, name) or usual

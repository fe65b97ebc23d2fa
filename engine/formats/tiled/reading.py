"""A Tiled map, read once, and made into a board for any game and any choice of terrains."""

import base64
import binascii
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Hexes
from engine.board.model import GROUPS, Item, Map, Zone
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.fields import FieldError, read_value
from engine.core.names import counted, shorten
from engine.formats.map_reader import SIZE_MM, parse_map
from engine.formats.tiled import layers, marks, objects, tilesets
from engine.formats.tiled.documents import (
    DamagedFile,
    Node,
    children,
    is_on,
    properties,
    text,
    whole,
)
from engine.formats.tiled.frame import frame_of, word
from engine.formats.tiled.layers import TILE_BITS, Chunk, Layer, Numbers
from engine.formats.tiled.marks import ORIGINAL, WHOLE_MAP, Mark
from engine.formats.tiled.tile_colors import TileColor, terrain_by_color
from engine.formats.tiled.tilesets import CLEAR, Tile, Tilesets
from engine.plugin.game import Game, Terrain
from engine.plugin.imported import Imported
from engine.plugin.registry import each_game, game_named

MOST_KINDS_OF_TILE = 10_000
_MOST_NAMED = 12
_SKIPPED_OBJECT = re.compile(r'the object (".*?"): (.*)', re.DOTALL)
_MAP_KEYS = (WHOLE_MAP, "title", "game", "size_mm")


class NotHexagonal(DamagedFile):
    pass


def refuse_unfit(top: Node) -> None:
    """From the heading alone."""
    if top.get("type", "map") != "map":
        raise NotHexagonal(f"it is not a map but a {shorten(text(top, 'type'), 20)}")
    if (orientation := text(top, "orientation").strip().lower()) != "hexagonal":
        raise NotHexagonal(
            f"this map is {shorten(orientation, 20) or 'of no known kind'}, not hexagonal"
        )
    if not is_on(top, "infinite"):
        layers.refuse_past_limit(whole(top, "width"), whole(top, "height"))


def _each_once(lines: list[str]) -> list[str]:
    """With its count. Objects that are skipped for the same cause make one line."""
    alike: dict[str, list[str]] = defaultdict(list)
    for line in lines:
        found = _SKIPPED_OBJECT.fullmatch(line)
        alike[found[2] if found else line].append(line)
    told = []
    for cause, same in alike.items():
        named = [found[1] for line in same if (found := _SKIPPED_OBJECT.fullmatch(line))]
        known = [name for name in dict.fromkeys(named) if name != '"with no name"']
        if len(same) == 1:
            told.append(same[0].replace('the object "with no name"', "an object with no name"))
        elif named:
            which = f"({names.listing(known)})" if known else "with no name"
            told.append(f"{len(same):,} objects {which}: {cause}")
        else:
            told.append(f"{cause} ({len(same):,} times)")
    return told


class TiledMap:
    def __init__(self, top: Node, path: Path) -> None:
        """Raises `DamagedFile`."""
        refuse_unfit(top)
        self._top, self._path, self._skipped = top, path, list[str]()
        self._values = properties(top)
        self._layout = "flat" if word(top, "staggeraxis", "y", "x") == "x" else "pointy"
        self._layers = list(layers.flattened(top))
        self._tilesets = Tilesets(top, path.parent, self._skipped)
        tiled = [layer for layer in self._layers if layer.node.get("type") == "tilelayer"]
        chunks = [[*filter(None, map(layers.trimmed, own))] for own in layers.chunks_of(tiled, top)]
        self._origin, self._size = self._bounds([chunk for own in chunks for chunk in own])
        frame_of(top, Hexes(self._layout, 1), self._origin)
        self._ground, self._zones = list[list[Chunk]](), list[tuple[Layer, list[Chunk]]]()
        for layer, own in zip(tiled, chunks, strict=True):
            self._sort_layer(layer, own)
        self.uses = self._count_tiles()
        """How often each tile occurs, by its number."""
        self.tiles = {number: self._tilesets.tile(number) for number in self.uses}
        self._original = self._embedded()

    def _bounds(self, chunks: list[Chunk]) -> tuple[Cell, Cell]:
        top, is_flat = self._top, self._layout == "flat"
        lefts, tops = [chunk.left for chunk in chunks], [chunk.top for chunk in chunks]
        rights = [chunk.left + chunk.numbers.shape[1] for chunk in chunks]
        bottoms = [chunk.top + chunk.numbers.shape[0] for chunk in chunks]
        if not chunks:
            raise NotHexagonal("no cell of it has a tile")
        if not is_on(top, "infinite"):
            lefts, tops = [*lefts, 0], [*tops, 0]
            rights, bottoms = [*rights, whole(top, "width")], [*bottoms, whole(top, "height")]
        left, upper = min(lefts), min(tops)
        # Our first line is never indented, so an empty one goes before one that is.
        stagger = 1 if word(top, "staggerindex", "odd", "even") == "even" else 0
        extra = ((left if is_flat else upper) + stagger) % 2
        left, upper = (left - extra, upper) if is_flat else (left, upper - extra)
        layers.refuse_past_limit(max(rights) - left, max(bottoms) - upper)
        return (left, upper), (max(rights) - left, max(bottoms) - upper)

    def _sort_layer(self, layer: Layer, chunks: list[Chunk]) -> None:
        if "zone" in properties(layer.node):
            self._zones.append((layer, chunks))
        elif layer.is_visible:
            self._ground.append(chunks)
            if layer.offset:
                self._skipped.append(f'the offset in pixels of the layer "{layer.name}"')
            if own := list(properties(layer.node)):
                self._skipped.append(
                    f'properties of the layer "{layer.name}": {names.listing(own)}'
                )
        elif chunks:
            self._skipped.append(f'the hidden layer "{layer.name}"')

    def _count_tiles(self) -> dict[int, int]:
        uses, turned = defaultdict[int, int](int), 0
        for chunk in (chunk for chunks in self._ground for chunk in chunks):
            turned += int(np.count_nonzero(chunk.numbers > TILE_BITS))
            numbers, counts = np.unique(chunk.numbers & TILE_BITS, return_counts=True)
            if numbers.size > MOST_KINDS_OF_TILE or len(uses) > MOST_KINDS_OF_TILE:
                raise layers.TooLarge(
                    f"it is past the limit of {MOST_KINDS_OF_TILE:,} kinds of tile"
                )
            for number, count in zip(numbers.tolist(), counts.tolist(), strict=True):
                uses[number] += count
        if turned:
            self._skipped.append(f"the flipping and turning of {counted(turned, 'tile')}")
        if not uses.keys() - {0}:
            raise NotHexagonal("no visible layer of it has a tile")
        return {number: count for number, count in sorted(uses.items()) if number}

    def _embedded(self) -> Map | None:
        if not (packed := text(self._values, WHOLE_MAP)):
            return None
        try:
            content = layers.unpacked(base64.b64decode(packed), "zlib", files.MAX_FILE_BYTES)
            board = parse_map(content.decode(), "the copy", self._path.absolute().parent)
        except layers.TooLarge:
            raise
        except (BoardwrightError, binascii.Error, ValueError):
            board = None
        if board and board.grid and board.grid.layout == self._layout:
            return board
        self._skipped.append(
            f'the cards and tables: the property "{WHOLE_MAP}" is damaged, or for another grid'
        )
        return None

    @property
    def usual_game(self) -> Game:
        named = text(self._values, "game") or (self._original.game if self._original else "")
        if self._original and self._original.grid and named == self._original.game:
            return game_named(named)  # with no other game imported
        meant = (g for g in each_game() if g.has_grid and names.find(named, [g.name]))
        first = next(game for game in each_game() if game.has_grid)
        return next(meant, first) if named else first

    def _base(self, game: Game) -> Map:
        if self._original and self._original.game == game.name:
            return self._original
        return Map(self._path.stem, game.name)

    def terrains(self, game: Game) -> dict[str, Terrain]:
        return game.terrains_of(self._base(game))

    def matches(self, game: Game, chosen: Mapping[str, str]) -> dict[int, str | None]:
        """For each tile: as chosen, else as its name suggests, else None."""
        terrains = self.terrains(game)

        def match(tile: Tile) -> str | None:
            choice = chosen.get(tile.key)
            is_chosen = choice is not None and tilesets.is_match(choice, terrains)
            return choice if is_chosen else tilesets.terrain_by_name(tile, terrains)

        return {number: match(tile) for number, tile in self.tiles.items()}

    def guesses(
        self, game: Game, chosen: Mapping[str, str], colors: Mapping[int, TileColor]
    ) -> dict[int, str]:
        """By its colour, for each tile that has no match."""
        terrains = self.terrains(game)
        return {
            number: letter
            for number, match in self.matches(game, chosen).items()
            if match is None and number in colors
            if (letter := terrain_by_color(colors[number], terrains))
        }

    def guess_remarks(self, game: Game, guesses: Mapping[int, str]) -> list[str]:
        """For those who do not see the tiles, as the import window shows them."""
        by_letter: dict[str, list[int]] = defaultdict(list)
        for number, letter in guesses.items():
            by_letter[letter].append(number)
        terrains = self.terrains(game)
        lines = [
            f"Guessed by colour: {terrains[letter].name} for {self._named(numbers)}, on up to "
            f"{counted(sum(self.uses[number] for number in numbers), 'cell')}."
            for letter, numbers in by_letter.items()
        ]
        if lines:
            lines.append("Correct a guess in the import window, or with --tile TILE=TERRAIN.")
        return lines

    def _named(self, numbers: list[int]) -> str:
        """The most used first."""
        ordered = sorted(numbers, key=self.uses.__getitem__, reverse=True)
        labels = names.listing([f'"{self.tiles[number].label}"' for number in ordered], _MOST_NAMED)
        return f"the tile {labels}" if len(numbers) == 1 else f"the tiles {labels}"

    def checked(self, game: Game, typed: Mapping[str, str]) -> dict[str, str]:
        """Choices as a person gives them: a terrain may go by its name."""
        keys, terrains = [tile.key for tile in self.tiles.values()], self.terrains(game)
        letters = {terrain.name: letter for letter, terrain in terrains.items()}
        chosen = {}
        for name, terrain in typed.items():
            if not (key := names.find(name, keys)):
                raise BoardwrightError(
                    f'This map has no tile "{shorten(name)}". {names.hint(name, keys)}'
                )
            chosen[key] = letters.get(names.find(terrain, letters) or "", terrain)
            if not tilesets.is_match(chosen[key], terrains):
                raise BoardwrightError(
                    f'There is no terrain "{shorten(terrain)}". {names.hint(terrain, letters)}'
                )
        return chosen

    def cells_with(self, numbers: Sequence[int], most: int) -> list[Cell]:
        """Where these tiles lie on the board."""
        cells: list[Cell] = []
        for chunk in (chunk for chunks in self._ground for chunk in chunks):
            left, top = chunk.left - self._origin[0], chunk.top - self._origin[1]
            found = np.argwhere(np.isin(chunk.numbers & TILE_BITS, numbers))[: most - len(cells)]
            cells += [(left + column, top + row) for row, column in found.tolist()]
        return cells

    def _window(self, sheet: Numbers, chunk: Chunk) -> Numbers:
        top, left = chunk.top - self._origin[1], chunk.left - self._origin[0]
        return sheet[top : top + chunk.numbers.shape[0], left : left + chunk.numbers.shape[1]]

    def _rows(self, matches: Mapping[int, str | None], skipped: list[str]) -> tuple[str, ...]:
        """The topmost tile that has a terrain counts. One that has none is clear, if alone."""
        known = np.array([0, *matches], np.uint32)
        letters = np.array(
            [0, *(ord(match) if match else 0 for match in matches.values())], np.uint32
        )
        is_unknown = np.array([False, *(match is None for match in matches.values())])
        sheet, covered = np.zeros(self._size[::-1], np.uint32), 0
        fallback = np.full_like(sheet, ord(NO_CELL))
        for chunk in (chunk for chunks in self._ground for chunk in chunks):
            index = np.searchsorted(known, chunk.numbers & TILE_BITS)
            under = self._window(sheet, chunk)
            over = letters[index]
            covered += int(np.count_nonzero((over != 0) & (under != 0) & (over != under)))
            np.copyto(under, over, where=over != 0)
            self._window(fallback, chunk)[is_unknown[index]] = ord(CLEAR)
        if unknown := [number for number, match in matches.items() if match is None]:
            verb = "match" if unknown[1:] else "matches"
            skipped.append(
                f"{self._named(unknown)}, which {verb} no terrain: "
                f"clear land on up to {counted(sum(self.uses[n] for n in unknown), 'cell')}"
            )
        if covered:
            skipped.append(f"the terrain of {counted(covered, 'cell')} that a higher layer covers")
        rows = np.where(sheet, sheet, fallback).astype("<u4")
        return tuple(row.tobytes().decode("utf-32-le") for row in rows)

    def _marks(self, skipped: list[str]) -> Iterator[Mark]:
        templates: dict[str, objects.Template] = {}
        for layer in self._layers:
            if layer.node.get("type") == "imagelayer":
                skipped.append(f'the picture in the layer "{layer.name}"')
            for node in children(layer.node, "objects"):
                try:
                    own = self._tilesets
                    if name := text(node, "template"):
                        if name not in templates:
                            templates[name] = objects.read_template(
                                name, self._path.parent, skipped
                            )
                        own = own if node.get("gid") else templates[name].tilesets
                        node = objects.with_template(node, templates[name])
                    yield objects.mark_of(node, layer.offset, own)
                except DamagedFile as error:
                    skipped.append(f'the object "{shorten(text(node, "name", "id"))}": {error}')

    def _zone_cells(self, chunks: list[Chunk]) -> list[Cell]:
        left, top = self._origin
        return [
            (chunk.left - left + column, chunk.top - top + row)
            for chunk in chunks
            for row, column in np.argwhere(chunk.numbers).tolist()
        ]

    def _zone(
        self, maker: objects.ItemMaker, layer: Layer, cells: list[Cell], before: dict[str, Item]
    ) -> Item:
        values, name, grid = properties(layer.node), text(layer.node, "name"), maker.board.grid
        kinds = [kind.name for kind in game_named(maker.board.game).zones]
        if not (kind := names.find(str(values.pop("zone")), kinds)):
            raise FieldError("", f"its zone must be one of {', '.join(kinds) or 'none'}.")
        old = before.pop(key := text(values, ORIGINAL), None)
        if isinstance(old, Zone) and grid:
            was = old.kind, marks.plain(old.name), set(filter(grid.holds, old.cells))
            if (*was, marks.properties_of(old, key)) == (kind, name, set(cells), values):
                return old
        return objects.in_place_of(maker.zone(kind, name, cells, values), old)

    def _with_items(self, base: Map, board: Map, skipped: list[str]) -> Map:
        """An item whose objects are as they were written stays the very same."""
        assert board.grid
        frame = frame_of(self._top, Hexes(self._layout, board.grid.size_mm), self._origin)
        maker, before = objects.ItemMaker(board, frame), dict(marks.originals(base))
        written = {key: marks.marks_of(item, key, base, frame) for key, item in before.items()}
        order = {item.id: index for index, item in enumerate(before.values())}
        items = [i for key, i in before.items() if not written[key] and not isinstance(i, Zone)]
        groups: dict[object, list[Mark]] = defaultdict(list)
        for index, mark in enumerate(self._marks(skipped)):
            key = text(mark.properties, ORIGINAL)
            is_run = key.startswith("edges")
            groups[(key, mark.kind, mark.name) if is_run else index].append(mark)
        for layer, chunks in self._zones:
            try:
                items.append(self._zone(maker, layer, self._zone_cells(chunks), before))
            except FieldError as error:
                skipped.append(f'the layer "{layer.name}": {error}'.rstrip("."))
        # Links last, since they look for the places at their ends.
        for are_links in (False, True):
            maker.board = board.with_items(*items)
            for group in (g for g in groups.values() if maker.is_link(g[0]) == are_links):
                old = before.pop(key := text(group[0].properties, ORIGINAL), None)
                is_same = (
                    old
                    and len(group) == len(written[key])
                    and all(map(Mark.is_like, group, written[key]))
                )
                if is_same and are_links:
                    is_same = all(map(maker.board.place, getattr(old, "ends", ())))
                try:
                    items.append(
                        old if old and is_same else objects.in_place_of(maker.item(group), old)
                    )
                except FieldError as error:
                    name = shorten(group[0].name or group[0].kind) or "with no name"
                    skipped.append(f'the object "{name}": {error}'.rstrip("."))
        return board.with_items(*sorted(items, key=lambda item: order.get(item.id, len(order))))

    def _hex_size(self, base: Map, game: Game) -> float:
        usual = base.grid.size_mm if base.grid else game.usual_size_mm
        try:
            return float(read_value(SIZE_MM, self._values.get("size_mm", usual)))
        except FieldError as error:
            raise DamagedFile(f"its property {error}".rstrip(".")) from None

    def board(
        self, game: Game, chosen: Mapping[str, str], colors: Mapping[int, TileColor]
    ) -> Imported:
        if not game.has_grid:
            raise BoardwrightError(f"{game.title} has no hexes, so it cannot take a Tiled map.")
        base, skipped = self._base(game), list(self._skipped)
        if self._original and base is not self._original:
            skipped.append(f"the cards and tables of its own game, {self._original.game}")
        if own := [key for key in self._values if key not in _MAP_KEYS]:
            skipped.append(f"properties of the map: {names.listing(own)}")
        guesses = self.guesses(game, chosen, colors)
        grid = Grid(
            self._layout,
            self._hex_size(base, game),
            self._rows({**self.matches(game, chosen), **guesses}, skipped),
        )
        title = text(self._values, "title")
        title = base.title if title in ("", marks.plain(base.title)) else title.strip()[:200]
        bare: dict[str, Any] = {GROUPS[type(item)]: () for _, item in marks.originals(base)}
        board = replace(base, title=title, grid=base.grid if grid == base.grid else grid, **bare)
        board = self._with_items(base, board, skipped)
        remarks = []
        if (
            base.grid
            and (base.grid.width, base.grid.height) != self._size
            and (base.records or "earth" in base.tables)
        ):
            remarks.append("The map was resized in Tiled. Check the cells that its tables name.")
        return Imported(board, _each_once(skipped), remarks)

"""From the text of a map file to a `Map`, or to an error that names the line."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.board import tracing
from engine.board.drawn_land import read_drawn_land
from engine.board.grid import MAX_CELLS, NO_CELL, Grid
from engine.board.hexes import LAYOUTS, Point
from engine.board.look import read_look
from engine.board.model import (
    ITEM_TABLES,
    MAX_MM,
    Item,
    Map,
    Source,
    Underlay,
)
from engine.components.settings import read_settings
from engine.components.templates import read_template
from engine.core import fields, names, toml_values
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, FieldError
from engine.core.toml_values import RawTable
from engine.formats.item_reader import ItemReader, optional_point, read_record, take
from engine.formats.toml_text import cut
from engine.geo.table import read_earth
from engine.plugin.game import Game
from engine.plugin.registry import game_named

FORMAT = 2
SIZE_MM = Field("size_mm", "Hex size", "number", 10.0, low=1, high=1000, unit="mm")
TERRAIN_FIELDS = (
    Field("name", "Name", "text", ""),
    Field("color", "Colour", "color", ""),
    Field("cost", "Cost", "whole", 1),
)
_TABLES = (
    "grid",
    "sheet",
    "earth",
    "world",
    "drawn_land",
    "underlay",
    "rules",
    "terrains",
    "symbols",
    "look",
    "print",
    "templates",
    *ITEM_TABLES,
)
_INVISIBLE = re.compile("[\\s\u200b\ufeff]+")


def parse_map(text: str, where: str, folder: Path) -> Map:
    """`where` names the text in errors; pictures are looked for from `folder`."""
    text = toml_values.with_plain_spaces(text)
    plain = toml_values.with_plain_lines(text)
    reader = _Reader(plain, where, folder)
    board = reader.read(toml_values.parse(plain, where))
    return replace(board, source=Source(text, board, folder, tuple(reader.notes)))


def _perspective(raw: object) -> tuple[float, ...]:
    listed = fields.items("perspective", raw)
    numbers = tuple(fields.number("perspective", each, -MAX_MM, MAX_MM) for each in listed)
    if numbers and (len(numbers) != 8 or tracing.determinant(numbers) <= 0):
        raise fields.wrong("perspective", "the eight numbers that aligning a picture gives", raw)
    return numbers


class _Reader:
    game: Game

    def __init__(self, text: str, where: str, folder: Path) -> None:
        self.text, self.where, self.folder = text, where, folder
        self.notes: list[str] = []

    def error(self, table: str, index: int | None, error: FieldError, skip: int = 0) -> Exception:
        line = cut(self.text).line_of(table, index, error.key)
        place = f", line {line + skip}" if line else ""
        if table:
            place += f", in [{table}]" if index is None else f", in [[{table}]] number {index + 1}"
        return BoardwrightError(f"{self.where}{place}: {error}")

    @contextmanager
    def inside(self, table: str, index: int | None = None) -> Iterator[None]:
        try:
            yield
        except FieldError as error:
            raise self.error(table, index, error) from None

    def read(self, data: RawTable) -> Map:
        with self.inside(""):
            top = fields.table("the file", data, ("format", "title", "game", *_TABLES))
            title = self.read_heading(top)
            own = [*(c.key for c in self.game.catalogs), *(kind.name for kind in self.game.lists)]
            top = fields.table("the file", top, own)
        board = Map(title, self.game.name, tables=self.read_tables(top))
        grid = self.read_grid(top["grid"], board) if "grid" in top else None
        parts: dict[str, Any] = {
            group: self.each(group, top.get(group, []), read)
            for group, read in ItemReader(self.game, grid).by_group.items()
        }
        parts["records"] = tuple(
            record
            for kind in self.game.lists
            for record in self.each(kind.name, top.get(kind.name, []), partial(read_record, kind))
        )
        for table, read_table in (("sheet", self.sheet), ("underlay", self.underlay)):
            with self.inside(table):
                parts[table] = read_table(top[table]) if table in top else None
        expected = [*_TABLES, *own]
        for key in list(top)[:100]:
            if key not in expected and isinstance(top[key], list | dict):
                meant = names.nearest(key, expected)
                if meant and meant not in top:
                    self.notes.append(f'The table "{key}" is not read. Did you mean "{meant}"?')
        return replace(board, grid=grid, **parts)

    def read_heading(self, top: RawTable) -> str:
        if "format" not in top:
            raise FieldError(
                "format",
                "this is not a Boardwright map. A map starts with the keys format, title and game.",
            )
        version = fields.whole("format", top.pop("format"), low=1)
        if version > FORMAT:
            raise FieldError(
                "format",
                f"this map has format {version}, from a newer release; this one reads format "
                f"{FORMAT}. Update Boardwright to open it.",
            )
        title = fields.text("title", take(top, "title"))
        try:
            self.game = game_named(fields.text("game", take(top, "game")))
        except BoardwrightError as error:
            raise FieldError("game", str(error)) from None
        return title

    def read_tables(self, top: RawTable) -> dict[str, RawTable]:
        tables: dict[str, RawTable] = {}
        with self.inside("rules"):
            tables["rules"] = fields.read_values(self.game.rules, top.get("rules", {}), "rules")
        with self.inside("terrains"):
            tables["terrains"] = {}
            for letter, raw in fields.table("terrains", top.get("terrains", {})).items():
                if len(letter) != 1 or not letter.isprintable() or letter in " " + NO_CELL:
                    raise FieldError(letter, f'"{letter}" cannot name a terrain. Use one letter.')
                if self.game.has_grid:
                    tables["terrains"][letter] = fields.read_values(TERRAIN_FIELDS, raw, letter)
        with self.inside("symbols"):
            chosen = fields.table("symbols", top.get("symbols", {}))
            tables["symbols"] = {name: fields.text(name, value) for name, value in chosen.items()}
        with self.inside("earth"):
            tables["earth"] = read_earth(top["earth"]) if top.get("earth", {}) != {} else {}
        with self.inside("world"):
            tables["world"] = fields.table("world", top.get("world", {}))
        with self.inside("drawn_land"):
            tables["drawn_land"] = read_drawn_land(top.get("drawn_land", {}))
        with self.inside("look"):
            tables["look"] = read_look(top.get("look", {}))
        with self.inside("print"):
            tables["print"] = read_settings(top.get("print", {}))
        with self.inside("templates"):
            designs = fields.table("templates", top.get("templates", {}))
        tables["templates"] = {}
        for deck, design in designs.items():
            with self.inside(f"templates.{deck}"):
                tables["templates"][deck] = read_template(design)
        for catalog in self.game.catalogs:
            with self.inside(catalog.key):
                counts = fields.table(catalog.key, top.get(catalog.key, {}))
                tables[catalog.key] = {key: fields.whole(key, n) for key, n in counts.items()}
        return {name: table for name, table in tables.items() if table}

    def read_grid(self, raw: object, board: Map) -> Grid:
        with self.inside("grid"):
            values = fields.table("grid", raw, ("layout", "size_mm", "terrain"))
            if not self.game.has_grid:
                raise FieldError("grid", f"{self.game.title} has no grid. Remove this table.")
            layout = fields.choice("layout", values.get("layout", LAYOUTS[0]), LAYOUTS)
            size = fields.read_value(SIZE_MM, values.get("size_mm", self.game.usual_size_mm))
            written = take(values, "terrain")
            if not isinstance(written, str):
                raise fields.wrong("terrain", 'rows of letters between """ and """', written)
            lines = [
                _INVISIBLE.sub("", line) for line in written.strip().split("\n", MAX_CELLS * 2)
            ]
            rows = [line for line in lines if line]
            width = max(map(len, rows), default=0)
            if not rows:
                raise FieldError("terrain", "terrain has no rows. Write one letter for each cell.")
            if width * len(rows) > MAX_CELLS:
                raise FieldError(
                    "terrain",
                    f"{width:,} columns by {len(rows):,} rows is past the limit of "
                    f"{MAX_CELLS:,} cells. Make the map smaller.",
                )
        if len(rows) < len(lines):
            self.notes.append(
                f"The terrain has an empty line after row {lines.index('') - 1}, which is not "
                f"counted as a row. Remove it, or write {NO_CELL} there for a row with no cells."
            )
        known = {NO_CELL, *self.game.terrains_of(board)}
        other_case = {}
        for letter in sorted(set().union(*rows) - known):
            if letter.swapcase() not in known:
                row = next(index for index, line in enumerate(rows) if letter in line)
                fault = FieldError(
                    "terrain",
                    f'"{letter}" at cell [{rows[row].index(letter)}, {row}] is not a terrain. '
                    f"Use one of {' '.join(sorted(known))} or add it under [terrains].",
                )
                raise self.error("grid", None, fault, skip=lines.index(rows[row]) + 1)
            other_case[ord(letter)] = letter.swapcase()
        padded = tuple(row.translate(other_case).ljust(width, NO_CELL) for row in rows)
        return Grid(layout, size, padded)

    def each(self, group: str, raw: object, read: Callable[[object], Item]) -> tuple[Item, ...]:
        if not isinstance(raw, list):
            fault = FieldError(group, f"write [[{group}]], with double brackets, above each one.")
            raise self.error(group, None, fault)
        items: list[Item] = []
        try:
            for element in raw:
                items.append(read(element))
        except FieldError as error:
            raise self.error(group, len(items), error) from None
        return tuple(items)

    def sheet(self, raw: object) -> Point:
        values = fields.table("sheet", raw, ("width_mm", "height_mm"))
        width, height = (
            fields.number(key, take(values, key), 10, 100_000) for key in ("width_mm", "height_mm")
        )
        return width, height

    def underlay(self, raw: object) -> Underlay:
        keys = "picture", "xy", "width_mm", "angle", "opacity", "prints", "perspective"
        values = fields.table("underlay", raw, keys)
        picture = fields.text("picture", take(values, "picture")).replace("\\", "/")
        return Underlay(
            Path(os.path.normpath(self.folder / picture)),
            optional_point(values, "xy") or Underlay.xy,
            fields.number("width_mm", values.pop("width_mm", Underlay.width_mm), 0.01, MAX_MM),
            fields.number("angle", values.pop("angle", 0), -360, 360),
            fields.number("opacity", values.pop("opacity", Underlay.opacity), 0, 1),
            fields.read_value(Field("prints", "", "flag"), values.pop("prints", False)),
            _perspective(values.pop("perspective", [])),
            picture,
            self.folder,
            fields=values,
        )

"""From one table of a map file, such as a place, to an item. Faults raise `FieldError`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine.board.grid import MAX_CELLS, Grid
from engine.board.hexes import Cell, Corner, Edge, Point, edge_of
from engine.board.model import (
    LABEL_LOOK,
    LABEL_STYLES,
    MAX_MM,
    PICTURE_WIDTH,
    Card,
    Course,
    HexDetail,
    Item,
    Label,
    Link,
    Place,
    PlacedPicture,
    Record,
    Zone,
)
from engine.core import fields, names
from engine.core.fields import Field, FieldError
from engine.core.toml_values import RawTable
from engine.plugin.game import Game, Kind, RecordList


def take(values: RawTable, key: str) -> Any:
    if key not in values:
        raise fields.missing(key, values)
    return values.pop(key)


def _cell(key: str, value: object) -> Cell:
    if isinstance(value, list) and len(value) == 2:
        column, row = value
        if type(column) is type(row) is int and abs(column) <= MAX_CELLS >= abs(row):
            return column, row
    raise fields.wrong(key, "a cell, written [column, row] in whole numbers", value)


def _point(key: str, value: object) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise fields.wrong(key, "a point, written [x, y] in millimetres", value)
    x, y = (fields.number(key, part, -MAX_MM, MAX_MM) for part in value)
    return x, y


def optional_point(values: RawTable, key: str) -> Point | None:
    return _point(key, values.pop(key)) if key in values else None


def _name(values: RawTable) -> str:
    return fields.text("name", values.pop("name", ""))


def read_record(kind: RecordList, raw: object) -> Record:
    return Record(kind.name, fields=fields.read_values(kind.fields, raw, f"a {kind.noun}"))


class ItemReader:
    def __init__(self, game: Game, grid: Grid | None) -> None:
        self.game, self.grid = game, grid

    @property
    def by_group(self) -> dict[str, Callable[[object], Item]]:
        return {
            "places": self.place,
            "edges": self.course,
            "links": self.link,
            "zones": self.zone,
            "labels": self.label,
            "pictures": self.picture,
            "hexes": self.hex_detail,
            "cards": self.card,
        }

    def kind(self, values: RawTable, kinds: tuple[Kind, ...]) -> Kind:
        if not kinds:
            raise FieldError("kind", f"{self.game.title} has nothing of this sort. Remove it.")
        name = fields.choice("kind", take(values, "kind"), tuple(kind.name for kind in kinds))
        return next(kind for kind in kinds if kind.name == name)

    def needs_grid(self, key: str) -> Grid:
        if self.grid is None:
            raise FieldError(key, f"{key} names cells, but the map has no [grid]. Add one.")
        return self.grid

    def touching(self, key: str, value: object, count: int) -> list[Cell]:
        grid = self.needs_grid(key)
        if not isinstance(value, list) or len(value) != count or not isinstance(value[0], list):
            raise fields.wrong(key, f"made of {count} cells, such as [[1, 0], [2, 0]]", value)
        cells = sorted(_cell(key, cell) for cell in value)
        for index in range(count if count > 2 else 1):
            if grid.distance(cells[index - 1], cells[index]) != 1:
                raise FieldError(
                    key,
                    f"the cells {value} in {key} are not neighbours on a {grid.layout} grid. "
                    "Cells are written [column, row].",
                )
        return cells

    def edge(self, value: object) -> Edge:
        match value:  # the usual case, quickly: a map has thousands
            case [[a, b], [c, d]] if self.grid and type(a) is type(b) is type(c) is type(d) is int:
                if max(abs(a), abs(b)) < MAX_CELLS and self.grid.are_neighbours((a, b), (c, d)):
                    return edge_of((a, b), (c, d))
        one, other = self.touching("between", value, 2)
        return edge_of(one, other)

    def corner(self, value: object) -> Corner:
        first, second, third = self.touching("corner", value, 3)
        return first, second, third

    def place(self, raw: object) -> Place:
        own = ("name", "kind", "at", "corner", "xy", "label_offset")
        values = fields.table("a place", raw, own)
        name = fields.text("name", take(values, "name"))
        if not name:
            raise FieldError("name", "name is empty. Give the place a name.")
        kind = self.game.place_kind(self.kind(values, self.game.places).name)
        position: RawTable
        if not self.game.has_grid:
            position = {"xy": _point("xy", take(values, "xy"))}
        elif kind.on_corner:
            position = {"corner": self.corner(take(values, "corner"))}
        else:
            position = {"at": _cell("at", take(values, "at"))}
            self.needs_grid("at")
        offset = optional_point(values, "label_offset")
        rest = fields.read_values(kind.fields, values)
        return Place(name, kind.name, **position, label_offset=offset, fields=rest)

    def course(self, raw: object) -> Course:
        values = fields.table("an edge", raw, ("kind", "name", "between", "label_xy"))
        kind, name = self.kind(values, self.game.edges), _name(values)
        edges = tuple(map(self.edge, fields.items("between", take(values, "between"))))
        label = optional_point(values, "label_xy")
        return Course(kind.name, name, edges, label, fields=fields.read_values(kind.fields, values))

    def link(self, raw: object) -> Link:
        values = fields.table("a link", raw, ("kind", "ends", "via"))
        kind, ends = self.kind(values, self.game.links), take(values, "ends")
        if not isinstance(ends, list) or len(ends) != 2:
            raise fields.wrong("ends", 'the names of two places, such as ["Aldport", "Brim"]', ends)
        start, end = (fields.text("ends", name) for name in ends)
        via = tuple(_point("via", point) for point in fields.items("via", values.pop("via", [])))
        return Link(kind.name, (start, end), via, fields=fields.read_values(kind.fields, values))

    def zone(self, raw: object) -> Zone:
        values = fields.table("a zone", raw, ("kind", "name", "cells", "label_xy"))
        kind, name = self.kind(values, self.game.zones), _name(values)
        self.needs_grid("cells")
        cells = tuple(_cell("cells", c) for c in fields.items("cells", take(values, "cells")))
        label = optional_point(values, "label_xy")
        return Zone(kind.name, name, cells, label, fields=fields.read_values(kind.fields, values))

    def label(self, raw: object) -> Label:
        own = "text", "xy", "size_mm", "angle", "style"
        values = fields.table("a label", raw, (*own, *(field.key for field in LABEL_LOOK)))
        look = {}
        for field in (field for field in LABEL_LOOK if field.key in values):
            # Format 1 kept these keys whatever they held, so `check` reports what cannot be used.
            with suppress(FieldError):
                look[field.key] = fields.read_value(field, values[field.key])
                del values[field.key]
        return Label(
            fields.text("text", take(values, "text")),
            _point("xy", take(values, "xy")),
            fields.number("size_mm", values.pop("size_mm", Label.size_mm), 0.1, 1000),
            fields.number("angle", values.pop("angle", 0), -360, 360),
            fields.choice("style", values.pop("style", Label.style), LABEL_STYLES),
            **look,
            fields=values,
        )

    def picture(self, raw: object) -> PlacedPicture:
        own = "picture", "xy", "width_mm", "angle", "opacity", "on_top"
        values = fields.table("a picture", raw, own)
        return PlacedPicture(
            fields.text("picture", take(values, "picture")),
            _point("xy", take(values, "xy")),
            fields.read_value(PICTURE_WIDTH, values.pop("width_mm", PICTURE_WIDTH.default)),
            fields.number("angle", values.pop("angle", 0), -360, 360),
            fields.number("opacity", values.pop("opacity", 1), 0, 1),
            fields.read_value(Field("on_top", "", "flag"), values.pop("on_top", False)),
            fields=values,
        )

    def hex_detail(self, raw: object) -> HexDetail:
        values = fields.table("a hex", raw, ("at",))
        self.needs_grid("at")
        at, declared = _cell("at", take(values, "at")), self.game.hexes
        return HexDetail(at, fields=fields.read_values(declared.fields if declared else (), values))

    def card(self, raw: object) -> Card:
        values = fields.table("a card", raw, ("deck",))
        name = fields.text("deck", take(values, "deck"))
        deck = next((deck for deck in self.game.decks if deck.name == names.fold(name)), None)
        if deck is None:
            return Card(name, fields=values)
        return Card(deck.name, fields=fields.read_values(deck.fields, values))

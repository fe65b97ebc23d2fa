"""The map, as an immutable value.

An edit makes a new map that shares all unchanged parts with the old, so undo is a swap, background
work needs no lock, and `is` tells what changed.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from engine.board.grid import Grid
from engine.board.hexes import Cell, Corner, Edge, Point
from engine.core.fields import Field, Values
from engine.core.names import find, fold

MAX_MM = 1_000_000
MAX_COPIES = 100
"""Of one card."""
DEFAULT_SHEET = (400.0, 280.0)

Derived = TypeVar("Derived")
_ids = itertools.count(1)


def new_id() -> int:
    return next(_ids)


@dataclass(frozen=True, kw_only=True)
class Item:
    fields: Values = field(default_factory=dict)
    """What its game declares, and any unknown keys of the file."""
    id: int = field(default_factory=new_id, compare=False)
    """Stays the same through edits. It is never saved."""


@dataclass(frozen=True)
class Place(Item):
    """Stands on a cell, on a corner, or on a board with no grid at a point."""

    name: str
    kind: str
    at: Cell | None = None
    corner: Corner | None = None
    xy: Point | None = None
    label_offset: Point | None = None
    """Where the maker dragged its label, from its centre. None lets it place itself."""


@dataclass(frozen=True)
class Course(Item):
    """Marked hex edges of one kind and name: a river, a border."""

    kind: str
    name: str
    edges: tuple[Edge, ...]
    label_xy: Point | None = None


@dataclass(frozen=True)
class Link(Item):
    kind: str
    ends: tuple[str, str]
    via: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Zone(Item):
    kind: str
    name: str
    cells: tuple[Cell, ...]
    label_xy: Point | None = None

    @cached_property
    def cell_set(self) -> frozenset[Cell]:
        return frozenset(self.cells)


@dataclass(frozen=True)
class Label(Item):
    text: str
    xy: Point
    size_mm: float = 5.0
    angle: float = 0.0
    style: str = "plain"
    font: str = ""
    color: str = ""
    """Each is the style's own if it is empty."""
    curve: float = 0.0
    """The degrees of arc that it spans: an arch, or below 0 a bowl."""


@dataclass(frozen=True)
class PlacedPicture(Item):
    picture: str
    """The file, as it is named from the map's folder."""
    xy: Point
    """Its middle."""
    width_mm: float = 50.0
    angle: float = 0.0
    opacity: float = 1.0
    on_top: bool = False
    """Whether it covers the terrain's marks, rivers and links."""


Loose = Label | PlacedPicture
"""What stands at any point, and not on the grid."""


@dataclass(frozen=True)
class HexDetail(Item):
    at: Cell


@dataclass(frozen=True)
class Card(Item):
    deck: str


@dataclass(frozen=True)
class Record(Item):
    """A row of one of the lists that a game declares, such as `[[trains]]`."""

    listed_in: str


@dataclass(frozen=True)
class Underlay(Item):
    """A picture under the board. One to trace is shown in the editor alone."""

    picture: Path
    xy: Point = (0.0, 0.0)
    width_mm: float = 100.0
    angle: float = 0.0
    opacity: float = 0.5
    prints: bool = False
    """Whether it is the board's background, wherever the board is shown."""
    perspective: tuple[float, ...] = ()
    """For a photo taken at an angle: the first eight numbers of a 3 by 3 matrix, row by row. It
    acts on the picture's points, measured in its widths, before it is scaled, turned and moved."""
    name: str = field(default="", compare=False)
    folder: Path | None = field(default=None, compare=False)
    """How a map's file named it, and from where. They tell whether it is the map's own."""


LABEL_STYLES = ("plain", "water", "region", "title")
LABEL_LOOK = (
    Field("font", "Font", "choice", "", choices=("regular", "bold", "italic", "title")),
    Field("color", "Colour", "color", ""),
    Field("curve", "Curve", "number", 0.0, low=-360, high=360, unit="°"),
)
PICTURE_WIDTH = Field("width_mm", "Width", "number", 50.0, low=1, high=100_000, unit="mm")
GROUPS: Mapping[type[Item], str] = {
    Place: "places",
    Course: "edges",
    Link: "links",
    Zone: "zones",
    Label: "labels",
    PlacedPicture: "pictures",
    HexDetail: "hexes",
    Card: "cards",
    Record: "records",
}
"""The attribute of a map that holds each kind of item."""
ITEM_TABLES = tuple(group for group in GROUPS.values() if group != "records")
"""Those that are tables of its file too. Records go under the name of their list."""


@dataclass(frozen=True)
class Source:
    """The text that a map was read from, so that a save can keep its comments and layout."""

    text: str
    board: Map
    folder: Path
    notes: tuple[str, ...] = ()
    """Doubts about how the text was meant, which `check` reports."""
    path: Path | None = None
    """The file, unless the text was within another."""


@dataclass(frozen=True)
class Map:
    """A board with its places, links and cards."""

    title: str
    game: str
    grid: Grid | None = None
    sheet: Point | None = None
    """Width and height of a board with no grid."""
    places: tuple[Place, ...] = ()
    edges: tuple[Course, ...] = ()
    links: tuple[Link, ...] = ()
    zones: tuple[Zone, ...] = ()
    labels: tuple[Label, ...] = ()
    hexes: tuple[HexDetail, ...] = ()
    cards: tuple[Card, ...] = ()
    records: tuple[Record, ...] = ()
    underlay: Underlay | None = None
    tables: Mapping[str, Values] = field(default_factory=dict)
    """`rules`, `terrains`, `symbols`, and the game's catalogs."""
    source: Source | None = field(default=None, compare=False, repr=False)
    saved_in: tuple[Path, ...] | None = field(default=None, compare=False, repr=False)
    """The folders that the editor has had it in. Pictures may be named from any of them."""
    pictures: tuple[PlacedPicture, ...] = ()

    @property
    def loose(self) -> tuple[Loose, ...]:
        return *self.labels, *self.pictures

    @cached_property
    def size(self) -> Point:
        """Width and height in millimetres."""
        if self.grid:
            return self.grid.extent(self.grid.width, self.grid.height)
        if self.sheet:
            return self.sheet
        points = [place.xy for place in self.places if place.xy]
        return (
            max([DEFAULT_SHEET[0], *(x + 20 for x, _ in points)]),
            max([DEFAULT_SHEET[1], *(y + 20 for _, y in points)]),
        )

    @cached_property
    def unit(self) -> float:
        """The scale of symbols and text: 1 for hexes of 10 mm, and for a board with no grid."""
        return self.grid.size_mm / 10 if self.grid else 1.0

    @cached_property
    def _places_by_name(self) -> dict[str, Place]:
        return {fold(place.name): place for place in reversed(self.places)}

    def place(self, name: str) -> Place | None:
        return self._places_by_name.get(fold(name))

    def place_typed(self, name: str) -> Place | None:
        """As `place`, for a name that may have been typed without its accents."""
        return self.place(name) or self.place(find(name, self._places_by_name) or name)

    def position(self, place: Place) -> Point:
        if self.grid and place.at:
            return self.grid.centre(place.at)
        if self.grid and place.corner:
            return self.grid.corner_point(place.corner)
        return place.xy or (0.0, 0.0)

    def route(self, link: Link) -> list[Point]:
        """The points that a link passes. Empty if an end names no place."""
        start, end = self.place(link.ends[0]), self.place(link.ends[1])
        return [self.position(start), *link.via, self.position(end)] if start and end else []

    def derived(self, make: Callable[[Map], Derived]) -> Derived:
        """`make(self)`, worked out once and kept for as long as this map is."""
        kept: dict[object, Derived] = self.__dict__.setdefault("_derived", {})
        if make not in kept:
            kept[make] = make(self)
        return kept[make]

    @cached_property
    def details(self) -> Mapping[Cell, HexDetail]:
        """Where a cell has several, the last counts."""
        return {detail.at: detail for detail in self.hexes}

    def listed(self, key: str) -> list[Record]:
        return [record for record in self.records if record.listed_in == key]

    def table(self, name: str) -> Values:
        return self.tables.get(name, {})

    def items(self) -> Iterator[Item]:
        for group in GROUPS.values():
            yield from getattr(self, group)

    def item(self, item_id: int | None) -> Item | None:
        return next((item for item in self.items() if item.id == item_id), None)

    def with_items(self, *items: Item) -> Map:
        """Each takes the place of the item with its id, or is added."""
        changes: dict[str, Any] = {}
        for kind, group in GROUPS.items():
            if fresh := {item.id: item for item in items if type(item) is kind}:
                kept = [fresh.pop(item.id, item) for item in getattr(self, group)]
                changes[group] = (*kept, *fresh.values())
        return replace(self, **changes) if changes else self

    def without(self, ids: Iterable[int]) -> Map:
        gone = set(ids)
        changes: dict[str, Any] = {}
        for group in GROUPS.values():
            old = getattr(self, group)
            kept = tuple(item for item in old if item.id not in gone)
            if len(kept) != len(old):
                changes[group] = kept
        return replace(self, **changes) if changes else self

    def with_grid(self, grid: Grid) -> Map:
        return self if grid is self.grid else replace(self, grid=grid)

    def with_table(self, name: str, values: Values) -> Map:
        tables = {**self.tables, name: values}
        return replace(self, tables={key: table for key, table in tables.items() if table})


def rounded(point: Point) -> Point:
    """To a hundredth of a millimetre, which keeps files short and finer than any printer."""
    x, y = (round(max(-MAX_MM, min(MAX_MM, value)), 2) + 0.0 for value in point)
    return x, y

"""What a game declares. Tools, forms, the legend and the companion's buttons are built from it.

Sizes of marks and pens are for hexes of 10 mm; the painter scales them with the map.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from engine.board import themes
from engine.board.grid import SEA
from engine.board.hexes import Cell, Point
from engine.board.model import Card, Course, HexDetail, Item, Link, Map, Place, Record, Zone
from engine.board.problems import Problem
from engine.board.shapes import Caption, Pen, Shape
from engine.books.options import Options
from engine.core.fields import Field, Values
from engine.core.progress import Progress
from engine.plugin.imported import Imported
from engine.plugin.pieces import PieceSet

if TYPE_CHECKING:
    from engine.books.ruleset import RuleSet

Books: TypeAlias = "RuleSet[Any]"
Drawing = Sequence[Shape | Caption]


class Terrain(NamedTuple):
    letter: str
    name: str
    color: str = ""
    """The ground's tint. Empty leaves plain land."""
    mark: tuple[Shape, ...] = ()
    """Drawn on each of its cells, about the origin."""
    cost: int | None = None
    roughness: float = 0.0
    """How strongly its hills are shaded, from 0 to 1."""
    scenery: Callable[[bool, int], Sequence[Shape]] | None = None
    """What fills a whole hex of a tiled board, in place of the mark. It takes whether hexes are
    flat, and which of its `variants` to draw."""
    variants: int = 1

    @property
    def is_water(self) -> bool:
        """Not if a map has given its sea a colour of land, to stand for what lies abroad."""
        color = themes.palette().value(self.color)
        return self.letter == SEA and (
            len(color) != 7 or color[0] != "#" or color[5:] >= color[1:3]
        )


class PlaceKind(NamedTuple):
    name: str
    label: str
    draw: Callable[[Place, Point, Map], Drawing]
    """Takes the place, its centre and the map, of which it may read the grid and the tables."""
    fields: tuple[Field, ...] = ()
    radius: int = 0
    """Rings of cells around its centre that belong to it."""
    exclusive: bool = True
    """Whether it is a fault for two such places to share ground."""
    on_corner: bool = False


class EdgeKind(NamedTuple):
    name: str
    label: str
    pens: tuple[Pen, ...]
    """Drawn in order, so a wide one first makes a casing."""
    fields: tuple[Field, ...] = ()
    smooth: bool = True
    flows: bool = False
    """Like a river: a named one must be in one piece, and none may loop."""
    carries_flow: bool = False
    """Like a lake: a river that runs through it is not broken."""
    label_color: str = "ink"
    captioned: bool = True
    """False if its name is not to be written along it."""
    stroked: bool = True
    """False if the game's own tool places it, instead of the common one."""


class LinkKind(NamedTuple):
    name: str
    label: str
    pens: tuple[Pen, ...]
    fields: tuple[Field, ...] = ()
    over_water: bool = False
    joins: bool = True
    """Whether play can pass along it, so that its ends count as reachable."""
    badge: Callable[[Link], str] | None = None
    """Short text for its middle, such as a price."""
    end_kind: str = ""
    """The kind of place to add where it is drawn to an empty spot."""


class ZoneKind(NamedTuple):
    name: str
    label: str
    fields: tuple[Field, ...] = ()
    captioned: bool = True


class Deck(NamedTuple):
    name: str
    label: str
    fields: tuple[Field, ...] = ()
    template: str = ""
    """Its standard design, by the file's name in `resources/templates`."""
    printed: Callable[[Map, Values], Values] | None = None
    """A card's values as its template gets them, if not as they are in the file."""
    usual: Callable[[Map], Sequence[Values]] = lambda board: ()
    """The cards that print if the map has none of this deck."""


@dataclass(frozen=True)
class Catalog:
    """Named goods that places and cards refer to. Its table in the map holds a count for each."""

    key: str
    label: str
    noun: str
    count_label: str
    default_count: int
    symbols: Mapping[str, str] = field(default_factory=dict)
    """The picture for a name in lower case, where that is not the one that the name finds."""


class RecordList(NamedTuple):
    """`[[key]]` in a map. If the books have an option with that key, a game starts with these."""

    name: str
    label: str
    noun: str
    fields: tuple[Field, ...]


class HexKind(NamedTuple):
    """What `[[hexes]]` holds."""

    fields: tuple[Field, ...]
    draw: Callable[[HexDetail, Map], Sequence[Shape]]
    turned: Callable[[Values, Callable[[int], int]], Values] = lambda values, side: values
    """For a hex that is turned or mirrored. Takes where each of `Hexes.sides` goes."""
    named_by: str = ""
    """The kind of place that is the name of its hex."""
    off_board: str = ""
    """The flag of details that may stand where the board has no cell."""


@dataclass(frozen=True, eq=False)
class Ornament:
    """Drawn from the map as a whole. Give the very same object again while it is unchanged."""

    layer: str
    depth: int
    """Hexes are at 50, edges from 100, links at 300, places at 420 and labels at 500."""
    shapes: tuple[Shape, ...]
    item_id: int = 0
    """The item that a click on it picks. Among the labels, it is that item's name."""
    is_compass: bool = False
    """Whether the board needs no other."""


class LegendEntry(NamedTuple):
    text: str
    sample: tuple[Shape, ...] = ()
    """About the origin, within 4 mm."""


class Argument(NamedTuple):
    name: str
    """With two dashes before it, an option, which is None unless given."""
    shown: str
    """The word for its value. An option with none is a switch."""
    about: str
    read: Callable[[str], Any] = str
    many: bool = False


class Answer(NamedTuple):
    data: Values
    """For `--json`."""
    lines: Sequence[str]
    is_no: bool = False
    board: Map | None = None
    """What a command that writes a map has made."""


class Command(NamedTuple):
    """`boardwright NAME MAP …`. Its name must be unique among all games."""

    name: str
    about: str
    run: Callable[[Map, Values, Progress], Answer]
    arguments: tuple[Argument, ...] = ()
    writes_map: bool = False


class Importer(NamedTuple):
    """Another program's JSON files of this game."""

    label: str
    """Such as "a game of Gridmaker"."""
    read: Callable[[Values, Path], Imported | None]
    """None if the file is not of its kind."""


Kind = PlaceKind | EdgeKind | LinkKind | ZoneKind | Deck | RecordList


def kind_name(item: Item) -> str:
    if isinstance(item, Card):
        return item.deck
    return item.listed_in if isinstance(item, Record) else getattr(item, "kind", "")


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    load_books: Callable[[], Books]
    """Called when a game is first played, so that drawing and printing never wait for it."""
    options: Options
    """Those of the books, which a map's `[rules]` may set."""
    terrains: tuple[Terrain, ...] = ()
    """None at all makes a game with no grid."""
    places: tuple[PlaceKind, ...] = ()
    edges: tuple[EdgeKind, ...] = ()
    links: tuple[LinkKind, ...] = ()
    zones: tuple[ZoneKind, ...] = ()
    decks: tuple[Deck, ...] = ()
    catalogs: tuple[Catalog, ...] = ()
    lists: tuple[RecordList, ...] = ()
    hexes: HexKind | None = None
    tiled: bool = False
    """Whether the ground is drawn hex by hex, with their outlines, instead of as a landscape."""
    seam: Pen | None = None
    """The outline of each such hex of land, if not a fine line."""
    ornaments: Callable[[Map], Iterable[Ornament]] | None = None
    cell_name: Callable[[Map, Cell], str] | None = None
    """What players call a cell, such as "C7"."""
    board_rules: tuple[Field, ...] = ()
    """Figures in a map's `[rules]` that belong to the board."""
    checks: tuple[Callable[[Map], Iterable[Problem]], ...] = ()
    legend: Callable[[Map], Iterable[LegendEntry]] | None = None
    commands: tuple[Command, ...] = ()
    pieces: Callable[[Map], Iterable[PieceSet]] | None = None
    """All that is printed beside the board and the decks."""
    emblems: Mapping[str, Sequence[Shape]] = field(default_factory=dict)
    """Its own pictures for the icons of cards and pieces, about the origin and 1 across."""
    importer: Importer | None = None
    also_needs: str = ""
    """What players must bring, for the contents page."""
    usual_size_mm: float = 10.0
    usual_cells: tuple[int, int] = (40, 30)
    """Columns and rows of a new map."""
    bare_ground: str = SEA
    """The terrain that a new map is made of, and that land leaves when it is moved away."""
    furnish: Callable[[Map], Map] = lambda board: board
    """Gives a new map what every map of the game needs."""
    ready_made: str = ""
    """What `furnish` makes of a map of land, if that is the usual start."""
    judges_reach: bool = False
    """Whether its own checks report `unreachable`, in place of the common one."""
    map_format: Callable[[Map], int] = lambda board: 1
    """The earliest that holds all that the map uses."""

    @cached_property
    def books(self) -> Books:
        return self.load_books()

    @property
    def has_grid(self) -> bool:
        return bool(self.terrains)

    @property
    def rules(self) -> tuple[Field, ...]:
        return self.options.fields + self.board_rules

    def rule(self, board: Map, key: str) -> Any:
        return next(rule for rule in self.rules if rule.key == key).of(board.table("rules"))

    def place_kind(self, name: str) -> PlaceKind:
        return next(kind for kind in self.places if kind.name == name)

    def edge_kind(self, name: str) -> EdgeKind:
        return next(kind for kind in self.edges if kind.name == name)

    def link_kind(self, name: str) -> LinkKind:
        return next(kind for kind in self.links if kind.name == name)

    def kinds_like(self, item: Item) -> tuple[Kind, ...]:
        by_type: dict[type[Item], tuple[Kind, ...]] = {
            Place: self.places,
            Course: self.edges,
            Link: self.links,
            Zone: self.zones,
            Card: self.decks,
            Record: self.lists,
        }
        return by_type.get(type(item), ())

    def kind_of(self, item: Item) -> Kind | None:
        name = kind_name(item)
        return next((kind for kind in self.kinds_like(item) if kind.name == name), None)

    def fields_of(self, item: Item) -> tuple[Field, ...]:
        kind = self.hexes if isinstance(item, HexDetail) else self.kind_of(item)
        return kind.fields if kind else ()

    def terrains_of(self, board: Map) -> dict[str, Terrain]:
        """The game's terrains by letter, with the map's own changes and additions."""
        terrains = {terrain.letter: terrain for terrain in self.terrains}
        for letter, changes in board.table("terrains").items():
            base = terrains.get(letter) or self.terrains[0]._replace(letter=letter, name=letter)
            known = {key: changes[key] for key in ("name", "color", "cost") if key in changes}
            terrains[letter] = base._replace(**known)
        return terrains

    def footprint(self, board: Map, place: Place) -> list[Cell]:
        """The cells of a place: its centre, and as much of its ring as is land."""
        grid = board.grid
        if not grid or not place.at:
            return list(place.corner or ())
        ring = grid.within(self.place_kind(place.kind).radius, place.at)
        return [place.at, *(cell for cell in ring if cell != place.at and grid.is_land(cell))]

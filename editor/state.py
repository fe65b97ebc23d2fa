"""What the tools and panels share: the document, the selection, locks and the chosen terrain."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.document import Document
from engine.board.hexes import Point
from engine.board.model import Item, Map
from engine.editing import regions
from engine.editing.motion import Motion
from engine.editing.regions import Region
from engine.plugin.registry import game_named

ITEM_LAYERS = ("zones", "edges", "links", "places", "labels", "pictures")


class _Floating(NamedTuple):
    """A selection in the air: where it was taken from, and how it has moved since."""

    board: Map
    region: Region
    motions: tuple[Motion, ...]
    pivot: Point


class EditorState(QObject):
    selection_changed = Signal()
    options_changed = Signal()
    previewed = Signal(object)
    """A map to show during a gesture, or None to show the document's again."""
    said = Signal(str)
    spot_wanted = Signal(object)
    reveal_wanted = Signal(object)
    """A spot to bring into view, if it is not, with no change of zoom."""
    name_wanted = Signal(object, object)
    """An item to name on the canvas, and where."""
    hex_wanted = Signal(object)
    """A cell whose details are to be designed."""
    photo_wanted = Signal()
    """A new map, from a photo."""
    tool_wanted = Signal(object)
    """A tool that is not in the toolbar, or None for Select."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.game = game_named(document.board.game)
        self.selection = Region()
        self.locked: set[str] = set()
        self.hidden: set[str] = set()
        self.terrain = self.game.terrains[0].letter if self.game.terrains else ""
        self.brush_size, self.scatter_size = 1, 2
        self.density = 30
        self.figure = 1
        """The number that a game's stamp prints."""
        self._carried: tuple[Map, Region, _Floating] | None = None
        document.changed.connect(self._drop_what_is_gone)

    @property
    def board(self) -> Map:
        return self.document.board

    @property
    def selected_item(self) -> Item | None:
        ids = self.selection.item_ids
        return (
            self.board.item(next(iter(ids))) if len(ids) == 1 and not self.selection.cells else None
        )

    def select(self, region: Region) -> None:
        if region != self.selection:
            self.selection = region
            self.selection_changed.emit()

    def select_item(self, item_id: int) -> None:
        self.select(Region(item_ids=frozenset([item_id])))

    def _drop_what_is_gone(self) -> None:
        board, region = self.board, self.selection
        if region:
            ids = region.item_ids.intersection(item.id for item in board.items())
            self.select(
                Region(
                    frozenset(filter(board.grid.holds, region.cells))
                    if board.grid
                    else frozenset(),
                    ids,
                )
            )
        if self.terrain not in ("-", "", *self.game.terrains_of(board)):
            self.choose_terrain(self.game.terrains[0].letter)

    def choose_terrain(self, letter: str) -> None:
        self.terrain = letter
        self.options_changed.emit()

    def is_free(self, layer: str) -> bool:
        """What cannot be seen is not changed either."""
        return layer not in self.locked and layer not in self.hidden

    def unlocked(self, board: Map) -> Map:
        empty: dict[str, Any] = {layer: () for layer in ITEM_LAYERS if not self.is_free(layer)}
        if board.hexes and not self.is_free("places"):
            empty["hexes"] = ()
        return replace(board, **empty) if empty else board

    def edited(self, board: Map, edit: Callable[[Map], Map]) -> Map:
        """Apply an edit to the free layers alone."""
        held: dict[str, Any] = {
            layer: getattr(board, layer) for layer in ITEM_LAYERS if not self.is_free(layer)
        }
        if not self.is_free("terrain"):
            held["grid"] = board.grid
        if not self.is_free("places"):
            held |= {"hexes": board.hexes, "records": board.records}
        after = edit(self.unlocked(board))
        return replace(after, **held) if held else after

    def _floating(self) -> _Floating:
        """Moves in a row start from the same ground, so what they pass over is left as it was."""
        if self._carried and self._carried[0] is self.board and self._carried[1] == self.selection:
            return self._carried[2]
        return _Floating(
            self.board, self.selection, (), regions.centre_of(self.board, self.selection)
        )

    @property
    def pivot(self) -> Point:
        return self._floating().pivot

    def with_selection_moved(self, motion: Motion) -> Map:
        floating = self._floating()
        return self.edited(
            floating.board,
            lambda board: regions.move(board, floating.region, *floating.motions, motion),
        )

    def move_selection(self, text: str, motion: Motion) -> None:
        floating, moved, grid = self._floating(), self.selection.moved(motion), motion.source
        pivot = motion.point(grid.centre(grid.cell_at(floating.pivot)) if grid else floating.pivot)
        self.commit(text, self.with_selection_moved(motion))
        self.select(moved)
        self._carried = (
            self.board,
            moved,
            floating._replace(motions=(*floating.motions, motion), pivot=pivot),
        )

    def commit(self, text: str, after: Map) -> bool:
        changed = self.document.push(text, after)
        if not changed:
            self.previewed.emit(None)
        return changed

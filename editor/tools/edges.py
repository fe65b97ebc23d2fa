"""Drawing rivers and other marked edges."""

from collections.abc import Sequence
from functools import partial

from editor.overlay import Overlay
from editor.state import EditorState
from editor.tools.base import Choice, Pointer, StrokeTool
from engine.board import chains
from engine.board.hexes import Edge, Node, Point
from engine.board.model import Course, Map
from engine.board.shapes import Circle, Curve
from engine.editing import edits
from engine.editing.references import describe
from engine.plugin.game import EdgeKind
from widgets.appearance import swatch

_WAVE = ((-2.4, 1.2), (-1.5, -1.6), (0.0, 0.0), (1.5, 1.6), (2.4, -1.2))


class EdgeTool(StrokeTool):
    name, icon_name, shortcut, layer = "Rivers and edges", "waves", "R", "edges"
    hint = (
        "Drag roughly along the course. Start at the end of one to extend it; the right button "
        "erases."
    )

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.chosen = state.game.edges[0].name if state.game.edges else ""
        self._chain: list[Node] = []
        self._ends: dict[Node, Course] = {}
        self._course = Course("", "", ())

    @property
    def _kind(self) -> EdgeKind:
        return self.state.game.edge_kind(self.chosen)

    def is_usable(self) -> bool:
        return bool(self.state.board.grid and self.state.game.edges)

    def aims_at_corners(self) -> bool:
        return True

    def choices(self) -> Sequence[Choice]:
        ground = Circle((0, 0), 3.8, "land")
        return [
            Choice(
                kind.name,
                kind.label,
                partial(swatch, [ground, *(Curve(_WAVE, pen) for pen in kind.pens)], 3.9),
            )
            for kind in self.state.game.edges
            if kind.stroked
        ]

    def begin(self, pointer: Pointer) -> None:
        grid = self.grid
        same_kind = [course for course in self.state.board.edges if course.kind == self.chosen]
        self._ends = {
            end: course for course in same_kind for end in chains.loose_ends(grid, course.edges)
        }
        # A start one edge short of an end is taken to mean that end.
        start = grid.corner_at(self.stroke[0])
        self._chain = chains.shortest_chain(grid, [start], self._ends.__contains__, 1) or [start]
        self._chain.reverse()
        self._course = Course(self.chosen, "", ())

    def _drawn(self) -> tuple[Course, list[Edge]]:
        grid = self.grid
        edges = [edge for edge in grid.edges_along(self._chain) if any(map(grid.holds, edge))]
        extended = self._ends.get(self._chain[0]) or self._ends.get(self._chain[-1])
        return extended or self._course, edges

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        before = list(self._chain)
        if self.erasing:
            rubbed = {self.grid.edge_at(pointer.at), *chains.snap(self.grid, [start, pointer.at])}
            return edits.erase_edges(draft, rubbed)
        chains.extend_chain(self.grid, self._chain, start, pointer.at)
        if self._chain == before:
            return draft
        course, edges = self._drawn()
        return edits.add_edges(self.state.board, course, edges) if edges else self.state.board

    def settled(self, chain: list[Node]) -> list[Node]:
        """The corners that a finished stroke runs through."""
        return chain

    def finish(self, draft: Map) -> None:
        state, grid = self.state, self.grid
        if self.erasing:
            state.commit(self.tr("Erase edges"), draft)
            return
        if len(self._chain) == 1 or draft is state.board:
            state.said.emit(self.tr("Hold the button down and drag along the course."))
            state.previewed.emit(None)
            return
        self._chain = self.settled(self._chain)
        # Likewise a stop one edge short, unless that is the end that the stroke left.
        others = self._ends.keys() - set(self._chain[:-1])
        self._chain += (
            chains.shortest_chain(grid, self._chain[-1:], others.__contains__, 1) or []
        )[1:]
        course, edges = self._drawn()
        is_new = course is self._course
        text = (
            self.tr("Draw {}").format(self._kind.label.lower())
            if is_new
            else self.tr("Extend {}").format(describe(course))
        )
        if state.commit(text, edits.add_edges(state.board, course, edges)):
            state.select_item(course.id)
            if is_new and self._kind.flows:
                state.name_wanted.emit(state.selected_item, grid.point(self._chain[-1]))

    def paint(self, overlay: Overlay) -> None:
        if self.pointer:
            overlay.handle(self.grid.point(self.grid.corner_at(self.pointer.at)))

"""Tapping in the board that lies on the table tonight."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from companion.touch_controls import big_button, make_finger_sized
from engine.board.model import Map
from engine.board.shapes import Circle, Pen, Polygon, Shape, middle
from engine.formats.mapfile import load_map
from engine.games.settlers import land, scenery
from engine.games.settlers.drawing import TOKEN_RADIUS, harbor_sign, number_shapes
from engine.games.settlers.laying_out import Layout, Slot
from engine.games.settlers.shuffling import HARBORS, NUMBERS, TERRAIN
from engine.render.brush import Brush
from engine.render.scene import build_scene
from widgets import controls, layouts
from widgets.appearance import swatch
from widgets.board_view import BoardView
from widgets.layouts import STRETCH

_QUESTIONS = {
    TERRAIN: "Which hex lies here?",
    NUMBERS: "Which number is on it?",
    HARBORS: "Which harbour is this? If it lies elsewhere, tap its coast.",
}
_SLIP_PX, _COLUMNS = 10, {TERRAIN: 2, NUMBERS: 3, HARBORS: 2}
_TERRAINS = {terrain.letter: terrain for terrain in scenery.TERRAINS}


class _LayoutView(BoardView):
    tapped = Signal(object)

    def __init__(self, layout: Layout) -> None:
        super().__init__(build_scene(layout.board), with_legend=False)
        self._marks: list[Shape] = []
        self._pressed = QPointF()

    def show_layout(self, layout: Layout) -> None:
        grid, unit, slot = layout.grid, layout.original.unit, layout.next
        blank = (c for n, c in enumerate(layout.cells) if Slot(TERRAIN, n) not in layout.laid)
        self._marks = [
            Polygon(tuple(grid.outline(c)), "card", Pen("muted", 0.08 * unit)) for c in blank
        ]
        ring = Pen("#d9480f", 0.45 * unit)
        if slot and slot.part == HARBORS:
            edge = layout.moorings[slot.position]
            sea = min(edge, key=grid.is_land)
            self._marks.append(
                Circle(middle(grid.edge_middle(edge), grid.centre(sea)), 2 * unit, pen=ring)
            )
        elif slot:
            self._marks.append(Polygon(tuple(grid.outline(layout.cells[slot.position])), pen=ring))
        self.show_board(layout.board)

    def paint_overlay(self, painter: QPainter) -> None:
        Brush(painter, self.render_options.theme).draw(self._marks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (event.position() - self._pressed).manhattanLength() <= _SLIP_PX:
            self.tapped.emit(self.to_board(event.position()))


def _name(part: str, piece: str) -> str:
    if part == TERRAIN:
        return _TERRAINS[piece].name
    return {land.ANY: "3:1", "0": "None"}.get(piece, piece.capitalize())


class LayoutDialog(QDialog):
    def __init__(self, parent: QWidget | None, board: Map | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Tonight’s board"))
        self.steps = [Layout.of(board or load_map("plain-island"))]
        self.view = _LayoutView(self.steps[0])
        self.view.tapped.connect(lambda point: self._go(self.steps[-1].tapped(point)))
        self.question = controls.label(points=14, bold=True, wrap=True)
        self.question.setMinimumHeight(80)
        self.buttons: dict[tuple[str, str], QPushButton] = {}
        self._pads = {part: self._pad(part) for part in _QUESTIONS}
        self._pages = layouts.stack(*self._pads.values(), QWidget())
        self.undo_button = big_button(self.tr("Undo"), self._undo, "undo-2")
        answers = controls.ok_and_cancel(self, self.tr("Play on it"))
        self._done = answers.button(answers.StandardButton.Ok)
        advice = self.tr("Tap a hex or a harbour to put it back in the box.")
        side = QWidget()
        side.setFixedWidth(380)
        layouts.column(
            self.question,
            self._pages,
            STRETCH,
            controls.label(advice, muted=True, wrap=True),
            layouts.row(self.undo_button, answers),
            on=side,
        )
        layouts.row((self.view, 1), side, on=self)
        make_finger_sized(self)
        for button in self.buttons.values():
            button.setMinimumHeight(72)
        self.resize(1100, 660)
        self._show()

    @property
    def board(self) -> Map:
        return self.steps[-1].board

    def _pad(self, part: str) -> QWidget:
        grid = layouts.grid(on=(pad := QWidget()), margin=0)
        pieces = self.steps[0].box[part]
        order = sorted(
            pieces, key=lambda piece: piece.zfill(2) if part == NUMBERS else _name(part, piece)
        )
        for index, piece in enumerate(order):
            self.buttons[part, piece] = button = big_button(
                "", partial(self._lay, piece), points=13
            )
            if part == TERRAIN:
                terrain = _TERRAINS[piece]
                button.setIcon(swatch([Circle((0, 0), 3.8, terrain.color), *terrain.mark], 4))
            elif part == HARBORS:
                button.setIcon(swatch(harbor_sign(piece), 1.5))
            else:
                token = [Circle((0, 0), TOKEN_RADIUS, "card"), *number_shapes(int(piece))]
                button.setIcon(swatch(token, TOKEN_RADIUS, 112))
            button.setIconSize(QSize(56, 56))
            grid.addWidget(button, *divmod(index, _COLUMNS[part]))
        grid.setRowStretch(grid.rowCount(), 1)
        return pad

    def _lay(self, piece: str) -> None:
        self._go(self.steps[-1].with_piece(piece))

    def _go(self, layout: Layout) -> None:
        if layout is not self.steps[-1]:
            self.steps.append(layout)
            self._show()

    def _undo(self) -> None:
        self.steps.pop()
        self._show()

    def _show(self) -> None:
        layout = self.steps[-1]
        slot = layout.next
        self.view.show_layout(layout)
        self.question.setText(
            self.tr(_QUESTIONS[slot.part] if slot else "That is the whole board.")
        )
        self._pages.setCurrentIndex(list(_QUESTIONS).index(slot.part) if slot else len(_QUESTIONS))
        for (part, piece), button in self.buttons.items():
            left = layout.left(part)[piece]
            lines = _name(part, piece), self.tr("{} left").format(left)
            button.setText(lines[1] if part == NUMBERS else "\n".join(lines))
            button.setAccessibleName(", ".join(lines))
            button.setEnabled(bool(left))
        self.undo_button.setEnabled(len(self.steps) > 1)
        self._done.setEnabled(slot is None)

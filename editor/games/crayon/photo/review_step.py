"""Step 2: the doubtful cells, one key each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QLabel, QPushButton

from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.step import Step
from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from editor.tools.base import Pointer
from editor.tools.terrain import TerrainTool
from engine.board.grid import NO_CELL, SEA
from engine.board.hexes import Cell
from engine.core.names import counted
from engine.photo import work
from engine.photo.straighten import PITCH
from engine.render.photos import as_image
from widgets import controls, layouts

_SIDE = 160
_REACH = round(1.25 * PITCH)


class ReviewTool(TerrainTool):
    """Picking a terrain from its palette, by click or digit, is the answer."""

    name, icon_name, shortcut = "Review", "search", ""
    hint = "Enter keeps the cell as it was read, and a digit changes it. Click any other to fix it."

    def __init__(
        self, state: EditorState, answer: Callable[[str], None], look_at: Callable[[Cell], None]
    ) -> None:
        super().__init__(state)
        self._answer, self._look_at = answer, look_at

    def current_choice(self) -> str:
        return ""

    def choose(self, key: str) -> None:
        self._answer(key)

    def release(self, pointer: Pointer) -> None:
        if self.grid.holds(cell := self.grid.cell_at(pointer.at)):
            self._look_at(cell)

    def paint(self, overlay: Overlay) -> None:
        self.outline_cell(overlay)


class ReviewStep(Step):
    title, shows_rings = "Review", True

    def __init__(self, state: EditorState, reader: PhotoReader) -> None:
        super().__init__(state, reader)
        self.tool = self._tool = ReviewTool(state, self._answer, self._look_at)
        self.cell: Cell | None = None
        self._clicked: Cell | None = None
        self.enlarged = QLabel()
        self.enlarged.setFixedSize(_SIDE, _SIDE)
        self.enlarged.setAccessibleName(self.tr("The cell, enlarged"))
        self.verdict, self.left = (
            controls.label("", 13, bold=True),
            controls.label(wrap=True, muted=True),
        )
        self.keep = controls.button(self.tr("Enter: Keep"), self._keep)
        controls.on_enter(self.keep, self._keep)
        self._buttons: dict[str, QPushButton] = {}
        self._row = layouts.row(self.keep, layouts.STRETCH)
        right = layouts.column(self.verdict, self._row, self.left, layouts.STRETCH)
        layouts.row(self.enlarged, (right, 1), on=self, margin=6)

    def begin(self) -> None:
        super().begin()
        self.keep.setFocus()

    def _waiting(self) -> list[Cell]:
        board, reading = self.state.board, self.reader.reading
        done = {*work.noted(board, work.REVIEWED), *(place.at for place in board.places)}
        doubtful = reading.doubtful if reading else []
        return [c for c in doubtful if c not in done and self.grid.terrain(c) != NO_CELL]

    def _offer_terrains(self) -> None:
        taught = {*self.reader.examples().values(), SEA}
        for number, choice in enumerate(self._tool.choices(), 1):
            if choice.key not in self._buttons:
                self._buttons[choice.key] = controls.button("", partial(self._answer, choice.key))
                self._buttons[choice.key].setFocusPolicy(Qt.FocusPolicy.NoFocus)
                self._row.insertWidget(self._row.count() - 1, self._buttons[choice.key])
            label = f"{number}: {choice.label}" if number < 10 else choice.label
            self._buttons[choice.key].setText(controls.caption(label))
            self._buttons[choice.key].setVisible(choice.key in taught)
            self._buttons[choice.key].setEnabled(self.cell is not None)

    def refresh(self) -> None:
        waiting, before = self._waiting(), self.cell
        if self._clicked and not self.grid.holds(self._clicked):
            self._clicked = None
        self.cell = cell = self._clicked or next(iter(waiting), None)
        self._offer_terrains()
        self.enlarged.setVisible(cell is not None)
        if cell is None:
            done = self.tr("Nothing is in doubt.") if self.reader.reading else self.tr("Reading…")
            self.verdict.setText(
                done if self.reader.examples() else self.tr("Give examples first.")
            )
            self.left.setText(
                self.reader.trouble or self.tr("Click any cell on the photo to change it.")
            )
            return
        self.verdict.setText(
            self.tr("Read as {}").format(self.terrain_name(self.grid.terrain(cell)).lower())
        )
        text = self.tr(
            "{} left, the worst first. Stop when they keep being right. A port or a city counts "
            "as clear, and anything that is no milepost as sea. Undo goes back."
        )
        self.left.setText(text.format(counted(len(waiting), "cell")))
        self._enlarge(cell)
        if cell != before and not self._clicked:
            self.state.spot_wanted.emit(self.grid.centre(cell))

    def _enlarge(self, cell: Cell) -> None:
        if not (patches := self.reader.patches):
            return
        centre, ratio = patches.centres[patches.index(cell)], self.devicePixelRatioF()
        x, y = round(centre.real + 0.5) - _REACH, round(centre.imag + 0.5) - _REACH
        part = patches.picture[max(0, y) : y + 2 * _REACH, max(0, x) : x + 2 * _REACH]
        pixmap = QPixmap(round(_SIDE * ratio), round(_SIDE * ratio))
        pixmap.fill(QColor("gray"))
        with QPainter(pixmap) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(pixmap.width() / _REACH / 2, pixmap.width() / _REACH / 2)
            painter.drawImage(max(0, -x), max(0, -y), as_image(part))
            for color, width in (("white", 2), (ACCENT, 1)):
                painter.setPen(QPen(QColor(color), width))
                painter.drawEllipse(QRectF(_REACH - PITCH / 2, _REACH - PITCH / 2, PITCH, PITCH))
        pixmap.setDevicePixelRatio(ratio)
        self.enlarged.setPixmap(pixmap)

    def _look_at(self, cell: Cell) -> None:
        self._clicked = cell
        self.refresh()
        self.keep.setFocus()
        self.marks_changed.emit()

    def _keep(self) -> None:
        if self.cell:
            self._answer(self.grid.terrain(self.cell))

    def _answer(self, letter: str) -> None:
        if cell := self.cell:
            self._clicked = None
            step = self.tr("Review as {}").format(self.terrain_name(letter).lower())
            if not self.state.commit(step, work.with_answer(self.state.board, cell, letter)):
                self.refresh()
            self.keep.setFocus()

    def paint_marks(self, overlay: Overlay) -> None:
        if self.cell:
            radius = max(10, 0.65 * self.grid.size_mm / overlay.pixel)
            for wider in (0, 2):
                overlay.rings([self.grid.centre(self.cell)], ACCENT, radius + wider)

"""The status line: what the tool does, what just happened, and what is under the pointer."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from editor.state import EditorState
from engine.board.hexes import Point
from engine.editing.cell_fields import name_of_cell
from widgets import controls

_NEWS_MS = 8000


class StatusLine(QStatusBar):
    def __init__(self, state: EditorState) -> None:
        super().__init__(sizeGripEnabled=False)
        self._state, self._hint = state, ""
        self.text, self.spot = controls.label(), controls.label(muted=True)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text.setIndent(4)
        # A fixed width, or every move of the pointer would lay the window out again.
        self.spot.setFixedSize(240, self.spot.sizeHint().height())
        self.addWidget(self.text, 1)
        self.addPermanentWidget(self.spot)
        self._timer = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._timer.timeout.connect(lambda: self.set_hint(self._hint))
        state.said.connect(self.say)

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        self._show(hint, news=False)

    def say(self, news: str) -> None:
        self._show(news, news=True)
        self._timer.start()

    def _show(self, text: str, news: bool) -> None:
        self.text.setText(text)
        self.text.setToolTip(controls.tooltip(text))
        controls.set_font(self.text, bold=news)

    def point_at(self, point: Point | None) -> None:
        board = self._state.board
        if point is None:
            cells = f"{board.grid.width} × {board.grid.height}   " if board.grid else ""
            text = f"{cells}{board.size[0] / 10:.1f} × {board.size[1] / 10:.1f} cm"
        elif grid := board.grid:
            cell = grid.cell_at(point)
            terrain = self._state.game.terrains_of(board).get(grid.terrain(cell))
            zones = [zone.name for zone in board.zones if cell in zone.cell_set]
            called = dict.fromkeys([name_of_cell(board, cell), str(list(cell))])
            text = "   ".join([*called, terrain.name if terrain else "", *zones])
        else:
            text = f"{point[0]:.0f}, {point[1]:.0f} mm"
        self.spot.setText(text)

"""How fair the board is, kept up to date while anyone is looking, and the shuffle."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSpinBox

from editor.games.extensions import AnalysisPanel
from editor.games.settlers import marks
from editor.overlay import Overlay
from editor.state import EditorState
from engine.board.hexes import Cell, Node
from engine.board.model import Map
from engine.games.settlers import hex_edits, shuffling, yields
from engine.games.settlers.fairness import Fairness, fairness_of
from widgets import controls, layouts
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from editor.games.settlers.yield_chart import YieldChart

_PARTS = {
    shuffling.TERRAIN: ("Terrain", "terrain"),
    shuffling.NUMBERS: ("Numbers", "places"),
    shuffling.HARBORS: ("Harbours", "edges"),
}
"""The label and the layer of each."""


def _locked_cells(board: Map) -> list[Cell]:
    return [cell for cell in board.details if hex_edits.is_locked(board, cell)]


class FairnessPanel(AnalysisPanel):
    key, title, icon_name, shortcut = "fairness", "Fairness", "shuffle", "Ctrl+B"
    usual_height = 190

    def __init__(self, state: EditorState) -> None:
        super().__init__(state, pause_ms=40)
        self.chart: YieldChart | None = None
        self._judged: tuple[Map, Fairness] | None = None
        self._yields: Mapping[Node, int] = {}
        self.shuffle_button = controls.button(self.tr("Shuffle fairly"), self.shuffle, "shuffle")
        self.boxes = {part: QCheckBox(self.tr(label)) for part, (label, _) in _PARTS.items()}
        self.seed = QSpinBox(prefix=self.tr("Seed "), maximum=shuffling.MAX_SEED, value=1)
        self.seed.setAccessibleName(self.tr("Seed of the next shuffle"))
        self.seed.setToolTip(self.tr("The same map and seed give the same board."))
        self.heat_box = QCheckBox(self.tr("Corner yields on the board"))
        self.verdict = controls.label(bold=True, wrap=True)
        self.figures = controls.label(wrap=True)
        self.figures.setAlignment(Qt.AlignmentFlag.AlignTop)
        for box in self.boxes.values():
            box.setChecked(True)
        buttons = layouts.row(self.shuffle_button, *self.boxes.values(), self.seed, STRETCH)
        words = layouts.column(self.verdict, (self.figures, 1), self.heat_box)
        self._report = layouts.row((words, 4))
        layouts.column(buttons, (self._report, 1), on=self).setContentsMargins(6, 4, 6, 4)
        self.heat_box.toggled.connect(self._schedule)
        self.heat_box.toggled.connect(self.marks_changed)
        state.document.changed.connect(self._schedule)

    def showEvent(self, event: QShowEvent) -> None:
        self._schedule()
        if self._judged:
            self._show(*self._judged)

    def _schedule(self) -> None:
        self.analyse(fairness_of, self._show, self.isVisible() or self.heat_box.isChecked())

    def _show(self, board: Map, fairness: Fairness) -> None:
        self._judged, self._yields = (board, fairness), board.derived(yields.corner_yields)
        if not self.isVisible():
            return
        if self.chart is None:
            from editor.games.settlers.yield_chart import YieldChart

            self.chart = YieldChart()
            self._report.insertWidget(0, self.chart, 3)
        self.chart.show_shares(fairness.shares)
        verdict, *figures = fairness.in_words()
        self.verdict.setText(verdict)
        self.figures.setText(" ".join([*figures, self.tr("A pip is one card in 36 rolls.")]))

    def shuffle(self) -> None:
        state, seed = self.state, self.seed.value()
        chosen = [
            part
            for part, (_, layer) in _PARTS.items()
            if self.boxes[part].isChecked() and state.is_free(layer)
        ]
        if not chosen:
            state.said.emit(self.tr("Tick something to shuffle whose layer is not locked."))
            return
        with controls.reporting(state.said.emit):
            job = partial(shuffling.shuffled, state.board, seed, chosen)
            after = wait_for(self, self.tr("Shuffling…"), job)
            changed = state.commit(self.tr("Shuffle with seed {}").format(seed), after)
            text = "Shuffled with seed {}." if changed else "Seed {} leaves the board as it is."
            state.said.emit(self.tr(text).format(seed))
            self.seed.setValue((seed + 1) % (shuffling.MAX_SEED + 1))

    def paint_marks(self, overlay: Overlay) -> None:
        board = self.state.board
        if board.grid and self.heat_box.isChecked():
            marks.paint_yields(overlay, board.grid, self._yields)
        if board.grid and "places" not in self.state.hidden:
            marks.paint_locks(overlay, board.grid, board.derived(_locked_cells))

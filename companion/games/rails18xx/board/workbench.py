"""The board, with a panel to build and a panel to run."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QStackedWidget, QWidget

from companion.games.rails18xx.board.canvas import Canvas
from companion.games.rails18xx.board.model import Desk
from companion.games.rails18xx.board.run_panel import RunPanel
from companion.games.rails18xx.board.site_panel import SitePanel
from companion.touch_controls import as_toggle, big_button
from engine.board.hexes import Cell, Point
from widgets import layouts
from widgets.tasks import LatestJob


class Workbench(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.canvas = desk, Canvas(desk.board)
        desk.setParent(self)
        self.site, self.runs = SitePanel(desk, self.canvas), RunPanel(desk, self.canvas)
        self.build_button = big_button(self.tr("Build"), self.show_building)
        self.run_button = big_button(self.tr("Run"), self.show_running)
        self._marking, self._panels, self.modes = LatestJob(self), QStackedWidget(), QHBoxLayout()
        self._tabs: dict[QPushButton, QWidget] = {}
        self._add_tab(self.build_button, self.site)
        self._add_tab(self.run_button, self.runs)
        self.side = QWidget()
        layouts.column(self.modes, (self._panels, 1), on=self.side, margin=0, spacing=4)
        layouts.row((self.canvas, 1), self.side, on=self, margin=0)
        self.canvas.tapped.connect(self._tapped)
        desk.changed.connect(self.refresh)
        self.show_building()

    def _add_tab(self, button: QPushButton, panel: QWidget) -> None:
        self.modes.insertWidget(len(self._tabs), as_toggle(button), 1)
        self._panels.addWidget(panel)
        self._tabs[button] = panel

    @property
    def is_building(self) -> bool:
        return self._panels.currentWidget() is not self.runs

    def show_building(self) -> None:
        self._show(self.site)

    def show_running(self) -> None:
        self.site.cell = None
        self._show(self.runs)

    def _show(self, panel: QWidget) -> None:
        self._panels.setCurrentWidget(panel)
        for button, own in self._tabs.items():
            button.setChecked(own is panel)
        self.refresh()

    def refresh(self) -> None:
        if self.desk.board is not self.canvas.scene.board:
            self.canvas.show_board(self.desk.board)
        self.site.refresh()
        self.runs.refresh()
        self.canvas.mark_open(())
        self._marking.forget()
        if self.is_building and self.desk.may_build() and (builder := self.desk.builder()):
            self._marking.run(builder.sites, self.canvas.mark_open)

    def _tapped(self, cell: Cell, point: Point) -> None:
        if self.is_building:
            if self._panels.currentWidget() is not self.site:
                self.show_building()
            self.site.choose(cell if self.canvas.grid.is_land(cell) else None)
        else:
            self.runs.tap(cell, point)

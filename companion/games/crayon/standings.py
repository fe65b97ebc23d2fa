"""The end of a game: standings, charts, and the networks growing again."""

from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QSlider, QTabWidget, QWidget

from companion.banker import Banker
from companion.chart import CashChart
from companion.games.crayon.track_view import TrackView
from companion.touch_controls import TARGET, big_button
from engine.board.shapes import Circle
from engine.books import referee
from engine.books.state import PLAYER_COLORS
from engine.core.names import shorten
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.books.turns import standings
from engine.play.history import income_over_time
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.appearance import swatch
from widgets.layouts import STRETCH

_REPLAY_STEPS = 250


class Replay(QWidget):
    def __init__(self, banker: Banker[CrayonState], scene: Scene) -> None:
        super().__init__()
        self._session, self._applied = banker.session, -1
        self.view = TrackView(scene, cast(CrayonState, self._session.empty_state()))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(banker.state.entry)
        self.slider.setMinimumHeight(TARGET)
        self.slider.setAccessibleName(self.tr("Entry"))
        self.slider.valueChanged.connect(self._go_to)
        self.round = controls.label(points=12)
        self.round.setFixedWidth(100)
        self.play_button = big_button("", self._play, "play", self.tr("Replay"))
        self._timer = QTimer(self, interval=60)
        self._timer.timeout.connect(self._step)
        row = layouts.row(self.play_button, self.slider, self.round)
        layouts.column((self.view, 1), row, on=self)
        self.slider.setValue(self.slider.maximum())

    def _go_to(self, number: int) -> None:
        state = self.view.state
        if number < self._applied:
            state, self._applied = cast(CrayonState, self._session.empty_state()), -1
        for entry in self._session.entries[self._applied + 1 : number + 1]:
            referee.apply(state, entry.number, entry.events)
        self._applied = number
        self.view.show_state(state)
        self.round.setText(self.tr("Round {}").format(state.round))

    def _play(self) -> None:
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self._timer.stop() if self._timer.isActive() else self._timer.start()

    def _step(self) -> None:
        self.slider.setValue(self.slider.value() + 1 + self.slider.maximum() // _REPLAY_STEPS)
        if self.slider.value() == self.slider.maximum():
            self._timer.stop()


class Finale(QDialog):
    def __init__(self, parent: QWidget, banker: Banker[CrayonState], scene: Scene | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Standings"))
        state = banker.state
        self.heading = controls.label(
            self.tr("{} wins").format(shorten(state.winner, 20)), 22, bold=True, wrap=True
        )
        grid = layouts.grid(spacing=10)
        for rank, name in enumerate(standings(state)):
            disc = Circle((0, 0), 1, PLAYER_COLORS[state.players[name].color])
            (token := QLabel()).setPixmap(swatch([disc], 1).pixmap(20))
            grid.addWidget(token, rank, 0)
            grid.addWidget(controls.label(shorten(name, 16), 15, bold=not rank), rank, 1)
            cash = controls.label(state.money(state.cash(name)), 15, bold=not rank)
            grid.addWidget(cash, rank, 2, Qt.AlignmentFlag.AlignRight)
        side = layouts.column(
            self.heading, grid, STRETCH, big_button(self.tr("Close"), self.accept)
        )
        self.tabs = QTabWidget()
        for named in (self.tabs, self.tabs.tabBar()):
            named.setAccessibleName(self.tr("Looking back"))
        self.replay = Replay(banker, scene) if scene and state.track else None
        if self.replay:
            self.tabs.addTab(self.replay, self.tr("Replay"))
        self.tabs.addTab(CashChart(banker), self.tr("Cash"))
        self.tabs.addTab(CashChart(banker, income_over_time), self.tr("Income"))
        self.tabs.tabBar().setMinimumHeight(TARGET)
        controls.set_font(self.tabs.tabBar(), 14)
        layouts.row(side, (self.tabs, 1), on=self).insertSpacing(1, 16)
        self.resize(1100, 640)

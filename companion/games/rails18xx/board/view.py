"""The board in a game: build, find or check a run, and enter its revenue."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from companion.banker import Banker
from companion.games.rails18xx.board.game_model import GameDesk
from companion.games.rails18xx.board.workbench import Workbench
from companion.games.rails18xx.free import FreeWindow
from companion.touch_controls import TARGET, big_button
from engine.games.rails18xx.books.revenue import Revenue
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.laying.running import RunTrains, as_given
from widgets import layouts

_HEX_PIXELS = 64


class BoardPlay(Workbench):
    revenue_found = Signal(int)
    board_wanted = Signal()

    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(GameDesk(banker))
        self._charter: QWidget | None = None
        self.charter_button = big_button(self.tr("Money and trains"), self.show_charter)
        self.charter_button.setMinimumWidth(self.charter_button.sizeHint().width() + 20)
        for button in (self.build_button, self.run_button):
            button.clicked.connect(self.board_wanted)
        self._banker, self._turn = banker, banker.state.company_turn.began
        self._framed, self._had_run = -1, False
        self.free_button = big_button(
            self.tr("Try"), self._try_freely, tip=self.tr("Try things out on a copy of the board")
        )
        self.modes.addWidget(self.free_button)
        ways = {"pay": self.tr("Pay out"), "half": self.tr("Half"), "withhold": self.tr("Withhold")}
        self.enter_buttons = {
            how: big_button(text, partial(self._enter, how)) for how, text in ways.items()
        }
        self.runs.column.addLayout(layouts.row(*self.enter_buttons.values()))
        self.runs.run_changed.connect(self._offer_entry)
        banker.changed.connect(self._follow_turn)
        self._offer_entry()

    def take_charter(self, charter: QWidget) -> None:
        """As a third tab, so that one column serves the whole turn and the board has the rest."""
        self._charter = charter
        self._add_tab(self.charter_button, charter)
        self.show_charter()

    def release_charter(self) -> None:
        if self._charter:
            self._panels.removeWidget(self._charter)
            self._charter = None
            del self._tabs[self.charter_button]

    def show_charter(self) -> None:
        self.site.cell = None
        self._show(self._charter or self.site)

    def _follow_turn(self) -> None:
        if self._turn != (began := self._banker.state.company_turn.began):
            self._turn = began
            self.show_charter()
            self._frame_company()
        self._offer_entry()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._frame_company)  # once the page has given it its size

    def _frame_company(self) -> None:
        """On the whole of a large board, hexes are smaller than a finger."""
        canvas, builder = self.canvas, self.desk.builder()
        if self._framed != self._turn and self.isVisible():
            self._framed = self._turn
            canvas.fit()
            if builder and canvas.zoom * canvas.grid.size_mm < TARGET:
                canvas.frame(builder.near, _HEX_PIXELS)

    def _offer_entry(self) -> None:
        state, run = self._banker.state, self.runs.run
        for button in self.enter_buttons.values():
            button.setEnabled(bool(run) and not state.company_turn.ran)
        company = state.operating
        if company and (run or self._had_run) and not state.company_turn.ran:
            self.revenue_found.emit(run.revenue if run else company.last_revenue)
        self._had_run = bool(run)
        self.enter_buttons["half"].setVisible(state.rules.half_pay != "not allowed")

    def _enter(self, how: str) -> None:
        if (run := self.runs.run) and run.routes:
            self._banker.enter(RunTrains(as_given(run), how))
        elif run:
            self._banker.enter(Revenue(0, how))
        if self._charter and self._banker.state.company_turn.ran:
            self._show(self._charter)  # trains are bought next

    def _try_freely(self) -> None:
        window = FreeWindow(self.desk.board, self._banker.session.board)
        window.ask_about(self.desk.question)
        window.show()

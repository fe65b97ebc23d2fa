"""The page for 18xx: shares or a company's turn on the left, market or board on the right."""

import importlib
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.rails18xx.controls import row_of
from companion.games.rails18xx.corrections_menu import mending_choices
from companion.games.rails18xx.market_view import MarketView, Purses
from companion.games.rails18xx.meters import WIDTH
from companion.games.rails18xx.operating import Operating
from companion.games.rails18xx.share_table import ShareTable
from companion.menus import offer
from companion.side_tabs import LazyWidget
from companion.touch_controls import as_toggle, big_button
from engine.games.rails18xx.books import reports, rounds
from engine.games.rails18xx.books.events import BankBroke, CompanyBegan, PhaseBegan, Rusted
from engine.games.rails18xx.books.state import OPERATING, OVER, STOCK, state_of
from engine.games.rails18xx.laying.in_play import is_followed
from widgets import controls
from widgets.appearance import WARNING

if TYPE_CHECKING:
    from companion.games.rails18xx.board.view import BoardPlay

_ON_THE_BOARD = "Tap a hex with a dashed outline to build. Then Run, and buy trains."
_NO_COMPANIES = "Tap Add a company for each one that is started. Cash has all other payments."
_HINTS = {
    STOCK: "Tap Start or Buy for the player in turn. Tap a holding to sell.",
    OPERATING: "Work from top to bottom, then end the turn. A figure that you type is the revenue.",
    OVER: "",
}


class Page(GamePage):
    def __init__(self, banker: Banker) -> None:
        super().__init__()
        self._banker = banker
        self.shares, self.operating = ShareTable(banker), Operating(banker)
        self.market, self.answer = MarketView(banker), AnswerLine(banker)
        self.board = self._make_board() if banker.session.has_board else None
        self.standings = LazyWidget(
            lambda: importlib.import_module("companion.games.rails18xx.standings"),
            lambda module: module.Standings(banker),
        )
        self.notices = controls.label(points=10, wrap=True)
        self.view_buttons = {
            view: big_button(self.tr(view.title()), partial(self.show_view, view), points=11)
            for view in ("board", "market", "shares", "standings")
        }
        self.round_button = big_button(self.tr("Round…"), self._round_menu, points=11)
        self.mend_button = big_button(self.tr("Put right…"), self._mending_menu, points=11)
        self._purses = Purses(banker)
        self._hints_given, self._hint = set[str](), ""
        self._stage: object = None
        self._lay_out()
        self.operating.loan_track.previewed.connect(self.answer.say)
        banker.changed.connect(self._refresh)
        banker.entered.connect(self._entered)
        self._refresh()
        self._hint = ""

    def _make_board(self) -> "BoardPlay":
        from companion.games.rails18xx.board.view import BoardPlay

        board = BoardPlay(self._banker)
        board.revenue_found.connect(self.operating.revenue.setValue)
        board.board_wanted.connect(partial(self.show_view, "board"))
        board.side.setParent(self.operating)
        board.side.hide()
        return board

    def _dock_board(self, is_used: bool) -> None:
        if not self.board or is_used != self.board.side.isHidden():
            return
        if is_used:
            self.board.take_charter(self.operating.money)
        else:
            self.board.release_charter()
            self.board.side.hide()
        self.operating.show_below(self.board.side if is_used else self.operating.money)

    def _lay_out(self) -> None:
        self._money = QWidget()
        money = QVBoxLayout(self._money)
        money.setContentsMargins(0, 0, 0, 0)
        money.addWidget(self.market, 1)
        money.addWidget(self.notices)
        self.operating.setFixedWidth(WIDTH)
        self._panes, beside = QHBoxLayout(), QVBoxLayout()
        self._panes.setSpacing(10)
        for pane in filter(None, (self.shares, self._money, self.board)):
            self._panes.addWidget(pane, 1)
        beside.addLayout(self._panes, 1)
        beside.addWidget(self._purses)
        row = QHBoxLayout(playing := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.operating)
        row.addLayout(beside, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(playing)
        self._pages.addWidget(self.standings)
        for button in self.view_buttons.values():
            as_toggle(button).setMinimumWidth(max(72, button.sizeHint().width()))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self._pages, 1)
        bottom = (self.answer, *self.view_buttons.values(), self.round_button, self.mend_button)
        column.addLayout(row_of(*bottom, stretch={0: 1}))

    def is_of_use(self) -> bool:
        return True

    def shows_board(self) -> bool:
        return is_followed(self._banker.table)

    def headline(self) -> str:
        return reports.headline(self._banker.table)

    def end_turn_text(self) -> str | None:
        table, state = self._banker.table, state_of(self._banker.table)
        if state.turn.company:
            return self.tr("End turn")
        if state.round.kind == OVER or not table.follows_turns:
            return ""
        return self.tr("Done") if rounds.has_traded(table) else self.tr("Pass")

    def show_view(self, view: str) -> None:
        is_operating = bool(state_of(self._banker.table).turn.company)
        shown: dict[QWidget, bool] = {
            self.operating: is_operating,
            self.shares: not is_operating or view == "shares",
            self._money: view == "market",
            **({self.board: view == "board"} if self.board else {}),
        }
        focus = self.window().focusWidget()
        if focus and any(pane.isAncestorOf(focus) and not shown[pane] for pane in shown):
            self.setFocus()  # or it would pass to End turn, under the next Enter
        # Hiding comes first, or for a moment the window would have to hold them all.
        for pane in sorted(shown, key=shown.__getitem__):
            pane.setVisible(shown[pane])
        self._purses.setVisible(is_operating and view != "shares")
        self._pages.setCurrentIndex(view == "standings")
        if view == "standings":
            self.standings.wake()
        for name, button in self.view_buttons.items():
            button.setChecked(name == view)
        self.view_buttons["board"].setVisible(is_followed(self._banker.table))
        self.view_buttons["shares"].setVisible(is_operating)

    def _refresh(self) -> None:
        table, state = self._banker.table, state_of(self._banker.table)
        self.notices.setText(
            " ".join(reports.notices(table)).replace("-train", "\N{NON-BREAKING HYPHEN}train")
        )
        self._panes.setStretchFactor(self.shares, 7 + len(table.seats))
        self._panes.setStretchFactor(self._money, 10)
        if self.board:
            self._panes.setStretchFactor(self.board, 10)
        self._dock_board(is_followed(table))
        self.round_button.setVisible(state.round.kind != OVER)
        if self._stage != (
            stage := (state.round.kind, bool(state.turn.company), is_followed(table))
        ):
            self._stage = stage
            usual = "board" if is_followed(table) and state.turn.company else "market"
            hint = _HINTS[OPERATING if state.turn.company else state.round.kind]
            hint = self.tr(_ON_THE_BOARD if usual == "board" else hint)
            hint = hint if table.companies else self.tr(_NO_COMPANIES)
            self.answer.say(hint or " ".join(reports.notices(table)))
            self._hint = hint * (hint not in self._hints_given)
            self._hints_given.add(hint)
            self.show_view("standings" if state.round.kind == OVER else usual)

    def _entered(self, story: str) -> None:
        """The entry that first brings a kind of round must not hide how that round is played."""
        session, hint, self._hint = self._banker.session, self._hint, ""
        news = BankBroke | PhaseBegan | Rusted
        events = () if session.can_redo else self._banker.last_entry.events
        if any(isinstance(event, news) for event in events):
            self.answer.say(story, WARNING)
        elif (last := reports.last_round(session.table)) and any(
            isinstance(event, CompanyBegan) for event in events
        ):
            self.answer.say(f"{story} {last}", WARNING)
        elif hint:
            self.answer.say(hint)

    def _mending_menu(self) -> None:
        offer(self, self.mend_button, mending_choices(self.shares, self.mend_button))

    def _round_menu(self) -> None:
        is_stock = state_of(self._banker.table).round.kind == STOCK
        ending = self.tr("End the stock round" if is_stock else "End the operating round")
        choices = ((ending, "next_round"), (self.tr("End the game now"), "end_game"))
        offer(
            self,
            self.round_button,
            [(text, partial(self._banker.enter, {"do": do})) for text, do in choices],
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A figure typed in a company's turn is its revenue."""
        revenue = self.operating.revenue
        if event.text().isdecimal() and self.operating.isVisible() and revenue.isEnabled():
            if self.board and not revenue.isVisible():
                self.board.show_charter()
            revenue.setFocus()
            revenue.lineEdit().setText(event.text())
        else:
            super().keyPressEvent(event)

"""The page for 18xx: shares or a company's turn on the left, market or board on the right."""

import importlib
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.rails18xx.board.hex_dialog import MendingDialog
from companion.games.rails18xx.board.view import BoardPlay
from companion.games.rails18xx.controls import ChoiceBar
from companion.games.rails18xx.market_view import MarketView, Purses
from companion.games.rails18xx.meters import WIDTH
from companion.games.rails18xx.opening import OpeningSheet
from companion.games.rails18xx.operating import Operating
from companion.games.rails18xx.share_table import ShareTable
from companion.menus import Choice, pop_up
from companion.sheets import SheetsView
from companion.side_tabs import LazyWidget
from companion.touch_controls import as_toggle, big_button
from engine.games.rails18xx.books import banker_offers, offers, reports, sheets
from engine.games.rails18xx.books.events import BankBroke, CompanyBegan, PhaseBegan, Rusted
from engine.games.rails18xx.books.state import MERGER, OPERATING, OVER, STOCK, RailsState, by_price
from widgets import controls, layouts
from widgets.appearance import WARNING

_ON_THE_BOARD = "Tap a hex with a dashed outline to build. Then Run, and buy trains."
_NO_COMPANIES = "Tap Add a company for each one that is started. Cash has all other payments."
_OPENING = "Bid aloud. Set the price that was bid, and tap the buyer."
_HINTS = {
    MERGER: "Tap Merge beside a minor. Then the players may buy the new company’s shares.",
    STOCK: "Tap Start or Buy for the player in turn. Tap a holding to sell.",
    OPERATING: "Work from top to bottom, then end the turn. A figure that you type is the revenue.",
    OVER: "",
}


class Page(GamePage):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__()
        self._banker = banker
        self.shares, self.operating = ShareTable(banker), Operating(banker)
        self.market, self.answer = MarketView(banker), AnswerLine(banker)
        self.opening, self.sheets, self.due = OpeningSheet(banker), SheetsView(banker), ChoiceBar()
        self.board = self._make_board() if banker.session.has_board else None
        self.standings = LazyWidget(
            lambda: importlib.import_module("companion.games.rails18xx.standings"),
            lambda module: module.Standings(banker),
        )
        self.notices = controls.label(points=10, wrap=True)
        self.view_buttons = {
            view: big_button(self.tr(view.title()), partial(self.show_view, view), points=11)
            for view in ("opening", "board", "market", "shares", "sheets", "standings")
        }
        self.round_button = big_button(self.tr("Round…"), self._round_menu, points=11)
        self.mend_button = big_button(self.tr("Put right…"), self._mending_menu, points=11)
        self._purses, self._trains = Purses(banker), SheetsView(banker, sheets.TRAINS)
        self._hints_given, self._hint = set[str](), ""
        self._stage: object = None
        self._lay_out()
        self.operating.loan_track.previewed.connect(self.answer.say)
        banker.changed.connect(self._refresh)
        banker.entered.connect(self._entered)
        banker.heard.connect(self._entered)
        self._refresh()
        self._hint = ""

    def _make_board(self) -> BoardPlay:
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
        layouts.column((self.market, 1), (self._trains, 1), self.notices, on=self._money, margin=0)
        self.operating.setFixedWidth(WIDTH)
        panes = filter(None, (self.opening, self.shares, self._money, self.board))
        self._panes = layouts.row(*((pane, 1) for pane in panes), spacing=10)
        beside = layouts.column((self._panes, 1), self._purses)
        playing = QWidget()
        layouts.row(self.operating, (beside, 1), on=playing, margin=0)
        self._pages = layouts.stack(playing, self.sheets, self.standings)
        for button in self.view_buttons.values():
            as_toggle(button).setMinimumWidth(max(72, button.sizeHint().width()))
        buttons = *self.view_buttons.values(), self.round_button, self.mend_button
        bottom = layouts.row((self.answer, 1), *buttons, spacing=4)
        layouts.column((self._pages, 1), self.due, bottom, on=self, margin=0, spacing=2)

    def is_of_use(self) -> bool:
        return True

    def shows_board(self) -> bool:
        return self._banker.state.uses_board

    def headline(self) -> str:
        return reports.headline(self._banker.state)

    def show_view(self, view: str) -> None:
        is_operating = bool(self._banker.state.company_turn.company)
        shown: dict[QWidget, bool] = {
            self.operating: is_operating,
            self.opening: view == "opening",
            self.shares: view == "shares" or not (is_operating or view == "opening"),
            self._money: view == "market",
            **({self.board: view == "board"} if self.board else {}),
        }
        focus = self.window().focusWidget()
        if focus and any(pane.isAncestorOf(focus) and not shown[pane] for pane in shown):
            self.setFocus()  # or it would pass to End turn, under the next Enter
        # Hiding comes first, or for a moment the window would have to hold them all.
        for pane in sorted(shown, key=shown.__getitem__):
            pane.setVisible(shown[pane])
        self._purses.setVisible(not shown[self.shares])
        self._pages.setCurrentIndex({"sheets": 1, "standings": 2}.get(view, 0))
        if view == "standings":
            self.standings.wake()
        for name, button in self.view_buttons.items():
            button.setChecked(name == view)
        self.view_buttons["opening"].setVisible(self._banker.state.is_opening)
        self.view_buttons["board"].setVisible(self._banker.state.uses_board)
        self.view_buttons["shares"].setVisible(is_operating)

    def _refresh(self) -> None:
        state = self._banker.state
        self.notices.setText(
            " ".join(reports.notices(state)).replace("-train", "\N{NON-BREAKING HYPHEN}train")
        )
        self._panes.setStretchFactor(self.shares, 7 + len(state.seats))
        self._panes.setStretchFactor(self._money, 10)
        if self.board:
            self._panes.setStretchFactor(self.board, 10)
        self._trains.setVisible(len(state.market.rows) == 1)  # such a market leaves the room
        self._dock_board(state.uses_board)
        self.round_button.setVisible(state.stage.kind != OVER)
        self.due.show_choices(self.shares.choices(self.shares.offers(offers.DUE)))
        stage = (
            state.stage.kind,
            bool(state.company_turn.company),
            state.uses_board,
            state.is_opening,
        )
        if self._stage != stage:
            self._stage = stage
            usual = "board" if state.uses_board and state.company_turn.company else "market"
            hint = _HINTS[OPERATING if state.company_turn.company else state.stage.kind]
            hint = self.tr(_ON_THE_BOARD if usual == "board" else hint)
            if state.is_opening:
                usual, hint = "opening", self.tr(_OPENING)
            hint = hint if state.company_colors else self.tr(_NO_COMPANIES)
            self.answer.say(hint or " ".join(reports.notices(state)))
            self._hint = "" if hint in self._hints_given else hint
            self._hints_given.add(hint)
            self.show_view("standings" if state.stage.kind == OVER else usual)

    def _entered(self, story: str) -> None:
        """The entry that first brings a kind of round must not hide how that round is played."""
        session, hint, self._hint = self._banker.session, self._hint, ""
        news = BankBroke | PhaseBegan | Rusted
        events = () if session.can_redo else self._banker.last_entry.events
        if any(isinstance(event, news) for event in events):
            self.answer.say(story, WARNING)
        elif (last := reports.last_round(self._banker.state)) and any(
            isinstance(event, CompanyBegan) for event in events
        ):
            self.answer.say(f"{story} {last}", WARNING)
        elif hint:
            self.answer.say(hint)

    def _mending_menu(self) -> None:
        state, button = self._banker.state, self.mend_button
        choices: list[Choice] = [(self.tr("An earlier entry"), self._banker.history_wanted.emit)]
        for company in by_price(state):
            if mendings := list(banker_offers.mendings(state, company)):
                choices.append(self.shares.submenu(f"{company.name}…", button, mendings))
        if state.uses_board:
            choices.append((self.tr("A tile or a token…"), self._mend_board))
        pop_up(self, button, choices)

    def _mend_board(self) -> None:
        controls.run_dialog(MendingDialog(self, self._banker))

    def _round_menu(self) -> None:
        pop_up(
            self, self.round_button, self.shares.choices(banker_offers.endings(self._banker.state))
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

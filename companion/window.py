"""The companion's window."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QSplitter, QStackedWidget, QWidget

from companion.banker import Banker
from companion.correcting import ask_correction
from companion.entry import EntryPanel
from companion.focus_ring import FocusRings
from companion.game_buttons import GameButtons
from companion.games import page_for
from companion.menus import pop_up
from companion.phone_link import PhoneLink
from companion.players import PlayersPanel
from companion.scoreboard import Scoreboard
from companion.side_tabs import SideTabs
from companion.tab_order import tab_by_layout
from companion.table_menu import TableMenu
from companion.top_bar import Heading, PressGuard, keep_place
from companion.touch_controls import big_button
from engine.books.actions import END
from engine.books.state import GameState
from engine.core.names import shorten
from engine.play.ledger_csv import export_ledger
from engine.play.session import Session
from widgets import controls, layouts, settings
from widgets.appearance import add_theme_menu
from widgets.help_menu import add_help_menu
from widgets.layouts import STRETCH, Scroller

_Key = QKeySequence.StandardKey


class CompanionWindow(QMainWindow):
    home_wanted = Signal()
    game_wanted = Signal(object)
    """Another like it: this game's map, or else its `Game`."""
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle(f"{shorten(session.title)} ({session.path.name}) – Boardwright")
        self.banker = banker = Banker[GameState](session, self)
        self.entry = EntryPanel(banker)
        self.players = PlayersPanel(banker, self.entry)
        self.game_buttons = GameButtons(banker, self.entry)
        self.tabs = SideTabs(banker)
        self.phones = PhoneLink(banker)
        self.scoreboard = Scoreboard(banker, self.phones, self)
        self.heading = Heading()
        self.end_turn_button = big_button(
            self.tr("End turn"), self._end_turn, "skip-forward", "Ctrl+Enter"
        )
        self.undo_button = big_button(self.tr("Undo"), banker.undo, "undo-2")
        self.redo_button = big_button(self.tr("Redo"), banker.redo, "redo-2")
        self.pack_up_button = big_button(self.tr("Pack up"), self._pack_up, "package")
        self.scoreboard_button = big_button(
            self.tr("Scoreboard"), partial(self.scoreboard.open, self), "monitor"
        )
        self.phones_button = big_button(self.tr("Phones"), self._invite_phones, "smartphone")
        self.table_button = big_button(self.tr("Table"), self._show_table_menu, "users")
        self.pages = QStackedWidget()
        self.page_button = big_button("", self._turn_page, "layers")
        self.game_page = page_for(banker)
        self._page_is_of_use = self._back_after_entry = False
        self.table_menu = TableMenu(banker, self)
        PressGuard(self.end_turn_button, lambda: banker.state.turn_id)
        FocusRings(self)
        tab_by_layout(self)
        self._lay_out()
        self._build_menus()
        self.table_menu.entries_wanted.connect(self._show_entries)
        self.table_menu.cash_shown.connect(self.scoreboard.show_cash)
        self.players.tapped.connect(self.tabs.toggle_account)
        self.tabs.history.account_shown.connect(self.players.mark_looked_at)
        self.players.menu_wanted.connect(self._show_player_menu)
        banker.correction_wanted.connect(partial(ask_correction, self, banker))
        banker.history_wanted.connect(self._find_mistake)
        self.entry.line.installEventFilter(self)
        banker.changed.connect(self._refresh)
        banker.entered.connect(self._line_done)
        self._winner = self.game_page.winner() if self.game_page else ""
        banker.entered.connect(self._announce_a_win)
        # Queued, so that the banker goes on watching the game while the dialog is open.
        banker.changed_elsewhere.connect(self._announce_a_win, Qt.ConnectionType.QueuedConnection)
        self.entry.abandoned.connect(self._line_done)
        settings.restore_window(self, "companion", 1280, 690)
        self._refresh()

    def _lay_out(self) -> None:
        top = layouts.row((self.heading, 1))
        for button in (
            self.end_turn_button,
            self.page_button,
            self.undo_button,
            self.redo_button,
            self.table_button,
            self.phones_button,
            self.scoreboard_button,
            self.pack_up_button,
        ):
            button.setMinimumWidth(max(96, button.sizeHint().width() + 8))
            top.addWidget(button)
        keep_place(self.end_turn_button, self.tr("End the round"))
        keep_place(self.page_button, self.tr("History"), self.tr("Game"))
        middle = QWidget()
        middle.setFixedWidth(290)
        layouts.column((self.entry, 100), self.game_buttons, STRETCH, on=middle, margin=0)
        money = QWidget()
        accounts = Scroller(self.players)
        accounts.setMinimumWidth(self.players.minimumWidth() + 16)
        layouts.row((accounts, 1), middle, on=money, margin=(0, 0, 4, 0), spacing=10)
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(money)
        split.addWidget(self.tabs)
        split.setSizes([810, 450])
        self.setCentralWidget(page := QWidget())
        layouts.column(top, (self.pages, 1), on=page)
        self.pages.addWidget(split)
        if self.game_page:
            self.game_page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            self.pages.addWidget(self.game_page)

    def _build_menus(self) -> None:
        banker, bar, add = self.banker, self.menuBar(), controls.add_action
        game = bar.addMenu(self.tr("&Game"))
        add(game, self.tr("&Undo"), banker.undo, _Key.Undo, "undo-2")
        add(game, self.tr("&Redo"), banker.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], "redo-2")
        self._end_turn_action = add(
            game,
            self.tr("&End turn"),
            self._end_turn,
            ["Ctrl+Return", "Ctrl+Enter"],
            "skip-forward",
        )
        add(game, self.tr("&Find an earlier entry"), self._find_mistake, _Key.Find, "search")
        game.addSeparator()
        add(game, self.tr("Ph&ones…"), self._invite_phones, art="smartphone")
        add(game, self.tr("&Pack up…"), self._pack_up, _Key.Print, "package")
        add(game, self.tr("E&xport the ledger…"), self._export, "Ctrl+E", "download")
        game.addSeparator()
        add(game, self.tr("&New game…"), self._start_another, _Key.New, "play")
        add(game, self.tr("&Home window"), self.home_wanted.emit, "Ctrl+H", "house")
        add(game, self.tr("&Close"), self.close, "Ctrl+W")

        bar.addMenu(self.table_menu)

        view = bar.addMenu(self.tr("&View"))
        self._page_action = add(view, self.tr("The other &page"), self._turn_page, "F2", "layers")
        add(view, self.tr("&Scoreboard"), partial(self.scoreboard.open, self), "Ctrl+B", "monitor")
        add(
            view,
            self.tr("&Full screen"),
            lambda: self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen),
            "F11",
        )
        add_theme_menu(view)
        add_help_menu(self, "companion.md", banker.session.game.name)

    def _refresh(self) -> None:
        session, state = self.banker.session, self.banker.state
        turn = self.tr("{}’s turn · round {}").format(shorten(state.turn, 20), state.round)
        usual = turn if state.follows_turns else shorten(session.title, 40)
        ending = "".join(offer.label for offer in self.banker.offers(state.turn, END))
        self.heading.say((self.game_page and self.game_page.headline()) or usual)
        self.end_turn_button.setText(ending)
        self.end_turn_button.setVisible(bool(ending))
        self._end_turn_action.setEnabled(bool(ending))
        is_of_use = bool(self.game_page and self.game_page.is_of_use())
        self.page_button.setVisible(is_of_use)
        self._page_action.setEnabled(is_of_use)
        self.tabs.offer_board(not (self.game_page and self.game_page.shows_board()))
        if is_of_use != self._page_is_of_use or not self.page_button.text():
            self._page_is_of_use = is_of_use
            self.show_page(int(is_of_use))
        self.undo_button.setEnabled(session.can_undo)
        self.redo_button.setEnabled(session.can_redo)

    def _announce_a_win(self) -> None:
        if self.game_page and self.isVisible():
            before, self._winner = self._winner, self.game_page.winner()
            if self._winner not in ("", before):
                self.game_page.show_standings()

    def show_page(self, index: int) -> None:
        self._back_after_entry = False
        self.pages.setCurrentIndex(index)
        books = self.tr("Cash") if self.banker.session.game.books.has_money else self.tr("History")
        self.page_button.setText(books if index else self.tr("Game"))
        tip = "Payments, the history and corrections (F2)" if index else "The turn’s actions (F2)"
        self.page_button.setToolTip(self.tr(tip))
        (self.game_page if index and self.game_page else self.entry.line).setFocus()

    def _turn_page(self) -> None:
        self.show_page(1 - self.pages.currentIndex())

    def _end_turn(self) -> None:
        for offer in self.banker.offers(self.banker.state.turn, END):
            self.banker.enter(offer.action)

    def _show_table_menu(self) -> None:
        self.table_menu.popup(self.table_button.mapToGlobal(self.table_button.rect().bottomLeft()))

    def _show_player_menu(self, name: str, button: QWidget) -> None:
        pop_up(self, button, self.table_menu.choices_for(name))

    def _show_entries(self, account: str = "") -> None:
        self.show_page(0)
        self.tabs.explain(account)

    def _find_mistake(self) -> None:
        self._show_entries()
        self.tabs.history.rows.setCurrentRow(0)
        self.tabs.history.rows.setFocus()

    def _invite_phones(self) -> None:
        from companion.phone_dialog import PhoneDialog  # it brings in the server

        PhoneDialog(self, self.phones).open()

    def _pack_up(self) -> None:
        from companion.pack_up import PackUpDialog

        controls.run_dialog(PackUpDialog(self, self.banker.session))

    def _start_another(self) -> None:
        session = self.banker.session
        self.game_wanted.emit(session.board or session.game)

    def _export(self) -> None:
        session = self.banker.session
        suggested = settings.last_folder() / f"{session.path.stem}.csv"
        if path := controls.ask_save_path(self, self.tr("Export the ledger"), suggested, "CSV"):
            with controls.reporting(self):
                kept = export_ledger(session, path).summary()
                self.entry.say(self.tr("Saved {}. {}").format(path.name, kept).strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A line may be typed on the game's page too, which comes back once it is entered."""
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(
            focus, QAbstractButton
        ):
            focus.click()
        elif self.pages.currentIndex() and event.text().strip() and event.text().isprintable():
            self.show_page(0)
            self._back_after_entry = True
            self.entry.line.setText(event.text())
        else:
            super().keyPressEvent(event)

    def _line_done(self) -> None:
        if self._back_after_entry:
            self.show_page(int(self._page_is_of_use))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and Redo are for the game, though the entry line has the focus."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return event.matches(_Key.Undo) or event.matches(_Key.Redo)
        return False

    def rescue(self) -> str:
        session = self.banker.session
        told = self.tr("The game is saved up to entry {}: {}")
        return told.format(len(session.entries) - 1, session.tell(session.entries[-1])[:200])

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.remember_window(self, "companion")
        self.scoreboard.close()
        self.phones.stop()
        self.banker.close()
        self.closed.emit()

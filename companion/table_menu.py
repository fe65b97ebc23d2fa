"""What an untidy evening calls for: switches, players who come and go, and house rules."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from companion import dialogs, menus
from companion.banker import Banker
from engine.books.actions import Offer
from engine.books.bookkeeping import Note, SetOption
from engine.books.seating import seat_changes
from engine.books.state import GameState
from widgets import controls

_NOTE = Offer("Note", Note(""), asks=("text",))


class TableMenu(QMenu):
    entries_wanted = Signal(str)
    cash_shown = Signal(bool)

    def __init__(self, banker: Banker[GameState], window: QWidget) -> None:
        super().__init__(window)
        self.setTitle(self.tr("&Table"))
        self._banker, self._window = banker, window
        books, add = banker.session.game.books, controls.add_action
        self.switches: dict[str, QAction] = {}
        self.switch_menu = menus.enlarge(self.addMenu(self.tr("&Keep track of")))
        for switch in books.all_switches:
            action = add(self.switch_menu, self.tr(switch.label), partial(self._flip, switch.key))
            action.setCheckable(True)
            action.setVisible(banker.session.has_board or switch not in books.board_switches)
            self.switches[switch.key] = action
        self.switch_menu.menuAction().setVisible(not self.switch_menu.isEmpty())
        self.addSeparator()
        self.player_menu = menus.enlarge(self.addMenu(self.tr("&Players")))
        self.player_menu.aboutToShow.connect(self._list_players)
        add(self, self.tr("A player &joins…"), partial(dialogs.ask_newcomer, window, banker))
        add(self, self.tr("Change &seats…"), partial(dialogs.ask_seats, window, banker))
        add(self, self.tr("&House rules…"), partial(dialogs.ask_house_rules, window, banker))
        add(self, self.tr("Write a &note…"), partial(dialogs.take, window, banker, _NOTE))
        self.addSeparator()
        self.hide_cash_action = self.addAction(self.tr("Hide &cash on the scoreboard"))
        self.hide_cash_action.setCheckable(True)
        self.hide_cash_action.setVisible(books.has_money)
        self.hide_cash_action.toggled.connect(lambda hidden: self.cash_shown.emit(not hidden))
        menus.enlarge(self)
        banker.changed.connect(self._tick)
        self._tick()

    def _tick(self) -> None:
        for key, action in self.switches.items():
            action.setChecked(bool(self._banker.state.options[key]))

    def _flip(self, key: str) -> None:
        self._banker.enter(SetOption(key, not self._banker.state.options[key]))
        self._tick()

    def _list_players(self) -> None:
        state = self._banker.state
        for old in self.player_menu.findChildren(QMenu):
            old.deleteLater()
        self.player_menu.clear()
        for name in dict.fromkeys([*state.seats, *state.players]):
            title = name if name in state.seats else self.tr("{} (left)").format(name)
            menus.fill(self.player_menu.addMenu(controls.caption(title)), self.choices_for(name))

    def choices_for(self, name: str) -> Iterator[menus.Choice]:
        """For a player, one who has left, or a company."""
        yield self.tr("Show their entries"), partial(self.entries_wanted.emit, name)
        changes = seat_changes(self._banker.state, name)
        yield from dialogs.as_choices(self._window, self._banker, changes)

"""The page for a travel quiz: the board or a card, the players, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games import GamePage
from companion.games.travel.big_card import BigCard
from companion.games.travel.page_model import Desk
from companion.games.travel.panel import WIDTH, Panel
from companion.games.travel.play_view import PlayView
from companion.games.travel.roster import Roster
from companion.side_tabs import LazyWidget, scene_of
from companion.touch_controls import replace_keeping_focus
from engine.core.names import shorten
from engine.games.travel.books import reports
from engine.games.travel.books.state import ROLL, TravelState
from engine.render.scene import Scene
from widgets import controls, layouts
from widgets.layouts import Scroller

_PRESSING = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Page(GamePage):
    def __init__(self, banker: Banker[TravelState]) -> None:
        super().__init__()
        self.desk = desk = Desk(banker, self)
        self.roster, self.card, self.answer = Roster(desk), BigCard(desk), AnswerLine(banker)
        self.view: PlayView | None = None
        self._board = LazyWidget(lambda: scene_of(banker.session), self._make_view)
        self._middle = layouts.stack(self._board, self.card)
        self._side = Scroller(sideways=False)
        self._side.setFixedWidth(WIDTH)
        left = layouts.column((self._middle, 1), self.roster, self.answer, spacing=4)
        layouts.row((left, 1), self._side, on=self, margin=0)
        if desk.has_board:
            self._board.wake()
        desk.changed.connect(self._refresh)
        desk.changed.emit()

    def is_of_use(self) -> bool:
        return True

    def headline(self) -> str:
        if self.desk.printed_card and self.desk.state.awaited == ROLL:
            return self.tr("{} draws").format(shorten(self.desk.player, 20))
        return shorten(reports.headline(self.desk.state), 40)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key gets past: it would turn to the typed line, which is no place for a child."""
        event.accept()
        focused, is_press = self.focusWidget(), event.key() in _PRESSING
        if event.text().isalnum() and (named := self.panel.starting_with(event.text())):
            named.setFocus()
            self._side.ensureWidgetVisible(named)
        if event.isAutoRepeat() or not (is_press or event.key() in controls.ARROWS):
            return
        if isinstance(focused, QAbstractButton) and focused.hasFocus():
            if is_press:
                focused.click()
        elif lead := self._lead():
            lead.setFocus()
            if is_press and not self._is_a_choice(lead):
                lead.click()

    def _is_a_choice(self, lead: QAbstractButton) -> bool:
        """If so, the first key only shows where the keyboard is."""
        is_plain = lead.accessibleName() in (self.tr("Roll"), self.tr("OK"))
        return not is_plain and lead is not self.card.next_button

    def _make_view(self, scene: Scene | str) -> QWidget:
        if isinstance(scene, str):
            return controls.label(scene, wrap=True)
        self.view = PlayView(scene, self.desk)
        return self.view

    def _refresh(self) -> None:
        focused = self.window().focusWidget()
        by_keyboard = isinstance(focused, QAbstractButton) and self.isAncestorOf(focused)
        if by_keyboard:
            self.setFocus()  # else Qt hands it from the old buttons to one in the top bar
        self._middle.setCurrentWidget(self.card if self.card.refresh() else self._board)
        self.panel = Panel(self.desk)
        replace_keeping_focus(self._side, self.panel)
        on_the_card = self.card.next_button, self.card.other_button
        controls.tab_order(*on_the_card, *self.panel.in_order)
        if by_keyboard and (lead := self._lead()):
            lead.setFocus()

    def _lead(self) -> QAbstractButton | None:
        """The likeliest thing to do next."""
        if self.card.next_button.isVisible():
            return self.card.next_button
        return self.panel.lead or next(iter(self.panel.in_order), None)

"""History, cards, chart and board, beside the players. The slow ones are made on first use."""

import importlib
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from companion.banker import Banker
from companion.cards import CardsPanel
from companion.history import HistoryPanel
from companion.touch_controls import TARGET
from companion.zoom_buttons import ZoomButtons
from engine.books.state import TABLE, GameState
from engine.core.errors import BoardwrightError
from engine.play.session import Session
from engine.render.scene import Scene, build_scene
from widgets import controls, layouts
from widgets.board_view import BoardView
from widgets.tasks import LatestJob


def scene_of(session: Session) -> Scene | str:
    try:
        assert session.board
        return build_scene(session.board)
    except BoardwrightError as error:
        return str(error)


class LazyWidget(QWidget):
    """Prepares in the background when first shown, then builds its content."""

    def __init__(self, prepare: Callable[[], object], build: Callable[..., QWidget]) -> None:
        super().__init__()
        self._prepare, self._build, self._worker = prepare, build, LatestJob(self)
        self.content: QWidget | None = None
        self._waiting = controls.label(self.tr("One moment…"), muted=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = layouts.column(self._waiting, on=self, margin=0)

    def wake(self) -> None:
        if self.content is None and not self._worker.busy:
            self._worker.run(self._prepare, self._fill)

    def _fill(self, prepared: object) -> None:
        self.content = self._build(prepared)
        self._waiting.hide()
        self._column.addWidget(self.content)
        self.content.show()


def lazy_board(
    prepare: Callable[[], Scene | str], make_view: Callable[[Scene], BoardView]
) -> LazyWidget:
    """A board with its zoom buttons, or the reason why it cannot be drawn."""

    def build(scene: Scene | str) -> QWidget:
        if isinstance(scene, str):
            return controls.label(scene, wrap=True)
        return ZoomButtons(make_view(scene)).view

    return LazyWidget(prepare, build)


class _TallTabs(QTabBar):
    def tabSizeHint(self, index: int) -> QSize:
        hint = super().tabSizeHint(index)
        return QSize(max(80, hint.width()), TARGET) if self.isTabVisible(index) else hint


class SideTabs(QTabWidget):
    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.history, self.cards = HistoryPanel(banker), CardsPanel(banker)
        self.chart = LazyWidget(
            lambda: importlib.import_module("companion.chart"),
            lambda module: module.CashChart(banker),
        )
        self.board = lazy_board(
            lambda: scene_of(banker.session), lambda scene: BoardView(scene, with_legend=False)
        )
        self.setTabBar(_TallTabs())
        self.setUsesScrollButtons(False)
        for named in (self, self.tabBar()):
            named.setAccessibleName(self.tr("Beside the players"))
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for page, title in (
            (self.history, "History"),
            (self.cards, "Cards"),
            (self.chart, "Chart"),
            (self.board, "Board"),
        ):
            self.addTab(page, self.tr(title))
        self.setTabVisible(self.indexOf(self.chart), banker.session.game.books.has_money)
        self.currentChanged.connect(self._wake)
        banker.changed.connect(self._refresh)
        self._refresh()

    def _wake(self) -> None:
        if isinstance(page := self.currentWidget(), LazyWidget):
            page.wake()

    def _refresh(self) -> None:
        state = self._banker.state
        # A view of the table's own leaves out the hands, which the game's page then shows.
        has_open_cards = state.holders and state.options.get("cards") and state.viewer != TABLE
        self.setTabVisible(self.indexOf(self.cards), bool(has_open_cards))

    def offer_board(self, wanted: bool) -> None:
        self.setTabVisible(self.indexOf(self.board), wanted and self._banker.session.has_board)

    def toggle_account(self, account: str) -> None:
        self.explain("" if account == self.history.account else account)

    def explain(self, account: str) -> None:
        self.setCurrentWidget(self.history)
        self.history.show_account(account)

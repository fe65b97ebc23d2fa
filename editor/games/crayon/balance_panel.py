"""How the deck sits on the map, kept up to date in the background while anyone is looking."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QTabBar

from editor.games.extensions import AnalysisPanel
from editor.heat_map import HeatMap
from editor.overlay import Overlay
from editor.state import EditorState
from engine.board.model import Map
from engine.core.names import counted
from engine.games.crayon.payoffs import payoff
from widgets import controls, layouts
from widgets.layouts import STRETCH

if TYPE_CHECKING:
    from editor.games.crayon.balance_chart import BalanceChart
    from engine.games.crayon.balance import Balance

PAYOFFS, CITIES, LOADS = range(3)


def _balance_of(board: Map) -> "Balance":
    from engine.games.crayon.balance import balance_of

    return balance_of(board)


class BalancePanel(AnalysisPanel):
    key, title, icon_name, shortcut = "balance", "Balance", "bars", "Ctrl+B"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.balance: Balance | None = None
        self.chart: BalanceChart | None = None
        self._heat_map = HeatMap(self, self.marks_changed)
        self.views = QTabBar(drawBase=False, expanding=False)
        for name in ("Payoff against cost", "By city", "By load"):
            self.views.addTab(self.tr(name))
        self.heat_box = QCheckBox(self.tr("Likely track on the board"))
        self.heat_box.setToolTip(
            self.tr("The cheapest line for every demand. Darker and wider means more of them.")
        )
        self.summary = controls.label(self.tr("Pricing hauls…"), muted=True)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._column = self.lay_out(layouts.row(self.views, STRETCH, self.heat_box), self.summary)
        self.views.currentChanged.connect(self._draw)
        self.heat_box.toggled.connect(self._schedule)
        self.heat_box.toggled.connect(self.marks_changed)
        state.document.changed.connect(self._schedule)

    def showEvent(self, event: QShowEvent) -> None:
        self._schedule()
        self._draw()

    def _schedule(self) -> None:
        self.analyse(_balance_of, self._show, self.isVisible() or self.heat_box.isChecked())

    def _show(self, board: Map, balance: "Balance") -> None:
        self.balance = balance
        if grid := board.grid:
            lines = [(list(map(grid.centre, edge)), n) for edge, n in balance.traffic.items()]
            self._heat_map.show(lines, grid.size_mm)
        self._draw()

    def _draw(self) -> None:
        balance, view = self.balance, self.views.currentIndex()
        if balance is None or not self.isVisible():
            return
        if self.chart is None:
            from editor.games.crayon.balance_chart import BalanceChart

            self.chart = BalanceChart()
            self.chart.card_clicked.connect(self._inspect)
            self._column.insertWidget(1, self.chart, 1)
        if view == PAYOFFS:
            self.chart.show_payoffs(balance.hauls)
        else:
            self.chart.show_shares(balance.cities if view == CITIES else balance.loads)
        self.summary.setText(self._in_words(balance, view))

    def _inspect(self, card_id: int) -> None:
        if self.state.board.item(card_id):
            self.state.select_item(card_id)

    def _in_words(self, balance: "Balance", view: int) -> str:
        impossible = counted(balance.impossible, "demand")
        lost = f" No track can meet {impossible}." if balance.impossible else ""
        if not balance.hauls:
            return lost.strip() or self.tr("There are no demand cards. Make a deck under Cards.")
        if view != PAYOFFS:
            fair = self.tr("by its size") if view == CITIES else self.tr("if all were even")
            return self.tr("A dash marks each one's share {}. The wheel zooms.").format(fair) + lost
        off = [abs(haul.pay - payoff(haul.cost)) for haul in balance.hauls]
        text = self.tr(
            "{}, on average {:.1f} off the usual line and at most {}. Click for the card."
        )
        return text.format(counted(len(off), "payoff"), sum(off) / len(off), max(off)) + lost

    def paint_marks(self, overlay: Overlay) -> None:
        if self.heat_box.isChecked():
            self._heat_map.paint(overlay)

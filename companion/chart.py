"""Cash over time. Imported on first use, since pyqtgraph takes half a second to load."""

import html
from collections.abc import Callable, Sequence

import pyqtgraph
from PySide6.QtGui import QShowEvent

from companion.banker import Banker
from companion.line_chart import SYMBOLS, LineChart, line_color
from engine.books.entries import Entry
from engine.books.state import PLAYER_COLORS, GameState
from engine.core.names import shorten
from engine.play.history import cash_over_time

Series = Callable[[Sequence[Entry]], dict[str, list[tuple[int, int]]]]
_MARKED_POINTS = 60


class CashChart(LineChart):
    def __init__(self, banker: Banker[GameState], series: Series = cash_over_time) -> None:
        super().__init__(legend_columns=2, legend_points=11)
        self.plot.setAccessibleName(self.tr("Cash over time"))
        self._banker, self._series = banker, series
        banker.changed.connect(self.redraw)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        state = self._banker.state
        self.clear(across=self.tr("Entry"))
        step = 10 ** (len(str(max(1, state.entry // 2))) - 1)
        step *= next(times for times in (1, 2, 5, 10) if state.entry <= 6 * step * times)
        self.plot.getAxis("bottom").setTickSpacing(step, step)
        series = self._series(self._banker.session.entries)
        for name, player in state.players.items():
            points = series.get(name, [(0, 0)])
            points = [*points, (max(1, state.entry), points[-1][1])]
            color = line_color(PLAYER_COLORS[player.color])
            few = len(points) <= _MARKED_POINTS
            entries, amounts = zip(*points, strict=True)
            pen = self.pen(color, 3) if len(points) < 200 else pyqtgraph.mkPen(color)
            self.plot.plot(entries, amounts, pen=pen, stepMode="right", name=name)
            marked = points if few else points[:: len(points) // 12]
            symbol = SYMBOLS[list(PLAYER_COLORS).index(player.color)]
            marks = pyqtgraph.ScatterPlotItem(
                pos=marked, symbol=symbol, brush=color, pen=color, size=9
            )
            self.plot.addItem(marks)
            self.legend.addItem(marks, html.escape(shorten(name, 16)))

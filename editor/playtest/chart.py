"""One of a report's charts. Imported on first use, since pyqtgraph is slow to load."""

import html

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from engine.core.names import shorten
from engine.playtest.playtester import Chart
from widgets.appearance import WARNING
from widgets.plot import Plot

_LEVEL_NAMES = 14
"""With more bars than this, their names stand upright inside them."""


class ChartView(Plot):
    name_px = 10
    chart: Chart | None = None

    def redraw(self) -> None:
        if self.chart:
            self.show_chart(self.chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart, plot, bars = chart, self.plot, chart.bars
        is_crowded = len(bars) > _LEVEL_NAMES
        ink, accent = self.ink, self.accent(110 if is_crowded else 190)
        self.clear(html.escape(chart.unit))
        plot.setAccessibleName(chart.title)
        plot.showAxis("bottom", not is_crowded)
        plot.getAxis("bottom").setTicks([[(x, shorten(b.name, 14)) for x, b in enumerate(bars)]])
        plot.setMouseEnabled(is_crowded, False)
        if not bars:
            return
        fills = [QColor(WARNING) if bar.stands_out else accent for bar in bars]
        heights = [bar.value for bar in bars]
        self.add_bars(range(len(bars)), heights, fills, width=0.8)
        # Beside an upright name, not through it.
        aside = 0.36 if is_crowded else 0
        spans = [(x + aside, end) for x, bar in enumerate(bars) for end in bar.span or ()]
        if spans:
            pen = pyqtgraph.mkPen(self.palette().placeholderText().color() if is_crowded else ink)
            plot.plot(*zip(*spans, strict=True), connect="pairs", pen=pen)
        if chart.usual is not None:
            plot.addLine(y=chart.usual, pen=pyqtgraph.mkPen(ink, style=Qt.PenStyle.DashLine))
        for x, bar in enumerate(bars) if is_crowded else ():
            self.name_bar(x, bar.name, ink)
        top = max(*heights, *(end for _, end in spans), chart.usual or 0, 1)
        is_counted = top < 10 and all(float(height).is_integer() for height in heights)
        plot.getAxis("left").setTicks([[(y, str(y)) for y in range(10)]] if is_counted else None)
        plot.setLimits(xMin=-0.6, xMax=len(bars) - 0.4)
        plot.setRange(xRange=(-0.6, len(bars) - 0.4), yRange=(0, top * 1.05), padding=0)
        self.thin_names()

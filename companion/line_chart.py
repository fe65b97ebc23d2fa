"""Lines over time, one an account. Import it on first use, since pyqtgraph is slow to load."""

import pyqtgraph
from PySide6.QtGui import QColor

from widgets.appearance import is_dark
from widgets.plot import Plot

SYMBOLS = ("o", "s", "t", "d", "+", "t1", "star", "x")
"""So that colour is not the only sign of whose line it is."""


def line_color(written: str) -> QColor:
    """Black would be lost in the dark theme."""
    color = QColor(written)
    return QColor("#d0d0d0") if is_dark() and color.lightness() < 64 else color


class LineChart(Plot):
    def __init__(self, legend_columns: int, legend_points: int) -> None:
        super().__init__()
        self.plot.setMinimumHeight(0)
        self.plot.setMouseEnabled(False, False)
        self.legend = pyqtgraph.LegendItem(
            colCount=legend_columns, labelTextSize=f"{legend_points}pt", frame=False
        )
        self.plot.getPlotItem().layout.addItem(self.legend, 4, 1)

    def clear(self, up: str = "", across: str = "") -> None:
        super().clear(up, across)
        self.legend.clear()
        self.legend.setLabelTextColor(self.ink)

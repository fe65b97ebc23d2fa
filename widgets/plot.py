"""What every chart shares. Import it on first use, since pyqtgraph is slow to load."""

import math
from collections.abc import Iterable, Sequence

import pyqtgraph
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QWidget

from engine.core.names import shorten
from widgets import layouts


class Plot(QWidget):
    """A chart in the theme's colours, whose bars may have their names upright inside them."""

    name_px = 11

    def __init__(self) -> None:
        super().__init__()
        self.plot = pyqtgraph.PlotWidget(enableMenu=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMinimumHeight(110)
        self.plot.hideButtons()
        self.plot.showGrid(y=True, alpha=0.15)
        self.bar_names: list[pyqtgraph.TextItem] = []
        layouts.column(self.plot, on=self, margin=0)
        self.plot.getViewBox().sigXRangeChanged.connect(self.thin_names)
        self.plot.getViewBox().sigResized.connect(self.thin_names)

    def redraw(self) -> None:
        """The theme has changed."""

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.redraw()

    @property
    def ink(self) -> QColor:
        return self.palette().text().color()

    def accent(self, alpha: int = 255) -> QColor:
        color = self.palette().highlight().color()
        color.setAlpha(alpha)
        return color

    def pen(self, color: QColor | str, width: float = 1, dashed: bool = False) -> QPen:
        """pyqtgraph counts widths in the screen's own pixels."""
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        return QPen(pyqtgraph.mkPen(color, width=width * self.devicePixelRatioF(), style=style))

    def clear(self, up: str = "", across: str = "") -> None:
        """Start afresh, with these titles, in HTML, on the axes."""
        self.bar_names = []
        self.plot.clear()
        self.plot.setBackground(self.palette().base().color())
        for side, title in (("left", up), ("bottom", across)):
            axis = self.plot.getAxis(side)
            axis.setTextPen(self.ink)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title)

    def add_bars(
        self,
        spots: Iterable[int],
        heights: Sequence[float],
        fills: Sequence[QColor],
        width: float = 0.88,
    ) -> None:
        bars = pyqtgraph.BarGraphItem(
            x=list(spots), height=heights, width=width, brushes=fills, pen=(0, 0, 0, 0)
        )
        self.plot.addItem(bars)

    def mark_levels(self, levels: Sequence[float], reach: float, pen: QPen) -> None:
        """A dash across each bar."""
        ends = [(x + side, level) for x, level in enumerate(levels) for side in (-reach, reach)]
        self.plot.plot([x for x, _ in ends], [y for _, y in ends], connect="pairs", pen=pen)

    def name_bar(self, spot: int, name: str, ink: QColor) -> None:
        label = pyqtgraph.TextItem(shorten(name, 18), ink, anchor=(0, 0.5), angle=90)
        font = self.font()
        font.setPixelSize(self.name_px)
        label.setFont(font)
        label.setPos(spot, 0)
        label.setZValue(1)
        self.plot.addItem(label, ignoreBounds=True)
        self.bar_names.append(label)

    def bars_to_a_name(self) -> int:
        box = self.plot.getViewBox()
        left, right = box.viewRange()[0]
        return max(1, math.ceil(float(right - left) * self.name_px / max(100, int(box.width()))))

    def thin_names(self) -> None:
        """Where names would overlap, some are left out until the wheel zooms in."""
        step = self.bars_to_a_name()
        for spot, label in enumerate(self.bar_names):
            label.setVisible(spot % step == 0)

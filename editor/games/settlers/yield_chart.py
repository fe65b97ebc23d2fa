"""Yield by resource. Imported on first use, since pyqtgraph is slow to load."""

from collections.abc import Sequence

import pyqtgraph

from engine.games.settlers.fairness import Share
from engine.games.settlers.scenery import COLORS
from widgets.plot import Plot


class YieldChart(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[Share] = ()
        self.plot.setAccessibleName(self.tr("Yield by resource"))
        self.plot.setMinimumWidth(250)
        self.plot.showGrid(y=False)
        self.plot.setMouseEnabled(False, False)
        self.setToolTip(self.tr("A pip is one card in 36 rolls. A dash marks the even share."))

    def redraw(self) -> None:
        if self.shares:
            self.show_shares(self.shares)

    def show_shares(self, shares: Sequence[Share]) -> None:
        self.shares, plot, ink = shares, self.plot, self.ink
        self.clear(self.tr("Pips"))
        plot.getAxis("bottom").setTicks([[(n, s.resource) for n, s in enumerate(shares)], []])
        spots, heights = list(range(len(shares))), [share.pips for share in shares]
        colors = [COLORS[share.resource] for share in shares]
        plot.addItem(pyqtgraph.BarGraphItem(x=spots, height=heights, width=0.7, brushes=colors))
        self.mark_levels([share.even for share in shares], 0.45, self.pen(ink, 2, dashed=True))
        tops = [max(share.pips, share.even) for share in shares]
        for spot, share in enumerate(shares):
            figure = pyqtgraph.TextItem(str(share.pips), ink, anchor=(0.5, 1))
            figure.setPos(spot, tops[spot])
            plot.addItem(figure)
        plot.setRange(xRange=(-0.6, len(shares) - 0.4), yRange=(0, 1.3 * max(1, *tops)), padding=0)

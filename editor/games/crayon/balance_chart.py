"""The balance panel's chart. Imported on first use, since pyqtgraph is slow to load."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pyqtgraph
from PySide6.QtCore import Signal

from engine.core.names import shorten
from engine.games.crayon.balance import Haul, Share
from engine.games.crayon.payoffs import BASE, SLOPE, payoff
from widgets import controls
from widgets.appearance import WARNING
from widgets.plot import Plot

_FAR_OFF = 6
"""Twice the scatter of a published deck about its line."""
_BARS_IN_VIEW = 60


class BalanceChart(Plot):
    card_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.plot.setAccessibleName(self.tr("Balance of the deck"))
        self.hauls: Sequence[Haul] = ()
        self.shares: Sequence[Share] = ()
        self._redraw: Callable[[], None] = lambda: None

    def redraw(self) -> None:
        self._redraw()

    def _clear(self, up: str, across: str) -> None:
        self.hauls, self.shares = (), ()
        self.clear(up, across)
        self.plot.showAxis("bottom", bool(across))
        self.plot.setMouseEnabled(not across, False)

    def show_payoffs(self, hauls: Sequence[Haul]) -> None:
        self._redraw = partial(self.show_payoffs, hauls)
        self._clear(self.tr("Payoff"), self.tr("Cost of track from the cheapest supplier"))
        self.hauls = hauls
        dearest = max((haul.cost for haul in hauls), default=10) + 1
        pen = self.pen(self.palette().placeholderText().color(), dashed=True)
        self.plot.plot([0, dearest], [BASE, BASE + SLOPE * dearest], pen=pen)
        usual, far = pyqtgraph.mkBrush(self.accent(150)), pyqtgraph.mkBrush(WARNING)
        dots = pyqtgraph.ScatterPlotItem(
            x=[haul.cost for haul in hauls],
            y=[haul.pay for haul in hauls],
            data=list(range(len(hauls))),
            brush=[far if abs(h.pay - payoff(h.cost)) > _FAR_OFF else usual for h in hauls]
            or usual,
            pen=None,
            size=7,
            hoverable=True,
            tip=self._tip,
        )
        dots.sigClicked.connect(self._clicked)
        self.plot.addItem(dots)
        top = max([payoff(dearest), *(haul.pay for haul in hauls)])
        self.plot.setLimits(xMin=None, xMax=None)
        self.plot.setRange(xRange=(0, dearest), yRange=(0, top), padding=0.04)

    def _tip(self, x: float, y: float, data: int) -> str:
        haul = self.hauls[data]
        text = self.tr("{} to {}: costs {}, pays {}")
        return controls.tooltip(text.format(haul.load, haul.city, haul.cost, haul.pay))

    def _clicked(self, item: object, dots: Any, event: object) -> None:
        self.card_clicked.emit(self.hauls[dots[0].data()].card_id)

    def show_shares(self, shares: Sequence[Share]) -> None:
        self._redraw = partial(self.show_shares, shares)
        self._clear(self.tr("Demands"), "")
        if not shares:
            return
        heights = [share.demands for share in shares]
        self.add_bars(range(len(shares)), heights, [self.accent(90)] * len(shares))
        self.mark_levels([share.fair for share in shares], 0.44, self.pen(WARNING, 2))
        self.plot.setLimits(xMin=-0.6, xMax=len(shares) - 0.4)
        self.plot.setRange(
            xRange=(-0.6, min(len(shares), _BARS_IN_VIEW) - 0.4),
            yRange=(0, 1.08 * max(1, *heights, *(share.fair for share in shares))),
            padding=0,
        )
        self.shares = shares
        self.thin_names()

    def thin_names(self) -> None:
        """Only those in view and with room, since a map may have hundreds of cities."""
        if not self.shares:
            return
        left, right = self.plot.getViewBox().viewRange()[0]
        last = min(len(self.shares), int(right) + 1)
        named = range(max(0, math.ceil(left)), last, self.bars_to_a_name())
        while len(self.bar_names) < len(named):
            self.name_bar(0, "", self.ink)
        for label, spot in zip(self.bar_names, named, strict=False):
            label.setPlainText(shorten(self.shares[spot].name, 18))
            label.setPos(spot, 0)
        for index, label in enumerate(self.bar_names):
            label.setVisible(index < len(named))

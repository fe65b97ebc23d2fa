"""The chart of trips. Imported on first use, since pyqtgraph is slow to load."""

from collections import Counter
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from engine.games.travel.drawing import COLORS
from engine.games.travel.fairness import Fairness
from widgets.plot import Plot

_FEWEST_SLOTS = 20


class TripsChart(Plot):
    place_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.plot.setAccessibleName(self.tr("Length of the dealt trips"))
        self._fairness, self._by_place = Fairness(), True
        self.plot.scene().sigMouseClicked.connect(self._clicked)

    def redraw(self) -> None:
        self.draw(self._fairness, self._by_place)

    def draw(self, fairness: Fairness, by_place: bool) -> None:
        self._fairness, self._by_place = fairness, by_place
        up = self.tr("Turns") if by_place else self.tr("% of deals")
        self.clear(up, self.tr("Turns for the trip"))
        self.plot.showAxis("left", bool(fairness.mean_trips))
        self.plot.showAxis("bottom", bool(fairness.mean_trips) and not by_place)
        self.plot.setMouseEnabled(by_place, False)
        if fairness.mean_trips:
            if by_place:
                self._draw_places()
            else:
                self._draw_deals()

    def _bars(
        self, spots: list[int], heights: list[float], colors: list[QColor], right: int
    ) -> None:
        self.add_bars(spots, heights, colors)
        self.plot.setLimits(xMin=-0.6, xMax=right + 0.6)
        self.plot.setRange(xRange=(-0.6, right + 0.6), yRange=(0, 1.08 * max(heights)), padding=0)

    def _draw_deals(self) -> None:
        trips = self._fairness.trips
        counts = Counter(map(round, trips))
        shares = [100 * count / len(trips) for count in counts.values()]
        self._bars(list(counts), shares, [self.accent()] * len(counts), max(counts))

    def _draw_places(self) -> None:
        mean_trips, unfair = self._fairness.mean_trips, {b.place.id for b in self._fairness.unfair}
        colors = [QColor(COLORS[trip.place.kind]) for trip in mean_trips]
        for spot, (trip, color) in enumerate(zip(mean_trips, colors, strict=True)):
            stands_out = trip.place.id in unfair
            color.setAlpha(255 if stands_out else 85)
            self.name_bar(spot, trip.place.name, QColor("white") if stands_out else self.ink)
        spots = list(range(len(mean_trips)))
        self._bars(spots, [b.turns for b in mean_trips], colors, max(spots[-1], _FEWEST_SLOTS))
        pen = self.pen(self.ink, dashed=True)
        self.plot.addLine(y=self._fairness.usual, pen=pen)
        room = max(_FEWEST_SLOTS, (self.width() - 50) // (self.name_px + 1))
        if len(mean_trips) > room:
            self.plot.setXRange(-0.6, room - 0.4, padding=0)
        self.thin_names()

    def _clicked(self, event: Any) -> None:
        spot = round(self.plot.getViewBox().mapSceneToView(event.scenePos()).x())
        if self._by_place and 0 <= spot < len(self._fairness.mean_trips):
            self.place_clicked.emit(self._fairness.mean_trips[spot].place.id)

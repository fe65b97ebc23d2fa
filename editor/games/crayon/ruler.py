"""The ruler: what the cheapest track between places would cost."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPen

from editor.overlay import ACCENT, Overlay
from editor.state import EditorState
from editor.tools.base import Choice, Pointer, Tool
from engine.board.hexes import Cell, Point
from engine.board.model import Map, Place
from engine.board.shapes import Circle, Line, Pen
from engine.core.names import listing, shorten
from engine.games.crayon.prices import prices_of
from widgets.appearance import swatch
from widgets.tasks import LatestJob

LINE, NETWORK = "line", "network"


@dataclass(frozen=True)
class Measurement:
    tag: str
    """For the board."""
    sentence: str
    steps: Sequence[tuple[Cell, Cell]] = ()


def _measure(board: Map, stops: Sequence[Place], mode: str) -> Measurement:
    from engine.games.crayon.cheapest_track import OutOfReach, cheapest_line, cheapest_network

    names = [shorten(stop.name, 30) for stop in stops]
    try:
        if mode == LINE:
            line = cheapest_line(board, *stops)
            sentence = f"{names[0]} to {names[1]} costs {line.cost:,}."
            return Measurement(f"{line.cost:,}", sentence, list(itertools.pairwise(line.cells)))
        network = cheapest_network(board, stops)
    except OutOfReach as why:
        return Measurement("no way", str(why))
    return Measurement(
        f"{network.cost:,}, " + ("exact" if network.exact else "close"),
        f"Joining {listing(names, 4)} costs {network.cost:,}. "
        + ("No network is cheaper." if network.exact else "A cheaper network may exist."),
        [*network.sections, *(ferry.ends for ferry in network.ferries)],
    )


def _sample(*ends: Point) -> QIcon:
    pen = Pen(ACCENT, 0.6)
    track = [Line(((0, 0), end), pen) for end in ends]
    return swatch([Circle((0, 0), 4, "land"), *track, *(Circle(e, 0.9, ACCENT) for e in ends)], 4)


class Ruler(Tool):
    name, icon_name, shortcut = "Ruler", "measure", "U"
    hint = (
        "Click places or mileposts to price the cheapest track from the first. Click one again "
        "to drop it. Esc clears."
    )
    chosen = LINE
    needs_grid = True

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.stops: list[Place] = []
        self.measurement: Measurement | None = None
        self._lines: list[QLineF] = []
        self._job = LatestJob(self)

    def choices(self) -> Sequence[Choice]:
        return (
            Choice(LINE, self.tr("Line"), partial(_sample, (-2, 2), (2, -2))),
            Choice(
                NETWORK, self.tr("Network"), partial(_sample, (0, -2.6), (-2.3, 1.4), (2.3, 1.4))
            ),
        )

    def choose(self, key: str) -> None:
        self.chosen = key
        self._set_stops(self.stops[:2] if key == LINE else self.stops)

    def _stop_at(self, pointer: Pointer) -> Place | None:
        cell, hit = self.grid.cell_at(pointer.at), self.hit(pointer, "places")
        if place := prices_of(self.state.board).place_at.get(cell):
            return place
        if hit and isinstance(hit.item, Place) and hit.item.at:
            return hit.item
        return Place(str(list(cell)), "", cell) if self.grid.is_land(cell) else None

    def press(self, pointer: Pointer) -> None:
        stop = self._stop_at(pointer)
        if stop is None:
            self.state.said.emit(self.tr("Track cannot be built there. Click on land."))
        elif stop in self.stops or pointer.erasing:
            self._set_stops([other for other in self.stops if other != stop])
        elif self.chosen == LINE and len(self.stops) == 2:
            self._set_stops([stop])
        else:
            self._set_stops([*self.stops, stop])

    def double_click(self, pointer: Pointer) -> bool:
        """The second click must not drop what the first has added."""
        return self._stop_at(pointer) in self.stops

    def cancel(self) -> bool:
        """The canvas also calls this when the map changes, so no reading outlives its map."""
        had_stops = bool(self.stops)
        if had_stops:
            self._set_stops([])
        return had_stops

    def _set_stops(self, stops: list[Place]) -> None:
        self.stops, self.measurement, self._lines = stops, None, []
        self._job.forget()
        if len(stops) > 1:
            self._job.run(partial(_measure, self.state.board, stops, self.chosen), self._show)
        self.state.options_changed.emit()

    def _show(self, measurement: Measurement) -> None:
        centre = self.grid.centre
        self.measurement = measurement
        self._lines = [QLineF(*centre(one), *centre(other)) for one, other in measurement.steps]
        self.state.said.emit(measurement.sentence)
        self.state.options_changed.emit()

    def paint(self, overlay: Overlay) -> None:
        for color, width in (("white", 6.5), (ACCENT, 3.5)):
            pen = QPen(QColor(color), width * overlay.pixel, c=Qt.PenCapStyle.RoundCap)
            overlay.painter.setPen(pen)
            overlay.painter.drawLines(self._lines)
        points = [self.state.board.position(stop) for stop in self.stops]
        overlay.rings(points[:1], ACCENT, 10)
        for point in points:
            overlay.handle(point)
        if len(points) > 1:
            _paint_tag(
                overlay, QPointF(*points[-1]), self.measurement.tag if self.measurement else "…"
            )


def _paint_tag(overlay: Overlay, point: QPointF, text: str) -> None:
    painter = overlay.painter
    spot = painter.transform().map(point)
    painter.save()
    painter.resetTransform()
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(15)
    painter.setFont(font)
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, 26)
    box.moveCenter(spot + QPointF(0, -26))
    # It stays in view, since the place that it belongs to may not be.
    box.moveLeft(max(2, min(box.left(), painter.device().width() - box.width() - 2)))
    box.moveTop(max(2, min(box.top(), painter.device().height() - box.height() - 2)))
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(QColor(ACCENT))
    painter.drawRoundedRect(box, 6, 6)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()

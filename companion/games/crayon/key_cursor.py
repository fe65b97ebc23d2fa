"""Tapping a milepost with the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPen

from companion.games.crayon.tags import paint_tag, tags_for
from companion.games.crayon.track_view import TrackView
from engine.board.hexes import Cell
from engine.board.shapes import contains
from engine.core.names import plain
from widgets.controls import ARROWS

_Key = Qt.Key
_HOPS = {_Key.Key_PageUp: -1, _Key.Key_PageDown: 1}
_COLOR = "#d4007a"
ADVICE = "Arrow keys move the ring, Page Up and Down go from city to city, and Enter taps."


class KeyCursor(QObject):
    def __init__(
        self, view: TrackView, tap: Callable[[Cell], None], start: Callable[[], Cell | None]
    ) -> None:
        super().__init__(view)
        self._view, self._tap, self._start = view, tap, start
        cities = sorted(view.prices.cities, key=lambda city: plain(city.name))
        self._cities, self._city = [city.at for city in cities if city.at], 0
        self.cell: Cell = self._cities[0] if self._cities else (0, 0)
        view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        view.setAccessibleDescription(self.tr(ADVICE))
        view.installEventFilter(self)

    def _go_to(self, cell: Cell) -> None:
        view = self._view
        if view.grid.holds(cell):
            self.cell = cell
            if not contains(view.visible_box(), view.grid.centre(cell)):
                view.centre_on(view.grid.centre(cell))
            view.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self._go_to(self._start() or self.cell)
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        key = event.keyCombination().key()
        if key in ARROWS:
            self._go_to((self.cell[0] + ARROWS[key][0], self.cell[1] + ARROWS[key][1]))
        elif key in _HOPS and self._cities:
            self._city = (self._city + _HOPS[key]) % len(self._cities)
            self._go_to(self._cities[self._city])
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._tap(self.cell)
        else:
            return False
        return True

    def paint(self, painter: QPainter) -> None:
        """In pixels, over everything else."""
        view = self._view
        if view.hasFocus():
            painter.setPen(QPen(QColor(_COLOR), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(view.to_screen(view.grid.centre(self.cell)), 9, 9)
            if place := view.prices.place_at.get(self.cell):
                paint_tag(painter, *tags_for(view, [place])[0], _COLOR)

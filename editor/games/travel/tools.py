"""Stops spread along a line, and airports."""

from collections.abc import Sequence
from functools import partial

from editor.overlay import ACCENT, Overlay
from editor.tools.base import Choice, Pointer, Tool
from engine.board.hexes import Point
from engine.board.model import Link, Place
from engine.board.shapes import Circle, Line, Pen
from engine.core.names import counted
from engine.editing import link_edits
from engine.editing.references import describe
from engine.games.travel.drawing import AIRPORT, RADIUS, RING_GAP
from engine.games.travel.map_edits import PAWN, with_airport
from widgets.appearance import swatch

_MOST_STOPS = 9


def _sample(number: int) -> list[Circle | Line]:
    ends, pen = ((-3.4, 0.0), (3.4, 0.0)), Pen("#4a3f35", 0.3)
    dots = [
        Circle(p, min(0.9, 2.6 / number), "white", pen) for p in link_edits.spread(ends, number)
    ]
    return [Circle((0, 0), 3.8, "land"), Line(ends, pen), *dots]


class StopsTool(Tool):
    name, icon_name, shortcut, layer = "Stops", "git-commit-horizontal", "O", "links"
    hint = (
        "Choose how many, then click a line to spread them along it. The right button takes its "
        "stops away."
    )
    chosen = "1"
    _preview: tuple[list[Point], list[Point]] | None = None

    def choices(self) -> Sequence[Choice]:
        return [
            Choice(str(number), counted(number, "stop"), partial(swatch, _sample(number), 3.9))
            for number in range(1, _MOST_STOPS + 1)
        ]

    def _line_at(self, pointer: Pointer) -> tuple[Link, Link] | None:
        """The piece under the pointer, and the whole line that it is part of."""
        hit, state = self.hit(pointer, "links"), self.state
        if not hit or not isinstance(hit.item, Link) or not state.board.route(hit.item):
            return None
        whole, _ = link_edits.whole_line(state.board, hit.item, state.game.place_kind("stop"))
        return hit.item, whole

    def hover(self, pointer: Pointer) -> None:
        line = self._line_at(pointer)
        route = self.state.board.route(line[1]) if line else []
        self._preview = (route, link_edits.spread(route, int(self.chosen))) if route else None

    def release(self, pointer: Pointer) -> None:
        state, line = self.state, self._line_at(pointer)
        number = 0 if pointer.erasing else int(self.chosen)
        if not line or not state.is_free("places"):
            state.said.emit(self.tr("The places are locked." if line else "Click on a line."))
            return
        length = link_edits.length(state.board.route(line[1]))
        fitting = max(0, int(length / PAWN.of(state.board.table("rules"))) - 1)
        if number > fitting:
            text = self.tr("That line is {:.0f} mm long, which leaves room for pawns on {}.")
            state.said.emit(text.format(length, counted(fitting, "stop")))
            return
        self.cancel()
        state.commit(
            self.tr("Put {} on {}").format(counted(number, "stop"), describe(line[1])),
            link_edits.with_places_along(
                state.board, line[0], state.game.place_kind("stop"), number
            ),
        )

    def cancel(self) -> bool:
        self._preview = None
        return False

    def paint(self, overlay: Overlay) -> None:
        if self._preview and self.pointer:
            overlay.line(self._preview[0], 7, alpha=70)
            for spot in self._preview[1]:
                overlay.handle(spot)


class AirportTool(Tool):
    name, icon_name, shortcut, layer = "Airports", "plane", "P", "places"
    hint = "Click a place to give it an airport, or to take its airport away."

    def _place_at(self, pointer: Pointer) -> Place | None:
        hit = self.hit(pointer, "places")
        place = self.state.board.item(hit.item.id) if hit else None
        return place if isinstance(place, Place) else None

    def release(self, pointer: Pointer) -> None:
        state, place = self.state, self._place_at(pointer)
        if place is None:
            state.said.emit(self.tr("Click on a place."))
            return
        has_one = not (AIRPORT.of(place.fields) or pointer.erasing)
        text = self.tr("Add an airport at {}") if has_one else self.tr("Close the airport at {}")
        state.commit(text.format(describe(place)), with_airport(state.board, place, has_one))

    def paint(self, overlay: Overlay) -> None:
        if self.pointer and (place := self._place_at(self.pointer)):
            radius = (RADIUS + RING_GAP) / overlay.pixel + 3
            overlay.rings([self.state.board.position(place)], ACCENT, radius)

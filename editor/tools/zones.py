"""Painting countries and other zones."""

from collections.abc import Sequence
from functools import partial

from editor.tools.base import BrushTool, Choice, Pointer
from engine.board.hexes import Point
from engine.board.model import Map, Zone
from engine.board.shapes import Circle
from engine.core.names import unused
from engine.editing import edits
from engine.render.theme import usual_theme
from widgets.appearance import icon, swatch


class ZoneTool(BrushTool):
    name, icon_name, shortcut, layer = "Zones", "flag", "Z", "zones"
    hint = (
        "Drag to paint a zone; the right button takes cells out. Shift-click fills all the land "
        "there that has no zone."
    )

    def is_usable(self) -> bool:
        return bool(self.state.board.grid and self.state.game.zones)

    def choices(self) -> Sequence[Choice]:
        fresh = [
            Choice(kind.name, self.tr("New {}").format(kind.label.lower()), partial(icon, "plus"))
            for kind in self.state.game.zones
        ]
        return fresh + [
            Choice(
                str(zone.id),
                zone.name or zone.kind,
                partial(swatch, [Circle((0, 0), 1, usual_theme().zone(index))], 1.4),
            )
            for index, zone in enumerate(self.state.board.zones)
        ]

    def current_choice(self) -> str:
        keys = [choice.key for choice in self.choices()]
        return self.chosen if self.chosen in keys else keys[0]

    def _chosen_zone(self) -> Zone:
        board, key = self.state.board, self.current_choice()
        if zone := next((zone for zone in board.zones if str(zone.id) == key), None):
            return zone
        kind = next(kind for kind in self.state.game.zones if kind.name == key)
        return Zone(kind.name, unused(kind.label, (zone.name for zone in board.zones)), ())

    def press(self, pointer: Pointer) -> None:
        self._zone, grid = self._chosen_zone(), self.grid
        if not pointer.shift:
            super().press(pointer)
            return
        taken = [
            cell
            for zone in self.state.board.zones
            if zone.kind == self._zone.kind
            for cell in zone.cells
        ]
        free, start = grid.painted(taken, "-"), grid.cell_at(pointer.at)
        if free.is_land(start):
            land = "".join(set().union(*free.rows) - set("-~"))
            self.erasing, self.stroke = False, [pointer.at]
            self.finish(edits.paint_zone(self.state.board, self._zone, free.patch(start, land)))

    def extend(self, draft: Map, start: Point, pointer: Pointer) -> Map:
        cells = self.swept(start, pointer.at)
        if self.erasing:
            return edits.erase_zones(draft, cells, self._zone.kind)
        zone = next((zone for zone in draft.zones if zone.id == self._zone.id), self._zone)
        return edits.paint_zone(draft, zone, set(filter(self.grid.is_land, cells)))

    def finish(self, draft: Map) -> None:
        state, zone = self.state, self._zone
        if self.erasing:
            state.commit(self.tr("Erase from zones"), draft)
        elif state.commit(self.tr("Paint {}").format(zone.name), draft):
            self.choose(str(zone.id))
            state.select_item(zone.id)
            if not zone.cells:
                state.name_wanted.emit(state.selected_item, self.stroke[-1])

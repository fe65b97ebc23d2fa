"""Shifts, turns and mirrorings, done in axial coordinates so that every shape is kept."""

from dataclasses import dataclass, replace
from typing import TypeVar

from engine.board.drawn_land import drawn_land_of, with_drawn_land
from engine.board.hexes import Cell, Edge, Hexes, Point, edge_of
from engine.board.look import with_pins_moved
from engine.board.model import (
    PICTURE_WIDTH,
    Course,
    HexDetail,
    Item,
    Label,
    Link,
    Map,
    Place,
    PlacedPicture,
    Record,
    Underlay,
    Zone,
    rounded,
)
from engine.editing.records import with_cells_followed
from engine.geo.table import significant
from engine.plugin.game import Game

Number = TypeVar("Number", int, float)
AnyItem = TypeVar("AnyItem", bound=Item)


@dataclass(frozen=True)
class Motion:
    """Mirror and turn about `pivot`, then bring `pivot` to `goal`.

    On a grid both are taken as the centres of their cells. `source` and `target` may differ in
    layout and size, and are None for a board with no grid.
    """

    source: Hexes | None
    target: Hexes | None
    pivot: Point
    goal: Point
    turns: int = 0
    """Clockwise: sixths on a grid, quarters without one."""
    mirror: str = ""
    """`across` swaps left and right; `down` swaps top and bottom."""

    def __post_init__(self) -> None:
        if self.source and self.target:
            object.__setattr__(self, "pivot", self.source.axial(self.source.cell_at(self.pivot)))
            object.__setattr__(self, "goal", self.target.axial(self.target.cell_at(self.goal)))

    def _about_origin(self, q: Number, r: Number) -> tuple[Number, Number]:
        if self.source is None:
            q, r = -q if self.mirror == "across" else q, -r if self.mirror == "down" else r
            for _ in range(self.turns % 4):
                q, r = -r, q
            return q, r
        if self.mirror:
            q, r = (-q, q + r) if self.source.flat else (-q - r, r)
        for _ in range((self.turns + (3 if self.mirror == "down" else 0)) % 6):
            q, r = -r, q + r
        return q, r

    def cell(self, cell: Cell) -> Cell:
        assert self.source and self.target
        q, r = self.source.axial(cell)
        q, r = self._about_origin(q - int(self.pivot[0]), r - int(self.pivot[1]))
        return self.target.from_axial(q + int(self.goal[0]), r + int(self.goal[1]))

    def edge(self, edge: Edge) -> Edge:
        return edge_of(self.cell(edge[0]), self.cell(edge[1]))

    def point(self, point: Point) -> Point:
        q, r = self.source.exact_axial(point) if self.source else point
        q, r = self._about_origin(q - self.pivot[0], r - self.pivot[1])
        q, r = q + self.goal[0], r + self.goal[1]
        return rounded(self.target.from_exact_axial(q, r) if self.target else (q, r))

    @property
    def scale(self) -> float:
        return self.target.size_mm / self.source.size_mm if self.source and self.target else 1.0

    def _turned(self, angle: float) -> float:
        return (-angle if self.mirror else angle) + self.turns * (60 if self.source else 90)

    def _angle(self, angle: float) -> float:
        """Text follows the ground, but is never mirrored or upside down."""
        if not self.turns and not self.mirror:
            return angle
        return (self._turned(angle) + 90) % 180 - 90

    def item(self, item: AnyItem) -> AnyItem:
        moved: Item = item
        match item:
            case Place():
                corner = sorted(map(self.cell, item.corner or ()))
                offset = None if self.turns or self.mirror else item.label_offset
                moved = replace(
                    item,
                    at=item.at and self.cell(item.at),
                    corner=(corner[0], corner[1], corner[2]) if corner else None,
                    xy=item.xy and self.point(item.xy),
                    label_offset=offset
                    and rounded((offset[0] * self.scale, offset[1] * self.scale)),
                )
            case Course():
                label = item.label_xy and self.point(item.label_xy)
                moved = replace(item, edges=tuple(map(self.edge, item.edges)), label_xy=label)
            case Zone():
                label = item.label_xy and self.point(item.label_xy)
                moved = replace(item, cells=tuple(map(self.cell, item.cells)), label_xy=label)
            case Link():
                moved = replace(item, via=tuple(map(self.point, item.via)))
            case Label():
                size = min(1000.0, max(0.1, round(item.size_mm * self.scale, 2)))
                angle = self._angle(item.angle)
                moved = replace(item, xy=self.point(item.xy), size_mm=size, angle=angle)
            case PlacedPicture():
                width = round(item.width_mm * self.scale, 2)
                width = min(PICTURE_WIDTH.high, max(PICTURE_WIDTH.low, width))
                angle = (self._turned(item.angle) + 180) % 360 - 180
                angle = angle if self.turns or self.mirror else item.angle
                moved = replace(item, xy=self.point(item.xy), width_mm=width, angle=angle)
            case HexDetail():
                moved = replace(item, at=self.cell(item.at))
            case Record() if {"x_mm", "y_mm"} <= item.fields.keys() and not self.source:
                x, y = self.point((item.fields["x_mm"], item.fields["y_mm"]))
                moved = replace(item, fields={**item.fields, "x_mm": x, "y_mm": y})
            case Underlay():
                width = round(item.width_mm * self.scale, 2)
                moved = replace(item, xy=self.point(item.xy), width_mm=width)
        return moved  # type: ignore[return-value]

    def carried(self, item: AnyItem, game: Game) -> AnyItem:
        """As `item`, but what is drawn within a hex turns with it."""
        moved = self.item(item)
        if not (isinstance(item, HexDetail) and game.hexes and self.source and self.target):
            return moved
        around = self.target.sides(self.cell(item.at))
        sides = [around.index(self.cell(near)) for near in self.source.sides(item.at)]
        if sides == sorted(sides):
            return moved
        return replace(moved, fields=game.hexes.turned(item.fields, sides.__getitem__))

    def everything_on(self, board: Map) -> Map:
        """All items, the tracing picture and the Earth. The terrain is the caller's to move."""
        moved = board.with_items(*map(self.item, board.items()))
        moved = with_cells_followed(moved, self.cell) if self.source else moved
        if earth := board.table("earth"):
            x, y = self.point((earth["x_mm"], earth["y_mm"]))
            scale = significant(earth["km_per_mm"] / self.scale)
            moved = moved.with_table("earth", {**earth, "x_mm": x, "y_mm": y, "km_per_mm": scale})
        moved = with_pins_moved(moved, self.point)
        if drawn := drawn_land_of(board):
            shapes = {
                k: [map(self.point, part) for part in parts] for k, parts in drawn.shapes.items()
            }
            moved = with_drawn_land(moved, shapes)
        return replace(moved, underlay=board.underlay and self.item(board.underlay))

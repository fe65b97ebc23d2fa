"""What lies under the pointer."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt

from engine.board.hexes import Point
from engine.board.model import HexDetail, Item, Label, PlacedPicture
from engine.board.shapes import Text, around, bounds, contains, distance_to_segment, middle
from engine.render import curved_text, fonts
from engine.render.brush import polygon
from engine.render.label_placement import NAME_DEPTH
from engine.render.maker_figures import picture_corners
from engine.render.scene import Scene


@dataclass(frozen=True)
class Hit:
    item: Item
    caption_at: Point | None = None
    """The middle of its name, if that is what was hit."""
    leg: int = 0
    """For a link, which stretch between bends."""


def _on_text(text: Text, point: Point) -> bool:
    if text.bend:
        return any(math.dist(spot, point) <= 0.8 * text.size for spot in curved_text.spine(text))
    offset = complex(point[0] - text.centre[0], point[1] - text.centre[1])
    offset *= complex(math.cos(math.radians(text.angle)), -math.sin(math.radians(text.angle)))
    width = fonts.width(fonts.one_line(text.text), text.size, text.face)
    return abs(offset.real) <= max(width, text.size) / 2 and abs(offset.imag) <= text.size * 0.55


def pick(scene: Scene, point: Point, reach: float, is_free: Callable[[str], bool]) -> Hit | None:
    """The topmost item within `reach` millimetres, on a layer that is free."""
    near = [
        part
        for part in scene.figures_in(around(point, reach, reach))
        if part.item_id in scene.drawn
        and is_free(part.layer)
        and not isinstance(scene.drawn[part.item_id].item, HexDetail)
    ]
    near.sort(key=lambda part: part.layer == "places" and contains(part.box, point))
    for part in reversed(near):
        drawn = scene.drawn[part.item_id]
        texts = [shape for shape in part.shapes if isinstance(shape, Text)]
        if part.layer == "places":
            return Hit(drawn.item)
        if any(part is ornament for ornament in scene.ornaments.values()):
            centre = middle(part.box[:2], part.box[2:])
            return Hit(drawn.item, centre if part.layer == "labels" else None)
        if part.layer == "labels" and (isinstance(drawn.item, Label) or part.depth == NAME_DEPTH):
            if any(_on_text(text, point) for text in texts):
                left, top, right, bottom = bounds([text.centre for text in texts])
                centre = middle((left, top), (right, bottom))
                return Hit(drawn.item, None if isinstance(drawn.item, Label) else centre)
        elif isinstance(drawn.item, PlacedPicture):
            outline = polygon(picture_corners(scene.board, drawn.item))
            if outline.containsPoint(QPointF(*point), Qt.FillRule.OddEvenFill):
                return Hit(drawn.item)
        elif part.layer in ("links", "edges"):
            legs = [
                (distance_to_segment(point, *leg), index)
                for line in drawn.lines
                for index, leg in enumerate(pairwise(line))
            ]
            distance, index = min(legs)
            if distance <= reach + scene.board.unit:
                return Hit(drawn.item, leg=index)
    return None

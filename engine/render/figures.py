"""The shapes of each item of a map, ready to paint."""

import math
from dataclasses import dataclass
from itertools import pairwise

from engine.board.hexes import Point
from engine.board.model import Course, HexDetail, Item, Label, Link, Map, Place, PlacedPicture
from engine.board.shapes import (
    Box,
    Caption,
    Circle,
    Curve,
    Group,
    Image,
    Pen,
    Shape,
    Symbol,
    Text,
    around,
    bounds,
    scaled_pen,
    union,
)
from engine.plugin.game import Game
from engine.render import curved_text, fonts, images, maker_figures
from engine.render.courses import ON_LAND_DEPTH, course_shapes

LINE_SPACING = 1.15
HEX_DEPTH = 50
UNDER_MARKS = -1
"""The depth of what lies on the ground, and leaves its mileposts clear."""


@dataclass(frozen=True)
class Figure:
    item_id: int
    layer: str
    depth: int
    """Figures are painted in this order."""
    shapes: tuple[Shape, ...]
    box: Box


@dataclass(frozen=True)
class Drawn:
    """One item: its figures, and what placing labels needs to know of it."""

    item: Item
    figures: tuple[Figure, ...] = ()
    caption: Caption | None = None
    lines: tuple[tuple[Point, ...], ...] = ()


def _turned_box(centre: Point, across: float, down: float, angle: float) -> Box:
    cos, sin = (abs(f(math.radians(angle))) for f in (math.cos, math.sin))
    return around(centre, across * cos + down * sin, across * sin + down * cos)


def text_box(text: Text) -> Box:
    if text.bend:
        return bounds(curved_text.spine(text), 1.1 * text.size)
    half_width = fonts.width(fonts.one_line(text.text), text.size, text.face) / 2 + text.size * 0.2
    return _turned_box(text.centre, half_width, text.size * 0.75, text.angle)


def box_of(shape: Shape) -> Box:
    match shape:
        case Text():
            return text_box(shape)
        case Image():
            box = _turned_box(shape.centre, *images.half_sides(shape), shape.angle)
            return union([box, *map(box_of, shape.instead)])
        case Symbol():
            return around(shape.centre, shape.size / 2, shape.size / 2)
        case Group():
            return box_of(shape.clip) if shape.clip else union(list(map(box_of, shape.shapes)))
        case Circle():
            reach = shape.radius + (shape.pen.width / 2 if shape.pen else 0)
            return around(shape.centre, reach, reach)
        case _:
            return bounds(shape.points, shape.pen.width / 2 if shape.pen else 0)


def figure(item_id: int, layer: str, depth: int, shapes: list[Shape]) -> Figure:
    return Figure(
        item_id,
        layer,
        depth,
        tuple(shapes),
        box_of(shapes[0]) if len(shapes) == 1 else union(list(map(box_of, shapes))),
    )


def stacked(lines: list[str], first: Text) -> list[Text]:
    """Several lines in the style of `first`, centred together on its point."""
    angle = math.radians(first.angle)
    texts = []
    for index, line in enumerate(lines):
        down = (index - (len(lines) - 1) / 2) * first.size * LINE_SPACING
        centre = first.centre[0] - down * math.sin(angle), first.centre[1] + down * math.cos(angle)
        # Curved lines share the centre of their arcs.
        bend = first.bend / max(0.3, 1 - first.bend * down / first.size)
        texts.append(first._replace(text=line, centre=centre, bend=bend))
    return texts


def _course(course: Course, board: Map, game: Game) -> Drawn:
    kind = game.edge_kind(course.kind)
    lines, shapes = course_shapes(course, board, kind, game.tiled)
    depth = 100 + 10 * game.edges.index(kind)
    figures = (
        figure(course.id, "edges", ON_LAND_DEPTH if order is None else depth + order, [shape])
        for order, shape in shapes
    )
    return Drawn(course, tuple(figures), lines=tuple(map(tuple, lines)))


def _rounded_bends(route: list[Point], radius: float) -> tuple[Point, ...]:
    """Bends are rounded only a little, so that the line drawn is the line that is checked."""

    def towards(start: Point, end: Point) -> Point:
        share = min(0.5, radius / max(math.dist(start, end), 1e-9))
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    points = [route[0]]
    for before, bend, after in zip(route, route[1:], route[2:], strict=False):
        points += [points[-1], towards(bend, before), bend, towards(bend, after)]
    return (*points, points[-1], route[-1])


def _link(link: Link, board: Map, game: Game) -> Drawn:
    route, kind, unit = board.route(link), game.link_kind(link.kind), board.unit
    if not route:
        return Drawn(link)
    curve = _rounded_bends(route, 5 * unit)
    figures = [
        figure(link.id, "links", 300, [Curve(curve, scaled_pen(pen, unit)) for pen in kind.pens])
    ]
    if kind.badge and (text := kind.badge(link)):
        (x1, y1), (x2, y2) = max(pairwise(route), key=lambda leg: math.dist(*leg))
        centre, color = ((x1 + x2) / 2, (y1 + y2) / 2), kind.pens[-1].color
        size = min(2.8, 3.4 / max(fonts.width(text, 1, "bold"), 0.1)) * unit
        disc = Circle(centre, 2.2 * unit, "white", Pen(color, 0.3 * unit))
        number = Text(text, (centre[0], centre[1] + 0.04 * size), size, color, "bold")
        figures.append(figure(link.id, "links", 450, [disc, number]))
    return Drawn(link, tuple(figures), lines=(tuple(route),))


def _place(place: Place, board: Map, game: Game) -> Drawn:
    kind = game.place_kind(place.kind)
    drawing = kind.draw(place, board.position(place), board)
    shapes = [shape for shape in drawing if not isinstance(shape, Caption)]
    caption = next((shape for shape in drawing if isinstance(shape, Caption)), None)
    if not shapes and (art := maker_figures.hex_art(board, place)):
        return Drawn(place, (figure(place.id, "places", HEX_DEPTH - 1, [art]),), caption)
    if shapes and board.table("symbols"):
        box = union(list(map(box_of, shapes)))
        shapes, caption = maker_figures.with_place_art(board, place, shapes, box, caption)
    figures = (figure(place.id, "places", 420 - kind.radius, shapes),) if shapes else ()
    return Drawn(place, figures, caption)


def _label(label: Label) -> Drawn:
    lines = stacked(label.text.splitlines() or [""], maker_figures.label_style(label))
    return Drawn(label, (figure(label.id, "labels", 500, [*lines]),))


def _picture(picture: PlacedPicture, board: Map) -> Drawn:
    depth, shape = (
        390 if picture.on_top else UNDER_MARKS,
        maker_figures.picture_shape(board, picture),
    )
    return Drawn(picture, (figure(picture.id, "pictures", depth, [shape]),))


def draw_item(item: Item, board: Map, game: Game) -> Drawn:
    match item:
        case Place():
            return _place(item, board, game)
        case Course():
            return _course(item, board, game)
        case Link():
            return _link(item, board, game)
        case Label():
            return _label(item)
        case PlacedPicture():
            return _picture(item, board)
        case HexDetail() if game.hexes and (shapes := game.hexes.draw(item, board)):
            return Drawn(item, (figure(item.id, "places", HEX_DEPTH, list(shapes)),))
    return Drawn(item)

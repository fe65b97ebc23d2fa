"""What a game draws with: plain shapes in millimetres.

A colour is the name of one in the theme, such as "ink" or "city", or a literal "#rrggbb". An empty
colour draws nothing.
"""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from engine.board.hexes import Point

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Pen(NamedTuple):
    color: str
    width: float
    dash: tuple[float, ...] = ()
    """Lengths of dash and gap, in widths of the pen."""


class Gradient(NamedTuple):
    """Two colours or more, evenly spaced across the shape that it fills."""

    colors: tuple[str, ...]
    angle: float = 90.0
    """Degrees clockwise from left-to-right, so the usual one runs downward."""
    is_radial: bool = False


class Pattern(NamedTuple):
    """Lines or dots of some `width`, one every `pitch`, over a `ground` colour."""

    kind: Literal["stripes", "cross", "dots"]
    color: str
    pitch: float
    width: float
    angle: float = 45.0
    ground: str = ""


Fill = str | Gradient | Pattern


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: Fill = ""
    pen: Pen | None = None


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Fill = ""
    pen: Pen | None = None


class Line(NamedTuple):
    points: tuple[Point, ...]
    pen: Pen


class Curve(NamedTuple):
    """Quadratic arcs: a start, then a control point and an end for each."""

    points: tuple[Point, ...]
    pen: Pen | None = None
    fill: Fill = ""


class Text(NamedTuple):
    """One line, centred on a point, always shown as typed."""

    text: str
    centre: Point
    size: float
    color: str = "ink"
    face: str = "regular"
    """regular, bold, italic or title."""
    angle: float = 0.0
    halo: str = ""
    bend: float = 0.0
    """Radians that it turns through in a length of one `size`. Above 0 it is an arch."""


class Symbol(NamedTuple):
    """A bundled drawing, by its name in `resources/symbols`."""

    name: str
    centre: Point
    size: float
    color: str = "ink"


class ImageFile(NamedTuple):
    """A file that the map may show. Only `own_art.image_file` makes one."""

    path: Path
    version: tuple[tuple[int, int], ...]


class Image(NamedTuple):
    """A picture in its own colours, whose longer side is `size`."""

    source: str | ImageFile
    """A name is one of `goods.names()`, and never a path."""
    centre: Point
    size: float
    angle: float = 0.0
    opacity: float = 1.0
    instead: tuple["Shape", ...] = ()
    """What is drawn if the file turns out to be damaged."""


Area = Circle | Polygon | Curve


class Group(NamedTuple):
    """Shapes that are cut to one outline, or faded, together."""

    shapes: tuple["Shape", ...]
    clip: Area | None = None
    opacity: float = 1.0


Shape = Area | Line | Text | Symbol | Image | Group


class Caption(NamedTuple):
    """A label that finds its own place beside a point."""

    text: str
    size: float
    clearance: float
    """How far from the point the symbol that it names reaches."""
    face: str = "regular"
    color: str = "ink"
    badges: tuple[tuple[str, str], ...] = ()
    """Catalog and name of each icon to set beside it."""
    badges_inside: bool = False
    """Whether the symbol is large enough to hold a few of them."""
    offset: Point | None = None
    """Where it goes, from the point, if the game has found it a place."""
    room: float = 0.0
    """The widest that it may be, if that is not the usual."""


def bounds(points: tuple[Point, ...] | list[Point], margin: float = 0.0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def around(centre: Point, half_width: float, half_height: float) -> Box:
    x, y = centre
    return x - half_width, y - half_height, x + half_width, y + half_height


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def common(one: Box, other: Box) -> Box:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    return left, top, max(left, min(one[2], other[2])), max(top, min(one[3], other[3]))


def overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def contains(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def corners(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    (x, y), (x1, y1), (x2, y2) = point, start, end
    dx, dy = x2 - x1, y2 - y1
    share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) if dx or dy else 0.0
    share = min(1.0, max(0.0, share))
    return abs(complex(x - x1 - share * dx, y - y1 - share * dy))


def is_light(red: int, green: int, blue: int) -> bool:
    """Whether dark ink reads better on this colour than white does."""
    return 0.299 * red + 0.587 * green + 0.114 * blue >= 150


def scaled_pen(pen: Pen, scale: float) -> Pen:
    return Pen(pen.color, pen.width * scale, pen.dash)


def _scaled_fill(fill: Fill, scale: float) -> Fill:
    if isinstance(fill, Pattern):
        return fill._replace(pitch=fill.pitch * scale, width=fill.width * scale)
    return fill


def _at(point: Point, to: Point, scale: float) -> Point:
    return to[0] + point[0] * scale, to[1] + point[1] * scale


def _moved_area(area: Area, to: Point, scale: float) -> Area:
    pen, fill = area.pen and scaled_pen(area.pen, scale), _scaled_fill(area.fill, scale)
    if isinstance(area, Circle):
        return Circle(_at(area.centre, to, scale), area.radius * scale, fill, pen)
    return type(area)(tuple(_at(point, to, scale) for point in area.points), fill=fill, pen=pen)


def moved(shape: Shape, to: Point, scale: float) -> Shape:
    """A shape that was drawn about the origin, scaled and put down at a point."""
    match shape:
        case Image():
            instead = tuple(moved(each, to, scale) for each in shape.instead)
            centre, size = _at(shape.centre, to, scale), shape.size * scale
            return shape._replace(centre=centre, size=size, instead=instead)
        case Text() | Symbol():
            return shape._replace(centre=_at(shape.centre, to, scale), size=shape.size * scale)
        case Line():
            points = tuple(_at(point, to, scale) for point in shape.points)
            return Line(points, scaled_pen(shape.pen, scale))
        case Group():
            clip = shape.clip and _moved_area(shape.clip, to, scale)
            return Group(tuple(moved(s, to, scale) for s in shape.shapes), clip, shape.opacity)
        case _:
            return _moved_area(shape, to, scale)


def turned(shape: Shape, to: Point, radians: float) -> Shape:
    """An outline that was drawn about the origin, turned clockwise and put down at a point."""
    cos, sin = math.cos(radians), math.sin(radians)

    def at(point: Point) -> Point:
        return to[0] + point[0] * cos - point[1] * sin, to[1] + point[0] * sin + point[1] * cos

    if isinstance(shape, Circle):
        return shape._replace(centre=at(shape.centre))
    assert isinstance(shape, Polygon | Line | Curve)
    return shape._replace(points=tuple(map(at, shape.points)))


def ungrouped(shapes: Iterable[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        yield from ungrouped(shape.shapes) if isinstance(shape, Group) else (shape,)

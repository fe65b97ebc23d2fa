"""The small map on a card: one picture of the board for all cards, and pins drawn over it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from engine.board.grid import NO_CELL, SEA
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import (
    Box,
    Circle,
    Line,
    Pen,
    Polygon,
    Shape,
    Text,
    around,
    corners,
    middle,
)
from engine.plugin.pieces import Locator, Pin
from engine.plugin.registry import game_named
from engine.render.brush import Brush, rect
from engine.render.painter import RenderOptions
from engine.render.pictures import image_of
from engine.render.print.card_pictures import paint_image
from engine.render.scene import build_scene
from engine.render.theme import Theme

_DPI = 400
_LONGEST_SIDE = 1600
_MOST_NUMBERED = 40
_PLAIN_UP_TO_MM = 100


def _apart(spots: list[Point], radii: list[float], box: Box) -> list[Point]:
    """Pushed apart until none covers another, and kept inside the box. The smaller moves more."""
    points = [complex(*spot) for spot in spots]
    for _ in range(12):
        points = [
            complex(
                min(max(point.real, box[0] + radius), box[2] - radius),
                min(max(point.imag, box[1] + radius), box[3] - radius),
            )
            for point, radius in zip(points, radii, strict=True)
        ]
        is_clear = True
        for one, other in combinations(range(len(points)), 2):
            between = points[other] - points[one] or complex(0.01, 0.01 * other)
            if abs(between) < 0.97 * (gap := radii[one] + radii[other]):
                push, is_clear = between * (gap / abs(between) - 1), False
                share = radii[other] ** 4 / (radii[one] ** 4 + radii[other] ** 4)
                points[one] -= push * share
                points[other] += push * (1 - share)
        if is_clear:
            break
    return [(point.real, point.imag) for point in points]


def _rims(board: Map) -> Sequence[str]:
    """The ground along the left, right, top and bottom, with `~` for sea."""
    if board.grid:
        rows = board.grid.rows
        return "".join(row[0] for row in rows), "".join(row[-1] for row in rows), rows[0], rows[-1]
    import shapely

    from engine.geo import outlines
    from engine.geo.earth import earth_of

    if not (earth := earth_of(board)):
        return (".",) * 4

    land, (width, height) = outlines.land(earth, board.size), board.size
    shares = [(n + 0.5) / 20 for n in range(20)]
    sides = [[(x, share * height) for share in shares] for x in (1, width - 1)]
    sides += [[(share * width, y) for share in shares] for y in (1, height - 1)]
    return ["".join("~."[int(dry)] for dry in shapely.contains_xy(land, side)) for side in sides]


def _ground_of(rim: str) -> str:
    """Empty if it is mixed: any one colour beyond it would make up a straight coast."""
    shares = Counter({SEA: "sea", NO_CELL: ""}.get(letter, "land") for letter in rim)
    ((ground, count),) = shares.most_common(1)
    return ground if count >= 0.85 * len(rim) else ""


class Locators:
    def __init__(self, board: Map, theme: Theme) -> None:
        self._board, self._images = board, dict[int, QImage]()
        colors = {ground: theme.value(f"cards.map_{ground}") for ground in ("land", "sea")}
        # On a card, relief and shallows would hide the pins, and take longer than all the cards.
        plain = replace(theme, colors={**theme.colors, **colors}, washes=False, bands=())
        self._full = theme
        self._theme = theme if game_named(board.game).tiled else plain
        self._rims = [_ground_of(rim) for rim in _rims(board)]
        """What runs on beyond each side, to fill a box of another shape."""

    def _image(self, width_mm: float) -> QImage:
        width, height = self._board.size
        pixels = min(width_mm * _DPI / 25.4, _LONGEST_SIDE * min(1.0, width / height))
        pixels = 50 * math.ceil(pixels / 50)
        if pixels not in self._images:
            bare = replace(self._board, places=(), links=(), labels=(), cards=())
            # With the places gone, their layer holds only what is printed on hexes.
            hidden = frozenset({"links", "labels", "legend", "frame"})
            hidden |= set() if game_named(bare.game).tiled else {"marks"}
            size = QSize(pixels, max(1, round(pixels * height / width)))
            theme = self._full if width_mm > _PLAIN_UP_TO_MM else self._theme
            scene = build_scene(bare, most_to_label=-1, theme=theme)
            image = image_of(scene, (0, 0, width, height), size, RenderOptions(theme, hidden))
            with QPainter(image) as painter:
                painter.scale(pixels / width, pixels / width)
                dot = min(
                    0.3 * width / width_mm,
                    0.1 * math.sqrt(width * height / (len(self._board.places) + 1)),
                )
                spots = () if self._board.hexes else map(self._board.position, self._board.places)
                Brush(painter, self._theme).draw(
                    Circle(spot, dot, "cards.writing") for spot in spots
                )
            self._images[pixels] = image
        return self._images[pixels]

    def paint(self, brush: Brush, locator: Locator) -> None:
        painter, room, (width, height) = brush.painter, rect(locator.box), self._board.size
        scale = min(room.width() / width, room.height() / height)
        target = rect((0, 0, width * scale, height * scale))
        target.moveCenter(room.center())
        sides = (0, 1) if target.width() < room.width() - 0.01 else (2, 3)
        runs_on = all(self._rims[side] for side in sides)
        frame = QPainterPath()
        frame.addRoundedRect(room if runs_on else target, 1.5, 1.5)

        def on_card(point: Point) -> Point:
            return target.left() + point[0] * scale, target.top() + point[1] * scale

        painter.save()
        painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
        (left, top, right, bottom), (x, y) = locator.box, middle(locator.box[:2], locator.box[2:])
        halves = (
            (left, top, x, bottom),
            (x, top, right, bottom),
            (left, top, right, y),
            (left, y, right, bottom),
        )
        for side in sides if runs_on else ():
            painter.fillRect(rect(halves[side]), self._theme.color(self._rims[side]))
        paint_image(painter, target, self._image(target.width()))
        painter.setOpacity(0.28)
        brush.draw(
            Circle(on_card(p.spot), p.reach * scale, p.color) for p in locator.pins if p.reach
        )
        painter.setOpacity(1)
        pen = Pen(locator.color, 0.7)
        brush.draw(Line((on_card(start), on_card(end)), pen) for start, end in locator.lines)
        painter.restore()
        painter.strokePath(frame, brush.pen(Pen("coast", 0.2)))
        radius = min(1.9, min(room.width(), room.height()) / 14)
        pins = [pin._replace(spot=on_card(pin.spot)) for pin in locator.pins]
        brush.draw(_pins(pins, radius, locator.box))


def _pins(pins: list[Pin], radius: float, box: Box) -> Iterator[Shape]:
    """Suppliers give way to the places that want their goods, and lie under them."""
    rim = Pen("white", radius * 0.16)
    for pin in (pin for pin in pins if not pin.text):
        if pin.is_supplier:
            yield _square(pin.spot, radius * 0.45, pin.color)
        else:
            yield Circle(pin.spot, radius * 0.55, pin.color, rim)
    numbered = [pin for pin in pins if pin.text][:_MOST_NUMBERED]
    radii = [radius * (0.8 if pin.is_supplier else 1.07) for pin in numbered]
    spots = _apart([pin.spot for pin in numbered], radii, box)
    placed = list(zip(numbered, spots, strict=True))[::-1]
    for pin, spot in placed:
        if math.dist(pin.spot, spot) > radius:
            yield Line((pin.spot, spot), Pen(pin.color, radius * 0.14))
    for pin, (x, y) in placed:
        if pin.is_supplier:
            yield _square((x, y), radius * 0.66, pin.color)
            yield Text(pin.text, (x, y + radius * 0.03), radius * 1.15, pin.color, "bold")
        else:
            # A dot is the round end of a line, which takes less room than a circle in a PDF.
            for color, reach in (("white", 1.08), (pin.color, 0.92)):
                yield Line(((x, y), (x + 0.01, y)), Pen(color, 2 * radius * reach))
            yield Text(pin.text, (x, y + radius * 0.04), radius * 1.35, "white", "bold")


def _square(centre: Point, half: float, color: str) -> Polygon:
    return Polygon(corners(around(centre, half, half)), "white", Pen(color, half * 0.2))

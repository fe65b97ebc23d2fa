"""The title and the legend as plaques, about the origin, and the frame round a board."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.hexes import Point
from engine.board.shapes import (
    Box,
    Curve,
    Gradient,
    Line,
    Pen,
    Polygon,
    Shape,
    Text,
    around,
    contains,
    corners,
    grown,
    middle,
    moved,
    overlap,
)
from engine.plugin.game import LegendEntry
from engine.render import fonts
from engine.render.brush import squeezed, text_at
from engine.render.figures import stacked

_ROW, _TEXT, _SAMPLE, _GAP, _PAD = 8.6, 3.3, 9.0, 3.5, 6.5
_LONGEST_ENTRY = 60
_FRAME, _FRAME_STEP = 2.6, 25


class Plaque(NamedTuple):
    shapes: tuple[Shape, ...]
    size: Point

    def scaled(self, scale: float) -> "Plaque":
        shapes = tuple(moved(shape, (0, 0), scale) for shape in self.shapes)
        return Plaque(shapes, (self.size[0] * scale, self.size[1] * scale))


def _notched(box: Box, notch: float) -> tuple[Point, ...]:
    """The points of a `Curve` round a box with a bite out of each corner."""
    points: list[Point] = []
    for (x, y), (dx, dy) in zip(corners(box), ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True):
        ends = [(x, y + dy * notch), (x + dx * notch, y)][:: dx * dy]
        points += [middle(points[-1], ends[0])] if points else []
        points += [ends[0], (x + 0.92 * dx * notch, y + 0.92 * dy * notch), ends[1]]
    return (*points, middle(points[-1], points[0]), points[0])


def _plaque(contents: Sequence[Shape], width: float, height: float, notch: float) -> Plaque:
    box = around((0, 0), width / 2, height / 2)
    paper = Curve(_notched(box, notch), Pen("frame", 0.6), Gradient(("badge", "card", "plaque")))
    shadow = moved(Curve(paper.points, fill="shadow"), (0.7, 0.9), 1)
    trim = Curve(_notched(grown(box, -1.5), notch), Pen("trim", 0.3))
    return Plaque((shadow, paper, trim, *contents), (width + 2, height + 2))


def _rule(y: float, half: float) -> Iterator[Shape]:
    for side in (-1, 1):
        yield Polygon(((side * 3, y - 0.25), (side * half, y), (side * 3, y + 0.25)), "trim")
    yield Polygon(((-1.8, y), (0, y - 1.1), (1.8, y), (0, y + 1.1)), "trim")


def title_plaque(title: str, subtitle: str, room: float) -> Plaque:
    lines, size = fonts.fitted(title, 15, "title", room)
    widest = max(
        fonts.width(subtitle, 4.6, "italic"), *(fonts.width(t, size, "title") for t in lines)
    )
    width, height = widest + 24, len(lines) * size * 1.15 + 25
    bottom = height / 2
    contents = [
        *stacked(lines, Text("", (0, -6), size, "frame", "title")),
        *_rule(bottom - 14, widest * 0.42),
        Text(subtitle, (0, bottom - 8.4), 4.6, "muted", "italic"),
    ]
    return _plaque(contents, width, height, 5)


def legend_plaque(groups: Sequence[Sequence[LegendEntry]], credit: str, columns: int) -> Plaque:
    """Each group in columns of its own, read downward."""
    tables = []
    for entries in filter(None, groups):
        rows = math.ceil(len(entries) / columns)
        tables.append([entries[start : start + rows] for start in range(0, len(entries), rows)])

    def width_of(column: Sequence[LegendEntry]) -> float:
        texts = (fonts.width(fonts.one_line(entry.text), _TEXT) for entry in column)
        return _SAMPLE + min(_LONGEST_ENTRY, max(texts)) + _GAP

    width = max((sum(map(width_of, table)) - _GAP for table in tables), default=60)
    contents: list[Shape] = []
    y = 0.0
    for table in tables:
        if y:
            contents.append(Line(((0, y + 1), (width, y + 1)), Pen("trim", 0.25)))
            y += 2
        x, spare = 0.0, (width + _GAP - sum(map(width_of, table))) / len(table)
        for column in table:
            for row, entry in enumerate(column):
                level = y + (row + 0.5) * _ROW
                size = squeezed(entry.text, _TEXT, "regular", _LONGEST_ENTRY)
                contents += [moved(shape, (x + 3.8, level), 1) for shape in entry.sample]
                contents.append(text_at(entry.text, x + _SAMPLE, level, size))
            x += width_of(column) + spare
        y += len(table[0]) * _ROW
    for line in fonts.wrapped(credit, 2.1, "italic", width) if credit else ():
        contents.append(Text(line, (width / 2, y + 2), 2.1, "muted", "italic"))
        y += 2.7
    centred = [moved(shape, (-width / 2, -y / 2), 1) for shape in contents]
    return _plaque(centred, width + 2 * _PAD, y + 1.5 * _PAD, 3)


def frame(size: Point, unit: float, within: Box) -> Iterator[Shape]:
    """Just inside the board's edge, in light and dark bars like a chart's."""
    area, wide = (0.0, 0.0, *size), _FRAME * unit
    inner = grown(area, -wide - unit)
    if contains(inner, within[:2]) and contains(inner, within[2:]):
        return
    yield Polygon(corners(grown(area, -wide / 2)), pen=Pen("card", wide * 0.9))
    for axis, length in enumerate(size):
        count = 2 * round((length / (_FRAME_STEP * unit) - 1) / 2) + 1
        step = (length - 2 * wide) / max(1, count)
        for start in (wide + index * step for index in range(1, count, 2)):
            for across in (0.42 * wide, size[1 - axis] - wide):
                bar = (start, across, start + step, across + 0.58 * wide)
                bar = (bar[1], bar[0], bar[3], bar[2]) if axis else bar
                if overlap(bar, within):
                    yield Polygon(corners(bar), "wash:frame")
    for inset, pen in (
        (0.1, Pen("frame", 0.55)),
        (0.42, Pen("frame", 0.15)),
        (1, Pen("frame", 0.25)),
    ):
        yield Polygon(corners(grown(area, -inset * wide)), pen=Pen(pen.color, pen.width * unit))

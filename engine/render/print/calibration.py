"""A two-sided sheet that shows how far a printer puts the back from the front."""

from collections.abc import Iterator

from engine.board.hexes import Point
from engine.board.shapes import Line, Pen, Shape, Text
from engine.render import fonts
from engine.render.brush import text_at
from engine.render.page_marks import ruler

_STEPS = [step / 2 for step in range(-10, 11)]
_PITCH_MM = 8.0
_PEN = Pen("cards.measure", 0.25)


def _spots(paper: Point, axis: int) -> Iterator[tuple[float, Point]]:
    """Each shift that is tried, and where its mark is on the front."""
    for index, step in enumerate(_STEPS):
        along = (index - len(_STEPS) // 2) * _PITCH_MM
        yield step, (paper[0] / 2 + along, 30) if axis == 0 else (30, paper[1] / 2 + along)


def _mark(spot: Point, axis: int, start: float, end: float) -> Line:
    x, y = spot
    return Line(
        ((x, y + start), (x, y + end)) if axis == 0 else ((x + start, y), (x + end, y)), _PEN
    )


def _text(paper: Point, heading: str, lines: list[str]) -> Iterator[Shape]:
    left, y = 55.0, paper[1] / 2 - 35
    yield text_at(heading, left, y, 7, "title")
    y += 5
    for text in lines:
        y += 2
        for line in fonts.wrapped(text, 3.8, "regular", paper[0] - 2 * left):
            yield text_at(line, left, y := y + 5.6, 3.8)


def front(paper: Point, sides: str) -> list[Shape]:
    steps = [
        f"1. Print both pages on one sheet, at 100% or “actual size”, turned on the "
        f"{sides.replace('-', ' ')}.",
        "2. Measure the ruler below. Then turn the sheet over and hold it against a light.",
    ]
    marks = [_mark(spot, axis, -7, 7) for axis in (0, 1) for _, spot in _spots(paper, axis)]
    return [*marks, *_text(paper, "Calibration: front", steps), *ruler(paper)]


def back(paper: Point, sides: str, shift: Point) -> list[Shape]:
    shapes: list[Shape] = []
    for axis, name in enumerate(("Right", "Down")):
        for step, (x, y) in _spots(paper, axis):
            x, y = (x, paper[1] - y) if sides == "short-edge" else (paper[0] - x, y)
            spot = (x + step, y) if axis == 0 else (x, y + step)
            shapes += [_mark(spot, axis, -9, -3), _mark(spot, axis, 3, 9)]
            figure = f"{step:+g}" if step else "0"
            at = (spot[0], y - 12) if axis == 0 else (x - 15, spot[1])
            shapes.append(Text(figure.replace("-", "−"), at, 2.7, face="bold"))
            if not step:
                at = (x, y + 13) if axis == 0 else (x + 16, y)
                shapes.append(Text(name, at, 4, face="title"))
    steps = [
        "3. In each of the two rows, find the broken mark that the front’s line runs straight "
        "through. Its figure is the shift in millimetres.",
        "4. Enter the two figures in the print window, or as --shift=RIGHT,DOWN. They are "
        "remembered for this way of turning the sheet.",
        f"The shift is now {shift[0]:g} right and {shift[1]:g} down. This sheet does not use it.",
    ]
    return [*shapes, *_text(paper, "Calibration: back", steps)]

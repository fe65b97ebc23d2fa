"""The colours of tiles and phases, and the mark that tells each without its colour."""

from engine.board.hexes import Point
from engine.board.shapes import Circle, Curve, Line, Pen, Polygon, Shape, moved
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.track import DIESEL

FILLS = {name: f"18xx.{name}" for name in HEX_COLORS if name != "white"} | {DIESEL: "white"}
_PIPS = {"yellow": 1, "green": 2, "brown": 3, "gray": 4}
DARK = {"blue", "brown", "purple"}


def _mark(color: str, ink: str) -> list[Shape]:
    """About the origin, at most 4 wide and 1 tall."""
    pen, count = Pen(ink, 0.3), _PIPS.get(color, 0)
    wave = (-1.5, 0), (-1, -0.8), (-0.5, 0), (0, 0.8), (0.5, 0), (1, -0.8), (1.5, 0)
    others: dict[str, list[Shape]] = {
        "beige": [Circle((0, 0), 0.42, pen=pen._replace(width=0.2))],
        "blue": [Curve(wave, pen)],
        "purple": [Polygon(((-0.7, 0.5), (0, -0.6), (0.7, 0.5)), ink)],
        "orange": [Line(((-0.5, -y), (0.5, y)), pen) for y in (-0.5, 0.5)],
    }
    pips: list[Shape] = [Circle((n - (count - 1) / 2, 0), 0.37, ink) for n in range(count)]
    return others.get(color, pips)


def phase_mark(color: str, centre: Point, height: float) -> list[Shape]:
    """To stand on its own colour. Red has none: its pale middle in a dark rim tells it."""
    ink = "18xx.mark_on_dark" if color in DARK else "18xx.rail"
    return [moved(shape, centre, height) for shape in _mark(color, ink)]


def swatch(color: str, centre: Point, height: float, width: float) -> list[Shape]:
    """A strip of the colour with its mark."""
    x, y = centre
    ends = (x - (width - height) / 2, y), (x + (width - height) / 2, y)
    mark = phase_mark(color, centre, min(height * 0.5, width / 4.8))
    return [Line(ends, Pen(FILLS[color], height)), *mark]

"""A key beside the board: a figure between two coloured strokes pays for joining such exits."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Edge, Point, edge_of
from engine.core.fields import Values
from engine.games.rails18xx.maker.hex_contents import HexContents
from engine.games.rails18xx.maker.source import JsonObject, spaced
from engine.games.rails18xx.track import PHASES

_MOST_FIGURES = 50


@dataclass(frozen=True)
class Stroke:
    middle: Point
    color: str
    name: str


def color_word(color: str) -> str:
    """Such as "Dark red" for `borderDarkRed`."""
    return spaced(color[:40]).removeprefix("border ").capitalize()


class ColorKey:
    def __init__(self, faces: Mapping[Cell, HexContents], grid: Grid) -> None:
        self._faces, self._grid = faces, grid
        self.strokes: list[Stroke] = []
        self.exits: dict[str, set[Cell]] = defaultdict(set)
        """Off-board hexes beside the board, by the colour of the line that their track crosses."""
        self.read: set[JsonObject] = set()
        """The hexes whose figures have become bonuses."""

    def add_exits(self, color: str, edges: list[Edge]) -> bool:
        """Whether each of a line's edges leads to an off-board hex that is no hex of the board."""
        beside = {
            edge: cell
            for edge in edges
            for cell in edge
            if (face := self._faces.get(cell)) and face.area and self._grid.terrain(cell) == NO_CELL
            for piece in face.pieces
            for side in piece.sides
            if side is not None and edge_of(cell, self._grid.sides(cell)[side]) == edge
        }
        if not color or not edges or set(edges) != beside.keys():
            return False
        self.exits[color].update(beside.values())
        return True

    def _ends(self, at: Point) -> tuple[str, str] | None:
        """The colours of the nearest strokes to its left and right."""
        level = [
            stroke
            for stroke in self.strokes
            if stroke.color in self.exits and abs(stroke.middle[1] - at[1]) < self._grid.size_mm / 4
        ]
        level.sort(key=lambda stroke: math.dist(stroke.middle, at))
        left = next((stroke.color for stroke in level if stroke.middle[0] < at[0]), "")
        right = next((stroke.color for stroke in level if stroke.middle[0] > at[0]), "")
        return (left, right) if left and right and left != right else None

    def rows(self, beside: Iterable[tuple[complex, HexContents]]) -> Iterator[Values]:
        """From what is drawn beside the board, each with its centre.

        A figure on a later colour pays in place of the earlier, so its row has the difference.
        """
        figures = [(centre, face, badge) for centre, face in beside for badge in face.badges]
        by_ends: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        for centre, face, badge in figures[:_MOST_FIGURES]:
            at = centre + badge.at * self._grid.size_mm / 2
            if ends := self._ends((at.real, at.imag)):
                by_ends[ends][badge.color if badge.color in PHASES else PHASES[0]] = badge.pays
                self.read.add(face.source)
        for ends, by_phase in by_ends.items():
            name, before = " to ".join(map(color_word, ends)).capitalize(), 0
            needs = [sorted(self.exits[color]) for color in ends]
            for phase in filter(by_phase.__contains__, PHASES):
                if (more := by_phase[phase] - before) > 0:
                    when = {"from_color": phase} if phase != PHASES[0] else {}
                    told = f"{name}, on top of that" if before else name
                    yield {"name": told, "pays": more, "needs": needs, **when}
                    before += more

"""Cutting a board into pages at true size."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from engine.board import shapes
from engine.board.hexes import Point
from engine.board.shapes import Box
from engine.components.imposition import PAPERS
from engine.core.errors import BoardwrightError
from engine.core.names import letters

JOINS = ("overlap", "butt")
OVERLAP_MM = 10.0
SIDE_MM, TOP_MM, BOTTOM_MM = 11.0, 13.0, 17.0
"""Margins. They hold the marks and the ruler, inside what a home printer can reach."""
MAX_PAGES = 2000
MAX_SHEET_MM = 5080.0
"""200 inches, the largest page that PDF readers open."""
_NARROWEST_SHEET_MM = 190.0


@dataclass(frozen=True)
class Page:
    row: int
    column: int
    box: Box
    """The part of the board that it shows."""

    @property
    def row_name(self) -> str:
        return letters(self.row)

    @property
    def name(self) -> str:
        return f"{self.row_name}{self.column + 1}"


@dataclass(frozen=True)
class Plan:
    paper: Point
    """Width and height, as the page is turned."""
    overlap: float
    pages: tuple[Page, ...]
    blanks: tuple[Box, ...] = ()
    """The parts of the sheet that are on no page, because nothing is there but sea."""

    def covers_rim_of(self, box: Box) -> bool:
        touching = (blank for blank in self.blanks if shapes.overlap(blank, box))
        return shapes.union([box, *touching]) == box

    def neighbour(self, page: Page, down: int, right: int) -> Page | None:
        wanted = (page.row + down, page.column + right)
        return next((other for other in self.pages if (other.row, other.column) == wanted), None)


def _starts(low: float, high: float, room: float, overlap: float) -> list[float]:
    """Spare room is shared between both ends, so that no page holds a mere sliver."""
    count = max(1, math.ceil((high - low - overlap) / (room - overlap) - 1e-9))
    spare = count * (room - overlap) + overlap - (high - low)
    return [low - spare / 2 + index * (room - overlap) for index in range(count)]


def _tiled(
    sheet: Box, paper: Point, overlap: float, is_blank: Callable[[Box], bool]
) -> Plan | None:
    width, height = paper[0] - 2 * SIDE_MM, paper[1] - TOP_MM - BOTTOM_MM
    lefts, tops = (
        _starts(sheet[0], sheet[2], width, overlap),
        _starts(sheet[1], sheet[3], height, overlap),
    )
    if len(lefts) * len(tops) > MAX_PAGES:
        return None
    pages = [
        Page(row, column, (left, top, left + width, top + height))
        for row, top in enumerate(tops)
        for column, left in enumerate(lefts)
    ]

    def own(page: Page) -> Box:
        """The strips at its top and left are on the pages before it too."""
        left, top, right, bottom = page.box
        left += overlap if page.column else 0
        top += overlap if page.row else 0
        return left, top, right, bottom

    kept: dict[tuple[int, int], Page] = {}
    for page in reversed(pages):
        # What lies only in a strip for glue is shown by the page that covers the strip.
        left, top, right, bottom = own(page)
        right -= overlap if (page.row, page.column + 1) in kept else 0
        bottom -= overlap if (page.row + 1, page.column) in kept else 0
        if not is_blank((left, top, right, bottom)):
            kept[page.row, page.column] = page
    needed = dict.fromkeys(reversed(kept.values()) if kept else pages[:1])
    return Plan(paper, overlap, tuple(needed), tuple(own(p) for p in pages if p not in needed))


def plan_pages(sheet: Box, paper: str, join: str, is_blank: Callable[[Box], bool]) -> Plan:
    """The pages for a sheet, on paper turned whichever way needs fewer."""
    if paper == "single":
        size = (
            math.ceil(max(_NARROWEST_SHEET_MM, sheet[2] - sheet[0] + 2 * SIDE_MM)),
            math.ceil(sheet[3] - sheet[1] + TOP_MM + BOTTOM_MM),
        )
        if max(size) > MAX_SHEET_MM:
            raise BoardwrightError(
                f"One sheet would be {size[0]:,} by {size[1]:,} mm, past PDF's limit of "
                f"{MAX_SHEET_MM:,.0f} mm. Print on A3, or make the hexes smaller."
            )
        ways, overlap = [(float(size[0]), float(size[1]))], 0.0
    else:
        ways, overlap = (
            [PAPERS[paper], PAPERS[paper][::-1]],
            OVERLAP_MM if join == "overlap" else 0.0,
        )
    plans = [plan for way in ways if (plan := _tiled(sheet, way, overlap, is_blank))]
    if not plans:
        raise BoardwrightError(
            f"This board would take more than the limit of {MAX_PAGES:,} pages. "
            "Make the hexes smaller, or choose larger paper."
        )
    return min(plans, key=lambda plan: len(plan.pages))

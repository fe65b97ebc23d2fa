"""Where pieces lie on a sheet, and where their backs must lie to be behind them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Point
from engine.components.settings import Settings
from engine.core.errors import BoardwrightError
from engine.plugin.pieces import Cut, hex_cut

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
_TOKEN_BLEED_MM = 1.0
_FOLD_GAP_MM = 3.0
"""Between a piece and the fold, so that the crease is cut away."""


class Slot(NamedTuple):
    centre: Point
    angle: float = 0.0
    """Clockwise, in degrees."""


@dataclass(frozen=True)
class SheetLayout:
    """The same for every sheet of a set, however many of its slots are used."""

    paper: Point
    cut: Cut
    slots: tuple[Slot, ...]
    bleed: float
    sides: str
    """As in the settings, or `fronts` for pieces that have no backs."""
    is_shared: bool
    """Whether neighbours touch, so that one cut serves both."""

    def back_of(self, slot: Slot) -> Slot:
        """On the next page, or beyond the fold. Two-sided sheets are always upright."""
        (x, y), (width, height) = slot.centre, self.paper
        if self.sides == "short-edge":
            return Slot((x, height - y), 180 - slot.angle)
        return Slot((width - x, y), -slot.angle)

    def outline(self, slot: Slot) -> list[Point]:
        cos, sin = math.cos(math.radians(slot.angle)), math.sin(math.radians(slot.angle))
        (left, top), cut = slot.centre, self.cut
        about_centre = ((x - cut.width / 2, y - cut.height / 2) for x, y in cut.corners)
        return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in about_centre]


def _fitting(room: float, size: float, pitch: float) -> int:
    return max(0, math.floor((room - size) / pitch + 1e-6) + 1)


def _rows(room: Point, size: Point, gap: float, angle: float) -> tuple[list[Slot], Point]:
    """Slots from the origin, and the width and height that they take."""
    across, down = (_fitting(r, side, side + gap) for r, side in zip(room, size, strict=True))
    slots = [
        Slot((size[0] / 2 + column * (size[0] + gap), size[1] / 2 + row * (size[1] + gap)), angle)
        for row in range(down)
        for column in range(across)
    ]
    return slots, (across * (size[0] + gap) - gap, down * (size[1] + gap) - gap)


def _hex_rows(room: Point, cut: Cut) -> tuple[list[Slot], Point]:
    """Point to point, every other row shifted by half: all cuts then run straight across."""
    _, width, height = hex_cut(min(cut.width, cut.height))
    slots = [
        Slot(
            ((column + (1 + row % 2) / 2) * width, (row + 0.5) * height),
            30 if cut.height > cut.width else 0,
        )
        for row in range(_fitting(room[1], height, height))
        for column in range(_fitting(room[0] - row % 2 * width / 2, width, width))
    ]
    right, bottom = (max((slot.centre[axis] for slot in slots), default=0) for axis in (0, 1))
    return slots, (right + width / 2, bottom + height / 2)


def impose(cut: Cut, settings: Settings, has_backs: bool, what: str) -> SheetLayout:
    """As many as fit, centred. `what` names the pieces if none does."""
    upright = PAPERS.get(settings.paper, PAPERS["a4"])
    sides = settings.sides if has_backs else "fronts"
    is_token = cut.shape in ("round", "square")
    bleed = (
        0 if cut.shape == "page" else min(settings.bleed_mm, _TOKEN_BLEED_MM if is_token else 99)
    )
    is_shared = cut.shape != "round" and (settings.cuts == "shared" or cut.shape == "hex")
    # Between shared cuts there is no bleed, and around them as much as the margin leaves.
    rim = 0 if is_shared else bleed
    gap = 2 * rim + (1 if cut.shape == "round" else 0)
    grids = []
    for paper in (upright, upright[::-1]) if sides in ("fronts", "fold") else (upright,):
        width, height = (side - 2 * (settings.margin_mm + rim) for side in paper)
        fold_gap = max(_FOLD_GAP_MM, bleed)
        room = (width / 2 - fold_gap if sides == "fold" else width), height
        ways = [_hex_rows(room, cut)] if cut.shape == "hex" else [_rows(room, cut[1:], gap, 0)]
        if cut.shape == "card" and sides != "fronts":
            ways.append(_rows(room, (cut.height, cut.width), gap, 90))
        for slots, (wide, high) in ways:
            left = paper[0] / 2 - (wide + fold_gap if sides == "fold" else wide / 2)
            top = (paper[1] - high) / 2
            placed = tuple(Slot((left + x, top + y), angle) for (x, y), angle in slots)
            grids.append(SheetLayout(paper, cut, placed, bleed, sides, is_shared))
    best = max(grids, key=lambda grid: len(grid.slots))
    if not best.slots:
        raise BoardwrightError(
            f"{what} of {cut.width:g} by {cut.height:g} mm do not fit on the paper"
            f"{' when it is folded' if sides == 'fold' else ''}. Choose larger paper, "
            "a smaller size, or less bleed or margin."
        )
    return best

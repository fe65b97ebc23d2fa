"""A sheet of cards or pieces, with its marks for cutting and folding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.board.hexes import Point
from engine.board.shapes import Box, Circle, Line, Pen, Shape, Text, bounds, grown
from engine.components.imposition import SheetLayout, Slot
from engine.components.settings import Settings
from engine.plugin.pieces import Piece, PieceSide
from engine.render.brush import Brush, rect, squeezed
from engine.render.print.card_painter import CardPainter

_CUT = Pen("cards.cut", 0.1)
_MARK = Pen("ink", 0.15)
_MARK_MM, _SHORTEST_MARK_MM, _CAPTION_MM = 4.0, 1.8, 3.2


class _Strips(NamedTuple):
    """Where the caption starts and the ruler ends, across the sheet (axis 0) or down it."""

    axis: int
    near: float
    far: float
    in_margins: bool


@dataclass(frozen=True)
class CardSheet:
    grid: SheetLayout
    pieces: Sequence[Piece]
    caption: str
    settings: Settings
    shift: Point
    card_painter: CardPainter

    @property
    def _printable(self) -> Box:
        return grown((0, 0, *self.grid.paper), -self.settings.margin_mm)

    @property
    def _used(self) -> Sequence[Slot]:
        return self.grid.slots[: len(self.pieces)]

    def paint_front(self, painter: QPainter) -> None:
        brush, grid = Brush(painter, self.card_painter.theme), self.grid
        self._paint_faces(brush, list(zip(self._used, (p.front for p in self.pieces), strict=True)))
        if grid.sides == "fold":
            self._paint_backs(brush)
            x, (_, top, _, bottom) = grid.paper[0] / 2, self._printable
            brush.draw([Line(((x, top + 0.2), (x, bottom - 0.2)), Pen("muted", 0.2, dash=(10, 8)))])
        if grid.cut.shape != "page":
            brush.draw([*self._cut_marks(), *self._captions()])

    def paint_back(self, painter: QPainter) -> None:
        self._paint_backs(Brush(painter, self.card_painter.theme), self.shift)

    def _paint_backs(self, brush: Brush, shift: Point = (0.0, 0.0)) -> None:
        placed = []
        for slot, piece in zip(self._used, self.pieces, strict=True):
            (x, y), angle = self.grid.back_of(slot)
            if piece.back:
                placed.append((Slot((x + shift[0], y + shift[1]), angle), piece.back))
        self._paint_faces(brush, placed)

    @contextmanager
    def _at(self, painter: QPainter, slot: Slot) -> Iterator[None]:
        painter.save()
        painter.translate(*slot.centre)
        painter.rotate(slot.angle)
        painter.translate(-self.grid.cut.width / 2, -self.grid.cut.height / 2)
        yield
        painter.restore()

    def _paint_faces(self, brush: Brush, placed: Sequence[tuple[Slot, PieceSide]]) -> None:
        painter, grid = brush.painter, self.grid
        painter.save()
        painter.setClipRect(rect(self._printable), Qt.ClipOperation.IntersectClip)
        # Pieces that touch have bleed only where no neighbour will cover it.
        for slot, face in placed if grid.is_shared and self.card_painter.theme.washes else ():
            with self._at(painter, slot):
                self.card_painter.paint_bleed(brush, face, grid.cut, grid.bleed)
        for slot, face in placed:
            with self._at(painter, slot):
                self.card_painter.paint(brush, face, grid.cut, 0 if grid.is_shared else grid.bleed)
                if self.settings.guides:
                    self.card_painter.paint_guide(brush, grid.cut, self.settings.safe_mm)
        painter.restore()

    def _cut_marks(self) -> Iterator[Shape]:
        grid = self.grid
        if grid.cut.shape == "round":
            yield from (Circle(slot.centre, grid.cut.width / 2, pen=_CUT) for slot in self._used)
        elif grid.cut.shape == "hex":
            yield from self._hex_cuts()
        else:
            for slot in self._used if grid.is_shared else ():
                corners = grid.outline(slot)
                yield Line((*corners, corners[0]), _CUT)
            yield from self._crop_marks()

    def _crop_marks(self) -> Iterator[Shape]:
        """Around the whole grid, and with a bleed each, also where four cards meet."""
        corners = [corner for slot in self.grid.slots for corner in self.grid.outline(slot)]
        box, room = bounds(corners), list(grown(self._printable, -0.1))
        if (strips := self._strips()) and strips.in_margins:
            room[strips.axis] = max(room[strips.axis], strips.near + _CAPTION_MM)
            room[strips.axis + 2] = self.grid.paper[strips.axis] - room[strips.axis]
        for axis in (0, 1):
            low, high = box[1 - axis], box[3 - axis]
            clear = 0.6 if self.grid.is_shared else max(0.6, self.grid.bleed * 0.4)
            spans = [
                (max(room[1 - axis], low - clear - _MARK_MM), low - clear),
                (high + clear, min(room[3 - axis], high + clear + _MARK_MM)),
            ]
            if not self.grid.is_shared:
                edges = sorted({round(corner[1 - axis], 3) for corner in corners})
                spans += [(a + clear, b - clear) for a, b in list(pairwise(edges))[1::2]]
            for at in {round(corner[axis], 3) for corner in corners}:
                for start, end in spans:
                    if end - start > 0.3:
                        ends = ((at, start), (at, end)) if axis == 0 else ((start, at), (end, at))
                        yield Line(ends, _MARK)

    def _hex_cuts(self) -> Iterator[Shape]:
        """Each side runs on through the waste beside it, so that a ruler can be laid along it."""
        left, top, right, bottom = self._printable
        for slot in self._used:
            corners = self.grid.outline(slot)
            for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
                ends = [
                    (x1 + (x1 - x2) * 0.5, y1 + (y1 - y2) * 0.5),
                    (x2 + (x2 - x1) * 0.5, y2 + (y2 - y1) * 0.5),
                ]
                kept = (
                    end if left < end[0] < right and top < end[1] < bottom else corner
                    for end, corner in zip(ends, ((x1, y1), (x2, y2)), strict=True)
                )
                yield Line(tuple(kept), _CUT)

    def _strips(self) -> _Strips | None:
        """In the wider margins, or under the last piece, or else as near the pieces as can be."""
        grid, margin = self.grid, self.settings.margin_mm
        left, top, _, _ = bounds([corner for slot in grid.slots for corner in grid.outline(slot)])
        has_marks = grid.cut.shape not in ("round", "hex")
        clear = max(_MARK_MM + 0.5, grid.bleed) if has_marks else 0.3
        if max(left, top) - margin < _CAPTION_MM + clear:
            below = max(y for slot in self._used for _, y in grid.outline(slot)) + 5
            if below + 3 * _CAPTION_MM <= grid.paper[1] - margin - _MARK_MM:
                return _Strips(1, below, below + 3 * _CAPTION_MM, in_margins=False)
            clear = min(clear, _SHORTEST_MARK_MM)
        axis, near = 1 if top >= left else 0, min(margin, max(left, top) - clear - _CAPTION_MM)
        return _Strips(axis, near, grid.paper[axis] - near - 0.3, True) if near >= 0 else None

    def _captions(self) -> Iterator[Shape]:
        """What the sheet is, and a ruler. Both are rimmed in white, as they may lie on a bleed."""
        if not (strips := self._strips()):
            return
        axis, near, far, _ = strips
        along, angle = self.grid.paper[1 - axis], 0 if axis else -90

        def spot(offset: float, depth: float) -> Point:
            return (along / 2 + offset, depth) if axis else (depth, along / 2 - offset)

        size = squeezed(self.caption, 2.4, "regular", along - 2 * self.settings.margin_mm - 10)
        yield Text(self.caption, spot(0, near + 1.4), size, "muted", halo="white", angle=angle)
        ruler = spot(-50, far - 2.2), spot(-50, far), spot(50, far), spot(50, far - 2.2)
        yield from (Line(ruler, Pen("white", 0.5)), Line(ruler, _MARK))
        note = "This line is 10 cm long when printed at actual size"
        yield Text(note, spot(0, far - 1.6), 2.2, "muted", halo="white", angle=angle)

"""A sheet of cards or pieces, with its marks for cutting and folding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.board.hexes import Point
from engine.board.shapes import Box, Circle, Line, Pen, Shape, Text, bounds, grown
from engine.frozen import frozen
from engine.render.brush import Brush, rect, squeezed
from engine.render.shop.faces import FacePainter
from engine.shop.imposition import Grid, Slot
from engine.shop.pieces import Face, Piece
from engine.shop.settings import Settings

_CUT = Pen("#8d8779", 0.1)
_MARK = Pen("ink", 0.15)
_MARK_MM, _CAPTION_MM = 4.0, 3.2


@frozen
class Sheet:
    grid: Grid
    pieces: Sequence[Piece]
    caption: str
    settings: Settings
    shift: Point
    faces: FacePainter

    @property
    def _printable(self) -> Box:
        return grown((0, 0, *self.grid.paper), -self.settings.margin_mm)

    @property
    def _used(self) -> Sequence[Slot]:
        return self.grid.slots[: len(self.pieces)]

    def paint_front(self, painter: QPainter) -> None:
        brush, grid = Brush(painter, self.faces.theme), self.grid
        self._paint_faces(brush, list(zip(self._used, (p.front for p in self.pieces), strict=True)))
        if grid.sides == "fold":
            self._paint_backs(brush)
            x, (_, top, _, bottom) = grid.paper[0] / 2, self._printable
            brush.draw([Line(((x, top + 0.2), (x, bottom - 0.2)), Pen("muted", 0.2, dash=(10, 8)))])
        if grid.cut.shape != "page":
            brush.draw([*self._cut_marks(), *self._captions()])

    def paint_back(self, painter: QPainter) -> None:
        self._paint_backs(Brush(painter, self.faces.theme), self.shift)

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

    def _paint_faces(self, brush: Brush, placed: Sequence[tuple[Slot, Face]]) -> None:
        painter, grid = brush.painter, self.grid
        painter.save()
        painter.setClipRect(rect(self._printable), Qt.ClipOperation.IntersectClip)
        # Pieces that touch have bleed only where no neighbour will cover it.
        for slot, face in placed if grid.is_shared and self.faces.theme.washes else ():
            with self._at(painter, slot):
                self.faces.paint_bleed(brush, face, grid.cut, grid.bleed)
        for slot, face in placed:
            with self._at(painter, slot):
                self.faces.paint(brush, face, grid.cut, 0 if grid.is_shared else grid.bleed)
                if self.settings.guides:
                    self.faces.paint_guide(brush, grid.cut, self.settings.safe_mm)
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
        box, room = bounds(corners), grown(self._printable, -0.1)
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

    def _captions(self) -> Iterator[Shape]:
        """What the sheet is, and opposite it a ruler, in whichever margins have room."""
        (width, height), margin = self.grid.paper, self.settings.margin_mm
        left, top, _, _ = bounds([c for slot in self.grid.slots for c in self.grid.outline(slot)])
        is_upright = top >= left
        has_marks = self.grid.cut.shape not in ("round", "hex")
        clear = max(_MARK_MM + 0.5, self.grid.bleed) if has_marks else 0.3
        near, far = margin, (height if is_upright else width) - margin - 0.3
        if max(left, top) - margin < _CAPTION_MM + clear:
            # A sheet that is not full has room below its last piece.
            is_upright = True
            near = max(y for slot in self._used for _, y in self.grid.outline(slot)) + 5
            far = near + 3 * _CAPTION_MM
            if far > height - margin - _MARK_MM:
                return
        along, angle = (width, 0) if is_upright else (height, -90)

        def spot(offset: float, depth: float) -> Point:
            return (along / 2 + offset, depth) if is_upright else (depth, along / 2 - offset)

        size = squeezed(self.caption, 2.4, "regular", along - 2 * margin - 10)
        yield Text(self.caption, spot(0, near + 1.4), size, "muted", angle=angle)
        yield Line(
            (spot(-50, far - 2.2), spot(-50, far), spot(50, far), spot(50, far - 2.2)), _MARK
        )
        note = "This line is 10 cm long when printed at actual size"
        yield Text(note, spot(0, far - 1.6), 2.2, "muted", angle=angle)

"""A board on paper: as a PDF, or on any printer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPainterPath,
    QPdfWriter,
)

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box, grown, moved, union
from engine.components.pages import BOTTOM_MM, JOINS, SIDE_MM, TOP_MM, Page, Plan, plan_pages
from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.names import one_of
from engine.render import fonts, page_marks
from engine.render.actual_size import at_actual_size
from engine.render.blank_pages import is_blank
from engine.render.brush import Brush, rect
from engine.render.figures import box_of
from engine.render.legend import legend_parts
from engine.render.mount import margin_of
from engine.render.pages import PAPER_NAMES
from engine.render.painter import RenderOptions, paint_scene
from engine.render.scene import LAYERS, Scene
from engine.render.theme import theme_of


def options_for(board: Map, theme: str, legend: bool) -> RenderOptions:
    return RenderOptions(theme_of(board, theme), frozenset(() if legend else ("legend",)))


def page_layout(paper: Point) -> QPageLayout:
    upright = QSizeF(min(paper), max(paper))
    size = QPageSize(upright, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    turned = (
        QPageLayout.Orientation.Landscape
        if paper[0] > paper[1]
        else QPageLayout.Orientation.Portrait
    )
    return QPageLayout(size, turned, QMarginsF())


@contextmanager
def painting_in_mm(device: QPagedPaintDevice) -> Iterator[QPainter]:
    painter = QPainter()
    if not painter.begin(device):
        raise BoardwrightError("The printer did not start. Check it, or save a PDF and print that.")
    try:
        painter.scale(device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
        yield painter
    finally:
        painter.end()


@contextmanager
def pdf_file(path: Path, paper: Point, title: str) -> Iterator[QPdfWriter]:
    """Made in memory, because Qt does not report a full disk."""
    if path.suffix.lower() != ".pdf":
        raise BoardwrightError(f"{path} does not end in .pdf. Name a PDF file.")
    fonts.start()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    with files.replacing(path) as draft:
        writer = QPdfWriter(buffer)
        writer.setPageLayout(page_layout(paper))
        writer.setTitle(fonts.one_line(title))
        writer.setCreator("Boardwright")
        yield writer
        draft.write_bytes(at_actual_size(bytes(buffer.data().data())))


class Printout:
    """A board with its pages worked out."""

    def __init__(
        self,
        scene: Scene,
        paper: str,
        join: str,
        theme: str,
        legend: bool,
        full_rectangle: bool = False,
    ) -> None:
        paper, join = one_of("paper", paper, list(PAPER_NAMES)), one_of("join", join, JOINS)

        # On a landscape they are part of the picture. Beside loose hexes they are not.
        is_loose = scene.game.tiled

        def plan(with_strip: bool, with_mount: bool = False) -> Plan:
            def is_spared(box: Box) -> bool:
                with_legend = with_strip if is_loose else legend
                return not full_rectangle and is_blank(scene, box, with_legend, with_strip)

            return plan_pages(scene.sheet(with_strip, with_mount), paper, join, is_spared)

        self.scene, self.plan = scene, plan(legend)
        bare = plan(False) if is_loose or scene.sheet(legend) != scene.sheet(False) else self.plan
        self.legend_apart = len(bare.pages) < len(self.plan.pages)
        """Rather than cost pages and seams, the legend goes on the overview."""
        self.options, with_strip = options_for(scene.board, theme, legend), legend
        if self.legend_apart:
            self.plan, with_strip = bare, False
            apart = "legend" if is_loose else "strip"
            self.options = replace(self.options, hidden=self.options.hidden | {apart})
        # A frame must not cost a page, nor break off at each page that is left out.
        framed: Plan | None = self.plan
        if margin := margin_of(scene.board, scene.game):
            try:
                framed = plan(with_strip, with_mount=True)
            except BoardwrightError:  # the mount alone takes it past a limit
                framed = None
        rim = grown((0, 0, *scene.board.size), margin)
        if framed and len(framed.pages) <= len(self.plan.pages) and framed.covers_rim_of(rim):
            self.plan, self.sheet = framed, scene.sheet(with_strip)
        else:
            self.sheet = scene.sheet(with_strip, with_mount=False)
            self.options = replace(self.options, hidden=self.options.hidden | {"frame"})

    @property
    def size(self) -> Point:
        """Of the pages put together."""
        sheet, printed = self.sheet, union([page.box for page in self.plan.pages])
        left, top = map(max, sheet[:2], printed[:2])
        right, bottom = map(min, sheet[2:], printed[2:])
        return right - left, bottom - top

    @property
    def all_pages(self) -> list[Page | None]:
        """None stands for the assembly overview, which a single page does not need."""
        return (
            [None, *self.plan.pages]
            if len(self.plan.pages) > 1 or self.legend_apart
            else [*self.plan.pages]
        )

    def printed_area(self) -> QPainterPath:
        area = QPainterPath()
        area.setFillRule(Qt.FillRule.WindingFill)
        for page in self.plan.pages:
            area.addRect(rect(page.box))
        return area

    def paint_page(self, painter: QPainter, page: Page | None) -> None:
        if page is None:
            self._paint_overview(painter)
            return
        painter.save()
        painter.translate(SIDE_MM - page.box[0], TOP_MM - page.box[1])
        painter.setClipRect(rect(page.box))
        paint_scene(painter, self.scene, page.box, self.options)
        painter.restore()
        Brush(painter, self.options.theme).draw(
            page_marks.page_marks(self.plan, page, self.scene.board.title)
        )

    def _paint_overview(self, painter: QPainter) -> None:
        plan, sheet = self.plan, self.sheet
        text, top = page_marks.overview_text(plan, self.scene.board.title, self.size)
        Brush(painter, self.options.theme).draw(text)
        left, upper, right, lower = union([page.box for page in plan.pages])
        width, height = plan.paper[0] - 2 * SIDE_MM, plan.paper[1] - BOTTOM_MM - top
        if self.legend_apart:
            height -= self._paint_legend(painter, width, top + height, height / 2)
        scale = min(width / (right - left), height / (lower - upper))
        painter.save()
        painter.translate(plan.paper[0] / 2 - (left + right) / 2 * scale, top - upper * scale)
        painter.scale(scale, scale)
        # At this size names cannot be read, and would only spoil a search of the PDF.
        hidden = frozenset(LAYERS) - {"terrain", "zones", "edges", "places"}
        options = RenderOptions(self.options.theme, hidden | self.options.hidden | {"marks"})
        painter.save()
        painter.setClipPath(self.printed_area())
        paint_scene(painter, self.scene, sheet, options)
        painter.restore()
        for page in plan.pages:
            Brush(painter, self.options.theme).draw(page_marks.page_grid(plan, page, 0.3 / scale))
        painter.restore()

    def _paint_legend(self, painter: QPainter, width: float, bottom: float, room: float) -> float:
        """Returns the height that it took."""
        parts = legend_parts(self.scene.board, self.scene.game, width)
        height = union([box_of(shape) for part in parts for shape in part])[3]
        scale = min(1.0, room / height)
        corner = SIDE_MM, bottom - height * scale
        Brush(painter, self.options.theme).draw(
            moved(s, corner, scale) for part in parts for s in part
        )
        return height * scale + 2

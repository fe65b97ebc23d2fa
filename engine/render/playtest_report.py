"""A playtest's report as a PDF: the verdict, the heat map and the charts."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.board.shapes import Line, Pen, Polygon, Shape, Text, corners
from engine.components.imposition import PAPERS
from engine.core import bidi
from engine.core.names import shorten
from engine.core.outputs import Written
from engine.playtest.playtester import Bar, Chart
from engine.playtest.report import NO_FINDINGS, Report
from engine.render import fonts, heat
from engine.render.brush import Brush, rect, squeezed, text_at
from engine.render.faults import painted_output
from engine.render.painter import RenderOptions, paint_scene
from engine.render.printing import painting_in_mm, pdf_file
from engine.render.scene import build_scene
from engine.render.theme import usual_theme

_MARGIN, _GUTTER, _ROW, _NAMES = 16.0, 8.0, 3.7, 24.0
_BAR, _ODD = "#6f9fc4", "#e0902a"


class _Pages:
    """Shapes flow down a page, in one column or two, and on to the next."""

    def __init__(self, paper: str) -> None:
        self.paper = PAPERS[paper]
        self.width, self.bottom = self.paper[0] - 2 * _MARGIN, self.paper[1] - _MARGIN
        self.pages: list[list[Shape]] = []
        self.turn()

    def turn(self) -> None:
        self.pages.append([])
        self.left = self.y = self._top = _MARGIN

    def split(self) -> None:
        self.width, self._top = (self.paper[0] - 2 * _MARGIN - _GUTTER) / 2, self.y

    def need(self, height: float) -> None:
        if self.y + height <= self.bottom:
            return
        if self.left == _MARGIN and self.width < self.paper[0] / 2:
            self.left, self.y = _MARGIN + self.width + _GUTTER, self._top
        else:
            self.turn()

    def add(self, *shapes: Shape) -> None:
        self.pages[-1] += shapes

    def write(
        self, text: str, size: float = 3.4, face: str = "regular", color: str = "ink"
    ) -> None:
        for line in fonts.wrapped(text, size, face, self.width):
            line = bidi.isolated(line, bidi.reads_leftward(text))
            self.need(size * 1.45)
            self.add(text_at(line, self.left, self.y + size * 0.7, size, face, color))
            self.y += size * 1.45

    def section(self, heading: str, paragraphs: Sequence[str]) -> None:
        if paragraphs:
            self.need(16)
            self.y += 3
            self.write(heading, 4.2, "bold")
            for paragraph in paragraphs:
                self.write(paragraph)
                self.y += 1


def _tick(most: float) -> float:
    power = 10.0 ** math.floor(math.log10(most / 2))
    return next(step * power for step in (1, 2, 5, 10) if most / (step * power) <= 5)


def _bars(pages: _Pages, bars: Sequence[Bar], most: float, chart: Chart) -> None:
    zero, top, step = pages.left + _NAMES, pages.y, _tick(most)
    scale, foot = (pages.width - _NAMES - 2) / most, pages.y + _ROW * len(bars)
    for value in (n * step for n in range(int(most / step) + 1)):
        x = zero + value * scale
        pages.add(Line(((x, top), (x, foot)), Pen("#dddddd", 0.15)))
        pages.add(Text(f"{value:g}", (x, foot + 2), 2.4, "muted"))
    for row, bar in enumerate(bars):
        y, name = top + _ROW * (row + 0.5), shorten(bar.name, 24)
        face = "bold" if bar.stands_out else "regular"
        pages.add(text_at(name, pages.left, y, squeezed(name, 2.7, face, _NAMES - 1), face))
        box = zero, y - 1.3, zero + bar.value * scale, y + 1.3
        pages.add(Polygon(corners(box), _ODD if bar.stands_out else _BAR))
        if bar.span:
            pages.add(Line(tuple((zero + end * scale, y) for end in bar.span), Pen("ink", 0.25)))
    if chart.usual is not None:
        x = zero + chart.usual * scale
        pages.add(Line(((x, top), (x, foot)), Pen("ink", 0.2, (4, 4))))
    pages.add(text_at(chart.unit, pages.left, foot + 2, 2.2, "italic", "muted"))
    pages.y = foot + 9


def _chart(pages: _Pages, chart: Chart) -> None:
    ends = [bar.span[1] if bar.span else bar.value for bar in chart.bars]
    most, bars = max(*ends, chart.usual or 0, 1), chart.bars
    while bars:
        pages.need(22 + _ROW * min(len(bars), 14))
        pages.write(chart.title if bars is chart.bars else f"{chart.title}, continued", 4.2, "bold")
        pages.write(chart.note, 2.6, color="muted")
        pages.y += 1
        fitting = max(1, int((pages.bottom - pages.y - 4) / _ROW))
        _bars(pages, bars[:fitting], most, chart)
        bars = bars[fitting:]


def _heat_key(pages: _Pages, report: Report) -> None:
    most = max((stretch.use for stretch in report.study.heat), default=0)
    pages.section(report.study.heat_note, ["Times a game, up to:"])
    for level, color in enumerate(heat.HEAT):
        x, y = pages.left + 36 + level * 24, pages.y - 3.5
        pages.add(Line(((x, y), (x + 8, y)), Pen(color, heat.line_width(level, 3))))
        pages.add(text_at(f"{most * ((level + 1) / len(heat.HEAT)) ** 2:.2g}", x + 10, y, 3))


def _paint_map(painter: QPainter, report: Report, left: float, top: float, scale: float) -> None:
    board, theme = report.run.board, usual_theme()
    scene, area = build_scene(board), (0.0, 0.0, *board.size)
    lines = [
        Line(tuple(points), Pen(heat.HEAT[level], heat.line_width(level, 12 * board.unit)))
        for level, found in enumerate(heat.by_level(report.study.heat))
        for points in found
    ]
    painter.save()
    painter.translate(left, top)
    painter.scale(scale, scale)
    painter.setClipRect(rect(area), Qt.ClipOperation.IntersectClip)
    paint_scene(painter, scene, area, RenderOptions(theme, frozenset({"marks", "places"})))
    brush = Brush(painter, theme)
    brush.draw(lines)
    places = {place.id for place in board.places}
    for figure in scene.figures_in(area):
        if figure.item_id in places:
            brush.draw(figure.shapes)
    painter.restore()


def save_report(report: Report, changes: Sequence[str], path: Path, paper: str = "a4") -> Written:
    fonts.start()
    board, pages = report.run.board, _Pages(paper)
    title = f"Playtest of {board.title}"
    pages.write(title, max(4, squeezed(title, 8, "title", pages.width)), "title")
    pages.write(f"{report.headline} Seed {report.run.seed}.")
    pages.write(report.seats)
    messages = [finding.message for finding in report.findings]
    pages.section("Findings", messages or [NO_FINDINGS])
    pages.section("Since the last run", changes)
    pages.section("Unused", report.unused(60))
    width, height = board.size
    scale = min(pages.width / width, (pages.bottom - _MARGIN - 20) / height)
    pages.need(height * scale * 0.75 + 16)
    _heat_key(pages, report)
    scale = min(scale, (pages.bottom - pages.y) / height)
    map_page, left, top = len(pages.pages) - 1, pages.left, pages.y
    pages.turn()
    pages.split()
    for chart in report.charts:
        if chart.bars:
            _chart(pages, chart)
    with (
        painted_output(board, [path]) as written,
        pdf_file(path, pages.paper, title) as writer,
        painting_in_mm(writer) as painter,
    ):
        for number, shapes in enumerate(pages.pages):
            if number:
                writer.newPage()
            Brush(painter, usual_theme()).draw(shapes)
            if number == map_page:
                _paint_map(painter, report, left, top, scale)
    return written

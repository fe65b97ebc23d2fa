"""Sheets of paper, and painting them on a printer or into a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QPagedPaintDevice, QPainter

from engine.board.hexes import Point
from engine.core.progress import Progress
from engine.render.printing import page_layout, painting_in_mm


@dataclass(frozen=True)
class PaperSheet:
    """One sheet of paper."""

    name: str
    label: str
    paper: Point
    sides: tuple[Callable[[QPainter], None], ...]
    """Each paints one page, in millimetres."""


def page_count(sheets: Sequence[PaperSheet]) -> int:
    return sum(len(sheet.sides) for sheet in sheets)


def paint_sheets(
    device: QPagedPaintDevice, sheets: Sequence[PaperSheet], progress: Progress
) -> None:
    """The device is set up for the first of them."""
    pages = [(sheet.paper, paint) for sheet in sheets for paint in sheet.sides]
    with painting_in_mm(device) as painter:
        for index, (paper, paint) in enumerate(pages):
            progress(index, len(pages))
            if index:
                before = pages[index - 1][0]
                if sorted(paper) != sorted(before):
                    device.setPageLayout(page_layout(paper))
                elif paper != before:
                    device.setPageOrientation(page_layout(paper).orientation())
                device.newPage()
            painter.save()
            paint(painter)
            painter.restore()

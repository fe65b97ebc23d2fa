"""The system's print dialog, held to the paper that the pages were laid out for."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QPageLayout
from PySide6.QtWidgets import QWidget

from engine.board.hexes import Point
from engine.core import files
from engine.core.progress import Progress
from engine.render.actual_size import at_actual_size
from engine.render.print.paper_sheets import PaperSheet, paint_sheets
from engine.render.printing import page_layout
from widgets import controls

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter


def ask_printer(
    parent: QWidget, paper: Point, title: str, count: int, edge: str = ""
) -> "tuple[QPrinter, list[int]] | None":
    """The printer, and the indices of the sheets that the user wants of `count`.

    `edge` is the one that two-sided sheets are turned on.
    """
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

    # Qt's own dialog, which Linux has, can print to a file. The others just do not open.
    if sys.platform in ("win32", "darwin") and not QPrinterInfo.availablePrinterNames():
        text = parent.tr(
            "No printer is installed. Add one in your system's settings, or choose Save PDF and "
            "print that file elsewhere."
        )
        controls.show_error(parent, text)
        return None
    printer, layout = QPrinter(QPrinter.PrinterMode.HighResolution), page_layout(paper)
    printer.setFullPage(True)
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())
    Duplex = QPrinter.DuplexMode
    edges = {"long-edge": Duplex.DuplexLongSide, "short-edge": Duplex.DuplexShortSide}
    printer.setDuplex(edges.get(edge, Duplex.DuplexNone))
    printer.setDocName(title)
    dialog = QPrintDialog(printer, parent)
    sides = 2 if edge else 1
    dialog.setMinMax(1, count * sides)
    if not dialog.exec():
        return None
    printer.setFullPage(True)
    printer.setPageOrientation(layout.orientation())
    chosen = printer.pageLayout().fullRect(QPageLayout.Unit.Millimeter)
    if chosen.width() < paper[0] - 1 or chosen.height() < paper[1] - 1:
        text = parent.tr(
            "The printer is set to paper of {:.0f} by {:.0f} mm, and the pages need {:.0f} by "
            "{:.0f} mm. "
            "Nothing was printed. Choose the same paper in both."
        )
        controls.show_error(parent, text.format(chosen.width(), chosen.height(), *paper))
        return None
    ranges = printer.pageRanges()
    some = printer.printRange() == QPrinter.PrintRange.PageRange and not ranges.isEmpty()
    pages = [page for page in range(count * sides) if not some or ranges.contains(page + 1)]
    wanted = sorted({page // sides for page in pages})
    return (printer, wanted) if wanted else None


def send_to(printer: "QPrinter", sheets: Sequence[PaperSheet], progress: Progress) -> None:
    """The dialog's "Print to File" is a printer too, and gives a PDF."""
    paint_sheets(printer, sheets, progress)
    path = Path(printer.outputFileName())
    if printer.outputFormat() == printer.OutputFormat.PdfFormat and files.is_file(path):
        with files.replacing(path) as draft:
            draft.write_bytes(at_actual_size(path.read_bytes()))

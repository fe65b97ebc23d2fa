"""All the pages of one print: a board, its cards and its pieces, or any part of them."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtGui import QPainter

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.components import decks
from engine.components.imposition import PAPERS, SheetLayout, impose
from engine.components.printer_shift import remembered_shift
from engine.components.selection import picked
from engine.components.settings import TWO_SIDED, Settings, settings_of
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.names import one_of
from engine.core.outputs import Fault, Written
from engine.core.progress import Progress, no_progress
from engine.editing.resize import with_hex_size
from engine.plugin.pieces import Cut, PieceSet
from engine.render import fonts
from engine.render.brush import Brush
from engine.render.faults import letter_faults, painted_output, picture_faults
from engine.render.print import calibration, contents
from engine.render.print.card_painter import CardPainter, texts_of
from engine.render.print.card_sheets import CardSheet
from engine.render.print.faults import nothing_to_print, piece_faults
from engine.render.print.paper_sheets import PaperSheet, page_count, paint_sheets
from engine.render.printing import Printout, pdf_file
from engine.render.scene import Scene, build_scene
from engine.render.theme import theme_of

GROUPS_OF = {
    "board": (),
    "cards": ("cards",),
    "tiles": ("tiles",),
    "pieces": ("tiles", "extras"),
    "all": decks.GROUPS,
    "calibration": (),
}
CONTENTS = "contents"
_ADVICE = {
    "card": "Print on thick card, and cut along the marks.",
    "square": "Glue the sheet to cardboard, and cut along the marks.",
    "round": "Glue the sheet to cardboard. Cut or punch along the circles.",
    "hex": "Glue the sheet to cardboard. Cut straight through, in all three directions.",
    "page": "Keep it beside the board. Nothing to cut.",
}


@dataclass(frozen=True)
class Section:
    label: str
    what: str
    advice: str
    sheets: tuple[PaperSheet, ...]

    @property
    def is_two_sided(self) -> bool:
        return len(self.sheets[0].sides) == 2


class PrintJob:
    def __init__(
        self,
        board: Map,
        settings: Settings,
        what: str = "board",
        only: str = "",
        scene: Scene | None = None,
        shift: Point | None = None,
    ) -> None:
        """`scene` is the board's, if it is at hand. `shift` stands in for the remembered one."""
        fonts.start()
        self.board, self.settings, self._shift = board, settings, shift
        self.what = what = one_of("thing to print", what, list(GROUPS_OF))
        self.card_painter = CardPainter(board, theme_of(board, settings.theme))
        self.upright = PAPERS.get(settings.paper, PAPERS["a4"])
        self.printout: Printout | None = None
        self.sections: list[Section] = []
        self.sets: list[PieceSet] = []
        self.optional: list[str] = []
        """The labels of the sets that a whole game can do without."""
        is_reprint = bool(only.strip())
        if groups := GROUPS_OF[what]:
            self.sets = decks.piece_sets(board, groups, settings.card_size)
            if what == "all" and not is_reprint:
                self.optional = [made.label for made in self.sets if made.is_optional]
                self.sets = [
                    made
                    for made in self.sets
                    if not made.is_board and (settings.optional or not made.is_optional)
                ]
            if not self.sets and what != "all":
                raise nothing_to_print(board, what)
            self.sets = picked(self.sets, only)
        elif is_reprint:
            raise BoardwrightError("--only picks cards and pieces. For a board, use --pages.")
        if what == "calibration":
            self.sections.append(self._calibration())
        if what == "board" or (what == "all" and not is_reprint):
            self.sections.append(self._board(scene))
        self.has_contents = what == "all" and not is_reprint
        # Two-sided sheets come last, so that a printer is switched over only once.
        self.sections += sorted(self._piece_sections(), key=lambda section: section.is_two_sided)

    def _board(self, scene: Scene | None) -> Section:
        board, settings = self.board, self.settings
        if settings.hex_mm and board.grid and settings.hex_mm != board.grid.size_mm:
            board, scene = with_hex_size(board, settings.hex_mm), None
        self.printout = printout = Printout(
            scene or build_scene(board),
            settings.paper,
            settings.join,
            settings.theme,
            settings.legend,
            settings.full_rectangle,
        )
        sheets = tuple(
            PaperSheet(
                page.name if page else "overview",
                f"Page {page.name}" if page else "Assembly overview",
                printout.plan.paper,
                (partial(printout.paint_page, page=page),),
            )
            for page in printout.all_pages
        )
        advice = "Nothing to cut."
        if len(printout.plan.pages) > 1:
            join = "glue each over its neighbour" if printout.plan.overlap else "tape them together"
            advice = f"Cut the pages along their marks and {join}, as the first of them shows."
        width, height = printout.size
        what = f"The board, {width / 10:.0f} by {height / 10:.0f} cm"
        return Section("Board", what, advice, sheets)

    def _draw(self, shapes: Sequence[Shape], painter: QPainter) -> None:
        Brush(painter, self.card_painter.theme).draw(shapes)

    def _calibration(self) -> Section:
        sides = self.settings.sides if self.settings.sides in TWO_SIDED else TWO_SIDED[0]
        pages = (
            calibration.front(self.upright, sides),
            calibration.back(self.upright, sides, self._shift or remembered_shift(sides)),
        )
        painters = tuple(partial(self._draw, page) for page in pages)
        return Section(
            "Calibration", "", "", (PaperSheet("calibration", "Sheet 1", self.upright, painters),)
        )

    def _piece_sections(self) -> Iterator[Section]:
        """Sets of one size that follow each other share their sheets."""

        def kind(made: PieceSet) -> tuple[Cut, str, bool, str]:
            return made.cut, made.group, any(piece.back for piece in made.pieces), made.advice

        shift = self._shift or remembered_shift(self.settings.sides if self.sets else "")
        for (cut, _, has_backs, advice), run in groupby(self.sets, kind):
            sets = list(run)
            label = names.listing([made.label for made in sets], 3)
            grid = impose(cut, self.settings, has_backs, label)
            advice = advice or _ADVICE[cut.shape]
            if grid.sides == "fold":
                advice = "Fold on the dashed line and glue the halves together. Cut when dry."
            what = "; ".join(
                made.label if cut.shape == "page" else f"{made.label} ({made.count:,})"
                for made in sets
            )
            yield Section(label, what, advice, tuple(self._sheets(sets, label, grid, shift)))

    def _sheets(
        self, sets: list[PieceSet], label: str, grid: SheetLayout, shift: Point
    ) -> Iterator[PaperSheet]:
        pieces = [piece for made in sets for piece in made.pieces for _ in range(piece.count)]
        starts = range(0, len(pieces), len(grid.slots))
        for number, start in enumerate(starts, 1):
            caption = f"{names.shorten(self.board.title)} · {label} · sheet {number}/{len(starts)}"
            own = pieces[start : start + len(grid.slots)]
            sheet = CardSheet(grid, own, caption, self.settings, shift, self.card_painter)
            backs = (sheet.paint_back,) if grid.sides in TWO_SIDED else ()
            sides = (sheet.paint_front, *backs)
            yield PaperSheet(f"{sets[0].name}-{number}", f"Sheet {number}", grid.paper, sides)

    def sheets(self, left_out: Collection[str] = ()) -> list[PaperSheet]:
        """The contents count the pages that are left."""
        sheets, entries, page = list[PaperSheet](), [], 1
        for section in self.sections:
            if kept := [sheet for sheet in section.sheets if sheet.name not in left_out]:
                first, page = page + 1, page + page_count(kept)
                entries.append(
                    contents.ContentsEntry(
                        first, page, section.what, section.advice, section.is_two_sided
                    )
                )
                sheets += kept
        if not self.has_contents or CONTENTS in left_out:
            return sheets
        spared = [] if self.settings.optional else self.optional
        face = contents.contents(self.board, self.upright, entries, self.settings.sides, spared)

        def paint(painter: QPainter) -> None:
            self.card_painter.paint(
                Brush(painter, self.card_painter.theme), face, Cut("page", *self.upright)
            )

        return [PaperSheet(CONTENTS, "Contents", self.upright, (paint,)), *sheets]

    def sheets_named(self, wanted: Sequence[str]) -> list[PaperSheet]:
        sheets = {sheet.name: sheet for sheet in self.sheets()}
        return [sheets[one_of("page", name, list(sheets))] for name in wanted]

    def _piece_faults(self) -> list[Fault]:
        return piece_faults(self.board, self.card_painter, self.sets, self.settings.safe_mm)

    def faults(self) -> list[Fault]:
        """What saving would report, without painting every page."""
        texts = {text for made in self.sets for piece in made.pieces for text in texts_of(piece)}
        texts.update([self.board.title], self.printout.scene.texts() if self.printout else ())
        return [*picture_faults(self.board), *letter_faults(texts), *self._piece_faults()]

    def save(
        self, path: Path, sheets: Sequence[PaperSheet], progress: Progress = no_progress
    ) -> Written:
        with (
            painted_output(self.board, [path]) as written,
            pdf_file(path, sheets[0].paper, self.board.title) as writer,
        ):
            paint_sheets(writer, sheets, progress)
        written.faults += self._piece_faults()
        return written


def print_map(
    board: Map,
    path: str | os.PathLike[str],
    *,
    what: str = "board",
    only: str = "",
    pages: Sequence[str] = (),
    progress: Progress = no_progress,
    warn: Callable[[Fault], object] = lambda fault: None,
    **settings: object,
) -> int:
    """Write a PDF at true size, and return the number of pages.

    `what` is board, cards, tiles, pieces, all or calibration. `only` picks cards and pieces, such
    as "1-9, Tax", and `pages` picks sheets by name, such as "B2". `warn` is given each fault, with
    its `piece`, `field` and `message`, and is told of a backup too. Other keywords are those of a
    map's `[print]` table.
    """
    job = PrintJob(board, settings_of(board, settings), what, only)
    sheets = job.sheets_named(pages) or job.sheets()
    written = job.save(Path(path), sheets, progress)
    for fault in [*written.faults, *(Fault("", "", line) for line in written.lines())]:
        warn(fault)
    return page_count(sheets)

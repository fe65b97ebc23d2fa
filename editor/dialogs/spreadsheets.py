"""Asking what a spreadsheet is to do to the map, and what one is to hold."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from editor.dialogs.encoding_choice import EncodingChoice
from engine.board.model import Map
from engine.core.names import shorten
from engine.editing.decks import cards_of, decks_of
from engine.formats.tables.importing import ImportedTable, import_sheets, read_sheets
from engine.formats.tables.sheet import Sheet
from widgets import controls
from widgets.help_menu import add_help_key
from widgets.tasks import LatestJob

# What a choice is about, and the name of its deck.
_GUESS, _DECK, _NEW, _PLACES, _ALL = "guess", "deck", "new", "places", "all"


def _choices(name: str, *rows: tuple[str, object]) -> QComboBox:
    return controls.combo_box(name, ((shorten(text), data) for text, data in rows))


class TableImportDialog(QDialog):
    """Tries each choice at once, so that what Import will do can be read beforehand."""

    def __init__(self, parent: QWidget, board: Map, path: Path, sheets: Sequence[Sheet]) -> None:
        """`sheets` is empty for text that cannot be read until its encoding is chosen."""
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Import {}").format(shorten(path.name)))
        self.resize(620, 460)
        add_help_key(self, "spreadsheets.md")
        self._board, self._path, self._sheets = board, path, sheets
        self.imported: ImportedTable | None = None
        self._trial_job = LatestJob(self, delay_ms=30)
        self.into = _choices(
            tr("Into"),
            (tr("What its columns say"), (_GUESS, None)),
            *((tr("Deck: {}").format(d.label), (_DECK, d.name)) for d in decks_of(board)),
            (tr("A new deck"), (_NEW, None)),
            (tr("Places"), (_PLACES, None)),
        )
        self.name = QLineEdit(path.stem, maxLength=200)
        self.sheet = _choices(tr("Sheet"), (tr("All"), None), *((s.name, s.name) for s in sheets))
        self.mode = _choices(
            tr("Its rows"),
            (tr("Replace that deck, or the places"), False),
            (tr("Are added to what is there"), True),
        )
        self.outcome = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName(tr("What will happen"))
        buttons = controls.ok_and_cancel(self, tr("Import"))
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self._form = form = QFormLayout(self)
        self.encoding: EncodingChoice | None = None
        if all(sheet.delimiter for sheet in sheets):
            self.encoding = EncodingChoice(path)
            self.encoding.changed.connect(self._try)
            form.addRow(tr("&Encoding"), self.encoding)
        form.addRow(tr("S&heet"), self.sheet)
        form.addRow(tr("&Into"), self.into)
        form.addRow(tr("&Name"), self.name)
        form.addRow(tr("Its &rows"), self.mode)
        form.addRow(self.outcome)
        form.addRow(buttons)
        form.setRowVisible(self.sheet, len(sheets) > 1)
        for box in (self.into, self.sheet, self.mode):
            box.currentIndexChanged.connect(self._try)
        self.name.textChanged.connect(self._try)
        self._try()

    def _try(self) -> None:
        about, deck = self.into.currentData()
        self._form.setRowVisible(self.name, about == _NEW)
        path, sheets = self._path, self._sheets
        encoding = self.encoding.encoding if self.encoding else None
        attempt = partial(
            import_sheets,
            self._board,
            stem=path.stem,
            deck=self.name.text() if about == _NEW else deck,
            places=about == _PLACES,
            add=self.mode.currentData(),
            sheet=self.sheet.currentData(),
        )

        def job() -> ImportedTable:
            if encoding or not sheets:
                return attempt(read_sheets(path, where=path.name, encoding=encoding))
            return attempt(sheets)

        self.imported = None
        self.ok.setEnabled(False)
        self.outcome.setPlainText(self.tr("Reading…"))
        self._trial_job.run(job, self._show, lambda error: self.outcome.setPlainText(str(error)))

    def _show(self, result: ImportedTable) -> None:
        self.imported = result
        skipped = [self.tr("Skipped: {}").format(line) for line in result.skipped]
        blocks = (result.summary, result.remarks, skipped)
        self.outcome.setPlainText("\n\n".join("\n".join(lines) for lines in blocks if lines))
        self.ok.setEnabled(True)
        self.ok.setDefault(True)


class TableExportDialog(QDialog):
    def __init__(self, parent: QWidget, board: Map, deck: str | None) -> None:
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Export a spreadsheet"))
        add_help_key(self, "spreadsheets.md")
        decks = decks_of(board)
        self.what = _choices(
            tr("What"),
            *([(tr("All decks"), (_ALL, None))] if board.cards else []),
            *(
                (tr("Deck: {} ({})").format(d.label, len(cards_of(board, d))), (_DECK, d.name))
                for d in decks
            ),
            (tr("Places ({})").format(len(board.places)), (_PLACES, None)),
        )
        for index in range(self.what.count()):
            if deck and self.what.itemData(index)[1] == deck:
                self.what.setCurrentIndex(index)
        self.format = _choices(
            tr("Format"),
            (tr("Workbook (.xlsx)"), ".xlsx"),
            ("CSV (.csv)", ".csv"),
            ("TSV (.tsv)", ".tsv"),
        )
        about = tr("A workbook is the safer: a spreadsheet that opens a CSV file turns 007 into 7.")
        form = QFormLayout(self)
        form.addRow(tr("&What"), self.what)
        form.addRow(tr("&Format"), self.format)
        form.addRow(controls.label(about, muted=True, wrap=True))
        form.addRow(controls.ok_and_cancel(self, tr("Export…")))

    @property
    def choice(self) -> tuple[str, str | None]:
        """`cards` or `places`, and the one deck if it is not all."""
        about, deck = self.what.currentData()
        return "places" if about == _PLACES else "cards", deck

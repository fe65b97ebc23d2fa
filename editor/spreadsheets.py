"""Importing and exporting spreadsheets, from the File menu, the Cards panel, or a dropped file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject

from editor.dialogs.spreadsheets import TableExportDialog, TableImportDialog
from engine.core.files import WrongEncoding
from engine.core.names import counted, file_stem
from engine.core.progress import Progress
from engine.formats.tables.exporting import export_table
from engine.formats.tables.importing import read_sheets
from engine.formats.tables.sheet import Sheet
from widgets import controls
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from editor.window import EditorWindow

Result = TypeVar("Result")


def _read(path: Path, progress: Progress) -> list[Sheet]:
    try:
        return read_sheets(path, progress, path.name)
    except WrongEncoding:
        return []  # the dialog offers others


class Spreadsheets(QObject):
    def __init__(self, window: "EditorWindow") -> None:
        super().__init__(window)
        self._window = window
        for panel in window.game_panels.values():
            panel.import_wanted.connect(self.choose_file)
        window.cards.export_wanted.connect(self.export)

    def _wait(
        self, text: str, job: Callable[[Progress], Result], can_cancel: bool
    ) -> Result | None:
        with controls.reporting(self._window):
            return wait_for(self._window, text, job, can_cancel)
        return None

    def choose_file(self) -> None:
        window = self._window
        filters = f"{self.tr('Spreadsheets')} (*.xlsx *.ods *.csv *.tsv *.txt)"
        folder = window.file_commands.suggested_path(".csv").parent
        if path := controls.ask_open_path(window, self.tr("Import a spreadsheet"), folder, filters):
            self.import_file(path)

    def import_file(self, path: Path) -> None:
        window = self._window
        window.finish_typing()
        sheets = self._wait(self.tr("Reading the spreadsheet…"), partial(_read, path), True)
        if sheets is None:
            return
        board = window.state.board
        dialog = TableImportDialog(window, board, path, sheets)
        if not controls.run_dialog(dialog) or not (done := dialog.imported):
            return
        if window.state.board is not board:
            controls.show_error(window, self.tr("The map was reloaded meanwhile. Import it again."))
            return
        window.state.commit(self.tr("Import {}").format(path.name), done.board)
        window.status.say(" ".join(done.summary))
        if done.decks:
            window.open_game_panel(window.cards.key)
            window.cards.show_deck(done.decks[0])

    def export(self) -> None:
        window = self._window
        window.finish_typing()
        board, shown = window.document.located, window.cards.isVisible()
        dialog = TableExportDialog(window, board, window.cards.deck.name if shown else None)
        if not controls.run_dialog(dialog):
            return
        what, deck = dialog.choice
        suggested = window.file_commands.suggested_path(dialog.format.currentData())
        suggested = suggested.with_stem(f"{suggested.stem}-{file_stem(deck or what)}")
        title, kind = self.tr("Export a spreadsheet"), self.tr("Spreadsheets")
        if path := controls.ask_save_path(window, title, suggested, kind):
            done = self._wait(
                self.tr("Writing…"), lambda _: export_table(board, path, what, deck), False
            )
            if done:
                count, written = done
                window.file_commands.tell_of(written)
                window.status.say(
                    self.tr("Exported {} to {}.").format(counted(count, what[:-1]), path)
                )

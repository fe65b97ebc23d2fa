"""The sheets of a print, each with a tick."""

import textwrap

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from editor.printing.preview import WHOLE_BOARD
from engine.render.print.job import CONTENTS, PrintJob
from widgets import controls

_LETTERS_IN_A_LINE = 24
"""A tree does not wrap its rows by itself."""
_NAME = Qt.ItemDataRole.UserRole
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PageList(QTreeWidget):
    ticked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setAccessibleName(self.tr("Pages"))
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._what = ""
        self.itemChanged.connect(self.ticked)

    @property
    def showing(self) -> str:
        item = self.currentItem()
        return item.data(0, _NAME) if item else WHOLE_BOARD

    @property
    def left_out(self) -> set[str]:
        return {name for name, row in self.rows.items() if row.checkState(0) == _OFF}

    def _add(self, parent: QTreeWidget | QTreeWidgetItem, label: str, name: str) -> QTreeWidgetItem:
        shown = textwrap.fill(label, _LETTERS_IN_A_LINE, max_lines=2, placeholder="…")
        item = QTreeWidgetItem(parent, [shown])
        item.setData(0, _NAME, name)
        item.setToolTip(0, controls.tooltip(label))
        item.setCheckState(0, _ON)
        return item

    def list_pages(self, job: PrintJob | None) -> None:
        """If the sheets are the same as before, so are the ticks and the sheet that is shown."""
        names = [sheet.name for sheet in job.sheets()] if job else []
        if names == list(self.rows):
            return
        what = job.what if job else self._what
        showing, self._what = self.showing if what == self._what else "", what
        with QSignalBlocker(self):
            self.clear()
            self.rows = {}
            if job and job.has_contents:
                self.rows[CONTENTS] = self._add(self, self.tr("Contents"), CONTENTS)
            for index, section in enumerate(job.sections if job else ()):
                is_board = bool(job and job.printout and not index)
                head = self._add(
                    self, section.label, WHOLE_BOARD if is_board else section.sheets[0].name
                )
                head.setFlags(head.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                for sheet in section.sheets:
                    self.rows[sheet.name] = self._add(head, sheet.label, sheet.name)
                head.setExpanded(bool(job and len(job.sections) == 1))
            if first := self.rows.get(showing) or self.topLevelItem(0):
                self.setCurrentItem(first)

    def toggle(self, name: str) -> None:
        row = self.rows[name]
        row.setCheckState(0, _OFF if row.checkState(0) == _ON else _ON)

    def tick_all(self, on: bool) -> None:
        with QSignalBlocker(self):
            for row in self.rows.values():
                row.setCheckState(0, _ON if on else _OFF)
        self.viewport().update()
        self.ticked.emit()

"""Typing names, completed from those that are known."""

import csv
import io
from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from engine.core import names
from engine.core.fields import MAX_TEXT
from widgets import controls, layouts

_PLAIN = Qt.ItemDataRole.UserRole


class NameCompleter(QCompleter):
    """It matches whatever the letter case and accents."""

    def __init__(self, known: Collection[str], parent: QWidget) -> None:
        super().__init__(parent)
        self._names = QStandardItemModel(self)
        self.setModel(self._names)
        self.setCompletionRole(_PLAIN)
        self.set_names(known)

    def set_names(self, known: Collection[str]) -> None:
        items = list(map(QStandardItem, known))
        for item in items:
            item.setData(names.plain(item.text()), _PLAIN)
        self._names.clear()
        self._names.appendColumn(items)

    def splitPath(self, path: str) -> list[str]:
        return [names.plain(path) + (" " if path.endswith(" ") else "")]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return str(index.data())


class NamesEdit(QLineEdit):
    """Names with commas between, each completed as it is typed."""

    def __init__(self, known: Callable[[], Collection[str]]) -> None:
        super().__init__()
        self._known = known
        self.setPlaceholderText(self.tr("with commas between"))

    def names(self) -> list[str]:
        typed = next(csv.reader([self.text().replace("\n", ",")], skipinitialspace=True), [])
        known = self._known()
        return [
            names.find(name, known) or name.strip()[:MAX_TEXT] for name in typed if name.strip()
        ]

    def set_names(self, values: Sequence[object]) -> None:
        def quoted(name: object) -> str:
            text = io.StringIO()
            csv.writer(text, lineterminator="").writerow([name])
            return text.getvalue()

        self.setText(", ".join(map(quoted, values)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "," and 0 < self.selectionStart() < self.selectionEnd() == len(
            self.text()
        ):
            self.end(False)  # it takes the name that is offered
        super().keyPressEvent(event)
        typed, text = event.text(), self.text()
        start = text.rpartition(",")[2].lstrip()
        if typed and typed.isprintable() and start and self.cursorPosition() == len(text):
            known = sorted(self._known(), key=len)
            alike = (n for n in known if names.plain(n[: len(start)]) == names.plain(start))
            if match := next(alike, None):
                self.insert(match[len(start) :])
                self.setSelection(len(text), len(match) - len(start))


class NameTicks(QWidget):
    """For choosing several of a few names."""

    edited = Signal()

    def __init__(self, choices: Sequence[str]) -> None:
        super().__init__()
        self.ticks = {name: QCheckBox(controls.caption(name)) for name in choices}
        across = 6 if max(map(len, choices)) <= 6 else 3
        layouts.grid(self.ticks.values(), across, on=self, margin=0).setVerticalSpacing(0)
        for tick in self.ticks.values():
            tick.clicked.connect(self.edited)

    def names(self) -> list[str]:
        return [name for name, tick in self.ticks.items() if tick.isChecked()]

    def set_names(self, chosen: Sequence[str]) -> None:
        for name, tick in self.ticks.items():
            tick.setChecked(name in chosen)

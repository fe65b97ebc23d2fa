"""Choosing the encoding of a file to import, by how its letters come out."""

from functools import partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from widgets import controls, layouts
from widgets.tasks import LatestJob

_PREVIEW_LINES = 4
_ENCODINGS = {
    "UTF-8": "Unicode",
    "UTF-16": "Unicode",
    "Windows-1252": "Western European",
    "MacRoman": "Western European",
    "cp850": "Western European",
    "Windows-1250": "Central European",
    "ISO-8859-2": "Central European",
    "Windows-1257": "Baltic",
    "Windows-1251": "Cyrillic",
    "KOI8-R": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "GB18030": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "cp949": "Korean",
}


def _sample(path: Path, encoding: str | None) -> str:
    """The first lines with letters that an encoding can get wrong, if there are any."""
    try:
        lines = files.decode(files.read_bytes(path), path.name, encoding).text.splitlines()
    except BoardwrightError:
        return ""  # the dialog says why
    telling = list(islice((line for line in lines if not line.isascii()), _PREVIEW_LINES))
    return "\n".join(shorten(line.strip(), 200) for line in telling or lines[:_PREVIEW_LINES])


class EncodingChoice(QWidget):
    changed = Signal()

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._job = path, LatestJob(self)
        named = [(f"{self.tr(script)} ({name})", name) for name, script in _ENCODINGS.items()]
        self.choices = controls.combo_box(
            self.tr("Encoding"), [(self.tr("Automatic"), None), *named]
        )
        self.choices.currentIndexChanged.connect(self._show_sample)
        self.choices.currentIndexChanged.connect(self.changed)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName(self.tr("The text in this encoding"))
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setFixedHeight(self.fontMetrics().lineSpacing() * (_PREVIEW_LINES + 2))
        layouts.column(self.choices, self.preview, on=self, margin=0)
        self.setFocusProxy(self.choices)
        self._show_sample()

    @property
    def encoding(self) -> str | None:
        name: str | None = self.choices.currentData()
        return name

    def _show_sample(self) -> None:
        self._job.run(partial(_sample, self._path, self.encoding), self.preview.setPlainText)

"""The one way to read a picture that a map names."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageReader

from engine.components.picture_access import linked_from
from engine.components.svg_links import self_contained
from engine.core import files
from engine.core.errors import BoardwrightError


class PictureReader(QImageReader):
    """It tells the format by the content, and keeps an SVG from reading other files itself."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self.setAutoTransform(True)
        self.setDecideFormatFromContent(True)
        kind = bytes(self.format().data()).decode() or path.suffix.lower()[1:]
        if kind in ("svg", "svgz"):
            svg, self._copy = files.real_path(path), QBuffer()
            try:
                content = self_contained(svg, lambda file: linked_from(svg, file).is_usable)
            except BoardwrightError:
                content = b""  # which then fails to read, as any damaged picture does
            self._copy.setData(content)
            self.setDevice(self._copy)
            self.setDecideFormatFromContent(False)
            self.setFormat(b"svg")

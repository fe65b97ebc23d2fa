"""The one way to read a picture that a map names, and to tell why one cannot be shown."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageReader

from engine.components.picture_access import PictureFile, linked_from
from engine.components.picture_paths import left_out_reason
from engine.components.svg_links import self_contained
from engine.core import files
from engine.core.errors import BoardwrightError

_MOST_PIXELS = 64 * 2**20
"""Where Qt stops, at 256 MB. Only a JPEG can be shrunk as it is read."""
_DAMAGED = "is damaged. Save it again"
_faults: dict[tuple[Path, int, int], str] = {}
"""What came of reading each version of a file, so that none is read again just to ask."""


def _version(path: Path) -> tuple[Path, int, int]:
    with suppress(OSError, ValueError):
        status = path.stat()
        return path.absolute(), status.st_mtime_ns, status.st_size
    return path, 0, 0


def _is_whole_jpeg(path: Path) -> bool:
    """Qt fills the rest of a broken-off one with grey, and reports nothing."""
    try:
        content, at = path.read_bytes(), 2
    except OSError:
        return False
    # Past the headers, since a thumbnail among them has an end mark of its own.
    while content[at : at + 1] == b"\xff" and content[at + 1 : at + 2] not in b"\xda\xff":
        at += 2 + int.from_bytes(content[at + 2 : at + 4])
    return content.find(b"\xff\xd9", at) >= 0


class PictureReader(QImageReader):
    """It tells the format by the content, and keeps an SVG from reading other files itself."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._path, self.fault = path, ""
        """After `read`, why it gave nothing: the end of a sentence that begins with the picture."""
        self.setAutoTransform(True)
        self.setDecideFormatFromContent(True)
        self._kind = bytes(self.format().data()).decode() or path.suffix.lower()[1:]
        self.is_photo, self.svg = self._kind == "jpeg", b""
        """An SVG's text, with no link left in it."""
        if self._kind in ("svg", "svgz"):
            svg, self._copy = files.real_path(path), QBuffer()
            try:
                content = self_contained(svg, lambda file: linked_from(svg, file).is_usable)
            except BoardwrightError:
                content = b""  # which then fails to read, as any damaged picture does
            self.svg = content
            self._copy.setData(content)
            self.setDevice(self._copy)
            self.setDecideFormatFromContent(False)
            self.setFormat(b"svg")

    def read(self) -> QImage:
        version, is_known, size = _version(self._path), self.canRead(), self.size()
        image = super().read()
        if not image.isNull():
            self.fault = "" if self._kind != "jpeg" or _is_whole_jpeg(self._path) else _DAMAGED
        elif not is_known:
            self.fault = "cannot be read. Use a PNG, JPEG or SVG"
        elif size.width() * size.height() > _MOST_PIXELS:
            pixels = f"{size.width():,} by {size.height():,} pixels"
            self.fault = f"is too large, at {pixels}. Save it with at most 64 megapixels"
        else:
            self.fault = _DAMAGED
        _faults[version] = self.fault
        self.close()
        return QImage() if self.fault else image

    def close(self) -> None:
        """An error's traceback may keep the reader, and Windows replaces no file that is open."""
        self.device().close()


def fault_of(file: PictureFile | None) -> str:
    """Why a picture is not shown whole, as the end of a sentence. Empty if it is."""
    if file is None:
        return "is missing. Name it from the map's folder"
    if reason := left_out_reason(file):
        return reason
    if (known := _faults.get(_version(file.path))) is not None:
        return known
    reader = PictureReader(file.path)
    reader.setScaledSize(QSize(16, 16))
    reader.read()
    return reader.fault

"""Writing a large PNG band by band: faster than Qt's writer, and in little memory."""

import struct
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtGui import QImage

from engine.core import files

_BAND_ROWS = 384
PaintRows = Callable[[int, int], QImage]
"""Takes the first row and how many."""


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(kind))
    return struct.pack(">I4s", len(content), kind) + content + checksum.to_bytes(4)


def _scanlines(painted: QImage) -> bytes:
    image = painted.convertToFormat(QImage.Format.Format_RGB888)
    pixels, stride, length = memoryview(image.constBits()), image.bytesPerLine(), 3 * image.width()
    # Each row starts with PNG's byte for "no filter".
    return b"\0".join(
        [b"", *(pixels[y * stride : y * stride + length] for y in range(image.height()))]
    )


def write_png(path: Path, width: int, height: int, pixels_per_mm: float, paint: PaintRows) -> None:
    """A second thread compresses each band while the next is painted."""
    compressor, per_metre = zlib.compressobj(1), min(2**31 - 1, round(pixels_per_mm * 1000))
    with files.replacing(path) as draft, draft.open("wb") as stream, ThreadPoolExecutor(1) as pool:
        stream.write(b"\x89PNG\r\n\x1a\n")
        stream.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
        stream.write(_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
        compressing = None
        for top in range(0, height, _BAND_ROWS):
            band = _scanlines(paint(top, min(_BAND_ROWS, height - top)))
            if compressing:
                stream.write(_chunk(b"IDAT", compressing.result()))
            compressing = pool.submit(compressor.compress, band)
        assert compressing
        stream.write(_chunk(b"IDAT", compressing.result() + compressor.flush()))
        stream.write(_chunk(b"IEND", b""))

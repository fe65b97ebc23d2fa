"""Writing a large PNG band by band: faster than Qt's writer, in little memory, on two cores."""

import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QImage

from engine.core import files
from engine.core.elsewhere import made_elsewhere

_BAND_ROWS = 384
_ADLER = 65521
Band = tuple[bytes, int, int]
"""Deflated rows, with the checksum and length that they had before."""
PaintRows = Callable[[int, int], QImage]
"""Takes the first row and how many."""


def _chunk(kind: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(content, zlib.crc32(kind))
    return struct.pack(">I4s", len(content), kind) + content + checksum.to_bytes(4)


def _band(painted: QImage) -> Band:
    image = painted.convertToFormat(QImage.Format.Format_RGB888)
    pixels, stride, length = memoryview(image.constBits()), image.bytesPerLine(), 3 * image.width()
    # Each row starts with PNG's byte for "no filter".
    rows = b"\0".join(
        [b"", *(pixels[y * stride : y * stride + length] for y in range(image.height()))]
    )
    packer = zlib.compressobj(1, wbits=-15)
    return packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH), zlib.adler32(rows), len(rows)


def _joined_checksum(first: int, second: int, second_length: int) -> int:
    (high1, low1), (high2, low2) = divmod(first, 1 << 16), divmod(second, 1 << 16)
    return (high1 + high2 + second_length * (low1 - 1)) % _ADLER << 16 | (low1 + low2 - 1) % _ADLER


def write_png(path: Path, width: int, height: int, pixels_per_mm: float, paint: PaintRows) -> None:
    def bands(tops: range) -> list[Band]:
        return [_band(paint(top, min(_BAND_ROWS, height - top))) for top in tops]

    tops, per_metre = range(0, height, _BAND_ROWS), min(2**31 - 1, round(pixels_per_mm * 1000))
    with files.replacing(path) as draft:
        ordered: list[Band] = [(b"", 1, 0)] * len(tops)
        with made_elsewhere(lambda: bands(tops[1::2])) as collect:
            ordered[0::2] = bands(tops[0::2])
            ordered[1::2] = collect()
        with draft.open("wb") as stream:
            stream.write(b"\x89PNG\r\n\x1a\n")
            stream.write(_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
            stream.write(_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
            stream.write(_chunk(b"IDAT", b"\x78\x01"))
            checksum = 1
            for packed, own, length in ordered:
                stream.write(_chunk(b"IDAT", packed))
                checksum = _joined_checksum(checksum, own, length)
            stream.write(_chunk(b"IDAT", b"\x03\x00" + checksum.to_bytes(4)) + _chunk(b"IEND", b""))

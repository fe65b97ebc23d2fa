"""Reading the files that `scripts/make_geodata.py` writes."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core import folders
from engine.core.errors import BoardwrightError

STEPS_IN_A_DEGREE = 1000
ROWS_IN_A_BAND = 120
_HEADING_STEP = 65_536


@contextmanager
def _reading(file: str) -> Iterator[Path]:
    path = folders.bundled("resources") / "geo" / file
    try:
        yield path
    except (OSError, zlib.error, zipfile.BadZipFile) as error:
        raise BoardwrightError(
            f"{path}: the geographic data cannot be read ({error}). Install Boardwright again."
        ) from None


def read(name: str, number_type: str = "<i4") -> tuple[dict[str, Any], NDArray[Any]]:
    """A file's heading and its numbers."""
    with _reading(f"{name}.bin") as path:
        return _unpacked(zlib.decompress(path.read_bytes()), number_type)


def read_heading(name: str) -> dict[str, Any]:
    """Much quicker than `read`, since the numbers stay packed."""
    unpacker, text = zlib.decompressobj(), b""
    with _reading(f"{name}.bin") as path, path.open("rb") as file:
        while b"\n" not in text:
            text += unpacker.decompress(file.read(_HEADING_STEP)) or b"\n"
        if not text.partition(b"\n")[0].endswith(b"}"):
            raise zlib.error("it is cut short")
    return dict(json.loads(text.partition(b"\n")[0]))


def read_numbers(name: str) -> NDArray[Any]:
    with _reading(f"{name}.bin") as path:
        return _numbers(zlib.decompress(path.read_bytes()), "<i4")


@lru_cache(maxsize=40)
def _band(name: str, number: int, number_type: str) -> NDArray[Any]:
    with _reading(f"{name}.zip") as path, zipfile.ZipFile(path) as bands:
        heading, numbers = _unpacked(bands.read(str(number)), number_type)
    rows = numbers.reshape(-1, heading["columns"])
    return rows.cumsum(axis=1, dtype=rows.dtype) if heading["is_in_steps"] else rows


def readings(
    name: str, number_type: str, rows: NDArray[Any], columns: NDArray[Any]
) -> NDArray[Any]:
    """From a raster of the whole Earth, of which only the wanted bands of rows are read."""
    found, numbers = np.zeros(np.shape(rows), number_type), rows // ROWS_IN_A_BAND
    for number in range(numbers.min(initial=10**6), numbers.max(initial=-1) + 1):
        band, here = _band(name, number, number_type), numbers == number
        found[here] = band[rows[here] % ROWS_IN_A_BAND, columns[here] % band.shape[1]]
    return found


def _unpacked(data: bytes, number_type: str) -> tuple[dict[str, Any], NDArray[Any]]:
    return json.loads(data[: data.index(b"\n")]), _numbers(data, number_type)


def _numbers(data: bytes, number_type: str) -> NDArray[Any]:
    start = data.index(b"\n") + 1
    planes = np.frombuffer(data, np.uint8)[start:].reshape(np.dtype(number_type).itemsize, -1)
    return np.stack(list(planes), axis=1).view(number_type).ravel()

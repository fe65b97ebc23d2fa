"""Reading the files that `scripts/make_geodata.py` writes."""

import json
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core import folders
from engine.core.errors import BoardwrightError

STEPS_IN_A_DEGREE = 1000


def read(name: str, number_type: str = "<i4") -> tuple[dict[str, Any], NDArray[Any]]:
    """A file's heading and its numbers."""
    path = folders.bundled("resources") / "geo" / f"{name}.bin"
    try:
        data = zlib.decompress(path.read_bytes())
    except (OSError, zlib.error) as error:
        raise BoardwrightError(
            f"{path}: the geographic data cannot be read ({error}). Install Boardwright again."
        ) from None
    end = data.index(b"\n")
    planes = np.frombuffer(data, np.uint8)[end + 1 :].reshape(np.dtype(number_type).itemsize, -1)
    return json.loads(data[:end]), np.stack(list(planes), axis=1).view(number_type).ravel()

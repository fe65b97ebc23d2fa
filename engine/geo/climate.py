"""Climates, every six minutes of arc: Köppen's classes, grouped by what grows in them."""

import numpy as np
from numpy.typing import NDArray

from engine.geo import store
from engine.geo.projections import Numbers

CLIMATES = (
    *("sea", "rainforest", "savanna", "hot steppe", "cold steppe", "hot desert", "cold desert"),
    *("subtropical", "oceanic", "mediterranean", "highland", "continental", "boreal", "polar"),
)
IN_A_DEGREE = 10


def climates(latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
    """Positions in `CLIMATES`."""
    rows = np.clip(((90 - latitudes) * IN_A_DEGREE).astype(int), 0, 180 * IN_A_DEGREE - 1)
    columns = np.floor((longitudes + 180) * IN_A_DEGREE).astype(int)
    return store.readings("climate", "u1", rows, columns)

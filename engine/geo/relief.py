"""Heights, every five minutes of arc. Summits read far too low, and coasts are unreliable."""

import numpy as np

from engine.geo import store
from engine.geo.projections import Numbers

_IN_A_DEGREE = 12


def heights(latitudes: Numbers, longitudes: Numbers) -> Numbers:
    """Metres above the sea, blended from the four nearest readings."""
    rows = np.clip((np.asarray(latitudes) + 90) * _IN_A_DEGREE, 0, 180 * _IN_A_DEGREE - 0.001)
    columns = np.asarray(longitudes) * _IN_A_DEGREE
    row, column = np.floor(rows).astype(int), np.floor(columns).astype(int)
    up, right = rows - row, columns - column
    south, north = (
        store.readings("relief", "<i2", line, column) * (1 - right)
        + store.readings("relief", "<i2", line, column + 1) * right
        for line in (row, row + 1)
    )
    return np.asarray(south * (1 - up) + north * up)

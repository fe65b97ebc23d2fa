"""What grows where, every three minutes of arc, as satellites saw it in 2019."""

import numpy as np
from numpy.typing import NDArray

from engine.geo import store
from engine.geo.projections import Numbers

COVERS = (
    *("water", "conifers", "rainforest", "conifers", "forest", "forest", "scrub", "steppe"),
    *("woodland", "savanna", "grass", "wetland", "crops", "town", "crops", "ice", "desert"),
)
"""By the numbers of the IGBP's classes."""
_IN_A_DEGREE = 20


def covers(latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
    """Positions in `COVERS`."""
    rows = np.clip(((90 - latitudes) * _IN_A_DEGREE).astype(int), 0, 180 * _IN_A_DEGREE - 1)
    columns = np.floor((longitudes + 180) * _IN_A_DEGREE).astype(int)
    return store.readings("cover", "u1", rows, columns)

"""What grows where, every three minutes of arc, as satellites saw it in 2019."""

from functools import cache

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


@cache
def _classes() -> NDArray[np.uint8]:
    heading, classes = store.read("cover", "u1")
    return classes.reshape(heading["shape"])


def covers(latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
    """Positions in `COVERS`."""
    classes = _classes()
    rows = np.clip(((90 - latitudes) * _IN_A_DEGREE).astype(int), 0, len(classes) - 1)
    columns = np.floor((longitudes + 180) * _IN_A_DEGREE).astype(int) % classes.shape[1]
    return np.asarray(classes[rows, columns])

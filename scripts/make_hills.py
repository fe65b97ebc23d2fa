"""Makes `resources/hills.png`: invented mountains, lit from the top left, that tile without a seam.

Boards lay it over rough ground as the grain of their relief. Rain is let run over noise, and every
slope is made as steep as a stream of that size would leave it, which gives branching valleys.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage
from scipy import ndimage, sparse
from scipy.sparse import csgraph

SIDE, OUTLETS, ROUNDS = 1024, 90, 60
STEPS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
Numbers = NDArray[np.float64]
Cells = NDArray[np.intp]
chance = np.random.default_rng(7)
index = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
neighbours = np.array([np.roll(index, (-dy, -dx), (0, 1)).ravel() for dy, dx in STEPS])
lengths = np.array([np.hypot(dy, dx) for dy, dx in STEPS])[:, None]


def noise(size: float) -> Numbers:
    waves = ndimage.fourier_gaussian(np.fft.fft2(chance.normal(size=(SIDE, SIDE))), size)
    made = np.fft.ifft2(waves).real
    return np.asarray(made / made.std())


def first_drainage(outlets: Cells) -> Cells:
    """For each cell, the next one on its easiest way to an outlet."""
    effort = np.exp(0.9 * noise(14) + 0.7 * noise(4) + 0.5 * noise(1)).ravel()
    ends = np.tile(index.ravel(), len(STEPS)), neighbours.ravel()
    graph = sparse.csr_array(((effort * lengths).ravel(), ends))
    below = csgraph.dijkstra(graph, indices=outlets, min_only=True, return_predecessors=True)[1]
    return np.asarray(np.where(below < 0, index.ravel(), below))


def summed_downstream(values: Numbers, below: Cells) -> Numbers:
    total = np.where(below == index.ravel(), 0, values)
    while (below != below[below]).any():
        total, below = total + total[below], below[below]
    return total


def catchment(below: Cells) -> Numbers:
    hops = summed_downstream(np.ones(SIDE * SIDE), below).astype(int)
    area, order = np.ones(SIDE * SIDE), np.argsort(-hops)
    for level in np.split(order, np.flatnonzero(np.diff(hops[order])) + 1)[:-1]:
        np.add.at(area, below[level], area[level])
    return area


def mountains() -> Numbers:
    outlets = chance.choice(SIDE * SIDE, OUTLETS, replace=False)
    below, hardness = first_drainage(outlets), np.exp(0.3 * noise(25) + 0.15 * noise(3)).ravel()
    for _ in range(ROUNDS):
        heights = summed_downstream(hardness * (catchment(below) + 25) ** -0.5, below)
        fall = (heights - heights[neighbours]) / lengths * chance.uniform(0.6, 1, neighbours.shape)
        below = neighbours[fall.argmax(axis=0), index.ravel()]
        below[outlets] = outlets
    return heights.reshape(SIDE, SIDE)


def main() -> None:
    heights = mountains()
    heights = ndimage.gaussian_filter(heights, 0.9, mode="wrap")
    heights -= 0.8 * ndimage.gaussian_filter(heights, 40, mode="wrap")
    light = np.roll(heights, (-1, -1), (0, 1)) - np.roll(heights, (1, 1), (0, 1))
    light = light / light.std() + 0.25 * (heights - heights.mean()) / heights.std()
    grey = (np.round(16 * np.tanh(light / 2.2)) * 7 + 128).astype(np.uint8)
    image = QImage(grey.tobytes(), SIDE, SIDE, SIDE, QImage.Format.Format_Grayscale8)
    image.save(str(Path(__file__).parent.parent / "resources" / "hills.png"), quality=0)


if __name__ == "__main__":
    main()

"""Mountains, deserts and swamps."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.board.grid import NOT_LAND
from engine.board.hexes import Cell
from engine.generate.ground import LAND, Ground, holds
from engine.geo import outlines
from engine.geo.projections import Numbers

_VIEW_KM = 14
"""How far around a cell its ups and downs are measured, if the cell itself is smaller."""
_PROBES = np.array(
    [(r * math.cos(n * 2.4), r * math.sin(n * 2.4)) for n in range(19) for r in [(n / 18) ** 0.5]]
)


@dataclass(frozen=True)
class Landscape:
    """One value for each of `cells`."""

    cells: list[Cell]
    ruggedness: Numbers
    """Roughly the metres from valley to ridge."""
    desert: NDArray[np.bool_]
    swamp: NDArray[np.bool_]
    jungle: NDArray[np.bool_]
    ice: NDArray[np.bool_]
    sketched: dict[Cell, str]
    """The terrain that the maker painted, other than clear."""

    def letters(self) -> dict[Cell, str]:
        """Mountains are judged against the rest of the board, so that Wales has some and Nepal has
        valleys. Flat land stays flat."""
        half, fifth, tenth = np.quantile(self.ruggedness, [0.58, 0.8, 0.91])
        is_mountain = self.ruggedness > max(min(650, fifth), half, 190)
        is_alpine = self.ice | (self.ruggedness > max(tenth, 1450))
        kinds = [is_alpine, is_mountain, self.swamp, self.desert, self.jungle]
        if not {"m", "a"}.isdisjoint(self.sketched.values()):
            kinds[:2] = [np.zeros_like(is_alpine)] * 2
        letters = np.select(kinds, list("amsdf"), ".").tolist()
        return dict(zip(self.cells, letters, strict=True)) | self.sketched


def landscape_of(ground: Ground) -> Landscape:
    cells = ground.land
    centres, areas = ground.centres(cells), ground.features("areas")

    def within(*kinds: str) -> NDArray[np.bool_]:
        parts = (part for area, parts in areas.items() if area.kind in kinds for part in parts)
        return holds(outlines.merged(parts), centres)

    reach_km = max(_VIEW_KM, 0.55 * ground.hex_km)
    probes = centres[:, None] + _PROBES * reach_km / ground.earth.km_per_mm
    latitudes, longitudes = ground.earth.unproject(probes[..., 0], probes[..., 1])
    metres = ground.atlas.heights(latitudes, longitudes)
    low, middle, high = np.quantile(metres, [0.05, 0.5, 0.95], axis=1)
    # A wider view finds more ups and downs, and the relief misses whole ranges that have outlines.
    rise = (high - low) * (_VIEW_KM / reach_km) ** 0.3
    rugged = rise + 0.22 * np.minimum(metres[:, 0], 3000)
    rugged += within("range/mtn") * (60 + 0.35 * rugged)
    sketch = ground.map_area.sketch
    return Landscape(
        cells,
        rugged,
        desert=within("desert"),
        swamp=within("wetlands") | (within("delta") & (middle < 8)),
        jungle=within("forest") | (within("basin") & (abs(latitudes[:, 0]) < 11) & (middle < 600)),
        ice=holds(ground.union("ice"), centres),
        sketched={c: sketch.terrain(c) for c in cells if sketch.terrain(c) not in NOT_LAND + LAND}
        if sketch
        else {},
    )

"""Real coasts for a new board with no grid."""

from dataclasses import replace

from engine.board.model import Map, rounded
from engine.core.errors import BoardwrightError
from engine.geo.earth import Earth, with_earth
from engine.geo.regions import find_region

_MARGIN = 0.06
"""Of the longer side, all round a region, for ports and sea lines."""


def with_coasts(board: Map, name: str) -> Map:
    """The board takes the shape of the region, and keeps the length of its own longer side."""
    if not name.strip():
        raise BoardwrightError("Type the name of a country or region.")
    region = find_region(name)
    earth = Earth.suiting(region.box)
    left, top, right, bottom = earth.extent(region.box)
    spare = _MARGIN * max(right - left, bottom - top) if region.outline else 0
    width, height = right - left + 2 * spare, bottom - top + 2 * spare
    scale = max(board.size) / max(width, height)
    sheet = rounded((max(10, round(width * scale)), max(10, round(height * scale))))
    title = region.name if board.title == "Untitled" else board.title
    framed = earth.framed((left - spare, top - spare), scale)
    return with_earth(replace(board, title=title, sheet=sheet), framed)

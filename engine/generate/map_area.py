"""The region that a game is drafted for, and how it is fitted to a board."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

import shapely
from shapely.affinity import rotate, translate
from shapely.geometry.base import BaseGeometry

from engine.board.grid import Grid
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box
from engine.core.errors import BoardwrightError
from engine.core.names import counted, listing
from engine.core.progress import Progress
from engine.generate.atlas import Atlas, union_on
from engine.generate.request import CityChoice
from engine.geo import outlines
from engine.geo.boxes import KM_IN_A_DEGREE, GeoBox
from engine.geo.earth import Earth
from engine.geo.layers import LayerName
from engine.geo.regions import Region
from engine.geo.towns import Town, towns_in
from engine.plugin.game import Game

SMALLEST_KM = 60
"""The coast has a point every 2 km, and the relief one every 9."""
_NARROWEST_KM = 15
_WORTH_TURNING, _WIDEST_TURNED_KM = 0.87, 4500
"""North stays at the top unless turning leaves at most this share of the paper."""
_SETTLED_SQUARES = 24
"""Of the 256 into which a box is cut, to judge whether its towns are spread out."""


@dataclass(frozen=True)
class MapArea:
    game: Game
    region: Region
    title: str
    size: float
    cities: int | None
    rng: Random
    progress: Progress
    atlas: Atlas
    town_rng: Random
    """For choosing places. An invented world keeps it apart, to roll its goods alone."""
    sketch: Grid | None = None
    """The maker's own cells, whose land and terrain the board keeps."""
    ticked: tuple[tuple[str, str], ...] = ()
    """As in the request."""
    choices: list[CityChoice] = field(default_factory=list)
    """The towns that the maker may tick. The game lists them here as it drafts."""

    @property
    def called(self) -> str:
        """To start a message."""
        return self.region.name or f"The box {self.region.box}"

    def reached(self, percent: int) -> None:
        self.progress(percent, 100)

    @cached_property
    def _upright(self) -> Earth:
        return Earth.suiting(self.region.box)

    @cached_property
    def _upright_outline(self) -> BaseGeometry:
        return self.outline_on(self._upright, max(self.region.box.size_km) / 2000)

    @cached_property
    def _plain(self) -> Earth:
        """A long country that lies aslant is turned, by as little as makes it fit the paper."""
        if not self.region.outline or self._upright.projection != "azimuthal":
            return self._upright
        hull = self._upright_outline.convex_hull
        areas = {angle: rotate(hull, angle).envelope.area for angle in range(-45, 46, 5)}
        least = min(areas.values())
        if least > _WORTH_TURNING * areas[0] or max(self.region.box.size_km) > _WIDEST_TURNED_KM:
            return self._upright
        angle = min((angle for angle in areas if areas[angle] < 1.02 * least), key=abs)
        left, top, right, bottom = rotate(hull, angle).bounds
        short, long = sorted((right - left, bottom - top))
        is_worth_it = long > 1.65 * short and abs(angle) >= 15
        return replace(self._upright, angle=float(angle)) if is_worth_it else self._upright

    @cached_property
    def _extent(self) -> Box:
        if not self.region.outline:
            return self._plain.extent(self.region.box)
        left, top, right, bottom = self._outline.bounds
        return left, top, right, bottom

    @property
    def size_km(self) -> Point:
        left, top, right, bottom = self._extent
        return right - left, bottom - top

    @cached_property
    def _outline(self) -> BaseGeometry:
        angle = self._plain.angle
        return rotate(self._upright_outline, angle, (0, 0)) if angle else self._upright_outline

    def outline_on(self, earth: Earth, finest_mm: float) -> BaseGeometry:
        """The region on a board. For a box, that is the whole rectangle that holds it."""
        box = self.region.box
        if not self.region.outline:
            return shapely.box(*earth.extent(box))
        turn = earth.beside_centre(box).west - box.west
        parts = [translate(part, turn) if turn else part for part in self.region.outline]
        return outlines.merged(outlines.projected(earth, parts, finest_mm))

    @cached_property
    def land_km2(self) -> float:
        """As the projection shows it."""
        name: LayerName = "land-coarse" if max(self.size_km) > 800 else "land"
        land = union_on(self.atlas, self._plain, self._extent, name, max(self.size_km) / 1000)
        return land.intersection(self._outline).area

    def refuse_unfit(self) -> None:
        width, height = self.region.box.size_km
        if max(width, height) < SMALLEST_KM or min(width, height) < _NARROWEST_KM:
            raise BoardwrightError(
                f"{self.called} is about {width:,.0f} by {height:,.0f} km, too small for the data, "
                f"which needs {SMALLEST_KM} km one way and {_NARROWEST_KM} km the other. "
                f"Try a box around it, such as {self._wider()}."
            )
        if self.land_km2 < 1:
            raise BoardwrightError(
                f"{self.called} is open sea. Move it onto land; the order is west,south,east,north,"
                " and west and south of zero are negative."
            )

    def _wider(self) -> GeoBox:
        """A box about the same middle that has towns enough for any game."""
        (north, east), reach_km = self.region.box.middle, max(50, *self.region.box.size_km) * 0.7
        while True:
            up = reach_km / KM_IN_A_DEGREE
            across = min(180, up / max(0.1, math.cos(math.radians(north))))
            box = GeoBox(east - across, max(-90, north - up), east + across, min(90, north + up))
            squares = {
                (town.latitude * 8 // up, town.longitude * 8 // across) for town in towns_in(box)
            }
            if len(squares) >= _SETTLED_SQUARES or up > 90:
                return box
            reach_km *= 1.5

    def too_little_land(self) -> BoardwrightError:
        return BoardwrightError(
            f"{self.called} has too little land for a board: it is nearly all open sea, or too "
            "thin. Try a tighter box around its largest part, or a larger size."
        )

    def require_towns(self, found: int, needed: int) -> None:
        if found < needed and self.ticked:
            raise BoardwrightError(
                f"{self.game.title} needs {needed} or more of a kind, not {found}. Tick more."
            )
        if found < needed:
            raise BoardwrightError(
                f"{self.called} has too few towns: {found:,} can stand apart on the board, and "
                f"{self.game.title} needs {needed}. Try a larger size, or a wider region such as "
                f"the box {self._wider()}."
            )

    def town_count(self, usual: float, least: int) -> int:
        if self.cities is not None and self.cities < least:
            raise BoardwrightError(
                f"{self.game.title} needs at least {counted(least, 'city', 'cities')}, not "
                f"{self.cities}. Ask for more."
            )
        return self.cities or max(least, round(usual))

    def centred(self, km_per_mm: float, size: Point) -> Earth:
        """The Earth that puts the region in the middle of a board."""
        left, top, right, bottom = self._extent
        corner = (left + right - size[0] * km_per_mm) / 2, (top + bottom - size[1] * km_per_mm) / 2
        return self._plain.framed(corner, 1 / km_per_mm)

    def blank(self, earth: Earth, towns: Sequence[Town]) -> Map:
        """A map with only its title and its place on Earth. A box is named for its towns."""
        title = self.title or self.region.name or _title_for(towns)
        return self.atlas.located(Map(title, self.game.name), earth)


def _title_for(towns: Sequence[Town]) -> str:
    countries = Counter(town.country_name for town in towns)
    main = [name for name, count in countries.most_common() if count > 0.12 * len(towns)]
    if 1 < len(main) <= 3 and sum(countries[name] for name in main) > 0.85 * len(towns):
        return listing(main)
    first, *rest = sorted(towns, key=lambda town: -town.population)[:8]
    spot = first.latitude, first.longitude
    far = max(rest, key=lambda town: math.dist(spot, (town.latitude, town.longitude)), default=None)
    return f"{first.name} to {far.name}" if far else f"Around {first.name}"

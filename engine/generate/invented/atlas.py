"""An invented world, offered to a draft as the Earth is."""

import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from engine.board import drawn_land
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Box
from engine.generate.atlas import Features
from engine.generate.invented.geography import Geography
from engine.generate.invented.naming import Namer
from engine.generate.invented.picture import picture_of
from engine.generate.invented.recipe import MIXED, STYLES
from engine.generate.invented.settlement import Site
from engine.generate.invented.weather import Weather
from engine.geo import outlines
from engine.geo.boxes import GeoBox
from engine.geo.earth import Earth
from engine.geo.layers import Feature, LayerName
from engine.geo.projections import Numbers
from engine.geo.sights import Sight
from engine.geo.towns import Town
from engine.plugin.registry import game_named

_CALLED = {
    "range/mtn": ("{} Mountains", "{} Peaks", "{} Range", "{} Heights"),
    "desert": ("{} Desert", "{} Sands", "{} Waste"),
    "forest": ("{} Forest", "{} Woods"),
    "wetlands": ("{} Marshes", "{} Fens"),
    "island": ("{} Island", "Isle of {}"),
    "lake": ("Lake {}",),
    "gulf": ("Gulf of {}", "Bay of {}", "{} Sound"),
    "sea": ("{} Sea", "Sea of {}"),
}
_TOWNS_AN_AIRPORT = 20
_NO_CODE = ""
"""Realms have no code, so that where a border runs has no say in which towns are chosen."""
_OVERSEAS = ((-0.06, 0.45), (1.06, 0.55), (0.6, -0.08), (0.4, 1.08))
"""As shares of the world's width and height."""


class InventedAtlas:
    """Names the world's features, and keeps their shapes in the raster's pixels."""

    def __init__(self, world: Geography, style: str, rng: Random) -> None:
        self._world, self._rng, self._namer = world, rng, Namer(rng)
        styles = rng.sample(STYLES, len(STYLES)) if style == MIXED else [style]
        self._styles = [styles[n % len(styles)] for n in range(len(world.capitals))]
        self.name = self._namer.name(self._styles[0], "realm")
        self._realms = [self._namer.name(style, "realm") for style in self._styles]
        self._towns = list(self._named_towns())
        self._layers: dict[str, dict[Feature, BaseGeometry]] = defaultdict(dict)
        self._layers["land"] = self._layers["land-coarse"] = {Feature(): world.land.outline}
        for rank, river in enumerate(world.water.rivers):
            name = self._namer.name(self._style_at(*river.coords[-1]), "stream")
            self._layers["rivers"][Feature(name, kind="river", rank=1 + rank // 6)] = river
        for kind, shape in world.areas():
            layer = {"lake": "lakes", "gulf": "seas", "sea": "seas"}.get(kind, "areas")
            root = self._namer.name(self._style_at(*shape.centroid.coords[0]), "wild")
            self._layers[layer][Feature(rng.choice(_CALLED[kind]).format(root), kind=kind)] = shape
        for name, shape in zip(self._realms, world.realm_outlines(), strict=True):
            self._layers["countries"][Feature(name)] = shape
        self._towns = sorted([*self._towns, *self._overseas()], key=lambda town: -town.population)

    def _style_at(self, x: float, y: float) -> str:
        """People speak as in the nearest capital, wherever the border runs."""
        gaps = [math.hypot(x - site.x, y - site.y) for site in self._world.capitals]
        return self._styles[gaps.index(min(gaps))]

    def _named_towns(self) -> Iterator[Town]:
        world = self._world
        sites: list[Site] = world.sites
        north, east = world.to_globe([site.x for site in sites], [site.y for site in sites])
        for rank, site in enumerate(sites):
            realm = self._realms[world.realms[site.y, site.x]]
            yield Town(
                self._namer.name(self._style_at(site.x, site.y), site.setting),
                float(north[rank]),
                float(east[rank]),
                site.population,
                country=_NO_CODE,
                country_name=realm,
                province="",
                is_capital=site in world.capitals,
                has_airport=rank < len(sites) / _TOWNS_AN_AIRPORT,
                other_names=10,
            )

    def _overseas(self) -> Iterator[Town]:
        """Ports just off the board on every side, for games whose routes may leave it."""
        height, width = self._world.size
        for number, (across, down) in enumerate(_OVERSEAS):
            north, east = self._world.to_globe(across * width, down * height)
            style = self._styles[number % len(self._styles)]
            realm = self._namer.name(style, "realm")
            yield Town(
                self._namer.name(style, "coast"),
                float(north),
                float(east),
                900_000 - 100_000 * number,
                country=_NO_CODE,
                country_name=realm,
                province="",
                is_capital=False,
                has_airport=False,
                other_names=10,
            )

    def _on_board(self, earth: Earth, shape: BaseGeometry) -> BaseGeometry:
        def project(points: Numbers) -> Numbers:
            return np.column_stack(earth.project(*self._world.to_globe(*points.T)))

        return shapely.transform(shape, project)

    def features_on(self, earth: Earth, area: Box, name: LayerName, finest_mm: float) -> Features:
        return {
            feature: list(shapely.get_parts(self._on_board(earth, shape).simplify(finest_mm)))
            for feature, shape in self._layers[name].items()
            if not shape.is_empty
        }

    def land(self, earth: Earth, size: Point) -> BaseGeometry:
        return self._on_board(earth, self._world.land.outline)

    def lakes(self, earth: Earth, size: Point) -> BaseGeometry:
        return self._on_board(earth, outlines.merged(self._layers["lakes"].values()))

    def _read(self, values: Numbers, latitudes: Numbers, longitudes: Numbers) -> Numbers:
        x, y = self._world.to_raster(np.ravel(latitudes), np.ravel(longitudes))
        found = ndimage.map_coordinates(values, [y, x], order=1, mode="nearest")
        return np.asarray(found).reshape(np.shape(latitudes))

    def heights(self, latitudes: Numbers, longitudes: Numbers) -> Numbers:
        return self._read(self._world.water.heights, latitudes, longitudes)

    def _weather_at(self, latitudes: Numbers, longitudes: Numbers) -> Weather:
        weather = self._world.weather
        return Weather(
            *(self._read(v, latitudes, longitudes) for v in (weather.warmth, weather.rain))
        )

    def climates(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        return self._weather_at(latitudes, longitudes).climates()

    def covers(self, latitudes: Numbers, longitudes: Numbers) -> NDArray[np.uint8]:
        return self._weather_at(latitudes, longitudes).covers(self.heights(latitudes, longitudes))

    def sights_in(self, box: GeoBox) -> list[Sight]:
        return []

    def towns_in(self, box: GeoBox, most: int | None = None) -> list[Town]:
        return [
            town
            for town in self._towns
            if box.south <= town.latitude <= box.north and box.west <= town.longitude <= box.east
        ][:most]

    def located(self, board: Map, earth: Earth) -> Map:
        """A board with no grid has nothing else to show its land by."""
        if game_named(board.game).has_grid:
            return board
        shapes = picture_of(self._world, self._layers)
        placed = {
            kind: [shapely.get_coordinates(self._on_board(earth, part)).tolist() for part in parts]
            for kind, parts in shapes.items()
        }
        return drawn_land.with_drawn_land(board, placed)

"""Adding a place to a map by a town's name, or by latitude and longitude."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from engine.board.hexes import Point
from engine.board.model import Map, Place
from engine.board.shapes import contains
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from engine.editing import edits
from engine.geo import spelling
from engine.geo.earth import earth_of
from engine.geo.towns import Town, find_town
from engine.plugin.game import PlaceKind

_ASHORE_CELLS = 2
_NUMBER = r"\d{1,3}(?:\.\d+)?"
_ANGLE = rf"""([-+]?{_NUMBER})\s*(?:[°º]\s*(?:({_NUMBER})\s*['′’]\s*(?:({_NUMBER})\s*["″”])?)?)?"""
_POSITION = re.compile(
    rf"(.*?)(?<![\w.+-]){_ANGLE}\s*([NSEW])?[\s,;/]+{_ANGLE}\s*([NSEW])?\)?", re.IGNORECASE
)
_DECIMAL_COMMAS = re.compile(r"(\d),(\d+\D+\d+),(\d+\W*[NSEW]?)$", re.IGNORECASE)


class FoundPlace(NamedTuple):
    name: str
    """Empty for a bare position."""
    spot: Point
    town: Town | None = None


def _degrees(whole: str, minutes: str | None, seconds: str | None, side: str | None) -> float:
    size = abs(float(whole)) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if whole.startswith("-") or (side or "").upper() in ("S", "W") else size


def read_position(text: str) -> tuple[str, float, float] | None:
    """Name, latitude and longitude, from `Ben Nevis 56.8, -5.0` or `56°48′N 5°W`."""
    text = _DECIMAL_COMMAS.sub(r"\1.\2.\3", " ".join(text.replace("−", "-").split())[:300])
    if not (found := _POSITION.fullmatch(text)):
        return None
    name, *parts = found.groups()
    latitude, longitude = _degrees(*parts[:4]), _degrees(*parts[4:])
    if (parts[3] or "").upper() in ("E", "W") or (parts[7] or "").upper() in ("N", "S"):
        latitude, longitude = longitude, latitude
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise BoardwrightError(
            f"{latitude:g}, {longitude:g} is not on Earth. Give the latitude first, from -90 to "
            "90, then the longitude, from -180 to 180."
        )
    return name.strip(" ,;:@("), latitude, longitude


def look_up(board: Map, typed: str) -> FoundPlace:
    """Of towns that share a name, those on the board come first."""
    earth = earth_of(board)
    if earth is None:
        raise BoardwrightError("This map does not say where on Earth it is.")

    def is_on_board(latitude: float, longitude: float) -> bool:
        return contains((0, 0, *board.size), earth.to_board(latitude, longitude))

    if position := read_position(typed):
        name, latitude, longitude = position
        if is_on_board(latitude, longitude):
            return FoundPlace(name, earth.to_board(latitude, longitude))
        advice = "South and west are negative."
        if abs(longitude) <= 90 and is_on_board(longitude, latitude):
            advice = f"The latitude comes first: try {longitude:g}, {latitude:g}."
        raise BoardwrightError(f"{latitude:g}, {longitude:g} lies off this board. {advice}")
    town = find_town(typed, lambda town: is_on_board(town.latitude, town.longitude))
    if not is_on_board(town.latitude, town.longitude):
        raise BoardwrightError(
            f"{town.full_name} lies off this board. For a smaller place of that name, type its "
            "latitude and longitude after the name."
        )
    return FoundPlace(_as_called(town, typed), earth.to_board(town.latitude, town.longitude), town)


def _as_called(town: Town, typed: str) -> str:
    """Whoever types "Lisboa" wants that on the board, and not "Lisbon"."""
    first = typed.split(",")[0].strip()
    if spelling.key(town.name) in (spelling.key(first), spelling.key(typed)):
        return town.name
    return first.title() if first.islower() else first


def place_for(board: Map, found: FoundPlace, kind: PlaceKind) -> Place:
    """On a grid, a town of the coast is brought to the nearest land."""
    there = (p for p in board.places if found.town and p.xy and math.dist(p.xy, found.spot) < 0.1)
    if taken := (found.name and board.place(found.name)) or next(there, None):
        raise BoardwrightError(f'The map already has a place called "{shorten(taken.name)}".')
    place, grid = edits.new_place(board, kind, found.spot), board.grid
    if grid and place.at and not grid.is_land(place.at):
        land = filter(grid.is_land, grid.within(_ASHORE_CELLS, place.at))
        nearest = min(land, key=lambda c: math.dist(grid.centre(c), found.spot), default=place.at)
        place = replace(place, at=nearest)
    return replace(place, name=edits.checked_name(found.name) or place.name)

"""Loads that suit a city's climate and the ground around it. They are plausible, not researched."""

import math
from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.board.grid import NOT_LAND, SEA
from engine.board.hexes import Point
from engine.board.model import Map, Place
from engine.games.crayon.loads import LOADS
from engine.geo.earth import Earth


class Habitat(NamedTuple):
    ground: str
    nearest: int = 0
    furthest: int = 90
    """Degrees from the equator."""


# fmt: off
HABITATS = {
    "Fish": Habitat("coast"), "Imports": Habitat("coast"), "Seafood": Habitat("coast"),
    "Tourists": Habitat("coast", 0, 46),
    "Coal": Habitat("hills", 20), "Iron": Habitat("hills"), "Copper": Habitat("hills"),
    "Marble": Habitat("hills", 25, 48), "Gold": Habitat("hills"),
    "Bauxite": Habitat("hills", 0, 25), "Sheep": Habitat("hills", 28),
    "Coffee": Habitat("hills", 0, 23), "Tea": Habitat("hills", 0, 31),
    "Cheese": Habitat("hills", 42, 62), "Wood": Habitat("woods", 0, 68),
    "Oil": Habitat("desert"), "Salt": Habitat("desert"), "Horses": Habitat("plain", 30),
    "Wheat": Habitat("plain", 27, 58), "Cattle": Habitat("plain", 0, 62),
    "Potatoes": Habitat("plain", 44, 66), "Beer": Habitat("plain", 46, 62),
    "Milk": Habitat("plain", 40, 66), "Apples": Habitat("plain", 38, 55),
    "Wine": Habitat("plain", 36, 49), "Olives": Habitat("plain", 31, 42),
    "Oranges": Habitat("plain", 20, 40), "Flowers": Habitat("plain", 40, 54),
    "Rice": Habitat("plain", 0, 36), "Cotton": Habitat("plain", 10, 37),
    "Tobacco": Habitat("plain", 10, 38), "Sugar": Habitat("plain", 0, 28),
    "Bananas": Habitat("plain", 0, 20), "Spices": Habitat("plain", 0, 20),
    "Vegetables": Habitat("plain", 0, 58), "Nuts": Habitat("plain", 0, 35),
    "Steel": Habitat("industry"), "Machinery": Habitat("industry"), "Cars": Habitat("industry"),
    "Chemicals": Habitat("industry"), "Electronics": Habitat("industry"),
    "Books": Habitat("industry"), "Mail": Habitat("industry"),
}
# fmt: on


def _surroundings(board: Map, city: Place, latitude: float) -> dict[str, float]:
    """How much of each ground it has, from 0 to about 1."""
    assert board.grid and city.at
    near = [board.grid.terrain(cell) for cell in board.grid.within(3, city.at)]
    land = [letter for letter in near if letter not in NOT_LAND]

    def share(letters: str) -> float:
        return sum(letter in letters for letter in land) / len(land)

    shore = board.grid.within(2 if city.kind == "major" else 1, city.at)
    woodland = 0 if share("d") else share("m") + (0.5 if latitude > 52 else 0)
    return {
        "coast": 0.95 if SEA in map(board.grid.terrain, shore) else 0,
        "hills": min(1.1, 0.12 + 2.2 * share("ma")),
        "woods": min(1.0, 2 * share("f") + woodland),
        "desert": min(1.2, 3 * share("d") + share("s")),
        "plain": 0.85 * share(".sf"),
        "industry": {"major": 1.4, "medium": 0.55}.get(city.kind, 0.15),
    }


def _source_score(spot: Point, sources: list[Point], most: int, reach: float) -> float:
    """How much a load wants one more source here."""
    if not sources:
        return 1.0
    if len(sources) >= most:
        return 0.05 / len(sources)
    return 1.25 if min(math.dist(spot, other) for other in sources) < reach else 0.55


def with_loads(board: Map, earth: Earth, rng: Random) -> Map:
    """A load's cities lie near each other, so that it is worth carrying far."""
    cities = [place for place in board.places if place.kind != "port"]
    turns = cities + [city for city in cities if city.kind == "major" or rng.random() < 0.3]
    most = max(3 if len(cities) > 25 else 2, math.ceil(1.5 * len(turns) / len(HABITATS)))
    reach = 0.2 * max(board.size)
    sources: dict[str, list[Point]] = defaultdict(list)
    loads: dict[int, list[str]] = defaultdict(list)
    for city in turns:
        spot = board.position(city)
        latitude = abs(earth.to_globe(spot)[0])
        grounds, scores = _surroundings(board, city, latitude), {}
        for load, habitat in HABITATS.items():
            suits = (
                grounds[habitat.ground] if habitat.nearest <= latitude <= habitat.furthest else 0
            )
            if suits and load not in loads[city.id]:
                welcome = _source_score(spot, sources[load], most, reach)
                scores[load] = suits * welcome * rng.uniform(0.7, 1)
        best = max(scores, key=scores.__getitem__)
        loads[city.id].append(best)
        sources[best].append(spot)
    chips = {load: len(found) + 1 for load, found in sorted(sources.items()) if len(found) > 2}
    stocked = (replace(city, fields={LOADS.key: loads[city.id]}) for city in cities)
    return board.with_items(*stocked).with_table(LOADS.key, chips)

"""A travel quiz from a real region, ready to play."""

import math
from dataclasses import replace

from engine.board.drawn_land import drawn_land_of
from engine.board.model import Map
from engine.games.travel import cards
from engine.games.travel.checks.ground import Shores
from engine.games.travel.dice import DICE_FACES
from engine.games.travel.generating.card_texts import written_cards
from engine.games.travel.generating.invented_names import invented_names
from engine.games.travel.generating.land_lines import with_land_lines
from engine.games.travel.generating.network import Network
from engine.games.travel.generating.places import FEWEST_DESTINATIONS, ChosenPlace, choose_places
from engine.games.travel.generating.sea_lines import with_sea_lines
from engine.games.travel.map_edits import furnish, with_airport
from engine.games.travel.routes import SHIP
from engine.generate.map_area import MapArea
from engine.generate.sea_names import sea_names
from engine.generate.towns import spaced

_LAND_MM2, _SHEET_MM2, _LONGEST_MM = 100_000, 270_000, 770
"""Of a usual board. The first limit that a region meets sets its scale."""
_MARGIN_MM = 20
_DESTINATIONS_AN_AIRPORT = 5


def _sheet(map_area: MapArea) -> tuple[float, tuple[float, float]]:
    """Kilometres a millimetre, and the board's size."""
    width, height = map_area.size_km
    scale = max(
        math.sqrt(map_area.land_km2 / (_LAND_MM2 * map_area.size)),
        math.sqrt(width * height / (_SHEET_MM2 * map_area.size)),
        max(width, height) / (_LONGEST_MM * math.sqrt(map_area.size)),
    )
    spare = 2 * _MARGIN_MM if map_area.region.outline else 0
    across, down = (max(60.0, float(round(side / scale + spare))) for side in (width, height))
    return scale, (across, down)


def _with_airports(board: Map, chosen: list[ChosenPlace]) -> Map:
    """Well spread over the real ones, and one wherever no line leads."""
    destinations = [choice for choice in chosen if choice.place.kind != "stop"]
    count = max(2, round(len(destinations) / _DESTINATIONS_AN_AIRPORT))
    towns = [choice for choice in destinations if choice.town]
    real = [choice for choice in towns if choice.town and choice.town.has_airport]
    gap = max(board.size) / math.sqrt(count) / 1.5
    airports = spaced(real if len(real) >= count else towns, count, gap, gap / 3)
    for group in Network(board).groups():
        if not any(choice.place.name in group for choice in airports):
            there = [choice for choice in destinations if choice.place.name in group]
            airports += [max(there, key=lambda c: (bool(c.town), c.weight))] if there else []
    for choice in airports:
        board = with_airport(board, choice.place)
    return board


def _without_idle_stops(board: Map) -> Map:
    """Those that lead to no destination."""
    idle = Network(board).dead_ends({p.name for p in board.places if p.kind != "stop"})
    places = [place.id for place in board.places if place.name in idle]
    return board.without([*places, *(link.id for link in board.links if idle & set(link.ends))])


def _rules(board: Map, chosen: list[ChosenPlace]) -> dict[str, object]:
    """Decks are called for what they hold, and a board with little sea has no ship on its dice."""
    towns = [(choice.place.kind, choice.town) for choice in chosen if choice.town]
    rules: dict[str, object] = {}
    if not all(town.is_capital for kind, town in towns if kind == "capital"):
        rules |= cards.NAMES_WITHOUT_CAPITALS
    if any(kind == "wonder" for kind, _ in towns):
        rules["green_deck"] = "Outing"
    if not any(link.kind == "sea" for link in board.links):
        rules[DICE_FACES.key] = ["train" if face == SHIP else face for face in DICE_FACES.default]
    return rules


def generate(map_area: MapArea) -> Map:
    scale, size = _sheet(map_area)
    earth = map_area.centred(scale, size)
    shores = Shores(map_area.atlas.land(earth, size), map_area.atlas.lakes(earth, size), size)
    map_area.reached(25)
    chosen = choose_places(map_area, earth, size, map_area.land_km2 / scale**2)
    destinations = [choice for choice in chosen if choice.place.kind != "stop"]
    map_area.require_towns(len(destinations), FEWEST_DESTINATIONS)
    board = map_area.blank(earth, [choice.town for choice in destinations if choice.town])
    board = replace(board, sheet=size).with_items(*(choice.place for choice in chosen))
    map_area.reached(50)
    board = with_land_lines(board, shores)
    map_area.reached(60)
    board = _with_airports(_without_idle_stops(with_sea_lines(board, shores)), chosen)
    map_area.reached(85)
    deck = written_cards(map_area, earth, size, destinations)
    board = furnish(board.with_items(*deck, *sea_names(board, map_area.atlas, earth)))
    if drawn_land_of(board):
        board = board.with_items(*invented_names(board, map_area.atlas, earth))
    return board.with_table("rules", _rules(board, chosen))

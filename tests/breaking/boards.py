"""The maps that the checks start from."""

import tomllib
from functools import cache
from pathlib import Path

from editor.dialogs.new_map import blank_map
from engine.core.toml_values import pairs_text
from engine.formats.map_writer import map_text
from engine.formats.mapfile import bundled_maps, load_map
from engine.plugin.registry import all_games
from tests.helpers import FIXTURES

GAMES = {game.name: game for game in all_games()}
PLAYERS = ["Ann", "Bo", "Cy"]
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10" width="10" height="10">
<circle cx="5" cy="5" r="4" fill="#aa3300"/></svg>"""
ART = {
    "look": {"theme": "old-map", "title_xy": [30.0, 20.0], "legend_columns": 2, "frame": True},
    "symbols": {"Coal": "ship.svg", "terrain m": "trees"},
    "pictures": [{"picture": "ship.svg", "xy": [40.0, 50.0], "width_mm": 30.0, "angle": 9.0}],
    "labels": [{"text": "Sound", "xy": [60.0, 25.0], "color": "#1c4e70", "curve": 60.0}],
}


@cache
def bundled():
    return {name: load_map(path) for name, path in bundled_maps().items()}


def smallest_of_each_game():
    largest_first = sorted(bundled(), key=lambda name: -len(bundled()[name].source.text))
    return sorted({bundled()[name].game: name for name in largest_first}.values())


def text_of(name):
    """Of a bundled map, or for a game's name a new map."""
    if name in GAMES:
        return map_text(blank_map(GAMES[name]), Path())
    return bundled()[name].source.text


def with_art(name, art):
    return tomllib.loads((FIXTURES / f"{name}.toml").read_text("utf-8")) | art | {"format": 2}


def map_with_art():
    Path("ship.svg").write_text(SVG, "utf-8")
    (path := Path("art.toml")).write_text(pairs_text(with_art("format-1", ART)), "utf-8")
    return path

"""The maps that the checks start from."""

from functools import cache
from pathlib import Path

from editor.dialogs.new_map import blank_map
from engine.formats.map_writer import map_text
from engine.formats.mapfile import bundled_maps, load_map
from engine.plugin.registry import all_games

GAMES = {game.name: game for game in all_games()}
PLAYERS = ["Ann", "Bo", "Cy"]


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

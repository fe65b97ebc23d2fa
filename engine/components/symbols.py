"""A map's `[symbols]`: which picture stands for a load, a place or a terrain.

A key is a name. Where a load has the same one, "place Cork" or "terrain g" tells them apart.
"""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.board import goods
from engine.board.goods import Bundled
from engine.board.model import Map
from engine.core.names import find, fold
from engine.editing.references import known_names
from engine.plugin.registry import game_named

PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".svg", ".svgz", ".gif", ".webp", ".bmp"}
PICTURE_SUFFIXES |= {".tif", ".tiff"}


class Subject(NamedTuple):
    """What is given a picture."""

    kind: str
    """load, place or terrain."""
    name: str
    """Of a terrain, its letter."""


def names_a_file(choice: str) -> bool:
    return PurePosixPath(choice).suffix.lower() in PICTURE_SUFFIXES


def load_names(board: Map) -> list[str]:
    catalogs = game_named(board.game).catalogs
    return [name for catalog in catalogs for name in known_names(board, catalog.key)]


def _subjects(board: Map) -> Mapping[str, Subject | None]:
    table = board.table("symbols")
    if not table:
        return {}
    loads, terrains = board.derived(load_names), game_named(board.game).terrains_of(board)
    letters = {terrain.name: letter for letter, terrain in terrains.items()}

    def as_place(name: str) -> Subject | None:
        place = board.place_typed(name)
        return Subject("place", place.name) if place else None

    def as_terrain(name: str) -> Subject | None:
        letter = name if name in terrains else letters.get(find(name, letters) or "")
        return Subject("terrain", letter) if letter else None

    def subject(key: str) -> Subject | None:
        if load := find(key, loads):
            return Subject("load", load)
        kind, _, rest = key.partition(" ")
        told = {"place": as_place, "terrain": as_terrain}.get(fold(kind))
        return (told and told(rest.strip())) or as_place(key) or as_terrain(key)

    return {key: subject(key) for key in table}


def subjects(board: Map) -> Mapping[str, Subject | None]:
    """What each key is about. None if the map has nothing of that name."""
    return board.derived(_subjects)


def _keys(board: Map) -> Mapping[Subject, str]:
    return {subject: key for key, subject in subjects(board).items() if subject}


def _key_of(board: Map, subject: Subject) -> str | None:
    if subject.kind == "load":  # also one that only a card or a game's player names
        return find(subject.name, board.table("symbols"))
    return board.derived(_keys).get(subject)


def choice_for(board: Map, subject: Subject) -> str | None:
    """As the maker wrote it. None if they have not chosen."""
    key = _key_of(board, subject) if board.table("symbols") else None
    return None if key is None else str(board.table("symbols")[key])


def of_goods(board: Map | None, name: str) -> Bundled | None:
    """The maker's choice, else the game's, else the one that its name finds."""
    if board is None:
        return goods.find_usual(name)
    choice = choice_for(board, Subject("load", name))
    if choice is not None and not names_a_file(choice):
        return goods.find_chosen(choice)
    for catalog in game_named(board.game).catalogs:
        if usual := catalog.symbols.get(fold(name)):
            return goods.find_chosen(usual)
    return goods.find_usual(name)


def with_choice(board: Map, subject: Subject, choice: str | None) -> Map:
    """None gives it its usual look again."""
    old = board.table("symbols")
    fresh = subject.name if subject.kind == "load" else " ".join(subject)
    key = _key_of(board, subject) or fresh
    table = {**old, key: choice} if choice is not None else {k: old[k] for k in old if k != key}
    return board.with_table("symbols", table)


def name_of(board: Map, subject: Subject) -> str:
    if subject.kind == "terrain":
        return f"the terrain {game_named(board.game).terrains_of(board)[subject.name].name}"
    return subject.name

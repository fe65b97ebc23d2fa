"""Finding the games. Each folder of `engine/games` whose package has a `GAME` is one."""

import importlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType

from engine.core import names
from engine.core.errors import BoardwrightError
from engine.plugin.game import Game

_GAMES = Path(__file__).parents[1] / "games"
_registered: dict[str, Game] = {}


@cache
def _folders() -> list[str]:
    return sorted(path.parent.name for path in _GAMES.glob("*/__init__.py"))


def register(game: Game) -> None:
    """Add a game that is defined outside `engine/games`."""
    _registered[game.name] = game


def unregister(game: Game) -> None:
    del _registered[game.name]


@cache
def _bundled(folder: str) -> Game:
    game: Game = importlib.import_module(f"engine.games.{folder}").GAME
    return game


def each_game() -> Iterator[Game]:
    """Each is imported only when it is reached."""
    yield from map(_bundled, _folders())
    yield from _registered.values()


def all_games() -> list[Game]:
    return list(each_game())


@cache
def _folder_named(name: str) -> str | None:
    """A folder's name ends in its game's, so that no other game need be imported."""
    likely = (folder for folder in _folders() if folder.endswith(name))
    return next((folder for folder in likely if _bundled(folder).name == name), None)


def folder_of(game: Game) -> str:
    """Its folder has the same name in `engine/games`, `editor/games` and `companion/games`."""
    return _folder_named(game.name) or "-"


@cache
def _holds(folder: str, name: str) -> bool:
    path = _GAMES / folder / name
    return path.is_dir() or path.with_suffix(".py").is_file()


def has_module(game: Game, name: str) -> bool:
    """Whether its folder holds a module such as `generating` or `playtest`. Imports nothing."""
    return _holds(folder_of(game), name)


def games_with(name: str) -> list[Game]:
    """Those that have such a module. No other game is imported."""
    return [_bundled(folder) for folder in _folders() if _holds(folder, name)]


def module_of(game: Game, name: str) -> ModuleType:
    return importlib.import_module(f"engine.games.{folder_of(game)}.{name}")


def game_named(name: str) -> Game:
    if name not in _registered and (folder := _folder_named(name)):
        return _bundled(folder)
    games = {game.name: game for game in all_games()}
    found = name if name in games else names.find(name, games)
    if found is None:
        raise BoardwrightError(
            f'This release has no game called "{names.shorten(name)}". {names.hint(name, games)}'
        )
    return games[found]

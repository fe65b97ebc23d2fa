"""What a game adds to the editor: the `EXTRAS` of the folder here that has its name."""

import importlib
from pathlib import Path

from editor.games.extensions import Extras
from engine.plugin.game import Game
from engine.plugin.registry import folder_of


def extras_of(game: Game) -> Extras:
    folder = folder_of(game)
    if not (Path(__file__).parent / folder / "__init__.py").is_file():
        return Extras()
    extras: Extras = importlib.import_module(f"{__name__}.{folder}").EXTRAS
    return extras

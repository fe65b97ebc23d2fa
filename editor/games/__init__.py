"""What a game adds to the editor: the `EXTENSION` of the folder here that has its name."""

import importlib
from pathlib import Path

from editor.games.extensions import EditorExtension
from engine.plugin.game import Game
from engine.plugin.registry import folder_of


def extension_of(game: Game) -> EditorExtension:
    folder = folder_of(game)
    if not (Path(__file__).parent / folder / "__init__.py").is_file():
        return EditorExtension()
    extension: EditorExtension = importlib.import_module(f"{__name__}.{folder}").EXTENSION
    return extension

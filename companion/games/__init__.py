"""A game's own page in the companion. Each folder here is named after its game."""

import importlib
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QWidget

from companion.banker import Banker
from engine.board.model import Map
from engine.books.state import GameState
from engine.core.errors import BoardwrightError
from engine.plugin.game import Game
from engine.plugin.registry import folder_of, game_named


class GamePage(QWidget):
    def is_of_use(self) -> bool:
        """Whether the table has switched on anything that it shows."""
        raise NotImplementedError

    def shows_board(self) -> bool:
        """If it does, with the pieces, the bare board is not offered beside the history."""
        return True

    def headline(self) -> str:
        """What the window says in place of whose turn it is, if anything."""
        return ""


def page_for(banker: Banker[GameState]) -> GamePage | None:
    folder = folder_of(banker.session.game)
    if not (Path(__file__).parent / folder / "page.py").is_file():
        return None
    page: GamePage = importlib.import_module(f"{__name__}.{folder}.page").Page(banker)
    return page


def has_free_position(game: Game) -> bool:
    return (Path(__file__).parent / folder_of(game) / "free.py").is_file()


def free_window_for(board: Map) -> QMainWindow:
    """A window to put down pieces in and ask questions, with no game. It keeps itself alive."""
    game = game_named(board.game)
    if not has_free_position(game):
        raise BoardwrightError(f"{game.title} has no free position. Start a game on this map.")
    module = importlib.import_module(f"{__name__}.{folder_of(game)}.free")
    window: QMainWindow = module.FreeWindow(board)
    return window

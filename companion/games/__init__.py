"""A game's own page in the companion. Each folder here is named after its game."""

import importlib
from pathlib import Path
from types import ModuleType

from PySide6.QtWidgets import QMainWindow, QWidget

from companion.banker import Banker
from engine.board.model import Map
from engine.books.state import GameState
from engine.core.errors import BoardwrightError
from engine.plugin.game import Game
from engine.plugin.registry import folder_of, game_named
from widgets import controls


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

    def winner(self) -> str:
        """Only a page that has `show_standings` names one."""
        return ""

    def show_standings(self) -> None:
        """The dialog that ends the game."""
        raise NotImplementedError


def _has(game: Game, module: str) -> bool:
    return (Path(__file__).parent / folder_of(game) / f"{module}.py").is_file()


def _module(game: Game, name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{folder_of(game)}.{name}")


def page_for(banker: Banker[GameState]) -> GamePage | None:
    game = banker.session.game
    return _module(game, "page").Page(banker) if _has(game, "page") else None


def is_laid_out(game: Game) -> bool:
    """Whether its board is put together anew each evening."""
    return _has(game, "layout")


def ask_for_layout(parent: QWidget, game: Game, board: Map | None) -> Map | None:
    """From the pieces of `board`, or else of the usual box."""
    dialog = _module(game, "layout").LayoutDialog(parent, board)
    return dialog.board if controls.run_dialog(dialog) else None


def has_free_position(game: Game) -> bool:
    return _has(game, "free")


def free_window_for(board: Map) -> QMainWindow:
    """A window to put down pieces in and ask questions, with no game. It keeps itself alive."""
    game = game_named(board.game)
    if not has_free_position(game):
        raise BoardwrightError(f"{game.title} has no free position. Start a game on this map.")
    window: QMainWindow = _module(game, "free").FreeWindow(board)
    return window

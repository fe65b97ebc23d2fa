"""Which format a map is saved in: the lowest whose readers would show and keep all of it."""

from engine.board.model import Map
from engine.components import symbols, templates
from engine.plugin.registry import game_named


def format_of(board: Map) -> int:
    has_own_art = (
        board.pictures
        or any(label.font or label.color or label.curve for label in board.labels)
        or any(map(symbols.names_a_file, board.table("symbols").values()))
        or any(subject and subject.kind != "load" for subject in symbols.subjects(board).values())
    )
    of_game = game_named(board.game).map_format(board)
    return max(2 if has_own_art else 1, of_game, templates.format_of(board))

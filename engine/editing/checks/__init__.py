"""What can be wrong with the board of any game."""

from engine.board.geometry import Geometry
from engine.board.model import Map
from engine.board.problems import Problem
from engine.editing.checks import courses, details, links, naming, places
from engine.plugin.game import Game

_CHECKS = (
    naming.duplicate_names,
    naming.unknown_names,
    naming.file_doubts,
    places.off_land,
    places.overlapping,
    places.unreachable,
    details.misplaced,
    details.cells_off_board,
    links.pointless,
    links.over_land,
    links.crossing,
    courses.gaps,
    courses.loops,
)


def common_problems(board: Map, game: Game, geometry: Geometry) -> list[Problem]:
    return [problem for check in _CHECKS for problem in check(board, game, geometry)]

"""Everything that can be wrong with a well-formed map, found at once."""

from engine.board.checks import courses, details, links, naming, places, printing
from engine.board.geometry import Geometry
from engine.board.model import Map
from engine.board.problems import Problem
from engine.games import game_named

_CHECKS = (
    naming.duplicate_names,
    naming.unknown_names,
    naming.file_doubts,
    printing.pictures,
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
    printing.paper,
)


def check_map(board: Map) -> list[Problem]:
    """All problems of a map, errors first."""
    game, geometry = game_named(board.game), Geometry(board)
    problems = [problem for check in _CHECKS for problem in check(board, game, geometry)]
    own = [problem for check in game.checks for problem in check(board)]
    # An error in the game's tables would stop its pieces too, and so be told twice.
    is_sound = not any(problem.severity == "error" for problem in own)
    problems += [*own, *printing.pieces(board, with_game_pieces=is_sound)]
    return sorted(problems, key=lambda problem: problem.severity)

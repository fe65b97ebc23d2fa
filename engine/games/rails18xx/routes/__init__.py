"""Finding and checking the routes of trains. numpy is imported only by `best_run`."""

import math
from collections.abc import Callable, Sequence

from engine.board.model import Map
from engine.games.rails18xx.routes.checking import check_run
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.network import Network, companies_on
from engine.games.rails18xx.routes.runs import Piece, Route, RouteError, Run, Stop
from engine.games.rails18xx.routes.trains import Train, is_car, train_named, trains_named

__all__ = [
    "Piece",
    "Route",
    "RouteError",
    "Run",
    "Stop",
    "Train",
    "best_run",
    "check_run",
    "companies_on",
    "train_named",
]


def best_run(
    board: Map,
    company: str,
    trains: Sequence[str],
    phase: str = "",
    time_limit: float = math.inf,
    cancelled: Callable[[], bool] = lambda: False,
) -> Run:
    """The routes with the highest total, or if stopped early the best so far, not `exact`.

    Raises `RouteError` for an unknown name, or for track that is faulty or not supported.
    """
    from engine.games.rails18xx.routes.search import search

    deadline = Deadline(time_limit, cancelled)
    running = trains_named(board, [name for name in trains if not is_car(board, name)])
    return search(Network(board, company, phase), running, deadline)

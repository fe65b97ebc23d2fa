"""`routes`, the command that only 18xx maps have."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.core.progress import Progress
from engine.games.rails18xx.position import cell_name
from engine.games.rails18xx.routes import Run, best_run, companies_on, train_named
from engine.plugin.game import Answer, Argument, Command

_USUAL_SECONDS = 60.0


@contextmanager
def _ctrl_c() -> Iterator[Callable[[], bool]]:
    """The first press asks the search to stop. A second one ends the program as usual."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed.is_set
        return

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def _answer(board: Map, run: "Run", idle: list[str]) -> Answer:
    called = {place.at: place.name for place in board.places if place.name}
    lines = [f"{run.company} earns {run.revenue:,} in the {run.phase} phase."]
    for route in run.routes:
        stops = " - ".join(called.get(at) or cell_name(board, at) for at, _ in route.stops)
        bonuses = "".join(
            f", {'with' if pays > 0 else 'less'} {abs(pays):,} for {name}"
            for name, pays in route.bonuses
        )
        lines.append(f"Train {route.train} earns {route.revenue:,}: {stops}{bonuses}")
    lines += [f"Train {name} does not run." for name in idle]
    lines += [f"{warning} {run.company} does not reach it." for warning in run.warnings]
    lines.append("No run pays more." if run.exact else "This is the best so far, and not proven.")
    routes = [
        {
            "train": route.train,
            "revenue": route.revenue,
            "stops": [stop.cell for stop in route.stops],
            "nodes": [stop.node for stop in route.stops],
            "bonuses": [{"name": name, "pays": pays} for name, pays in route.bonuses],
            "track": [{"cell": cell, "path": path} for cell, path in route.track],
        }
        for route in run.routes
    ]
    about = {"company": run.company, "phase": run.phase, "idle": idle, "warnings": run.warnings}
    return Answer({"revenue": run.revenue, "exact": run.exact, "routes": routes, **about}, lines)


def _routes(board: Map, given: Values, progress: Progress) -> Answer:
    if given["company"] is None:
        known = ", ".join(companies_on(board)) or "none, as no token is on the board"
        raise BoardwrightError(f"Name a company with --company. Choose from: {known}.")
    trains = [name for name in (given["trains"] or "").split(",") if name.strip()]
    if not trains:
        raise BoardwrightError("Name the trains with commas between, such as --trains 3,4,D.")
    seconds = _USUAL_SECONDS if given["time_limit"] is None else given["time_limit"]
    if not seconds >= 0:
        raise BoardwrightError(f"--time-limit must be 0 or more seconds, not {seconds:g}.")
    started = time.monotonic()
    with _ctrl_c() as is_pressed:

        def cancelled() -> bool:
            if 1 < (spent := time.monotonic() - started) < seconds < math.inf:
                progress(int(100 * spent / seconds), 100)
            return is_pressed()

        run = best_run(board, given["company"], trains, given["phase"] or "", seconds, cancelled)
    running = {route.index for route in run.routes}
    idle = [train_named(board, name).name for i, name in enumerate(trains) if i not in running]
    return _answer(board, run, idle)


COMMANDS = (
    Command(
        "routes",
        "find the best run of a company's trains",
        _routes,
        (
            Argument("--company", "NAME", "whose trains run"),
            Argument("--trains", "LIST", "with commas between, such as 5,5+5E"),
            Argument("--phase", "COLOR", "by default the latest colour on the board"),
            Argument(
                "--time-limit",
                "SECONDS",
                f"give the best so far after this long; {_USUAL_SECONDS:g} by default, or inf",
                read=float,
            ),
        ),
    ),
)

"""One turn's move towards a city that is out of reach."""

import heapq
from collections.abc import Iterator

from engine.board.hexes import Cell
from engine.core.errors import Impossible
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.rails.trains import Driver, Run, place_named


def _journeys(driver: Driver, aim: Cell) -> Iterator[Run]:
    """The best way to each cell in any number of turns: by the fewest rivals, then the shortest.

    Those that lead towards `aim` come first.
    """
    speed, start = driver.state.speed(driver.player), driver.start()
    seen, waiting = set[object](), [(0, 0, 0, start.path, start)]
    while waiting:
        *_, length, path, run = heapq.heappop(waiting)
        if (key := (path[-1], driver.knows_track and run.behind)) in seen:
            continue
        seen.add(key)
        yield run
        rested = run._replace(steps_left=1, by_ferry=False)
        for cell in driver.ways_from(path[-1]):
            if (cell, driver.knows_track and path[-1]) in seen:
                continue
            after, refusals = driver.step(rested, cell)
            if not refusals:
                # A ferry costs the rest of one move and half of the next.
                further = length + (speed if after.by_ferry else 1)
                whole = further + driver.prices.grid.distance(cell, aim)
                heapq.heappush(waiting, (len(after.owed), whole, further, after.path, after))


def _whole_way(driver: Driver, cells: list[Cell]) -> tuple[Cell, ...]:
    """Where no track leads there yet, as near as the train gets with no fee."""
    start, free = driver.start(), []
    for run in _journeys(driver, cells[0]):
        if run.path[-1] in cells:
            return run.path
        if run.owed == start.owed:
            free.append(run.path)
    return min(free, key=lambda path: driver.prices.grid.distance(path[-1], cells[0]))


def way_towards(state: CrayonState, player: str, city: str) -> tuple[Cell, ...]:
    driver = Driver(state, player)
    run, name = driver.start(), place_named(driver.prices, city).name
    if run.path[0] in (cells := list(driver.prices.cells_of[name])):
        raise Impossible(f"{player}’s train is in {name} already.")
    if not (ahead := _whole_way(driver, cells)[1:]):
        raise Impossible(f"No open track leads any nearer to {name}.")
    for cell in ahead:
        after, refusals = driver.step(run, cell)
        if refusals:
            break
        run = after
    if len(run.path) == 1:
        raise Impossible(f"{player}’s train has no mileposts left this turn.")
    return run.path

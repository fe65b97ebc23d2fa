"""Moving a train: speed, reversing, ferries, weather and rivals' track."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from engine.board.hexes import Cell, edge_of
from engine.board.model import Place
from engine.books.actions import Decision, Refusal
from engine.books.events import Event
from engine.core.errors import Impossible
from engine.core.names import hint
from engine.games.crayon.books import events
from engine.games.crayon.books.spending import affordable
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.prices import Prices, prices_of
from engine.games.crayon.rails.building import on_land
from engine.games.crayon.rails.event_areas import Weather


class Run(NamedTuple):
    """A train partway through its move."""

    path: tuple[Cell, ...]
    behind: Cell | None
    steps_left: int
    slowed: bool
    by_ferry: bool
    owed: tuple[str, ...]


def _halved(steps: int) -> int:
    return (steps + 1) // 2


class Driver:
    def __init__(self, state: CrayonState, player: str) -> None:
        self.state, self.player = state, player
        self.prices, self.weather = prices_of(state.board), Weather(state)
        self.knows_track = state.rules.track
        """If not, it is drawn on a real board, and any step over land may have some."""

    def start(self) -> Run:
        train, turn = self.state.train(self.player), self.state.this_turn
        if train.at is None:
            raise Impossible(f"{self.player}’s train is not on the board yet. Place it in a city.")
        steps, slowed = turn.steps_left, turn.slowed
        if steps is None:
            slowed = train.ferried >= 0 or self.weather.slows(train.at)
            steps = (
                _halved(self.state.speed(self.player)) if slowed else self.state.speed(self.player)
            )
        return Run(
            (train.at,),
            train.came_from,
            steps,
            slowed,
            train.ferried == self.state.turn_began,
            turn.owed,
        )

    def ways_from(self, cell: Cell) -> list[Cell]:
        prices, track = self.prices, self.state.track
        if not self.knows_track:
            return prices.land_around(cell) + [
                prices.far_end(f, cell) for f in prices.ferries_at.get(cell, ())
            ]
        rails = [
            n
            for n in prices.grid.neighbours(cell)
            if edge_of(cell, n) in track or prices.within_major(cell, n)
        ]
        ferries = prices.ferries_at.get(cell, ())
        return rails + [prices.far_end(f, cell) for f in ferries if f.number in self.state.ferries]

    def _owner(self, run: Run, goal: Cell) -> tuple[str | None, bool]:
        """Whose line this is, with "" for everyone's and None for no line, and if it is a ferry."""
        prices, cell = self.prices, run.path[-1]
        if cell not in prices.place_at and (owner := self.state.track.get(edge_of(cell, goal))):
            return owner if self.knows_track else "", False  # by far the most steps
        touching, ferry = prices.grid.are_neighbours(cell, goal), prices.ferry_between(cell, goal)
        owner = "" if prices.within_major(cell, goal) else self.state.track.get(edge_of(cell, goal))
        if not self.knows_track and (touching or ferry):
            return "", bool(ferry)
        if ferry and (owner is None or not touching):
            owners = self.state.ferries.get(ferry.number, ())
            return min(
                owners,
                key=lambda o: (o in self.weather.strikers, o != self.player, o not in run.owed),
                default=None,
            ), True
        if not touching:
            if self.state.replay and not self.state.replay.is_replaced:
                raise Impossible("The train would be somewhere else.")
            raise Impossible(
                f"{list(cell)} and {list(goal)} are not neighbours. Give every cell of the path."
            )
        return owner, False

    def step(self, run: Run, goal: Cell) -> tuple[Run, list[Refusal]]:
        cell, weather, refusals = run.path[-1], self.weather, []
        owner, by_ferry = self._owner(run, goal)
        if owner is None:
            refusals.append(
                Refusal("no-track", f"Nobody has built from {list(cell)} to {list(goal)}.")
            )
        if owner in weather.strikers:
            refusals.append(Refusal("strike", f"A strike closes {owner}’s track."))
        if goal == run.behind and cell not in self.prices.place_at:
            refusals.append(
                Refusal(
                    "reversing",
                    "A train reverses only in a city or a port, or by giving up a turn.",
                )
            )
        if weather.storms and (card := weather.closing(goal) or weather.closing(cell)):
            refusals.append(Refusal("weather", f"“{card.name}” stops trains there."))
        if run.by_ferry:
            refusals.append(Refusal("ferry", "Taking a ferry ends the move."))
        elif run.steps_left < 1 and not by_ferry:
            refusals.append(Refusal("speed", ""))
        steps, slowed = 0 if by_ferry else max(0, run.steps_left - 1), run.slowed
        if not slowed and weather.storms and weather.slows(goal):
            steps, slowed = _halved(steps), True
        is_due = (
            owner and owner != self.player and owner not in run.owed and owner in self.state.seats
        )
        owed = (*run.owed, owner) if owner and is_due and self.state.rules.fees else run.owed
        return Run(
            (*run.path, goal), None if by_ferry else cell, steps, slowed, by_ferry, owed
        ), refusals

    def along_any_track(self, goal: Cell) -> list[Cell]:
        """The shortest way there, legal or not. Where there is no track, a straight line."""
        start = self.start().path[0]
        ways = {start: [start]}
        for cell in (waiting := [start]):
            for near in self.ways_from(cell):
                if near not in ways and goal not in ways:
                    ways[near] = [*ways[cell], near]
                    waiting.append(near)
        return ways.get(goal) or self.prices.grid.line(start, goal)

    def reach(self) -> dict[Cell, Run]:
        """The best legal run to each cell: the fewest fees, then the most steps left."""
        start = self.start()
        best: dict[Cell, Run] = {}
        seen, waiting = set(), [(0, 0, 0, start.path, 0, start)]
        while waiting:
            run = heapq.heappop(waiting)[-1]
            key = run.path[-1], self.knows_track and run.behind, frozenset(run.owed), run.slowed
            if key in seen:
                continue
            seen.add(key)
            best.setdefault(cell := run.path[-1], run)
            if run.by_ferry or (run.steps_left < 1 and cell not in self.prices.ferries_at):
                continue
            for goal in self.ways_from(cell):
                if goal == run.behind and cell not in self.prices.place_at:
                    continue
                after, refusals = self.step(run, goal)
                if not refusals:
                    heapq.heappush(
                        waiting,
                        (
                            len(after.owed),
                            -after.steps_left,
                            len(after.path),
                            after.path,
                            len(seen),
                            after,
                        ),
                    )
        del best[start.path[0]]
        return best


class ReachMemo:
    """A train's reach, worked out again only if it may differ. Loading and payments leave it."""

    def __init__(self) -> None:
        self._asked: object = None
        self._reach: dict[Cell, Run] = {}

    def of(self, state: CrayonState, player: str) -> dict[Cell, Run]:
        driver = Driver(state, player)
        lines = dict(state.track), {n: tuple(owners) for n, owners in state.ferries.items()}
        rules = list(state.active_events), list(state.seats), dict(state.options)
        if self._asked != (asked := (player, driver.start(), lines, rules)):
            self._asked, self._reach = asked, driver.reach()
        return self._reach


def stops_of(state: CrayonState, player: str) -> list[str]:
    """A train that took a ferry this turn is not at the far port until its next."""
    train, turn = state.train(player), state.this_turn
    if player == state.turn and (turn.stops or train.ferried == state.turn_began):
        return list(turn.stops)
    here = prices_of(state.board).place_at.get(train.at) if train.at else None
    return [here.name] if here else []


def place_named(prices: Prices, name: str) -> Place:
    found = prices.board.place_typed(name)
    if found is None or found.name not in prices.cells_of:
        raise Impossible(f'There is no city called "{name}". {hint(name, prices.cells_of)}')
    return found


def way_to(state: CrayonState, player: str, city: str) -> tuple[Cell, ...]:
    driver = Driver(state, player)
    left, goal, reach = driver.start().steps_left, place_named(driver.prices, city), driver.reach()
    runs = [reach[cell] for cell in driver.prices.cells_of[goal.name] if cell in reach]
    if not runs:
        raise Impossible(f"{goal.name} is out of reach this turn, with {left} mileposts left.")
    return min(runs, key=lambda run: (len(run.owed), -run.steps_left)).path


def move(state: CrayonState, player: str, path: Sequence[Cell]) -> Decision:
    driver = Driver(state, player)
    prices, run = driver.prices, driver.start()
    on_land(prices, path)
    steps, owed = path[1:] if path and path[0] == run.path[0] else path, run.owed
    if not steps:
        raise Impossible('Give the "path" of cells to move along, or a city to go "to".')
    found: dict[str, str] = {}
    stops = stops_of(state, player)
    for taken, cell in enumerate(steps):
        run, refusals = driver.step(run, cell)
        for refusal in refusals:
            found.setdefault(
                refusal.rule,
                refusal.reason
                or f"This is {len(steps)} mileposts; the train has {taken} left this turn.",
            )
        if (place := prices.place_at.get(cell)) and not run.by_ferry and stops[-1:] != [place.name]:
            stops.append(place.name)
    arrival = prices.place_at.get(run.path[-1])
    moved: list[Event] = [
        events.Moved(
            player,
            [list(c) for c in run.path],
            run.steps_left,
            run.slowed,
            run.by_ferry,
            stops,
            arrival.name if arrival else "",
        )
    ]
    fees = run.owed[len(owed) :]
    refusals = [Refusal(*pair) for pair in found.items()]
    refusals += affordable(state, player, len(fees) * state.rules.track_fee) if fees else []
    moved += (events.FeeOwed(player, rival) for rival in fees)
    return Decision(moved, refusals)


def place(state: CrayonState, player: str, name: str, at: Sequence[Cell]) -> Decision:
    prices = prices_of(state.board)
    on_land(prices, at)
    cell = at[0] if at else place_named(prices, name).at
    assert cell
    city, refusals = prices.city_at.get(cell), []
    if city is None:
        refusals.append(Refusal("not-a-city", "A train is first placed in a city."))
    if state.train(player).at:
        refusals.append(Refusal("placed-already", f"{player}’s train is on the board already."))
    return Decision([events.Placed(player, list(cell), city.name if city else "")], refusals)

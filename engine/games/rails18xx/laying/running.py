"""A company's run, found or given, entered as its revenue."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.actions import (
    Decision,
    Refusal,
)
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import find, listing
from engine.games.rails18xx.board_rules import ONE_STOP_PER_HEX
from engine.games.rails18xx.books.actions import (
    CompanyAction,
)
from engine.games.rails18xx.books.revenue import How, Revenue, enter_revenue
from engine.games.rails18xx.books.state import Company, RailsState, phase_color
from engine.games.rails18xx.laying import in_play
from engine.games.rails18xx.laying.events import TrainRan
from engine.games.rails18xx.laying.layout import short_name, tokens_at
from engine.games.rails18xx.laying.reach import Reach
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.routes import RouteError, Run, Stop, best_run, check_run
from engine.games.rails18xx.track import NODE

_CHECK_SECONDS = 3.0


@dataclass(frozen=True)
class GivenRoute:
    train: Annotated[str, Ask("Train")]
    stops: Annotated[tuple[Cell, ...], Ask("Stops")]
    centres: Annotated[tuple[int, ...], Ask("The centre in each stop’s hex")] = ()


def revenue_color(state: RailsState) -> str:
    """Empty in a game with no phases, where the latest tile on the board tells."""
    return phase_color(state) if state.phase else ""


def has_route(state: RailsState, company: str) -> bool:
    """Whether track leads from one of its tokens to another stop."""
    board = in_play.board_of(state, company)
    at = position_of(board).at

    def is_stop(cell: Cell, start: int, end: int) -> bool:
        return end >= NODE and at(cell).track.nodes[end - NODE].kind != "junction"

    one_stop = ONE_STOP_PER_HEX.of(state.options)
    return Reach(board, company, one_stop_per_hex=one_stop, abroad=True).leads_to(is_stop)


def as_given(run: Run) -> tuple[GivenRoute, ...]:
    return tuple(
        GivenRoute(
            route.train, tuple(s.cell for s in route.stops), tuple(s.node for s in route.stops)
        )
        for route in run.routes
    )


def _usual_centre(board: Map, company: str, cell: Cell) -> int:
    held = position_of(board).at(cell)
    centres = [n for n, node in enumerate(held.track.nodes) if node.kind != "junction"]
    return max(centres, key=lambda node: company in tokens_at(held, node), default=0)


def _stops(board: Map, company: str, route: GivenRoute) -> list[Stop]:
    cells = route.stops
    nodes = route.centres or [_usual_centre(board, company, cell) for cell in cells]
    if len(nodes) != len(cells):
        raise Impossible("Give as many centres as stops, or leave the centres out.")
    return list(map(Stop, cells, nodes))


def _found_runs(board: Map) -> dict[tuple[object, ...], Run]:
    return {}


def _best(board: Map, company: Company, phase: str, seconds: float) -> Run:
    """Kept with the board, since a window finds it in the background and then enters it."""
    found, key = board.derived(_found_runs), (company.name, company.trains, phase, seconds)
    if key not in found:
        found[key] = best_run(board, company.name, company.trains, phase, seconds)
    return found[key]


def above_the_best(state: RailsState, company: Company, revenue: int) -> list[Refusal]:
    """Against a typed revenue. Later entries of a correction were checked when they were made."""
    if not revenue or not company.trains or state.is_replaying or not state.uses_board:
        return []
    if any(state.rules.front_of(train).car for train in company.trains):
        return []  # the players add what a car earns
    board = in_play.board_of(state, company.name)
    try:
        best = _best(board, company, revenue_color(state), _CHECK_SECONDS)
    except RouteError:
        return []  # track that cannot be read proves nothing
    if not best.exact or revenue <= best.revenue:
        return []
    reason = f"No run on the board earns {company.name} {state.money(revenue)}."
    if state.rules.best_run:  # else the table likes to find it themselves
        reason += f" The best earns {state.money(best.revenue)}."
    return [Refusal("best-run", reason)]


@dataclass(frozen=True)
class RunTrains(CompanyAction, do="run", label="Run trains", typed=("how",), figure="amount"):
    routes: Annotated[tuple[GivenRoute, ...], Ask("Routes")] = ()
    how: How = "pay"
    seconds: Annotated[float, Ask("Time limit", high=3600)] = 10.0
    amount: Annotated[int, Ask("Revenue, if not what the routes earn")] = 0

    def is_slow(self, state: RailsState) -> bool:
        return state.uses_board

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        name, refusals = company.name, []
        board, phase = in_play.board_of(state, name), revenue_color(state)
        if amount := self.amount:
            typed = enter_revenue(state, name, amount, self.how)
            return typed.also(above_the_best(state, company, amount))
        try:
            if (given := self.routes) or state.is_replaying:
                wishes = [(route.train, _stops(board, name, route)) for route in given]
                found = check_run(board, name, wishes, phase)
            elif not state.rules.best_run:
                raise Impossible('This table finds its own runs. Give the "routes", or a revenue.')
            else:
                found = _best(board, company, phase, self.seconds)
        except RouteError as error:
            raise Impossible(str(error)) from None
        used = Counter(find(route.train, company.trains) or route.train for route in found.routes)
        if used - Counter(company.trains):
            owned = listing(company.trains) if company.trains else "no train"
            reason = f"{name} has {owned}, and cannot run {listing(list(used.elements()))}."
            refusals.append(Refusal("trains", reason))
        if not given and not found.exact:
            reason = (
                f"The best run in {self.seconds:g} s earns {state.money(found.revenue)}, but is "
                'not proven. Allow more "seconds".'
            )
            refusals.append(Refusal("not-proven", reason))
        told = [
            TrainRan(
                route.train,
                route.revenue,
                [short_name(board, stop.cell) for stop in route.stops],
                [f"{state.money(pays)} for {bonus or 'a bonus'}" for bonus, pays in route.bonuses],
            )
            for route in found.routes
        ]
        paid = enter_revenue(state, name, found.revenue, self.how)
        return Decision(
            [*told, *paid.events],
            [*refusals, *paid.refusals],
            replace(self, routes=as_given(found)),
        )


class CheckedRevenue(Revenue):
    """Held to the best run on the board."""

    def is_slow(self, state: RailsState) -> bool:
        return state.uses_board

    def rule(self, state: RailsState) -> Decision:
        return super().rule(state).also(above_the_best(state, self.of(state), self.amount))

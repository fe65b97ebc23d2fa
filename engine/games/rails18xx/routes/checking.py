"""Checking routes that a player has chosen: the stops are given, and track is found for them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.core.errors import Cancelled
from engine.core.names import counted, listing
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.network import Leg, Network
from engine.games.rails18xx.routes.route_revenue import RouteRevenue
from engine.games.rails18xx.routes.runs import Route, RouteError, Run, Stop
from engine.games.rails18xx.routes.trains import Train, trains_named


def _faults_of_stops(network: Network, train: Train, stops: Sequence[Stop]) -> Iterator[str]:
    centres, name = network.centres, network.name_of
    for stop in stops:
        if stop not in centres:
            yield f"{name(stop.cell)} has no such city, town or off-board area."
    if len(stops) < 2:
        yield "a route needs at least two stops."
    if (used := train.stops_used([centres[stop].node for stop in stops])) > train.stops:
        has = f"{used} that count" if used < len(stops) else used
        yield f"it makes at most {counted(train.stops, 'stop')}, and this route has {has}."
    for one, other in combinations(stops, 2):
        if one == other:
            yield f"a route may not visit {name(one.cell)} twice."
        elif shared := centres[one].claims & centres[other].claims:
            if one.cell in shared:
                yield f"a route may visit only one centre of {name(one.cell)}."
            yield f"{name(one.cell)} and {name(other.cell)} are one area, which it may visit once."
    for stop in stops[1:-1]:
        if centres[stop].is_dead_end:
            is_city = centres[stop].node.kind == "city"
            what = "is full of other companies' tokens" if is_city else "is an off-board area"
            yield f"{name(stop.cell)} {what}, so a route may end there but not pass."
    if not any(centres[stop].has_token for stop in stops):
        yield f"one stop must be a city with a token of {network.company}."


class _ChosenRoute:
    """One train's stops, and the ways to join them."""

    def __init__(
        self,
        fares: RouteRevenue,
        train: Train,
        stops: Sequence[Stop],
        index: int,
        deadline: Deadline,
    ) -> None:
        self.fares, self.network, self.deadline = fares, fares.network, deadline
        self.train, self.stops, self.index = train, stops, index
        if fault := next(_faults_of_stops(self.network, train, stops), ""):
            raise self.refusal(fault)
        self.claims = frozenset().union(*(self.network.centres[stop].claims for stop in stops))
        self.distances = [self._distances_to(stop) for stop in stops]
        self.most = fares.route(train, stops, ()).revenue

    def refusal(self, fault: str) -> RouteError:
        return RouteError(f"Train {self.train.name}: {fault}")

    def _distances_to(self, goal: Stop) -> dict[Stop, int]:
        """In legs, from the centres that this train could skip on its way there."""
        distances, queue = {goal: 0}, [goal]
        for stop in queue:
            for leg in self.network.legs(stop):
                centre = self.network.centres[leg.end]
                is_open = not (centre.is_dead_end or centre.claims & self.claims)
                if is_open and self.train.may_skip(centre.node) and leg.end not in distances:
                    distances[leg.end] = distances[stop] + 1
                    queue.append(leg.end)
        return distances

    def ways(self, taken: int, any_reach: bool = False) -> Iterator[tuple[tuple[Leg, ...], int]]:
        """Each with all the track that is then taken. The most direct come first."""
        stack = [(self.stops[0], 1, tuple[Leg, ...](), taken, self.claims)]
        while stack:
            self.deadline.check()
            at, goal, legs, used, claims = stack.pop()
            if goal == len(self.stops):
                yield legs, used
                continue
            distances = self.distances[goal]
            onward = [leg for leg in self.network.legs(at) if leg.end in distances]
            for leg in sorted(onward, key=lambda leg: (-distances[leg.end], -len(leg.pieces))):
                if leg.uses & used or (leg.only_first and legs):
                    continue
                if not (any_reach or self.network.is_within_reach(self.train, (*legs, leg))):
                    continue
                arrives, more = leg.end == self.stops[goal], self.network.centres[leg.end].claims
                if (arrives or not more & claims) and (
                    not leg.only_last or leg.end == self.stops[-1]
                ):
                    step = (*legs, leg), used | leg.uses, claims | more
                    stack.append((leg.end, goal + 1 if arrives else goal, *step))

    def _why_out_of_reach(self, legs: Sequence[Leg]) -> str:
        train = self.train
        if not all(train.runs_on(leg.gauges) for leg in legs):
            return f"it runs only on {train.gauge} and dual gauge, and this route has other track."
        if (length := sum(leg.length for leg in legs)) > train.hexes:
            most = counted(train.hexes, "hex side")
            return f"it crosses at most {most}, and this route crosses {length}."
        return f"it visits at most {counted(train.visits, 'centre')}, with those that it skips."

    def refuse_if_impossible(self) -> None:
        name = self.network.name_of
        for (one, other), distances in zip(pairwise(self.stops), self.distances[1:], strict=True):
            if not any(leg.end in distances for leg in self.network.legs(one)):
                raise self.refusal(
                    f"no track leads from {name(one.cell)} to {name(other.cell)} without "
                    "reversing, or passing a centre that this train may not skip."
                )
        if next(self.ways(0), None) is None:
            if way := next(self.ways(0, any_reach=True), None):
                raise self.refusal(self._why_out_of_reach(way[0]))
            legs = (leg for stop in self.stops[1:-1] for leg in self.network.legs(stop))
            cause = "these stops can be joined only by using track, a hex side or a centre twice"
            if any(leg.only_first for leg in legs):
                cause += ", or by going on past terminal track"
            raise self.refusal(f"{cause}.")


def _together(wishes: Sequence[_ChosenRoute]) -> Iterator[tuple[Route, ...]]:
    """Ever better runs: track through a third country may cost a bonus that other track keeps."""
    best = -math.inf

    def extend(routes: tuple[Route, ...], taken: int) -> Iterator[tuple[Route, ...]]:
        nonlocal best
        paid, left = sum(route.revenue for route in routes), wishes[len(routes) :]
        if not left:
            best = paid
            yield routes
            return
        wish, later = left[0], sum(other.most for other in left[1:])
        if any(next(other.ways(taken), None) is None for other in left[1:]):
            return
        for legs, used in wish.ways(taken):
            route = replace(wish.fares.route(wish.train, wish.stops, legs), index=wish.index)
            if paid + route.revenue + later > best:
                yield from extend((*routes, route), used)
            if paid + wish.most + later <= best:
                return

    return extend((), 0)


def check_run(
    board: Map,
    company: str,
    routes: Sequence[tuple[str, Sequence[tuple[Cell, int]]]],
    phase: str = "",
    time_limit: float = 2.0,
) -> Run:
    """Prices each train with its stops in order, or raises `RouteError` with the rule broken.

    A train with no stops stays at home. `exact` says that no other track pays these stops more.
    """
    network, deadline = Network(board, company, phase), Deadline(time_limit)
    fares, trains = RouteRevenue(network), trains_named(board, [name for name, _ in routes])
    wishes = [
        _ChosenRoute(fares, trains[index], [Stop(*stop) for stop in stops], index, deadline)
        for index, (_, stops) in enumerate(routes)
        if stops
    ]
    found, exact = [], True
    try:
        for wish in wishes:
            wish.refuse_if_impossible()
        for run in _together(wishes):
            found.append(run)
        if not found:
            pairs = (pair for pair in combinations(wishes, 2) if not any(_together(pair)))
            clash = listing([wish.train.name for wish in next(pairs, wishes)])
            raise RouteError(
                f"Trains {clash} would share track or a hex side. A company's trains may meet "
                "only at their stops."
            )
    except Cancelled:
        exact = False
    if not found:
        raise RouteError("No track was found for these stops in time. Try a more direct route.")
    total = sum(route.revenue for route in found[-1])
    exact = exact and network.is_complete
    return Run(total, exact, found[-1], network.phase, network.company, network.warnings)

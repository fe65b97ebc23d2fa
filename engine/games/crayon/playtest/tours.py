"""Choosing up to three deliveries, and the order in which to load and deliver them."""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from engine.core.names import fold
from engine.games.crayon.books.state import Demand
from engine.games.crayon.playtest.way_costs import Outlook

_DEMANDS_STUDIED, _MOST_DELIVERIES = 5, 3
_TURNS_BETWEEN = 1.5
"""Added to every tour, so that a trifle next door does not beat a real haul."""
_LAST_DELIVERY = 15
"""What it is worth to reach the cash to win, and need no further tour. More cash adds nothing."""


class Stop(NamedTuple):
    city: str
    demand: Demand
    delivers: bool


class Job(NamedTuple):
    delivery: Stop
    load: str
    suppliers: list[str]


class Tour(NamedTuple):
    rate: float
    """Profit a turn."""
    stops: tuple[Stop, ...]


class TourFinder:
    def __init__(self, outlook: Outlook, cash: int) -> None:
        self.outlook, self.cash = outlook, cash
        state, player, atlas = outlook.state, outlook.player, outlook.atlas
        train = state.train(player)
        self._is_placed, self._hold = train.at is not None, state.hold(player)
        self._limit = max(1, state.rules.build_limit)
        has_majors = state.majors.get(player, 0) >= state.majors_needed
        mark = state.win_mark
        self._mark = mark if has_majors and cash < mark else math.inf
        self._aboard = [fold(load) for load in train.loads]
        self._jobs = [
            Job(
                Stop(city, demand, True),
                fold(demand.load),
                atlas.suppliers(demand.load) if state.chips_left(demand.load) > 0 else [],
            )
            for demand in state.demands_of(player)
            if (city := atlas.city_named(demand.city))
        ]

    def best(self, under_way: Collection[Demand] = ()) -> list[Tour]:
        """Those that it can pay for as it goes, best first."""
        self.outlook.survey_from([""])
        jobs = sorted(
            self._jobs, key=lambda j: (j.delivery.demand not in under_way, -self._hope(j))
        )
        for count in (_DEMANDS_STUDIED, len(jobs)):
            self._jobs = jobs[:count]
            self.outlook.survey_from(job.delivery.city for job in self._jobs)
            if latest := self._ranked(self._longer(())):
                break
        found = latest
        while latest and sum(stop.delivers for stop in latest[0].stops) < _MOST_DELIVERIES:
            self.outlook.survey_from(stop.city for stop in latest[0].stops)
            latest = self._ranked(self._longer(latest[0].stops))
            found = found + latest
        return sorted(found, key=lambda tour: -tour.rate)

    def _hope(self, job: Job) -> float:
        """Roughly what a demand earns a turn, from the one search that starts at the train."""
        outlook, city, rates = self.outlook, job.delivery.city, [-1.0]
        if (there := outlook.leg("", city)) is None:
            return -1.0
        for supplier in [city] if job.load in self._aboard else job.suppliers:
            if fetch := outlook.leg("", supplier):
                track = max(fetch.track, there.track) + min(fetch.track, there.track) / 2
                steps = (fetch.steps if self._is_placed else 0) + outlook.atlas.apart(
                    supplier, city
                )
                profit = job.delivery.demand.pay - track * outlook.thrift
                if track <= self.cash:
                    rates.append(profit / (steps / outlook.speed + _TURNS_BETWEEN))
        return max(rates)

    def _ranked(self, orders: Iterable[tuple[Stop, ...]]) -> list[Tour]:
        tours = filter(None, map(self._rated, dict.fromkeys(orders)))
        return sorted(tours, key=lambda tour: -tour.rate)

    def _longer(self, stops: tuple[Stop, ...]) -> Iterator[tuple[Stop, ...]]:
        """With each other card's demands, put in where they add least to the way."""
        cards, spare = {stop.demand.card for stop in stops}, list(self._aboard)
        loaded = {stop.demand for stop in stops if not stop.delivers}
        for stop in stops:
            if stop.delivers and stop.demand not in loaded:
                spare.remove(fold(stop.demand.load))
        carried = [len(self._aboard) - len(spare)]
        for stop in stops:
            carried.append(carried[-1] + (-1 if stop.delivers else 1))
        worth, cities = self.outlook.weight, ["", *(stop.city for stop in stops)]
        gaps = range(len(cities))
        saved = [worth(cities[gap], cities[gap + 1]) for gap in gaps[:-1]] + [0.0]

        def onward(city: str) -> list[float]:
            return [worth(city, cities[gap + 1]) - saved[gap] for gap in gaps[:-1]] + [0.0]

        for delivery, load, suppliers in self._jobs:
            if delivery.demand.card in cards:
                continue
            after = onward(delivery.city)
            detours = [worth(cities[gap], delivery.city) + after[gap] for gap in gaps]
            if load in spare:
                room = [gap for gap in gaps if max(carried[: gap + 1]) < self._hold]
                if room:
                    last = min(room, key=detours.__getitem__)
                    yield (*stops[:last], delivery, *stops[last:])
                    continue
            ways = []
            for supplier in suppliers:
                beyond, haul = onward(supplier), worth(supplier, delivery.city)
                for first in gaps:
                    fetch = worth(cities[first], supplier)
                    for last in gaps[first:]:
                        if carried[last] >= self._hold:
                            break
                        rest = (
                            haul + after[last] if last == first else beyond[first] + detours[last]
                        )
                        ways.append((fetch + rest, first, last, supplier))
            if ways:
                _, first, last, supplier = min(ways)
                loading = Stop(supplier, delivery.demand, False)
                yield (*stops[:first], loading, *stops[first:last], delivery, *stops[last:])

    def _rated(self, stops: tuple[Stop, ...]) -> Tour | None:
        outlook, cash = self.outlook, float(self.cash)
        profit = turns = built = last_track = 0.0
        behind, here = "", ""
        for index, stop in enumerate(stops):
            if (leg := outlook.leg(here, stop.city)) is None:
                return None
            track = leg.track
            if index and track and (direct := outlook.leg(behind, stop.city)):
                # The way back out of a branch is built already.
                track = max(0.0, min(track, (track + direct.track - last_track) / 2))
            rides = self._is_placed or index > 0
            cash -= track + (leg.fees if rides else 0)
            if cash < 0:
                return None
            built += track
            turns = max(turns + (leg.steps / outlook.speed if rides else 0), built / self._limit)
            pay = stop.demand.pay if stop.delivers else 0
            cash, profit = cash + pay, profit + pay - track * outlook.thrift - leg.fees
            if cash >= self._mark:
                profit = self._mark - self.cash + _LAST_DELIVERY
                break
            behind, here, last_track = here, stop.city, leg.track
        return Tour(profit / (turns + _TURNS_BETWEEN), stops)

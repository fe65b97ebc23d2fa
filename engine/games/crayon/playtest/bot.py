"""A bot that plays as a practised player does. It reads its own hand and the board, no more."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from engine.board.hexes import Cell, edge_of
from engine.books.chance import DiscardCard
from engine.core.names import find
from engine.games.crayon.books import state as facts
from engine.games.crayon.books.hands import NewHand
from engine.games.crayon.books.hauling import Deliver, Drop, PickUp, supplies
from engine.games.crayon.books.on_the_board import Move, PlaceTrain, Reverse
from engine.games.crayon.books.spending import Upgrade
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.books.turns import EndTurn
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.playtest.laying import Layer
from engine.games.crayon.playtest.survey import Survey
from engine.games.crayon.playtest.tours import Stop, TourFinder
from engine.games.crayon.playtest.way_costs import Leg, Outlook
from engine.games.crayon.rails.planner import joined
from engine.games.crayon.rails.trains import Driver
from engine.playtest.match import Do

_STEP_WORTH = 0.4
"""What a train earns, in cash, in the time that one milepost takes."""
_THRIFT_EARLY, _THRIFT_LATE = 0.7, 1.1
"""The share of new track's price that counts against a tour. Early track is used again."""
_RESERVE = 12
"""Cash kept for the track of the next tour."""
_WORKING_SHARE = 0.4
"""Of the cash to win. Until it has so much, major cities are joined only for deliveries."""
_HOPELESS = 0.6
"""A hand is changed if its best tour earns less than this share of what hands have offered."""
_PATIENCE = 3
"""Turns in which nothing could be done, after which the hand is changed."""
_TOURS_TRIED = 4
_FEE_MARGIN = 1.3
"""Fees are estimated by the milepost but paid by the turn."""


@dataclass
class Trip:
    """A tour, laid out as far as its first delivery and any that follow within a turn's run.
    The cards drawn there may change the rest."""

    stops: list[Stop]
    """The whole tour."""
    way: list[Cell]
    arrivals: list[int]
    """Each stop's position on the way."""
    legs: list[Leg]
    at: int
    """The train's position on it."""


class SensibleBot:
    """`do` must change `state`, as a session does. Bots at one table may share a `survey`."""

    def __init__(
        self, state: CrayonState, player: str, do: Do, survey: Survey | None = None
    ) -> None:
        self.state, self.player, self.do = state, player, do
        self._survey, self._layer = survey or Survey(state), Layer(state, player, do)
        self._trip: Trip | None = None
        self._last_outlook: Outlook | None = None
        self._loads: tuple[str, ...] = ()
        self._trunk: list[Cell] = []
        self._usual_rate, self._is_hopeless, self._idle_turns = 0.0, False, 0

    @property
    def _train(self) -> facts.Train:
        return self.state.train(self.player)

    @property
    def _lacks_majors(self) -> bool:
        return self.state.majors.get(self.player, 0) < self.state.majors_needed

    @property
    def _cash(self) -> int:
        return self.state.spendable(self.player)

    def play_turn(self) -> None:
        state, began = self.state, self.state.entry
        if state.rules.extra_card:
            self._discard_the_extra_card()
        if self._train.loads != self._loads:  # lost in a derailment
            self._trip, self._loads = None, self._train.loads
        if not self._trip and not self._is_hopeless:
            self._plan()
        if not self._trip and (rescue := self._outlook().line_to_the_train()):
            self._layer.build_along(rescue)  # no other hand would help
        elif not state.is_opening:
            if not self._trip or self._idle_turns >= _PATIENCE:
                self._trip, self._idle_turns, self._is_hopeless = None, 0, False
                if self._lacks_majors and self._cash >= state.win_mark:
                    self._spend()
                if state.entry == began and self.do(NewHand()):
                    return
            elif self._drive():
                return
        if not state.declared:
            self._spend()
        self._idle_turns = self._idle_turns + 1 if state.entry == began else 0
        self.do(EndTurn())

    def _discard_the_extra_card(self) -> None:
        state = self.state
        if len(hand := state.hand(self.player)) > state.rules.hand_size:
            tours = TourFinder(self._outlook(), self._cash).best()
            wanted = [stop.demand.card for tour in tours for stop in tour.stops] + hand
            self.do(DiscardCard(max(hand, key=wanted.index), DEMAND))

    def _outlook(self) -> Outlook:
        thrift = _THRIFT_EARLY if self._lacks_majors else _THRIFT_LATE
        return Outlook(self._survey, self.player, self._layer.avoid, _STEP_WORTH, thrift)

    def _plan(self) -> None:
        outlook, under_way = self._outlook(), self._trip.stops if self._trip else []
        if self._last_outlook:
            outlook.follow(self._last_outlook)
        self._last_outlook = outlook
        tours = TourFinder(outlook, self._cash).best({stop.demand for stop in under_way})
        self._trip = None
        singles = [tour for tour in tours[_TOURS_TRIED:] if len(tour.stops) <= 2]
        for tour in tours[:_TOURS_TRIED] + singles[:_TOURS_TRIED]:
            self._is_hopeless = tour.rate < _HOPELESS * self._usual_rate
            if self._is_hopeless or self._lay_out(outlook, list(tour.stops)):
                self._usual_rate += (tour.rate - self._usual_rate) / 4
                return

    def _lay_out(self, outlook: Outlook, stops: list[Stop]) -> bool:
        """Makes these stops the trip, if it can pay its way to the first delivery."""
        first = last = next(index for index, stop in enumerate(stops) if stop.delivers)
        for one, other in pairwise(stops[first:]):
            leg = outlook.leg(one.city, other.city)
            if not (other.delivers and leg and not leg.track and leg.steps <= outlook.speed):
                break
            last += 1
        route = outlook.route([stop.city for stop in stops[: last + 1]])
        cost = sum(leg.track + leg.fees * _FEE_MARGIN for _, leg in (route or [])[: first + 1])
        if not route or cost > self._cash:
            return False
        arrivals = list(accumulate(len(cells) - 1 for cells, _ in route))
        way, legs = joined([cells for cells, _ in route]), [leg for _, leg in route]
        self._trip = Trip(stops, way, arrivals, legs, 0 if self._train.at else arrivals[0])
        return True

    def _drive(self) -> bool:
        """True if it took the whole turn."""
        if self._trip and not self._train.at and not self._place(self._trip):
            return False
        while trip := self._trip:
            if trip.at < trip.arrivals[0] and self._move(trip):
                return True
            if trip.at < trip.arrivals[0] or not self._call(trip):
                break
        return False

    def _place(self, trip: Trip) -> bool:
        """Not before its track is there, or a rival could leave it stranded."""
        if next(self._layer.gaps(trip.way[: trip.at + 1]), None):
            return False
        if not self.do(PlaceTrain(at=(trip.way[trip.at],))):
            self._trip = None
        return self._trip is not None

    def _move(self, trip: Trip) -> bool:
        """Towards the next stop. True if it gave up the turn to reverse."""
        driver, fee = Driver(self.state, self.player), self.state.rules.track_fee
        run, cash = driver.start(), self.state.cash(self.player)
        ahead = trip.way[trip.at : trip.arrivals[0] + 1]
        # Nearly always nothing is in the way, and the referee need be asked only once.
        path = tuple(ahead[: run.steps_left + 1])
        if driver.prices.ferries_at.keys().isdisjoint(path) and self._run(trip, path):
            return False
        for cell in ahead[1:]:
            after, refusals = driver.step(run, cell)
            if [refusal.rule for refusal in refusals] == ["reversing"] and len(run.path) == 1:
                return self.do(Reverse()).ok
            if refusals or len(after.owed) * fee > cash:
                break
            run = after
        self._run(trip, run.path)
        return False

    def _run(self, trip: Trip, path: tuple[Cell, ...]) -> bool:
        if len(path) < 2 or not self.do(Move(path)):
            return False
        trip.at += len(path) - 1
        self._stock_up(path[1:] if trip.at < trip.arrivals[0] else path[1:-1])
        return True

    def _stock_up(self, passed: Sequence[Cell]) -> None:
        """Loads are free, so spare room is filled on the way, in case a card should ask."""
        state, prices = self.state, self._survey.atlas.prices
        for city in dict.fromkeys(prices.place_at[c].name for c in passed if c in prices.place_at):
            for load in supplies(state, city):
                if (
                    len(self._train.loads) < state.hold(self.player)
                    and not find(load, self._train.loads)
                    and state.chips_left(load) > 1
                ):
                    self.do(PickUp(load))
        self._loads = self._train.loads

    def _call(self, trip: Trip) -> bool:
        """Load or deliver here. False if that must wait."""
        stop = trip.stops[0]
        demand, loads = stop.demand, len(self._train.loads)
        if stop.delivers:
            outcome = self.do(Deliver(demand.load, stop.city, demand.card))
        else:
            self._make_room(trip)
            outcome = self.do(PickUp(demand.load))
        self._loads = self._train.loads
        if not outcome:
            if not {"strike", "not-there"} & set(outcome.rules):
                self._trip = None
            return False
        del trip.stops[0], trip.arrivals[0], trip.legs[0]
        # A card drawn for the delivery may have derailed the next load.
        if not trip.arrivals or (stop.delivers and len(self._loads) < loads - 1):
            self._plan()
        return True

    def _make_room(self, trip: Trip) -> None:
        loads = list(self._train.loads)
        if len(loads) < self.state.hold(self.player):
            return
        to_load = {stop.demand for stop in trip.stops if not stop.delivers}
        for stop in trip.stops:
            if stop.demand not in to_load and (wanted := find(stop.demand.load, loads)):
                loads.remove(wanted)
        if loads:
            self.do(Drop(loads[0]))

    def _spend(self) -> None:
        """Track that the train is about to need, then a better train, then the major cities."""
        state, trip, train = self.state, self._trip, self._train
        ahead = trip.way[trip.at if train.at else 0 :] if trip else []
        gap = next(self._layer.gaps(ahead), None)
        fees = _FEE_MARGIN * sum(leg.fees for leg in trip.legs) if trip else 0
        spare = self._cash - fees - _RESERVE
        if trip and gap:
            spare -= sum(leg.track for leg in trip.legs)
        is_urgent = gap and (not train.at or gap[0] < 2 * state.speed(self.player))
        if not is_urgent and self._upgrade(spare):
            return
        is_barred = trip and gap and not self._layer.build_along(ahead, fees)
        if trip and is_barred and not self._lay_out(self._outlook(), trip.stops):
            self._trip = None
        spare -= _WORKING_SHARE * state.win_mark
        if self._lacks_majors and spare > 0:
            self._join_majors(self._cash - spare)

    def _upgrade(self, spare: float) -> bool:
        train = self._train
        if spare < self.state.rules.upgrade_cost or (train.fast and train.large):
            return False
        return self.do(Upgrade("hold" if train.fast else "speed")).ok

    def _join_majors(self, keep: float) -> None:
        if not self.state.left_to_build:
            return
        track = self.state.track
        edges = (edge_of(*line) for line in pairwise(self._trunk))
        is_cut = any(track.get(edge, self.player) != self.player for edge in edges)
        if is_cut or not next(self._layer.gaps(self._trunk), None):
            self._trunk = self._outlook().line_to_a_major()
        if not self._layer.build_along(self._trunk, keep):
            self._trunk = []

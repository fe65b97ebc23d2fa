"""Picking loads up, dropping them and delivering them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import Decision, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.books.state import DISCARDS
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import find, hint, listing
from engine.games.crayon.books import events, hands
from engine.games.crayon.books.spending import REPAYMENT
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.books.turns import TurnAction, after_the_opening, before_building
from engine.games.crayon.rails.event_areas import covers_place
from engine.games.crayon.rails.trains import stops_of

DELIVERY = "a delivery"
Load = Annotated[str, Ask("Load", refers="loads")]


def _too_early_or_late(state: CrayonState) -> list[Refusal]:
    """With no moves on the board, a table enters a turn's actions in any order."""
    return after_the_opening(state) + (before_building(state) if state.uses_moves else [])


def stops(state: CrayonState, player: str) -> list[str]:
    """Where the train may load or deliver now, if the app follows it."""
    return stops_of(state, player) if state.uses_moves else []


def supplies(state: CrayonState, city: str) -> list[str]:
    place = state.board.place(city)
    return list(place.fields.get("loads", ())) if place else []


def _strikes(state: CrayonState, city: str) -> list[Refusal]:
    return [
        Refusal("strike", f"“{card.name}” stops loading and delivery in {city}.")
        for card, _, _ in state.active_events
        if city and card.kind == "strike" and card.cities
        if (covers_place(state, card, city) if state.has_board else find(city, card.cities))
    ]


def _where(
    state: CrayonState, player: str, suits: Callable[[str], object], need: str
) -> tuple[str, list[Refusal]]:
    """The earliest stop of this move that suits, so that later ones stay open."""
    passed = filter(suits, stops(state, player))
    city = min(passed, key=lambda name: bool(_strikes(state, name)), default="")
    reason = f"{player}’s train is not in {need}."
    return city, refuse_if(state.uses_moves and not city, "not-there", reason)


def _against_delivery(state: CrayonState, player: str, goal: str) -> tuple[str, list[Refusal]]:
    """The stop at which it is made, and what is wrong with that."""
    city, not_there = _where(
        state, player, lambda name: not goal or find(goal, [name]), goal or "a city"
    )
    return city, not_there + _strikes(state, city or goal)


def _load_named(state: CrayonState, typed: str) -> str:
    if load := find(typed, state.chips):
        return load  # with no need to read a large deck
    known = state.known_loads()
    load = find(typed, known)
    if not typed or (load is None and state.has_board):
        raise Impossible(f'There is no load called "{typed}". {hint(typed, known)}')
    return load or typed


@dataclass(frozen=True)
class PickUp(TurnAction, do="pick_up", label="Pick up", typed=("load",)):
    load: Load = ""

    def rule(self, state: CrayonState, player: str) -> Decision:
        load, refusals = _load_named(state, self.load), _too_early_or_late(state)
        if len(state.train(player).loads) >= (hold := state.hold(player)):
            reason = f"{player}’s train holds {hold} loads, and is full."
            refusals.append(Refusal("train-full", reason))
        refusals += refuse_if(
            state.chips_left(load) <= 0, "no-chips", f"No chip of {load} is left."
        )
        need = f"a city that supplies {load}"
        city, not_there = _where(state, player, lambda at: find(load, supplies(state, at)), need)
        loaded = events.Loaded(player, load, "picked up", city)
        return Decision([loaded], refusals + not_there + _strikes(state, city))


@dataclass(frozen=True)
class Drop(TurnAction, do="drop", label="Drop", typed=("load",)):
    load: Load = ""

    def rule(self, state: CrayonState, player: str) -> Decision:
        load = find(self.load, state.train(player).loads)
        if load is None:
            raise Impossible(f"{player} carries no {self.load}.")

        def is_city(name: str) -> bool:
            place = state.board.place(name)
            return place is not None and place.kind != "port"

        city, not_there = _where(state, player, is_city, "a city")
        dropped = events.Loaded(player, load, "dropped", city)
        return Decision([dropped], _too_early_or_late(state) + not_there)


@dataclass(frozen=True)
class Deliver(TurnAction, do="deliver", label="Deliver", typed=("load pay", "load"), figure="pay"):
    load: Load = ""
    city: Annotated[str, Ask("City")] = ""
    card: Annotated[str, Ask("Card")] = ""
    pay: Annotated[int, Ask("Payoff")] = 0

    def _named(self, state: CrayonState, player: str) -> list[Demand]:
        return [
            demand
            for demand in state.demands_of(player)
            if not self.card or state.is_called(demand.card, self.card)
            if not self.city or find(self.city, [demand.city])
            if not self.load or find(self.load, [demand.load])
        ]

    def _demand(self, state: CrayonState, player: str) -> Demand:
        """With a payoff it needs no card, unless it names one or a card in hand says just that."""
        found, aboard = self._named(state, player), state.train(player).loads
        if self.pay and not (found and self.card):
            found = [demand for demand in found if self.load and demand.pay == self.pay]
            if not found:
                return Demand("", self.city, find(self.load, aboard) or self.load, self.pay)
        if not found:
            example = f"deliver {self.load or 'coal'} 25"
            raise Impossible(f'{player} holds no such demand. Give its "pay" too: {example}.')
        passed = stops(state, player)
        found = [demand for demand in found if find(demand.city, passed)] or found
        found = [demand for demand in found if find(demand.load, aboard)] or found
        meanings = list(dict.fromkeys(f"{demand.load} to {demand.city}" for demand in found))
        if len(meanings) > 1:
            raise Impossible(f"Name the load and the city: there are {listing(meanings)}.")
        best = max(found, key=lambda demand: demand.pay)
        return best._replace(pay=self.pay or best.pay)

    def _secret_demand(self, state: CrayonState, player: str) -> Demand | None:
        """Only one that no rule would have to name: its load is given, and its city or a stop."""
        if not (self.load or self.pay):
            raise Impossible('Hands are secret, so name the "load", as in: deliver coal.')
        found = [
            demand
            for demand in self._named(state, player)
            if self.load and (self.card or self.pay in (0, demand.pay))
            if self.city or not _against_delivery(state, player, demand.city)[1]
        ]
        if not found and self.pay:
            aboard = find(self.load, state.train(player).loads)
            return Demand("", self.city, aboard or self.load, self.pay)
        if len({demand.city for demand in found}) != 1:
            return None
        best = max(found, key=lambda demand: demand.pay)
        return best._replace(pay=self.pay or best.pay)

    def _refusals(self, state: CrayonState, player: str, load: str, goal: str) -> list[Refusal]:
        refusals = _too_early_or_late(state)
        if state.rules.loads and not find(load, state.train(player).loads):
            refusals.append(Refusal("not-aboard", f"{player} carries no {load or 'such load'}."))
        return refusals + _against_delivery(state, player, goal)[1]

    def rule(self, state: CrayonState, player: str) -> Decision:
        if state.rules.secret_hands:
            demand = self._secret_demand(state, player)
            refusals = self._refusals(state, player, self.load, self.city)
            if demand is None:
                reason = f"{player} holds no such demand, or several. Name its load and city."
                return hands.against_the_hand(state, self, player, reason).also(refusals)
        else:
            demand = self._demand(state, player)
            refusals = self._refusals(state, player, demand.load, demand.city)
        draft, (card, goal, load, pay) = Draft(state), demand
        city = _against_delivery(state, player, goal)[0]
        draft.add(events.Loaded(player, load, "delivered", city or goal))
        draft.add(Transfer(BANK, player, pay, DELIVERY))
        if repaid := min(pay, debt := state.debts.get(player, 0)):
            draft.add(Transfer(player, BANK, repaid, REPAYMENT))
            draft.add(events.DebtChanged(player, debt - repaid))
        if card:
            draft.add(hands.card_moved(state, card, player, DISCARDS))
            hands.fill_hand(draft, player, state.rules.hand_size)
        settled = replace(self, card=card, load=load, city=goal) if card else None
        return Decision(draft.events, refusals, settled)


ACTIONS = (PickUp, Drop, Deliver)

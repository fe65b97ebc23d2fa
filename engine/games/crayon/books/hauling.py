"""Picking loads up, dropping them and delivering them."""

from collections.abc import Callable

from engine.books.draft import Draft
from engine.books.events import CardMoved, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal
from engine.books.state import DISCARDS, Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, hint, listing
from engine.games.crayon.books import events, hands
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.spending import REPAYMENT, before_building
from engine.games.crayon.books.state import (
    Demand,
    chips_left,
    demands_of,
    hold,
    known_loads,
    on_board,
    state_of,
)
from engine.games.crayon.books.turns import actor, after_the_opening, title_of
from engine.games.crayon.cards import DEMAND

DELIVERY = "a delivery"


def _hauler(table: Table, action: Values) -> tuple[str, list[Refusal]]:
    player, refusals = actor(table, action)
    # With no moves on the board, a table enters a turn's deeds in any order.
    in_order = before_building(table) if on_board(table, "moves") else []
    return player, refusals + after_the_opening(table) + in_order


def stops(table: Table, player: str) -> list[str] | None:
    """Where the train may load or deliver now. None if the app does not follow it."""
    if not on_board(table, "moves"):
        return None
    from engine.games.crayon.rails.trains import stops_of

    return stops_of(table, player)


def _strikes(table: Table, city: str) -> list[Refusal]:
    state, refusals = state_of(table), []
    for card in (
        h.card for h in state.happenings if h.card["kind"] == "strike" and h.card.get("cities")
    ):
        struck = bool(find(city, card["cities"]))
        if city and state.has_board:
            from engine.games.crayon.rails.event_areas import covers_place

            struck = covers_place(table, card, city)
        refusals += [
            Refusal("strike", f"“{title_of(card)}” stops loading and delivery in {city}.")
        ] * struck
    return refusals


def _where(
    table: Table, player: str, suits: Callable[[str], object], need: str
) -> tuple[str, list[Refusal]]:
    """The earliest stop of this move that suits, so that later ones stay open."""
    passed = stops(table, player)
    if passed is None:
        return "", []
    city = min(filter(suits, passed), key=lambda name: bool(_strikes(table, name)), default="")
    return city, [] if city else [Refusal("not-there", f"{player}’s train is not in {need}.")]


def _load_named(table: Table, typed: str) -> str:
    if load := find(typed, state_of(table).chips):
        return load  # with no need to read a large deck
    known = known_loads(table)
    load = find(typed, known)
    if not typed or (load is None and state_of(table).has_board):
        raise Impossible(f'There is no load called "{typed}". {hint(typed, known)}')
    return load or typed


def pick_up(table: Table, action: Values) -> Decision:
    (player, refusals), load = _hauler(table, action), _load_named(table, action["load"])
    if len(state_of(table).train(player).loads) >= hold(table, player):
        refusals.append(
            Refusal(
                "train-full", f"{player}’s train holds {hold(table, player)} loads, and is full."
            )
        )
    if chips_left(table, load) <= 0:
        refusals.append(Refusal("no-chips", f"No chip of {load} is left."))

    def supplies(city: str) -> object:
        return find(load, table.board().place(city).fields.get("loads", ()))

    city, elsewhere = _where(table, player, supplies, f"a city that supplies {load}")
    return Decision(
        [events.Loaded(player, load, "picked up", city)],
        refusals + elsewhere + _strikes(table, city),
    )


def drop(table: Table, action: Values) -> Decision:
    player, refusals = _hauler(table, action)
    load = find(action["load"], state_of(table).train(player).loads)
    if load is None:
        raise Impossible(f"{player} carries no {action['load']}.")
    city, elsewhere = _where(
        table, player, lambda name: table.board().place(name).kind != "port", "a city"
    )
    return Decision([events.Loaded(player, load, "dropped", city)], refusals + elsewhere)


def _demand_meant(table: Table, player: str, action: Values) -> Demand:
    """With a payoff it needs no card, unless it names one or a card in hand says just that."""
    pay, load = action["pay"], action["load"]
    found = [
        demand
        for demand in demands_of(table, player)
        if all(
            not action[key] or find(action[key], [getattr(demand, key)])
            for key in ("card", "city", "load")
        )
    ]
    if pay and not (found and action["card"]):
        found = [demand for demand in found if load and demand.pay == pay]
        if not found:
            carried = find(load, state_of(table).train(player).loads)
            return Demand("", action["city"], carried or load, pay)
    if not found:
        example = f"deliver {load or 'coal'} 25"
        raise Impossible(f'{player} holds no such demand. Give its "pay" too: {example}.')
    aboard, passed = state_of(table).train(player).loads, stops(table, player) or ()
    found = [demand for demand in found if find(demand.city, passed)] or found
    found = [demand for demand in found if find(demand.load, aboard)] or found
    meanings = list(dict.fromkeys(f"{demand.load} to {demand.city}" for demand in found))
    if len(meanings) > 1:
        raise Impossible(f"Name the load and the city: there are {listing(meanings)}.")
    best = max(found, key=lambda demand: demand.pay)
    return best._replace(pay=pay or best.pay)


def deliver(table: Table, action: Values) -> Decision:
    (player, refusals), draft = _hauler(table, action), Draft(table)
    demand, state = _demand_meant(table, player, action), state_of(table)
    if table.is_on("loads") and not find(demand.load, state.train(player).loads):
        refusals.append(Refusal("not-aboard", f"{player} carries no {demand.load or 'such load'}."))
    city, elsewhere = _where(
        table,
        player,
        lambda name: not demand.city or find(demand.city, [name]),
        demand.city or "a city",
    )
    draft.add(
        events.Loaded(player, demand.load, "delivered", city or demand.city),
        Transfer(BANK, player, demand.pay, DELIVERY),
    )
    if repaid := min(demand.pay, debt := state.debts.get(player, 0)):
        draft.add(
            Transfer(player, BANK, repaid, REPAYMENT), events.DebtChanged(player, debt - repaid)
        )
    if demand.card:
        draft.add(CardMoved(DEMAND, demand.card, player, DISCARDS))
        hands.fill_hand(draft, player, figure(table, "hand_size"))
    refusals += elsewhere + _strikes(table, city or demand.city)
    settled = {"card": demand.card, "load": demand.load, "city": demand.city}
    return Decision(draft.events, refusals, settled if demand.card else None)

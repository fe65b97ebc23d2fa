"""What a crayon player may do now, by the table's switches."""

from collections.abc import Iterator
from itertools import product

from engine.books.actions import END, KEYPAD, Offer
from engine.core.names import find, shorten
from engine.games.crayon.books import hands, spending, turns
from engine.games.crayon.books.event_cards import Derail, EndEvent, EnterEvent
from engine.games.crayon.books.hauling import Deliver, Drop, PickUp, stops, supplies
from engine.games.crayon.books.on_the_board import Build, Move, PlaceTrain, Reverse
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.rails.building import Quote, affordable_part
from engine.games.crayon.rails.trains import Driver

USUAL, RARE, MEND = "usual", "rare", "mend"
"""Groups: what is wanted most turns, what seldom is, and what puts a mistake right."""
TAKE, HAND, FEES, BOARD = "take", "hand", "fees", "board"


def _loads(state: CrayonState, player: str) -> Iterator[Offer]:
    wanted = dict.fromkeys(demand.load for demand in state.demands_of(player))
    here = {load: None for city in stops(state, player) for load in supplies(state, city)}
    for load in sorted(here, key=lambda load: not find(load, wanted)):
        label = f"Take {load} ({state.chips_left(load)} left)"
        yield Offer(label, PickUp(load, player=player), group=USUAL)
    if not state.uses_moves:
        for load in wanted:
            label = f"{load} ({state.chips_left(load)} left)"
            yield Offer(label, PickUp(load, player=player), group=TAKE)
        yield Offer("Another load", PickUp(player=player), asks=("load",), group=TAKE)


def _cards(state: CrayonState, player: str) -> Iterator[Offer]:
    hand = state.hand(player)
    for card, city, load, pay in state.demands_of(player):
        yield Offer(
            f"Deliver {load} to {city}", Deliver(load, city, card, player=player), -pay, group=HAND
        )
    for card in hand:
        discard = hands.Discard(card, DEMAND, player if state.rules.secret_hands else "")
        if len(hand) > state.rules.hand_size:
            yield Offer(f"Discard card {card}", discard, group=HAND)
        elif not hands.app_deals(state):
            yield Offer(f"Discard card {card}", discard, group=MEND)
    if state.cards_held(player) < hands.hand_limit(state):
        draw = hands.DrawDemand(player=player)
        if hands.app_deals(state):
            yield Offer("Draw a card", draw, group=HAND)
        else:
            asks = ("card",) if hands.has_deck(state) else ("card", "demands")
            yield Offer(f"Enter a card for {shorten(player, 14)}", draw, asks=asks, group=HAND)
    yield Offer("New hand, in place of a turn", hands.NewHand(player=player), group=RARE)


def _delivery(state: CrayonState, player: str) -> Offer:
    """For a card that the app does not know."""
    aboard = state.train(player).loads if state.rules.loads else ()
    asks = ("pay", "load") if aboard else ("pay",)
    return Offer(
        "Deliver", Deliver(player=player), asks=asks, choices={"load": aboard}, group=USUAL
    )


def _trains(state: CrayonState, player: str) -> Iterator[Offer]:
    train, rules = state.train(player), state.rules
    if not train.fast:
        yield Offer(
            "Faster train", spending.Upgrade("speed", player=player), rules.upgrade_cost, group=RARE
        )
    if not train.large:
        yield Offer(
            "Larger train", spending.Upgrade("hold", player=player), rules.upgrade_cost, group=RARE
        )
    if rules.swap and train.fast != train.large:
        yield Offer("Swap trains", spending.Swap(player=player), rules.swap_cost, group=RARE)


def _money(state: CrayonState, player: str) -> Iterator[Offer]:
    if state.follows_turns:
        yield Offer("Build track", Build(player=player), asks=("cost",), group=KEYPAD)
    if state.rules.fees and not (state.uses_moves and state.uses_track):
        for rival in (name for name in state.seats if name != player):
            fee, label = spending.Fee(rival, player=player), f"Pay {rival} for using their track"
            is_owed = state.follows_turns and rival in state.this_turn.owed
            against = "It is owed already." if is_owed else ""
            yield Offer(label, fee, state.rules.track_fee, group=FEES, against=against)
    if state.rules.loans:
        most = max(1, spending.left_to_borrow(state, player))
        yield Offer("Borrow", spending.Borrow(most, player=player), asks=("amount",), group=RARE)
    if debt := state.debts.get(player):
        yield Offer("Repay", spending.Repay(debt, player=player), asks=("amount",), group=RARE)


def _on_the_board(state: CrayonState, player: str) -> Iterator[Offer]:
    train, is_in_turn = state.train(player), state.follows_turns and player == state.turn
    if state.uses_moves and is_in_turn and not (state.is_opening or state.has_built):
        if train.at:
            yield Offer("Move", Move(), asks=("to",), group=BOARD)
            yield Offer("Move towards", Move(), asks=("towards",), group=BOARD)
        else:
            yield Offer("Place the train", PlaceTrain(player=player), asks=("city",), group=BOARD)
    if state.uses_moves and is_in_turn and train.came_from:
        yield Offer("Reverse, in place of a turn", Reverse(), group=RARE)
    if state.uses_track:
        yield Offer("Build", Build(player=player), asks=("path",), group=BOARD)


def _events(state: CrayonState, player: str) -> Iterator[Offer]:
    if not hands.app_deals(state):
        yield Offer("Tax", EnterEvent(kind="tax", player=player), group=USUAL)
    asks = ("kind", "cities", "within", "closes", "river")
    kinds = {"kind": ("derailment", "storm", "snow", "flood", "strike")}
    yield Offer("An event card", EnterEvent(player=player), asks=asks, choices=kinds, group=RARE)
    if not state.uses_moves:
        yield Offer("This train is derailed", Derail(player=player), group=RARE)


def _winning(state: CrayonState, player: str) -> Iterator[Offer]:
    if not state.uses_track:
        joined = state.majors.get(player, 0)
        more, fewer = (turns.SetMajors(n, player=player) for n in (max(2, joined + 1), joined - 1))
        yield Offer("One more major city joined", more, group=RARE)
        if joined:
            yield Offer("One major city fewer", fewer, group=RARE)
    yield Offer("Declare", turns.Declare(player=player), group=RARE)


def _for_the_banker(state: CrayonState, player: str) -> Iterator[Offer]:
    rules = state.rules
    if state.is_opening:  # for a game that is taken over in the middle
        skip = turns.GiveTurn(state.turn, rules.opening_rounds + 1)
        yield Offer("Skip the opening rounds", skip, group=RARE)
    for number, active in enumerate(state.active_events, 1):
        yield Offer(f"End “{active.card.name}” now", EndEvent(number), group=MEND)
    speeds, holds = (rules.slow_speed, rules.fast_speed), (rules.small_hold, rules.large_hold)
    for speed, hold in product(speeds, holds):
        if (speed, hold) != (state.speed(player), state.hold(player)):
            train = spending.SetTrain(speed, hold, player=player)
            yield Offer(f"Set the train to {speed}/{hold}", train, group=MEND)
    debt = spending.SetDebt(state.debts.get(player, 0), player=player)
    yield Offer("Set the debt", debt, asks=("amount",), group=MEND, note="No money moves.")


def offers(state: CrayonState, player: str) -> Iterator[Offer]:
    rules = state.rules
    if state.winner:
        return
    if state.follows_turns:
        yield Offer("End turn", turns.EndTurn(), group=END)
    if rules.loads:
        yield from _loads(state, player)
    for load in dict.fromkeys(state.train(player).loads):
        yield Offer(f"Drop {load}", Drop(load, player=player), group=RARE)
    is_hand_known = state.cards_held(player) >= rules.hand_size or hands.app_deals(state)
    if not (rules.cards and is_hand_known):
        yield _delivery(state, player)
    if rules.trains:
        yield from _trains(state, player)
    yield from _money(state, player)
    if rules.cards:
        yield from _cards(state, player)
    yield from _on_the_board(state, player)
    if rules.events:
        yield from _events(state, player)
    if rules.winning:
        yield from _winning(state, player)
    yield from _for_the_banker(state, player)


def places_in_reach(state: CrayonState, player: str) -> list[str]:
    driver = Driver(state, player)
    reached = (driver.prices.place_at.get(cell) for cell in driver.reach())
    return list(dict.fromkeys(place.name for place in reached if place))


def moves(state: CrayonState, player: str) -> Iterator[Offer]:
    """To each place in reach, and towards those that a load is bound for."""
    near = places_in_reach(state, player)
    for name in near:
        yield Offer(f"Move to {name}", Move(to=name), group=BOARD, topic="Move to")
    aboard = state.train(player).loads
    due = (demand.city for demand in state.demands_of(player) if find(demand.load, aboard))
    for name in dict.fromkeys(city for city in due if not find(city, near)):
        yield Offer(f"Move towards {name}", Move(towards=name), group=BOARD)


def board_offers(state: CrayonState, player: str) -> Iterator[Offer]:
    """The moves, and the track that the hand needs."""
    if state.winner or player != state.acting:
        return
    if state.uses_moves and state.train(player).at:
        yield from moves(state, player)
    if not state.uses_planner:
        return
    from engine.games.crayon.rails.rival_track import plans_for_hand  # numpy and scipy

    for demand, plan in plans_for_hand(state, player).items():
        if plan and plan.supplier and state.uses_moves and not state.train(player).at:
            place = PlaceTrain(plan.supplier, player=player)
            yield Offer(f"Place the train in {plan.supplier}", place, group=BOARD)
        if plan and not plan.fees and (path := affordable_part(state, player, plan.route)):
            label = f"Build for {demand.load} to {demand.city}"
            cost = Quote(state, player, path).cost
            yield Offer(label, Build(path=tuple(path), player=player), cost, group=BOARD)

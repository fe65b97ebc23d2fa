"""Trades between players and with the bank."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    BANKER,
    Action,
    Decision,
    PlayerAction,
    Refusal,
)
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.settlers import land
from engine.games.settlers.books import hands, turns
from engine.games.settlers.books.events import Traded
from engine.games.settlers.books.options import GOODS, UNKNOWN
from engine.games.settlers.books.state import SettlersState

Given = Annotated[tuple[str, ...], Ask("Give", refers="resources")]
Got = Annotated[tuple[str, ...], Ask("Get", refers="resources")]


def rates(state: SettlersState, player: str) -> dict[str, int]:
    """How many of each resource the bank wants from the player for one card."""
    island, corners = state.island, state.corners_of(player)
    harbors = {goods for corner in corners for goods in island.harbors.get(corner, ())}
    usual = 3 if land.ANY in harbors or any(map(island.on_river, corners)) else 4
    return {goods: 2 if goods in harbors else usual for goods in GOODS}


def _against_rates(
    state: SettlersState, player: str, give: hands.Cards, wanted: int
) -> list[Refusal]:
    rate = rates(state, player)
    if sum(count // rate[goods] for goods, count in give.items()) == wanted and not any(
        count % rate[goods] for goods, count in give.items()
    ):
        return []
    terms = ", ".join(f"{goods} at {rate[goods]}:1" for goods in give)
    reason = f"The bank takes {player}’s {terms}, so {sum(give.values())} for {wanted} is no deal."
    return [Refusal("bank-rate", reason)]


def too_late(state: SettlersState) -> list[Refusal]:
    if state.this_turn.has_built and state.follows_turns and not state.rules.any_order:
        return [Refusal("trade-first", "Trading comes before building in a turn.")]
    return []


@dataclass(frozen=True)
class Trade(PlayerAction, do="trade", label="Trade"):
    give: Given
    get: Got
    with_: Annotated[str, Ask("With", refers="accounts")] = BANK

    def actor(self, state: SettlersState) -> str:
        """No seat takes another player's cards."""
        return super().actor(state) if self.with_ == BANK else BANKER

    def decide(self, state: SettlersState) -> Decision:
        player, partner = self.by(state), self.with_
        give, get = hands.open_cards(self.give), hands.open_cards(self.get)
        if player == partner:
            raise Impossible("A trade takes two. Name another player, or the bank.")
        if not give or not get:
            raise Impossible("A trade has cards on both sides. Name some to give and some to get.")
        refusals = turns.untimely(state, partner if partner == state.turn else player)
        if give.keys() & get.keys():
            refusals.append(
                Refusal("like-for-like", "No resource may be on both sides of a trade.")
            )
        refusals += too_late(state)
        if partner == BANK:
            refusals += _against_rates(state, player, give, get.total())
        refusals += hands.shortage(state, player, give, "That trade")
        refusals += hands.shortage(state, partner, get, "That trade")
        events = [
            Traded(player, partner, give.total(), get.total()),
            *hands.move(state, player, partner, give, "a trade"),
            *hands.move(state, partner, player, get, "a trade"),
        ]
        return Decision(events, refusals)


@dataclass(frozen=True)
class GiveCards(Action, do="give_cards", label="Correct a hand", any_time=True):
    """At any time, to make the books agree with the cards on the table."""

    from_: Annotated[str, Ask("From", refers="accounts")]
    to: Annotated[str, Ask("To", refers="accounts")]
    cards: hands.Listed

    def decide(self, state: SettlersState) -> Decision:
        source, target, cards = self.from_, self.to, hands.read_cards(self.cards)
        if not state.keeps_hands:
            raise Impossible('Hands are not tracked. On a map, switch on the option "hands".')
        if source == BANK and cards[UNKNOWN]:
            raise Impossible("Name the resources that come from the bank.")
        if source == target or not cards:
            raise Impossible("Name the cards that go from one holder to another.")
        events = hands.move(state, source, target, cards, "a correction")
        return Decision(
            [Traded(source, target, cards.total(), 0), *events],
            hands.shortage(state, source, cards, "That"),
        )

"""Discards, the robber and the bribe."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.board.hexes import Cell
from engine.books.actions import (
    BANKER,
    Decision,
    PlayerAction,
    Refusal,
)
from engine.books.events import Event
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.names import counted
from engine.games.settlers.books import hands, turns
from engine.games.settlers.books.events import STOLEN, Discarded, Robbed, RobberMoved
from engine.games.settlers.books.options import BRIBE, UNKNOWN
from engine.games.settlers.books.state import SettlersState


@dataclass(frozen=True)
class Discard(PlayerAction, do="discard", label="Discard"):
    cards: hands.Listed = ()

    def decide(self, state: SettlersState) -> Decision:
        player, cards = self.by(state), hands.read_cards(self.cards)
        owed = dict(turns.discards_due(state)).get(player, 0)
        refusals = hands.shortage(state, player, cards, "That discard")
        if cards.total() != owed or not owed:
            reason = f"{player} has {counted(owed, 'card')} to discard, not {cards.total()}."
            refusals.append(
                Refusal("discard-count", reason if owed else f"{player} owes no discard.")
            )
        events = hands.move(state, player, BANK, cards, "a discard")
        return Decision([Discarded(player, cards.total()), *events], refusals)


def legal_cells(state: SettlersState) -> list[Cell]:
    return [cell for cell in state.island.cells() if cell != state.robber]


def victims(state: SettlersState, player: str, cell: Cell) -> list[str]:
    beside = {built.owner for at, built in state.buildings.items() if cell in at}
    return [
        name
        for name in state.seats
        if name in beside - {player} and (hands.hand(state, name) or not state.keeps_hands)
    ]


def _steal(state: SettlersState, player: str, victim: str, named: str) -> Decision:
    held = list(hands.hand(state, victim).elements())
    if not state.keeps_hands:
        return Decision([Robbed(player, victim, by_app=False)])
    if not held:
        return Decision([])
    before = state.drawn_before()
    if named:
        card = hands.resource_named(named)
    elif before and before.source == STOLEN and (before.value in held or state.is_replaying):
        card = before.value
    else:
        card = held[state.chance(len(held))]
    refusals = hands.shortage(state, victim, {card: 1}, "That theft")
    card = UNKNOWN if refusals else card  # overruled, some card changed hands all the same
    moved = hands.move(state, victim, player, {card: 1}, "theft")
    return Decision([Robbed(player, victim, not named, card), *moved], refusals)


def must_be_land(state: SettlersState, cell: Cell) -> None:
    if not state.island.grid.is_land(cell):
        raise Impossible(f"{list(cell)} is not land. The robber stays on the island.")


@dataclass(frozen=True)
class MoveRobber(PlayerAction, do="robber", label="Move the robber"):
    at: Annotated[Cell, Ask("To")]
    victim: Annotated[str, Ask("Victim", refers="players")] = ""
    card: Annotated[str, Ask("Card stolen")] = ""

    def actor(self, state: SettlersState) -> str:
        """To name the card is to choose it, and to ask what the victim holds."""
        return super().actor(state) if self.card in ("", UNKNOWN) else BANKER

    def decide(self, state: SettlersState) -> Decision:
        player, cell, victim = self.by(state), self.at, self.victim
        must_be_land(state, cell)
        if victim == player:
            raise Impossible("Nobody steals from their own hand. Name a rival.")
        refusals = turns.out_of_turn(state, player) or turns.discards_first(state)
        if not state.this_turn.robber_due:
            refusals.append(Refusal("robber-rests", "The robber moves on a 7 or for a knight."))
        if cell == state.robber:
            refusals.append(Refusal("robber-stays", "The robber must move to another hex."))
        beside = victims(state, player, cell)
        if victim and victim not in beside:
            reason = f"{victim} has no building on that hex, or no card to steal."
            refusals.append(Refusal("no-victim", reason))
        elif not victim and len(beside) == 1:
            victim = beside[0]
        elif not victim and beside and state.keeps_hands:
            refusals.append(Refusal("which-victim", f"Name the victim: {' or '.join(beside)}."))
        theft = _steal(state, player, victim, self.card) if victim else Decision([])
        events = [RobberMoved(player, cell), *theft.events]
        return Decision(events, [*refusals, *theft.refusals], replace(self, victim=victim))


@dataclass(frozen=True)
class Bribe(PlayerAction, do="bribe", label="Send the robber away"):
    cards: hands.Listed = ()

    def decide(self, state: SettlersState) -> Decision:
        player, cards = self.by(state), hands.read_cards(self.cards)
        island, robber = state.island, state.robber
        if robber is None or robber == island.desert():
            raise Impossible("The robber is away already.")
        refusals = turns.untimely(state, player, needs_roll=False)
        if not state.rules.bribe_robber:
            refusals.append(Refusal("option-off", "The robber takes no bribe in this game."))
        if state.keeps_hands and cards.total() != BRIBE:
            refusals.append(
                Refusal("bribe-count", f"A bribe is {BRIBE} cards, not {cards.total()}.")
            )
        events: list[Event] = [RobberMoved(player, island.desert(), bribed=True)]
        events += hands.move(state, player, BANK, cards, "a bribe")
        return Decision(events, refusals + hands.shortage(state, player, cards, "That bribe"))

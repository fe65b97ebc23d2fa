"""Entering the cards that players draw from a map's printed deck."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import Decision, PlayerAction
from engine.books.state import DISCARDS, STOCK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.travel.books import events as did
from engine.games.travel.books import moving
from engine.games.travel.books.action_cards import drawing
from engine.games.travel.books.decks import cards_to_enter, decks_of, undealt
from engine.games.travel.books.state import DRAW, TravelState
from engine.games.travel.books.turns import in_play
from engine.games.travel.cards import ACTION, KINDS


def owes_action_card(state: TravelState, player: str) -> bool:
    return state.awaited == DRAW and player == state.turn


def awaits_start(state: TravelState, player: str) -> bool:
    return cards_to_enter(state, player).count(KINDS[0]) > state.rules.cards_of_each


def _action_cards(state: TravelState) -> dict[str, str]:
    """A free copy of each, by its title. The table may have shuffled the discards back in."""
    cards: dict[str, str] = {}
    for card in (*state.cards_of(STOCK, ACTION), *state.cards_of(DISCARDS, ACTION)):
        cards.setdefault(decks_of(state).actions[card].title or card, card)
    return cards


def drawable(state: TravelState, player: str) -> list[str]:
    """All that the player's next card could be."""
    if owes_action_card(state, player):
        return sorted(_action_cards(state), key=names.plain)
    kinds = cards_to_enter(state, player)[:1]
    return sorted((place for kind in kinds for place in undealt(state, kind)), key=names.plain)


@dataclass(frozen=True)
class DrawPrinted(PlayerAction, do="draw", label="Enter a card", typed=("card",), any_time=True):
    """A player's first red card is where they start."""

    card: Annotated[str, Ask("Card")] = ""

    def actor(self, state: TravelState) -> str:
        return self.player or state.turn

    def _action_card(self, state: TravelState) -> Decision:
        cards = _action_cards(state)
        if not (title := names.find(self.card, cards)):
            lack = f'The deck has no action card "{names.shorten(self.card)}".'
            raise Impossible(f"{lack} {names.hint(self.card, cards)}")
        return Decision(drawing(state, cards[title], by_app=False))

    def _destination(self, state: TravelState, player: str) -> Decision:
        if not (due := cards_to_enter(state, player)):
            raise Impossible(f"{player} has no card to draw just now.")
        place = moving.place_named(state.board, self.card)
        if not (kind := decks_of(state).kinds.get(place)):
            raise Impossible(f"{place} has no card. Check the name on it.")
        if place in state.dealt:
            raise Impossible(f"{place} has been drawn already. Check the name on the card.")
        if kind not in due:
            wanted = names.listing([did.COLOR_NAMES[each] for each in dict.fromkeys(due)])
            raise Impossible(f"{place} is {did.COLOR_NAMES[kind]}. {player} lacks only {wanted}.")
        is_start = kind == KINDS[0] and awaits_start(state, player)
        return Decision([did.DestinationDrawn(player, place, kind, is_start)])

    def decide(self, state: TravelState) -> Decision:
        moving.need_board(in_play(state))
        player = self.actor(state)
        is_action = owes_action_card(state, player)
        decision = self._action_card(state) if is_action else self._destination(state, player)
        return replace(decision, settled=replace(self, player=player))

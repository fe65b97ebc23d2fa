"""Dice and decks. Each is either real, and its result is entered, or the app's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from engine.board.model import MAX_COPIES, Map
from engine.books.actions import KEYPAD, Action, Decision, Offer, PlayerName, refuse_if
from engine.books.events import CardMoved, Event, Reshuffled, Rolled
from engine.books.state import DISCARDS, STOCK, GameState
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.fields import Values

Faces = Annotated[tuple[str, ...], Ask("Real dice show", refers="faces")]
Deck = Annotated[str, Ask("Deck", refers="decks")]


def named_cards(cards: Iterable[tuple[str, Values]]) -> dict[str, dict[str, Values]]:
    """Each deck's cards under a name of their own: the number, the title, or the position."""
    decks: dict[str, dict[str, Values]] = defaultdict(dict)
    for deck, values in cards:
        name = str(values.get("number") or values.get("title") or len(decks[deck]) + 1)
        count = values.get("count", 1)
        for copy in range(min(count, MAX_COPIES) if type(count) is int else 1):
            while (unique := f"{name} ({copy + 1})" if copy else name) in decks[deck]:
                copy += 1
            decks[deck][unique] = values
    return {deck: cards for deck, cards in decks.items() if cards}


def _decks(board: Map) -> dict[str, dict[str, Values]]:
    return named_cards((card.deck, card.fields) for card in board.cards)


def decks_on(board: Map) -> Mapping[str, Mapping[str, Values]]:
    """A map's `named_cards`."""
    return board.derived(_decks)


@dataclass(frozen=True)
class Roll(Action, do="roll", label="Roll"):
    faces: Faces = ()
    dice: ClassVar[tuple[tuple[str, ...], ...]] = (tuple("123456"),)
    """The faces of each die. A game with other dice has a subclass."""

    def decide(self, state: GameState) -> Decision:
        if not self.faces:
            faces = [state.roll(die, index) for index, die in enumerate(self.dice)]
            return Decision([Rolled(faces, by_app=True)])
        if len(self.faces) != len(self.dice):
            raise Impossible(f"Give {names.counted(len(self.dice), 'face')}, one for each die.")
        faces = []
        for face, die in zip(self.faces, self.dice, strict=True):
            if (found := names.find(face, die)) is None:
                raise Impossible(f'The die has no "{face}". {names.hint(face, dict.fromkeys(die))}')
            faces.append(found)
        return Decision([Rolled(faces, by_app=False)])


DICE_OFFERS = (
    Offer("Roll", Roll(), group=KEYPAD),
    Offer(
        "Real dice",
        Roll(),
        asks=("faces",),
        group=KEYPAD,
        note="Type what each die shows, with commas between.",
    ),
)


def _deck(state: GameState, named: str) -> str:
    if not state.holders:
        raise Impossible("This game has no cards. Start it from a map that has a deck.")
    return named or next(iter(state.holders))


def _card(state: GameState, deck: str, typed: str) -> str:
    card = names.find(typed, state.holders[deck])
    if card is None:
        raise Impossible(f'The {deck} deck has no card "{typed}". Check the number on it.')
    return card


def was_reshuffled(state: GameState) -> bool:
    """Whether an entry that is being decided again reshuffled. The table did, so it must too."""
    return bool(state.replay and any(isinstance(e, Reshuffled) for e in state.replay.events))


def stock_of(state: GameState, deck: str) -> tuple[list[str], list[Event]]:
    """The cards that can be drawn, and the reshuffle that it takes if the deck has run out."""
    stock, discards = state.cards_of(STOCK, deck), state.cards_of(DISCARDS, deck)
    if discards and (not stock or was_reshuffled(state)):
        return stock + discards, [Reshuffled(deck)]
    return stock, []


@dataclass(frozen=True)
class DrawCard(Action, do="draw", label="Draw a card", typed=("player deck card",), any_time=True):
    player: PlayerName
    deck: Deck = ""
    card: Annotated[str, Ask("Printed card")] = ""

    def actor(self, state: GameState) -> str:
        return self.player

    def decide(self, state: GameState) -> Decision:
        deck = _deck(state, self.deck)
        stock, events = stock_of(state, deck)
        if not self.card:
            if not stock:
                raise Impossible(f"Every {deck} card is in someone's hand.")
            drawn = CardMoved(deck, state.draw_from(deck, stock), STOCK, self.player, by_app=True)
            return Decision([*events, drawn])
        card = _card(state, deck, self.card)
        holder = STOCK if card in stock else state.holders[deck][card]
        where = "among the discards" if holder == DISCARDS else f"in {holder}’s hand"
        refusals = refuse_if(holder != STOCK, "card-taken", f"Card {card} is {where}.")
        return Decision([*events, CardMoved(deck, card, holder, self.player)], refusals)


@dataclass(frozen=True)
class DiscardCard(Action, do="discard", label="Discard", any_time=True):
    card: Annotated[str, Ask("Card")]
    deck: Deck = ""

    def _moved(self, state: GameState) -> CardMoved:
        deck = _deck(state, self.deck)
        card = _card(state, deck, self.card)
        if (holder := state.holders[deck][card]) in (STOCK, DISCARDS):
            raise Impossible(f"Nobody holds {deck} card {card}.")
        return CardMoved(deck, card, holder, DISCARDS)

    def actor(self, state: GameState) -> str:
        return self._moved(state).source

    def decide(self, state: GameState) -> Decision:
        return Decision([self._moved(state)])


ACTIONS = (Roll, DrawCard, DiscardCard)

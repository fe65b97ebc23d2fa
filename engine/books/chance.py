"""Dice and decks. Each is either real, and its result is entered, or the app's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from engine.books.events import CardMoved, Event, Reshuffled, Rolled
from engine.books.ruleset import Action, Decision, Refusal, RuleSet
from engine.books.seating import PLAYER
from engine.books.state import DISCARDS, STOCK, Table
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Field, Values

MAX_COPIES = 100


def named_cards(cards: Iterable[tuple[str, Mapping[str, Any]]]) -> dict[str, dict[str, Values]]:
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


def _roll(rules: RuleSet, table: Table, action: Values) -> Decision:
    if not action["faces"]:
        faces = [table.roll(die, index) for index, die in enumerate(rules.dice)]
        return Decision([Rolled(faces, by_app=True)])
    if len(action["faces"]) != len(rules.dice):
        raise Impossible(f"Give {names.counted(len(rules.dice), 'face')}, one for each die.")
    faces = []
    for face, die in zip(action["faces"], rules.dice, strict=True):
        if (found := names.find(face, die)) is None:
            raise Impossible(f'The die has no "{face}". {names.hint(face, dict.fromkeys(die))}')
        faces.append(found)
    return Decision([Rolled(faces, by_app=False)])


def _deck(table: Table, action: Values) -> str:
    if not table.holders:
        raise Impossible("This game has no cards. Start it from a map that has a deck.")
    return str(action["deck"] or next(iter(table.holders)))


def _card(table: Table, deck: str, typed: str) -> str:
    card = names.find(typed, table.holders[deck])
    if card is None:
        raise Impossible(f'The {deck} deck has no card "{typed}". Check the number on it.')
    return card


def was_reshuffled(table: Table) -> bool:
    """Whether an entry that is being decided again reshuffled. The table did, so it must too."""
    return bool(table.replay and any(isinstance(e, Reshuffled) for e in table.replay.events))


def stock_of(table: Table, deck: str) -> tuple[list[str], list[Event]]:
    """The cards that can be drawn, and the reshuffle that it takes if the deck has run out."""
    stock, discards = table.cards_of(STOCK, deck), table.cards_of(DISCARDS, deck)
    if discards and (not stock or was_reshuffled(table)):
        return stock + discards, [Reshuffled(deck)]
    return stock, []


def _draw(table: Table, action: Values) -> Decision:
    deck, player = _deck(table, action), action["player"]
    stock, events = stock_of(table, deck)
    if not action["card"]:
        if not stock:
            raise Impossible(f"Every {deck} card is in someone's hand.")
        return Decision(
            [*events, CardMoved(deck, table.draw_from(deck, stock), STOCK, player, True)]
        )
    card = _card(table, deck, action["card"])
    holder = STOCK if card in stock else table.holders[deck][card]
    where = "among the discards" if holder == DISCARDS else f"in {holder}’s hand"
    refusals = [] if holder == STOCK else [Refusal("card-taken", f"Card {card} is {where}.")]
    return Decision([*events, CardMoved(deck, card, holder, player)], refusals)


def _discard(table: Table, action: Values) -> Decision:
    deck = _deck(table, action)
    card = _card(table, deck, action["card"])
    holder = table.holders[deck][card]
    if holder in (STOCK, DISCARDS):
        raise Impossible(f"Nobody holds {deck} card {card}.")
    return Decision([CardMoved(deck, card, holder, DISCARDS)])


def actions(rules: RuleSet) -> tuple[Action, ...]:
    deck = Field("deck", "Deck", "text", "", refers="decks")
    faces = Field("faces", "Real dice show", "names", ())
    return (
        Action("roll", "Roll", (faces,), partial(_roll, rules), "dice"),
        Action(
            "draw",
            "Draw a card",
            (PLAYER, deck, Field("card", "Printed card", "text", "")),
            _draw,
            "cards",
            any_time=True,
        ),
        Action(
            "discard",
            "Discard",
            (deck, Field("card", "Card", "text")),
            _discard,
            "cards",
            any_time=True,
        ),
    )

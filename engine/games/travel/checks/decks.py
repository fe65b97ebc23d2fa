"""Cards that are missing, unfinished or cannot be carried out, and decks that are too small."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.board.model import Card, Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.core.names import counted, listing, sentence
from engine.editing import edits
from engine.editing.references import describe
from engine.games.travel import cards
from engine.games.travel.dice import face_faults
from engine.games.travel.map_edits import (
    cards_by_place,
    place_named_by,
    places_without_cards,
    with_blank_cards,
    with_red_cities,
)
from engine.games.travel.routes import FACES

MAX_REPORTS = 100
LISTED_SINGLY = 5
"""More places than this without a card make one problem, so as not to hide the others."""
FEWEST_PLAYERS = 2


def destinations_without_cards(board: Map) -> Iterator[Problem]:
    written = board.derived(cards_by_place)
    bare = places_without_cards(board)
    for places in [bare] if len(bare) > LISTED_SINGLY or not written else [[p] for p in bare]:
        if places:
            one = len(places) == 1
            yield Problem(
                "card-missing",
                "warning",
                f"{listing([describe(place) for place in places])} {'has' if one else 'have'} no "
                "card. Write a text and two questions for every destination.",
                spot=board.position(places[0]),
                item_id=places[0].id,
                fix=Fix(
                    "Add a blank card" if one else "Add blank cards",
                    partial(with_blank_cards, places=places),
                ),
            )


def _about(board: Map, card: Card, code: str, fault: str, fix: Fix | None = None) -> Problem:
    place = board.place(place_named_by(card)) if card.deck == cards.DESTINATION else None
    return Problem(
        code,
        "warning" if code in ("card-twice", "card-for-stop", "question-missing") else "error",
        f"{sentence(describe(card))} {fault}",
        spot=board.position(place) if place else None,
        item_id=card.id,
        fix=fix,
    )


def _removal(card: Card) -> Fix:
    return Fix("Remove the card", partial(edits.delete, items=[card]))


def _faults_of_destination(board: Map, card: Card) -> Iterator[Problem]:
    name = place_named_by(card)
    place = board.place(name)
    if not name:
        yield _about(board, card, "unknown-place", "names no place. Give it one.", _removal(card))
    elif place and place.kind not in cards.KINDS:
        city = replace(place, kind="city")
        fix = Fix(f"Make {describe(place)} a city", lambda board: board.with_items(city))
        yield _about(board, card, "card-for-stop", "is for a stop, so it is never dealt.", fix)
    elif place and board.derived(cards_by_place)[names.fold(name)] is not card:
        fault = f"is a second card for {describe(place)}. Keep one of them."
        yield _about(board, card, "card-twice", fault)
    for number in (1, 2):
        question, answer = (card.fields.get(f"{key}{number}") for key in ("question", "answer"))
        if question and not answer:
            fault = f'has no answer to "{names.shorten(question)}" Write one.'
            yield _about(board, card, "answer-missing", fault)
        elif answer and not question:
            fault = f'has no question for the answer "{names.shorten(answer)}". Write one.'
            yield _about(board, card, "question-missing", fault)


def faulty_destinations(board: Map) -> Iterator[Problem]:
    deck = [card for card in board.cards if card.deck == cards.DESTINATION]
    yield from islice((p for card in deck for p in _faults_of_destination(board, card)), 500)
    keys = ("question1", "question2", "answer1", "answer2")
    blank = [c for c in deck if place_named_by(c) and not any(map(c.fields.get, keys))]
    if blank:
        place = board.place(place_named_by(blank[0]))
        yield Problem(
            "card-blank",
            "warning",
            f"There are no questions yet for {listing([place_named_by(c) for c in blank], 4)}. "
            "Write them, or print the cards for pupils to fill in.",
            spot=board.position(place) if place else None,
            item_id=place.id if place else blank[0].id,
        )


def _unknown(board: Map, card: Card, key: str, known: tuple[str, ...]) -> Problem | None:
    word = card.fields.get(key, "")
    if names.find(word, known):
        return None
    noun, fix = "effect" if key == "effect" else "die to move by", None
    if meant := names.nearest(word, known):
        mended = replace(card, fields={**card.fields, key: meant})
        fix = Fix(f'Change to "{meant}"', lambda board: board.with_items(mended))
    fault = f'has an unknown {noun}, "{names.shorten(word)}"' if word else f"has no {noun}"
    return _about(board, card, "unknown-action", f"{fault}. {names.hint(word, known)}", fix)


def _is_for_the_players(card: Card) -> bool:
    """A text with no effect, such as "Sing a song"."""
    return bool(card.fields.get("text")) and not card.fields.get("effect")


def faulty_actions(board: Map) -> Iterator[Problem]:
    found = (
        _unknown(board, card, "effect", tuple(cards.EFFECTS))
        or (names.fold(card.fields["effect"]) == "move" and _unknown(board, card, "by", FACES))
        for card in board.cards
        if card.deck == cards.ACTION and not _is_for_the_players(card)
    )
    yield from islice((problem for problem in found if problem), MAX_REPORTS)


def faulty_dice(board: Map) -> Iterator[Problem]:
    for fault in islice(face_faults(board.table("rules")), MAX_REPORTS):
        yield Problem("dice-faces", "error", fault)


def small_decks(board: Map) -> Iterator[Problem]:
    """Each player draws one of each colour, and one more red card to start from."""
    held, rules = Counter(place.kind for place in board.places), board.table("rules")
    for kind, deck in zip(cards.KINDS, cards.DECK_NAMES, strict=True):
        needed = FEWEST_PLAYERS * (2 if kind == "capital" else 1)
        color = deck.key.removesuffix("_deck")
        if board.places and held[kind] < needed:
            yield Problem(
                "deck-too-small",
                "warning",
                f'The {color} deck, "{names.shorten(deck.of(rules))}", has '
                f"{counted(held[kind], 'destination')}, and {FEWEST_PLAYERS} players need "
                f"{needed}. Add {counted(needed - held[kind], 'more place')} of that colour.",
                fix=_reddening(board) if kind == "capital" else None,
            )


def _reddening(board: Map) -> Fix | None:
    """A country has one capital. Its first cities turn red, to seat as many players as can be."""
    reds, blues, greens = ([p for p in board.places if p.kind == kind] for kind in cards.KINDS)
    players = min((len(reds) + len(blues)) // 3, max(len(greens), FEWEST_PLAYERS))
    if players < FEWEST_PLAYERS:
        return None
    places = blues[: 2 * players - len(reds)]
    label = f"Make {listing([names.shorten(describe(place), 12) for place in places], 2)} red"
    return Fix(label, partial(with_red_cities, places=places))

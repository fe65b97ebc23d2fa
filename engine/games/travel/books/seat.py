"""A traveller's own screen: their destinations, and the card that only the asker may read."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from engine.board.shapes import Circle, Pen, Shape
from engine.books.actions import Offer
from engine.books.seat import LIT, Card, Row, Seat, Sketch, Spot
from engine.core.names import plain
from engine.games.travel.books import offers, reports, turns
from engine.games.travel.books.action_cards import kept_cards
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.state import ANSWER, CARD, MOVE, TravelState


def _call(state: TravelState, player: str) -> str:
    if state.winner or state.turn != player:
        return ""
    steps = {ANSWER: "Ask your question", CARD: "Your action card"}
    return (
        f"Move by {' or '.join(dict.fromkeys(state.dice))}"
        if state.awaited == MOVE
        else steps.get(state.awaited, "Your turn")
    )


def _hand(state: TravelState, player: str) -> Iterator[Card]:
    if state.has_board and state.awaited == ANSWER and state.questions[0].asker == player:
        decks, place = decks_of(state), state.questions[0].place
        text = decks.destinations.get(place, {}).get("text", "")
        asked = [Row(question, answer) for question, answer in decks.questions(place)]
        yield Card(
            place,
            [*([Row(text)] if text else []), *(asked or [Row("Make up a question.")])],
            LIT,
            leads=True,
        )
    held = [state.drawn] if state.drawn and player == state.turn else []
    for name in [*held, *kept_cards(state, player)] if state.has_board else ():
        yield Card(name, [Row(decks_of(state).actions[name].text)], leads=name in held)
    _, to_visit, visited = state.travellers[player]
    rows = [
        Row(turns.card_name(state, card)) for card in reports.best_order(state, player) or to_visit
    ]
    rows += [Row(turns.card_name(state, card), is_ticked=True) for card in visited]
    yield Card("Your destinations", rows)


def _offers(state: TravelState, player: str, usual: list[Offer]) -> Iterator[Offer]:
    """A plane leads to dozens of places, so those that visit a destination come first."""
    yield from usual
    ends = list[offers.End]()
    for card in offers.ways_to_move(state, player):
        ends += offers.ends(state, card).values()
        for offer in offers.card_offers(state, card) if card else ():
            is_unexplained = offer.group == offers.TRADE and card != state.drawn
            yield replace(offer, label=f"{card}: {offer.label}") if is_unexplained else offer
    for end in sorted(ends, key=lambda end: (-len(end.visits), plain(end.offer.label))):
        yield replace(end.offer, label=f"{end.offer.label} ★") if end.visits else end.offer


def _names(state: TravelState, refers: str) -> Collection[str]:
    return dict.fromkeys(state.rules.die) if refers == "faces" else state.known(refers)


def _spots(state: TravelState, player: str) -> Iterator[Spot]:
    for offer in offers.board_offers(state, player):
        if place := state.board.place(getattr(offer.action, "to", "")):
            yield Spot(state.board.position(place), [offer])


def _sketches(state: TravelState, player: str) -> Iterator[Sketch]:
    board, size = state.board, max(state.board.size) / 60
    rings: dict[str, Shape] = {
        name: Circle(board.position(place), size, pen=Pen("#1971c2", size / 4))
        for name in state.travellers[player].to_visit
        if (place := board.place(name))
    }
    yield Sketch("All", "Blue rings are your destinations.", list(rings.values()))
    yield from (Sketch(name, "", [ring]) for name, ring in rings.items())


SEAT = Seat(
    {
        **dict.fromkeys((offers.DICE, offers.CARD, offers.TRADE), "Now"),
        MOVE: "Go to",
        offers.ANSWERS: "Who was first with the right answer?",
        offers.VISITS: "You have reached a card that is",
        offers.NEXT: "Or",
    },
    _call,
    _hand,
    _offers,
    names=_names,
    race=lambda state: repr((state.turn_began, state.questions)) if state.awaited == ANSWER else "",
    spots=_spots,
    sketches=_sketches,
)

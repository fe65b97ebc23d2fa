"""The cards of a map, as a game uses them, and the deal."""

from engine.board.model import Map
from engine.books.chance import named_cards
from engine.books.draft import Draft
from engine.books.events import DeckLaid
from engine.core.declared import build
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import counted, listing
from engine.games.travel.books.events import COLOR_NAMES, Dealt, DestinationsDue
from engine.games.travel.books.state import TravelState
from engine.games.travel.cards import ACTION, DESTINATION, KINDS, ActionCard
from engine.games.travel.standard_actions import actions_of


class Decks:
    def __init__(self, board: Map) -> None:
        places = [p for p in board.places if p.kind in KINDS and board.place(p.name) is p]
        self.kinds = {place.name: place.kind for place in places}
        """Every capital, city and wonder is a destination, with a card or without."""
        self.by_kind = {kind: [p.name for p in places if p.kind == kind] for kind in KINDS}
        self.destinations: dict[str, Values] = {}
        for card in board.cards:
            name = card.fields.get("place") or card.fields.get("title")
            if card.deck == DESTINATION and name and (place := board.place(name)):
                self.destinations.setdefault(place.name, card.fields)
        actions = named_cards((ACTION, card.fields) for card in actions_of(board))
        self.actions = {name: build(ActionCard, v) for name, v in actions.get(ACTION, {}).items()}

    def questions(self, place: str) -> list[tuple[str, str]]:
        card = self.destinations.get(place, {})
        pairs = [(card.get(f"question{n}", ""), card.get(f"answer{n}", "")) for n in (1, 2)]
        return [pair for pair in pairs if pair[0]]


def decks_of(state: TravelState) -> Decks:
    return state.board.derived(Decks)


def undealt(state: TravelState, kind: str) -> list[str]:
    dealt = state.dealt
    return [place for place in decks_of(state).by_kind[kind] if place not in dealt]


def cards_to_enter(state: TravelState, player: str) -> tuple[str, ...]:
    return state.to_enter.get(player, ())


def _refuse_too_few(state: TravelState, players: int) -> None:
    short = []
    for kind in KINDS:
        needed = players * (state.rules.cards_of_each + (kind == KINDS[0]))
        left = undealt(state, kind)
        if len(left) < needed:
            wanted = counted(needed, f"{COLOR_NAMES[kind]} card")
            short.append(f"{wanted} (kind “{kind}”; the deck has {len(left)})")
    if short:
        raise Impossible(
            f"There are too few destinations for {counted(players, 'player')}: the deal needs "
            f"{listing(short)}. Add places to the map, or let players share a seat as a team."
        )


def deal(state: TravelState, player: str) -> Dealt | DestinationsDue:
    """A red card to start from, then the hand."""
    hand = [kind for kind in KINDS for _ in range(state.rules.cards_of_each)]
    if not state.has_board:
        return Dealt(player, "", hand)
    _refuse_too_few(state, 1)
    if state.uses_printed_deck:
        return DestinationsDue(player, [KINDS[0], *hand])
    stocks = {kind: undealt(state, kind) for kind in KINDS}
    cards: list[str] = []
    for kind in (KINDS[0], *hand):
        cards.append(state.draw_from(DESTINATION, stocks[kind], len(cards)))
        stocks[kind].remove(cards[-1])
    return Dealt(player, cards[0], cards[1:])


def set_up(draft: Draft[TravelState]) -> None:
    state = draft.state
    if state.has_board:
        _refuse_too_few(state, len(state.seats))
        draft.add(DeckLaid(ACTION, list(decks_of(state).actions)))
    for player in state.seats:
        draft.add(deal(state, player))

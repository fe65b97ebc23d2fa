"""The cards of a map, as a game uses them, and the deal."""

from collections.abc import Mapping

from engine.board.model import Map
from engine.books.chance import named_cards
from engine.books.draft import Draft
from engine.books.events import DeckLaid
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import counted, listing
from engine.games.travel.books.events import COLOR_NAMES, Dealt
from engine.games.travel.books.options import cards_of_each
from engine.games.travel.books.state import state_of
from engine.games.travel.cards import ACTION, DESTINATION, KINDS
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
        self.actions: Mapping[str, Values] = actions.get(ACTION, {})

    def questions(self, place: str) -> list[tuple[str, str]]:
        card = self.destinations.get(place, {})
        pairs = [(card.get(f"question{n}", ""), card.get(f"answer{n}", "")) for n in (1, 2)]
        return [pair for pair in pairs if pair[0]]


def decks_of(table: Table) -> Decks:
    board: Map = table.board()
    return board.derived(Decks)


def undealt(table: Table, kind: str) -> list[str]:
    dealt = state_of(table).dealt
    return [place for place in decks_of(table).by_kind[kind] if place not in dealt]


def _refuse_too_few(table: Table, players: int) -> None:
    short = []
    for kind in KINDS:
        needed, left = players * (cards_of_each(table) + (kind == KINDS[0])), undealt(table, kind)
        if len(left) < needed:
            wanted = counted(needed, f"{COLOR_NAMES[kind]} card")
            short.append(f"{wanted} (kind “{kind}”; the deck has {len(left)})")
    if short:
        raise Impossible(
            f"There are too few destinations for {counted(players, 'player')}: the deal needs "
            f"{listing(short)}. Add places to the map, or let players share a seat as a team."
        )


def deal(table: Table, player: str) -> Dealt:
    """A red card to start from, then the hand."""
    hand = [kind for kind in KINDS for _ in range(cards_of_each(table))]
    if not table.board():
        return Dealt(player, "", hand)
    _refuse_too_few(table, 1)
    stocks = {kind: undealt(table, kind) for kind in KINDS}
    cards: list[str] = []
    for kind in (KINDS[0], *hand):
        cards.append(table.draw_from(DESTINATION, stocks[kind], len(cards)))
        stocks[kind].remove(cards[-1])
    return Dealt(player, cards[0], cards[1:])


def set_up(draft: Draft) -> None:
    table = draft.table
    if table.board():
        _refuse_too_few(table, len(table.seats))
        draft.add(DeckLaid(ACTION, list(decks_of(table).actions)))
    for player in table.seats:
        draft.add(deal(table, player))

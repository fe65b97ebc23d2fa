"""Where on the board an event card has its effect."""

from engine.board.hexes import Cell, Edge
from engine.books.events import Event
from engine.core.errors import Impossible
from engine.core.names import find, hint, plain
from engine.games.crayon.books import events
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.cards import EventCard
from engine.games.crayon.prices import Prices, prices_of
from engine.games.crayon.rails.network import Network


def centres(prices: Prices, card: EventCard) -> list[Cell]:
    places = (prices.board.place_typed(name) for name in card.cities)
    return [cell for place in places if place for cell in prices.cells_of.get(place.name, ())]


def covers(prices: Prices, card: EventCard, cell: Cell) -> bool:
    """A card that names no city covers the whole board."""
    if not card.cities:
        return True
    return any(
        prices.grid.distance(cell, centre) <= card.within for centre in centres(prices, card)
    )


def covers_place(state: CrayonState, card: EventCard, name: str) -> bool:
    prices = prices_of(state.board)
    place = prices.board.place_typed(name)
    return bool(
        place and any(covers(prices, card, cell) for cell in prices.cells_of.get(place.name, ()))
    )


def flooded_edges(prices: Prices, card: EventCard) -> set[Edge]:
    river = plain(card.river)
    return {
        edge
        for course in prices.board.edges
        if river and plain(course.name) == river
        for edge in course.edges
    }


class Weather:
    """The events in force."""

    def __init__(self, state: CrayonState) -> None:
        self.prices, active = prices_of(state.board), state.active_events
        self.storms = [card for card, _, _ in active if card.kind in ("storm", "snow")]
        floods = (card for card, _, _ in active if card.kind == "flood")
        self.floods = {edge: card for card in floods for edge in flooded_edges(self.prices, card)}
        self.strikers = {
            drawer for card, drawer, _ in active if card.kind == "strike" and not card.cities
        }

    def slows(self, cell: Cell) -> bool:
        return any(covers(self.prices, card, cell) for card in self.storms)

    def closing(self, cell: Cell) -> EventCard | None:
        """The card that stops moving and building there. A city is no terrain."""
        prices = self.prices
        for card in self.storms if cell not in prices.city_at else ():
            terrain, closed = prices.terrains[prices.grid.terrain(cell)], card.closes
            if (terrain.letter in closed or find(terrain.name, closed)) and covers(
                prices, card, cell
            ):
                return card
        return None


def trains_within(state: CrayonState, card: EventCard) -> list[str]:
    prices = prices_of(state.board)
    return [
        p
        for p in state.seats
        if card.cities and (at := state.train(p).at) and covers(prices, card, at)
    ]


def wash_out(state: CrayonState, card: EventCard) -> list[Event]:
    network = Network(state)
    gone = sorted(flooded_edges(network.prices, card) & state.track.keys())
    network.track = {edge: owner for edge, owner in state.track.items() if edge not in gone}
    result: list[Event] = [events.WashedOut([[list(a), list(b)] for a, b in gone])] if gone else []
    for player in dict.fromkeys(state.track[edge] for edge in gone):
        if (count := len(network.majors_joined(player))) != state.majors.get(player, 0):
            result.append(events.MajorsJoined(player, count))
    return result


def check_names(state: CrayonState, card: EventCard) -> None:
    prices = prices_of(state.board)
    known = (
        ("city", card.cities, list(prices.cells_of)),
        (
            "river",
            [card.river] if card.kind == "flood" else [],
            [c.name for c in prices.board.edges if c.name],
        ),
        ("terrain", card.closes, [terrain.name for terrain in prices.terrains.values()]),
    )
    for noun, typed, names in known:
        for name in (name for name in typed if not find(name, names)):
            raise Impossible(f'There is no {noun} called "{name}". {hint(name, names)}')

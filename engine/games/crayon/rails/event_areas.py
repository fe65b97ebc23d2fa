"""Where on the board an event card has its effect."""

from engine.board.hexes import Cell, Edge
from engine.books.events import Event
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import find, hint, plain
from engine.games.crayon.books import events
from engine.games.crayon.books.state import state_of
from engine.games.crayon.prices import Prices, prices_of
from engine.games.crayon.rails.network import Network


def centres(prices: Prices, card: Values) -> list[Cell]:
    places = (prices.board.place_typed(name) for name in card.get("cities", ()))
    return [cell for place in places if place for cell in prices.cells_of.get(place.name, ())]


def covers(prices: Prices, card: Values, cell: Cell) -> bool:
    """A card that names no city covers the whole board."""
    if not card.get("cities"):
        return True
    return any(
        prices.grid.distance(cell, centre) <= card.get("within", 0)
        for centre in centres(prices, card)
    )


def covers_place(table: Table, card: Values, name: str) -> bool:
    prices = prices_of(table.board())
    place = prices.board.place_typed(name)
    return bool(
        place and any(covers(prices, card, cell) for cell in prices.cells_of.get(place.name, ()))
    )


def flooded_edges(prices: Prices, card: Values) -> set[Edge]:
    river = plain(card.get("river", ""))
    return {
        edge
        for course in prices.board.edges
        if river and plain(course.name) == river
        for edge in course.edges
    }


class Weather:
    """The events in force."""

    def __init__(self, table: Table) -> None:
        self.prices, happenings = prices_of(table.board()), state_of(table).happenings
        self.storms = [h.card for h in happenings if h.card["kind"] in ("storm", "snow")]
        self.floods = {
            edge: h.card
            for h in happenings
            if h.card["kind"] == "flood"
            for edge in flooded_edges(self.prices, h.card)
        }
        self.strikers = {
            h.drawer for h in happenings if h.card["kind"] == "strike" and not h.card.get("cities")
        }

    def slows(self, cell: Cell) -> bool:
        return any(covers(self.prices, card, cell) for card in self.storms)

    def closing(self, cell: Cell) -> Values | None:
        """The card that stops moving and building there. A city is no terrain."""
        prices = self.prices
        for card in self.storms if cell not in prices.city_at else ():
            terrain, closed = prices.terrains[prices.grid.terrain(cell)], card.get("closes", ())
            if (terrain.letter in closed or find(terrain.name, closed)) and covers(
                prices, card, cell
            ):
                return card
        return None


def trains_within(table: Table, card: Values) -> list[str]:
    prices, state = prices_of(table.board()), state_of(table)
    return [
        p
        for p in table.seats
        if card.get("cities") and (at := state.train(p).at) and covers(prices, card, at)
    ]


def wash_out(table: Table, card: Values) -> list[Event]:
    network, state = Network(table), state_of(table)
    gone = sorted(flooded_edges(network.prices, card) & state.track.keys())
    network.track = {edge: owner for edge, owner in state.track.items() if edge not in gone}
    result: list[Event] = [events.WashedOut([[list(a), list(b)] for a, b in gone])] if gone else []
    for player in dict.fromkeys(state.track[edge] for edge in gone):
        if (count := len(network.majors_joined(player))) != state.majors.get(player, 0):
            result.append(events.MajorsJoined(player, count))
    return result


def check_names(table: Table, card: Values) -> None:
    prices = prices_of(table.board())
    known = (
        ("city", card.get("cities", ()), list(prices.cells_of)),
        (
            "river",
            [card.get("river", "")] * (card["kind"] == "flood"),
            [c.name for c in prices.board.edges if c.name],
        ),
        ("terrain", card.get("closes", ()), [terrain.name for terrain in prices.terrains.values()]),
    )
    for noun, typed, names in known:
        for name in (name for name in typed if not find(name, names)):
            raise Impossible(f'There is no {noun} called "{name}". {hint(name, names)}')

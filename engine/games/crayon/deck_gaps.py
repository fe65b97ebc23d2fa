"""The cities and loads that a deck leaves out of the game."""

from dataclasses import dataclass

from engine.board.model import Map, Place
from engine.core.names import fold
from engine.games.crayon.cards import DEMANDS
from engine.games.crayon.deck_sizes import WEIGHTS
from engine.games.crayon.loads import LOADS
from engine.games.crayon.payoffs import demand_cards


@dataclass(frozen=True)
class Gaps:
    cities: list[Place]
    loads: dict[str, Place]
    """Each with the first place that supplies it."""

    @property
    def names(self) -> list[str]:
        return [*(city.name for city in self.cities), *self.loads]


def gaps_in_deck(board: Map) -> Gaps:
    """Those on no demand card. Not a city that lacks no load, nor a load that no city lacks."""
    demands = [demand for card in demand_cards(board) for demand in DEMANDS.of(card.fields)]
    asking, asked = ({fold(demand[key]) for demand in demands} for key in ("city", "load"))
    suppliers: dict[str, tuple[str, Place]] = {}
    stocks: list[tuple[Place, set[str]]] = []
    for place in board.places:
        own = {fold(load): load for load in place.fields.get(LOADS.key, ())}
        for key, load in own.items():
            suppliers.setdefault(key, (load, place))
        if place.kind in WEIGHTS:
            stocks.append((place, set(own)))
    return Gaps(
        [c for c, own in stocks if fold(c.name) not in asking and len(own) < len(suppliers)],
        dict(
            found
            for key, found in suppliers.items()
            if key not in asked and any(key not in own for _, own in stocks)
        ),
    )

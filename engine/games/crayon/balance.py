"""How a deck sits on its map."""

import itertools
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.board.hexes import Edge, edge_of
from engine.board.model import Map
from engine.core.names import fold
from engine.games.crayon.cards import DEMANDS
from engine.games.crayon.deck_sizes import WEIGHTS
from engine.games.crayon.hauls import Hauls
from engine.games.crayon.payoffs import demand_cards
from engine.games.crayon.prices import prices_of


class Haul(NamedTuple):
    card_id: int
    load: str
    city: str
    cost: int
    pay: int


class Share(NamedTuple):
    name: str
    demands: int
    fair: float


@dataclass(frozen=True)
class Balance:
    hauls: list[Haul]
    impossible: int
    """Demands that no track can meet."""
    cities: list[Share]
    loads: list[Share]
    traffic: Counter[Edge]
    """How many demands have their cheapest line along each section or ferry."""


def _shares(weights: dict[str, int], asked: list[str]) -> list[Share]:
    counts, total = Counter(map(fold, asked)), sum(weights.values())
    shares = (Share(n, counts[fold(n)], len(asked) * w / total) for n, w in weights.items())
    return sorted(shares, key=lambda share: (-share.fair, -share.demands, fold(share.name)))


def balance_of(board: Map) -> Balance:
    prices, hauls = prices_of(board), Hauls(board)
    asked = [(card.id, d) for card in demand_cards(board) for d in DEMANDS.of(card.fields)]
    priced = [
        Haul(card_id, demand["load"], demand["city"], cost, demand["pay"])
        for card_id, demand in asked
        if (cost := hauls.cost(demand["load"], demand["city"])) is not None
    ]
    traffic: Counter[Edge] = Counter()
    for (load, city), times in Counter((haul.load, haul.city) for haul in priced).items():
        for one, other in itertools.pairwise(hauls.cells(load, city)):
            if not prices.within_major(one, other):
                traffic[edge_of(one, other)] += times
    loads = {fold(name): name for place in prices.places for name in place.fields.get("loads", ())}
    return Balance(
        priced,
        len(asked) - len(priced),
        _shares({c.name: WEIGHTS[c.kind] for c in prices.cities}, [d["city"] for _, d in asked]),
        _shares(dict.fromkeys(loads.values(), 1), [d["load"] for _, d in asked]),
        traffic,
    )

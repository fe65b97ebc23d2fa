"""Why a crayon map cannot be played to its end."""

import math
from collections.abc import Iterator

from engine.board.model import Map
from engine.books.chance import decks_on
from engine.core.names import counted, fold, listing, shorten
from engine.games.crayon.cards import DEMAND, DEMANDS
from engine.games.crayon.graph import graph_of
from engine.games.crayon.payoffs import demand_cards
from engine.plugin.registry import game_named


def obstacles(board: Map, players: int) -> Iterator[str]:
    game, cards = game_named(board.game), demand_cards(board)
    held = len(decks_on(board).get(DEMAND, ()))
    needed = players * (game.rule(board, "hand_size") + game.rule(board, "extra_card"))
    demands = [demand for card in cards for demand in DEMANDS.of(card.fields)]
    if not demands:
        yield "It has no deck of demand cards. Make one with `deck`, or in the Cards panel."
    elif held < needed:
        yield (
            f"The deck has {counted(held, 'demand card')}, and {counted(players, 'player')} hold "
            f"{needed}. Add cards, or seat fewer."
        )
    graph = graph_of(board)
    prices = graph.prices
    if len(prices.majors) < 2:
        count = counted(len(prices.majors), "major city", "major cities")
        yield f"It has {count} on land, too few to join for the win. Make at least two."
        return
    # Track may start at any major city, but a winner's must be in one piece.
    reaches = [graph.search(graph.sources(city))[0] for city in prices.majors]
    majors = [graph.sources(city)[0] for city in prices.majors]
    reach = max(reaches, key=lambda costs: sum(math.isfinite(costs[node]) for node in majors))
    joined = {p.name for p in prices.places if p.at and math.isfinite(reach[graph.node[p.at]])}
    cut_off = [city.name for city in prices.majors if city.name not in joined]
    if len(cut_off) > game.rule(board, "majors_spared"):
        yield (
            f"No track can join {listing(cut_off)} to the other major cities, so nobody can win. "
            "Add land or a ferry."
        )
    for load in {fold(demand["load"]): demand["load"] for demand in demands}.values():
        suppliers = [place.name for place in prices.suppliers.get(fold(load), ())]
        if not suppliers:
            yield f'No city supplies "{shorten(load)}", which cards ask for. Add it to a city.'
        elif joined.isdisjoint(suppliers):
            yield (
                f'The load "{shorten(load)}" cannot be reached: no track can join '
                f"{listing(suppliers)} to the rest. Add land or a ferry."
            )
    for name in dict.fromkeys(demand["city"] for demand in demands):
        if (city := board.place(name)) is None:
            yield f'Cards ask for loads in "{shorten(name)}", which is not on the map. Mend them.'
        elif city.name not in joined:
            yield (
                f"Cards ask for loads in {shorten(city.name)}, which cannot be reached by track. "
                "Add land or a ferry."
            )

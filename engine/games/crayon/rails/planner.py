"""For the cards in hand: where to fetch each load, what to build, and what is left over."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.board.hexes import Cell, Edge
from engine.core.names import counted, find, fold
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.graph import Costs, graph_of, nodes_to
from engine.games.crayon.prices import Ferry
from engine.games.crayon.rails.building import Quote
from engine.games.crayon.rails.network import Network

_WORTH_OF_A_STEP = 0.3
"""In cash. It keeps a plan from taking a long way round to save a little track."""
TIE_BREAK = 1e-4


class Plan(NamedTuple):
    demand: Demand
    supplier: str
    """Empty if the load is aboard."""
    route: list[Cell]
    """In the order that it can be built."""
    to_build: list[tuple[Cell, Cell]]
    cost: int
    turns: int
    fees: int = 0

    @property
    def profit(self) -> int:
        return self.demand.pay - self.cost - self.fees

    def in_words(self, state: CrayonState) -> str:
        words = [self.supplier or "aboard"]
        if self.cost or not self.fees:
            words.append(f"track {state.money(self.cost)}")
        if self.fees:
            words.append(f"fees {state.money(self.fees)}")
        return " · ".join(
            [*words, counted(self.turns, "turn"), f"profit {state.money(self.profit)}"]
        )


def joined(legs: list[list[Cell]]) -> list[Cell]:
    return [*legs[0], *(cell for leg in legs[1:] for cell in leg[1:])]


class Planner:
    """Plans on a player's own track and what they may still build, never on a rival's."""

    def __init__(self, state: CrayonState, player: str, avoid: Iterable[Edge] = ()) -> None:
        self.state, self.player, self.network = state, player, Network(state)
        self.prices, self.graph = self.network.prices, graph_of(state.board)
        self.costs = self._open_costs(avoid)

    def _arcs_along(
        self, lines: Iterable[tuple[Cell, Cell]], only: Collection[Ferry] | None = None
    ) -> list[tuple[int, int]]:
        """A port is entered by way of any of its ferries, or `only` those given."""
        graph, pairs = self.graph, []
        for line in lines:
            for start, end in (line, line[::-1]):
                pairs.append((graph.node[start], graph.node[end]))
                ferries = (
                    f for f in self.prices.ferries_at.get(end, ()) if only is None or f in only
                )
                pairs += [(graph.node[start], graph.ferry_node[ferry.number]) for ferry in ferries]
        return pairs

    def _open_costs(self, avoid: Iterable[Edge]) -> Costs:
        graph, network, player, prices = self.graph, self.network, self.player, self.prices
        costs, most = graph.costs.copy(), self.state.rules.city_sections
        barred = [*avoid, *(edge for edge, owner in network.track.items() if owner != player)]
        closed = [
            graph.ferry_node[f.number]
            for f in prices.ferries.values()
            if not network.has_room(f, player)
        ]
        for cell in prices.city_at.keys() - prices.major_at.keys():
            if network.is_closed(cell, player):
                closed += [
                    graph.node[cell],
                    *(graph.ferry_node[f.number] for f in prices.ferries_at.get(cell, ())),
                ]
            elif network.owners_at(cell).count(player) >= most:
                barred += [(cell, near) for near in prices.land_around(cell)]
        costs[graph.arcs(self._arcs_along(barred))] = np.inf
        costs[np.isin(graph.heads, closed)] = np.inf
        costs[
            graph.arcs(self._arcs_along(network.lines_of(player), network.ferries_of(player)))
        ] = 0
        return costs

    def _line(self, sources: Iterable[Cell], goals: Iterable[Cell], costs: Costs) -> list[Cell]:
        graph = self.graph
        distances, predecessors = graph.search([graph.node[cell] for cell in sources], costs)
        goal = min((graph.node[cell] for cell in goals), key=distances.__getitem__)
        return graph.cells_along(nodes_to(goal, predecessors)) if distances[goal] < np.inf else []

    def cheapest_line(self, sources: Iterable[Cell], goals: Iterable[Cell]) -> list[Cell]:
        """Empty if there is none."""
        return self._line(sources, goals, self.costs + TIE_BREAK)

    def origins(self) -> list[Cell]:
        at, own = self.state.train(self.player).at, self.network.cells_of(self.player)
        return [at] if at else sorted(own) or list(self.prices.major_at)

    def _legs(self, *stops: list[Cell]) -> list[list[Cell]]:
        """From each stop to the next, on the track of earlier legs. Empty if one is closed."""
        costs, legs = self.costs + _WORTH_OF_A_STEP, list[list[Cell]]()
        for goals in stops[1:]:
            if not (leg := self._line(legs[-1][-1:] if legs else stops[0], goals, costs)):
                return []
            costs[self.graph.arcs(self._arcs_along(pairwise(leg)))] = _WORTH_OF_A_STEP
            legs.append(leg)
        return legs

    def _costs_from(self, cells: Iterable[Cell]) -> Costs:
        graph = self.graph
        return graph.search([graph.node[cell] for cell in cells], self.costs + _WORTH_OF_A_STEP)[0]

    def _ride(self, legs: list[list[Cell]]) -> list[tuple[Cell, Cell]]:
        """A train that is not on the board yet is placed where the load is."""
        is_placed = self.state.train(self.player).at
        return [step for leg in (legs if is_placed else legs[-1:]) for step in pairwise(leg)]

    def _turns(self, legs: list[list[Cell]], cost: int) -> int:
        ride = self._ride(legs)
        crossings = sum(not self.prices.grid.are_neighbours(a, b) for a, b in ride)
        moving = math.ceil(len(ride) / max(1, self.state.speed(self.player))) + crossings
        building = math.ceil(cost / max(1, self.state.rules.build_limit))
        return max(1, moving, building + 1 if building else 0)

    def _priced(self, demand: Demand, supplier: str, legs: list[list[Cell]]) -> Plan | None:
        quote = Quote(self.state, self.player, route := joined(legs))
        turns = self._turns(legs, quote.cost)
        return Plan(demand, supplier, route, quote.sections, quote.cost, turns)

    def plan(self, demand: Demand) -> Plan | None:
        prices, origins = self.prices, self.origins()
        city, train = prices.board.place(demand.city), self.state.train(self.player)
        if not city or city.name not in prices.cells_of or not origins:
            return None
        goals = list(prices.cells_of[city.name])
        if find(demand.load, train.loads):
            legs = self._legs(origins, goals)
            return self._priced(demand, "", legs) if legs else None
        suppliers = prices.suppliers.get(fold(demand.load), ())
        if not (nodes := {p.name: self.graph.node[p.at] for p in suppliers if p.at}):
            return None
        onward = self._costs_from(goals)
        detour = self._costs_from(origins) + onward
        name = min(nodes, key=lambda name: detour[nodes[name]])
        ways = [(name, self._legs(origins, list(prices.cells_of[name]), goals))]
        if train.at is None:  # so the track may as well grow from the other end
            name = min(nodes, key=lambda name: onward[nodes[name]])
            ways.append((name, self._legs(origins, goals, list(prices.cells_of[name]))))
        plans = (self._priced(demand, name, legs) for name, legs in ways if legs)
        return min(filter(None, plans), key=lambda plan: plan.cost, default=None)

"""Plans that run on rivals' track, for cities that a player can no longer build into."""

from itertools import pairwise

from engine.board.hexes import Cell, edge_of
from engine.games.crayon.books.state import CrayonState, Demand
from engine.games.crayon.rails.building import Quote
from engine.games.crayon.rails.planner import TIE_BREAK, Plan, Planner, joined


class SharingPlanner(Planner):
    """With `builds` off, it keeps to the track that is there."""

    def __init__(self, state: CrayonState, player: str, builds: bool) -> None:
        super().__init__(state, player)
        graph, network = self.graph, self.network
        self._speed = max(1, state.speed(player))
        self._own_costs = self.costs.copy()
        if not builds:
            self.costs[self.costs > 0] = float("inf")
        ferries = [self.prices.ferries[number] for number in network.ferries]
        lines = [
            line for name in state.players if name != player for line in network.lines_of(name)
        ]
        landings = [
            (graph.ferry_node[f.number], graph.node[end]) for f in ferries for end in f.ends
        ]
        shared = graph.arcs(self._arcs_along(lines, ferries))
        self.costs[shared[self.costs[shared] > 0]] = state.rules.track_fee / self._speed
        self.costs[graph.arcs(landings)] = 0

    def _rival_at(self, one: Cell, other: Cell) -> str:
        owner = self.network.track.get(edge_of(one, other))
        ferry = self.prices.ferry_between(one, other)
        owners = [owner] if owner else self.network.ferries.get(ferry.number, ()) if ferry else ()
        return "" if not owners or self.player in owners else owners[0]

    def _priced(self, demand: Demand, supplier: str, legs: list[list[Cell]]) -> Plan | None:
        route = joined(legs)
        stretches = [route[:1]]
        for one, other in pairwise(route):
            if self._rival_at(one, other):
                stretches.append([])
            stretches[-1].append(other)
        held = self.network.cells_of(self.player) | self.prices.major_at.keys()
        quotes: dict[frozenset[Cell], Quote] = {}  # a dead end is passed twice, and built once
        for cells in stretches:
            line = cells if cells[0] in held else cells[::-1]
            quote = Quote(self.state, self.player, line)
            if quote.charges and line[0] not in held:  # nobody builds out of a rival's track
                if not (link := self._line(held, line[:1], self._own_costs + TIE_BREAK)):
                    return None
                quote = Quote(self.state, self.player, link + line[1:])
            quotes.setdefault(frozenset(cells), quote)
        rivals = [self._rival_at(*step) for step in self._ride(legs)]
        owed = {(index // self._speed, rival) for index, rival in enumerate(rivals) if rival}
        cost = sum(quote.cost for quote in quotes.values())
        sections = [section for quote in quotes.values() for section in quote.sections]
        fees = len(owed) * self.state.rules.track_fee
        return Plan(demand, supplier, route, sections, cost, self._turns(legs, cost), fees)


def plans_for_hand(state: CrayonState, player: str) -> dict[Demand, Plan | None]:
    """On the player's own track wherever that can be done."""
    planner = Planner(state, player)
    plans = {demand: planner.plan(demand) for demand in state.demands_of(player)}
    if left := [demand for demand, plan in plans.items() if plan is None]:
        sharing = [SharingPlanner(state, player, builds) for builds in (False, True)]
        for demand in left:
            found = filter(None, (planner.plan(demand) for planner in sharing))
            plans[demand] = max(found, key=lambda plan: plan.profit, default=None)
    return plans

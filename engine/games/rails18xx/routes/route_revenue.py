"""What one route pays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.board.hexes import Cell
from engine.core import names
from engine.games.rails18xx.lists import BONUSES
from engine.games.rails18xx.routes.network import Leg, Network
from engine.games.rails18xx.routes.runs import Route, Stop
from engine.games.rails18xx.routes.trains import Train
from engine.games.rails18xx.track import PHASES


@dataclass(frozen=True)
class Bonus:
    name: str
    pays: int
    needs: tuple[frozenset[Cell], ...]
    """The route stops in one cell of each."""
    barred: frozenset[Cell]
    """Third countries, which its track must not enter."""

    def is_met_by(self, stops: Sequence[Stop]) -> bool:
        return all(any(stop.cell in cells for stop in stops) for cells in self.needs)

    def is_lost_on(self, leg: Leg) -> bool:
        return any(cell in self.barred for cell, _ in leg.pieces)


def _bonuses(network: Network) -> Iterable[Bonus]:
    zones, abroad = network.board.zones, network.position.countries
    phases_to_come = PHASES[PHASES.index(network.phase) + 1 :]
    for row in network.board.listed(BONUSES.name):
        if row.fields.get("from_color") in phases_to_come:
            continue
        joined = [names.fold(name) for name in row.fields.get("countries", ())]
        needs = [frozenset((x, y) for x, y in cells) for cells in row.fields.get("needs", ())]
        needs += [
            frozenset(cell for zone in zones if names.fold(zone.name) == end for cell in zone.cells)
            for end in joined
        ]
        if row.fields.get("with_token"):
            needs = [cells & {stop.cell for stop in network.homes} for cells in needs]
        third = (cell for cell, land in abroad.items() if joined and names.fold(land) not in joined)
        if needs and row.fields["pays"]:
            name = row.fields.get("name") or "–".join(row.fields.get("countries", ())) or "Bonus"
            yield Bonus(name, row.fields["pays"], tuple(needs), frozenset(third))


class RouteRevenue:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.bonuses = list(_bonuses(network))
        self._needs = list(dict.fromkeys(cells for bonus in self.bonuses for cells in bonus.needs))

    def of(self, stop: Stop, train: Train) -> int:
        node = self.network.centres[stop].node
        times = train.multiplier if train.multiplies_towns or node.kind != "town" else 1
        return times * node.revenue(self.network.phase, train.is_diesel)

    def role(self, stop: Stop) -> int:
        """What a stop is good for beside its fare: bit 0 the token, the rest needs of bonuses."""
        needs = sum(2 << bit for bit, cells in enumerate(self._needs) if stop.cell in cells)
        return needs | self.network.centres[stop].has_token

    def route(self, train: Train, stops: Sequence[Stop], legs: Sequence[Leg]) -> Route:
        bonuses = tuple(
            (bonus.name, bonus.pays * train.multiplier)
            for bonus in self.bonuses
            if bonus.is_met_by(stops) and not any(map(bonus.is_lost_on, legs))
        )
        if toll := sum(leg.toll for leg in legs):
            bonuses += (("Tolls", -toll),)
        fares = sum(self.of(stop, train) for stop in stops)
        track = tuple(piece for leg in legs for piece in leg.pieces)
        return Route(train.name, fares + sum(n for _, n in bonuses), tuple(stops), bonuses, track)

    def best_route(self, train: Train, legs: Sequence[Leg]) -> Route | None:
        """Along these legs, with the best choice of stops."""
        if not self.network.is_within_reach(train, legs):
            return None
        line = [legs[0].start, *(leg.end for leg in legs)]
        nodes = [self.network.centres[stop].node for stop in line]
        towns = sum(map(train.is_extra_town, nodes))
        most = train.stops + min(towns, train.towns) + sum(node.is_free for node in nodes)
        best: dict[tuple[int, int], tuple[int, tuple[Stop, ...]]] = {(0, 0): (0, ())}
        for stop, node in zip(line, nodes, strict=True):
            fare, role = self.of(stop, train), self.role(stop)
            may_skip = train.may_skip(node) and stop not in (line[0], line[-1])
            before, best = best, dict(best) if may_skip else {}
            for (count, roles), (paid, stops) in before.items():
                key = count + 1, roles | role
                if count < most and (key not in best or best[key][0] < paid + fare):
                    best[key] = paid + fare, (*stops, stop)
        choices = (stops for (_, roles), (_, stops) in best.items() if roles & 1)
        routes = (self.route(train, stops, legs) for stops in choices)
        return max(routes, key=lambda route: (route.revenue, len(route.stops)), default=None)

"""Makes the small rivers, harbours and ferries of `resources/geo`, after `make_geodata.py`.

It checks the model-written tables in `scripts/geodata` against the data, and prints what it had to
leave out.
"""

import argparse
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
import tomli
from make_geodata import Row, largest_first, plain, write_layer
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from engine.geo import relief
from engine.geo.layers import LayerName, layer

Points = NDArray[np.float64]
Shapes = Iterator[tuple[Row, list[Any]]]
TABLES = Path(__file__).parent / "geodata"
STEP_DEGREES = 0.02
SAME_RIVER_KM, GAP_KM, MOUTH_KM, BANK_KM, SHORTEST_KM = 5, 7, 6, 6, 20
QUAY_KM, HARBOURS_APART_KM, FERRY_PORT_KM = 3, 4, 25


def in_km(points: Points) -> Points:
    """From longitudes and latitudes to space, about the middle of the globe."""
    east, north = np.radians(points).T
    axes = np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)
    return np.asarray(6371 * np.column_stack(axes))


def spot(town: Row) -> tuple[float, float]:
    return town["longitude"], town["latitude"]


def outline_points(name: LayerName) -> tuple[Points, NDArray[Any]]:
    """Close together all along a layer's lines, each with the number of its part."""
    parts = np.array(layer(name).parts_of(layer(name).features), dtype=object)
    return shapely.get_coordinates(shapely.segmentize(parts, STEP_DEGREES), return_index=True)


def gaps(tree: KDTree, points: Points) -> Points:
    return np.asarray(tree.query(in_km(points), distance_upper_bound=100)[0])


def entries(text: str, mark: str) -> Iterator[list[str]]:
    for entry in text.split(";"):
        yield [part.strip() for part in entry.split(mark)]


class Gazetteer:
    def __init__(self, towns: list[Row]) -> None:
        self._own: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._other: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for town in towns:
            code = town["countrycode"]
            for where in (code, f"US-{town['admin1code']}") if code == "US" else (code,):
                self._own[where, plain(town["name"])].append(town)
                for name in town["alternatenames"]:
                    self._other[where, plain(name)].append(town)

    def named(self, where: str, name: str) -> list[Row]:
        """The likeliest first."""
        return self._own[where, plain(name)] + self._other[where, plain(name)]


def wdbii_points(folder: Path) -> tuple[Points, NDArray[Any]]:
    data, lines = (folder / "rivers_h.dat").read_bytes(), []
    for row in (folder / "riversmeta_h.dat").read_text().splitlines():
        count, start = int(row.split()[2]), int(row.split()[5])
        lines.append(
            shapely.LineString(np.frombuffer(data, "<f4", 2 * count, start).reshape(-1, 2))
        )
    dense = shapely.segmentize(np.array(lines, dtype=object), STEP_DEGREES)
    return shapely.get_coordinates(dense, return_index=True)


class Drainage:
    """WDBII is loose lines in any direction. Here each point knows the next one downstream.

    What Natural Earth has too is taken out, so a stream may end beside one of its rivers.
    """

    def __init__(self, folder: Path, coast: KDTree) -> None:
        points, lines = wdbii_points(folder)
        self.great = KDTree(in_km(outline_points("rivers")[0]))
        is_new = gaps(self.great, points) > SAME_RIVER_KM
        lines = (lines + np.cumsum(~is_new))[is_new]
        self.points = points[is_new]
        self.space = in_km(self.points)
        self.tree = KDTree(self.space)
        is_joint = lines[1:] == lines[:-1]
        ends = np.flatnonzero(~(np.append(is_joint, False) & np.append(False, is_joint)))
        joints = np.flatnonzero(is_joint)
        pairs = np.vstack([np.column_stack([joints, joints + 1]), list(self._bridges(ends, lines))])
        km = np.linalg.norm(self.space[pairs[:, 0]] - self.space[pairs[:, 1]], axis=1) + 0.01
        # A wide gap may be a lake or a watershed, so it is crossed only for want of another mouth.
        km[len(joints) :] *= np.where(km[len(joints) :] > 1.2, 3000, 6)
        self.down = self._flow(pairs, km, ends, coast)
        self.up, self.km_above = self._longest_branches()
        self.taken = np.zeros(len(self.points), dtype=bool)

    def _bridges(self, ends: NDArray[Any], lines: NDArray[Any]) -> Iterator[tuple[int, int]]:
        """From each end of a line to the nearest point of each other line close by."""
        around = self.tree.query_ball_point(self.space[ends], GAP_KM)
        for end, near in zip(ends.tolist(), around, strict=True):
            near.sort(key=lambda other: -math.dist(self.space[end], self.space[other]))
            nearest = {lines[other]: other for other in near if lines[other] != lines[end]}
            yield from ((end, other) for other in nearest.values())

    def _flow(
        self, pairs: NDArray[Any], km: Points, ends: NDArray[Any], coast: KDTree
    ) -> list[int]:
        """Water takes the shortest way to a mouth, or where there is none to the lowest end."""
        count, spots = len(self.points), self.points[ends]
        metres = relief.heights(spots[:, 1], spots[:, 0])
        to_sea = gaps(coast, spots)
        at_river = gaps(self.great, spots) < SAME_RIVER_KM + 2.5
        inland = 1e7 + 1e4 * (metres + np.arange(len(ends)) % 97 / 97)  # no two ends are level
        tolls = np.select([to_sea < MOUTH_KM, at_river], [25 * to_sea, 40], inland) + 3 * metres + 1
        exits = np.column_stack([np.full(len(ends), count), ends])
        graph = coo_array(
            (np.append(km, tolls), tuple(np.vstack([pairs, exits]).T)), (count + 1,) * 2
        )
        down = dijkstra(graph.tocsr(), False, [count], return_predecessors=True)[1][0, :count]
        return list(np.where(down == count, -1, down).tolist())

    def _longest_branches(self) -> tuple[list[int], list[float]]:
        count, space = len(self.down), self.space.tolist()
        up, above = [-1] * count, [0.0] * count
        waiting = np.bincount([n for n in self.down if n >= 0], minlength=count).tolist()
        ready = [node for node in range(count) if not waiting[node]]
        for node in ready:
            if (below := self.down[node]) >= 0:
                if (km := above[node] + math.dist(space[node], space[below])) >= above[below]:
                    up[below], above[below] = node, km
                waiting[below] -= 1
                ready += [] if waiting[below] else [below]
        return up, above

    def take(self, node: int) -> list[int]:
        """The river through a point, from its source to its mouth or one that is taken."""
        way = [node]
        while self.up[way[-1]] >= 0 and not self.taken[self.up[way[-1]]]:
            way.append(self.up[way[-1]])
        way.reverse()
        while not self.taken[way[-1]] and self.down[way[-1]] >= 0:
            way.append(self.down[way[-1]])
        self.taken[way] = True
        return way

    def line(self, way: list[int]) -> list[Any]:
        """Empty if it is too short to keep."""
        points = self.points[way]
        km = np.linalg.norm(np.diff(self.space[way], axis=0), axis=1).sum()
        if km < SHORTEST_KM or np.ptp(points[:, 0]) > 180:
            return []
        return [shapely.LineString(points).simplify(0.008)]

    def at(self, town: Row) -> int | None:
        here = np.array([spot(town)])
        km, node = self.tree.query(in_km(here)[0])
        is_free = not self.taken[node] and km < min(BANK_KM, gaps(self.great, here)[0])
        return int(node) if is_free else None


def streams(drainage: Drainage, gazetteer: Gazetteer) -> Shapes:
    """Those with a name, and then all the others as one feature."""
    for where, text in tomli.loads((TABLES / "river_names.toml").read_text("utf-8")).items():
        for name, town in entries(text, ":"):
            towns = gazetteer.named(where, town)
            if towns and (node := drainage.at(towns[0])) is not None:
                yield {"name": name, "kind": "river"}, drainage.line(drainage.take(node))
            else:
                print(f"{where}: no {name} at {town}{'' if towns else ', which is unknown'}")
    nodes = np.argsort(drainage.km_above, kind="stable")[::-1].tolist()
    ways = (drainage.take(node) for node in nodes if not drainage.taken[node])
    yield {"kind": "river"}, [line for way in ways for line in drainage.line(way)]


def harbours(towns: list[Row], coast: KDTree) -> Shapes:
    """Places on the sea, each the largest of its stretch of shore."""
    points = np.array([spot(town) for town in towns])
    reach = QUAY_KM + 0.004 * np.sqrt([town["population"] for town in towns])
    coastal = np.flatnonzero(gaps(coast, points) < reach)
    space, crowded = in_km(points[coastal]), set[int]()
    tree = KDTree(space)
    for index, town in enumerate(towns[number] for number in coastal):
        is_a_name = not re.match(r"Isle [oO]f ", town["name"]) and len(town["name"]) <= 22
        if index not in crowded and is_a_name and not re.search(r"[\d(/,]", town["name"]):
            borough_km = 0.006 * math.sqrt(town["population"])
            crowded.update(tree.query_ball_point(space[index], max(HARBOURS_APART_KM, borough_km)))
            rank = round(16 - math.log(town["population"] + 100))
            yield {"name": town["name"], "rank": rank}, [shapely.Point(spot(town))]


def ferries(gazetteer: Gazetteer, shores: KDTree) -> Shapes:
    table = tomli.loads((TABLES / "ferries.toml").read_text("utf-8"))

    def places(port: str, home: str) -> tuple[str, list[tuple[float, float]]]:
        name, code = (port[:-3], port[-2:]) if re.search(" [A-Z]{2}$", port) else (port, home)
        if given := table["ports"].get(code, {}).get(name):
            found = [(given[1], given[0])]
        else:
            towns = gazetteer.named(code, name)
            found = [spot(town) for town in towns]
            if len({town["geonameid"] for town in towns}) == 1 and towns[0]["population"] > 30_000:
                name = towns[0]["name"]  # as the city on a board is called
        return name, [p for p in found if gaps(shores, np.array([p]))[0] < FERRY_PORT_KM]

    for home, text in table["routes"].items():
        for rank, ports in enumerate(entries(text, ">")):
            (start, starts), (goal, goals) = (places(port, home) for port in ports)
            if not (starts and goals):
                print(f"{home}: no {goal if starts else start} on any shore")
                continue
            # Of namesakes, the likeliest, unless another makes a far shorter crossing.
            ways = [
                (math.dist(one, other) * (1 + m + n), one, other)
                for m, one in enumerate(starts)
                for n, other in enumerate(goals)
            ]
            line = shapely.LineString(min(ways)[1:])
            yield {"name": f"{start} to {goal}", "also": [start, goal], "rank": rank}, [line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wdbii", type=Path, help="holds rivers_h.dat and riversmeta_h.dat")
    parser.add_argument("geonames", type=Path, help="holds cities500.json")
    parser.add_argument("-o", type=Path, default=Path(__file__).parent.parent / "resources/geo")
    given = parser.parse_args()
    towns = largest_first(json.loads((given.geonames / "cities500.json").read_bytes()).values())
    gazetteer, sea = Gazetteer(towns), in_km(outline_points("land")[0])
    coast, shores = KDTree(sea), KDTree(np.vstack([sea, in_km(outline_points("lakes")[0])]))
    write_layer(given.o / "ferries.bin", ferries(gazetteer, shores))
    write_layer(given.o / "harbours.bin", harbours(towns, coast))
    write_layer(given.o / "streams.bin", streams(Drainage(given.wdbii, coast), gazetteer))


if __name__ == "__main__":
    main()

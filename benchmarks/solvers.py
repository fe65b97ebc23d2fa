"""Cheapest lines and networks, and the demand deck, for crayon rails."""

import random
import statistics
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import networkx
import numpy as np

import boardwright
from benchmarks import boards
from benchmarks.measuring import RUNS, median_seconds, print_table, seconds
from engine.board.model import Map, Place
from engine.games.crayon.cheapest_track import cheapest_line, cheapest_network
from engine.games.crayon.checks import stale_payoffs
from engine.games.crayon.city_costs import city_costs
from engine.games.crayon.deck_making import make_deck
from engine.games.crayon.graph import graph_of

_TRIALS, _BEYOND = 12, 10


def _mainland(board: Map) -> list[Place]:
    """The most cities that track can join."""
    cities, costs = city_costs(board)
    joined = np.isfinite(costs)
    return [cities[index] for index in np.flatnonzero(joined[joined.sum(axis=1).argmax()])]


def _against_networkx(board: Map) -> dict[str, float]:
    """Both start from a ready graph, take turns, and must agree."""
    graph = graph_of(board)
    rival: networkx.DiGraph[int] = networkx.DiGraph()
    rival.add_nodes_from(range(graph.size))
    arcs = graph.tails.tolist(), graph.heads.tolist(), graph.costs.astype(int).tolist()
    rival.add_weighted_edges_from(zip(*arcs, strict=True))
    starts = [graph.sources(city) for city in graph.prices.cities]
    theirs: list[list[float]] = []

    def by_networkx() -> None:
        theirs.clear()
        for nodes in starts:
            reach = networkx.multi_source_dijkstra_path_length(rival, set(nodes))
            theirs.append([reach.get(goal[0], np.inf) for goal in starts])

    rounds = [(seconds(lambda: city_costs(board)), seconds(by_networkx)) for _ in range(RUNS)]
    assert np.array_equal(city_costs(board)[1], theirs)
    ours, other = map(statistics.median, zip(*rounds, strict=True))
    return {
        "all city-to-city costs (ms)": 1000 * ours,
        "the same by networkx (ms)": 1000 * other,
        "times faster than networkx": other / ours,
    }


def _gaps(board: Map, cities: Sequence[Place], trials: int) -> list[float]:
    gaps = []
    for seed in range(trials):
        chosen = random.Random(seed).sample(cities, min(_BEYOND, len(cities)))
        close, best = (cheapest_network(board, chosen, most_exact=n) for n in (0, _BEYOND))
        if best.exact and best.cost:
            gaps.append(100 * (close.cost / best.cost - 1))
    return gaps or [np.nan]


def measure(board: Map) -> dict[str, float]:
    """`replace` makes a copy of a map that has none of its searches or its graph."""
    cities = _mainland(board)
    eight = random.Random(1).sample(cities, min(8, len(cities)))
    decked = make_deck(board, None, 1)
    changed = decked.with_table("rules", {**decked.table("rules"), "river_cost": 7})
    gaps = _gaps(board, cities, _TRIALS)
    return {
        "land cells": len(graph_of(board).cells),
        "cities": len(graph_of(board).prices.cities),
        "pricing the board, once for each change (ms)": 1000
        * median_seconds(lambda: graph_of(replace(board))),
        "a line (ms)": 1000 * median_seconds(lambda: cheapest_line(board, eight[0], eight[-1])),
        **_against_networkx(board),
        "an exact network of eight cities (s)": median_seconds(
            lambda: cheapest_network(replace(board), eight)
        ),
        "a close network of up to 60 cities (s)": median_seconds(
            lambda: cheapest_network(board, cities[:60])
        ),
        f"close above exact at {_BEYOND} cities, mean of {_TRIALS} (%)": statistics.mean(gaps),
        "the same, worst (%)": max(gaps),
        "demand cards": sum(card.deck == "demand" for card in decked.cards),
        "a deck (s)": median_seconds(lambda: make_deck(replace(board), None, 1)),
        "finding stale payoffs after a change (s)": median_seconds(
            lambda: list(stale_payoffs(replace(changed)))
        ),
    }


def main(paths: Sequence[str] = ()) -> None:
    maps = {Path(path).name: boardwright.load_map(path) for path in paths} or {
        "usual": boards.make_board(*boards.USUAL),
        "×10": boards.make_board(*boards.TEN_TIMES),
    }
    print_table({name: measure(board) for name, board in maps.items()})


if __name__ == "__main__":
    main(sys.argv[1:])

"""The cheapest tree from a root to several nodes of a directed graph.

A tree is a mapping from each of its nodes but the root to that node's parent, parents first.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from engine.core.progress import Progress
from engine.games.crayon.graph import Costs, TrackGraph, nodes_to

Tree = dict[int, int]

_WINDOW = 5
"""Branches that are torn up and laid again at a time."""
_EFFORT = 8_000_000
"""Nodes to search in improving a tree. A count and not a time, so that answers repeat."""


def _arcs(graph: TrackGraph, tree: Tree) -> list[int]:
    return list(graph.arcs((parent, node) for node, parent in tree.items()))


def cost_of(graph: TrackGraph, costs: Costs, tree: Tree) -> int:
    return int(costs[_arcs(graph, tree)].sum())


def _tree_within(
    graph: TrackGraph, costs: Costs, root: int, goals: Sequence[int], arcs: list[tuple[int, int]]
) -> Tree:
    """Where arcs are free, branches may meet again. This keeps one way to each goal."""
    kept, allowed = graph.arcs(arcs), np.full(len(costs), np.inf)
    allowed[kept] = costs[kept]
    before = graph.search([root], allowed)[1]
    paths = (nodes_to(goal, before) for goal in goals)
    return {node: int(before[node]) for path in paths for node in path[1:]}


def _exact_arcs(
    graph: TrackGraph,
    costs: Costs,
    root: int,
    goals: Sequence[int],
    progress: Progress | None,
    most: float = np.inf,
) -> list[tuple[int, int]]:
    """Dreyfus and Wagner: `best[s, v]` is the cheapest tree from v to the set s of goals.

    A tree that costs no more than `most` must exist. The searches then stop there.
    """
    size, everything = graph.size, (1 << len(goals)) - 1
    # Searched backwards from one extra node, whose arc to v costs the best tree that forks at v.
    back = graph.matrix(costs).T.tocsr()
    seeded = csr_array(
        (
            np.concatenate([back.data, np.zeros(size)]),
            np.concatenate([back.indices, np.arange(size)]).astype(np.int32),
            np.append(back.indptr, len(back.data) + size).astype(np.int32),
        ),
        shape=(size + 1, size + 1),
    )
    forks = seeded.data[-size:]
    best = np.empty((everything + 1, size))
    onward = np.empty((everything + 1, size), dtype=np.int32)
    for subset in range(1, everything + 1):
        forks[:] = np.inf
        if subset.bit_count() == 1:
            forks[goals[subset.bit_length() - 1]] = 0
        for part in _halves(subset):
            np.minimum(forks, best[part] + best[subset ^ part], out=forks)
        reach, steps = dijkstra(seeded, indices=[size], return_predecessors=True, limit=most)
        best[subset], onward[subset] = reach[0, :size], steps[0, :size]
        if progress:
            progress(subset, everything)
    arcs, waiting = [], [(everything, root)]
    while waiting:
        subset, node = waiting.pop()
        while (following := int(onward[subset, node])) != size:
            arcs.append((node, following))
            node = following
        if splits := [(best[p, node] + best[subset ^ p, node], p) for p in _halves(subset)]:
            part = min(splits)[1]
            waiting += [(part, node), (subset ^ part, node)]
    return arcs


def _halves(subset: int) -> Iterator[int]:
    """One side of each way to split a set of bits in two."""
    part = rest = subset & (subset - 1)
    while part:
        yield part
        part = (part - 1) & rest


def exact_tree(
    graph: TrackGraph,
    costs: Costs,
    root: int,
    goals: Sequence[int],
    progress: Progress | None = None,
) -> Tree:
    """Every goal must be within reach. Time and memory at least double with each one."""
    arcs = _exact_arcs(graph, costs, root, goals, progress) if goals else []
    return _tree_within(graph, costs, root, goals, arcs)


def _nearest_first(
    graph: TrackGraph, costs: Costs, root: int, goals: Sequence[int], first: int | None
) -> Tree:
    tree: Tree = {}
    while left := [goal for goal in goals if goal not in tree]:
        reach, before = graph.search([root, *tree], costs)
        goal = first if first is not None and not tree else left[int(reach[left].argmin())]
        tree |= {node: int(before[node]) for node in nodes_to(goal, before)[1:]}
    return tree


def _windows(tree: Tree, goals: Collection[int]) -> Iterator[list[int]]:
    """The nodes of a few branches that meet, for each branch. A branch ends at a fork or goal."""
    children = defaultdict(list)
    for node, parent in tree.items():
        children[parent].append(node)
    branches = {node: [node] for node in tree if node in goals or len(children[node]) > 1}
    meeting = defaultdict(list)
    for end, branch in branches.items():
        while (parent := tree[branch[-1]]) in tree and parent not in branches:
            branch.append(parent)
        meeting[parent].append(end)
        meeting[end].append(end)
    for end in branches:
        window = [end]
        for near in window:
            for other in (*meeting[near], *meeting[tree[branches[near][-1]]]):
                if other not in window and len(window) < _WINDOW:
                    window.append(other)
        yield [node for near in sorted(window) for node in branches[near]]


def _relaid(
    graph: TrackGraph, costs: Costs, root: int, goals: Sequence[int], tree: Tree, torn: list[int]
) -> Tree:
    """Tear up some track, and join what that cuts off again in the cheapest way."""
    gone = set(torn)
    kept = {node: parent for node, parent in tree.items() if node not in gone}
    cut_off = sorted(gone & {*goals, *kept.values()})
    rest = costs.copy()
    rest[_arcs(graph, kept)] = 0
    torn_up = cost_of(graph, costs, {node: tree[node] for node in torn})
    arcs = _exact_arcs(graph, rest, root, cut_off, None, torn_up + 1)
    return _tree_within(graph, costs, root, goals, arcs + [(p, n) for n, p in kept.items()])


def close_tree(
    graph: TrackGraph,
    costs: Costs,
    root: int,
    goals: Sequence[int],
    progress: Progress | None = None,
) -> Tree:
    """The best of several greedy trees, improved a few branches at a time by the exact method."""
    searches = _EFFORT // graph.size
    firsts = [None, *goals][: max(1, searches // 4 // max(1, len(goals)))]
    tree = min(
        (_nearest_first(graph, costs, root, goals, first) for first in firsts),
        key=lambda tree: cost_of(graph, costs, tree),
    )
    tried: set[tuple[int, ...]] = set()
    rounds = searches >> _WINDOW
    for done in range(rounds):
        torn = next((w for w in _windows(tree, set(goals)) if tuple(w) not in tried), None)
        if torn is None:
            break
        tried.add(tuple(torn))
        other = _relaid(graph, costs, root, goals, tree, torn)
        if cost_of(graph, costs, other) < cost_of(graph, costs, tree):
            tree = other
        if progress:
            progress(done + 1, rounds)
    return tree

"""Every line that track allows, whatever the train, as a decision diagram.

There is a layer for each step across the board. Half-made lines that look alike from the front
can be finished in the same ways, and so are one node: millions of lines take thousands of nodes.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, count
from operator import or_

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.graph import Graph
from engine.games.rails18xx.routes.steps import CentreStep, LegStep, Step

NOWHERE = -1
"""The child for a choice that is not open. As an index, it finds a filler put after the nodes."""
MISSES, ENDS, PASSES = range(3)
"""The choices at a centre."""
_WIDEST_FRONT, _MOST_IN_LAYER, _MOST_NODES = 15, 200_000, 4_000_000

# What a line has at a centre on the front. From `_TIED` on, it is the loose end of a fragment
# whose other end is an end of the line, or is loose too, in the slot so far past `_SLOT`.
_FREE, _PASSED, _ENDED, _TIED, _SLOT = range(5)
_IS_WHOLE = _WIDEST_FRONT
"""The row after the slots says whether the line has both its ends, and is joined up."""


class TooWide(Exception):
    """The board has too many ways across it for a diagram."""


def check_size(layers: Sequence[Array], nodes: int) -> None:
    if nodes > _MOST_IN_LAYER or sum(layer.shape[1] for layer in layers) > _MOST_NODES:
        raise TooWide


def numbered(outcomes: Sequence[tuple[Array, Array]], nodes: int) -> tuple[Array, Array]:
    """A layer, with a row of children for each choice, and the states of those children.

    An outcome is the nodes that have the choice, and the state that it leaves each in."""
    states = np.concatenate([state for _, state in outcomes], 1)
    kept, groups = bits.grouped(states)
    layer = np.full((len(outcomes), nodes), NOWHERE, np.int32)
    for children, (rows, _) in zip(layer, outcomes, strict=True):
        children[rows], groups = groups[: len(rows)], groups[len(rows) :]
    return layer, states.take(kept, 1)


def reduced(layers: Sequence[Array], deadline: Deadline) -> list[Array]:
    """Without the nodes that lead nowhere, and with one for all that have the same children."""
    names = np.append(np.zeros(layers[-1].max() + 1, np.int32), np.int32(NOWHERE))
    smaller = []
    for layer in reversed(layers):
        deadline.check()
        children = names.take(layer)
        alive = np.flatnonzero(children.max(0) != NOWHERE)
        kept, groups = bits.grouped(children.take(alive, 1))
        names = np.full(layer.shape[1] + 1, NOWHERE, np.int32)
        names[alive] = groups
        smaller.append(children.take(alive.take(kept), 1))
    return smaller[::-1]


def still_wanted(masks: Sequence[int]) -> list[int]:
    """For each mask, the bits of all the later ones."""
    return list(accumulate(reversed(masks), or_, initial=0))[-2::-1]


def _tie(front: Array, one: Array, other: Array) -> Array:
    """Makes these the two ends of a fragment. Returns whether each line is still possible."""
    for near, far in (one, other), (other, one):
        rows = np.flatnonzero(near >= _SLOT)
        front[near[rows] - _SLOT, rows] = far[rows]
    front[_IS_WHOLE] = is_whole = (one == _TIED) & (other == _TIED)
    has_too_many_ends = (front == _TIED).sum(0, np.uint8) > 2
    return np.asarray(~(has_too_many_ends | is_whole & (front.max(0) >= _TIED)))


_Choice = tuple[Array, Array]
"""The nodes that have it, and their fronts afterwards."""


def _leg_choices(front: Array, ends: Sequence[tuple[int, bool]]) -> list[_Choice]:
    (a, _), (b, _) = ends
    is_open = (front[_IS_WHOLE] == 0) & (front[a] != _SLOT + b)
    for slot, must_end in ends:
        is_open &= (front[slot] == _FREE) | (front[slot] >= _TIED) & (not must_end)
    rows = np.flatnonzero(is_open)
    after, far = front.take(rows, 1), []
    for slot, must_end in ends:
        far.append(np.where(after[slot] == _FREE, _TIED if must_end else _SLOT + slot, after[slot]))
        after[slot] = _ENDED if must_end else _PASSED
    fine = np.flatnonzero(_tie(after, *far))
    return [(np.arange(front.shape[1]), front), (rows.take(fine), after.take(fine, 1))]


def _centre_choices(front: Array, slot: int) -> list[_Choice]:
    held, after = front[slot], front.copy()
    after[slot] = _FREE
    loose = np.flatnonzero(held >= _TIED)
    tied, does_end = after.take(loose, 1), held == _ENDED
    does_end[loose] = _tie(tied, held[loose], np.full(len(loose), _TIED))
    after[:, loose] = tied
    choices = map(np.flatnonzero, (held == _FREE, does_end, held == _PASSED))
    return [(rows, after.take(rows, 1)) for rows in choices]


def _needs(graph: Graph, steps: Sequence[Step]) -> list[int]:
    """What each step takes that a line can have only once: track, or a claim of several centres."""
    claimed = Counter(claim for centre in graph.centres for claim in centre.claims)
    shared = dict(zip((claim for claim, n in claimed.items() if n > 1), count(graph.track_bits)))
    return [
        sum(1 << shared[claim] for claim in graph.centres[step.centre].claims if claim in shared)
        if isinstance(step, CentreStep)
        else step.uses
        for step in steps
    ]


def _slots(steps: Sequence[Step]) -> dict[int, int]:
    slots: dict[int, int] = {}
    free = list(range(_WIDEST_FRONT))
    for step in steps:
        for centre in [c for c, _ in step.ends] if isinstance(step, LegStep) else [step.centre]:
            if centre not in slots:
                if not free:
                    raise TooWide
                slots[centre] = free.pop()
        if isinstance(step, CentreStep):
            free.append(slots[step.centre])
    return slots


def lines_across(graph: Graph, steps: Sequence[Step], deadline: Deadline) -> list[Array]:
    """The layers. The line with no track at all is among them."""
    slots, needs = _slots(steps), _needs(graph, steps)
    size = max(needs).bit_length()
    wanted, needed = bits.packed(still_wanted(needs), size), bits.packed(needs, size)
    front, held = np.zeros((_WIDEST_FRONT + 1, 1), np.uint8), bits.packed([0], size)
    layers: list[Array] = []
    for index, step in enumerate(steps):
        deadline.check()
        check_size(layers, front.shape[1])
        if isinstance(step, LegStep):
            choices = _leg_choices(front, [(slots[c], must_end) for c, must_end in step.ends])
        else:
            choices = _centre_choices(front, slots[step.centre])
        outcomes = []
        for choice, (rows, after) in enumerate(choices):
            need = needed[:, index, None] * np.uint64(choice != MISSES)
            now = held.take(rows, 1)
            fine = np.flatnonzero(~bits.overlap(now, need))
            words = np.ascontiguousarray(after.T).view(bits.WORD).T
            state = np.vstack([words, (now | need) & wanted[:, index, None]])
            outcomes.append((rows.take(fine), state.take(fine, 1)))
        layer, states = numbered(outcomes, front.shape[1])
        layers.append(layer)
        front = np.ascontiguousarray(states[: len(words)].T).view(np.uint8).T.copy()
        held = states[len(words) :]
    return reduced(layers, deadline)

"""The best routes that share no track: branch and bound, with tolls for the bound."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_, or_

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.listing import RoutePool
from engine.games.rails18xx.routes.tolls import TollBound, TrainGroup, highest, set_tolls
from engine.games.rails18xx.routes.upper_bounds import FINE

_MOST_ROUTES, _MOST_TRIES = 400_000, 90_000
"""Past these, dividing the question is quicker than trying combinations."""
_DIVE = 8


class Best:
    """The best run so far."""

    def __init__(self, unit: int) -> None:
        self.unit = unit
        """Every revenue is a multiple of this."""
        self.revenue = 0
        self.routes: list[tuple[int, int]] = []
        """The kind of train and the track of each."""
        self.aim = 0
        """For a while, runs that pay less than this are of no interest."""

    @property
    def target(self) -> int:
        """What a bound must reach for a better run to be possible."""
        return max(self.aim, self.revenue + self.unit) * FINE


class _Choices:
    """One train's routes as the bits of a number, with the most promising highest."""

    def __init__(self, group: TrainGroup, rows: Array, net: Array, room: Array) -> None:
        self.group, self.pool = group, group.pool.only(rows)
        self.losses = net.max() - net[rows]
        self.everything = (1 << len(rows)) - 1
        self.effort = 4 + len(rows) // 4000
        """Of `clear_of`, in tries."""
        self._users = [0] * len(room)
        for bit in np.flatnonzero(room == 1).tolist():
            column = np.packbits(bits.holds(self.pool.track, bit), bitorder="little")
            self._users[bit] = int.from_bytes(column.tobytes(), "little")

    def clear_of(self, track: Sequence[int]) -> int:
        return self.everything ^ reduce(or_, map(self._users.__getitem__, track), 0)


class _Combinations:
    """Tries routes train by train, while what they lose net of tolls leaves a better run open."""

    def __init__(
        self, groups: Sequence[TrainGroup], tolled: TollBound, best: Best, deadline: Deadline
    ) -> None:
        self._bound, self._best, self._deadline = tolled.bound, best, deadline
        self._is_whole = all(len(net) <= _MOST_ROUTES for net in tolled.nets)
        self._trains: list[_Choices] = []
        self._alike: list[int] = []
        order = sorted(zip(groups, tolled.nets, strict=True), key=lambda pair: len(pair[1]))
        for group, net in order:
            rows = highest(net, _MOST_ROUTES if self._is_whole else _MOST_ROUTES // 50 + 1)
            # Like trains take their routes in order, so each loses at least as much as the last.
            for alike in range(group.trains, 0, -1):
                if alike == 1 and group is order[-1][0]:
                    kept = rows[np.argsort(group.pool.revenue[rows])]
                else:
                    kept = rows[alike * (net.max() - net[rows]) <= tolled.bound - best.target]
                    kept = kept[np.lexsort((kept, net[kept]))]
                self._trains.append(_Choices(group, kept, net, tolled.room))
                self._alike.append(alike)
        self._clear: dict[tuple[int, int], list[int]] = {}
        self._tries = 0

    def try_all(self, tries: int) -> bool:
        """Whether it got through all that could beat the best."""
        self._tries = tries if self._is_whole else tries // 20
        self._choose([train.everything for train in self._trains], 0, ())
        return self._is_whole and self._tries > 0

    def _clear_of(self, level: int, index: int) -> list[int]:
        if clear := self._clear.get((level, index)):
            return clear
        self._deadline.check()
        later = self._trains[level + 1 :]
        track = list(bits.members(bits.mask_at(self._trains[level].pool.track, index)))
        clear = [other.clear_of(track) for other in later]
        self._tries -= sum(other.effort for other in later)
        if level:
            self._clear[level, index] = clear
        return clear

    def _choose(self, free: list[int], lost: int, chosen: tuple[int, ...]) -> None:
        level, left, best = len(chosen), free[0], self._best
        train, after = self._trains[level : level + 2]
        while left and self._tries > 0:
            index = left.bit_length() - 1
            loss = train.losses.item(index)
            if self._bound - lost - self._alike[level] * loss < best.target:
                return
            self._tries -= 1 + after.effort // 20
            left ^= 1 << index
            rest = list(map(and_, free[1:], self._clear_of(level, index)))
            if len(rest) > 1 and after.group is train.group:
                rest[0] &= after.everything >> len(train.losses) - 1 - index
            if len(rest) > 1 and all(rest):
                self._choose(rest, lost + loss, (*chosen, index))
            elif all(rest):
                picks = list(
                    zip(self._trains, (*chosen, index, rest[0].bit_length() - 1), strict=True)
                )
                if (total := sum(t.pool.revenue.item(i) for t, i in picks)) > best.revenue:
                    best.routes = [(t.group.kind, bits.mask_at(t.pool.track, i)) for t, i in picks]
                    best.revenue = total


def _narrowed(
    groups: Sequence[TrainGroup], tolled: TollBound, best: Best
) -> tuple[list[TrainGroup], TollBound]:
    """Without the routes that fall too far short, net of tolls, to be part of a better run."""
    kept = [np.flatnonzero(net >= net.max() - (tolled.bound - best.target)) for net in tolled.nets]
    return (
        [f._replace(pool=f.pool.only(rows)) for f, rows in zip(groups, kept, strict=True)],
        tolled._replace(nets=[net[rows] for net, rows in zip(tolled.nets, kept, strict=True)]),
    )


def _branches(groups: Sequence[TrainGroup], tolled: TollBound) -> Iterator[list[TrainGroup]]:
    """Either one train of a group takes a contested bit of track, or none of them does."""
    tolls, usage = tolled.tolls, tolled.usage
    scores = np.full(usage.shape, -math.inf)
    for row, group in enumerate(groups):
        some, every = (op.reduce(group.pool.track, 1) for op in (np.bitwise_or, np.bitwise_and))
        is_open = bits.unpacked((some ^ every)[:, None], len(tolls))[0] == tolled.room
        doubt = usage[row] * (1 - usage[row] / group.trains)
        scores[row, is_open] = (doubt * (tolls + tolls.mean() + 1))[is_open]
    if scores.max() == -math.inf:
        return  # each group's routes all use the same track, and the best of them were tried
    row, bit = divmod(int(scores.argmax()), len(tolls))

    def where(group: TrainGroup, is_used: bool) -> RoutePool:
        return group.pool.only(np.flatnonzero(bits.holds(group.pool.track, bit) == is_used))

    group, others = groups[row], [*groups[:row], *groups[row + 1 :]]
    for takes in (True, False) if usage[row, bit] > 0.5 else (False, True):
        if takes:
            rest = [*others, group._replace(trains=group.trains - 1)]
            yield [
                TrainGroup(group.kind, 1, where(group, True)),
                *(other._replace(pool=where(other, False)) for other in rest if other.trains),
            ]
        else:
            yield [*others, group._replace(pool=where(group, False))]


def _aim_high(
    groups: list[TrainGroup], tolled: TollBound, best: Best, deadline: Deadline, tries: int
) -> bool:
    """Whether the best run was found. Few routes can be in one near the bound: try those first."""
    step = max(best.unit, tolled.bound // FINE // 100)
    for aim in range(tolled.bound // FINE - step, best.revenue + 2 * step, -step):
        best.aim = aim
        is_through = _Combinations(*_narrowed(groups, tolled, best), best, deadline).try_all(tries)
        is_found, best.aim = best.revenue >= aim, 0
        if is_found or not is_through:
            return is_through
    return False


def _settle(
    groups: list[TrainGroup], tolls: Array, room: Array, best: Best, deadline: Deadline, tries: int
) -> tuple[Iterator[list[TrainGroup]], Array]:
    """The branches that are still to be searched, and tolls to start them with."""
    if all(len(group.pool.revenue) for group in groups):
        tolled = set_tolls(groups, tolls, room, best.target, best.unit * FINE, deadline)
        is_many = sum(map(len, tolled.nets)) > _MOST_ROUTES // 100
        if is_many and _aim_high(groups, tolled, best, deadline, tries):
            return iter(()), tolls
        while tolled.bound >= best.target:
            before = best.revenue
            groups, tolled = _narrowed(groups, tolled, best)
            if _Combinations(groups, tolled, best, deadline).try_all(tries):
                break
            if best.revenue == before:
                return _branches(groups, tolled), tolled.tolls
    return iter(()), tolls


def pack_roughly(
    groups: list[TrainGroup], tolls: Array, room: Array, best: Best, deadline: Deadline
) -> None:
    """Follows only the likelier branch, for a few steps."""
    for depth in range(_DIVE):
        tries = _MOST_TRIES // (30 if depth else 10)
        branches, tolls = _settle(groups, tolls, room, best, deadline, tries)
        if not (groups := next(branches, [])):
            return


def pack(
    groups: list[TrainGroup], tolls: Array, room: Array, best: Best, deadline: Deadline
) -> None:
    """Raises `best` to the best run of two or more trains. Staying at home must be in each pool."""
    stack = [(iter([groups]), tolls)]
    while stack:
        deadline.check()
        branches, tolls = stack[-1]
        if groups := next(branches, []):
            stack.append(_settle(groups, tolls, room, best, deadline, _MOST_TRIES))
        else:
            stack.pop()

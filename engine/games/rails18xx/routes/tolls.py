"""Tolls on track, which bound what trains can earn together.

Whatever the tolls, no run pays more than all of them plus each train's best revenue net of tolls.
The linear relaxation gives those that make this least. The bound is then worked out in whole
numbers, so rounding in the relaxation can cost time but never the answer.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.games.rails18xx.routes import bits
from engine.games.rails18xx.routes.bits import Array
from engine.games.rails18xx.routes.deadline import Deadline
from engine.games.rails18xx.routes.listing import RoutePool
from engine.games.rails18xx.routes.upper_bounds import FINE

_SHORTLIST, _KEPT, _ADDED, _ROUNDS = 8000, 400, 15, 25


class TrainGroup(NamedTuple):
    """Like trains with the same routes to choose from."""

    kind: int
    trains: int
    pool: RoutePool


class TollBound(NamedTuple):
    tolls: Array
    room: Array
    bound: int
    nets: list[Array]
    """For each group, of each route."""
    usage: Array
    """How much each group uses each bit of track in the relaxation."""


def net_of(pool: RoutePool, tolls: Array) -> Array:
    return np.asarray(pool.revenue * FINE - bits.weights(pool.track, tolls))


def highest(values: Array, count: int) -> Array:
    if len(values) <= count:
        return np.arange(len(values))
    return np.argpartition(values, -count)[-count:]


def _relax(matrix: Array, limits: Array, gains: Array, within: float) -> tuple[Array, Array]:
    """The x ≥ 0 with the most gains·x where matrix·x ≤ limits, and the price of each limit.

    An interior-point method, stopped short of a corner: prices from the middle of the best ones
    rule out far more routes than a simplex's, and scipy takes longer to load than most searches.
    """
    rows, columns = matrix.shape
    scale = max(gains.max(), 1.0)
    x, z = np.full(columns, 1 / columns), np.ones(columns)
    slack, y = np.ones(rows), np.ones(rows)
    for _ in range(40):
        gap = x @ z + slack @ y
        unmet = gains / scale + z - y @ matrix
        if gap * scale < within and np.abs(unmet).max() * scale < within / 8:
            break
        aim, ratio = 0.1 * gap / (rows + columns), x / z
        normal = (matrix * ratio) @ matrix.T + np.diag(slack / y + 1e-10)
        drift = aim / z + ratio * unmet
        dy = np.linalg.solve(normal, matrix @ drift + aim / y - limits)
        dz = dy @ matrix - unmet
        dx, dslack = aim / z - x - ratio * dz, aim / y - slack - slack / y * dy
        primal = 0.98 / max(0.98, (-dx / x).max(), (-dslack / slack).max())
        dual = 0.98 / max(0.98, (-dz / z).max(), (-dy / y).max())
        x, slack, y, z = x + primal * dx, slack + primal * dslack, y + dual * dy, z + dual * dz
    return x, np.nan_to_num(y).clip(0, limits.sum()) * scale


def fitted(groups: Sequence[TrainGroup], room: Array, within: float) -> tuple[Array, Array, Array]:
    """The tolls for a few routes, the net revenue that another must beat, and the usage."""
    pool = RoutePool.joined([group.pool for group in groups])
    owners = np.eye(len(groups)).repeat([len(group.pool.revenue) for group in groups], 1)
    track = bits.unpacked(pool.track, len(room)).T.astype(float)
    used = np.flatnonzero(track.any(1))
    limits = np.array([*room[used], *(group.trains for group in groups)], float)
    # The head start makes every train run, as it must where a branch has given it track.
    start = float(pool.revenue.max())
    matrix = np.vstack([track[used], owners])
    shares, prices = _relax(matrix, limits, pool.revenue + start, within / FINE)
    tolls = np.zeros(len(room), np.int64)
    tolls[used] = prices[: len(used)] * FINE
    return tolls, (prices[len(used) :] - start) * FINE, (owners * shares) @ track.T


def _tolled(groups: Sequence[TrainGroup], tolls: Array, room: Array, usage: Array) -> TollBound:
    nets = [net_of(group.pool, tolls) for group in groups]
    best = sum(group.trains * int(net.max()) for group, net in zip(groups, nets, strict=True))
    return TollBound(tolls, room, int(tolls @ room) + best, nets, usage)


def _only_best(groups: Sequence[TrainGroup], nets: Sequence[Array], count: int) -> list[TrainGroup]:
    pairs = zip(groups, nets, strict=True)
    return [group._replace(pool=group.pool.only(highest(net, count))) for group, net in pairs]


def _varied(pool: RoutePool, net: Array, size: int, above: float = -np.inf) -> RoutePool:
    """The best few routes, and for each bit of track the best with it and the best without.

    The best alone are near copies of each other, and would teach the tolls little."""
    rows = np.flatnonzero(net > above)
    rows = rows[np.argsort(-net[rows])]
    if len(rows) > _ADDED:
        track = bits.unpacked(pool.track.take(rows, 1), size).T.copy()
        rows = rows[sorted({*range(_ADDED), *track.argmax(1), *track.argmin(1)})]
    return pool.only(rows)


def set_tolls(
    groups: Sequence[TrainGroup],
    tolls: Array,
    room: Array,
    enough: int,
    step: int,
    deadline: Deadline,
) -> TollBound:
    """Improves on `tolls` by column generation. Any bound below `enough` will do.

    `step` is the error that does no harm. Long pools are read only when a shortlist has nothing
    more to give, and the relaxation is solved only as closely as the bound is yet known.
    """
    best = latest = _tolled(groups, tolls, room, np.zeros((len(groups), len(tolls))))
    chosen = _only_best(groups, best.nets, _SHORTLIST)
    chosen = [f._replace(pool=_varied(f.pool, net_of(f.pool, tolls), len(room))) for f in chosen]
    is_long = any(len(net) > _SHORTLIST for net in best.nets)
    within = 2.0 * step
    for _ in range(_ROUNDS if is_long else 1):
        if best.bound < enough:
            break
        short = _only_best(groups, latest.nets, _SHORTLIST)
        for _ in range(_ROUNDS):
            deadline.check()
            tolls, to_beat, usage = fitted(chosen, room, within)
            reached = tolls @ room + to_beat @ [group.trains for group in groups]
            latest = _tolled(short, tolls, room, usage)
            if not is_long and latest.bound < best.bound:
                best = latest
            excess = latest.bound - reached
            if latest.bound < enough or max(excess, within) <= step / 3:
                break
            within = max(step / 4, excess / 3)
            chosen = _only_best(chosen, [net_of(group.pool, tolls) for group in chosen], _KEPT)
            for index, net in enumerate(latest.nets):
                more = _varied(short[index].pool, net, len(room), to_beat[index] - within)
                chosen[index] = chosen[index]._replace(
                    pool=RoutePool.joined([chosen[index].pool, more])
                )
        if is_long:
            promised, latest = latest.bound, _tolled(groups, tolls, room, usage)
            best = latest if latest.bound < best.bound else best
            if best.bound < promised + step / 3:
                break
    return best._replace(usage=latest.usage)

"""Finding the figures in a box without looking at all of them."""

from collections.abc import Iterable
from operator import attrgetter

from engine.board.hexes import Point
from engine.board.shapes import Box
from engine.render.figures import Figure

Key = tuple[int, int]
_BUCKETS_ACROSS = 24
_ORDER = attrgetter("depth", "item_id", "box")


class FigureIndex:
    """Never changed once made. A revised one shares the buckets that stay the same."""

    def __init__(self, size: Point) -> None:
        self._size, self._side = size, max(size) / _BUCKETS_ACROSS
        self._buckets: dict[Key, list[Figure]] = {}

    def _keys(self, box: Box) -> list[Key]:
        left, top, right, bottom = (min(_BUCKETS_ACROSS, max(0, int(v / self._side))) for v in box)
        return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]

    def revised(self, gone: Iterable[Figure], come: Iterable[Figure]) -> "FigureIndex":
        changed: dict[Key, list[Figure]] = {}
        for adding, figures in ((False, gone), (True, come)):
            for figure in figures:
                for key in self._keys(figure.box):
                    if key not in changed:
                        changed[key] = list(self._buckets.get(key, ()))
                    if adding:
                        changed[key].append(figure)
                    else:
                        changed[key] = [other for other in changed[key] if other is not figure]
        index = FigureIndex(self._size)
        index._buckets = self._buckets | changed
        return index

    def within(self, box: Box) -> list[Figure]:
        """In the order of painting."""
        left, top, right, bottom = box
        found = {
            id(figure): figure
            for key in self._keys(box)
            for figure in self._buckets.get(key, ())
            if (b := figure.box)[0] < right and left < b[2] and b[1] < bottom and top < b[3]
        }
        return sorted(found.values(), key=_ORDER)

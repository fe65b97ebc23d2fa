"""Route bonuses. 18xx-maker prints a figure, and the words around it tell what earns it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from engine.board.grid import Grid
from engine.board.hexes import Cell
from engine.core import names
from engine.core.fields import Values
from engine.games.rails18xx.maker.hex_contents import HexContents
from engine.games.rails18xx.maker.source import figure

_OPPOSITE = {"N": "S", "S": "N", "E": "W", "W": "E"}
_WORDS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_MOST_BONUSES, _MOST_CELLS, _MOST_A_HEX = 100, 30, 4


def _row(name: str, pays: int, needs: Iterable[Iterable[Cell]]) -> Values:
    cells = [sorted(need)[:_MOST_CELLS] for need in needs]
    return {"name": names.shorten(name, 80), "pays": pays, "needs": cells}


def _words_of(bonus: str) -> str:
    return re.sub(r"\+.*", "", bonus).strip()


def _compass(face: HexContents, bonus: str) -> set[str]:
    """From such as `West +60`, or else from a label such as `N/W`."""
    if words := _words_of(bonus).lower():
        return {letter for letter, word in _WORDS.items() if word == words}
    letters = [set(label.split("/")) for label in face.labels]
    return set().union(*(found for found in letters if found <= _OPPOSITE.keys()))


class Bonuses:
    def __init__(self, faces: Mapping[Cell, HexContents], grid: Grid) -> None:
        self._faces, self._grid = faces, grid
        self._stops = {cell: face for cell, face in faces.items() if face.stops or face.area}
        self._groups: dict[str, set[Cell]] = defaultdict(set)
        self._named: dict[str, list[Cell]] = defaultdict(list)
        for cell, face in self._stops.items():
            for group in face.area.groups if face.area else ():
                self._groups[group].add(cell)
            for name in (*face.names, *face.labels):
                self._named[name].append(cell)
        self._cities = [name for face in self._stops.values() if face.stops for name in face.names]
        self.read: set[Cell] = set()
        """The hexes whose figures have become bonuses."""

    def _area(self, cell: Cell) -> frozenset[Cell]:
        """All the hexes of its off-board area. A hex with no stop speaks of those beside it."""
        if cell not in self._stops:
            beside = [near for near in self._grid.sides(cell) if near in self._stops]
            printed = [near for near in beside if self._stops[near].pieces]
            return frozenset().union(*map(self._area, printed))
        groups = area.groups if (area := self._stops[cell].area) else []
        return frozenset([cell]).union(*(self._groups[group] for group in groups))

    def _name(self, cells: Iterable[Cell]) -> str:
        found = (name for cell in sorted(cells) for name in self._faces[cell].names[:1])
        return " or ".join(dict.fromkeys(found)) or "Here"

    def _called(self, word: str) -> list[Cell]:
        """By label or name, or failing that by a close spelling or the initial of a city."""
        if word not in self._named:
            by_initial = [name for name in self._cities if name[0] == word]
            is_name = len(word) > 3 and word.lower() not in _WORDS.values()
            close = names.nearest(word, self._cities[:200]) if is_name else None
            word = by_initial[0] if len(by_initial) == 1 else close or ""
        return [c for cell in self._named.get(word, [])[:_MOST_CELLS] for c in self._area(cell)]

    def _across(self) -> Iterator[Values]:
        """Each end of a run from east to west, or north to south, adds its own figure."""
        ends: dict[tuple[frozenset[Cell], frozenset[str]], tuple[Cell, int]] = {}
        for cell, face in self._printed():
            for bonus in face.bonuses[:_MOST_A_HEX] if cell in self._stops else ():
                if (compass := _compass(face, bonus)) and (pays := figure(bonus)):
                    ends[self._area(cell), frozenset(compass)] = cell, pays
        for (area, sides), (cell, pays) in ends.items():
            wanted = {_OPPOSITE[letter] for letter in sides}
            far = {c for other, theirs in ends if theirs & wanted and other != area for c in other}
            if far:
                self.read.add(cell)
                ways = " or ".join(_WORDS[letter] for letter in sorted(wanted))
                yield _row(f"{self._name(area)} to the {ways}", pays, [area, far])

    def _between_labels(self) -> Iterator[Values]:
        """A key such as `B - b` with its figure. `B - b - b` pays in place of it."""
        keys = {
            tuple(label.split(" - ")): (cell, figure(face.bonuses[0]) or 0)
            for cell, face in self._printed()
            for label in face.labels
            if face.bonuses and 0 < label.count(" - ") < 4
        }
        for labels, (cell, pays) in keys.items():
            needs: list[list[Cell]] = []
            for label in dict.fromkeys(labels):
                cells, times = sorted(set(self._called(label)))[:6], labels.count(label)
                # To stop in so many of them is to stop in each group that lacks one fewer.
                size = len(cells) - times + 1
                needs += map(list, combinations(cells, size)) if size > 0 else [[]]
            if all(needs) and (more := pays - keys.get(labels[:-1], (cell, 0))[1]) > 0:
                self.read.add(cell)
                yield _row(" – ".join(labels), more, needs)

    def _to_places(self) -> Iterator[Values]:
        """`Moscow +40`, or a second revenue beside `To Moscow`."""
        for cell, face in self._printed():
            told = [(_words_of(bonus), figure(bonus) or 0) for bonus in face.bonuses]
            area = self._area(cell)
            usual = max(
                (figure(s.revenue) or 0 for c in area for s in self._faces[c].stops), default=0
            )
            for text in (*face.labels, *face.names, *face.notes) if face.spare_figures else ():
                if found := re.fullmatch(r"(?i)(?:run )?to (.+)", text):
                    told.append((found[1], max(face.spare_figures) - usual))
            for places, pays in told[:_MOST_A_HEX]:
                far = {
                    c
                    for word in re.split(r", ?| or ", places[:100])[:_MOST_A_HEX]
                    for c in self._called(word)
                } - area
                if area and far and pays > 0:
                    self.read.add(cell)
                    yield _row(f"{self._name(area)} to {self._name(far)}", pays, [area, far])

    def _with_tokens(self) -> Iterator[Values]:
        """A figure in the slot of a city is for the company whose token stands there."""
        for cell, face in self._stops.items():
            cities = [stop for stop in face.stops if stop.kind == "city"]
            in_slots = {b.pays for b in face.badges for c in cities if abs(b.at - c.at) < c.reach}
            if len(in_slots) == 1:
                self.read.add(cell)
                yield {**_row(self._name([cell]), in_slots.pop(), [[cell]]), "with_token": True}

    def _printed(self) -> list[tuple[Cell, HexContents]]:
        found = [(c, face) for c, face in self._faces.items() if face.bonuses or face.spare_figures]
        return found[:_MOST_BONUSES]

    def rows(self) -> list[Values]:
        found = *self._across(), *self._between_labels(), *self._to_places(), *self._with_tokens()
        return list(found[:_MOST_BONUSES])

"""Finding each name a spot where it covers nothing that a player needs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from engine.board.hexes import Point
from engine.board.model import Course, Map, Place, Zone
from engine.board.shapes import (
    Box,
    Caption,
    Circle,
    Line,
    Pen,
    Shape,
    Text,
    around,
    between,
    contains,
    grown,
)
from engine.core.progress import Progress, no_progress
from engine.plugin.game import Game
from engine.render import badges, curved_text, fonts
from engine.render.badge_spots import spots_for
from engine.render.figures import HEX_DEPTH, LINE_SPACING, Drawn, Figure, figure, stacked
from engine.render.label_obstacles import COLLISION, LabelObstacles

NAME_DEPTH, BADGE_DEPTH = 600, 590
_LINE_COST = 0.2
_HEX_COST = 3.0
_MISTAKEN_COST = 0.6
"""For standing so near another place that it could be taken for that one's."""
_RUN_ON_COST = 0.9
"""For following so closely on another name, in its line, that the two read as one."""
_NEAR = (
    (0, -1),
    (0, 1),
    (0.6, -1),
    (-0.6, -1),
    (0.6, 1),
    (-0.6, 1),
    (1, -1),
    (-1, -1),
    (1, 1),
    (-1, 1),
    (1, 0),
    (-1, 0),
)
_GOOD_ENOUGH = 0.5
_RINGS = 7
_WIDEST_NAME_MM = 60


def _strip(text: Text) -> list[Box]:
    """Slanted or curved text as a row of small boxes, which fit it far better than one box."""
    length, half = fonts.width(fonts.one_line(text.text), text.size, text.face), text.size / 2
    if not text.angle and not text.bend:
        return [around(text.centre, length / 2 + half / 4, half)]
    return [around(point, half * 1.15, half * 1.15) for point in curved_text.spine(text)]


class LabelPlacer:
    """Places labels one after another, each avoiding all before it."""

    def __init__(
        self, board: Map, game: Game, items: Sequence[Drawn], progress: Progress = no_progress
    ) -> None:
        self.board, self.game = board, game
        self._progress, self._total = progress, len(items)
        self.obstacles = LabelObstacles(board, game.tiled)
        self.unit = self.obstacles.unit
        self.placed: dict[int, list[Figure]] = defaultdict(list)
        for drawn in items:
            self._report()
            for line in drawn.lines:
                if not board.grid:
                    self.obstacles.take_route(line)
                else:
                    is_course = isinstance(drawn.item, Course)
                    self.obstacles.take_line(line, _LINE_COST if is_course else 3 * _LINE_COST)
            for part in drawn.figures:
                if part.layer == "labels":
                    self._take_texts(part.shapes)
                elif part.depth == HEX_DEPTH:
                    self.obstacles.take(grown(part.box, -2 * self.unit), _HEX_COST)
                elif part.depth > 400:
                    self.obstacles.take(part.box)
                    self.obstacles.take(
                        grown(part.box, 2.2 * self.unit), _MISTAKEN_COST, part.item_id
                    )

    def _report(self) -> None:
        self._progress(len(self.placed), self._total)

    def _take_texts(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            for box in _strip(shape) if isinstance(shape, Text) else ():
                self.obstacles.take(box)

    def place_all(self, items: Sequence[Drawn]) -> dict[int, list[Figure]]:
        """Dragged labels first, since they cannot give way; then the larger before the smaller."""
        places = [(d.item, d.caption) for d in items if isinstance(d.item, Place) and d.caption]
        near = grown((0, 0, *self.board.size), 10 * self.unit)
        places = [pair for pair in places if contains(near, self.board.position(pair[0]))]
        places.sort(key=lambda pair: (pair[0].label_offset is None, -pair[1].size))
        areas = [
            (d.item, d.lines)
            for d in items
            if isinstance(d.item, Course | Zone)
            and d.item.name
            and getattr(self.game.kind_of(d.item), "captioned", True)
        ]
        for pinned in (True, False):
            # Before the names, which have more spots to choose from and hide less.
            for place, caption in () if pinned else places:
                self._badges(place, caption)
            for place, caption in places:
                if (place.label_offset is not None) == pinned:
                    self._name(place, caption)
            for item, lines in areas:
                if (item.label_xy is not None) == pinned:
                    if isinstance(item, Course):
                        self._along(item, lines)
                    else:
                        self._inside(item)
        return self.placed

    def _add(self, item_id: int, shapes: list[Shape]) -> None:
        self._report()
        self._take_texts(shapes)
        self.placed[item_id].append(figure(item_id, "labels", NAME_DEPTH, shapes))

    def _beside(
        self, anchor: Point, clearance: float, half: Point, below: bool = False, owner: int = 0
    ) -> Point:
        """The best centre for a box near a point."""
        best, best_cost = anchor, math.inf
        obstacles = self.obstacles
        for ring in range(_RINGS):
            gap = clearance + (0.25 + 4.3 * ring) * self.unit
            for order, (across, down) in enumerate(_NEAR):
                aside = gap if down == 0 else 0.5 * gap if abs(across) == 1 else 0
                x = anchor[0] + across * (half[0] + aside)
                y = anchor[1] + down * (half[1] + gap) * (-1 if below else 1)
                if down and 2 * half[0] < obstacles.width:
                    least = half[0] + min(obstacles.rim, obstacles.width / 2 - half[0]) + 0.001
                    x = min(max(x, least), obstacles.width - least)
                handicap = order * 0.04 + ring * 6
                if handicap + _GOOD_ENOUGH / 2 >= best_cost:
                    return best
                cost = handicap + obstacles.cost(around((x, y), *half), owner)
                if cost < best_cost:
                    best, best_cost = (x, y), cost
        return best

    def _leader(self, anchor: Point, clearance: float, box: Box) -> list[Shape]:
        end = min(max(anchor[0], box[0]), box[2]), min(max(anchor[1], box[1]), box[3])
        length = math.dist(anchor, end)
        if length < clearance + 3.5 * self.unit:
            return []
        start = between(anchor, end, clearance / length)
        return [Line((start, end), Pen("muted", 0.18 * self.unit))]

    def _fit(
        self, text: str, size: float, face: str, room: float = 0.0
    ) -> tuple[list[str], float, Point]:
        room = room or min(size / 3.3 * _WIDEST_NAME_MM, self.obstacles.width * 0.9)
        lines, size = fonts.fitted(text, size, face, room)
        width = max(fonts.width(line, size, face) for line in lines)
        return lines, size, (width / 2 + size / 8, size * (1 + LINE_SPACING * (len(lines) - 1)) / 2)

    def _name(self, place: Place, caption: Caption) -> None:
        anchor = self.board.position(place)
        lines, size, half = self._fit(caption.text, caption.size, caption.face, caption.room)
        if offset := place.label_offset or caption.offset:
            centre = anchor[0] + offset[0], anchor[1] + offset[1]
        else:
            centre = self._beside(anchor, caption.clearance, half, owner=place.id)
        texts = stacked(lines, Text("", centre, size, caption.color, caption.face, halo="halo"))
        self.obstacles.take(
            around(centre, half[0] + 1.2 * size, 0.1 * size), _RUN_ON_COST, place.id
        )
        self._add(
            place.id, [*self._leader(anchor, caption.clearance, around(centre, *half)), *texts]
        )

    def _badges(self, place: Place, caption: Caption) -> None:
        if not caption.badges:
            return
        size, anchor = badges.BADGE_MM * self.unit, self.board.position(place)
        spots = spots_for(anchor, caption, place.id, self.obstacles)
        shapes: list[Shape] = []
        for spot in spots:
            if (length := math.dist(anchor, spot)) > caption.clearance + 0.75 * size:
                start = between(anchor, spot, caption.clearance / length)
                shapes.append(Line((start, spot), Pen("ink", 0.3 * self.unit, (0.1, 2))))
        for (_, name), spot in zip(caption.badges, spots, strict=False):
            if caption.badges_inside:  # in grey, a deep disc would be lost on its city
                shapes.append(Circle(spot, size / 2 + 0.3 * self.unit, "badge"))
            shapes += badges.badge(self.board, name, spot, size)
            self.obstacles.take_disc(spot, size / 2, place.id)
        self._report()
        self.placed[place.id].append(figure(place.id, "labels", BADGE_DEPTH, shapes))

    def _bank_spots(
        self, lines: Sequence[Sequence[Point]], length: float, gap: float
    ) -> Iterator[tuple[Point, float]]:
        """Spots on either bank, from the middle of the longest stretch outward."""
        reach = max(1, round(length / self.unit / 10))
        for line in sorted(lines, key=len, reverse=True)[:3]:
            centre = len(line) // 2
            for index in sorted(range(centre % 2, len(line), 2), key=lambda i: abs(i - centre))[
                :12
            ]:
                part = line[max(0, index - reach) : index + reach + 1]
                (x1, y1), (x2, y2) = sorted((part[0], part[-1]))
                angle = math.atan2(y2 - y1, x2 - x1)
                nx, ny = math.sin(angle), -math.cos(angle)
                offsets = [(x - x1) * nx + (y - y1) * ny for x, y in part]
                for away in (max(offsets) + gap, min(offsets) - gap):
                    spot = (x1 + x2) / 2 + nx * away, (y1 + y2) / 2 + ny * away
                    yield spot, 5 * round(math.degrees(angle) / 5)
                if grid := self.board.grid:
                    # Level, in the lane between two rows of marks.
                    (x, y), lane = line[index], grid.pitch[1] * (1 if grid.flat else 3)
                    next_lane = lane if y % lane > lane * 2 / 3 else 0
                    y = (y // lane) * lane + grid.pitch[1] / 2 + next_lane
                    yield (x + (length / 2 + gap) * (1 if index % 4 < 2 else -1), y), 0

    def _along(self, course: Course, lines: Sequence[Sequence[Point]]) -> None:
        if not lines:
            return
        kind = self.game.edge_kind(course.kind)
        color, gap = kind.label_color, (2.0 + kind.pens[0].width / 2) * self.unit
        words, size, half = self._fit(course.name, 2.9 * self.unit, "italic")
        best, best_cost = (
            Text("", course.label_xy or (0, 0), size, color, "italic", halo="halo"),
            math.inf,
        )
        for order, (spot, angle) in enumerate(self._bank_spots(lines, 2 * half[0], gap)):
            text = Text(words[0], spot, size, color, "italic", angle, "halo")
            if course.label_xy:
                cost = math.dist(spot, course.label_xy)
            else:
                cost = order * 0.06 + abs(angle) / 150
                if order * 0.06 + _GOOD_ENOUGH >= best_cost:
                    break
                for box in _strip(text):
                    if cost < best_cost:
                        cost += self.obstacles.cost(box, fussy=True)
            if cost < best_cost:
                best, best_cost = text, cost
        centre, angle = course.label_xy or best.centre, best.angle
        if not course.label_xy and (best_cost >= COLLISION or len(words) > 1):
            longest = max(lines, key=len)
            centre, angle = self._beside(longest[len(longest) // 2], self.unit, half), 0
        self._add(
            course.id, [*stacked(words, Text("", centre, size, color, "italic", angle, "halo"))]
        )

    def _inside(self, zone: Zone) -> None:
        grid = self.board.grid
        if not grid or not zone.cells:
            return
        sample = zone.cells[:: len(zone.cells) // 400 + 1]
        size = min(5.6, 3 + len(zone.cells) / 25) * self.unit * (1.8 if self.game.tiled else 1)
        words, size, half = self._fit(zone.name, size, "italic")
        centre = zone.label_xy
        if centre is None:
            points = list(map(grid.centre, sample))
            heart = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
            points.sort(key=lambda point: math.dist(point, heart))
            between_rows = 0 if self.game.tiled else grid.pitch[1] * (0.5 if grid.flat else 1.5)
            costs = {}
            for order, (x, y) in enumerate(points[:30]):
                spot = (x, y + between_rows)
                strays = sum(
                    grid.cell_at((x + dx, y)) not in zone.cell_set for dx in (-half[0], half[0])
                )
                costs[spot] = self.obstacles.cost(around(spot, *half)) + order * 0.02 + strays
            centre = min(costs, key=costs.__getitem__)
            if costs[centre] >= COLLISION:
                centre = self._beside(centre, 0, half)
        self._add(zone.id, [*stacked(words, Text("", centre, size, "border", "italic"))])

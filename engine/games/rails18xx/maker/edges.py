"""Lines along the sides of hexes. 18xx-maker gives them a colour but no meaning."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from engine.board import chains
from engine.board.grid import NO_CELL, Grid
from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Course
from engine.board.shapes import between
from engine.core import fields
from engine.games.rails18xx.maker import connections
from engine.games.rails18xx.maker.color_key import ColorKey, Stroke
from engine.games.rails18xx.maker.coordinates import COORDINATE, MakerCoordinates
from engine.games.rails18xx.maker.hex_contents import HexContents, shown
from engine.games.rails18xx.maker.source import JsonObject

_WATERS = ("water", "river", "blue")
_LONGEST_SHORE = 4
"""A blue line of more edges than this is a river, and a shorter one bars the way."""
_FIGURE = r"(-?[0-9]{1,4}(?:\.[0-9]*)?|-?\.[0-9]+)"
_SPOT = re.compile(rf"([A-Z]{{1,2}}[0-9]{{1,3}})(?:([xasp]){_FIGURE}(?:[yp]{_FIGURE})?)?")


def _offset(form: str, first: float, second: str | None, flat: bool) -> complex:
    if form == "x":
        return complex(first, float(second or 0)) / connections.HALF_HEX
    if form == "s":
        return connections.towards(60 * (first - 1) + (0 if flat else 90))
    if form == "p":
        return connections.towards(60 * (first - 1) + (90 if flat else 0)) * 2 / math.sqrt(3)
    slant = math.radians(math.fmod(first, 60) - (0 if flat else 30))
    return connections.towards(first) * float(second or 1) / max(0.5, math.cos(slant))


class Lines:
    def __init__(self, grid: Grid, frame: MakerCoordinates, key: ColorKey) -> None:
        self._grid, self._frame, self._key = grid, frame, key
        self._kinds: dict[Edge, str] = {}
        self._costs: dict[Edge, int] = {}
        self._shores: list[list[Edge]] = []

    def _point(self, place: str, written: str) -> tuple[float, float] | None:
        """From such as `C7p2`, a corner, or `C7s2`, the middle of a side."""
        found = _SPOT.fullmatch(written)
        if not found and not COORDINATE.match(written):
            raise fields.wrong(place, 'a point such as "C7p2"', written)
        if not found:
            return None
        offset = _offset(found[2], float(found[3]), found[4], self._grid.flat) if found[2] else 0j
        cells = self._frame.cells_at(found[1])
        return between(self._in_hex(cells[0], offset), self._in_hex(cells[-1], offset), 0.5)

    def _in_hex(self, cell: Cell, offset: complex) -> tuple[float, float]:
        point = complex(*self._grid.centre(cell)) + offset * self._grid.size_mm / 2
        return point.real, point.imag

    def _edge_by(self, point: tuple[float, float] | None, within: float) -> Edge | None:
        if point is None:
            return None
        edge = self._grid.edge_at(point)
        is_near = math.dist(point, self._grid.edge_middle(edge)) < within * self._grid.size_mm
        return edge if is_near else None

    def _is_beside_board(self, point: tuple[float, float]) -> bool:
        return all(self._grid.terrain(cell) == NO_CELL for cell in self._grid.edge_at(point))

    def _mark(self, line: JsonObject, edges: list[Edge]) -> None:
        is_water = line.text("color") in _WATERS
        kind = "river" if is_water and len(edges) > _LONGEST_SHORE else "impassable"
        if line.raw("dashed"):
            kind = "river" if is_water else "border"
        self._kinds |= dict.fromkeys(edges, kind)
        if is_water and kind == "impassable":
            self._shores.append(edges)

    def _join_tributaries(self) -> None:
        """A short blue line that runs into a river is a river too."""
        ends = self._grid.edge_ends
        wet = {end for edge, kind in self._kinds.items() if kind == "river" for end in ends(edge)}
        for edges in self._shores:
            if any(end in wet for edge in edges for end in ends(edge)):
                self._kinds |= dict.fromkeys(edges, "river")

    def read_map(self, variation: JsonObject) -> None:
        for line in variation.children("borders", "borders", 300):
            written, edges = line.texts("coords"), []
            points = [self._point(line.at("coords"), spot) for spot in written]
            for name, (a, b) in zip(written, pairwise(points), strict=False):
                middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) if a and b else None
                if a and b and math.dist(a, b) < 1:
                    continue
                is_side = a and b and 0.5 < math.dist(a, b) / self._grid.size_mm < 0.66
                if middle and len(points) == 2 and self._is_beside_board(middle):
                    self._key.strokes.append(Stroke(middle, line.text("color"), name))
                elif is_side and (edge := self._edge_by(middle, 0.08)):
                    edges.append(edge)
                else:
                    line.report.skip("stretches of border that follow no side of a hex", name)
            is_outline = line.data.get("width") == 1 and points[:1] == points[-1:]
            if not is_outline and not self._key.add_exits(line.text("color"), edges):
                self._mark(line, edges)
        for text in variation.children("borderTexts", "texts on borders"):
            spot, cost = text.text("coord"), text.amount("cost")
            point = self._point(text.at("coord"), spot) if cost and spot else None
            if edge := self._edge_by(point, 0.3):
                self._costs[edge] = cost
            else:
                text.report.skip("texts on borders that are not the cost of a side", spot)

    def read_hex(self, source: JsonObject, faces: Mapping[Cell, HexContents]) -> None:
        """`faces` are the hexes that this entry stands for."""
        cells, flat = list(faces), self._grid.flat
        for line in shown(source, "borders"):
            side = connections.our_side(line.whole("side", 1, 1, 6), flat)
            if line.text("color") != source.text("color"):  # else it only hides the outline
                for cell in cells:
                    self._mark(line, [edge_of(cell, self._grid.sides(cell)[side])])
        for cell, face in faces.items():
            for cost, at in face.side_costs:
                side = round(connections.side_at(at, flat)) % 6
                self._costs[edge_of(cell, self._grid.sides(cell)[side])] = cost
        for key, terrain in (("bridges", "water"), ("tunnels", "mountain")):
            marks = [
                (toll.amount("cost"), connections.position(toll, flat))
                for toll in shown(source, key)
            ]
            for cell in cells if marks else ():
                self._read_crossings(cell, faces[cell], marks, terrain)

    def _read_crossings(
        self, cell: Cell, face: HexContents, marks: list[tuple[int, complex]], terrain: str
    ) -> None:
        """Bridges or tunnels. Unless they all stand on sides, they are the terrain of the hex."""
        sides = [round(connections.side_at(at, face.flat)) % 6 for _, at in marks]
        edges = [edge_of(cell, self._grid.sides(cell)[side]) for side in sides]
        if [self._edge_by(self._in_hex(cell, at), 0.15) for _, at in marks] != edges:
            face.cost += max(cost for cost, _ in marks)
            face.terrains = [*face.terrains, terrain]
            return
        for (cost, _), side, edge in zip(marks, sides, edges, strict=True):
            if cost and terrain == "water":
                self._costs[edge] = cost
            elif cost:
                face.more.append(f"border=edge:{side},type:mountain,cost:{cost}")

    def courses(self, faces: Mapping[Cell, HexContents], source: JsonObject) -> Iterator[Course]:
        self._join_tributaries()
        grid, grouped = self._grid, defaultdict(list)
        crossed = {
            edge_of(cell, grid.sides(cell)[side])
            for cell, face in faces.items()
            for piece in face.pieces
            for side in piece.sides
            if side is not None
        }
        for edge, kind in (self._kinds | dict.fromkeys(self._costs, "river")).items():
            if all(grid.terrain(cell) == NO_CELL for cell in edge):
                continue  # part of a drawing beside the board
            is_bridged = kind == "impassable" and edge in crossed
            grouped["river" if is_bridged else kind, self._costs.get(edge, 0)].append(edge)
        ends = chains.loose_ends(grid, grouped.get(("border", 0), []))
        if any(all(map(grid.is_land, grid.cells_around(end))) for end in ends):
            for edge in grouped.pop(("border", 0)):  # a country's border must close
                for cell, other in (edge, edge[::-1]):
                    if cell in faces:
                        side = grid.sides(cell).index(other)
                        faces[cell].more.append(f"border=edge:{side},type:province")
        if ("impassable", 0) in grouped:
            source.report.remark(
                "Solid lines with no cost were taken as impassable edges. Check them on the board"
            )
        for (kind, cost), edges in grouped.items():
            yield Course(kind, "", tuple(edges), fields={"cost": cost} if cost else {})

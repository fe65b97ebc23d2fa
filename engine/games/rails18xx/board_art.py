"""What an 18xx board shows: its hexes, names, countries, border, coordinates and legend."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from engine.board.grid import NO_CELL
from engine.board.hexes import Cell, Edge, Hexes, Point, edge_of
from engine.board.model import HexDetail, Map, Place
from engine.board.shapes import Caption, Circle, Line, Pen, Polygon, Shape, Text, moved
from engine.core import names
from engine.core.fields import Field
from engine.games.rails18xx import drawing
from engine.games.rails18xx.board_rules import DESIGNER, FIRST_NUMBER
from engine.games.rails18xx.lists import BONUSES, COMPANIES, company_color
from engine.games.rails18xx.phase_marks import FILLS, swatch
from engine.games.rails18xx.position import (
    Hex,
    cell_name,
    costly_cells,
    hex_of,
    on_its_ground,
    position_of,
)
from engine.games.rails18xx.track import PHASES, TrackError
from engine.plugin.game import Drawing, LegendEntry, Ornament

BORDER = (Pen("18xx.border", 0.26, dash=(2.2, 2.2)),)
RIVER = (Pen("18xx.river_bank", 0.55), Pen("water", 0.24))
IMPASSABLE = (Pen(drawing.WALL, 0.55),)
_COUNTRY_TINTS = 6
PRINTED_AS = Field("printed", "Printed as", "text", "")
"""For a name that several hexes show, since no two places may have the same."""


def _colors(board: Map) -> Mapping[str, str]:
    rows = (record.fields for record in board.listed(COMPANIES.name))
    return {row["name"]: row.get("color") or company_color(n) for n, row in enumerate(rows)}


def company_colors(board: Map) -> Mapping[str, str]:
    return board.derived(_colors)


def _homes(board: Map) -> Mapping[Cell, list[tuple[int, str]]]:
    homes = defaultdict(list)
    for row in (record.fields for record in board.listed(COMPANIES.name)):
        for home, city in (("home", "city"), ("second_home", "second_city")):
            if row.get(home):
                homes[tuple(row[home])].append((row.get(city, 0), row["name"]))
    return homes


def _held(detail: HexDetail | None) -> Hex | None:
    try:
        return hex_of(detail) if detail else Hex()
    except TrackError:
        return None


def draw_hex(detail: HexDetail, board: Map) -> list[Shape]:
    assert board.grid
    held, centre, size = _held(detail), board.grid.centre(detail.at), board.grid.size_mm
    if held is None:
        return [Text("?", centre, size / 2, "city_ink", "bold")]
    held = on_its_ground(held, board, detail.at)
    homes, is_colored = board.derived(_homes).get(detail.at, ()), held.color in FILLS
    flat, colors = board.grid.flat, company_colors(board)
    return drawing.hex_shapes(held, centre, size, flat, colors, homes, ground=is_colored)


def draw_name(place: Place, centre: Point, board: Map) -> Drawing:
    assert board.grid and place.at
    half, held = board.grid.size_mm / 2, _held(board.details.get(place.at)) or Hex()
    text = PRINTED_AS.of(place.fields) or place.name
    spot, size, width = drawing.name_spot(held.track, board.grid.flat, text[:60])
    is_stop = bool(held.track.nodes)
    face, color = ("bold", "ink") if is_stop else ("italic", "ink")
    if not board.grid.is_land(place.at):
        color = "water_ink"
    offset = spot.real * half, spot.imag * half
    return [Caption(text, half * size, half * 1.2, face, color, offset=offset, room=half * width)]


@lru_cache(maxsize=8192)
def _tint(hexes: Hexes, cell: Cell, color: str) -> Ornament:
    return Ornament("zones", 20, (Polygon(tuple(hexes.outline(cell)), color),))


@lru_cache(maxsize=8192)
def _border(hexes: Hexes, edge: Edge, is_ours: bool) -> Ornament:
    """Two dashes an edge, so that they run evenly round every corner."""
    start, end = (complex(*hexes.point(node)) for node in hexes.edge_ends(edge))
    pen = Pen(BORDER[0].color, BORDER[0].width) if is_ours else Pen("muted", 0.13)
    pen = pen._replace(width=pen.width * hexes.size_mm / 10)
    points = (start + (end - start) * share for share in (0.08, 0.34, 0.66, 0.92))
    a, b, c, d = ((point.real, point.imag) for point in points)
    return Ornament("zones", 150, (Line((a, b), pen), Line((c, d), pen)))


@lru_cache(maxsize=8192)
def _ground_cost(hexes: Hexes, cell: Cell, held: Hex) -> Ornament:
    shapes = drawing.hex_shapes(held, hexes.centre(cell), hexes.size_mm, hexes.flat, ground=False)
    return Ornament("places", 50, tuple(shapes))


@lru_cache(maxsize=2048)
def _toll(hexes: Hexes, edge: Edge, cost: int) -> Ornament:
    (x1, y1), (x2, y2) = map(hexes.point, hexes.edge_ends(edge))
    spot, radius = (x1 * 0.78 + x2 * 0.22, y1 * 0.78 + y2 * 0.22), hexes.size_mm * 0.06
    size = radius * min(1.35, 2.8 / len(str(cost)))
    disc = Circle(spot, radius, "white", Pen("water", radius * 0.16))
    return Ornament("edges", 160, (disc, Text(str(cost), spot, size, "water_ink", "bold")))


@lru_cache(maxsize=8)
def _coordinates(hexes: Hexes, columns: int, rows: int, first: int) -> list[Ornament]:
    size, (width, _), flat = hexes.size_mm, hexes.extent(columns, rows), hexes.flat
    lines, steps = (columns, rows) if flat else (rows, columns)
    between_lines, along_line = hexes.pitch if flat else hexes.pitch[::-1]
    letters = [(names.letters(n), (3 * n + 2) * between_lines) for n in range(lines)]
    halves = range(max(1, 2 - first), 2 * steps + (1 if lines > 1 else 0))
    numbers = [(str(n + first - 1), n * along_line) for n in halves]
    across, down = (letters, numbers) if flat else (numbers, letters)
    spots = [(text, (x, -size * 0.14)) for text, x in across]
    spots += [(text, (x, y)) for text, y in down for x in (-size * 0.16, width + size * 0.16)]
    return [
        Ornament("labels", 480, (Text(t, at, size * 0.13, "muted", "bold"),)) for t, at in spots
    ]


def ornaments(board: Map) -> Iterator[Ornament]:
    if not (grid := board.grid):
        return
    hexes, countries = Hexes(grid.layout, grid.size_mm), position_of(board).countries
    if any(grid.terrain(cell) != NO_CELL for cell in grid.cells()):
        first = FIRST_NUMBER.of(board.table("rules"))
        yield from _coordinates(hexes, grid.width, grid.height, first)
    for cell in costly_cells(board):
        if cell not in board.details:
            yield _ground_cost(hexes, cell, on_its_ground(Hex(), board, cell))
    order = {name: index for index, name in enumerate(dict.fromkeys(countries.values()))}
    drawn = {edge for course in board.edges if course.kind == "border" for edge in course.edges}
    for cell, country in countries.items():
        if grid.is_land(cell):
            yield _tint(hexes, cell, f"18xx.country{order[country] % _COUNTRY_TINTS + 1}")
        for other in grid.neighbours(cell) if grid.terrain(cell) != NO_CELL else ():
            is_across = countries.get(other) != country and grid.terrain(other) != NO_CELL
            if is_across and (edge := edge_of(cell, other)) not in drawn:
                yield _border(hexes, edge, other not in countries)
    for course in board.edges:
        if course.kind == "river" and (cost := course.fields.get("cost")):
            yield from (_toll(hexes, edge, cost) for edge in course.edges)


def bonus_text(board: Map, row: Mapping[str, object]) -> str:
    countries, needs = row.get("countries"), row.get("needs")
    ends = list(map(str, countries)) if isinstance(countries, list) else []
    named = {place.at: place.name for place in board.places}
    for cells in needs if isinstance(needs, list) else ():
        ends.append("/".join(dict.fromkeys(named.get(c) or cell_name(board, c) for c in cells)))
    pays = f"+{row['pays']}" + (" with a token there" if row.get("with_token") else "")
    pays += f" from {row['from_color']}" if row.get("from_color") else ""
    if row.get("name") and any("/" in end for end in ends):
        return f"{row['name']}: {pays}"
    return f"{' – '.join(ends) or row.get('name', '')}: {pays}"


def legend(board: Map) -> Iterator[LegendEntry]:
    position = position_of(board)
    terrains = {name for held in position.hexes.values() for name in held.track.terrains}
    if terrains:
        sign = drawing.terrain_sign(min(terrains), 0j)
        yield LegendEntry("Added to the cost of a tile", tuple(moved(s, (0, 0), 18) for s in sign))
    elif costs := [held.track.cost for held in position.hexes.values() if held.track.cost]:
        figure = Text(str(min(costs)), (0, 0), 3.2, "ink", "bold")
        yield LegendEntry("Added to the cost of a tile", (figure,))
    used = {name for h in position.hexes.values() for n in h.track.nodes for name, _ in n.revenues}
    used |= {record.fields.get("color", "yellow") for record in board.listed("phases")}
    for color in (color for color in PHASES if color in used):
        yield LegendEntry(color.title(), tuple(swatch(color, (0, 0), 3.6, 7.4)))
    stroke = ((-3.0, 0.0), (3.0, 0.0))
    kinds = {border.kind for held in position.hexes.values() for border in held.track.borders}
    if position.countries or "province" in kinds or any(c.kind == "border" for c in board.edges):
        yield LegendEntry("Border", (Line(stroke, BORDER[0]._replace(width=0.8)),))
    if "mountain" in kinds:
        yield LegendEntry("Pass, with the cost of crossing", (Line(stroke, Pen("peak", 1.3)),))
    if position.impassable:
        yield LegendEntry("No track may cross", (Line(stroke, Pen(drawing.WALL, 1.6)),))
    if any(course.kind == "river" and course.fields.get("cost") for course in board.edges):
        yield LegendEntry("River, with the cost of crossing", (Line(stroke, Pen("water", 1)),))
    cells = {detail.at for detail in board.hexes if detail.fields.get("early")}
    if early := [place.name for place in board.places if place.at in cells]:
        yield LegendEntry(
            f"{', '.join(early)}: tiles of the next phase",
            (Circle((0, 0), 2.4, "white", Pen("ink", 0.4)),),
        )
    for record in board.listed(BONUSES.name):
        plus = Circle((0, 0), 2.4, "18xx.red"), Text("+", (0, 0), 4, "white", "bold")
        yield LegendEntry(bonus_text(board, record.fields), plus)
    if designer := DESIGNER.of(board.table("rules")):
        yield LegendEntry(f"Designed by {names.shorten(designer, 80)}")

"""Seeded boards with as much on them, cell for cell, as a published one."""

import math
import random
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from engine.board import chains
from engine.board.grid import SEA, Grid
from engine.board.hexes import Cell
from engine.board.model import Card, Course, Item, Link, Map, Place, Zone

USUAL, TEN_TIMES = (65, 54), (205, 171)
_TILE_LETTERS = "~.ma"

_LOADS = """steel cider rum beer paper bricks copper sweets vegetables cheese lemons machinery
    silver cows seafood porcelain eggs chemicals oil gems salt meat workers marble iron milk olives
    spices swine"""


def _terrain(columns: int, rows: int, chance: random.Random) -> tuple[str, ...]:
    def noise(lengths: tuple[int, ...]) -> list[tuple[float, float, float, float]]:
        angles = [(length, chance.uniform(0, math.tau)) for length in lengths for _ in range(3)]
        return [
            (math.cos(a) / n * 6, math.sin(a) / n * 6, chance.uniform(0, 6), n**0.7)
            for n, a in angles
        ]

    def height(waves: list[tuple[float, float, float, float]], x: int, y: int) -> float:
        total = sum(weight * math.sin(x * dx + y * dy + phase) for dx, dy, phase, weight in waves)
        return total / math.sqrt(sum(wave[3] ** 2 for wave in waves))

    land, relief = noise((45, 20, 9, 4)), noise((14, 7, 3))

    def letter(x: int, y: int) -> str:
        peak = height(relief, x, y)
        return (
            SEA
            if height(land, x, y) < -0.1
            else "a"
            if peak > 1.35
            else "m"
            if peak > 0.45
            else "."
        )

    return tuple("".join(letter(x, y) for x in range(columns)) for y in range(rows))


def _river(grid: Grid, start: Cell, name: str, chance: random.Random) -> Course:
    points, angle = [grid.centre(start)], chance.uniform(0, math.tau)
    while len(points) < 22 and grid.is_land(grid.cell_at(points[-1])):
        angle += chance.uniform(-0.5, 0.5)
        points.append((points[-1][0] + 10 * math.cos(angle), points[-1][1] + 10 * math.sin(angle)))
    return Course("river", name, tuple(chains.snap(grid, points)))


def make_board(columns: int, rows: int) -> Map:
    chance, times = random.Random(1), round(columns * rows / 3500)
    grid = Grid("pointy", 10.0, _terrain(columns, rows, chance))
    land = [cell for cell in grid.cells() if grid.is_land(cell)]
    loads = [name.capitalize() for name in _LOADS.split()]

    def name() -> str:
        return "".join(
            chance.choices(
                ["al", "ber", "cas", "dor", "en", "fel", "gor", "ham", "in", "lo", "mar", "ton"],
                k=4,
            )
        ).capitalize()

    places: dict[str, Place] = {}
    taken: set[Cell] = set()
    for cell in chance.sample(land, len(land)):
        if cell not in taken and len(places) < 76 * times:
            kind = chance.choices(["small", "medium", "major", "port"], [30, 22, 8, 16])[0]
            supplies = (
                {} if kind == "port" else {"loads": chance.sample(loads, chance.randint(1, 2))}
            )
            place = Place(name(), kind, cell, fields=supplies)
            places[place.name] = place
            taken.update(grid.within(3, cell))
    items: list[Item] = [*places.values()]
    springs = enumerate(chance.sample(land, 30 * times))
    items += [_river(grid, cell, name() if n < 21 * times else "", chance) for n, cell in springs]
    for port in [place for place in places.values() if place.kind == "port"][: 9 * times]:
        others = (place for place in places.values() if place is not port)
        near = min(others, key=lambda other: grid.distance(port.at or (0, 0), other.at or (0, 0)))
        items.append(Link("ferry", (port.name, near.name), fields={"cost": 6}))
    for index in range(3 * times):
        block = (index % (columns // 20), index // (columns // 20))
        items.append(
            Zone("country", name(), tuple(c for c in land if (c[0] // 20, c[1] // 20) == block))
        )
    cities = list(places)
    for number in range(1, 146 * times + 1):
        demands = [
            {
                "city": chance.choice(cities),
                "load": chance.choice(loads),
                "pay": chance.randint(5, 70),
            }
            for _ in range(3)
        ]
        items.append(Card("demand", fields={"number": number, "demands": demands}))
    return Map("Benchmark", "crayon", grid).with_items(*items)


def write_tiled_map(grid: Grid, path: Path, width_px: int) -> None:
    """The same terrain for Tiled, about `width_px` wide unscaled, which is its quickest way."""
    across = 2 * round(width_px / (grid.width + 0.5) / 2)
    side = 2 * round(across / math.sqrt(3) / 2)
    tiles = QImage(across * len(_TILE_LETTERS), 2 * side, QImage.Format.Format_ARGB32)
    tiles.fill(0)
    with QPainter(tiles) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for index, color in enumerate(
            (
                Qt.GlobalColor.cyan,
                Qt.GlobalColor.white,
                Qt.GlobalColor.darkYellow,
                Qt.GlobalColor.gray,
            )
        ):
            centre = QPointF((index + 0.5) * across, side)
            painter.setBrush(color)
            painter.drawPolygon(
                QPolygonF(
                    [centre + QPointF(x * across / 2, y * side / 2) for x, y in grid.corner_steps]
                )
            )
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawEllipse(centre, across / 14 if index else 0, across / 14)
    tiles.save(str(path.with_suffix(".tiles.png")))
    cells = ",".join(str(_TILE_LETTERS.find(letter) + 1) for row in grid.rows for letter in row)
    size, tile = (
        f'width="{grid.width}" height="{grid.height}"',
        f'tilewidth="{across}" tileheight="{2 * side}"',
    )
    path.write_text(
        f'<map version="1.8" orientation="hexagonal" {size} {tile} hexsidelength="{side}" '
        f'staggeraxis="y" staggerindex="odd"><tileset firstgid="1" name="terrain" {tile}>'
        f'<image source="{path.with_suffix(".tiles.png").name}"/></tileset>'
        f'<layer name="terrain" {size}><data encoding="csv">{cells}</data></layer></map>',
        "utf-8",
    )

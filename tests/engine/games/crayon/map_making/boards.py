"""Seeded boards for the solvers and the deck."""

import random

from engine.board.hexes import edge_of
from engine.board.model import Course, Link, Place
from tests.helpers import board_of


def random_board(seed, columns, rows, places, ferries=1, letters="....mma~", loads=0):
    chance = random.Random(seed)
    terrain = " ".join("".join(chance.choices(letters, k=columns)) for _ in range(rows))
    board = board_of(terrain, layout=chance.choice(["pointy", "flat"]))
    grid = board.grid
    land = [cell for cell in grid.cells() if grid.is_land(cell)]
    items, taken = [], set()
    for cell in chance.sample(land, len(land)):
        kind = chance.choice(["small", "small", "medium", "medium", "major", "port"])
        ground = set(grid.within(int(kind == "major"), cell))
        if len(items) < places and not ground & taken:
            taken |= ground
            fields = {"loads": [f"Load {len(items) % loads}"]} if loads else {}
            items.append(Place(f"P{len(items)}", kind, cell, fields=fields))
    ends = [place.name for place in items if place.kind != "major"]
    chance.shuffle(ends)
    for pair in list(zip(ends[::2], ends[1::2], strict=False))[:ferries]:
        items.append(Link("ferry", pair, fields={"cost": chance.randint(1, 8)}))
    for kind, name in (("river", "Ald"), ("river", "Brue"), ("lake", "Mere")):
        banks = chance.sample(land, len(land) // 5)
        edges = {edge_of(cell, chance.choice(grid.neighbours(cell))) for cell in banks}
        items.append(Course(kind, name, tuple(sorted(edges))))
    return board.with_items(*items)

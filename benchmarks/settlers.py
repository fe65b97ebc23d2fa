"""Legal spots and the longest road, for Settlers."""

import random
import tempfile
from pathlib import Path
from typing import cast

from benchmarks.measuring import median_seconds, print_table
from engine.board.grid import Grid
from engine.board.model import Course, Map
from engine.games.settlers.books import building
from engine.games.settlers.books.island import edges_at
from engine.games.settlers.books.options import PIECES
from engine.games.settlers.books.roads import longest_road
from engine.games.settlers.books.state import SettlersState
from engine.play.start import new_game

_PLAYERS = ("Ann", "Bo", "Cy", "Di")


def _board(columns: int, rows: int, chance: random.Random) -> Map:
    """One edge in eight is river."""
    grid = Grid(
        "pointy", 79, tuple("".join(chance.choices("fhpgm", k=columns)) for _ in range(rows))
    )
    corners = {grid.cells_around(node) for cell in grid.cells() for node in grid.corner_nodes(cell)}
    edges = sorted({edge for corner in corners for edge in edges_at(corner) if grid.holds(edge[0])})
    river = Course("river", "", tuple(chance.sample(edges, len(edges) // 8)))
    return Map("Benchmark", "settlers", grid, edges=(river,))


def _measure(columns: int, rows: int, path: Path) -> dict[str, float]:
    """Four players do the set-up and lay all their roads, at random."""
    chance = random.Random(1)
    with new_game(path, _PLAYERS, board=_board(columns, rows, chance)) as game:
        state = cast(SettlersState, game.state)
        opening = median_seconds(lambda: building.legal_corners(state, "Ann", "settlement"))

        def lay_road(player: str, force: bool) -> None:
            if lanes := building.legal_lanes(state, player):
                edge, bank = chance.choice(lanes)
                action = {"do": "place", "player": player, "piece": "road", "force": force}
                assert game.do(action | {"at": edge} | ({"bank": bank} if bank else {}))

        for player in (*_PLAYERS, *reversed(_PLAYERS)):
            corner = chance.choice(building.legal_corners(state, player, "settlement"))
            assert game.do({"do": "place", "piece": "settlement", "at": corner})
            lay_road(player, force=False)
        for player in _PLAYERS * (PIECES["road"] - 3):
            lay_road(player, force=True)

        def spots() -> None:
            building.legal_lanes(state, "Ann")
            building.legal_corners(state, "Ann", "settlement")
            building.legal_corners(state, "Ann", "city")

        def roads() -> None:
            for player in _PLAYERS:
                longest_road(state.island, state, player)

        return {
            "Legal corners of the set-up, ms": opening * 1000,
            "Legal spots with 14 roads, ms": median_seconds(spots) * 1000,
            "Longest roads of four players, ms": median_seconds(roads) * 1000,
        }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            {
                f"{columns * rows} hexes": _measure(columns, rows, Path(folder, f"{rows}.game"))
                for columns, rows in ((6, 5), (20, 15))
            }
        )


if __name__ == "__main__":
    main()

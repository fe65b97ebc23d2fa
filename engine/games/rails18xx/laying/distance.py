"""How far a new token is from a company's others, where that sets its price."""

from collections import deque

from engine.board.hexes import Cell, Edge, edge_of
from engine.board.model import Map
from engine.games.rails18xx.laying.layout import grid_of, stations_of
from engine.games.rails18xx.position import position_of


def _borders(board: Map) -> set[Edge]:
    drawn = {edge for course in board.edges if course.kind == "border" for edge in course.edges}
    return drawn | {
        edge_of(cell, grid_of(board).sides(cell)[border.side])
        for cell, held in position_of(board).hexes.items()
        for border in held.track.borders
        if border.kind == "province"
    }


def token_distance(board: Map, company: str, goal: Cell, unit: str) -> int:
    """From its nearest token, whatever the track: in hexes, or in borders crossed. At least 1."""
    grid, starts = grid_of(board), [cell for cell, _ in stations_of(board, company)]
    if unit == "hex":
        return max(1, min((grid.distance(cell, goal) for cell in starts), default=1))
    borders, seen = _borders(board), set()
    queue = deque((cell, 0) for cell in starts)
    while queue:
        cell, crossed = queue.popleft()
        if cell == goal:
            return max(1, crossed)
        if cell not in seen:
            seen.add(cell)
            for near in filter(grid.is_land, grid.neighbours(cell)):
                if edge_of(cell, near) in borders:
                    queue.append((near, crossed + 1))
                else:
                    queue.appendleft((near, crossed))
    return 1

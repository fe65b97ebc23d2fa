import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board import chains
from engine.board.grid import Grid
from engine.board.hexes import LAYOUTS, Hexes, edge_of

grids = st.sampled_from([Hexes(layout, 10.0) for layout in LAYOUTS])
cells = st.tuples(st.integers(-9, 9), st.integers(-9, 9))
points = st.tuples(st.floats(0, 90), st.floats(0, 90))


def test_odd_rows_sit_right_and_odd_columns_low():
    pointy, flat = Hexes("pointy", 10), Hexes("flat", 10)
    assert pointy.centre((0, 1))[0] - pointy.centre((0, 0))[0] == pytest.approx(5)
    assert flat.centre((1, 0))[1] - flat.centre((0, 0))[1] == pytest.approx(5)


@given(grids, cells)
def test_neighbours_are_exactly_the_cells_one_size_away(hexes, cell):
    block = [(cell[0] + dx, cell[1] + dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    near = {c for c in block if math.dist(hexes.centre(c), hexes.centre(cell)) == pytest.approx(10)}
    assert (
        set(hexes.neighbours(cell)) == near == {c for c in block if hexes.are_neighbours(cell, c)}
    )
    assert len(near) == 6


@given(grids, points)
def test_a_point_belongs_to_the_nearest_centre(hexes, point):
    cell = hexes.cell_at(point)
    nearest = min(math.dist(point, hexes.centre(other)) for other in hexes.within(2, cell))
    assert math.dist(point, hexes.centre(cell)) == pytest.approx(nearest)


@given(grids, cells)
def test_each_corner_knows_its_three_cells(hexes, cell):
    for corner in hexes.corner_nodes(cell):
        around = hexes.cells_around(corner)
        assert cell in around and all(corner in hexes.corner_nodes(other) for other in around)
        assert len(set(around)) == 3


@given(grids, cells, cells)
def test_a_line_is_unbroken_and_shortest(hexes, start, end):
    line = hexes.line(start, end)
    assert (line[0], line[-1], len(line)) == (start, end, hexes.distance(start, end) + 1)
    assert all(hexes.are_neighbours(*step) for step in pairwise(line))


def test_fill_follows_true_neighbours_on_a_slant():
    rows = ("m..", ".m.", "..m")
    assert Grid("pointy", 10, rows).patch((1, 1)) == {(1, 1), (2, 2)}
    assert Grid("flat", 10, rows).patch((1, 1)) == {(1, 1), (2, 2)}
    rows = ("..m", ".m.", "m..")
    assert Grid("pointy", 10, rows).patch((1, 1)) == {(1, 1), (2, 0)}
    assert Grid("flat", 10, rows).patch((1, 1)) == {(1, 1), (0, 2)}


@given(
    st.sampled_from(LAYOUTS),
    st.lists(st.text(".m", min_size=6, max_size=6), min_size=5, max_size=5),
)
def test_fill_agrees_with_a_plain_search(layout, rows):
    grid = Grid(layout, 10, tuple(rows))
    found = [(2, 2)]
    for cell in found:
        found += [
            c for c in grid.neighbours(cell) if c not in found and grid.terrain(c) == rows[2][2]
        ]
    assert grid.patch((2, 2)) == set(found)


@given(grids, st.lists(points, min_size=2, max_size=5))
def test_any_stroke_snaps_to_one_unbroken_chain(hexes, stroke):
    edges = chains.snap(hexes, stroke)
    assert all(hexes.are_neighbours(*edge) and edge == edge_of(*edge) for edge in edges)
    if edges:
        (piece,) = chains.pieces(hexes, edges)
        assert {hexes.corner_at(stroke[0]), hexes.corner_at(stroke[-1])} <= piece


def test_going_back_over_a_stroke_shortens_it():
    hexes = Hexes("pointy", 10)
    assert chains.snap(hexes, [(10, 10), (80, 10), (40, 10)]) == chains.snap(
        hexes, [(10, 10), (40, 10)]
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_size_in_millimetres_gives_the_most_cells_that_fit(layout):
    hexes = Hexes(layout, 12)
    columns, rows = hexes.cells_to_fill(600, 400)
    width, height = hexes.extent(columns, rows)
    larger = hexes.extent(columns + 1, rows + 1)
    assert width <= 600 < larger[0] and height <= 400 < larger[1]

import networkx
from hypothesis import given
from hypothesis import strategies as st

from engine.board.grid import Grid
from engine.board.hexes import LAYOUTS
from engine.board.islands import Islands


@given(
    st.sampled_from(LAYOUTS),
    st.lists(st.text(".m~-", min_size=7, max_size=7), min_size=1, max_size=7),
)
def test_islands_are_the_pieces_that_can_be_walked(layout, rows):
    grid = Grid(layout, 10.0, tuple(rows))
    land = list(filter(grid.is_land, grid.cells()))
    graph = networkx.Graph(
        {cell: list(filter(grid.is_land, grid.neighbours(cell))) for cell in land}
    )
    islands = Islands(grid)
    found = [islands.cells(number) for number in range(len(islands.sizes))]
    assert set(map(frozenset, found)) == set(map(frozenset, networkx.connected_components(graph)))
    assert islands.sizes == list(map(len, found))
    for cell in grid.within(9, (3, 3)):
        assert cell in found[islands.at(cell)] if grid.is_land(cell) else islands.at(cell) is None

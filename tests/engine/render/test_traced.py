import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from engine.render.traced import Outlines

STAR = shapely.Polygon(
    [(0, 40), (35, 33), (48, -5), (61, 36), (104, 44), (66, 62), (75, 99), (47, 71), (12, 97)]
).segmentize(1.5)
LAND = shapely.union_all([STAR - shapely.Point(48, 50).buffer(9), shapely.Point(95, 5).buffer(6)])
edges = st.floats(-20, 110)
sides = st.floats(2, 90)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(edges, edges, sides, sides)
def test_what_is_cut_to_a_box_covers_the_same_inside_it(left, top, width, height):
    area = Outlines(LAND).within((left, top, left + width, top + height), 10).area()
    for across in (0.01, 0.3, 0.7, 0.99):
        for down in (0.01, 0.4, 0.99):
            spot = shapely.Point(left + across * width, top + down * height)
            if LAND.boundary.distance(spot) > 0.01:
                assert area.contains(QPointF(spot.x, spot.y)) == LAND.contains(spot)


def test_a_box_far_inland_needs_few_of_the_points():
    area = Outlines(LAND).within((30, 55, 34, 59), 10).area()
    assert area.contains(QPointF(32, 57))
    assert area.elementCount() < shapely.get_num_coordinates(LAND) / 8


def test_holes_are_cut_out():
    hole = [(25, 50), (33, 50), (33, 60), (25, 60)]
    area = Outlines(LAND).within((20, 40, 40, 70), 10, [hole]).area()
    assert area.contains(QPointF(36, 55))
    assert not area.contains(QPointF(31, 55))

"""The art never contradicts the rules, and follows every edit."""

import math
import random
import re
from itertools import combinations

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QSize

from boardwright import export_map
from engine.board import chains, look, themes
from engine.board.hexes import LAYOUTS
from engine.board.model import Course, Label, Place
from engine.board.shapes import Polygon, Text, contains, grown, overlap
from engine.core.errors import BoardwrightError
from engine.formats.mapfile import load_map, save_map
from engine.render.brush import curve_path
from engine.render.painter import RenderOptions
from engine.render.pictures import image_of
from engine.render.scene import LAYERS, build_scene, revised
from engine.render.theme import theme_of
from tests.helpers import board_of, pixels, plain

SCALE = 2
BARE = frozenset({*LAYERS, "marks", "frame"}) - {"terrain"}


def ground(board, theme="atlas"):
    width, height = board.size
    size, options = QSize(round(width * SCALE), round(height * SCALE)), theme_of(board, theme)
    image = image_of(build_scene(board), (0, 0, width, height), size, RenderOptions(options, BARE))
    return pixels(image).astype(int)


def at(image, points):
    x, y = (np.array(points) * SCALE).astype(int).T
    return image[y, x]


def is_water(colors):
    return colors[..., 2] > colors[..., 0] + 15


def centres(board, letters):
    grid = board.grid
    return [grid.centre(cell) for cell in grid.cells() if grid.terrain(cell) in letters]


@pytest.fixture(scope="module")
def anatolia():
    return load_map("anatolia")


@pytest.mark.parametrize("name", ["anatolia", "fennoscandia", "wend-isles"])
def test_every_milepost_and_every_line_between_two_is_on_land(name):
    board = load_map(name)
    grid, image = board.grid, ground(board)
    land = [cell for cell in grid.cells() if grid.is_land(cell)]
    spots = [
        (x + (x2 - x) * share, y + (y2 - y) * share)
        for cell in land
        for x, y in [grid.centre(cell)]
        for near in grid.neighbours(cell)
        for x2, y2 in [grid.centre(near)]
        for share in ((0.15, 0.5) if grid.is_land(near) else (0.12,))
    ]
    assert not is_water(at(image, spots)).any()


def test_a_real_board_has_islands_too_small_for_a_milepost_and_no_white_holes(anatolia):
    image = ground(anatolia)
    assert 0.01 < (~is_water(at(image, centres(anatolia, "~")))).mean() < 0.1
    assert at(image, centres(anatolia, "-")).sum(axis=1).max() < 720


def test_land_and_sea_that_the_maker_paints_over_the_earth_show(anatolia):
    grid, inland, offshore = anatolia.grid, (30, 20), (40, 1)
    spots = [grid.centre(inland), grid.centre(offshore)]
    assert is_water(at(ground(anatolia), spots)).tolist() == [False, True]
    changed = anatolia.with_grid(grid.stamped({inland: "~", offshore: "."}))
    assert is_water(at(ground(changed), spots)).tolist() == [True, False]


@pytest.mark.parametrize("theme", themes.NAMES)
def test_mileposts_stand_out_from_the_darkest_ground(anatolia, theme):
    def light(colors):
        linear = ((np.array(colors) / 255 + 0.055) / 1.055) ** 2.4
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    colors, image = theme_of(anatolia, theme), ground(anatolia, theme)
    for letters, ink, least in ((".a", "ink", 4.5), ("m", "peak", 3)):
        contrast = light(at(image, centres(anatolia, letters))) / light(
            colors.color(ink).getRgb()[:3]
        )
        assert contrast.min() > least


def test_mountains_are_shaded_and_plains_hardly():
    image = ground(board_of(("m" * 8 + "." * 8 + " ") * 8))[20:-20].sum(axis=2)
    assert image[:, 20:120].std() > 3 * image[:, 220:300].std()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", ["river", "lake"])
def test_water_crosses_just_the_lines_that_cost_and_touches_no_milepost(layout, kind):
    chance, board = random.Random(4), plain(22, 16, layout=layout)
    grid, stroke = board.grid, [(x, chance.uniform(25, 110)) for x in range(20, 180, 25)]
    course = Course(kind, "", tuple(chains.snap(grid, stroke)))
    figures = build_scene(board.with_items(course)).drawn[course.id].figures
    outlines = (curve_path(part.shapes[0].points).toFillPolygon() for part in figures)
    water = shapely.union_all(
        [shapely.Polygon([p.toTuple() for p in o]).buffer(0) for o in outlines]
    )
    lines = {(a, b) for a in grid.cells() for b in grid.neighbours(a) if a < b}
    wet = {line for line in lines if water.intersects(shapely.LineString(map(grid.centre, line)))}
    assert wet == set(course.edges)
    assert water.distance(shapely.MultiPoint([grid.centre(c) for c in grid.cells()])) > 1


def widths_at_the_ends(scene, course):
    first, *_, last = (part.shapes[0].points for part in scene.drawn[course.id].figures)
    return math.dist(first[0], first[-3]), math.dist(last[len(last) // 2 - 2], last[len(last) // 2])


def test_a_river_is_thin_at_its_spring_and_wide_where_it_joins_another():
    board = plain(24, 12)
    brook = Course("river", "", tuple(chains.snap(board.grid, [(20, 50), (200, 50)])))
    alone = build_scene(board.with_items(brook))
    assert max(widths_at_the_ends(alone, brook)) < 0.5
    main = Course("river", "", tuple(chains.snap(board.grid, [(200, 50), (215, 90)])))
    spring, mouth = widths_at_the_ends(revised(alone, alone.board.with_items(main)), brook)
    assert spring < 0.5 and mouth > 1.2


def test_a_major_city_on_the_coast_is_still_a_regular_hexagon():
    city = Place("Bay", "major", (2, 2))
    board = board_of("..... ..... ...~~ ..~~~ ..~~~").with_items(city)
    (outline,) = (
        s for s in build_scene(board).drawn[city.id].figures[0].shapes if isinstance(s, Polygon)
    )
    assert [math.dist(p, board.position(city)) for p in outline.points] == pytest.approx([10] * 6)


@pytest.mark.parametrize("name", ["anatolia", "fennoscandia"])
def test_title_legend_and_compass_stand_on_the_board_and_cover_nothing(name):
    scene = build_scene(board := load_map(name))
    boxes = [piece.figure.box for piece in scene.furniture.pieces.values()]
    posts = [board.grid.centre(cell) for cell in board.grid.cells() if board.grid.is_land(cell)]
    others = [part.box for part in scene.figures if part.layer in ("labels", "places")]
    assert len(boxes) == 3 and scene.sheet() == scene.sheet(with_legend=False)
    assert not any(contains(grown(box, 3), post) for box in boxes for post in posts)
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(overlap(box, other) for box in boxes for other in others)


def test_with_no_empty_sea_the_legend_goes_under_the_board():
    scene = build_scene(board := plain(20, 12))
    assert not scene.furniture.pieces and all(p.box[1] > board.size[1] for p in scene.legend)


def test_neighbours_are_named_once_and_the_home_country_is_not(anatolia):
    def names(board):
        shapes = (shape for part in build_scene(board).furniture.fixed for shape in part.shapes)
        return {shape.text for shape in shapes if isinstance(shape, Text)}

    assert {"BULGARIA", "GEORGIA", "SYRIA"} <= (found := names(anatolia)) and "TURKEY" not in found
    assert "GEORGIA" not in names(anatolia.with_items(Label("Georgia", (790, 30))))


def test_the_compass_points_to_the_north_of_a_turned_map(anatolia):
    turned = anatolia.with_table("earth", {**anatolia.table("earth"), "angle": 90.0})
    compass = build_scene(look.with_pinned(turned, "compass", (100, 100))).furniture.pieces[
        "compass"
    ]
    (north,) = (s for s in compass.figure.shapes if isinstance(s, Text) and s.text == "N")
    assert north.centre[0] > 110 and north.centre[1] == pytest.approx(100)


def test_a_look_is_saved_and_a_wrong_one_is_named(tmp_path):
    board = look.with_pinned(look.with_look(plain(4, 4), theme="old-map"), "title", (10, 12.5))
    save_map(board, path := tmp_path / "a.toml")
    assert load_map(path).table("look") == {"theme": "old-map", "title_xy": (10, 12.5)}
    path.write_text(path.read_text().replace("12.5", "12.5, 3"))
    with pytest.raises(BoardwrightError, match=r"line \d+, in \[look\]: title_xy must be two"):
        load_map(path)


def test_an_svg_cuts_the_land_along_the_coast_and_not_in_steps(tmp_path):
    export_map(load_map("wend-isles"), tmp_path / "a.svg")
    clips = re.findall(
        r'<clipPath.*?d="(M[^"]*)"', (tmp_path / "a.svg").read_text("utf-8"), re.DOTALL
    )
    across = [float(x) % 1 for x in re.findall(r"L([\d.]+),", max(clips, key=len))]
    assert len(set(across)) > 100


def test_a_board_of_loose_hexes_has_a_compass_only_if_it_is_turned(anatolia):
    board = load_map("switzerland")
    turned = board.with_table("earth", {**anatolia.table("earth"), "angle": 30.0})
    assert ["compass" in build_scene(b).furniture.pieces for b in (board, turned)] == [False, True]

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely

from engine.board.drawn_land import drawn_land_of
from engine.board.grid import Grid
from engine.board.model import Map
from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.editing.resize import Margins, resize
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text
from engine.generate.invented.geography import Geography
from engine.generate.invented.naming import Namer
from engine.generate.invented.recipe import SHAPES, STYLES, Sketch, World
from engine.generate.request import Request, generate_map, request_of

WORLD = World("continent", "warm", "latin")
ISLE = Grid(
    "flat",
    12.0,
    ("~" * 30,) * 2 + ("~~" + "." * 12 + "ma" + "." * 12 + "~~",) * 18 + ("~" * 29 + "-",) * 2,
)


@cache
def drafted(game: str, roll: str = "") -> Map:
    world = WORLD.rolled(roll) if roll else WORLD
    return generate_map(Request(game, seed=4, size=0.3, world=world))


@cache
def geography(shape: str, roll: str) -> Geography:
    return Geography(replace(WORLD, shape=shape).rolled(roll), 4, 1, is_exact=False)


def reread(board: Map) -> Map:
    return parse_map(map_text(board, Path()), "the draft", Path())


@pytest.mark.parametrize("game", ["crayon", "travel", "18xx", "settlers"])
def test_every_game_gets_a_sound_map_that_is_not_on_earth(game: str) -> None:
    board = reread(drafted(game))
    assert [p.message for p in check_map(board) if p.severity == "error"] == []
    assert board.places and "earth" not in board.tables


def test_a_map_remembers_the_request_that_gives_the_same_file() -> None:
    board = drafted("crayon", "names")
    request = request_of(reread(board))
    assert request
    assert map_text(generate_map(request), Path()) == map_text(board, Path())


@pytest.mark.parametrize("shape", SHAPES)
def test_rivers_run_downhill_to_the_sea_or_into_another(shape: str) -> None:
    world = geography(shape, "")
    dry, rivers = world.land.dry, world.water.rivers
    assert len(rivers) > 10
    for river in rivers:
        (x, y), (end_x, end_y) = np.rint(river.coords)[[0, -1]].astype(int)
        assert world.water.heights[y, x] >= world.water.heights[end_y, end_x]
        others = shapely.MultiLineString([other for other in rivers if other is not river])
        assert not dry[end_y, end_x] or others.distance(shapely.Point(end_x, end_y)) < 1.5
    assert not (dry[0].any() or dry[-1].any() or dry[:, 0].any() or dry[:, -1].any())


def test_the_largest_cities_stand_low_and_by_water() -> None:
    world = geography("continent", "")
    largest = world.sites[:20]
    assert sum(site.setting in ("coast", "river") for site in largest) >= 15
    assert all(world.water.heights[site.y, site.x] < 1000 for site in largest)


def test_a_roll_keeps_the_layers_before_it() -> None:
    first, mountains, rivers = (geography("continent", n) for n in ("", "mountains", "rivers"))
    assert (first.land.dry == mountains.land.dry).all() and (first.ranges != mountains.ranges).any()
    assert (first.ranges == rivers.ranges).all() and first.water.rivers != rivers.water.rivers


def test_names_goods_and_realms_are_rolled_alone() -> None:
    first, names, goods = (drafted("crayon", roll) for roll in ("", "names", "goods"))

    realms = drafted("crayon", "realms")
    assert realms.places == first.places and realms.zones != first.zones

    def told(board: Map) -> tuple[object, object, object]:
        places = board.places
        return [p.at for p in places], [p.name for p in places], [p.fields for p in places]

    assert first.grid == names.grid == goods.grid
    assert [a == b for a, b in zip(told(first), told(names), strict=True)] == [True, False, True]
    assert [a == b for a, b in zip(told(first), told(goods), strict=True)] == [True, True, False]


@pytest.mark.parametrize("style", STYLES)
def test_a_style_has_names_for_a_large_world(style: str) -> None:
    namer = Namer(WORLD.chance(1, "names"))
    names = [namer.name(style, kind) for kind in ("plain", "coast", "river", "hill") * 400]
    assert len(set(names)) == len(names) and max(map(len, names[:200])) <= 18


def test_a_sketch_keeps_its_cells_and_gets_the_rest() -> None:
    request = Request("crayon", world=replace(WORLD, sketch=Sketch(ISLE, "crayon")))
    board = generate_map(request)
    grid = board.grid
    assert grid and (grid.layout, grid.size_mm, grid.width, grid.height) == ("flat", 12, 30, 22)
    built_up = {cell for place in board.places if place.at for cell in grid.within(1, place.at)}
    for cell in set(grid.cells()) - built_up:
        was, now = ISLE.terrain(cell), grid.terrain(cell)
        assert now == was or (was == "." and now in "sdf")
    assert board.cards and any(course.kind == "river" for course in board.edges)
    assert request_of(reread(board)) == request


def test_an_18xx_world_has_ports_overseas() -> None:
    assert sum(detail.fields.get("color") == "red" for detail in drafted("18xx").hexes) >= 2


def test_a_travel_board_names_the_realms_that_its_cards_speak_of() -> None:
    board = drafted("travel")
    realms = {card.fields["country"] for card in board.cards if card.deck == "destination"}
    assert len(realms) > 1 and realms <= {label.text for label in board.labels}


def test_islands_in_an_inland_sea_are_drawn() -> None:
    lake = "." * 5 + "~" * 30 + "." * 5
    isles = "." * 5 + "~" * 5 + "." * 8 + "~" * 4 + "." * 8 + "~" * 5 + "." * 5
    half = ("." * 40,) * 5 + (lake,) * 7 + (isles,) * 4
    sketch = Sketch(Grid("pointy", 10.0, half + half[::-1]))
    board = generate_map(Request("travel", size=0.3, world=replace(WORLD, sketch=sketch)))
    drawn = drawn_land_of(board)
    assert drawn
    land, lakes = (
        shapely.union_all([shapely.Polygon(ring).buffer(0) for ring in drawn.shapes[kind]])
        for kind in ("land", "lakes")
    )
    assert len(shapely.get_parts(land - lakes)) == len(drawn.shapes["land"]) >= 3
    assert all((land - lakes).distance(shapely.Point(place.xy)) < 2 for place in board.places)


def test_a_board_with_no_grid_carries_its_coasts_through_a_resize() -> None:
    board = drafted("travel")
    before, after = (drawn_land_of(b) for b in (board, resize(board, Margins(left=30), "")))
    assert before and after
    x, y = before.shapes["land"][0][0]
    assert after.shapes["land"][0][0] == pytest.approx((x + 30, y))


@pytest.mark.parametrize("text", ['"1,2 3"', '"1,2 3,4"', '"1,2 3,4 nan,1"', "5"])
def test_a_broken_outline_is_refused_with_its_line(text: str) -> None:
    typed = f'format = 1\ntitle = "A"\ngame = "travel"\n[drawn_land]\nland = [{text}]\n'
    with pytest.raises(BoardwrightError, match=r"line 5, in \[drawn_land\]: land must be"):
        parse_map(typed, "a.toml", Path())


@pytest.mark.parametrize(
    ("world", "said"),
    [
        (World(names="norze"), 'Did you mean "norse"'),
        (World(rolls={"river": 1}), 'Did you mean "rivers"'),
        (World(sketch=Sketch(ISLE.replaced(".", "~").replaced("ma", "~~"))), "has no land"),
        (World(sketch=Sketch(Grid("pointy", 10, ("~..~",) * 4), "crayon")), "Paint more land"),
    ],
)
def test_what_cannot_be_invented_is_refused(world: World, said: str) -> None:
    with pytest.raises(BoardwrightError, match=said):
        generate_map(Request("crayon", world=world))

import math
from dataclasses import replace
from itertools import combinations

import pytest

from boardwright import check_map, load_map, print_map
from engine.board.hexes import Hexes
from engine.board.model import HexDetail
from engine.board.shapes import Circle, Text, contains, grown
from engine.components.decks import GROUPS, piece_sets
from engine.formats.boxes import find_box
from engine.games.rails18xx import board_art, drawing
from engine.games.rails18xx.laying.upgrades import upgrades_of
from engine.games.rails18xx.layout import TRACK_WIDTH, layout_of
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import standard, supply
from engine.games.rails18xx.track import NODE
from engine.plugin.options import resolve_options
from engine.plugin.registry import game_named
from engine.render.figures import box_of
from engine.render.scene import build_scene, changes, revised, with_labels_placed
from tests.helpers import pdf_text


@pytest.fixture(scope="module")
def swiss():
    return load_map("switzerland")


@pytest.mark.parametrize("layout", ["flat", "pointy"])
def test_track_ends_in_the_middle_of_the_side_that_it_names(layout):
    hexes, cell = Hexes(layout, 38), (3, 3)
    for tile in standard().values():
        for path in tile.track.paths:
            points = drawing.path_points(tile.track, path, hexes.centre(cell), 38, hexes.flat)
            for end, point in ((path.a, points[0]), (path.b, points[-1])):
                if end < NODE:
                    wanted = hexes.edge_middle((cell, hexes.sides(cell)[end]))
                else:
                    wanted = drawing.node_point(
                        tile.track, end - NODE, hexes.centre(cell), 38, hexes.flat
                    )
                assert point == pytest.approx(wanted, abs=1e-6), tile.name


@pytest.mark.parametrize("flat", [True, False])
def test_revenue_circles_cover_nothing_on_any_standard_tile(flat):
    for tile in standard().values():
        for turns in range(3):
            track = tile.track.rotated(turns)
            shapes = drawing.hex_shapes(Hex(tile.color, track), (0, 0), 2, flat, ground=False)
            discs = [
                (complex(*s.centre), s.radius) for s in shapes if isinstance(s, Circle) and s.pen
            ]
            figures = [disc for disc in discs if disc[1] == 0.175]
            assert len(figures) == sum(node.kind != "junction" for node in track.nodes)
            steps = [step for line in layout_of(track, flat).lines for step in line]
            for at, radius in figures:
                assert min(abs(at - step) for step in steps) > radius + TRACK_WIDTH / 2, tile.name
                assert abs(at) + radius < 2 / math.sqrt(3)
            for (one, r1), (other, r2) in combinations(discs, 2):
                assert abs(one - other) >= r1 + r2 - 1e-6, tile.name


def test_the_red_border_runs_wherever_a_foreign_hex_meets_one_at_home(swiss):
    grid, abroad = swiss.grid, position_of(swiss).countries
    home = [cell for cell in grid.cells() if grid.terrain(cell) != "-" and cell not in abroad]
    wanted = sum(other in abroad for cell in home for other in grid.neighbours(cell))
    pens = [getattr(part.shapes[0], "pen", None) for part in board_art.ornaments(swiss)]
    assert sum(bool(pen) and pen.color == board_art.BORDER[0].color for pen in pens) == wanted > 80


def test_laying_a_tile_repaints_only_around_it_and_gives_the_same_picture(swiss):
    cell = swiss.place("Bern").at
    laid = {
        "color": "beige",
        "track": str(standard()["CH3"].track),
        "tokens": [["SBB"]],
        "early": True,
    }
    after = swiss.with_items(replace(swiss.details[cell], fields=laid))
    before = build_scene(swiss)
    now = with_labels_placed(revised(before, after))
    assert set(now.figures) == set(build_scene(after).figures)
    boxes = changes(before, now)
    assert boxes and all(math.dist(box[:2], swiss.grid.centre(cell)) < 38 for box in boxes)


def test_faulty_notation_shows_as_a_question_mark(swiss):
    (shape,) = board_art.draw_hex(HexDetail((5, 5), fields={"track": "path=a:9"}), swiss)
    assert isinstance(shape, Text) and shape.text == "?"


def test_switzerland_is_sound_and_every_tile_of_it_can_come_into_play(swiss):
    assert check_map(swiss) == []
    reached, waiting = set(), [Hex(), *position_of(swiss).hexes.values()]
    while waiting:
        fresh = [t for t in upgrades_of(waiting.pop(), supply(swiss)) if t.name not in reached]
        reached |= {tile.name for tile in fresh}
        waiting += fresh
    assert reached == set(supply(swiss))


def test_the_pieces_follow_the_maps_tables(swiss):
    sets = {made.name: made for made in piece_sets(swiss, GROUPS)}
    assert sets["tiles"].count == sum(tile.count for tile in supply(swiss).values())
    assert min(sets["tiles"].cut[1:]) == 38
    assert sets["shares"].count == 8 * 9 + 5
    assert sum(int(note.keys[0]) * note.count for note in sets["money"].pieces) >= 12_000
    faults = []
    print_map(swiss, "a.pdf", what="all", warn=faults.append)
    text = " ".join(pdf_text("a.pdf").split())
    assert faults == []
    for wanted in ("4 free, 6 at CHF 60, 6 at CHF 120", "CHF 1,050", "Becomes 7, 8, 9", "Bern G13"):
        assert wanted in text


def test_a_terrains_cost_is_shown_and_paid_where_a_hex_has_none_of_its_own(swiss):
    board = swiss.with_table("terrains", {".": {"cost": 7}, "a": {"cost": 9}})
    cells = [(7, 5), swiss.place("Bern").at, swiss.place("Gotthard").at]
    assert [position_of(board).at(cell).track.cost for cell in cells] == [7, 7, 2]
    texts = [s for part in build_scene(board).figures for s in part.shapes if isinstance(s, Text)]
    priced = {board.grid.cell_at(text.centre) for text in texts if text.text == "7"}
    assert priced >= set(cells[:2]) and cells[2] not in priced


def test_the_18ch_box_has_switzerlands_figures(swiss):
    game = game_named("18xx")
    boxed, mapped = (
        resolve_options(game, None, find_box("18CH").rules),
        resolve_options(game, swiss, {}),
    )
    for key in ("trains", "phases", "privates", "market", "shared_cash"):
        assert boxed[key] == mapped[key]


@pytest.mark.parametrize("name", ["Ely", "Morehead City", "Saint Agnes Harbour"])
def test_a_name_of_any_length_keeps_clear_of_the_revenues(name):
    track = "offboard=revenue:yellow_10|brown_40;path=a:1,b:_0;path=a:2,b:_0"
    board = load_map("switzerland")
    place = replace(board.places[0], name=name)
    detail = HexDetail(place.at, fields={"color": "red", "track": track})
    scene = build_scene(replace(board, places=(place,), hexes=(detail,), labels=()))
    words = [box_of(s) for part in scene.captions[place.id] for s in part.shapes]
    shapes = [s for part in scene.drawn[detail.id].figures for s in part.shapes]
    figures = [s.centre for s in shapes if isinstance(s, Text) and s.text in ("10", "40")]
    assert words and len(figures) == 2
    assert not any(contains(grown(box, 1), figure) for box in words for figure in figures)

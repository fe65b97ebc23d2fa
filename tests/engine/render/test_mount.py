"""The framed sheet under a board of separate hexes."""

import pytest

from boardwright import export_map, load_map, print_map
from engine.board.grid import Grid
from engine.board.look import with_look
from engine.board.model import Map
from engine.components.pages import MAX_SHEET_MM
from engine.render.printing import Printout
from engine.render.scene import build_scene
from engine.render.theme import usual_theme
from tests.helpers import pdf_pixels, pixels


def tinted_share(picture):
    tint = usual_theme().color("tiles.mount").getRgb()[:3]
    return (abs(picture[..., :3].astype(int) - tint).max(axis=-1) <= 1).mean()


@pytest.mark.parametrize("name", ["switzerland", "plain-island"])
@pytest.mark.parametrize("frame", [True, False])
def test_a_picture_of_hexes_has_no_white_corners_unless_its_frame_is_off(tmp_path, name, frame):
    export_map(with_look(load_map(name), frame=frame), tmp_path / "a.png", width=500)
    picture = pixels(tmp_path / "a.png")
    white = (picture[..., :3] == 255).all(axis=-1).mean()
    assert (tinted_share(picture) > 0.25, white < 0.05) == (frame, frame)


@pytest.mark.parametrize(("paper", "is_mounted"), [("single", True), ("a4", False)])
def test_a_poster_is_mounted_and_pages_with_gaps_between_them_are_not(tmp_path, paper, is_mounted):
    print_map(load_map("plain-island"), tmp_path / "a.pdf", paper=paper)
    page = pdf_pixels(tmp_path / "a.pdf", 1 if paper == "single" else 2, dpi=30)
    assert (tinted_share(page) > 0.02) == is_mounted


@pytest.mark.parametrize("name", ["switzerland", "saxony", "plain-island"])
@pytest.mark.parametrize("paper", ["a4", "letter", "a3"])
@pytest.mark.parametrize("full_rectangle", [True, False])
def test_the_mount_never_costs_a_page(name, paper, full_rectangle):
    def pages(frame):
        scene = build_scene(with_look(load_map(name), frame=frame))
        return len(Printout(scene, paper, "overlap", "color", True, full_rectangle).all_pages)

    assert pages(frame=True) == pages(frame=False)


def test_a_board_that_only_just_fits_the_largest_sheet_goes_without_its_mount():
    board = Map("Vast", "settlers", Grid("pointy", 100.0, ("f" * 50,)))
    printout = Printout(build_scene(board), "single", "overlap", "color", False)
    assert 5000 < printout.plan.paper[0] <= MAX_SHEET_MM and "frame" in printout.options.hidden

"""Every PDF here is read back by poppler and measured."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainterPath

from boardwright import load_map
from engine.board.hexes import LAYOUTS
from engine.board.look import with_look
from engine.board.model import Label, Place
from engine.components.imposition import PAPERS
from engine.components.pages import BOTTOM_MM, JOINS, SIDE_MM, TOP_MM, plan_pages
from engine.core.errors import BoardwrightError
from engine.render.brush import Brush
from engine.render.print.job import print_map
from engine.render.printing import Printout, painting_in_mm, pdf_file
from engine.render.scene import build_scene
from engine.render.theme import usual_theme
from tests.helpers import AWKWARD_NAMES, board_of, pdf_pages, pdf_pixels, pdf_text, plain, poppler


def centre_of(dark, near, reach):
    """The middle of the dark pixels around a guess."""
    x, y = round(near[0]), round(near[1])
    rows, columns = np.nonzero(dark[y - reach : y + reach, x - reach : x + reach])
    return x - reach + columns.mean(), y - reach + rows.mean()


@pytest.mark.parametrize("paper", ["a4", "letter", "a3", "single"])
@pytest.mark.parametrize(("layout", "size_mm"), [("pointy", 10.0), ("flat", 38.0)])
def test_mileposts_lie_at_true_size_on_paper(tmp_path, paper, layout, size_mm):
    count = int(160 / size_mm)
    board = with_look(plain(count, count, layout=layout, size_mm=size_mm), frame=False)
    assert print_map(board, tmp_path / "a.pdf", paper=paper, legend=False) == 1
    (page,) = Printout(build_scene(board), paper, "overlap", "color", False).plan.pages
    dark = pdf_pixels(tmp_path / "a.pdf", 1, dpi=254).sum(axis=2) < 300
    found = {}
    for cell in ((0, 0), (count - 1, 0), (0, count - 1)):
        x, y = board.grid.centre(cell)
        guess = (x - page.box[0] + SIDE_MM) * 10, (y - page.box[1] + TOP_MM) * 10
        found[cell] = centre_of(dark, guess, round(size_mm * 3))
    for cell in list(found)[1:]:
        true = math.dist(board.grid.centre((0, 0)), board.grid.centre(cell))
        assert math.dist(found[0, 0], found[cell]) / 10 == pytest.approx(true, rel=0.001)


@pytest.mark.parametrize("radius", [2, 12])
def test_a_wash_keeps_within_an_eighth_of_a_millimetre_of_its_curve(tmp_path, radius):
    (disc := QPainterPath()).addEllipse(QPointF(15, 15), radius, radius)
    with pdf_file(tmp_path / "a.pdf", (30, 30), "") as pdf, painting_in_mm(pdf) as painter:
        Brush(painter, usual_theme()).fill(disc, QColor("black"))
    dark = pdf_pixels(tmp_path / "a.pdf", 1, dpi=1016).sum(axis=2) < 380
    away = np.hypot(*(np.indices(dark.shape) + 0.5) / 40 - 15) - radius
    assert dark[away < -0.125].all() and not dark[away > 0.125].any()


def test_the_ruler_is_100_mm_and_all_but_the_tints_of_the_land_is_vector(tmp_path, board):
    print_map(board, tmp_path / "a.pdf")
    dark = pdf_pixels(tmp_path / "a.pdf", 1, dpi=254).sum(axis=2) < 500
    ticks = np.flatnonzero(dark[2970 - 103, :1125])
    assert (ticks[-1] - ticks[0]) / 10 == pytest.approx(100, abs=0.2)
    assert len(poppler("pdfimages", "-list", tmp_path / "a.pdf").splitlines()[2:]) == 1
    fonts = poppler("pdffonts", tmp_path / "a.pdf").splitlines()[2:]
    assert fonts and all("Noto" in font and " yes " in font for font in fonts)


def test_names_and_costs_are_text_once_each(tmp_path, board):
    board = board.with_table("rules", {"river_cost": 7}).with_table("terrains", {"m": {"cost": 9}})
    print_map(board.with_items(Place("Sheffield", "small", (6, 6))), tmp_path / "a.pdf")
    text = " ".join(pdf_text(tmp_path / "a.pdf").split())
    assert [text.count(name) for name in ("Aldport", "Crown", "Sheffield", "East")] == [1] * 4
    assert "River +$7" in text and "Mountain $9" in text and "Desert" not in text


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_is_shown_as_typed_and_nothing_else_moves(tmp_path, name):
    def printed(middle):
        board = plain(16, 16, Place(middle, "small", (8, 8)), Place("Witness", "small", (2, 2)))
        print_map(board, tmp_path / "a.pdf", legend=False)
        ((size, words),) = pdf_pages(tmp_path / "a.pdf")
        return size, words

    (size, words), (usual_size, usual) = printed(name), printed("Usual")
    assert name.replace(" ", "") in "".join(word for word, _ in words)
    assert all(box[0] > 20 and box[2] < 190 for word, box in words if word in name)
    assert (size, dict(words)["Witness"]) == (usual_size, dict(usual)["Witness"])


def test_twenty_loose_pages_name_the_game_their_place_and_their_neighbours(tmp_path):
    assert print_map(plain(70, 140, letter="~"), "a.pdf", legend=False, full_rectangle=True) == 21
    overview, *pages = pdf_text(tmp_path / "a.pdf").split("\f")[:-1]
    for index, text in enumerate(pages):
        (row, column), text = divmod(index, 4), " ".join(text.split())
        assert "Test" in text and f"row {'ABCDE'[row]}, column {column + 1}" in text
        assert f"{'ABCDE'[row]}{column + 1}" in overview
        for word, r, c in (
            ("Above", row - 1, column),
            ("Below", row + 1, column),
            ("Left", row, column - 1),
            ("Right", row, column + 1),
        ):
            exists = 0 <= r < 5 and 0 <= c < 4
            assert f"{word}: {'ABCDE'[r]}{c + 1}" in text if exists else word not in text


@pytest.mark.parametrize(("join", "shared"), [("overlap", 10), ("butt", 0)])
def test_neighbouring_pages_join_without_a_gap(tmp_path, join, shared):
    board = plain(30, 25, Label("Seam", (152.5, 100), 14))
    assert print_map(board, tmp_path / "a.pdf", join=join, legend=False) == 3
    left, right = (dict(words)["Seam"] for _, words in pdf_pages(tmp_path / "a.pdf")[1:])
    assert left[0] - right[0] == pytest.approx(210 - 2 * SIDE_MM - shared, abs=0.05)
    assert left[1] == pytest.approx(right[1], abs=0.05)


@given(
    st.floats(20, 1500), st.floats(20, 1500), st.sampled_from(list(PAPERS)), st.sampled_from(JOINS)
)
def test_pages_cover_any_board_with_the_fewest_sheets(width, height, paper, join):
    plan = plan_pages((0, 0, width, height), paper, join, lambda box: False)

    def needed(across, down):
        steps = across - 2 * SIDE_MM - plan.overlap, down - TOP_MM - BOTTOM_MM - plan.overlap
        return math.prod(
            math.ceil((side - plan.overlap) / step - 1e-9)
            for side, step in zip((width, height), steps, strict=True)
        )

    assert len(plan.pages) == min(needed(*PAPERS[paper]), needed(*PAPERS[paper][::-1]))
    first, last = plan.pages[0].box, plan.pages[-1].box
    assert max(first[:2]) <= 1e-6 and last[2] >= width - 1e-6 and last[3] >= height - 1e-6
    assert min(first[2], first[3]) >= 20 - 1e-6  # no page is a mere sliver


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_board_just_wider_than_a_page_loses_nothing_at_its_rim(tmp_path, layout):
    columns = 19 if layout == "pointy" else 22
    rim = [Place("First", "major", (0, 0)), Place("Last", "major", (columns - 1, 23))]
    pages = print_map(plain(columns, 24, *rim, layout=layout), tmp_path / "a.pdf", legend=False)
    assert pages == 3
    words = [(w, box) for size, words in pdf_pages(tmp_path / "a.pdf") for w, box in words]
    assert all(
        box[0] > SIDE_MM and box[1] > TOP_MM for word, box in words if word in ("First", "Last")
    )
    assert {"First", "Last"} <= {word for word, _ in words}


def test_pages_with_no_cell_are_left_out(tmp_path):
    l_shaped = board_of(("." * 15 + "-" * 18 + " ") * 35 + ("." * 33 + " ") * 20)
    assert print_map(l_shaped, tmp_path / "a.pdf", legend=False) == 4
    assert "A2" not in pdf_text(tmp_path / "a.pdf")


@pytest.mark.parametrize(("rows_left_out", "has_frame"), [(35, False), (5, True)])
def test_a_frame_is_printed_whole_or_not_at_all(tmp_path, rows_left_out, has_frame):
    rows = ("." * 15 + "-" * 18 + " ") * rows_left_out + ("." * 33 + " ") * (55 - rows_left_out)
    board = board_of(rows)
    print_map(board, tmp_path / "a.pdf", legend=False)
    first = Printout(build_scene(board), "a4", "overlap", "color", False).plan.pages[0].box
    x, y = (round(mm * 10) for mm in (170 - first[0] + SIDE_MM, TOP_MM - first[1]))
    assert (pdf_pixels(tmp_path / "a.pdf", 2, dpi=254)[y - 4 : y + 6, x] < 120).any() == has_frame


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["saxony", "plain-island"])
def test_every_page_of_a_ragged_board_shows_some_of_it(tmp_path, name, paper):
    pages = print_map(load_map(name), tmp_path / "a.pdf", paper=paper)
    for page in range(2, pages + 1):
        inside = pdf_pixels(tmp_path / "a.pdf", page, dpi=25.4)[14:-18, 12:-12]
        assert (inside < 250).any(), page


def test_a_legend_that_would_cost_pages_goes_on_the_overview(tmp_path):
    assert print_map(plain(30, 30), tmp_path / "a.pdf") == 3
    assert ["Clear" in page for page in pdf_text(tmp_path / "a.pdf").split("\f")[:3]] == [
        True,
        False,
        False,
    ]


def test_chosen_pages_alone_are_printed(tmp_path):
    assert print_map(plain(40, 60), tmp_path / "a.pdf", pages=["b2"]) == 1
    assert "row B, column 2" in pdf_text(tmp_path / "a.pdf")
    with pytest.raises(BoardwrightError, match='no page called "Z9"'):
        print_map(plain(40, 60), tmp_path / "a.pdf", pages=["Z9"])


def test_ink_saving_uses_far_less_ink(tmp_path, board):
    ink = {}
    for theme in ("color", "ink-saving"):
        print_map(board, tmp_path / "a.pdf", theme=theme, legend=False)
        ink[theme] = (255 - pdf_pixels(tmp_path / "a.pdf", 1, dpi=40)).sum()
    assert ink["ink-saving"] < ink["color"] * 0.4


@pytest.mark.parametrize(
    ("paper", "says"), [("single", "limit of 5,080 mm"), ("a4", "limit of 2,000 pages")]
)
def test_a_board_too_large_for_paper_is_refused(tmp_path, paper, says):
    with pytest.raises(BoardwrightError, match=says):
        print_map(plain(100, 100, size_mm=500), tmp_path / "a.pdf", paper=paper)
    assert list(tmp_path.iterdir()) == []


def test_a_title_beside_loose_hexes_costs_no_page():
    scene = build_scene(load_map("plain-island"))
    pages = [
        Printout(scene, "a4", "overlap", "color", legend).plan.pages for legend in (True, False)
    ]
    assert scene.furniture.pieces and len(pages[0]) == len(pages[1])

"""Which paper a PDF is for, how it asks to be printed, and which pages it spares."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from boardwright import load_map, new_game, print_map, save_map
from engine.board.model import Label, Link, Place
from engine.board.shapes import contains
from engine.components.pages import JOINS, plan_pages
from engine.components.settings import with_settings
from tests.helpers import asks_actual_size, board_of, pdf_pages, pdf_text

LETTER, A4 = [215.9, 279.4], [210, 297]
PDF_COMMANDS = [
    ("print", "wend-isles"),
    ("print", "wend-isles", "--what", "tiles"),
    ("playtest", "wend-isles", "--games", 1, "--cores", 1),
    ("game", "export", "a.game"),
]


def paper_of(path):
    return pytest.approx(sorted(pdf_pages(path)[0][0]), abs=0.3)


@pytest.mark.parametrize("command", PDF_COMMANDS)
def test_every_pdf_is_on_the_locales_paper_and_asks_for_actual_size(cli, monkeypatch, command):
    new_game("a.game", ["Ann"], rules="crayon").close()
    monkeypatch.setenv("LC_PAPER", "en_US.UTF-8")
    assert cli(*command, "-o", "a.pdf")[0] == 0
    assert paper_of("a.pdf") == LETTER and asks_actual_size("a.pdf")
    assert cli(*command, "-o", "a.pdf", "--paper", "a4")[0] == 0 and paper_of("a.pdf") == A4


def test_a4_chosen_in_the_window_holds_in_a_letter_country(cli, monkeypatch, board):
    monkeypatch.setenv("LC_ALL", "en_CA.UTF-8")
    save_map(with_settings(board, {"paper": "a4"}), "a.toml")
    assert "on A4" in cli("print", "a.toml", "-o", "a.pdf")[1] and paper_of("a.pdf") == A4


def coast(*items):
    """Two pages by two of A4, with land on the left ones only."""
    return board_of(("." * 10 + "~" * 23 + " ") * 55, *items)


def names_in(path):
    return re.findall(r"(\w\d) · row", pdf_text(path))


def test_bare_sea_gets_no_page_and_no_page_names_it():
    assert print_map(coast(), "a.pdf", legend=False) == 3
    assert names_in("a.pdf") == ["A1", "B1"]
    text = " ".join(pdf_text("a.pdf").split())
    assert "Below: B1" in text and "Right:" not in text and "A2" not in text
    assert "on 2 pages" in text and "any side that names no neighbour" in text


def test_the_full_rectangle_has_them_all(cli):
    save_map(coast(), "a.toml")
    cli("print", "a.toml", "-o", "a.pdf", "--no-legend", "--full-rectangle")
    assert names_in("a.pdf") == ["A1", "A2", "B1", "B2"] and "Right:" in pdf_text("a.pdf")


def test_sea_with_a_label_or_a_ferry_is_not_bare():
    print_map(coast(Label("Deep Sea", (270, 400))), "a.pdf", legend=False)
    assert names_in("a.pdf") == ["A1", "B1", "B2"]
    ports = Place("West", "small", (1, 2)), Place("East", "small", (48, 2))
    strait = board_of(("..." + "~" * 44 + "... ") * 25, *ports)
    print_map(strait, "a.pdf", legend=False)
    without = names_in("a.pdf")
    print_map(strait.with_items(Link("ferry", ("West", "East"))), "a.pdf", legend=False)
    assert (without, names_in("a.pdf")) == (["A1", "A3"], ["A1", "A2", "A3"])


def test_a_board_with_no_grid_spares_open_ocean_but_not_land():
    world = load_map("world")
    empty = replace(world, places=(), links=(), labels=(), zones=(), cards=())
    inland = print_map(empty, "a.pdf", legend=False)
    assert 6 < inland <= print_map(empty, "a.pdf", legend=False, full_rectangle=True)


@given(
    st.lists(st.tuples(st.floats(1, 899), st.floats(1, 899)), min_size=1), st.sampled_from(JOINS)
)
def test_whatever_is_on_the_board_is_on_a_page(spots, join):
    def is_blank(box):
        return not any(contains(box, spot) for spot in spots)

    plan = plan_pages((0, 0, 900, 900), "a4", join, is_blank)
    assert all(any(contains(page.box, spot) for page in plan.pages) for spot in spots)
    assert not any(is_blank(page.box) for page in plan.pages)


@pytest.mark.parametrize(
    ("name", "kept"), [("wend-isles", "Train cards"), ("switzerland", "Charters")]
)
def test_one_flag_leaves_out_the_money_and_the_contents_say_so(cli, name, kept):
    whole = ("print", name, "-o", "a.pdf", "--what", "all", "--json")
    assert cli(*whole)[1]["pages"] - cli(*whole, "--no-optional")[1]["pages"] >= 5
    contents, rest = pdf_text("a.pdf").split("\f", 1)
    assert re.search(r"Left out\s+Money", contents) and kept in rest and "Money" not in rest


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ("poker", (825, 1125)),
        ("bridge", (750, 1125)),
        ("mini", (600, 825)),
        ("tarot", (900, 1500)),
        ("square", (900, 900)),
    ],
)
def test_a_card_for_a_shop_has_the_pixels_that_the_manual_gives(cli, map_file, size, pixels):
    cli("cards", map_file, "-o", "out", "--card-size", size)
    assert {QImage(str(path)).size().toTuple() for path in Path("out").iterdir()} == {pixels}

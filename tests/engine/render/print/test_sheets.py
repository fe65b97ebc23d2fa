"""Every sheet here is read back by poppler and measured."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from boardwright import BoardwrightError, print_map
from engine.board.model import Card, Place
from engine.board.shapes import bounds, overlap
from engine.components.imposition import PAPERS, impose
from engine.components.settings import card_cut, settings_of
from engine.plugin.pieces import SIZES, Cut, hex_cut
from tests.helpers import (
    AWKWARD_NAMES,
    board_of,
    pdf_pages,
    pdf_pixels,
    pdf_text,
    plain,
    poppler,
    run,
)

WHOLE = {"x": 0, "y": 0, "width": 63.5, "height": 88.9}
# A word in the middle of each side, and one near the top to tell which way is up.
MARKED = {
    side: [
        {"text": f"{word}{{title}}", **WHOLE},
        {"text": f"{top}{{title}}", **WHOLE, "height": 20},
    ]
    for side, word, top in (("front", "F", "U"), ("back", "B", "V"))
}


def deck(count, template=None, /, **fields):
    cards = (Card("mine", fields={"title": f"x{n}", **fields}) for n in range(1, count + 1))
    return plain(6, 6, *cards).with_table("templates", {"mine": template} if template else {})


def centres(page):
    return {word: ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) for word, box in page[1]}


def extent(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / 10


def is_red(image):
    return (image[..., 0] > 200) & (image[..., 1] < 120)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "sheets"), [(9, 1), (10, 2), (18, 2)])
def test_nine_to_a_sheet_and_every_card_once(paper, count, sheets):
    assert print_map(deck(count), "a.pdf", what="cards", paper=paper) == sheets
    found = re.findall(r"\bx(\d+)", pdf_text("a.pdf"))
    assert sorted(map(int, found)) == list(range(1, count + 1))
    assert len(pdf_pages("a.pdf")) == sheets


@pytest.mark.parametrize("paper", ["a4", "letter", "a3"])
@pytest.mark.parametrize("cuts", ["shared", "marks"])
@pytest.mark.parametrize("sides", ["long-edge", "short-edge", "fold"])
def test_every_back_lies_behind_its_own_front_the_same_way_up(paper, cuts, sides):
    print_map(deck(10, MARKED), "a.pdf", what="cards", paper=paper, sides=sides, cuts=cuts)
    pages, seen = pdf_pages("a.pdf"), 0
    pairs = (
        zip(pages, pages, strict=True)
        if sides == "fold"
        else zip(pages[::2], pages[1::2], strict=True)
    )
    for front, back in pairs:
        (width, height), fronts, backs = front[0], centres(front), centres(back)
        for word, (x, y) in fronts.items():
            if re.fullmatch(r"[FU]x\d+", word):
                behind = (x, height - y) if sides == "short-edge" else (width - x, y)
                partner = {"F": "B", "U": "V"}[word[0]] + word[1:]
                # Qt rounds the page to whole points.
                assert backs[partner] == pytest.approx(behind, abs=0.2)
                seen += 1
    assert seen == 20


@pytest.mark.parametrize(
    ("size", "wanted"), [*((n, c[1:]) for n, c in SIZES.items()), ("50,5 x 71", (50.5, 71))]
)
def test_a_card_is_cut_at_its_true_size(size, wanted):
    board = deck(1, {"ground": "#ff0000", "front": []})
    print_map(board, "a.pdf", what="cards", card_size=size, bleed_mm=0)
    left, top, right, bottom = extent(is_red(pdf_pixels("a.pdf", 1, dpi=254)))
    assert (right - left, bottom - top) == pytest.approx(wanted, abs=0.25)


@pytest.mark.parametrize("cuts", ["shared", "marks"])
def test_on_letter_the_bleed_is_printable_and_the_grid_centred_and_alike(cuts):
    count = print_map(
        deck(20, {"ground": "#ff0000"}), "a.pdf", what="cards", paper="letter", cuts=cuts
    )
    (width, height), _ = pdf_pages("a.pdf")[0]
    images = [pdf_pixels("a.pdf", page, dpi=254) for page in (1, 2, count)]
    first, second, last = (extent(is_red(image)) for image in images)
    assert first == pytest.approx(second) and first[:2] == pytest.approx(last[:2])
    assert (first[0] + first[2], first[1] + first[3]) == pytest.approx((width, height), abs=0.3)
    assert first[2] - first[0] == pytest.approx(3 * 63.5 + (6 if cuts == "shared" else 18), abs=0.3)
    for image in images:
        left, top, right, bottom = extent(image.sum(axis=2) < 740)
        assert min(left, top, width - right, height - bottom) >= 4.8


def test_a_printer_whose_back_is_off_is_calibrated_once_and_remembered(map_file):
    assert print_map(deck(1), "c.pdf", what="calibration", sides="long-edge") == 2
    (width, _), figures = pdf_pages("c.pdf")[1][0], centres(pdf_pages("c.pdf")[1])

    def marks(page):
        dark = pdf_pixels("c.pdf", page, dpi=508)[35 * 20].sum(axis=1) < 380
        runs = np.split(np.flatnonzero(dark), np.flatnonzero(np.diff(np.flatnonzero(dark)) > 1) + 1)
        return np.array([(run.mean() + 0.5) / 20 for run in runs])

    # This printer puts the back 1.5 mm to the left. Seen through the sheet, one pair lines up.
    through, printed = width - marks(1), marks(2) - 1.5
    (aligned,) = [x + 1.5 for x in printed if np.abs(through - x).min() < 0.15]
    row = [(word, box) for word, box in pdf_pages("c.pdf")[1][1] if box[3] < 22]
    assert min(row, key=lambda pair: abs(sum(pair[1][::2]) / 2 - aligned))[0] == "+1.5"
    assert "Right" in figures and "Down" in figures

    def spots():
        print_map(deck(1, MARKED), "a.pdf", what="cards", sides="long-edge")
        front, back = map(centres, pdf_pages("a.pdf"))
        return np.array([front["Fx1"], back["Bx1"]])

    before = spots()
    arguments = "print", map_file, "-o", "b.pdf", "--what", "cards", "--sides", "long-edge"
    assert run(*arguments, "--shift=1.5,-0.5").returncode == 0
    assert (spots() - before).ravel() == pytest.approx([0, 0, 1.5, -0.5], abs=0.02)
    assert run(*arguments, "--shift=99,0").returncode == 2


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "{title} [wine] \\n"])
def test_an_awkward_name_is_shown_as_typed_inside_its_card_and_nothing_else_moves(name):
    def printed(city):
        demands = [
            {"city": city, "load": "Coal", "pay": 9},
            {"city": "Witness", "load": "Oil", "pay": 7},
        ]
        cards = Card("demand", fields={"demands": demands}), Card("mine", fields={"title": city})
        faults = []
        print_map(
            plain(9, 9, Place(city, "small", (2, 2)), *cards),
            "a.pdf",
            what="cards",
            warn=faults.append,
        )
        assert faults == []
        return pdf_pages("a.pdf")[0][1], "".join(pdf_text("a.pdf").split())

    (usual, _), (words, text) = printed("Usual"), printed(name)
    assert text.count(name.replace(" ", "")) == 2
    assert (
        dict(words)["Witness"] == dict(usual)["Witness"] and dict(words)["$9"] == dict(usual)["$9"]
    )
    own = [box for word, box in words if word in name and word not in dict(usual)]
    assert own and all(box[2] < 56 or 76 < box[0] < box[2] < 134 for box in own)


def test_a_map_with_no_cards_gets_a_message_and_no_file(tmp_path):
    with pytest.raises(BoardwrightError, match="no cards to print"):
        print_map(plain(5, 5), "a.pdf", what="cards")
    assert not (tmp_path / "a.pdf").exists()


def test_tiles_of_38_mm_drop_into_a_board_printed_at_40():
    tile = Card("tiles", fields={"color": "#ff0000"})
    board = plain(
        4,
        4,
        tile,
        Place("A", "small", (0, 1)),
        Place("B", "small", (0, 3)),
        size_mm=38,
        layout="flat",
    )
    board = board.with_table("templates", {"tiles": {"shape": "hex", "width_mm": 38}})
    print_map(board, "t.pdf", what="tiles", only="tiles", bleed_mm=0, hex_mm=40)
    left, top, right, bottom = extent(is_red(pdf_pixels("t.pdf", 1, dpi=254)))
    assert (right - left, bottom - top) == pytest.approx((38 * 2 / math.sqrt(3), 38), abs=0.4)
    print_map(board, "b.pdf", hex_mm=40, legend=False, paper="a3")
    rows = np.nonzero(is_red(pdf_pixels("b.pdf", 1, dpi=254)))[0]
    assert (
        rows[rows > rows.mean()].mean() - rows[rows < rows.mean()].mean()
    ) / 10 == pytest.approx(80, abs=0.1)


CUTS = st.one_of(
    st.builds(Cut, st.just("card"), st.floats(20, 90), st.floats(20, 120)),
    st.builds(hex_cut, st.floats(15, 70), st.booleans()),
    st.floats(10, 60).map(lambda side: Cut("round", side, side)),
)


@given(
    CUTS,
    st.sampled_from(list(PAPERS)),
    st.sampled_from(["fronts", "long-edge", "short-edge", "fold"]),
    st.sampled_from(["shared", "marks"]),
)
def test_pieces_never_overlap_or_leave_the_printable_area(cut, paper, sides, cuts):
    import shapely

    settings = settings_of(plain(1, 1), {"paper": paper, "sides": sides, "cuts": cuts})
    grid = impose(cut, settings, True, "Pieces")
    slots = [*grid.slots, *map(grid.back_of, grid.slots if sides == "fold" else ())]
    outlines = [shapely.Polygon(grid.outline(slot)) for slot in slots]
    whole = shapely.union_all(outlines, grid_size=1e-4)
    assert whole.area == pytest.approx(sum(outline.area for outline in outlines), rel=1e-4)
    assert shapely.box(4.99, 4.99, grid.paper[0] - 4.99, grid.paper[1] - 4.99).contains(whole)
    if cut.shape == "hex" and sides != "fold":
        first = np.array(grid.outline(grid.slots[0]))
        cores = shapely.union_all([outline.buffer(-0.01) for outline in outlines])
        for start, end in zip(first, np.roll(first, 1, axis=0), strict=True):
            assert not shapely.LineString(
                [start + 60 * (start - end), end + 60 * (end - start)]
            ).intersects(cores)


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_picture_on_every_card_is_stored_once(tmp_path, kind):
    noise = np.random.default_rng(1).integers(0, 255, (400, 600, 4), dtype=np.uint8)
    QImage(noise.data, 600, 400, QImage.Format.Format_RGB32).save(f"art.{kind}")
    print_map(deck(40, picture=f"art.{kind}"), "a.pdf", what="cards")
    rows = [line.split() for line in poppler("pdfimages", "-list", "a.pdf").splitlines()[2:]]
    assert len(rows) == 40 and len({row[10] for row in rows}) == 1
    assert (tmp_path / "a.pdf").stat().st_size < 1_100_000


def test_ink_saving_cards_use_far_less_ink_and_can_be_read(board):
    ink = {}
    for theme in ("color", "ink-saving"):
        print_map(board, "a.pdf", what="cards", sides="fold", theme=theme)
        image = pdf_pixels("a.pdf", 1, dpi=100)
        ink[theme] = (255 - image).sum()
    assert ink["ink-saving"] < ink["color"] / 4
    for word in ("Flood", "Rivers"):
        left, top, right, bottom = (
            round(mm / 0.254) for mm in dict(pdf_pages("a.pdf")[0][1][::-1])[word]
        )
        assert image[top:bottom, left:right].sum(axis=2).min() < 450


def test_cards_too_large_for_the_paper_are_refused():
    with pytest.raises(BoardwrightError, match="300 by 300 mm do not fit"):
        print_map(deck(1), "a.pdf", what="cards", card_size="300x300")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("shape", [{"shape": "hex", "width_mm": 38}, {"shape": "round"}])
def test_a_sheet_of_tiles_or_tokens_says_what_it_is_and_has_a_ruler(shape, paper):
    print_map(deck(5, shape), "a.pdf", what="all", paper=paper, only="mine")
    last = " ".join(pdf_text("a.pdf").split("\f")[-2].split())
    assert "sheet 1/1" in last and "10 cm long" in last


@pytest.mark.parametrize(
    ("size", "how"),
    [
        ("mini", {"sides": "fold"}),
        ("63.5x44", {"cuts": "marks"}),
        ("137x100", {}),
        ("65x93", {}),
    ],
)
def test_a_full_sheet_with_little_margin_has_its_caption_and_ruler_beside_the_cards(size, how):
    board = deck(1, {"ground": "#ff0000", "front": [], "back_ground": "#ff0000", "back": []})
    grid = impose(card_cut(size), settings_of(board, how), True, "Cards")
    full = replace(board, cards=(Card("mine", fields={"count": len(grid.slots)}),))
    assert print_map(full, "a.pdf", what="cards", card_size=size, **how) == 1
    text, ((_, words),) = " ".join(pdf_text("a.pdf").split()), pdf_pages("a.pdf")
    assert "sheet 1/1" in text and "10 cm long" in text
    cards = bounds([corner for slot in grid.slots for corner in grid.outline(slot)])
    assert not any(overlap(box, cards) for _, box in words)


def test_the_calibration_sheet_checks_the_scale_too():
    print_map(deck(1), "c.pdf", what="calibration")
    assert "100 mm" in pdf_text("c.pdf")


@pytest.mark.parametrize(("rim", "width"), [("~~~~", 60), ("~~..", 20)])
def test_a_small_map_runs_on_beyond_the_board_only_where_its_rim_is_all_alike(rim, width):
    board = board_of(" ".join(f"{letter}..{letter}" for letter in rim), Card("mine"))
    part = {
        "type": "map",
        "x": 2,
        "y": 9,
        "width": 60,
        "height": 20 * board.size[1] / board.size[0],
    }
    board = board.with_table("templates", {"mine": {"ground": "white", "front": [part]}})
    print_map(board, "a.pdf", what="cards")
    image = pdf_pixels("a.pdf", 1, dpi=254).astype(int)
    left, _, right, _ = extent(image[..., 2] - image[..., 0] > 25)
    assert right - left == pytest.approx(width, abs=0.6)

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QImage

from boardwright import BoardwrightError, check_map, load_map, print_map, save_map
from engine.board.model import Card
from engine.board.shapes import Symbol, Text
from engine.components import templates
from engine.components.decks import GROUPS, piece_sets
from engine.components.printer_shift import remembered_shift
from engine.core.folders import user_folder
from engine.plugin.pieces import SIZES, Locator, Panel, Words
from engine.render import fonts
from engine.render.print import typeset
from tests.engine.render.print.test_sheets import deck, is_red
from tests.helpers import (
    FIXTURES,
    TWO_RIVERS,
    pdf_pages,
    pdf_text,
    pixels,
    plain,
    read,
    run,
    written,
)


def faults_of(board, **how):
    faults = []
    print_map(board, "a.pdf", what="cards", warn=faults.append, **how)
    return faults


def set_in_type(text, width=50, height=30, **how):
    words = Words(text, (0, 0, width, height), 4, **how)
    setting = typeset.layout_of(words, lambda name: name if name == "wine" else "")
    return setting, list(typeset.shapes_of(words, setting, "ink"))


@given(st.text("aW東 \n.", max_size=300), st.floats(5, 60), st.floats(2, 60))
def test_text_stays_in_its_box_and_is_whole_unless_reported(text, width, height):
    setting, shapes = set_in_type(text, width, height)
    for shape in shapes:
        half = fonts.width(shape.text, shape.size) / 2
        assert shape.centre[0] - half >= -0.1 and shape.centre[0] + half <= width + 0.1
        assert shape.size / 2 - 0.01 <= shape.centre[1] <= height - shape.size / 2 + 0.01
    shown = "".join("".join(shape.text for shape in shapes).split())
    assert shown == "".join(text.split()) if setting.fits else shown.endswith("…")


def test_text_wraps_first_and_shrinks_rather_than_break_a_word():
    assert [(s.text, s.size) for s in set_in_type("one two three", 20)[1]] == [
        ("one two", 4),
        ("three", 4),
    ]
    (line,) = set_in_type("Machinery", 15)[1]
    assert line.text == "Machinery" and line.size < 3.2


def test_symbols_in_text_and_brackets_that_are_only_text():
    _, shapes = set_in_type("Take [wine], [[wine]] [sic]", 90, icons=True)
    assert [s.name if isinstance(s, Symbol) else s.text for s in shapes] == [
        "Take",
        "wine",
        ", [wine] [sic]",
    ]
    assert [type(shape) for shape in set_in_type("[wine]")[1]] == [Text]


def test_what_cannot_fit_is_reported_by_card_and_field_and_the_rest_prints():
    wordy = Card("mine", fields={"title": "Saga", "text": "and on " * 2000})
    (fault,) = faults_of(deck(2).with_items(wordy))
    assert (fault.piece, fault.field) == (
        'mine card "Saga"',
        "text",
    ) and "does not fit" in fault.message
    assert {"x1", "x2", "Saga"} <= set(pdf_text("a.pdf").split())


def test_a_missing_picture_a_mistyped_field_and_text_at_the_edge_are_reported():
    board = deck(1, picture="gone.png")
    assert [f.field for f in faults_of(board)] == ["picture"]
    assert [(p.code, p.severity) for p in check_map(board)] == [("picture-missing", "warning")]
    messages = [
        f.message
        for f in faults_of(
            deck(1, {"front": [{"text": "{titel}"}, {"text": "{title}", "align": "left"}]})
        )
    ]
    assert "safe zone" in messages[0] and 'Did you mean "title"' in messages[1]


def test_a_demand_card_pins_its_cities_and_an_event_its_river(board):
    demands, events = piece_sets(board, ["cards"])
    (small_map,) = [part for part in demands.pieces[0].front.parts if isinstance(part, Locator)]
    cities = [board.position(board.place(name)) for name in ("Aldport", "Crown")]
    wanted = [(pin.spot, pin.text) for pin in small_map.pins if not pin.is_supplier]
    assert wanted == list(zip(cities, "12", strict=True))
    (small_map,) = [part for part in events.pieces[0].front.parts if isinstance(part, Locator)]
    assert len(small_map.lines) == 5
    assert demands.pieces[0].back == events.pieces[0].back


def test_colours_follow_a_field_and_a_count_gives_copies():
    template = {"colors": {"Fire": "#ff0000"}, "front": [{"type": "panel", "color": "{Element}"}]}
    cards = [
        Card("mine", fields={"element": e, "count": n}) for e, n in (("fire", 3), ("#00ff00", 0))
    ]
    (made,) = piece_sets(plain(2, 2, *cards).with_table("templates", {"Mine": template}), ["cards"])
    assert [piece.front.parts for piece in made.pieces] == [
        [Panel((0, 0, 20, 10), c)] for c in ("#ff0000", "#00ff00")
    ]
    assert made.count == 3


@pytest.mark.parametrize(
    ("count", "says"),
    [(10**9, "count must be"), ("many", "count must be"), (15_000, "limit of 20,000")],
)
def test_a_count_that_is_no_number_or_past_the_limit_is_refused(count, says):
    with pytest.raises(BoardwrightError, match=says):
        print_map(deck(2, count=count), "a.pdf", what="cards")


@pytest.mark.parametrize("size", SIZES)
def test_the_bundled_game_fits_at_every_size(size):
    faults = []
    print_map(load_map("wend-isles"), "a.pdf", what="all", card_size=size, warn=faults.append)
    assert faults == []


def test_chosen_cards_alone_are_printed_again():
    assert print_map(deck(30), "a.pdf", what="all", only="2-4; X17,mine:30") == 1
    assert re.findall(r"\bx(\d+)", pdf_text("a.pdf")) == ["2", "3", "4", "17", "30"]
    with pytest.raises(BoardwrightError, match='no card or piece "31"'):
        print_map(deck(30), "a.pdf", what="cards", only="1,31")


def test_pieces_come_from_the_maps_own_rules(board):
    board = board.with_table(
        "rules", {"build_limit": 33, "fast_speed": 14, "currency": "CHF", "chips": 2}
    )
    board = board.with_table("loads", {"coal": 4})
    chips = next(made for made in piece_sets(board, GROUPS) if made.name == "chips")
    assert [piece.count for piece in chips.pieces[:2]] == [4, 2]
    print_map(board, "a.pdf", what="pieces")
    text = " ".join(pdf_text("a.pdf").split())
    for wanted in (
        "up to CHF 33",
        "speed 14",
        "CHF 50",
        "coal Aldport",
        "Brim Wine",
        "Mountain CHF 2",
    ):
        assert wanted in text


@pytest.mark.parametrize("paper", ["letter", "single"])
def test_the_contents_page_gives_the_true_pages(board, paper):
    count = print_map(board, "a.pdf", what="all", sides="long-edge", paper=paper)
    contents, *_ = pages = [" ".join(page.split()) for page in pdf_text("a.pdf").split("\f")[:-1]]
    assert len(pages) == count and all(pages)
    for row, found in (
        ("Money", "$100"),
        ("Player aids", "Your turn"),
        ("Supply list", "Where to find"),
    ):
        last = int(re.search(rf"(\d+) {row}", contents)[1])
        assert found in pages[last - 1]
    assert f"{count - 1}–{count} on both" in contents and "$21" in pages[-2]


def test_settings_in_the_map_are_used_unless_overruled(tmp_path):
    (tmp_path / "m.toml").write_text(
        TWO_RIVERS + '\n[Print]\nPaper = "Letter"\nsides = "long-edge"\n'
    )
    assert (
        json.loads(run("print", "m.toml", "-o", "a.pdf", "--what", "cards", "--json").stdout)[
            "pages"
        ]
        == 2
    )
    assert pdf_pages("a.pdf")[0][0] == pytest.approx([215.9, 279.4], abs=0.3)
    assert print_map(load_map("m.toml"), "a.pdf", what="cards", sides="fronts") == 1


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('[print]\ncard_size = "huge"', r'line 78, in \[print\]: "huge" is not a card size'),
        ('[templates.a]\n[templates.b]\nsize = "pocker"', r'line 79, in \[templates.b\].*"poker"'),
        ('[templates.a]\nfront = [{ x = "left" }]', "x must be a number"),
    ],
)
def test_a_faulty_setting_or_template_is_named(text, says):
    with pytest.raises(BoardwrightError, match=says):
        read(TWO_RIVERS.ljust(len(TWO_RIVERS) + 75 - TWO_RIVERS.count("\n"), "\n") + text)


def test_a_template_is_saved_as_its_differences_however_it_was_typed(board):
    mini = templates.resized(templates.template_of(board, "demand"), SIZES["mini"])
    assert templates.with_template(board, "demand", mini).table("templates") == {
        "demand": {"size": "mini"}
    }
    typed = read(TWO_RIVERS + '\n[templates.event]\n[[templates.event.front]]\ntext = "{title}"\n')
    changed = templates.with_template(
        typed, "event", {**templates.template_of(typed, "event"), "front": [{"text": "Hi"}]}
    )
    assert read(written(changed)).table("templates") == {"event": {"front": [{"text": "Hi"}]}}


def test_pictures_are_still_found_from_a_copy_in_another_folder(tmp_path):
    QImage(4, 4, QImage.Format.Format_RGB32).save("art.png")
    save_map(
        deck(1, {"back": [{"type": "picture", "picture": "art.png"}]}, picture="art.png"), "m.toml"
    )
    (tmp_path / "copies").mkdir()
    save_map(load_map("m.toml"), "copies/m.toml")
    assert (tmp_path / "copies/m.toml").read_text().count('"../art.png"') == 2
    assert check_map(load_map("copies/m.toml")) == []


def test_one_picture_a_card_with_bleed_at_300_dpi(tmp_path):
    save_map(deck(2, {"ground": "#ff0000"}, count=2), "m.toml")
    assert run("cards", "m.toml", "-o", "out").returncode == 0
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == [
        *(f"mine-00{n}" for n in "1234"),
        "mine-back",
    ]
    image = QImage("out/mine-001.png")
    assert (image.width(), image.height(), round(image.dotsPerMeterX() * 0.0254)) == (
        825,
        1125,
        300,
    )
    assert is_red(pixels(image)[[0, -1]]).all() and is_red(pixels(image)[:, [0, -1]]).all()


def test_sheets_for_tabletop_simulator_hold_69_cards_and_the_hidden_one():
    save_map(
        deck(71, {"ground": "#ff0000", "back_ground": "#0000ff", "front": [], "back": []}), "m.toml"
    )
    first, second, back = json.loads(
        run("cards", "m.toml", "-o", "out", "--for", "tabletop", "--json").stdout
    )["files"]
    assert [(f["columns"], f["rows"], f["cards"]) for f in (first, second)] == [
        (10, 7, 69),
        (3, 2, 2),
    ]
    sheet = pixels(f"out/{first['name']}")
    height, width = sheet.shape[0] // 7, sheet.shape[1] // 10
    assert max(sheet.shape) <= 4096 and width / height == pytest.approx(63.5 / 88.9, rel=0.005)
    assert is_red(sheet[height // 2 :: height, width // 2 :: width]).ravel().tolist() == [
        True
    ] * 69 + [False]
    assert back["name"] == "mine-back.png"


def test_saved_designs_settings_and_a_printers_shift_keep_opening():
    board = load_map(FIXTURES / "format-1-print.toml")
    assert print_map(board, "a.pdf", what="cards") == 2 and "Cost 3" in " ".join(
        pdf_text("a.pdf").split()
    )
    user_folder().mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "format-1-printer.toml", user_folder() / "printer.toml")
    assert remembered_shift("long-edge") == (1.5, -0.5) and remembered_shift("short-edge") == (0, 0)

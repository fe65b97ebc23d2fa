"""Every output draws a script or says that it cannot, and keeps a Hebrew name in its place."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from boardwright import load_map, new_game, print_map, save_map
from engine.board.model import Card, Label, Place
from engine.core.bidi import isolated
from engine.render import fonts
from tests.helpers import NO_FONT, pdf_pages, plain, poppler, run

DANA, MOSHE = "דנה", "משה"


def town(name):
    return plain(9, 3, Place(name, "small", (4, 1)), Card("loot", fields={"title": name}))


@pytest.mark.parametrize(
    ("name", "script"),
    [("नई दिल्ली", "Devanagari"), ("חיפה", "Hebrew"), ("بغداد", "Arabic"), ("ภูเก็ต", "Thai")],
)
def test_a_script_is_drawn_with_its_own_font_and_not_a_word_from_qt(cli, name, script):
    save_map(town(name), "a.toml")
    assert run("print", "a.toml", "-o", "a.pdf", "--what", "all").stderr == ""
    assert f"NotoSans{script}" in poppler("pdffonts", "a.pdf")
    assert cli("export", "a.toml", "-o", "a.svg")[2] == ""
    carried = set(re.findall(r'@font-face{font-family:"(.*?)"', Path("a.svg").read_text("utf-8")))
    assert carried == {"Noto Sans", "Noto Serif", f"Noto Sans {script}"}


def test_every_bundled_font_is_found_under_its_name():
    letters = "ب Ա ব न ა ગ ਪ א ಕ ក ລ മ မ ଓ ස த త ก 東 → ★ ≤"
    assert fonts.fallbacks_for([letters]) == list(fonts.FALLBACKS)


@pytest.mark.parametrize(
    "command",
    [
        ("print", "a.toml", "-o", "a.pdf"),
        ("print", "a.toml", "-o", "a.pdf", "--what", "cards"),
        ("print", "a.toml", "-o", "a.pdf", "--what", "tiles"),
        ("cards", "a.toml", "-o", "out"),
        ("cards", "a.toml", "-o", "out", "--for", "tabletop"),
        ("export", "a.toml", "-o", "a.png"),
        ("export", "a.toml", "-o", "a.svg"),
        ("export", "a.toml", "-o", "a.json"),
        ("playtest", "b.toml", "-o", "a.pdf", "--games", 1, "--cores", 1),
        ("game", "export", "a.game", "-o", "a.pdf"),
    ],
)
def test_each_output_says_once_which_letters_it_lacks(cli, small_tabletop_board, command):
    save_map(replace(town(f"Old {NO_FONT}"), title=NO_FONT), "a.toml")
    save_map(replace(load_map("wend-isles"), title=NO_FONT), "b.toml")
    new_game("a.game", [f"Ann {NO_FONT}"], rules="crayon").close()
    status, answer, errors = cli(*command, "--json")
    (warning,) = answer["warnings"]
    assert status == 0 and f"letters {NO_FONT}," in warning["message"]
    assert errors == f"boardwright: {warning['message']}\n"


def test_a_curved_label_is_outlines_and_still_tells(cli):
    save_map(plain(9, 3, Label(NO_FONT, (40, 10), curve=60)), "a.toml")
    assert NO_FONT in cli("export", "a.toml", "-o", "a.svg")[2]


def test_letters_that_an_output_does_not_show_are_not_its_fault(cli):
    save_map(plain(9, 3, Card("loot", fields={"title": NO_FONT})), "a.toml")
    assert cli("print", "a.toml", "-o", "a.pdf")[2] == ""


def from_the_left(path, word):
    """The letters of the line with `word`, as they stand on the paper."""
    words = pdf_pages(path)[0][1]
    _, top, _, bottom = dict(words)[word]
    line = sorted((box[0], text) for text, box in words if top < (box[1] + box[3]) / 2 < bottom)
    return "".join(text for _, text in line)


def as_seen(*words):
    return "".join(word[::-1] if re.fullmatch("[א-ת]+", word) else word for word in words)


def test_the_pack_up_sheet_keeps_its_sentences_in_order_and_no_file_gets_a_mark(cli):
    with new_game("a.game", [DANA, MOSHE], rules="crayon") as game:
        game.do({"do": "transfer", "from": DANA, "to": MOSHE, "amount": 12})
    cli("game", "export", "a.game", "-o", "a.pdf")
    assert from_the_left("a.pdf", "paid") == as_seen("1.", DANA, "paid", MOSHE, "$12.")
    cli("game", "export", "a.game", "-o", "a.csv")
    shown = json.dumps(cli("game", "show", "a.game", "--json")[1], ensure_ascii=False)
    for content in (shown.encode(), Path("a.csv").read_bytes()):
        assert DANA.encode() in content and "\u2067".encode() not in content


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{DANA} owes {MOSHE} 77", [DANA, "owes", MOSHE, "77"]),
        ("קח 77 [wine] ותן לו", ["לו", "ותן", "77", "קח"]),
    ],
)
def test_a_card_reads_in_the_direction_of_its_sentence(text, line):
    print_map(plain(3, 3, Card("loot", fields={"text": text})), "a.pdf", what="cards")
    assert from_the_left("a.pdf", "77") == as_seen(*line)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Görlitz 12", "Görlitz 12"),
        ("דנה כהן paid משה לוי $3.", "<דנה כהן> paid <משה לוי> $3."),
        ("To חיפה, יפו and Bo", "To <חיפה>, <יפו> and Bo"),
        ("חיפה → יפו 12", "<חיפה> → <יפו> 12"),
        ("Note: שלום, זה פתק!", "Note: <שלום, זה פתק!>"),
        ("קח 2 XP, ואז עבור!", "<קח 2 XP, ואז עבור!>"),
    ],
)
def test_names_are_isolated_one_by_one_and_a_hebrew_sentence_whole(text, marked):
    assert isolated(isolated(text)) == marked.replace("<", "\u2067").replace(">", "\u2069")


def test_signs_are_printed_with_no_help_from_the_systems_fonts(cli):
    save_map(town("A → ★ ♥ ✓ ⚄ −2"), "a.toml")
    assert cli("print", "a.toml", "-o", "a.pdf")[2] == ""
    used = [line.split()[0] for line in poppler("pdffonts", "a.pdf").splitlines()[2:]]
    assert all("Noto" in name for name in used) and any("Symbols2" in name for name in used)

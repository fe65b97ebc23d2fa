"""Out to a spreadsheet and back."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from engine.board.model import Card, Map, Place
from engine.formats.mapfile import load_map
from engine.formats.tables.exporting import export_table
from engine.formats.tables.importing import import_table
from tests.helpers import AWKWARD_NAMES, TWO_RIVERS, board_of, run

AWKWARD = [
    *AWKWARD_NAMES,
    *("'quoted", "'=1", "007", "12", "-3", "+2", "@home", "true", "[1]", "1.50", "#REF!", "Title"),
    *("two\nlines", 'a "b"; c,\td', "_x000A_", "bell\x07", "sep=;"),
]
SUFFIXES = [".csv", ".tsv", ".xlsx"]


def there_and_back(board, suffix, what="cards"):
    export_table(board, f"out{suffix}", what)
    assert import_table(board, f"out{suffix}").board is board
    return import_table(replace(board, **{what: ()}), f"out{suffix}").board


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("what", ["cards", "places"])
def test_whole_maps_come_back(board, suffix, what):
    isles = load_map("wend-isles")
    assert there_and_back(isles, suffix, what) == isles
    assert there_and_back(board, suffix, "places") == board


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_awkward_places_come_back(suffix, stones):
    places = [
        Place(text, "stone", xy=(1.125, -n), fields={"note": text})
        for n, text in enumerate(AWKWARD)
    ]
    pond = Map("Pond", stones.name, places=tuple(places))
    assert there_and_back(pond, suffix, "places") == pond
    town = board_of(
        "..", Place("A", "small", (0, 0), label_offset=(1, -2.5), fields={"loads": AWKWARD})
    )
    assert there_and_back(town, suffix, "places") == town


LETTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0\r")
TEXT = (
    st.sampled_from(AWKWARD) | st.text(LETTERS, max_size=8) | st.text("'=-\",;\t\n 1.a", max_size=6)
)
WORDS = TEXT.map(str.strip).filter(bool)
VALUES = (
    WORDS
    | st.integers()
    | st.booleans()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.lists(st.integers())
)
CARDS = st.builds(
    Card,
    st.sampled_from(["loot", "=deck: a/b"]),
    fields=st.fixed_dictionaries(
        {},
        optional={
            "title": WORDS,
            "text": WORDS,
            "count": st.integers(0, 100),
            "qty": VALUES,
            "name": VALUES,
            "größe 2": VALUES,
        },
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(CARDS, min_size=1, max_size=5))
@example([Card("loot", fields={"title": text, "other": text}) for text in AWKWARD])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_deck_comes_back(suffix, cards):
    def exactly(board):
        ordered = sorted(board.cards, key=lambda card: card.deck)
        return json.dumps([[card.deck, card.fields] for card in ordered], sort_keys=True)

    board = board_of("..", *cards)
    assert exactly(there_and_back(board, suffix)) == exactly(board)


def test_exported_text_is_never_a_formula():
    texts = ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "x;=1"]
    board = board_of("..", *(Card("=d", fields={"title": t, "=k": -3}) for t in texts))
    for name in ("a.csv", "a.xlsx"):
        export_table(board, name)
    heading, *rows = csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert heading[-1] == "'=k" and (rows[0][0], rows[0][-1]) == ("'=d", "-3")
    assert [row[1] for row in rows] == ["'=1+1", "'+1", "'-A1", "'@SUM(A1)", "'=1", "x;=1"]
    assert '"x;=1"' in Path("a.csv").read_text("utf-8-sig")
    page = load_workbook("a.xlsx").active
    assert {cell.data_type for row in page for cell in row} == {"s", "n"}
    assert (page["B2"].value, page["F2"].value) == ("=1+1", -3)


def test_the_commands(map_file):
    assert run("export", map_file, "-o", "d.csv", "--deck", "demand").returncode == 0
    Path("d.csv").write_bytes(Path("d.csv").read_bytes().replace(b",9,", b",10,"))
    done = json.loads(run("import", "d.csv", "--into", map_file, "-o", "new.toml", "--json").stdout)
    assert (done["cards"], done["places"], done["skipped"]) == (2, 3, [])
    assert map_file.read_text("utf-8") == TWO_RIVERS
    assert "1 changed" in run("import", "d.csv", "-o", map_file).stdout
    assert map_file.read_text("utf-8") == Path("new.toml").read_text("utf-8") != TWO_RIVERS


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("import good.csv", "import good.csv --into MAP"),
        ("import good.csv -o new.toml", "--into MAP -o new.toml"),
        ("import good.csv --into wend-isles", "bundled map cannot be changed"),
        ("import good.csv --into wend-isles -o two-rivers.toml", "--overwrite"),
        ("import good.csv --into two-rivers.toml -o bad.csv", "End it in .toml"),
        ("import bad.csv --into two-rivers.toml", "bad.csv, row 3, column B"),
        ("import none.csv --into two-rivers.toml", "does not exist"),
        ("import a.pdf --into two-rivers.toml", "Cannot import"),
        ("export two-rivers.toml -o good.csv --deck evnt", 'Did you mean "event"'),
        ("export two-rivers.toml -o none/a.xlsx", "folder does not exist"),
    ],
)
def test_a_refused_command_writes_nothing(map_file, capsys, arguments, says):
    from boardwright.cli import main

    Path("good.csv").write_text("Title\nGem\n")
    Path("bad.csv").write_text("Title,Count\nGem,1\nOre,x\n")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert main(arguments.split()) == 2 and says in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before

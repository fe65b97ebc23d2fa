import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.formats.mapfile import load_map, save_map
from tests.helpers import ROOT, TWO_RIVERS, read


def error_of(text):
    with pytest.raises(BoardwrightError) as caught:
        read(text)
    return str(caught.value)


def test_the_three_first_keys_are_a_map():
    board = read('format = 1\ntitle = "Bare"\ngame = "crayon"')
    assert (board.title, board.grid, check_map(board)) == ("Bare", None, [])


def test_short_rows_end_in_no_cell():
    grid = read('format=1\ntitle="t"\ngame="crayon"\n[grid]\nterrain="""\n..m\n~\n"""').grid
    assert (grid.rows, grid.cell_count) == (("..m", "~--"), 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_unicode_and_any_line_end_read_alike(tmp_path, encoding, newline):
    text = TWO_RIVERS.replace("Crown", "Görlitz")
    (tmp_path / "a.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    assert load_map(tmp_path / "a.toml") == read(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"crayon"', '" Crayon "'),
        ('"pointy"', '"POINTY"'),
        ("format = 1", "\u00a0format\u00a0=\u00a01\u200b"),
        ('kind = "small"', 'Kind = "Small "'),
        ('name = "Brim"', 'NAME = " Brim "'),
        ("[grid]", "[ Grid ]"),
        ("[[places]]", "[[Places]]"),
        ('deck = "demand"', 'deck = "Demand"'),
        ("{ city", "{ City"),
        ("..mm....~~~....~", "   ..MM....~~~....~  "),
        (".s.a....~~~....~", " . s . a . . . . ~ ~ ~ . . . . ~"),
        ('terrain = """\n', 'terrain = """\n\n'),
        ("size_mm = 10.0", "size_mm = 10"),
        ('loads = ["Coal"]', 'loads = "Coal"'),
        ("[[4, 0], [5, 0]]", "[[5, 0], [4, 0]]"),
    ],
)
def test_case_spaces_and_order_do_no_harm(board, old, new):
    assert old in TWO_RIVERS
    assert read(TWO_RIVERS.replace(old, new)) == board


def test_an_empty_line_in_the_terrain_is_skipped_and_named(board):
    doubtful = read(TWO_RIVERS.replace("~~~....~\n.s", "~~~....~\n\n.s"))
    assert doubtful == board
    assert "empty line after row 0" in check_map(doubtful)[0].message


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('kind = "medium"', 'kind = "meduim"', 'Did you mean "medium"'),
        ("at = [11, 2]", "at = [11.5, 2]", "[column, row]"),
        ("at = [11, 2]", 'at = "11,2"', "[column, row]"),
        ("at = [11, 2]", "at = [99999999999, 2]", "[column, row]"),
        ('name = "Brim"', "name = 7", "text in quotes"),
        ('name = "Brim"', 'nmae = "Brim"', "slip"),
        ('name = "Brim"', "name = “Brim”", "straight quotes"),
        ("size_mm = 10.0", "size_mm = nan", "from 1 to 1,000"),
        ("size_mm = 10.0", "size_mm = 0", "from 1 to 1,000"),
        ("size_mm = 10.0", "size_mm = 10,5", "with a point"),
        ('layout = "pointy"', 'layout = "square"', "pointy, flat"),
        (".s.a....~~~....~", ".s.X....~~~....~", '"X" at cell [3, 1]'),
        ("cost = 4", "cost = -4", "whole number"),
        ("cost = 4", "cost = true", "whole number"),
        ('ends = ["Aldport", "Brim"]', 'ends = ["Aldport"]', "two places"),
        ('game = "crayon"', 'game = "crayons"', 'Did you mean "crayon"'),
        ("format = 1", "format = 3", "newer release"),
        ("Wine = 3", 'Wine = "3"', "without quotes"),
        ("# A board for tests.", "My map", "with #"),
        ("# A board for tests.", r'picture = "C:\Users\Ann\a.png"', "write / in place of"),
        ("# A board for tests.", r'picture = "art\gem.png"', "write / in place of"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cure(old, new, says):
    line = TWO_RIVERS[: TWO_RIVERS.index(old)].count("\n") + 1
    message = error_of(TWO_RIVERS.replace(old, new))
    assert re.match(rf"test\.toml, line {line}\b", message) and says in message


def test_an_edge_must_join_neighbours():
    assert "not neighbours" in error_of(TWO_RIVERS.replace("[[4, 0], [5, 0]]", "[[4, 0], [6, 0]]"))


def test_limits_are_refused(tmp_path):
    wide = f'format=1\ntitle="t"\ngame="crayon"\n[grid]\nterrain="""\n{"." * 2000}\n' + ".\n" * 500
    assert "1,000,000 cells" in error_of(wide + '"""')
    assert read(wide[:-2] + '"""').grid.height == 500
    assert error_of("a = " + "[" * 100_000).startswith("test.toml")
    assert error_of("format = " + "9" * 5000).startswith("test.toml")
    with (tmp_path / "big.toml").open("wb") as stream:
        stream.truncate(50_000_001)
    with pytest.raises(BoardwrightError, match="limit of 50 MB"):
        load_map(tmp_path / "big.toml")


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "not a Boardwright map"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ('format = 1\ntitle = "、"'.encode("cp932"), "line 2.*Windows-1252.*as UTF-8"),
    ],
)
def test_other_files_are_named_for_what_they_are(tmp_path, content, says):
    (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(BoardwrightError, match=says):
        load_map(tmp_path / "a.toml")


def test_windows_1252_is_read_with_a_warning_and_saved_as_utf_8(tmp_path):
    text = TWO_RIVERS.replace("title = ", "# Größe – 5 €\ntitle = 'Görlitz’ Neiße' # ", 1)
    path = tmp_path / "a.toml"
    path.write_bytes(text.encode("cp1252"))
    board = load_map(path)
    assert board == read(text) and board.title == "Görlitz’ Neiße"
    (doubt,) = [problem for problem in check_map(board) if problem.code == "file-doubt"]
    assert "read as Windows-1252" in doubt.message
    save_map(board, path)
    assert path.read_bytes() == text.encode()
    assert not load_map(path).source.notes


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_one_accent_at_the_end_of_a_large_map_is_read(tmp_path, encoding):
    text = TWO_RIVERS + "# nothing\n" * 30_000 + "[[labels]]\ntext = 'Görlitz'\nxy = [1, 1]\n"
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    board = load_map(tmp_path / "a.toml")
    assert (board.labels[0].text, bool(board.source.notes)) == ("Görlitz", encoding == "cp1252")


def test_a_bundled_map_is_found_by_name_or_suggested():
    assert load_map("Wend Isles") == load_map("WEND-ISLES")
    with pytest.raises(BoardwrightError, match='Did you mean "wend-isles"'):
        load_map("wend-isle")


VALUES = [
    "1",
    "-1",
    "1.5",
    "inf",
    '""',
    '"x"',
    "true",
    "[]",
    "[1]",
    "[[]]",
    "[[1, 2]]",
    "[{}]",
    "{}",
    "1979-05-27",
]


@pytest.mark.parametrize("value", VALUES)
def test_any_value_in_any_place_gives_a_map_or_a_message(value):
    text = TWO_RIVERS.replace("[loads]", "[rules]\nstart_cash = 9\n[terrains.x]\ncost = 2\n[loads]")
    spots = list(re.finditer(r'(?<== )("[^"\n]+"|[\d.]+|\[[^\]]+?\](?=\n)|\[\n(?s:.*?)\n\])', text))
    assert len(spots) > 30
    for spot in spots:
        with contextlib.suppress(BoardwrightError):
            check_map(read(text[: spot.start()] + value + text[spot.end() :]))


@given(
    st.sampled_from(
        ["grid", "places", "cards", "loads", "terrains", "rules", "underlay", "sheet", "hexes"]
    ),
    st.sampled_from(VALUES),
)
def test_any_value_for_a_whole_table_gives_a_map_or_a_message(table, value):
    with contextlib.suppress(BoardwrightError):
        check_map(read(f'format = 1\ntitle = "t"\ngame = "crayon"\n{table} = {value}'))


def test_the_manuals_example_is_a_sound_map():
    example = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs" / "files.md").read_text("utf-8"), re.DOTALL
    )
    assert check_map(read(example[1])) == []

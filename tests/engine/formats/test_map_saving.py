import difflib
import errno
import os
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board.model import Label, Link, Place, Underlay
from engine.core.errors import BoardwrightError
from engine.editing import edits
from engine.editing.resize import Margins, resize
from engine.formats import toml_text
from engine.formats.mapfile import load_map, save_map
from tests.helpers import FIXTURES, TWO_RIVERS, read, symlink, written

ODDLY_TYPED = """\
Format = 1
'title' = 'It is # no comment'   # but this is
game = "Crayon"
grid = { layout = "flat", terrain = "....\\n..m.\\n....", extra = 1 }
rules.start_cash = 60  # dotted
links = [{ kind = "route", ends = ["Aldport", "Brim"], note = "inline" }]
story = '''
[[places]]
# not a table
'''

[terrains]
x = { name = "Salt", cost = 4 }  # inline terrain

[[Places]]
Name = "Aldport"
kind = "Small"
at = [
  0,  # column
  0
]
loads = ["Coal"]

[[cards]]
deck = "demand"

# its first demand
[[cards.demands]]
city = "Aldport"
load = "Coal"
pay = 3

[[Places]]
name = "Brim"
kind = "small"
at = [3, 2]

[Places.history]  # a sub-table
founded = 1850-01-02

[mine]
"a key" = [1, 2]
# the end"""

EDITS = [
    lambda m: edits.rename(m, m.places[0], 'New "\\port" ' + m.places[0].name),
    lambda m: edits.rename_goods(m, "loads", "Coal", "Brown coal"),
    lambda m: m.with_grid(m.grid.painted([(1, 1)], "d")),
    lambda m: m.with_items(replace(m.places[-1], at=(2, 2), label_offset=(1.5, -2.0))),
    lambda m: m.with_items(
        Place(f"Town {len(m.places)}", "port", (1, 0)), Label("Two\nlines", (3.0, 4.0))
    ),
    lambda m: m.with_items(Link("ferry", ("a", "b"), ((1.0, 2.0),))),
    lambda m: resize(m, Margins(top=1, left=1)),
    lambda m: m.with_table("rules", {**m.table("rules"), "build_limit": 25}),
    lambda m: m.with_table("terrains", {**m.table("terrains"), '"': {"cost": 9}}),
    lambda m: replace(m, title="Second edition"),
    lambda m: edits.erase_edges(m, [e for course in m.edges for e in course.edges[:3]]),
]


def changed_lines(board):
    diff = difflib.ndiff(TWO_RIVERS.splitlines(), written(board).splitlines())
    return [line for line in diff if line[0] in "+-"]


@pytest.mark.parametrize("text", [TWO_RIVERS, ODDLY_TYPED, TWO_RIVERS.replace("\n", "\r\n")])
def test_an_unchanged_map_is_saved_byte_for_byte(tmp_path, text):
    save_map(read(text), tmp_path / "a.toml")
    assert (tmp_path / "a.toml").read_bytes() == text.encode()


@pytest.mark.parametrize("text", [TWO_RIVERS, ODDLY_TYPED + "\n"])
def test_the_parts_of_a_text_add_up_to_it(text):
    assert sorted(toml_text.cut(text).text.splitlines()) == sorted(text.splitlines())


def test_one_change_is_one_line(board):
    assert changed_lines(board.with_grid(board.grid.painted([(0, 1)], "m"))) == [
        "- .s.a....~~~....~",
        "+ ms.a....~~~....~",
    ]
    assert changed_lines(replace(board, title="One")) == [
        '- title = "Two Rivers"   # the name on the box',
        '+ title = "One"   # the name on the box',
    ]
    longer = edits.add_edges(board, board.edges[0], [((5, 3), (6, 2))])
    assert changed_lines(longer) == ["+   [[5, 3], [6, 2]],"]


def test_deleting_a_place_takes_its_own_comment_and_leaves_the_heading(board):
    text = written(edits.delete(board, [board.place("Aldport")]))
    assert "# The cities" in text and "has the mines" not in text
    assert [place.name for place in read(text).places] == ["Brim", "Crown"]


@given(
    st.sampled_from([TWO_RIVERS, ODDLY_TYPED]),
    st.lists(st.sampled_from(EDITS), min_size=1, max_size=6),
)
def test_after_any_edits_comments_and_unknown_keys_survive(text, steps):
    board = read(text)
    for step in steps:
        board = step(board)
    result = written(board)
    assert read(result) == board
    assert written(board) == result
    comments = [sorted(toml_text.comments_in(t + "\n").splitlines()) for t in (text, result)]
    assert comments[0] == comments[1]
    before, after = tomllib.loads(text), tomllib.loads(result)
    for key in ("designer", "story", "mine"):
        assert before.get(key) == after.get(key)
    assert before["grid"].get("extra") == after["grid"].get("extra")


@given(st.text(max_size=30))
def test_any_title_comes_back_from_a_new_map(title):
    board = replace(read(TWO_RIVERS), title=title.strip(), source=None)
    assert read(written(board)) == board


def test_windows_line_ends_stay():
    text = written(replace(read(TWO_RIVERS.replace("\n", "\r\n")), title="One"))
    assert text.count("\n") == text.count("\r\n")


def test_a_picture_is_still_found_after_saving_elsewhere(board, tmp_path):
    save_map(replace(board, underlay=Underlay(tmp_path / "scan.png")), tmp_path / "a.toml")
    (tmp_path / "deeper").mkdir()
    save_map(load_map(tmp_path / "a.toml"), tmp_path / "deeper" / "b.toml")
    assert 'picture = "../scan.png"' in (tmp_path / "deeper" / "b.toml").read_text()
    assert load_map(tmp_path / "deeper" / "b.toml").underlay.picture == tmp_path / "scan.png"


def test_a_full_disk_leaves_the_old_file_and_no_litter(board, map_file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BoardwrightError, match="disk is full"):
        save_map(replace(board, title="New"), map_file)
    assert map_file.read_text() == TWO_RIVERS
    assert list(map_file.parent.iterdir()) == [map_file]


def test_a_save_goes_through_a_link_and_keeps_permissions(board, map_file):
    map_file.chmod(0o640)
    mode = map_file.stat().st_mode
    symlink(link := map_file.with_name("link.toml"), map_file)
    save_map(replace(board, title="New"), link)
    assert link.is_symlink() and load_map(map_file).title == "New"
    assert map_file.stat().st_mode == mode


def test_a_map_that_would_not_open_again_is_not_saved(board, map_file):
    with pytest.raises(BoardwrightError, match="was not saved"):
        save_map(board.with_items(Place("Odd", "castle", (1, 1))), map_file)
    assert map_file.read_text() == TWO_RIVERS


def test_a_map_saved_in_format_1_opens_whole():
    board = load_map(FIXTURES / "format-1.toml")
    assert board.grid.rows[1] == "xs.a....~~~....~"
    assert board.place("Brim").label_offset == (0, 7)
    assert board.links[0].via == ((95, 18),) and board.links[0].fields == {"cost": 4}
    assert board.labels == (Label("The Sound", (95, 45), 4, -70, "water"),)
    assert (board.edges[0].label_xy, board.zones[0].label_xy) == ((60, 10), (130, 45))
    assert board.underlay == Underlay(FIXTURES / "scan.png", (1, 2), 150, 3, 0.4)
    assert board.tables == {
        "rules": {"start_cash": 60},
        "terrains": {"x": {"name": "Salt flat", "color": "#eeeeff", "cost": 4}},
        "symbols": {"Coal": "mountain"},
        "loads": {"Coal": 4, "Wine": 3},
    }
    assert len(board.cards) == 2

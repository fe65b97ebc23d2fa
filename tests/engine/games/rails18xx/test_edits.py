import difflib
from dataclasses import replace

import pytest

from engine.core.errors import BoardwrightError
from engine.editing import edits, records, regions
from engine.editing.motion import Motion
from engine.editing.regions import Region
from engine.editing.resize import Margins, losses, resize
from engine.formats.tables.record_cells import pasted, text_of, with_typed
from engine.games.rails18xx import lists, track_edits
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.track import parse
from tests.engine.games.rails18xx.vale import VALE, column, vale
from tests.helpers import read, written


def typed(board, kind, row, **cells):
    fields = {field.key: field for field in kind.fields}
    return with_typed(board, kind, row, {fields[key]: text for key, text in cells.items()})


def changes(board):
    lines = difflib.ndiff(VALE.splitlines(), written(board).splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_one_edit_is_one_line_and_keeps_comments():
    board = vale()
    assert changes(typed(board, lists.TRAINS, 0, price="90")) == ["- price = 80", "+ price = 90"]
    assert changes(typed(board, lists.COMPANIES, 0, home="d4")) == [
        "- home = [1, 1]",
        "+ home = [3, 1]",
    ]
    held = position_of(board).at((1, 1))
    assert changes(track_edits.printed(board, (1, 1), "green", held.track)) == [
        '- color = "yellow"',
        '+ color = "green"',
    ]
    swapped = records.shifted(board, "companies", [1], -1)
    assert read(written(swapped)) == swapped and '"VR"   # the big one' in written(swapped)


def test_renames_are_followed():
    board = typed(vale(), lists.COMPANIES, 0, name="Rail")
    board = typed(typed(board, lists.TRAINS, 1, name="4E"), lists.CLASSES, 0, name="Big")
    board = edits.rename(board, board.zones[1], "Yonder")
    assert board.details[1, 1].fields["tokens"] == [["Rail"]]
    assert column(board, "trains", "rusts_on")[0] == column(board, "phases", "train")[0] == "4E"
    assert column(board, "companies", "class") == ["Big", "Big"]
    assert column(board, "bonuses", "countries")[0] == ["Vale", "Yonder"]
    with pytest.raises(BoardwrightError, match='called "hb"'):
        typed(board, lists.COMPANIES, 0, name="hb")


def test_what_a_table_shows_reads_back():
    board = vale()
    for kind in lists.LISTS:
        for row, record in enumerate(board.listed(kind.name)):
            for field in (
                f for f in kind.fields if f.default is not None and f.key in record.fields
            ):
                cleared = with_typed(board, kind, row, {field: ""})
                again = with_typed(cleared, kind, row, {field: text_of(board, record, field)})
                assert cleared != board and again == board


def test_cells_in_records_follow_a_resize_and_their_loss_is_named():
    board = vale()
    wider = resize(board, Margins(left=1, top=1))
    assert [wider.details[home].id for home in column(wider, "companies", "home")] == [
        detail.id for detail in board.hexes[:2]
    ]
    cut = resize(board, Margins(left=-2))
    assert column(cut, "companies", "home") == [None, (1, 1)]
    assert column(read(written(cut)), "bonuses", "needs")[1] == [[], [(1, 1), (3, 1)]]
    assert {'the home of "VR" in [[companies]]', "hex B4"} <= set(losses(board, cut))


@pytest.mark.parametrize("layout", ["flat", "pointy"])
@pytest.mark.parametrize("mirror", ["", "across", "down"])
@pytest.mark.parametrize("turns", [0, 1, 4])
def test_track_leads_to_the_same_neighbours_after_any_motion(layout, mirror, turns):
    board = vale('"flat"', f'"{layout}"')
    grid = board.grid
    motion = Motion(grid, grid, grid.centre((2, 1)), grid.centre((3, 2)), turns, mirror)
    region, landed = Region(frozenset([(1, 1), (2, 1)])), motion.cell((1, 1))
    moved = regions.move(board, region, motion)
    copied, _ = regions.paste(board, regions.copy(board, region), motion, region.cells)
    for after in (moved, copied):
        exits = position_of(after).at(landed).track.exits
        led_to = {grid.sides(landed)[side] for side in exits}
        assert led_to == {motion.cell(near) for near in grid.sides((1, 1))[:2]}
        assert len(after.details) == len(after.hexes)
    assert column(moved, "companies", "home")[0] == landed
    assert moved.grid.is_land((1, 1))
    assert copied.records == board.records


def test_pasting_goes_by_heading_or_from_the_cursor_and_is_whole_or_nothing():
    board = vale()
    text = "Price\tName\tNotes\r\n$1,100\tD\tfast\r\n95\t2\t\r\n"
    after, told = pasted(board, lists.TRAINS, text, 0, 0)
    assert column(after, "trains", "price") == [95, 300, 1100] and "Notes" in told
    assert column(pasted(board, lists.TRAINS, "1\n2", 0, 4)[0], "trains", "price") == [1, 2]
    with pytest.raises(BoardwrightError, match=r'Row 2 .* Price .* "dear"'):
        pasted(board, lists.TRAINS, "1\ndear", 0, 4)
    with pytest.raises(BoardwrightError, match="Z99"):
        typed(board, lists.COMPANIES, 0, home="Z99")


def test_removing_a_centre_renumbers_the_rest_and_keeps_unknown_parts():
    track = parse("town=revenue:10;city=revenue:20,loc:2;path=a:0,b:_0;path=a:_1,b:3;icon=image:x")
    assert (
        str(track_edits.without_node(track, 0))
        == "city=revenue:20,loc:2;path=a:_0,b:3;icon=image:x"
    )
    assert len(track_edits.toggled(track, 3, 7).paths) == 1
    board = replace(vale(), records=())
    assert (1, 1) not in track_edits.printed(board, (1, 1), "white", parse("")).details

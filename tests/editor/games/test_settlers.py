import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine.games.settlers import hex_edits, land
from engine.games.settlers.shuffling import shuffled
from tests.engine.games.settlers.test_checks import SEVEN
from tests.hands import LEFT, RIGHT, SHIFT, Hand, fill, tap, tap_row


@pytest.fixture
def hand(windows, tmp_path, qtbot):
    window = windows.edit_file(shutil.copy(SEVEN, tmp_path / "seven.toml"))
    window.resize(1280, 720)
    return Hand(window, qtbot)


def test_numbers_are_typed_picked_cleared_and_locked(hand):
    hand.press("N")
    hand.click((1, 2))
    hand.press("8")
    assert hand.problems() == ["red-numbers-touch"]
    hand.press("1", "2", "7")
    assert (land.number_at(hand.board, (1, 2)), hand.steps) == (12, 2)
    tap_row(hand.window.palette_panel.choices, 3)
    assert land.number_at(hand.board, (1, 2)) == 5
    hand.click((1, 2), button=RIGHT)
    assert (1, 2) not in hand.board.details
    hand.click((1, 1), keys=SHIFT)
    assert hex_edits.is_locked(hand.board, (1, 1))
    hand.press("Esc", "2")
    for cell in ((1, 2), (1, 3), (2, 3)):
        hand.click(cell)
    assert [land.number_at(hand.board, cell) for cell in ((1, 2), (1, 3), (2, 3))] == [2, 0, 2]


def test_each_harbour_is_its_own_item_on_the_coast(hand):
    hand.press("O", "2")
    coast = [((0, 1), (1, 1)), ((2, 3), (3, 3))]
    for edge in coast:
        hand.click(hand.board.grid.edge_middle(edge))
    hand.click((2, 2))
    assert [(c.name, c.edges) for c in hand.board.edges[2:]] == [("wood", (e,)) for e in coast]
    hand.click((4, 2), button=RIGHT)
    assert list(hex_edits.harbors(hand.board)) == coast and hand.problems() == []


def test_a_banner_and_a_historic_corner_can_be_dragged(hand):
    grid = hand.board.grid
    hand.press("Z")
    hand.click((2, 3))
    hand.type("Plauen")
    hand.press("V")
    (banner,) = (part for part in hand.canvas.scene.ornaments if part.item_id and part.depth > 200)
    hand.drag(banner.shapes[-1].centre, (3, 3))
    assert grid.cell_at(hand.board.zones[0].label_xy) == (3, 3)
    corner = ((2, 2), (2, 3), (3, 2))
    hand.drag(hand.board.position(hand.board.places[0]), grid.corner_point(corner))
    assert hand.board.places[0].corner == corner


def test_the_panel_shuffles_in_one_step_and_shows_the_yields(hand, qtbot):
    before, panel = hand.board, hand.window.game_panels["fairness"]
    hand.press("Ctrl+B")
    qtbot.waitUntil(lambda: panel.is_current)
    assert [share.pips for share in panel.chart.shares] == [8, 3, 4, 2, 5]
    assert panel.verdict.text().startswith("Unfair")
    plain = hand.screenshot()
    QTest.mouseClick(panel.heat_box, LEFT, pos=QPoint(8, panel.heat_box.height() // 2))
    assert hand.screenshot() != plain
    fill(panel.seed, 42)
    tap(panel.shuffle_button)
    assert hand.board == shuffled(before, 42) != before and hand.steps == 1
    hand.press("Ctrl+Z")
    assert hand.board is before

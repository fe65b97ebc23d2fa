import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.board import chains
from engine.board.model import Place
from engine.render.scene import build_scene
from tests.hands import (
    CONTROL,
    LEFT,
    NO_KEYS,
    RIGHT,
    SHIFT,
    Hand,
    answering,
    choose_file,
    fill,
    settle,
    tap,
    tap_button,
    tap_row,
)
from tests.helpers import TWO_RIVERS, pixels, plain, read, written


def cells_of(hand, letter):
    return {cell for cell in hand.board.grid.cells() if hand.board.grid.terrain(cell) == letter}


def test_every_tool_has_its_own_key_and_says_what_it_does(hand):
    tools = [tool for tool in hand.window.toolbox.tool_actions if tool.is_usable()]
    assert len(tools) == 16
    for tool in tools:
        hand.press(tool.shortcut)
        assert hand.window.toolbox.current is tool
        assert hand.window.status.text.text() == tool.hint


def test_a_fast_stroke_is_unbroken_and_one_step(hand):
    hand.press("B", "6")
    hand.drag((1, 3), (7, 3), (7, 4))
    assert cells_of(hand, "d") == {*((column, 3) for column in range(1, 8)), (7, 4)}
    assert hand.steps == 1
    hand.press("Ctrl+Z")
    assert written(hand.board) == TWO_RIVERS and not hand.window.isWindowModified()


def test_brush_size_right_button_and_straight_lines(hand):
    hand.press("B", "6", "]")
    hand.click((3, 3))
    assert cells_of(hand, "d") == set(hand.board.grid.within(1, (3, 3)))
    hand.press("[")
    hand.click((1, 7), button=RIGHT)
    hand.click((5, 7), button=RIGHT, keys=SHIFT)
    assert hand.board.grid.rows[7].startswith("~~~~~~..")


def test_escape_gives_up_a_stroke(hand):
    hand.press("B", "6")
    hand.drag((1, 3), (7, 3), release=False)
    assert hand.canvas.scene.board != hand.board
    hand.press("Esc")
    QTest.mouseRelease(hand.canvas, LEFT)
    assert hand.steps == 0 and hand.canvas.scene.board is hand.board


def test_fill_lasso_eyedropper_and_replace(hand):
    island = hand.board.grid.patch((12, 2))
    hand.press("F", "6")
    hand.click((12, 2))
    assert cells_of(hand, "d") == island
    hand.press("L", "7")
    hand.drag((12.0, 27.0), (36.0, 27.0), (36.0, 45.0), (12.0, 45.0))
    assert cells_of(hand, "f") == {(1, 3), (2, 3), (1, 4), (2, 4), (3, 4)}
    hand.press("X", "I")
    hand.click((2, 0))
    hand.click((12, 2))  # the eyedropper gave the tool back
    assert cells_of(hand, "m") == island | {(2, 0), (3, 0)}


def test_scatter_sprinkles_land_only(hand):
    random.seed(1)
    sea = cells_of(hand, "~")
    hand.press("S", "6", "]", "]")
    hand.drag((2, 4), (13, 4))
    assert 8 < len(cells_of(hand, "d")) < 35 and cells_of(hand, "~") == sea


def test_a_river_is_drawn_named_extended_and_erased(hand):
    hand.press("R")
    hand.drag((2.0, 30.0), (33.0, 26.0))
    hand.type("Wend")
    assert (hand.board.edges[1].name, hand.steps) == ("Wend", 1)
    short = len(hand.board.edges[1].edges)
    hand.drag((35.0, 28.0), (72.0, 41.0))
    river = hand.board.edges[1]
    assert len(hand.board.edges) == 2 and len(river.edges) > short
    assert len(chains.pieces(hand.board.grid, river.edges)) == 1
    hand.click(hand.board.grid.edge_middle(river.edges[short]), button=RIGHT)
    assert hand.problems() == ["river-gap"]


def test_countries_are_painted_and_filled(hand):
    hand.press("Z")
    hand.drag((1, 2), (5, 2))
    hand.type("West")
    hand.click((6, 2))
    assert (hand.board.zones[1].name, len(hand.board.zones[1].cells)) == ("West", 6)
    hand.press("2")
    hand.click((12, 0), keys=SHIFT)
    assert hand.board.zones[0].cell_set == hand.board.grid.patch((12, 2))


def test_a_taken_name_is_refused_in_the_box(hand):
    hand.press("C")
    hand.click((1, 2))
    hand.type("brim")
    assert "Another place" in hand.window.status.text.text() and hand.canvas.name_box.isVisible()
    fill(hand.canvas.name_box, "Fen", enter=True)
    assert hand.board.place("Fen").at == (1, 2) and hand.steps == 1


def test_a_ferry_gets_ports_and_bends_that_can_be_moved_and_removed(hand):
    hand.press("K")
    for spot in ((7, 5), (9, 6), (12, 5)):
        hand.click(spot)
    assert hand.board.links[1].ends == ("Port Aldport", "Port Brim")
    assert len(hand.board.links[1].via) == 1
    hand.press("V")
    hand.drag((9, 6), (10, 4))
    assert hand.board.grid.cell_at(hand.board.links[1].via[0]) == (10, 4)
    hand.click((10, 4), button=RIGHT)
    assert hand.board.links[1].via == ()
    hand.drag((8, 2), (9, 0))
    assert hand.board.grid.cell_at(hand.board.links[0].via[0]) == (9, 0)


def test_labels_are_added_dragged_and_erased(hand):
    hand.press("T")
    hand.click((95.0, 60.0))
    hand.type("<b>Deep")
    hand.press("V")
    hand.drag((95.0, 60.0), (98.0, 64.0))
    (label,) = hand.board.labels
    assert label.text == "<b>Deep" and label.xy == pytest.approx((98, 64), abs=0.5)
    name = hand.canvas.scene.captions[hand.board.place("Crown").id][0].shapes[-1].centre
    hand.drag(name, (65.0, 49.0))
    assert hand.board.place("Crown").label_offset == pytest.approx((25, 0), abs=0.6)
    hand.press("E")
    hand.drag((98.0, 64.0), (11, 3), (11, 2))
    assert not hand.board.labels and not hand.board.place("Brim") and not hand.board.links


def test_a_region_is_moved_turned_cut_and_pasted_with_all_on_it(hand):
    hand.drag((109.0, 1.0), (163.0, 62.0))
    hand.drag((13, 2), (12, 2))
    assert hand.board.place("Brim").at == (10, 2) and hand.board.links
    hand.press("Ctrl+Z", "Esc")
    hand.press("Q")
    hand.drag((21.0, 1.0), (44.0, 1.0), (44.0, 18.0), (34.0, 18.0), (32.0, 9.0), (21.0, 9.0))
    assert hand.window.state.selection.cells == {(2, 0), (3, 0), (3, 1)}
    hand.press("Ctrl+X")
    assert not cells_of(hand, "m")
    hand.press("Ctrl+V")
    hand.hover((13, 2))
    hand.press("M", ".")
    hand.click((13, 2))
    assert len(cells_of(hand, "m")) == 2 and all(cell[0] > 10 for cell in cells_of(hand, "a"))
    pasted = cells_of(hand, "a")
    hand.press(",")
    assert cells_of(hand, "a") != pasted


@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_a_region_floats_over_what_it_is_nudged_and_turned_across(windows, qtbot, layout):
    board = plain(
        16, 10, Place("Passed", "small", (4, 4)), Place("Carried", "small", (10, 4)), layout=layout
    )
    hand = Hand(
        windows.edit(build_scene(board.with_grid(board.grid.painted([(11, 5)], "m"))), None), qtbot
    )
    start = hand.board
    hand.drag((9, 2), (12, 7))
    hand.press(*["Left"] * 7, ".", "Up", ",", "Down", *["Right"] * 7)
    assert hand.steps == 18 and hand.board == start


def test_a_piece_is_pasted_into_a_window_with_the_other_layout(hand, windows, qtbot):
    hand.press("Ctrl+A", "Ctrl+C")
    other = Hand(
        windows.edit(build_scene(plain(30, 30, letter="~", layout="flat", size_mm=20)), None), qtbot
    )
    other.press("Ctrl+V")
    other.hover((15, 15))
    other.click((15, 15))
    assert other.board.grid.distance(*(other.board.place(n).at for n in ("Aldport", "Brim"))) == 4
    assert other.problems() == []


def test_locked_and_hidden_layers_are_not_changed(hand):
    layers = hand.window.layers
    hand.window.docks["layers"].raise_()
    before = hand.screenshot()
    tap(layers.lock_buttons["terrain"])
    tap(layers.hide_buttons["places"])
    assert hand.screenshot() != before
    hand.canvas.setFocus()
    hand.press("B", "6")
    hand.click((1, 3))
    assert hand.steps == 0 and "locked" in hand.window.status.text.text()
    hand.press("Ctrl+A", "Del")
    original = read(TWO_RIVERS)
    assert (hand.board.grid, hand.board.places, hand.board.edges) == (
        original.grid,
        original.places,
        (),
    )


def test_the_inspector_and_the_loads_panel_rename_everywhere(hand, qtbot):
    hand.click((7, 2))
    fill(hand.window.inspector.editor_of("@name"), "Newport")
    fill(hand.window.inspector.editor_of("loads"), "Coal, wi")
    assert (
        hand.board.links[0].ends[0] == hand.board.cards[0].fields["demands"][0]["city"] == "Newport"
    )
    assert hand.board.place("Newport").fields["loads"] == ["Coal", "Wine"]
    hand.window.docks["loads"].raise_()
    table = hand.window.catalogs[0].table
    tap_row(table, 0)
    QTest.keyClick(table, Qt.Key.Key_F2)
    fill(table.focusWidget(), "Peat", enter=True)
    qtbot.waitUntil(lambda: hand.board.cards[0].fields["demands"][1]["load"] == "Peat")
    assert hand.steps == 3


def test_the_history_list_jumps_back(hand):
    hand.press("B", "6")
    for column in (1, 2, 3):
        hand.click((column, 3))
    hand.window.docks["history"].raise_()
    tap_row(hand.window.history_view, 1)
    assert cells_of(hand, "d") == {(1, 3)}


def test_shrinking_names_the_loss_and_undo_gives_back_the_same_file(hand, map_file, qtbot):
    def shrink(dialog):
        settle()
        QTest.keyClicks(dialog.focusWidget(), "2")
        assert dialog.form.value("top") == 2
        fill(dialog.form.widgets["right"], -7)
        qtbot.waitUntil(lambda: "Brim" in dialog.summary.text())
        assert "the ferry Aldport–Brim" in dialog.summary.text()
        tap_button(dialog, "Resize")

    with answering(shrink):
        hand.press("Ctrl+R")
    hand.press("Ctrl+S")
    assert "Brim" not in map_file.read_text() and "ferry" not in map_file.read_text()
    hand.press("Ctrl+Z", "Ctrl+S")
    assert map_file.read_text() == TWO_RIVERS


def test_zoom_keeps_the_point_under_the_cursor_and_find_and_minimap_go_places(hand):
    position = QPoint(300, 200)
    before = hand.canvas.to_board(QPointF(position))
    hand.wheel(position, 4)
    assert hand.canvas.to_board(QPointF(position)) == pytest.approx(before, abs=0.1)
    hand.press("Ctrl+F")
    hand.type("brin")
    assert hand.window.state.selected_item.name == "Brim"
    assert (hand.on_screen((11, 2)) - hand.canvas.rect().center()).manhattanLength() < 4
    minimap = hand.window.docks["minimap"].widget()
    QTest.mouseClick(minimap, LEFT)
    centre = hand.canvas.to_board(QPointF(hand.canvas.rect().center()))
    assert centre == pytest.approx([side / 2 for side in hand.board.size], abs=2)


def test_a_picture_is_shown_aligned_by_two_points_and_saved_by_its_relative_path(
    hand, map_file, qtbot
):
    scan = QImage(200, 100, QImage.Format.Format_RGB32)
    scan.fill(Qt.GlobalColor.magenta)
    scan.save(str(map_file.with_name("scan.png")))
    with answering(choose_file(map_file.with_name("scan.png"))):
        hand.window.commands["picture"].trigger()
    hand.drag((60.0, 30.0), (7, 2))
    hand.drag((95.0, 23.1), (11, 2))
    assert hand.board.underlay.width_mm == pytest.approx(2 * 2 * hand.board.size[1], rel=0.02)
    spot = hand.on_screen((95.0, 40.0))
    qtbot.waitUntil(lambda: pixels(hand.screenshot())[spot.y(), spot.x(), 1] < 130)
    fill(hand.window.inspector.editor_of("opacity"), 0, enter=True)
    assert pixels(hand.screenshot())[spot.y(), spot.x(), 1] > 170
    hand.press("Ctrl+S")
    assert 'picture = "scan.png"' in map_file.read_text()


@pytest.mark.parametrize("seed", range(4))
def test_random_use_shows_what_a_fresh_window_shows_and_undoes_to_the_same_file(hand, seed):
    chance = random.Random(seed)
    keys = [
        *"VQBSFLIXRZCKTE123456[].,M",
        "Ctrl+C",
        "Ctrl+V",
        "Ctrl+X",
        "Ctrl+Z",
        "Ctrl+Y",
        "Del",
        "Esc",
        "Right",
    ]
    for _ in range(70):
        hand.canvas.setFocus()
        hand.press(*chance.choices(keys, k=2))
        spots = [
            (chance.uniform(-5, 170), chance.uniform(-5, 75)) for _ in range(chance.randint(1, 4))
        ]
        hand.drag(
            *spots,
            button=chance.choice([LEFT] * 5 + [RIGHT]),
            keys=chance.choice([NO_KEYS] * 5 + [SHIFT, CONTROL]),
        )
        hand.canvas.repaint()
        if popup := QApplication.activePopupWidget():
            popup.close()
    hand.canvas.setFocus()
    hand.press("H", "Esc", "H")
    assert hand.steps > 10 and read(written(hand.board)) == hand.board
    hand.problems()
    shown = pixels(hand.screenshot())
    hand.canvas._show_scene(build_scene(hand.board))
    hand.canvas.set_render_options()
    assert (abs(shown - pixels(hand.screenshot())).max(axis=2) > 60).mean() < 0.0005
    hand.window.document.history.setIndex(0)
    assert written(hand.board) == TWO_RIVERS

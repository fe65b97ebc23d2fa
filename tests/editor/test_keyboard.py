"""The editor with no mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.dialogs.new_map import blank_map
from engine.board import chains
from engine.plugin.registry import game_named
from engine.render.scene import build_scene
from tests.hands import Hand, answering, tap_button


@pytest.fixture
def blank(windows, qtbot):
    def open_blank(game="crayon"):
        window = windows.edit(build_scene(blank_map(game_named(game))), None)
        window.resize(1280, 720)
        return Hand(window, qtbot)

    return open_blank


def next_step(hand):
    hand.problems()
    return hand.window.problems.next_step.text()


def test_land_a_river_and_a_city_are_drawn(blank):
    hand = blank()
    assert "press L" in next_step(hand)
    hand.press("L", "Left", "Space", *[f"Shift+{way}" for way in ("Right", "Down", "Left")])
    hand.press("Return", "B", "3", "Right", "Right", "Up", "Up", "Return")
    assert 16 <= sum(map(hand.board.grid.is_land, hand.board.grid.cells())) <= 36
    assert "".join(hand.board.grid.rows).count("m") == 1 and "press C" in next_step(hand)
    hand.press("R", "Up", "Space", "Right", "Right", "Right", "Space")
    hand.type("Ure")
    (river,) = hand.board.edges
    assert (river.name, len(river.edges)) == ("Ure", 3)
    assert len(chains.pieces(hand.board.grid, river.edges)) == 1
    hand.press("C", "Down", "Return")
    QTest.keyClicks(hand.window.focusWidget(), "Ripon")
    hand.press("Tab")
    hand.type("Wool")
    assert hand.board.place("Ripon").fields["loads"] == ["Wool"] and hand.canvas.hasFocus()
    column, row = hand.board.place("Ripon").at
    hand.press("V", "Space", "Left", "Space")
    assert hand.board.place("Ripon").at == (column - 1, row)
    hand.press("Esc", "Right")
    assert hand.board.place("Ripon").at == (column, row)
    hand.press("C", "Ctrl+F")
    hand.type("Ripon")
    hand.press("Return", "Del")
    assert not hand.board.places


def test_a_drag_is_given_up_by_escape_or_by_the_mouse(hand):
    hand.press("B", "3", "Up", "Space", "Shift+Left", "Esc", "Space", "Shift+Right")
    hand.hover((1, 1))
    assert hand.steps == 0 and hand.canvas.scene.board is hand.board
    assert not hand.canvas.key_pointer.is_shown


def test_the_view_follows_the_pointer_which_stays_on_the_board(hand):
    hand.press(*["+"] * 8, *["Shift+Right"] * 9)
    spot = hand.canvas.key_pointer.spot
    assert hand.board.grid.cell_at(spot)[0] == hand.board.grid.width - 1
    assert hand.canvas.rect().contains(hand.canvas.to_screen(spot).toPoint())


def test_the_palette_is_reached_past_its_ninth_row(hand):
    hand.press("B", "F6", "End", "Return")
    assert hand.window.state.terrain == "-" and hand.canvas.hasFocus()


@pytest.mark.parametrize("game", ["crayon", "18xx", "settlers"])
def test_f6_reaches_every_panel_and_tab_leaves_it(blank, game):
    hand = blank(game)
    window = hand.window

    def dock_in_use():
        focus = QApplication.focusWidget()
        return next((key for key, dock in window.docks.items() if dock.isAncestorOf(focus)), "")

    hand.press("B")
    visited = []
    while hand.press("F6") or dock_in_use():
        assert not window.focusWidget().visibleRegion().isEmpty()
        visited.append(dock_in_use())
    assert set(visited) == window.docks.keys() - {"minimap", *window.game_panels}
    assert not window.inspector.visibleRegion().isEmpty()
    for key, panel in window.game_panels.items():
        hand.press(panel.shortcut, "Shift+F6")
        assert dock_in_use() == key
        hand.press("Esc")
        assert hand.canvas.hasFocus()
        hand.press("Shift+F6")
        for _ in range(40):
            if dock_in_use() == key:
                hand.press("Tab")
        assert dock_in_use() != key
        window.focus_board()


def test_closed_panels_come_back(hand):
    hand.window.docks["palette"].close()
    hand.window.commands["reset_panels"].trigger()
    assert hand.window.docks["palette"].isVisible()


def test_a_new_settlers_map_is_an_island_with_no_money(windows, qtbot):
    def choose(dialog):
        QTest.keyClicks(dialog.form.widgets["game"], "Set")
        assert dialog.form.widgets["ground"].currentText() == "A fair island"
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    with answering(choose):
        windows.new_map()
    hand = Hand(windows.editors[0], qtbot)
    assert len(hand.board.hexes) == 18 and hand.problems() == []
    assert not any("start_cash" in form.widgets for form in hand.window.inspector.forms)


def test_the_hex_layout_is_switched_as_one_step(hand):
    def switch(dialog):
        QTest.keyClick(dialog.form.widgets["layout"], Qt.Key.Key_Down)
        tap_button(dialog, "Resize")

    with answering(switch):
        hand.press("Ctrl+R")
    assert (hand.board.grid.layout, hand.steps) == ("flat", 1)
    assert "keeps its neighbours" in hand.window.status.text.text()

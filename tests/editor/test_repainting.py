"""A gesture repaints a part of the board's view, and must leave nothing stale in the rest."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from editor.tools.selecting import Select
from engine.formats.mapfile import bundled_maps
from engine.render.scene import build_scene
from tests.breaking.boards import text_of
from tests.hands import LEFT, Hand, PaintedArea, settle, stale_pixels


@pytest.mark.parametrize("name", ["wend-isles", "switzerland", "saxony", "world"])
def test_no_tool_leaves_a_trail(windows, qtbot, tmp_path, name):
    (path := tmp_path / "map.toml").write_text(text_of(name), "utf-8")
    window = windows.edit_file(path)
    window.resize(1000, 640)
    hand, canvas = Hand(window, qtbot), window.canvas
    hand.problems()
    places = hand.board.places[:1]
    for place in places:
        canvas.centre_on(hand.board.position(place), 2 * canvas.zoom)
    start = canvas.rect().center()
    for tool in filter(lambda tool: tool.is_usable(), window.toolbox.tool_actions):
        window.toolbox.pick(tool)
        if isinstance(tool, Select) and places:
            window.state.select_item(places[0].id)
        for is_held, (x, y) in (
            (False, (-70, 30)),
            (False, (0, 0)),
            (True, (60, -45)),
            (True, (-9, 70)),
        ):
            if is_held and not canvas.is_dragging:
                QTest.mousePress(canvas, LEFT, pos=start)
            stale_pixels(qtbot, canvas)
            QTest.mouseMove(canvas, start + QPoint(x, y))
            assert not stale_pixels(qtbot, canvas), (tool.name, x, y)
        canvas.abandon_gesture()
        QTest.mouseRelease(canvas, LEFT, pos=start)


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_large_map_opens_before_its_names_and_gets_them(windows, qtbot, monkeypatch, is_edited):
    monkeypatch.setattr("boardwright.windows._MOST_TO_LABEL_FIRST", 5)
    window = windows.edit_file(bundled_maps()["anatolia"])
    canvas = window.canvas
    assert not canvas.scene.captions
    if is_edited:
        window.state.commit("Less", window.state.board.without([window.state.board.places[0].id]))
    assert not stale_pixels(qtbot, canvas)
    fresh = build_scene(window.state.board)
    assert (canvas.scene.captions, canvas.scene.legend) == (fresh.captions, fresh.legend)


def test_a_panels_marks_come_back_when_an_edit_leaves_its_findings_as_they_were(windows, qtbot):
    window = windows.edit_file(bundled_maps()["world"])
    window.toggle_game_panel("trips")
    panel, told = window.game_panels["trips"], []
    qtbot.waitUntil(lambda: panel.is_current)
    window.state.commit("Rename", replace(window.state.board, title="Another"))
    panel.marks_changed.connect(lambda: told.append(panel.is_current))
    qtbot.waitUntil(lambda: panel.is_current)
    assert told == [True]


def test_the_brush_repaints_only_round_itself(hand, qtbot):
    hand.press("B")
    hand.drag((3, 3), release=False)
    hand.screenshot()
    hand.problems()
    settle()
    painted = PaintedArea(hand.canvas)
    hand.hover((4, 3))
    qtbot.waitUntil(lambda: painted.share > 0)
    settle()
    assert painted.share < 0.5

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest

from editor.dialogs.new_map import blank_map
from engine.generate.request import request_of
from engine.render.scene import build_scene
from tests.hands import LEFT, Hand, answering, pick, tap

PATIENCE_MS = 60_000


def test_a_sketch_in_new_map_becomes_a_world_that_the_editor_can_roll_again(windows, qtbot):
    def new_map(dialog):
        pick(dialog.form.widgets["game"], "18xx")
        tap(dialog.invent_button)

    def create(dialog):
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        tap(dialog.create_button)

    def sketch(dialog):
        middle = dialog.pad.rect().center()
        QTest.mousePress(dialog.pad, LEFT, pos=middle - QPoint(70, 25))
        for step in (QPoint(70, -45), QPoint(70, 45), QPoint(-70, 45), QPoint(-70, -25)):
            QTest.mouseMove(dialog.pad, middle + step)
        QTest.mouseRelease(dialog.pad, LEFT, pos=middle)
        grid = dialog.pad.sketch.grid
        assert grid.is_land((grid.width // 2, grid.height // 2))  # inside the loop
        assert not dialog.form.widgets["shape"].isEnabled()
        create(dialog)

    def roll_names(dialog):
        tap(dialog.roll_buttons["land"])
        tap(dialog.back_button)
        tap(dialog.roll_buttons["names"])
        create(dialog)

    with answering(new_map, sketch):
        windows.new_map()
    (editor,) = windows.editors
    first = editor.document.board
    assert first.game == "18xx" and editor.document.is_modified and request_of(first).world.sketch
    with answering(roll_names):
        editor.dialogs.roll_again()
    rolled = editor.document.board
    assert [p.at for p in rolled.places] == [p.at for p in first.places]
    assert [p.name for p in rolled.places] != [p.name for p in first.places]
    editor.document.history.undo()
    assert editor.document.board is first


def test_the_rest_is_invented_on_the_very_land_that_was_painted(windows, qtbot):
    def replace_it(dialog):
        assert not any(dialog.form.widgets[key].isEnabled() for key in ("game", "shape", "size"))
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        assert "Undo brings them back" in dialog.preview.summary.text()
        tap(dialog.create_button)

    hand = Hand(windows.edit(build_scene(blank_map()), None), qtbot)
    hand.press("L")
    hand.drag((3, 3), (34, 4), (32, 25), (5, 24))
    painted = hand.board
    actions = hand.window.findChildren(QAction)
    with answering(replace_it):
        next(a for a in actions if "the rest from" in a.text().replace("&", "")).trigger()
    grid = hand.board.grid
    assert set(filter(grid.is_land, grid.cells())) >= set(
        filter(painted.grid.is_land, grid.cells())
    )
    assert not grid.is_land((0, 0)) and len(hand.board.places) >= 10 and hand.board.cards
    hand.press("Ctrl+Z")
    assert hand.board is painted

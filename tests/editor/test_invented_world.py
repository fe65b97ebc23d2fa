from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine.generate.request import request_of
from tests.hands import LEFT, answering, pick, tap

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
        for step in (QPoint(70, -25), QPoint(70, 0), QPoint(-70, 0), QPoint(-70, 25)):
            QTest.mouseMove(dialog.pad, middle + step)
        QTest.mouseRelease(dialog.pad, LEFT, pos=middle)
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

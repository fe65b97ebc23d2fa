import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from engine.geo.boxes import read_box
from engine.geo.earth import earth_of
from tests.hands import LEFT, answering, fill, tap, tap_row

PATIENCE_MS = 60_000


def drag_box(picker, *corners):
    start, end = (picker.to_screen(picker.spot_of(*corner)).toPoint() for corner in corners)
    QTest.mousePress(picker, LEFT, pos=start)
    QTest.mouseMove(picker, end)
    QTest.mouseRelease(picker, LEFT, pos=end)


def test_a_box_across_the_180th_meridian_becomes_a_map_with_the_ticked_cities(windows, qtbot):
    unticked = []

    def choose(dialog):
        assert not dialog.create_button.isEnabled()
        drag_box(dialog.picker, (-33, 186), (-48, 165))
        assert read_box(dialog.box.text()) == pytest.approx((165, -48, 186, -33), abs=1.5)
        qtbot.waitUntil(dialog.stop_button.isVisible)
        tap(dialog.stop_button)
        assert "cancelled" in dialog.preview.note.text() and not dialog.create_button.isEnabled()
        fill(dialog.form.widgets["size"], "0.5")
        QTest.keyClick(dialog.form.widgets["size"], Qt.Key.Key_Tab)
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        unticked.append(
            next(p.name for p in dialog.preview.scene.board.places if p.kind == "small")
        )
        fill(dialog.cities.search, unticked[0])
        QTest.mouseClick(dialog.cities.tree.viewport(), LEFT, pos=QPoint(10, 12))  # its tick
        assert not dialog.create_button.isEnabled()
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        tap(dialog.create_button)

    windows.show_home()
    with answering(choose):
        tap(windows.home.buttons["real"])
    (editor,) = windows.editors
    board = editor.document.board
    assert board.places and earth_of(board).longitude == pytest.approx(175.5, abs=1.5)
    assert editor.document.is_modified and editor.town_bar.isVisible()
    assert board.place("Auckland") and not board.place(unticked[0])
    editor.document.push("Dry", board.without(course.id for course in board.edges))
    fill(editor.town_bar.typed, "Clutha", enter=True)
    qtbot.waitUntil(lambda: not editor.town_bar.busy, timeout=PATIENCE_MS)
    assert [(c.kind, c.name) for c in editor.document.board.edges] == [("river", "Clutha")]


def test_what_is_wrong_is_said_in_place_of_the_preview(windows, qtbot):
    def choose(dialog):
        def told(words):
            qtbot.waitUntil(lambda: words in dialog.preview.note.text(), timeout=PATIENCE_MS)
            assert dialog.preview.note.isVisible() and not dialog.create_button.isEnabled()

        fill(dialog.box, "10,50,5,45", enter=True)
        told("backwards")
        fill(dialog.region, "Icelend", enter=True)
        told("Did you mean")
        tap_row(dialog.preview.choices, 0)
        assert (dialog.region.text(), dialog.box.text()) == ("Iceland", "")
        dialog.reject()

    with answering(choose):
        windows.new_real_map()
    assert not windows.editors

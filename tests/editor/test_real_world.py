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


def test_a_box_across_the_180th_meridian_becomes_a_map_in_the_editor(windows, qtbot):
    def choose(dialog):
        assert not dialog.create_button.isEnabled()
        drag_box(dialog.picker, (-33, 186), (-48, 165))
        assert read_box(dialog.box.text()) == pytest.approx((165, -48, 186, -33), abs=1.5)
        qtbot.waitUntil(dialog.stop_button.isVisible)
        tap(dialog.stop_button)
        assert "cancelled" in dialog.note.text() and not dialog.create_button.isEnabled()
        fill(dialog.form.widgets["size"], "0.25")
        QTest.keyClick(dialog.form.widgets["size"], Qt.Key.Key_Tab)
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        tap(dialog.create_button)

    windows.show_home()
    with answering(choose):
        tap(windows.home.buttons["real"])
    (editor,) = windows.editors
    board = editor.document.board
    assert board.places and earth_of(board).longitude == pytest.approx(175.5, abs=1.5)
    assert editor.document.is_modified and editor.town_bar.isVisible()


def test_what_is_wrong_is_said_in_place_of_the_preview(windows, qtbot):
    def choose(dialog):
        def told(words):
            qtbot.waitUntil(lambda: words in dialog.note.text(), timeout=PATIENCE_MS)
            assert dialog.note.isVisible() and not dialog.create_button.isEnabled()

        fill(dialog.box, "10,50,5,45", enter=True)
        told("backwards")
        fill(dialog.region, "Icelend", enter=True)
        told("Did you mean")
        tap_row(dialog.choices, 0)
        assert (dialog.region.text(), dialog.box.text()) == ("Iceland", "")
        dialog.reject()

    with answering(choose):
        windows.new_real_map()
    assert not windows.editors


def test_a_city_is_unticked_before_create_and_a_river_is_added_by_name(windows, qtbot):
    def choose(dialog):
        fill(dialog.form.widgets["size"], "0.25")
        fill(dialog.region, "Hungary", enter=True)
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        assert dialog.scene.board.place("Békéscsaba")
        cities = dialog.cities
        fill(cities.search, "bekescs")
        row = cities.tree.itemAt(5, 5)
        assert row.text(0) == "Békéscsaba"
        box = cities.tree.visualItemRect(row)
        QTest.mouseClick(cities.tree.viewport(), LEFT, pos=QPoint(10, box.center().y()))
        assert not dialog.create_button.isEnabled()
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=PATIENCE_MS)
        tap(dialog.create_button)

    with answering(choose):
        windows.new_real_map()
    (editor,) = windows.editors
    assert not editor.document.board.place("Békéscsaba") and editor.document.board.place("Budapest")
    board = editor.document.board
    editor.document.push("Dry", board.without(course.id for course in board.edges))
    fill(editor.town_bar.typed, "Tisza", enter=True)
    qtbot.waitUntil(lambda: not editor.town_bar.busy, timeout=PATIENCE_MS)
    assert [(c.kind, c.name) for c in editor.document.board.edges] == [("river", "Tisza")]

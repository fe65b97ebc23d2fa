import sys

import pytest
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from editor import recovery
from engine.formats.mapfile import bundled_maps, load_map
from engine.render.scene import build_scene
from tests.hands import LEFT, Hand, answering, choose_file, fill, tap, tap_button
from tests.helpers import (
    TWO_RIVERS,
    asks_actual_size,
    killed_when_it_speaks,
    pdf_pages,
    pdf_text,
    pixels,
    plain,
)


def scribble(hand):
    hand.press("B", "6")
    hand.click((1, 3))


def pressing(text):
    return lambda dialog: tap_button(dialog, text)


def test_closing_asks_about_unsaved_work(hand, map_file, windows):
    scribble(hand)
    with answering(pressing("Cancel")):
        hand.press("Ctrl+W")
    assert windows.editors and map_file.read_text() == TWO_RIVERS
    with answering(pressing("Save")):
        hand.press("Ctrl+W")
    assert not windows.editors and load_map(map_file).grid.terrain((1, 3)) == "d"
    assert recovery.recovery_files() == []


def test_a_failed_save_says_why_and_keeps_the_work(hand, map_file):
    scribble(hand)
    map_file.unlink()
    map_file.mkdir()

    def read_error(box):
        assert "is a folder" in box.text()
        box.accept()

    with answering(pressing("Replace"), read_error):
        hand.press("Ctrl+S")
    assert hand.window.document.is_modified


def test_a_bundled_map_is_never_saved_over(windows, qtbot, tmp_path):
    hand = Hand(windows.edit_file(bundled_maps()["wend-isles"]), qtbot)
    with answering(choose_file(tmp_path / "mine")):
        hand.press("Ctrl+S")
    assert hand.window.document.path == tmp_path / "mine.toml"


CRASH = """
import os, sys
from pathlib import Path
from boardwright import application
from boardwright.windows import Windows
from editor import recovery
recovery.AUTOSAVE_MS = 1
app = application.start()
windows = Windows()
document = windows.edit_file(Path(sys.argv[1])).document
document.push("Paint", document.board.with_grid(document.board.grid.painted([(1, 3)], "d")))
while not list(Path(os.environ["BOARDWRIGHT_HOME"]).glob("recovery/*.toml")):
    app.processEvents()
print(os.getpid(), "autosaved", flush=True)
app.exec()
"""


@pytest.mark.parametrize("way", ["home", "reopen", "original gone"])
def test_work_is_recovered_after_a_crash(windows, map_file, way):
    assert killed_when_it_speaks(CRASH, map_file) == "autosaved"
    if way == "original gone":
        map_file.unlink()
    if way == "reopen":
        banner = windows.edit_file(map_file).banner
    else:
        windows.show_home()
        banner = windows.home.banner
    tap_button(banner, "Recover")
    (editor,) = windows.editors
    assert editor.document.board.grid.terrain((1, 3)) == "d" and editor.document.is_modified
    assert editor.document.path == (None if way == "original gone" else map_file)
    assert recovery.recovery_files() == []  # the running editor holds the copy now


def test_a_change_on_disk_is_loaded_and_can_be_undone(hand, map_file, qtbot):
    map_file.write_text(TWO_RIVERS.replace("Two Rivers", "Three"))
    qtbot.waitUntil(lambda: hand.board.title == "Three")
    assert not hand.window.document.is_modified
    hand.press("Ctrl+Z")
    assert hand.board.title == "Two Rivers" and hand.window.document.is_modified


def test_a_change_on_disk_never_silently_replaces_unsaved_work(hand, map_file, qtbot):
    scribble(hand)
    map_file.write_text("format = ")
    qtbot.waitUntil(lambda: "cannot be read" in hand.window.banner.text.text())
    map_file.write_text(TWO_RIVERS.replace("Two Rivers", "Three"))
    qtbot.waitUntil(lambda: "changes of your own" in hand.window.banner.text.text())
    with answering(pressing("Cancel")):
        hand.press("Ctrl+S")
    assert hand.board.title == "Two Rivers" and "Three" in map_file.read_text()
    tap_button(hand.window.banner, "Load the file")
    assert hand.board.title == "Three"


def test_a_broken_file_gets_a_message(windows, map_file):
    map_file.write_text(TWO_RIVERS.replace('"small"', '"<b>tiny"'))

    def read_error(box):
        assert 'line 30, in [[places]] number 1: kind cannot be "<b>tiny"' in box.text()
        box.accept()

    with answering(read_error):
        windows.open_file(map_file)
    assert not windows.editors


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's own")
def test_chosen_pages_go_through_the_systems_dialog_at_true_size(windows, qtbot, tmp_path):
    hand = Hand(windows.edit(build_scene(plain(30, 20)), None), qtbot)

    def pick_pages(dialog):
        dialog.choices.form.widgets["paper"].setCurrentIndex(0)
        qtbot.waitUntil(lambda: dialog.is_ready)
        QTest.mouseClick(
            dialog.preview,
            LEFT,
            pos=dialog.preview.position_of(dialog.job.printout.plan.pages[0]).toPoint(),
        )
        QTest.mouseClick(
            dialog.pages.viewport(),
            LEFT,
            pos=dialog.pages.visualItemRect(dialog.pages.rows["overview"]).center(),
        )
        qtbot.waitUntil(lambda: dialog.preview.is_ready)
        tap(dialog.print_button)
        assert "Sent 2 pages" in dialog.summary.text()
        dialog.reject()

    def to_file(dialog):
        assert isinstance(dialog, QPrintDialog)
        fill(dialog.findChild(QLineEdit, "filename"), tmp_path / "printed.pdf")
        dialog.accept()

    with answering(pick_pages, to_file):
        hand.press("Ctrl+P")
    assert "row A, column 2" in pdf_text("printed.pdf") and "column 1" not in pdf_text(
        "printed.pdf"
    )
    assert asks_actual_size("printed.pdf")
    size, words = pdf_pages("printed.pdf")[1]
    assert size == pytest.approx([210, 297], abs=0.3)
    assert dict(words)["100"][0] == pytest.approx(113.5, abs=0.1)


def test_a_picture_is_exported(hand, tmp_path):
    def set_width(dialog):
        fill(dialog.form.widgets["width"], 900)
        tap_button(dialog, "Export")

    with answering(set_width, choose_file(tmp_path / "out.png")):
        hand.press("Ctrl+E")
    assert pixels(tmp_path / "out.png").shape[1] == 900


def test_each_panel_is_closed_and_brought_to_the_front_from_the_menu(hand):
    for dock in hand.window.docks.values():
        action = dock.toggleViewAction()
        if action.isChecked():
            action.trigger()
        assert dock.isHidden()
        action.trigger()
        QApplication.processEvents()
        assert not dock.visibleRegion().isEmpty()

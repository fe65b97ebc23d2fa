"""Each window, panel, menu and message that all games share is opened, and looked over."""

import json
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QWidget,
)

from boardwright.fault_handler import FaultHandler
from engine.core import folders
from engine.formats.mapfile import bundled_maps
from tests import looks
from tests.engine.formats.test_tiled import csv, tmx
from tests.engine.games.rails18xx.maker_game import moor
from tests.hands import Hand, activate, answering, choose_file, fill, pick, tap, tap_button
from widgets import settings
from widgets.manual import Manual
from widgets.tasks import wait_for


def press(*keys):
    for key in keys:
        to = QApplication.activePopupWidget() or QApplication.focusWidget()
        QTest.keySequence(to or QApplication.activeWindow(), QKeySequence(key))


class Inspection:
    def __init__(self):
        self.faults = []

    def __call__(self, name, part):
        if not isinstance(part, QMenu):
            activate(part)
        self.faults += [f"{name}: {fault}" for fault in looks.faults(part)]

    def leaving(self, name, prepare=lambda dialog: None):
        """An answer to a dialog, which Esc must close."""

        def answer(dialog):
            prepare(dialog)
            self(name, dialog)
            press("Esc")
            assert not dialog.isVisible()

        return answer

    def popup(self, name):
        self(name, menu := QApplication.activePopupWidget())
        for action in menu.actions():
            if action.menu():
                action.menu().popup(menu.mapToGlobal(menu.actionGeometry(action).topRight()))
                self.popup(f"{name}, {action.iconText()}")
        menu.close()

    def menus(self, name, window):
        bar = window.menuBar()
        for action in bar.actions():
            action.menu().popup(bar.mapToGlobal(bar.actionGeometry(action).bottomLeft()))
            self.popup(f"{name}, {action.iconText()}")


@pytest.fixture
def look():
    yield (inspection := Inspection())
    assert not inspection.faults, "\n".join(inspection.faults)


@pytest.fixture
def home(windows):
    windows.show_home()
    windows.home.resize(1120, looks.ROOM[1])
    activate(windows.home)
    return windows.home


def editing(windows, qtbot, path):
    window = windows.edit_file(path)
    window.resize(*looks.ROOM)
    return Hand(window, qtbot)


@pytest.fixture
def isles(windows, qtbot, tmp_path):
    path = tmp_path / "isles.toml"
    path.write_bytes(bundled_maps()["wend-isles"].read_bytes())
    return editing(windows, qtbot, path)


def leave_unsaved_work(path):
    (folder := folders.user_folder() / "recovery").mkdir(parents=True)
    (folder / "left.toml").write_bytes(path.read_bytes())
    (folder / "left.json").write_text(json.dumps({"title": "Two Rivers", "path": str(path)}))


def test_each_kind_of_fault_is_noticed(qtbot):
    qtbot.addWidget(dialog := QDialog())
    QLabel("Longer than its room", dialog).setGeometry(0, 0, 20, 20)
    QPushButton("Mouse only", dialog, focusPolicy=Qt.FocusPolicy.NoFocus).move(0, 30)
    QWidget(dialog, focusPolicy=Qt.FocusPolicy.TabFocus, accessibleName="Blank").move(0, 200)
    for top in (150, 100):
        QLineEdit(dialog).move(0, top)
    dialog.resize(300, 800)
    dialog.show()
    activate(dialog)
    found = " ".join(looks.faults(dialog))
    for fault in ("by 800", "no title", "no name", "clipped", "misses", "no sign", "jumps back"):
        assert fault in found


def test_the_home_window(home, look, map_file, game, qtbot):
    look("home", home)
    look.menus("home", home)
    leave_unsaved_work(map_file)
    for path in (map_file, game.path):
        settings.remember_file(path)
    home.refresh()
    qtbot.waitUntil(lambda: home.recent.count() == 2)
    look("home with unsaved work", home)


def test_the_dialogs_for_a_new_map(home, look, qtbot):
    def new_map(dialog):
        look("new map", dialog)
        pick(dialog.form.widgets["game"], "travel")
        look("new map of a region", dialog)
        pick(dialog.background.kind, "picture")

    def real_world(dialog):
        look("real world", dialog)
        fill(dialog.region, "Sicilly", enter=True)
        qtbot.waitUntil(dialog.preview.choices.isVisible, timeout=60_000)
        look("real world, misspelt", dialog)
        dialog.region.setFocus()
        press("Return")
        assert dialog.region.text() == "Sicily"
        qtbot.waitUntil(dialog.create_button.isEnabled, timeout=60_000)

    with answering(look.leaving("new map on a picture", new_map)):
        press("Ctrl+N")
    activate(home)
    with answering(look.leaving("real world, drafted", real_world)):
        press("Ctrl+Shift+N")


def test_opening_and_importing(home, windows, look, qtbot):
    def ready(dialog):
        qtbot.waitUntil(dialog.import_button.isEnabled)

    Path("moor.json").write_text(json.dumps(moor()))
    Path("broken.toml").write_text("title = ")
    with answering(look.leaving("open a file")):
        press("Ctrl+O")
    for path, answer in (
        (tmx(csv(7, 7, 7, 9, 9, 1)), look.leaving("import from Tiled", ready)),
        ("moor.json", look.leaving("import a game", ready)),
        ("broken.toml", look.leaving("an error")),
    ):
        activate(home)
        with answering(answer):
            windows.open_file(Path(path))


def test_the_manual(home, look):
    press("F1")
    activate(manual := home.findChild(Manual))
    assert manual.height() < manual.screen().availableGeometry().height()
    manual.resize(manual.size().boundedTo(QSize(*looks.ROOM)))
    look("manual", manual)
    fill(manual.search, "zzzz")
    look("manual, nothing found", manual)
    fill(manual.search, "ferry")
    look.leaving("manual, searched")(manual)


def test_a_failure_and_a_long_job(isles, look, qtbot):
    fault_handler, done = FaultHandler(), threading.Event()
    for name in ("failure", "failure again"):
        with answering(look.leaving(name)):
            fault_handler.catch(ZeroDivisionError())
            QApplication.processEvents()

    def watch():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            try:
                look("progress", dialog)
            finally:
                done.set()

    (timer := QTimer(interval=5, timeout=watch)).start()
    assert wait_for(isles.window, "Exporting…", lambda _: done.wait(30))


def test_the_menus_of_the_editor(isles, look):
    window = isles.window
    look.menus("editor", window)
    window.canvas.menu_wanted.emit(window.canvas.mapToGlobal(QPoint(99, 99)).toPointF())
    look.popup("board")
    window.createPopupMenu().popup(window.mapToGlobal(QPoint(600, 40)))
    look.popup("toolbar")
    isles.press("Ctrl+D")
    table = window.cards.table
    for name, widget in (("cell", table), ("heading", table.horizontalHeader())):
        widget.customContextMenuRequested.emit(QPoint(150, 10))
        look.popup(name)
    window.cards.menus.deck_menu.popup(table.mapToGlobal(QPoint(90, 0)))
    look.popup("deck")
    window.docks["loads"].raise_()
    window.catalogs[0].table.setCurrentCell(0, 0)
    with answering(look.leaving("pictures of loads")):
        window.catalogs[0].picture_button.click()


@pytest.mark.parametrize("name", ["anatolia", "switzerland"])
def test_the_panels(windows, qtbot, look, name):
    hand = editing(windows, qtbot, bundled_maps()[name])
    window = hand.window
    hand.problems()
    hand.press("C")
    for key, dock in window.docks.items():
        if key in ("cards", "lists", "playtest"):
            window.toggle_game_panel(key)
        dock.raise_()
        if key != "minimap" and dock.isVisible():
            look(f"{name}, {key}", dock)
    if window.town_bar.is_usable:
        look(f"{name}, town bar", window.town_bar)


def test_the_inspector_with_each_kind_of_item(isles, look):
    window = isles.window
    for kind, item in {type(item): item for item in isles.board.items()}.items():
        window.state.select_item(item.id)
        look(f"inspector, {kind.__name__}", window.docks["inspector"])
    QImage(8, 8, QImage.Format.Format_RGB32).save("trace.png")
    window.dialogs.trace(Path("trace.png").absolute())
    look("inspector, picture", window.docks["inspector"])


def test_the_dialogs_of_the_editor(isles, look, qtbot):
    window = isles.window
    Path("quiz.csv").write_text("question,answer\nWhere?,Here\n")

    def read(dialog):
        QTest.keyClicks(dialog.into, "A")  # a new deck
        qtbot.waitUntil(dialog.ok.isEnabled)

    def for_tabletop(dialog):
        look("export", dialog)
        pick(dialog.form.widgets["format"], ".json")

    def over_a_file(dialog):
        look("save as", dialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setFocus()
        press("Return")
        dialog.reject()

    def refused(dialog):
        press("Return")

    isles.press("Ctrl+D")
    deck = window.cards.menus.deck_menu
    deck.aboutToShow.emit()
    for run, *answers in (
        (window.commands["resize"].trigger, look.leaving("resize")),
        (window.commands["export"].trigger, look.leaving("export for a tabletop", for_tabletop)),
        (window.commands["save_as"].trigger, over_a_file, look.leaving("replace a file")),
        (window.commands["export_table"].trigger, look.leaving("export a spreadsheet")),
        (
            window.commands["import_table"].trigger,
            choose_file("quiz.csv"),
            look.leaving("import a spreadsheet", read),
        ),
        (deck.actions()[0].trigger, look.leaving("new deck", refused)),
        (lambda: tap_button(window.inspector, "Choose"), look.leaving("colour")),
    ):
        activate(window)
        with answering(*answers):
            run()


def test_the_questions_about_saving(windows, qtbot, look, map_file):
    leave_unsaved_work(map_file)
    hand = editing(windows, qtbot, map_file)
    window = hand.window
    look("unsaved work", window.banner)
    hand.press("Alt+D")
    qtbot.waitUntil(window.banner.isHidden)
    window.focus_board()
    hand.press("B")
    hand.click((9, 0))
    with answering(look.leaving("save the changes")):
        hand.press("Ctrl+W")
    map_file.write_text(map_file.read_text("utf-8") + "\n# theirs\n", "utf-8")
    qtbot.waitUntil(window.banner.isVisible)
    look("changed on disk", window.banner)
    with answering(look.leaving("replace theirs")):
        hand.press("Ctrl+S")
    with answering(lambda dialog: press("Return")):
        hand.press("Ctrl+S")
    assert "# theirs" in map_file.read_text("utf-8")


def test_a_playtest(isles, look, qtbot):
    isles.press("Ctrl+Shift+T")
    panel, dock = isles.window.game_panels["playtest"], isles.window.docks["playtest"]
    fill(panel.games, 2)
    fill(panel.players, 2)
    tap(panel.run_button)
    qtbot.waitUntil(lambda: panel.report is not None, timeout=60_000)
    look("playtest report", dock)
    panel.views.setCurrentIndex(1)
    look("playtest chart", dock)
    with answering(look.leaving("replay")):
        tap(panel.replay_button)

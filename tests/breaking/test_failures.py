"""An unexpected error saves the work, says so, and is in the log."""

import subprocess
import sys
import threading
from dataclasses import replace
from typing import Generic, TypeVar, get_args

import pytest
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLayoutItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import Shiboken

from boardwright import error_log
from boardwright.fault_handler import FaultHandler
from companion.games import free_window_for
from companion.tab_order import controls_in
from engine.books.events import Transfer
from engine.core.errors import BoardwrightError
from engine.core.folders import user_folder
from engine.formats.mapfile import load_map
from engine.play.session import Session
from tests.breaking.writers import GIFT
from tests.hands import answering, settle, tap, tap_button
from tests.helpers import FIXTURES
from widgets import settings
from widgets.process_job import ProcessJob
from widgets.tasks import LatestJob, wait_for


def slip(*given):
    raise KeyError("a slip")


def message_after(qtbot, cause, respond=lambda box: None):
    told = []

    def read(box):
        respond(box)
        told.append(box.text())
        tap_button(box, "OK")

    with FaultHandler().installed(), answering(read):
        QTimer.singleShot(0, cause)
        qtbot.waitUntil(lambda: bool(told) and not QApplication.activeModalWidget())
    return told[0]


PLACES = {
    "the window": slip,
    "a background job": lambda window: LatestJob(window).run(slip, print),
    "a job with progress": lambda window: wait_for(window, "", slip),
    "a thread": lambda window: threading.Thread(target=slip).start(),
    "another process": lambda window: ProcessJob(window).start(int, "a slip"),
}


@pytest.mark.parametrize("place", PLACES)
def test_unsaved_changes_are_kept_wherever_it_happens(windows, map_file, qtbot, place):
    window = windows.edit_file(map_file)
    window.document.push("Rename", replace(window.document.board, title="<b>Mine"))
    told = message_after(qtbot, lambda: PLACES[place](window))
    assert "changes to “<b>Mine” are kept" in told and str(error_log.path()) in told
    (copy,) = user_folder().glob("recovery/*.toml")
    assert load_map(copy).title == "<b>Mine"
    log = error_log.path().read_text()
    assert "Boardwright 0." in log and "Traceback" in log
    assert ("TypeError" if place == "another process" else "a slip") in log


def test_an_entry_that_cannot_be_applied_never_reaches_the_file(windows, game, qtbot, monkeypatch):
    banker, apply = windows.resume(game.path).banker, Transfer.apply
    banker.enter(GIFT)

    def half_apply(event, table):
        apply(event, table)
        if event.amount == 13:
            slip()

    monkeypatch.setattr(Transfer, "apply", half_apply)
    told = message_after(qtbot, lambda: banker.enter(GIFT | {"amount": 13}))
    assert "saved up to entry 1" in told
    with Session(game.path) as reopened:
        assert reopened.state.cash("Ann") == banker.state.cash("Ann") == 51


def test_a_free_position_is_kept_among_the_recent_files(qtbot):
    board = load_map(FIXTURES / "format-1-18xx.toml")
    window = free_window_for(board)
    window.show()
    window.setWindowModified(True)
    assert "vale-position.toml" in message_after(qtbot, slip)
    assert load_map(settings.recent_files()[0]).hexes == board.hexes
    window.setWindowModified(False)
    window.close()


def test_one_window_that_cannot_be_saved_does_not_cost_the_others(windows, map_file, game, qtbot):
    windows.resume(game.path).rescue = slip
    editor = windows.edit_file(map_file)
    editor.document.push("Rename", replace(editor.document.board, title="Mine"))
    told = message_after(qtbot, slip)
    assert "could not be kept" in told and "“Mine” are kept" in told


def test_an_error_in_painting_is_logged_once_and_can_be_silenced(qtbot):
    class Smudge(QWidget):
        def paintEvent(self, event):
            painter = QPainter(self)
            slip(painter)

    def first(box):
        assert box.checkBox() is None
        tap_button(box, "OK")
        QTimer.singleShot(20, smudge.update)

    def second(box):
        box.checkBox().click()
        silenced.append(box.accept())

    qtbot.addWidget(smudge := Smudge())
    silenced = []
    with FaultHandler().installed(), answering(first, second):
        smudge.show()
        qtbot.waitUntil(lambda: bool(silenced))
        smudge.update()
        settle()
        assert QApplication.activeModalWidget() is None
        smudge.hide()
    assert error_log.path().read_text().count("Traceback") == 1


@pytest.mark.parametrize("handler", ["paintEvent", "mousePressEvent"])
def test_an_error_with_no_exception_object_does_not_crash_qt(qtbot, handler):
    """As on the board, the handler is reached through an `event` of our own."""

    class View(QWidget):
        def event(self, event):
            return super().event(event)

    faults = [0]
    view = type("Faulty", (View,), {handler: lambda self, event: faults and 1 / faults.pop()})()
    qtbot.addWidget(view)
    assert "went wrong" in message_after(qtbot, lambda: (view.show(), tap(view)))
    assert "ZeroDivisionError" in error_log.path().read_text()


def test_with_no_log_the_details_can_be_copied(windows, qtbot):
    error_log.path().mkdir(parents=True)
    windows.show_home()
    told = message_after(qtbot, slip, lambda box: tap(box.buttons()[-1]))
    assert "The log could not be written" in told
    assert "a slip" in QApplication.clipboard().text()
    QApplication.clipboard().clear()


def test_a_users_error_that_nothing_caught_is_shown_as_it_is(qtbot):
    def refuse():
        raise BoardwrightError("The box is empty.")

    assert message_after(qtbot, refuse) == "The box is empty."
    assert not error_log.path().exists()


def test_the_log_stays_small_and_keeps_the_latest():
    for number in range(30):
        assert error_log.add(f"{'x' * 50_000} {number}\n")
    assert error_log.path().stat().st_size < error_log.MAX_BYTES + 60_000
    assert error_log.path().read_text().endswith(" 29\n")


def test_a_command_names_the_log():
    script = "from boardwright import cli; cli.main = lambda: 1 / 0; exit(cli.script())"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 70
    assert str(error_log.path()) in done.stderr and "Traceback" not in done.stderr
    assert "ZeroDivisionError" in error_log.path().read_text()


def test_tab_leaves_nothing_behind_that_qt_will_free(qtbot):
    """A kept layout item crashed whatever was next made at its address."""
    qtbot.addWidget(window := QWidget())
    column, row, buttons = QVBoxLayout(window), QHBoxLayout(), [QPushButton() for _ in range(3)]
    column.addLayout(row)
    column.addWidget(buttons[0])
    row.addWidget(buttons[2])
    row.addWidget(buttons[1])
    window.show()

    def items():
        return sum(isinstance(kept, QLayoutItem) for kept in Shiboken.getAllValidWrappers())

    before = items()
    assert list(controls_in(window)) == buttons[::-1]
    assert items() <= before


def test_a_generic_class_that_is_made_once_overrides_are_guarded_takes_its_parameter(qapp):
    Held = TypeVar("Held")

    class Holder(QObject, Generic[Held]): ...

    assert get_args(Holder[int]) == (int,)

import subprocess
import sys
import threading
import time

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from engine.components.checks import check_map
from engine.core.errors import Cancelled
from engine.render.print.job import print_map
from tests.hands import tap_button
from tests.helpers import ROOT, plain
from widgets import gestures
from widgets.tasks import LatestJob, wait_for


def turn_down(qtbot, job):
    """Until `job` has looked twice whether it may start."""
    for _ in range(2):
        with qtbot.waitSignal(job.findChild(QTimer).timeout):
            pass


@pytest.fixture
def dragging(monkeypatch):
    """A gesture is under way while this is set."""
    monkeypatch.setattr(gestures, "is_under_way", (flag := threading.Event()).is_set)
    yield flag
    flag.clear()


def test_no_job_starts_during_a_gesture(qtbot, dragging):
    owner, results = QObject(), []
    dragging.set()
    (job := LatestJob(owner)).run(dragging.is_set, results.append)
    turn_down(qtbot, job)
    dragging.clear()
    qtbot.waitUntil(lambda: not job.busy)
    assert results == [False]


def test_a_running_check_takes_no_next_step_during_a_gesture(board, dragging, monkeypatch):
    steps = []

    def step(*checked):
        steps.append(dragging.is_set())
        dragging.set()
        return []

    monkeypatch.setattr("engine.components.checks.COMMON_CHECKS", (step, step))
    monkeypatch.setattr(time, "sleep", lambda seconds: dragging.clear())
    check_map(board, gestures.wait_until_over)
    assert steps == [False, False]


def test_other_jobs_wait_for_an_urgent_one(qtbot):
    owner, order, release = QObject(), [], threading.Event()
    (urgent := LatestJob(owner, is_urgent=True)).run(release.wait, lambda _: None)
    qtbot.waitUntil(lambda: urgent.is_running)
    (other := LatestJob(owner)).run(release.is_set, order.append)
    turn_down(qtbot, other)
    release.set()
    qtbot.waitUntil(lambda: bool(order))
    assert order == [True]


def test_only_the_newest_job_is_delivered_and_not_on_the_ui_thread(qtbot):
    owner, results, release = QObject(), [], threading.Event()
    worker = LatestJob(owner)
    worker.run(release.wait, results.append)
    qtbot.waitUntil(lambda: worker.is_running)
    worker.run(lambda: "overtaken", results.append)
    worker.run(threading.current_thread, results.append)
    release.set()
    qtbot.waitUntil(lambda: not worker.busy)
    assert len(results) == 1 and results[0] is not threading.main_thread()


def test_cancel_stops_long_work_and_leaves_no_file(qtbot, tmp_path):
    cancelled, ended = threading.Event(), threading.Event()

    def job(progress):
        def slowly(done, total):
            assert cancelled.wait(30)
            progress(done, total)

        try:
            print_map(plain(200, 200, letter="~"), tmp_path / "a.pdf", progress=slowly)
        finally:
            ended.set()

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            tap_button(dialog, "Cancel")

    timer = QTimer(interval=20, timeout=cancel)
    timer.start()
    with pytest.raises(Cancelled):
        wait_for(None, "Working", job)
    timer.stop()
    cancelled.set()
    assert ended.wait(20) and list(tmp_path.iterdir()) == []


def test_enter_does_not_cancel(qtbot):
    pressed = threading.Event()

    def press():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            qtbot.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Return)
            QTimer.singleShot(60, pressed.set)

    timer = QTimer(interval=20, timeout=press)
    timer.start()
    assert wait_for(None, "Working", lambda _: pressed.wait(20))
    timer.stop()


def test_a_progress_dialog_does_not_come_back_over_the_next_dialog(qtbot):
    qtbot.addWidget(parent := QWidget())
    is_shown = threading.Event()
    timer = QTimer(interval=20, timeout=lambda: QApplication.activeModalWidget() and is_shown.set())
    timer.start()
    wait_for(parent, "Working", lambda _: is_shown.wait(20), can_cancel=False)
    timer.stop()
    dialog = parent.findChild(QProgressDialog)
    assert not dialog.isVisible() and not any(t.isActive() for t in dialog.findChildren(QTimer))


RACE = """
import builtins, threading, time
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
import widgets.tasks

usual = builtins.__import__
builtins.__import__ = lambda *given, **more: time.sleep(0.05) or usual(*given, **more)
picture = QSize(1, 1), QImage.Format.Format_RGB32
first = [threading.Thread(target=QImage, args=picture) for _ in "ab"]
[thread.start() for thread in first]
[thread.join() for thread in first]
"""


def test_two_jobs_can_make_their_first_picture_at_once():
    subprocess.run([sys.executable, "-c", RACE], check=True, timeout=20, cwd=ROOT)


PAINT_EVERYTHING = """
import sys
from PySide6 import QtCore, QtGui
import widgets.tasks

ready = {*vars(QtCore), *vars(QtGui)}
from boardwright.cli import main

for name in ("wend-isles", "plain-island"):
    assert main(["print", name, "-o", sys.argv[1] + "/a.pdf", "--what", "all"]) == 0
for name, kind in (("world", "png"), ("switzerland", "png"), ("saxony", "svg")):
    assert main(["export", name, "-o", f"{sys.argv[1]}/a.{kind}", "--width", "300"]) == 0
late = {*vars(QtCore), *vars(QtGui)} - ready
assert not late, sorted(late)
"""


def test_painting_is_never_the_first_use_of_a_qt_class(tmp_path):
    command = [sys.executable, "-c", PAINT_EVERYTHING, tmp_path]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert ran.returncode == 0, ran.stderr

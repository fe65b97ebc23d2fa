"""Measurements in the real editor window. Run as a process of its own; prints JSON."""

import gc
import json
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from benchmarks.memory import peak_megabytes
from boardwright import application
from boardwright.garbage_collection import collect_between_events
from boardwright.windows import Windows
from editor.tools.terrain import Brush
from editor.window import EditorWindow

_FRAME = 1 / 60
_DRAGS = 16
_LEFT, _MIDDLE, _NONE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.MiddleButton,
    Qt.MouseButton.NoButton,
)
_NO_KEYS = Qt.KeyboardModifier.NoModifier
Step = Callable[[], object]


def until(done: Callable[[], bool]) -> float:
    started = time.perf_counter()
    while not done():
        QApplication.processEvents()
        time.sleep(0.0002)
    return time.perf_counter() - started


def frames(steps: Iterable[Step]) -> list[float]:
    """Sixty a second. Each is timed from its event until all painting that it caused is done."""
    times = []
    for step in steps:
        started = time.perf_counter()
        step()
        QApplication.processEvents()
        times.append(time.perf_counter() - started)
        time.sleep(max(0.0, _FRAME - times[-1]))
    return times


class Hand:
    def __init__(self, window: EditorWindow) -> None:
        self.canvas = window.canvas

    def _mouse(
        self, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton, held: Qt.MouseButton
    ) -> Step:
        return partial(
            QApplication.sendEvent, self.canvas, QMouseEvent(kind, at, at, button, held, _NO_KEYS)
        )

    def drag(self, button: Qt.MouseButton, phase: float, count: int) -> list[Step]:
        """A sweep across most of the view, at up to 30 pixels a frame."""
        path = [
            QPointF(960 + 500 * math.sin(phase + i / 20), 540 + 380 * math.sin(2 * phase + i / 27))
            for i in range(count)
        ]
        return [
            self._mouse(QEvent.Type.MouseButtonPress, path[0], button, button),
            *(self._mouse(QEvent.Type.MouseMove, point, _NONE, button) for point in path),
            self._mouse(QEvent.Type.MouseButtonRelease, path[-1], button, _NONE),
        ]

    def wheel(self, notches: int) -> Step:
        at = QPointF(900, 500)
        event = QWheelEvent(
            at,
            at,
            QPoint(),
            QPoint(0, 120 * notches),
            _NONE,
            _NO_KEYS,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        return partial(QApplication.sendEvent, self.canvas, event)


def frames_during_checks(window: EditorWindow, hand: Hand) -> list[float]:
    """Short pans and strokes, each begun at another stage of a check that is already running."""
    problems, times = window.problems, []

    def start_a_check() -> None:
        until(lambda: window.canvas.is_sharp and problems.is_current)
        problems.check_again()
        until(lambda: problems.checker.is_running or problems.is_current)

    start_a_check()
    check_seconds = until(lambda: problems.is_current)
    for turn in range(_DRAGS):
        start_a_check()
        time.sleep(0.8 * check_seconds * turn / _DRAGS)
        times += frames(hand.drag(_LEFT if turn % 2 else _MIDDLE, turn, 30))
    return times


def measure(window: EditorWindow) -> dict[str, float]:
    canvas, hand = window.canvas, Hand(window)
    canvas.setFixedSize(1920, 1080)
    window.adjustSize()
    until(lambda: window.problems.is_current)
    window.toolbox.pick(window.toolbox.of_kind(Brush))
    window.state.brush_size = 3
    panning, painting, sharpening = [], [], []
    for turn, notches in enumerate((0, 3, 7)):
        canvas.fit()
        hand.wheel(notches)()
        until(lambda: canvas.is_sharp)
        panning += frames(hand.drag(_MIDDLE, turn, 100))
        for stroke, terrain in enumerate("m~."):
            window.state.choose_terrain(terrain)
            # The pause lets the live check and the autosave run into the next frames.
            painting += frames([*hand.drag(_LEFT, turn + stroke, 40), *[lambda: None] * 12])[:-12]
        window.document.history.setIndex(0)
    canvas.fit()
    until(lambda: canvas.is_sharp and window.problems.is_current)
    zooming = frames(hand.wheel(step) for step in ([1] * 12 + [-1] * 12) * 4)
    for step in [1] * 12 + [-1] * 12:
        hand.wheel(step)()
        sharpening.append(until(lambda: canvas.is_sharp))
    canvas.fit()
    checking = frames_during_checks(window, hand)

    def worst_twentieth(times: list[float]) -> float:
        return statistics.quantiles(times, n=20)[-1] * 1000

    return {
        "pan": worst_twentieth(panning),
        "zoom": worst_twentieth(zooming),
        "paint": worst_twentieth(painting),
        "checking": worst_twentieth(checking),
        "slowest": max(checking) * 1000,
        "sharp": max(sharpening),
        "memory": peak_megabytes(),
    }


def report(path: str) -> None:
    gc.disable()  # as the installed command does
    application.start()
    windows = Windows()
    windows.launch("edit", path)
    window = windows.editors[0]
    collect_between_events()
    until(lambda: window.canvas.is_sharp)
    print(json.dumps(measure(window)), flush=True)
    window.file_commands.autosave.discard()


if __name__ == "__main__":
    report(*sys.argv[1:])

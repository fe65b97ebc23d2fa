"""Seeded random mouse and key events, sent to whichever window, dialog or menu is in front.

Events enter by the window, as the system's do, so grabs, focus and shortcuts work as in use. A run
repeats exactly from its seed: no event is sent while anything is left to the clock, and the seed
also says when background jobs may run.
"""

import math
import os
import random
import sys
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from PySide6 import QtWidgets as W
from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QObject,
    QPoint,
    QPointF,
    QPropertyAnimation,
    Qt,
    QTimer,
)
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from editor.playtest.job import PlaytestJob
from engine.core.errors import Cancelled
from tests.breaking import scale
from tests.hands import CONTROL, LEFT, NO_KEYS, RIGHT, SHIFT
from widgets import gestures, tasks
from widgets.board_view import BoardView

KEYS = [
    *["Return", "Esc", "Tab", "Shift+Tab", "Del", "Backspace", "Space", "F2", "Home", "End"],
    *["Up", "Down", "Left", "Right", "PgDown", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+V"],
    *["Ctrl+X", "Ctrl+Z", "Ctrl+Y", "Ctrl+Return", "1", "2", "6", "8", "R"],
]
# No path is among them: what a dialog writes stays in the test's folder.
WORDS = [
    *["", " ", "0", "1", "2", "3", "7", "12", "40", "-5", "1.5", "999999999", "1e9", "nan", "2,3"],
    *[
        "Ann",
        "Bo",
        "Coal",
        "Bern",
        "red",
        "<b>&x",
        '"',
        "'",
        "{}",
        "{0",
        "%s",
        "[*]",
        "=1",
        "W" * 90,
    ],
    *["ann +23", "bo -4", "ann bo 3", "roll", "next", "undo", "fix 1 0", "Zoë", "東京"],
]
_CONTROLS = (
    *(W.QAbstractButton, W.QComboBox, W.QLineEdit, W.QAbstractSpinBox, W.QTabBar, W.QSlider),
    *(W.QAbstractItemView, W.QPlainTextEdit),
)
_QUIET_TURNS = 4
"""Of the event loop before each event, for layouts, deletions and changes of focus."""
_LEFT_TO_QT = (W.QFileDialog, W.QColorDialog)


def _in_front():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


def _is_drawn_by_us(widget):
    return any(
        "mousePressEvent" in vars(kind) or "mouseReleaseEvent" in vars(kind)
        for kind in type(widget).__mro__
        if not kind.__module__.startswith(("PySide6", "Shiboken"))
    )


class _Impatient(ThreadPoolExecutor):
    """Cancels a long job after a number of its steps, where a person would after a time."""

    def __init__(self, random, workers):
        super().__init__(workers)
        self._most = random.choice([2, 20, 20])

    def submit(self, job, progress):
        steps = count()

        def counting(done, total):
            if next(steps) >= self._most:
                raise Cancelled
            progress(done, total)

        return super().submit(job, counting)


class Monkey(QObject):
    def __init__(self, window, seed, favourites=lambda: (), spots=lambda: ()):
        """`favourites` gives actions to take often, and `spots` points of the board to aim at."""
        super().__init__()
        self.window, self.random = window, random.Random(seed)
        self.favourites, self.spots = favourites, spots
        self.events, self.seen = 0, Counter()
        self.after_event = lambda: None
        self.log, self._failures = [], []
        self._holds_jobs, self._quiet_turns, self._opened = False, 0, {}
        self._gesture, self._sending = iter(()), []
        self._others = {w for w in QApplication.topLevelWidgets() if w.isVisible()} - {window}
        self._loop = QEventLoop()

    def run(self, events):
        self._until = self.events + events
        hook, sys.excepthook = sys.excepthook, self._fail
        self.window.installEventFilter(self)
        QTimer.singleShot(0, self._tick)
        random.seed(self.random.random())
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(os, "urandom", random.randbytes)
                patch.setattr(gestures, "is_under_way", lambda: self._holds_jobs)
                # Whether a job lasts long enough to show its progress is up to the machine.
                patch.setattr(tasks, "_QUIET_SECONDS", math.inf)
                patch.setattr(tasks, "ThreadPoolExecutor", partial(_Impatient, self.random))
                self._loop.exec()
                self._let_go()
        finally:
            scale.wind_down()
            sys.excepthook = hook
            self.window.removeEventFilter(self)
        assert not self._failures, self._failures[0]

    def _let_go(self):
        """A button that was left down would change the next run."""
        for button in (LEFT, RIGHT, Qt.MouseButton.MiddleButton):
            QTest.mouseRelease(self.window.windowHandle(), button, NO_KEYS, QPoint(1, 1))

    def eventFilter(self, watched, event):
        """The window under test stays open."""
        if event.type() == QEvent.Type.Close:
            event.ignore()
            return True
        return False

    def _fail(self, *error):
        self._failures.append(
            "\n".join([*self.log[-25:], "".join(traceback.format_exception(*error))])
        )

    def _hurry(self):
        """Bring forward all that waits on a timer. Returns whether anything is still to come."""
        is_pending = False
        for window in [self.window, *self._windows()]:
            for fading in window.findChildren(QPropertyAnimation):  # a search box's clear button
                if fading.state() == fading.State.Running:
                    fading.setCurrentTime(fading.duration())
            for timer in window.findChildren(QTimer):
                owner = timer.parent()
                if not timer.isActive() or (
                    isinstance(owner, tasks.LatestJob) and self._holds_jobs
                ):
                    continue
                if isinstance(owner, PlaytestJob):
                    owner.cancel()  # it could take minutes
                    is_pending = True
                elif timer.isSingleShot():
                    timer.start(0)
                    is_pending = True
                elif getattr(owner, "busy", False):  # in another process
                    # A spin box that is held down would start it afresh for ever.
                    is_pending |= not QApplication.mouseButtons()
        return is_pending

    def _tick(self):
        front, caller = _in_front(), sys._getframe(1).f_code.co_name
        is_waiting = caller == "wait_for" or (self._sending and front in (None, self._sending[-1]))
        is_waiting = is_waiting or self._hurry()
        self._quiet_turns = 0 if is_waiting else self._quiet_turns + 1
        is_ready = self._quiet_turns > _QUIET_TURNS
        is_over = self.events >= self._until or self._failures
        if is_ready and is_over and not (self._sending or front or self._windows()):
            self._loop.quit()
            return
        # A dialog runs its own loop inside the event that opened it, so the next is booked first.
        QTimer.singleShot(1 if is_waiting else 0, self._tick)
        if is_ready:
            scale.wind_up()
            self._holds_jobs, self._quiet_turns = True, 0
            self._sending.append(front)
            try:
                if is_over:
                    self._dismiss(front)
                else:
                    self._step(front)
            finally:
                self._sending.pop()

    def _windows(self):
        """Those that the events have opened, oldest first."""
        shown = [
            other
            for other in QApplication.topLevelWidgets()
            if other.isVisible()
            and other is not self.window
            and other not in self._others
            and not isinstance(other, W.QDockWidget | W.QToolBar)
            and other.windowType() != Qt.WindowType.ToolTip
        ]
        return sorted(shown, key=lambda other: self._opened.setdefault(other, self.events))

    def _dismiss(self, front):
        box = front if isinstance(front, W.QMessageBox) else None
        if box and (discard := box.button(box.StandardButton.Discard)):
            discard.click()
        elif box:
            box.buttons()[-1].click()
        else:
            (front or self._windows()[0]).close()

    def _step(self, front):
        top = front or next(iter(self._windows()), self.window)
        if top is not getattr(self, "_top", None):
            self._top, self._gesture = top, iter(())
            self.seen[type(top).__name__] += 1
            if isinstance(top, W.QMainWindow):
                top.setAnimated(False)
            if not QApplication.activePopupWidget():
                top.activateWindow()
        if (event := next(self._gesture, None)) is None:
            self._gesture = self._choose(top, front)
            self._holds_jobs = self.random.random() < 0.5
            return
        send, *arguments = event
        self.events += 1
        shown = (str(part) for part in arguments if not isinstance(part, QObject))
        self.log.append(f"{type(top).__name__}: {send.__name__} {' '.join(shown)}")
        if all(isValid(part) for part in arguments if isinstance(part, QObject)):
            send(*arguments)
            self.after_event()

    # Gestures. Each yields its events as a function and its arguments.

    def _choose(self, top, front):
        chance = self.random.random()
        if isinstance(top, _LEFT_TO_QT):
            return self._answer(top)
        if top is not self.window and chance < (0.04 if front else 0.1):
            return iter([(self._dismiss, front)])
        if QApplication.activePopupWidget():
            return self._click(top)
        shown = [w for w in top.findChildren(W.QWidget) if w.isVisible() and w.isEnabled()]
        shown = [w for w in shown if not w.visibleRegion().isEmpty()]
        boards = [w for w in shown if isinstance(w, BoardView)]
        controls = [w for w in shown if isinstance(w, _CONTROLS) or _is_drawn_by_us(w)]
        controls = [w for w in controls if not isinstance(w.parent(), W.QToolBar)] or [top]
        if isinstance(QApplication.focusWidget(), W.QLineEdit) and self.random.random() < 0.35:
            return self._type(top)
        if chance < 0.14:
            return self._command(top)
        if chance < 0.24:
            return iter([self._key(top, self.random.choice(KEYS))])
        if chance < 0.55 and boards:
            return self._if_still_there(self._on_board, top, self.random.choice(boards))
        return self._if_still_there(self._use, top, self.random.choice(controls))

    def _if_still_there(self, gesture, top, widget):
        """A gesture begins a step after it is chosen. A newer draft may have come in between."""
        if isValid(widget):
            yield from gesture(top, widget)

    def _answer(self, dialog):
        """Only ever with a file in the test's own folder."""
        if isinstance(dialog, W.QFileDialog) and self.random.random() < 0.8:
            if dialog.fileMode() == dialog.FileMode.Directory:
                path = Path.cwd()
            elif dialog.acceptMode() == dialog.AcceptMode.AcceptSave:
                path = Path.cwd() / f"made-{self.events}"
            else:
                path = self.random.choice(sorted(Path.cwd().glob("[!.]*.*")))
            dialog.findChild(W.QLineEdit, "fileNameEdit").setText(str(path))
            yield (dialog.accept,)
        yield (self.random.choice([dialog.reject, dialog.close]),)

    def _key(self, top, keys):
        keys = QKeySequence(keys)[0]
        return QTest.keyClick, top.windowHandle(), keys.key(), keys.keyboardModifiers()

    def _command(self, top):
        actions = [a for a in top.findChildren(QAction) if a.text() and not a.menu()]
        actions = [a for a in actions if a.isEnabled() and a.isVisible() and a.associatedObjects()]
        # A new theme repaints every window, which would take most of the time.
        actions = [a for a in actions if not a.actionGroup() or self.random.random() < 0.1]
        if top is self.window and self.random.random() < 0.6:
            actions = list(self.favourites()) or actions
        if actions:
            action = self.random.choice(actions)
            self.log.append(f"  {action.text()}")
            yield (action.trigger,) if isValid(action) else self._key(top, "Esc")

    def _type(self, top):
        yield self._key(top, "Ctrl+A")
        if isinstance(box := QApplication.focusWidget(), W.QLineEdit):
            word = self.random.choice(WORDS)
            if word.isascii() and len(word) < 20:
                yield QTest.keyClicks, box, word
            else:
                QApplication.clipboard().setText(word)
                yield self._key(top, "Ctrl+V")
        yield self._key(top, self.random.choice(["Return", "Return", "Tab", "Esc"]))

    def _anywhere(self, widget):
        box = widget.visibleRegion().boundingRect()
        x, y = (self.random.randint(0, max(0, side - 1)) for side in (box.width(), box.height()))
        if isinstance(widget, W.QAbstractItemView) and self.random.random() < 0.6:
            y //= 3
        if isinstance(widget, W.QCheckBox | W.QRadioButton):
            x, y = 8, box.height() // 2
        return box.topLeft() + QPoint(x, y)

    def _click(self, widget, at=None, button=LEFT, keys=NO_KEYS, send=QTest.mouseClick):
        top = widget.window()
        at = widget.mapTo(top, self._anywhere(widget) if at is None else at)
        if handle := top.windowHandle():
            yield QTest.mouseMove, handle, at
            yield send, handle, button, keys, at

    def _use(self, top, widget):
        self.seen[type(widget).__name__] += 1
        name = widget.accessibleName() or (isinstance(widget, W.QAbstractButton) and widget.text())
        self.log.append(f"  {type(widget).__name__} {name or ''}")
        chance = self.random.random()
        if isinstance(widget, W.QAbstractButton) or chance < 0.55:
            yield from self._click(widget)
        elif chance < 0.7:
            yield from self._click(widget, send=QTest.mouseDClick)
        elif chance < 0.8 and not isinstance(widget, W.QLineEdit):
            yield from self._click(widget, button=RIGHT)
        elif chance < 0.9:
            yield self._wheel(widget)
        else:
            yield from self._drag(top, widget, [self._anywhere(widget) for _ in range(3)])

    def _wheel(self, widget):
        top, turn = widget.window(), QPoint(0, 120 * self.random.randint(-3, 3))
        at = QPointF(widget.mapTo(top, self._anywhere(widget)))
        return QTest.wheelEvent, top.windowHandle(), at, turn

    def _drag(self, top, widget, points, button=LEFT, keys=NO_KEYS):
        handle = widget.window().windowHandle()
        points = [widget.mapTo(widget.window(), point) for point in points]
        yield QTest.mousePress, handle, button, keys, points[0]
        for point in points[1:]:
            yield QTest.mouseMove, handle, point
            if self.random.random() < 0.04:
                yield self._key(top, self.random.choice(KEYS))
            elif self.random.random() < 0.02:
                yield from self._command(top)
        yield QTest.mouseRelease, handle, button, keys, points[-1]

    def _on_board(self, top, view):
        spots = list(self.spots())
        aimed = [view.to_screen(spot).toPoint() for spot in self.random.sample(spots, len(spots))]
        aimed = [point for point in aimed[:200] if view.rect().contains(point)]
        points = [
            aimed.pop() if aimed and self.random.random() < 0.6 else self._anywhere(view)
            for _ in range(self.random.randint(2, 4))
        ]
        button = self.random.choices([LEFT, RIGHT, Qt.MouseButton.MiddleButton], [16, 3, 1])[0]
        keys = self.random.choices([NO_KEYS, SHIFT, CONTROL], [8, 1, 1])[0]
        chance = self.random.random()
        if chance < 0.45:
            yield from self._click(view, points[0], button, keys)
        elif chance < 0.53:
            yield from self._click(view, points[0], button, keys, QTest.mouseDClick)
        elif chance < 0.57:
            yield self._wheel(view)
        elif chance < 0.6:
            yield (view.fit,)
        else:
            yield from self._drag(top, view, points, button, keys)

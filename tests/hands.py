"""Using the windows as a person does, with mouse and key events."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QProgressDialog

from tests.helpers import pixels

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier


def settle():
    """Deliver all that is queued, and what that queues in turn: layouts, repaints, deletions."""
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def tap(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT)


def tap_button(parent, text):
    buttons = [b for b in parent.findChildren(QAbstractButton) if b.isVisible()]
    tap(next(b for b in buttons if b.text().replace("&", "").strip().startswith(text)))


def tap_row(rows, row):
    spot = rows.visualRect(rows.model().index(row, 0)).center()
    QTest.mouseClick(rows.viewport(), LEFT, pos=spot)


def tap_menu(text):
    """In the menu that is open, the entry that has `text` nearest to its start."""
    menu = QApplication.activePopupWidget()
    found = {action: action.text().replace("&", "").find(text) for action in menu.actions()}
    action = min((action for action in found if found[action] >= 0), key=found.get)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def pick(box, wanted):
    """Step through a combo box to the entry with this data."""
    box.setFocus()
    steps = box.findData(wanted) - box.currentIndex()
    for _ in range(abs(steps)):
        QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
    assert box.currentData() == wanted


def fill(widget, text, enter=False):
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, CONTROL)
    QTest.keyClick(widget, Qt.Key.Key_Delete)
    QTest.keyClicks(widget, str(text))
    QTest.keyClick(widget, Qt.Key.Key_Return if enter else Qt.Key.Key_Tab)


def activate(window):
    """A dialog that has just closed may yet take the focus with it, so this asks until it holds."""
    for _ in range(20):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        QApplication.processEvents()
        if QApplication.activeWindow() is window.window():
            return
    raise AssertionError(f"{window} did not become the active window")


def choose_file(path):
    def choose(dialog):
        assert isinstance(dialog, QFileDialog)
        fill(dialog.findChild(QLineEdit, "fileNameEdit"), path, enter=True)

    return choose


@contextmanager
def answering(*answers):
    """Each answer is called with the next modal dialog that opens within the block."""
    waiting, handled, failures = list(answers), [], []
    timer = QTimer(interval=5)
    idle = 0

    def answer(dialog, respond):
        try:
            activate(dialog)
            respond(dialog)
        except BaseException as error:
            failures.append(error)
            dialog.reject()

    def look():
        nonlocal idle
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if waiting and not any(dialog is other for other in handled):
            handled.append(dialog)
            idle, respond = 0, waiting.pop(0)
            QTimer.singleShot(0, lambda: answer(dialog, respond))
        elif (idle := idle + 1) > 3000:
            failures.append(AssertionError(f"{dialog} stayed open"))
            dialog.reject()

    timer.timeout.connect(look)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    if failures:
        raise failures[0]
    assert not waiting, "a dialog that was expected did not open"


class Hand:
    """At an editor. A spot is a cell, or on a board with no grid a point."""

    def __init__(self, window, qtbot):
        self.window, self.canvas, self.qtbot = window, window.canvas, qtbot
        activate(window)

    @property
    def board(self):
        return self.window.document.board

    @property
    def steps(self):
        return self.window.document.history.index()

    def on_screen(self, spot):
        is_cell = self.board.grid and all(isinstance(value, int) for value in spot)
        return self.canvas.to_screen(self.board.grid.centre(spot) if is_cell else spot).toPoint()

    def press(self, *keys):
        activate(self.window)
        for key in keys:
            QTest.keySequence(self.window.focusWidget(), QKeySequence(key))

    def type(self, text):
        box = self.window.focusWidget()
        assert isinstance(box, QLineEdit)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def hover(self, spot):
        QTest.mouseMove(self.canvas, self.on_screen(spot))

    def drag(self, *spots, button=LEFT, keys=NO_KEYS, release=True):
        QTest.mousePress(self.canvas, button, keys, self.on_screen(spots[0]))
        for spot in spots[1:]:
            self.hover(spot)
        if release:
            QTest.mouseRelease(self.canvas, button, keys, self.on_screen(spots[-1]))

    def click(self, spot, **how):
        self.drag(spot, **how)

    def wheel(self, position, notches):
        at = QPointF(position)
        turn = QWheelEvent(
            at,
            at,
            QPoint(),
            QPoint(0, 120 * notches),
            Qt.MouseButton.NoButton,
            NO_KEYS,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(self.canvas, turn)

    def problems(self):
        self.qtbot.waitUntil(lambda: self.window.problems.is_current)
        return [problem.code for problem in self.window.problems.problems]

    def screenshot(self):
        self.qtbot.waitUntil(lambda: self.canvas.is_sharp)
        return self.canvas.grab().toImage()


def stale_pixels(qtbot, view):
    """How many pixels of a board on the screen differ from what a whole repaint would give."""

    def is_at_rest():
        # Only repaints: on Windows a zero timer is a posted event too, and would ask for more.
        for _ in range(3):  # a repaint may ask for another
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        return view.is_sharp

    QApplication.processEvents()
    qtbot.waitUntil(is_at_rest)
    window, corner = view.window(), view.mapTo(view.window(), QPoint())
    area = *corner.toTuple(), *view.size().toTuple()
    shown, fresh = window.screen().grabWindow(window.winId(), *area), view.grab()
    return int((abs(pixels(shown.toImage()) - pixels(fresh.toImage())) > 8).sum())


class PaintedArea(QObject):
    """The largest share of a widget that one of its repaints has covered."""

    def __init__(self, widget):
        super().__init__(widget)
        self.share = 0
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            box = event.rect()
            self.share = max(
                self.share, box.width() * box.height() / widget.width() / widget.height()
            )
        return False

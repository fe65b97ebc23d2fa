"""What can be wrong with any window: its size, its text, its names and its way round by Tab."""

import re
from collections import Counter
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QScrollBar,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QToolButton,
    QWidget,
)

WHOLES = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
"""What is inside one of these is Qt's to name."""
LEAST_BUTTON = 80
"""The width that the style asks for, however short the text."""
ROOM = 1280, 690
"""A screen of 1280 by 720, less a title bar."""


def controls(parent):
    for widget in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if widget.isWindow() or widget.objectName().startswith("qt_toolbar_ext"):
            continue
        is_control = isinstance(widget, (*WHOLES, QAbstractButton, QAbstractSlider))
        takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if (is_control or takes_keys) and not isinstance(widget, QScrollBar) and widget.isVisible():
            yield widget
        if not isinstance(widget, WHOLES):
            yield from controls(widget)


def name_of(widget):
    if isinstance(widget, QTabBar):
        return min(map(widget.tabText, range(widget.count())), default=widget.accessibleName())
    if isinstance(widget, QComboBox):
        return widget.accessibleName()  # or it would pass with its current text
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def nameless(window):
    found = list(controls(window))
    assert found
    return {
        f"{type(w).__name__} in {type(w.parentWidget()).__name__} of {type(window).__name__}"
        for w in found
        if not any(map(str.isalnum, name_of(w)))
    }


def _is_clipped(widget):
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            return widget.heightForWidth(widget.width()) > widget.height()
        return widget.sizeHint().width() > widget.width() and not widget.toolTip()
    if isinstance(widget, QAbstractButton) and widget.text():
        needed = widget.sizeHint().width()
        if needed == LEAST_BUTTON and widget.icon().isNull():
            needed = widget.fontMetrics().size(0, widget.text()).width() + 8
        return not isinstance(widget, QToolButton) and needed > widget.width()
    if isinstance(widget, QComboBox) and widget.objectName() != "lookInCombo":  # it elides
        widget.initStyleOption(option := QStyleOptionComboBox())
        field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = widget.style().subControlRect(*field, widget).width()
        texts = map(widget.itemText, range(widget.count()))
        return max(map(widget.fontMetrics().horizontalAdvance, texts), default=0) > room
    return False


def clipped(window):
    """Text that is wider than its widget, and widgets that reach past the side of their parent."""
    shown = [w for w in window.findChildren(QWidget) if w.isVisible() and not w.isWindow()]
    cut = [w for w in shown if _is_clipped(w)]
    cut += [
        w for w in controls(window) if 0 < w.visibleRegion().boundingRect().width() < w.width() - 1
    ]
    return {name_of(widget) for widget in cut}


def _box(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def tab_stops(window):
    """Where Tab goes, once round. Also those of them that look the same when it has gone on."""
    stops, unmarked = [], []
    QTest.keyClick(QApplication.focusWidget() or window, Qt.Key.Key_Tab)
    while (stop := QApplication.focusWidget()) not in stops:
        stops.append(stop)
        marked = stop.grab().toImage()
        for _ in range(200):  # a page has a stop at each link
            QTest.keyClick(stop, Qt.Key.Key_Tab)
            if not stop.hasFocus():
                break
        if not stop.hasFocus() and stop.grab().toImage() == marked:
            unmarked.append(stop)
    return stops, unmarked


def keyboard_faults(part):
    usable = [control for control in controls(part) if control.isEnabled()]
    stops, unmarked = tab_stops(part.window())
    own = [stop for stop in stops if part.isAncestorOf(stop)]
    for control in usable:
        is_reached = any(stop is control or control.isAncestorOf(stop) for stop in own)
        if control.isEnabled() and not is_reached and not control.objectName().startswith("qt_"):
            yield f"Tab misses {name_of(control)}"
    yield from (f"no sign of the focus on {name_of(stop)}" for stop in unmarked if stop in own)
    for area in part.findChildren(QScrollArea):
        area.verticalScrollBar().setValue(0)
    # Once round may go back once. Up and to the right is the next column.
    back = [
        name_of(after)
        for before, after in pairwise(own + own[:1])
        if _box(after).top() < _box(before).bottom()
        and _box(after).left() < _box(before).right() - 1
        and not before.isAncestorOf(after)
    ]
    if len(back) > 1:
        yield f"Tab jumps back to {back}"


def _shared_letters(texts):
    marked = (re.search(r"&(\w)", text.replace("&&", "")) for text in texts)
    letters = Counter(found[1].lower() for found in marked if found)
    return [f"two have the letter {letter}" for letter, count in letters.items() if count > 1]


def faults(part):
    """Of a window, a menu, or a panel in a window."""
    if isinstance(part, QMenu):  # Qt fits it to the screen
        return _shared_letters(a.text() for a in part.actions() if a.isVisible())
    found = _shared_letters(b.text() for b in controls(part) if isinstance(b, QAbstractButton))
    if part.isWindow() and (part.width() > ROOM[0] or part.height() > ROOM[1]):
        found.append(f"is {part.width()} by {part.height()}")
    if isinstance(part, QDialog) and not part.windowTitle():
        found.append("has no title")
    found += [f"no name: {what}" for what in sorted(nameless(part))]
    found += [f"clipped: {what}" for what in sorted(clipped(part))]
    return found + list(keyboard_faults(part))

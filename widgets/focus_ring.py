"""A ring round the control that the keyboard has reached, since the style's mark is faint."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QPushButton,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

_RINGED = (QAbstractButton, QAbstractScrollArea, QComboBox, QSlider, QTabBar)
"""A field has its caret."""
_PRESSED = (QPushButton, QToolButton)


def rings_on(control: QWidget) -> list["Ring"]:
    return control.findChildren(Ring, options=Qt.FindChildOption.FindDirectChildrenOnly)


class Ring(QWidget):
    """It takes the place of any other on its control, and goes when the focus does."""

    def __init__(self, control: QWidget, color: str = "", width: float = 2) -> None:
        for other in rings_on(control):
            other._go(control)
        super().__init__(control)
        self._color, self._width = color, width
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)
        self.show()

    def _go(self, control: QObject) -> None:
        control.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and isinstance(control, QWidget):
            self.resize(control.size())
        elif kind == QEvent.Type.FocusOut:
            self._go(control)
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            # Or Enter would do nothing, and in a dialog would press OK instead.
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and isinstance(control, _PRESSED) and not event.isAutoRepeat():
                control.click()
                return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            color = QColor(self._color) if self._color else QApplication.palette().link().color()
            painter.setPen(QPen(color, self._width))
            inset = self._width / 2
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 4, 4
            )


def ring_if_tabbed_to(control: QWidget, event: QFocusEvent) -> None:
    """For the `focusInEvent` of a control that paints itself."""
    if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
        Ring(control)


def _follow(_: QWidget | None, control: QWidget | None) -> None:
    if isinstance(control, _RINGED):
        window = control.window()
        is_by_key = window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        # A dialog may open on a choice, which would show no sign of it.
        if is_by_key or (isinstance(window, QDialog) and isinstance(control, QComboBox)):
            Ring(control)


def show_focus() -> None:
    """From now on, in every window."""
    application = QApplication.instance()
    if isinstance(application, QApplication) and not application.property("shows_focus"):
        application.setProperty("shows_focus", True)
        application.focusChanged.connect(_follow)

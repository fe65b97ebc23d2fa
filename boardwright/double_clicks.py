"""Keeps the second half of a double click out of the window that the first half opened."""

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QGuiApplication, QMouseEvent, QWindow

_CLICK_EVENTS = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseButtonRelease,
)


class DoubleClickGuard(QObject):
    """It filters windows, since a filter on the application would slow every event of Qt's."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pressed_at, self._pressed_spot = 0, QPointF()
        self._pressed_window: int | None = None
        self._is_dropping = False
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def note_opened(self, window: QWindow) -> None:
        """A second click is now dropped in the first window too, where it would open another."""
        self._watch(window)
        self._pressed_window = None

    def _is_second_click(self, press: QMouseEvent) -> bool:
        # By the event's own time, since it may have waited while a window was built.
        hints, moved = QGuiApplication.styleHints(), press.globalPosition() - self._pressed_spot
        return (
            0 < press.timestamp() - self._pressed_at <= hints.mouseDoubleClickInterval()
            and moved.manhattanLength() <= hints.startDragDistance()
        )

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            self._watch(QGuiApplication.modalWindow())  # it may be clicked before it has the focus
        if event.type() not in _CLICK_EVENTS:
            return False
        assert isinstance(window, QWindow) and isinstance(event, QMouseEvent)
        if event.type() == QEvent.Type.MouseButtonPress:
            is_elsewhere = window.winId() != self._pressed_window
            self._is_dropping = is_elsewhere and self._is_second_click(event)
            self._pressed_at, self._pressed_spot = event.timestamp(), event.globalPosition()
            if not self._is_dropping:
                self._pressed_window = window.winId()
        return self._is_dropping

"""Shows where the keyboard is, which Qt's style does too faintly for a table."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from widgets.appearance import WARNING
from widgets.focus_ring import Ring, rings_on


class FocusRings(QObject):
    """For the controls of a window and its dialogs that take the focus from the keyboard alone."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        # A tap that hides the control in focus also moves the focus on, with no key pressed.
        is_meant = old and (rings_on(old) or (old.isVisible() and old.isEnabled()))
        owner: QObject | None = new
        while owner and owner is not self.parent():
            owner = owner.parent()
        if new and owner and is_meant and new.focusPolicy() == Qt.FocusPolicy.TabFocus:
            Ring(new, WARNING, 3)

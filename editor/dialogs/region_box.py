"""Typing the name of a region."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit

from widgets.names_edit import NameCompleter
from widgets.tasks import LatestJob


def _names() -> list[str]:
    from engine.geo.regions import region_names

    return region_names()


class RegionBox(QLineEdit):
    def __init__(self) -> None:
        super().__init__(maxLength=300)
        self.setAccessibleName(self.tr("Region"))
        self.setPlaceholderText(self.tr("Peru, Sicily, Spain + Portugal…"))
        self._completer, self._job = NameCompleter((), self), LatestJob(self)
        self.setCompleter(self._completer)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self._completer.model().rowCount() and not self._job.busy:
            self._job.run(_names, self._completer.set_names)

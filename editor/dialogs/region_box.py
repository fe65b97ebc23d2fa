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
        self._offers, self._lister = NameCompleter((), self), LatestJob(self)
        self.setCompleter(self._offers)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self._offers.model().rowCount() and not self._lister.busy:
            self._lister.run(_names, self._offers.set_names)

"""Collecting garbage on the UI thread alone, between events.

Left to itself, Python collects in whichever thread happens to allocate. A Qt object that is
destroyed in another thread leaves its timers running, and the next tick crashes the process.
"""

import gc

from PySide6.QtCore import QCoreApplication, QTimer

from widgets import gestures

_LOOK_MS = 200
_DUE = 10_000, 10, 50
"""New objects, rounds of the youngest, and rounds of the middle generation."""
_OVERDUE = 20 * _DUE[0]


def collect_if_due() -> None:
    """A round would drop a frame, so it waits for the end of a drag unless much has piled up."""
    counts = gc.get_count()
    if counts[0] > (_OVERDUE if gestures.is_under_way() else _DUE[0]):
        gc.collect(max(age for age, due in enumerate(_DUE) if counts[age] > due))


def collect_between_events() -> None:
    """From now on. What is loaded by now stays out of the rounds."""
    gc.disable()
    gc.freeze()
    timer = QTimer(QCoreApplication.instance(), interval=_LOOK_MS)
    timer.timeout.connect(collect_if_due)
    timer.start()

"""The turn timer."""

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtWidgets import QLabel

from companion.games.crayon.seat import Seat
from widgets import controls


class TurnClock(QLabel):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._turn_began = seat, -1
        controls.set_font(self, 16, bold=True)
        self._elapsed = QElapsedTimer()
        self._ticking = QTimer(self, interval=250)
        self._ticking.timeout.connect(self._tick)
        seat.changed.connect(self._refresh)

    def _refresh(self) -> None:
        state = self._seat.state
        if self._turn_began != state.turn_began:
            self._turn_began = state.turn_began
            self._elapsed.start()
        is_timed = bool(state.rules.turn_seconds and state.follows_turns and not state.winner)
        self.setVisible(is_timed)
        self._ticking.start() if is_timed else self._ticking.stop()
        self._tick()

    def _tick(self) -> None:
        left = self._seat.state.rules.turn_seconds - self._elapsed.elapsed() // 1000
        text = self.tr("{}:{:02} left") if left >= 0 else self.tr("{}:{:02} over")
        self.setText(text.format(*divmod(abs(left), 60)))

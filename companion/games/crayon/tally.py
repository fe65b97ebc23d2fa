"""A keypad that counts mileposts and crossings, for track drawn on a real board."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from companion.games.crayon.seat import Seat
from companion.touch_controls import big_button
from engine.games.crayon.books.on_the_board import Build, price_list
from widgets import controls


class Tally(QWidget):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._counted: list[tuple[str, int]] = []
        self.player = ""
        """Whose track is being counted."""
        self.total, self.items = (
            controls.label(points=20, bold=True),
            controls.label(points=11, muted=True, wrap=True),
        )
        self.items.setMinimumHeight(42)
        self.keys: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, (name, price) in enumerate(price_list(seat.state).items()):
            self.keys[name] = big_button(
                f"{controls.caption(name)}\n{price}", partial(self._count, name, price), points=11
            )
            grid.addWidget(self.keys[name], *divmod(index, 4))
        self.keys["back"] = big_button("", self._rub_out, "delete", self.tr("Rub out"))
        self.keys["pay"] = big_button(self.tr("Pay for the track"), self.pay)
        last = grid.rowCount()
        grid.addWidget(self.keys["back"], last, 0)
        grid.addWidget(self.keys["pay"], last, 1, 1, 3)
        for key in self.keys.values():
            key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            key.setMaximumHeight(92)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.total)
        column.addWidget(self.items)
        column.addLayout(grid, 100)
        column.addStretch(1)
        seat.changed.connect(self._show)

    @property
    def cost(self) -> int:
        return sum(price for _, price in self._counted)

    def _count(self, name: str, price: int) -> None:
        self.player = self.player if self._counted else self._seat.player
        self._counted.append((name, price))
        self._show()

    def _rub_out(self) -> None:
        self._counted = self._counted[:-1]
        self._show()

    def start_again(self) -> None:
        self._counted = []
        self._show()

    def pay(self) -> bool:
        """True unless something that was counted is left unpaid."""
        return not self.cost or self._seat.banker.enter(Build(self.cost, player=self.player)).ok

    def _show(self) -> None:
        state = self._seat.state
        self.total.setText(
            self.tr("Track: {} of {}").format(
                state.money(self.cost), state.money(state.left_to_build)
            )
        )
        counts = " + ".join(
            f"{count} × {name.lower()}" for (name, _), count in Counter(self._counted).items()
        )
        self.items.setText(
            counts
            or self.tr("Tap each milepost that you draw into, and each water that you cross.")
        )
        self.keys["pay"].setEnabled(bool(self.cost))
        self.keys["back"].setEnabled(bool(self._counted))

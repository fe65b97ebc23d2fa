"""A keypad that counts mileposts and crossings, for track drawn on a real board."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from companion.games.crayon.seat import Seat
from companion.touch_controls import big_button
from engine.games.crayon.books.on_the_board import Build, ferry_prices, price_list
from widgets import controls, layouts

_START, _FERRY = "From a major city", "Ferry"
_KEYS_HEIGHT = 340
"""They stand on the bottom and leave some room, so that no news above them moves a key."""


def _keypad(keys: list[QPushButton], columns: int, last_row: list[QPushButton]) -> QWidget:
    pad = QWidget()
    grid = layouts.grid(keys, columns, on=pad, margin=0, spacing=4)
    row = grid.rowCount()
    for column, key in enumerate(last_row):
        grid.addWidget(key, row, column, 1, columns - column if key is last_row[-1] else 1)
    for key in (*keys, *last_row):
        key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
    return pad


class Tally(QWidget):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._counted: list[tuple[str, int]] = []
        self.player = ""
        """Whose track is being counted."""
        self.total = controls.label(points=20, bold=True)
        self.items = controls.label(points=11, muted=True, wrap=True)
        self.items.setMinimumHeight(42)
        self.keys: dict[str, QPushButton] = {}
        for name, price in price_list(seat.state).items():
            count = partial(self._count, name, price)
            self.keys[name] = big_button(f"{controls.caption(name)}\n{price}", count, points=11)
        self.ferry_keys = {
            price: big_button(str(price), partial(self._count, _FERRY, price), points=16)
            for price in ferry_prices(seat.state)
        }
        if self.ferry_keys:
            self.keys[_FERRY] = big_button(self.tr("Ferry…"), partial(self._show, True), points=11)
        counting = list(self.keys.values())
        start = partial(self._count, _START, 0)
        self.keys[_START] = big_button(self.tr("Start from a\nmajor city"), start, points=11)
        self.keys["back"] = big_button("", self._rub_out, "delete", self.tr("Rub out"))
        self.keys["pay"] = big_button(self.tr("Pay for the track"), self.pay)
        cancel = big_button(self.tr("No ferry"), self._show)
        mileposts = _keypad(counting, 4, [self.keys[key] for key in ("back", _START, "pay")])
        ferries = _keypad(list(self.ferry_keys.values()), 5, [cancel])
        self._pads = layouts.stack(mileposts, ferries)
        self._pads.setMaximumHeight(_KEYS_HEIGHT)
        column = layouts.column(self.total, self.items, (self._pads, 100), on=self, margin=0)
        column.insertStretch(0, 1)
        seat.changed.connect(self._show)

    @property
    def cost(self) -> int:
        return sum(price for _, price in self._counted)

    @property
    def _starts(self) -> int:
        return sum(name == _START for name, _ in self._counted)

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
        if not self.cost:
            self.start_again()
            return True
        build = Build(self.cost, major_starts=self._starts, player=self.player)
        return self._seat.banker.enter(build).ok

    def _in_words(self) -> str:
        state, paid = self._seat.state, Counter(item for item in self._counted if item[0] != _START)
        counts = " + ".join(
            f"{count} × {name.lower()}{f' at {price}' if name == _FERRY else ''}"
            for (name, price), count in paid.items()
        )
        advice = self.tr("Tap each milepost that you draw into, and each water that you cross.")
        made, most = state.major_starts + self._starts, state.rules.major_starts
        starts = self.tr("Starts from a major city: {} of {}.").format(made, most)
        return f"{counts or advice}\n{starts if made else ''}"

    def _show(self, asks_the_ferry: bool = False) -> None:
        state = self._seat.state
        budget = state.building_budget(self.player if self._counted else self._seat.player)
        self.total.setText(
            self.tr("Track: {} of {}").format(state.money(self.cost), state.money(budget))
        )
        question = self.tr("What does this ferry cost? It takes the place of the port’s milepost.")
        self.items.setText(question if asks_the_ferry else self._in_words())
        self._pads.setCurrentIndex(int(asks_the_ferry))
        self.keys["pay"].setEnabled(bool(self.cost))
        self.keys["back"].setEnabled(bool(self._counted))

"""Books only: a column of counters for each player."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from companion.banker import Banker
from companion.games.settlers.action_dialogs import Deeds
from companion.games.settlers.dialogs import ARROWS
from companion.games.settlers.roster import PlayerCard
from companion.touch_controls import TARGET, Scroller, big_button, replace_page
from engine.games.settlers.books import reports
from engine.games.settlers.books.options import GOODS, LEAST_ROAD
from engine.games.settlers.books.state import acting, state_of
from widgets import controls

_ROWS = (
    ("settlement", "Settlements", ""),
    ("city", "Cities", ""),
    ("longest_road", "Longest road", ""),
    ("knight", "Knights", "largest_army"),
    ("point_card", "Point cards", ""),
    ("king_chit", "King chits", "king"),
    ("point_chit", "Point chits", "plants"),
)


def _beside(items: list[str], item: str, step: int) -> str:
    return items[(items.index(item) + step) % len(items)]


class ScoreSheet(Scroller):
    def __init__(self, banker: Banker, deeds: Deeds) -> None:
        super().__init__()
        self._banker, self._deeds = banker, deeds
        self._shape: object = None
        self.cards: dict[str, PlayerCard] = {}
        self.buttons: dict[tuple[str, str, int], QPushButton] = {}
        self.plant_buttons: dict[str, QPushButton] = {}
        self._figures: dict[tuple[str, str], QLabel] = {}

    def _counter(self, name: str, thing: str, label: str) -> QHBoxLayout:
        """Its buttons keep close to their figure, and away from the next player's."""
        row = QHBoxLayout()
        row.setSpacing(0)
        row.addStretch(2)
        figure = self._figures[name, thing] = controls.label(points=20, bold=True)
        figure.setFixedWidth(36)
        figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for step, art, tip in ((-1, "minus", "{}: {}, fewer"), (1, "plus", "{}: {}, more")):
            count = partial(self._count, name, thing, step)
            button = big_button("", count, art, self.tr(tip).format(name, label))
            button.setMaximumSize(TARGET + 12, TARGET + 12)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
            button.installEventFilter(self)
            row.addWidget(self.buttons.setdefault((name, thing, step), button), 3)
        row.insertWidget(2, figure)
        row.addStretch(2)
        return row

    def take_keys(self) -> None:
        table = self._banker.table
        self._focus(acting(table) or table.seats[0], _ROWS[0][0])

    def _focus(self, name: str, thing: str) -> None:
        self.buttons[name, thing, 1].setFocus()
        self.ensureWidgetVisible(self._figures[name, thing], 2 * TARGET, TARGET)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Arrows go from counter to counter, and + and − change the one that they are on."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return super().eventFilter(watched, event)
        for name, thing, _ in [key for key, button in self.buttons.items() if button is watched]:
            if step := ARROWS.get(event.key()):
                names, things = list(self.cards), [t for n, t in self._figures if n == name]
                self._focus(_beside(names, name, step[0]), _beside(things, thing, step[1]))
                return True
            if event.text() in ("+", "-"):
                self._focus(name, thing)  # − goes grey at nought, and would lose the place
                self.buttons[name, thing, int(f"{event.text()}1")].click()
                return True
        return False

    def _count(self, name: str, thing: str, step: int) -> None:
        """A road shorter than five scores nothing, so the buttons jump over those lengths."""
        now = state_of(self._banker.table).counts[name, thing]
        if thing == "longest_road" and now + step < LEAST_ROAD:
            step = LEAST_ROAD - now if step > 0 else -now
        self._deeds.enter("count", player=name, what=thing, change=step)

    def _lay_out(self, rows: dict[str, str], has_plants: bool) -> None:
        self.cards, self.buttons, self.plant_buttons, self._figures = {}, {}, {}, {}
        grid = QGridLayout(sheet := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        labels = [*rows.values(), *[self.tr("Plants")] * has_plants]
        for line, label in enumerate(labels, 1):
            grid.addWidget(controls.label(label, 12), line, 0)
            grid.setRowStretch(line, 3)
        grid.setRowStretch(len(labels) + 1, 1)  # or spare room parts the names from their counters
        for column, name in enumerate(self._banker.table.seats, 1):
            self.cards[name] = card = PlayerCard(self._banker, name)
            card.setFixedHeight(104)
            card.clicked.connect(lambda _=False, name=name: self._deeds.look_at(name))
            grid.addWidget(card, 0, column, Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(column, 1)
            for line, (thing, label) in enumerate(rows.items(), 1):
                grid.addLayout(self._counter(name, thing, label), line, column)
            if has_plants:
                tip = self.tr("{} builds a plant").format(name)
                button = big_button("", partial(self._deeds.note_plant, name), "plus", tip, 11)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(self.plant_buttons.setdefault(name, button), len(labels), column)
        replace_page(self, sheet)

    def refresh(self) -> None:
        table, state = self._banker.table, state_of(self._banker.table)
        rows = {thing: self.tr(text) for thing, text, key in _ROWS if not key or table.is_on(key)}
        if self._shape != (shape := (list(table.seats), rows, table.is_on("plants"))):
            self._shape = shape
            self._lay_out(rows, table.is_on("plants"))
        for name, card in self.cards.items():
            card.show_details(" · ".join(reports.awards(table, name)), name == acting(table))
        for (name, thing), figure in self._figures.items():
            figure.setText(str(state.counts[name, thing]))
            self.buttons[name, thing, -1].setEnabled(state.counts[name, thing] > 0)
        for name, button in self.plant_buttons.items():
            button.setText(", ".join(state.plants_of(name)))
            button.setEnabled(len(state.plants) < len(GOODS))

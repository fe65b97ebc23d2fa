"""Books only: a column of counters for each player."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QWidget

from companion.banker import Banker
from companion.games.settlers.action_dialogs import Prompts
from companion.games.settlers.roster import PlayerCard
from companion.touch_controls import TARGET, big_button, replace_keeping_focus
from engine.games.settlers.books import reports
from engine.games.settlers.books.offers import COUNT, PLANT
from engine.games.settlers.books.scoring import Count
from engine.games.settlers.books.state import SettlersState
from widgets import controls, layouts
from widgets.controls import ARROWS
from widgets.layouts import Scroller

_ROWS = {
    "settlement": "Settlements",
    "city": "Cities",
    "longest_road": "Longest road",
    "knight": "Knights",
    "point_card": "Point cards",
    "king_chit": "King chits",
    "point_chit": "Point chits",
}


def _beside(items: list[str], item: str, step: int) -> str:
    return items[(items.index(item) + step) % len(items)]


class ScoreSheet(Scroller):
    def __init__(self, banker: Banker[SettlersState], prompts: Prompts) -> None:
        super().__init__()
        self._banker, self._prompts = banker, prompts
        self._shape: object = None
        self.cards: dict[str, PlayerCard] = {}
        self.buttons: dict[tuple[str, str, int], QPushButton] = {}
        self.plant_buttons: dict[str, QPushButton] = {}
        self._figures: dict[tuple[str, str], QLabel] = {}

    def _counter(self, name: str, thing: str, label: str) -> QHBoxLayout:
        """Its buttons keep close to their figure, and away from the next player's."""
        row = layouts.row(spacing=0)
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
        state = self._banker.state
        self._focus(state.acting or state.seats[0], "settlement")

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

    def _counts(self, name: str) -> dict[tuple[str, int], Count]:
        """By the thing, and 1 for more or −1 for fewer."""
        counts = (offer.action for offer in self._banker.offers(name, COUNT))
        return {(c.what, 1 if c.change > 0 else -1): c for c in counts if isinstance(c, Count)}

    def _count(self, name: str, thing: str, step: int) -> None:
        self._banker.enter(self._counts(name)[thing, step])

    def _lay_out(self, rows: dict[str, str], has_plants: bool) -> None:
        self.cards, self.buttons, self.plant_buttons, self._figures = {}, {}, {}, {}
        grid = QGridLayout(sheet := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        labels = [*rows.values(), self.tr("Plants")] if has_plants else list(rows.values())
        for line, label in enumerate(labels, 1):
            grid.addWidget(controls.label(label, 12), line, 0)
            grid.setRowStretch(line, 3)
        grid.setRowStretch(len(labels) + 1, 1)  # or spare room parts the names from their counters
        for column, name in enumerate(self._banker.state.seats, 1):
            self.cards[name] = card = PlayerCard(self._banker, name)
            card.setFixedHeight(104)
            card.clicked.connect(lambda _=False, name=name: self._prompts.look_at(name))
            grid.addWidget(card, 0, column, Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(column, 1)
            for line, (thing, label) in enumerate(rows.items(), 1):
                grid.addLayout(self._counter(name, thing, label), line, column)
            if has_plants:
                tip = self.tr("{} builds a plant").format(name)
                button = big_button("", partial(self._prompts.note_plant, name), "plus", tip, 11)
                button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(self.plant_buttons.setdefault(name, button), len(labels), column)
        replace_keeping_focus(self, sheet)

    def refresh(self) -> None:
        state = self._banker.state
        rows = {thing: self.tr(_ROWS[thing]) for thing, _ in self._counts(state.turn)}
        if self._shape != (shape := (list(state.seats), rows, state.rules.plants)):
            self._shape = shape
            self._lay_out(rows, state.rules.plants)
        for name, card in self.cards.items():
            card.show_details(" · ".join(reports.awards(state, name)), name == state.acting)
        for (name, thing), figure in self._figures.items():
            figure.setText(str(state.counts[name, thing]))
            self.buttons[name, thing, -1].setEnabled((thing, -1) in self._counts(name))
        for name, button in self.plant_buttons.items():
            button.setText(", ".join(state.plants_of(name)))
            button.setEnabled(bool(self._banker.offers(name, PLANT)))

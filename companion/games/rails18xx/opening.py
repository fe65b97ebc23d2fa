"""The opening sheet. Bids are made aloud, and only the result is entered."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QSpinBox, QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import ChoiceBar, Panel, cell_button, figure_box, set_lines
from companion.menus import Choice, pop_up
from companion.touch_controls import as_toggle, big_button, clear
from engine.books.ledger import BANK
from engine.core.names import shorten
from engine.games.rails18xx.books import banker_offers, offers, privates, sheets
from engine.games.rails18xx.books.state import RailsState
from widgets import controls, layouts
from widgets.layouts import Scroller

_BID_STEP = 5


class OpeningSheet(Panel):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.prices: dict[str, QSpinBox] = {}
        self.buyers: dict[tuple[str, str], QPushButton] = {}
        """By private and player."""
        self._bids: dict[str, QWidget] = {}
        self._shape: object = None
        self.steps = ChoiceBar()
        self.priority = ChoiceBar(self.tr("Then the priority deal goes to"))
        body = QWidget()
        self._grid = layouts.grid(on=body, margin=(4, 0, 0, 0), spacing=3)
        bottom = layouts.row((self.steps, 1), (self.priority, 1), spacing=16)
        layouts.column((Scroller(body), 1), bottom, on=self, margin=0, spacing=3)

    def _build(self, sheet: dict[str, tuple[str, ...]]) -> None:
        grid, seats = self._grid, self.state.seats
        clear(grid)
        self.prices, self.buyers, self._bids = {}, {}, {}
        stretches = dict(enumerate([3, 4, 0, *(1 for _ in seats)]))
        for column in range(max(grid.columnCount(), len(stretches))):
            grid.setColumnStretch(column, stretches.get(column, 0))
        for row in range(grid.rowCount()):
            grid.setRowStretch(row, 0)
        for row, (name, (price, income, power)) in enumerate(sheet.items()):
            terms = self.tr("{}, earns {}").format(price, income)
            for column, label in enumerate(
                (
                    controls.label(name, 12, bold=True, wrap=True),
                    controls.label(". ".join(filter(None, (terms, power))), 10, wrap=True),
                )
            ):
                policy = label.sizePolicy()  # a new one would forget that the text wraps
                policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
                label.setSizePolicy(policy)
                grid.addWidget(label, row, column)
            grid.addWidget(self._bid(name), row, 2)
            for column, player in enumerate(seats, 3):
                button = self.buyers[name, player] = cell_button(partial(self._sell, name, player))
                set_lines(as_toggle(button), shorten(player, 8), name=f"{player}: {name}")
                grid.addWidget(button, row, column)
        grid.setRowStretch(len(sheet), 1)

    def _bid(self, name: str) -> QWidget:
        price = self.prices[name] = figure_box(self.tr("Price of {}").format(name), _BID_STEP)
        price.setValue(privates.usual_price(self.state, name))
        less = big_button("", price.stepDown, "minus", self.tr("{} less").format(_BID_STEP))
        more = big_button("", price.stepUp, "plus", self.tr("{} more").format(_BID_STEP))
        for button in (less, more):
            button.setAutoRepeat(True)
        bid = self._bids[name] = QWidget()
        layouts.row(less, price, more, on=bid, margin=(0, 0, 8, 0), spacing=4)
        policy = bid.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that no button moves under a finger
        bid.setSizePolicy(policy)
        return bid

    def refresh(self) -> None:
        state, owners = self.state, privates.open_privates(self.state)
        on_sale = privates.in_the_opening(state)
        sheet = {r[0]: tuple(r[1:4]) for r in sheets.private_sheet(state).rows if r[0] in on_sale}
        if self._shape != (shape := (list(sheet), [*state.seats])):
            self._shape = shape
            self._build(sheet)
        for name, bid in self._bids.items():
            bid.setVisible(owners[name] == BANK)
        for (name, player), button in self.buyers.items():
            button.setChecked(owners[name] == player)
            button.setEnabled(owners[name] == BANK)
        self.steps.show_choices(self._steps())
        self.priority.show_choices(self.choices(banker_offers.priority_deals(state)))

    def _steps(self) -> list[Choice]:
        state = self.state
        steps = self.choices(set_ups := list(banker_offers.set_ups(state)))
        if len(set_ups) > 2:
            drawn = self.tr("Say what was drawn…")
            steps[1:] = [(drawn, partial(self._menu, drawn, steps[1:]))]
        steps += self.choices(filter(None, [banker_offers.private_payout(state)]))
        for player, company in banker_offers.pars_due(state):
            text = self.tr("{} sets the par of {}…").format(shorten(player, 10), company.name)
            pars = self.choices(offers.starts(state, player, company))
            steps.append((text, partial(self._menu, text, pars)))
        return steps

    def _menu(self, text: str, choices: list[Choice]) -> None:
        pop_up(self, self.steps.buttons[text], choices)

    def _sell(self, name: str, player: str) -> None:
        self.prices[name].interpretText()
        if sale := banker_offers.opening_sale(self.state, name, player, self.prices[name].value()):
            self.take(sale)
        self.refresh()

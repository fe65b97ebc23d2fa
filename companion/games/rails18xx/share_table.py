"""Who holds what. A tap on a pile buys a share; a tap on a holding offers to sell it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import (
    ChoiceBar,
    Head,
    Panel,
    cell_button,
    set_lines,
    stripe,
)
from companion.menus import pop_up
from companion.touch_controls import TARGET, clear
from engine.books.actions import Offer
from engine.books.seating import GiveTurn
from engine.core.names import shorten
from engine.games.rails18xx.books import banker_offers, holdings, offers, privates, sheets
from engine.games.rails18xx.books.state import MERGER, POOL, STOCK, Company, RailsState, privates_of
from widgets import controls, layouts
from widgets.layouts import Scroller

CHARTER, NEW, PRIVATES = "<charter>", "<new>", "<privates>"
_MOST_ROWS = 9
"""With more companies, only those that are under way have a row."""


class ShareTable(Panel):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.cells: dict[tuple[str, str], QPushButton] = {}
        """By company, and by player or pile."""
        self.heads: dict[str, Head] = {}
        self._shape: object = None
        self._chosen = ""
        body = QWidget()
        self._grid = layouts.grid(on=body, margin=0, spacing=3)
        self._scroller = Scroller(body)
        self.unstarted = ChoiceBar(self.tr("Start"), across=8)
        layouts.column((self._scroller, 1), self.unstarted, on=self, margin=0, spacing=3)

    @property
    def player(self) -> str:
        """Who is buying."""
        state = self.state
        return (
            self._chosen if not state.follows_turns and self._chosen in state.seats else state.turn
        )

    def _holders(self) -> list[str]:
        """A player who has left stays in view until their shares have found a home."""
        state, companies = self.state, self.state.companies.values()
        gone = [name for name in state.players if name not in state.seats]
        return [*state.seats, *(name for name in gone if any(c.held(name) for c in companies))]

    def _rows(self) -> list[str]:
        companies = self.state.companies.values()
        return [
            c.name
            for c in companies
            if c.floated
            or c.par
            or any(map(c.held, self.state.players))
            or (c.size and len(companies) <= _MOST_ROWS)
        ]

    def _build(self) -> None:
        grid, state = self._grid, self.state
        clear(grid)
        self.cells, self.heads = {}, {}
        for index in range(grid.rowCount()):
            grid.setRowStretch(index, 0)
        columns = [CHARTER, NEW, POOL, *self._holders()]
        for index in range(max(grid.columnCount(), len(columns))):
            grid.setColumnStretch(index, 0 if index >= len(columns) else 10 if index else 15)
        self.add_button = cell_button(self._add_company, 10)
        set_lines(self.add_button, self.tr("Add a"), self.tr("company…"))
        grid.addWidget(self.add_button, 0, 0)
        for index, title in ((1, self.tr("Buy new")), (2, self.tr("Buy from\nthe pool"))):
            grid.addWidget(
                controls.label(title, 10, muted=True), 0, index, Qt.AlignmentFlag.AlignCenter
            )
        for index, player in enumerate(self._holders(), 3):
            head = self.heads[player] = Head(partial(self._choose, player))
            head.setEnabled(player in state.seats)
            grid.addWidget(head, 0, index)
        for row, name in enumerate(self._rows(), 1):
            for index, key in enumerate(columns):
                cell = self.cells[name, key] = cell_button(
                    partial(self._tapped, name, key), 10 if index < 3 else 12
                )
                cell.setIconSize(QSize(8, 30))
                grid.addWidget(cell, row, index)
            self.cells[name, CHARTER].setIcon(stripe(state, name))
            self.cells[name, CHARTER].setStyleSheet("QPushButton { text-align: left }")
        last = len(self._rows()) + 1
        if state.rules.privates:
            grid.addWidget(
                controls.label(self.tr("Private companies"), 10, muted=True), last, 0, 1, 3
            )
            for index, player in enumerate(state.seats, 3):
                cell = self.cells[PRIVATES, player] = cell_button(
                    partial(self._privates, player), 10
                )
                grid.addWidget(cell, last, index)
        grid.setRowStretch(last + 1, 1)
        for button in self._buttons():
            button.installEventFilter(self)
            button.show()  # at once, or the table would blink

    def _buttons(self) -> list[QPushButton]:
        return [self.add_button, *self.heads.values(), *self.cells.values()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """An arrow key goes to the nearest button that way."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if not (step := controls.ARROWS.get(event.key())) or not isinstance(watched, QWidget):
            return False
        ahead = {}
        for button in filter(QWidget.isEnabled, self._buttons()):
            gap = button.geometry().center() - watched.geometry().center()
            along = gap.x() * step[0] + gap.y() * step[1]
            aside = abs(gap.y() * step[0] + gap.x() * step[1])
            if along > TARGET / 2:
                ahead[button] = aside > TARGET / 2, along + aside
        if ahead:
            goal = min(ahead, key=ahead.__getitem__)
            goal.setFocus(Qt.FocusReason.TabFocusReason)
            self._scroller.ensureWidgetVisible(goal)
        return True

    def refresh(self) -> None:
        state = self.state
        shape = (
            {name: state.company_colors[name] for name in self._rows()},
            [*state.seats],
            self._holders(),
            bool(state.rules.privates),
        )
        if shape != self._shape:
            self._shape = shape
            self._build()
        limit, is_trading = holdings.certificate_limit(state), state.stage.kind == STOCK
        for player, head in self.heads.items():
            count = sheets.certificates_in_words(state, player) if limit else ""
            count = count if player in state.seats else self.tr("has left")
            head.show_figures(player, state.cash(player), count)
            head.setChecked(is_trading and player == self.player)
            if cell := self.cells.get((PRIVATES, player)):
                owned = privates_of(state, player)
                income = self.tr("earn {}").format(
                    sum(privates.income_of(state, p.name) for p in owned)
                )
                lines = (str(len(owned)), income) if owned else (self.tr("Buy…"),)
                set_lines(cell, *lines, name=self.tr("{}’s private companies").format(player))
        for name in (rows := self._rows()):
            self._show(state.companies[name])
        self.unstarted.show_choices(
            (name, partial(self._start, name))
            for name, company in state.companies.items()
            if is_trading and name not in rows
            if any(not offer.against for offer in offers.starts(state, self.player, company))
        )

    def _purchases(self, company: Company, key: str) -> list[Offer]:
        """What a tap on a pile offers. After a merger, every player may buy."""
        state, pile = self.state, POOL if key == POOL else holdings.new_pile(company)
        if key == NEW and (found := list(offers.merger_choices(state, company))):
            return found
        owed = (player for player, each in banker_offers.pars_due(state) if each == company)
        if key == NEW and (found := list(offers.starts(state, next(owed, self.player), company))):
            return found
        if state.stage.kind != MERGER:
            return list(filter(None, [offers.purchase(state, self.player, company, pile)]))
        return [
            replace(offer, label=self.tr("{} buys").format(player))
            for player in state.seats
            for offer in self.banker.offers(player, offers.BUY)
            if offer == offers.purchase(state, player, company, pile)
        ]

    def _show(self, company: Company) -> None:
        state, name = self.state, company.name
        standing = self.tr("at {}").format(company.price) if company.price else ""
        if company.par and not company.floated:
            standing = self.tr("{}, unfloated").format(company.price)
        title = self.tr("{} at {}").format(shorten(name, 6), company.price)
        has_treasury = company.floated and company.price
        owing = self.tr("{:,}, owes {:,}").format(state.cash(name), company.debt)
        means = owing if company.debt else state.money(state.cash(name))
        charter = (title, means) if has_treasury else (shorten(name, 10), standing)
        set_lines(self.cells[name, CHARTER], *charter)
        for key, pile in ((NEW, holdings.new_pile(company)), (POOL, POOL)):
            cell, lines = self.cells[name, key], list[str]()
            match self._purchases(company, key):
                case [Offer(group=offers.BUY, price=price), *_]:
                    left = self.tr("{} left").format(company.held(pile))
                    lines = [self.tr("Buy {}").format(price), left]
                case [Offer(group=offers.MERGE), *_]:
                    lines = [self.tr("Merge…")]
                case [_, *_]:
                    lines = [self.tr("Start…")]
            set_lines(cell, *lines or "–", name=f"{name}, {pile.strip('<>')}: {' '.join(lines)}")
            cell.setEnabled(bool(lines))
            cell.setFlat(not lines)
        for player in self.heads:
            cell, count = self.cells[name, player], company.held(player)
            star = "★" if company.president == player else ""
            text = f"{company.percent(count) if count else ''} {star}".strip()
            set_lines(cell, text or "–", name=f"{player}, {name}: {text or '0%'}")
            cell.setEnabled(bool(count))
            cell.setFlat(not count)

    def _add_company(self) -> None:
        self.take(banker_offers.new_company(self.state))

    def _choose(self, player: str) -> None:
        self._chosen = player
        if self.state.follows_turns and player != self.state.turn:
            self.banker.enter(GiveTurn(player))
        self.refresh()

    def _tapped(self, name: str, key: str) -> None:
        state, company, cell = self.state, self.state.companies[name], self.cells[name, key]
        if key == CHARTER:
            prices = banker_offers.price_changes(state, company)
            gifts = banker_offers.gifts(state, self.player, company)
            choices = [
                self.submenu(self.tr("Set its price…"), cell, prices),
                self.submenu(self.tr("Give a share…"), cell, gifts),
                *self.choices(banker_offers.charter_changes(self.player, company)),
            ]
            pop_up(self, cell, choices)
        elif key in (NEW, POOL):
            self._offer(cell, self._purchases(company, key))
        else:
            pop_up(self, cell, self.choices(offers.sales(state, key, company)))

    def _offer(self, button: QWidget, found: list[Offer]) -> None:
        if len(found) == 1:
            self.take(found[0])
        else:
            pop_up(self, button, self.choices(found))

    def _start(self, name: str) -> None:
        starts = offers.starts(self.state, self.player, self.state.companies[name])
        self._offer(self.unstarted.buttons[name], list(starts))

    def _privates(self, player: str) -> None:
        deals = self.choices(offers.private_deals(self.state, player))
        pop_up(
            self,
            self.cells[PRIVATES, player],
            deals or [(self.tr("All have closed"), self.refresh)],
        )

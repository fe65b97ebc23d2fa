"""Who holds what. A tap on a pile buys a share; a tap on a holding offers to sell it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QVBoxLayout, QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import Head, Panel, cell_button, clear, set_lines, stripe
from companion.games.rails18xx.corrections_menu import price_choices
from companion.menus import Choice, offer
from companion.touch_controls import TARGET, Scroller
from engine.books.events import the
from engine.core.names import listing, shorten
from engine.games.rails18xx.books import companies, shares
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    POOL,
    STOCK,
    TREASURY,
    Company,
    listed,
    market_of,
    privates_of,
    state_of,
)
from widgets import controls

CHARTER, NEW, PRIVATES = "<charter>", "<new>", "<privates>"
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class ShareTable(Panel):
    def __init__(self, banker: Banker) -> None:
        super().__init__(banker)
        self.cells: dict[tuple[str, str], QPushButton] = {}
        """By company, and by player or pile."""
        self.heads: dict[str, Head] = {}
        self._shape: object = None
        self._chosen = ""
        self._grid = QGridLayout(body := QWidget())
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        self._scroller = Scroller(body)
        column.addWidget(self._scroller)

    @property
    def player(self) -> str:
        """Who is buying."""
        table = self.table
        return (
            self._chosen if not table.follows_turns and self._chosen in table.seats else table.turn
        )

    def _holders(self) -> list[str]:
        """A player who has left stays in view until their shares have found a home."""
        table, companies = self.table, state_of(self.table).companies.values()
        gone = [name for name in table.players if name not in table.seats]
        return [*table.seats, *(name for name in gone if any(c.held(name) for c in companies))]

    def _build(self) -> None:
        grid, table = self._grid, self.table
        clear(grid)
        self.cells, self.heads = {}, {}
        for index in range(grid.rowCount()):
            grid.setRowStretch(index, 0)
        columns = [CHARTER, NEW, POOL, *self._holders()]
        for index in range(max(grid.columnCount(), len(columns))):
            grid.setColumnStretch(index, (15 if index == 0 else 10) * (index < len(columns)))
        self.add_button = cell_button(self._add_company, 10)
        set_lines(self.add_button, self.tr("Add a"), self.tr("company…"))
        grid.addWidget(self.add_button, 0, 0)
        for index, title in ((1, self.tr("Buy new")), (2, self.tr("Buy from\nthe pool"))):
            grid.addWidget(
                controls.label(title, 10, muted=True), 0, index, Qt.AlignmentFlag.AlignCenter
            )
        for index, player in enumerate(self._holders(), 3):
            head = self.heads[player] = Head(partial(self._choose, player))
            head.setEnabled(player in table.seats)
            grid.addWidget(head, 0, index)
        for row, name in enumerate(table.companies, 1):
            for index, key in enumerate(columns):
                cell = self.cells[name, key] = cell_button(
                    partial(self._tapped, name, key), 10 if index < 3 else 12
                )
                cell.setIconSize(QSize(8, 30))
                grid.addWidget(cell, row, index)
            self.cells[name, CHARTER].setIcon(stripe(table, name))
            self.cells[name, CHARTER].setStyleSheet("QPushButton { text-align: left }")
        last = len(table.companies) + 1
        if table.options["privates"]:
            grid.addWidget(
                controls.label(self.tr("Private companies"), 10, muted=True), last, 0, 1, 3
            )
            for index, player in enumerate(table.seats, 3):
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
        if not (step := _ARROWS.get(Qt.Key(event.key()))) or not isinstance(watched, QWidget):
            return False
        ahead = {}
        for button in filter(QWidget.isEnabled, self._buttons()):
            gap = button.geometry().center() - watched.geometry().center()
            along = gap.y() * step[0] + gap.x() * step[1]
            aside = abs(gap.x() * step[0] + gap.y() * step[1])
            if along > TARGET / 2:
                ahead[button] = aside > TARGET / 2, along + aside
        if ahead:
            goal = min(ahead, key=ahead.__getitem__)
            goal.setFocus(Qt.FocusReason.TabFocusReason)
            self._scroller.ensureWidgetVisible(goal)
        return True

    def refresh(self) -> None:
        table = self.table
        shape = (
            dict(table.companies),
            [*table.seats],
            self._holders(),
            bool(table.options["privates"]),
        )
        if shape != self._shape:
            self._shape = shape
            self._build()
        limit, is_trading = shares.certificate_limit(table), state_of(table).round.kind == STOCK
        for player, head in self.heads.items():
            held = shares.certificates(table, player)
            count = self.tr("{} of {}").format(held, limit) if limit else ""
            count = count if player in table.seats else self.tr("has left")
            head.show_figures(player, table.cash(player), count)
            head.setChecked(is_trading and player == self.player)
            if cell := self.cells.get((PRIVATES, player)):
                owned = privates_of(table, player)
                income = self.tr("earn {}").format(sum(p["income"] for p in owned))
                lines = (str(len(owned)), income) if owned else (self.tr("Buy…"),)
                set_lines(cell, *lines, name=self.tr("{}’s private companies").format(player))
        for company in state_of(table).companies.values():
            self._show(company)

    def _show(self, company: Company) -> None:
        table, name = self.table, company.name
        state = self.tr("at {}").format(company.price) if company.price else ""
        if company.par and not company.floated:
            state = self.tr("{}, unfloated").format(company.price)
        title = self.tr("{} at {}").format(shorten(name, 6), company.price)
        has_treasury = company.floated and company.price
        owing = self.tr("{:,}, owes {:,}").format(table.cash(name), company.debt)
        means = owing if company.debt else table.money(table.cash(name))
        charter = (title, means) if has_treasury else (shorten(name, 10), state)
        set_lines(self.cells[name, CHARTER], *charter)
        for key, pile in ((NEW, self._new_pile(company)), (POOL, POOL)):
            cell, count = self.cells[name, key], company.held(pile)
            price = shares.share_price(company, pile)
            lines = (
                (self.tr("Buy {}").format(price), self.tr("{} left").format(count)) if count else ()
            )
            if key == NEW and not company.president and count > 1:
                lines = (self.tr("Start…"), "")
            set_lines(cell, *lines or "–", name=f"{name}, {pile.strip('<>')}: {' '.join(lines)}")
            cell.setEnabled(bool(lines))
            cell.setFlat(not lines)
        for player in self.heads:
            cell, count = self.cells[name, player], company.held(player)
            text = f"{count * 10}%{' ★' * (company.president == player)}"
            set_lines(cell, text if count else "–", name=f"{player}, {name}: {text}")
            cell.setEnabled(bool(count))
            cell.setFlat(not count)

    def _add_company(self) -> None:
        classes = listing(list(listed(self.table, "classes")))
        note = self.tr("Classes: {}. With none, it has no construction points.").format(classes)
        self.form("add_company", note * bool(classes), name="", floated=False)()

    def _new_pile(self, company: Company) -> str:
        return OFFERING if company.held(OFFERING) else TREASURY

    def _choose(self, player: str) -> None:
        self._chosen = player
        if self.table.follows_turns and player != self.table.turn:
            self.entry("give_turn", player=player)()
        self.refresh()

    def _tapped(self, name: str, key: str) -> None:
        company, cell = state_of(self.table).companies[name], self.cells[name, key]
        if key == CHARTER:
            offer(self, cell, self._charter_choices(company))
        elif key == NEW and not company.president:
            self._start(company, cell)
        elif key in (NEW, POOL):
            pile = (POOL if key == POOL else self._new_pile(company)).strip("<>")
            self.entry("buy", player=self.player, company=name, **{"from": pile})()
        elif key not in self.table.seats:
            moving = {"company": name, "from": key, "shares": company.held(key)}
            gifts = [
                (self.tr("Put them in the pool"), self.entry("move_shares", to="pool", **moving))
            ]
            gifts += [
                (self.tr("Give them to {}").format(to), self.entry("move_shares", to=to, **moving))
                for to in self.table.seats
            ]
            offer(self, cell, gifts)
        else:
            sales = [
                (
                    self.tr("Sell {}% for {}").format(n * 10, self.table.money(n * company.price)),
                    self.entry("sell", player=key, company=name, shares=n),
                )
                for n in range(1, company.held(key) + 1)
            ]
            offer(self, cell, sales)

    def _start(self, company: Company, cell: QPushButton) -> None:
        table, who = self.table, {"player": self.player, "company": company.name}
        typed = self.form("par", **who, price=100, free=False)
        pars = [
            (
                self.tr("Par {}: pay {}").format(price, table.money(2 * price)),
                self.entry("par", **who, price=price),
            )
            for price in market_of(table).pars()
        ]
        offer(self, cell, [*pars, (self.tr("Otherwise…"), typed)]) if pars else typed()

    def _charter_choices(self, company: Company) -> list[Choice]:
        name, holders = company.name, {"from": "offering", "to": self.player}
        note = self.tr("A holder is a player, or offering, pool or treasury.")
        cell, pile = self.cells[name, CHARTER], max(PILES, key=company.held).strip("<>")
        gifts: list[Choice] = [
            (
                self.tr("To {}, from the {}").format(to, pile),
                self.entry("move_shares", company=name, to=to, **{"from": pile}),
            )
            for to in self.table.seats
        ]
        gifts.append(
            (self.tr("Otherwise…"), self.form("move_shares", note, company=name, **holders))
        )
        return [
            (self.tr("Set its price…"), partial(offer, self, cell, price_choices(self, company))),
            (
                self.tr("Buy several shares…"),
                self.form("buy", player=self.player, company=name, shares=2, **{"from": "pool"}),
            ),
            (self.tr("Give a share…"), partial(offer, self, cell, gifts)),
            (self.tr("Start its turn"), self.entry("start_turn", company=name)),
        ]

    def _privates(self, player: str) -> None:
        offer(self, self.cells[PRIVATES, player], private_choices(self, player))


def private_choices(panel: Panel, buyer: str) -> list[Choice]:
    """To buy any that others own, at a price to be agreed, or to close one's own."""
    choices: list[Choice] = []
    for name, owner in companies.open_privates(panel.table).items():
        price = listed(panel.table, "privates")[name]["price"]
        if owner == buyer:
            choices.append(
                (panel.tr("Close {}").format(name), panel.entry("close_private", private=name))
            )
        else:
            text = panel.tr("Buy {} from {}…").format(shorten(name, 30), the(owner))
            choices.append(
                (text, panel.form("buy_private", buyer=buyer, private=name, price=price))
            )
    return choices or [(panel.tr("All have closed"), lambda: None)]

"""A company's turn, top to bottom: track, loans, revenue and trains."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox, QVBoxLayout, QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import Panel, cell_button, row_of, set_lines
from companion.games.rails18xx.meters import LoanTrack, PointsMeter
from companion.games.rails18xx.order_strip import OrderStrip
from companion.games.rails18xx.share_table import private_choices
from companion.menus import Choice, offer
from companion.touch_controls import TARGET, big_button
from engine.books.ledger import BANK
from engine.core.fields import MAX_AMOUNT
from engine.core.names import shorten
from engine.games.rails18xx.books import building, companies, loans, revenue, trains
from engine.games.rails18xx.books.state import (
    POOL,
    TREASURY,
    Company,
    company_in_turn,
    listed,
    market_of,
    state_of,
)
from engine.games.rails18xx.laying.in_play import is_followed
from widgets import controls


def _note(points: float = 10, bold: bool = False) -> QLabel:
    label = controls.label(points=points, bold=bold)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return label


class Operating(Panel):
    def __init__(self, banker: Banker) -> None:
        super().__init__(banker)
        self.order, self.meter, self.loan_track = (
            OrderStrip(banker),
            PointsMeter(banker),
            LoanTrack(banker),
        )
        self.charter, self.details = controls.label(points=17, bold=True), _note()
        self.details.setIndent(10)
        self.points_note, self.loan_note, self.split_note, self.train_note = (
            _note() for _ in range(4)
        )
        self.train_note.setWordWrap(True)
        self.train_note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.point_button = cell_button(self.entry("spend_points", points=1), 10)
        self.terrain_button = cell_button(self.form("pay_terrain", amount=80), 10)
        self.token_button = cell_button(self._token, 10)
        self.interest_button = cell_button(self.entry("interest"), 10)
        self.revenue = QSpinBox(maximum=MAX_AMOUNT, singleStep=10)
        self.revenue.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.revenue.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.revenue.setFixedSize(84, TARGET)
        self.revenue.setAccessibleName(self.tr("Revenue"))
        self.revenue.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        controls.set_font(self.revenue, 16, bold=True)
        self.revenue.valueChanged.connect(self._show_split)
        self.revenue.lineEdit().returnPressed.connect(partial(self._run, "pay"))
        self.less_button = big_button("", self.revenue.stepDown, "minus", self.tr("10 less"))
        self.more_button = big_button("", self.revenue.stepUp, "plus", self.tr("10 more"))
        self.run_buttons = {how: cell_button(partial(self._run, how), 10) for how in revenue.WAYS}
        self.train_button = cell_button(self._buy_next, 10)
        self.other_trains_button = cell_button(self._other_trains, 10)
        self.other_button = cell_button(self._other_deeds, 10)
        self._shown_turn: object = None
        self._lay_out()

    def _lay_out(self) -> None:
        set_lines(self.terrain_button, self.tr("Pay for"), self.tr("terrain…"))
        set_lines(self.interest_button, self.tr("Charge"), self.tr("interest"))
        set_lines(self.other_trains_button, self.tr("Other trains…"))
        set_lines(self.other_button, self.tr("More…"))
        self._column = head = QVBoxLayout(self)
        self.money = QWidget()
        column = QVBoxLayout(self.money)
        for layout in (head, column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(3)
        head.addWidget(self.order)
        head.addLayout(row_of(self.charter, self.details, stretch={1: 1}))
        head.addWidget(self.points_note)
        head.addWidget(self.meter)
        head.addWidget(self.money, 1)
        deeds = (self.point_button, self.terrain_button, self.token_button, self.interest_button)
        column.addLayout(row_of(*deeds, stretch=dict.fromkeys(range(4), 1)))
        column.addStretch(1)
        column.addWidget(self.loan_note)
        column.addWidget(self.loan_track)
        column.addStretch(1)
        column.addWidget(self.split_note)
        running = (self.less_button, self.revenue, self.more_button, *self.run_buttons.values())
        column.addLayout(row_of(*running, stretch={3: 1, 4: 1, 5: 1}))
        column.addStretch(1)
        column.addWidget(self.train_note)
        buying = (self.train_button, self.other_trains_button, self.other_button)
        column.addLayout(row_of(*buying, stretch={0: 4, 1: 3, 2: 2}))

    def show_below(self, panel: QWidget) -> None:
        """Under the company's name and points: `money`, or tabs that hold it."""
        self._column.addWidget(panel, 1)
        panel.show()

    def refresh(self) -> None:
        table, turn = self.table, state_of(self.table).turn
        if not (company := company_in_turn(table)):
            return
        name = company.name
        self.charter.setText(f"{shorten(name, 10)}  {table.money(table.cash(name))}")
        details = [
            self.tr("president {}").format(shorten(company.president, 16))
            * bool(company.president),
            self.tr("price {}").format(company.price) * bool(company.price),
        ]
        self.details.setText(" · ".join(filter(None, details)))
        title = listed(table, "companies").get(name, {}).get("title")
        self.charter.setToolTip(controls.tooltip(title or name))
        if self._shown_turn != (shown := (name, turn.began, company.last_revenue, turn.ran)):
            self._shown_turn = shown
            can_run = turn.ran or company.trains or not table.options["trains"]
            self.revenue.setValue(company.last_revenue if can_run else 0)
        self._show_building(company)
        self._show_loans(company)
        self._show_split()
        self._show_trains(company)

    def _show_building(self, company: Company) -> None:
        table = self.table
        left = building.points_left(table, company.name)
        for widget in (self.points_note, self.meter):
            widget.setVisible(bool(building.point_prices(table, company.name)))
        cost = (
            (table.money(left[0]) if left[0] else self.tr("free")) if left else self.tr("none left")
        )
        note = self.tr("Construction points: {} left. The next is {}.").format(len(left), cost)
        self.points_note.setText(note if left else self.tr("All construction points are spent."))
        set_lines(self.point_button, self.tr("Spend a point"), cost)
        tokens = building.token_prices(table, company.name)
        price = table.money(tokens[0]) if tokens else self.tr("none left") * (tokens is not None)
        set_lines(self.token_button, self.tr("Pay for a token"), price)
        # The board charges for these itself, and a second way to pay would invite paying twice.
        by_hand = not is_followed(table)
        self.point_button.setVisible(by_hand and bool(building.point_prices(table, company.name)))
        self.terrain_button.setVisible(by_hand)
        self.token_button.setVisible(by_hand)
        self.meter.take_taps(by_hand)

    def _show_loans(self, company: Company) -> None:
        table, has_loans = self.table, len(loans.track_of(self.table)) > 1
        self.loan_note.setVisible(has_loans)
        self.loan_track.setVisible(has_loans)
        is_due = loans.interest_is_due(table, company)
        self.interest_button.setVisible(is_due)
        advice = "Drag the marker to borrow or repay."
        if is_due:
            advice = "Interest is due."
        elif state_of(table).turn.interest_paid:
            advice = "Interest has been charged. Drag to borrow or repay."
        self.loan_note.setText(
            self.tr("Debt {}. {}").format(table.money(company.debt), self.tr(advice))
        )

    def _show_split(self) -> None:
        table, amount = self.table, self.revenue.value()
        if not (company := company_in_turn(table)):
            return
        has_run = state_of(table).turn.ran
        for widget in (
            self.revenue,
            self.less_button,
            self.more_button,
            *self.run_buttons.values(),
        ):
            widget.setEnabled(not has_run)
        for how, title in zip(revenue.WAYS, ("Pay out", "Half pay", "Withhold"), strict=True):
            each = self.tr("{:g} a share").format(revenue.paid_out(table, amount, how) / 10)
            set_lines(self.run_buttons[how], self.tr(title), each * (how != "withhold"))
        self.run_buttons["half"].setVisible(table.options["half_pay"] != "not allowed")
        split = revenue.payouts(table, company, amount, "pay")
        shares = ", ".join(f"{shorten(who, 10)} {gets:,}" for who, gets in split.items())
        note = self.tr("Revenue. Paid out: {}").format(shares) if split else self.tr("Revenue")
        self.split_note.setText(self.tr("The revenue has been entered.") if has_run else note)

    def _show_trains(self, company: Company) -> None:
        table, limit = self.table, trains.train_limit(self.table)
        owned = [self.tr("{}-train").format(train) for train in company.trains]
        kinds = (f"{n} × {kind}" for kind, n in Counter(owned).items())
        note = self.tr("Has {}").format(", ".join(kinds) or self.tr("no train"))
        note += self.tr(" (limit {}).").format(limit) if limit else "."
        if (missing := trains.shortfall(table, company)) and company.president:
            note += self.tr(" A forced train costs {} {}.").format(
                shorten(company.president, 12), table.money(missing)
            )
        if over := trains.over_limit(table):
            note += self.tr(" {} must discard: see More.").format(over[0].name)
        self.train_note.setText(note)
        if on_sale := self._offers():
            first = on_sale[0]
            left = "" if first.left is None else self.tr(", {} left").format(first.left)
            left = self.tr(", from the pool") if first.source == POOL else left
            title = self.tr("Buy a {}-train").format(first.train)
            set_lines(self.train_button, title, table.money(first.price) + left)
        else:
            set_lines(self.train_button, self.tr("Buy a train…"))

    def _token(self) -> None:
        is_listed = building.token_prices(self.table, state_of(self.table).turn.company) is not None
        (self.entry("buy_token") if is_listed else self.form("buy_token", price=40))()

    def _run(self, how: str) -> None:
        self.revenue.interpretText()
        self.setFocus()  # so that Undo is for the game again, and not for the figure
        company = company_in_turn(self.table)
        is_entered = self.entry("revenue", amount=self.revenue.value(), how=how)()
        if is_entered and company and company.price and not market_of(self.table):
            note = self.tr("With no market, the new price is typed.")
            self.form("set_price", note, company=company.name, price=company.price)()

    def _offers(self) -> list[trains.Offer]:
        company = company_in_turn(self.table)
        return trains.offers_to(self.table, company) if company else []

    def _purchase(self, sale: trains.Offer) -> controls.Handler:
        source = "pool" if sale.source == POOL else BANK
        return self.entry("buy_train", train=sale.train, **{"from": source})

    def _buy_next(self) -> None:
        on_sale = self._offers()
        (self._purchase(on_sale[0]) if on_sale else self.form("buy_train", train="", price=0))()

    def _other_trains(self) -> None:
        table, choices = self.table, list[Choice]()
        for sale in self._offers()[1:]:
            source = "pool" if sale.source == POOL else BANK
            text = self.tr("{}-train from the {}: {}").format(
                sale.train, source, table.money(sale.price)
            )
            choices.append((text, self._purchase(sale)))
        for seller in state_of(table).companies.values():
            for train in dict.fromkeys(seller.trains if seller != company_in_turn(table) else ()):
                text = self.tr("{}-train from {}…").format(train, seller.name)
                choices.append(
                    (text, self.form("buy_train", train=train, price=1, **{"from": seller.name}))
                )
        none = trains.Offer("", 0, BANK, 0)
        latest = max(trains.offers(table), key=lambda sale: sale.price, default=none)
        special = self.form("buy_train", train=latest.train, price=latest.price, trade_in="")
        offer(
            self,
            self.other_trains_button,
            [*choices, (self.tr("Trade in, or another price…"), special)],
        )

    def _other_deeds(self) -> None:
        table, company = self.table, company_in_turn(self.table)
        assert company
        choices: list[Choice] = [
            (
                self.tr("{} discards a {}-train").format(owner.name, train),
                self.entry("discard_train", company=owner.name, train=train),
            )
            for owner in trains.over_limit(table)
            for train in dict.fromkeys(owner.trains)
        ]
        if not company.trains:
            choices.append(
                (self.tr("No route: end the turn"), self.entry("end_turn", no_route=True))
            )
        if trains.shortfall(table, company) and company.president:
            text = self.tr("{} is bankrupt").format(company.president)
            choices.append((text, self.entry("bankrupt", player=company.president)))
        if companies.open_privates(table):
            privates = partial(offer, self, self.other_button, private_choices(self, company.name))
            choices.append((self.tr("Private companies…"), privates))
        if company.held(TREASURY):
            choices.append((self.tr("Issue shares…"), self.form("issue")))
        if company.held(POOL):
            choices.append((self.tr("Redeem shares…"), self.form("redeem")))
        if not table.options["trains"]:
            choices.append((self.tr("Rust a kind of train…"), self.form("rust")))
        paying = {"from": company.name, "to": BANK}
        choices.append((self.tr("Any other payment…"), self.form("transfer", **paying)))
        offer(self, self.other_button, choices)

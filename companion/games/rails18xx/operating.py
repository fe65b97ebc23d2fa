"""A company's turn, top to bottom: track, loans, revenue and trains."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from companion.banker import Banker
from companion.games.rails18xx.controls import Panel, cell_button, figure_box, set_lines
from companion.games.rails18xx.meters import LoanTrack, PointsMeter, RevenuePad
from companion.games.rails18xx.order_strip import OrderStrip
from companion.menus import pop_up
from companion.touch_controls import big_button
from engine.core.names import shorten
from engine.games.rails18xx.books import banker_offers, building, offers, revenue, selling, supply
from engine.games.rails18xx.books.state import Company, RailsState, privates_of
from widgets import controls, layouts


def _note(points: float = 10, bold: bool = False) -> QLabel:
    label = controls.label(points=points, bold=bold)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return label


class Operating(Panel):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self.order = OrderStrip(banker)
        self.meter = PointsMeter(banker)
        self.loan_track = LoanTrack(banker)
        self.charter, self.details = controls.label(points=17, bold=True), _note()
        self.details.setIndent(10)
        self.points_note, self.loan_note, self.split_note, self.train_note = (
            _note() for _ in range(4)
        )
        self.train_note.setWordWrap(True)
        self.train_note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # Room for both ways of paying, so that no button moves as the figure changes.
        self.split_note.setFixedHeight(2 * self.split_note.fontMetrics().lineSpacing())
        self.split_note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons = {
            group: cell_button(partial(self._take_first, group), 10)
            for group in (offers.POINT, offers.TERRAIN, offers.TOKEN, offers.INTEREST)
        }
        self.treasury_button = cell_button(self._show_treasury, 10)
        self.revenue, self.pad = figure_box(self.tr("Revenue"), 10), RevenuePad(banker)
        self.pad.chosen.connect(self.revenue.setValue)
        self.revenue.valueChanged.connect(self._show_split)
        self.revenue.lineEdit().returnPressed.connect(partial(self._run, "pay"))
        self.less_button = big_button("", self.revenue.stepDown, "minus", self.tr("10 less"))
        self.more_button = big_button("", self.revenue.stepUp, "plus", self.tr("10 more"))
        self.run_buttons = {how: cell_button(partial(self._run, how), 10) for how in revenue.WAYS}
        self.train_button = cell_button(partial(self._take_first, offers.TRAIN), 10)
        self.other_trains_button = cell_button(self._other_trains, 10)
        self.other_button = cell_button(self._show_more, 10)
        self._shown_turn: object = None
        self._lay_out()

    def _lay_out(self) -> None:
        set_lines(self.other_trains_button, self.tr("Other trains…"))
        set_lines(self.other_button, self.tr("More…"))
        set_lines(self.treasury_button, self.tr("Issue or redeem…"))
        self.money = QWidget()
        charter = layouts.row(self.charter, (self.details, 1), spacing=4)
        head = self.order, charter, self.points_note, self.meter
        self._column = layouts.column(*head, (self.money, 1), on=self, margin=0, spacing=3)
        paying = [(button, 1) for button in (*self.buttons.values(), self.treasury_button)]
        column = layouts.column(layouts.row(*paying, spacing=4), on=self.money, margin=0, spacing=3)
        column.addStretch(1)
        column.addWidget(self.loan_note)
        column.addWidget(self.loan_track)
        column.addStretch(1)
        column.addWidget(self.pad, 100)
        ways = [(button, 1) for button in self.run_buttons.values()]
        column.addLayout(
            layouts.row(self.less_button, self.revenue, self.more_button, *ways, spacing=4)
        )
        column.addWidget(self.split_note)
        column.addStretch(1)
        column.addWidget(self.train_note)
        buying = (self.train_button, 4), (self.other_trains_button, 3), (self.other_button, 2)
        column.addLayout(layouts.row(*buying, spacing=4))

    def show_below(self, panel: QWidget) -> None:
        """Under the company's name and points: `money`, or tabs that hold it."""
        self._column.addWidget(panel, 1)
        panel.show()

    def refresh(self) -> None:
        state, turn = self.state, self.state.company_turn
        if not (company := state.operating):
            return
        name = company.name
        self.charter.setText(f"{shorten(name, 10)}  {state.money(state.cash(name))}")
        president = company.president and self.tr("president {}").format(
            shorten(company.president, 16)
        )
        price = self.tr("price {}").format(company.price) if company.price else ""
        owned = ", ".join(private.name for private in privates_of(state, name))
        self.details.setText(" · ".join(filter(None, (president, price, shorten(owned, 24)))))
        charter = state.rules.charters.get(name)
        self.charter.setToolTip(controls.tooltip((charter and charter.title) or name))
        if self._shown_turn != (shown := (name, turn.began, company.last_revenue, turn.ran)):
            self._shown_turn = shown
            likely = (run.amount for run in self._revenues().values())
            self.revenue.setValue(next(likely, company.last_revenue))
        self.treasury_button.setVisible(bool(self.offers(offers.TREASURY)))
        self._show_building(company)
        self._show_loans(company)
        self._show_split()
        self._show_trains(company)

    def _show_building(self, company: Company) -> None:
        state = self.state
        left = building.points_left(state, company.name)
        for widget in (self.points_note, self.meter):
            widget.setVisible(bool(building.point_prices(state, company.name)))
        cost = (
            (state.money(left[0]) if left[0] else self.tr("free")) if left else self.tr("none left")
        )
        note = self.tr("Construction points: {} left. The next is {}.").format(len(left), cost)
        self.points_note.setText(note if left else self.tr("All construction points are spent."))
        self.meter.take_taps(bool(self.offers(offers.POINT)))
        for group, button in self.buttons.items():
            button.setVisible(bool(offered := self.offers(group)))
            for offer in offered:
                price = (
                    ""
                    if offer.price is None
                    else state.money(offer.price)
                    if offer.price
                    else self.tr("free")
                )
                set_lines(button, offer.label + ("…" if offer.asks else ""), price)

    def _show_loans(self, company: Company) -> None:
        state, has_loans = self.state, len(self.loan_track.track) > 1
        self.loan_note.setVisible(has_loans)
        self.loan_track.setVisible(has_loans)
        advice = "Drag the marker to borrow or repay."
        if self.offers(offers.INTEREST):
            advice = "Interest is due."
        elif state.company_turn.interest_paid:
            advice = "Interest has been charged. Drag to borrow or repay."
        self.loan_note.setText(
            self.tr("Debt {}. {}").format(state.money(company.debt), self.tr(advice))
        )

    def _show_split(self) -> None:
        state, amount = self.state, self.revenue.value()
        if not (company := state.operating):
            return
        ways, lines = self._revenues(), []
        for widget in (self.revenue, self.pad, self.less_button, self.more_button):
            widget.setEnabled(bool(ways))
        self.pad.mark(amount)
        for how, button in self.run_buttons.items():
            button.setVisible(how in revenue.ways_for(state, company))
            button.setEnabled(how in ways)
            label = offers.way_label(state, company, how)
            paid = revenue.paid_out(state, company, amount, how)
            has_shares = company.size and how != "withhold" and not state.kind_of(company).minor
            each = self.tr("{:g} a share").format(paid / company.size) if has_shares else ""
            set_lines(button, label, each)
            if how in ways and how != "withhold" and paid:
                split = revenue.payouts(state, company, amount, how).items()
                lines.append(
                    f"{label}: " + ", ".join(f"{shorten(who, 10)} {n:,}" for who, n in split)
                )
        usual = self.tr("Tap or type the revenue." if ways else "The revenue has been entered.")
        self.split_note.setText("\n".join(lines) or usual)

    def _show_trains(self, company: Company) -> None:
        state, limit = self.state, supply.train_limit(self.state, company)
        owned = ", ".join(self.tr("{}-train").format(train) for train in company.trains)
        note = self.tr("Has {}").format(owned or self.tr("no train"))
        note += self.tr(" (limit {}).").format(limit) if limit else "."
        missing = selling.shortfall(state, company)
        if missing and company.president and state.rules.president_helps != "none":
            note += self.tr(" A forced train costs {} {}.").format(
                shorten(company.president, 12), state.money(missing)
            )
        self.train_note.setText(note)
        self.train_button.setVisible(bool(self.offers(offers.TRAIN)))
        self.other_trains_button.setEnabled(len(self.offers(offers.TRAIN)) > 1)
        for first in self.offers(offers.TRAIN)[:1]:
            price = state.money(first.price) if first.price else ""
            title = first.label + ("…" if first.asks else "")
            set_lines(self.train_button, title, ", ".join(filter(None, (price, first.note))))

    def _revenues(self) -> dict[str, revenue.Revenue]:
        offered = (offer.action for offer in self.offers(offers.REVENUE))
        return {run.how: run for run in offered if isinstance(run, revenue.Revenue)}

    def _take_first(self, group: str) -> None:
        self.take(self.offers(group)[0])

    def _run(self, how: str) -> None:
        self.revenue.interpretText()
        self.setFocus()  # so that Undo is for the game again, and not for the figure
        is_entered = self.banker.enter(revenue.Revenue(self.revenue.value(), how))
        if (
            is_entered
            and (company := self.state.operating)
            and company.price
            and not self.state.market
        ):
            self.take(banker_offers.typed_price(company))

    def _other_trains(self) -> None:
        pop_up(self, self.other_trains_button, self.choices(self.offers(offers.TRAIN)[1:]))

    def _show_treasury(self) -> None:
        pop_up(self, self.treasury_button, self.choices(self.offers(offers.TREASURY)))

    def _show_more(self) -> None:
        choices = self.choices(self.offers(offers.MORE))
        if deals := self.offers(offers.PRIVATES):
            choices.append(self.submenu(self.tr("Private companies…"), self.other_button, deals))
        pop_up(self, self.other_button, choices)

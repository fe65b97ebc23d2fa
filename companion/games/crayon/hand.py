"""A player's cards. A tap on a demand delivers it."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from companion.games.crayon import prompts
from companion.games.crayon.seat import Seat
from companion.touch_controls import TARGET, Scroller, big_button, paint_fitted, replace_page
from engine.books.state import Table
from engine.core.names import counted, find
from engine.games.crayon.books.hands import app_deals, hand_limit
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import Demand, demands_of, demands_on, hand, on_board, state_of
from engine.games.crayon.cards import DEMAND
from widgets import controls
from widgets.tasks import LatestJob

if TYPE_CHECKING:
    from engine.games.crayon.rails.planner import Plan

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def _plans(table: Table, player: str) -> "dict[Demand, Plan | None]":
    from engine.games.crayon.rails.rival_track import plans_for_hand

    return plans_for_hand(table, player)


class DemandButton(QPushButton):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self.demand = seat, Demand("", "", "", 0)
        self.detail = self._pay = self._title = ""
        self.search_button = big_button("", lambda: seat.lit.emit(self.demand), "search")
        self.search_button.setFixedWidth(TARGET)
        self.setFixedHeight(TARGET)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._deliver)

    def show_demand(self, demand: Demand, is_aboard: bool) -> None:
        self.demand, self.detail, self._pay = demand, "", self._seat.table.money(demand.pay)
        self._title = f"{'✓ ' * is_aboard}{demand.load} → {demand.city}"
        self.setAccessibleName(
            self.tr("Deliver {} to {} for {}").format(demand.load, demand.city, self._pay)
        )
        tip = self.tr("Show {} to {} on the board").format(demand.load, demand.city)
        self.search_button.setAccessibleName(tip)
        self.search_button.setToolTip(controls.tooltip(tip))
        self.update()

    def _deliver(self) -> None:
        demand = self.demand
        self._seat.enter("deliver", card=demand.card, load=demand.load, city=demand.city)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area, lift = QRectF(self.rect()).adjusted(8, 0, -8, 0), 8 * bool(self.detail)
        with QPainter(self) as painter:
            painter.setPen(self.palette().buttonText().color())
            paint_fitted(painter, area.adjusted(0, -lift, -48, -lift), self._title, 16, _LEFT)
            paint_fitted(
                painter, area.adjusted(area.width() - 48, -lift, 0, -lift), self._pay, 18, _RIGHT
            )
            painter.setPen(self.palette().placeholderText().color())
            paint_fitted(painter, area.translated(0, 11), self.detail, 12, _LEFT, bold=False)


class _Shape(NamedTuple):
    """Hands of one shape share their buttons, since making new ones would slow every turn."""

    demands: list[int]
    has_planner: bool
    must_discard: bool
    draw_text: str


class HandPanel(Scroller):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._planning = seat, LatestJob(self)
        self.buttons: list[DemandButton] = []
        self._headings: list[QLabel] = []
        self._shape: _Shape | None = None
        self._shown: object = None
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(340)
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        table, player = self._seat.table, self._seat.player
        state, demands = state_of(table), demands_of(table, player)
        self.setVisible(table.is_on("cards"))
        cards, has_planner = hand(table, player), on_board(table, "planner")
        shape = _Shape(
            [len(demands_on(table, card)) for card in cards],
            has_planner,
            len(cards) > figure(table, "hand_size"),
            self._draw_text() if len(cards) < hand_limit(table) else "",
        )
        if shape != self._shape:
            self._shape, self._shown = shape, None
            self._lay_out(shape)
        loads = state.train(player).loads
        if self._shown != (shown := (player, cards, demands, loads, dict(table.options))):
            self._shown = shown
            for heading, card in zip(self._headings, cards, strict=True):
                heading.setText(self.tr("{}’s card {}").format(player[:20], card[:20]))
            for button, demand in zip(self.buttons, demands, strict=True):
                button.show_demand(demand, bool(find(demand.load, loads)))
        self._planning.forget()
        if demands and has_planner:
            self._planning.run(partial(_plans, table.copy(), player), self._show_plans)

    def _draw_text(self) -> str:
        if app_deals(self._seat.table):
            return self.tr("Draw a card")
        return self.tr("Enter a card for {}…").format(controls.caption(self._seat.player[:14]))

    def _draw(self) -> None:
        if app_deals(self._seat.table):
            self._seat.enter("draw")
        else:
            prompts.ask_card(self, self._seat)

    def _discard(self, index: int) -> None:
        card = hand(self._seat.table, self._seat.player)[index]
        self._seat.banker.enter({"do": "discard", "deck": DEMAND, "card": card})

    def _lay_out(self, shape: _Shape) -> None:
        self.buttons, self._headings, page = [], [], QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for index, count in enumerate(shape.demands):
            self._headings.append(controls.label(muted=True))
            column.addWidget(self._headings[-1])
            for _ in range(count):
                self.buttons.append(button := DemandButton(self._seat))
                column.addLayout(row := QHBoxLayout())
                row.setSpacing(2)
                row.addWidget(button, 1)
                row.addWidget(button.search_button)
                button.search_button.setVisible(shape.has_planner)
            if shape.must_discard:
                discard = partial(self._discard, index)
                column.addWidget(big_button(self.tr("Discard this card"), discard, "x", points=10))
            column.addSpacing(4)
        if shape.draw_text:
            column.addWidget(big_button(shape.draw_text, self._draw, "plus"))
        column.addStretch()
        replace_page(self, page)

    def _show_plans(self, plans: "dict[Demand, Plan | None]") -> None:
        money = self._seat.table.money
        self._seat.planned.emit(plans)
        for button in self.buttons:
            if plan := plans.get(button.demand):
                words = [plan.supplier or self.tr("aboard")]
                words += [self.tr("track {}").format(money(plan.cost))] * bool(
                    plan.cost or not plan.fees
                )
                words += [self.tr("fees {}").format(money(plan.fees))] * bool(plan.fees)
                words += [
                    counted(plan.turns, "turn"),
                    self.tr("profit {}").format(money(plan.profit)),
                ]
                button.detail = " · ".join(words)
            else:
                button.detail = self.tr("no way there was found")
            button.update()

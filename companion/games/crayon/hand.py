"""A player's cards. A tap on a demand delivers it."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from companion.dialogs import caption
from companion.games.crayon import prompts
from companion.games.crayon.seat import Seat
from companion.touch_controls import TARGET, big_button, paint_fitted, replace_keeping_focus
from engine.books.actions import Action, Offer
from engine.books.chance import DiscardCard
from engine.core.names import counted, find, shorten
from engine.games.crayon.books.hands import DrawDemand
from engine.games.crayon.books.hauling import Deliver
from engine.games.crayon.books.offers import HAND
from engine.games.crayon.books.state import CrayonState, Demand
from widgets import controls, layouts
from widgets.appearance import badge_icon
from widgets.layouts import Scroller
from widgets.tasks import LatestJob

if TYPE_CHECKING:
    from engine.games.crayon.rails.planner import Plan

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
_PLAN_AFTER_MS = 100
"""An entry is painted first, since a busy thread holds up each of the window's calls into Qt."""


def _plans(state: CrayonState, player: str) -> "dict[Demand, Plan | None]":
    from engine.games.crayon.rails.rival_track import plans_for_hand  # numpy and scipy

    return plans_for_hand(state, player)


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
        self.demand, self.detail, self._pay = demand, "", self._seat.state.money(demand.pay)
        self._title = f"{'✓ ' if is_aboard else ''}{demand.load} → {demand.city}"
        self.setAccessibleName(
            self.tr("Deliver {} to {} for {}").format(demand.load, demand.city, self._pay)
        )
        tip = self.tr("Show {} to {} on the board").format(demand.load, demand.city)
        self.search_button.setAccessibleName(tip)
        self.search_button.setToolTip(controls.tooltip(tip))
        self.update()

    def _deliver(self) -> None:
        card, city, load, _ = self.demand
        self._seat.banker.enter(Deliver(load, city, card, player=self._seat.player))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area, lift = QRectF(self.rect()).adjusted(42, 0, -8, 0), 8 if self.detail else 0
        with QPainter(self) as painter:
            badge = badge_icon(self._seat.banker.session.board, self.demand.load)
            badge.paint(painter, 5, (self.height() - 32) // 2, 32, 32)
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
    look_text: str
    """For a secret hand."""


class HandPanel(Scroller):
    def __init__(self, seat: Seat) -> None:
        super().__init__(sideways=False)
        self._seat, self._planning = seat, LatestJob(self, _PLAN_AFTER_MS)
        self.buttons: list[DemandButton] = []
        self._headings: list[QLabel] = []
        self._shape: _Shape | None = None
        self._shown: object = None
        seat.changed.connect(self.refresh)

    def refresh(self) -> None:
        state, player = self._seat.state, self._seat.player
        demands = state.demands_of(player)
        self.setVisible(state.rules.cards)
        cards, has_planner = state.hand(player), state.uses_planner
        shape = _Shape(
            [len(state.demands.get(card, ())) for card in cards],
            has_planner,
            bool(self._offers(DiscardCard)),
            "".join(caption(state, offer) for offer in self._offers(DrawDemand)),
            self._look_text(),
        )
        if shape != self._shape:
            self._shape, self._shown = shape, None
            self._lay_out(shape)
        loads = state.train(player).loads
        if self._shown != (shown := (player, cards, demands, loads, dict(state.options))):
            self._shown = shown
            for heading, card in zip(self._headings, cards, strict=True):
                heading.setText(self.tr("{}’s card {}").format(player[:20], card[:20]))
            for button, demand in zip(self.buttons, demands, strict=True):
                button.show_demand(demand, bool(find(demand.load, loads)))
        self._planning.forget()
        if demands and has_planner:
            self._planning.run(partial(_plans, state.copy(), player), self._show_plans)

    def _look_text(self) -> str:
        seat = self._seat
        if not seat.state.rules.secret_hands or not (count := seat.state.cards_held(seat.player)):
            return ""
        shown = self.tr("Show {}’s {}").format(shorten(seat.player, 14), counted(count, "card"))
        return self.tr("Hide the cards") if seat.is_hand_open else shown

    def _offers(self, kind: type[Action]) -> list[Offer]:
        return [offer for offer in self._seat.offers(HAND) if isinstance(offer.action, kind)]

    def _take(self, kind: type[Action], index: int = 0) -> None:
        prompts.take(self, self._seat, self._offers(kind)[index])

    def _lay_out(self, shape: _Shape) -> None:
        self.buttons, self._headings, page = [], [], QWidget()
        column = layouts.column(on=page, margin=0, spacing=2)
        if shape.look_text:
            art = "eye-off" if self._seat.is_hand_open else "eye"
            look = big_button(controls.caption(shape.look_text), self._seat.turn_hand_over, art)
            column.addWidget(look)
        for index, count in enumerate(shape.demands):
            self._headings.append(controls.label(muted=True))
            column.addWidget(self._headings[-1])
            for _ in range(count):
                self.buttons.append(button := DemandButton(self._seat))
                column.addLayout(layouts.row((button, 1), button.search_button, spacing=2))
                button.search_button.setVisible(shape.has_planner)
            if shape.must_discard:
                discard = partial(self._take, DiscardCard, index)
                column.addWidget(big_button(self.tr("Discard this card"), discard, "x", points=10))
        if shape.draw_text:
            draw = partial(self._take, DrawDemand)
            column.addWidget(big_button(controls.caption(shape.draw_text), draw, "plus"))
        column.addStretch()
        replace_keeping_focus(self, page)

    def _show_plans(self, plans: "dict[Demand, Plan | None]") -> None:
        self._seat.plans = plans
        self._seat.planned.emit()
        for button in self.buttons:
            plan = plans.get(button.demand)
            detail = plan.in_words(self._seat.state) if plan else self.tr("no way there was found")
            if detail != button.detail:
                button.detail = detail
                button.update()

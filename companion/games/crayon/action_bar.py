"""The buttons for a turn's deeds. Only those that the table's switches call for are shown."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from companion.games.crayon import prompts
from companion.games.crayon.seat import Seat
from companion.menus import Choice, offer
from companion.touch_controls import TARGET, Scroller, big_button, replace_page
from engine.core.names import find
from engine.games.crayon.books import state as facts
from engine.games.crayon.books.hands import app_deals
from engine.games.crayon.books.hauling import stops
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import on_board, state_of
from engine.games.crayon.cards import DEMAND
from widgets import controls


class Deeds(Scroller):
    """Those wanted most turns are buttons. The rest are under More."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self._offered: object = None
        self.buttons: dict[str, QPushButton] = {}
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(TARGET + 16)
        seat.changed.connect(self.refresh)

    def _on_offer(self) -> list[str]:
        """The loads at the train's stops, and first those that a card in hand asks for."""
        table, player = self._seat.table, self._seat.player
        wanted = [demand.load for demand in facts.demands_of(table, player)]
        places = (table.board().place(name) for name in stops(table, player) or ())
        loads = (load for place in places for load in place.fields.get("loads", ()))
        return sorted(loads, key=lambda load: not find(load, wanted))

    def _frequent(self) -> Iterator[Choice]:
        seat, table = self._seat, self._seat.table
        if state_of(table).winner:
            return
        yield self.tr("More…"), lambda: self._pop_up(list(self._rare()))
        if table.is_on("loads"):
            for load in dict.fromkeys(self._on_offer()):
                yield (
                    self.tr("Take {} ({})").format(load, facts.chips_left(table, load)),
                    partial(seat.enter, "pick_up", load=load),
                )
            if not on_board(table, "moves"):
                yield self.tr("Take…"), self._offer_loads
        is_hand_known = len(facts.hand(table, seat.player)) >= figure(table, "hand_size")
        if not table.is_on("cards") or not (is_hand_known or app_deals(table)):
            yield self.tr("Deliver…"), partial(prompts.ask_delivery, self, seat)
        if table.is_on("events") and not app_deals(table):
            yield self.tr("Tax"), partial(seat.enter, "event", kind="tax")

    def _rare(self) -> Iterator[Choice]:
        seat, table = self._seat, self._seat.table
        train, state = state_of(table).train(seat.player), state_of(table)
        price = table.money(figure(table, "upgrade_cost"))
        for load in dict.fromkeys(train.loads):
            yield self.tr("Drop {}").format(load), partial(seat.enter, "drop", load=load)
        if table.is_on("trains"):
            if not train.fast:
                yield (
                    self.tr("Faster train, {}").format(price),
                    partial(seat.enter, "upgrade", to="speed"),
                )
            if not train.large:
                yield (
                    self.tr("Larger train, {}").format(price),
                    partial(seat.enter, "upgrade", to="hold"),
                )
            if table.is_on("swap") and train.fast != train.large:
                yield (
                    self.tr("Swap trains, {}").format(table.money(figure(table, "swap_cost"))),
                    partial(seat.enter, "swap"),
                )
        if table.is_on("loans"):
            yield self.tr("Borrow…"), partial(prompts.ask_loan, self, seat)
        if state.debts.get(seat.player):
            yield self.tr("Repay…"), partial(prompts.ask_repayment, self, seat)
        if table.is_on("cards"):
            yield self.tr("New hand, in place of a turn"), partial(seat.enter, "new_hand")
        if on_board(table, "moves") and train.came_from:
            yield self.tr("Reverse, in place of a turn"), partial(seat.enter, "reverse")
        if facts.is_opening(table):  # for a game that is taken over in the middle
            past = {"player": table.turn, "round": figure(table, "opening_rounds") + 1}
            yield self.tr("Skip the opening rounds"), partial(seat.enter, "give_turn", **past)
        if table.is_on("events"):
            yield self.tr("An event card…"), partial(prompts.ask_event, self, seat)
            if not on_board(table, "moves"):
                yield self.tr("This train is derailed"), partial(seat.enter, "derail")
        if table.is_on("winning"):
            if not on_board(table, "track"):
                joined = state.majors.get(seat.player, 0)
                yield (
                    self.tr("One more major city joined"),
                    partial(seat.enter, "majors", count=max(2, joined + 1)),
                )
                if joined:
                    yield (
                        self.tr("One major city fewer"),
                        partial(seat.enter, "majors", count=joined - 1),
                    )
            yield self.tr("Declare"), partial(seat.enter, "declare")
        yield self.tr("Put right…"), lambda: self._pop_up(list(self._mending()))

    def _mending(self) -> Iterator[Choice]:
        seat, table = self._seat, self._seat.table
        yield self.tr("An earlier entry"), seat.banker.history_wanted.emit
        if on_board(table, "track") and state_of(table).lines:
            yield self.tr("Strike out wrong track"), seat.striking.emit
        if facts.hand(table, seat.player) and not app_deals(table):
            yield self.tr("Discard a wrong card…"), self._offer_discards
        yield self.tr("Set the train…"), partial(prompts.ask_train, self, seat)
        yield self.tr("Set the debt…"), partial(prompts.ask_debt, self, seat)

    def _offer_loads(self) -> None:
        seat, table = self._seat, self._seat.table
        wanted = dict.fromkeys(demand.load for demand in facts.demands_of(table, seat.player))
        deeds: list[Choice] = [
            (
                self.tr("{} ({} left)").format(load, facts.chips_left(table, load)),
                partial(seat.enter, "pick_up", load=load),
            )
            for load in wanted
        ]
        self._pop_up([*deeds, (self.tr("Another load…"), partial(prompts.ask_load, self, seat))])

    def _offer_discards(self) -> None:
        enter, cards = self._seat.banker.enter, facts.hand(self._seat.table, self._seat.player)
        self._pop_up(
            [
                (
                    self.tr("Card {}").format(card),
                    partial(enter, {"do": "discard", "deck": DEMAND, "card": card}),
                )
                for card in cards
            ]
        )

    def _pop_up(self, deeds: list[Choice]) -> None:
        offer(self, self, deeds)

    def refresh(self) -> None:
        deeds = dict(self._frequent())
        if self._offered == (offered := (self._seat.player, list(deeds))):
            return
        self._offered, page = offered, QWidget()
        row = QHBoxLayout(page)
        row.setContentsMargins(0, 0, 0, 0)
        self.buttons = {
            text: big_button(f" {controls.caption(text)} ", run, points=11)
            for text, run in deeds.items()
        }
        for button in self.buttons.values():
            row.addWidget(button)
        row.addStretch()
        replace_page(self, page)

"""What a crayon board adds to the table of cards: locking, repricing and making the deck."""

import random
from collections.abc import Collection
from dataclasses import replace

from PySide6.QtWidgets import QDialog, QWidget

from editor.panels.cards import CardsPanel
from editor.state import EditorState
from engine.board.model import Card, Map
from engine.core.fields import Field
from engine.core.names import counted
from engine.core.progress import Progress
from engine.formats.tables.columns import Column
from engine.games.crayon import card_edits, payoffs
from engine.games.crayon.books.options import WIN_CASH
from engine.games.crayon.cards import DEMAND, EVENT, EVENT_KINDS, LOCKED
from engine.games.crayon.deck_sizes import MOST_CARDS, suited_count, usual_count
from engine.games.crayon.game_length import with_suited_win_cash
from engine.plugin.game import Deck
from widgets import controls, layouts
from widgets.forms import Form

_SEEDS = 1_000_000
_FEWEST_IN_A_DECK = 12
"""The hands of four players. Fewer cards are only a beginning."""
_DECK_FIELDS = (
    Field("cards", "Demand cards", "whole", low=1, high=MOST_CARDS),
    Field("seed", "Seed", "whole"),
    Field("suit", "Set the cash to win to suit the payoffs", "flag"),
)


def _short(heading: str) -> str:
    """So that three demands fit a small screen. An import knows these too."""
    return {"Locked": "Lock", "Number": "No."}.get(heading) or heading.replace("Payoff ", "Pay ")


class DeckDialog(QDialog):
    def __init__(self, parent: QWidget, board: Map) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Make a deck"))
        has_deck = len(payoffs.demand_cards(board)) >= _FEWEST_IN_A_DECK
        count = usual_count(board) if has_deck else max(usual_count(board), suited_count(board))
        usual = {"cards": count, "seed": random.randrange(_SEEDS)}
        is_first = not has_deck and WIN_CASH.key not in board.table("rules")
        self.form = Form(_DECK_FIELDS, usual | {"suit": is_first})
        about = self.tr(
            "Locked cards stay. All others are replaced, events too. The same seed gives the "
            "same deck."
        )
        buttons = controls.ok_and_cancel(self, self.tr("Make"))
        layouts.column(self.form, controls.label(about, muted=True, wrap=True), buttons, on=self)


class CrayonCardsPanel(CardsPanel):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        tr = self.tr
        self._lock_button = controls.button(tr("Lock"), self._lock, tip=tr(LOCKED.label))
        self._reprice_button = controls.button(
            tr("Reprice"), self._reprice, tip=tr("Set unlocked payoffs by the cost of track")
        )
        make = controls.button(tr("Make a deck…"), self._make, "dices")
        self._own_buttons = self._lock_button, self._reprice_button, make
        for button in self._own_buttons:
            self.buttons.addWidget(button)

    def columns_of(self, deck: Deck) -> list[Column]:
        """The lock comes first, and what the generator notes for itself is left out."""
        columns = super().columns_of(deck)
        if deck.name == DEMAND:
            columns = [c for c in columns if c.field.key not in (payoffs.COST, payoffs.STAMP)]
        if deck.name in (DEMAND, EVENT):
            columns = [replace(column, heading=_short(column.heading)) for column in columns]
        return sorted(columns, key=lambda column: column.field is not LOCKED)

    def choices(self, field: Field) -> Collection[str]:
        return EVENT_KINDS if field.key == "kind" else super().choices(field)

    def remark(self, card: Card, column: Column) -> str:
        demand = column.holder(card.fields) if column.records else None
        if demand and column.field.key == "pay" and payoffs.COST in demand:
            return self.tr("Priced for track that costs {}").format(demand[payoffs.COST])
        return ""

    def with_new_card(self, board: Map, deck: Deck) -> Map:
        if deck.name != DEMAND:
            return super().with_new_card(board, deck)
        from engine.games.crayon.deck_making import with_another_card

        return with_another_card(board, random.randrange(_SEEDS))

    def after_typing(self, before: Map, after: Map) -> Map:
        return card_edits.after_typing(before, after)

    def _all_locked(self) -> bool:
        chosen = self.chosen()
        return bool(chosen) and all(LOCKED.of(card.fields) for card in chosen)

    def enable_buttons(self) -> None:
        super().enable_buttons()
        is_ours = self.decks.currentData() in (DEMAND, EVENT)
        for button in self._own_buttons:
            button.setVisible(is_ours)
        self._lock_button.setEnabled(self.table.selectionModel().hasSelection())
        self._lock_button.setText(self.tr("Unlock") if self._all_locked() else self.tr("Lock"))
        self._reprice_button.setEnabled(bool(payoffs.demand_cards(self.state.board)))

    def _lock(self) -> None:
        cards, locked = self.chosen(), not self._all_locked()
        changed = (replace(card, fields={**card.fields, LOCKED.key: locked}) for card in cards)
        step = self.tr("Lock {}") if locked else self.tr("Unlock {}")
        self.state.commit(
            step.format(counted(len(cards), "card")), self.state.board.with_items(*changed)
        )

    def _reprice(self) -> None:
        before = payoffs.demand_cards(self.state.board)
        if self.change(self.tr("Reprice the cards"), lambda board, _: payoffs.reprice(board)):
            pairs = zip(before, payoffs.demand_cards(self.state.board), strict=True)
            changed = sum(len(payoffs.changed_payoffs(*pair)) for pair in pairs)
            self.state.said.emit(self.tr("{} changed.").format(counted(changed, "payoff")))

    def _make(self) -> None:
        dialog = DeckDialog(self, self.state.board)
        if not controls.run_dialog(dialog):
            return
        count, seed, suit = map(dialog.form.value, ("cards", "seed", "suit"))

        def make(board: Map, progress: Progress) -> Map:
            from engine.games.crayon.deck_making import make_deck

            made = make_deck(board, count, seed, progress)
            return with_suited_win_cash(made) if suit else made

        if self.change(self.tr("Make a deck from seed {}").format(seed), make):
            told = self.tr("Made a deck from seed {}. The cash to win is {}.")
            self.state.said.emit(told.format(seed, WIN_CASH.of(self.state.board.table("rules"))))

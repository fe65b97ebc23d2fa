"""The cards in each player's hand."""

from collections.abc import Mapping
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidgetItem, QWidget

from companion.banker import Banker
from companion.dialogs import take
from companion.touch_controls import big_button, big_listing
from engine.books.actions import Offer
from engine.books.chance import DiscardCard, DrawCard, decks_on
from engine.books.state import GameState
from engine.core.fields import Values
from widgets import layouts

_CARD = Qt.ItemDataRole.UserRole


def card_lines(values: Values) -> list[str]:
    """Its text, and each of its records on a line."""
    lines = [str(values[key]) for key in ("text",) if key in values]
    for value in values.values():
        records = value if isinstance(value, list) else ()
        lines += [" · ".join(map(str, r.values())) for r in records if isinstance(r, Mapping)]
    return lines


class CardsPanel(QWidget):
    def __init__(self, banker: Banker[GameState]) -> None:
        super().__init__()
        self._banker = banker
        self.rows = big_listing(self.tr("Cards in hand"))
        self.draw_button = big_button(self.tr("Draw…"), self._draw, "plus", points=11)
        self.discard_button = big_button(self.tr("Discard"), self._discard, "x", points=11)
        self.rows.currentRowChanged.connect(lambda row: self.discard_button.setEnabled(row >= 0))
        buttons = layouts.row(self.draw_button, self.discard_button)
        layouts.column(self.rows, buttons, on=self, margin=4)
        banker.changed.connect(self.refresh)

    @cached_property
    def _faces(self) -> Mapping[str, Mapping[str, Values]]:
        board = self._banker.session.board
        return decks_on(board) if board else {}

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        state = self._banker.state
        self.rows.clear()
        self.discard_button.setEnabled(False)
        for name in state.players:
            for deck in state.holders:
                for card in state.cards_of(name, deck):
                    face = self._banker.session.game.books.reports.card_face(state, deck, card)
                    lines = [
                        f"{name}: {deck} {card}",
                        *(face or card_lines(self._faces.get(deck, {}).get(card, {}))),
                    ]
                    QListWidgetItem("\n    ".join(lines), self.rows).setData(_CARD, (deck, card))

    def _draw(self) -> None:
        note = self.tr(
            "Type the number of a printed card, or leave it empty for the app to draw one."
        )
        state = self._banker.state
        draw = self._banker.session.referee.read(state, DrawCard(state.turn))  # the game's own kind
        asks = tuple(dict.fromkeys(["player", *(field.key for field in draw.typed_forms()[0])]))
        take(self, self._banker, Offer(draw.label, draw, asks=asks, note=note))

    def _discard(self) -> None:
        deck, card = self.rows.currentItem().data(_CARD)
        self._banker.enter(DiscardCard(card, deck))

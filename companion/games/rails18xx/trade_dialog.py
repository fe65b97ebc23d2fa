"""Putting a share trade right: choose it, then say what it should have been."""

from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QHBoxLayout, QWidget

from companion.banker import Banker
from companion.dialogs import TableDialog
from companion.widgets import TARGET, big_listing
from engine.fields import Field
from engine.games.rails18xx.books import mistakes
from engine.games.rails18xx.books.shares import PILE_NAMED
from engine.games.rails18xx.books.state import SHARES, state_of
from engine.render.widgets import parts
from engine.render.widgets.forms import Form


class TradeDialog(TableDialog):
    def __init__(self, parent: QWidget, banker: Banker) -> None:
        table = banker.table
        self._banker, self._trades = banker, list(mistakes.trades(table).items())
        self.rows = big_listing(parent.tr("Purchases and sales"))
        self.rows.addItems(
            [f"{n}.  {trade.round}: {mistakes.described(trade)}" for n, trade in self._trades]
        )
        self.rows.setMinimumSize(480, 7 * TARGET)
        started = tuple(c.name for c in state_of(table).companies.values() if c.par)
        fields = (
            Field("player", "Should be", "choice", choices=tuple(table.players)),
            Field("company", "Company", "choice", choices=started),
            Field("shares", "Shares", "choice", choices=tuple(map(str, range(SHARES + 1)))),
            Field("from", "From", "choice", choices=tuple(PILE_NAMED)),
        )
        labels = {str(n): f"{n * 10}%" for n in range(1, SHARES + 1)}
        self.form = Form(fields, {}, labels={"0": parent.tr("None: take it back"), **labels})
        self.form.setFixedWidth(290)
        row = QHBoxLayout(body := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.rows, 1)
        row.addWidget(self.form)
        super().__init__(parent, parent.tr("Put a share trade right"), body)
        parts.set_font(self.note, 11)
        self.note.setMinimumHeight(2 * TARGET)
        self.note.setForegroundRole(self.foregroundRole())
        self.rows.currentRowChanged.connect(self._choose)
        self.form.edited.connect(self._preview)
        self.rows.setCurrentRow(0)
        self.rows.setFocus()

    def _choose(self, row: int) -> None:
        trade = self._trades[row][1]
        values = {"player": trade.player, "company": trade.company, "shares": str(trade.shares)}
        self.form.set_values({**values, "from": trade.source.strip("<>")})
        keys = [*values, *["from"] * (not trade.is_sale)]
        self.form.show_only(["player"] if trade.is_start else keys)
        self._unchanged = self.form.values()
        self._preview()

    def _action(self) -> dict[str, Any]:
        changed = {k: v for k, v in self.form.values().items() if v != self._unchanged[k]}
        entry, shares = self._trades[self.rows.currentRow()][0], int(self.form.value("shares"))
        return {"do": "correct_trade", "entry": entry, **changed, "shares": shares}

    def _preview(self) -> None:
        outcome = self._banker.session.preview(self._action())
        advice = self.tr(
            "Choose the trade, and change what was wrong. It is made at the price of that time, "
            "and dividends paid since are settled."
        )
        is_changed = self.form.values() != self._unchanged
        self.note.setText((outcome.reason or outcome.story) if is_changed else advice)
        for box in self.findChildren(QDialogButtonBox):
            box.button(box.StandardButton.Ok).setEnabled(bool(outcome or outcome.rules))

    def accept(self) -> None:
        super().accept()
        self._banker.enter(self._action())

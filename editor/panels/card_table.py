"""The grid of the Cards panel: its selection and the widths of its columns."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtGui import QResizeEvent

from editor.panels.card_model import CardModel
from editor.panels.sheet_view import SheetView

_ROWS_MEASURED = 40
_WIDEST_DIGITS = 34


class CardTable(SheetView):
    def __init__(self, rows: CardModel) -> None:
        super().__init__(
            self.tr("Cards"),
            self.tr("No cards yet. Add one, paste rows here, or drop a spreadsheet."),
        )
        self.rows = rows
        self.setModel(rows)
        self._fitted: list[int] = []
        rows.modelReset.connect(self._fit_columns)
        rows.dataChanged.connect(self._refit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refit()

    def _refit(self) -> None:
        """Unless the user has set a width."""
        if self._fitted == [self.columnWidth(n) for n in range(len(self.rows.columns))]:
            self._fit_columns()

    def _fit_columns(self) -> None:
        measure, columns = self.fontMetrics().horizontalAdvance, self.rows.columns
        sample = range(min(len(self.rows.cards), _ROWS_MEASURED))
        widths, least = [], self.horizontalHeader().minimumSectionSize()
        for index, column in enumerate(columns):
            texts = [column.heading, *(self.rows.shown(row, index)[:80] for row in sample)]
            needed = min(max(map(measure, texts)), _WIDEST_DIGITS * measure("0")) + 12
            widths.append(max(needed, least))
        wordy = [n for n, column in enumerate(columns) if column.field.type in ("text", "names")]
        shares = {n: widths[n] * (3 if columns[n].field.key == "text" else 1) for n in wordy}
        spare = self.viewport().width() - sum(widths)
        if -spare > sum(widths[n] for n in wordy) // 8:
            spare = 0  # a little is taken from the texts, but past that the table scrolls
        for index, width in enumerate(widths):
            extra = spare * shares[index] // sum(shares.values()) if index in shares else 0
            self.setColumnWidth(index, width + extra)
        self._fitted = [self.columnWidth(n) for n in range(len(columns))]

    def choose_rows(self, first: int, last: int) -> None:
        self.setCurrentIndex(self.rows.index(first, 0))
        ends = self.rows.index(first, 0), self.rows.index(last, len(self.rows.columns) - 1)
        self.selectionModel().select(
            QItemSelection(*ends), QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

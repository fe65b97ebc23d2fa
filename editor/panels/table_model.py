"""What the models of the editor's tables share."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


class TableModel(QAbstractTableModel):
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        raise NotImplementedError

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self.shape()[0]

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self.shape()[1]

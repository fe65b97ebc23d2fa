"""The towns that a draft may have, to tick and to give a size."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from engine.core.names import plain
from engine.generate.request import CityChoice
from widgets import controls, layouts

_NAME, _PEOPLE, _SIZE = range(3)


class CityList(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticked: tuple[tuple[str, str], ...] = ()
        """For the request. Empty until the maker changes something."""
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.search = QLineEdit(placeholderText=self.tr("Find a town"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Find a town"))
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setAccessibleName(self.tr("Cities"))
        self.tree.setHeaderLabels([self.tr("City"), self.tr("People"), self.tr("Size")])
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.note = controls.label(muted=True, wrap=True)
        self.reset_button = controls.button(self.tr("Start again"), self._reset)
        top = layouts.row((self.search, 1), self.reset_button)
        layouts.column(top, (self.tree, 1), self.note, on=self, margin=0)
        self.setMinimumWidth(340)
        self.search.textChanged.connect(self._filter)
        self.tree.itemChanged.connect(self._take)
        self.tree.currentItemChanged.connect(self._follow_row)
        self.forget()

    def size_box(self, row: QTreeWidgetItem) -> QComboBox:
        box = self.tree.itemWidget(row, _SIZE)
        assert isinstance(box, QComboBox)
        return box

    def _follow_row(self, row: QTreeWidgetItem | None, before: QTreeWidgetItem | None) -> None:
        """Tab stops at the size of the current row alone, and not at a hundred."""
        if before and (box := self.tree.itemWidget(before, _SIZE)):
            box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        if row and (box := self.tree.itemWidget(row, _SIZE)):
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setTabOrder(self.tree, box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The wheel scrolls the list, and changes no size that it passes over."""
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False

    def forget(self) -> None:
        """For another region or game."""
        self.ticked, self._rows = (), {}
        self.tree.clear()
        self.hide()

    def show_choices(self, choices: Sequence[CityChoice], sizes: dict[str, str]) -> None:
        """As the draft has them. Once the maker has begun, the rows stay where they are."""
        if not self.ticked:
            self.forget()
            for choice in choices:
                self._add_row(choice, sizes)
        made, asked = {c.full_name: c.kind for c in choices}, dict(self.ticked)
        with QSignalBlocker(self.tree):
            for name, row in self._rows.items():
                kind, box = made.get(name, ""), self.size_box(row)
                row.setCheckState(_NAME, Qt.CheckState.Checked if kind else Qt.CheckState.Unchecked)
                box.setEnabled(bool(kind))
                if kind:
                    box.setCurrentIndex(box.findData(kind))
        cramped = [self._rows[name].text(_NAME) for name in asked if made.get(name) != asked[name]]
        text = self.tr("{} cities are ticked.").format(sum(map(bool, made.values())))
        if cramped:
            words = self.tr(" No room for {} as asked. Untick a neighbour, or try a larger size.")
            text += words.format(", ".join(cramped))
        self.note.setText(text)
        self.reset_button.setEnabled(bool(self.ticked))
        self._filter()
        for column in (_PEOPLE, _SIZE):
            self.tree.resizeColumnToContents(column)
        self.setVisible(bool(self._rows))

    def _add_row(self, choice: CityChoice, sizes: dict[str, str]) -> None:
        if choice.full_name in self._rows:
            return
        row = QTreeWidgetItem([choice.name, f"{choice.population:,}"])
        row.setToolTip(_NAME, controls.tooltip(choice.full_name))
        row.setTextAlignment(_PEOPLE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tree.addTopLevelItem(row)
        title = self.tr("Size of {}").format(choice.name)
        box = controls.combo_box(title, [(label, kind) for kind, label in sizes.items()])
        box.setCurrentIndex(box.count() - 1)
        box.activated.connect(self._take)
        box.installEventFilter(self)
        box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.tree.setItemWidget(row, _SIZE, box)
        self._rows[choice.full_name] = row

    def _take(self) -> None:
        ticked = []
        for name, row in self._rows.items():
            box = self.size_box(row)
            box.setEnabled(row.checkState(_NAME) == Qt.CheckState.Checked)
            if box.isEnabled():
                ticked.append((name, box.currentData()))
        self.ticked = tuple(ticked)
        self.reset_button.setEnabled(True)
        self.edited.emit()

    def _reset(self) -> None:
        self.ticked = ()
        self.edited.emit()

    def _filter(self) -> None:
        wanted = plain(self.search.text().strip())
        for name, row in self._rows.items():
            row.setHidden(wanted not in plain(name))

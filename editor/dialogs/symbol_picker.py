"""Choosing the picture of a load, a place or a terrain: a bundled one, or a file."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from editor.picture_picking import ask_picture, start_folder, taken_in
from editor.state import EditorState
from engine.board import goods
from engine.board.goods import Bundled
from engine.board.model import Map
from engine.components import symbols
from engine.components.symbols import Subject
from engine.core.names import plain, shorten
from widgets import controls, layouts
from widgets.appearance import picture_icon

_CHOICE = Qt.ItemDataRole.UserRole
_CELL = QSize(92, 80)


class _PictureDelegate(QStyledItemDelegate):
    """Draws just the pictures that come into view."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self._name = name

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        picture = goods.find_chosen(index.data(_CHOICE))
        option.icon = picture_icon(picture, "" if picture else self._name)


class SymbolPicker(QDialog):
    def __init__(self, parent: QWidget, board: Map, subject: Subject) -> None:
        super().__init__(parent)
        name, self._is_load = symbols.name_of(board, subject), subject.kind == "load"
        self.setWindowTitle(self.tr("Picture for {}").format(shorten(name)))
        self._board, self.choice = board, symbols.choice_for(board, subject)
        self._present = goods.find_chosen(self.choice or "")
        if self._is_load:
            self._present = symbols.of_goods(board, name)
        self.search = QLineEdit(placeholderText=self.tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search"))
        self.list = QListWidget()
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName(self.tr("Pictures"))
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(QSize(48, 48))
        self.list.setItemDelegate(_PictureDelegate(self.list, name))
        self._nothing = controls.label(self.tr("No picture has that name."), muted=True)
        buttons = controls.ok_and_cancel(self, self.tr("Choose"))
        self._ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        own = controls.button(self.tr("A &file of your own…"), self._ask_file, "folder-open")
        text = self.tr("Go by its &name") if self._is_load else self.tr("&No picture")
        row = layouts.row(own, controls.button(text, lambda: self._choose(None)), (buttons, 1))
        layouts.column(self.search, self.list, self._nothing, row, on=self)
        self.list.itemDoubleClicked.connect(self.accept)
        self.search.textChanged.connect(self._fill)
        self._fill("")
        self.resize(7 * _CELL.width() + 56, 540)

    def _fill(self, typed: str) -> None:
        wanted = plain(typed)
        meant = goods.find_chosen(typed) if wanted else self._present
        letters = {"": (self.tr("first letters"),)} if self._is_load else {}
        others = {**letters, **goods.names()}
        others |= {n: (n.replace("-", " "),) for n in goods.symbol_files() if n not in others}
        self.list.clear()
        for name, words in others.items():
            is_meant = isinstance(meant, Bundled) and meant.name == name
            if is_meant or any(f" {wanted}" in f" {word}" for word in (name, *words)):
                item = QListWidgetItem(name if name in goods.names() else words[0], self.list)
                item.setData(_CHOICE, name)
                item.setToolTip(", ".join(dict.fromkeys([item.text(), *words])))
                item.setSizeHint(_CELL)
                if is_meant or self.list.count() == 1:
                    self.list.setCurrentItem(item)
        self._nothing.setVisible(not self.list.count())
        self._ok.setEnabled(bool(self.list.count()))

    def _ask_file(self) -> None:
        path = ask_picture(self, self.windowTitle(), start_folder(self._board))
        if path and (name := taken_in(self, self._board, path)):
            self._choose(name)

    def accept(self) -> None:
        self._choose(self.list.currentItem().data(_CHOICE))

    def _choose(self, choice: str | None) -> None:
        self.choice = choice
        super().accept()


def choose_symbol(parent: QWidget, state: EditorState, subject: Subject) -> None:
    picker = SymbolPicker(parent, state.document.located, subject)
    if controls.run_dialog(picker):
        state.commit(picker.windowTitle(), symbols.with_choice(state.board, subject, picker.choice))

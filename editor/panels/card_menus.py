"""The menus of the Cards panel: decks, columns, and what a right click offers."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QPushButton, QWidget

from editor.picture_picking import ask_card_picture
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.editing import decks
from engine.formats.tables.columns import Column
from widgets import controls, layouts

if TYPE_CHECKING:
    from editor.panels.cards import CardsPanel


class NameDialog(QDialog):
    """Stays open, with the reason, until the name is one that `edit` takes."""

    def __init__(self, parent: QWidget, title: str, name: str, edit: Callable[[str], Map]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(340)
        self._edit = edit
        self.board: Map | None = None
        self.name, self.trouble = QLineEdit(name, maxLength=200), controls.label(wrap=True)
        self.name.setAccessibleName(self.tr("Name"))
        self.name.setPlaceholderText(self.tr("Name"))
        self.name.selectAll()
        buttons = controls.ok_and_cancel(self, self.tr("OK"))
        layouts.column(self.name, self.trouble, buttons, on=self)
        self.trouble.hide()

    def accept(self) -> None:
        try:
            self.board = self._edit(self.name.text())
        except BoardwrightError as error:
            self.trouble.setText(str(error))
            self.trouble.show()
        else:
            super().accept()


class CardMenus(QObject):
    def __init__(self, panel: "CardsPanel") -> None:
        super().__init__(panel)
        self._panel, self._state, table = panel, panel.state, panel.table
        self.button = QPushButton(self.tr("Deck"))
        self.deck_menu = QMenu(self.button)
        self.deck_menu.aboutToShow.connect(self._fill_deck_menu)
        self.button.setMenu(self.deck_menu)
        for widget, show in ((table, self._at_cell), (table.horizontalHeader(), self._at_heading)):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(show)
        table.horizontalHeader().sectionDoubleClicked.connect(self._rename_column)

    def _own_column(self, index: int) -> Column | None:
        """The game's columns cannot be renamed or removed."""
        column = self._panel.rows.columns[index] if index >= 0 else None
        return column if column and not column.is_declared and not column.records else None

    def _add_column_actions(self, menu: QMenu, index: int) -> None:
        controls.add_action(menu, self.tr("Add a &column…"), self._add_column)
        for text, run in (
            (self.tr("Re&name the column…"), self._rename_column),
            (self.tr("Re&move the column"), self._remove_column),
        ):
            action = controls.add_action(menu, text, partial(run, index))
            action.setEnabled(self._own_column(index) is not None)

    def _fill_deck_menu(self) -> None:
        menu, panel = self.deck_menu, self._panel
        menu.clear()
        has_cards = bool(panel.rows.cards)
        controls.add_action(menu, self.tr("New &deck…"), self._new_deck)
        rename = controls.add_action(menu, self.tr("&Rename the deck…"), self._rename_deck)
        rename.setEnabled(has_cards and decks.is_own(panel.deck))
        remove = controls.add_action(menu, self.tr("Remove &all its cards"), self._remove_deck)
        remove.setEnabled(has_cards)
        menu.addSeparator()
        self._add_column_actions(menu, panel.table.currentIndex().column())
        menu.addSeparator()
        controls.add_action(menu, self.tr("&Import a spreadsheet…"), panel.import_wanted.emit)
        controls.add_action(menu, self.tr("&Export a spreadsheet…"), panel.export_wanted.emit)

    def _popup(self) -> QMenu:
        menu = QMenu(self._panel)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _at_heading(self, spot: QPoint) -> None:
        menu, header = self._popup(), self._panel.table.horizontalHeader()
        self._add_column_actions(menu, header.logicalIndexAt(spot))
        menu.popup(header.mapToGlobal(spot))

    def _at_cell(self, spot: QPoint) -> None:
        menu, panel, tr = self._popup(), self._panel, self.tr
        is_chosen, index = bool(panel.chosen()), panel.table.indexAt(spot).column()
        if is_chosen and index >= 0 and panel.rows.columns[index].field.key == "picture":
            choose = partial(self._choose_picture, panel.rows.columns[index])
            controls.add_action(menu, tr("Choose a p&icture…"), choose, art="image")
        for name, text in (("cut", tr("Cu&t")), ("copy", tr("&Copy")), ("paste", tr("&Paste"))):
            action = controls.add_action(menu, text, partial(panel.run_command, name))
            action.setEnabled(is_chosen or name == "paste")
        menu.addSeparator()
        controls.add_action(menu, tr("&Add a card"), panel.add)
        controls.add_action(menu, tr("&Duplicate the cards"), panel.duplicate).setEnabled(is_chosen)
        controls.add_action(menu, tr("&Remove the cards"), panel.remove).setEnabled(is_chosen)
        menu.popup(panel.table.viewport().mapToGlobal(spot))

    def _ask(self, step: str, name: str, edit: Callable[[Map, str], Map]) -> str:
        """The name, or nothing if the user gave up."""
        dialog = NameDialog(self._panel, step, name, lambda typed: edit(self._state.board, typed))
        if controls.run_dialog(dialog) and dialog.board:
            self._state.commit(step, dialog.board)
            self._panel.table.setFocus()
            return dialog.name.text().strip()
        return ""

    def _new_deck(self) -> None:
        if name := self._ask(self.tr("New deck"), "", decks.with_new_deck):
            self._panel.show_deck(name)
            self._panel.table.setCurrentIndex(self._panel.rows.index(0, 0))

    def _rename_deck(self) -> None:
        deck = self._panel.deck
        if name := self._ask(
            self.tr("Rename the deck"),
            deck.name,
            lambda board, name: decks.with_deck_renamed(board, deck, name),
        ):
            self._panel.show_deck(name)

    def _remove_deck(self) -> None:
        step = self.tr("Remove the deck {}").format(self._panel.deck.label)
        self._state.commit(step, decks.with_cards(self._state.board, self._panel.deck, []))

    def _add_column(self) -> None:
        panel, deck = self._panel, self._panel.deck
        if self._ask(self.tr("Add a column"), "", lambda b, name: decks.with_column(b, deck, name)):
            panel.table.setCurrentIndex(panel.rows.index(0, len(panel.rows.columns) - 1))

    def _rename_column(self, index: int) -> None:
        if column := self._own_column(index):
            deck, key = self._panel.deck, column.field.key
            self._ask(
                self.tr("Rename the column"),
                column.field.label,
                lambda board, name: decks.with_column_renamed(board, deck, key, name),
            )

    def _remove_column(self, index: int) -> None:
        if column := self._own_column(index):
            self._state.commit(
                self.tr("Remove the column {}").format(column.field.label),
                decks.without_column(self._state.board, self._panel.deck, column.field.key),
            )

    def _choose_picture(self, column: Column) -> None:
        panel, board = self._panel, self._state.document.located
        if name := ask_card_picture(panel, self.tr("Picture for the card"), board):
            typed = {row: {column: name} for row in panel.table.chosen()[0]}
            panel.type_cells(self.tr("Choose a picture"), typed)

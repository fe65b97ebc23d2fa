"""The table of any deck's cards. A game may subclass it to add buttons of its own."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QComboBox, QToolButton, QWidget

from editor.games.extensions import GamePanel
from editor.panels.card_menus import CardMenus
from editor.panels.card_model import CardDelegate, CardModel
from editor.panels.card_table import CardTable
from editor.state import EditorState
from engine.board.model import Card, Map
from engine.core.fields import Field
from engine.core.names import counted, sentence, shorten
from engine.core.progress import Progress
from engine.editing import decks
from engine.editing.references import describe, known_names
from engine.editing.regions import Region
from engine.formats.tables import pasting
from engine.formats.tables.columns import Column, deck_layout
from engine.plugin.game import Deck
from widgets import controls, layouts
from widgets.appearance import set_icon
from widgets.layouts import STRETCH
from widgets.tasks import wait_for

_FIRST_DECK = "cards"


def _tool_button(text: str, icon_name: str, clicked: controls.Handler) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setToolTip(text)
    set_icon(button, icon_name)
    button.clicked.connect(lambda: clicked())
    return button


class CardsPanel(GamePanel):
    key, title, icon_name, shortcut = "cards", "Cards", "cards", "Ctrl+D"
    export_wanted = Signal()
    design_wanted = Signal(str)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.rows, self.decks = CardModel(self, self.remark), controls.combo_box(self.tr("Deck"))
        self.table = CardTable(self.rows)
        self.table.setItemDelegate(CardDelegate(self.rows, self.choices))
        self.decks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.menus = CardMenus(self)
        self._shown: object = None
        add = _tool_button(self.tr("Add a card"), "plus", self.add)
        self._need_cards = [
            _tool_button(self.tr("Duplicate the chosen cards"), "copy", self.duplicate),
            _tool_button(self.tr("Remove the chosen cards"), "trash-2", self.remove),
        ]
        design = _tool_button(self.tr("Design the cards"), "palette", self._design)
        own = self.decks, self.menus.button, add, *self._need_cards, design
        self.buttons = layouts.row(*own, STRETCH)
        """Whatever is added to it goes at the right."""
        layouts.column(self.buttons, self.table, on=self, margin=4)
        # Queued, because an edit may wait for a search while its editor is still closing.
        self.rows.edited.connect(self._edit, Qt.ConnectionType.QueuedConnection)
        self.table.command_wanted.connect(self.run_command)
        self.table.selectionModel().selectionChanged.connect(self._inspect)
        self.decks.currentIndexChanged.connect(self.refresh)
        state.document.changed.connect(self.refresh)
        state.selection_changed.connect(self._follow_selection)

    def _design(self) -> None:
        self.design_wanted.emit(self.deck.name)

    # For a game to change.

    def columns_of(self, deck: Deck) -> list[Column]:
        return deck_layout(self.state.board, deck).columns

    def choices(self, field: Field) -> Collection[str]:
        return known_names(self.state.board, field.refers) if field.refers else field.choices

    def remark(self, card: Card, column: Column) -> str:
        return ""

    def with_new_card(self, board: Map, deck: Deck) -> Map:
        """Runs off the UI thread, as does `after_typing`."""
        return decks.with_new_card(board, deck)

    def after_typing(self, before: Map, after: Map) -> Map:
        return after

    def enable_buttons(self) -> None:
        for button in self._need_cards:
            button.setEnabled(self.table.selectionModel().hasSelection())

    # What is shown.

    @property
    def deck(self) -> Deck:
        board, name = self.state.board, self.decks.currentData()
        found = None if name is None else decks.find_deck(board, name)
        return found or decks.deck_named(board, _FIRST_DECK)

    def showEvent(self, event: QShowEvent) -> None:
        # A game adds its buttons after the table is made.
        row = [w for w in self.findChildren(QWidget) if self.buttons.indexOf(w) >= 0]
        controls.tab_order(*sorted(row, key=self.buttons.indexOf), self.table)
        self.refresh()
        self._follow_selection()

    def _list_decks(self, wanted: str | None) -> None:
        board = self.state.board
        found = decks.decks_of(board) or [decks.deck_named(board, _FIRST_DECK)]
        sizes = [len(decks.cards_of(board, deck)) for deck in found]
        with QSignalBlocker(self.decks):
            self.decks.clear()
            for deck, size in zip(found, sizes, strict=True):
                self.decks.addItem(f"{shorten(deck.label, 20)} ({size:,})", deck.name)
            index = self.decks.findData(wanted)
            self.decks.setCurrentIndex(index if index >= 0 else sizes.index(max(sizes)))

    def show_deck(self, name: str | None) -> None:
        self._list_decks(name)
        self.refresh()

    def refresh(self) -> None:
        board = self.state.board
        if not self.isVisible():
            return
        if self._shown != (board.cards, self.decks.currentData()):
            self._list_decks(self.decks.currentData())
            self._shown = board.cards, self.decks.currentData()
            self.rows.show(decks.cards_of(board, self.deck), self.columns_of(self.deck))
        self.enable_buttons()

    def chosen(self) -> list[Card]:
        return [self.rows.cards[row] for row in self.table.chosen()[0]]

    def _inspect(self) -> None:
        self.enable_buttons()
        if chosen := self.chosen():
            self.state.select(Region(item_ids=frozenset(card.id for card in chosen)))

    def _follow_selection(self) -> None:
        card = self.state.selected_item if self.isVisible() else None
        if isinstance(card, Card) and [other.id for other in self.chosen()] != [card.id]:
            self.show_deck(decks.deck_of(self.state.board, card).name)
            self._choose({card.id})

    def _choose(self, ids: Collection[int]) -> None:
        if rows := [row for row, card in enumerate(self.rows.cards) if card.id in ids]:
            self.table.choose_rows(rows[0], rows[-1])

    # Changes.

    def change(self, step: str, edit: Callable[[Map, Progress], Map], loud: bool = False) -> bool:
        """One step in the history, worked out off the UI thread. False if it was refused.

        The refusal goes to the status line, or if `loud` to a box, which has room for several.
        """
        board = self.state.board
        with controls.reporting(self if loud else self.state.said.emit):
            after = wait_for(self, f"{step}…", lambda progress: edit(board, progress))
            if self.state.board is board:  # or else the file was reloaded meanwhile
                self.state.commit(step, after)
                return True
        return False

    def _grow(self, step: str, edit: Callable[[Map, Progress], Map], loud: bool = False) -> bool:
        """A change after which the new cards are chosen."""
        old = {card.id for card in self.rows.cards}
        if is_done := self.change(step, edit, loud):
            self._choose({card.id for card in self.rows.cards} - old)
            self.table.setFocus()
        return is_done

    def type_cells(self, step: str, typed: dict[int, dict[Column, str]]) -> None:
        deck = self.deck
        self.change(step, lambda b, _: self.after_typing(b, pasting.with_cells(b, deck, typed)))

    def _edit(self, card_id: int, column: Column, typed: str) -> None:
        """By its id, since another deck may be showing by now."""
        card = self.state.board.item(card_id)
        if not isinstance(card, Card):
            return

        def edit(board: Map, _: Progress) -> Map:
            deck = decks.deck_of(board, card)
            row = [other.id for other in decks.cards_of(board, deck)].index(card_id)
            return self.after_typing(board, pasting.with_cells(board, deck, {row: {column: typed}}))

        name = describe(card)
        self.change(f"{sentence(name)}: {column.field.label.lower()}", edit)

    def add(self) -> None:
        deck = self.deck
        if self._grow(self.tr("Add a card"), lambda board, _: self.with_new_card(board, deck)):
            texts = (n for n, column in enumerate(self.rows.columns) if column.field.type == "text")
            self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(next(texts, 0)))

    def duplicate(self) -> None:
        deck, ids = self.deck, [card.id for card in self.chosen()]
        step = self.tr("Duplicate {}").format(counted(len(ids), "card"))
        self._grow(step, lambda board, _: decks.with_duplicates(board, deck, ids))

    def remove(self) -> None:
        rows, ids = self.table.chosen()[0], [card.id for card in self.chosen()]
        step, deck = self.tr("Remove {}").format(counted(len(ids), "card")), self.deck
        if self.state.commit(step, self.state.board.without(ids)) and self.deck == deck:
            self.table.scrollTo(self.rows.index(min(rows[0], len(self.rows.cards) - 1), 0))

    def run_command(self, name: str) -> None:
        """Whole rows are cards; anything less is cells."""
        if name == "paste":
            self._paste()
            return
        rows, columns = self.table.chosen()
        if rows and name in ("cut", "copy"):
            shown = [self.rows.columns[index] for index in columns]
            text = pasting.copied(self.chosen(), shown, with_heading=self.table.has_whole_rows)
            QGuiApplication.clipboard().setText(text)
        if rows and name in ("cut", "delete"):
            if self.table.has_whole_rows:
                self.remove()
            else:
                self._clear()

    def _clear(self) -> None:
        typed: dict[int, dict[Column, str]] = {}
        for rows, columns in self.table.spans():
            for row in rows:
                typed.setdefault(row, {}).update((self.rows.columns[n], "") for n in columns)
        self.type_cells(self.tr("Clear cells"), typed)

    def _paste(self) -> None:
        rows, columns = self.table.chosen()
        paste = partial(
            pasting.pasted,
            deck=self.deck,
            text=QGuiApplication.clipboard().text(),
            rows=rows,
            columns=self.rows.columns[columns[0] if columns else 0 :],
            wide=len(columns),
        )
        told: list[str] = []

        def edit(board: Map, _: Progress) -> Map:
            done = paste(board)
            told.extend([*done.summary, *done.remarks, *(f"Skipped: {s}" for s in done.skipped)])
            return self.after_typing(board, done.board)

        if self._grow(self.tr("Paste into the cards"), edit, loud=True):
            self.state.said.emit(" ".join(told))

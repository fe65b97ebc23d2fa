"""Designing a deck's cards, with each card shown as it will print."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QMenu,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QTabBar,
    QWidget,
)

from editor.printing.card_view import CardView
from editor.printing.design_forms import KINDS, CardForm, PartForm
from engine.board.model import Map
from engine.components import decks, template_edits, templates
from engine.components.settings import settings_of
from engine.components.template_filling import TemplateFiller
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.plugin.pieces import SIZES, Cut, hex_cut
from engine.render import fonts
from engine.render.print.card_painter import CardPainter
from engine.render.print.faults import piece_faults
from engine.render.theme import theme_of
from widgets import controls, layouts
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH
from widgets.tasks import LatestJob

_MOST_FAULTS_LISTED = 100


class CardDesigner(QDialog):
    def __init__(self, parent: QWidget, board: Map, deck: str) -> None:
        """The map must have cards. `board` holds the result."""
        super().__init__(parent)
        self.setWindowTitle(self.tr("Design cards"))
        self.board, self._decks = board, decks.decks_of(board)
        self._undo, self._redo, self._last_step = list[Map](), list[Map](), ""
        self._settings, self._check_job = settings_of(board, {}), LatestJob(self, 250)
        self._card_painter = CardPainter(board, theme_of(board))
        self._cards: list[dict[str, Any]] = []
        self._fault_cards: list[int] = []
        self.deck_box, self.side_bar, self.card_box = QComboBox(), QTabBar(), QSpinBox()
        self.deck_box.setAccessibleName(self.tr("Deck"))
        self.card_box.setAccessibleName(self.tr("The card shown"))
        self.deck_box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        for name in self._decks:
            self.deck_box.addItem(decks.deck_label(board, name), name)
        self.deck_box.setCurrentIndex(max(0, self.deck_box.findData(deck)))
        for text in (self.tr("Front"), self.tr("Back")):
            self.side_bar.addTab(text)
        self.part_list = controls.listing(self.tr("Parts, from the bottom up"), wrap=False)
        self.view = CardView(self._card_painter, self._settings.bleed_mm, self._settings.safe_mm)
        self.faults = controls.listing(self.tr("What will not print as meant"))
        self.card_form, self.part_form = CardForm(board), PartForm(board)
        self._lay_out()
        self._connect()
        self._open_deck()
        add_help_key(self, "cards.md")
        room = self.screen().availableGeometry()
        self.resize(min(1120, room.width() - 60), min(800, room.height() - 60))

    def _lay_out(self) -> None:
        self.add_button = QPushButton(self.tr("Add"), autoDefault=False)
        self.add_button.setMenu(menu := QMenu(self))
        for kind, label in KINDS.items():
            controls.add_action(menu, self.tr(label), partial(self._add, kind))
        self._part_buttons = [
            controls.button(
                "", partial(self._restack, -1), "arrow-up", self.tr("Paint it earlier")
            ),
            controls.button("", partial(self._restack, 1), "arrow-down", self.tr("Paint it later")),
            controls.button("", self._remove, "trash-2", self.tr("Remove the part")),
        ]
        self.part_list.setFixedWidth(230)
        editing = layouts.row(self.add_button, *self._part_buttons)
        left = layouts.column(self.deck_box, self.side_bar, self.part_list, editing)
        undo, redo = self._undo, self._redo
        self._undo_button, self._redo_button = (
            controls.button("", partial(self._step, undo, redo), "undo-2", self.tr("Undo")),
            controls.button("", partial(self._step, redo, undo), "redo-2", self.tr("Redo")),
        )
        stepping = layouts.row(
            self._undo_button,
            self._redo_button,
            STRETCH,
            controls.button("", self.card_box.stepDown, "chevron-left", self.tr("The card before")),
            self.card_box,
            controls.button("", self.card_box.stepUp, "chevron-right", self.tr("The next card")),
        )
        self.faults.setFixedHeight(72)
        middle = layouts.column(stepping, (self.view, 1), self.faults)
        forms = QWidget()
        column = layouts.column(self.card_form, self.part_form, STRETCH, on=forms)
        column.setContentsMargins(0, 0, 4, 0)
        box = controls.ok_and_cancel(self, self.tr("Keep"))
        for made in box.findChildren(QPushButton):
            made.setAutoDefault(False)
        standard = controls.button(self.tr("Standard design"), partial(self._change, None))
        right = layouts.column((layouts.scrolling(forms, 330), 1), layouts.row(standard, box))
        layouts.row(left, (middle, 1), right, on=self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter finishes a field, and must not close the window."""
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            event.ignore()
            self._leave()
        else:
            super().closeEvent(event)

    def _leave(self) -> None:
        """Escape also closes a list or a menu, and one too many must not lose the design."""
        Button = QMessageBox.StandardButton
        answer: int = Button.Discard
        if self._undo:
            box = controls.message_box(self, self.tr("Keep the changes to the design?"))
            box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
            box.button(Button.Save).setText(self.tr("Keep"))
            box.button(Button.Discard).setText(self.tr("Discard"))
            answer = box.exec()
        if answer == Button.Save:
            self.accept()
        elif answer == Button.Discard:
            self.reject()

    def _connect(self) -> None:
        Key = QKeySequence.StandardKey
        controls.add_action(
            self, self.tr("Undo"), partial(self._step, self._undo, self._redo), Key.Undo
        )
        controls.add_action(
            self, self.tr("Redo"), partial(self._step, self._redo, self._undo), Key.Redo
        )
        self.deck_box.currentIndexChanged.connect(self._open_deck)
        self.side_bar.currentChanged.connect(lambda: self._refresh(-1))
        self.card_box.valueChanged.connect(self._show_card)
        self.part_list.currentRowChanged.connect(lambda: self._show_forms())
        self.faults.currentRowChanged.connect(self._go_to_fault)
        self.view.picked.connect(lambda index: self.part_list.setCurrentRow(index + 1))
        self.view.dragged.connect(self._drag)
        self.view.deleted.connect(self._remove)
        self.part_form.edited.connect(self._edit_part)
        self.card_form.outline_edited.connect(self._edit_outline)
        self.card_form.edited.connect(
            lambda key, value: self._change({**self.template, key: value})
        )
        self.card_form.color_edited.connect(
            lambda value, color: self._change(
                template_edits.with_color(self.template, value, color)
            )
        )

    @property
    def is_ready(self) -> bool:
        return self.view.is_ready and not self._check_job.busy

    @property
    def _deck(self) -> str:
        return str(self.deck_box.currentData())

    @property
    def _side(self) -> str:
        return templates.SIDES[self.side_bar.currentIndex()]

    @property
    def _part(self) -> int:
        """−1 is the card itself."""
        return self.part_list.currentRow() - 1

    @property
    def template(self) -> Values:
        return templates.template_of(self.board, self._deck)

    def _open_deck(self) -> None:
        self._cards = list(decks.card_values(self.board, self._decks[self._deck]))
        with QSignalBlocker(self.card_box):
            self.card_box.setRange(1, len(self._cards))
            self.card_box.setSuffix(self.tr(" of {:,}").format(len(self._cards)))
            self.card_box.setValue(1)
        self._refresh(-1)

    def _change(self, template: Values | None, chosen: int | None = None, step: str = "") -> None:
        """Changes in a row with the same `step` are undone together."""
        after = templates.with_template(self.board, self._deck, template)
        if after.tables != self.board.tables:
            if not step or step != self._last_step:
                self._undo.append(self.board)
            self._redo.clear()
            self.board, self._last_step = after, step
            self._refresh(chosen, is_typing=step.startswith("text"))

    def _step(self, source: list[Map], target: list[Map]) -> None:
        if source:
            target.append(self.board)
            self.board, self._last_step = source.pop(), ""
            self._refresh()

    def _refresh(self, chosen: int | None = None, is_typing: bool = False) -> None:
        row = (self._part if chosen is None else chosen) + 1
        with QSignalBlocker(self.part_list):
            self.part_list.clear()
            self.part_list.addItem(self.tr("Size and colours"))
            for part in self.template.get(self._side, ()):
                self.part_list.addItem(self._name_of(part))
            self.part_list.setCurrentRow(min(row, self.part_list.count() - 1))
        self._undo_button.setEnabled(bool(self._undo))
        self._redo_button.setEnabled(bool(self._redo))
        self._show_card()
        self._show_forms(is_typing)
        self._check_job.run(partial(self._find_faults, self.board, self._deck), self._list_faults)

    def _name_of(self, part: Values) -> str:
        kind = part.get("type", "text")
        what = part.get(kind) or part.get("places") or part.get("color", "")
        what = template_edits.shown_color(self.board, what) if kind == "panel" else what
        name = self.tr(KINDS[kind])
        if kind == "panel" and part.get("line"):
            name = self.tr("Outline")
        elif kind == "panel" and 0 < min(part.get(key, 0) for key in ("width", "height")) <= 0.5:
            name, what = self.tr("Line"), ""
        conditions = (("when", self.tr("with {}")), ("unless", self.tr("with no {}")))
        words = [text.format(part[key]) for key, text in conditions if part.get(key)]
        return ", ".join(map(fonts.one_line, [f"{name} {what}".strip(), *words]))

    def _show_card(self) -> None:
        template, values = self.template, self._cards[self.card_box.value() - 1]
        filler = TemplateFiller(self.board, template)
        cut = templates.cut_of(template, templates.is_flat(self.board))
        boxes = [(index, part.box) for index, part in filler.numbered_parts(self._side, values)]
        self.view.show_face(filler.face(self._side, values), cut, boxes)
        on_card, palette = {index for index, _ in boxes}, self.palette()
        for row in range(1, self.part_list.count()):
            item, is_on = self.part_list.item(row), row - 1 in on_card
            item.setForeground(palette.text() if is_on else palette.placeholderText())
            tip = item.text() if is_on else self.tr("Not on this card: {}").format(item.text())
            item.setToolTip(controls.tooltip(tip))

    def _show_forms(self, is_typing: bool = False) -> None:
        template, index = self.template, self._part
        self.view.choose(index)
        self.card_form.setVisible(index < 0)
        self.part_form.setVisible(index >= 0)
        for button in self._part_buttons:
            button.setEnabled(index >= 0)
        sample = self._cards[:200]
        if index < 0:
            self.card_form.show_template(
                template, template_edits.field_colors(self.board, template, sample)
            )
        else:
            self.part_form.show_part(
                template[self._side][index], template_edits.field_names(sample), is_typing
            )

    def _find_faults(self, board: Map, deck: str) -> list[tuple[int, str]]:
        """Each with the place of its card in the deck."""
        try:
            made = decks.deck_set(
                board, deck, self._decks[deck], templates.template_of(board, deck)
            )
        except BoardwrightError as error:
            return [(0, str(error))]
        places = {piece.name: place for place, piece in enumerate(made.pieces, 1)}
        faults = piece_faults(board, self._card_painter, [made], self._settings.safe_mm)
        return [(places.get(fault.piece, 0), fault.message) for fault in faults]

    def _list_faults(self, faults: list[tuple[int, str]]) -> None:
        self._fault_cards = [place for place, _ in faults]
        with QSignalBlocker(self.faults):
            self.faults.clear()
            messages = [message for _, message in faults[:_MOST_FAULTS_LISTED]]
            self.faults.addItems(
                messages or [self.tr("Everything fits, on every card of this deck.")]
            )

    def _go_to_fault(self, row: int) -> None:
        if 0 <= row < len(self._fault_cards) and self._fault_cards[row]:
            self.card_box.setValue(self._fault_cards[row])

    def _add(self, kind: str) -> None:
        template = template_edits.with_new_part(self.template, self._side, kind)
        self._change(template, len(template[self._side]) - 1)

    def _remove(self) -> None:
        if self._part >= 0:
            self._change(template_edits.without_part(self.template, self._side, self._part))

    def _restack(self, by: int) -> None:
        place = self._part + by
        if 0 <= place < len(self.template[self._side]):
            self._change(
                template_edits.with_part_at(self.template, self._side, self._part, place), place
            )

    def _drag(self, right: float, down: float, is_sizing: bool, is_first: bool) -> None:
        if is_first:
            self._last_step = ""
        moved = template_edits.nudged(self.template, self._side, self._part, right, down, is_sizing)
        self._change(moved, step="drag")

    def _edit_part(self, key: str, value: object) -> None:
        if self._part >= 0:
            changed = template_edits.with_part(self.template, self._side, self._part, {key: value})
            self._change(changed, step=f"{key} {self._deck} {self._side} {self._part}")

    def _edit_outline(self, key: str) -> None:
        values, flat = self.card_form.form.values(), templates.is_flat(self.board)
        shape, width = values["shape"], values["width_mm"]
        if key == "shape":
            self._change(template_edits.in_shape(self.board, self._deck, self.template, shape))
            return
        cut = hex_cut(width, flat) if shape == "hex" else Cut(shape, width, width)
        if shape == "card":
            typed = Cut(shape, width, values["height_mm"])
            cut = SIZES.get(values["size"], typed) if key == "size" else typed
        step = f"size {self._deck}"
        # Scaling loses a little each time, so a run of sizes all start from the first.
        start = self._undo[-1] if step == self._last_step else self.board
        resized = templates.resized(templates.template_of(start, self._deck), cut, flat)
        self._change(resized, step=step)

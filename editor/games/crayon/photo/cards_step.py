"""Step 5: the deck, typed in one run."""

from functools import partial
from itertools import pairwise, zip_longest

from PySide6.QtWidgets import QLineEdit, QListWidgetItem, QMenu, QSpinBox, QWidget

from editor.games.crayon.photo.reader import PhotoReader
from editor.games.crayon.photo.step import Step
from editor.state import EditorState
from engine.core.errors import BoardwrightError
from engine.core.names import counted
from engine.editing.references import describe, known_names
from engine.games.crayon import payoffs, photo, remembered_cards
from engine.games.crayon.cards import DEMANDS
from engine.games.crayon.loads import LOADS
from widgets import controls, layouts
from widgets.names_edit import NamesEdit
from widgets.tasks import LatestJob


class CardsStep(Step):
    title = "Cards"

    def __init__(
        self, state: EditorState, reader: PhotoReader, import_sheet: controls.Handler
    ) -> None:
        super().__init__(state, reader)
        tr, self._job, self._slips = self.tr, LatestJob(self, 100), list[photo.Slip]()
        self.number = QSpinBox(minimum=1, maximum=999_999, prefix=tr("Card "))
        self.number.setAccessibleName(tr("Number"))
        self.rows = [self._demand_boxes() for _ in range(3)]
        boxes: list[QWidget] = [self.number, *(box for row in self.rows for box in row)]
        for box, following in pairwise(boxes):
            controls.on_enter(box, partial(self._go_on, box, following))
        controls.on_enter(boxes[-1], self._add)
        controls.undo_through(self.rows[0][0])
        self.remembered = controls.button(tr("Remembered cards"), lambda: None)
        self.remembered.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._list_editions, menu))
        sheet = controls.button(tr("Spreadsheet…"), import_sheet, "table-2")
        self.status, self.slips = controls.label(wrap=True), controls.listing(tr("Likely slips"))
        self.slips.itemClicked.connect(self._retype)
        form = layouts.grid(boxes[1:], 3)
        form.setVerticalSpacing(2)
        top = layouts.row(self.number, layouts.STRETCH, sheet, self.remembered)
        left = layouts.column(top, form, self.status, layouts.STRETCH, spacing=3)
        layouts.row((left, 3), (self.slips, 2), on=self, margin=6)
        controls.tab_order(*boxes, sheet, self.remembered, self.slips)

    def _demand_boxes(self) -> tuple[QLineEdit, QLineEdit, QLineEdit]:
        city = NamesEdit(lambda: [p.name for p in self.state.board.places if p.kind != "port"])
        boxes = city, NamesEdit(lambda: known_names(self.state.board, LOADS.key)), QLineEdit()
        for box, name in zip(
            boxes, (self.tr("City"), self.tr("Load"), self.tr("Payoff")), strict=True
        ):
            box.setPlaceholderText(name)
            box.setAccessibleName(name)
        boxes[2].setMaximumWidth(70)
        return boxes

    def begin(self) -> None:
        super().begin()
        self.rows[0][0].setFocus()

    def _is_blank(self) -> bool:
        return not any(box.text() for row in self.rows for box in row)

    def _go_on(self, box: QWidget, following: QWidget) -> None:
        """An empty city ends a card that has fewer demands."""
        if any(box is city and not city.text() for city, _, _ in self.rows[1:]):
            self._add()
        else:
            following.setFocus()
            if isinstance(following, QLineEdit):
                following.selectAll()

    def _add(self) -> None:
        board, demands, number = self.state.board, [], self.number.value()
        for row in self.rows:
            try:
                if any(typed := [box.text().strip() for box in row]):
                    demands.append(photo.typed_demand(board, *typed))
            except BoardwrightError as error:
                self.status.setText(str(error))
                row[0].setFocus()
                row[0].selectAll()
                return
        for row in self.rows:
            for box in row:
                box.clear()
        if demands:
            self.state.commit(
                self.tr("Type card {}").format(number), photo.with_card(board, number, demands)
            )
        self.refresh()
        self.rows[0][0].setFocus()

    def refresh(self) -> None:
        board = self.state.board
        if self._is_blank():
            self.number.setValue(photo.next_number(board))
        text = self.tr("{} so far. Type the first letters of each name; Enter goes on.")
        self.status.setText(text.format(counted(len(payoffs.demand_cards(board)), "card")))
        self._job.run(partial(photo.likely_slips, board), self._show_slips)

    def _show_slips(self, slips: list[photo.Slip]) -> None:
        self._slips = slips
        self.slips.clear()
        text = self.tr(
            "A slip on {card}? {load} to {city} pays {pay:,}, and its track suggests {due:,}."
        )
        for slip in slips:
            self.slips.addItem(
                text.format_map({**slip.demand, "card": describe(slip.card), "due": slip.expected})
            )
        if not slips:
            controls.add_note(
                self.slips, self.tr("A payoff far from its track cost will show here.")
            )

    def _retype(self, row: QListWidgetItem) -> None:
        if not self._slips:
            return
        slip = self._slips[self.slips.row(row)]
        self.state.select_item(slip.card.id)
        demands, number = list(DEMANDS.of(slip.card.fields)), slip.card.fields.get("number")
        if number and len(demands) <= len(self.rows):
            self.number.setValue(number)
            for boxes, demand in zip_longest(self.rows, demands):
                for box, key in zip(boxes, ("city", "load", "pay"), strict=True):
                    box.setText(str(demand[key] if demand else ""))
            pay = self.rows[demands.index(slip.demand)][2]
            pay.setFocus()
            pay.selectAll()

    def _list_editions(self, menu: QMenu) -> None:
        menu.clear()
        for edition in remembered_cards.editions():
            controls.add_action(menu, controls.caption(edition), partial(self._take, edition))
        if menu.isEmpty():
            menu.addAction(self.tr("No card has been typed in a game yet")).setEnabled(False)

    def _take(self, edition: str) -> None:
        with controls.reporting(self.status.setText):
            after = photo.with_remembered(
                self.state.board, remembered_cards.remembered_cards(edition)
            )
            if not self.state.commit(self.tr("Add the remembered cards"), after):
                self.status.setText(self.tr("The map has all of those cards already."))

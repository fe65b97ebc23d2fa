"""A destination's card, under its place in the Inspector."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from editor.games.extensions import PlaceForm
from editor.panels.text_fields import WrappingEdit
from editor.state import EditorState
from engine.board.model import Place
from engine.core.fields import MAX_TEXT
from engine.core.names import shorten
from engine.editing.references import describe
from engine.games.travel import cards
from engine.games.travel.map_edits import card_of, with_card_text
from widgets import controls

_KEYS = "text", "question1", "answer1", "question2", "answer2", "country"


class CardForm(PlaceForm):
    def __init__(self, state: EditorState, place_id: int) -> None:
        super().__init__(state, place_id)
        self._heading = controls.label(bold=True, wrap=True)
        self._shown: dict[str, str] = {}
        fields = {field.key: field for field in cards.DESTINATION_FIELDS}
        self.boxes = {key: WrappingEdit(fields[key].lines or 1) for key in _KEYS}
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(3)
        form.addRow(self._heading)
        for key, box in self.boxes.items():
            box.setAccessibleName(fields[key].label)
            box.finished.connect(partial(self._write, key))
            form.addRow(controls.label(self.tr(fields[key].label)), box)

    def refresh(self) -> None:
        board, place = self.state.board, self.state.board.item(self.place_id)
        self.setVisible(isinstance(place, Place) and place.kind in cards.KINDS)
        if not isinstance(place, Place) or place.kind not in cards.KINDS:
            return
        deck = cards.DECK_NAMES[cards.KINDS.index(place.kind)]
        color, name = deck.key.removesuffix("_deck"), shorten(deck.of(board.table("rules")), 30)
        self._heading.setText(self.tr("Its {} card ({})").format(color, name))
        card = card_of(board, place)
        for key, box in self.boxes.items():
            text = card.fields.get(key, "") if card else ""
            if text != self._shown.get(key):  # else what is being typed would be lost
                self._shown[key] = text
                box.setPlainText(text)

    def _write(self, key: str) -> None:
        state, text = self.state, self.boxes[key].toPlainText().strip()
        place = state.board.item(self.place_id)
        if not isinstance(place, Place) or text == self._shown.get(key, ""):
            return
        if len(text) > MAX_TEXT:
            state.said.emit(self.tr("Only the first {:,} letters are kept.").format(MAX_TEXT))
        state.commit(
            self.tr("Write the card of {}").format(describe(place)),
            with_card_text(state.board, place, key, text[:MAX_TEXT]),
        )

"""A card in type that can be read from across the table. It takes the board's place."""

from collections import Counter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from companion.games.travel.page_model import Desk
from companion.games.travel.roster import kind_of
from companion.games.travel.styling import GO, YELLOW, friendly_button, large_icon
from companion.touch_controls import ink_on, paint_fitted
from engine.books.state import PLAYER_COLORS
from engine.core.names import listing
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import COLOR_NAMES
from engine.games.travel.books.state import ANSWER
from engine.games.travel.drawing import COLORS
from widgets import layouts
from widgets.layouts import STRETCH

_PAPER, _INK, _ANSWER = QColor("#fcf8ec"), QColor("#26231f"), QColor("#1f7040")
_BAND, _PAD, _BUTTONS = 84, 28, 70
_READING, _ASKING, _TELLING = range(3)
_ONWARD = ("Ask a question", "Show the answer", "Read it again")


def paint_wrapped(painter: QPainter, box: QRectF, text: str, pixels: int, bold: bool) -> None:
    """As large as fits, up to `pixels`."""
    font, flags = QFont(painter.font()), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    font.setBold(bold)
    for size in range(pixels, 8, -1):
        font.setPixelSize(size)
        needed = QFontMetricsF(font).boundingRect(box, flags, text)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
    painter.setFont(font)
    painter.drawText(box, flags, text)


class BigCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._text = self._color = self._art = ""
        self._step = _READING
        self.title = self.text = self.question = self.answer = ""
        """What is on show. The answer is empty until it is asked for."""
        self._questions: list[tuple[str, str]] = []
        self.other_button = friendly_button(self.tr("Other question"), self._turn, "#6b655c")
        self.next_button = friendly_button("", self._go_on, GO)
        row = layouts.row((self.other_button, 1), (self.next_button, 1))
        layouts.column(STRETCH, row, on=self, margin=(_PAD, 0, _PAD, 14))

    def refresh(self) -> bool:
        """Whether there is anything to show."""
        desk, state = self._desk, self._desk.state
        self.title, self._questions = "", []
        if state.winner:
            self._show_winner()
        elif news := desk.news:
            card = desk.action_card(news[1].card)
            title = card.title or self.tr("Action card")
            self._set(title, card.text, YELLOW, card.icon or "ticket")
        elif state.awaited == ANSWER:
            self._show_destination(state.questions[0].place)
        elif not desk.has_board:
            held = Counter(state.travellers[state.turn].to_visit)
            left = listing([f"{count} {COLOR_NAMES[kind]}" for kind, count in held.items()])
            text = self.tr("Roll, and move your pawn.\nStill to visit: {}.").format(left)
            self._set(state.turn, text, PLAYER_COLORS[state.color(state.turn)], "luggage")
        self._pose(_READING)
        return bool(self.title)

    def _set(self, title: str, text: str, color: str, art: str) -> None:
        self.title, self._text, self._color, self._art = title, text, color, art

    def _show_winner(self) -> None:
        desk, winner = self._desk, self._desk.state.winner
        visited = desk.state.travellers[winner].visited
        text = self.tr("What a trip!")
        if desk.has_board:
            last = decks_of(desk.state).destinations.get(visited[-1], {}).get("text", "")
            text = f"{listing(visited)}. {text}\n\n{last}".strip()
        color = PLAYER_COLORS[desk.state.color(winner)]
        self._set(self.tr("{} won!").format(winner), text, color, "crown")

    def _show_destination(self, place: str) -> None:
        desk, color = self._desk, COLORS[kind_of(self._desk, place)]
        if not desk.has_board:
            text = self.tr("Read your card aloud.\nThen ask one of its questions.")
            self._set(self.tr("You made it!"), text, color, "map-pin")
            return
        card = decks_of(desk.state).destinations.get(place, {})
        self._questions = decks_of(desk.state).questions(place)
        title = ", ".join(
            dict.fromkeys(filter(None, [card.get("title") or place, card.get("country")]))
        )
        own = "" if self._questions else self.tr("Think of a question about this place!")
        self._set(title, f"{card.get('text', '')}\n\n{own}".strip(), color, "map-pin")

    def _pose(self, step: int) -> None:
        """The text holds the answer, so it is covered while the question is open."""
        self._step = step
        question, answer = self._questions[0] if self._questions else ("", "")
        self.text = "" if step == _ASKING else self._text
        self.question = "" if step == _READING else question
        self.answer = answer if step == _TELLING else ""
        self.other_button.setVisible(len(self._questions) > 1 and step != _READING)
        self.next_button.setVisible(bool(question))
        self.next_button.setText(self.tr(_ONWARD[step]))
        self.next_button.setAccessibleName(self.next_button.text())
        self.setAccessibleName(" ".join([self.title, self.text, self.question, self.answer]))
        self.update()

    def _turn(self) -> None:
        self._questions.reverse()
        self._pose(_ASKING)

    def _go_on(self) -> None:
        self._pose((self._step + 1) % len(_ONWARD))

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, color = QRectF(self.rect()), QColor(self._color)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color)
            painter.drawRoundedRect(whole, 18, 18)
            painter.setBrush(_PAPER)
            painter.drawRoundedRect(whole.adjusted(6, _BAND, -6, -6), 13, 13)
            large_icon(self._art, color.name()).paint(painter, _PAD, 14, 56, 56)
            painter.setPen(ink_on(color))
            band = QRectF(_PAD + 72, 0, whole.width() - 2 * _PAD - 72, _BAND)
            paint_fitted(painter, band, self.title, 46, Qt.AlignmentFlag.AlignLeft)
            body = whole.adjusted(_PAD, _BAND + 10, -_PAD, -(_BUTTONS if self._questions else _PAD))
            parts = [(self.text, 5.4, _INK, False)] if self.text else []
            if self.question:
                parts.append((self.question, 2.6, _INK, True))
            if self.answer:
                parts.append((self.answer, 2.0, _ANSWER, True))
            top, shares = body.top(), sum(part[1] for part in parts)
            for text, share, ink, bold in parts:
                box = QRectF(body.left(), top, body.width(), body.height() * share / shares)
                painter.setPen(ink)
                paint_wrapped(painter, box, text, 32 if self.answer else 52 if bold else 40, bold)
                top = box.bottom()

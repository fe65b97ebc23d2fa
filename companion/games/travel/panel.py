"""Beside the board: the hand, and the few things that can be done just now."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from companion.dialogs import take
from companion.games.travel import styling
from companion.games.travel.page_model import Desk
from companion.games.travel.roster import kind_of
from companion.games.travel.styling import GO, YELLOW, die_button, friendly_button
from companion.touch_controls import ink_on
from engine.books.actions import Offer
from engine.books.bookkeeping import SetOption
from engine.core.names import listing, plain, shorten
from engine.games.travel.books import action_cards, moving, offers, reports
from engine.games.travel.books.action_cards import Keep, Roll
from engine.games.travel.books.decks import cards_to_enter
from engine.games.travel.books.state import ANSWER, DRAW, MOVE
from engine.games.travel.books.turns import Visit
from engine.games.travel.card_values import FACE_SYMBOLS
from engine.games.travel.drawing import COLORS
from engine.games.travel.rule_sheet import FACE_COLORS
from widgets import controls, layouts
from widgets.appearance import icon, legible
from widgets.layouts import STRETCH

WIDTH = 370
_MOST_LISTED = 60
"""At once, as buttons are slow to make. Every move on the bundled world fits."""


class Panel(QWidget):
    """Built afresh for each moment of the game."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._column = desk, layouts.column(on=self, margin=(0, 0, 2, 0))
        self.buttons: dict[str, QAbstractButton] = {}
        """By their accessible name."""
        self.in_order: list[QAbstractButton] = []
        """Those that the keyboard can reach."""
        self.lead: QAbstractButton | None = None
        """Where the keyboard starts, if not at the first."""
        self._ends_of: dict[QObject, str] = {}
        if desk.state.winner:
            self._standings()
        elif news := desk.news:
            self._say(self.tr("No move for {}!").format(shorten(news[0].player, 20)))
            self._dice(news[0].faces)
            self._grid([friendly_button(self.tr("OK"), desk.read_on, GO, points=22)])
        elif desk.state.awaited == ANSWER:
            self._who_was_first()
        elif offer := desk.printed_card:
            self._printed_card(offer)
        elif desk.has_board:
            self._on_the_board()
        else:
            self._beside_a_box()
        self._column.addStretch()

    def _say(self, text: str, points: float = 17) -> None:
        self._column.addWidget(self._label(text, points))

    def _label(self, text: str, points: float, color: str = "", bold: bool = True) -> QLabel:
        label = controls.label(text, points, bold, wrap=True)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        label.setMinimumWidth(60)
        if color:
            ink = ink_on(QColor(color)).name()
            label.setStyleSheet(
                f"background: {color}; color: {ink}; border-radius: 8px; padding: 3px"
            )
        return label

    def _grid(self, widgets: Sequence[QWidget], columns: int = 1) -> None:
        grid = layouts.grid(widgets, columns, spacing=4)
        for index, widget in enumerate(widgets):
            grid.setColumnStretch(index % columns, 1)
            self._note(widget)
        self._column.addLayout(grid)

    def _row(self, widgets: Sequence[QWidget]) -> None:
        for widget in widgets:
            self._note(widget)
        self._column.addLayout(layouts.row(STRETCH, *widgets, STRETCH))

    def _note(self, widget: QWidget) -> None:
        if isinstance(widget, QAbstractButton):
            self.buttons[widget.accessibleName()] = widget
            if widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
                self.in_order.append(widget)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._desk.point_at(self._ends_of[watched])
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut) and self.isVisible():
            self._desk.point_at("")
        return False

    def _on_the_board(self) -> None:
        desk = self._desk
        self._hand()
        if desk.card:
            self._action_card()
        elif desk.state.awaited == MOVE:
            self._dice(desk.state.dice, can_choose=True)
            self._kept_cards()
            self._ends()
        else:
            self._roll()
            self._kept_cards()
            self._hint_button()

    def _hand(self) -> None:
        state = self._desk.state
        order = reports.best_order(state, state.turn)
        hand = order or state.traveller.to_visit
        is_large = len(hand) > 3
        chips = [
            self._label(
                f"{number}. {shorten(place, 40)}" if order else shorten(place, 40),
                11 if is_large else 14,
                COLORS[kind_of(self._desk, place)],
            )
            for number, place in enumerate(hand, 1)
        ]
        at = shorten(state.traveller.at, 24)
        self._say(self.tr("At {}. Still to visit:").format(at), 12)
        self._grid(chips, 2 if is_large else 1)

    def _printed_card(self, offer: Offer) -> None:
        desk, cards = self._desk, offer.choices["card"]
        due = () if desk.state.awaited == DRAW else cards_to_enter(desk.state, desk.player)
        title = self._label(shorten(offer.label, 60), 17, COLORS[due[0]] if due else YELLOW)
        self._column.addWidget(title)
        buttons = []
        for card in cards[desk.first_listed : desk.first_listed + _MOST_LISTED]:
            buttons.append(
                button := friendly_button(card, partial(desk.enter_printed, card), points=13)
            )
            text = button.fontMetrics().elidedText(
                card, Qt.TextElideMode.ElideRight, WIDTH // 2 - 30
            )
            button.setText(text.replace("&", "&&"))
        self._grid(buttons, 2)
        self._more_button(len(cards))

    def _more_button(self, count: int) -> None:
        if count > _MOST_LISTED:
            after = self._desk.first_listed + _MOST_LISTED
            left = max(0, count - after)
            text = self.tr("{} more…").format(left) if left else self.tr("Back to the first")
            turn = partial(self._desk.list_from, after if left else 0)
            self._grid([friendly_button(text, turn, points=13)])

    def _hint_button(self) -> None:
        is_on = self._desk.state.rules.trip_hint
        switch = partial(self._desk.banker.enter, SetOption("trip_hint", not is_on))
        text = self.tr("Hide the hint") if is_on else self.tr("Hint")
        self._grid([friendly_button(text, switch, art="route", points=13)])

    def _roll(self) -> None:
        desk = self._desk
        if member := reports.roller(desk.state):
            self._say(self.tr("{} has the dice").format(shorten(member, 20)), 14)
        if desk.uses_real_dice:
            self._real_dice()
        else:
            self._grid(
                [
                    friendly_button(
                        self.tr("Roll"), partial(desk.banker.enter, Roll()), GO, "dices", 30
                    )
                ]
            )
        if desk.has_board:
            text = self.tr("The app’s dice") if desk.uses_real_dice else self.tr("Real dice")
            self._grid([friendly_button(text, desk.switch_dice, art="dices", points=13)])

    def _real_dice(self) -> None:
        desk = self._desk
        first = (
            self.tr("First die?")
            if desk.state.rules.dice_count > 1
            else self.tr("What did you roll?")
        )
        self._say(self.tr("Second die?") if desk.faces else first)
        faces: list[QWidget] = [
            die_button(face, partial(desk.add_face, face), 96)
            for face in dict.fromkeys(desk.state.rules.die)
        ]
        back = styling.picture_button(self.tr("Back"), "undo-2", "#6b655c", desk.forget_faces, 96)
        # Hidden, it keeps its room, so that no die moves between the two taps.
        policy = back.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        back.setSizePolicy(policy)
        faces += [back] if desk.state.rules.dice_count > 1 else []
        for start in range(0, len(faces), 3):
            self._row(faces[start : start + 3])
        if not desk.faces:
            back.hide()

    def _dice(self, faces: Sequence[str], can_choose: bool = False) -> None:
        """A die that leads nowhere is grey."""
        desk, dice = self._desk, []
        for face in faces:
            leads_on = can_choose and bool(moving.by_faces(desk.state, [face])[face])
            is_spent = desk.has_board and not leads_on
            die = die_button(face, partial(desk.choose_die, face), is_spent=is_spent)
            die.setCheckable(leads_on)
            die.setChecked(desk.die == face)
            if not leads_on:
                die.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
                die.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            dice.append(die)
        self._row(dice)

    def _ends(self) -> None:
        choices, buttons = self._desk.choices, []
        listed = sorted(choices, key=lambda end: (-len(choices[end].visits), plain(end)))
        columns = 2 if len(listed) > 4 else 1
        first = self._desk.first_listed
        for end in listed[first : first + _MOST_LISTED]:
            _, ride, _, visits = choices[end]
            art = "star" if visits else FACE_SYMBOLS.get(ride.by, "footprints")
            go = partial(self._desk.go_to, end)
            button = friendly_button(end, go, YELLOW if visits else "", art, 13)
            if ride.by and not visits:
                button.setProperty("art", None)  # it keeps the die's colour in either theme
                button.setIcon(icon(art, legible(FACE_COLORS[ride.by]).name()))
            room = WIDTH // columns - 62
            passed = [place for place in visits if place != end and columns == 1]
            text = self.tr("{}, via {}").format(end, listing(passed)) if passed else end
            if button.fontMetrics().horizontalAdvance(text) > room:
                controls.set_font(button, 10, bold=button.font().bold())
            text = button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
            button.setText(text.replace("&", "&&"))
            button.setToolTip(controls.tooltip(" → ".join(ride.way)))
            button.setAccessibleDescription(self._about(choices[end]))
            self._ends_of[button] = end
            button.installEventFilter(self)
            buttons.append(button)
        self.lead = buttons[0] if buttons else None
        self._say(self.tr("Where to?"), 15)
        self._grid(buttons, columns)
        self._more_button(len(listed))

    def starting_with(self, letter: str) -> QAbstractButton | None:
        """The next button after the one in focus whose name starts so."""
        at = next((n for n, button in enumerate(self.in_order, 1) if button.hasFocus()), 0)
        onward = self.in_order[at:] + self.in_order[:at]
        return next(
            (b for b in onward if plain(b.accessibleName()).startswith(plain(letter))), None
        )

    def _about(self, choice: offers.End) -> str:
        by = self.tr("By {}.").format(choice.ride.by) if choice.ride.by else ""
        visits = self.tr("Visits {}.").format(listing(choice.visits)) if choice.visits else ""
        return f"{by} {visits}".strip()

    def _kept_cards(self) -> None:
        desk = self._desk
        self._grid(
            [
                friendly_button(shorten(card, 30), partial(desk.pick, card), YELLOW, "ticket", 13)
                for card in action_cards.kept_cards(desk.state, desk.state.turn)
            ]
        )

    def _action_card(self) -> None:
        desk, name = self._desk, self._desk.card
        card = desk.action_card(name)
        if desk.state.drawn:
            self._say(
                self.tr("No move by {}!").format(" or ".join(dict.fromkeys(desk.state.dice))), 13
            )
        title, text = escape(card.title), escape(card.text)
        lines = filter(None, [title and f"<b>{title}</b>", text])
        face = self._label("<br>".join(lines) or escape(name), 14, YELLOW, bold=False)
        face.setTextFormat(Qt.TextFormat.RichText)
        self._column.addWidget(face)
        if not desk.state.drawn:
            self._grid([friendly_button(self.tr("Not now"), partial(desk.pick, ""), points=13)])
        if not action_cards.is_of_use(desk.state, card):
            self._say(self.tr("It is no use here."), 15)
        for offer in offers.card_offers(desk.state, name):
            art = "ticket" if isinstance(offer.action, Keep) else "play"
            is_trade = offer.group == offers.TRADE
            self._grid([self._button(offer, "" if is_trade else GO, "" if is_trade else art, 13)])
        if desk.choices:
            self._ends()

    def _button(
        self, offer: Offer, color: str = "", art: str = "", points: float = 18
    ) -> QAbstractButton:
        run = partial(take, self, self._desk.banker, offer)
        return friendly_button(shorten(offer.label, 36), run, color, art, points)

    def _who_was_first(self) -> None:
        answers, buttons = self._desk.offers(offers.ANSWERS), []
        columns = 2 if len(answers) > 4 else 1
        for answer in answers:
            buttons.append(button := self._button(answer, points=20 - 2 * columns))
            button.setText(controls.caption(shorten(answer.label, 20 // columns)))
            button.setIcon(styling.token_icon(answer.label, self._desk.state.color(answer.label)))
            button.setAccessibleName(answer.label)
        self._say(self.tr("Who was first?") if answers else self.tr("Did you know it?"), 20)
        self._grid(buttons, columns)
        self._grid([self._button(offer) for offer in self._desk.offers(offers.NEXT)])
        self._visit_buttons(self.tr("Another card in the same move?"), 13)

    def _visit_buttons(self, prompt: str, points: float) -> None:
        buttons = [
            self._button(offer, COLORS[offer.action.card], points=points)
            for offer in self._desk.offers(offers.VISITS)
            if isinstance(offer.action, Visit)
        ]
        if buttons:
            self._say(prompt, points)
            self._grid(buttons, len(buttons))

    def _beside_a_box(self) -> None:
        desk = self._desk
        if desk.offers(offers.DICE):
            self._roll()
        else:
            self._dice(desk.state.dice)
        self._column.addSpacing(12)
        self._visit_buttons(self.tr("Did you reach a card?"), 18)
        self._column.addSpacing(12)
        self._grid(
            [self._button(each, "", "skip-forward", 20) for each in desk.offers(offers.NEXT)]
        )
        self.lead = None if desk.offers(offers.DICE) else self.in_order[-1]

    def _standings(self) -> None:
        state, travellers = self._desk.state, self._desk.state.travellers
        self._say(self.tr("Places visited"), 20)
        for name in sorted(state.seats, key=lambda name: -reports.score(state, name)):
            _, left, visited = travellers[name]
            line = self.tr("{}: {} of {}").format(
                shorten(name, 18), len(visited), len(left + visited)
            )
            self._say(line, 17)

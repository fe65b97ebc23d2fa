"""What the page's parts share: the game, and the choices that are not entered yet."""

from PySide6.QtCore import QObject, Signal

from companion.banker import Banker
from engine.books.actions import Offer
from engine.games.travel.books.action_cards import Roll
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import ActionDrawn, Thrown
from engine.games.travel.books.offers import PRINTED, End, ends
from engine.games.travel.books.printed_deck import DrawPrinted
from engine.games.travel.books.state import TravelState
from engine.games.travel.cards import ActionCard


class Desk(QObject):
    changed = Signal()
    pointed_elsewhere = Signal()

    def __init__(self, banker: Banker[TravelState], parent: QObject) -> None:
        super().__init__(parent)
        self.banker, self.has_board = banker, banker.session.has_board
        events = (event for entry in reversed(banker.session.entries) for event in entry.events)
        last_roll = next((event for event in events if isinstance(event, Thrown)), None)
        self.uses_real_dice = last_roll is not None and not last_roll.by_app
        self._start_afresh()
        banker.changed.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        self.faces: list[str] = []
        """Those of real dice, tapped so far."""
        self.die = ""
        """The face whose places alone are lit."""
        self.picked = ""
        """A kept card that is about to be played."""
        self.first_listed = 0
        """Where the list of ends starts, when they are too many to list at once."""
        self._has_read = False
        self._announce()

    def _announce(self) -> None:
        self._choices: dict[str, End] | None = None
        self.pointed = ""
        """The end whose button is under the mouse or has the keyboard."""
        self.changed.emit()

    @property
    def state(self) -> TravelState:
        return self.banker.state

    def offers(self, *groups: str) -> list[Offer]:
        return self.banker.offers(self.state.turn, *groups)

    @property
    def player(self) -> str:
        """Whose cards are on show: the first who has one to enter, or else the player in turn."""
        names = (self.state.turn, *self.state.seats)
        return next((name for name in names if self.banker.offers(name, PRINTED)), names[0])

    @property
    def printed_card(self) -> Offer | None:
        """The offer to enter the card that has been drawn from the printed deck."""
        return next(iter(self.banker.offers(self.player, PRINTED)), None)

    def enter_printed(self, card: str) -> None:
        self.banker.enter(DrawPrinted(card, player=self.player))

    @property
    def card(self) -> str:
        """The action card being carried out."""
        return self.state.drawn or self.picked

    def action_card(self, card: str) -> ActionCard:
        return decks_of(self.state).actions[card]

    @property
    def news(self) -> tuple[Thrown, ActionDrawn] | None:
        """A card that the last roll drew and settled at once, until the table has read it."""
        last = {type(event): event for event in self.banker.last_entry.events}
        thrown, drawn = last.get(Thrown), last.get(ActionDrawn)
        is_unread = not self._has_read and not self.state.drawn
        if is_unread and isinstance(thrown, Thrown) and isinstance(drawn, ActionDrawn):
            return thrown, drawn
        return None

    @property
    def choices(self) -> dict[str, End]:
        if self._choices is None:
            self._choices = {} if self.printed_card else ends(self.state, self.card, self.die)
        return self._choices

    def go_to(self, end: str) -> None:
        self.banker.enter(self.choices[end].offer.action)

    def point_at(self, end: str) -> None:
        self.pointed = end if end in self.choices else ""
        self.pointed_elsewhere.emit()

    def choose_die(self, face: str) -> None:
        self.die, self.first_listed = "" if self.die == face else face, 0
        self._announce()

    def pick(self, card: str) -> None:
        self.picked, self.first_listed = card, 0
        self._announce()

    def list_from(self, index: int) -> None:
        self.first_listed = index
        self._announce()

    def switch_dice(self) -> None:
        self.uses_real_dice, self.faces = not self.uses_real_dice, []
        self._announce()

    def add_face(self, face: str) -> None:
        self.faces.append(face)
        if len(self.faces) < self.state.rules.dice_count:
            self._announce()
        else:
            faces, self.faces = self.faces, []
            self.banker.enter(Roll(tuple(faces)))

    def forget_faces(self) -> None:
        self.faces = []
        self._announce()

    def read_on(self) -> None:
        self._has_read = True
        self._announce()

"""What the page's parts share: the game, and the choices that are not entered yet."""

from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from companion.banker import Banker
from companion.games.travel.styling import YELLOW
from engine.books.state import Table
from engine.core.fields import Values
from engine.games.travel.books import action_cards, moving
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import ActionDrawn, Thrown
from engine.games.travel.books.options import dice_count
from engine.games.travel.books.state import MOVE, State, state_of
from engine.games.travel.rule_sheet import FACE_COLORS


class Choice(NamedTuple):
    """A place where the move may end."""

    ride: moving.Ride
    colors: list[str]
    visits: list[str]


class Desk(QObject):
    changed = Signal()
    pointed_elsewhere = Signal()

    def __init__(self, banker: Banker, parent: QObject) -> None:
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
        self._choices: dict[str, Choice] | None = None
        self.pointed = ""
        """The end whose button is under the mouse or has the keyboard."""
        self.changed.emit()

    @property
    def table(self) -> Table:
        return self.banker.table

    @property
    def state(self) -> State:
        return state_of(self.table)

    @property
    def card(self) -> str:
        """The action card being carried out."""
        return self.state.drawn or self.picked

    def action_values(self, card: str) -> Values:
        return decks_of(self.table).actions[card]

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
    def choices(self) -> dict[str, Choice]:
        if self._choices is None:
            self._choices = self._find_choices()
        return self._choices

    def _find_choices(self) -> dict[str, Choice]:
        table = self.table
        if self.card:
            offers = action_cards.offers(table, self.action_values(self.card))
        elif self.has_board and self.state.awaited == MOVE:
            offers = moving.by_faces(table, [self.die] if self.die else table.dice)
        else:
            return {}
        choices = {}
        for end in dict.fromkeys(end for ways in offers.values() for end in ways):
            if ride := moving.best_ride(table, offers, end):
                lit = [FACE_COLORS.get(by, YELLOW) for by, ways in offers.items() if end in ways]
                choices[end] = Choice(ride, lit, moving.reached(table, ride.way))
        return choices

    def do(self, name: str, **values: Any) -> None:
        self.banker.enter({"do": name, **values})

    def go_to(self, end: str) -> None:
        by = self.choices[end].ride.by
        if self.card:
            self.do("play", card=self.card, by=by, to=end)
        else:
            self.do("move", by=by, to=end)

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
        if len(self.faces) < dice_count(self.table):
            self._announce()
        else:
            faces, self.faces = self.faces, []
            self.do("roll", faces=faces)

    def forget_faces(self) -> None:
        self.faces = []
        self._announce()

    def read_on(self) -> None:
        self._has_read = True
        self._announce()

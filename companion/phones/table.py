"""The phones at one game: who sits where, what they ask, and what each is sent."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.phones import pages
from companion.phones.keys import Keys
from companion.phones.offered import Sifter
from companion.phones.taps import Sitter
from engine.board.model import Map
from engine.books.state import TABLE, GameState
from engine.core import fields
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.play.session import Outcome, Session

_LOG = logging.getLogger(__name__)
_FAULT = "Boardwright has a fault here. Check the history, and use the laptop for this."


class Presence(NamedTuple):
    """What the laptop shows of a seat."""

    player: str
    key: str
    is_taken: bool
    is_connected: bool
    is_banker: bool


class News(NamedTuple):
    seats: list[Presence]
    visitors: int
    buzzed: list[str]
    story: str
    """Of an entry that a phone has just made."""


@dataclass(eq=False)
class Phone:
    send: Callable[[str], None]
    keys: list[str] = field(default_factory=list)
    """One for each player who shares it. The first is the one whose hand is shown."""
    acting_for: str = ""
    wants_board: bool = False
    has_greeted: bool = False
    sent: dict[str, str] = field(default_factory=dict)
    failed: set[str] = field(default_factory=set)
    """The parts of its page that could not be made."""

    def show(self, **parts: object) -> None:
        """Those parts that have changed."""
        texts = {name: json.dumps(part, separators=(",", ":")) for name, part in parts.items()}
        if fresh := {name: text for name, text in texts.items() if self.sent.get(name) != text}:
            self.sent |= fresh
            self.send("{" + ",".join(f'"{name}":{text}' for name, text in fresh.items()) + "}")


@contextmanager
def _making(part: str, *phones: Phone) -> Iterator[None]:
    """A fault in one part is told to the phones that it was for, and holds up nothing else."""
    try:
        yield
    except Exception:
        _LOG.exception("The %s could not be made for a phone.", part)
        for phone in phones:
            phone.failed.add(part)
    else:
        for phone in phones:
            phone.failed.discard(part)
    for phone in phones:
        phone.show(is_outdated=bool(phone.failed))


class Table:
    """All of it runs on the server's event loop, with a session of its own."""

    def __init__(self, session: Session, tell: Callable[[News], None]) -> None:
        self.session, self._tell = session, tell
        self.keys, self.address = Keys(session.id), ""
        self.phones: list[Phone] = []
        self.picture: tuple[int, Map | None] = 0, None
        """The board as it stands, and a number that changes with it."""
        self._race, self._buzzed = "", list[str]()
        self._ids: tuple[object, dict[str, str]] = None, {}
        self._showing: asyncio.Task[None] | None = None

    @property
    def ids(self) -> dict[str, str]:
        """Of the seats of those who are playing."""
        if self._ids[0] != self.session.version:
            ids = self.session.seat_ids
            self._ids = self.session.version, {name: ids[name] for name in self.session.state.seats}
        return self._ids[1]

    def players_on(self, phone: Phone) -> list[str]:
        named = {seat: player for player, seat in self.ids.items()}
        return [named[seat] for seat in map(self.keys.seat_of, phone.keys) if seat in named]

    def _sitter(self, phone: Phone) -> Sitter | None:
        if not (players := self.players_on(phone)):
            return None
        is_banker = self.keys[self.ids[players[0]]].is_banker
        other = phone.acting_for if is_banker and phone.acting_for in self.ids else ""
        return Sitter(self.session, players[0], is_banker, other or players[0])

    def _view(self, sitter: Sitter) -> GameState:
        """A banker who acts for another sees no more of them than the table does."""
        return self.session.view(sitter.player if sitter.acting_for == sitter.player else TABLE)

    def free(self, player: str) -> None:
        if player in self.ids:
            self.keys.free(self.ids[player])
        self.show()

    def make_banker(self, player: str, is_banker: bool) -> None:
        if player in self.ids:
            self.keys[self.ids[player]].is_banker = is_banker
            self.keys.save()
        self.show()

    def catch_up(self) -> None:
        """With what the laptop, or a command, has entered."""
        try:
            has_changed = self.session.refresh(wait=False)
        except BoardwrightError:
            return  # the next tap reports it
        self.session.take_notice()  # the laptop tells of a replaced file
        if has_changed:
            self.show()

    def presence(self) -> list[Presence]:
        here = {player for phone in self.phones for player in self.players_on(phone)}
        claims = {player: self.keys[seat] for player, seat in self.ids.items()}
        return [
            Presence(player, claim.key, bool(claim.taken_at), player in here, claim.is_banker)
            for player, claim in claims.items()
        ]

    def show(self, story: str = "") -> None:
        """At once what is the same for all. Each player's own parts follow, between other taps."""
        session, presence = self.session, self.presence()
        if self._race != (race := session.game.books.seat.race(session.view())):
            self._race, self._buzzed = race, []
        phones = [phone for phone in self.phones if phone.has_greeted]
        self._tell(News(presence, len(phones), list(self._buzzed), story))
        seats = [
            {
                "name": each.player,
                "taken": each.is_taken,
                **pages.colors(session.state, each.player),
            }
            for each in presence
        ]
        shared: dict[str, object] = {}
        if seated := [phone for phone in phones if self.players_on(phone)]:
            with _making("table", *seated):
                shared["table"] = pages.table(session)
            with _making("history", *seated):
                shared["history"] = pages.history(session)
        race_part = self._race and {"id": self._race, "buzzed": self._buzzed}
        for phone in phones:
            players = self.players_on(phone)
            lobby = {"title": session.title, "seats": seats, "mine": players}
            lobby["keys"] = [self.keys[self.ids[player]].key for player in players]
            if players:
                phone.show(lobby=lobby, race=race_part, **shared)
            else:
                phone.sent = {}
                phone.show(lobby=lobby)
        if self._showing:
            self._showing.cancel()
        self._showing = asyncio.create_task(self._show_the_rest(phones))

    async def _show_the_rest(self, phones: list[Phone]) -> None:
        session = self.session
        acting = session.state.acting
        seated = [(phone, sitter) for phone in phones if (sitter := self._sitter(phone))]
        seated.sort(key=lambda pair: pair[1].player != acting)
        for phone, sitter in seated:
            await asyncio.sleep(0)
            with _making("seat", phone):
                self._show_seat(phone, sitter)
        await asyncio.sleep(0)
        with _making("sheets", *(phone for phone, _ in seated)):
            sheets = pages.sheets(session) if seated else {}
            for phone, _ in seated:
                phone.show(sheets=sheets)
        looking = [(phone, sitter) for phone, sitter in seated if phone.wants_board]
        if not looking or not session.has_board:
            return
        with _making("board", *(phone for phone, _ in looking)):
            board = self._board()
            for phone, _ in looking:
                phone.show(board=board)
        for phone, sitter in looking:
            with _making("plans", phone):
                view = self._view(sitter).copy()
                phone.show(
                    plans=await asyncio.to_thread(pages.plans, session, view, sitter.acting_for)
                )

    def _show_seat(self, phone: Phone, sitter: Sitter) -> None:
        session, last = self.session, sitter.last_own()
        page, names = pages.seat(session, self._view(sitter), sitter.acting_for)
        call = session.game.books.seat.call
        waiting = [each for each in self.players_on(phone)[1:] if call(session.view(), each)]
        own = {
            "owner": sitter.player,
            "is_banker": sitter.is_banker,
            "undo": last and {"entry": last.number, "text": session.tell(last)},
            "waiting": waiting,
        }
        phone.show(seat={**page, **own}, names=names)

    def _board(self) -> Values:
        session = self.session
        state = session.view()
        board, pieces = session.game.books.reports.picture(state) or (state.board, [])
        if board != self.picture[1]:
            self.picture = self.picture[0] + 1, board
        return {"picture": self.picture[0], "size": board.size, "pieces": pages.shapes(pieces)}

    def _sit(self, phone: Phone, keys: list[str]) -> None:
        """A phone also brings its keys to other games."""
        phone.keys = list(dict.fromkeys(filter(self.keys.seat_of, keys)))
        phone.has_greeted, phone.sent, phone.acting_for = True, {}, ""
        for player in self.players_on(phone):
            if (claim := self.keys[self.ids[player]]).taken_at != self.address:
                claim.taken_at = self.address
                self.keys.save()

    def _claim(self, phone: Phone, player: str) -> Outcome:
        if player not in self.ids or self.keys[self.ids[player]].taken_at:
            return Outcome(False, "That seat is taken. The laptop can free it, under Phones.")
        self.keys.free(self.ids[player])  # so that no earlier link opens it too
        self._sit(phone, [self.keys[self.ids[player]].key, *phone.keys])
        return Outcome(True)

    def _buzz(self, sitter: Sitter, race: str) -> Outcome:
        if not race or race != self._race or sitter.player == self.session.state.acting:
            return Outcome(False, "No question is open to you.")
        if sitter.player not in self._buzzed:
            self._buzzed.append(sitter.player)
        return Outcome(True)

    async def _sketch_at(self, sitter: Sitter, message: Values) -> Values:
        x, y, reach = (fields.number(k, message.get(k), -1e6, 1e6) for k in ("x", "y", "reach"))
        session, view = self.session, self._view(sitter).copy()

        def work() -> Values | None:
            made = session.game.books.seat.sketch_at(view, sitter.acting_for, (x, y), reach)
            return made and pages.sketch(made, Sifter(session.referee, view, sitter.acting_for))

        return {"ok": True, "sketch": await asyncio.to_thread(work) if session.has_board else None}

    def _change(self, phone: Phone, kind: str, message: Values) -> Outcome:
        def text(key: str) -> str:
            return fields.text(key, message.get(key, ""))

        if kind == "hello":
            self._sit(
                phone, [fields.text("keys", k) for k in fields.items("keys", message.get("keys"))]
            )
            return Outcome(True)
        if kind == "claim":
            return self._claim(phone, text("player"))
        if not (sitter := self._sitter(phone)):
            return Outcome(False, "Pick a seat first.")
        if kind == "look":
            phone.wants_board, phone.acting_for = message.get("board") is True, text("player")
            phone.failed -= {"board", "plans"}
            return Outcome(True)
        if kind == "buzz":
            return self._buzz(sitter, text("race"))
        if text("seat") != sitter.player or not 8 <= len(text("id")) <= 64:
            return Outcome(False, "That tap was made at another seat.")
        tap = f"{self.ids[sitter.player]}/{text('id')}"
        if kind == "undo":
            return sitter.undo(tap, fields.whole("entry", message.get("entry")))
        if kind == "line":
            return sitter.type(tap, text("line"), message.get("force") is True)
        return sitter.enter(tap, fields.table("action", message.get("action")), text("moment"))

    async def answer(self, phone: Phone, message: Values) -> Values:
        """An entry is on disk before its answer exists."""
        kinds = "ping", "preview", "at", "hello", "claim", "look", "buzz", "undo", "line", "do"
        try:
            kind, sitter = fields.choice("t", message.get("t"), kinds), self._sitter(phone)
            if kind in kinds[:3] and (kind == "ping" or not sitter):
                return {"ok": True}
            if kind == "at" and sitter:
                return await self._sketch_at(sitter, message)
            if kind == "preview" and sitter:
                return _told(sitter.preview(fields.table("action", message.get("action"))))
            self.catch_up()
            before, outcome = self.session.version, self._change(phone, kind, message)
        except (BoardwrightError, fields.FieldError) as error:
            return _told(Outcome(False, str(error)))
        except Exception:  # with no answer, the phone would send its tap again for ever
            _LOG.exception("A phone could not be answered.")
            self.show()
            return _told(Outcome(False, _FAULT))
        self.show(outcome.story if self.session.version != before else "")
        return _told(outcome) | {"may_force": bool(outcome.rules and sitter and sitter.is_banker)}


def _told(outcome: Outcome) -> dict[str, object]:
    return {"ok": outcome.ok, "text": outcome.story if outcome else outcome.reason}

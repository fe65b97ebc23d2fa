"""The history as a table of who, what, amount and balance. It holds no secret."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.books.entries import Entry
from engine.books.events import Corrected, Event, OptionSet, Transfer, TurnBegan
from engine.books.ledger import BANK, CASH
from engine.books.state import GameState, TurnId
from engine.core.names import sentence
from engine.play.history import Movement, movements
from engine.play.session import Session

_NO_TURN = TurnId("", "")


@dataclass(frozen=True)
class HistoryRow:
    """An entry has one row, and one more for each further change of somebody's cash."""

    number: int
    """Of the entry. The set-up is 0, and a look has that of the entry before it."""
    turn: str
    """The heading that it stands under. Empty where turns are not followed."""
    who: str
    """A player or a company. Empty for the table as a whole."""
    what: str
    amount: int | None = None
    """Below zero if they paid. `GameState.money` writes it."""
    balance: int | None = None
    """Their cash afterwards, with every correction in force."""
    continues: bool = False
    """It belongs to the same entry as the row before."""
    by: str = ""
    """The player whose phone entered it."""
    overruled: tuple[str, ...] = ()
    is_struck: bool = False
    is_corrected: bool = False
    is_look: bool = False
    """No entry, but a note that a secret was seen."""


class _Posting(NamedTuple):
    """One side of a payment."""

    account: str
    payment: Movement
    amount: int
    balance: int


def _heading(turn: TurnId) -> str:
    stage = f"Round {turn.round}" if turn.round.isdecimal() else turn.round
    return " · ".join(filter(None, [stage, turn.who and f"{turn.who}’s turn"]))


def _turn_after(entries: Sequence[Entry], number: int) -> TurnId:
    for earlier in range(number, -1, -1):
        for event in reversed(entries[earlier].events):
            if isinstance(event, TurnBegan):
                return TurnId(str(event.round), event.player)
        if turn := entries[earlier].turn:
            return turn
    return _NO_TURN


def _with_turns(entries: Sequence[Entry], state: GameState) -> Iterator[tuple[Entry, TurnId]]:
    """The newest first. One that may be made at any time does not say in which turn it was."""
    later: TurnId | None = state.turn_id
    for entry in reversed(entries[1:]):
        later = later or _turn_after(entries, entry.number)
        opens_a_turn = len(entry.events) > 1 and isinstance(entry.events[0], TurnBegan)
        yield entry, later if opens_a_turn else entry.turn or later
        switch = entry.first(OptionSet)
        if switch and switch.option == "turns":
            later = _NO_TURN if switch.value else None
        elif entry.turn or entry.first(TurnBegan):
            later = entry.turn
    yield entries[0], _NO_TURN


def _payments(entry: Entry) -> list[Movement]:
    return [move for move in movements([entry]) if move.asset == CASH and move.amount]


def _subject(event: Event, state: GameState) -> str:
    """The account that its sentence is about."""
    told, named = event.tell(state), (name for name in vars(event).values() if type(name) is str)
    accounts = (name for name in named if name in state.players or name in state.company_colors)
    return max(filter(told.startswith, accounts), key=len, default="")


def _payment_in_words(payment: Movement, account: str) -> str:
    is_payer = account == payment.source
    other, way = (payment.target, "To") if is_payer else (payment.source, "From")
    if other == BANK:
        return f"For {payment.purpose}." if payment.purpose else f"{way} the bank."
    return f"{way} {other}{f' for {payment.purpose}' if payment.purpose else ''}."


def _is_payment(event: Event) -> bool:
    return isinstance(event, Transfer) and event.asset == CASH


class _Writer:
    """Takes entries from the newest back, since it is the last balances that are known."""

    def __init__(self, session: Session, account: str) -> None:
        self._session, self._account, self._state = session, account, session.view()
        self._entered = session.entered
        self._cash = defaultdict(int, self._state.ledger.balances.get(CASH, {}))

    def concerns_the_account(self, entry: Entry) -> bool:
        account, versions = self._account, (entry, self._entered[entry.number])
        if not account:
            return True
        if not self._session.game.books.has_money:
            return account in self._session.tell(entry)
        if corrected := versions[1].first(Corrected):
            return any(change[0] == account for change in corrected.changes)
        return any(account in (p.source, p.target) for each in versions for p in _payments(each))

    def go_back_over(self, entry: Entry) -> None:
        for payment in _payments(entry):
            self._cash[payment.source] += payment.amount
            self._cash[payment.target] -= payment.amount

    def _told(self, entry: Entry) -> list[Event]:
        """The headings say when a turn begins."""
        told = [event for event in entry.events if event.tell(self._state)]
        is_given = entry.turn is None and len(told) == 1
        return [event for event in told if is_given or not isinstance(event, TurnBegan)]

    def _story(self, entry: Entry) -> tuple[str, list[str]]:
        """Whose row it is, and all that happened but the payments."""
        state, has_money = self._state, self._session.game.books.has_money
        if entry.number == 0:
            return self._account, ["The game began." if has_money else self._session.tell(entry)]
        told, in_turn = self._told(entry), entry.turn.who if entry.turn else ""
        sentences = [(_subject(e, state), e.tell(state)) for e in told if not _is_payment(e)]
        kind = self._session.referee.actions.get(entry.action["do"]) if entry.action else None
        if in_turn and kind and kind.passes_turn:
            actor, sentences = in_turn, [(in_turn, f"{in_turn} ended the turn."), *sentences]
        else:
            subjects = [_subject(event, state) for event in told]
            actor = in_turn if in_turn and in_turn in subjects else "".join(subjects[:1]) or in_turn
        who = self._account if self._account and has_money else actor
        return who, [
            sentence(text.removeprefix(f"{who} ")) if who and about == who else text
            for about, text in sentences
        ]

    def _with_payment(self, entry: Entry, words: list[str], who: str, paid: Movement) -> str:
        """What a payment was for is left out where the entry's own sentences say it."""
        why, first = _payment_in_words(paid, who), entry.events[0]
        if _is_payment(first):
            is_said = BANK in (paid.source, paid.target) and paid.purpose in " ".join(words)
            return " ".join(words if words and is_said else [why, *words])
        is_said = entry.number == 0 or _subject(first, self._state) == who
        return " ".join(words if is_said and BANK in (paid.source, paid.target) else [*words, why])

    def _postings(self, entry: Entry) -> Iterator[_Posting]:
        cash = self._cash.copy()
        for payment in _payments(entry):
            for who, sign in ((payment.source, -1), (payment.target, 1)):
                cash[who] += sign * payment.amount
                if who != BANK and self._account in ("", who):
                    yield _Posting(who, payment, sign * payment.amount, cash[who])

    def rows(self, entry: Entry, turn: str) -> list[HistoryRow]:
        """For the entry that it has just gone back over."""
        session, entered = self._session, self._entered[entry.number]
        seen = session.view_entry(entered if entry.is_struck else entry)
        who, words = self._story(seen)
        head = HistoryRow(
            entry.number,
            turn,
            who,
            " ".join(words) or "Nothing changed hands.",
            by=entered.by,
            overruled=entry.overruled,
            is_struck=entry.is_struck,
            is_corrected=entry is not entered and session.tell(entry) != session.tell(entered),
        )
        rows = [head]
        for account, payment, amount, balance in self._postings(seen):
            row = replace(head, amount=amount, balance=None if entry.is_struck else balance)
            if account == who and rows[0] is head:
                rows[0] = replace(row, what=self._with_payment(seen, words, who, payment))
            else:
                what = _payment_in_words(payment, account)
                rows.append(replace(row, who=account, what=what, continues=True))
        return rows


def history_rows(session: Session, last: int | None = None, account: str = "") -> list[HistoryRow]:
    """The `last` so many entries, the newest first. With an `account`, those behind its cash."""
    entries, writer = session.entries, _Writer(session, account)
    looks = defaultdict[int, list[str]](list)
    for look in session.looks:
        looks[min(look.after, len(entries) - 1)].insert(0, look.text)
    rows: list[HistoryRow] = []
    left, next_heading = len(entries) if last is None else last, _heading(session.view().turn_id)
    for entry, turn in _with_turns(entries, session.view()):
        if left <= 0:
            break
        if not account:
            rows += (
                HistoryRow(entry.number, next_heading, "", text, is_look=True)
                for text in looks[entry.number]
            )
        next_heading = _heading(turn)
        writer.go_back_over(entry)
        if writer.concerns_the_account(entry):
            rows += writer.rows(entry, next_heading)
            left -= 1
    return rows

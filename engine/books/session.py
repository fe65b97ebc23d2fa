"""An open game. Every change is on disk before it shows here."""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from engine.board.model import Map
from engine.books import referee
from engine.books.events import Joined, Transfer
from engine.books.journal import Entry, Head, Journal
from engine.books.ledger import CASH
from engine.books.renaming import renamings, under_todays_names
from engine.books.ruleset import Impossible
from engine.books.table import Table
from engine.cached import cached_property
from engine.errors import BoardwrightError
from engine.frozen import frozen
from engine.games import game_named
from engine.names import listing


@frozen
class Outcome:
    """The answer to an action. It is true if the action was accepted."""

    ok: bool
    reason: str = ""
    rules: tuple[str, ...] = ()
    """The rules that refuse it, which `"force": true` overrules. Empty if it is impossible."""
    story: str = ""
    """What it does, or would do, in plain sentences."""

    def __bool__(self) -> bool:
        return self.ok


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S%z")


class Session:
    """A game in progress. Close it, or use it in a `with` block."""

    def __init__(self, path: str | os.PathLike[str], patience_seconds: float = 30.0) -> None:
        self.path = Path(path)
        self._journal = Journal(self.path, patience_seconds)
        try:
            setup = self._journal.setup
            try:
                self.game = game_named(setup["game"])
            except BoardwrightError:
                raise self._journal.newer() from None
            self.title: str = setup["title"]
            self.referee = referee.Referee(self.game.books)
            self._entries: list[Entry] = []
            self._in_force: list[Entry] = []
            self._head = Head(-1, -1, -1)
            self.table = self.empty_table()
            self.refresh()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._journal.close()

    @property
    def has_board(self) -> bool:
        return self._journal.map_text is not None

    @cached_property
    def board(self) -> Map | None:
        """The game's own copy of its map, read when it is first needed."""
        from engine.formats.map_reader import parse_map

        text = self._journal.map_text
        return parse_map(text, f"the map in {self.path}", self.path.parent) if text else None

    @property
    def entries(self) -> list[Entry]:
        """Those in force, under the players' present names. Number 0 is the set-up."""
        return list(self._in_force)

    @property
    def version(self) -> object:
        """Differs whenever the entries in force do."""
        return self._head

    @property
    def can_undo(self) -> bool:
        return self._head.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._head.cursor < self._head.last

    def empty_table(self) -> Table:
        setup = self._journal.setup
        defaults = {option.key: option.default for option in self.game.books.all_options}
        return Table(setup["seed"], defaults | setup["options"], lambda: self.board)

    def _go_to(self, head: Head) -> None:
        fresh = self._entries[self._head.cursor + 1 : head.cursor + 1]
        went_back = head.cursor < self._head.cursor or head.rewrites != self._head.rewrites
        if went_back or renamings(fresh):
            self.table, self._in_force = self.empty_table(), []
            fresh = under_todays_names(self._entries[: head.cursor + 1])
        for entry in fresh:
            referee.apply(self.table, entry.number, entry.events)
        self._in_force += fresh
        self._head = head

    def _catch_up(self) -> bool:
        head = self._journal.head()
        if head == self._head:
            return False
        known = len(self._entries) if head.rewrites == self._head.rewrites else 0
        self._entries[known:] = self._journal.entries(known, head)
        self._go_to(head)
        return True

    def refresh(self, wait: bool = True) -> bool:
        """Take in what another program has entered. True if there was anything."""
        with self._journal.patience(wait), self._journal.transaction(writing=False):
            return self._catch_up()

    def tell(self, entry: Entry) -> str:
        if entry.number == 0:
            cash = {e.player: 0 for e in entry.events if isinstance(e, Joined)}
            cash |= {
                e.target: e.amount
                for e in entry.events
                if isinstance(e, Transfer) and e.target in cash and e.asset == CASH
            }
            players = [f"{name} ({self.table.money(amount)})" for name, amount in cash.items()]
            players = players if self.game.books.has_money else list(cash)
            return f"The game began with {listing(players, len(players))}."
        return " ".join(filter(None, (event.tell(self.table) for event in entry.events)))

    def _judge(self, action: object) -> tuple[Outcome, Entry | None]:
        try:
            decision, forced = self.referee.decide(self.table, action)
        except Impossible as error:
            return Outcome(False, str(error)), None
        broken = [refusal.rule for refusal in decision.refusals]
        entry = Entry(self._head.cursor + 1, now(), list(decision.events), broken)
        if broken and not forced:
            reason = " ".join(refusal.reason for refusal in decision.refusals)
            return Outcome(False, reason, tuple(broken), self.tell(entry)), None
        return Outcome(True, story=self.tell(entry)), entry

    def uses_chance(self, action: Mapping[str, Any]) -> bool:
        """Whether a preview would give away the app's dice or cards."""
        entry = self._judge({**action, "force": True})[1]
        return bool(entry and any(getattr(event, "by_app", False) for event in entry.events))

    def preview(self, action: Mapping[str, Any]) -> Outcome:
        """What `do` would answer. Changes nothing."""
        return self._judge(action)[0]

    def do(self, action: Mapping[str, Any]) -> Outcome:
        """Enter an action, judged against the file as it is now, whoever wrote it last."""
        replaced = None
        try:
            with self._journal.transaction(writing=True):
                self._catch_up()
                outcome, entry = self._judge(action)
                if entry is None:
                    return outcome
                before, head = self._head, self._journal.append(entry, self._head)
                # Before the commit: with an entry that cannot be applied, the file would not open.
                replaced, self._entries[entry.number :] = self._entries[entry.number :], [entry]
                self._head = before._replace(rewrites=head.rewrites)  # none in force was replaced
                self._go_to(head)
        except BaseException:
            if replaced is not None:
                self._entries[before.cursor + 1 :] = replaced
                self._head = Head(-1, -1, -1)
                self._go_to(before)
            raise
        return outcome

    def undo(self) -> Outcome:
        """Take back the last entry in force."""
        return self._step(-1)

    def redo(self) -> Outcome:
        """Bring back the entry last undone."""
        return self._step(1)

    def _step(self, step: int) -> Outcome:
        with self._journal.transaction(writing=True):
            self._catch_up()
            cursor, last, rewrites = self._head
            if not 0 <= cursor + step <= last:
                return Outcome(False, f"There is nothing to {'undo' if step < 0 else 'redo'}.")
            head = self._journal.move(Head(cursor + step, last, rewrites))
        undone = self._in_force[-1]
        self._go_to(head)
        return Outcome(True, story=self.tell(undone if step < 0 else self._in_force[-1]))

    def summary(self) -> dict[str, Any]:
        """The state, as `game show --json` prints it."""
        table = self.table
        players = {
            name: {
                **({"cash": table.cash(name)} if self.game.books.has_money else {}),
                "color": table.players[name].color,
                "playing": name in table.seats,
                "cards": {deck: table.cards_of(name, deck) for deck in table.holders},
                **self.game.books.facts(table, name),
            }
            for name in dict.fromkeys([*table.seats, *table.players])
        }
        return {
            "game": self.game.name,
            "title": self.title,
            "entries": self._head.cursor,
            "turn": table.turn if table.follows_turns else None,
            "round": table.round,
            "players": players,
            "companies": {},
            "in_force": self.game.books.in_force(table),
            "options": dict(table.options),
            **self.game.books.overview(table),
        }

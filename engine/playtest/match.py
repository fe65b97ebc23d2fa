"""A game in memory, under the same referee as one on disk."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from engine.board.model import Map
from engine.books import referee
from engine.books.actions import Action, Decision
from engine.books.events import Event
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.play import start
from engine.play.session import Outcome, now
from engine.plugin.registry import game_named

Do = Callable[[Action], Outcome]
"""How a bot enters an action."""
BOT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Elsa", "Finn", "Gita", "Hugo")
_ACCEPTED = Outcome(True)


class Match:
    """Bots have no way to overrule a refusal."""

    def __init__(self, board: Map, players: int, seed: int) -> None:
        self.board, self.game = board, game_named(board.game)
        books = self.game.books
        # Whatever the maker's own table would keep by hand, the app keeps for bots.
        options = {switch.key: True for switch in books.all_switches} | {
            option.key: False
            for option in self.game.options.fields
            if option.key.startswith("printed_")
        }
        self._opening = start.set_up(self.game, board, BOT_NAMES[:players], seed, options)
        self._referee = referee.Referee(books)
        self._seed, self._moves = seed, list[tuple[Action, Decision]]()
        self.state = self._first_state()

    def _first_state(self) -> Any:
        board = self.board  # a state that held its match would wait for the garbage collector
        state = self.game.books.new_state(self._seed, self._opening.options, lambda: board)
        referee.apply(state, 0, self._opening.events)
        return state

    def do(self, asked: Action | Values) -> Outcome:
        """An `Action` is taken as read, so its names must be spelt as at the table."""
        try:
            action = asked if isinstance(asked, Action) else self._referee.read(self.state, asked)
            decision = self._referee.decide(self.state, action)
        except Impossible as error:
            return Outcome(False, str(error))
        if refusals := decision.refusals:
            reason = " ".join(refusal.reason for refusal in refusals)
            return Outcome(False, reason, tuple(refusal.rule for refusal in refusals))
        referee.apply(self.state, self.state.entry + 1, decision.events)
        self._moves.append((action, decision))
        return _ACCEPTED

    def entries(self) -> list[Sequence[Event]]:
        """The events of each, from the set-up on."""
        return [self._opening.events, *(decision.events for _, decision in self._moves)]

    def events(self) -> Iterator[Event]:
        return (event for entry in self.entries() for event in entry)

    def save(self, path: Path) -> None:
        """As a game file that stands at its start, so that Redo steps through it."""
        state, time, entries = self._first_state(), now(), []
        for action, decision in self._moves:
            entries.append(self._referee.entry_for(state, action, decision, time))
            referee.apply(state, state.entry + 1, decision.events)
        start.write_opening(path, self.game, self.board, self._opening, to_redo=entries)

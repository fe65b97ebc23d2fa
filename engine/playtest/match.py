"""A game in memory, under the same referee as one on disk."""

from collections.abc import Callable, Iterator
from pathlib import Path

from engine.board.model import Map
from engine.books import referee
from engine.books.actions import Action
from engine.books.entries import Entry
from engine.books.events import Event
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.play import start
from engine.play.session import Outcome, now
from engine.plugin.registry import game_named

Do = Callable[[Values], Outcome]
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
            option.key: False for option in books.all_options if option.key.startswith("printed_")
        }
        self._opening = start.set_up(self.game, board, BOT_NAMES[:players], seed, options)
        self._referee = referee.Referee(books)
        self.state = books.new_state(seed, self._opening.options, lambda: board)
        self.entries = [Entry(0, now(), self._opening.events)]
        referee.apply(self.state, 0, self._opening.events)

    def do(self, asked: Action | Values) -> Outcome:
        try:
            action = self._referee.read(self.state, asked)
            decision = self._referee.decide(self.state, action)
        except Impossible as error:
            return Outcome(False, str(error))
        if refusals := decision.refusals:
            reason = " ".join(refusal.reason for refusal in refusals)
            return Outcome(False, reason, tuple(refusal.rule for refusal in refusals))
        entry = self._referee.entry_for(self.state, action, decision, self.entries[0].time)
        referee.apply(self.state, entry.number, entry.events)
        self.entries.append(entry)
        return _ACCEPTED

    def events(self) -> Iterator[Event]:
        return (event for entry in self.entries for event in entry.events)

    def save(self, path: Path) -> None:
        """As a game file that stands at its start, so that Redo steps through it."""
        start.write_opening(path, self.game, self.board, self._opening, to_redo=self.entries[1:])

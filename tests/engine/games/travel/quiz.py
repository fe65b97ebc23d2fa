"""A small board, and games on it in which the test chooses the deal.

   B
 /   \\
A     D - E - F ~ Isle      A and F are airports. Far1 to Far9 lie apart.
 \\   /
   C
"""

from dataclasses import replace

from engine.board.model import Card, Link, Map, Place
from engine.books import referee
from engine.books.events import DeckLaid, Joined, TurnBegan
from engine.books.state import PLAYER_COLORS, Table
from engine.core.errors import Impossible
from engine.games.travel.books import BOOKS
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import Dealt
from engine.games.travel.books.state import state_of

KINDS = ("capital", "city", "wonder")
NAMES = ["A", "B", "C", "D", "E", "F", "Isle", *(f"Far{n}" for n in range(1, 10))]
LOOP = Map(
    "Loop",
    "travel",
    places=tuple(
        Place(name, KINDS[n % 3], xy=(20.0 + 20 * n, 40.0), fields={"airport": name in ("A", "F")})
        for n, name in enumerate(NAMES)
    ),
    links=(
        *(Link("land", tuple(pair)) for pair in ("AB", "AC", "BD", "CD", "DE", "EF")),
        Link("sea", ("F", "Isle")),
    ),
)


class Quiz:
    """Each player is given as "start destination destination…"."""

    def __init__(self, ann, bo="A Far1 Far2", cy="A Far3 Far4", cards=(), **options):
        board = replace(LOOP, cards=tuple(Card("action", fields=card) for card in cards))
        self.table = Table(1, {o.key: o.of(options) for o in BOOKS.all_options}, lambda: board)
        self.judge, self.state = referee.Referee(BOOKS), state_of(self.table)
        events = [DeckLaid("action", list(decks_of(self.table).actions)), TurnBegan("Ann", 1)]
        for name, hand, color in zip(
            ("Ann", "Bo", "Cy"), (ann, bo, cy), PLAYER_COLORS, strict=False
        ):
            events += [Joined(name, color), Dealt(name, hand.split()[0], hand.split()[1:])]
        referee.apply(self.table, 0, events)

    def refusal(self, do, **values):
        before = self.table.copy()
        try:
            refusals = self.judge.decide(self.table, {"do": do, **values})[0].refusals
        except Impossible as error:
            return str(error)
        finally:
            assert self.table.facts == before.facts and self.table.holders == before.holders
        return " ".join(refusal.reason for refusal in refusals)

    def do(self, do, **values):
        assert bool(self.refusal(do, **values)) == values.get("force", False)
        events = self.judge.decide(self.table, {"do": do, **values})[0].events
        referee.apply(self.table, self.table.entry + 1, events)
        return self.table.turn, self.state.awaited

    def go(self, by, to, **values):
        self.do("roll", faces=[by] * (1 if self.table.options["one_die"] else 2))
        return self.do("move", by=by, to=to, **values)

    def stuck(self):
        return self.do("roll", faces=["ship", "ship"])

    def of(self, player):
        return BOOKS.facts(self.table, player)

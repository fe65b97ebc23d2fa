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
from engine.books.state import PLAYER_COLORS
from engine.core.errors import Impossible
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import Dealt
from engine.games.travel.books.ruleset import BOOKS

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
        self.state = BOOKS.new_state(1, options, lambda: board)
        self.judge = referee.Referee(BOOKS)
        events = [DeckLaid("action", list(decks_of(self.state).actions)), TurnBegan("Ann", 1)]
        for name, hand, color in zip(
            ("Ann", "Bo", "Cy"), (ann, bo, cy), PLAYER_COLORS, strict=False
        ):
            events += [Joined(name, color), Dealt(name, hand.split()[0], hand.split()[1:])]
        referee.apply(self.state, 0, events)

    def decide(self, action):
        return self.judge.decide(self.state, self.judge.read(self.state, action))

    def refusal(self, do, **values):
        before = self.state.copy()
        try:
            refusals = self.decide({"do": do, **values}).refusals
        except Impossible as error:
            return str(error)
        finally:
            assert self.state == before
        return " ".join(refusal.reason for refusal in refusals)

    def do(self, do, **values):
        assert bool(self.refusal(do, **values)) == values.get("force", False)
        events = self.decide({"do": do, **values}).events
        referee.apply(self.state, self.state.entry + 1, events)
        return self.state.turn, self.state.awaited

    def go(self, by, to, **values):
        self.do("roll", faces=[by] * (1 if self.state.options["one_die"] else 2))
        return self.do("move", by=by, to=to, **values)

    def stuck(self):
        return self.do("roll", faces=["ship", "ship"])

    def of(self, player):
        return BOOKS.reports.facts(self.state, player)

"""A small board for the rules, and a player's way in."""

from engine.board.hexes import edge_of
from engine.board.model import Course, Link, Place
from tests.helpers import board_of


def city(name, kind, at, *loads):
    return Place(name, kind, at, fields={"loads": list(loads)} if loads else {})


def water(kind, name, *pairs):
    return Course(kind, name, tuple(edge_of(*pair) for pair in pairs))


ISLES = board_of(
    """
    ....................~~~.........
    ....................~~~.........
    ....................~~~.........
    ....................~~~.........
    ....masd............~~~.........
    ....................~~~.........
    ....................~~~.........
    """,
    city("West", "major", (1, 2), "Beer"),
    city("East", "major", (15, 2)),
    city("Far", "major", (29, 2)),
    city("Mine", "small", (6, 2), "Coal"),
    city("Mill", "medium", (10, 2), "Wheat"),
    city("Quay", "port", (19, 2)),
    city("Haven", "small", (23, 2), "Fish"),
    Link("ferry", ("Quay", "Haven"), fields={"cost": 6}),
    water("river", "Ald", ((3, 2), (4, 2)), ((3, 4), (4, 4)), ((6, 4), (7, 4))),
    water("lake", "", ((6, 4), (7, 4))),
).with_table("loads", {"Coal": 2})


def demands(number, *asked):
    return "demand", {
        "number": number,
        "demands": [{"city": c, "load": load, "pay": pay} for c, load, pay in asked],
    }


CARDS = [
    demands(n, ("West", "Coal", 10 + n), ("East", "Fish", 30), ("Haven", "Beer", 40))
    for n in range(1, 13)
]


def row(first, last, y=2):
    step = 1 if last >= first else -1
    return [[x, y] for x in range(first, last + step, step)]


class Seated:
    def __init__(self, session):
        self.session = session

    @property
    def state(self):
        return self.session.state

    def do(self, name, **values):
        outcome = self.session.do({"do": name, **values})
        assert outcome, outcome.reason
        return outcome.story

    def refused(self, name, **values):
        before = self.session.summary()
        outcome = self.session.do({"do": name, **values})
        assert not outcome and self.session.summary() == before
        return outcome

    def rules(self, name, **values):
        return self.refused(name, **values).rules

    def price(self, path, **values):
        """What building it costs the player in turn, whatever the rules say."""
        player = self.state.turn
        before = self.cash(player)
        self.do("build", path=path, force=True, **values)
        return before - self.cash(player)

    def cash(self, player):
        return self.state.cash(player)

    def give(self, player, amount):
        self.do("transfer", **{"from": "bank", "to": player, "amount": amount})

    def lay(self, player, path):
        """Track for nothing, in no one's turn."""
        before = self.cash(player)
        self.do("build", path=path, player=player, force=True)
        self.give(player, before - self.cash(player))
        self.do("give_turn", player=self.state.turn)
        assert self.cash(player) == before

    def round(self):
        for _ in self.state.seats:
            self.do("end_turn")

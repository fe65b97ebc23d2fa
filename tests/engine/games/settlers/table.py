"""Small boards, and short ways to play on them."""

import json

from engine.play.start import new_game
from tests.helpers import read

# Around the middle hex, clockwise from the east.
MID = (2, 2)
E, SE, SW, W, NW, NE = (3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1)
RING = (E, SE, SW, W, NW, NE)
LAND = "gpmgpm\nmgpgmp\npgfhpg\ngmpmgd\npmgpmg\nfhfhfh"


def island(rivers=(), terrain=LAND, layout="pointy", more=""):
    text = f'format = 1\ntitle = "Test"\ngame = "settlers"\n[grid]\nlayout = "{layout}"\n'
    text += f'size_mm = 79.0\nterrain = """\n{terrain}\n"""\n'
    text += f'[[edges]]\nkind = "river"\nbetween = {json.dumps(list(rivers))}\n' * bool(rivers)
    text += "".join(f"[[hexes]]\nat = {list(cell)}\nnumber = 5\n" for cell in (MID, E))
    return read(text + more)


class Game:
    def __init__(self, board, players=("Ann", "Bo"), path="test.game", **options):
        basis = {"board": board} if board else {"rules": "settlers"}
        self.session = new_game(path, players, seed=3, options=options, **basis)

    @property
    def state(self):
        return self.session.state

    def fact(self, player, key):
        return self.session.summary(reveal=True)["players"][player][key]

    def do(self, name, /, **values):
        outcome = self.session.do({"do": name, **values})
        assert outcome, outcome.reason
        return outcome.story

    def refused(self, name, **values):
        """The rules against it. Nothing may have changed."""
        before = self.session.summary(reveal=True)
        outcome = self.session.do({"do": name, **values})
        assert not outcome and outcome.reason and self.session.summary(reveal=True) == before
        return list(outcome.rules)

    def put(self, player, *cells, piece=None, **bank):
        piece = piece or ("road" if len(cells) == 2 else "settlement")
        self.do("place", player=player, piece=piece, at=cells, force=True, **bank)

    def give(self, player, *cards):
        self.do("give_cards", cards=cards, to=player, **{"from": "bank"})

    def begin(self, roll=2):
        """Passes over the set-up, to Ann's first turn."""
        for _ in range(2 * len(self.session.state.seats)):
            self.do("end_turn", force=True)
        if roll:
            self.do("roll", total=roll)
        return self

    def next_round(self):
        for _ in self.session.state.seats:
            self.do("end_turn")
            self.do("roll", total=2)

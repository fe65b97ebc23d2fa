"""A small game on a board: Alt, a mountain, Bex, and far off Chur, in one column of flat hexes."""

from engine.play.start import new_game
from tests.helpers import read

ALT, HILL, BEX, FIELD, CHUR = ((1, row) for row in range(1, 6))
LINE = """
format = 1
title = "Line"
game = "18xx"
tiles = [
  { name = "9", count = 2 }, { name = "8", count = 4 }, { name = "57", count = 4 },
  { name = "14", count = 2 },
]
companies = [
  { name = "A", class = "SBB", home = [1, 1], tokens = [0, 40] },
  { name = "B", class = "S", home = [1, 5] },
]
trains = [{ name = "2", price = 80, count = 2 }, { name = "3", price = 180 }]
phases = [{ name = "2", color = "yellow" }, { name = "3", train = "3", color = "green" }]
places = [
  { name = "Alt", kind = "name", at = [1, 1] }, { name = "Bex", kind = "name", at = [1, 3] },
]
hexes = [
  { at = [1, 1], track = "city=revenue:0", early = true },
  { at = [1, 2], track = "upgrade=cost:2,terrain:mountain" },
  { at = [1, 3], track = "city=revenue:0" },
  { at = [1, 5], track = "city=revenue:0" },
]

[grid]
layout = "flat"
size_mm = 38
terrain = '''
...
...
...
...
...
...
...
'''
"""


def do(game, action, **values):
    outcome = game.do({"do": action, **values})
    assert outcome, outcome.reason
    return outcome.story


def started(path, **options):
    """A has CHF 1,000 less a 2-train, and is in turn."""
    game = new_game(path, ["Ann", "Bo"], board=read(LINE), options=options)
    for name in "AB":
        do(game, "add_company", name=name, cash=1000)
    do(game, "start_turn", company="A")
    do(game, "buy_train")
    return game


def build_to_bex(game):
    for at, tile in ((ALT, "57"), (HILL, "9"), (BEX, "57")):
        do(game, "lay", at=at, tile=tile)

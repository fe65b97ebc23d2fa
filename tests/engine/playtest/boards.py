"""A small, even board, and the same with one flaw planted."""

from dataclasses import replace
from functools import cache

from engine.board.model import Place
from engine.games.crayon.deck_making import make_deck
from engine.games.crayon.playtest.findings import scaled_payoffs
from engine.playtest.playtester import Run
from engine.playtest.runner import play_game, result_of
from tests.helpers import plain

LOADS = ("Coal", "Wine", "Fish", "Wool", "Salt", "Hops")
WALLED = "Town 5"


@cache
def clean():
    spots = [(x, y) for y in (2, 8, 14) for x in (2, 8, 14, 20)]
    places = [
        Place(
            f"Town {n}",
            "major" if n in (1, 7, 8) else "medium",
            at,
            fields={"loads": [LOADS[n * 5 % 6 if n < 6 else n % 6]]},
        )
        for n, at in enumerate(spots)
    ]
    board = replace(plain(23, 17, *places), tables={"rules": {"win_cash": 80}})
    # The far corner needs a little more, as the playtest itself suggests.
    return scaled_payoffs(make_deck(board, 30, seed=1), "city", "Town 11", 1.3)


def overpaid():
    return scaled_payoffs(clean(), "load", "Wine", 2)


def walled():
    board = clean()
    centre = board.place(WALLED).at
    ring = [cell for cell in board.grid.within(2, centre) if cell != centre]
    return replace(board, grid=board.grid.painted(ring, "a"))


def with_rules(board, **rules):
    return replace(board, tables={**board.tables, "rules": {**board.table("rules"), **rules}})


def played(board, games, players=2, seed=1):
    """In this process, which spares starting others."""
    results = [result_of(play_game(board, players, seed, n)) for n in range(1, games + 1)]
    return Run(board, players, seed, results)

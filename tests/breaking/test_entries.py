"""Whatever is entered in a game, forced or not: an answer, and books that can still be read."""

import json
import os
from pathlib import Path

import pytest

from engine.core.errors import BoardwrightError, Impossible
from engine.formats.boxes import all_boxes
from engine.play.ledger_csv import export_ledger
from engine.play.session import Session
from engine.play.start import new_game
from engine.play.typed import parse_line
from tests.breaking.actions import Actor
from tests.breaking.boards import GAMES, PLAYERS, bundled, smallest_of_each_game
from tests.breaking.mangling import mangled_text
from tests.breaking.scale import COUNTS, IS_LONG, survive

ACTIONS = 400 if IS_LONG else 100
LINES = ["ann +23", "Ann pays bo $1,000 for fee", "-4", "roll 3 4", "fix 1 0", "note hi", "next"]


def start(random, name):
    """A game's name stands for its books alone."""
    board = bundled().get(name)
    game = GAMES[board.game if board else name]
    boxes = [box.rules for box in all_boxes() if box.game == game.name and not board]
    options = dict(random.choice([{}, *boxes]))
    options |= {s.key: random.random() < 0.85 for s in game.books.all_switches}
    flags = [option for option in game.options.fields if option.type == "flag"]
    options |= {flag.key: not flag.default for flag in flags if random.random() < 0.2}
    path = Path(f"{os.urandom(4).hex()}.game")
    return new_game(
        path, PLAYERS, board=board, rules=None if board else name, seed=1, options=options
    )


def read_out(session):
    """All that the command line and the pack-up sheet say of a game."""
    table, books = session.state, session.game.books
    told = [books.reports.headline(table), table.acting, books.reports.on_the_board(table)]
    for name in [*table.seats, *books.reports.companies(table)]:
        told += [
            say(table, name)
            for say in (books.reports.standing, books.reports.status, books.reports.pieces)
        ]
    return json.dumps([told, session.summary()], allow_nan=False)


@pytest.mark.parametrize("name", [*(bundled() if IS_LONG else smallest_of_each_game()), *GAMES])
def test_action_lines(name):
    def play(session, random):
        actor, first = Actor(random, session), read_out(session)
        state = first
        for step in range(ACTIONS):
            action = actor.action()
            try:
                outcome = session.do(action)
                before, state = state, read_out(session) if outcome or step % 8 == 0 else state
            except Exception as error:
                raise AssertionError(f"{str(action)[:400]}: {error!r}") from error
            COUNTS["action lines"] += 1
            if outcome:
                COUNTS["action lines accepted"] += 1
                actor.accepted(action)
                actor.look()
            else:
                assert state == before and 0 < len(outcome.reason) < 3000, action
        with Session(session.path) as reopened:
            assert read_out(reopened) == state
            assert all(isinstance(reopened.tell(entry), str) for entry in reopened.entries)
            export_ledger(reopened, Path("ledger.csv"))
        while session.can_undo:
            session.undo()
        assert read_out(session) == first

    def case(random):
        with start(random, name) as session:
            try:
                play(session, random)
            except BoardwrightError as error:
                raise AssertionError("The books can no longer be read.") from error

    survive(f"games of {name}", 1, case)


@pytest.mark.parametrize("name", GAMES)
def test_typed_entries(name):
    with new_game("typed.game", PLAYERS, rules=name) as session:
        verbs = [
            " ".join([a.do, *["2"] * len(a.typed_forms()[0])]) for a in session.game.books.actions
        ]

        def case(random):
            line = mangled_text(random, random.choice(random.choice([LINES, verbs])))
            if not (outcome := session.preview(parse_line(line, session.state, books))):
                raise Impossible(outcome.reason)

        books = session.game.books
        survive("typed entries", 100, case)

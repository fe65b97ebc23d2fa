"""A corrected game equals its twin, which was played without the mistake."""

import random
import shutil
from collections import Counter

import pytest

from engine.play.history import ledger_rows
from engine.play.session import Session
from tests.engine.play.random_games import GAMES, accepted_action, start

EVENINGS, LENGTH, MISTAKES = 3, 60, 8


def books_of(game):
    return game.summary(reveal=True) | {"entries": None}


def play_twin(kind, path, lines, original):
    """None if the lines fall into other turns, or draw other cards, than at the table."""
    twin = start(kind, path)
    for number, action in lines.items():
        was = original[number]
        if not twin.do(action | dict(was.settled or {}) if was.action else action):
            return None
        now = twin.entries[-1]
        if was.action and (now.turn, now.draws) != (was.turn, was.draws):
            return None
    return twin


def other_action(kind, chance, game, number, tmp_path):
    """Another that could have been entered in that one's place."""
    with Session(shutil.copy(game.path, tmp_path / "then.game")) as then:
        while then.state.entry >= number:
            then.undo()
        return accepted_action(kind, chance, then)


@pytest.mark.parametrize("kind", GAMES)
def test_a_corrected_game_equals_its_twin(kind, tmp_path):
    seen = Counter()
    for seed in range(EVENINGS):
        chance = random.Random(seed)
        game = start(kind, tmp_path / f"{seed}.game")
        lines = {}
        while len(lines) < LENGTH and (action := accepted_action(kind, chance, game)):
            lines[len(lines) + 1] = action
        before, original = books_of(game), game.entries
        for attempt, number in enumerate(chance.choices(list(lines), k=MISTAKES)):
            right = other_action(kind, chance, game, number, tmp_path) if attempt % 2 else None
            amend = {"do": "amend", "entry": number} | ({"with": right} if right else {"amount": 0})
            outcome = game.do(amend)
            also = outcome.conflicts
            if not outcome:
                assert also and books_of(game) == before, outcome.reason
                assert game.do(amend | {"also": list(also)})
            kept = {n: lines[n] for n in lines if n not in also and (right or n != number)}
            played = list(original)
            if right:
                kept[number], played[number] = right, original[number]._replace(action=None)
            if twin := play_twin(kind, tmp_path / f"{seed}-{attempt}.game", kept, played):
                assert books_of(game) == books_of(twin), (seed, amend)
                seen["compared"] += 1
                seen["with later entries standing"] += max(kept, default=0) > number
            seen["conflicts"] += bool(also)

            balances = Counter()
            for move in ledger_rows(game.entered):
                balances[move.asset, move.source] -= move.amount
                balances[move.asset, move.target] += move.amount
            assert all(game.state.ledger.balance(a, kind) == n for (kind, a), n in balances.items())
            with Session(game.path) as again:
                assert books_of(again) == books_of(game)
            assert game.do({"do": "amend", "entry": game.state.entry, "amount": 0})
            assert books_of(game) == before, (seed, amend)
            assert game.undo() and game.undo() and books_of(game) == before
    assert seen["with later entries standing"] >= 3 and seen["conflicts"], seen

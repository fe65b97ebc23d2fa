import pytest

from engine.board.model import Card
from engine.play.start import new_game
from tests.engine.games.crayon.table import CARDS, ISLES, Seated


@pytest.fixture
def seat(tmp_path):
    """Starts a game: on the test board unless told otherwise, and past the opening if `playing`."""
    sessions = []

    def start(players="Ann Bo", board=ISLES, cards=CARDS, playing=False, seed=1, **options):
        basis = (
            {"rules": "crayon"}
            if board is None
            else {"board": board.with_items(*(Card(deck, fields=face) for deck, face in cards))}
        )
        sessions.append(
            new_game(
                tmp_path / f"{len(sessions)}.game",
                players.split(),
                seed=seed,
                options=options,
                **basis,
            )
        )
        game = Seated(sessions[-1])
        if playing:
            game.do("give_turn", player=game.state.seats[0], round=3)
        return game

    yield start
    for session in sessions:
        session.close()

"""The sensible bot against the simple one, as a measure of how well it plays."""

from engine.board.model import Map
from engine.games.crayon.bot import SimpleBot
from engine.games.crayon.playtest.bot import SensibleBot
from engine.games.crayon.playtest.tester import TESTER
from engine.playtest.match import Match


def sensible_bot_wins(board: Map, seed: int) -> bool:
    """It moves first with an even seed. An unfinished game is not a win."""
    match = Match(board, 2, seed)
    state = match.state
    hero = state.seats[seed % 2]
    bots: dict[str, SensibleBot | SimpleBot] = {
        name: (SensibleBot if name == hero else SimpleBot)(state, name, match.do)
        for name in state.seats
    }
    for _ in range(2 * TESTER.most_turns):
        bots[state.turn].play_turn()
        if winner := state.winner:
            return bool(winner == hero)
    return False

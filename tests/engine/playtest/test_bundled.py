import pytest

import boardwright
from engine.components.symbols import of_goods
from engine.playtest.runner import check_playable, play_game, result_of


@pytest.mark.parametrize("name", ["anatolia", "fennoscandia"])
def test_a_full_size_game_has_distinct_symbols_and_can_be_won(name):
    board = boardwright.load_map(name)
    loads = {load for place in board.places for load in place.fields.get("loads", ())}
    assert len({of_goods(board, load) for load in loads}) == len(loads) > 30
    check_playable(board, games=1, players=8)
    assert result_of(play_game(board, players=2, seed=1, number=1)).winner is not None

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

import boardwright
from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.editing import edits
from engine.games.settlers import GAME, hex_edits, land, yields
from engine.games.settlers.fairness import fairness_of
from engine.games.settlers.shuffling import shuffled
from tests.engine.games.settlers.test_checks import SEVEN


def island(columns=7, rows=7, layout="pointy", terrain="f"):
    return GAME.furnish(edits.new_map(GAME, "Isle", columns, rows, layout, terrain=terrain))


def numbers(board):
    return {cell: land.number_at(board, cell) for cell in board.details}


def pieces(board):
    goods = [harbor.name for harbor in board.edges]
    return Counter([*"".join(board.grid.rows), *numbers(board).values(), *goods])


def test_yields_of_a_worked_example():
    board = boardwright.load_map(SEVEN)
    corner = board.grid.corner_at(board.position(board.places[0]))
    assert yields.corner_yields(board)[corner] == 3 + 2 + 5
    fairness = fairness_of(board)
    assert [share.pips for share in fairness.shares] == [8, 3, 4, 2, 5]
    assert fairness.shares[0].even == pytest.approx(2 * 22 / 6)
    assert fairness.in_words()[0].startswith("Unfair: wheat is scarce")


@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_a_new_map_is_the_usual_island_and_fair(layout):
    board = island(layout=layout)
    assert set(yields.cells_of(board, "fhpgmd")) == set(board.grid.within(2, (3, 3)))
    assert [share.hexes for share in fairness_of(board).shares] == [4, 3, 4, 4, 3]
    assert sorted(numbers(board).values()) == sorted([*yields.NUMBERS, *yields.NUMBERS[1:-1]])
    assert len(board.edges) == 9 and check_map(board) == []
    assert fairness_of(board).verdict == "Fair"


@pytest.mark.parametrize("size", [(1, 1), (2, 9), (4, 4), (9, 5), (8, 9), (30, 20)])
def test_a_new_map_of_any_size_has_no_errors(size):
    board = island(*size)
    assert board.hexes and {p.code for p in check_map(board)} <= {"too-few-corners"}


@pytest.mark.parametrize("seed", range(6))
def test_a_shuffle_keeps_the_pieces_and_the_locked_hexes(seed):
    board = island()
    harbor = board.edges[seed]
    locked = [*filter(board.grid.is_land, harbor.edges[0]), (3, 3)]
    for cell in locked:
        board = hex_edits.with_lock(board, cell, True)
    after = shuffled(board, seed)
    assert after != board and after == shuffled(board, seed) != shuffled(board, seed + 1)
    assert pieces(after) == pieces(board) and harbor in after.edges and check_map(after) == []
    for cell in locked:
        assert after.details[cell] == board.details[cell]
        assert after.grid.terrain(cell) == board.grid.terrain(cell)


@pytest.mark.parametrize("part", ["terrain", "numbers", "harbors"])
def test_only_the_chosen_part_changes(part):
    board = island()
    after = shuffled(board, 5, [part])
    same = after.grid == board.grid, numbers(after) == numbers(board), after.edges == board.edges
    assert same == (part != "terrain", part != "numbers", part != "harbors")


def test_a_board_with_no_numbers_is_dealt_the_usual_ones():
    assert pieces(shuffled(replace(island(), hexes=()), 2)) == pieces(island())
    with pytest.raises(BoardwrightError, match="Paint some resource hexes"):
        shuffled(island(terrain="~"), 2)


def test_locked_red_neighbours_are_owned_up_to():
    board = hex_edits.with_numbers(boardwright.load_map(SEVEN), {(2, 2): 6, (3, 2): 8})
    after = shuffled(hex_edits.with_lock(board, (3, 2), True), 1)
    assert fairness_of(after).in_words()[0].startswith("Unfair: red numbers touch")


def test_the_command_writes_the_board_that_it_describes(tmp_path):
    def run(*more):
        words = ["-m", "boardwright", "shuffle", SEVEN, "-o", tmp_path / "out.toml", *more]
        return subprocess.run([sys.executable, *words], capture_output=True, text=True, check=False)

    answer = json.loads(run("--seed", "3", "--json").stdout)
    board = boardwright.load_map(tmp_path / "out.toml")
    assert board == shuffled(boardwright.load_map(SEVEN), 3)
    assert answer["seats"] == list(fairness_of(board).seats)
    refused = run("--only", "numbres")
    assert refused.returncode == 2 and "numbers" in refused.stderr

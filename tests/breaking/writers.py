"""Processes that write until they are killed. Each says what is confirmed as soon as it is."""

from dataclasses import replace
from itertools import count

from engine.formats.mapfile import load_map, save_map
from engine.play.session import Session
from engine.play.start import new_game

GIFT = {"do": "transfer", "from": "bank", "to": "Ann", "amount": 1}


def make_entries(pipe, folder):
    """With an undo now and then, so that entries are also written over."""
    with Session(folder / "evening.game") as session:
        for step in count():
            is_undo = step % 4 == 3
            pipe.send((session.state.entry, session.state.entry + (-1 if is_undo else 1)))
            assert session.undo() if is_undo else session.do(GIFT)


def save_maps(pipe, folder):
    board = load_map(folder / "map.toml")
    for number in count(int(board.title)):
        pipe.send((number, number + 1))
        save_map(replace(board, title=str(number + 1)), folder / "map.toml")


def start_games(pipe, folder):
    for number in count():
        pipe.send((number, number + 1))
        new_game(folder / f"new-{number}.game", ["Ann", "Bo"], rules="crayon").close()

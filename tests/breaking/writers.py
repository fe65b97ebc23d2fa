"""Processes that write until they are killed. Each says what is confirmed as soon as it is."""

import os
from dataclasses import replace
from itertools import count
from unittest.mock import patch

from boardwright.cli import main
from companion.phones.server import PhoneServer
from engine.core.files import write_bytes
from engine.formats.boxes import Box, save_box
from engine.formats.mapfile import load_map, save_map
from engine.formats.pack_writer import write_pack
from engine.play.session import Session
from engine.play.start import new_game
from engine.render import fonts
from tests.companion.phones.phone import Socket
from tests.engine.photo.test_trace import PLAIN, options, plain, shoot

GIFT = {"do": "transfer", "from": "bank", "to": "Ann", "amount": 1}


def run(write, pipe, folder):
    os.environ["BOARDWRIGHT_HOME"] = str(folder / "home")  # the fork server has an earlier test's
    write(pipe, folder)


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


def correct_entries(pipe, folder):
    """The first gift grows, and those after it are played again."""
    with Session(folder / "evening.game") as session:
        while session.state.entry < 5:
            assert session.do(GIFT)
        for amount in count(session.state.cash("Ann") - 54):
            pipe.send((amount, amount + 1))
            assert session.do({"do": "amend", "entry": 1, "amount": amount + 1})


def tap_on_a_phone(pipe, folder):
    """After a restart a phone sends its last tap again, which must count once."""
    with Session(path := folder / "evening.game") as session:
        last = session.state.entry
    server = PhoneServer(path, "127.0.0.1", 0, bytes)
    phone = Socket(server, server.seats[0].key)
    for number in count(max(1, last)):
        pipe.send((max(last, number - 1), number))
        assert phone.send(phone.tap(action=GIFT, id=f"{number:08}"))["ok"]


def save_boxes(pipe, folder):
    for number in count(1):
        pipe.send((number - 1, number))
        save_box(Box("Ours", "crayon", {"start_cash": number}))


def pack_maps(pipe, folder):
    """Each is opened too, so a kill may come while its picture is unpacked."""
    board = load_map(folder / "art.toml")
    for number in count(1):
        pipe.send((number - 1, number))
        write_pack(replace(board, title=str(number)), folder / "map.zip")
        load_map(folder / "map.zip")


def trace_photos(pipe, folder):
    """It tells just before it writes, since reading the photo takes far longer."""
    fonts.start()
    board, camera, _ = shoot("pointy", "classic", PLAIN)
    (photo := folder / "photo.jpg").write_bytes(plain())
    words = ["trace", str(photo), "-o", str(folder / "traced.toml"), *options(board, camera)]

    def telling(path, content):
        if path.suffix == ".jpg":
            pipe.send((number - 1, number))
        write_bytes(path, content)

    with patch("engine.core.files.write_bytes", telling):
        for number in count(1):
            assert main([*words, "--title", str(number)]) == 0

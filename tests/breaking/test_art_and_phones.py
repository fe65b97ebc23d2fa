"""Damaged looks, pictures, packs, photos and phones' messages: a result, or a clear error."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

import boardwright as api
from engine.core.toml_values import pairs_text
from engine.formats.pack_writer import write_pack
from tests.breaking.boards import ART, SVG, map_with_art, with_art
from tests.breaking.mangling import mangled_bytes, mangled_data, mangled_text, mangled_xml
from tests.breaking.scale import survive
from tests.breaking.test_readers import file_of, use
from tests.companion.phones.phone import Socket
from tests.engine.photo.test_trace import PLAIN, options, plain, shoot, trace
from tests.helpers import FIXTURES

ISLAND = {
    "land": ["20,20 200,30 180,150 30,140"],
    "lakes": ["60,60 80,60 70,80"],
    "forests": ["100,40 150,40 120,90"],
    "rivers": ["90,90 150,145"],
    "peaks": ["50,110 60,112"],
}


def test_looks_and_own_art():
    def case(random):
        file_of("ship.svg", (mangled_xml(random, SVG) if random.random() < 0.3 else SVG).encode())
        if random.random() < 0.7:
            tables = with_art("format-1", mangled_data(random, ART))
        else:
            tables = with_art("format-1-travel", mangled_data(random, {"drawn_land": ISLAND}))
            del tables["earth"]
        use(random, api.load_map(file_of("map.toml", pairs_text(tables).encode())))

    survive("looks and own art", 5, case)


def test_packed_maps():
    write_pack(api.load_map(map_with_art()), whole := Path("whole.zip"))

    def case(random):
        opened = api.load_map(file_of("pack.zip", mangled_bytes(random, whole.read_bytes())))
        api.check_map(opened)
        api.export_map(opened, "out.png", width=100)

    survive("packed maps", 20, case)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_photos(cli, qapp):
    board, camera, _ = shoot("pointy", "classic", PLAIN)
    content = plain()

    def case(random):
        status, _, said = trace(cli, mangled_bytes(random, content), *options(board, camera))
        assert status in (0, 2) and "Traceback" not in said, said

    survive("photos", 1, case)


@pytest.mark.parametrize("name", ["crayon", "18xx", "settlers", "travel"])
def test_messages_from_a_phone(name, caplog, serve):
    shutil.copy(FIXTURES / f"format-1-{name}.game", path := Path("a.game"))
    server = serve(path)
    phone = Socket(server, server.seats[0].key)
    seat = phone.page["lobby"]["mine"][0]
    actions = [
        {"do": "transfer", "from": seat, "to": "bank", "amount": 1, "memo": "x"},
        {"do": "roll", "total": 7, "faces": ["train"]},
        {"do": "build", "path": [[1, 1], [2, 1]], "amount": 3},
        {"do": "buy_share", "company": "VR", "count": 1},
        {"do": "amend", "entry": 3, "amount": 0, "also": [4]},
    ]

    def case(random):
        nonlocal phone
        kind = random.choice(
            ["do", "do", "preview", "line", "undo", "look", "claim", "hello", "at"]
        )
        whole = phone.tap(kind, action=random.choice(actions), line="+5", keys=["k"], entry=3)
        whole |= {"x": 9.0, "y": 9.0, "reach": 3.0, "moment": "", "board": True}
        text = json.dumps(mangled_data(random, whole))
        with suppress(ConnectionClosed):
            phone.link.send(mangled_text(random, text) if random.random() < 0.2 else text)
            phone.ask("ping")
        phone.link.close()
        phone = Socket(server, server.seats[0].key)
        assert phone.page["lobby"]["mine"] == [seat]

    survive("messages from a phone", 10, case)
    server.stop()
    assert not [record.exc_info for record in caplog.records if record.exc_info]
    api.Session(path).close()

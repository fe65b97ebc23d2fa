"""What a seat may do and learn, and that nothing is lost or doubled."""

import json
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from companion.phones import server as listener
from companion.phones.addresses import Address, likeliest_first
from engine.formats.boxes import find_box
from engine.formats.mapfile import load_map
from engine.games.crayon.remembered_cards import remembered_cards
from engine.games.settlers.books import offers
from engine.play.session import Session
from engine.play.start import new_game
from tests.companion.phones.phone import Socket


def seated(server):
    return [Socket(server, seat.key) for seat in server.seats]


def get(server, path, **headers):
    link = HTTPConnection("127.0.0.1", server.port, timeout=30)
    link.request("GET", path, headers=headers)
    return link.getresponse()


def test_the_home_network_comes_before_virtual_ones():
    found = [("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("192.168.56.1", "vboxnet0")]
    found += [
        ("10.8.0.2", "tun0"),
        ("169.254.3.4", "eth1"),
        ("10.0.0.7", "wlp2s0"),
        ("192.168.1.9", "eth0"),
    ]
    ranked = [address.interface for address in likeliest_first(Address(*each) for each in found)]
    assert ranked[:2] == ["wlp2s0", "eth0"] and ranked[-2:] == ["eth1", "lo"]


def test_only_its_own_page_is_served_under_its_own_name(serve, game):
    server = serve(game.path)
    page = get(server, "/")
    assert page.status == 200 and "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert get(server, "/", Host=f"evil.example:{server.port}").status == 403
    assert get(server, "/../pyproject.toml").status == get(server, "/board-1.jpg").status == 404
    for origin in ("http://evil.example", None):
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://127.0.0.1:{server.port}/socket", origin=origin, proxy=None).__enter__()


def test_a_visitor_learns_only_the_names_and_a_taken_seat_stays_taken(serve, game):
    server = serve(game.path)
    first, second = Socket(server, "a guess"), Socket(server)
    assert (
        set(first.page) == {"lobby", "answer"}
        and not first.ask("do", action={"do": "end_turn"})["ok"]
    )
    assert first.ask("claim", player="Ann")["ok"] and not second.ask("claim", player="Ann")["ok"]
    (key,) = first.page["lobby"]["keys"]
    assert (
        len(key) >= 32
        and key not in "".join(second.heard)
        and key.encode() not in game.path.read_bytes()
    )
    game.do({"do": "rename", "player": "Ann", "name": "Anna"})
    first.until(lambda page: page["lobby"]["mine"] == ["Anna"])
    server.free("Anna")
    first.until(lambda page: not page["lobby"]["mine"])
    assert not Socket(server, key).page["lobby"]["mine"]


def test_a_seat_has_only_its_own_rights(serve, game):
    ann, bo, _ = seated(serve(game.path))
    for answer in (
        bo.do("end_turn"),
        bo.do("transfer", from_="Ann", to="Bo", amount=5),
        bo.do("transfer", from_="Bo", to="Ann", amount=500, force=True),
        bo.do("amend", entry=1, amount=0),
        bo.send(bo.tap("line", line="bo +5")),
        bo.send(bo.tap(action={"do": "end_turn"}) | {"seat": "Ann"}),
    ):
        assert not answer["ok"]
    bo.ask("look", player="Ann")
    assert not bo.do("end_turn")["ok"] and ann.do("end_turn")["ok"]
    assert not bo.send(bo.tap("undo", entry=1))["ok"]
    game.refresh()
    assert [entry.by for entry in game.entries] == ["", "Ann"]


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"t": "hello", "keys": 7},
        {"t": "hello", "keys": ["\ud800"]},
        {"t": "preview", "action": []},
        {"t": "preview", "action": {"do": "draw", "card": {}}},
        {"t": "do", "id": "12345678", "seat": "Ann", "action": {"do": ["x"]}},
        {"t": "do", "id": "1234567\ud800", "seat": "Ann", "action": {"do": "end_turn", "force": 1}},
        {"t": "undo", "id": "12345678", "seat": "Ann", "entry": "x"},
        {"t": "at", "x": None},
    ],
)
def test_a_malformed_message_is_answered_and_changes_nothing(serve, game, message):
    ann, *_ = seated(serve(game.path))
    assert not ann.send(message)["ok"] and ann.ask("ping")["ok"] and not game.refresh()


def test_size_rate_and_connections_are_limited(serve, game, monkeypatch):
    monkeypatch.setattr(listener, "MOST_PHONES", 3)
    monkeypatch.setattr(listener, "RATE", 0)
    server = serve(game.path)
    large, hasty, calm = seated(server)
    with pytest.raises(InvalidStatus, match="503"):
        Socket(server)
    with pytest.raises(ConnectionClosed):
        large.ask("ping", padding="x" * listener.MOST_BYTES)
    with pytest.raises(ConnectionClosed):
        for _ in range(listener.BURST):
            hasty.ask("ping")
    monkeypatch.setattr(listener, "MOST_CONNECTIONS", 1)
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as idle,
        pytest.raises(OSError),
    ):
        idle.recv(1) or idle.sendall(b"x" * 10**7)
    assert calm.ask("ping")["ok"]


def test_two_taps_at_once_are_judged_one_after_the_other(serve, game):
    server = serve(game.path)
    twins = [Socket(server, server.seats[0].key) for _ in range(2)]
    for phone in twins:
        phone.link.send(
            json.dumps(
                phone.tap(action={"do": "transfer", "from": "Ann", "to": "Bo", "amount": 30})
            )
        )
    assert sorted(phone.answer()["ok"] for phone in twins) == [False, True]
    game.refresh()
    assert game.state.cash("Ann") == 20


def test_a_tap_from_one_companys_turn_does_not_count_in_the_next(serve, tmp_path):
    options = {**find_box("1830").rules, "start_cash": 2000, "turns": False}
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], rules="18xx", options=options) as game:
        for name in ("PRR", "NYC"):
            game.do({"do": "par", "player": "Ann", "company": name, "price": 100})
            game.do({"do": "buy", "player": "Ann", "company": name, "shares": 4})
        game.do({"do": "next_round"})
        ann, _ = seated(serve(game.path))
        ann.until(lambda page: "seat" in page)
        tap = ann.tap(action={"do": "buy_train"}, moment=ann.page["seat"]["moment"])
        assert game.do({"do": "end_turn", "no_route": True})
        assert "moved on" in ann.send(tap)["text"]


def test_a_tap_from_one_turn_of_a_stock_round_does_not_count_in_the_next(serve, tmp_path):
    options = find_box("18CH").rules
    with new_game(tmp_path / "a.game", ["Ann", "Bo", "Cy"], rules="18xx", options=options) as game:
        assert game.do({"do": "give_turn", "player": "Ann"})
        ann, *_ = seated(serve(game.path))
        ann.until(lambda page: "seat" in page)
        start = {"do": "par", "player": "Ann", "company": "SBB", "price": 100}
        tap = ann.tap(action=start, moment=ann.page["seat"]["moment"])
        for name in ("Bo", "Ann"):
            assert game.do({"do": "give_turn", "player": name})
        assert "moved on" in ann.send(tap)["text"]


def test_undo_takes_back_ones_own_last_entry_once(serve, game):
    ann, bo, _ = seated(serve(game.path))
    for amount in (1, 2):
        ann.do("transfer", from_="bank", to="Ann", amount=amount)
    undo = ann.tap("undo", entry=2)
    assert ann.send(undo)["ok"] and ann.send(undo)["ok"]
    bo.do("transfer", from_="bank", to="Bo", amount=7)
    game.refresh()
    assert game.state.cash("Ann") == 51
    assert ann.send(ann.tap("undo", entry=1))["ok"]
    ann.do("transfer", from_="Ann", to="Bo", amount=9)
    bo.do("transfer", from_="Bo", to="bank", amount=66)
    assert "Ask the banker" in ann.send(ann.tap("undo", entry=4))["text"]
    game.refresh()
    assert [game.state.cash(name) for name in ("Ann", "Bo")] == [41, 0]


def test_a_stopped_server_leaves_ctrl_c_no_closed_socket_to_write_to(game, serve):
    """On Windows, an event loop that is made on the main thread takes its signals."""
    serve(game.path).stop()
    assert signal.set_wakeup_fd(-1) == -1


def test_a_killed_server_loses_and_doubles_nothing(game):
    def start(port):
        command = [sys.executable, "-m", "boardwright", "game", "serve", game.path, "--json"]
        process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)], stdout=subprocess.PIPE
        )
        printed = json.loads(process.stdout.readline())
        return process, SimpleNamespace(port=urlsplit(printed["url"]).port), printed["seats"]

    process, server, seats = start(0)
    try:
        ann = Socket(server, key := urlsplit(seats["Ann"]).fragment)
        taps = [
            ann.tap(action={"do": "transfer", "from": "bank", "to": "Ann", "amount": 1})
            for _ in range(20)
        ]
        for tap in taps:
            ann.link.send(json.dumps(tap))
        assert all(ann.answer()["ok"] for _ in range(5))
        process.kill(), process.wait()
        with Session(game.path) as after:
            assert after.state.cash("Ann") >= 55
        process, server, _ = start(server.port)
        ann = Socket(server, key)
        assert all(ann.send(tap)["ok"] for tap in taps)
        process.terminate()
        assert process.wait() == 0 or sys.platform == "win32"
    finally:
        process.kill()
    game.refresh()
    assert game.state.cash("Ann") == 70


def what_cy_hears(serve, path, bos_cards, bos_card):
    with new_game(
        path, ["Ann", "Bo", "Cy"], board=load_map("plain-island"), seed=1, options={"hands": True}
    ) as game:
        while due := game.state.setting_up:
            assert game.do(next(offers.spots(game.state, due)).action)
        game.do({"do": "give_cards", "from": "bank", "to": "Bo", "cards": bos_cards})
        game.do({"do": "give_cards", "from": "bank", "to": "Cy", "cards": ["8 wool"]})
        assert game.do({"do": "buy_card", "player": "Bo", "card": bos_card, "force": True})
        game.do({"do": "give_turn", "player": "Cy"})
    server = serve(path)
    bo, cy = (Socket(server, seat.key) for seat in server.seats[1:])
    cy.ask("look", board=True)
    heard = []
    for phone, action in (
        (cy, {"do": "roll", "total": 7}),
        (bo, {"do": "discard", "cards": [bos_cards[0].replace("9", "5")]}),
        (cy, {"do": "propose", "give": ["wool"], "get": ["ore"]}),
        (cy, {"do": "trade", "give": ["4 wool"], "get": ["ore"]}),
        (cy, {"do": "trade", "give": ["wool"], "get": ["ore"], "with": "Bo"}),
    ):
        heard.append(cy.ask("preview", action=action))
        answer = phone.do(**action)
        heard += [answer] if phone is cy else []
        fresh = Socket(server, server.seats[2].key)
        fresh.ask("look", board=True)
        fresh.until(lambda page: "plans" in page)
        heard.append({**fresh.page, "lobby": {**fresh.page["lobby"], "keys": []}, "answer": {}})
    return heard, bo.page["seat"]["cards"]


def test_twin_games_look_the_same_to_whoever_is_not_in_the_secret(serve, tmp_path):
    one, bos = what_cy_hears(
        serve, tmp_path / "one.game", ["9 wood", "ore", "wool", "wheat"], "knight"
    )
    other, theirs = what_cy_hears(
        serve, tmp_path / "other.game", ["9 brick", "ore", "wool", "wheat"], "point"
    )
    assert one == other and bos != theirs


def what_ann_hears(serve, path, load):
    options = {"cards": True, "secret_hands": True}
    new_game(path, ["Ann", "Bo"], rules="crayon", seed=1, options=options).close()
    server = serve(path)
    ann, bo = seated(server)
    demands = [{"city": f"{load}ton", "load": load, "pay": 20}]
    assert bo.do(do="draw", card=f"{load}1", demands=demands)["ok"]
    heard = [ann.do(do="draw", card=f"{load}1")["ok"]]
    fresh = Socket(server, server.seats[0].key)
    return [*heard, {**fresh.page, "lobby": {}}], bo


def test_a_secret_crayon_card_is_not_heard_of_until_it_is_discarded(serve, tmp_path):
    one, _ = what_ann_hears(serve, tmp_path / "one.game", "Coal")
    other, bo = what_ann_hears(serve, tmp_path / "other.game", "Wine")
    assert one == other and not remembered_cards("")
    assert bo.do(do="discard", card="Wine1")["ok"]
    assert list(remembered_cards("")) == ["Wine1"]

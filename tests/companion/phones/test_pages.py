"""What a seat's page offers, and that a fault in one page spares the others."""

import pytest

from companion.phones import pages
from companion.phones.taps import Sitter
from engine.formats.mapfile import load_map
from engine.play.start import new_game
from tests.companion.phones.phone import Socket


def page_of(game, player):
    return pages.seat(game, game.view(player), player)[0]


def labels(page):
    return [offer["label"] for section in page["sections"] for offer in section["offers"]]


def test_a_page_that_cannot_be_made_holds_up_no_other(serve, game, monkeypatch):
    def failing(session, view, player):
        if player == "Ann":
            raise KeyError(player)
        return seat(session, view, player)

    seat, server = pages.seat, serve(game.path)
    ann, bo = (Socket(server, each.key) for each in server.seats[:2])
    monkeypatch.setattr(pages, "seat", failing)
    assert ann.do("transfer", from_="bank", to="Ann", amount=1)["ok"]
    ann.until(lambda page: page["is_outdated"])
    assert bo.do("transfer", from_="Bo", to="bank", amount=1)["ok"]
    bo.until(lambda page: page.get("seat", {}).get("undo"))
    assert not bo.page["is_outdated"]
    monkeypatch.setattr(pages, "seat", seat)
    server.make_banker("Ann", True)
    ann.until(lambda page: not page["is_outdated"] and page["seat"]["is_banker"])


@pytest.mark.parametrize("part", ["table", "history", "sheets"])
def test_a_fault_in_a_shared_part_leaves_the_seats_at_work(serve, game, monkeypatch, part):
    server = serve(game.path)
    bo = Socket(server, server.seats[1].key)
    monkeypatch.setattr(pages, part, lambda session: 1 / 0)
    assert game.do({"do": "end_turn"})
    server.catch_up()
    bo.until(lambda page: page["is_outdated"] and page.get("seat", {}).get("call"))
    assert bo.do("end_turn")["ok"]


def test_a_tap_that_meets_a_fault_is_answered(serve, game, monkeypatch):
    server = serve(game.path)
    ann = Socket(server, server.seats[0].key)
    monkeypatch.setattr(Sitter, "enter", lambda *tap: 1 / 0)
    answer = ann.do("end_turn")
    assert not answer["ok"] and "use the laptop" in answer["text"]


def test_a_train_is_moved_without_typing_and_track_is_built_on_the_board(tmp_path):
    board = load_map("wend-isles")
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], board=board, seed=1) as game:
        seat = game.game.books.seat

        def tapping(city):
            return seat.sketch_at(game.view("Ann"), "Ann", board.position(board.place(city)), 1)

        page = page_of(game, "Ann")
        assert page["board_link"] == "Build on the board" and "Build track" not in labels(page)
        assert not page_of(game, "Bo")["board_link"]
        assert game.do(tapping("Millbrook").offers[-1].action.as_json())
        assert game.do({"do": "give_turn", "player": "Ann", "round": 3})
        assert game.do({"do": "place_train", "city": "Kingsmere"})
        assert "Move to Millbrook" in labels(page_of(game, "Ann"))
        assert tapping("Millbrook").offers[0].label == "Move here"
        assert game.do(tapping("Fellgate").offers[0].action.as_json())
        assert game.state.train("Ann").at == board.place("Millbrook").at


def test_settlers_offers_building_and_a_bribe_only_with_the_cards_for_them(play):
    game = play(load_map("plain-island"), "Ann", "Bo", bribe_robber=True).begin(roll=2).session
    page = page_of(game, "Ann")
    assert not page["board_link"] and not any("robber" in label for label in labels(page))
    assert game.do({"do": "give_cards", "from": "bank", "to": "Ann", "cards": ["2 wood", "brick"]})
    page = page_of(game, "Ann")
    assert page["board_link"] == "Build on the board"
    assert "Any 3 cards send the robber away" in labels(page)


def test_flights_are_listed_in_order_after_those_that_visit_a_destination(tmp_path):
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], board=load_map("world"), seed=3) as game:
        assert game.do({"do": "roll", "faces": ["plane", "plane"]})
        listed = labels(page_of(game, "Ann"))
        starred = [label for label in listed if label.endswith("★")]
        assert starred and listed[: len(starred)] == starred
        assert all(label[6:-2] in game.state.travellers["Ann"].to_visit for label in starred)
        initials = [label[6] for label in listed[len(starred) :]]
        assert len(initials) > 20 and initials == sorted(initials)

"""Mistakes that are found turns later."""

import pytest

from engine.games.rails18xx.laying.in_play import board_of
from engine.games.rails18xx.position import position_of
from engine.play.session import Session
from tests.engine.games.rails18xx.bookkeeping import Books
from tests.engine.games.rails18xx.line import ALT, BEX, HILL, build_to_bex, do, started

OPENING = [
    ("par", {"player": "Ann", "company": "NOB", "price": 100}),
    ("par", {"player": "Bo", "company": "SBB", "price": 90}),
    *[("buy", {"player": "Cy", "company": name}) for name in ("NOB", "SBB") * 2],
    *[("buy", {"player": "Ann", "company": "NOB"})] * 2,
    *[("buy", {"player": "Bo", "company": "SBB"})] * 2,
]
TRADE = len(OPENING) + 1


def evening(path, *trades):
    """The trades come between the opening and two runs."""
    books = Books(path, "18CH", turns=False, first_round_sales=True)
    for action, values in (*OPENING, *trades):
        books.do(action, **values)
    for name, amount in (("NOB", 70), ("SBB", 130)):
        books.do("start_turn", company=name)
        books.do("buy_train")
        books.do("revenue", amount=amount)
    return books


def standing(books):
    return {key: books.shown[key] for key in ("players", "companies", "bank")}


BUY, SELL = (
    ("buy", {"player": "Cy", "company": "NOB"}),
    ("sell", {"player": "Cy", "company": "NOB"}),
)


@pytest.mark.parametrize(
    ("wrong", "change"),
    [
        (BUY, {"player": "Bo"}),
        (BUY, {"company": "SBB"}),
        (BUY, {"shares": 0}),
        (SELL, {"shares": 2}),
        (SELL, {"company": "SBB"}),
        (SELL, {"player": "Ann"}),
        (SELL, {"shares": 0}),
    ],
)
def test_a_corrected_trade_leaves_all_as_if_it_had_been_right(tmp_path, wrong, change):
    meant = [(wrong[0], wrong[1] | change)] * (change != {"shares": 0})
    right, books = evening(tmp_path / "right.game", *meant), evening(tmp_path / "wrong.game", wrong)
    before = standing(books)
    books.do("correct_trade", entry=TRADE, **change)
    assert standing(books) == standing(right) != before
    with Session(books.session.path) as again:
        assert again.summary() == books.shown
    for each in (right, books):
        run = max(e.number for e in each.session.entries if "ran for" in each.session.tell(e))
        each.do("amend", entry=run, amount=200)
    assert standing(books) == standing(right)
    books.session.undo(), books.session.undo()
    assert standing(books) == before


def test_striking_out_a_trade_takes_the_share_back_too(tmp_path):
    books = evening(tmp_path / "wrong.game", BUY)
    books.do("amend", entry=TRADE, amount=0)
    assert standing(books) == standing(evening(tmp_path / "right.game"))
    assert "no purchase or sale" in books.refused("correct_trade", entry=TRADE, player="Bo")


def test_a_correction_can_be_corrected(tmp_path):
    books = evening(tmp_path / "wrong.game", BUY)
    books.do("correct_trade", entry=TRADE, company="SBB")
    books.do("correct_trade", entry=len(books.session.entries) - 1, player="Ann")
    meant = ("buy", {"player": "Ann", "company": "SBB"})
    assert standing(books) == standing(evening(tmp_path / "right.game", meant))


def test_what_cannot_be_put_right_says_why(tmp_path):
    sale = ("sell", {"player": "Cy", "company": "NOB", "shares": 3})
    books = evening(tmp_path / "wrong.game", BUY, sale)
    assert "Entry 12 cannot stand" in books.refused("correct_trade", entry=TRADE, shares=0)
    assert "says that already" in books.refused("correct_trade", entry=TRADE)
    assert "cannot stand: NOB has no par" in books.refused("correct_trade", entry=1, company="SBB")
    assert "no par yet" in books.refused("correct_trade", entry=4, company="GB")
    assert "holding" in books.refused("correct_trade", entry=4, player="Bo", shares=3)
    books.do("correct_trade", entry=2, player="Cy")
    assert books["SBB"]["president"] == "Cy"


def test_a_gift_that_floats_a_company_is_no_trade(tmp_path):
    books = Books(tmp_path / "gift.game", "18CH")
    books.do("par", company="NOB", price=100)
    books.do("move_shares", company="NOB", from_="offering", to="Bo", shares=4)
    assert "no purchase or sale" in books.refused("correct_trade", entry=2, shares=0)


@pytest.fixture
def game(tmp_path):
    with started(tmp_path / "line.game") as session:
        build_to_bex(session)
        do(session, "token", at=BEX)
        do(session, "start_turn", company="B")
        yield session


def at(game, cell):
    return position_of(board_of(game.state)).at(cell)


def test_a_tile_is_put_right_for_nothing_in_another_companys_turn(game):
    before = game.summary()["companies"]
    do(game, "correct_tile", at=BEX, tile="57", turns=1)
    assert (at(game, BEX).track.exits, at(game, BEX).tokens) == ({1, 4}, (("A",),))
    assert game.do({"do": "correct_tile", "at": HILL, "tile": "57"})
    assert "no room" in game.do({"do": "correct_tile", "at": BEX, "tile": "8"}).reason
    do(game, "correct_tile", at=HILL)
    assert (at(game, HILL).tile, at(game, HILL).track.cost) == ("", 2)
    assert game.summary()["companies"] == before


def test_a_token_goes_back_to_its_charter_but_never_the_last(game):
    put = {"do": "correct_token", "company": "A"}
    assert "is taken" in game.do({**put, "company": "B", "at": BEX}).reason
    assert game.do({**put, "at": BEX, "remove": True})
    assert "only token" in game.do({**put, "at": ALT, "remove": True}).reason
    do(game, "start_turn", company="A")
    assert "CHF 40" in do(game, "token", at=BEX)


def test_the_board_tells_whether_a_company_needs_a_train(game):
    assert game.preview({"do": "end_turn"})
    do(game, "lay", at=(1, 5), tile="57"), do(game, "lay", at=(1, 4), tile="9")
    outcome = game.preview({"do": "end_turn"})
    assert outcome.rules == ("must-own-train",) and "B has a route" in outcome.reason
    do(game, "end_turn", no_route=True)

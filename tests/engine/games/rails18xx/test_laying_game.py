"""Tiles, tokens and runs as entries of the books."""

import pytest

from engine.games.rails18xx.laying.in_play import board_of
from engine.games.rails18xx.position import position_of
from engine.play.session import Session
from engine.play.start import new_game
from tests.engine.games.rails18xx.line import (
    ALT,
    BEX,
    CHUR,
    FIELD,
    HILL,
    LINE,
    build_to_bex,
    do,
    started,
)
from tests.helpers import read


@pytest.fixture
def game(tmp_path):
    with started(tmp_path / "line.game") as session:
        yield session


def at(game, cell):
    return position_of(board_of(game.state)).at(cell)


def refused(game, action, **values):
    before = game.version
    outcome = game.do({"do": action, **values})
    assert not outcome and game.version == before
    return outcome.rules or outcome.reason


def test_the_home_token_comes_with_the_first_turn(game):
    assert (at(game, ALT).tokens, at(game, CHUR).tokens) == ((("A",),), ((),))
    do(game, "start_turn", company="B")
    assert at(game, CHUR).tokens == (("B",),)


def test_tiles_and_terrain_cost_points_and_the_fifth_is_paid(game):
    build_to_bex(game)
    assert game.state.cash("A") == 920 - 60
    assert at(game, ALT).tokens == (("A",),)


def test_one_hex_may_be_upgraded_twice_in_a_turn_if_it_is_one_of_the_early_cities(game):
    build_to_bex(game)
    assert refused(game, "lay", at=BEX, tile="14") == ("phase",)
    do(game, "lay", at=ALT, tile="14")
    do(game, "buy_train"), do(game, "buy_train")
    do(game, "lay", at=BEX, tile="14")


def test_a_small_company_runs_out_of_points(game):
    do(game, "start_turn", company="B")
    do(game, "lay", at=CHUR, tile="57"), do(game, "lay", at=FIELD, tile="9")
    do(game, "lay", at=BEX, tile="57")
    assert game.state.cash("B") == 1000 - 180
    assert "points" in refused(game, "lay", at=HILL, tile="9")


def test_other_titles_lay_one_tile_a_turn_and_pay_cash_for_terrain(tmp_path):
    with started(tmp_path / "other.game", one_tile_a_turn=True) as game:
        do(game, "lay", at=ALT, tile="57")
        assert refused(game, "lay", at=HILL, tile="9") == ("one-tile",)
        do(game, "start_turn", company="A")
        do(game, "lay", at=HILL, tile="9")
        assert game.state.cash("A") == 920 - 2


def test_terrain_in_cash_leaves_the_points_for_tiles(tmp_path):
    with started(tmp_path / "other.game", terrain_in_cash=True) as game:
        build_to_bex(game)
        assert game.state.cash("A") == 920 - 2


def test_a_token_is_paid_for_and_a_home_is_kept_free(game):
    build_to_bex(game)
    do(game, "lay", at=FIELD, tile="9"), do(game, "lay", at=CHUR, tile="57")
    assert refused(game, "token", at=CHUR) == ("home-slot",)
    cash = game.state.cash("A")
    do(game, "token", at=BEX)
    assert (cash - game.state.cash("A"), at(game, BEX).tokens) == (40, (("A",),))
    assert set(refused(game, "token", at=CHUR)) == {"home-slot", "one-token", "tokens"}


def test_a_run_is_found_or_given_and_ends_the_building(game):
    build_to_bex(game)
    assert "2-train earned CHF 40" in do(game, "run", how="withhold")
    assert game.state.cash("A") == 860 + 40
    assert refused(game, "lay", at=FIELD, tile="9") == ("order",)
    game.undo()
    assert refused(game, "run", routes=[{"train": "3", "stops": [ALT, BEX]}]) == ("trains",)
    assert "no track" in refused(game, "run", routes=[{"train": "2", "stops": [ALT, CHUR]}])
    assert "on Bex – Alt" in do(game, "run", routes=[{"train": "2", "stops": [BEX, ALT]}])


def test_a_table_can_switch_the_best_run_off(game):
    do(game, "set_option", option="best_run", value=False)
    assert "finds its own runs" in refused(game, "run")


def test_undo_takes_the_tile_back_and_the_file_keeps_the_board(game):
    build_to_bex(game)
    with Session(game.path) as again:
        assert position_of(board_of(again.state)) == position_of(board_of(game.state))
    game.undo()
    assert (at(game, BEX).tile, game.state.cash("A")) == ("", 920)


def test_the_table_may_overrule_a_lay(game):
    assert refused(game, "lay", at=FIELD, tile="9") == ("connection",)
    do(game, "lay", at=FIELD, tile="9", force=True)
    assert at(game, FIELD).tile == "9"


@pytest.mark.parametrize(
    ("action", "values", "words"),
    [
        ("lay", {"at": ALT, "tile": "75"}, "57"),
        ("lay", {"at": [40, 40], "tile": "9"}, "no hex"),
        ("token", {"at": HILL}, "no city"),
        ("token", {"at": BEX, "city": 1}, "0 to 0"),
        ("run", {"routes": [{"train": "TGV", "stops": [ALT]}]}, "Choose from: 2, 3"),
        ("run", {"routes": [{"train": "2", "stops": [ALT], "centres": [0, 0]}]}, "as many"),
    ],
)
def test_bad_input_says_what_there_is(game, action, values, words):
    assert words in refused(game, action, **values)


def test_the_pack_up_sheet_lists_tiles_and_tokens(game):
    do(game, "lay", at=ALT, tile="57")
    assert game.game.books.reports.on_the_board(game.state)[1:] == ["Alt (B4): tile 57 to S N, A"]


def test_a_typed_revenue_above_the_best_run_is_refused_until_overruled(game):
    build_to_bex(game)
    best = game.preview({"do": "run"})
    do(game, "run")
    most = game.summary()["companies"]["A"]["last_revenue"]
    game.undo()
    assert best and most and refused(game, "revenue", amount=most + 10) == ("best-run",)
    do(game, "revenue", amount=most)
    assert refused(game, "amend", entry=game.state.entry, amount=most + 10) == ("best-run",)
    game.undo()
    do(game, "revenue", amount=most + 10, force=True)
    game.undo()
    do(game, "set_option", option="board", value=False)
    do(game, "revenue", amount=most + 10)


def test_a_struck_tile_takes_its_cost_along_and_names_the_run_that_used_it(game):
    before = game.summary()
    first = game.state.entry + 1
    build_to_bex(game)
    do(game, "run")
    outcome = game.do({"do": "amend", "entry": first, "amount": 0})
    assert outcome.conflicts[-1] == game.state.entry
    do(game, "amend", entry=first, amount=0, also=list(outcome.conflicts))
    assert game.summary() | {"entries": 0} == before | {"entries": 0} and not at(game, ALT).tile


def test_a_partition_is_lifted_when_a_company_buys_the_private_that_keeps_it(tmp_path):
    board = read(LINE.replace("upgrade=cost:2,terrain:mountain", "partition=a:1,b:4,type:water"))
    powers = [{"private": "Ferry", "does": "blocks partitions"}]
    options = {"privates": [{"name": "Ferry"}], "powers": powers}
    with new_game(tmp_path / "ferry.game", ["Ann", "Bo"], board=board, options=options) as game:
        do(game, "add_company", name="A", cash=1000)
        do(game, "start_turn", company="A", force=True)
        do(game, "lay", at=ALT, tile="57")
        assert refused(game, "lay", at=HILL, tile="9") == ("partition",)
        do(game, "buy_private", buyer="A", private="Ferry")
        do(game, "lay", at=HILL, tile="9")

import json
import shutil

from engine.books.events import EVENT_TYPES
from engine.games.settlers.books import reports
from engine.play.session import Session
from tests.engine.games.settlers.table import MID, NE, NW, SE, SW, E, W, island
from tests.helpers import FIXTURES

HOME, FAR = (MID, E, SE), ((4, 0), (5, 0), (4, 1))
REGION = '[[zones]]\nkind = "region"\nname = "Mitte"\ncells = [[2, 2], [4, 4]]\n'


def test_the_set_up_goes_there_and_back_and_the_second_settlement_collects(play):
    game = play(island([(W, SW)]))
    assert game.refused("place", player="Bo", piece="settlement", at=HOME) == ["out-of-turn"]
    assert game.refused("place", piece="settlement", at=(MID, W, SW)) == ["river-in-set-up"]
    assert game.refused("roll") == game.refused("end_turn") == ["set-up"]
    game.do("place", piece="settlement", at=FAR)
    assert game.refused("place", piece="settlement", at=HOME) == ["set-up"]
    assert game.refused("place", piece="road", at=(MID, E)) == ["set-up-road"]
    game.do("place", piece="road", at=FAR[:2])
    assert game.refused("place", piece="settlement", at=((5, 1), *FAR[1:])) == ["distance"]
    for player, corner in (
        ("Bo", ((-1, 0), (0, 0), (-1, 1))),
        ("Bo", ((0, 4), (1, 4), (0, 5))),
        ("Ann", HOME),
    ):
        game.do("place", player=player, piece="settlement", at=corner)
        game.do("place", player=player, piece="road", at=corner[:2])
    assert game.fact("Ann", "hand") == {"wood": 1, "brick": 1, "wool": 1}
    assert game.session.state.turn == "Ann" and game.refused("end_turn") == ["roll-first"]


def test_a_forced_piece_is_free_and_leaves_the_turn_alone(play):
    game = play(island())
    game.give("Ann", "wood", "brick")
    game.put("Ann", *HOME)
    game.put("Ann", MID, E)
    game.put("Bo", *FAR, piece="city")
    assert game.session.state.turn == "Ann" and len(game.fact("Ann", "hand")) == 2
    assert [game.fact("Bo", key) for key in ("points", "settlements")] == [2, 0]


def test_the_robber_stops_only_its_own_hex(play):
    game = play(island()).begin(roll=7)
    game.put("Bo", *HOME)
    assert game.state.robber == (5, 3) and game.refused("end_turn") == ["robber-first"]
    assert game.refused("robber", at=(5, 3)) == ["robber-stays"]
    game.do("robber", at=MID)
    game.do("end_turn")
    game.do("roll", faces=[2, 3])
    assert game.fact("Bo", "hand") == {"brick": 1} and game.refused("roll") == ["one-roll"]


def test_a_short_bank_pays_nobody_unless_one_player_is_owed(play):
    game = play(island(), "Ann", "Bo", "Cy").begin(roll=0)
    game.put("Ann", *HOME, piece="city")
    game.put("Bo", MID, W, NW)
    game.give("Cy", "17 wood", "18 brick")
    game.do("roll", total=5)
    assert (game.fact("Ann", "hand"), game.fact("Bo", "hand")) == ({"brick": 1}, {})
    assert all(sum(held.values()) == 0 for held in game.session.state.ledger.balances.values())


def test_a_seven_halves_big_hands_and_the_history_keeps_the_cards_secret(play):
    game = play(island()).begin(roll=0)
    game.put("Bo", *HOME)
    game.give("Ann", "7 wool")
    game.give("Bo", "9 ore")
    game.do("roll", total=7)
    assert game.refused("robber", at=MID) == ["discard-first"]
    assert game.refused("discard", player="Bo", cards=["5 ore"]) == ["discard-count"]
    game.do("discard", player="Bo", cards=["4 ore"])
    game.do("robber", at=MID)
    assert game.fact("Ann", "hand") == {"wool": 7, "ore": 1}
    told = " ".join(map(game.session.tell, game.session.entries))
    told += reports.status(game.session.state, "Ann")
    assert "8 cards" in told and not {"ore", "wool"} & set(told.replace(".", " ").split())


def test_a_river_settlement_costs_more_ignores_distance_and_trades_at_three(play):
    game = play(island([(E, SE)])).begin()
    game.put("Ann", MID, E, NE)
    game.put("Ann", MID, E)
    game.put("Ann", MID, SE)
    game.give("Ann", "wood", "brick", "wool", "wheat")
    assert game.refused("place", piece="settlement", at=HOME) == ["cards-short"]
    game.give("Ann", "wood")
    game.do("place", piece="settlement", at=HOME)
    assert not game.fact("Ann", "hand") and game.fact("Ann", "rates")["ore"] == 3
    assert "distance" in game.refused("place", piece="settlement", at=(MID, SE, SW))
    game.give("Ann", "2 wheat", "3 ore")
    game.do("place", piece="city", at=HOME)
    assert game.fact("Ann", "points") == 3 and not game.fact("Ann", "hand")


def test_trades_go_at_the_best_rate_and_before_building(play):
    harbor = '[[edges]]\nkind = "harbor"\nname = "ore"\nbetween = [[[0, 0], [-1, 0]]]\n'
    game = play(island(more=harbor)).begin()
    game.put("Ann", (0, 0), (-1, 0), (-1, 1))
    game.give("Ann", "4 ore", "4 wool")
    game.give("Bo", "wheat")
    assert game.refused("trade", give=["3 wool"], get=["wood"]) == ["bank-rate"]
    game.do("trade", give=["2 ore", "4 wool"], get=["wood", "brick"])
    game.do("place", piece="road", at=((0, 0), (-1, 0)))
    deal = {"give": ["ore"], "get": ["wheat"], "with": "Bo"}
    assert game.refused("trade", **deal) == ["trade-first"]
    game.do("set_option", option="any_order", value=True)
    game.do("trade", **deal)
    assert game.fact("Ann", "hand") == {"wheat": 1, "ore": 1}


def buy(game, *cards):
    for card in cards:
        game.give("Ann", "wool", "wheat", "ore")
        game.do("buy_card", card=card)


def test_development_cards(play):
    game = play(island()).begin()
    game.put("Ann", *HOME)
    game.give("Bo", "3 ore")
    buy(game, "monopoly", "plenty", "road_building", "point", "knight", "knight", "knight")
    assert game.fact("Ann", "points") == 2
    assert game.session.game.books.reports.standing(game.session.state, "Ann") == "1 point"
    assert game.refused("play_card", card="knight") == ["card-not-held"]
    game.next_round()
    game.do("play_card", card="monopoly", take="ore")
    assert game.refused("play_card", card="knight") == ["one-card"]
    game.next_round()
    game.do("play_card", card="plenty", take=["wool", "ore"])
    game.next_round()
    game.do("play_card", card="road_building")
    game.do("place", piece="road", at=(MID, E))
    game.do("place", piece="road", at=(MID, SE))
    assert game.refused("place", piece="road", at=(E, SE)) == ["cards-short"]
    assert game.fact("Ann", "hand") == {"wool": 1, "ore": 4}
    for cell in (W, NW, W):
        game.next_round()
        game.do("play_card", card="knight")
        game.do("robber", at=cell)
    assert game.fact("Ann", "points") == 4
    game.do("set_option", option="scenario", value=True)
    assert game.fact("Ann", "points") == 2


def test_a_plant_makes_one_point_a_turn_unless_new_or_robbed(play):
    game = play(island(), scenario=True).begin()
    game.put("Ann", *HOME)
    buy(game, "knight")
    assert game.refused("build_plant", at=MID) == ["cards-short"]
    buy(game, "point", "plenty")
    assert game.refused("build_plant", at=W) == ["plant-unjoined"]
    game.do("build_plant", at=MID)
    assert game.fact("Ann", "development") == {"point": 1}
    assert game.refused("build_plant", at=MID, force=True) == []
    game.give("Ann", "9 wood")
    assert game.refused("use_plant") == ["plant-too-new"]
    game.next_round()
    game.do("robber", at=MID, force=True)
    assert game.refused("use_plant") == ["plant-robbed"]
    assert game.refused("bribe", cards=["2 wood"]) == ["bribe-count"]
    game.do("bribe", cards=["3 wood"])
    game.do("use_plant")
    assert game.refused("use_plant") == ["one-plant"]
    assert (game.fact("Ann", "points"), game.fact("Ann", "hand")) == (3, {"wood": 3})


def test_the_king_is_lost_on_a_tie_and_a_city_earns_no_second_chit(play):
    game = play(island(more=REGION))
    for player, corners in (
        ("Ann", [HOME, (MID, SW, W), (MID, NW, NE)]),
        ("Bo", [(MID, SE, SW), (MID, W, NW), (MID, NE, E)]),
    ):
        for corner in corners:
            game.put(player, *corner)
        assert game.fact("Ann", "points") == (4 if player == "Ann" else 3)
    game.put("Ann", *HOME, piece="city")
    game.put("Ann", *FAR)
    game.put("Bo", (4, 4), (5, 4), (4, 5))
    assert game.state.awards == {"King of Saxony": "Bo"} and game.fact("Ann", "king_chits") == 3


def test_a_country_is_no_historic_region(play):
    country = '[[zones]]\nkind = "country"\nname = "France"\ncells = [[4, 0]]\n'
    game = play(island(more=REGION + country))
    game.put("Ann", *FAR)
    game.put("Bo", *HOME)
    assert [game.fact(player, "king_chits") for player in ("Ann", "Bo")] == [0, 1]


def test_books_only_wins_on_ones_own_turn_and_has_no_money(play):
    game = play(None, scenario=True)
    game.do("count", player="Bo", what="city", change=2)
    game.do("count", player="Bo", what="settlement", change=3)
    game.do("count", player="Bo", what="longest_road", change=5)
    game.do("count", player="Bo", what="king_chit", change=7)
    assert game.refused("count", player="Bo", what="king_chit") == ["no-pieces"]
    assert game.fact("Bo", "points") == 10 and not game.state.winner
    assert "Bo won" in game.do("end_turn")
    assert game.refused("roll") == ["game-over"]
    assert game.refused("transfer", to="Bo", amount=1, **{"from": "bank"}) == []


def test_a_game_saved_in_format_1_with_every_kind_of_event_opens_whole(tmp_path):
    stories = json.loads((FIXTURES / "format-1-settlers.game.json").read_text("utf-8"))
    with Session(shutil.copy(FIXTURES / "format-1-settlers.game", tmp_path)) as game:
        kinds = {event.stored_as for entry in game.entries for event in entry.events}
        unused = {kind for kind in EVENT_TYPES if kind.startswith("settlers.")} - kinds
        assert unused == {"settlers.proposed", "settlers.declined"}  # format 2 brought them
        assert [game.tell(entry) for entry in game.entries] == stories
        ann = game.summary()["players"]["Ann"]
        assert [ann[key] for key in ("points", "longest_road", "won")] == [4, 5, True]


def test_a_win_is_seen_as_the_winners_turn_begins(play):
    game = play(island(), "Ann", "Bo", target_points=3).begin(roll=2).session
    assert game.do({"do": "count", "player": "Bo", "what": "point_card", "change": 3})
    assert not game.state.winner
    assert game.do({"do": "end_turn"}) and game.state.winner == "Bo"

import pytest

from engine.games.crayon.rails.planner import Planner
from engine.games.crayon.rails.rival_track import plans_for_hand
from engine.games.crayon.rails.trains import Driver
from engine.render.pack_up import pack_up_shapes
from tests.engine.games.crayon.table import CARDS, demands, row


@pytest.fixture
def game(seat):
    """Ann owns the line from West to Far, and her train stands in Mine."""
    game = seat(playing=True)
    game.lay("Ann", [*row(2, 19), *row(23, 28)])
    game.do("place_train", city="mine")
    return game


def reach(game):
    return {x for x, y in Driver(game.state, game.state.turn).reach() if y == 2}


def test_the_opening_rounds_are_for_building_only(seat):
    assert seat().rules("place_train", city="West") == ("opening-rounds",)


def test_a_train_moves_up_to_its_speed_and_major_cities_count(game):
    assert reach(game) == set(range(16)) - {6}
    game.do("move", path=row(6, 10))
    assert (
        game.refused("move", path=row(10, 16)).reason
        == "This is 6 mileposts; the train has 5 left this turn."
    )
    assert game.do("move", to="east") == "Ann moved 4 mileposts to East."
    assert game.rules("move", path=[[14, 2], [13, 1]]) == ("no-track",)


def test_a_turn_is_move_then_build(game):
    game.do("build", path=[[3, 2], [3, 1]])
    assert game.rules("move", path=row(6, 7)) == ("move-then-build",)


def test_a_train_reverses_only_in_a_city_or_by_giving_up_a_turn(game):
    game.do("move", path=[*row(6, 10), [9, 2]])
    assert game.rules("move", path=row(9, 10)) == ("reversing",)
    assert game.rules("reverse") == ("whole-turn",)
    game.round()
    game.do("reverse")
    assert game.state.turn == "Bo"
    game.do("end_turn")
    game.do("move", path=row(9, 10))


def test_undo_restores_a_trains_direction(game):
    game.do("move", path=row(6, 8))
    game.do("move", path=row(8, 9))
    game.session.undo()
    assert game.rules("move", path=row(8, 7)) == ("reversing",)


def test_a_city_that_is_a_ferrys_end_is_both(game):
    game.do("place_train", city="East", force=True)
    game.do("move", path=[*row(15, 19), [23, 2]])
    assert game.rules("move", path=row(23, 24)) == ("ferry",)
    assert game.rules("pick_up", load="Fish") == ("not-there",)
    game.round()
    assert max(reach(game)) == 23 + 5
    game.do("pick_up", load="Fish")
    game.do("move", path=[[23, 2], [19, 2]])
    assert reach(game) == set()
    game.round()
    assert min(reach(game)) == 19 - 5
    game.round()
    assert min(reach(game)) == 19 - 9


def test_a_rivals_track_costs_4_once_a_turn_set_aside_and_paid_at_its_end(game):
    game.do("end_turn")
    game.do("place_train", city="West")
    game.do("move", path=row(1, 2))
    game.do("move", path=row(2, 4))
    game.do("move", path=row(4, 6))
    game.do("transfer", **{"from": "Bo", "to": "bank", "amount": 46})
    assert "4 of Bo’s 4 are set aside" in game.refused("build", path=[[1, 1], [2, 1]]).reason
    game.do("end_turn")
    assert (game.cash("Ann"), game.cash("Bo")) == (54, 0)
    game.do("end_turn")
    assert game.rules("move", path=row(6, 7)) == ("overdraft",)


def test_loads_are_taken_in_or_through_a_city_while_chips_and_room_last(game):
    assert game.rules("pick_up", load="Wheat") == ("not-there",)
    game.do("move", path=row(6, 11))
    game.do("pick_up", load="coal")
    game.do("pick_up", load="Coal")
    assert game.rules("pick_up", load="Coal") == ("train-full", "no-chips")
    game.do("drop", load="Coal")
    game.do("pick_up", load="Wheat")
    game.do("drop", load="Wheat")
    assert game.rules("pick_up", load="Coal") == ("not-there",)  # Mine is behind Mill
    game.round()
    assert game.rules("drop", load="Coal") == ("not-there",)


def test_a_delivery_pays_returns_the_chip_and_replaces_the_card(game):
    best = max((d for d in game.state.demands_of("Ann") if d.load == "Coal"), key=lambda d: d.pay)
    assert game.rules("deliver", load="Coal") == ("not-aboard", "not-there")
    game.do("pick_up", load="Coal")
    game.do("move", to="West")
    game.do("deliver", load="Coal")
    assert game.cash("Ann") == 50 + best.pay and game.state.train("Ann").loads == ()
    assert len(game.state.hand("Ann")) == 3 and best.card not in game.state.hand("Ann")


def test_a_storm_halves_the_speed_or_what_is_left_and_ends_with_the_drawers_next_turn(game):
    game.do("event", kind="storm", cities=["Mill"], within=1)
    assert max(reach(game)) == 9 + 3  # three steps into it, then half of six
    game.do("move", path=row(6, 10))
    game.round()
    assert max(reach(game)) == 10 + 5 and game.state.active_events
    assert "“Storm” is over" in game.do("end_turn")


def test_snow_closes_named_terrain_in_its_area(game):
    game.lay("Ann", [[3, 2], [3, 3], [4, 4]])
    game.do("event", kind="snow", cities=["Mine"], within=4, closes=["mountain", "Alpine"])
    assert "weather" in game.rules("move", path=[*row(6, 3), [3, 3], [4, 4]])
    assert game.rules("build", path=row(4, 5, y=4)) == ("weather",)


def test_a_flood_erases_bridges_and_bars_new_ones_while_it_lasts(game):
    assert 'Did you mean "Ald"' in game.refused("event", kind="flood", river="Adl").reason
    game.do("event", kind="flood", river="ald", player="Bo")
    assert min(reach(game)) == 4 and game.state.majors["Ann"] == 2
    assert game.rules("build", path=row(3, 4)) == ("flood",)
    game.round()
    assert game.price(row(3, 4)) == 3


def test_strikes_stop_loading_in_an_area_or_close_a_players_track(game):
    game.do("event", kind="strike", cities=["Mill"], within=4)
    assert game.rules("pick_up", load="Coal") == ("strike",)
    game.do("event", kind="strike")
    assert game.rules("move", path=row(6, 7)) == ("strike",)


def test_a_derailment_costs_trains_nearby_a_turn_and_a_load(game):
    game.do("pick_up", load="Coal")
    game.do("end_turn")
    game.do("place_train", city="East")
    game.do("event", kind="derailment", cities=["Mill"], within=4)
    assert game.state.train("Ann").loads == ()
    assert [player.turns_to_miss for player in game.state.players.values()] == [1, 0]


def test_events_lie_among_the_cards_but_never_in_the_deal(seat):
    taxes = [
        ("event", {"number": 100 + n, "kind": "Tax", "brackets": [{"from": 0, "tax": 1}]})
        for n in range(30)
    ]
    game = seat(cards=CARDS + taxes, playing=True)
    assert game.cash("Bo") == 50 and len(game.state.hand("Bo")) == 3
    story = game.do("new_hand")
    assert 50 - game.cash("Bo") == story.count("Event:") > 0
    assert len(game.state.hand("Ann")) == 3 and game.state.turn == "Bo"
    for _ in range(4):
        story += game.do("new_hand")
    assert "reshuffled" in story


def test_a_printed_deck_is_entered_by_number(seat):
    game = seat(
        cards=[*CARDS, ("event", {"number": 99, "kind": "flood", "river": "Ald"})],
        printed_deck=True,
    )
    game.do("draw", card=7)
    assert game.rules("draw", card=7, player="Bo") == ("card-taken",)
    assert "Bridges over the Ald" in game.do("draw", card=99)
    assert game.state.hand("Ann") == ["7"] and "not known" in game.refused("draw", card=55).reason


def test_trains_move_on_the_app_while_track_is_drawn_on_paper(seat):
    game = seat(playing=True, track=False)
    game.do("place_train", city="Mine")
    assert len(Driver(game.state, "Ann").reach()) > 80
    assert game.rules("move", path=row(6, 16)) == ("speed",)


def test_the_planner_prices_only_what_is_still_to_build(seat):
    game = seat(playing=True)
    coal, fish, _ = game.state.demands_of("Ann")[:3]
    plan = Planner(game.state, "Ann").plan(coal)
    assert (plan.supplier, plan.cost, plan.profit) == ("Mine", 7, coal.pay - 7)  # round the river
    game.lay("Ann", row(16, 18))
    plan = Planner(game.state, "Ann").plan(fish)
    assert (plan.supplier, plan.to_build, plan.cost) == ("Haven", [((18, 2), (19, 2))], 6)
    game.lay("Bo", row(18, 19))
    assert Planner(game.state, "Ann").plan(fish).cost == 7


def test_a_train_not_yet_placed_is_planned_from_the_supplier(seat):
    game = seat(cards=[demands(n, ("East", "Coal", 20)) for n in range(1, 7)])
    plan = plans_for_hand(game.state, "Ann").popitem()[1]
    assert (plan.supplier, plan.cost, plan.turns) == ("Mine", game.price(plan.route), 2)
    assert plan.cost == 8 + 3  # from East round Mill to Mine, with no track from West


def test_a_full_city_is_planned_over_a_rivals_track_with_its_fees(seat):
    game = seat(playing=True, small_city_players=1)
    game.lay("Bo", [*row(2, 19), *row(23, 28)])
    game.do("place_train", city="West")
    plans = {d.load: plan for d, plan in plans_for_hand(game.state, "Ann").items()}
    assert (plans["Coal"].supplier, plans["Coal"].cost, plans["Coal"].fees) == ("Mine", 0, 4)
    assert plans["Coal"].profit == plans["Coal"].demand.pay - 4
    assert plans["Beer"].route[-2:] == [(19, 2), (23, 2)] and plans["Beer"].fees >= 8


def test_what_is_in_force_and_where_the_trains_stand_is_on_the_pack_up_sheet(game, qapp):
    game.do("pick_up", load="Coal")
    game.do("move", path=row(6, 7))
    game.do("borrow", amount=5, force=True)
    game.do("event", kind="storm", cities=["Far"], within=2)
    shapes = pack_up_shapes(game.session, "a4")
    sheet = " ".join(shape.text for shape in shapes if hasattr(shape, "text"))
    for words in (
        "train 9/2 · Coal",
        "owes $10",
        "Train 1 milepost east of Mine, at [7, 2], heading east",
        "8 mileposts left to move",
        "Fish to East $30",
        "Half speed within 2 of Far. Until Ann’s next turn ends.",
    ):
        assert words in sheet


def test_a_train_heads_for_a_far_city_turn_after_turn_and_takes_the_ferry(game):
    assert "out of reach" in game.refused("move", to="Far").reason
    stands = []
    for _ in range(3):
        game.do("move", towards="far")
        stands.append(game.state.train("Ann").at)
        assert game.refused("move", towards="Far").reason in (
            "Ann’s train has no mileposts left this turn.",
            "Ann’s train is in Far already.",
        )
        game.round()
    assert stands == [(15, 2), (23, 2), (28, 2)]


def test_towards_a_city_behind_it_a_train_first_goes_on_to_where_it_may_reverse(game):
    game.do("move", path=row(6, 8))
    game.round()
    game.do("move", towards="West")
    assert game.session.entries[-1].settled["path"] == [*row(8, 10), *row(9, 3)]


def test_towards_a_city_with_no_track_a_train_goes_to_the_railhead(seat):
    game = seat(playing=True)
    game.lay("Ann", row(2, 8))
    game.do("place_train", city="Mine")
    game.do("move", towards="East")
    assert game.state.train("Ann").at == (8, 2)
    assert game.refused("move", towards="East").reason == "No open track leads any nearer to East."


def test_towards_a_city_a_train_keeps_to_its_own_track_where_it_can(seat):
    game = seat(playing=True)
    game.lay("Bo", row(2, 14))
    game.lay("Ann", [[1, 1], *row(1, 15, y=0), [15, 1]])
    game.do("place_train", city="West")
    game.do("move", towards="East")
    assert game.state.train("Ann").at[1] == 0 and game.state.this_turn.owed == ()

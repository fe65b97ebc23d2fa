from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import pytest

from benchmarks.simple_bot import sensible_bot_wins
from engine.books.state import STOCK
from engine.games.crayon.books import events
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.playtest.bot import SensibleBot
from engine.games.crayon.playtest.survey import NOBODY, Survey
from engine.games.crayon.playtest.tours import TourFinder
from engine.games.crayon.playtest.way_costs import Outlook
from engine.games.crayon.rails.network import Network
from engine.playtest.match import Match
from engine.playtest.runner import play_game, result_of
from tests.engine.playtest.boards import clean, with_rules


def watched(match):
    """Bots for every seat, and a list of the actions that the referee accepted."""
    actions = []

    def do(action):
        outcome = match.do(action)
        actions.extend([action] * outcome.ok)
        return outcome

    return {name: SensibleBot(match.state, name, do) for name in match.state.seats}, actions


@cache
def long_games():
    played = []
    for seed in range(3):
        match = Match(with_rules(clean(), win_cash=150), 4, seed)
        bots, actions = watched(match)
        while not match.state.winner and match.state.round < 100:
            bots[match.state.turn].play_turn()
        played.append((match, actions))
    return played


def test_it_wins_by_the_rules_with_all_that_a_player_may_do():
    done = Counter(action.do for _, actions in long_games() for action in actions)
    seen = Counter(type(event) for match, _ in long_games() for event in match.events())
    assert all(match.state.winner for match, _ in long_games())
    assert not any(action.force for _, actions in long_games() for action in actions)
    assert done["upgrade"] >= 12 and 0 < done["new_hand"] < done["deliver"] / 3
    assert seen[events.FeeOwed] and seen[events.Happened]


def test_it_plans_deliveries_together_and_never_two_from_one_card():
    table = Match(clean(), 2, seed=1).state
    tours = TourFinder(Outlook(Survey(table), table.turn, (), 0.4, 0.5), cash=200).best()
    cards = [[stop.demand.card for stop in tour.stops if stop.delivers] for tour in tours]
    assert set(map(len, cards)) == {1, 2, 3} and len(cards[0]) > 1
    assert all(len(set(tour)) == len(tour) for tour in cards)


@pytest.mark.parametrize(("fee", "rides"), [(4, True), (100, False)])
def test_it_takes_a_rivals_track_only_where_that_is_cheaper_than_its_own(fee, rides):
    match = Match(with_rules(clean(), track_fee=fee), 3, seed=1)
    assert match.do({"do": "build", "path": [(x, 8) for x in range(19, 7, -1)]})
    outlook = Outlook(Survey(match.state), "Ben", (), 0.4, 0.9)
    outlook.survey_from(["Town 7"])
    leg = outlook.leg("Town 7", "Town 5")
    own = Outlook(Survey(Match(clean(), 2, seed=1).state), "Ben", (), 0.4, 0.9)
    own.survey_from(["Town 7"])
    alone = own.leg("Town 7", "Town 5")
    assert (leg.fees > 0, leg.track < alone.track) == (rides, rides)


@pytest.mark.parametrize("thrift", [0.5, 0.7, 0.9])
def test_no_fee_is_set_aside_where_there_is_no_rival(thrift):
    table = Match(clean(), 1, seed=1).state
    outlook, cities = (
        Outlook(Survey(table), "Ada", (), 0.4, thrift),
        [p.name for p in clean().places],
    )
    outlook.survey_from(cities)
    assert {outlook.leg(one, other).fees for one in cities for other in cities} == {0}


def test_estimates_are_close_to_the_ways_that_are_then_found():
    match = Match(clean(), 3, seed=1)
    bots, _ = watched(match)
    while match.state.round < 8:
        bots[match.state.turn].play_turn()
    events.TurnedRound("Ada").apply(match.state)  # estimates know no loop of track to turn on
    outlook, errors = Outlook(Survey(match.state), "Ada", (), 0.4, 0.5), []
    for place in clean().places:
        guess, ((way, leg),) = outlook.leg("", place.name), outlook.route([place.name])
        assert way[0] == match.state.train("Ada").at
        assert all(clean().grid.are_neighbours(*step) for step in pairwise(way))
        errors.append(abs(guess.worth - leg.worth))
    assert sum(errors) / len(errors) < 1.5


def test_a_way_out_of_a_dead_end_is_paid_for_once():
    outlook = Outlook(Survey(Match(clean(), 2, seed=1).state), "Ada", (), 0.4, 0.5)
    outlook.survey_from(["Town 1"])
    _, (_, there), (_, back) = outlook.route(["Town 1", "Town 0", "Town 1"])
    assert there.track > 0 == back.track


def test_estimates_are_taken_over_only_until_the_player_builds():
    match = Match(clean(), 2, seed=1)
    survey = Survey(match.state)
    earlier = Outlook(survey, "Ada", (), 0.4, 0.5)
    before = earlier.leg("Town 7", "Town 5")
    same = Outlook(survey, "Ada", (), 0.4, 0.5)
    same.follow(earlier)
    assert match.do({"do": "build", "path": [(x, 8) for x in range(19, 7, -1)]})
    later = Outlook(survey, "Ada", (), 0.4, 0.5)
    later.follow(same)
    assert same.sketch is earlier.sketch
    assert later.leg("Town 7", "Town 5").track == 0 < before.track


def test_the_survey_keeps_up_with_building_and_floods():
    match = Match(with_rules(clean(), medium_city_players=1), 3, seed=1)
    state, survey, (bots, _) = match.state, Survey(match.state), watched(match)

    def check():
        survey.update(network := Network(state))
        assert survey.closed == {name: set(network.closed_cells(name)) for name in state.seats}
        assert (survey.owners != NOBODY).sum() == 2 * len(state.track)
        for edge, owner in state.track.items():
            assert set(survey.owners[survey.atlas.both_ways(*edge)]) == {state.seats.index(owner)}

    while state.round < 8:
        bots[state.turn].play_turn()
        check()
    city, *_ = sorted(survey.closed["Ada"])
    events.WashedOut([[list(a), list(b)] for a, b in state.track if city in (a, b)]).apply(state)
    check()
    assert city not in survey.closed["Ada"]


def test_the_count_of_joined_cities_is_true_after_every_turn():
    match = Match(with_rules(clean(), win_cash=150), 3, seed=2)
    state, (bots, _), counts = match.state, watched(match), set()
    while not state.winner:
        bots[player := state.turn].play_turn()
        counts.add(count := len(Network(state).majors_joined(player)))
        assert state.majors.get(player, 0) == count
    assert counts >= {1, 2}


def test_it_builds_out_to_a_train_that_a_flood_has_stranded_on_a_rivals_track():
    match = Match(with_rules(clean(), opening_rounds=0), 2, seed=1)
    state, (bots, actions) = match.state, watched(match)
    assert match.do({"do": "build", "path": [(x, 8) for x in range(19, 13, -1)]})
    assert match.do({"do": "end_turn"}) and match.do({"do": "place_train", "city": "Town 6"})
    events.WashedOut([[[17, 8], [18, 8]]]).apply(state)
    assert Outlook(Survey(state), "Ben", (), 0.4, 0.5).route(["Town 7"]) is None
    bots["Ben"].play_turn()
    assert {action.do for action in actions} == {"build", "end_turn"}
    assert Outlook(Survey(state), "Ben", (), 0.4, 0.5).route(["Town 7"])


def test_a_way_has_every_cell_where_track_costs_nothing():
    board = with_rules(clean(), medium_city_cost=0, major_city_cost=0)
    board = replace(board, tables={**board.tables, "terrains": {".": {"cost": 0}}})
    outlook = Outlook(Survey(Match(board, 2, seed=1).state), "Ada", (), 0.4, 0.5)
    for one, other in permutations(["Town 0", "Town 1", "Town 11"], 2):
        _, (way, _) = outlook.route([one, other])
        assert all(board.grid.are_neighbours(*step) for step in pairwise(way))


def test_it_knows_neither_the_next_card_nor_a_rivals_hand():
    def opening(seed_of_the_rest, other_hand):
        match = Match(clean(), 2, seed=1)
        table = match.state
        table.seed = seed_of_the_rest
        if other_hand:
            stock = [card for card in table.cards_of(STOCK, DEMAND) if card.isdigit()][:3]
            for old, new in zip(table.hand("Ben"), stock, strict=True):
                table.holders[DEMAND] |= {old: STOCK, new: "Ben"}
        bots, actions = watched(match)
        while not any(action.do in ("deliver", "new_hand") for action in actions):
            bots["Ada"].play_turn() if table.turn == "Ada" else match.do({"do": "end_turn"})
        return actions[: [action.do for action in actions].index("deliver") + 1]

    assert opening(1, other_hand=False) == opening(99, other_hand=True)


def test_it_beats_the_simple_bot():
    assert sum(sensible_bot_wins(with_rules(clean(), win_cash=150), s) for s in range(10)) >= 8


@pytest.mark.parametrize("option", ["fast_game", "extra_card", "highest_starts", "printed_deck"])
def test_it_finishes_under_a_maps_own_options(option):
    assert result_of(play_game(with_rules(clean(), **{option: True}), 2, 1, 1)).winner is not None

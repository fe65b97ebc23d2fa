from collections import Counter
from functools import cache

import pytest

from benchmarks.simple_bot import sensible_bot_wins
from engine.books.state import STOCK
from engine.games.crayon.books import events
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.playtest.bot import SensibleBot
from engine.games.crayon.playtest.tours import TourFinder
from engine.games.crayon.playtest.way_costs import Outlook, Survey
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
    done = Counter(action["do"] for _, actions in long_games() for action in actions)
    seen = Counter(type(event) for match, _ in long_games() for event in match.events())
    assert all(match.state.winner for match, _ in long_games())
    assert not any("force" in action for _, actions in long_games() for action in actions)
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
        while not any(action["do"] in ("deliver", "new_hand") for action in actions):
            bots["Ada"].play_turn() if table.turn == "Ada" else match.do({"do": "end_turn"})
        return actions[: [action["do"] for action in actions].index("deliver") + 1]

    assert opening(1, other_hand=False) == opening(99, other_hand=True)


def test_it_beats_the_simple_bot():
    assert sum(sensible_bot_wins(with_rules(clean(), win_cash=150), s) for s in range(10)) >= 8


@pytest.mark.parametrize("option", ["fast_game", "extra_card", "highest_starts", "printed_deck"])
def test_it_finishes_under_a_maps_own_options(option):
    assert result_of(play_game(with_rules(clean(), **{option: True}), 2, 1, 1)).winner is not None

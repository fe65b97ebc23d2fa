from collections import Counter
from dataclasses import replace

import pytest

from engine.board.model import Card, Place
from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.editing import edits
from engine.formats.mapfile import load_map
from engine.games.crayon.balance import balance_of
from engine.games.crayon.cards import EVENT_FIELDS, EVENT_KINDS
from engine.games.crayon.cheapest_track import cheapest_line
from engine.games.crayon.deck_making import make_deck, topped_up
from engine.games.crayon.payoffs import demand_cards, reprice
from tests.engine.games.crayon.map_making.boards import random_board
from tests.helpers import board_of, plain, read, written


@pytest.fixture(scope="module")
def land():
    return random_board(3, 40, 30, places=36, ferries=2, letters="....mma", loads=17)


def demands(board):
    return [demand for card in demand_cards(board) for demand in card.fields["demands"]]


def problems(board, code):
    return [problem for problem in check_map(board) if problem.code == code]


def assert_lawful(board):
    for card in demand_cards(board):
        asked = card.fields["demands"]
        assert len({d["city"] for d in asked}) == len({d["load"] for d in asked}) == 3
        assert not [d for d in asked if d["load"] in board.place(d["city"]).fields.get("loads", ())]
    numbers = [card.fields["number"] for card in board.cards]
    assert len(set(numbers)) == len(numbers)


def locked(card, **changes):
    return replace(card, fields={**card.fields, "locked": True, **changes})


def test_payoffs_follow_the_line_from_the_cheapest_supplier(land):
    for demand in demands(make_deck(land, 20, 1)):
        suppliers = [place for place in land.places if demand["load"] in place.fields["loads"]]
        cost = min(cheapest_line(land, s, land.place(demand["city"])).cost for s in suppliers)
        assert demand["cost"] == cost
        assert abs(demand["pay"] - (0.719 * cost + 0.19)) <= 0.5 or (cost, demand["pay"]) == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_deck_is_even_lawful_and_mixed(land, seed):
    board = make_deck(land, 70, seed)
    assert_lawful(board)
    asked = demands(board)
    loads, cities = Counter(d["load"] for d in asked), Counter(d["city"] for d in asked)
    assert len(asked) == 210 and len(loads) == 17 and set(loads.values()) == {12, 13}
    weights = {p.name: {"small": 5, "medium": 9, "major": 12}.get(p.kind, 0) for p in land.places}
    for name, weight in weights.items():
        assert abs(cities[name] - 210 * weight / sum(weights.values())) < 1
    assert len({(d["city"], d["load"]) for d in asked}) == 210
    middle = sorted(d["cost"] for d in asked)[105]
    for card in demand_cards(board):
        costs = [d["cost"] for d in card.fields["demands"]]
        assert min(costs) < middle < max(costs)


def test_the_same_seed_gives_the_same_file_whatever_deck_was_there(land):
    first = written(make_deck(land, 30, 7))
    other = read(written(make_deck(land, 44, 8)))
    assert written(make_deck(other, 30, 7)) == first == written(make_deck(read(first), None, 7))
    assert written(make_deck(land, 30, 8)) != first


def test_locked_cards_stay_and_count_towards_the_shares(land):
    board = make_deck(land, 34, 1)
    kept = [*map(locked, board.cards[3:20:2]), locked(board.cards[-1]), Card("tickets")]
    again = make_deck(board.with_items(*kept), 34, 2)
    assert all(again.item(card.id) is card for card in kept)
    assert len(again.cards) == len(board.cards) + 1 and len(demand_cards(again)) == 34
    assert set(Counter(d["load"] for d in demands(again)).values()) == {6}
    assert_lawful(again.without([kept[-1].id]))
    with pytest.raises(BoardwrightError, match="9 demand cards are locked, more than the 8"):
        make_deck(again, 8, 1)


def test_events_are_of_every_kind_and_name_this_map(land):
    board = read(written(make_deck(land, 146, 1)))
    events = [card.fields for card in board.cards if card.deck == "event"]
    assert [event["number"] for event in events] == list(range(147, 167))
    assert {event["kind"] for event in events} == set(EVENT_KINDS)
    assert {event["river"] for event in events if event["kind"] == "flood"} == {"Ald", "Brue"}
    for event in events:
        assert set(event) <= {field.key for field in EVENT_FIELDS}
        assert all(land.place(city) and city in event["text"] for city in event.get("cities", ()))
        assert set(event.get("closes", ())) <= {"Mountain", "Alpine"}
    dry = make_deck(replace(land, edges=()), 40, 1)
    assert "flood" not in {card.fields.get("kind") for card in dry.cards}


@pytest.mark.parametrize("count", [1, 2, 25])
def test_where_shares_cannot_be_met_the_rules_of_a_card_still_are(count):
    cities = [
        Place(name, kind, (3 * i + 1, 1), fields={"loads": [name.lower()]})
        for i, (name, kind) in enumerate(zip("ABC", ("major", "small", "small"), strict=True))
    ]
    castaway = Place("D", "major", (12, 1), fields={"loads": ["d"]})
    board = make_deck(board_of(".........~~... " * 3, *cities, castaway), count, 1)
    assert_lawful(board)
    assert len(demands(board)) == 3 * count
    assert {d["city"] for d in demands(board)} == set("ABC")


def test_a_map_with_too_little_on_it_is_refused(board):
    with pytest.raises(BoardwrightError, match="3 cities on land and 2 loads"):
        make_deck(board, 10, 1)
    with pytest.raises(BoardwrightError, match="0 cities"):
        make_deck(plain(3, 3, letter="~"), None, 1)


def test_a_change_to_the_map_makes_payoffs_stale_and_the_fix_reprices_them():
    board = load_map("wend-isles")
    first, second = board.cards[:2]
    bonus = [{**d, "pay": d["pay"] + 10} for d in first.fields["demands"]]
    board = board.with_items(replace(first, fields={**first.fields, "demands": bonus}))
    board = board.with_items(second := locked(second))
    assert not check_map(board)
    assert not check_map(edits.rename(board, board.place("Skerry"), "Far Skerry"))
    hilly = board.with_grid(board.grid.replaced(".", "m"))
    (problem,) = check_map(hilly)
    assert (problem.code, problem.severity) == ("stale-payoff", "warning")
    fixed = problem.fix.apply(hilly)
    assert not check_map(read(written(fixed))) and fixed.cards[1] is second
    extra = [h.pay - round(0.719 * h.cost + 0.19) for h in balance_of(fixed).hauls]
    assert extra[:3] == [10] * 3 and max(extra[3:6]) < 0 and set(extra[6:]) == {0}


def test_typed_payoffs_are_never_stale_until_they_have_been_priced(board):
    def hilly(board):
        return board.with_grid(board.grid.replaced(".", "a"))

    assert not problems(hilly(board), "stale-payoff")
    priced = reprice(board)
    assert [(d["cost"], d["pay"]) for d in demands(priced)] == [(0, 1), (8, 6)]
    assert problems(hilly(priced), "stale-payoff")
    assert not problems(edits.delete(hilly(priced), [priced.place("Crown")]), "stale-payoff")


def test_an_event_of_an_unknown_kind_is_a_warning(board):
    odd = [Card("event", fields={"kind": kind}) for kind in ("flod", "dragons", "Snow", "")]
    slip, own = problems(board := board.with_items(*odd), "unknown-event")
    assert own.fix is None and "dragons" in own.message
    assert slip.fix.apply(board).item(odd[0].id).fields["kind"] == "flood"


def test_the_balance_counts_hauls_along_each_section():
    places = [
        Place("A", "small", (0, 0), fields={"loads": ["Coal"]}),
        Place("B", "small", (2, 0)),
        Place("C", "medium", (3, 0)),
    ]
    asked = [{"city": city, "load": "coal", "pay": 5} for city in ("B", "C", "Nowhere")]
    balance = balance_of(plain(4, 1, *places, Card("demand", fields={"demands": asked})))
    assert [haul.cost for haul in balance.hauls] == [4, 7] and balance.impossible == 1
    assert [balance.traffic[(x, 0), (x + 1, 0)] for x in range(3)] == [2, 2, 1]
    assert [share[:2] for share in balance.cities] == [("C", 1), ("B", 1), ("A", 0)]
    assert balance.loads == [("Coal", 3, 3.0)]


def test_topping_up_adds_a_new_city_and_load_and_changes_no_card(land):
    city = next(place for place in land.places if place.kind == "medium")
    before = make_deck(edits.delete(land, [city]), None, 1)
    assert not problems(before, "city-on-no-card") and not problems(land, "city-on-no-card")
    board = before.with_items(replace(city, fields={"loads": ["Amber"]}))
    (no_city,), (no_load,) = (problems(board, f"{n}-on-no-card") for n in ("city", "load"))
    assert city.name in no_city.message and no_city.cells == (city.at,)
    assert "Amber" in no_load.message
    after = no_city.fix.apply(board)
    assert after.cards[: len(before.cards)] == before.cards
    assert len(after.cards) - len(before.cards) < 25
    assert sum(d["city"] == city.name for d in demands(after)) >= 8
    assert sum(d["load"] == "Amber" for d in demands(after)) >= 12
    assert_lawful(after)
    assert topped_up(after) is after and not problems(after, "load-on-no-card")

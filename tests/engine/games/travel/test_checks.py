from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.board.model import Card, Link, Map, Place
from engine.components.checks import check_map
from engine.editing import edits, link_edits
from engine.games.travel import GAME
from engine.games.travel.fairness import most_players
from engine.games.travel.routes import FACES, routes_of
from engine.games.travel.whereabouts import whereabouts
from engine.geo.boxes import GeoBox
from engine.geo.earth import Earth, with_earth

ABOUT_DECKS = {"card-missing", "deck-too-small"}


def place(name, x, y, kind="city", **fields):
    return Place(name, kind, xy=(x, y), fields=fields)


def line(ends, kind="land", via=()):
    return Link(kind, tuple(ends), via)


def card(deck="destination", **fields):
    return Card(deck, fields=fields)


def made(*items):
    return Map("Test", "travel", sheet=(200, 200)).with_items(*items)


ROW = (place("A", 20, 20), place("B", 60, 20), place("C", 100, 20), line("AB"), line("BC"))


def faults(board):
    return [problem for problem in check_map(board) if problem.code not in ABOUT_DECKS]


def mended(board, code, *words):
    """The map has this one fault, and none after its fix."""
    (problem,) = faults(board)
    assert problem.code == code and all(word in problem.message for word in words)
    after = problem.fix.apply(board)
    assert not faults(after)
    return after


def test_a_small_map_without_cards_has_no_errors():
    assert {(p.code, p.severity) for p in check_map(made(*ROW))} == {
        (code, "warning") for code in ABOUT_DECKS
    }
    assert not check_map(GAME.furnish(made()))


def test_planes_reach_an_island_and_need_an_airport_to_come_back_to():
    island = made(*ROW, place("Isle", 50, 90))
    (problem,) = faults(island)
    assert "Isle cannot be reached" in problem.message and problem.spot == (50, 90)
    both = mended(problem.fix.apply(island), "unreachable", "Isle cannot be left")
    grounded = both.with_table("rules", {"dice_faces": ["bus"] * 6})
    assert [p.code for p in faults(grounded)] == ["unreachable"]


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from(["land", "sea"]))),
    st.sets(st.integers(0, 5)),
)
def test_unreachable_is_reported_just_when_the_dice_cannot_go_everywhere(lines, airports):
    places = [place(str(n), 20 + 20 * n, 20 + n * n * 4, airport=n in airports) for n in range(6)]
    board = made(*places, *(line((str(a), str(b)), kind) for a, b, kind in lines))

    def reached(start):
        seen = [start]
        for name in seen:
            seen += {e for f in FACES for e in routes_of(board).ways(name, f)} - set(seen)
        return len(seen)

    is_whole = all(reached(p.name) == 6 for p in places)
    assert is_whole == ("unreachable" not in {p.code for p in check_map(board)})


def test_crossing_lines_are_joined_at_a_stop():
    board = made(*ROW, place("D", 40, 5), place("E", 40, 60), line("DE"), line("EC"))
    after = mended(board, "links-cross", "land line A–B", "D–E")
    assert after.place("Stop 1").xy == (40, 20) and len(after.links) == 6


def test_a_line_through_a_place_calls_there():
    board = made(*ROW[:3], line("AC"), place("D", 60, 60), line("DC"), line("DB", "sea"))
    board = board.with_items(replace(ROW[1], xy=(60, 22)))
    after = mended(board, "line-through-place", "A–C", "through B")
    assert {link.ends for link in after.links} >= {("A", "B"), ("B", "C")}


def test_crowded_and_stray_places_are_moved():
    mended(made(*ROW, place("D", 100, 25), line("CD")), "places-crowded", "C and D", "5.0 mm")
    mended(made(*ROW, place("D", 300, 25), line("CD")), "place-in-sea", "D lies off the board")


@pytest.mark.parametrize(
    ("faulty", "code", "words"),
    [
        (card(place="A", question1="Why?"), "answer-missing", ["card A", "Why?"]),
        (card(title="A", answer2="So"), "question-missing", ["card A", "So"]),
        (card(title="Nowhere", question1="Q", answer1="A"), "unknown-place", ["Nowhere"]),
        (card(text="Lost"), "unknown-place", ["names no place"]),
        (card(place="B"), "card-blank", ["for B"]),
        (
            card("action", title="Oops", effect="rol_again"),
            "unknown-action",
            ["Oops", "roll_again"],
        ),
        (card("action", title="Ride", effect="move", by="camel"), "unknown-action", ["camel"]),
        (card("action", title="Idle"), "unknown-action", ["Idle has no effect"]),
    ],
)
def test_a_faulty_card_is_reported_by_name(faulty, code, words):
    (problem,) = faults(made(*ROW, faulty))
    assert problem.code == code and all(word in problem.message for word in words)


def test_an_action_card_with_only_a_text_is_for_the_players_to_carry_out():
    assert not faults(made(*ROW, card("action", title="Song", text="Sing one.")))


def test_a_card_follows_a_rename_by_place_or_title():
    deck = card(title="A"), card(place="A", title="a"), card(place="A", title="Old town")
    after = edits.rename(made(*ROW, *deck), ROW[0], "Z")
    assert [dict(c.fields) for c in after.cards] == [
        {"title": "Z"},
        {"place": "Z", "title": "Z"},
        {"place": "Z", "title": "Old town"},
    ]


TOWNS = {
    "Rome": (41.9, 12.5),
    "Naples": (40.85, 14.27),
    "Palermo": (38.12, 13.36),
    "Venice": (45.44, 12.33),
    "Milan": (45.46, 9.19),
    "Messina": (38.19, 15.55),
    "Bari": (41.12, 16.87),
    "Cosenza": (39.3, 16.25),
    "Nice": (43.7, 7.27),
    "Florence": (43.77, 11.25),
}


def italy(one, other, kind):
    earth, size = Earth.showing(GeoBox(6, 36, 19, 47.5), 300)
    ends = [place(name, *earth.to_board(*TOWNS[name])) for name in (one, other)]
    return with_earth(replace(made(*ends, line((one, other), kind)), sheet=size), earth)


def test_lines_keep_to_their_own_ground():
    assert not faults(italy("Rome", "Naples", "land"))
    assert not faults(italy("Naples", "Palermo", "sea"))
    ferry = mended(italy("Naples", "Palermo", "land"), "land-line-over-water", "Naples–Palermo")
    assert ferry.links[0].kind == "sea"
    assert mended(italy("Venice", "Milan", "sea"), "sea-line-over-land").links[0].kind == "land"
    assert mended(italy("Nice", "Florence", "land"), "land-line-over-water").links[0].via
    assert mended(italy("Naples", "Bari", "sea"), "sea-line-over-land")


@given(st.integers(0, 6), st.integers(0, 6))
def test_stops_spread_again_take_the_place_of_the_old(first, second):
    bent = line("AC", via=((60, 90),))
    board, stop = made(ROW[0], ROW[2], bent), GAME.place_kind("stop")
    for number in (first, second):
        board = link_edits.with_places_along(board, board.links[-1], stop, number)
    assert len(board.places) == second + 2 and len(board.links) == second + 1
    lengths = [link_edits.length(board.route(link)) for link in board.links]
    assert max(lengths) - min(lengths) < 3 and sum(lengths) == pytest.approx(161.2, abs=4)
    assert not faults(board)


@pytest.mark.parametrize(("cities", "wonders", "players"), [(5, 2, 2), (10, 3, 3), (20, 2, 2)])
def test_a_country_with_one_capital_gets_its_red_deck_in_one_click(cities, wonders, players):
    kinds = ["capital"] + ["city"] * cities + ["wonder"] * wonders
    board = made(*(place(f"P{n}", 8 * n + 5, 20, kind) for n, kind in enumerate(kinds)))
    (problem,) = [p for p in check_map(board) if p.code == "deck-too-small"]
    after = problem.fix.apply(board)
    assert most_players(after) == players and after.place("P1").kind == "capital"
    assert after.table("rules") == {"red_deck": "City", "blue_deck": "Town"}
    named = board.with_table("rules", {"red_deck": "Castle"})
    assert problem.fix.apply(named).table("rules") == {"red_deck": "Castle"}


def test_too_few_cities_to_share_get_no_fix():
    assert not any(p.fix for p in check_map(made(*ROW)) if p.code == "deck-too-small")


def test_a_stop_with_no_printed_name_is_told_by_its_neighbours():
    stops = place("x", 30, 40, "stop"), place("y", 50, 40, "stop")
    alone, named = place("z", 9, 9, "stop"), place("w", 9, 90, "stop", named=True)
    board = made(*ROW, *stops, alone, named, line("Ax"), line("xy"), line("yC"), line("wA"))
    assert whereabouts(board, "x") == "x (1 step from A, 2 steps from B)"
    assert [whereabouts(board, name) for name in "Azw"] == list("Azw")

"""The model-written tables, and what drafts make of them."""

import json
import math
import re
from collections import defaultdict
from pathlib import Path

import pytest
import shapely

from boardwright.cli import main
from engine.board import goods
from engine.games.travel.generating.card_facts import direction, km_between
from engine.generate import habitats
from engine.generate.invented.recipe import World
from engine.generate.request import Request, generate_map
from engine.geo import known_for
from engine.geo.boxes import GeoBox
from engine.geo.climate import CLIMATES
from engine.geo.layers import layer
from engine.geo.sights import all_sights
from engine.geo.towns import towns_in
from tests.engine.generate.test_generating import drafted, named
from tests.helpers import run, written

WORLD = GeoBox(-180, -90, 180, 90)


def sources(board):
    found = defaultdict(set)
    for place in board.places:
        for load in place.fields.get("loads", ()):
            found[load].add(place.name)
    return found


def destination_cards(board):
    return {c.fields["place"]: c.fields for c in board.cards if c.deck == "destination"}


def test_every_country_is_in_the_table_and_every_place_in_it_exists():
    table, provinces = known_for.table(), defaultdict(set)
    for town in towns_in(WORLD):
        provinces[town.country].add(town.province)
    assert set(provinces) <= set(table["countries"])
    for country, lines in table["provinces"].items():
        assert set(lines) <= provinces[country]
    for country, lines in table["regions"].items():
        features = [f for f in layer("provinces").features if f.country == country]
        assert set(lines) <= {region for feature in features for region in feature.within}
    for country, lines in table["towns"].items():
        found = known_for.of_towns(country)
        assert sorted(town.name for town in found) == sorted(key.split(", ")[0] for key in lines)


def test_every_good_has_a_coloured_picture_and_a_habitat():
    table = known_for.table()
    lines = list(table["countries"].values())
    for part in ("regions", "provinces", "towns"):
        lines += [line for country in table[part].values() for line in country.values()]
    for good in {*habitats.invented_goods(), *known_for.listed(",".join(lines))}:
        assert goods.find(good).is_colored, good
        assert all(set(h.climates) <= set(CLIMATES) for h in habitats.habitats_of(good)), good


def test_every_sight_lies_in_its_country():
    countries, sights = layer("countries"), all_sights()
    # The outlines give these to France and to Somaliland.
    drawn_as = {"GF": "France", "RE": "France", "SO": "Somaliland"}
    for code in {sight.country for sight in sights}:
        own = [f for f in countries.features if f.country == code or f.name == drawn_as.get(code)]
        outline = shapely.MultiPolygon(countries.parts_of(own))
        shapely.prepare(outline)
        for sight in (sight for sight in sights if sight.country == code):
            assert shapely.dwithin(outline, shapely.Point(sight.longitude, sight.latitude), 0.12), (
                sight
            )
    assert len({(sight.country, sight.name) for sight in sights}) == len(sights)


def test_cities_supply_what_they_are_known_for_under_pictures_that_differ():
    found = sources(drafted("crayon", "Italy"))
    assert "Milan" in found["Fashion"] and "Turin" in found["Cars"]
    assert {"Wine", "Olives", "Cheese", "Pasta"} <= set(found)
    assert len({goods.find(load).name for load in found}) == len(found) <= 42


def test_a_state_has_its_own_crops_and_nothing_from_a_warmer_climate_or_the_sea():
    found = sources(drafted("crayon", "Ohio", size=0.5))
    assert {"Corn", "Soybeans", "Steel"} <= set(found)
    assert not {"Oranges", "Olives", "Rice", "Gold", "Seafood", "Imports"} & set(found)


def test_a_country_with_no_coast_has_no_goods_of_the_sea():
    grounds = {
        habitats.habitats_of(load.lower())[0].ground
        for load in sources(drafted("crayon", "Hungary"))
    }
    assert not grounds & {"coast", "harbour"}


def test_green_cards_are_sights_that_people_travel_to():
    assert {"Pompeii", "Mount Etna", "Leaning Tower of Pisa"} <= named(
        drafted("travel", "Italy"), "wonder"
    )


@pytest.mark.parametrize("where", ["Italy", "Hungary", "Chile"])
def test_every_card_has_a_text_and_two_questions_that_offer_their_answers(where):
    for card in destination_cards(drafted("travel", where)).values():
        assert card["text"].endswith(".") and card["question1"] != card["question2"]
        for number in "12":
            choices = re.split(", | or ", card[f"question{number}"].split(": ")[1][:-1])
            assert choices.count(card[f"answer{number}"]) == 1 and len(choices) > 1


def test_the_answers_are_right():
    board = drafted("travel", "Italy")
    cards = destination_cards(board)
    waters = {"Rome": "Tiber", "Turin": "Po", "Naples": "Tyrrhenian Sea", "Bari": "Adriatic Sea"}
    for name, water in waters.items():
        assert water in (cards[name]["answer1"], cards[name]["answer2"])
    asked = [(n, c[f"question{k}"], c[f"answer{k}"]) for n, c in cards.items() for k in "12"]
    nearest = [row for row in asked if row[1].startswith("Which town")]
    assert nearest
    for name, question, answer in nearest:
        here, choices = board.place(name).xy, re.split(", | or ", question.split(": ")[1][:-1])
        assert answer == min(choices, key=lambda town: math.dist(here, board.place(town).xy))


def test_distances_and_directions_hold_across_the_180th_meridian():
    suva, apia = (-18.14, 178.44), (-13.83, -171.77)
    assert km_between(suva, apia) == pytest.approx(1150, abs=10)
    assert (direction(suva, apia), direction(apia, suva)) == ("north-east", "south-west")


@pytest.mark.parametrize(
    ("where", "neighbours"),
    [
        ("Ohio", {"Pittsburgh", "Detroit", "Indianapolis"}),
        ("Hungary", {"Vienna", "Belgrade", "Zagreb"}),
        ("5,45,11,48", {"Lyon", "Munich", "Genoa"}),
    ],
)
def test_off_boards_are_the_large_neighbours(where, neighbours):
    board = drafted("18xx", where)
    red = {d.at: d.fields["track"] for d in board.hexes if d.fields.get("color") == "red"}
    assert neighbours <= {place.name for place in board.places if place.at in red}
    assert all("path=" in track for track in red.values())


def test_an_18xx_draft_starts_with_privates_of_which_one_brings_a_share():
    board = drafted("18xx", "Hungary")
    Path("map.toml").write_text(written(board), "utf-8")
    assert main(["game", "new", "a.game", "--map", "map.toml", "--players", "Ann,Bo,Cy"]) == 0
    lines = b"buy private ann bank 150\npay privates\n"
    assert run("game", "do", "a.game", "--typed", stdin=lines).returncode == 0
    shown = json.loads(run("game", "show", "a.game", "--json").stdout)
    assert shown["players"]["Ann"]["cash"] == 800 - 150 + 20
    assert sum(shown["players"]["Ann"]["shares"].values()) > 0


def test_an_invented_world_has_goods_of_its_climate_and_written_cards():
    cold, tropical = (
        set(sources(generate_map(Request("crayon", world=World(climate=climate), size=0.4))))
        for climate in ("cold", "tropical")
    )
    hot = {"Bananas", "Cocoa", "Coffee", "Sugar cane", "Spices", "Rubber", "Coconuts"}
    assert hot & tropical and not hot & cold and "Furs" not in tropical
    cards = destination_cards(generate_map(Request("travel", world=World(), size=0.4)))
    assert all(card["text"] and card["answer2"] for card in cards.values())

import json
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import networkx
import pytest
import shapely

import boardwright
from boardwright.cli import main
from engine.board import chains
from engine.core.errors import BoardwrightError
from engine.editing.placing import look_up, place_for
from engine.games.rails18xx.position import position_of
from engine.games.settlers import land, yields
from engine.generate.request import Request, generate_draft, generate_map
from engine.geo.earth import earth_of
from engine.plugin.registry import game_named
from tests.helpers import ROOT, read

GAMES = ("crayon", "travel", "18xx", "settlers")
ACROSS_180 = "165,-48,-175,-34"


@cache
def drafted(game, where, **settings):
    """As it is read back from its file."""
    place = {"bbox" if where[0] in "-0123456789" else "region": where}
    return read(generate_draft(Request(game, **place, **settings)).text)


def named(board, *kinds):
    return {place.name for place in board.places if place.kind in kinds}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("where", ["Italy", "Hungary", "Chile", ACROSS_180])
def test_a_draft_has_no_problems(game, where):
    board = drafted(game, where)
    assert board.places and earth_of(board)
    assert not boardwright.check_map(board)


def test_crayon_italy_has_its_cities_its_alps_and_its_ferries():
    board = drafted("crayon", "Italy")
    assert {"Rome", "Milan", "Naples", "Palermo"} <= named(board, "major")
    assert {"Bologna", "Venice"} <= named(board, "medium", "small")
    cities = [place for place in board.places if place.kind != "port"]
    assert min(board.grid.distance(a.at, b.at) for a, b in combinations(cities, 2)) >= 2
    assert all(city.fields["loads"] for city in cities)

    def ground(latitude, longitude):
        return board.grid.cell_at(earth_of(board).to_board(latitude, longitude))

    gran_paradiso, po_valley, adriatic, bosnia = (45.5, 7.3), (45.1, 10.6), (43, 15), (44, 18)
    spots = gran_paradiso, po_valley, adriatic, bosnia
    assert "".join(board.grid.terrain(ground(*spot)) for spot in spots) == "a.~-"
    sardinia = board.grid.patch(ground(40, 9), ".mas")
    assert sum(any(board.place(e).at in sardinia for e in f.ends) for f in board.links) >= 2
    decks = Counter(card.deck for card in board.cards)
    assert decks["demand"] > 60 and decks["event"] > 5


def test_four_players_can_each_join_the_major_cities_of_an_archipelago():
    board = drafted("crayon", "Philippines")
    grid, majors = board.grid, [place.at for place in board.places if place.kind == "major"]
    node = {cell: cell for cell in grid.cells() if grid.is_land(cell)}
    node |= {cell: major for major in majors for cell in grid.neighbours(major) if cell in node}
    room = Counter((node[a], node[b]) for a in node for b in grid.neighbours(a) if b in node)
    for ferry in board.links:
        one, other = (board.place(end).at for end in ferry.ends)
        room.update([(one, other), (other, one)] * 2)
    ways = networkx.DiGraph((a, b, {"capacity": n}) for (a, b), n in room.items() if a != b)
    assert min(networkx.maximum_flow_value(ways, majors[0], m) for m in majors[1:]) >= 4


def test_countries_are_marked_only_where_there_are_several():
    assert not drafted("crayon", "Nepal").zones
    assert {zone.name for zone in drafted("crayon", "Iberia").zones} == {"Spain", "Portugal"}


def test_a_river_is_one_chain_that_ends_in_the_sea_or_in_another():
    board = drafted("crayon", "Italy")
    grid, rivers = board.grid, {c.name: c.edges for c in board.edges if c.kind == "river"}
    assert all(len(chains.pieces(grid, edges)) == 1 for edges in rivers.values())
    for name in ("Po", "Tiber", "Adige"):
        ends = chains.loose_ends(grid, rivers[name])
        assert any(grid.terrain(cell) == "~" for end in ends for cell in grid.cells_around(end))
    (po,), (ticino,) = (chains.pieces(grid, rivers[name]) for name in ("Po", "Ticino"))
    assert len(po & ticino) == 1


def test_travel_lines_meet_only_at_places_and_every_destination_has_a_card():
    board = drafted("travel", "Italy")
    assert {link.kind for link in board.links} == {"land", "sea"}
    lines = [shapely.LineString(board.route(link)) for link in board.links]
    assert shapely.MultiLineString(lines).is_simple
    cards = {card.fields["place"] for card in board.cards if card.deck == "destination"}
    assert cards == named(board, "capital", "city", "wonder")
    assert board.place("Rome").fields["airport"] and board.table("rules")["red_deck"] == "City"


def test_a_travel_board_with_no_sea_line_has_no_ship_on_its_dice():
    assert "ship" not in drafted("travel", "Czechia").table("rules")["dice_faces"]


def test_a_neighbours_border_town_is_not_taken_for_the_regions_own():
    board = drafted("travel", "Switzerland")
    towns = named(board, "capital", "city")
    countries = {c.fields["country"] for c in board.cards if c.fields.get("place") in towns}
    assert countries == {"Switzerland"}


def test_an_18xx_draft_has_borders_exits_a_ferry_and_companies():
    board = drafted("18xx", "Benelux")
    assert {"Netherlands", "Belgium"} <= {zone.name for zone in board.zones}
    assert {course.kind for course in board.edges} == {"river", "border"}
    assert any(detail.fields.get("color") == "red" for detail in board.hexes)
    homes = [tuple(company.fields["home"]) for company in board.listed("companies")]
    assert len(homes) == 8 and all(position_of(board).at(home).track.cities for home in homes)
    assert any(d.fields.get("color") == "blue" for d in drafted("18xx", "Italy").hexes)


def test_settlers_has_the_usual_mix_with_its_ore_in_the_mountains():
    board = drafted("settlers", "Italy")
    resources = yields.resource_hexes(board)
    assert all(land.number_at(board, cell) for cell in resources)
    counts = Counter(resources.values())
    assert len(counts) == 5 and max(counts.values()) <= 1.5 * min(counts.values())
    aosta = board.grid.cell_at(earth_of(board).to_board(45.7, 7.6))
    assert resources[aosta] in ("ore", "brick")


@pytest.mark.parametrize("game", GAMES)
def test_a_town_that_is_added_by_name_lands_where_it_belongs(game):
    board = drafted(game, "Italy")
    place = place_for(board, look_up(board, "Spoleto"), game_named(game).places[0])
    board = board.with_items(place)
    near = 1.3 * earth_of(board).km_per_mm * (board.grid.size_mm if board.grid else 1) / 111
    assert earth_of(board).to_globe(board.position(place)) == pytest.approx(
        (42.74, 12.74), abs=near
    )
    # The towns that were drafted still agree with the Earth, however the board was trimmed.
    rome = earth_of(board).to_globe(board.position(board.place("Rome")))
    assert rome == pytest.approx((41.89, 12.51), abs=1.5 * near)


@pytest.mark.parametrize("game", GAMES)
def test_size_cities_and_seed_each_change_the_draft(game):
    usual, small = drafted(game, "Hungary"), drafted(game, "Hungary", size=0.5, cities=12)
    assert 0.4 < small.size[0] * small.size[1] / (usual.size[0] * usual.size[1]) < 0.8
    most = 16 if game == "18xx" else 12  # its off-board areas have names too
    assert 10 <= sum(place.kind not in ("stop", "port") for place in small.places) <= most
    assert drafted(game, "Hungary", size=0.5, cities=12, seed=2) != small


def test_the_same_seed_gives_the_same_file_in_any_process():
    script = (
        "from engine.generate.request import *\n"
        f"for g in {GAMES}: print(ascii(generate_draft(Request(g, '', '8,53,17,60', 1, 0.5))))"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    )
    assert first == second and first.count(b"Copenhagen") > 4


def test_the_command_writes_a_map_and_answers_as_info_does(capsys):
    assert (
        main(["generate", "--game", "18xx", "--bbox", "-11,51,-5,56", "-o", "a.toml", "--json"])
        == 0
    )
    made = json.loads(capsys.readouterr().out)
    assert main(["info", "a.toml", "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() <= made.items()
    assert boardwright.load_map("a.toml").place("Dublin")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("where", "said"),
    [
        ("--bbox=-40,20,-30,30", "is open sea. Move it onto land"),
        ("--bbox=-45,72,-35,77", "too few towns.*Try"),
        ("--region=Monaco", "too small for the data.*Try a box"),
        ("--bbox=10,50,5,45", "backwards.*Try 5,45,10,50"),
        ("--region=Narnia", 'No region is called "Narnia"'),
        ("--region=Georgia", "more than one place. Try .*Georgia, United States"),
    ],
)
def test_bad_input_says_what_to_try_and_writes_nothing(game, where, said, capsys):
    assert main(["generate", "--game", game, where, "-o", "a.toml"]) == 2
    assert re.search(said, capsys.readouterr().err) and not Path("a.toml").exists()


@pytest.mark.parametrize("settings", [{"size": 0}, {"size": float("nan")}, {"cities": 2}])
def test_a_setting_out_of_range_is_refused(settings):
    with pytest.raises(BoardwrightError, match=r"(?i)size|cities"):
        generate_map(Request("crayon", "Hungary", **settings))


@pytest.mark.parametrize("where", [{"region": "Monaco"}, {"bbox": "5,22,7,24"}])
def test_the_box_that_a_refusal_offers_makes_a_game(where):
    with pytest.raises(BoardwrightError) as refusal:
        generate_map(Request("crayon", **where))
    offered = str(refusal.value).split()[-1].removesuffix(".")
    assert len(drafted("crayon", offered).places) >= 10

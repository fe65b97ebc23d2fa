"""What somebody who lives there would look for in a draft."""

import pytest

import boardwright
from engine.board import chains
from engine.board.hexes import edge_of
from engine.core.errors import BoardwrightError
from engine.generate.named_rivers import river_named
from engine.generate.request import Request, generate_draft
from engine.geo.earth import earth_of
from engine.geo.regions import find_region
from tests.engine.generate.test_generating import drafted, named
from tests.helpers import ROOT, read

CITY = ("major", "medium", "small")


def cell_of(board, latitude, longitude):
    return board.grid.cell_at(earth_of(board).to_board(latitude, longitude))


def dry_shod_from(board, start):
    """The cells that track can reach without paying for an inlet."""
    inlets = {edge for course in board.edges if course.kind == "inlet" for edge in course.edges}
    reached, waiting = {start}, [start]
    for cell in waiting:
        for near in filter(board.grid.is_land, board.grid.neighbours(cell)):
            if near not in reached and edge_of(cell, near) not in inlets:
                reached.add(near)
                waiting.append(near)
    return reached


def ferries(board):
    return {frozenset(link.ends) for link in board.links}


def test_japan_is_turned_and_has_its_great_cities_even_side_by_side():
    board = drafted("crayon", "Japan")
    assert {"Tokyo", "Osaka", "Nagoya"} <= named(board, "major")
    assert {"Yokohama", "Kobe", "Kyoto"} <= named(board, "medium")
    assert not {"Kawasaki", "Sakai"} & named(board, *CITY)
    assert earth_of(board).angle <= -15 and not earth_of(drafted("crayon", "Italy")).angle
    assert board.grid.distance(board.place("Sendai").at, cell_of(board, 38.27, 140.87)) <= 1
    assert {"Shinano", "Kitakami", "Kiso"} <= {course.name for course in board.edges}


def test_a_conurbation_takes_the_name_of_its_chief_city_and_not_its_largest():
    board = drafted("crayon", "-106,18,-98,23", size=0.5)
    assert {"Mexico City", "Guadalajara"} <= named(board, "major") and not board.place("Zapopan")


def test_a_border_town_goes_with_its_own_country():
    board = drafted("crayon", "Estonia", size=0.5)
    assert board.place("Narva") and not board.place("Pechory")


def test_ferries_run_between_their_real_ports_and_reach_small_islands():
    board = drafted("crayon", "Greece")
    assert {frozenset(("Igoumenítsa", "Corfu")), frozenset(("Kos", "Ródos"))} <= ferries(board)
    assert any("Piraeus" in ferry for ferry in ferries(board))
    assert "Athens" in named(board, "major") and not boardwright.check_map(board)


@pytest.mark.parametrize("source", ["drafted", "bundled"])
def test_europe_and_asia_are_parted_by_water(source):
    bundled = source == "bundled"
    board = (
        boardwright.load_map(ROOT / "maps/anatolia.toml")
        if bundled
        else drafted("crayon", "Turkey")
    )
    thrace = dry_shod_from(board, board.place("Edirne").at)
    assert board.place("Tekirdağ").at in thrace and board.place("Ankara").at not in thrace


def test_the_islands_of_fennoscandia_are_islands():
    board = boardwright.load_map(ROOT / "maps/fennoscandia.toml")
    mainland = dry_shod_from(board, board.place("Stockholm").at)
    for island in (
        cell_of(board, 69.3, 17.4),
        cell_of(board, 68.6, 15.9),
        cell_of(board, 56.7, 16.7),
    ):
        assert board.grid.is_land(island) and island not in mainland


def test_regions_are_joined_by_the_word_and_unless_it_is_part_of_a_name():
    assert find_region("Britain and Ireland").box.west < -10
    assert find_region("Trinidad and Tobago").box.north < 12


def test_a_draft_has_just_the_cities_that_are_ticked():
    first = generate_draft(Request("crayon", "Hungary", size=0.5))
    full_names = {choice.name: choice.full_name for choice in first.choices}
    kinds = {choice.name: choice.kind for choice in first.choices if choice.kind}
    assert kinds == {place.name: place.kind for place in read(first.text).places}
    del kinds["Győr"]
    kinds |= {"Hatvan": "small", "Eger": "medium"}
    ticked = tuple((full_names[name], kind) for name, kind in kinds.items())
    second = generate_draft(Request("crayon", "Hungary", size=0.5, ticked=ticked))
    assert kinds == {place.name: place.kind for place in read(second.text).places}
    with pytest.raises(BoardwrightError, match=r"needs 10 cities.*make 4.*Tick more"):
        generate_draft(Request("crayon", "Hungary", size=0.5, ticked=ticked[:4]))


@pytest.mark.parametrize("game", ["travel", "18xx", "settlers"])
def test_every_game_takes_the_ticks(game):
    choices = generate_draft(Request(game, "Hungary", size=0.5)).choices
    *kept, dropped = (choice for choice in choices if choice.kind)
    ticked = tuple((choice.full_name, choice.kind) for choice in kept)
    again = generate_draft(Request(game, "Hungary", size=0.5, ticked=ticked))
    assert [choice for choice in again.choices if choice.kind] == kept
    place = read(again.text).place(dropped.name)
    assert not place or place.kind in ("stop", "wonder")


@pytest.mark.parametrize(("typed", "name"), [("river arno", "Arno"), ("Tevere", "Tiber")])
def test_a_river_is_added_by_its_name_once(typed, name):
    board = drafted("crayon", "Italy")
    with pytest.raises(BoardwrightError, match=f'already has a river called "{name}"'):
        river_named(board, typed)
    bare = board.without(course.id for course in board.edges if course.name == name)
    river = river_named(bare, typed)
    assert river.name == name and len(chains.pieces(board.grid, river.edges)) == 1
    ends = chains.loose_ends(board.grid, river.edges)
    assert any(board.grid.terrain(c) == "~" for end in ends for c in board.grid.cells_around(end))
    with pytest.raises(BoardwrightError, match='Did you mean "River Adige"'):
        river_named(bare, "River Adije")

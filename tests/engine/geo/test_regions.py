import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import BoardwrightError
from engine.geo.boxes import GeoBox, read_box
from engine.geo.earth import Earth
from engine.geo.layers import Layer
from engine.geo.regions import find_region
from engine.geo.spelling import UnclearName
from tests.helpers import ROOT


@pytest.mark.parametrize(
    ("name", "box"),
    [
        ("france", (-5, 41.4, 9.6, 51.1)),  # with Corsica, and without Guiana
        ("Japan", (129, 30.5, 146, 45.5)),  # a chain of islets does not lead on to Okinawa
        ("Georgia, USA", (-85.6, 30.4, -80.8, 35)),
        ("Spain + Portugal", (-9.5, 36, 4.3, 43.8)),
        ("the  netherlands", (3.3, 50.7, 7.2, 53.5)),
        ("Fiji", (177, -19.2, 180.5, -16.1)),
    ],
)
def test_a_name_gives_the_part_that_belongs_on_one_map(name, box):
    assert find_region(name).box == pytest.approx(box, abs=1.2)


@pytest.mark.parametrize("name", ["Georgia", "Congo", "Icelend", "Lyon"])
def test_each_choice_offered_for_an_unclear_name_is_understood(name):
    with pytest.raises(UnclearName) as refusal:
        find_region(name)
    boxes = [find_region(choice).box for choice in refusal.value.choices]
    assert boxes and len(set(boxes)) == len(boxes)


@pytest.mark.parametrize("text", ["170,-20,-175,-10", "170 -20 185 -10", "[170; −20; −175; −10]"])
def test_a_box_runs_on_across_the_180th_meridian(text):
    assert read_box(text) == (170, -20, 185, -10)


@pytest.mark.parametrize("text", ["", "1,2,3", "a,b,c,d", "nan,0,1,1", "0,0,inf,1", "0,95,1,96"])
def test_what_is_no_box_is_refused(text):
    with pytest.raises(BoardwrightError, match="west,south,east,north"):
        read_box(text)


@given(st.floats(-180, 180), st.floats(-85, 45), st.floats(1, 150), st.floats(1, 40))
def test_a_point_on_the_board_leads_back_to_its_place(west, south, width, height):
    earth, _ = Earth.showing(GeoBox(west, south, west + width, south + height), 500)
    north, east = south + height / 3, west + width / 3
    found = earth.to_globe(earth.to_board(north, east))
    assert (found[0], (found[1] - east + 180) % 360) == pytest.approx((north, 180), abs=1e-4)


def test_a_board_of_one_pole_does_not_hold_the_other():
    earth, size = Earth.showing(GeoBox(-180, 60, 180, 90), 500)
    assert earth.box_under((0, 0, *size)).south > 40


def test_the_bundled_data_is_under_25_megabytes():
    assert sum(path.stat().st_size for path in (ROOT / "resources/geo").iterdir()) < 25e6


def test_rivers_have_the_letters_that_their_source_lost():
    names = {river.name for river in Layer("rivers").features}
    assert {"Saône", "Lule älv", "Syr Darya"} <= names and not {"Sane", "Lule lv"} & names

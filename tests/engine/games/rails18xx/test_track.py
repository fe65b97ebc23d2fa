"""The tile notation."""

import pytest

from engine.games.rails18xx.track import NODE, Path, TrackError, parse

ZURICH = (
    "city=revenue:30,slots:2,loc:0.5;path=a:0,b:_0;path=a:3,b:_0,terminal:1;label=Z;icon=image:x"
)


def test_parts_are_read_and_all_are_kept():
    track = parse(ZURICH)
    assert track.paths == (Path(0, NODE), Path(3, NODE, True))
    assert (track.nodes[0].slots, track.labels, str(track)) == (2, ("Z",), ZURICH)
    assert parse(" City = Revenue: 30 ; path = a: 0, b: _0 ;").paths == (Path(0, NODE),)


def test_turning_moves_sides_and_six_turns_come_home():
    track = parse(ZURICH)
    assert (track.rotated(4).exits, track.rotated(4).nodes[0].loc) == ({4, 1}, 4.5)
    assert track.rotated(4).rotated(2) == track


def test_revenue_takes_the_latest_earlier_phase():
    node = parse("offboard=revenue:yellow_20|brown_40|grey_50|diesel_100").nodes[0]
    assert [node.revenue(phase) for phase in ("green", "brown", "gray")] == [20, 40, 50]
    assert node.revenue("green", diesel=True) == 100


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("city=slots:2", "part 1.*revenue is missing"),
        ("town=revenue:10;path=a:0,b:_1", "part 2.*_0 to _0"),
        ("path=a:2,b:2", "both ends are the same"),
        ("city=revenue:-5", "whole number"),
        ("city=revenue:yelow_20", 'Did you mean "yellow"'),
        ("citty=revenue:20", 'Did you mean "city="'),
        ("city=revenue:20,path=a:0,b:_0", "Put a ; between"),
    ],
)
def test_a_fault_names_its_part(notation, message):
    with pytest.raises(TrackError, match=message):
        parse(notation)


def test_what_would_change_a_route_is_reported():
    for notation in ("path=a:0,b:3,lanes:2", "town=revenue:10,visit_cost:2", "halt=symbol:x"):
        assert parse(notation).unsupported
    assert not parse("path=a:0,b:3,lanes:1,terminal:2,track:dual;frame=color:red").unsupported

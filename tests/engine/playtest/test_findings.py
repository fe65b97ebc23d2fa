from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

import boardwright
from engine.board.model import Link, Place
from engine.playtest import comparison, significance
from engine.playtest.playtester import Result
from engine.playtest.report import report_on
from tests.engine.playtest.boards import WALLED, clean, overpaid, played, walled, with_rules


@cache
def report_of(board_maker):
    return report_on(played(board_maker(), 16))


def found(report):
    return [(finding.code, finding.subject) for finding in report.findings]


def test_the_clean_twin_has_no_finding():
    assert found(report_of(clean)) == [] and report_of(clean).unfinished == []


@pytest.mark.parametrize(
    ("flawed", "finding", "advice"),
    [
        (overpaid, ("load-overpaid", "Wine"), "Cut the payoffs of Wine by 50%"),
        (walled, ("city-walled", WALLED), f"Clear a pass to {WALLED}"),
    ],
)
def test_a_planted_flaw_is_found_alone_and_its_fix_ends_it(flawed, finding, advice):
    report = report_of(flawed)
    assert found(report) == [finding]
    fix = report.findings[0].fix
    assert fix.label == advice and advice in report.findings[0].message
    assert found(report_on(played(fix.apply(report.run.board), 16))) == []


def test_a_high_payoff_is_not_blamed_without_evidence_from_the_games():
    run = report_of(clean).run
    assert found(report_on(replace(run, board=overpaid(), results=run.results[:2]))) == []


def test_a_city_that_nobody_served_is_listed_and_has_no_heat():
    run, topics = report_of(walled).run, ("city served", "city loaded")
    spared = [game for game in run.results if not any(game.tallies[t]["town 5"] for t in topics)]
    assert len(spared) > len(run.results) / 2
    report = report_on(replace(run, results=spared))
    centre = report.run.board.position(report.run.board.place(WALLED))
    assert report.study.unused["Cities"] == [WALLED]
    assert len(report.study.heat) > 100
    assert not any(centre in stretch.points for stretch in report.study.heat)


def test_a_destination_at_the_end_of_a_long_road_is_found_but_not_its_twin():
    world = with_rules(boardwright.load_map("world"), one_die=True)

    def outpost(stops):
        names = ["London", *(f"Halt {n}" for n in range(stops)), "Outpost"]
        places = [Place(name, "stop", xy=(9.0, 9.0 * n)) for n, name in enumerate(names[1:-1])]
        links = [Link("land", ends) for ends in pairwise(names)]
        few = [replace(p, kind="stop") for p in world.places if p.kind == "wonder"][5:]
        board = world.with_items(*few, *places, Place("Outpost", "wonder", xy=(20.0, 9.0)), *links)
        return report_on(played(board, 150))

    assert found(outpost(0)) == []
    report = outpost(30)
    assert found(report) == [("destination-hard", "Outpost")]
    assert found(report_on(played(report.findings[0].fix.apply(report.run.board), 150))) == []


def with_results(*turns_and_winners):
    run = report_of(clean).run
    tallies = {topic: {} for topic in run.results[0].tallies}
    return report_on(replace(run, results=[Result(*pair, tallies) for pair in turns_and_winners]))


@pytest.mark.parametrize(
    ("results", "codes"),
    [
        ([(50, 0)] * 24 + [(50, 1)] * 16, []),
        ([(50, 0)] * 32 + [(50, 1)] * 8, ["seats-uneven"]),
        ([(120, 0), (120, 1)] * 20, ["game-long"]),
        ([(50, 0), (50, 1)] * 20 + [(250, None)], []),
        ([(50, 0), (50, 1)] * 17 + [(250, None)] * 6, ["games-unfinished"]),
    ],
)
def test_seats_length_and_endless_games_are_blamed_only_beyond_chance(results, codes):
    assert [finding.code for finding in with_results(*results).findings] == codes


def test_a_game_that_cannot_end_is_counted_as_unfinished():
    report = report_on(played(with_rules(clean(), hand_size=0), 1))
    assert report.headline == "1 game of 2 players: 0 finished, 1 unfinished."
    assert found(report) == [("games-unfinished", "")]
    figures = report.as_json()
    assert (figures["median_turns"], figures["wins_by_seat"]) == (None, [0, 0])
    assert report.charts[0].bars[-1][:2] == ("Unfinished", 1)


def test_intervals_match_worked_examples():
    assert significance.share_span(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert significance.share_span(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert significance.median_span(range(1, 101)) == (40, 61)
    assert significance.median_span(range(5)) is None


def test_a_run_is_compared_with_the_last_that_differed():
    assert comparison.remember(report_of(overpaid)) == []
    changes = comparison.remember(report_of(clean))
    assert changes[0] == "Finished: 16 of 16, now 16 of 16."
    assert "(more than chance)" in changes[1] and "(within chance)" in changes[2]
    assert changes[3].startswith("No longer found: Wine pays too well")
    assert comparison.remember(report_of(clean)) == changes
    assert comparison.remember(report_of(walled))[-1].startswith(f"New: {WALLED} is walled in")


@pytest.mark.parametrize("damage", ["", "[]", '{"format": 1, "runs": [[1, [5], [-1, 2], {}]]}'])
def test_a_damaged_record_counts_as_no_last_run(damage, tmp_path):
    comparison.remember(report_of(overpaid))
    (path,) = tmp_path.rglob("playtests/*.json")
    path.write_text(damage)
    assert comparison.remember(report_of(clean)) == []

import multiprocessing

import pytest
from PySide6.QtTest import QTest

import boardwright
from tests.engine.playtest.boards import overpaid
from tests.hands import LEFT, Hand, answering, choose_file, fill, tap, tap_row
from tests.helpers import pdf_text, pixels


def opened(windows, path, qtbot):
    window = windows.edit_file(path)
    window.resize(1280, 720)
    hand = Hand(window, qtbot)
    hand.press("Ctrl+Shift+T")
    return hand, window.game_panels["playtest"]


@pytest.fixture
def flawed(windows, tmp_path, qtbot):
    boardwright.save_map(overpaid(), tmp_path / "map.toml")
    return opened(windows, tmp_path / "map.toml", qtbot)


def wait(hand, panel):
    hand.qtbot.waitUntil(lambda: not panel.job.is_running, timeout=90_000)
    return panel.lines.item(0).text()


def test_a_run_is_charted_saved_replayed_and_put_right(flawed, windows, tmp_path):
    hand, panel = flawed
    fill(panel.games, 10)
    fill(panel.players, 2)
    tap(panel.run_button)
    assert wait(hand, panel).startswith("10 games of 2 players: 10 finished.")
    heated = pixels(hand.screenshot())
    tap(panel.heat_box)
    assert (heated != pixels(hand.screenshot())).any()
    for view, chart in enumerate(panel.report.charts, 1):
        QTest.mouseClick(panel.views, LEFT, pos=panel.views.tabRect(view).center())
        assert panel.chart.isVisible() and panel.chart.chart is chart
    with answering(choose_file(tmp_path / "report.pdf")):
        tap(panel.pdf_button)
    assert "Wine pays too well" in pdf_text(tmp_path / "report.pdf")

    problems = hand.window.problems
    tap_row(problems.rows, hand.problems().index("load-overpaid"))
    tap(problems.fix_button)
    assert "load-overpaid" not in hand.problems() and hand.steps == 1
    assert panel.note.text().startswith("The map has changed")
    hand.press("Ctrl+Z")
    assert "load-overpaid" in hand.problems()

    with answering(lambda dialog: dialog.accept()):
        tap(panel.replay_button)
    (companion,) = windows.companions
    tap(companion.redo_button)
    assert companion.banker.state.entry == 1 and companion.banker.state.seats == ["Ada", "Ben"]


def test_cancel_stops_every_worker(flawed):
    hand, panel = flawed
    before = set(multiprocessing.active_children())
    fill(panel.games, 5000)
    tap(panel.run_button)
    hand.qtbot.waitUntil(lambda: bool(set(multiprocessing.active_children()) - before))
    tap(panel.cancel_button)
    assert wait(hand, panel) == "The playtest was cancelled."
    assert set(multiprocessing.active_children()) <= before and panel.run_button.isVisible()


def test_a_map_that_cannot_be_played_says_why(windows, map_file, qtbot):
    hand, panel = opened(windows, map_file, qtbot)
    tap(panel.run_button)
    assert "It has 1 major city on land" in wait(hand, panel)

"""The board in a game, and the free position."""

import multiprocessing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from companion.banker import Banker
from companion.games.rails18xx import free
from companion.games.rails18xx.board.canvas import route_color
from companion.games.rails18xx.board.hex_dialog import MendingDialog
from companion.games.rails18xx.board.view import BoardPlay
from engine.core.errors import BoardwrightError
from engine.formats.mapfile import load_map
from engine.games.rails18xx.board_art import company_colors
from engine.games.rails18xx.laying.layout import with_hexes
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.routes import best_run
from engine.games.rails18xx.tiles import standard
from tests.companion.games.board_hand import BoardHand
from tests.engine.games.rails18xx.line import (
    ALT,
    BEX,
    CHUR,
    FIELD,
    HILL,
    LINE,
    build_to_bex,
    do,
    started,
)
from tests.hands import answering, choose_file, fill, tap, tap_button, tap_menu
from tests.helpers import read


@pytest.fixture
def banker(tmp_path, qapp):
    banker = Banker(started(tmp_path / "line.game"), qapp)
    yield banker
    banker.close()
    banker.deleteLater()


@pytest.fixture
def hand(banker, qtbot):
    qtbot.addWidget(view := BoardPlay(banker))
    view.resize(1000, 600)
    view.show()
    yield BoardHand(view, qtbot)
    view.runs.search.close()


@pytest.fixture(autouse=True)
def no_free_window_left():
    yield
    for window in list(free.OPEN):
        window.setWindowModified(False)
        window.close()


def built(banker):
    build_to_bex(banker.session)
    banker.changed.emit()


def test_a_hex_offers_its_legal_tiles_with_points_and_francs(hand, banker, qtbot):
    qtbot.waitUntil(lambda: hand.canvas.open_cells == [ALT])
    hand.lay(ALT, (1, 0), HILL)
    hand.lay(HILL, ALT, BEX)
    hand.click(BEX)
    assert [hand.site.tiles.item(0).text(), len(hand.site.lays)] == ["57\n1 pt · CHF 60", 1]
    hand.pick(0)
    assert hand.canvas.trial.tile == "57" and banker.state.cash("A") == 920
    tap(hand.site.lay_button)
    tap_button(hand.site, "Token: CHF 40")
    assert banker.state.cash("A") == 820
    assert position_of(hand.canvas.scene.board).at(BEX).tokens == (("A",),)


def test_a_hex_with_no_tile_says_why_and_all_tiles_name_their_rule(hand):
    hand.click(FIELD)
    assert not hand.site.lays and "No route of A reaches" in hand.site.note.text()
    hand.click(ALT)
    tap(hand.site.all_button)
    hand.pick(0)
    assert "has 1 city, but tile 9 has no city" in hand.site.note.text()


def test_tapping_the_hex_again_turns_the_tile_and_arrows_move_on(hand):
    hand.click(ALT, ALT)
    before = hand.canvas.trial
    hand.click(ALT)
    assert hand.canvas.trial.track.exits != before.track.exits
    QTest.keyClick(hand.canvas, Qt.Key.Key_Down)
    assert hand.site.cell == HILL


def test_the_best_run_is_drawn_never_stale_and_enters_the_revenue(hand, banker):
    built(banker)
    assert hand.best_run().revenue == 40 and "Proven" in hand.runs.note.text()
    middle = hand.canvas.to_screen(hand.canvas.grid.centre(HILL)).toPoint()
    assert hand.canvas.grab().toImage().pixelColor(middle) == QColor(route_color(0))
    tap(hand.runs.best_button)
    banker.enter({"do": "lay", "at": ALT, "tile": "14"})
    assert hand.answer() is None and not hand.bench.enter_buttons["pay"].isEnabled()
    assert hand.best_run().revenue == 50
    cash = banker.state.cash("A")
    tap(hand.bench.enter_buttons["withhold"])
    assert banker.state.cash("A") == cash + 50


def test_a_route_tapped_by_hand_is_checked_with_the_solver_switched_off(hand, banker, qtbot):
    built(banker)
    banker.enter({"do": "set_option", "option": "best_run", "value": False})
    tap(hand.bench.run_button)
    assert not hand.runs.best_button.isVisible()
    hand.click(ALT, CHUR)
    qtbot.waitUntil(lambda: "no track leads from Alt" in hand.runs.note.text())
    hand.click(CHUR, BEX)
    qtbot.waitUntil(lambda: hand.runs.total.text() == "CHF 40")
    assert hand.bench.enter_buttons["pay"].isEnabled()


def test_trying_things_on_a_copy_leaves_the_game_alone(hand, banker, qtbot):
    built(banker)
    tap(hand.bench.free_button)
    (window,) = free.OPEN
    assert (window.company.currentText(), window.trains.text()) == ("A", "2")
    trial = BoardHand(window.bench, qtbot)
    trial.click(ALT)
    tap_button(trial.site, "Take off the tile")
    assert position_of(window.desk.board).at(ALT).track.paths == ()
    assert position_of(hand.bench.desk.board).at(ALT).tile == "57"


def test_a_free_position_is_built_asked_about_undone_and_saved(windows, tmp_path, qtbot):
    (tmp_path / "line.toml").write_text(LINE)
    windows.launch("free", "line.toml")
    (window,) = free.OPEN
    hand = BoardHand(window.bench, qtbot)
    hand.lay(FIELD, BEX, CHUR), hand.lay(BEX, HILL, FIELD), hand.lay(CHUR, FIELD, (1, 6))
    fill(window.company, "Mine")
    tap_button(hand.site, "Token of Mine")
    fill(window.trains, "D")
    assert hand.best_run().revenue == 40
    tap(window.undo_button)
    assert hand.runs.run is None
    tap(window.redo_button)
    with answering(lambda box: tap(box.button(QMessageBox.StandardButton.Cancel))):
        assert not window.close()
    with answering(choose_file(tmp_path / "kept.toml")):
        tap(window.save_button)
    assert best_run(load_map(tmp_path / "kept.toml"), "Mine", ["2"]).revenue == 40
    assert window.close()
    qtbot.waitUntil(lambda: not multiprocessing.active_children())


def test_cancel_gives_the_best_so_far_marked_as_not_proven(qtbot):
    board = read(LINE.replace("...", "." * 9))
    city = standard()["63"].track
    hexes = {
        (x, y): Hex("brown", city, (("A",) * (x == y),)) for x, y in board.grid.cells() if x + y
    }
    window = free.FreeWindow(with_hexes(board, hexes))
    window.show()
    fill(window.trains, "D, 12, 9", enter=True)
    hand = BoardHand(window.bench, qtbot)
    tap(hand.runs.cancel_button)
    run = hand.answer()
    assert run.revenue > 0 and not run.exact and "Not proven" in hand.runs.note.text()


def test_the_home_window_offers_a_free_position_where_a_game_has_one(windows, qtbot, map_file):
    windows.show_home()
    button = windows.home.cards["switzerland"].free_button
    qtbot.waitUntil(button.isVisible)
    tap(button)
    assert [window.desk.board.title for window in free.OPEN] == ["Switzerland"]
    with pytest.raises(BoardwrightError, match="has no free position"):
        windows.launch("free", str(map_file))


def test_a_hex_is_put_right_in_another_companys_turn(hand, banker, qtbot):
    built(banker)
    do(banker.session, "start_turn", company="B")
    dialog = MendingDialog(hand.bench, banker)
    dialog.show()
    mending, cash = BoardHand(dialog, qtbot), banker.state.cash("A")
    mending.lay(HILL, ALT, (2, 3))
    mending.click(BEX)
    tap_button(dialog, "Tokens"), tap_menu("Put down A")
    at = position_of(hand.canvas.scene.board).at
    assert (at(HILL).tile, at(BEX).tokens, banker.state.cash("A")) == ("8", (("A",),), cash)
    tap(dialog.undo_button), tap(dialog.undo_button)
    assert not dialog.undo_button.isEnabled()


def test_no_hex_is_outlined_once_the_company_has_run(hand, banker, qtbot):
    built(banker)
    qtbot.waitUntil(lambda: bool(hand.canvas.open_cells))
    assert hand.bench.desk.may_build()
    banker.enter({"do": "run"})
    assert not hand.bench.desk.may_build() and not hand.canvas.open_cells


def test_a_company_with_no_colour_has_the_same_one_on_the_board_and_in_the_books(banker):
    assert company_colors(banker.state.board) == banker.state.company_colors

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtTest import QTest

import boardwright
from benchmarks.camera import STYLES, Camera, Shot, examples_of, invented_board
from engine.board import chains, tracing
from engine.board.model import Course
from engine.games.crayon import remembered_cards
from engine.games.crayon.cards import DEMANDS
from engine.photo import work
from engine.render.photos import jpeg_of
from tests.hands import LEFT, Hand, answering, choose_file, settle, tap_button

DIGITS = {".": "1", "~": "2", "m": "3", "a": "4"}


def original():
    board = invented_board(20, 15, "pointy", seed=3)
    grid = board.grid
    course = [grid.centre(cell) for cell in ((9, 1), (11, 5), (8, 9), (10, 13))]
    return board.with_items(Course("river", "Ald", tuple(chains.snap(grid, course))))


def open_photo(windows, qtbot, picture, *more_answers):
    Path("board.jpg").write_bytes(jpeg_of(picture))
    with answering(choose_file(Path("board.jpg").absolute()), *more_answers):
        windows.new_map_from_photo()
    windows.editors[0].resize(1100, 700)
    return Hand(windows.editors[0], qtbot)


def steps_of(hand):
    panel = hand.window.game_panels["photo"]
    hand.qtbot.waitUntil(lambda: bool(panel.steps and panel.steps.reader.reading))
    return panel.steps


def go_to(steps, index):
    QTest.mouseClick(steps.tabBar(), LEFT, pos=steps.tabBar().tabRect(index).center())
    settle()


def test_a_photo_becomes_a_map_with_the_originals_prices(windows, qtbot, cli):
    board, shot = original(), Shot(tilt=25, turn=8, fold=8, glare=0.4, width=900)
    truth = board.grid
    hand = open_photo(windows, qtbot, Camera(board, shot).photo(STYLES["classic"], board))
    steps = steps_of(hand)
    # The margin round the land is the same on each side, so the middles agree.
    land = np.array([truth.centre(cell) for cell in truth.cells() if truth.is_land(cell)])
    middle = np.array(hand.board.size) / 2 - (land.min(axis=0) + land.max(axis=0)) / 2
    shift = np.subtract(
        truth.centre(truth.cell_at(middle + truth.centre((0, 0)))), truth.centre((0, 0))
    )

    def here(cell):
        return hand.board.grid.cell_at(truth.centre(cell) + shift)

    def there(cell):
        return truth.cell_at(hand.board.grid.centre(cell) - shift)

    examples = examples_of(board, 2)
    for cell, letter in examples.items():
        hand.press(DIGITS[letter])
        hand.click(here(cell))
    taught = hand.board.grid
    peak = next(
        c for c, letter in examples_of(board, 9, 1).items() if letter == "m" and c not in examples
    )
    hand.press("1")
    hand.click(here(peak))
    assert "clear looks like mountain" in steps.terrain.found.item(0).text()
    hand.click(here(peak))
    assert hand.board.grid == taught and len(work.noted(hand.board, work.EXAMPLES)) == 8

    go_to(steps, 1)
    hand.click(here(peak))
    hand.press("4")
    assert hand.board.grid.terrain(here(peak)) == "a"
    hand.press("Ctrl+Z")
    while cell := steps.review.cell:
        wanted = truth.terrain(there(cell)).replace("-", "~")
        hand.press("Return" if wanted == hand.board.grid.terrain(cell) else DIGITS[wanted])
        assert steps.review.cell != cell

    go_to(steps, 2)
    for _ in range(2):
        place = next(p for p in board.places if p.at == there(steps.cities.cell))
        assert steps.cities.kind.currentData() == place.kind
        hand.type(place.name)
        hand.type("Wine, Coal")
    named = steps.cities.cell, hand.board
    hand.press("Ctrl+Z")
    assert steps.cities.name.hasFocus() and len(hand.board.places) == 1
    hand.press("Ctrl+Shift+Z")
    assert (steps.cities.cell, hand.board) == named

    # It is put away, and taken up where it was left.
    with answering(choose_file(Path("mine.toml").absolute())):
        hand.press("Ctrl+S")
    hand.window.close()
    hand = Hand(windows.edit_file(Path("mine.toml")), qtbot)
    steps = steps_of(hand)
    assert steps.currentWidget() is steps.cities
    while cell := steps.cities.cell:
        hand.type(next(p.name for p in board.places if p.at == there(cell)))
        hand.type("c,w")
    assert {(p.name, p.kind, here(p.at)) for p in board.places} == {
        (p.name, p.kind, p.at) for p in hand.board.places
    }
    assert hand.board.places[-1].fields["loads"] == ["Coal", "Wine"]

    go_to(steps, 3)
    hand.press("Ctrl+0")
    (run,) = chains.runs(truth, board.edges[0].edges)
    rough = [np.add(truth.point(node), (6, 0)) for node in run[4:-2:5]]
    hand.drag(
        *(tuple(point + shift) for point in (truth.point(run[0]), *rough, truth.point(run[-1])))
    )
    hand.type("Ald")

    go_to(steps, 4)
    for typed in ("town b", "w", "90", ""):
        hand.type(typed)
    assert DEMANDS.of(hand.board.cards[0].fields) == [{"city": "Town B", "load": "Wine", "pay": 90}]
    remembered_cards.remember_card("Box", "7", [{"city": "town a", "load": "coal", "pay": 3}])
    menu = steps.cards.remembered.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert DEMANDS.of(hand.board.cards[1].fields)[0]["city"] == "Town A"
    hand.press("Ctrl+S")

    boardwright.save_map(board, "original.toml")
    for ends in combinations([place.name for place in board.places][:4], 2):
        mine, theirs = (cli("path", m, *ends, "--json")[1] for m in ("mine.toml", "original.toml"))
        assert mine["cost"] == theirs["cost"]


def test_with_no_lattice_the_photo_is_aligned_at_four_points(windows, qtbot):
    picture = np.full((300, 400, 3), 255, np.uint8)
    picture[140:160, 190:210] = (255, 0, 0)
    hand = open_photo(windows, qtbot, picture, lambda box: tap_button(box, "In straight columns"))
    assert hand.board.grid.layout == "flat"
    marks = (0.2, 0.1), (0.95, 0.7), (0.8, 0.1), (0.05, 0.7)
    goals = (8, 10), (80, 65), (80, 10), (8, 65)
    for mark, goal in zip(marks, goals, strict=True):
        hand.drag(tracing.on_board(hand.board.underlay, mark), goal)
    boardwright.save_map(hand.board, "slanted.toml")
    underlay, grid = boardwright.load_map("slanted.toml").underlay, hand.board.grid
    assert [grid.cell_at(tracing.on_board(underlay, mark)) for mark in marks] == list(goals)
    assert tracing.in_picture(underlay, tracing.on_board(underlay, (0.3, 0.6))) == pytest.approx(
        (0.3, 0.6)
    )
    hand.window.state.commit(
        "Opaque", replace(hand.board, underlay=replace(hand.board.underlay, opacity=1.0))
    )
    spot = hand.on_screen(tracing.on_board(underlay, (0.5, 0.375)))
    qtbot.waitUntil(lambda: hand.screenshot().pixelColor(spot).green() < 90)
    assert hand.screenshot().pixelColor(spot).red() > 150

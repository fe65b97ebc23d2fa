"""Ending one game and starting the next."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import delete

from boardwright import load_map, new_game, save_map
from companion.answer_line import AnswerLine
from engine.board.shapes import Circle, Line
from engine.core.errors import Impossible
from engine.play.session import Session
from engine.play.typed import parse_line
from engine.render.pack_up import save_pack_up
from tests.hands import activate, answering, fill, tap
from tests.helpers import FIXTURES, pdf_pages, pdf_text
from widgets import controls, settings


def copy_of(name):
    return Path(shutil.copy(FIXTURES / f"format-1-{name}.game", "."))


@pytest.mark.parametrize("name", ["crayon", "settlers", "travel", "18xx-corrected"])
def test_the_back_of_the_pack_up_sheet_shows_the_board(qapp, name):
    with Session(copy_of(name)) as game:
        save_pack_up(game, Path("sheet.pdf"))
        board, pieces = game.game.books.reports.picture(game.state)
        assert pieces or board.hexes != game.board.hexes
    front, back = pdf_text("sheet.pdf").split("\f")[:2]
    assert len(pdf_pages("sheet.pdf")) == 2 and "Packed up" in front and back.strip()


def test_the_picture_has_each_section_of_track_and_each_train():
    with new_game("a.game", ["Ann", "Bo"], board=load_map("wend-isles")) as game:
        city = next(place for place in game.board.places if place.kind == "major")
        (column, row), centre = city.at, game.board.grid.centre
        path = [[column + step, row] for step in (1, 2)]
        assert game.do({"do": "build", "path": path, "force": True})
        assert game.do({"do": "place_train", "city": city.name, "force": True})
        track, train, letter = game.game.books.reports.picture(game.state)[1]
    assert isinstance(track, Line) and set(track.points) == {centre(tuple(at)) for at in path}
    assert isinstance(train, Circle) and (train.centre, letter.text) == (centre(city.at), "A")


@pytest.mark.parametrize("start", [{"rules": "settlers"}, {"board": "plain-island"}])
def test_a_new_game_like_this_one_is_ctrl_n_a_tap_and_enter(windows, start):
    start = {key: load_map(name) if key == "board" else name for key, name in start.items()}
    new_game("a.game", ["Ann", "Bo", "Cy"], **start).close()
    settings.settings().setValue("companion/players", '{"Ann": "red", "Bo": "sky", "Cy": "pink"}')
    activate(first := windows.resume(Path("a.game")))

    def again(dialog):
        tap(dialog.seats.again_button)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)

    with answering(again):
        QTest.keyClick(first, Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    old, new = (window.banker.session for window in windows.companions)
    assert (new.game, new.board, new.state.seats) == (old.game, old.board, old.state.seats)


def test_a_recent_map_is_offered_to_play_on(windows):
    save_map(board := load_map("wend-isles"), "mine.toml")
    settings.remember_file(Path("mine.toml"))

    def start(dialog):
        rows = dialog.basis.count()
        dialog.basis.setCurrentIndex(dialog.basis.findText("On your map mine.toml"))
        assert board.title in dialog.basis.currentText() and dialog.basis.count() == rows
        fill(dialog.seats[0].name, "Ann")
        dialog.accept()

    with answering(start):
        windows.start_game(None)
    assert windows.companions[0].banker.session.board.grid == board.grid


def test_a_verb_with_words_missing_says_what_it_takes():
    with new_game("a.game", ["Ann", "Bo"], rules="crayon") as game:
        with pytest.raises(Impossible, match=r'Type "borrow" and then: amount'):
            parse_line("borrow", game.state, game.game.books)
        with pytest.raises(Impossible, match="no player called"):
            parse_line("burrow", game.state, game.game.books)


def test_a_long_answer_shrinks_to_fit_its_line(windows):
    new_game("a.game", ["Ann"], rules="crayon").close()
    line = windows.resume(Path("a.game")).entry.findChild(AnswerLine)
    sizes = set()
    for count in range(1, 50, 4):
        line.say("Ann paid " * count)
        sizes.add(size := line.text.font().pointSize())
        assert size == 9 or line.text.heightForWidth(line.text.width()) <= line.text.height()
    assert {9, 11} <= sizes


def test_a_dialog_outlives_the_control_that_it_was_opened_from(windows):
    """As a player's tile is made afresh when its own dialog renames them."""
    new_game("a.game", ["Ann"], rules="crayon").close()
    tile = QWidget(windows.resume(Path("a.game")))

    def remake_the_tile(dialog):
        delete(tile)
        dialog.accept()

    with answering(remake_the_tile):
        assert controls.run_dialog(QDialog(tile))

"""Pictures from outside the map's folder, and files that a dialog must not destroy."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from boardwright import load_map, new_game
from engine.board.model import Card
from engine.components.picture_paths import blocked_pictures, pictures_of
from engine.render.scene import build_scene
from engine.render.underlay import background_of
from tests.hands import Hand, answering, choose_file, tap_button, tap_row
from tests.helpers import TWO_RIVERS, paint_picture, plain, shows_picture


@pytest.fixture
def photo():
    Path("gift").mkdir()
    return paint_picture("private/photo.png").absolute()


def gift(name, prints=False):
    path = Path("gift/map.toml").absolute()
    underlay = f'[underlay]\npicture = "{name}"\nopacity = 1\nprints = {str(prints).lower()}\n'
    card = f'[[cards]]\ndeck = "gem"\npicture = "{name}"\n'
    path.write_text(TWO_RIVERS + underlay + card, "utf-8")
    return path


def answer_banner(hand, text):
    banner = hand.window.outside_pictures.banner
    hand.qtbot.waitUntil(banner.isVisible)
    tap_button(banner, text)


def confirm(box):
    box.button(QMessageBox.StandardButton.Yes).click()


@pytest.mark.parametrize("prints", [False, True])
@pytest.mark.parametrize("choice", ["Allow", "Copy beside"])
def test_the_editor_shows_it_once_it_is_allowed_or_copied(windows, qtbot, photo, prints, choice):
    hand = Hand(windows.edit_file(gift("../private/photo.png", prints)), qtbot)
    answer_banner(hand, "Leave out")
    assert not shows_picture(hand.screenshot())
    tap_row(hand.window.problems.rows, hand.problems().index("picture-outside"))
    answer_banner(hand, choice)
    qtbot.waitUntil(lambda: shows_picture(hand.screenshot()))
    assert "picture-outside" not in hand.problems()
    assert (
        hand.window.document.is_modified == Path("gift/photo.png").exists() == (choice != "Allow")
    )


def test_picking_a_picture_allows_it_and_offers_a_copy(windows, qtbot, photo):
    (path := Path("gift/map.toml")).write_text(TWO_RIVERS, "utf-8")
    hand = Hand(windows.edit_file(path), qtbot)
    with answering(choose_file(photo)):
        hand.window.commands["picture"].trigger()
    assert "picture-outside" not in hand.problems()
    answer_banner(hand, "Copy beside")
    hand.press("Ctrl+S")
    assert 'picture = "photo.png"' in path.read_text("utf-8")
    assert Path("gift/photo.png").read_bytes() == photo.read_bytes()


@pytest.mark.parametrize("name, blocked", [("own.png", 0), ("../private/photo.png", 1)])
def test_save_as_and_later_saves_neither_lose_nor_allow_a_picture(
    windows, qtbot, photo, name, blocked
):
    paint_picture("gift/own.png")
    Path("other").mkdir()
    hand = Hand(windows.edit_file(gift(name)), qtbot)
    for goal in (Path("other/a.toml").absolute(), Path("b.toml").absolute()):
        with answering(choose_file(goal)):
            hand.window.file_commands.save_as()
        hand.window.file_commands.save()
        for board in (load_map(goal), hand.window.document.located):
            assert [bool(picture.file) for picture in pictures_of(board)] == [True, True]
            assert len(blocked_pictures(board)) == blocked


def test_a_map_with_no_file_yet_owns_no_folder(windows, photo):
    board = plain(3, 3, Card("gem", fields={"picture": str(photo)}))
    window = windows.edit(build_scene(board), None)
    assert list(blocked_pictures(window.document.located)) == [photo]


def test_recovered_work_shows_the_pictures_that_it_showed(windows, qtbot, photo):
    paint_picture("gift/own.png")
    window = windows.edit_file(gift("own.png"))
    stray = Card("gem", fields={"picture": str(photo)})
    window.state.commit("Add", window.document.board.with_items(stray))
    assert window.file_commands.autosave.save_now()
    recovered = load_map(next(Path("home/recovery").glob("*.toml")))
    assert [picture.file.is_usable for picture in pictures_of(recovered)] == [True, True, False]


def test_save_as_keeps_the_map_that_it_replaces(hand):
    (other := Path("other.toml").absolute()).write_text("by hand")
    with answering(choose_file(other), confirm):
        hand.window.file_commands.save_as()
    assert Path("other.toml.bak").read_text() == "by hand"
    assert "other.toml.bak" in hand.window.banner.text.text()


def test_the_export_dialog_refuses_the_traced_picture(windows, qtbot, photo):
    def refused(box):
        told.append(box.text())
        box.accept()

    def export(dialog):
        tap_button(dialog, "Export")
        dialog.reject()

    scan, told = paint_picture("gift/map.png").absolute(), []
    before = scan.read_bytes()
    hand = Hand(windows.edit_file(gift("map.png")), qtbot)
    with answering(export, choose_file(scan), confirm, refused):
        hand.window.dialogs.export_picture()
    assert "would be lost" in told[0] and scan.read_bytes() == before


@pytest.mark.parametrize("choice", ["Allow", "Leave out"])
def test_a_game_asks_before_it_shows_an_outside_background(windows, photo, choice):
    new_game("a.game", ["Ann"], board=load_map(gift("../private/photo.png", prints=True))).close()
    with answering(lambda box: tap_button(box, choice)):
        window = windows.resume(Path("a.game"))
    assert bool(background_of(window.banker.session.board)) == (choice == "Allow")

"""Choosing pictures for loads, and the maker's own art, in the editor."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from engine.board.model import Label
from engine.formats.mapfile import load_map
from engine.render.scene import build_scene
from tests.hands import (
    LEFT,
    NO_KEYS,
    Hand,
    answering,
    choose_file,
    fill,
    pick,
    stale_pixels,
    tap,
    tap_button,
)
from tests.helpers import paint_picture, pixels, plain, shows_picture


def is_on_screen(hand):
    return shows_picture(pixels(hand.screenshot()))


def place(hand, path):
    with answering(choose_file(path)):
        hand.window.commands["place"].trigger()
    return hand.board.pictures[-1]


def open_loads(hand):
    hand.window.docks["loads"].raise_()
    panel = hand.window.catalogs[0]
    panel.table.setCurrentCell(0, 0)
    return panel, panel.table.item(0, 0).text()


def test_a_loads_picture_is_found_by_search_and_given_back_to_its_name(hand):
    panel, load = open_loads(hand)

    def search(dialog):
        fill(dialog.search, "zzz")
        assert dialog.list.count() == 0
        fill(dialog.search, "Caribou", enter=True)

    with answering(search):
        tap(panel.picture_button)
    assert hand.board.table("symbols")[load] == "reindeer"
    with answering(lambda dialog: tap_button(dialog, "Go by its name")):
        tap(panel.picture_button)
    assert load not in hand.board.table("symbols")


def test_a_file_is_chosen_for_a_place_in_the_inspector(hand, tmp_path):
    hand.click(hand.board.places[1].at)
    own = choose_file(paint_picture(tmp_path / "own.png"))
    with answering(lambda dialog: tap_button(dialog, "A file"), own):
        tap_button(hand.window.inspector, "Picture…")
    assert "own.png" in hand.board.table("symbols").values() and is_on_screen(hand)
    hand.press("Ctrl+Z")
    assert not is_on_screen(hand)


def test_a_picture_is_placed_moved_sized_turned_removed_and_saved(hand, qtbot, map_file):
    picture = place(hand, paint_picture(map_file.parent / "art/ship.png"))
    (x, y), half = picture.xy, picture.width_mm / 2
    assert picture.picture == "art/ship.png" and is_on_screen(hand)
    hand.drag((x + half, y + half), (x + 2 * half, y + 2 * half))
    assert hand.board.pictures[0].width_mm == pytest.approx(4 * half, rel=0.05)
    hand.drag((x, y - 2.5 * half), (x + 20.0, y))
    assert hand.board.pictures[0].angle == 90
    hand.window.state.select_item(picture.id)
    hand.drag((x + 0.1, y), (x + 7.1, y + 3.0))
    assert hand.board.pictures[0].xy == pytest.approx((x + 7, y + 3), abs=0.5)
    assert stale_pixels(qtbot, hand.canvas) == 0
    fill(hand.window.inspector.editor_of("width_mm"), "33", enter=True)
    hand.press("Delete")
    assert not hand.board.pictures and not is_on_screen(hand)
    hand.press("Ctrl+Z", "Ctrl+S")
    assert load_map(map_file).pictures == hand.board.pictures
    assert hand.board.pictures[0].width_mm == 33


def test_a_dropped_picture_lands_under_the_pointer(hand, qtbot, tmp_path):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(paint_picture(tmp_path / "ship.png")))])
    at = QPointF(hand.canvas.mapTo(hand.window, hand.on_screen((40.0, 30.0))))
    with answering(lambda box: tap_button(box, "Place it")):
        hand.window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, dropped, LEFT, NO_KEYS))
        qtbot.waitUntil(lambda: bool(hand.board.pictures))
    assert hand.board.pictures[0].xy == pytest.approx((40, 30), abs=0.5)


def test_a_damaged_picture_is_refused_by_name(hand, tmp_path):
    (bad := tmp_path / "bad.png").write_text("no picture")

    def read(box):
        assert "bad.png" in box.text()
        box.reject()

    with answering(choose_file(bad), read):
        hand.window.commands["place"].trigger()
    assert not hand.board.pictures


def test_a_new_map_finds_its_pictures_where_it_is_saved(windows, qtbot, tmp_path):
    hand = Hand(windows.edit(build_scene(plain(12, 9)), None), qtbot)
    (home := tmp_path / "maps").mkdir()
    with answering(choose_file(home / "new.toml")):
        hand.press("Ctrl+S")
    assert place(hand, paint_picture(home / "ship.png")).picture == "ship.png"
    assert is_on_screen(hand)


def test_a_strangers_picture_appears_once_it_is_allowed(windows, qtbot, tmp_path):
    paint_picture(tmp_path / "private/photo.png")
    (path := tmp_path / "gift/map.toml").parent.mkdir()
    head = 'format = 2\ntitle = "A"\ngame = "travel"\n'
    path.write_text(f'{head}[[pictures]]\npicture = "../private/photo.png"\nxy = [90, 90]')
    hand = Hand(windows.edit_file(Path(path)), qtbot)
    qtbot.waitUntil((banner := hand.window.outside_pictures.banner).isVisible)
    assert not is_on_screen(hand)
    tap_button(banner, "Allow")
    assert is_on_screen(hand)


def test_a_label_is_curved_in_the_inspector_and_picked_along_its_arc(hand):
    state, label = hand.window.state, Label("W" * 8, (60.0, 20.0), 8.0)
    state.commit("Add", hand.board.with_items(label))
    hand.click(label.xy)
    pick(hand.window.inspector.editor_of("@font"), "title")
    fill(hand.window.inspector.editor_of("@curve"), "180", enter=True)
    assert (state.selected_item.font, state.selected_item.curve) == ("title", 180)
    hand.press("Esc")
    hand.click((80.0, 36.0))
    assert state.selected_item.id == label.id

from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from boardwright import export_map, load_map
from engine.components.picture_paths import pictures_of
from tests.hands import LEFT, NO_KEYS, Hand, answering, choose_file, tap_menu
from tests.helpers import TWO_RIVERS, paint_picture, shows_picture
from widgets import settings


def with_pictures():
    paint_picture("mine/art/sea.png")
    underlay = '[underlay]\npicture = "art/sea.png"\nopacity = 1\nprints = true\n'
    card = '[[cards]]\ndeck = "gem"\npicture = "art/sea.png"\n'
    (path := Path("mine/map.toml")).write_text(TWO_RIVERS + underlay + card, "utf-8")
    return path.absolute()


def paint_a_cell(hand):
    hand.press("B", "6")
    hand.click((1, 3))
    assert hand.window.document.is_modified


def test_the_file_menu_packs_the_map_as_it_now_is(windows, qtbot, tmp_path):
    hand = Hand(windows.edit_file(with_pictures()), qtbot)
    paint_a_cell(hand)
    bar = hand.window.menuBar()
    with answering(choose_file(tmp_path / "gift.zip")):
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(bar.actions()[0]).center())
        tap_menu("Pack")
    packed = load_map("gift.zip")
    assert packed.grid == hand.board.grid and all(p.file.is_own for p in pictures_of(packed))
    assert hand.window.document.is_modified and not hand.window.banner.isVisible()


def test_a_dropped_pack_opens_and_is_saved_with_its_pictures(hand, windows, qtbot, tmp_path):
    export_map(load_map(with_pictures()), pack := tmp_path / "gift.zip")
    before, dropped = pack.read_bytes(), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(pack))])
    drop = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, LEFT, NO_KEYS)
    hand.window.dropEvent(drop)
    qtbot.waitUntil(lambda: len(windows.editors) == 2)
    friend = Hand(windows.editors[1], qtbot)
    qtbot.waitUntil(lambda: shows_picture(friend.screenshot()))
    assert settings.recent_files()[0] == pack
    Path("theirs").mkdir()
    with answering(choose_file(tmp_path / "theirs" / "map.toml")):
        friend.press("Ctrl+S")
    paint_a_cell(friend)
    friend.press("Ctrl+S")
    saved = load_map("theirs/map.toml")
    assert saved.grid == friend.board.grid and pack.read_bytes() == before
    assert {p.file.path for p in pictures_of(saved)} == {tmp_path / "theirs/art/sea.png"}


def test_a_recent_pack_is_offered_for_a_game(windows, tmp_path):
    def choose(dialog):
        dialog.basis.setCurrentIndex(dialog.basis.findText("On your map gift.zip"))
        assert "Two Rivers" in dialog.basis.currentText()
        dialog.reject()

    export_map(load_map(with_pictures()), "gift.zip")
    settings.remember_file(tmp_path / "gift.zip")
    with answering(choose):
        windows.start_game(None)

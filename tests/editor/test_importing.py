import json
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from boardwright import import_map
from tests.engine.formats.test_tiled import csv, tmx
from tests.engine.formats.test_tiled_hints import painted
from tests.engine.games.rails18xx.maker_game import moor
from tests.hands import LEFT, NO_KEYS, Hand, answering, choose_file, pick, tap, tap_button, tap_row


def test_a_dropped_map_is_matched_by_hand_and_the_choice_is_remembered(windows, qtbot):
    path = Path(tmx(csv(7, 7, 7, 9, 9, 1))).absolute()

    def match(dialog):
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert dialog.skipped.count() == 1 and "Unknown" in dialog.tiles.item(0).text()
        names = [dialog.terrains.item(row).text() for row in range(dialog.terrains.count())]
        tap_row(dialog.terrains, names.index("Alpine"))
        tap_row(dialog.terrains, names.index("Swamp"))
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert dialog.skipped.count() == 0
        tap(dialog.import_button)

    windows.show_home()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    with answering(match):
        event = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, LEFT, NO_KEYS)
        windows.home.dropEvent(event)
        qtbot.waitUntil(lambda: bool(windows.editors))
    document = windows.editors[0].document
    assert document.board.grid.rows == ("aaa", "ss~") and document.is_modified and not document.path
    assert import_map(path).board.grid == document.board.grid


def test_a_guess_from_a_tiles_colour_is_marked_and_can_be_corrected(windows, qtbot):
    path = Path(tmx(csv(1, 1, 1, 1, 2, 2), painted("#2a7fd4", "#858585")))

    def correct(dialog):
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert dialog.tiles.item(0).text() == "Sea (a guess)\n4 cells, paint 0"
        assert "2 tiles is guessed" in dialog.summary.text() and not dialog.skipped.count()
        ringed = dialog.preview.pixmap().toImage()
        tap_row(dialog.tiles, 1)
        assert dialog.preview.pixmap().toImage() != ringed
        tap_row(dialog.tiles, 0)
        names = [dialog.terrains.item(row).text() for row in range(dialog.terrains.count())]
        tap_row(dialog.terrains, names.index("Swamp"))
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert dialog.tiles.item(0).text() == "Swamp\n4 cells, paint 0"
        tap(dialog.import_button)

    with answering(correct):
        windows.import_file(path)
    assert windows.editors[0].document.board.grid.rows == ("sss", "smm")


def test_a_variation_of_a_game_is_chosen_in_the_window(windows, qtbot):
    Path("moor.json").write_text(json.dumps(moor()))

    def choose(dialog):
        qtbot.keyClick(dialog.variations, Qt.Key.Key_Down)
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert dialog.skipped.findItems("in its place: Moor", Qt.MatchFlag.MatchContains)
        tap(dialog.import_button)

    with answering(choose):
        windows.import_file(Path("moor.json"))
    assert windows.editors[0].document.board == import_map("moor.json", variation="Dale").board


def test_the_editor_exports_for_tiled(windows, map_file, qtbot, tmp_path):
    def choose(dialog):
        pick(dialog.form.widgets["format"], ".tmx")
        tap_button(dialog, "Export")

    hand = Hand(windows.edit_file(map_file), qtbot)
    with answering(choose, choose_file(tmp_path / "out.tmx")):
        hand.press("Ctrl+E")
    assert import_map("out.tmx").board == hand.board and Path("out.tiles.png").is_file()


@pytest.mark.parametrize(
    ("title", "encoding", "at_first"),
    [
        ("Łódź", "Windows-1250", "read as Windows-1252"),
        ("東京、", "cp932", "line 2: the text is not"),
    ],
)
def test_a_spreadsheets_encoding_is_chosen_by_its_preview(hand, qtbot, title, encoding, at_first):
    Path("loot.csv").write_bytes(f"Title\n{title}\n".encode(encoding))

    def choose(dialog):
        qtbot.waitUntil(lambda: at_first in dialog.outcome.toPlainText())
        pick(dialog.encoding.choices, encoding)
        qtbot.waitUntil(lambda: dialog.encoding.preview.toPlainText() == title)
        qtbot.waitUntil(dialog.ok.isEnabled)
        assert at_first not in dialog.outcome.toPlainText()
        tap(dialog.ok)

    with answering(choose):
        hand.window.spreadsheets.import_file(Path("loot.csv"))
    assert hand.board.cards[-1].fields["title"] == title


def test_a_map_that_is_not_unicode_offers_the_encodings_too(windows, qtbot):
    game = moor()
    game["info"]["title"] = "TITLE"
    text = json.dumps(game).replace("TITLE", "Łódź")
    Path("moor.json").write_bytes(text.encode("cp1250"))

    def choose(dialog):
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert "read as Windows-1252" in dialog.skipped.item(0).text()
        pick(dialog.encoding.choices, "Windows-1250")
        qtbot.waitUntil(dialog.import_button.isEnabled)
        assert not dialog.skipped.findItems("Windows-1252", Qt.MatchFlag.MatchContains)
        tap(dialog.import_button)

    with answering(choose):
        windows.import_file(Path("moor.json"))
    assert "Łódź" in windows.editors[0].document.board.title

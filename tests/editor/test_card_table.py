from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.board.model import Map
from engine.formats.mapfile import load_map, save_map
from tests.editor.test_decks import click_cell, opened
from tests.engine.formats.tables.helpers import deck
from tests.hands import LEFT, NO_KEYS, SHIFT, Hand, answering, choose_file, fill, tap, tap_button


def pick(panel, text):
    """From the Deck menu."""
    menu = panel.menus.deck_menu
    menu.popup(panel.mapToGlobal(QPoint()))
    (action,) = [a for a in menu.actions() if a.text().replace("&", "").startswith(text)]
    assert action.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def named(panel, text, name):
    with answering(lambda dialog: fill(dialog.name, name, enter=True)):
        pick(panel, text)


def go_to(hand, panel, row, column, keys=NO_KEYS):
    click_cell(panel, row, column, keys)
    panel.table.setFocus()


def paste(hand, text):
    QGuiApplication.clipboard().setText(text)
    hand.press("Ctrl+V")


@pytest.fixture
def loot(hand):
    panel = opened(hand, "cards")
    named(panel, "New deck", "Loot")
    return panel


def test_a_deck_is_made_with_columns_of_its_own(hand, loot, qtbot):
    before = hand.board
    named(loot, "Add a column", "Attack")
    hand.press("3", "Return")
    qtbot.waitUntil(lambda: hand.steps == 3)
    go_to(hand, loot, 0, 1)
    hand.press("B", "Shift+Return", "=", "Return")
    qtbot.waitUntil(lambda: hand.steps == 4)
    tap_button(loot, "Duplicate")
    tap_button(loot, "Add a card")
    first = {"title": "Card", "attack": 3, "text": "b\n="}
    assert deck(hand.board, "Loot") == [first, first, {"title": "Card 2"}]
    go_to(hand, loot, 0, 4)

    def rename(dialog):
        fill(dialog.name, "title", enter=True)
        assert "already a column" in dialog.trouble.text()
        fill(dialog.name, "Might", enter=True)

    with answering(rename):
        pick(loot, "Rename the column")
    named(loot, "Rename the deck", "Foes")
    assert deck(hand.board, "Foes")[1]["might"] == 3 and loot.decks.currentText() == "Foes (3)"
    go_to(hand, loot, 0, 4)
    pick(loot, "Remove the column")
    assert deck(hand.board, "Foes")[0] == {"title": "Card", "text": "b\n="}
    hand.window.activateWindow()  # with no window manager, the closed menu keeps the keyboard
    qtbot.waitUntil(loot.table.hasFocus)
    hand.press(*["Ctrl+Z"] * 8)
    assert hand.board is before


def test_a_block_is_pasted_at_the_cursor_and_grows_the_deck(hand, loot):
    go_to(hand, loot, 0, 1)
    paste(hand, '"two\nlines"\t2\r\n=1+1\t3\r\n')
    assert deck(hand.board, "Loot") == [
        {"title": "Card", "text": "two\nlines", "count": 2},
        {"text": "=1+1", "count": 3},
    ]
    go_to(hand, loot, 0, 2)
    go_to(hand, loot, 1, 2, SHIFT)
    paste(hand, "5\n")
    assert [card["count"] for card in deck(hand.board, "Loot")] == [5, 5]
    hand.press("Del")
    assert deck(hand.board, "Loot")[1] == {"text": "=1+1"} and hand.steps == 4


def test_a_bad_paste_is_named_and_changes_nothing(hand, loot):
    go_to(hand, loot, 0, 2)
    for text, says in (("2\nlots\n", "row 2, column A (Count)"), ("1\ta\tb\n", "3 columns")):

        def read(box, says=says):
            assert says in box.text()
            tap_button(box, "OK")

        with answering(read):
            paste(hand, text)
    assert hand.steps == 1


def test_rows_with_a_heading_are_added_and_whole_rows_are_copied_with_one(hand, loot):
    paste(hand, "Qty\tName\tColour\n2\t=Gem\tred\n")
    gem = {"count": 2, "title": "=Gem", "colour": "red"}
    assert deck(hand.board, "Loot") == [{"title": "Card"}, gem]
    hand.press("Ctrl+X")
    assert (
        QGuiApplication.clipboard().text()
        == "Title\tText\tCount\tPicture\tColour\n'=Gem\t\t2\t\tred\n"
    )
    assert len(deck(hand.board, "Loot")) == 1
    hand.press("Ctrl+V")
    assert deck(hand.board, "Loot")[1] == gem


def test_a_copied_demand_card_gets_a_number_of_its_own(hand):
    panel = opened(hand, "cards")
    go_to(hand, panel, 0, 0)
    hand.press("Ctrl+A", "Ctrl+C", "Ctrl+V")
    one, two = deck(hand.board, "demand")
    assert two == {**one, "number": 2}


def test_a_dropped_file_is_previewed_and_is_one_step(hand, qtbot, tmp_path):
    Path("towns.csv").write_text("Name;Column;Row\nNewby;1;3\n")
    before, mime = hand.board, QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(tmp_path / "towns.csv"))])

    def answer(dialog):
        qtbot.waitUntil(lambda: "would remove" in dialog.outcome.toPlainText())
        assert not dialog.ok.isEnabled()
        QTest.keyClick(dialog.mode, Qt.Key.Key_Down)
        qtbot.waitUntil(dialog.ok.isEnabled)
        assert dialog.outcome.toPlainText() == "4 places: 1 added."
        tap(dialog.ok)

    how = Qt.DropAction.CopyAction, mime, LEFT, NO_KEYS
    with answering(answer):
        QApplication.sendEvent(hand.window, QDragEnterEvent(QPointF(400, 300), *how))
        QApplication.sendEvent(hand.window, QDropEvent(QPointF(400, 300), *how))
        qtbot.waitUntil(lambda: hand.steps == 1)
    assert hand.board.place("Newby").at == (1, 3)
    hand.press("Ctrl+Z")
    assert hand.board is before


def test_a_deck_goes_from_one_game_to_another_by_the_menus(
    hand, loot, windows, stones, qtbot, tmp_path
):
    def export(dialog):
        assert dialog.what.currentText() == "Deck: Loot (1)"
        tap_button(dialog, "Export")

    with answering(export, choose_file(tmp_path / "loot.xlsx")):
        pick(loot, "Export")
    save_map(Map("Pond", stones.name), "pond.toml")
    pond = Hand(windows.edit_file(tmp_path / "pond.toml"), qtbot)

    def accept(dialog):
        qtbot.waitUntil(dialog.ok.isEnabled)
        tap(dialog.ok)

    with answering(choose_file(tmp_path / "loot.xlsx"), accept):
        pond.press("Ctrl+I")
    assert pond.window.cards.isVisible() and pond.window.cards.decks.currentText() == "Loot (1)"
    pond.press("Ctrl+S")
    assert deck(load_map("pond.toml"), "Loot") == [{"title": "Card"}]

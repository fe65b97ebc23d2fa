"""From nothing to a game on the table, by mouse and keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.formats.mapfile import load_map
from engine.play.session import Session
from tests.hands import Hand, activate, answering, choose_file, fill, pick, tap, tap_button, tap_row
from tests.helpers import pdf_text, pixels


def seat_ann_and_bo(dialog):
    fill(dialog.seats[0].name, "Ann")
    fill(dialog.seats[1].name, "Bo", enter=True)
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)


def save_pdf(dialog):
    tap(dialog.save_button)
    dialog.reject()


def test_draw_fix_save_reopen_print_and_play(windows, qtbot, tmp_path):
    def small_map(dialog):
        for key, value in (("title", "Tiny Isle"), ("width", 20), ("height", 13)):
            fill(dialog.form.widgets[key], value)
        tap_button(dialog, "Create")

    windows.show_home()
    qtbot.waitUntil(lambda: not windows.home.cards["wend-isles"].picture.pixmap().isNull())
    with answering(small_map):
        tap(windows.home.buttons["new"])
    hand = Hand(windows.editors[0], qtbot)
    assert (hand.board.grid.width, hand.board.grid.height) == (19, 14)

    hand.press("L")
    hand.drag((1, 1), (10, 1), (11, 6), (10, 12), (1, 12))
    hand.press("B", "]", "]")
    hand.click((16, 6))
    hand.press("[", "[", "3")
    hand.drag((3, 3), (6, 3))
    hand.press("R")
    hand.drag((5, 4), (7, 8), (6, 13))
    hand.type("Ald")
    for kind, cell, name in (
        ("3", (3, 8), "Crown"),
        ("1", (9, 6), "Aldport"),
        ("2", (13, 6), "Brim"),
    ):
        hand.press("C", kind)
        hand.click(cell)
        hand.type(name)
    hand.press("K")
    hand.drag((9, 6), (13, 6))

    assert hand.problems()[0] == "place-in-sea"
    tap_row(hand.window.problems.rows, 0)
    assert (hand.on_screen((13, 6)) - hand.canvas.rect().center()).manhattanLength() < 4
    tap(hand.window.problems.fix_button)
    assert hand.board.grid.is_land(hand.board.place("Brim").at)
    assert hand.problems() == ["ferry-over-land"]
    hand.canvas.setFocus()
    hand.press("V")
    hand.drag((9, 6), (10, 6))
    assert hand.problems() == []

    drawn = hand.board
    with answering(choose_file(tmp_path / "isle.toml")):
        hand.press("Ctrl+S")
    hand.press("Ctrl+W")
    assert load_map(tmp_path / "isle.toml") == drawn and not windows.editors

    activate(windows.home)
    qtbot.waitUntil(lambda: "isle.toml" in windows.home.recent.item(0).text())
    tap_row(windows.home.recent, 0)
    hand = Hand(windows.editors[0], qtbot)
    assert hand.board == drawn
    with answering(save_pdf, choose_file(tmp_path / "isle.pdf")):
        hand.press("Ctrl+P")
    assert all(
        word in pdf_text("isle.pdf")
        for word in ("Tiny Isle", "Crown", "Aldport", "Brim", "Mountain")
    )

    def with_cash_alone(dialog):
        tap_button(dialog, "Only the books")
        seat_ann_and_bo(dialog)

    with answering(with_cash_alone):
        hand.press("Ctrl+G")
    (table,) = windows.companions
    fill(table.entry.line, "ann bo 4", enter=True)
    tap(table.entry.keys["9"])
    tap(table.players.rows["Ann"].get_button)
    with Session(table.banker.session.path) as stored:
        assert (stored.state.cash("Ann"), stored.state.cash("Bo"), stored.board) == (55, 54, drawn)


def test_a_game_that_only_the_tests_know_is_drawn_checked_printed_and_played(
    stones, windows, qtbot, tmp_path
):
    def pond(dialog):
        QTest.keyClick(dialog.form.widgets["game"], Qt.Key.Key_End)
        assert not dialog.form.widgets["columns"].isVisible()
        fill(dialog.form.widgets["width"], 16)
        fill(dialog.form.widgets["height"], 12, enter=True)

    with answering(pond):
        windows.new_map()
    hand = Hand(windows.editors[0], qtbot)
    assert (hand.board.game, hand.board.grid, hand.board.size) == ("stones", None, (160, 120))
    hand.press("B", "C")
    for spot, name in (((30, 30), "Reed"), ((80, 60), "Lily"), ((130, 90), "Moss")):
        hand.click(spot)
        hand.type(name)
    fill(hand.window.inspector.editor_of("pearls"), 0)
    hand.canvas.setFocus()
    hand.press("K")
    hand.drag((30, 30), (80, 60))
    assert hand.problems() == ["unreachable", "barren"]
    hand.drag((80, 60), (130, 90))
    hand.press("V")
    hand.click((130, 90))
    fill(hand.window.inspector.editor_of("pearls"), 7)
    hand.drag((130, 90), (130, 30))
    assert hand.problems() == [] and hand.board.place("Moss").xy == pytest.approx(
        (130, 30), abs=0.5
    )
    spot = hand.on_screen((30, 30))
    assert tuple(pixels(hand.screenshot())[spot.y(), spot.x()]) == (0x80, 0x90, 0xA0)

    with answering(save_pdf, choose_file(tmp_path / "pond.pdf")):
        hand.press("Ctrl+P")
    assert all(text in pdf_text("pond.pdf") for text in ("Lily", "Stepping stones", "Pearls pay"))

    def with_turns_and_dice(dialog):
        for switch in ("turns", "dice"):
            QTest.keyClick(dialog.options.widgets[switch], Qt.Key.Key_Space)
        seat_ann_and_bo(dialog)

    with answering(with_turns_and_dice):
        hand.press("Ctrl+G")
    (table,) = windows.companions

    def to_moss(dialog):
        pick(dialog.form.widgets["to"], "Moss")
        tap_button(dialog, "Enter")

    with answering(to_moss):
        tap(table.game_buttons.buttons["Hop"])
    assert table.entry.answer.text() == "Ann hopped to Moss. Ann got P 7 from the bank."
    fill(table.entry.line, "hop Reed", enter=True)
    assert table.entry.answer.text() == "No plank leads there."
    tap(table.entry.force_button)
    tap(table.game_buttons.buttons["Roll"])
    with Session(table.banker.session.path) as stored:
        assert (stored.state.stones, stored.state.cash("Ann")) == ({"Ann": "Reed"}, 8)
        assert len(stored.state.dice) == 2 and set(stored.state.dice) <= {"frog", "fish"}

from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from engine.components.printer_shift import remembered_shift
from tests.hands import CONTROL, LEFT, answering, choose_file, fill, pick, tap, tap_button, tap_row
from tests.helpers import pdf_pages, pdf_text, pixels


def test_a_whole_game_is_saved_and_its_settings_stay_in_the_map(hand, qtbot, tmp_path):
    def choose(dialog):
        widgets = dialog.choices.form.widgets
        assert not widgets["sides"].isVisible()
        pick(widgets["what"], "cards")
        qtbot.waitUntil(lambda: dialog.is_ready)
        for key, value in (("what", "all"), ("paper", "letter"), ("sides", "short-edge")):
            pick(widgets[key], value)
        fill(widgets["right"], "1.5")
        qtbot.waitUntil(lambda: dialog.is_ready)
        assert dialog.pages.currentItem().text(0) == "Contents"
        assert dialog.summary.text().startswith("14 pages on 13 sheets")
        money = dialog.pages.rows["money-1"].parent()
        dialog.pages.setCurrentItem(money)
        QTest.keyClick(dialog.pages, Qt.Key.Key_Space)
        assert dialog.summary.text().startswith("9 pages")
        tap(dialog.save_button)
        dialog.reject()

    with answering(choose, choose_file(tmp_path / "game.pdf")):
        hand.press("Ctrl+P")
    assert len(pdf_pages("game.pdf")) == 9 and "Money" not in pdf_text("game.pdf")
    assert hand.board.table("print") == {"paper": "letter", "sides": "short-edge"}
    assert remembered_shift("short-edge") == (1.5, 0)
    hand.press("Ctrl+Z")
    assert not hand.board.table("print")


def test_a_reprint_that_names_no_card_says_so_and_cannot_be_saved(hand, qtbot, tmp_path):
    def choose(dialog):
        pick(dialog.choices.form.widgets["what"], "cards")
        fill(dialog.choices.form.widgets["only"], "Flod")
        qtbot.waitUntil(lambda: dialog.is_ready)
        assert (
            'Did you mean "Flood"' in dialog.summary.text() and not dialog.save_button.isEnabled()
        )
        fill(dialog.choices.form.widgets["only"], "flood")
        dialog.pictures_button.menu().actions()[0].trigger()
        dialog.reject()

    (tmp_path / "out").mkdir()
    with answering(choose, choose_file(tmp_path / "out")):
        hand.press("Ctrl+P")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "event-001.png",
        "event-back.png",
    ]
    assert hand.steps == 0


def test_a_card_is_designed_with_a_live_preview(hand, qtbot):
    def design(dialog):
        def shown():
            qtbot.waitUntil(lambda: dialog.is_ready)
            return pixels(dialog.view.image)

        view, widgets = dialog.view, dialog.part_form.form.widgets
        pick(dialog.deck_box, "event")
        before = shown()
        QTest.mousePress(view, LEFT, pos=view.to_screen(30, 10).toPoint())
        assert widgets["text"].text() == "{title}"
        QTest.mouseMove(view, view.to_screen(30, 14).toPoint())
        QTest.mouseRelease(view, LEFT, pos=view.to_screen(30, 20).toPoint())
        assert widgets["y"].value() == 8.3 and (shown() != before).any()
        QTest.keyClick(view, Qt.Key.Key_Z, CONTROL)
        assert (shown() == before).all()
        fill(widgets["text"], "News: {title}", enter=True)
        fill(widgets["width"], 1)
        shown()
        assert "title does not fit" in dialog.faults.item(0).text()
        fill(widgets["width"], 40)
        assert dialog.card_form.form.widgets["back_ground"].text() == "#24485c"
        tap_row(dialog.part_list, 0)
        pick(dialog.card_form.form.widgets["size"], "mini")
        tap_button(dialog, "Keep")

    with answering(design):
        hand.press("Ctrl+Shift+D")
    template = hand.board.table("templates")["event"]
    assert template["size"] == "mini" and "back" not in template and hand.steps == 1
    assert "back_ground" not in template
    assert template["front"][3]["text"] == "News: {title}" and template["front"][3]["width"] == 28


def test_the_cards_are_not_saved_over_the_board_and_can_be_opened(hand, qtbot, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))

    def save_both(dialog):
        for what in ("board", "cards"):
            pick(dialog.choices.form.widgets["what"], what)
            qtbot.waitUntil(lambda: dialog.is_ready)
            assert not dialog.open_button.isVisible()
            tap(dialog.save_button)
            tap(dialog.open_button)
        assert "No program here opens PDFs" in dialog.summary.text()
        dialog.reject()

    with answering(save_both, lambda dialog: dialog.accept(), lambda dialog: dialog.accept()):
        hand.press("Ctrl+P")
    board, cards = opened
    assert cards == board.replace(".pdf", "-cards.pdf")
    assert "Flood" in pdf_text(cards) and "Flood" not in pdf_text(board)


@pytest.mark.parametrize(("answer", "steps"), [("Keep", 1), ("Discard", 0)])
def test_escape_asks_before_a_design_is_lost(hand, answer, steps):
    def design(dialog):
        pick(dialog.card_form.form.widgets["size"], "mini")
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        assert dialog.isVisible()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    with answering(design, partial(tap_button, text="Cancel"), partial(tap_button, text=answer)):
        hand.press("Ctrl+Shift+D")
    assert hand.steps == steps

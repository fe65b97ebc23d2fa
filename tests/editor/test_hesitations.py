"""Small things that a new user would trip over."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from boardwright import cli
from boardwright.cli import window_commands
from engine.formats.mapfile import load_map, locate
from engine.render.theme import usual_theme
from tests.editor.test_every_window import leave_unsaved_work, press
from tests.engine.formats.test_tiled import csv, tmx
from tests.hands import Hand, activate, answering, fill, tap, tap_button
from widgets.manual import Manual, show_manual


def test_a_ferry_dragged_from_surf_to_surf_lands_on_the_shores(hand):
    hand.press("K")
    (x1, y), (x2, _) = (hand.board.grid.centre(cell) for cell in ((8, 4), (10, 4)))
    hand.drag((x1 - 2, y), (9, 4), (x2 + 2, y))
    ends = [hand.board.place(name).at for name in hand.board.links[1].ends]
    assert ends == [(7, 4), (11, 4)] and not hand.board.links[1].via


def test_a_ferry_left_at_sea_says_how_to_end_it(hand):
    hand.press("K")
    hand.drag((7, 4), (9, 4))
    assert hand.steps == 0 and "a place or a shore to end it" in hand.window.status.text.text()


def test_a_new_map_counts_its_pages_while_the_size_is_typed(windows):
    def size(dialog):
        fill(dialog.form.widgets["width"], 27)
        QTest.keyClicks(height := dialog.form.widgets["height"], "18")
        assert height.text() == "18 cm" and "17.6 cm: about 1 page " in dialog.summary.text()
        press("Return")

    with answering(size):
        windows.new_map()
    assert windows.editors[0].document.board.grid.height == 20


def test_resizing_names_the_loss_before_enter(hand, qtbot):
    def shrink(dialog):
        (right := dialog.form.widgets["right"]).setFocus()
        right.selectAll()
        QTest.keyClicks(right, "-6")
        qtbot.waitUntil(lambda: "Brim" in dialog.summary.text())
        press("Esc")

    with answering(shrink):
        hand.press("Ctrl+R")


def test_enter_presses_the_button_that_tab_reached(windows):
    windows.show_home()
    activate(home := windows.home)
    with answering(lambda dialog: press("Esc")):
        press("Return")
    activate(home)
    press(*["Tab"] * 6)
    assert home.focusWidget().text() == "Edit or print"
    press("Return")
    assert windows.editors[0].document.board.title == "Anatolia"


def test_enter_presses_a_small_button_too(hand):
    hand.window.docks["layers"].raise_()
    hand.window.layers.hide_buttons["legend"].setFocus()
    press("Tab", "Tab", "Return")
    assert hand.window.state.hidden == {"labels"}


@pytest.mark.parametrize("by_key", [False, True])
def test_the_board_keeps_the_keyboard_after_a_notice(windows, qtbot, map_file, by_key):
    leave_unsaved_work(map_file)
    hand = Hand(windows.edit_file(map_file), qtbot)
    recover = hand.window.banner.buttons[0]
    if by_key:
        recover.setFocus()
        press("Space")
    else:
        tap(recover)
    assert hand.window.banner.isHidden() and QApplication.focusWidget() is hand.canvas


def test_tiles_are_matched_by_keyboard(windows, qtbot):
    def match(dialog):
        dialog.terrains.setFocus()
        for _ in range(2):
            qtbot.waitUntil(dialog.import_button.isEnabled)
            press("Home", "Down", "Return")
            assert dialog.isVisible()
        qtbot.waitUntil(dialog.import_button.isEnabled)
        press("Tab", "Return")

    with answering(match):
        windows.import_file(Path(tmx(csv(7, 7, 7, 9, 9, 1))))
    assert windows.editors[0].document.board.grid.rows == ("mmm", "mm~")


def test_the_colour_dialog_starts_at_the_colour_shown(hand):
    def change(dialog):
        assert dialog.currentColor() == usual_theme().color("land")
        dialog.setCurrentColor("#123456")
        dialog.accept()

    with answering(change):
        tap_button(hand.window.inspector, "Choose")
    assert hand.window.inspector.editor_of("color").property("color") == "#123456"


@pytest.mark.parametrize(("keys", "page"), [("Ctrl+E", "exchange.md"), ("Ctrl+P", "printing.md")])
def test_f1_in_a_dialog_opens_its_page(hand, keys, page):
    def ask(dialog):
        press("F1")
        manual = dialog.findChild(Manual)
        assert manual.page == page
        assert manual.screen().availableGeometry().top() <= manual.frameGeometry().top()
        dialog.reject()

    with answering(ask):
        hand.press(keys)


def test_back_leaves_a_search_in_one_step(hand):
    activate(manual := show_manual(hand.window, "credits.md"))
    fill(manual.search, "scatter", enter=True)
    assert manual.page == "editor.md"
    press("Alt+Left")
    assert manual.page == "credits.md"
    fill(manual.search, "zzzz")
    rows = map(manual.contents.item, range(manual.contents.count()))
    assert [row.text() for row in rows if not row.isHidden()] == ["No page has that."]


def test_a_spot_that_is_in_plain_view_does_not_move_the_board(hand):
    canvas, spot = hand.canvas, hand.board.grid.centre((3, 3))
    canvas.centre_on((spot[0] + 30, spot[1] + 30), 4)
    before = canvas.visible_box()
    hand.window.state.spot_wanted.emit(spot)
    assert canvas.visible_box() == before
    canvas.zoom_by(6)
    hand.window.state.spot_wanted.emit(spot)
    assert canvas.rect().contains(canvas.to_screen(spot).toPoint())


def test_escape_puts_a_visited_panel_back_behind_its_tab(hand):
    docks = hand.window.docks
    while not docks["layers"].isAncestorOf(QApplication.focusWidget()):
        press("F6")
    assert docks["inspector"].visibleRegion().isEmpty()
    press("Esc")
    assert hand.canvas.hasFocus() and not docks["inspector"].visibleRegion().isEmpty()


def test_the_editor_offers_the_real_world_too(hand):
    titles = []
    with answering(lambda dialog: (titles.append(dialog.windowTitle()), press("Esc"))):
        hand.press("Ctrl+Shift+N")
    assert "real world" in titles[0]


def test_the_first_maps_at_home_are_one_of_each_game(windows):
    windows.show_home()
    assert len({load_map(name).game for name in list(windows.home.cards)[:4]}) == 4


def test_tab_goes_along_a_row_of_cards_and_closing_them_returns_to_the_board(windows):
    activate(window := windows.edit_file(locate("wend-isles")))
    press("Ctrl+D")
    (table := window.cards.table).setFocus()
    table.setCurrentIndex(table.model().index(1, 0))
    press("Tab", "Tab", "Shift+Tab")
    assert table.hasFocus() and table.chosen() == ([1], [1])
    press("Ctrl+Shift+T")
    assert window.docks["cards"].isHidden() and not window.finder.hasFocus()


def test_a_file_alone_on_the_command_line_is_opened(monkeypatch, map_file):
    opened = []
    monkeypatch.setattr(window_commands, "_run", lambda *given: opened.append(given) or 0)
    assert cli.main([str(map_file)]) == 0 and opened == [("open", str(map_file))]


@pytest.mark.parametrize("key", ["title", "size_mm"])
def test_what_is_half_typed_in_a_floating_panel_is_saved(windows, map_file, key):
    activate(window := windows.edit_file(map_file))
    window.docks["inspector"].setFloating(True)
    activate(window.docks["inspector"])
    (box := window.inspector.editor_of(key)).setFocus()
    box.selectAll()
    QTest.keyClicks(box, "17")
    window.commands["save"].trigger()
    saved = load_map(map_file)
    assert {"title": saved.title, "size_mm": f"{saved.grid.size_mm:g}"}[key] == "17"


def test_a_page_of_tables_is_not_laid_out_again_for_each_cell(hand):
    manual, layouts = show_manual(hand.window, "first-map.md"), []
    manual.reader.document().documentLayout().update.connect(lambda *area: layouts.append(area))
    manual.open_page("benchmarks.md#photos")
    assert len(layouts) < 10
    top = manual.reader.cursorForPosition(QPoint(30, 8))
    assert top.block().text() == "Photos"

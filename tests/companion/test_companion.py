from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from companion.history_table import Listed
from engine.formats.mapfile import load_map
from engine.play.history_rows import history_rows
from engine.play.session import Session
from engine.play.start import new_game
from tests.hands import (
    CONTROL,
    LEFT,
    activate,
    answering,
    choose_file,
    fill,
    settle,
    tap,
    tap_button,
    tap_menu,
    tap_row,
)
from tests.helpers import AWKWARD_NAMES, pdf_pages, pdf_text, pixels
from widgets import appearance
from widgets.forms import Form


@pytest.fixture
def table(windows, game):
    window = windows.resume(game.path)
    activate(window)
    return window


def cash(window):
    """As the file has it."""
    with Session(window.banker.session.path) as stored:
        assert stored.summary() == window.banker.session.summary()
        return [stored.state.cash(name) for name in stored.state.seats]


def keypad(window, *keys):
    for key in keys:
        tap(window.entry.keys[key])


def say(window, line):
    QTest.keyClicks(window.focusWidget(), line)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)


def test_a_usual_entry_takes_three_taps(table):
    rows = table.players.rows
    keypad(table, "2", "3")
    tap(rows["Ann"].get_button)
    keypad(table, "1", "7")
    tap(rows["Bo"].spend_button)
    keypad(table, "4")
    tap(rows["Ann"].give_button)
    tap(rows["Cy"].receive_button)
    assert cash(table) == [69, 33, 54]


def test_the_button_may_come_before_the_amount(table):
    tap(table.players.rows["Bo"].get_button)
    keypad(table, "9", "9", "back", "enter")
    tap(table.game_buttons.buttons["Build track"])
    say(table, "12")
    assert cash(table) == [38, 59, 50]


def test_typed_lines_undo_and_redo(table):
    for line in ("ann +23", "ann bo 4", "next"):
        say(table, line)
    assert cash(table) == [69, 54, 50] and table.heading.text().startswith("Bo’s turn")
    for _ in range(2):
        QTest.keyClick(table.focusWidget(), Qt.Key.Key_Z, CONTROL)
    assert cash(table) == [73, 50, 50]
    tap(table.redo_button)
    assert cash(table) == [69, 54, 50]


def test_a_refusal_offers_to_do_it_anyway_and_the_history_says_so(table):
    say(table, "zed +5")
    assert not table.entry.force_button.isVisible()
    QTest.keyClick(table.focusWidget(), Qt.Key.Key_Escape)
    say(table, "bo -60")
    assert table.entry.answer.text() == "Bo has $50 and cannot pay $60." and cash(table) == [50] * 3
    tap(table.entry.force_button)
    assert cash(table) == [50, -10, 50]
    shown = table.tabs.history.rows.item(0).text()
    assert shown == "1 · Bo · To the bank. · −$60 · −$10 · overruled: overdraft"


def test_a_payment_is_found_by_its_player_corrected_and_struck_out(table):
    history = table.tabs.history
    for line in ("ann +23", "bo +5", "cy +6"):
        say(table, line)
    QTest.mouseClick(
        table.players.rows["Ann"], LEFT, pos=table.players.rows["Ann"].rect().center() / 2
    )
    assert history.rows.count() == 2
    tap_row(history.rows, 0)

    def correct(dialog):
        assert not dialog.enter_button.isEnabled()
        fill(dialog.entry_form.form.widgets["amount"], 32)
        assert dialog.effects.text() == "Ann gets $9." and cash(table) == [73, 55, 56]
        tap(dialog.enter_button)

    with answering(correct):
        tap(history.correct_button)
    assert cash(table) == [82, 55, 56] and "as corrected" in history.rows.item(1).text()
    tap_row(history.rows, 1)
    with answering(lambda dialog: tap(dialog.enter_button)):
        tap(history.strike_button)
    assert cash(table) == [50, 55, 56] and history.rows.item(2).text().endswith("struck out")


def test_an_open_correction_follows_what_is_entered_elsewhere(table, game):
    say(table, "ann +23")

    def wait_for_a_phone(dialog):
        assert dialog.enter_button.isEnabled()
        assert game.do(game.read_line("ann -70"))
        table.banker.take_in_changes()
        settle()
        assert "Entry 2 cannot stand" in dialog.trouble.text()
        assert not dialog.enter_button.isEnabled()
        dialog.reject()

    with answering(wait_for_a_phone):
        say(table, "strike 1")
    assert table.entry.answer.text().startswith("Last entry: Ann paid the bank $70")


@pytest.mark.parametrize(
    ("rules", "options", "winning"),
    [
        ("settlers", {}, [{"do": "count", "player": "Ann", "what": "point_card", "change": 2}]),
        (
            "crayon",
            {"winning": True},
            [{"do": "declare", "force": True}, {"do": "end_turn"}, {"do": "end_turn"}],
        ),
    ],
)
def test_a_win_entered_elsewhere_is_shown_once(windows, tmp_path, qtbot, rules, options, winning):
    options = options or {"target_points": 4}
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], rules=rules, options=options) as game:
        activate(window := windows.resume(game.path))
        assert all(game.do(action) for action in winning) and game.state.winner == "Ann"
        shown = []

        def read(dialog):
            shown.extend(label.text() for label in dialog.findChildren(QLabel))
            dialog.reject()

        with answering(read):
            window.banker.take_in_changes()
            qtbot.waitUntil(lambda: bool(shown))
        assert any(text.startswith("Ann w") for text in shown)
        assert game.do({"do": "note", "text": "Well played"})
        with answering():
            window.banker.take_in_changes()
            settle()


@pytest.mark.parametrize(("button", "left"), [("Strike that", [50] * 3), ("Do it", [-10, 110, 50])])
def test_a_later_entry_that_cannot_stand_is_shown_and_struck_too_or_overruled(table, button, left):
    for line in ("ann +23", "ann bo 60"):
        say(table, line)

    def settle(dialog):
        assert "2. Ann paid Bo $60." in dialog.trouble.text()
        assert not dialog.enter_button.isEnabled()
        tap_button(dialog, button)
        assert "Ann g" in dialog.effects.text() and cash(table) == [13, 110, 50]
        tap(dialog.enter_button)

    with answering(settle):
        say(table, "strike 1")
    assert cash(table) == left


def test_an_entry_is_replaced_by_a_typed_line(table):
    say(table, "ann +23")
    say(table, "next")
    tap_row(table.tabs.history.rows, 1)

    def retype(dialog):
        fill(dialog.entry_form.line, "cy 5 to bo")
        tap(dialog.enter_button)

    with answering(retype):
        tap(table.tabs.history.correct_button)
    assert cash(table) == [50, 55, 45]


def test_the_history_heads_each_turn_once_and_lists_more_as_it_is_scrolled(table, game, qtbot):
    for number in range(45):
        assert game.do(game.read_line("next" if number % 3 == 2 else "cy +1"))
    rows = table.tabs.history.rows
    qtbot.waitUntil(lambda: rows.count() == 30)
    assert [rows.listed[n].heading for n in range(4)] == [
        "Round 5 · Cy’s turn",
        "",
        "",
        "Round 5 · Bo’s turn",
    ]
    rows.setFocus()
    QTest.keyClick(rows, Qt.Key.Key_End)
    assert rows.count() == 46 and "The game began." in rows.item(45).text()


def test_the_history_says_whose_phone_made_an_entry(game):
    assert game.do(game.read_line("ann +5"))
    rows = [replace(row, by="Ann") for row in history_rows(game, last=1)]
    assert Listed(rows, "").read_out(game.view()).endswith("$55 · from Ann’s phone")


def test_the_player_looked_at_is_marked_otherwise_than_the_player_in_turn(table):
    rows, unmarked = table.players.rows, table.players.rows["Bo"].grab().toImage()

    def marks():
        return [row.accessibleDescription() for row in rows.values()]

    QTest.mouseClick(rows["Bo"], LEFT, pos=rows["Bo"].rect().center() / 2)
    assert marks() == ["in turn", "being looked at", ""] and rows["Bo"].grab().toImage() != unmarked
    tap(table.tabs.history.everyone_button)
    assert marks() == ["in turn", "", ""] and rows["Bo"].grab().toImage() == unmarked


def test_the_top_bar_stands_still_whatever_is_switched_on(table):
    def places():
        settle()
        buttons = table.end_turn_button, table.undo_button, table.pack_up_button
        return [button.geometry() for button in buttons]

    before = places()
    table.table_menu.switches["cards"].trigger()
    assert table.page_button.isVisible() and places() == before
    table.end_turn_button.setText("End the round")
    assert places() == before


def test_end_turn_does_not_end_a_turn_that_began_under_the_finger(table):
    QTest.mousePress(table.end_turn_button, LEFT)
    table.banker.enter({"do": "end_turn"})
    QTest.mouseRelease(table.end_turn_button, LEFT)
    assert table.banker.state.turn == "Bo"
    tap(table.end_turn_button)
    assert table.banker.state.turn == "Cy"


def test_an_untidy_evening(table):
    def newcomer(dialog):
        fill(dialog.form.widgets["player"], "ann")
        tap_button(dialog, "Enter")
        assert "both be called" in dialog.note.text()
        fill(dialog.form.widgets["player"], "Dee")
        tap_button(dialog, "Enter")

    def first_moves_down(dialog):
        tap(next(b for b in dialog.findChildren(QPushButton) if b.accessibleName() == "Later"))
        tap_button(dialog, "Enter")

    def higher_limit(dialog):
        fill(dialog.findChild(Form).widgets["build_limit"], 30)
        tap_button(dialog, "Enter")

    for text, answer in (
        ("A player joins", newcomer),
        ("Change seats", first_moves_down),
        ("House", higher_limit),
    ):
        tap(table.table_button)
        with answering(answer):
            tap_menu(text)
    for name, text in (("Cy", "Skip"), ("Bo", "Leaves")):
        tap(table.players.rows[name].more_button)
        tap_menu(text)
    tap(table.end_turn_button)
    state = table.banker.state
    assert (list(table.players.rows), state.turn, state.options["build_limit"]) == (
        ["Ann", "Cy", "Dee"],
        "Dee",
        30,
    )


def test_the_whole_window_follows_a_change_of_theme(table, qtbot):
    appearance.apply_theme("dark")
    settle()
    brightness = pixels(table.tabs.history.grab().toImage()).mean()
    appearance.apply_theme("light")
    assert brightness < 80


def test_typing_roll_does_not_give_the_roll_away(table):
    QTest.keyClicks(table.focusWidget(), "roll")
    assert table.entry.answer.text() == "Press Enter."


def test_entries_from_another_program_appear(table, game, qtbot):
    game.do({"do": "transfer", "from": "bank", "to": "Cy", "amount": 1})
    qtbot.waitUntil(lambda: table.players.rows["Cy"].accessibleName() == "Cy, $51")


def test_a_failing_disk_shows_nothing_as_entered(table, game):
    game.path.rename(moved := game.path.with_name("moved"))
    say(table, "ann +5")
    assert (
        "Nothing was changed" in table.entry.answer.text() and table.banker.state.cash("Ann") == 50
    )
    moved.rename(game.path)
    say(table, "ann +6")
    assert cash(table) == [56, 50, 50]


def test_the_chart_follows_the_cash(table, qtbot):
    say(table, "ann +23")
    table.tabs.setCurrentWidget(table.tabs.chart)
    qtbot.waitUntil(lambda: table.tabs.chart.content is not None)
    fill(table.entry.line, "ann -3", enter=True)
    curves = {item.name(): item.getData() for item in table.tabs.chart.content.plot.listDataItems()}
    assert [list(axis) for axis in curves["Ann"]] == [[0, 1, 2, 2], [50, 73, 70, 70]]


def test_the_scoreboard_shows_cash_or_hides_it(table):
    def changes_with_a_payment():
        before = table.scoreboard.grab().toImage()
        table.banker.enter({"do": "transfer", "from": "bank", "to": "Bo", "amount": 9})
        return table.scoreboard.grab().toImage() != before

    tap(table.scoreboard_button)
    assert table.scoreboard.isVisible() and changes_with_a_payment()
    table.table_menu.hide_cash_action.trigger()
    assert not changes_with_a_payment()


def test_a_full_table_fits_a_small_screen_and_packs_up_on_one_sheet(windows, tmp_path, qtbot):
    players = [*AWKWARD_NAMES, "Ann", "Bo", "Cy"]
    switches = {"dice": True, "printed_deck": True}
    new_game(
        tmp_path / "full.game", players, board=load_map("wend-isles"), options=switches
    ).close()
    table = windows.resume(tmp_path / "full.game")
    table.resize(1280, 690)
    settle()
    assert (table.width(), table.height()) == (1280, 690)
    assert all(
        min(b.width(), b.height()) >= 44 for b in table.findChildren(QPushButton) if b.isVisible()
    )

    def printed_card(dialog):
        fill(dialog.form.widgets["card"], 12, enter=True)

    tap(table.page_button)
    assert all(
        min(b.width(), b.height()) >= 44 for b in table.findChildren(QPushButton) if b.isVisible()
    )
    table.tabs.setCurrentWidget(table.tabs.cards)
    with answering(printed_card):
        tap(table.tabs.cards.draw_button)
    assert table.tabs.cards.rows.item(0).text().startswith("<i>Rock & Roll: demand 12\n")

    def save(dialog):
        tap(dialog.save_button)
        dialog.accept()

    with answering(save, choose_file(tmp_path / "sheet.pdf")):
        tap(table.pack_up_button)
    text = pdf_text("sheet.pdf").replace(" ", "")
    assert len(pdf_pages("sheet.pdf")) == 1 and "demandcards:12" in text
    assert all(name.replace(" ", "") in text for name in players)


def test_a_game_starts_from_typed_balances_and_a_saved_box(windows):
    def save_a_box(dialog):
        fill(dialog.options.widgets["start_cash"], 70)
        tap_button(dialog, "Save these")
        dialog.reject()

    def start(dialog):
        QTest.keyClick(dialog.boxes, Qt.Key.Key_Down)
        tap_button(dialog, "Start")
        assert "names" in dialog.trouble.text()
        for control in (dialog.seats[0].name, dialog.seats[1].color, dialog.seats[2].cash):
            under = dialog.childAt(control.mapTo(dialog, control.rect().center()))
            assert under is control or control.isAncestorOf(under)
        fill(dialog.seats[0].name, "Ann")
        fill(dialog.seats[1].name, "Bo")
        fill(dialog.seats[1].cash, 123)
        tap_button(dialog, "Start")

    with answering(
        save_a_box, lambda dialog: fill(dialog.findChild(QLineEdit), "Fast", enter=True)
    ):
        windows.start_game(None)
    with answering(start):
        windows.start_game(None)
    (table,) = windows.companions
    assert cash(table) == [70, 123] and not table.end_turn_button.isVisible()


def test_a_player_is_renamed_leaves_and_comes_back_with_their_cash(table):
    def choose(name, text):
        dict(table.table_menu.choices_for(name))[text]()

    say(table, "bo +7")
    with answering(lambda dialog: say(dialog, "Bob")):
        choose("Bo", "Rename…")
    assert table.tabs.history.rows.item(1).text() == "1 · Bob · From the bank. · +$7 · $57"
    choose("Bob", "Leaves the game")
    assert list(table.players.rows) == ["Ann", "Cy"]
    choose("Bob", "Comes back")
    assert cash(table) == [50, 50, 57]
    table.banker.undo()
    with answering(lambda dialog: say(dialog, "bob")):
        next(a for a in table.table_menu.actions() if "joins" in a.text()).trigger()
    assert cash(table) == [50, 50, 57]


def test_enter_after_a_name_asks_for_the_next_and_next_time_the_names_are_one_tap(windows):
    def first(dialog):
        for name in ("Ann", "Bo", ""):
            say(dialog, name)

    def second(dialog):
        tap(dialog.seats.again_button)
        tap_button(dialog, "Start")

    for answer in (first, second):
        with answering(answer):
            windows.start_game(None)
    assert [window.banker.state.seats for window in windows.companions] == [["Ann", "Bo"]] * 2

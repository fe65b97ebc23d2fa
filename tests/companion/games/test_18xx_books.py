import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from companion.dialogs import ask_house_rules
from companion.games.rails18xx.share_table import CHARTER, NEW, PRIVATES
from companion.new_game import NewGameDialog
from engine.formats.boxes import Box, find_box, save_box
from engine.play.session import Session
from engine.render.pack_up import save_pack_up
from tests.engine.games.rails18xx.bookkeeping import Books
from tests.hands import (
    LEFT,
    activate,
    answering,
    fill,
    pick,
    settle,
    tap,
    tap_button,
    tap_menu,
    tap_row,
)
from tests.helpers import AWKWARD_NAMES, pdf_pages, pdf_text
from widgets.forms import Form


@pytest.fixture
def open_table(windows, tmp_path):
    def start(*box, **options):
        books = Books(tmp_path / "evening.game", *box, **options)
        books.session.close()
        window = windows.resume(books.session.path)
        activate(window)
        books.session = window.banker.session
        return window, window.game_page, books

    return start


def past_the_opening(table):
    tap(table[1].opening.priority.buttons["Ann"])
    return table


def filling(**values):
    def answer(dialog):
        for key, value in values.items():
            fill(dialog.form.widgets[key], value)
        tap_button(dialog, "Enter")

    return answering(answer)


def drag_marker(track, *steps):
    spots = [track.box(step).center().toPoint() for step in steps]
    QTest.mousePress(track, LEFT, pos=spots[0])
    QTest.mouseMove(track, spots[-1])
    QTest.mouseRelease(track, LEFT, pos=spots[-1])


def test_an_evening_of_18ch_by_touch(open_table, qtbot):
    window, page, books = past_the_opening(open_table("18CH"))
    cells, turn = page.shares.cells, page.operating
    tap(cells["SBB", NEW])
    tap_menu("at 100")
    for _ in range(4):
        tap(cells["SBB", NEW])
    assert cells["SBB", "Ann"].text() == "30% ★" and books.cash("SBB") == [1000]
    tap(cells[PRIVATES, "Cy"])
    with filling(price=45):
        tap_menu("Rigibahn")
    assert window.end_turn_button.text() == "Done"
    for _ in range(4):
        tap(window.end_turn_button)
    assert window.heading.text() == "Operating round 1.1: SBB’s turn"

    QTest.mouseClick(turn.meter, LEFT, pos=turn.meter.box(3).center().toPoint())
    assert "The next is CHF 60" in turn.points_note.text()
    tap(turn.buttons["point"])
    drag_marker(turn.loan_track, 0, 3)
    tap(turn.train_button)
    assert books.cash("SBB") == [1000 - 60 + 120 - 80]
    tap(window.end_turn_button)
    assert books["SBB"]["debt"] == 135
    drag_marker(turn.loan_track, 4, 1)
    QTest.keyClick(window.focusWidget(), "7")
    QTest.keyClick(window.focusWidget(), "0")
    tap(turn.run_buttons["pay"])
    assert books.cash("SBB", "Ann") == [945, 521]
    tap(window.end_turn_button)

    tap(cells["SBB", "Bo"])
    tap_menu("Sell 10%")
    assert "Ann’s turn" in page.answer.text.text()
    tap(page.answer.force_button)
    assert books["SBB"]["shares"]["pool"] == 1
    tap(page.round_button)
    tap_menu("End the stock round")
    assert turn.revenue.value() == 70
    tap(page.round_button)
    tap_menu("End the game")
    qtbot.waitUntil(lambda: page.standings.content is not None)
    qtbot.waitUntil(page.standings.content.isVisible)
    assert "won" in window.heading.text() and not window.end_turn_button.isVisible()
    assert "2. Bo" in [label.text() for label in page.standings.findChildren(QLabel)]
    line = page.standings.content.prices.plot.listDataItems()[0]
    assert list(line.yData) == [100, 90, 100, 90, 90]


def test_a_company_that_is_short_is_offered_the_cheapest_train(open_table):
    kinds = [{"name": "2", "price": 80, "count": 1}, {"name": "6", "price": 1100}]
    window, page, books = open_table("1830", turns=False, trains=kinds)
    books.start("PRR", 100, "Ann", "Ann", "Bo", "Bo", "Cy")
    books.do("next_round")
    books.do("buy_train")
    books.do("discard_train", train="2", force=True)
    window.banker.enter({"do": "note", "text": "It can pay for the pool's"})
    assert "6-train" in page.operating.train_button.text()
    window.banker.enter({"do": "transfer", "from": "PRR", "to": "bank", "amount": 900})
    assert page.operating.train_button.text() == "Buy a 2-train from the pool\n$80, 1 left"
    tap(page.operating.train_button)
    assert books["PRR"]["trains"] == ["2"] and books.cash("PRR") == [0]


def test_with_no_box_everything_is_typed(open_table):
    window, page, books = open_table(start_cash=900, float_percent=20)
    with filling(name="B&O"):
        tap(page.shares.add_button)
    with filling(price=73):
        tap(page.shares.cells["B&O", NEW])
    tap(page.round_button)
    tap_menu("End the stock round")
    with filling(train="2", price=80):
        tap(page.operating.train_button)
    with filling(amount=20):
        tap(page.operating.buttons["terrain"])
    tap(page.operating.more_button)
    with filling(price=66):
        tap(page.operating.run_buttons["withhold"])
    assert [books["B&O"][key] for key in ("cash", "price", "trains")] == [640, 66, ["2"]]
    tap(window.page_button)
    tap(window.entry.keys["5"])
    tap(window.players.rows["B&O"].give_button)
    tap(window.players.rows["Bo"].receive_button)
    assert books.cash("B&O", "Bo") == [635, 905]


def test_a_full_table_fits_a_small_screen_and_one_sheet(open_table, tmp_path):
    window, page, books = open_table("1830", players=[*AWKWARD_NAMES, "Bo"], start_cash=1500)
    for name in books.shown["companies"]:
        who = {"player": books.shown["turn"], "company": name, "force": True}
        window.banker.enter({"do": "par", "price": 67, **who})
        window.banker.enter({"do": "buy", "shares": 4, **who})
    window.banker.enter({"do": "next_round"})
    for view in ("shares", "market"):
        tap(page.view_buttons[view])
        assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690
    assert not page.operating.loan_track.isVisible() and not page.operating.meter.isVisible()
    assert not window.scoreboard.grab().isNull()
    save_pack_up(books.session, sheet := tmp_path / "sheet.pdf")
    assert len(pdf_pages(sheet)) == 1 and "marker in row 6, column 7" in pdf_text(sheet)


def test_a_bundled_box_is_chosen_and_its_market_changed_in_the_new_game_window(qtbot):
    qtbot.addWidget(dialog := NewGameDialog(None, None))
    dialog.show()
    dialog.basis.setCurrentIndex(dialog.basis.findText("18xx, books", Qt.MatchFlag.MatchStartsWith))
    QTest.keyClicks(dialog.boxes, "Box: 1830")
    for seat, name in zip(dialog.seats, ("Ann", "Bo", "Cy"), strict=False):
        QTest.keyClicks(seat.name, name)
    assert dialog.seats[0].cash.value() == 800

    def retype(lines):
        fill(lines.lines, "50 60p 70")
        tap_button(lines, "OK")

    with answering(retype):
        tap(dialog.options.widgets["market"])
    tap_button(dialog, "Start")
    with Session(dialog.path) as game:
        assert game.state.options["market"] == ["50 60p 70"] and game.state.follows_turns
        assert len(game.state.companies) == 8 and game.state.cash("Cy") == 800


def test_a_class_is_defined_at_the_table_and_the_options_are_saved_as_a_box(open_table):
    window, _, books = open_table("18CH")

    def add_class(rows):
        tap_button(rows, "Add")
        controls = rows.pane.form.widgets
        fill(controls["name"], "M")
        fill(controls["free"], 2)
        tap_button(rows, "OK")

    def open_classes(dialog):
        tap(dialog.findChild(Form).widgets["classes"])
        tap_button(dialog, "Enter")

    with answering(open_classes, add_class):
        ask_house_rules(window, window.banker)
    assert books.shown["entries"] == 1
    books.do("add_company", name="MOB", class_="M")
    assert books["MOB"]["points_left"] == 2
    save_box(Box("Ours", "18xx", books.shown["options"]))
    assert find_box("ours").rules["classes"][-1]["free"] == 2


def test_a_wrong_trade_is_put_right_turns_later(open_table):
    window, page, books = past_the_opening(open_table("1830"))
    for company in ("PRR", "NYC"):
        tap(page.shares.cells[company, NEW])
        tap_menu("at 100")
    for _ in range(3):
        tap(page.shares.cells["PRR", NEW])

    def answer(dialog):
        assert dialog.heading.text().startswith("4. Cy took 10% of PRR")
        pick(dialog.entry_form.form.widgets["company"], "NYC")
        assert "Cy gives back a share of PRR, and gets a share of NYC." in dialog.effects.text()
        tap_button(dialog, "Enter")

    tap(page.mend_button)
    tap_menu("An earlier entry")
    tap_row(window.tabs.history.rows, 2)
    with answering(answer):
        tap(window.tabs.history.correct_button)
    assert books["Cy"]["shares"] == {"NYC": 1} and books.shown["turn"] == "Cy"


def test_a_marker_has_squares_a_finger_wide_and_moves_by_steps(open_table):
    window, page, books = past_the_opening(
        open_table("1830", players=("Ann", "Bo", "Cy", "Di", "Ed"))
    )
    window.resize(1280, 690)
    QApplication.processEvents()
    tap(page.shares.cells["PRR", NEW])
    tap_menu("at 100")
    boxes = page.market.boxes()
    assert min(min(boxes[0, n].width(), boxes[0, n].height()) for n in (5, 6, 7)) >= 44
    assert boxes[0, 18].right() <= page.market.width()
    tap(page.mend_button)
    for text in ("PRR", "Right"):
        tap_menu(text)
    assert books["PRR"]["price"] == 112


def test_a_bid_is_typed_at_once_and_a_share_is_given_by_taps(open_table):
    _, page, books = past_the_opening(open_table("1830"))

    def bid(dialog):
        QApplication.processEvents()
        QTest.keyClicks(dialog.focusWidget(), "165")
        tap_button(dialog, "Enter")

    tap(page.shares.cells[PRIVATES, "Bo"])
    with answering(bid):
        tap_menu("Camden")
    tap(page.shares.cells["PRR", CHARTER])
    tap_menu("Give a share"), tap_menu("To Bo")
    assert (books["Bo"]["cash"], books["Bo"]["shares"]) == (800 - 165, {"PRR": 2})


def test_arrow_keys_cross_the_table_of_shares(open_table):
    window, page, _ = past_the_opening(open_table("1830"))
    page.shares.cells["PRR", CHARTER].setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Down):
        QTest.keyClick(window.focusWidget(), key)
    assert window.focusWidget() is page.shares.cells["CPR", NEW]


def test_each_turn_tells_of_a_broken_bank(open_table):
    window, page, books = open_table("18CH", bank=2500, turns=False)
    for name in ("SBB", "NOB"):
        books.start(name, 100, "Ann", "Bo", "Bo", "Cy", "Cy")
    books.do("next_round"), books.do("buy_train")
    window.banker.changed.emit()
    tap(window.end_turn_button)
    assert page.answer.text.text().endswith("the game ends with operating round 1.2.")


def test_a_stock_round_and_a_revenue_by_keyboard_alone(open_table):
    window, page, books = open_table("1830")

    def enter(line):
        for letter in line:
            QTest.keyClick(window.focusWidget(), letter)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)

    for line in ("par prr 100", "buy prr", "cy buy prr", "buy ann prr", "buy prr", "pass", "pass"):
        enter(line)
    assert [books[name]["shares"]["PRR"] for name in ("Ann", "Bo", "Cy")] == [3, 2, 1]
    page.shares.cells["PRR", NEW].setFocus()
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert books.shown["turn"] == "PRR" and window.focusWidget() is page


def test_the_opening_shows_all_of_a_long_text(open_table):
    text = "It may lay two more tiles in the hills, and keeps others out of them. " * 5
    privates = [{"name": f"Line {n}", "price": 20, "income": 5, "text": text} for n in range(9)]
    window, page, _ = open_table(privates=privates)
    window.resize(1280, 690)
    settle()
    labels = [label for label in page.opening.findChildren(QLabel) if "hills" in label.text()]
    assert len(labels) == 9
    assert all(label.height() >= label.heightForWidth(label.width()) for label in labels)


def test_the_opening_and_two_turns_of_1846_by_tap(open_table):
    window, page, books = open_table("1846")
    window.resize(1280, 690)
    opening, turn = page.opening, page.operating

    def say(dialog):
        ticks = dialog.form.widgets["privates"].ticks
        for name in ("Boomtown", "Tunnel Blasting Company"):
            tap(ticks[name])
        tap_button(dialog, "Enter")

    with answering(say):
        tap(opening.steps.buttons["Say what is in play…"])
    settle()
    assert "Tunnel Blasting Company" not in opening.prices
    fill(opening.prices["Boomtown"], 30)
    tap(opening.buyers["Big 4", "Ann"])
    tap(opening.buyers["Boomtown", "Bo"])
    tap(opening.steps.buttons["All passed: pay the privates"])
    assert books.cash("Ann", "Bo") == [300, 380]
    tap(opening.priority.buttons["Cy"])
    tap(page.shares.cells["NYC", NEW])
    tap_menu("at 80")
    for _ in range(3):
        tap(window.end_turn_button)
    settle()

    QTest.mouseClick(turn.pad, LEFT, pos=turn.pad.boxes()[70].center().toPoint())
    assert turn.split_note.text() == "Split: Ann 35, BIG4 35"
    tap(turn.run_buttons["pay"])
    tap(window.end_turn_button)

    def pay(dialog):
        settle()
        for key in ("4", "5", "", "0"):
            tap(dialog.keys[key])
        tap_button(dialog, "Enter")

    with answering(pay):
        tap(turn.buttons["terrain"])
    tap(turn.treasury_button)
    tap_menu("Issue 10%")
    assert books.cash("Ann", "NYC") == [335, 160 - 40 + 70]
    tap(page.view_buttons["sheets"])
    assert "makes 2 obsolete" in page.sheets.toPlainText()


def test_minors_of_1867_are_started_and_merged_by_tap(open_table):
    trains = [{"name": "2", "price": 10, "count": 1}, {"name": "3", "price": 10}]
    table = open_table("1867", players=("Ann", "Ben", "Cy"), trains=trains)
    window, page, books = past_the_opening(table)
    assert "BBG" not in page.shares.unstarted.buttons
    for name in ("CS", "CV"):
        settle()
        with filling(amount=120):
            tap(page.shares.unstarted.buttons[name])
    for _ in range(3):
        tap(window.end_turn_button)
    for _ in range(2):
        tap(page.operating.train_button)
        tap(window.end_turn_button)
    assert window.heading.text() == "Merger round 1.1"
    with filling():
        tap(page.shares.cells["CS", NEW])
    tap(page.shares.cells["CNR", NEW])
    tap_menu("Ben buys")
    assert books["CNR"]["president"] == "Ben" and books.cash("CNR") == [220 + 110]


def test_a_discard_that_is_due_has_its_button(open_table):
    window, page, books = open_table("1830", turns=False)
    books.start("PRR", 100, "Ann", "Bo", "Bo", "Cy", "Cy")
    books.do("next_round")
    window.banker.enter({"do": "set_trains", "company": "PRR", "trains": [*"22223"]})
    settle()
    tap(page.due.buttons["PRR discards a 3-train"])
    assert books["PRR"]["trains"] == [*"2222"] and not page.due.isVisible()

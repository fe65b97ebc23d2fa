from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

import boardwright
from companion.games.travel.tags import Tags
from engine.board.model import Card, Place
from engine.games.travel import bot
from engine.games.travel.books import reports
from engine.games.travel.books.decks import decks_of
from engine.games.travel.routes import routes_of
from engine.play.start import new_game
from tests.engine.games.travel.quiz import LOOP
from tests.hands import LEFT, activate, answering, fill, pick, settle, tap, tap_button, tap_menu

AIRPORT = {"airport": True}
STRICT = {"two_of_each": True, "one_die": True, "exact_landing": True}


@pytest.fixture
def open_table(windows, tmp_path, qtbot):
    def start(players=("Ann", "Bo", "Cy"), **how):
        new_game(tmp_path / "quiz.game", players, seed=5, **how).close()
        window = windows.resume(tmp_path / "quiz.game")
        window.resize(1280, 690)
        activate(window)
        if "board" in how:
            qtbot.waitUntil(lambda: window.game_page.view is not None)
            settle()
        return window, window.game_page

    return start


def do(page, name, **values):
    page.desk.banker.enter({"do": name, **values})


def press(page, *names):
    for name in names:
        tap(page.panel.buttons[name])


def words(page):
    return [label.text() for label in page.panel.findChildren(QLabel)]


def ask_and_answer(page, player):
    desk, card = page.desk, page.card
    asker, place = desk.state.questions[0]
    first, second = decks_of(desk.state).questions(place)
    assert card.isVisible() and place in card.title and asker not in page.panel.buttons
    assert card.text and not card.question and not card.answer
    tap(card.next_button)
    assert (card.text, card.question, card.answer) == ("", first[0], "")
    tap(card.next_button)
    assert card.answer == first[1]
    tap(card.other_button)
    assert (card.question, card.answer) == (second[0], "")
    press(page, player or "Nobody")


@pytest.mark.parametrize("options", [{}, STRICT], ids=["plain", "all three stricter rules"])
def test_a_game_is_played_to_its_win(open_table, options):
    window, page = open_table(["Ann", "Bo"], board=boardwright.load_map("world"), options=options)
    desk, headings = page.desk, set()
    while not desk.state.winner:
        entry, action = desk.state.entry, bot.choose(desk.state).as_json()
        headings.add(window.heading.text())
        if desk.news:
            assert page.card.isVisible()
            press(page, "OK")
        if action["do"] == "roll":
            press(page, "Roll")
        elif action["do"] == "answer":
            ask_and_answer(page, action["player"])
        elif "give" in action:
            press(page, action["give"])
        else:
            player, offers = desk.state.turn, reports.on_offer(desk.state)
            assert set(desk.choices) == {end for ways in offers.values() for end in ways}
            assert len(desk.state.dice) == (1 if options else 2) and page.view.isVisible()
            if entry % 3:
                QTest.mouseClick(page.view, LEFT, pos=page.view.spot(action["to"]).toPoint())
            else:
                press(page, action["to"])
            assert desk.state.travellers[player].at == action["to"]
        assert desk.state.entry == entry + 1 < 1500
    winner = desk.state.winner
    assert len(desk.state.travellers[winner].visited) == (6 if options else 3)
    assert any("free turn" in heading for heading in headings)
    assert (window.heading.text(), page.card.title) == (f"{winner} won", f"{winner} won!")
    tap(window.undo_button)
    assert desk.choices and page.view.isVisible()


def key(which):
    QTest.keyClick(QApplication.focusWidget(), which)


def reach(button):
    for _ in range(40):
        if button.hasFocus():
            return
        key(Qt.Key.Key_Down)
    raise AssertionError(f"The arrows never come to {button.accessibleName()}")


def test_a_game_is_won_with_the_keyboard_alone(open_table):
    window, page = open_table(["Ann", "Bo"], board=boardwright.load_map("world"))
    desk = page.desk
    key(Qt.Key.Key_X)
    while not desk.state.winner:
        entry, action = desk.state.entry, bot.choose(desk.state).as_json()
        shown = [b for b in window.findChildren(QAbstractButton) if b.isVisible()]
        assert page.isVisible() and all(b.accessibleName() or b.text() for b in shown)
        if desk.news:
            key(Qt.Key.Key_Return)
        if action["do"] == "answer":
            key(Qt.Key.Key_Space)
            assert page.card.question and not page.card.answer
            reach(page.panel.buttons[action["player"] or "Nobody"])
        elif action["do"] != "roll":
            reach(page.panel.buttons[action.get("give") or action["to"]])
            assert desk.pointed == action.get("to", "")
        key(Qt.Key.Key_Return if entry % 2 else Qt.Key.Key_Space)
        assert desk.state.entry == entry + 1 < 300


def test_a_first_key_makes_no_choice_and_lit_stops_are_named(open_table):
    _, page = open_table(board=boardwright.load_map("world"))
    do(page, "put", player="Ann", to="Nairobi")
    press(page, "Real dice", "Taxi", "Taxi")
    assert "Goma" in page.view.named_ends()
    key(Qt.Key.Key_Space)
    assert page.desk.state.awaited == "move" and page.desk.pointed


@pytest.mark.parametrize("spot", [QPointF(400, 250), QPointF(30, 24), QPointF(870, 470)])
def test_six_flags_on_one_spot_can_all_be_read(qapp, spot):
    view = QRectF(0, 0, 890, 490)
    tags = Tags(view, [spot], QRectF(750, 440, 140, 50))
    for _ in range(6):
        tags.add_flag("Great Barrier Reef", spot, 10, QColor("green"))
    boxes = [tag.box for tag in tags.placed]
    assert all(map(view.contains, boxes))
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_a_boxed_copy_with_the_stricter_rules_is_won(open_table):
    window, page = open_table(["Ann", "Bo"], rules="travel", options=STRICT)
    assert "2 red, 2 blue and 2 green" in page.card.text
    for color in ("Red", "Red", "Blue", "Blue", "Green"):
        press(page, color)
        assert set(page.panel.buttons) == {"Bo", "Nobody"}
        press(page, "Nobody", "Next player")
    press(page, "Green")
    assert window.heading.text() == "Ann won"


def test_real_dice_the_lights_of_one_die_and_the_hint(open_table):
    _, page = open_table(board=LOOP)
    do(page, "put", player="Ann", to="A")
    assert not any(word.startswith("1. ") for word in words(page))
    press(page, "Hint")
    assert any(word.startswith("1. ") for word in words(page))
    press(page, "Real dice", "Ship", "Back", "Taxi", "Plane")
    assert set(page.desk.choices) == {"B", "C", "F"}
    press(page, "Plane")
    assert set(page.desk.choices) == {"F"}
    QTest.mouseClick(page.view, LEFT, pos=page.view.spot("Far5").toPoint())
    assert page.desk.state.awaited == "move"


def test_an_action_card_is_kept_and_played_later(open_table):
    card = Card("action", fields={"title": "Boots", "effect": "walk", "steps": 1, "keep": True})
    _, page = open_table(["Ann"], board=replace(LOOP, cards=(card,)))
    do(page, "put", player="Ann", to="A")
    press(page, "Real dice", "Ship", "Ship", "Keep it for later", "Boots", "Not now")
    assert not page.desk.choices
    press(page, "Boots", "C")
    assert page.desk.state.travellers["Ann"].at == "C" and "Boots" not in page.panel.buttons


def test_putting_a_pawn_elsewhere_never_leaves_the_table_with_nothing_to_tap(open_table):
    card = Card("action", fields={"title": "Visit", "effect": "join_player"})
    window, page = open_table(["Ann", "Bo"], board=replace(LOOP, cards=(card,)))
    put = partial(do, page)
    put("put", player="Bo", to="B")
    put("put", player="Ann", to="A")
    press(page, "Real dice", "Taxi", "Taxi")
    put("put", player="Ann", to="Isle")
    assert page.desk.state.awaited == "roll"
    press(page, "Taxi", "Taxi")
    put("put", player="Bo", to="Isle")
    press(page, "Put it back")
    assert window.heading.text() == "Bo’s turn"


def test_a_boxed_copy_with_a_team(open_table):
    window, page = open_table(rules="travel")
    tap(page.roster.tiles["Bo"])
    menu = QApplication.activePopupWidget()
    menu.close()

    def name_them(dialog):
        fill(dialog.form.widgets["members"], "Di, Ed")
        dialog.accept()

    with answering(name_them):
        menu.actions()[0].trigger()
    press(page, "Roll", "Green", "Cy")
    assert window.heading.text() == "Cy’s free turn"
    press(page, "Next player")
    assert window.heading.text() == "Bo’s turn" and "Di has the dice" in words(page)
    press(page, "Red", "Blue", "Nobody", "Green")
    assert window.heading.text() == "Bo won"

    def call_them_owls(dialog):
        fill(dialog.form.widgets["name"], "Owls")
        dialog.accept()

    tap(page.roster.tiles["Bo"])
    with answering(call_them_owls):
        tap_menu("Rename")
    assert window.heading.text() == "Owls won" and "Di, Ed" in page.roster.tiles["Owls"].toolTip()


def test_eight_long_names_fit_and_no_money_shows(open_table, qtbot):
    names = [f"{n} <b>Rock & Roll {'x' * 60}" for n in range(8)]
    window, page = open_table(names, board=boardwright.load_map("world"), options=STRICT)
    goal = page.desk.state.travellers[names[0]].to_visit[0]
    do(page, "move", by="plane", to=goal, force=True)
    settle()
    assert window.size().toTuple() == (1280, 690) and page.panel.height() <= page.height()
    buttons = [b for b in page.findChildren(QAbstractButton) if b.isVisible()]
    assert all(min(b.width(), b.height()) >= 44 for b in buttons)
    assert window.page_button.text() == "History" and not window.end_turn_button.isVisible()


def test_every_one_of_many_airports_is_listed_and_found_by_its_letter(open_table):
    airports = [
        Place(f"Port {n:02}", "stop", xy=(5 + 9 * (n % 10), 5 + 9 * (n // 10)), fields=AIRPORT)
        for n in range(70)
    ]
    _, page = open_table(board=LOOP.with_items(*airports))
    press(page, "Real dice", "Plane", "Plane")
    ends, first = set(page.desk.choices), set(page.panel.buttons)
    (more,) = [name for name in first if name.endswith("more…")]
    press(page, more)
    assert ends - first and ends <= first | set(page.panel.buttons)
    press(page, "Back to the first")
    page.panel.buttons["Port 00"].setFocus()
    key(Qt.Key.Key_P)
    key(Qt.Key.Key_Return)
    assert page.desk.state.travellers["Ann"].at == "Port 01"


def test_the_page_says_where_the_pawn_is_and_what_a_move_passes(open_table):
    _, page = open_table(board=boardwright.load_map("world"))
    routes, goal = routes_of(page.desk.state.board), page.desk.state.travellers["Ann"].to_visit[0]
    start, *_, end = routes.land[goal]
    do(page, "put", player="Ann", to=start)
    assert f"At {start}. Still to visit:" in words(page)
    press(page, "Real dice", "Bus", "Bus")
    assert f"Visits {goal}." in page.panel.buttons[end].accessibleDescription()
    assert page.panel.buttons[end].text().startswith(f"{end}, via {goal[:4]}")


def test_an_action_cards_words_stay_words(open_table):
    fields = {"title": "<i>Boots", "text": "Tom & <b>Jerry", "effect": "walk", "keep": True}
    _, page = open_table(["Ann"], board=replace(LOOP, cards=(Card("action", fields=fields),)))
    do(page, "put", player="Ann", to="A")
    press(page, "Real dice", "Ship", "Ship")
    shown = [QTextDocumentFragment.fromHtml(text).toPlainText() for text in words(page)]
    assert "<i>Boots\nTom & <b>Jerry" in shown


@pytest.mark.parametrize(("faces", "offered"), [(["taxi", "taxi"], True), ([], False)])
def test_a_resumed_game_offers_the_dice_of_its_last_roll(open_table, windows, faces, offered):
    window, page = open_table(board=LOOP)
    do(page, "roll", faces=faces)
    assert window.banker.session.can_undo
    path = window.banker.session.path
    window.close()
    assert windows.resume(path).game_page.desk.uses_real_dice is offered


def test_no_die_moves_between_the_two_taps_and_a_visit_is_put_right(open_table, qtbot):
    window, page = open_table(board=LOOP)

    def places():
        qtbot.waitUntil(lambda: page.panel.buttons["Taxi"].isVisible())
        QApplication.processEvents()
        dice = (page.panel.buttons[face] for face in ("Plane", "Ship", "Train", "Bus", "Taxi"))
        return [die.mapTo(window, die.rect().center()) for die in dice]

    press(page, "Real dice")
    before = places()
    press(page, "Ship")
    assert places() == before
    tap(page.roster.tiles["Ann"])
    tap_menu("Put a visit right")
    tap_menu("Has visited")
    assert len(window.banker.session.summary()["players"]["Ann"]["visited"]) == 1


def test_cards_from_the_printed_deck_are_tapped_in(open_table):
    board = replace(LOOP, cards=(Card("action", fields={"title": "Swap", "effect": "swap_card"}),))
    window, page = open_table(["Ann", "Bo"], board=board, options={"printed_deck": True})
    press(page, "A", "D", "B", "C")
    assert window.heading.text() == "Bo draws" and "A" not in page.panel.buttons
    assert page.roster.tiles["Bo"].accessibleDescription() == "being looked at"
    page.grab()
    press(page, "Isle", "Far3", "E", "F")
    do(page, "roll", faces=["ship", "ship"])
    assert "Enter Ann’s action card" in words(page)
    press(page, "Swap")

    def name_the_new_card(dialog):
        pick(dialog.form.widgets["take"], "Far4")
        tap_button(dialog, "Enter")

    with answering(name_the_new_card):
        press(page, "Trade B")
    assert page.desk.state.travellers["Ann"] == ("A", ("D", "Far4", "C"), ())

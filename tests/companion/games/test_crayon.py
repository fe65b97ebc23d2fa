from itertools import combinations
from math import dist
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEventLoop, QPoint, Qt
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from companion.games.crayon.city_names import READABLE_ZOOM
from companion.games.crayon.play_view import PlayView
from companion.games.crayon.tags import tags_for
from engine.board.model import Card
from engine.books.state import PLAYER_COLORS
from engine.formats.mapfile import load_map
from engine.games.crayon.remembered_cards import remember_card, remembered_cards
from engine.play.start import new_game
from tests.engine.games.crayon.table import CARDS, ISLES, demands, row
from tests.hands import (
    LEFT,
    activate,
    answering,
    fill,
    settle,
    stale_pixels,
    tap,
    tap_button,
    tap_menu,
)
from tests.helpers import pixels

BOXED = dict.fromkeys(("cards", "loads", "trains", "fees", "events", "winning"), True)


@pytest.fixture
def open_table(windows, tmp_path, qtbot):
    def start(name, **how):
        new_game(tmp_path / name, ["Ann", "Bo"], seed=1, **how).close()
        window = windows.resume(tmp_path / name)
        window.resize(1280, 690)
        activate(window)
        if "board" in how:
            qtbot.waitUntil(lambda: window.game_page.view is not None)
            settle()
        return window, window.game_page

    return start


def cash(window):
    return [window.banker.state.cash(name) for name in window.banker.state.seats]


def press_action(page, text):
    tap(next(button for name, button in page.action_bar.buttons.items() if name.startswith(text)))


def demand(page, load):
    return max((b for b in page.hand.buttons if b.demand.load == load), key=lambda b: b.demand.pay)


def end_turns(window, count):
    for _ in range(count):
        tap(window.end_turn_button)


def see_standings(winner, tabs):
    def look(dialog):
        assert (dialog.heading.text(), dialog.tabs.count()) == (f"{winner} wins", tabs)
        if replay := dialog.replay:
            full = len(replay.view.state.track)
            tap(replay.play_button)
            assert len(replay.view.state.track) == 0 < full
            while replay.slider.value() < replay.slider.maximum():
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            assert len(replay.view.state.track) == full
        for index in range(tabs):
            dialog.tabs.setCurrentIndex(index)
        assert dialog.tabs.currentWidget().plot.listDataItems()
        tap_button(dialog, "Close")

    return look


def type_card(dialog):
    number, city, load = dialog.findChildren(QLineEdit)[:3]
    for field, text in (
        (number, 41),
        (city, "Wien"),
        (load, "Oil"),
        (dialog.findChild(QSpinBox), 120),
    ):
        fill(field, text)
    tap_button(dialog, "Enter")


def type_its_number(dialog):
    fill(dialog.form.widgets["card"], 41, enter=True)


def test_a_boxed_game_is_played_to_its_win(open_table, qtbot):
    window, page = open_table(
        "a.game", rules="crayon", options=BOXED | {"major_cities": 3, "turn_seconds": 90}
    )
    assert page.isVisible() and page.clock.text() == "1:30 left"
    for key in ("Clear", "Clear", "Mountain", "River", "Alpine", "back", "Major city"):
        tap(page.tally.keys[key])
    assert page.tally.total.text() == "Track: $11 of $20"
    tap(page.tally.keys["pay"])
    end_turns(window, 4)
    for typing in (type_card, type_its_number):
        with answering(typing):
            tap_button(page.hand, "Enter a card")
        settle()
        tap(demand(page, "Oil"))
        assert page.answer.text.text() == "Ann carries no Oil."
        press_action(page, "Take")
        tap_menu("Oil (3 left)")
        settle()
        tap(demand(page, "Oil"))
        settle()
    tap(page.roster.rows["Bo"].fee_button)
    for text in ("Faster train", "One more major city"):
        settle()
        press_action(page, "More")
        tap_menu(text)
    assert cash(window) == [50 - 11 + 240 - 20, 50]
    tap(window.end_turn_button)
    assert "Ann declared" in page.answer.text.text()
    settle()
    press_action(page, "Tax")
    with answering(see_standings("Ann", tabs=2)):
        tap(window.end_turn_button)
    assert cash(window) == [255 - 25, 54 - 10]

    _, next_week = open_table("b.game", rules="crayon", options=BOXED)
    with answering(type_its_number):
        tap_button(next_week.hand, "Enter a card")
    assert demand(next_week, "Oil").demand.city == "Wien"


def on_screen(page, cell):
    return page.view.to_screen(page.view.grid.centre(cell)).toPoint()


def tap_cell(page, cell):
    QTest.mouseClick(page.view, LEFT, pos=on_screen(page, cell))


def test_a_game_on_the_board_is_played_to_its_win(open_table, qtbot):
    cards = [demands(n, ("East", "Coal", 130), ("West", "Wheat", 100)) for n in range(1, 9)]
    window, page = open_table(
        "a.game", board=ISLES.with_items(*(Card(deck, fields=face) for deck, face in cards))
    )
    qtbot.waitUntil(lambda: bool(demand(page, "Coal").detail))
    assert demand(page, "Coal").detail.startswith("Mine · track $")

    QTest.mousePress(page.view, LEFT, pos=on_screen(page, (2, 2)))
    QTest.mouseMove(page.view, on_screen(page, (7, 2)))
    QTest.mouseMove(page.view, on_screen(page, (6, 2)))
    assert (
        page.answer.text.text().startswith("$8 = 3 × clear 1 + river 2 + small city 3.")
        and cash(window)[0] == 50
    )
    QTest.mouseRelease(page.view, LEFT, pos=on_screen(page, (6, 2)))
    tap_cell(page, (6, 2))
    tap_cell(page, (10, 2))
    tap(page.offer_button)
    assert cash(window)[0] == 50 - 8 - 6
    end_turns(window, 3)
    tap_cell(page, (15, 2))
    tap_cell(page, (10, 2))
    tap(page.offer_button)
    tap(window.end_turn_button)

    assert page.view.mode == "move"
    tap_cell(page, (6, 2))
    settle()
    press_action(page, "Take Coal")
    tap_cell(page, (18, 2))
    assert (
        "the train has 9 left" in page.answer.text.text() and page.answer.force_button.isVisible()
    )
    tap_cell(page, (14, 2))
    settle()
    tap(demand(page, "Coal"))
    end_turns(window, 2)
    tap_cell(page, (6, 2))
    settle()
    press_action(page, "Take Wheat")
    end_turns(window, 2)
    tap_cell(page, (2, 2))
    settle()
    tap(demand(page, "Wheat"))
    tap(window.end_turn_button)
    with answering(see_standings("Ann", tabs=3)):
        tap(window.end_turn_button)
    assert cash(window) == [50 - 14 - 6 + 230, 50]
    assert window.banker.state.acting == "Ann"
    assert not (page.hand.isEnabled() or page.action_bar.buttons)


@pytest.mark.parametrize("zoom", [0.5, 2])
def test_track_is_drawn_built_and_undone_without_a_trail(open_table, qtbot, zoom):
    window, page = open_table("a.game", board=ISLES)
    view = page.view
    view.centre_on(view.grid.centre((4, 2)))
    view.zoom_by(zoom)

    def is_as_if_painted_afresh():
        assert not stale_pixels(qtbot, view)
        kept = pixels(view.grab().toImage())
        view.set_render_options()
        qtbot.waitUntil(lambda: view.is_sharp)
        return (abs(kept - pixels(view.grab().toImage())) > 25).sum() < 20

    assert is_as_if_painted_afresh()
    bare = pixels(view.grab().toImage())
    QTest.mousePress(view, LEFT, pos=on_screen(page, (2, 2)))
    for cell in ((5, 2), (7, 2), (6, 2)):
        QTest.mouseMove(view, on_screen(page, cell))
        assert not stale_pixels(qtbot, view)
    QTest.mouseRelease(view, LEFT, pos=on_screen(page, (6, 2)))
    assert is_as_if_painted_afresh()
    assert (abs(bare - pixels(view.grab().toImage())) > 60).sum() > 100
    for action in (
        {"do": "build", "path": [[19, 2], [23, 2]]},
        {"do": "event", "kind": "flood", "river": "Ald"},
        {"do": "event", "kind": "storm", "cities": ["Mine"], "within": 1},
    ):
        assert window.banker.enter(action | {"force": True})
        assert is_as_if_painted_afresh(), action
    while window.banker.undo():
        assert is_as_if_painted_afresh()


def test_an_event_is_shaded_and_a_typed_line_works_from_the_games_page(open_table, qtbot):
    window, page = open_table(
        "a.game", board=ISLES.with_items(*(Card(deck, fields=face) for deck, face in CARDS))
    )
    qtbot.waitUntil(lambda: page.view.is_sharp)
    before = pixels(page.view.grab().toImage())

    def storm(dialog):
        dialog.form.widgets["kind"].setCurrentText("storm")
        fill(dialog.form.widgets["cities"], "min")
        fill(dialog.form.widgets["within"], 2, enter=True)

    press_action(page, "More")
    with answering(storm):
        tap_menu("An event card")
    changed = (pixels(page.view.grab().toImage()) != before).any(axis=2)
    assert [
        changed[spot.y() + 3, spot.x() + 3]
        for spot in (on_screen(page, (x, 2)) for x in (4, 8, 12))
    ] == [True, True, False]
    activate(window)
    window.pages.setFocus()
    for letter in "bo +5\r":
        QTest.keyClick(window.focusWidget(), letter)
    assert cash(window) == [50, 55] and page.isVisible()


def test_a_count_outlasts_other_entries_and_end_turn_pays_for_it(open_table):
    window, page = open_table("a.game", rules="crayon", options=BOXED)
    tap(page.tally.keys["Alpine"])
    press_action(page, "Tax")
    assert page.tally.cost == 5
    tap(window.end_turn_button)
    assert (cash(window), page.tally.cost, page.seat.state.turn) == ([45, 50], 0, "Bo")
    for _ in range(5):
        tap(page.tally.keys["Alpine"])
    tap(window.end_turn_button)
    assert "This costs 25" in page.answer.text.text()
    assert (cash(window), page.tally.cost, page.seat.state.turn) == ([45, 50], 25, "Bo")


def test_a_player_with_no_cards_typed_delivers_repays_and_has_a_train_set(open_table):
    options = BOXED | {"loans": True, "loads": False, "opening_rounds": 0}
    window, page = open_table("a.game", rules="crayon", options=options)

    def type_figure(figure):
        return lambda dialog: fill(dialog.findChild(QSpinBox), figure, enter=True)

    with answering(type_figure(25)):
        press_action(page, "Deliver")
    for figure, *way in ((12, "Put right", "Set the debt"), (5, "Repay")):
        press_action(page, "More")
        with answering(type_figure(figure)):
            for text in way:
                tap_menu(text)

    press_action(page, "More")
    tap_menu("Put right")
    tap_menu("Set the train to 12/2")
    ann = window.banker.session.summary()["players"]["Ann"]
    assert (ann["cash"], ann["debt"], ann["speed"]) == (70, 7, 12)


def test_a_card_is_completed_from_earlier_ones_and_half_a_demand_is_queried(open_table, qtbot):
    _, page = open_table("a.game", rules="crayon", options=BOXED)

    def type_briefly(dialog):
        for field, text in zip(dialog.findChildren(QLineEdit), ("7", "wi", "o"), strict=False):
            field.setFocus()
            QTest.keyClicks(field, text)
        tap_button(dialog, "Enter")
        assert dialog.isVisible() and "a payoff" in dialog.note.text()
        assert dialog.form.height() >= dialog.form.minimumSizeHint().height()
        fill(dialog.findChild(QSpinBox), 9, enter=True)

    for typing in (type_card, type_briefly):
        with answering(typing):
            tap_button(page.hand, "Enter a card")
        settle()
    assert ("7", "Wien", "Oil", 9) in [button.demand for button in page.hand.buttons]


def test_a_near_miss_counts_and_a_spent_move_turns_to_building(open_table):
    window, page = open_table("a.game", board=ISLES, options={"opening_rounds": 0, "slow_speed": 2})
    assert window.banker.enter({"do": "build", "path": row(2, 6)})
    end_turns(window, 2)
    page.view.zoom_by(0.5)
    tap_cell(page, (6, 1))
    QTest.mouseClick(page.view, LEFT, pos=on_screen(page, (4, 2)) - QPoint(0, 12))
    train = window.banker.state.train("Ann")
    assert (train.at, page.view.mode) == ((4, 2), "build")
    tap(window.undo_button)
    assert page.view.mode == "move"


def test_one_tap_keeps_track_of_everything_and_a_switch_ticks_what_it_needs(windows):
    def start(dialog):
        tap_button(dialog, "Only the books")
        assert not dialog.options.value("turns")
        dialog.options.widgets["moves"].click()
        assert dialog.options.value("turns")
        tap_button(dialog, "Keep track of everything")
        fill(dialog.seats[0].name, "Ann")
        tap_button(dialog, "Start")

    with answering(start):
        windows.start_game(ISLES)
    (window,) = windows.companions
    off = [key for key, switch in window.table_menu.switches.items() if not switch.isChecked()]
    assert off == ["dice"] and window.game_page.isVisible()


def test_the_kept_picture_of_the_track_follows_building_undoing_and_zooming(open_table, qtbot):
    window, page = open_table("a.game", board=ISLES)

    def shows_track(cell):
        """By the third frame at rest, the track comes from the kept picture."""
        page.view.update()
        qtbot.waitUntil(lambda: page.view.is_sharp)
        *_, kept = (pixels(page.view.grab().toImage()) for _ in range(3))
        spot = (on_screen(page, cell) + on_screen(page, (cell[0] + 1, cell[1]))) / 2
        ink = QColor(PLAYER_COLORS[window.banker.state.players["Ann"].color]).getRgb()[:3]
        return any(tuple(kept[spot.y() + dy, spot.x() + 2]) == ink for dy in (-1, 0, 1))

    assert not shows_track((4, 2))
    window.banker.attempt(lambda: window.banker.session.do({"do": "build", "path": row(2, 6)}))
    assert shows_track((4, 2))
    page.view.centre_on(page.view.grid.centre((4, 2)), page.view.zoom * 2)
    assert shows_track((4, 2)) and not shows_track((6, 2))
    QTest.keySequence(window, QKeySequence("Ctrl+Z"))
    assert not shows_track((4, 2))


def test_track_is_built_by_keyboard_alone(open_table):
    window, page = open_table("keys.game", board=ISLES)
    while not page.view.hasFocus():
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    while page.view.keys.cell not in page.view.prices.major_at:
        QTest.keyClick(page.view, Qt.Key.Key_PageDown)
    start = page.view.keys.cell
    for key in ("Return", "Right", "Right", "Right", "Return", "Return"):
        QTest.keySequence(page.view, QKeySequence(key))
    track = window.banker.state.track
    assert any((start[0] + 3, start[1]) in section for section in track) and cash(window)[0] < 50


@pytest.mark.parametrize("way", ["board", "history"])
def test_wrong_track_is_struck_out_turns_later(open_table, qtbot, way):
    window, page = open_table("a.game", board=ISLES)
    for path in (row(2, 5), row(14, 12)):
        window.banker.enter({"do": "build", "path": path})
        end_turns(window, 1)
    if way == "board":
        press_action(page, "More")
        tap_menu("Put right")
        tap_menu("Strike out wrong track")
        tap_cell(page, (4, 2))
        assert page.answer.text.text().startswith("Entry 1: Ann built 3 sections.")
        with answering(lambda dialog: tap(dialog.enter_button)):
            tap(page.offer_button)
        assert page.view.mode == "build"
    else:
        tap(window.page_button)
        window.tabs.history.rows.setCurrentRow(3)
        with answering(lambda dialog: tap(dialog.enter_button)):
            tap(window.tabs.history.strike_button)
    assert cash(window) == [50, 48] and set(page.seat.state.track.values()) == {"Bo"}


def test_a_game_taken_over_in_the_middle_skips_the_opening(open_table):
    window, page = open_table("a.game", rules="crayon", options=BOXED)
    press_action(page, "More")
    tap_menu("Skip the opening rounds")
    assert window.heading.text() == "Ann’s turn · round 3"


def test_a_card_of_an_earlier_evening_is_drawn_by_a_typed_line_and_can_be_discarded(
    open_table, qtbot
):
    remember_card("", "41", [{"city": "Wien", "load": "Oil", "pay": 23}])
    window, page = open_table("a.game", rules="crayon", options=BOXED)
    window.show_page(0)
    fill(window.entry.line, "draw 42", enter=True)
    assert window.entry.answer.text().startswith("Card 42 is new.")
    fill(window.entry.line, "draw 41", enter=True)
    window.tabs.setCurrentWidget(window.tabs.cards)
    assert window.tabs.cards.rows.item(0).text().endswith("Oil to Wien $23")
    window.show_page(1)
    settle()
    press_action(page, "More")
    tap_menu("Put right")
    tap_menu("Discard card 41")
    assert page.hand.buttons == []


def test_a_ferry_takes_its_own_price_and_starts_from_a_major_city_are_counted(open_table):
    window, page = open_table("a.game", rules="crayon", options=BOXED | {"start_cash": 15})
    tally = page.tally
    for key in ("From a major city", "Clear", "Ferry"):
        tap(tally.keys[key])
    tap(tally.ferry_keys[8])
    assert tally.total.text() == "Track: $9 of $15"
    tap(tally.keys["pay"])
    for key in ("From a major city", "From a major city", "Clear", "pay"):
        tap(tally.keys[key])
    assert "this makes 3" in page.answer.text.text() and "3 of 2" in tally.items.text()
    assert cash(window) == [6, 15] and tally.total.text() == "Track: $1 of $6"


def test_a_tap_on_a_far_city_moves_the_train_towards_it(open_table):
    window, page = open_table("a.game", board=ISLES, options={"opening_rounds": 0})
    assert window.banker.enter({"do": "build", "path": row(2, 19), "force": True})
    end_turns(window, 2)
    tap_cell(page, (1, 2))
    page.view.fit()
    tap_cell(page, (15, 2))
    assert window.banker.state.train("Ann").at == (10, 2)


def test_a_large_board_follows_the_turn_and_its_names_can_be_read(open_table):
    board = load_map("anatolia")
    window, page = open_table("a.game", board=board, options={"opening_rounds": 0})
    view = page.view
    assert view.width() > 900 and view.height() > 450
    named = {city.name: box for city, box in view.plain_names()}
    assert len(named) >= 48
    for city in ("Edirne", "Kars"):
        QTest.mouseClick(view, LEFT, pos=named[city].center().toPoint())
        tap(window.end_turn_button)
    for city in ("Edirne", "Kars"):
        assert view.rect().contains(on_screen(page, board.place(city).at))
        assert view.zoom * board.unit >= READABLE_ZOOM
        tap(window.end_turn_button)


def test_a_demands_cities_are_named_once_and_a_tag_can_be_tapped(open_table):
    window, page = open_table("a.game", board=load_map("anatolia"), options={"opening_rounds": 0})
    view, before = page.view, len(page.view.plain_names())
    tap(page.hand.buttons[0].search_button)
    named = [city.name for city, _ in (*view.tags(), *view.plain_names())]
    assert len(named) == len(set(named)) and before / 2 < len(view.plain_names()) < before
    assert not any(tag.intersects(box) for _, tag in view.tags() for _, box in view.plain_names())
    city, tag = view.tags()[0]
    QTest.mouseClick(view, LEFT, pos=tag.center().toPoint())
    assert window.banker.state.train("Ann").at == city.at


def test_the_tags_of_neighbours_keep_clear_of_each_other(open_table):
    _, page = open_table("a.game", board=(board := load_map("anatolia")))
    page.view.zoom_by(0.5)
    near = sorted(page.view.prices.places, key=lambda p: dist(board.position(p), (150, 100)))[:4]
    alone = [tags_for(page.view, [place])[0][1] for place in near]
    assert any(one.intersects(other) for one, other in combinations(alone, 2))
    boxes = [box for _, box in tags_for(page.view, near)]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_a_plan_that_was_ready_before_the_board_is_drawn_on_it(open_table, qtbot):
    _, page = open_table("a.game", board=load_map("anatolia"))
    qtbot.waitUntil(lambda: bool(page.hand.buttons[0].detail))
    late = PlayView(page.view.scene, page.seat)
    qtbot.addWidget(late)
    tap(page.hand.buttons[0].search_button)
    drawn = [Mock(), Mock()]
    for view, painter in zip((page.view, late), drawn, strict=True):
        view.paint_marks(painter)
    assert drawn[1].drawPolyline.call_args_list == drawn[0].drawPolyline.call_args_list != []


def test_looking_at_a_rival_leaves_the_mark_of_the_turn_where_it_is(open_table):
    _, page = open_table("a.game", rules="crayon", options=BOXED)
    rows = page.roster.rows
    QTest.mouseClick(rows["Bo"], LEFT, pos=rows["Bo"].rect().center() / 2)
    assert [row.accessibleDescription() for row in rows.values()] == ["in turn", "being looked at"]


def test_no_button_moves_in_the_course_of_a_turn(open_table):
    window, page = open_table("a.game", board=ISLES, options={"opening_rounds": 0})
    assert window.banker.enter({"do": "build", "path": row(2, 10)})
    end_turns(window, 2)
    for cell in ((6, 2), (10, 2)):
        tap_cell(page, cell)
    settle()
    buttons = [*page.mode_buttons.values(), *page.action_bar.buttons.values()]
    before = [button.mapTo(window, button.rect().center()) for button in buttons]
    coal = page.action_bar.buttons["Take Coal (2 left)"]
    press_action(page, "Take Wheat")  # Mine is then behind the train
    assert window.banker.enter({"do": "build", "path": row(10, 11)})
    settle()
    assert coal.isVisible() and not coal.isEnabled() and not page.mode_buttons["move"].isEnabled()
    assert [button.mapTo(window, button.rect().center()) for button in buttons] == before


def test_a_secret_hand_is_shown_only_when_asked_for_and_the_history_notes_it(open_table):
    options = BOXED | {"secret_hands": True, "loads": False, "opening_rounds": 0}
    window, page = open_table("a.game", rules="crayon", options=options)
    with answering(type_card):
        tap_button(page.hand, "Enter a card")
    settle()
    assert page.hand.buttons == [] and remembered_cards("") == {}
    assert not window.tabs.isTabVisible(window.tabs.indexOf(window.tabs.cards))
    tap_button(page.hand, "Show Ann’s 1 card")
    assert demand(page, "Oil").demand == ("41", "Wien", "Oil", 120)
    end_turns(window, 2)
    settle()
    assert page.hand.buttons == []
    tap_button(page.hand, "Show Ann’s 1 card")
    settle()
    tap(demand(page, "Oil"))
    assert cash(window) == [170, 50] and list(remembered_cards("")) == ["41"]
    looks = [look.text for look in window.banker.session.looks]
    assert looks == ["Ann’s hand was shown on this screen."] * 2


def test_a_line_that_the_turn_cannot_pay_for_is_offered_only_in_part(open_table):
    window, page = open_table("a.game", board=ISLES, options={"start_cash": 8})
    for cell in ((2, 2), (10, 2)):
        tap_cell(page, cell)
    assert page.offer_button.text() == "Build up to the ring"
    tap(page.offer_button)
    assert window.banker.state.track and cash(window)[0] >= 0

"""Settlers in the companion, by taps."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from companion.games.settlers.dialogs import CardPicker, Peek
from companion.new_game import NewGameDialog
from engine.board.hexes import edge_of
from engine.board.shapes import middle
from engine.books.events import TurnBegan
from engine.games.settlers.books.events import Thrown
from engine.games.settlers.books.hands import development_cards, hand
from engine.games.settlers.books.island import Lane
from engine.games.settlers.books.options import COSTS
from engine.games.settlers.books.scoring import points
from engine.games.settlers.books.state import KING_CARD
from engine.games.settlers.land import RESOURCES
from engine.games.settlers.position import lane_line
from engine.play.session import Session
from engine.play.start import new_game
from tests.engine.games.settlers.table import MID, NE, NW, RING, SE, SW, E, W, island
from tests.hands import CONTROL, LEFT, activate, answering, fill, tap, tap_button

NUMBERS = {"wood": 4, "brick": 5, "wool": 6, "wheat": 8, "ore": 9}
ANN = [(MID, E, NE), (W, NW, (0, 1)), (MID, E, SE), (MID, SE, SW)]
BO = [((0, 5), (1, 5), (1, 4)), ((3, 0), (4, 0), (3, 1)), ((1, 5), (1, 6), (2, 6))]


def valley():
    """All of it is historic, and each resource has one number."""
    grid = island().grid
    more = f'[[zones]]\nkind = "region"\nname = "All"\ncells = {list(map(list, grid.cells()))}\n'
    for cell in grid.cells():
        if (goods := RESOURCES.get(grid.terrain(cell))) and cell not in (MID, E):
            more += f"[[hexes]]\nat = {list(cell)}\nnumber = {NUMBERS[goods]}\n"
    more += f"[[hexes]]\nat = {list(MID)}\nnumber = 4\n"
    return island([(E, SE), (MID, SE), (MID, SW)], more=more)


class Evening:
    def __init__(self, window, qtbot):
        self.window, self.page = window, window.game_page
        if window.banker.session.has_board:
            qtbot.waitUntil(lambda: bool(self.page.view and self.page.view.isVisible()))

    @property
    def state(self):
        return self.window.banker.session.state

    @property
    def king(self):
        return self.state.awards.get(KING_CARD)

    def touch(self, *cells, bank=None, accepted=True):
        land, before = self.state.island, self.state.entry
        if len(cells) == 2:
            point = middle(*lane_line(land, Lane(edge_of(*cells), bank)))
        else:
            point = land.grid.corner_point(cells) if cells[1:] else land.grid.centre(*cells)
        QTest.mouseClick(self.page.view, LEFT, pos=self.page.view.to_screen(point).toPoint())
        assert self.state.entry == before + accepted, self.page.answer.text.text()

    def set_up(self):
        for corner in (ANN[0], BO[0], BO[1], ANN[1]):
            self.touch(*corner)
            self.touch(*corner[:2])
        tap(self.page.dice.totals[2])

    def save_up(self, player, cost):
        """Plays on, with lucky dice, until the player is in turn and can pay."""
        for _ in range(40):
            missing = Counter(cost) - hand(self.state, player)
            if not missing and self.state.turn == player:
                return
            self.pass_and_roll(NUMBERS.get(next(iter(missing), ""), 2))
        raise AssertionError(f"{player} never had {cost}")

    def pass_and_roll(self, total):
        tap(self.window.end_turn_button)
        tap(self.page.dice.totals[total])

    def build(self, player, thing, *cells, **bank):
        self.save_up(player, COSTS[thing])
        self.touch(*cells, **bank)


@pytest.fixture
def sit_down(play, windows, qtbot):
    def start(board, *players, **options):
        return Evening(windows.resume(play(board, *players, **options).session.path), qtbot)

    return start


def words(widget):
    shown = [*widget.findChildren(QLabel), *widget.findChildren(QAbstractButton)]
    return " | ".join(f"{w.text()} {w.accessibleName()}" for w in shown if w.isVisible())


def picking(*rows):
    def pick(dialog):
        for picker, cards in zip(dialog.findChildren(CardPicker), rows, strict=True):
            for goods in cards:
                tap(picker.buttons[goods])
        tap_button(dialog, "Enter")

    return pick


def test_the_scenario_from_set_up_to_ten_points(sit_down):
    game = sit_down(valley(), scenario=True)
    page = game.page
    game.touch(*ANN[2], accepted=False)
    assert "river corner" in page.answer.text.text()
    game.set_up()
    game.build("Bo", "road", *BO[2][:2])
    game.build("Bo", "settlement", *BO[2])
    assert game.king == "Bo"

    game.save_up("Ann", COSTS["road"])
    game.touch(MID, SE, bank=SE, accepted=False)
    assert "crosses a river" in page.answer.text.text()
    game.build("Ann", "river settlement", *ANN[2])
    assert game.king == ""
    game.build("Ann", "road", MID, SE, bank=SE)
    assert game.state.counts["Ann", "longest_road"] == 2
    game.build("Ann", "river settlement", *ANN[3])
    assert game.king == "Ann"

    def look(dialog):
        card = dialog.findChild(Peek).text
        assert not card.text()
        tap_button(dialog, "Show the card")
        assert card.text().lower().replace(" ", "_") in development_cards(game.state, "Ann")
        tap_button(dialog, "Close")

    for _ in range(2):
        game.save_up("Ann", COSTS["development card"])
        with answering(lambda dialog: tap_button(dialog, "Buy a card that"), look):
            tap(page.buttons["buy"])
    tap(page.buttons["plant"])
    game.touch(MID)
    game.pass_and_roll(4)
    game.save_up("Ann", {"wood": 3})
    tap(page.buttons["use"])
    for corner in ANN[:3]:
        game.build("Ann", "city", *corner)
    told = []
    with answering(lambda dialog: (told.append(words(dialog)), tap_button(dialog, "Close"))):
        game.build("Ann", "city", *ANN[3])
    assert points(game.state, "Ann") == 10 and not page.dice.isEnabled()
    assert "Cities 8 – King of Saxony 1 – Point chits 1 – Points 10 3" in " ".join(
        told[0].replace("|", "").split()
    )
    assert game.window.heading.text() == "Ann won with 10 points" and not page.view.spots


def test_a_trade_a_seven_and_a_look_at_ones_hand(sit_down):
    game = sit_down(valley())
    game.set_up()
    game.save_up("Ann", {"wheat": 8})
    with answering(picking(["wheat"], ["wool"])):
        tap(game.page.buttons["trade"])
    assert hand(game.state, "Ann") == {"wheat": 4, "ore": 1, "wool": 1}
    game.pass_and_roll(7)
    assert not game.page.view.spots

    def miscount(dialog):
        picking(["wheat"] * 3)(dialog)
        assert dialog.isVisible() and "4 cards to discard, not 3" in dialog.note.text()
        picking(["wheat"])(dialog)

    with answering(miscount):
        tap(game.page.buttons["discard"])
    with answering(lambda dialog: (tap_button(dialog, "Ore"), tap_button(dialog, "Enter"))):
        game.touch(W)
    assert hand(game.state, "Bo") == {"wheat": 4, "wool": 1, "ore": 1}
    assert "6 cards" in words(game.page.roster) and "wheat" not in words(game.page.roster)

    def look(dialog):
        assert "wheat" not in words(dialog)
        tap(dialog.findChild(Peek).button)
        assert game.window.banker.session.looks[-1].text == "Ann’s hand was shown on this screen."
        assert "1 wool and 4 wheat" in words(dialog)
        tap_button(dialog, "Close")

    with answering(look):
        tap(game.page.roster.cards["Ann"])


def test_an_overruled_tap_counts_as_the_move_and_keys_build_too(sit_down):
    game = sit_down(valley(), hands=False)
    game.touch(*ANN[2], accepted=False)
    tap(game.page.answer.force_button)
    assert len(game.page.view.spots) == 5
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(game.page.view, key)
    assert game.state.turn == "Bo"


def test_books_only_counts_points_and_dice_and_shows_no_cash(sit_down):
    game = sit_down(None, *"ABCDEFGH", scenario=True, turns=False)
    sheet, window = game.page.sheet, game.window
    for thing in ("city", "longest_road", "king_chit", "king_chit", "king_chit"):
        tap(sheet.buttons["A", thing, 1])
    with answering(lambda dialog: tap_button(dialog, "Ore")):
        tap(sheet.plant_buttons["A"])
    for total in (8, 8, 3):
        tap(game.page.dice.totals[total])
    assert sheet.cards["A"].details == "longest road · King of Saxony"
    assert points(game.state, "A") == 6
    assert sheet.plant_buttons["A"].text() == "ore" and game.state.rolls == {8: 2, 3: 1}
    assert "River settlement: 2 wood" in game.page.costs.text()
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690
    tap(window.page_button)
    assert not {"$", "cash", "Cash", "Rub"} & set(words(window).split())
    assert not window.tabs.isTabVisible(window.tabs.indexOf(window.tabs.chart))
    fill(window.entry.line, "roll 3 4", enter=True)
    assert game.state.rolls[7] == 1


def test_a_new_game_asks_for_no_cash(qtbot):
    qtbot.addWidget(dialog := NewGameDialog(None, valley()))
    dialog.show()
    assert not dialog.seats[0].cash.isVisible() and dialog.options.value("rivers")
    fill(dialog.seats[0].name, "Ann")
    tap_button(dialog, "Start")
    assert dialog.path.is_file()


def test_a_piece_in_the_wrong_place_is_moved_turns_later_and_takes_its_chit_along(
    windows, tmp_path, qtbot
):
    new_game(tmp_path / "v.game", ["Ann", "Bo"], board=valley(), options={"hands": False}).close()
    play = Evening(windows.resume(tmp_path / "v.game"), qtbot)
    play.set_up()
    play.pass_and_roll(4)
    before = play.state.counts.copy()
    tap(play.page.buttons["move"])
    play.touch(*ANN[1])
    assert points(play.state, "Ann") == 1 and play.state.counts["Ann", "king_chit"] == 1
    play.touch(*ANN[3])
    state = play.state
    assert set(map(frozenset, state.corners_of("Ann"))) == {frozenset(ANN[0]), frozenset(ANN[3])}
    assert state.counts == before and play.state.turn == "Bo"
    tap(play.page.buttons["move"])
    play.touch(*ANN[0][:2])
    tap(play.page.buttons["move"])
    assert len(play.state.roads_of("Ann")) == 1 and not play.page.view.lifted


def test_the_scenario_ticks_its_rules_and_one_rule_less_unticks_it(qtbot):
    qtbot.addWidget(dialog := NewGameDialog(None, island()))
    dialog.show()
    options = dialog.options
    assert options.value("turns") and not options.value("hands")
    options.widgets["scenario"].click()
    assert options.value("plants") and not options.value("largest_army")
    options.widgets["plants"].click()
    fill(dialog.seats[0].name, "Ann")
    tap_button(dialog, "Start")
    with Session(dialog.path) as game:
        assert [game.state.options[key] for key in ("scenario", "plants", "king")] == [0, 0, 1]


def press(window, keys):
    activate(window)
    for key in keys:
        QTest.keyClick(window.focusWidget() or window, key)


def test_books_only_by_keyboard_where_each_roll_passes_the_turn(sit_down):
    game, Key = sit_down(None), Qt.Key
    press(game.window, "81012")
    QTest.keyClick(game.window, Key.Key_R, CONTROL)
    state = game.state
    rolls = game.window.banker.session.entries[1:]
    assert [entry.first(Thrown).total for entry in rolls[:3]] == [8, 10, 12]
    assert [entry.first(TurnBegan).player for entry in rolls[1:]] == ["Bo", "Ann", "Bo"]
    assert state.rolls.total() == 4 and game.state.turn == "Bo"
    press(game.window, [Key.Key_Down, Key.Key_Down, *"++-", Key.Key_Left, Key.Key_Up, "+"])
    assert [points(game.state, name) for name in ("Ann", "Bo")] == [3, 3]
    assert game.state.counts["Bo", "city"] == 1
    press(game.window, ["n", *"ote 8", Key.Key_Return])
    assert game.state.rolls.total() == 4


def test_arrows_reach_the_board_at_once_and_down_goes_down(sit_down):
    game, Key = sit_down(valley()), Qt.Key
    top = game.page.view.spots[0].point
    press(game.window, [Key.Key_Down] * 5 + [Key.Key_Return])
    (corner,) = game.state.buildings
    x, y = game.state.island.grid.corner_point(corner)
    assert abs(x - top[0]) < 79 < y - top[1]


def test_a_second_total_is_the_next_turn_or_a_correction_as_is_one_turns_later(sit_down):
    game = sit_down(valley())
    game.set_up()
    before = hand(game.state, "Ann")
    with answering(
        lambda dialog: tap_button(dialog, "Ann rolled 4, not 2"), lambda d: tap(d.enter_button)
    ):
        tap(game.page.dice.totals[4])
    assert hand(game.state, "Ann") - before == {"wood": 1}
    with answering(lambda dialog: tap_button(dialog, "End the turn")):
        tap(game.page.dice.totals[3])

    def correct(dialog):
        tap_button(dialog, "Ann 4")
        tap_button(dialog, "11")
        tap_button(dialog, "Enter")

    def confirm(dialog):
        assert "Ann gives back 1 wood" in dialog.effects.text()
        tap(dialog.enter_button)

    with answering(correct, confirm):
        tap(game.page.buttons["fix"])
    assert hand(game.state, "Ann") == before and game.state.turn == "Bo"


def test_a_missed_road_is_paid_by_its_owner_and_the_robber_is_moved_with_no_theft(sit_down):
    game = sit_down(valley())
    game.set_up()
    game.save_up("Bo", COSTS["road"])
    game.pass_and_roll(2)
    before = hand(game.state, "Bo")
    with answering(lambda d: tap_button(d, "Add a piece"), lambda d: tap_button(d, "Road")):
        tap(game.page.roster.cards["Bo"])
    game.touch(*BO[2][:2])
    assert before - hand(game.state, "Bo") == COSTS["road"] and "trade" in game.page.prompt.text()
    tap(game.page.buttons["move"])
    view, before = game.page.view, hand(game.state, "Ann")
    (spot,) = (spot for spot in view.spots if spot.piece == "robber")
    QTest.mouseClick(view, LEFT, pos=view.to_screen(spot.point).toPoint())
    game.touch((0, 5))
    assert game.state.robber == (0, 5) and hand(game.state, "Ann") == before


def test_a_refused_trade_is_overruled_in_its_dialog(sit_down):
    game = sit_down(valley())
    game.set_up()

    def insist(dialog):
        picking(["wheat"], ["wool"])(dialog)
        assert "Ann does not have" in dialog.note.text()
        tap_button(dialog, "Do it anyway")

    with answering(insist):
        tap(game.page.buttons["trade"])
    assert game.window.banker.session.entries[-1].overruled == ("cards-short",)
    assert game.window.banker.session.looks[-1].text.startswith("Refused: That trade")


def test_what_six_players_take_is_all_in_view(play, windows, qtbot):
    game = play(valley(), *"ABCDEF", scenario=True).begin(roll=0)
    for name, corner in zip("ABCDEF", zip(RING, RING[1:] + RING[:1], strict=True), strict=True):
        game.put(name, MID, *corner)
    evening = Evening(windows.resume(game.session.path), qtbot)
    evening.window.resize(1280, 690)
    tap(evening.page.dice.totals[4])
    takings = evening.page.takings
    assert takings.text().count("takes") == 6
    qtbot.waitUntil(lambda: takings.height() >= takings.heightForWidth(takings.width()))
    assert evening.window.height() == 690


def test_six_players_fit_the_score_sheet_with_no_scrolling(sit_down, qtbot):
    game = sit_down(None, *"ABCDEF", scenario=True)
    game.window.resize(1280, 690)
    sheet = game.page.sheet
    qtbot.waitUntil(lambda: sheet.widget().size() == sheet.viewport().size())
    assert min(min(b.width(), b.height()) for b in sheet.buttons.values()) >= 44


def test_a_proposal_to_seven_players_is_announced_and_its_answers_fit(play, windows, qtbot):
    game = play(valley(), *"ABCDEFGH").begin(roll=2).session
    assert game.do({"do": "give_cards", "from": "bank", "to": "A", "cards": ["ore"]})
    assert game.do({"do": "propose", "give": ["ore"], "get": ["wool"]})
    page = Evening(windows.resume(game.path), qtbot).page
    assert page.prompt.text() == "A proposes a trade. Answer under Trade."

    def measure(dialog):
        assert dialog.height() < 690
        dialog.reject()

    with answering(measure):
        tap(page.buttons["trade"])

"""A stock round and two operating rounds on Switzerland, through the widgets alone."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.formats.mapfile import load_map
from engine.play.start import new_game
from tests.companion.games.board_hand import BoardHand
from tests.hands import LEFT, settle, tap, tap_menu

BERN, ZURICH, FRANKFURT, DOMODOSSOLA = (6, 6), (10, 4), (7, 1), (9, 11)
NORTH = [BERN, (6, 5), (7, 5), (7, 4), (7, 3), (7, 2), FRANKFURT]
SOUTH = [BERN, (6, 7), (7, 7), (8, 8), (9, 8), (9, 9), (10, 10), DOMODOSSOLA]
INTERLAKEN = SOUTH[3]


class Evening:
    def __init__(self, window, qtbot):
        self.window, self.page = window, window.game_page
        self.hand, self.operating = BoardHand(self.page.board, qtbot), self.page.operating

    @property
    def state(self):
        return self.window.banker.state

    def start(self, company, par):
        if self.page.opening.isVisible():
            tap(self.page.opening.priority.buttons["Ann"])
        tap(self.page.shares.cells[company, "<new>"])
        menu = QApplication.activePopupWidget()
        choice = next(
            a for a in menu.actions() if a.text().startswith(f"Start {company} at {par},")
        )
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(choice).center())

    def end_turn(self):
        before = self.state.entry
        tap(self.window.end_turn_button)
        assert self.state.entry > before
        settle()

    def build(self, line):
        for before, cell, after in zip(line, line[1:], line[2:], strict=False):
            if cell == INTERLAKEN:
                self.hand.lay(cell, before)  # a town starts with a beige tile
            self.hand.lay(cell, before, after)

    def move_debt_to(self, debt):
        tap(self.page.board.charter_button)
        track = self.operating.loan_track
        spot = track.box(self.state.options["loan_track"].index(debt)).center().toPoint()
        QTest.mouseClick(track, LEFT, pos=spot)

    def buy_trains(self, count):
        tap(self.page.board.charter_button)
        for _ in range(count):
            tap(self.operating.train_button)


def test_a_stock_round_and_two_operating_rounds(windows, tmp_path, qtbot):
    new_game(tmp_path / "ch.game", ["Ann", "Bo", "Cy"], board=load_map("switzerland")).close()
    window = windows.resume(tmp_path / "ch.game")
    window.resize(1280, 690)
    settle()
    play = Evening(window, qtbot)
    hand, cash = play.hand, lambda account: play.state.cash(account)

    # Ann floats NOB, and Bo floats SBB with one share of Cy's.
    for player, company in (("Ann", "NOB"), ("Bo", "SBB")):
        assert play.state.turn == player
        play.start(company, 100)
    for company in ("SBB", "NOB", "SBB", "", "NOB", "SBB", "", "NOB", "SBB", "", "NOB", "", "", ""):
        if company:
            tap(play.page.shares.cells[company, "<new>"])
        else:
            play.end_turn()
    assert (play.state.stage.short, play.state.company_turn.company) == ("OR 1.1", "NOB")
    assert hand.canvas.width() > 720 and play.operating.loan_track.box(0).width() >= 44
    assert [cash(name) for name in ("Ann", "Bo", "Cy", "NOB", "SBB")] == [200, 300, 700, 1000, 1000]

    # NOB's first point is free, and its second costs 60.
    hand.lay(ZURICH, (9, 4))
    hand.lay((9, 4), ZURICH, (8, 4))
    play.buy_trains(4)
    assert cash("NOB") == 1000 - 60 - 4 * 80
    play.end_turn()

    # SBB builds to Germany and sets out for Italy: 11 points, of which 6 at 60 and 1 at 120.
    hand.lay(BERN, NORTH[1])
    hand.lay(BERN, NORTH[1], SOUTH[1])
    play.build(NORTH)
    play.build(SOUTH[:4])
    assert (play.state.company_turn.points, cash("SBB")) == (11, 1000 - 480)
    play.buy_trains(4)
    play.move_debt_to(440)
    assert play.state.companies["SBB"].trains == ("2", "2", "2", "3")
    assert cash("SBB") == 520 - 3 * 80 - 180 + 440
    play.end_turn()

    assert (play.state.stage.short, play.state.company_turn.company) == ("OR 1.2", "NOB")
    hand.lay((8, 4), (9, 4))
    assert hand.best_run().revenue == 20 + 10
    tap(play.page.board.enter_buttons["withhold"])
    play.end_turn()

    # Interest moves the marker, with no cash. The Alps take 12 points and a second loan.
    assert (play.state.companies["SBB"].debt, cash("SBB")) == (485, 540)
    play.move_debt_to(715)
    play.build(SOUTH[2:])
    hand.lay(DOMODOSSOLA, SOUTH[-2])
    assert (play.state.company_turn.points, cash("SBB")) == (12, 540 + 230 - 600)

    # Frankfurt 40, Bern 30, Domodossola 10 and the transit 80.
    run = hand.best_run()
    (route,) = run.routes
    assert (run.revenue, run.exact, route.bonuses) == (160, True, (("North–south transit", 80),))
    assert play.operating.revenue.value() == 160
    tap(play.page.board.enter_buttons["pay"])
    assert (cash("Bo"), cash("Cy")) == (300 + 5 * 16, 700 + 16)
    play.end_turn()
    assert play.state.stage.short == "SR 2"
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690


def test_a_leavers_shares_are_handed_on_and_the_board_is_switched_off_and_on(windows, tmp_path):
    new_game(tmp_path / "ch.game", ["Ann", "Bo", "Cy"], board=load_map("switzerland")).close()
    play = Evening(window := windows.resume(tmp_path / "ch.game"), None)
    play.start("NOB", 100)
    window.banker.enter({"do": "leave", "player": "Ann"})
    tap(play.page.shares.cells["NOB", "Ann"])
    tap_menu("Give them to Cy")
    assert play.state.companies["NOB"].president == "Cy" and "Ann" not in play.page.shares.heads
    window.banker.enter({"do": "start_turn", "company": "NOB", "force": True})
    for is_on in (False, True):
        window.table_menu.switches["board"].trigger()
        assert play.page.board.build_button.isVisible() == is_on
        assert play.operating.train_button.isVisible()

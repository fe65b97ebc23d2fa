"""Each game, played on three phones beside the window."""

import pytest
from playwright.sync_api import expect
from PySide6.QtWidgets import QApplication

from companion.phones import server
from engine.formats.boxes import find_box
from engine.formats.mapfile import load_map
from engine.games.crayon.remembered_cards import remembered_cards
from engine.games.settlers.books import hands
from engine.games.travel.books.offers import ends
from engine.play.start import new_game
from tests.hands import activate, tap, tap_button

PLAYERS = ["Ann", "Bo", "Cy"]


class Evening:
    def __init__(self, window, phones, qtbot):
        self.window, self.phones, self._qtbot = window, phones, qtbot

    @property
    def state(self):
        self.window.banker.take_in_changes()
        return self.window.banker.session.state

    def bank(self, do, **values):
        outcome = self.window.banker.enter(
            {"do": do} | {k.rstrip("_"): v for k, v in values.items()}
        )
        assert outcome, outcome.reason

    def window_says(self, text):
        self._qtbot.waitUntil(lambda: text in self.window.entry.answer.text())


@pytest.fixture
def evening(windows, phone_at, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORTS", [0])

    def start(**how):
        new_game(tmp_path / "evening.game", PLAYERS, seed=1, **how).close()
        activate(window := windows.resume(tmp_path / "evening.game"))
        assert window.phones.server is None
        tap(window.phones_button)
        qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
        dialog = QApplication.activeModalWidget()
        assert dialog.advice.text() and dialog.rows["Ann"].status.text() == "no phone"
        phones = {}
        for name in PLAYERS:
            phones[name] = phone_at(f"http://{dialog.address.text()}").open()
            phones[name].sees("Who are you?")
            if name == "Bo":
                expect(phones[name].button("Ann")).to_be_disabled()
                phones[name].inspect("lobby")
            phones[name].tap(name)
            phones[name].sees(name, ".me")
        qtbot.waitUntil(lambda: dialog.rows["Cy"].status.text() == "connected")
        assert not dialog.advice.text()
        tap_button(dialog, "Done")
        return Evening(window, phones, qtbot), *phones.values()

    return start


def test_crayon_rails_from_a_box(evening):
    table, ann, bo, cy = evening(
        rules="crayon", options={"cards": True, "fees": True, "loans": True, "opening_rounds": 0}
    )
    ann.sees("Your turn", ".call")
    bo.sees("Ann’s turn", ".call")
    bo.tap("Enter a card")
    bo.page.get_by_label("Card number").fill("41")
    for row, demand in enumerate((("Aldport", "Oil", "12"), ("Brim", "Coal", "30"))):
        for label, text in zip(("City", "Load", "Payoff"), demand, strict=True):
            bo.page.get_by_label(label).nth(row).fill(text)
    ann.enter("Pay Cy")
    ann.tap("Build track", "1", "7")
    ann.sees("Ann paid the bank $17", ".verdict")
    ann.inspect("crayon-keypad")
    ann.enter("Enter")
    table.window_says("Ann paid the bank $17")
    ann.enter("End turn")
    bo.enter("Enter")
    assert remembered_cards("")["41"][1] == {"city": "Brim", "load": "Coal", "pay": 30}

    cy.tap("Enter a card")
    cy.page.get_by_label("City").first.press_sequentially("al")
    cy.inspect("crayon-card")
    cy.tap("Aldport")
    cy.page.keyboard.type("co\n9")
    cy.enter("Enter")
    cy.sees("Coal → Aldport")

    bo.sees("Your turn", ".call")
    bo.inspect("crayon-play")
    bo.enter("Deliver Coal to Brim")
    bo.sees("$80", ".cash")
    bo.enter("Undo")
    bo.tap("More")
    bo.inspect("crayon-more")
    bo.enter("Borrow", "5", "Enter")
    assert [table.state.cash(name) for name in PLAYERS] == [29, 55, 54]
    table.bank("transfer", from_="bank", to="Cy", amount=6)
    cy.sees("$60", ".cash")
    cy.tap("History")
    cy.sees("from Bo’s phone")
    cy.inspect("crayon-history")
    cy.tap("Table")
    cy.inspect("crayon-table")


def test_crayon_rails_are_planned_and_built_on_the_board(evening):
    board = load_map("anatolia")
    table, ann, bo, _ = evening(board=board)
    demand = table.state.demands_of("Bo")[0]
    bo.tap("Board", f"{demand.load} → {demand.city}")
    bo.sees("profit", ".detail")
    expect(bo.page.locator(".picked button")).to_have_count(0)
    bo.tap("Zoom in")
    before = bo.page.locator(".board svg").get_attribute("viewBox")
    (
        bo.page.mouse.move(150, 300),
        bo.page.mouse.down(),
        bo.page.mouse.move(190, 320),
        bo.page.mouse.up(),
    )
    expect(bo.page.locator(".board svg")).not_to_have_attribute("viewBox", before)
    bo.inspect("crayon-plan")
    ann.lacks("Build track")
    ann.tap("Build on the board")
    ann.sees("Blue rings", ".detail")
    ann.tap_board(*board.position(board.place("Konya")))
    ann.sees("Konya", ".detail")
    ann.inspect("crayon-build")
    ann.enter("Build")
    assert set(table.state.track.values()) == {"Ann"} and table.state.cash("Ann") < 50
    ann.tap("Play")
    expect(ann.page.locator(".row img").first).not_to_have_js_property("naturalWidth", 0)
    ann.inspect("crayon-hand")


def test_18xx(evening):
    table, ann, bo, cy = evening(rules="18xx", options=find_box("18CH").rules)
    table.bank("give_turn", player="Ann")
    ann.tap("Start SBB")
    ann.inspect("18xx-pars")
    ann.enter("Start SBB at 100")
    bo.sees("Your turn", ".call")
    bo.inspect("18xx-stock")
    for phone in (bo, cy, ann, bo, cy):
        phone.enter("Buy SBB")
    ann.enter("Pass")
    bo.enter("Sell SBB", "Sell 10%")
    bo.enter("Done")
    for phone in (cy, ann, bo):
        phone.enter("Pass")
    ann.sees("run SBB", ".call")
    bo.lacks("Borrow")
    ann.enter("Spend several", "Spend 5 points")
    ann.enter("Borrow")
    ann.enter("Buy a 2-train")
    ann.inspect("18xx-operating")
    ann.enter("End turn")
    ann.sees("2-train", ".card")
    ann.tap("Pay out")
    key = ann.button("9").bounding_box()
    ann.tap("9", "0")
    ann.sees("Cy got CHF 18", ".verdict")
    assert ann.button("9").bounding_box() == key
    ann.inspect("18xx-revenue")
    ann.enter("Enter")
    assert table.state.cash("SBB") == 1000 - 60 + 100 - 80 + 9 and table.state.cash("Ann") == 527
    cy.tap("Table")
    cy.sees("SBB", ".market")
    cy.inspect("18xx-table")
    cy.page.get_by_text("Companies", exact=True).tap()
    cy.sees("Last run 90", "details")
    cy.page.locator("details").first.scroll_into_view_if_needed()
    cy.inspect("18xx-sheets")


def test_settlers(evening):
    table, ann, bo, cy = evening(board=load_map("plain-island"), options={"hands": True})
    for phone in (ann, bo, cy):
        phone.tap("Board")
    for phone in (ann, bo, cy, cy, bo, ann):
        for piece in ("settlement", "road"):
            phone.sees(f"Place your {piece}", ".call")
            phone.tap_spot(f"Place a {piece}", 0 if piece == "road" else 9)
            if phone is bo and piece == "settlement":
                phone.inspect("settlers-board")
            phone.enter("Place a")
    for phone in (ann, bo, cy):
        phone.tap("Play")
    for name in PLAYERS:
        held = list(hands.hand(table.state, name).elements())
        table.bank("give_cards", from_=name, to="bank", cards=held)
    table.bank("give_cards", from_="bank", to="Ann", cards=["wool", "wheat", "ore", "2 wood"])
    table.bank("give_cards", from_="bank", to="Bo", cards=["8 brick"])
    table.bank("give_cards", from_="bank", to="Cy", cards=["8 ore"])
    ann.tap("Real dice")
    expect(ann.button("Enter")).to_be_disabled()
    ann.enter("7", "Enter")
    for phone, goods in ((bo, "brick"), (cy, "ore")):
        phone.sees("Discard 4 cards", ".call")
        phone.tap(f"{'Bo' if phone is bo else 'Cy'} discards")
        phone.sees(f"4{goods}", ".steppers")
    cy.inspect("settlers-discard")
    cy.enter("Enter"), bo.enter("Enter")

    bo.sees("iscarded 4 cards", ".latest")
    ann.tap("Choose a hex for the robber")
    ann.tap_spot("Move the robber")
    ann.inspect("settlers-robber")
    ann.enter("Move the robber")
    ann.tap("Play", "Propose a trade", "Give: one more wood", "Get: one more brick")
    ann.inspect("settlers-propose")
    ann.enter("Enter")
    bo.sees("Ann proposes a trade", ".call")
    cy.lacks("Take 1 wood")
    cy.enter("No, thanks")
    bo.inspect("settlers-answer")
    bo.enter("Take 1 wood from Ann")
    assert hands.hand(table.state, "Bo") == {"brick": 3, "wood": 1}

    ann.enter("Buy a card that")
    (card,) = hands.development_cards(table.state, "Ann")
    title = card.replace("_", " ").capitalize()
    ann.sees(title, ".piles")
    expect(ann.button("Undo")).to_be_disabled()
    ann.inspect("settlers-hand")
    bo.tap("History")
    bo.sees("development card")
    bo.lacks(title)


def test_the_travel_quiz(evening):
    table, ann, bo, cy = evening(board=load_map("world"))
    ann.sees("Your destinations")
    place = table.state.travellers["Ann"].to_visit[0]
    start, *_ = (
        end
        for link in table.state.board.links
        if place in link.ends
        for end in link.ends
        if end != place
    )
    table.bank("put", player="Ann", to=start)
    ann.tap("Real dice")
    for face in ("taxi", "ship"):
        ann.tap(f"Real dice show: one more {face}")
    ann.inspect("travel-dice")
    ann.enter("Enter")
    ann.inspect("travel-moves")
    place = next(name for name, end in ends(table.state).items() if end.visits)
    ann.tap("Board")
    ann.tap_spot(f"Go to {place}")
    ann.inspect("travel-board")
    ann.tap("Play"), cy.tap("Board")
    ann.sees("★", ".offers button")
    ann.enter(f"Go to {place} ★")
    assert table.state.awaited == "answer"
    ((question, answer), *_) = (
        (each["question"], each["answer"])
        for each in table.window.banker.session.summary()["question"]["questions"]
    )
    ann.sees(answer)
    cy.tap("I know it")
    bo.sees("1. Cy")
    bo.inspect("travel-buzzer")
    bo.tap("I know it")
    ann.sees("2. Bo")
    table.window_says("Cy buzzed first. Then Bo.")
    bo.lacks(question)
    ann.inspect("travel-question")
    ann.enter("Cy")
    cy.sees("Your turn", ".call")
    assert table.state.is_free_turn


def test_a_seat_lasts_through_a_reload_a_lost_link_and_a_restart(phone_at, serve, game):
    server = serve(game.path)
    phone = phone_at(server.url).open()
    phone.tap("Ann")
    phone.sees("$50", ".cash")
    phone.open().sees("Ann", ".me")

    # The next answer never arrives, and the link drops.
    phone.page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (!text.includes('"t":"do"')) return;
        WebSocket.prototype.send = send;
        this.onmessage = null;
        this.close();
      };
    }""")
    phone.enter("Take from the bank", "5", "Enter")
    phone.sees("entered already", ".said")
    game.refresh()
    assert game.state.cash("Ann") == 55

    server.stop()
    phone.sees("Offline", ".offline")
    phone.tap("End turn")
    phone.sees("nothing was entered", ".said")
    phone.inspect("offline")
    serve(game.path, server.port)
    phone.sees("Your turn", ".call")
    game.refresh()
    assert game.state.turn == "Ann"


def test_two_share_a_phone_one_is_made_banker_and_names_stay_text(phone_at, serve, tmp_path):
    names = ["Ann", "<img src=x>", "Cy"]
    new_game(tmp_path / "a.game", names, rules="crayon").close()
    server = serve(tmp_path / "a.game")
    phone = phone_at(server.link_to(server.seats[1].key)).open()
    phone.sees("<img src=x>", ".me")
    assert "#" not in phone.page.url and not phone.page.locator("img").count()
    phone.tap("<img")
    phone.inspect("seats")
    phone.tap("Ann")
    phone.sees("Your turn", ".call")
    phone.enter("End turn")
    phone.sees("Pass the phone to <img", ".call")

    server.make_banker("Ann", True)
    phone.page.get_by_label("A line").fill("cy -70")
    phone.tap("Enter")
    phone.sees("cannot pay", ".said")
    phone.inspect("banker")
    phone.tap("Do it anyway")
    phone.sees("Cy paid the bank $70", ".said")
    server.free("Ann")
    phone.sees("<img src=x>", ".me")


def test_a_list_left_open_since_an_earlier_turn_enters_nothing(phone_at, serve, tmp_path):
    options = find_box("18CH").rules
    with new_game(tmp_path / "a.game", PLAYERS, rules="18xx", options=options) as game:
        assert game.do({"do": "give_turn", "player": "Ann"})
        server = serve(game.path)
        phone = phone_at(server.link_to(server.seats[0].key)).open()
        phone.tap("Start SBB")
        phone.sees("Start SBB at 100", "dialog")
        assert game.do({"do": "give_turn", "player": "Bo"})
        phone.sees("Bo", ".call")
        assert game.do({"do": "give_turn", "player": "Ann"})
        phone.sees("Your turn", ".call")
        entered = game.state.entry
        phone.tap("Start SBB at 100")
        expect(phone.page.locator(".said.refused")).to_be_visible()
        game.refresh()
        assert game.state.entry == entered


def test_a_name_typed_in_full_is_not_completed_to_a_longer_one(phone_at, serve, tmp_path):
    with new_game(tmp_path / "a.game", PLAYERS, rules="crayon", options={"cards": True}) as game:
        cities = ("Leonberg", "Leonding", "León")
        demands = [{"city": city, "load": "Oil", "pay": 9} for city in cities]
        assert game.do({"do": "draw", "player": "Bo", "card": 1, "demands": demands})
        server = serve(game.path)
        phone = phone_at(server.link_to(server.seats[0].key)).open()
        phone.tap("Enter a card")
        (city := phone.page.get_by_label("City").first).press_sequentially("leon\n")
        expect(city).to_have_value("León")

"""Any entry is struck out or replaced whole."""

import shutil

import pytest

from engine.board.model import Card
from engine.formats.boxes import find_box
from engine.formats.mapfile import load_map
from engine.games.travel import bot
from engine.play.session import Session
from engine.play.start import new_game
from tests.engine.games.crayon.table import CARDS, ISLES, row
from tests.engine.games.settlers.table import MID, NE, NW, E, W, island
from tests.engine.games.travel.quiz import LOOP
from tests.helpers import FIXTURES

DEALT = ISLES.with_items(*(Card(deck, fields=face) for deck, face in CARDS))


class Evening:
    def __init__(self, session):
        self.session = session

    def attempt(self, do, **values):
        return self.session.do({"do": do} | {k.rstrip("_"): v for k, v in values.items()})

    def do(self, do, **values):
        """Gives the entry's number."""
        outcome = self.attempt(do, **values)
        assert outcome, outcome.reason
        self.changes = outcome.changes
        return self.session.state.entry

    def strike(self, entry, **more):
        return self.do("amend", entry=entry, amount=0, **more)

    def refused(self, do, **values):
        before = self.session.path.read_bytes()
        outcome = self.attempt(do, **values)
        assert not outcome and self.session.path.read_bytes() == before
        return outcome

    @property
    def shown(self):
        return self.session.summary(reveal=True) | {"entries": None}

    def __getitem__(self, name):
        return (self.shown["players"] | self.shown["companies"])[name]

    def draws(self):
        return [[d for e in entry.events for d in e.draws()] for entry in self.session.entries]


def crayon(board=None, **options):
    basis = {"board": board} if board else {"rules": "crayon"}
    options |= {"loans": True, "opening_rounds": 0}
    return Evening(new_game("a.game", ["Ann", "Bo"], seed=1, options=options, **basis))


def rails():
    options = dict(find_box("1830").rules)
    return Evening(new_game("a.game", ["Ann", "Bo", "Cy"], rules="18xx", options=options))


def float_company(game, name, price):
    game.do("par", company=name, price=price)
    return [game.do("buy", company=name) for _ in range(4)][-1]


def released(name):
    return Evening(Session(shutil.copy(FIXTURES / "released" / f"{name}.game", ".")))


def test_a_struck_loan_takes_its_debt_with_it():
    game = crayon()
    loan = game.do("borrow", amount=10)
    game.do("end_turn")
    game.do("amend", entry=loan, amount=4)
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (54, 8)
    game.strike(loan)
    assert (game["Ann"]["cash"], game["Ann"]["debt"], game.shown["turn"]) == (50, 0, "Bo")
    assert game.changes == ("Ann gives back $4.", "Ann’s debt: $0, not $8.")
    assert "struck out already" in game.refused("amend", entry=loan, amount=0).reason


def test_a_struck_upgrade_is_given_back_and_a_tax_is_paid_back_or_worked_out_again():
    game = crayon()
    upgrade = game.do("upgrade", to="speed")
    gift = game.do("transfer", from_="bank", to="Bo", amount=9)
    tax = game.do("event", kind="tax")
    assert (game["Ann"]["cash"], game["Bo"]["cash"]) == (30, 49)
    game.strike(upgrade)
    assert (game["Ann"]["cash"], game["Ann"]["speed"]) == (50, 9)
    game.do("amend", entry=gift, amount=60)
    assert game["Bo"]["cash"] == 110 - 15
    game.strike(tax)
    assert game["Bo"]["cash"] == 110


def deliver_coal(game):
    game.do("build", path=row(2, 6))
    game.do("borrow", amount=10)
    game.do("end_turn")
    game.do("end_turn")
    game.do("place_train", city="Mine")
    game.do("pick_up", load="Coal")
    game.do("move", to="West")
    return game.shown, game.do("deliver", load="Coal")


def test_a_struck_delivery_gives_back_cash_debt_card_and_load():
    game = crayon(DEALT)
    before, delivery = deliver_coal(game)
    assert game["Ann"]["debt"] < 20 and not game["Ann"]["loads"]
    game.strike(delivery)
    assert game.shown == before
    game.strike(delivery - 1)
    assert game["Ann"]["at"] == [6, 2]


def test_a_corrected_payoff_repays_the_loan_and_draws_no_other_card():
    game = crayon(DEALT)
    _, delivery = deliver_coal(game)
    cards = game["Ann"]["cards"]
    game.do("amend", entry=delivery, amount=31)
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (50 - 8 + 10 + 31 - 20, 0)
    assert game["Ann"]["cards"] == cards


def test_later_cards_stay_as_they_were_drawn_and_the_struck_one_goes_back():
    game = crayon(DEALT)
    first = game.do("new_hand")
    for _ in range(2):
        game.do("new_hand")
    drawn, bo = game.draws(), game["Bo"]["cards"]
    outcome = game.attempt("amend", entry=first, amount=0)
    if not outcome:  # the last hand came from a reshuffle of cards that Ann would still hold
        assert outcome.conflicts == (first + 2,)
        game.strike(first, also=[first + 2])
    assert game.draws()[first + 1] == drawn[first + 1] and game["Bo"]["cards"] == bo


def test_a_later_entry_that_cannot_stand_is_named_and_struck_too_or_overruled():
    game = crayon()
    gift = game.do("transfer", from_="bank", to="Ann", amount=30)
    game.do("note", text="Tea")
    spent = game.do("transfer", from_="Ann", to="Bo", amount=70)
    outcome = game.refused("amend", entry=gift, amount=0)
    assert (outcome.conflicts, outcome.rules) == ((spent,), ("overdraft",))
    assert outcome.reason.startswith("Entry 3 cannot stand: Ann has $50 and cannot pay $70.")
    game.strike(gift, also=[spent])
    assert (game["Ann"]["cash"], game["Bo"]["cash"]) == (50, 50)
    game.session.undo()
    game.strike(gift, force=True)
    assert game["Ann"]["cash"] == -20 and game.session.entries[spent].overruled == ("overdraft",)


def test_what_is_impossible_cannot_be_overruled():
    game = crayon()
    joined = game.do("join", player="Cy")
    paid = game.do("transfer", from_="Cy", to="Bo", amount=7)
    outcome = game.refused("amend", entry=joined, amount=0, force=True)
    assert (outcome.conflicts, outcome.rules) == ((paid,), ())
    game.strike(joined, also=[paid])
    assert list(game.shown["players"]) == ["Ann", "Bo"]


def test_an_end_of_turn_is_not_struck_from_under_the_next_player():
    game = crayon()
    ended = game.do("end_turn")
    built = game.do("build", cost=7)
    assert game.refused("amend", entry=ended, amount=0).conflicts == (built,)


def test_an_entry_is_replaced_under_todays_names_and_a_renaming_is_struck_out():
    game = crayon()
    paid = game.do("transfer", from_="Ann", to="Bo", amount=7)
    game.do("fee", to="Bo")
    renamed = game.do("rename", player="Bo", name="Bodil")
    game.do("end_turn")
    game.do("build", cost=5)
    right = {"do": "transfer", "from": "bodil", "to": "Ann", "amount": 2}
    game.do("amend", entry=paid, with_=right)
    assert (game["Ann"]["cash"], game["Bodil"]["cash"]) == (48, 47)
    game.strike(renamed)
    game.strike(paid)
    assert (game["Ann"]["cash"], game["Bo"]["cash"]) == (46, 49)


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({}, "Give the right"),
        ({"amount": 1, "with_": {"do": "end_turn"}}, "Give the right"),
        ({"with_": "end_turn"}, "is an action"),
        ({"with_": {"do": "amend", "entry": 1, "amount": 0}}, "cannot take the place"),
        ({"with_": {"do": "borow"}}, 'Did you mean "borrow"'),
        ({"amount": 3}, "no one figure"),
        ({"amount": 0, "also": [9]}, "There is no entry 9"),
    ],
)
def test_a_senseless_correction_says_why(values, says):
    game = crayon()
    game.do("note", text="Tea")
    assert says in game.refused("amend", entry=1, **values).reason


def test_a_loan_is_repaid_and_a_debt_or_a_train_is_set():
    game = crayon()
    game.do("borrow", amount=10)
    game.do("repay", amount=15)
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (45, 5)
    assert "only $5" in game.refused("repay", amount=6).reason
    game.do("repay")
    game.do("set_debt", player="Bo", amount=12)
    game.do("set_train", player="Bo", speed=12)
    assert [game["Bo"][key] for key in ("cash", "debt", "speed", "hold")] == [50, 12, 12, 2]
    assert game["Ann"]["debt"] == 0 and "9 or 12" in game.refused("set_train", speed=10).reason


def test_striking_the_purchase_that_floated_a_company_unfloats_it():
    game = rails()
    floating = float_company(game, "PRR", 100)
    game.do("par", company="NYC", price=67)
    game.strike(floating)
    assert (game["PRR"]["floated"], game["PRR"]["cash"]) == (False, 0)
    assert (game["Bo"]["shares"], game["Cy"]["shares"]) == ({"PRR": 1}, {"PRR": 1, "NYC": 2})
    assert "PRR gives back $1,000." in game.changes and game.shown["turn"] == "Ann"


def test_a_company_that_would_not_have_floated_loses_its_turns():
    game = rails()
    floating = float_company(game, "PRR", 100)
    game.do("next_round")
    turn = game.do("buy_train"), game.do("end_turn")
    game.do("buy", company="PRR")
    assert game.refused("amend", entry=floating, amount=0).conflicts == turn
    game.strike(floating, also=list(turn))
    assert (game.shown["stage"], game["PRR"]["trains"], game["PRR"]["cash"]) == ("SR 2", [], 1000)


def test_a_par_and_a_train_are_struck_or_corrected_whole():
    game = rails()
    untouched = game.shown
    game.strike(game.do("par", company="NYC", price=67))
    assert game.shown == untouched
    float_company(game, "PRR", 100)
    game.do("amend", entry=3, amount=90)
    assert (game["PRR"]["cash"], game["Bo"]["cash"]) == (900, 800 - 2 * 90)
    game.do("next_round")
    train = game.do("buy_train")
    game.do("end_turn")
    game.strike(train)
    assert (game["PRR"]["cash"], game["PRR"]["trains"], game.shown["stage"]) == (900, [], "SR 2")
    game.do("set_trains", company="PRR", trains=["2", "3"])
    assert game["PRR"]["trains"] == ["2", "3"]


def test_withhold_becomes_pay_out_and_later_turns_keep_their_order():
    game = rails()
    for company in ("PRR", "NYC"):
        float_company(game, company, 100)
    game.do("next_round")
    for _ in range(2):
        game.do("buy_train")
        game.do("end_turn")
    game.do("next_round")
    withheld = game.do("revenue", amount=50, how="withhold")
    game.do("end_turn")
    game.do("revenue", amount=30)
    game.do("end_turn")
    game.do("next_round")
    assert game.shown["turn"] == "NYC"
    game.do("revenue", amount=40)
    cash = game["Ann"]["cash"]
    game.do("amend", entry=withheld, with_={"do": "revenue", "amount": 50, "how": "pay"})
    assert (game["PRR"]["price"], game["PRR"]["cash"]) == (100, 920)
    assert game["Ann"]["cash"] == cash + 15
    assert (game.shown["turn"], game["NYC"]["last_revenue"]) == ("NYC", 40)


def test_the_apps_dice_are_not_thrown_again_and_those_seen_do_not_come_back():
    games = [Evening(new_game(f"{n}.game", ["Ann"], rules="settlers", seed=5)) for n in range(2)]
    for game in games:
        for _ in range(4):
            game.do("roll", next_turn=True)
    games[0].strike(2)
    for game in games:
        game.do("roll", next_turn=True)
    corrected, other = ([draws for draws in game.draws() if draws] for game in games)
    assert corrected == [other[0], *other[2:]]


def test_a_struck_robbery_returns_the_card_and_names_none():
    game = Evening(new_game("a.game", ["Ann", "Bo"], board=island(), seed=3))
    for _ in range(4):
        game.do("end_turn", force=True)
    game.do("place", player="Bo", piece="settlement", at=[MID, W, NW], force=True)
    game.do("place", player="Ann", piece="settlement", at=[MID, E, NE], force=True)
    game.do("give_cards", from_="bank", to="Bo", cards=["wool", "ore"])
    game.do("roll", total=7)
    robbery = game.do("robber", at=W)
    game.do("end_turn")
    game.strike(robbery)
    assert (game["Ann"]["hand"], game["Bo"]["hand"]) == ({}, {"wool": 1, "ore": 1})
    assert game.changes[:2] == ("Ann gives back a card.", "Bo gets a card.")


def test_striking_out_a_correction_brings_back_the_card_that_a_later_entry_drew():
    game = Evening(new_game("a.game", ["Ann"], board=LOOP, seed=5))
    game.do("put", player="Ann", to="B")
    game.do("roll", faces=["ship", "ship"])
    drawn = game.session.entries[2].draws
    game.do("amend", entry=1, **{"with": {"do": "put", "player": "Ann", "to": "F"}})
    assert drawn and not game.session.entries[2].draws
    game.strike(3)
    assert game.session.entries[2].draws == drawn


def test_a_struck_move_leaves_the_next_players_turn_and_a_visit_is_set():
    game = Evening(new_game("a.game", ["Ann", "Bo"], board=LOOP, seed=5))
    start = game["Ann"]["place"]
    for _ in range(4):
        assert game.session.do(bot.choose(game.session.state))
    bo = game["Bo"]
    game.strike(2)
    assert (game["Ann"]["place"], game["Bo"]) == (start, bo)
    place = game["Ann"]["destinations"][0]
    game.do("set_visit", player="Ann", place=place.upper())
    assert game["Ann"]["visited"] == [place]
    game.do("set_visit", player="Ann", place=place, visited=False)
    assert game["Ann"]["visited"] == [] and place in game["Ann"]["destinations"]


def test_a_released_entry_is_reversed_whole_or_refused():
    game = released("crayon")
    outcome = game.refused("amend", entry=1, amount=0)
    assert "earlier release" in outcome.reason and not outcome.rules
    game.do("amend", entry=17, amount=1)
    assert game["Bodil"]["cash"] == 50 + 1 - 2
    for _ in range(1 + 19):
        game.session.undo()
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (60, 20)
    game.session.redo()
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (50, 20)  # as that release struck it out
    game.strike(1)
    assert (game["Ann"]["cash"], game["Ann"]["debt"]) == (50, 0)


@pytest.mark.parametrize("name", ["crayon", "18xx", "settlers", "travel"])
def test_each_released_entry_is_struck_as_if_undone_with_all_that_cannot_stand(name):
    game = released(name)
    states = [game.shown]
    while game.session.undo():
        states.insert(0, game.shown)
    for number in range(1, len(states)):
        game.session.redo()
        last = Evening(Session(shutil.copy(game.session.path, "copy.game")))
        last.strike(number)
        assert last.shown == states[number - 1]
    for number in range(1, len(states)):
        later = game.session.preview({"do": "amend", "entry": number, "amount": 0}).conflicts
        game.strike(number, also=list(later))
        with Session(game.session.path) as again:
            assert Evening(again).shown == game.shown
        game.session.undo()


def test_a_move_that_a_correction_strands_is_explained_without_cells(tmp_path):
    board, options = load_map("wend-isles"), {"opening_rounds": 0}
    with new_game(tmp_path / "a.game", ["Ann", "Bo"], board=board, options=options) as game:
        x, y = board.place("Kingsmere").at
        assert game.do({"do": "place_train", "city": "Kingsmere"})
        assert game.do({"do": "move", "path": [[x + 1, y]]})
        elsewhere = {"do": "place_train", "city": "Westhaven"}
        refused = game.do({"do": "amend", "entry": 1, "with": elsewhere})
        assert "Entry 2 cannot stand: The train would be somewhere else." in refused.reason

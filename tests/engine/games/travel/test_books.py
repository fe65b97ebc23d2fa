import json
import random
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest

import boardwright
from engine.board.model import Card
from engine.books import referee
from engine.books.events import EVENT_TYPES
from engine.core.errors import BoardwrightError, Impossible
from engine.games.travel import bot
from engine.games.travel.books.ruleset import BOOKS
from engine.games.travel.cards import EFFECTS
from engine.play.session import Session
from engine.play.start import new_game
from engine.playtest.runner import play_game
from tests.engine.games.travel.quiz import LOOP, Quiz
from tests.helpers import FIXTURES, run

STRICT = {"two_of_each": True, "one_die": True, "exact_landing": True}


def card(effect, **more):
    return [{"title": "Luck", "effect": effect, **more}]


@pytest.mark.parametrize("each", [1, 2])
def test_the_deal_gives_a_red_start_and_cards_of_each_colour_all_different(each):
    options = {"two_of_each": each == 2}
    with new_game("a.game", ["Ann", "Bo"], board=LOOP, seed=3, options=options) as game:
        hands = [[p["place"], *p["destinations"]] for p in game.summary()["players"].values()]
        assert len({*hands[0], *hands[1]}) == 2 + 6 * each
        for hand in hands:
            kinds = [LOOP.place(name).kind for name in hand]
            assert kinds == ["capital"] * (1 + each) + ["city"] * each + ["wonder"] * each
        assert (
            "dealt already"
            in game.do({"do": "set_option", "option": "two_of_each", "value": each == 1}).reason
        )
        late = game.do({"do": "join", "player": "Cy"})
        assert len(game.summary()["players"]["Cy"]["destinations"]) == 3 if each == 1 else not late


def test_too_few_destinations_or_wrong_dice_are_refused_before_the_start(tmp_path):
    with pytest.raises(BoardwrightError, match=r"4 players.*8 red cards.*has 6"):
        new_game("a.game", list("WXYZ"), board=LOOP)
    for faces, cause in ((["bus"] * 5, "has six"), (["bus"] * 5 + ["tarin"], '"train"')):
        with pytest.raises(BoardwrightError, match=cause):
            new_game("a.game", ["Ann"], board=LOOP.with_table("rules", {"dice_faces": faces}))
    assert not (tmp_path / "a.game").exists()


def test_the_apps_dice_show_only_the_maps_faces_and_undo_does_not_reroll():
    board = LOOP.with_table("rules", {"dice_faces": ["Plane"] * 6})
    with new_game("a.game", ["Ann"], board=board) as game:
        assert "cannot be" in game.do({"do": "roll", "faces": ["bus", "plane"]}).reason
        assert game.do({"do": "roll"}) and game.summary()["dice"] == ["plane", "plane"]
    with new_game("b.game", ["Ann"], board=LOOP) as game:
        assert len({game.do({"do": "roll"}).story for _ in range(5) if game.undo() or True}) == 1


def test_a_turn_is_a_roll_and_a_move_by_either_die():
    quiz = Quiz("A Isle")
    assert "must roll" in quiz.refusal("move", by="bus", to="D")
    assert "2 faces" in quiz.refusal("roll", faces=["bus"])
    assert quiz.do("roll", faces=["Bus", "plane"]) == ("Ann", "move")
    assert "must move" in quiz.refusal("roll") and "must move" in quiz.refusal("end_turn")
    assert "not taxi" in quiz.refusal("move", by="taxi", to="B")
    assert "2 steps" in quiz.refusal("move", by="bus", to="B")
    assert "another airport" in quiz.refusal("move", by="plane", to="A")
    assert "No question" in quiz.refusal("answer", player="Bo")
    assert quiz.do("move", to="f") == ("Bo", "roll") and quiz.of("Ann")["place"] == "F"
    assert quiz.do("move", by="taxi", to="Isle", force=True) == ("Cy", "roll")


@pytest.mark.parametrize("wanted", "BC")
def test_of_two_ways_the_one_past_a_destination_is_taken_unless_via_says_otherwise(wanted):
    quiz = Quiz(f"A {wanted} Isle")
    assert quiz.go("bus", "D") == ("Ann", "answer") and quiz.of("Ann")["visited"] == [wanted]
    quiz = Quiz(f"A {wanted} Isle")
    assert quiz.go("bus", "D", via=["BC".replace(wanted, "")]) == ("Bo", "roll")
    quiz.do("roll", faces=["bus", "bus"])
    assert "through E" in quiz.refusal("move", to="D", via=["E"])


def test_after_a_free_turn_play_goes_on_after_the_asker():
    quiz = Quiz("A B Isle")
    quiz.go("taxi", "B")
    assert "only the others" in quiz.refusal("answer", player="ann")
    assert "null" in quiz.refusal("answer") and "Say who" in quiz.refusal("roll")
    assert quiz.do("answer", player="Bo") == ("Bo", "roll") and quiz.state.is_free_turn
    assert quiz.go("taxi", "B") == ("Bo", "roll") and not quiz.state.is_free_turn
    assert quiz.go("taxi", "A") == ("Cy", "roll")


def test_after_a_chain_play_goes_on_after_the_first_asker():
    quiz = Quiz("A B Isle", cy="A C Far3")
    quiz.go("taxi", "B")
    quiz.do("answer", player="Cy")
    assert quiz.go("taxi", "C") == ("Cy", "answer")
    assert quiz.do("answer", player="Ann") == ("Ann", "roll")
    assert quiz.go("taxi", "D") == ("Bo", "roll") and quiz.state.round == 1


def test_each_destination_of_one_move_has_its_question():
    quiz = Quiz("A E D B Isle")
    quiz.go("train", "E")
    assert [question.place for question in quiz.state.questions] == ["B", "D", "E"]
    assert quiz.do("answer", player=None) == ("Ann", "answer")
    assert quiz.do("answer", player="Cy") == ("Cy", "roll")
    assert quiz.go("taxi", "B") == ("Ann", "answer")
    assert quiz.do("answer", player=None) == ("Bo", "roll")


def test_passing_the_last_destination_wins_at_once_but_not_under_exact_landing():
    quiz = Quiz("A B D")
    assert quiz.go("train", "E") == ("Ann", "nothing") and quiz.of("Ann")["won"]
    assert "Ann won" in quiz.refusal("roll", force=True)
    quiz = Quiz("A B E", **STRICT)
    assert "1 face" in quiz.refusal("roll", faces=["bus", "bus"])
    assert quiz.go("train", "E") == ("Ann", "answer") and quiz.of("Ann")["destinations"] == ["B"]


@pytest.mark.parametrize(
    ("who", "after"),
    [("Ann", ("Bo", "roll")), ("Bo", ("Ann", "answer")), ("Cy", ("Ann", "answer"))],
)
def test_anyone_may_leave_during_a_free_turn(who, after):
    quiz = Quiz("A B D Isle")
    quiz.go("bus", "D")
    quiz.do("answer", player="Cy")
    now = quiz.do("leave", player=who)
    assert (now if who == "Cy" else quiz.go("taxi", "B")) == after


MOVING = {
    "move": ({"by": "bus"}, {}, "D", "B"),
    "walk": ({"steps": 3}, {"to": "C"}, "C", "F"),
    "nearest_airport": ({}, {}, "F", "E"),
    "join_player": ({}, {"player": "Bo"}, "E", "B"),
    "choose_die": ({}, {"by": "train", "to": "E"}, "E", "Isle"),
}


def test_every_effect_is_tested():
    assert {*MOVING, "roll_again", "miss_turn", "swap_card"} == set(EFFECTS)


@pytest.mark.parametrize("effect", MOVING)
def test_a_card_that_moves(effect):
    more, choice, end, too_far = MOVING[effect]
    quiz = Quiz(f"A {end} Far9", bo="E Far1", cards=card(effect, **more))
    assert quiz.stuck() == ("Ann", "card")
    assert "at once" in quiz.refusal("keep") and "no way" in quiz.refusal("play", to=too_far)
    assert quiz.do("play", **choice) == ("Ann", "answer") and quiz.of("Ann")["place"] == end


def test_a_kept_card_takes_the_place_of_the_dice_later():
    quiz = Quiz("A Isle", cards=card("move", by="plane", keep=True))
    quiz.stuck()
    assert quiz.do("keep") == ("Bo", "roll") and quiz.of("Ann")["cards"]["action"] == ["Luck"]
    assert "no action card" in quiz.refusal("play")
    assert quiz.stuck() == ("Cy", "roll")  # the only card is in Ann's hand
    quiz.go("taxi", "B")
    assert quiz.do("play", card="luck") == ("Bo", "roll") and quiz.of("Ann")["place"] == "F"
    assert quiz.stuck() == ("Bo", "card")  # reshuffled


def test_rolling_again_and_missing_a_turn():
    assert Quiz("A Isle", cards=card("roll_again")).stuck() == ("Ann", "roll")
    quiz = Quiz("A Isle", cards=card("miss_turn"))
    assert quiz.stuck() == ("Bo", "roll")
    quiz.go("taxi", "B")
    assert quiz.go("taxi", "B") == ("Bo", "roll")
    quiz.go("taxi", "A")
    assert quiz.go("taxi", "A") == ("Ann", "roll")


def test_a_swap_keeps_the_colour_and_a_kept_one_leaves_the_turn_to_be_played():
    quiz = Quiz("A B Isle", cards=card("swap_card", keep=True))
    quiz.stuck()
    quiz.do("keep")
    quiz.do("give_turn", player="Ann")
    assert '"give"' in quiz.refusal("play")
    assert quiz.do("play", give="b") == ("Ann", "roll")
    assert quiz.of("Ann")["destinations"] in (["E", "Isle"], ["Far7", "Isle"])


@pytest.mark.parametrize("cards", [card("move", by="ship"), card("dance"), [{"title": "Sing"}]])
def test_a_card_that_the_engine_cannot_carry_out_passes_the_turn(cards):
    assert Quiz("A Isle", cards=cards).stuck() == ("Bo", "roll")


def test_the_best_order_is_told_only_when_asked_for():
    quiz = Quiz("A Isle E B")
    assert "best_order" not in quiz.of("Ann")
    quiz.do("set_option", option="trip_hint", value=True)
    assert quiz.of("Ann")["best_order"] == ["B", "E", "Isle"]


def test_a_boxed_copy_follows_turns_visits_and_free_turns():
    with new_game("a.game", ["Ann", "Bo", "Cy"], rules="travel") as game:
        for action, turn in (
            ({"do": "roll"}, "Ann"),
            ({"do": "visit", "card": "blue"}, "Ann"),
            ({"do": "answer", "player": "Cy"}, "Cy"),
            ({"do": "end_turn"}, "Bo"),
            *[({"do": "visit"}, "Bo")] * 2,
        ):
            assert game.do(action) and game.summary()["turn"] == turn
        assert "no red card left" in game.do({"do": "visit", "card": "red"}).reason
        assert "boxed" in game.do({"do": "move", "to": "Rome"}).reason
        assert game.do({"do": "visit"}) and game.summary()["winner"] == "Bo"


def test_the_command_line_on_a_map_whose_cards_have_only_titles(tmp_path):
    cards = tuple(Card("destination", fields={"title": place.name}) for place in LOOP.places)
    boardwright.save_map(replace(LOOP, cards=cards), tmp_path / "loop.toml")
    assert (
        run(
            "game", "new", "g", "--map", "loop.toml", "--players", "Ann,Bo", "--seed", "1"
        ).returncode
        == 0
    )
    goal = json.loads(run("game", "show", "g", "--json").stdout)["players"]["Ann"]["destinations"][
        0
    ]
    actions = [
        {"do": "roll", "faces": ["plane", "bus"]},
        {"do": "move", "by": "bus", "to": goal, "force": True},
    ]
    assert run("game", "do", "g", stdin="\n".join(map(json.dumps, actions))).returncode == 0
    assert f"due from Ann about {goal}" in run("game", "show", "g").stdout
    assert run("game", "do", "g", stdin='{"do": "answer", "player": null}').returncode == 0
    shown = json.loads(run("game", "show", "g", "--json").stdout)
    assert (shown["turn"], shown["awaiting"], shown["entries"]) == ("Bo", "roll", 3)


@pytest.mark.parametrize("options", [{}, STRICT])
def test_bots_finish_their_games_on_the_world(options):
    world = boardwright.load_map("world")
    world = world.with_table("rules", {**world.table("rules"), **options})
    for seed in range(15):
        state = play_game(world, 2 + seed % 5, seed, 1).state
        winner = state.travellers[state.winner]
        assert (len(winner.visited), winner.to_visit) == (6 if options else 3, ())


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_odd_or_forced_actions_leaves_a_game_that_cannot_go_on(seed):
    chance = random.Random(seed)
    quiz = Quiz("A B D E Far5", "C A F Far6", "E C Isle Far7")
    table, verbs = quiz.state, ["roll"] * 6 + ["move", "play"] * 3 + list(quiz.judge.actions)
    for _ in range(250):
        action = {
            "do": chance.choice(verbs),
            "faces": chance.choices(["ship"] * 5 + ["bus", "train"], k=2),
            "player": chance.choice(["Ann", "Bo", "Cy", "Di"]),
            "to": chance.choice("ABCDEF"),
            "card": chance.choice(["", *table.cards_of(table.turn, "action")]),
            "give": chance.choice(quiz.of(table.turn)["destinations"] or [""]),
            "force": chance.random() < 0.3,
        }
        with suppress(Impossible):
            decision = quiz.decide(action)
            if action["force"] or not decision.refusals:
                referee.apply(table, table.entry + 1, decision.events)
        state = BOOKS.reports.overview(table)
        assert table.turn in table.seats and BOOKS.reports.in_force(table) is not None
        assert (state["awaiting"] == "card") == bool(state["action_card"])
        assert state["winner"] or not quiz.refusal(**bot.choose(table).as_json())


def test_a_game_saved_in_format_1_with_every_kind_of_event_opens_whole(tmp_path):
    saved = json.loads((FIXTURES / "format-1-travel.game.json").read_text("utf-8"))
    with Session(shutil.copy(FIXTURES / "format-1-travel.game", tmp_path)) as game:
        kinds = {event.stored_as for entry in game.entries for event in entry.events}
        assert {kind for kind in EVENT_TYPES if kind.startswith("travel.")} - kinds == {
            "travel.visit_set",
            "travel.destination_drawn",
            "travel.action_due",
            "travel.destinations_due",
        }
        assert [game.tell(entry) for entry in game.entries] == saved["stories"]
        for name, facts in saved["players"].items():
            assert facts.items() <= game.summary()["players"][name].items()
        while game.undo():
            pass
        assert game.do({"do": "roll"})

"""The bundled world: the rules' examples, its cards, and how fair its trips are."""

import json
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from boardwright.cli import main
from engine.board.shapes import overlap
from engine.formats.mapfile import load_map
from engine.games.travel import standard_actions
from engine.games.travel.cards import EFFECTS, KINDS
from engine.games.travel.dice import faces_of
from engine.games.travel.routes import Routes
from engine.render.scene import build_scene

WORLD = load_map("world")
CARDS = [card.fields for card in WORLD.cards if card.deck == "destination"]


def answer(capsys, *words):
    main([*words, "--json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("start", "roll", "end"),
    [
        ("Berlin", "plane", "San Francisco"),
        ("Dubai", "ship", "Karachi"),
        ("Brussels", "train", "Venice"),
        ("Berlin", "bus", "Budapest"),
    ],
)
def test_the_rules_examples_hold(capsys, start, roll, end):
    assert end in answer(capsys, "moves", "world", start, "--roll", roll)["ends"]


def test_the_train_and_the_bus_use_all_their_steps():
    routes = Routes(WORLD)
    assert {len(way) for way in routes.ways("Brussels", "train")["Venice"]} == {3}
    assert {len(way) for way in routes.ways("Berlin", "bus")["Budapest"]} == {2}


def test_nothing_is_wrong_with_it(capsys):
    assert answer(capsys, "check", "world")["problems"] == []


def test_each_destination_has_one_card_and_each_colour_thirty():
    places = [place for place in WORLD.places if place.kind in KINDS]
    assert sorted(card["place"] for card in CARDS) == sorted(place.name for place in places)
    assert Counter(place.kind for place in places) == dict.fromkeys(KINDS, 30)


def test_texts_are_short_and_hold_their_answers():
    for card in CARDS:
        text = card["text"].lower()
        assert max(len(sentence.split()) for sentence in re.split("[.!]", text)) <= 22, text
        for key in ("answer1", "answer2"):
            words = set(re.findall(r"\w{3,}", card[key].lower())) - {"the", "and"}
            assert any(word[:5] in text for word in words), (card["place"], card[key])


def test_the_standard_actions_use_every_effect_and_need_no_sea():
    actions = standard_actions.action_values()
    assert len({action["title"] for action in actions}) == 24
    assert {action["effect"] for action in actions} == set(EFFECTS)
    assert all(action.get("by") != "ship" for action in actions)
    assert standard_actions.actions_of(WORLD) == standard_actions.action_cards()


def test_no_name_touches_another_or_a_place():
    scene = build_scene(WORLD)
    names = [part for parts in scene.captions.values() for part in parts]
    assert len(names) == len(WORLD.places)
    cores = [(x1 + 1, y1 + 1.2, x2 - 1, y2 - 1.2) for x1, y1, x2, y2 in (n.box for n in names)]
    discs = [(x - 2, y - 2, x + 2, y + 2) for x, y in map(WORLD.position, WORLD.places)]
    assert [pair for pair in combinations(cores + discs, 2) if overlap(*pair)] == []


def average_turns(board):
    """To each destination from the capitals, with the best move at every roll of two dice."""
    routes, index = Routes(board), {place.name: n for n, place in enumerate(board.places)}
    ends = np.zeros((6, len(index), len(index)), bool)
    passes = ends.copy()
    for side, face in enumerate(faces_of({})):
        for start, row in index.items():
            for way in (way for ways in routes.ways(start, face).values() for way in ways):
                ends[side, row, index[way[-1]]] = True
                passes[side, row, [index[name] for name in way]] = True
    turns = np.zeros((len(index), len(index)))  # from, to
    for _ in range(40):
        after = np.array([[turns[row].min(0, initial=np.inf) for row in side] for side in ends])
        after[passes] = 0
        best = np.minimum(after[:, None], after[None])
        turns = 1 + np.where(np.isinf(best), turns, best).mean((0, 1))
        np.fill_diagonal(turns, 0)
    capitals = [index[place.name] for place in board.places if place.kind == "capital"]
    goals = (index[card["place"]] for card in CARDS)
    return [turns[[start for start in capitals if start != goal], goal].mean() for goal in goals]


def test_no_destination_is_far_harder_than_the_rest():
    turns = average_turns(WORLD)
    assert (round(min(turns), 1), round(max(turns), 1)) == (2.5, 4.9)  # as the manual says

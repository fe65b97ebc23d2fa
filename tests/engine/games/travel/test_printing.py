"""A travel quiz's cards, dice, pawns, rule sheet and legend."""

from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPainter

from boardwright.cli import main
from engine.board.model import Card, Link, Map, Place, Record
from engine.board.shapes import Polygon
from engine.components.decks import GROUPS, piece_sets
from engine.core.errors import BoardwrightError
from engine.editing.motion import Motion
from engine.formats.mapfile import save_map
from engine.games.travel.drawing import FILLS
from engine.games.travel.legend import legend
from engine.geo.backgrounds import with_coasts
from engine.plugin.pieces import Icon, Locator, Panel
from engine.render.brush import Brush
from engine.render.print.card_painter import texts_of
from engine.render.print.locator import Locators
from engine.render.theme import usual_theme

QUIZ = {"text": "It has a mill.", "question1": "What has it?", "answer1": "A mill"}
VALLEY = Map(
    "Our valley",
    "travel",
    places=(
        Place("Ash", "capital", xy=(40, 40)),
        Place("Elm", "city", xy=(90, 40)),
        Place("Oak", "wonder", xy=(90, 90)),
    ),
    links=(Link("land", ("Ash", "Elm")), Link("land", ("Elm", "Oak"))),
    cards=(
        Card("destination", fields={"place": "Ash", **QUIZ}),
        Card("destination", fields={"title": "elm", **QUIZ}),
        Card("destination", fields={"place": "Oak", "title": "The old oak", **QUIZ}),
    ),
    tables={"rules": {"red_deck": "Market town"}},
)


def sets_of(board=VALLEY, **rules):
    board = board.with_table("rules", {**board.table("rules"), **rules})
    return {made.name: made for made in piece_sets(board, GROUPS)}


def test_a_card_takes_its_colour_deck_and_pin_from_its_place():
    cards = sets_of()["destination"].pieces
    for card, place, deck in zip(
        cards, VALLEY.places, ("Market town", "City", "Wonder"), strict=True
    ):
        assert card.back.ground == FILLS[place.kind]
        assert {deck, *QUIZ.values()} <= set(texts_of(card))
        (locator,) = (part for part in card.front.parts if isinstance(part, Locator))
        assert [pin.spot for pin in locator.pins] == [place.xy]
    assert [card.keys[1] for card in cards] == ["Ash", "elm", "The old oak"]


def test_a_card_with_no_place_joins_no_colour():
    stray = replace(VALLEY, cards=(Card("destination", fields={"place": "Yew", **QUIZ}),))
    assert sets_of(stray)["destination"].pieces[0].back.ground not in FILLS.values()


def test_blank_cards_cannot_be_told_from_the_decks_by_their_backs():
    sets = sets_of()
    assert sets["action"].count == 24
    for deck in ("destination", "action"):
        for blank in sets[f"blank-{deck}s"].pieces:
            assert blank.back in [card.back for card in sets[deck].pieces]
            assert "?" not in texts_of(blank)


def test_every_card_of_a_game_takes_the_size_asked_for():
    board = replace(VALLEY, cards=VALLEY.cards[:1]).with_table("print", {"card_size": "90x130"})
    for size, cut in (("50x70", (50, 70)), ("", (63.5, 88.9))):
        cuts = {made.name: made.cut[1:] for made in piece_sets(board, GROUPS, size)}
        names = "destination", "unwritten", "action", "blank-destinations", "blank-actions"
        assert {cuts[name] for name in names} == {cut}


def test_a_whole_game_has_a_card_for_every_destination_and_cards_are_only_the_maps_own():
    board = replace(VALLEY, cards=VALLEY.cards[:1])
    elm, oak = sets_of(board)["unwritten"].pieces
    assert "Elm" in texts_of(elm) and oak.back.ground == FILLS["wonder"]
    written = sets_of(board)["destination"].pieces[0]
    ruled = [
        sum(isinstance(part, Panel) and part.box[3] - part.box[1] < 1 for part in card.front.parts)
        for card in (elm, written)
    ]
    assert ruled == [8, 0] and "unwritten" not in sets_of()
    assert [(made.name, made.count) for made in piece_sets(board, ["cards"])] == [
        ("destination", 1)
    ]


def test_the_small_map_does_not_make_an_island_of_a_country(qapp):
    image = QImage(200, 20, QImage.Format.Format_RGB32)
    theme, board = usual_theme(), with_coasts(replace(VALLEY, sheet=(300, 200)), "Portugal")
    with QPainter(image) as painter:
        Locators(board, theme).paint(Brush(painter, theme), Locator((0, 0, 200, 20)))
    west, east = image.pixelColor(20, 10), image.pixelColor(180, 10)
    assert west.blue() > west.red() and east.blue() < east.red()


def test_the_dice_and_the_rules_follow_the_map():
    faces = ["Bus", "bus", "bus", "taxi", "taxi", "train"]
    sets = sets_of(dice_faces=faces, one_die=True, two_of_each=True, exact_landing=True)
    (die,) = sets["dice"].pieces
    symbols = Counter(part.name for part in die.front.parts if isinstance(part, Icon))
    assert (die.count, symbols) == (1, {"bus": 3, "car-taxi-front": 2, "train-front": 1})
    strict, plain = (" ".join(texts_of(s["rules"].pieces[0])) for s in (sets, sets_of()))
    for words in ("Roll one die", "Then draw two cards", "exactly on"):
        assert words in strict
        assert words not in plain
    for words in ("Sail", "Fly", "Harder", "both dice"):
        assert words in plain
        assert words not in strict
    assert "red (Market town)" in plain


def test_a_die_is_cut_round_its_six_faces_and_seven_flaps():
    import shapely

    parts = sets_of()["dice"].pieces[0].front.parts
    (net,) = (shapely.Polygon(part.points) for part in parts if isinstance(part, Polygon))
    faces = shapely.union_all([shapely.box(*part.box) for part in parts if isinstance(part, Panel)])
    assert net.is_valid
    assert net.covers(faces)
    assert faces.area == 6 * 30 * 30
    assert len(shapely.get_parts(net.difference(faces))) == 7


@pytest.mark.parametrize("faces", [["bus"] * 5, ["bus"] * 5 + ["rocket"]])
def test_impossible_dice_are_refused_by_name(faces):
    with pytest.raises(BoardwrightError, match="dice_faces"):
        sets_of(dice_faces=faces)


def test_the_legend_shows_only_what_the_map_has():
    assert [entry.text for entry in legend(VALLEY)] == [
        "Market town",
        "City",
        "Wonder",
        "Land line",
    ]


@pytest.mark.parametrize("theme", ["color", "ink-saving"])
def test_a_whole_game_prints_with_no_text_cut_off(capsys, theme):
    pictures = ({}, {"symbol": "ship"}, {"symbol": "no such symbol"})
    save_map(VALLEY.with_items(*(Record("ornaments", fields=p) for p in pictures)), "valley.toml")
    assert not main(["print", "valley.toml", "--what", "all", "--theme", theme, "-o", "all.pdf"])
    said = capsys.readouterr()
    assert (said.out.count("\n"), said.err) == (1, "")


def test_ornaments_move_with_the_rest_of_the_board():
    board = VALLEY.with_items(Record("ornaments", fields={"x_mm": 40.0, "y_mm": 40.0}))
    moved = Motion(None, None, (0, 0), (15, -5)).everything_on(board)
    assert moved.records[0].fields == {"x_mm": 55, "y_mm": 35}
    assert moved.place("Ash").xy == (55, 35)

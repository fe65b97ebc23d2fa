from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from engine.board.model import Card, Link, Map, Place
from engine.components.checks import check_map
from engine.core.errors import BoardwrightError
from engine.editing import edits
from engine.editing.placing import look_up, place_for, read_position
from engine.formats.mapfile import load_map, save_map
from engine.games.travel.fairness import fairness_of
from engine.games.travel.map_edits import card_of
from engine.geo import layers
from engine.geo.backgrounds import with_coasts
from engine.geo.earth import Earth, earth_of, with_earth
from engine.geo.regions import find_region
from engine.play.start import new_game
from engine.plugin.registry import game_named
from engine.render.pictures import thumbnail
from engine.render.scene import build_scene
from tests.hands import (
    LEFT,
    RIGHT,
    Hand,
    answering,
    choose_file,
    fill,
    pick,
    settle,
    tap,
    tap_button,
    tap_row,
)
from tests.helpers import ROOT, written

FIXTURE = ROOT / "tests" / "fixtures" / "format-1-travel.toml"
PAIR = Place("A", "capital", xy=(40, 100)), Place("B", "city", xy=(240, 100))


@pytest.fixture
def edit(windows, qtbot):
    def open_editor(board):
        window = windows.edit(build_scene(board), None)
        window.resize(1280, 720)
        return Hand(window, qtbot)

    return open_editor


def sheet(*items):
    return Map("Test", "travel", sheet=(300, 200)).with_items(*items)


def add_town(hand, typed):
    bar = hand.window.town_bar
    fill(bar.typed, typed, enter=True)
    hand.qtbot.waitUntil(lambda: not bar.busy)
    return bar


def test_a_new_map_of_a_country_takes_towns_by_name(windows, qtbot):
    def choose(dialog):
        pick(dialog.form.widgets["game"], "travel")
        fill(dialog.background.region, "Portugol")
        tap_button(dialog, "Create")
        assert 'Did you mean "Portugal"' in dialog.summary.text()
        fill(dialog.background.region, "Portugal")
        tap_button(dialog, "Create")

    with answering(choose):
        windows.new_map()
    hand = Hand(windows.editors[0], qtbot)
    assert hand.board.title == "Portugal" and hand.board.size[1] == 380 > hand.board.size[0]
    assert len(hand.board.cards) >= 20 and hand.problems() == []
    add_town(hand, "lisboa")
    add_town(hand, "Pena Palace 38.788, -9.391")
    bar = add_town(hand, "Coimbro")
    assert bar.choices.item(0).text().startswith("Coimbra")
    tap_row(bar.choices, 0)
    qtbot.waitUntil(lambda: not bar.busy)
    assert [(p.name, p.kind) for p in hand.board.places] == [
        ("Lisboa", "capital"),
        ("Pena Palace", "wonder"),
        ("Coimbra", "city"),
    ]
    spot = hand.board.place("Coimbra").xy
    assert earth_of(hand.board).to_globe(spot) == pytest.approx((40.2, -8.42), abs=0.05)
    for typed, words in (("Oslo", "off this board"), ("Lisbon", "already"), ("-8, 40", "40, -8")):
        assert words in add_town(hand, typed).note.text()
    assert hand.steps == 3
    fill(bar.typed, "Oslo", enter=True)
    assert bar.typed.placeholderText() == "Looking for Oslo…"
    first, second = add_town(hand, "Lisbon").note.text().splitlines()
    assert "off this board" in first and "already" in second and bar.typed.text() == "Lisbon"
    bar.typed.clear()
    hand.press("Ctrl+Z")
    assert bar.typed.hasFocus() and not hand.board.place("Coimbra")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("48.85, 2.35", ("", 48.85, 2.35)),
        ("Uluru −25.34 131.04", ("Uluru", -25.34, 131.04)),
        ("Ben Nevis (56°48′N, 5°30'36\"W)", ("Ben Nevis", 56.8, -5.51)),
        ("2.35E 48.85N", ("", 48.85, 2.35)),
        ("Dom 50,94; 6,96", ("Dom", 50.94, 6.96)),
        ("Pier 39, 37.8,-122.4", ("Pier 39", 37.8, -122.4)),
        ("-0°30′ 10", ("", -0.5, 10)),
        ("Perth, Australia", None),
    ],
)
def test_positions_are_read_as_people_write_them(typed, meant):
    assert read_position(typed) == (meant and pytest.approx(meant))


def test_a_region_is_found_though_its_names_were_still_being_read(monkeypatch):
    both, load = Barrier(2), layers.Layer
    monkeypatch.setattr(layers, "_loaded", {})
    monkeypatch.setattr(layers, "Layer", lambda name: (both.wait(30), load(name))[1])
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(layers.layer, ["seas"] * 2)
    assert other.parts_of(one.features[:1])


def test_namesakes_are_offered_and_a_town_on_a_grid_stands_on_land():
    with pytest.raises(BoardwrightError) as refusal:
        look_up(with_coasts(sheet(), "USA"), "Springfield")
    assert len(refusal.value.choices) > 2
    game = game_named("crayon")
    board = edits.new_map(game, "Sea")
    board = with_earth(board, Earth.showing(find_region("France").box, 250)[0])
    found = look_up(board, "Paris")
    shore = board.grid.neighbours(board.grid.cell_at(found.spot))[0]
    board = board.with_grid(board.grid.painted([shore], "."))
    assert place_for(board, found, game.places[0]).at == shore


def test_lines_stops_and_airports_are_drawn_with_the_mouse(edit):
    hand = edit(sheet(*PAIR))
    hand.press("K", "2")
    for spot in ((40, 100), (140, 30), (240, 100)):
        hand.click(spot)
    assert [(link.kind, len(link.via)) for link in hand.board.links] == [("sea", 1)]
    hand.press("O", "4")
    hand.click((65, 82.5))
    assert (len(hand.board.places), len(hand.board.links)) == (6, 5)
    hand.press("2")
    hand.click((65, 82.5))
    assert (len(hand.board.places), len(hand.board.links)) == (4, 3)
    hand.click((65, 82.5), button=RIGHT)
    assert (len(hand.board.places), len(hand.board.links[0].via)) == (2, 1)
    hand.press("P")
    for has_one in (True, False):
        hand.click((240, 100))
        assert hand.board.place("B").fields.get("airport", False) == has_one
    hand.press("K", "1")
    hand.click((240, 100))
    hand.click((240, 170))
    QTest.mouseDClick(hand.canvas, LEFT, pos=hand.on_screen((240, 170)))
    assert hand.board.links[-1].ends == ("B", "Stop 1") and not hand.board.links[-1].via
    hand.press("C", "3")
    hand.click((240, 135))
    hand.type("Falls")
    assert [link.ends for link in hand.board.links[1:]] == [("B", "Falls"), ("Falls", "Stop 1")]


def test_a_card_is_written_beside_the_map_and_follows_its_place(edit):
    hand = edit(sheet(*PAIR, Link("land", ("A", "B"))))
    hand.click((40, 100))
    boxes = hand.window.inspector.place_form.boxes
    fill(boxes["question1"], "<b>Which river?", enter=True)
    assert boxes["answer1"].hasFocus() and "answer-missing" in hand.problems()
    QTest.keyClicks(boxes["answer1"], "The Ald")
    hand.click((240, 100))
    assert hand.window.inspector.place_form.boxes["answer1"].toPlainText() == ""
    hand.click((40, 100))
    fill(hand.window.inspector.editor_of("@name"), "Aldport", enter=True)
    hand.qtbot.waitUntil(lambda: hand.board.place("Aldport") is not None)
    assert [dict(card.fields) for card in hand.board.cards] == [
        {"place": "Aldport", "question1": "<b>Which river?", "answer1": "The Ald"}
    ]
    hand.canvas.setFocus()
    hand.press("Ctrl+Z", "Ctrl+Z")
    assert hand.window.inspector.place_form.boxes["answer1"].toPlainText() == ""


def test_an_action_cards_effect_is_chosen_from_a_list(edit):
    card = Card("action", fields={"title": "Odd", "effect": "teleport"})
    hand = edit(sheet(*PAIR, card))
    hand.window.state.select_item(card.id)
    effects = hand.window.inspector.editor_of("effect")
    assert effects.currentText() == "teleport"
    QTest.keyClick(effects, Qt.Key.Key_Down)
    assert hand.board.cards[0].fields["effect"] == "move"


def test_cards_come_from_a_teachers_spreadsheet(edit, tmp_path):
    hand, path = edit(sheet(*PAIR)), tmp_path / "class 4b.csv"
    path.write_text(
        "Place;Text;Question 1;Answer 1;Question 2;Answer 2\n"
        "a;An old town.;When was it founded?;1201;Which river?;The Ald\n"
    )

    def confirm(dialog):
        hand.qtbot.waitUntil(dialog.ok.isEnabled)
        tap(dialog.ok)

    with answering(confirm):
        hand.window.spreadsheets.import_file(path)
    card = card_of(hand.board, PAIR[0])
    assert (card.deck, card.fields["answer1"]) == ("destination", "1201")
    assert len(hand.board.places) == 2


def test_a_picture_of_ones_own_prints_and_comes_to_the_table(windows, qtbot, tmp_path):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff00ff"))
    image.save(str(tmp_path / "town.png"))

    def choose(dialog):
        pick(dialog.form.widgets["game"], "travel")
        pick(dialog.background.kind, "picture")
        tap(dialog.background.picture)
        tap_button(dialog, "Create")

    with answering(choose, choose_file(str(tmp_path / "town.png"))):
        windows.new_map()
    save_map(windows.editors[0].document.board, tmp_path / "town.toml")
    board = load_map(tmp_path / "town.toml")
    assert board.size == (380, 253.33) and not windows.editors[0].town_bar.isVisible()

    def middle(board):
        return thumbnail(build_scene(board), 90, 60).pixelColor(45, 30).name()

    (tmp_path / "games").mkdir()
    played = replace(load_map(FIXTURE), underlay=board.underlay).with_table("earth", {})
    with new_game(tmp_path / "games" / "one.game", ["Ann"], board=played) as game:
        assert game.board.underlay == board.underlay
    assert middle(board) == "#ff00ff"
    assert middle(replace(board, underlay=replace(board.underlay, prints=False))) != "#ff00ff"
    (tmp_path / "town.png").unlink()
    assert middle(board) != "#ff00ff"
    assert [problem.code for problem in check_map(board)] == ["picture-missing"]


def test_a_far_destination_stands_out_and_the_dice_change_the_trips(edit):
    kinds = ("capital", "city", "wonder")
    near = [Place(f"P{n}", kinds[n % 3], xy=(20 + 12 * n, 20)) for n in range(12)]
    hub, far = Place("Hub", "stop", xy=(90, 60)), Place("Far", "wonder", xy=(250, 180))
    spokes = [Link("land", (place.name, "Hub")) for place in near]
    hand = edit(sheet(*near, hub, far, *spokes, Link("sea", ("Hub", "Far"))))
    hand.press("Ctrl+B")
    panel = hand.window.game_panels["trips"]
    hand.qtbot.waitUntil(lambda: panel.is_current)
    assert [b.place for b in panel.fairness.unfair] == [far] and "Far" in panel.summary.text()
    assert "cards for 2 players. The plane has nowhere to go." in panel.summary.text()
    plot = panel.chart.plot
    settle()
    bar = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(0, 1)))
    QTest.mouseClick(plot.viewport(), LEFT, pos=bar)
    assert hand.window.state.selected_item is far
    before = panel.fairness.mean_trips[0].turns
    pick(panel.dice.widgets["0"], "ship")
    assert hand.board.table("rules")["dice_faces"][:3] == ["ship", "ship", "train"]
    assert fairness_of(hand.board).mean_trips[0].turns < before


def test_a_saved_travel_map_still_opens():
    board = load_map(FIXTURE)
    assert not check_map(board) and written(board) == FIXTURE.read_text("utf-8")
    assert earth_of(board) and card_of(board, board.place("Reykjavík")).fields["answer1"]


def test_a_cards_long_text_is_all_in_view_in_the_inspector(edit, qtbot):
    text = "Go on foot, over hill and dale, for up to three steps along any lines you like. " * 3
    card = Card("action", fields={"title": "Boots", "effect": "walk"})
    hand = edit(sheet(*PAIR, card))
    hand.window.state.select_item(card.id)
    box = hand.window.inspector.editor_of("text")
    qtbot.waitUntil(box.isVisible)
    fill(box, text)
    assert hand.board.cards[0].fields["text"] == text.strip()
    hand.window.state.select_item(PAIR[0].id)
    hand.window.state.select_item(card.id)
    box = hand.window.inspector.editor_of("text")
    qtbot.waitUntil(lambda: box.height() > 4.5 * box.fontMetrics().lineSpacing())
    assert box.toPlainText() == text.strip() and box.verticalScrollBar().maximum() == 0

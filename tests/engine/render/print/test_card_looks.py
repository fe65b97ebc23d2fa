"""Cards follow the theme, give nothing away from behind, and leave a maker's own design alone."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from boardwright import print_map
from engine.board import themes
from engine.components import decks, template_edits, templates
from engine.components.ornaments import ORNAMENTS, PATTERNS
from engine.formats.mapfile import load_map, save_map
from engine.plugin.pieces import SIZES, Engraving, Locator, PieceSide
from engine.render.brush import Brush
from engine.render.print import locator
from engine.render.print.card_painter import CardPainter
from engine.render.theme import theme_of

POKER, SCALE = SIZES["poker"], 6


def sets_of(board, card_size=""):
    return {made.name: made for made in decks.piece_sets(board, decks.GROUPS, card_size)}


def pixels(board, side, theme="atlas", cut=POKER, bleed=0):
    width, height = (int((length + 2 * bleed) * SCALE) for length in cut[1:])
    image = QImage(width, height, QImage.Format.Format_RGBA8888)
    image.fill(QColor("white"))
    cards = CardPainter(board, theme_of(board, theme))
    with QPainter(image) as painter:
        painter.scale(SCALE, SCALE)
        painter.translate(bleed, bleed)
        cards.paint(Brush(painter, cards.theme, SCALE), side, cut, bleed)
    return np.array(image.constBits()).reshape(height, width, 4)[..., :3].astype(int)


@pytest.fixture(scope="module")
def isles():
    return load_map("wend-isles")


@pytest.mark.parametrize(
    ("name", "shuffled"),
    [
        ("wend-isles", ("demand", "event")),
        ("saxony", ("resource",)),
        ("saxony", ("development",)),
        ("world", ("action",)),
    ],
)
def test_cards_that_are_shuffled_together_have_one_back_with_a_plain_rim(name, shuffled):
    board = load_map(name)
    first, *others = (card.back for deck in shuffled for card in sets_of(board)[deck].pieces)
    assert others and all(back == first for back in others)
    assert board.title in [getattr(part, "text", "") for part in first.parts]
    image, rim = pixels(board, first, bleed=3), 6 * SCALE
    for strip in (image[:rim], image[-rim:], image[:, :rim], image[:, -rim:]):
        assert (strip == image[0, 0]).all()


@pytest.mark.parametrize("name", ["wend-isles", "saxony", "world", "switzerland"])
def test_every_card_follows_the_theme_and_saving_ink_leaves_most_of_it_white(name):
    board = load_map(name)
    for made in (made for made in sets_of(board).values() if made.cut.shape == "card"):
        for side in filter(None, (made.pieces[0].front, made.pieces[0].back)):
            images = {theme: pixels(board, side, theme, made.cut) for theme in themes.NAMES}
            assert (images["atlas"] != images["old-map"]).any(), made.name
            is_share = made.name == "shares"
            assert 1 - images["ink-saving"].mean() / 255 < (0.16 if is_share else 0.12), made.name


def test_a_demand_card_marks_every_supplier_of_each_load_with_its_row(isles):
    card = next(card for card in isles.cards if card.deck == "demand")
    front = sets_of(isles)["demand"].pieces[0].front
    (small_map,) = (part for part in front.parts if isinstance(part, Locator))
    wanted = {
        (isles.position(place), str(row))
        for row, demand in enumerate(card.fields["demands"], 1)
        for place in isles.places
        if demand["load"] in place.fields.get("loads", ())
    }
    assert {(pin.spot, pin.text) for pin in small_map.pins if pin.is_supplier} == wanted
    assert len(wanted) >= 3 == sum(not pin.is_supplier for pin in small_map.pins)


def test_marks_on_one_spot_move_apart():
    radii = [2.0, 1.5, 1.5, 1.5]
    spots = [complex(*at) for at in locator._apart([(20, 20)] * 4, radii, (0, 0, 40, 40))]
    for (one, r1), (other, r2) in combinations(zip(spots, radii, strict=True), 2):
        assert abs(one - other) > 0.9 * (r1 + r2)


def test_a_deck_with_its_backs_and_pictures_of_loads_makes_a_small_pdf(tmp_path):
    print_map(load_map("anatolia"), tmp_path / "a.pdf", what="cards", sides="long-edge")
    assert (tmp_path / "a.pdf").stat().st_size < 1_200_000


def test_a_saved_design_keeps_its_own_colours_and_gains_nothing(isles):
    own = {
        "back_ground": "#24485c",
        "back": [{"type": "panel", "x": 4, "y": 4, "color": "#e2c478"}],
        "front": [{"type": "map", "places": "demands.city", "width": 50, "height": 30}],
    }
    board = isles.with_table("templates", {"demand": templates.read_template(own)})
    card = sets_of(board)["demand"].pieces[0]
    assert [pin.is_supplier for part in card.front.parts for pin in part.pins] == [False] * 3
    image = pixels(board, card.back, "old-map")
    assert {tuple(color) for color in image.reshape(-1, 3)} == {(36, 72, 92), (226, 196, 120)}


def test_choosing_one_colour_leaves_the_others_to_the_theme(isles):
    chosen = template_edits.with_color(templates.template_of(isles, "event"), "tax", "#123456")
    saved = templates.with_template(isles, "event", chosen).table("templates")["event"]
    assert saved["colors"] == {"tax": "#123456"}
    shown = dict(template_edits.field_colors(isles, chosen, [{"kind": "snow"}]))
    assert shown == {"snow": themes.palette().value("cards.snow")}


def test_a_design_made_from_a_standard_one_is_saved_in_format_2_and_opens_again(isles, tmp_path):
    design = template_edits.with_part(templates.template_of(isles, "demand"), "back", 0, {"x": 6})
    save_map(board := templates.with_template(isles, "demand", design), tmp_path / "a.toml")
    assert "format = 2" in (tmp_path / "a.toml").read_text("utf-8")
    before, after = (sets_of(b)["demand"].pieces[0] for b in (board, load_map(tmp_path / "a.toml")))
    assert before == after


@pytest.mark.parametrize("box", [(10, 10, 50, 70), (10, 10, 50, 13), (10, 10, 10.1, 10.1)])
@pytest.mark.parametrize("name", ORNAMENTS)
def test_an_ornament_of_any_shape_stays_in_its_box(isles, name, box):
    side = PieceSide([Engraving(name, box, "#000000")], "white")
    rows, columns = (pixels(isles, side).min(axis=2) < 250).nonzero()
    assert len(rows) or box[2] < 11
    assert all(box[0] - 0.6 < x / SCALE < box[2] + 0.6 for x in set(columns))
    assert all(box[1] - 0.6 < y / SCALE < box[3] + 0.6 for y in set(rows))
    assert name not in PATTERNS or (pixels(isles, side, "ink-saving") == 255).all()

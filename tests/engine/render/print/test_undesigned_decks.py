from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from boardwright import import_table, load_map, save_map
from engine.components import decks, template_edits, templates
from engine.plugin.pieces import POINT_MM, Panel, Words
from engine.render.print.card_painter import CardPainter
from engine.render.theme import usual_theme


def with_loot(board, table):
    Path("loot.csv").write_text(table, "utf-8")
    return import_table(replace(board, cards=()), "loot.csv").board


def loot(board):
    return next(made for made in decks.piece_sets(board, ["cards"]) if made.name == "loot")


def words(piece):
    return {part.text: part for part in piece.front.parts if isinstance(part, Words) and part.text}


def band(piece):
    return [part.fill for part in piece.front.parts if isinstance(part, Panel)][2]


HEROES = """Name,Class,Cost,VP,MaxLife,Power,Frame
Ada,Scout,2,3,10,Look at the top three cards of the deck,a.png
Bo,Guard,4,,12,Block one attack,b.png
Cy,Scout,1,1,8,Move twice,a.png
"""


def test_figures_are_badges_text_is_the_body_and_a_kind_is_a_colour(board):
    made = with_loot(board, HEROES)
    ada, bo, cy = loot(made).pieces
    power = "Look at the top three cards of the deck"
    found = words(ada)
    assert set(found) == {"Ada", "Scout", "2", "Cost", "3", "VP", "10", "Max life", power}
    assert found["2"].box[3] < found[power].box[1] < found[power].box[3] < found["3"].box[1]
    assert found["3"].box[3] <= found["VP"].box[1] + 0.35 and found["3"].size > found["VP"].size
    assert band(ada) == band(cy) != band(bo)
    assert next(decks.card_values(made, made.cards))["others"].split(" · ")[2] == "VP: 3"


@pytest.mark.parametrize(("texts", "figures"), [(0, 1), (0, 9), (1, 0), (3, 7), (12, 1), (4, 30)])
def test_every_field_is_printed_whole_and_apart(board, qapp, texts, figures):
    cells = {f"Step {n}": f"Take {n} planks and go home" for n in range(texts)}
    cells |= {f"Stat {n}": str(100 + n) for n in range(figures)}
    made = with_loot(board, f"Name,{','.join(cells)}\nAda,{','.join(cells.values())}\n")
    cards = loot(made)
    found = words(cards.pieces[0])
    assert all(value in " ".join(found) for value in cells.values())
    assert not list(CardPainter(made, usual_theme()).faults(cards.pieces[0], cards.cut, 3))
    if texts + figures < 15:
        assert all(found[value].size >= 7 * POINT_MM for value in cells.values())
    for one, other in combinations((part.box for part in found.values()), 2):
        across = min(one[2], other[2]) - max(one[0], other[0])
        assert min(across, min(one[3], other[3]) - max(one[1], other[1])) < 0.35


def test_a_design_goes_on_from_the_layout_and_keeps_its_colours(board):
    made = with_loot(board, HEROES)
    design = templates.template_of(made, "loot")
    assert not templates.with_template(made, "loot", design).table("templates")
    moved = template_edits.with_part(design, "front", 4, {"x": 7})
    save_map(templates.with_template(made, "loot", moved), "own.toml")
    after = loot(load_map("own.toml")).pieces
    assert list(map(band, after)) == list(map(band, loot(made).pieces))
    assert words(after[0])["Ada"].box[0] == 7

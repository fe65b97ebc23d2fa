"""The games draw in the theme's colours, and 18xx's can be told apart by everyone."""

import math
import re
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

import engine
from engine.board import motifs, themes
from engine.board.shapes import Circle, Text
from engine.formats.mapfile import load_map
from engine.games.rails18xx import drawing
from engine.games.rails18xx.layout import TRACK_WIDTH, layout_of
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.phase_marks import phase_mark
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.tiles import standard
from engine.games.rails18xx.track import PHASES, parse
from engine.plugin.registry import game_named
from engine.render.brush import Brush
from engine.render.theme import theme_of

ENGINE = Path(engine.__file__).parent
DRAWING_CODE = [
    path
    for pattern in ("games/*/*.py", "games/*/pieces/*.py", "components/*.py", "render/print/*.py")
    for path in ENGINE.glob(pattern)
    # The colours of companies are data.
    if path.parts[-2:] != ("rails18xx", "lists.py")
]
TEMPLATES = list((ENGINE.parent / "resources" / "templates").iterdir())
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def lab(color, eyes="usual"):
    parts = [
        c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.getRgbF()[:3]
    ]
    for matrix in (EYES[eyes], TO_XYZ):
        parts = [max(0, sum(a * b for a, b in zip(row, parts, strict=True))) for row in matrix]
    x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in parts)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def painted(color, theme):
    """What a hex shows most of: its middle, or its rim where ink is saved."""
    image = QImage(240, 240, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    theme = theme_of(load_map("plain-island"), theme)
    with QPainter(image) as painter:
        Brush(painter, theme).draw(drawing.hex_shapes(Hex(color), (120, 120), 200, True))
    return image.pixelColor(120, 120 if theme.washes else 24)


def test_no_drawing_code_or_standard_design_has_a_colour_of_its_own():
    literal = re.compile(r"""["':]#[0-9a-fA-F]{3,8}["']""")
    assert len(DRAWING_CODE) > 80
    files = [*DRAWING_CODE, *TEMPLATES]
    assert [str(path) for path in files if literal.search(path.read_text("utf-8"))] == []


def test_every_colour_that_drawing_code_names_is_in_the_theme():
    named = re.compile(r'"((?:18xx|settlers|travel|cards|tiles)\.\w+)"')
    files = [*DRAWING_CODE, *TEMPLATES]
    used = {name for path in files for name in named.findall(path.read_text("utf-8"))}
    assert len(used) > 80 and used - set(themes.palette().colors) == set()


@pytest.mark.parametrize("theme", themes.NAMES)
def test_the_colours_of_phases_differ_in_grey(theme):
    steps = sorted(lab(painted(color, theme))[0] for color in PHASES)
    assert min(b - a for a, b in pairwise(steps)) >= 6


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("theme", themes.NAMES)
def test_the_colours_of_phases_differ_for_colour_blind_players(theme, eyes):
    seen = {color: lab(painted(color, theme), eyes) for color in PHASES}
    assert [pair for pair in combinations(seen, 2) if math.dist(*map(seen.get, pair)) < 15] == []


def test_each_colour_of_hex_has_its_own_mark():
    marks = [
        repr(phase_mark(color, (0, 0), 1)).replace("mark_on_dark", "rail")
        for color in HEX_COLORS
        if color != "white"
    ]
    assert len(set(marks)) == len(marks)


@pytest.mark.parametrize("flat", [True, False])
def test_every_standard_tile_shows_its_pips_clear_of_its_track(flat):
    for tile in (tile for tile in standard().values() if tile.color != "blue"):
        count = len(phase_mark(tile.color, (0, 0), 1))
        shapes = drawing.hex_shapes(Hex(tile.color, tile.track, tile=tile.name), (0, 0), 2, flat)
        pips = [complex(*s.centre) for s in shapes if isinstance(s, Circle) and s.radius < 0.04]
        steps = [step for line in layout_of(tile.track, flat).lines for step in line]
        assert len(pips) in (count, 2 * count, 3 * count), tile.name
        assert min(abs(pip - step) for pip in pips for step in steps) > TRACK_WIDTH * 0.75, (
            tile.name
        )


def test_an_off_board_revenue_has_the_pips_of_its_phase_above_it():
    track = parse("offboard=revenue:yellow_20|green_30|brown_40|gray_50;path=a:0,b:_0")
    shapes = drawing.hex_shapes(Hex("red", track), (0, 0), 2, True)
    figures = [shape for shape in shapes if isinstance(shape, Text)]
    pips = [shape.centre[0] for shape in shapes if isinstance(shape, Circle)]
    counts = {f.text: sum(abs(x - f.centre[0]) < 0.17 for x in pips) for f in figures}
    assert counts == {"20": 1, "30": 2, "40": 3, "50": 4}


@pytest.mark.parametrize("flat", [True, False])
@pytest.mark.parametrize("game", ["18xx", "settlers"])
def test_scenery_stays_on_its_own_hex(game, flat):
    for terrain in game_named(game).terrains:
        for variant in range(terrain.variants):
            for shape in terrain.scenery(flat, variant):
                ends = getattr(shape, "points", ())[::2]
                assert all(motifs.depth(end, flat) > -0.01 for end in ends), terrain.name


def test_a_sea_that_is_coloured_like_land_is_not_drawn_as_water():
    island, saxony = (load_map(name) for name in ("plain-island", "saxony"))
    teal = island.with_table("terrains", {"~": {"color": "#40a0a0"}})
    seas = [game_named("settlers").terrains_of(board)["~"] for board in (island, teal, saxony)]
    assert [sea.is_water for sea in seas] == [True, True, False]

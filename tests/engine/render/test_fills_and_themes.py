"""What an illustrator paints with comes out the same on pixels, in a PDF and in an SVG."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from engine.board import themes
from engine.board.shapes import Circle, Curve, Gradient, Group, Pattern, Polygon, corners, moved
from engine.core.errors import BoardwrightError
from engine.formats.mapfile import load_map
from engine.render.brush import Brush
from engine.render.printing import painting_in_mm, pdf_file
from engine.render.theme import theme_of, usual_theme
from tests.helpers import poppler

SQUARE = corners((0, 0, 20, 20))
SHAPES = [
    moved(shape, (20 * index, 0), 1)
    for index, shape in enumerate(
        [
            Polygon(SQUARE, Gradient(("#000000", "#ffffff"), 0)),
            Polygon(SQUARE, Pattern("stripes", "#0000ff", 4, 2, 0, ground="#ffff00")),
            Curve(((0, 20), (10, -20), (20, 20)), fill="#ff0000"),
            Group((Polygon(SQUARE, "#000000"),), Circle((10, 10), 5), 0.5),
        ]
    )
]
SEEN = {
    (5, 10): "#404040",
    (15, 10): "#bfbfbf",
    (30, 8): "#0000ff",
    (30, 10): "#ffff00",
    (50, 10): "#ff0000",
    (41, 2): "#ffffff",
    (70, 10): "#808080",
    (62, 2): "#ffffff",
}


def blank():
    image = QImage(800, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    return image


def on_pixels(_):
    with QPainter(image := blank()) as painter:
        painter.scale(10, 10)
        Brush(painter, usual_theme(), 10).draw(SHAPES)
    return image


def in_a_pdf(folder):
    with pdf_file(folder / "a.pdf", (80, 20), "") as writer, painting_in_mm(writer) as painter:
        Brush(painter, usual_theme()).draw(SHAPES)
    poppler("pdftoppm", "-r", "254", "-png", folder / "a.pdf", folder / "a")
    return QImage(str(folder / "a-1.png"))


def in_an_svg(folder):
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setFileName(str(folder / "a.svg"))
    generator.setViewBox(QRectF(0, 0, 80, 20))
    with QPainter(generator) as painter:
        Brush(painter, usual_theme()).draw(SHAPES[:3])
    assert "<clipPath" in (folder / "a.svg").read_text()
    with QPainter(image := blank()) as painter:
        QSvgRenderer(str(folder / "a.svg")).render(painter)
    return image


@pytest.mark.parametrize(("paint", "spots"), [(on_pixels, 8), (in_a_pdf, 8), (in_an_svg, 5)])
def test_gradients_patterns_filled_curves_and_groups(paint, spots, tmp_path):
    """Qt writes clips into an SVG, but does not read them."""
    image = paint(tmp_path)
    for (x, y), wanted in list(SEEN.items())[:spots]:
        seen = image.pixelColor(10 * x, 10 * y).getRgb()
        assert seen == pytest.approx(QColor(wanted).getRgb(), abs=6), (x, y)


@pytest.mark.parametrize("name", themes.NAMES)
def test_a_theme_has_only_real_colours_and_the_same_names_as_the_atlas(name):
    palette = themes.palette(name)
    bands = {color for _, color in palette.bands}
    assert all(QColor(palette.value(color)).isValid() for color in [*palette.colors, *bands])
    assert set(palette.colors) - bands <= set(themes.palette().colors)


def test_a_map_names_its_theme_and_an_output_may_ask_for_another():
    board = load_map("wend-isles").with_table("look", {"theme": "old-map"})
    assert theme_of(board).title == theme_of(board, "color").title == "Old map"
    assert theme_of(board, "Atlas").title == "Atlas"
    with pytest.raises(BoardwrightError, match="old-map"):
        theme_of(board, "old map of mine")

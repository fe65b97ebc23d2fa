"""However the view is cut into blocks, it ends up as one painting would."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage, QPainter

from engine.board.contours import TerrainWindow
from engine.board.grid import Grid
from engine.board.hexes import LAYOUTS
from engine.board.model import Zone
from engine.formats.mapfile import load_map
from engine.render.painter import RenderOptions, paint_scene
from engine.render.scene import build_scene
from tests.helpers import pixels, plain
from widgets.board_view import paper_of
from widgets.chunks import Chunks, PaintInputs, with_lead

VIEW = QRect(-90, 130, 1000, 700)


@pytest.fixture(scope="module")
def subject(qapp):
    scene = build_scene(load_map("wend-isles"))
    return PaintInputs(
        scene, RenderOptions(), paper_of(scene), QColor("gray"), lambda painter, box: None
    )


def sharpened(subject, seconds, scale=3.1, before=None):
    chunks, steps = Chunks(scale, before), 0
    while not chunks.unsharp(VIEW).isEmpty():
        chunks.render(VIEW, VIEW.center(), subject, seconds)
        steps += 1
    return chunks, steps


def shown(chunks):
    image = QImage(VIEW.size(), QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    with QPainter(image) as painter:
        painter.translate(-VIEW.topLeft())
        for piece in chunks.pieces(VIEW, chunks.scale):
            painter.drawImage(*piece)
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def test_small_blocks_and_large_ones_make_the_same_picture(subject):
    (small, many), (large, one) = sharpened(subject, 0), sharpened(subject, 1e6)
    assert many >= 20 and one == 1
    assert (abs(shown(small) - shown(large)) > 40).mean() < 1e-4
    assert large.share_painted(VIEW) == 1
    assert large.share_painted(with_lead(VIEW)) < 1


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("scale", [1.3, 2.3])
def test_outlines_kept_from_another_zoom_follow_each_edit(subject, layout, scale):
    def painted_whole(scene):
        image = QImage(VIEW.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.translate(-VIEW.topLeft())
            painter.scale(scale, scale)
            paint_scene(painter, scene, (0, 0, *scene.board.size), RenderOptions(), scale)
        return pixels(image)[on_board]

    chance, board = random.Random(3), plain(80, 80, layout=layout)
    width, height = (round(side * scale) - 5 for side in board.size)
    on_board = np.s_[: height - VIEW.top(), 5 - VIEW.left() : width - VIEW.left()]
    ground = {cell: chance.choice("....m~~-") for cell in board.grid.cells()}
    board = board.with_grid(board.grid.stamped(ground))
    zone = Zone("country", "", tuple(board.grid.within(12, (30, 33))))
    flooded = board.with_grid(board.grid.painted(board.grid.within(3, (31, 36)), "~"))
    chunks = sharpened(subject._replace(scene=build_scene(board)), 1e6, 0.9)[0]
    for edited in (board.with_items(zone), flooded.with_items(zone)):
        scene = build_scene(edited)
        chunks = sharpened(subject._replace(scene=scene), 1e6, scale, chunks)[0]
        kept = shown(chunks).reshape(VIEW.height(), -1, 4)[..., 2::-1][on_board]
        assert (abs(kept - painted_whole(scene)).max(axis=2) > 10).mean() < 0.0015


def test_a_change_repaints_just_its_own_box(subject):
    chunks, _ = sharpened(subject, 1e6)
    chunks.invalidate([(100, 100, 110, 110), (1e30, 1e30, 1e31, 1e31)])
    fresh = chunks.render(VIEW, QPoint(), subject, 0)
    assert fresh.boundingRect() == QRect(288, 288, 64, 64)
    assert chunks.unsharp(VIEW).isEmpty()


def test_pixels_far_from_the_view_are_let_go_and_painted_again(subject):
    chunks, _ = sharpened(subject, 1e6)
    before = shown(chunks)
    chunks.keep_near(VIEW.translated(5000, 0))
    assert chunks.painted.isEmpty()
    chunks.render(VIEW, QPoint(), subject, 1e6)
    assert (shown(chunks) == before).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_outline_passes_each_edge_of_a_shore_once(layout):
    chance = random.Random(1)
    inner = ["~" + "".join(chance.choices("~.", k=9)) + "~" for _ in range(8)]
    grid = Grid(layout, 10.0, ("~" * 11, *inner, "~" * 11))
    window = TerrainWindow(grid, (0, 0, 110, 110))
    loops = window.outlines(window.mask("."), facing=window.mask("~"))
    middles = [
        (np.array(grid.centre(cell)) + grid.centre(other)) / 2
        for cell in grid.cells()
        for other in grid.neighbours(cell)
        if grid.is_land(cell) and not grid.is_land(other)
    ]
    points = np.array([point for loop in loops for point in loop.points])
    gaps = np.linalg.norm(points[:, None] - np.array(middles), axis=2)
    assert sorted(gaps.argmin(axis=1)) == list(range(len(middles)))
    assert all(all(loop.faces) for loop in loops)

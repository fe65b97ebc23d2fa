"""The one painter. Screen, PDF, SVG and PNG all come through here."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.board import look
from engine.board.model import Place
from engine.board.shapes import Box, Pen, Polygon, common, corners, grown, overlap
from engine.geo.table import has_coasts
from engine.render.brush import Brush, rect
from engine.render.cartouches import frame
from engine.render.courses import ON_LAND_DEPTH
from engine.render.figures import UNDER_MARKS
from engine.render.ground import Ground
from engine.render.ground_outlines import KeptPatches
from engine.render.label_placement import BADGE_DEPTH
from engine.render.landscape import Landscape
from engine.render.legend import STRIP_DEPTH
from engine.render.mount import mount
from engine.render.scene import Scene
from engine.render.theme import Theme, usual_theme
from engine.render.tiled_ground import TiledGround
from engine.render.underlay import background_of, paint_underlay

_BADGES_FROM_PIXELS = 1.2
"""To the millimetre. Below this a badge would be an empty speck."""


@dataclass(frozen=True)
class RenderOptions:
    theme: Theme = field(default_factory=usual_theme)
    hidden: frozenset[str] = frozenset()
    """Names of layers, `marks` of the terrain, the `strip` under the board, or `frame`."""
    hex_lines: bool = False
    paint_picture: Callable[[QPainter, Scene], None] | None = None
    """Paints the picture to trace. It goes over the colours of the ground and under all marks."""


def paint_scene(
    painter: QPainter,
    scene: Scene,
    box: Box,
    options: RenderOptions,
    pixels_per_mm: float | None = None,
    kept: KeptPatches | None = None,
) -> None:
    """Paint all that touches `box`, in millimetres. The caller clips, and provides the paper."""
    brush, board = Brush(painter, options.theme, pixels_per_mm), scene.board
    area = (0.0, 0.0, *board.size)
    ground: Ground | TiledGround | None = None
    is_tiled = scene.game.tiled and board.grid is not None
    if is_tiled and board.grid:
        if "frame" not in options.hidden:
            brush.draw(mount(board, scene.game, box))
        if "terrain" not in options.hidden:
            ground = TiledGround(brush, scene, board.grid, box)
            ground.paint_terrain()
    elif overlap(box, area):
        inside = common(box, area)
        painter.save()
        painter.setClipRect(rect(area), Qt.ClipOperation.IntersectClip)
        ground = Ground(brush, scene, board.grid, inside, kept) if board.grid else None
        if ground and "terrain" not in options.hidden:
            ground.paint_terrain(options.hidden)
        elif has_coasts(board) and "terrain" not in options.hidden:
            Landscape(brush, scene, inside, None).paint(options.hidden)
        else:
            painter.fillRect(rect(grown(inside, 1)), options.theme.color("land"))
        if "picture" not in options.hidden and (background := background_of(board)):
            paint_underlay(painter, background, board)
        if ground and "zones" not in options.hidden:
            ground.paint_zones()
        if ground and options.hex_lines:
            ground.paint_hex_lines()
        painter.restore()
    if options.paint_picture and "picture" not in options.hidden:
        options.paint_picture(painter, scene)
    parts = scene.figures_in(box)
    if "pictures" not in options.hidden:
        brush.draw(shape for part in parts if part.depth == UNDER_MARKS for shape in part.shapes)
    if "frame" not in options.hidden and not is_tiled:
        plain = [Polygon(corners(area), pen=Pen("muted", 0.35))]
        is_framed = look.FRAME.of(board.table(look.KEY))
        brush.draw(frame(board.size, board.unit, box) if is_framed else plain)
    if ground and options.hidden.isdisjoint(("terrain", "marks")):
        ground.paint_marks()
    is_tiny = pixels_per_mm is not None and pixels_per_mm * board.unit < _BADGES_FROM_PIXELS
    left_out = {UNDER_MARKS, BADGE_DEPTH} if is_tiny else {UNDER_MARKS}
    left_out |= {STRIP_DEPTH} if "strip" in options.hidden else set()
    left_out |= set() if is_tiled else {ON_LAND_DEPTH}  # the landscape has painted those
    for part in parts:
        if (
            "places" in options.hidden
            and part.item_id
            and isinstance(scene.drawn[part.item_id].item, Place)
        ):
            continue  # its name and badges too
        if part.layer not in options.hidden and part.depth not in left_out:
            brush.draw(part.shapes)

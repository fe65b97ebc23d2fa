"""A board as a PNG or an SVG."""

import math
import os
import re
from itertools import product
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.board.model import Map
from engine.board.shapes import Box, grown
from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written
from engine.core.progress import Progress, no_progress
from engine.render import fonts
from engine.render.brush import rect
from engine.render.faults import painted_output
from engine.render.painter import RenderOptions, paint_scene
from engine.render.png import write_png
from engine.render.printing import options_for
from engine.render.scene import Scene, build_scene
from engine.render.svg_fonts import with_fonts
from engine.render.theme import theme_of

_IMAGE = re.compile(
    r'<image x="([^"]*)" y="([^"]*)" width="([^"]*)" height="([^"]*)" [^>]*?href="([^"]*)" */>'
)
MAX_SIDE_PX = 32_000
MAX_PIXELS = 500_000_000
USUAL_DPI = 150
_USUAL_MAX_SIDE_PX = 8192
_TILE_PX = 1024
_QUICKEST_TILE_UNITS = 560
"""Paint no wider a box at once: Qt fills a long outline in far more than proportional time."""


def image_of(
    scene: Scene, box: Box, size: QSize, options: RenderOptions, progress: Progress = no_progress
) -> QImage:
    """`box`, scaled to the width of `size`."""
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(options.theme.color("page"))
    scale = size.width() / (box[2] - box[0])
    side = max(32, min(_TILE_PX, round(_QUICKEST_TILE_UNITS * scene.board.unit * scale)))
    with QPainter(image) as painter:
        for top, left in product(range(0, size.height(), side), range(0, size.width(), side)):
            progress(top, size.height())
            right, bottom = min(left + side, size.width()), min(top + side, size.height())
            painter.resetTransform()
            painter.setClipRect(left, top, side, side)
            painter.scale(scale, scale)
            painter.translate(-box[0], -box[1])
            tile = (
                box[0] + left / scale,
                box[1] + top / scale,
                box[0] + right / scale,
                box[1] + bottom / scale,
            )
            paint_scene(painter, scene, grown(tile, 1 / scale), options, scale)
    return image


def thumbnail(scene: Scene, width: int, height: int) -> QImage:
    """The board alone, as large as fits."""
    board_width, board_height = scene.board.size
    scale = min(width / board_width, height / board_height)
    size = QSize(max(1, round(board_width * scale)), max(1, round(board_height * scale)))
    options = RenderOptions(theme_of(scene.board), frozenset({"legend", "labels"}))
    return image_of(scene, (0, 0, board_width, board_height), size, options)


def board_jpeg(board: Map, longest: int = 3000) -> bytes:
    """The board alone, for a small screen to zoom into."""
    width, height = board.size
    scale = longest / max(width, height)
    size = QSize(max(1, round(width * scale)), max(1, round(height * scale)))
    options = RenderOptions(theme_of(board), frozenset({"legend"}))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(80)
    writer.write(image_of(build_scene(board), (0, 0, width, height), size, options))
    return bytes(buffer.data().data())


def _write_png(
    scene: Scene, sheet: Box, size: QSize, options: RenderOptions, path: Path, progress: Progress
) -> None:
    scale = size.width() / (sheet[2] - sheet[0])

    def paint(top: int, rows: int) -> QImage:
        progress(top, size.height())
        box = sheet[0], sheet[1] + top / scale, sheet[2], sheet[1] + (top + rows) / scale
        return image_of(scene, box, QSize(size.width(), rows), options)

    write_png(path, size.width(), size.height(), scale, paint)


def _with_images_shared(svg: str) -> str:
    """Qt writes a picture out wherever it is drawn, which may be on every milepost."""
    numbers: dict[str, int] = {}

    def use(found: re.Match[str]) -> str:
        x, y, width, height, data = found.groups()
        number = numbers.setdefault(data, len(numbers))
        place = f"matrix({width},0,0,{height},{x},{y})"
        return f'<use xlink:href="#picture{number}" transform="{place}"/>'

    svg = _IMAGE.sub(use, svg)
    unit = 'width="1" height="1" preserveAspectRatio="none"'
    shared = (f'<image id="picture{n}" {unit} xlink:href="{data}"/>' for data, n in numbers.items())
    return svg.replace("</defs>", f"{''.join(shared)}</defs>", 1)


def _write_svg(
    scene: Scene, sheet: Box, size: QSize | None, options: RenderOptions, path: Path
) -> None:
    width, height = sheet[2] - sheet[0], sheet[3] - sheet[1]
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, width, height))
    generator.setTitle(fonts.one_line(scene.board.title))
    generator.setDescription(scene.game.title)
    with QPainter(generator) as painter:
        painter.translate(-sheet[0], -sheet[1])
        painter.fillRect(rect(sheet), options.theme.color("page"))
        paint_scene(painter, scene, sheet, options)
    extent = (
        f'width="{size.width()}" height="{size.height()}"'
        if size
        else f'width="{width:.3f}mm" height="{height:.3f}mm"'
    )
    text = re.sub("<svg", f"<svg {extent}", bytes(buffer.data().data()).decode(), count=1)
    files.write_bytes(path, with_fonts(_with_images_shared(text)).encode())


def usual_width(sheet: Box) -> int:
    width, height = sheet[2] - sheet[0], sheet[3] - sheet[1]
    return max(1, round(width * min(USUAL_DPI / 25.4, _USUAL_MAX_SIDE_PX / max(width, height))))


def _size(sheet: Box, width: int) -> QSize:
    height = math.ceil(width * (sheet[3] - sheet[1]) / (sheet[2] - sheet[0]))
    if width < 1:
        raise BoardwrightError("The width must be at least 1 pixel.")
    if max(width, height) > MAX_SIDE_PX or width * height > MAX_PIXELS:
        raise BoardwrightError(
            f"A picture of {width:,} by {height:,} pixels is past the limit of {MAX_SIDE_PX:,} "
            f"pixels a side and {MAX_PIXELS // 10**6} megapixels. Choose a smaller width, or SVG."
        )
    return QSize(width, height)


def export_picture(
    board: Map,
    path: str | os.PathLike[str],
    width: int | None = None,
    theme: str = "color",
    legend: bool = True,
    progress: Progress = no_progress,
) -> Written:
    target, scene, options = Path(path), build_scene(board), options_for(board, theme, legend)
    sheet = scene.sheet(legend)
    with painted_output(board, [target]) as written:
        if target.suffix.lower() == ".svg":
            _write_svg(
                scene, sheet, None if width is None else _size(sheet, width), options, target
            )
        else:
            size = _size(sheet, usual_width(sheet) if width is None else width)
            _write_png(scene, sheet, size, options, target, progress)
    return written

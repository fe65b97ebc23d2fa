"""Draws `resources/goods/pictures.zip` from the table beside it.

    npm pack @iconify-json/fluent-emoji-flat@1.2.6 @iconify-json/game-icons@1.2.4
    python scripts/make_goods.py FLUENT/package/icons.json GAME/package/icons.json

Each picture is an SVG of 1,000 by 1,000: a disc, a dark outline, and the drawing, all as plain
circles and polygons, which `engine/render/images.py` reads itself. A pale drawing gets a deep disc
and a dark one a pale disc, which is what tells them apart in grey.
"""

import json
import math
import re
import sys
import zipfile
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from engine.board import goods
from engine.render import fonts

INK = "#2a211c"
DISCS = {
    "mines": ("#f4efe6", "#46566e"),
    "fields": ("#fff6cf", "#3f7a3a"),
    "groves": ("#eaf7d6", "#24684e"),
    "herds": ("#ffeada", "#27686e"),
    "seas": ("#dff3ff", "#1f5f96"),
    "tables": ("#fde6ee", "#80305a"),
    "works": ("#ecebff", "#474a94"),
}
SIDE, RIM, OUTLINE = 1000, 36, 24
REACH = 448
"""From the middle to the farthest point of a drawing."""
BOLDER = 4
"""Game Icons have wide gaps, which would make a small picture more line than colour."""
MOST_AREA = 370_000
"""A round drawing is kept smaller, so that it still has an outline against its disc."""
ROUGHNESS, SMALLEST_AREA = 2.5, 60
"""How far a line may stray from the drawing, and the least speck that is kept."""
ELEMENT = re.compile(r"(<(?:path|circle|ellipse|rect)\b[^>]*/>)")
PALE_FROM = 172
"""The mean grey of a drawing, of 255."""


def svg(body: str, side: int) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{body}</svg>'


def ingots() -> str:
    """Neither set has a plain bar of metal."""
    faces = (
        ("#b8501e", "M10 0L14-4L15.5 2L12 7z"),
        ("#f9b27c", "M2 0L6.5-4H14L10 0z"),
        ("#e2742f", "M2 0H10L12 7H0z"),
    )
    one = "".join(
        f'<path fill="{fill}" d="{steps}"/><path fill="none" stroke="{INK}" d="{steps}"/>'
        for fill, steps in faces
    )
    bars = (f'<g transform="translate({at})">{one}</g>' for at in ("2 19", "14 19", "8 12"))
    return f'<g stroke-width=".7" stroke-linejoin="round">{"".join(bars)}</g>'


def pixels(body: str, side: int) -> NDArray[np.uint8]:
    image = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(svg(body, side).encode()).render(painter)
    return np.frombuffer(image.constBits(), np.uint8).reshape(SIDE, SIDE, 4).copy()


def traced(covered: NDArray[np.bool_]) -> BaseGeometry:
    rows, columns = np.nonzero(np.diff(np.pad(covered, ((0, 0), (1, 1)))))
    runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1)
    return shapely.union_all(runs).simplify(1.4)


def path(area: BaseGeometry, color: str) -> str:
    """In whole numbers and straight lines, which are the least that a PDF can hold."""
    rings = shapely.get_rings(shapely.get_parts(area.simplify(ROUGHNESS)))
    points = (" ".join(f"{x:.0f} {y:.0f}" for x, y in ring.coords[:-1]) for ring in rings)
    steps = "".join(f"M{ring}z" for ring in points)
    return f'<path fill="{color}" fill-rule="evenodd" d="{steps}"/>'


def colored(area: BaseGeometry, colors: list[str]) -> str:
    if len(colors) == 1:
        return path(area, colors[0])
    above, share, below = colors
    _, top, _, bottom = area.bounds
    lower = area.intersection(shapely.box(0, top + (bottom - top) * float(share), SIDE, SIDE))
    return path(area, above) + path(lower, below)


def flattened(drawing: str) -> str:
    """Each element traced as it looks alone, in one solid colour: Qt reads `#rrggbbaa` as black."""
    body, _, rest = drawing.partition("<defs>")
    definitions, _, ending = rest.partition("</defs>")
    parts, layers = ELEMENT.split(body + ending), []
    whole = pixels(drawing, SIDE)
    for index in range(1, len(parts), 2):
        alone = "".join(part for n, part in enumerate(parts) if n % 2 == 0 or n == index)
        shown = pixels(f"<defs>{definitions}</defs>{alone}", SIDE)
        covered = shown[..., 3] > shown[..., 3].max() / 2
        if covered.sum() > SMALLEST_AREA:
            is_solid = np.median(shown[covered][:, 3]) == 255
            seen = (shown if is_solid else whole)[covered][:, :3]
            red, green, blue = np.median(seen, axis=0).astype(int)
            layers.append(path(traced(covered), f"#{red:02x}{green:02x}{blue:02x}"))
    return "".join(layers)


def picture(body: str, side: int, colors: list[str], family: str) -> str:
    area = traced(pixels(body, side)[..., 3] > 127)
    middle = shapely.minimum_bounding_circle(area).centroid
    scale = min(REACH / shapely.minimum_bounding_radius(area), math.sqrt(MOST_AREA / area.area))
    x, y = SIDE / 2 - middle.x * scale, SIDE / 2 - middle.y * scale
    area = affinity.affine_transform(area, (scale, 0, 0, scale, x, y))
    if colors:
        drawing = colored(area.buffer(BOLDER, join_style="bevel"), colors)
    else:
        place = f"translate({x:.1f} {y:.1f}) scale({scale * SIDE / side:.3f})"
        drawing = f'<g transform="{place}">{body}</g>'
    shown = pixels(drawing, SIDE)
    drawing = drawing if colors else flattened(drawing)
    grey = (shown[shown[..., 3] > 127][:, :3] @ (0.299, 0.587, 0.114)).mean()
    disc = DISCS[family][int(grey >= PALE_FROM)]
    # The gaps within a drawing of one colour are its lines. In a dark one they stay open.
    is_dark = bool(colors) and grey < 105
    outline = area.buffer(OUTLINE / 3 if is_dark else OUTLINE)
    circles = "".join(
        f'<circle cx="500" cy="500" r="{radius}" fill="{fill}"/>'
        for radius, fill in ((500, INK), (500 - RIM, disc))
    )
    return svg(circles + path(outline, INK) + drawing, SIDE)


def main(fluent_path: str, game_path: str) -> None:
    fonts.start()
    fluent, game = (json.loads(Path(p).read_bytes())["icons"] for p in (fluent_path, game_path))
    fluent["ingots"] = {"body": ingots()}
    with zipfile.ZipFile(goods.PICTURES, "w") as archive:
        for family, table in goods.families().items():
            for name, (drawing, *_) in table.items():
                icon, *colors = drawing.split()
                body, side = (game[icon]["body"], 512) if colors else (fluent[icon]["body"], 32)
                # With no date in it, the same table gives the same file.
                entry = zipfile.ZipInfo(f"{name}.svg")
                archive.writestr(entry, picture(body, side, colors, family), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The shapes of what a maker adds to any board: free labels, pictures, and art for a place."""

import math

from PySide6.QtGui import QColor

from engine.board.hexes import Point
from engine.board.model import Label, Map, Place, PlacedPicture
from engine.board.shapes import (
    Box,
    Caption,
    Circle,
    Group,
    Image,
    Pen,
    Polygon,
    Shape,
    Text,
    is_light,
    moved,
)
from engine.components import own_art
from engine.components.symbols import Subject
from engine.render import fonts
from engine.render.artwork import artwork_of

_LABEL_LOOKS = {
    "plain": ("regular", "ink", "halo"),
    "water": ("italic", "water_ink", ""),
    "region": ("italic", "muted", ""),
    "title": ("title", "ink", "halo"),
}
_FRAME_MM, _DISC_MM, _PLACE_ART_MM, _HEX_ART_MM = 9.4, 7.0, 5.8, 6.5


def label_style(label: Label) -> Text:
    """With no words yet."""
    face, color, halo = _LABEL_LOOKS[label.style]
    face, own = label.font or face, QColor(label.color)
    if halo and own.isValid() and is_light(own.red(), own.green(), own.blue()):
        halo = "ink"
    widest = max((fonts.width(line, 1, face) for line in label.text.splitlines()), default=0)
    # Bent any tighter, the letters of a short word would fold over.
    bend = max(-0.6, min(0.6, math.radians(label.curve) / widest)) if widest else 0
    return Text("", label.xy, label.size_mm, label.color or color, face, label.angle, halo, bend)


def picture_corners(board: Map, picture: PlacedPicture) -> tuple[Point, ...]:
    """Clockwise from its top left. One that cannot be shown is square."""
    file = own_art.files_of(board)[picture.picture]
    artwork = file and artwork_of(file)
    across = picture.width_mm / 2
    down = across / (artwork.aspect if artwork else 1)
    angle = math.radians(picture.angle)
    turn = complex(math.cos(angle), math.sin(angle))
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    spots = (complex(*picture.xy) + complex(x * across, y * down) * turn for x, y in signs)
    return tuple((spot.real, spot.imag) for spot in spots)


def picture_shape(board: Map, picture: PlacedPicture) -> Shape:
    """A dashed frame keeps the place of one that cannot be shown."""
    file = own_art.files_of(board)[picture.picture]
    if not (file and (artwork := artwork_of(file))):
        return Polygon(picture_corners(board, picture), pen=Pen("muted", 0.2, (6, 6)))
    size = picture.width_mm / min(1, artwork.aspect)
    return Image(file, picture.xy, size, picture.angle, picture.opacity)


def hex_art(board: Map, place: Place) -> Shape | None:
    """For a place that is only the name of a hex: large, to lie under what is printed there."""
    subject = Subject("place", place.name)
    art = own_art.art_for(board, subject, board.position(place), _HEX_ART_MM * board.unit)
    return art and Group((art,), opacity=0.45)  # or its lines might be taken for track


def with_place_art(
    board: Map, place: Place, shapes: list[Shape], box: Box, caption: Caption | None
) -> tuple[list[Shape], Caption | None]:
    """The game's symbol grows to frame the picture, since its shape and colour are rules."""
    (x, y), unit = board.position(place), min(board.unit, 1.5)
    art = own_art.art_for(board, Subject("place", place.name), (x, y), _PLACE_ART_MM * unit)
    if art is None:
        return shapes, caption
    scale = max(1.0, _FRAME_MM * unit / max(box[2] - box[0], box[3] - box[1]))
    grown = [moved(shape, (x - x * scale, y - y * scale), scale) for shape in shapes]
    if caption:
        clearance = max(caption.clearance, _FRAME_MM * unit / 2)
        caption = caption._replace(clearance=clearance, badges_inside=False)
    return [*grown, Circle((x, y), _DISC_MM * unit / 2, "badge"), art], caption

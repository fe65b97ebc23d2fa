"""Painting one side of a card or piece, and saying what is wrong with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath

from engine.board import goods
from engine.board.model import Map
from engine.board.shapes import (
    Box,
    Image,
    Pen,
    Shape,
    Symbol,
    Text,
    around,
    contains,
    grown,
    is_light,
    middle,
)
from engine.components import symbols
from engine.components.ornaments import PATTERNS
from engine.components.template_fields import tint_for
from engine.core.names import find, fold, shorten
from engine.plugin.pieces import (
    CONTRAST,
    Cut,
    Cutout,
    Engraving,
    Icon,
    Locator,
    Panel,
    Part,
    Picture,
    Piece,
    PieceSide,
    Turned,
    Words,
)
from engine.plugin.registry import game_named
from engine.render import badges, fonts
from engine.render.brush import Brush, polygon, rect
from engine.render.painter import RenderOptions, paint_scene
from engine.render.print import typeset
from engine.render.print.card_pictures import LOAD_UP_TO_MM, CardPictures, load_picture, paint_image
from engine.render.print.engraver import engrave
from engine.render.print.locator import Locators
from engine.render.scene import build_scene
from engine.render.theme import Theme

_TOUCHING_MM = 0.06
_BADGE = "badge of "
_SMALL_PANEL_MM2 = 70
_GUIDE = Pen("cards.guide", 0.15, dash=(5, 5))


@lru_cache(maxsize=64)
def outline(cut: Cut, margin: float = 0.0) -> QPainterPath:
    """The piece, grown by `margin` on every side."""
    path, box = QPainterPath(), rect(grown((0, 0, cut.width, cut.height), margin))
    if cut.shape == "round":
        path.addEllipse(box)
    elif cut.shape == "hex":
        share, x, y = 1 + 2 * margin / min(cut[1:]), cut.width / 2, cut.height / 2
        path.addPolygon(polygon((x + (a - x) * share, y + (b - y) * share) for a, b in cut.corners))
        path.closeSubpath()
    else:
        path.addRect(box)
    return path


def _into_bleed(box: Box, cut: Cut, bleed: float) -> Box:
    left, top, right, bottom = box
    return (
        min(left, -bleed) if left < _TOUCHING_MM else left,
        min(top, -bleed) if top < _TOUCHING_MM else top,
        max(right, cut.width + bleed) if right > cut.width - _TOUCHING_MM else right,
        max(bottom, cut.height + bleed) if bottom > cut.height - _TOUCHING_MM else bottom,
    )


def _draw_badge(brush: Brush, shapes: Sequence[Shape]) -> None:
    match shapes:
        case [Image(str(name), centre, size)] if size <= LOAD_UP_TO_MM and not brush.pixels_per_mm:
            target = rect(around(centre, size / 2, size / 2))
            paint_image(brush.painter, target, load_picture(name), lossless=False)
        case _:
            brush.draw(shapes)


def _panel_under(box: Box, panels: Sequence[Panel]) -> Panel | None:
    centre = middle(box[:2], box[2:])
    return next((panel for panel in reversed(panels) if contains(panel.box, centre)), None)


def _flat(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from _flat(part.parts) if isinstance(part, Turned) else (part,)


def texts_of(piece: Piece) -> Iterator[str]:
    faces = filter(None, (piece.front, piece.back))
    return (p.text for face in faces for p in _flat(face.parts) if isinstance(p, Words | Text))


class CardPainter:
    """Holds what the pieces of one map share: its pictures, its small map, its symbols."""

    def __init__(self, board: Map, theme: Theme) -> None:
        self.board, self.theme = board, theme
        self._goods = symbols.load_names(board)
        self.pictures, self._locators = CardPictures(board), Locators(board, theme)
        self._emblems = game_named(board.game).emblems
        self._symbols: dict[str, str] = {}
        self._colors: dict[str, tuple[str, bool]] = {}
        # Most words and symbols stand at the same spot on many cards.
        self._layout_of = cache(partial(typeset.layout_of, symbol_for=self.symbol_for))
        self._shapes_of = cache(self._typeset)
        self._badge = cache(partial(badges.badge, board))

    def symbol_for(self, name: str) -> str:
        """The name under which `_draw` knows this load or picture. Empty if there is none."""
        if name not in self._symbols:
            line = fold(name).replace(" ", "-")
            is_chosen = bool(symbols.choice_for(self.board, symbols.Subject("load", name)))
            is_load = is_chosen or find(name, self._goods) is not None
            if line in goods.symbol_files() and not is_load:
                self._symbols[name] = line
            elif is_chosen or (symbols.of_goods(self.board, name) if is_load else goods.find(name)):
                self._symbols[name] = _BADGE + name
            else:
                self._symbols[name] = ""
        return self._symbols[name]

    def _typeset(self, words: Words, ink: str) -> tuple[Shape, ...]:
        return tuple(typeset.shapes_of(words, self._layout_of(words), ink))

    def _draw(self, brush: Brush, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Symbol) and shape.name.startswith(_BADGE):
                name = shape.name.removeprefix(_BADGE)
                _draw_badge(brush, self._badge(name, shape.centre, shape.size))
            else:
                brush.draw([shape])

    def _color(self, name: str) -> tuple[str, bool]:
        """One that can be painted, and whether it is dark. Any other word gets a tint."""
        if name not in self._colors:
            known = name in self.theme.colors or QColor.isValidColorName(name)
            color = self.theme.color(usable := name if known else tint_for(name))
            self._colors[name] = usable, not is_light(color.red(), color.green(), color.blue())
        return self._colors[name]

    def _is_washed_out(self, panel: Panel) -> bool:
        left, top, right, bottom = panel.box
        return not self.theme.washes and (right - left) * (bottom - top) > _SMALL_PANEL_MM2

    def _ink(self, color: str, box: Box, ground: str, under: Sequence[Panel]) -> str:
        panel = _panel_under(box, under)
        paper, is_dark = self._color(panel.fill if panel else ground)
        is_saved = self._is_washed_out(panel) if panel else not self.theme.washes
        if color == CONTRAST:
            return "ink" if not is_dark else paper if is_saved else "white"
        ink, ink_is_dark = self._color(color)
        # Light ink was meant for a dark ground, which saving ink has taken away.
        return paper if is_saved and is_dark and not ink_is_dark else ink

    def _paint_ground(self, brush: Brush, face: PieceSide, cut: Cut, bleed: float) -> None:
        color, is_dark = self._color(face.ground)
        if self.theme.washes and color != "white":
            brush.painter.fillPath(outline(cut, bleed), self.theme.color(color))
        elif cut.shape == "card" and any(isinstance(part, Engraving) for part in face.parts):
            pass  # its ornaments show the colour, and further from the cut
        elif color not in ("card", "white") and (cut.shape != "card" or is_dark):
            brush.stroke(outline(cut, -1.2), Pen(color, 1.4 if cut.shape != "card" else 0.3))

    def paint_bleed(self, brush: Brush, face: PieceSide, cut: Cut, bleed: float) -> None:
        """Only what reaches beyond the cut."""
        reaching = [
            part
            for part in face.parts
            if isinstance(part, Cutout)
            or (
                isinstance(part, Panel | Picture | Engraving)
                and _into_bleed(part.box, cut, 1) != part.box
            )
        ]
        self.paint(brush, PieceSide(reaching, face.ground), cut, bleed)

    def paint(self, brush: Brush, face: PieceSide, cut: Cut, bleed: float = 0.0) -> None:
        """From the piece's top left corner. Nothing is painted beyond the bleed."""
        brush.painter.save()
        brush.painter.setClipPath(outline(cut, bleed), Qt.ClipOperation.IntersectClip)
        self._paint_ground(brush, face, cut, bleed)
        self._paint_parts(brush, face.parts, face.ground, cut, bleed)
        brush.painter.restore()

    def _paint_parts(
        self, brush: Brush, parts: Iterable[Part], ground: str, cut: Cut | None, bleed: float
    ) -> None:
        painter, under = brush.painter, list[Panel]()

        def bled(box: Box) -> Box:
            return _into_bleed(box, cut, bleed) if cut else box

        for part in parts:
            match part:
                case Words() if part.text:
                    ink = self._ink(part.color, part.box, ground, under)
                    self._draw(brush, self._shapes_of(part, ink))
                case Words():
                    pass
                case Panel():
                    if part.fill:
                        under.append(part)
                    self._paint_panel(
                        brush, part._replace(box=bled(part.box)) if part.fill else part
                    )
                case Icon():
                    self._paint_icon(brush, part, self._ink(part.color, part.box, ground, under))
                case Engraving():
                    ink = self._ink(part.color, part.box, ground, under)
                    fill = part.fill and self._color(part.fill)[0]
                    panel = _panel_under(part.box, under)
                    paper = self._color(panel.fill if panel else ground)[0]
                    box = bled(part.box) if part.name in PATTERNS else part.box
                    engrave(brush, part.name, box, ink, fill, paper)
                    under += [Panel(part.box, fill)] if fill else []
                case Picture():
                    box = bled(part.box) if part.covers else part.box
                    if part.path and not self.pictures.paint(painter, part.path, box, part.covers):
                        self._paint_panel(brush, Panel(part.box, pen=Pen("muted", 0.2, (6, 6))))
                case Locator():
                    pins = tuple(p._replace(color=self._color(p.color)[0]) for p in part.pins)
                    self._locators.paint(brush, part._replace(pins=pins))
                case Cutout() if cut:
                    x, y = part.corner
                    box = grown((x, y, x + cut.width, y + cut.height), bleed)
                    painter.save()
                    painter.translate(-x, -y)
                    options = RenderOptions(self.theme, frozenset({"legend", "frame"}))
                    scene = part.board.derived(build_scene)
                    paint_scene(painter, scene, box, options, brush.pixels_per_mm)
                    painter.restore()
                case Cutout():
                    pass
                case Turned():
                    painter.save()
                    painter.translate(*part.at)
                    painter.rotate(part.angle)
                    self._paint_parts(brush, part.parts, ground, None, 0)
                    painter.restore()
                case _:
                    brush.draw([part])

    def _paint_panel(self, brush: Brush, panel: Panel) -> None:
        fill = panel.fill and self._color(panel.fill)[0]
        pen = panel.pen and panel.pen._replace(color=self._color(panel.pen.color)[0])
        if fill and self._is_washed_out(panel):
            fill, pen = "white", pen or (None if fill == "white" else Pen(fill, 0.35))
        path = QPainterPath()
        path.addRoundedRect(rect(panel.box), panel.radius, panel.radius)
        if fill and panel.radius and brush.pixels_per_mm is None:
            # With an outline, a PDF has the same figures on every card, and packs them.
            brush.painter.setPen(brush.pen(Pen(fill, 0.01)))
            brush.painter.setBrush(self.theme.color(fill))
            brush.painter.drawPath(path)
        elif fill:
            brush.painter.fillPath(path, self.theme.color(fill))
        if pen:
            brush.stroke(path, pen)

    def _paint_icon(self, brush: Brush, icon: Icon, ink: str) -> None:
        left, top, right, bottom = icon.box
        centre, size = middle((left, top), (right, bottom)), min(right - left, bottom - top)
        if emblem := self._emblems.get(icon.name):
            brush.painter.save()
            brush.painter.translate(*centre)
            brush.painter.scale(size, size)
            Brush(brush.painter, self.theme).draw(emblem)
            brush.painter.restore()
        elif icon.name:
            symbol = self.symbol_for(icon.name) or _BADGE + icon.name
            self._draw(brush, [Symbol(symbol, centre, size, ink)])

    def paint_guide(self, brush: Brush, cut: Cut, safe: float) -> None:
        if cut.shape == "card":
            brush.stroke(outline(cut, -safe), _GUIDE)

    def faults(self, piece: Piece, cut: Cut, safe: float) -> Iterator[tuple[str, str]]:
        """Each with its field, as the end of a sentence that begins with the piece's name."""
        inset = safe if cut.shape == "card" else 0
        zone = grown((0, 0, cut.width, cut.height), _TOUCHING_MM - inset)
        for face in filter(None, (piece.front, piece.back)):
            for part in _flat(face.parts):
                if (
                    isinstance(part, Picture)
                    and part.path
                    and (why := self.pictures.fault(part.path))
                ):
                    yield part.source, f'the picture "{shorten(part.path)}" {why}.'
                if not isinstance(part, Words) or not part.text:
                    continue
                if not self._layout_of(part).fits:
                    advice = "Shorten it, or give it a larger box or card."
                    yield (
                        part.source,
                        f"{shorten(part.source)} does not fit, and is cut short. {advice}",
                    )
                elif (
                    not _holds(zone, part.box)
                    and part in face.parts
                    and _overflows(zone, self._shapes_of(part, "ink"))
                ):
                    advice = "Move its box inward, or make the safe zone smaller."
                    yield (
                        part.source,
                        f"{shorten(part.source)} lies outside the safe zone. {advice}",
                    )


def _holds(zone: Box, box: Box) -> bool:
    return contains(zone, box[:2]) and contains(zone, box[2:])


def _overflows(zone: Box, letters: Iterable[Shape]) -> bool:
    """Whether the letters do, and not just their box."""
    for shape in letters:
        assert isinstance(shape, Text | Symbol)
        width = (
            fonts.width(shape.text, shape.size, shape.face)
            if isinstance(shape, Text)
            else shape.size
        )
        if not _holds(zone, around(shape.centre, width / 2, shape.size * 0.35)):
            return True
    return False

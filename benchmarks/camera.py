"""Simulated photos of a board, in several drawing styles, and how well one was read."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPolygonF
from scipy import ndimage
from scipy.signal import fftconvolve

from engine.board import chains, look
from engine.board.grid import NOT_LAND, SEA, Grid
from engine.board.hexes import Cell, Point
from engine.board.model import Map, Place
from engine.core.names import letters as letters_of
from engine.photo.pixels import Array, is_within, sample
from engine.plugin.registry import game_named
from engine.render.painter import RenderOptions
from engine.render.photos import as_array
from engine.render.pictures import image_of
from engine.render.scene import build_scene
from engine.render.theme import theme_of

Mark = tuple[str, float, str, str]
"""A shape, its radius in tenths of the distance between mileposts, its fill and its outline."""


@dataclass(frozen=True)
class Style:
    """An imagined publisher's."""

    land: str
    sea: str
    ink: str
    city: str
    marks: tuple[Mark, Mark, Mark, Mark]
    """Clear, mountain, alpine, and any other terrain."""
    hex_lines: bool = False
    tints: tuple[str, ...] = ()


def _polygon(at: QPointF, radius: float, corners: int, turn: float = -90) -> QPolygonF:
    angles = (math.radians(turn + 360 * index / corners) for index in range(corners))
    return QPolygonF([at + QPointF(math.cos(a), math.sin(a)) * radius for a in angles])


def _draw_mark(painter: QPainter, at: QPointF, mark: Mark) -> None:
    shape, radius, fill, outline = mark
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(outline), 0.4) if outline else QPen(Qt.PenStyle.NoPen))
    if shape == "disc":
        painter.drawEllipse(at, radius, radius)
    elif shape == "cross":
        for way in (QPointF(radius, 0), QPointF(0, radius)):
            painter.drawLine(at - way, at + way)
    else:
        corners, turn = {"peak": (3, -90), "diamond": (4, 0), "square": (4, 45)}[shape]
        painter.drawPolygon(_polygon(at, radius, corners, turn))


def _drawn(style: Style, board: Map, scale: float) -> Array:
    grid = board.grid
    assert grid
    image = QImage(QSize(*(round(side * scale) for side in board.size)), QImage.Format.Format_RGB32)
    image.fill(QColor(style.sea))
    land = {
        cell: min(3, (".ma" + grid.terrain(cell)).find(grid.terrain(cell)))
        for cell in grid.cells()
        if grid.is_land(cell)
    }
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        for cell, kind in land.items():
            color = QColor(style.tints[kind] if style.tints else style.land)
            painter.setBrush(color)
            painter.setPen(QPen(color.darker(135) if style.hex_lines else color, 0.3))
            painter.drawPolygon([QPointF(*point) for point in grid.outline(cell)])
        painter.setPen(QPen(QColor("#3b7fc4"), 0.9))
        for course in board.edges:
            for run in chains.runs(grid, course.edges):
                painter.drawPolyline([QPointF(*grid.point(node)) for node in run])
        for cell, kind in land.items():
            _draw_mark(painter, QPointF(*grid.centre(cell)), style.marks[kind])
        font = QFont("Noto Sans", weight=QFont.Weight.Bold)
        font.setPixelSize(4)
        painter.setFont(font)
        for place in board.places:
            at = QPointF(*board.position(place))
            if place.kind == "major":
                painter.setBrush(QColor(style.city))
                painter.drawPolygon(_polygon(at, 10, 6, 30 * grid.flat))
            else:
                shape = ("square", 4.0) if place.kind == "medium" else ("disc", 3.0)
                _draw_mark(painter, at, (*shape, style.city, style.ink))
            _draw_mark(painter, at, style.marks[0])
            painter.setPen(QColor(style.ink))
            painter.drawText(at + QPointF(3, -3), place.name)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(style.ink), 2))
        painter.drawRect(QRectF(0, 0, *board.size))
    return as_array(image)


def _printed(theme: str, board: Map, scale: float) -> Array:
    board = look.with_look(board, theme=theme)
    size = QSize(*(round(side * scale) for side in board.size))
    scene = build_scene(board)
    return as_array(image_of(scene, (0, 0, *board.size), size, RenderOptions(theme_of(board))))


_BLACK, _WHITE = "#1a1a1a", "#f4f1e8"
_IMAGINED = {
    "classic": Style(
        "#f2efe9",
        "#2f9bd0",
        _BLACK,
        "#d23227",
        (
            ("disc", 0.7, _BLACK, ""),
            ("peak", 2, _BLACK, ""),
            ("peak", 2.2, "", _BLACK),
            ("cross", 1.6, "", _BLACK),
        ),
    ),
    "night": Style(
        "#30363f",
        "#10151f",
        _WHITE,
        "#e0a020",
        (
            ("disc", 0.8, _WHITE, ""),
            ("peak", 2, "#e8c9a0", ""),
            ("diamond", 2, "", _WHITE),
            ("cross", 1.6, "", "#9fe09f"),
        ),
    ),
    "hexes": Style(
        "",
        "#a9cfe3",
        _BLACK,
        "#b02a60",
        (
            ("disc", 0.9, "#444444", ""),
            ("peak", 2.2, "#6b4423", ""),
            ("peak", 2.4, "white", _BLACK),
            ("square", 1.6, "#2c6e35", ""),
        ),
        True,
        ("#e9e6c4", "#d8bf94", "#d9d9e2", "#b9d3a0"),
    ),
    "rings": Style(
        "#efdfb8",
        "#cdd9c8",
        "#4a3420",
        "#28508f",
        (
            ("disc", 1.0, "", "#4a3420"),
            ("disc", 1.3, "#4a3420", ""),
            ("square", 2, "#4a3420", ""),
            ("diamond", 1.8, "", "#4a3420"),
        ),
    ),
    "colours": Style(
        "#ffffff",
        "#bfe3f5",
        _BLACK,
        "#f08a1c",
        (
            ("disc", 1.1, _BLACK, ""),
            ("disc", 1.1, "#b5402a", ""),
            ("disc", 1.1, "#3050c8", ""),
            ("disc", 1.1, "#2a9040", ""),
        ),
    ),
}
STYLES: dict[str, Callable[[Map, float], Array]] = {
    **{theme: partial(_printed, theme) for theme in ("atlas", "old-map", "ink-saving")},
    **{name: partial(_drawn, style) for name, style in _IMAGINED.items()},
}


@dataclass(frozen=True)
class Shot:
    """Angles are in degrees."""

    tilt: float = 10
    turn: float = 3
    fold: float = 0
    glare: float = 0
    width: int = 4000
    blur: float = 1.0


class Camera:
    def __init__(self, board: Map, shot: Shot) -> None:
        self.shot, self.middle = shot, complex(*board.size) / 2
        self.centre, self.scale, self.shift = complex(shot.width, shot.width * 0.75) / 2, 1.0, 0j
        rim = self._projected(
            self.middle
            + self.middle.real * np.array([-1, 1, 1, -1])
            + 1j * self.middle.imag * np.array([-1, -1, 1, 1])
        )
        self.shift = complex(rim.real.max() + rim.real.min(), rim.imag.max() + rim.imag.min()) / 2
        self.scale = 1.88 * min(
            self.centre.real / np.ptp(rim.real), self.centre.imag / np.ptp(rim.imag)
        )

    def _projected(self, mm: Array) -> Array:
        on_table, tilt = (mm - self.middle) / abs(self.middle), math.radians(self.shot.tilt)
        raised = np.maximum(on_table.real - 0.1, 0) * math.tan(math.radians(self.shot.fold))
        turned = on_table * np.exp(1j * math.radians(self.shot.turn))
        down = turned.imag * math.cos(tilt) - raised * math.sin(tilt)
        depth = 2.2 - turned.imag * math.sin(tilt) - raised * math.cos(tilt)
        seen = (turned.real + 1j * down) / depth
        return np.asarray(seen * (1 - 0.06 * np.abs(seen) ** 2))  # a phone's lens bulges a little

    def seen(self, mm: Array) -> Array:
        return np.asarray((self._projected(mm) - self.shift) * self.scale + self.centre)

    def pixel(self, point: Point) -> complex:
        return complex(self.seen(np.array([complex(*point)]))[0])

    def _on_board(self, pixels: Array) -> Array:
        """By Newton's method."""
        mm = np.full(pixels.shape, self.middle)
        for _ in range(25):
            here = self.seen(mm)
            right, down, off = self.seen(mm + 1) - here, self.seen(mm + 1j) - here, pixels - here
            area = (right.conj() * down).imag
            step = ((off.conj() * down).imag + 1j * (right.conj() * off).imag) / area
            mm += step / np.maximum(1, np.abs(step) / (0.2 * abs(self.middle)))
            mm = self.middle + (mm - self.middle) / np.maximum(
                1, np.abs(mm / self.middle - 1) / 1.3
            )
        return mm

    def photo(self, draw: Callable[[Map, float], Array], board: Map, seed: int = 0) -> Array:
        width, height, chance = (
            self.shot.width,
            self.shot.width * 3 // 4,
            np.random.default_rng(seed),
        )
        scale = 1.1 * abs(
            self.pixel((self.middle.real + 1, self.middle.imag))
            - self.pixel((self.middle.real, self.middle.imag))
        )
        art, photo = draw(board, scale), np.empty((height, width, 3), np.uint8)
        coarse = self._on_board(
            np.arange(0, width + 8, 8) + 1j * np.arange(0, height + 8, 8)[:, None]
        )
        for top in range(0, height, 250):
            at = np.arange(width) + 1j * np.arange(top, min(height, top + 250))[:, None]
            mm = sample(coarse.real, at / 8) + 1j * sample(coarse.imag, at / 8)
            colors = sample(art, mm * scale - (0.5 + 0.5j))
            colors[~is_within(art, mm * scale)] = (140, 100, 65)
            if self.shot.fold:
                colors[np.abs((mm - self.middle).real - 0.1 * abs(self.middle)) < 0.4] *= 0.55
            light = 0.98 - 0.3 * at.real / width - 0.25 * np.abs((at - self.centre) / width) ** 2
            colors *= light[..., None] * (1.0, 0.96, 0.88)
            glare = self.shot.glare * np.exp(-(np.abs((at - self.centre * 0.85) / width * 9) ** 2))
            photo[top : top + 250] = colors + (255 - colors) * glare[..., None]
        for band in range(3):
            soft = ndimage.gaussian_filter(photo[..., band], self.shot.blur, output=np.float32)
            noise = 3 * chance.standard_normal(soft.shape, np.float32)
            photo[..., band] = np.clip(soft + noise, 0, 255)
        return photo


def invented_board(columns: int, rows: int, layout: str, letters: str = "ma", seed: int = 0) -> Map:
    """Land with bays and islands, patches of those terrains, and a few cities."""
    chance = np.random.default_rng(seed)

    def patches(size: float) -> Array:
        field = ndimage.gaussian_filter(chance.standard_normal((rows, columns)), size)
        return np.asarray(field / field.std())

    terrain = np.full((rows, columns), ".")
    for letter in letters:
        terrain[patches(1.2) > (0.5 if letter == "m" else 1.3)] = letter
    terrain[
        (patches(3) > 0.7)
        | np.pad(np.zeros((rows - 2, columns - 2), bool), 1, constant_values=True)
    ] = SEA
    grid, places = Grid(layout, 10.0, tuple(map("".join, terrain))), list[Place]()
    for cell in chance.permutation(list(grid.cells())).tolist():
        at, kind = (cell[0], cell[1]), ("small", "medium", "major", "small")[len(places) % 4]
        is_apart = all(grid.distance(at, place.at or at) > 5 for place in places)
        if is_apart and all(map(grid.is_land, grid.within(1, at))):
            places.append(Place(f"Town {letters_of(len(places))}", kind, at))
            grid = grid.painted(grid.within(kind == "major", at), ".")
    return Map("Invented", "crayon", grid, places=tuple(places))


def examples_of(board: Map, each: int = 3, seed: int = 0) -> dict[Cell, str]:
    """Cells at random, as long as they are clear of places, which a person would avoid too."""
    grid, chance = board.grid, np.random.default_rng(seed)
    assert grid
    busy = {cell for place in board.places if place.at for cell in grid.within(2, place.at)}
    found: dict[Cell, str] = {}
    for letter in game_named(board.game).terrains_of(board):
        cells = [cell for cell in grid.cells() if grid.terrain(cell) == letter]
        cells = [cell for cell in cells if cell not in busy] or cells
        found |= {cells[at]: letter for at in chance.permutation(len(cells))[:each]}
    return found


def _mileposts(grid: Grid) -> dict[Cell, str]:
    return {grid.axial(c): grid.terrain(c) for c in grid.cells() if grid.terrain(c) not in NOT_LAND}


def mistakes(truth: Grid, read: Grid) -> tuple[dict[Cell, tuple[str, str]], int]:
    """What each wrong cell of `read` should be and is, and how many mileposts there should be."""
    wanted, found = _mileposts(truth), _mileposts(read)
    masks = []
    for posts in (wanted, found):
        where = np.array(list(posts))
        mask = np.zeros(np.ptp(where, axis=0) + 1)
        mask[tuple((where - where.min(axis=0)).T)] = 1
        masks.append((mask, where.min(axis=0), where.max(axis=0)))
    overlap = fftconvolve(masks[1][0], masks[0][0][::-1, ::-1])
    dq, dr = np.unravel_index(np.argmax(overlap), overlap.shape) + masks[1][1] - masks[0][2]
    wanted = {(int(q + dq), int(r + dr)): letter for (q, r), letter in wanted.items()}
    pairs = {at: (wanted.get(at, SEA), found.get(at, SEA)) for at in wanted | found}
    return {read.from_axial(*at): pair for at, pair in pairs.items() if len(set(pair)) > 1}, len(
        wanted
    )

"""What things cost and what the symbols mean, and the strip for that under a full board."""

from engine.board.model import Map
from engine.board.shapes import Shape, moved
from engine.core.names import fold
from engine.editing.references import supplies
from engine.geo.table import credit
from engine.plugin.game import Game, LegendEntry
from engine.render import badges, fonts
from engine.render.brush import text_at
from engine.render.figures import Figure, figure

STRIP_DEPTH = 700
_NARROWEST_MM = 110
_ROW, _TEXT, _SAMPLE, _GAP = 7.5, 3.3, 8.0, 5.5


def _goods(board: Map, game: Game) -> list[LegendEntry]:
    goods = []
    for catalog in game.catalogs:
        found = {fold(name): name for _, name in supplies(board, catalog.key)}
        for _, name in sorted(found.items()):
            goods.append(LegendEntry(name, tuple(badges.badge(board, name, (0, 0), 7.0))))
    return goods


def entries(board: Map, game: Game) -> list[list[LegendEntry]]:
    return [list(game.legend(board)) if game.legend else [], _goods(board, game)]


def strip(board: Map, game: Game, top: float, with_title: bool) -> list[Figure]:
    """Sized for reading at arm's length whatever the size of the hexes."""
    width = board.size[0]
    scale = min(2.0, max(1.0, width / 700))
    parts = legend_parts(board, game, max(width, _NARROWEST_MM) / scale, with_title)
    below = ([moved(shape, (0, top), scale) for shape in part] for part in parts)
    return [figure(0, "legend", STRIP_DEPTH, shapes) for shapes in below]


def legend_parts(
    board: Map, game: Game, width: float, with_title: bool = True
) -> list[list[Shape]]:
    beside_title = width > 260
    lines, size = fonts.fitted(
        board.title, 9 if beside_title else 7, "title", width / 3 if beside_title else width
    )
    parts: list[list[Shape]] = []
    y = 3.0
    for line in lines:
        parts.append([text_at(line, 0, y + size * 0.6, size, "title")])
        y += size * 1.2
    parts.append([text_at(game.title, 0.3, y + 1.6, 3.2, "italic", "muted")])
    title_width = max(
        fonts.width(game.title, 3.2, "italic"),
        *(fonts.width(line, size, "title") for line in lines),
    )
    left, y = (title_width + 12, 3 + _ROW / 2) if beside_title else (0.0, y + 5 + _ROW / 2)
    if not with_title:
        parts, left, y = [], 0.0, 3 + _ROW / 2
    for group in entries(board, game):
        x = left
        for entry in group:
            text = fonts.one_line(entry.text)
            text_size = _TEXT * min(
                1.0, (width - left - _SAMPLE) / max(fonts.width(text, _TEXT), 1)
            )
            length = _SAMPLE + fonts.width(text, text_size)
            if x > left and x + length > width:
                x, y = left, y + _ROW
            sample = [moved(shape, (x + 3.5, y), 1) for shape in entry.sample]
            parts.append([*sample, text_at(text, x + _SAMPLE, y, text_size)])
            x += length + _GAP
        y += _ROW if group else 0
    if sources := credit(board):
        size = min(2.3, 2.3 * (width - left) / fonts.width(sources, 2.3, "italic"))
        parts.append([text_at(sources, left, y - 1.5, size, "italic", "muted")])
    return parts

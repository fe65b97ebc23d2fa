"""Pieces that many games have: money, tokens, player aids and lists."""

import math
from collections.abc import Mapping, Sequence

from engine.board.model import Map
from engine.board.shapes import Box, Line, Pen, around, grown
from engine.plugin.pieces import (
    Cut,
    Engraving,
    Icon,
    Panel,
    Part,
    Piece,
    PieceSet,
    PieceSide,
    Words,
    inset,
)
from engine.plugin.registry import game_named

NOTE = Cut("card", 63.5, 33.0)
AID = Cut("card", 95.0, 132.0)
PAGE = Cut("page", 186.0, 250.0)
HEADING = "cards.heading"
_NOTE_COLORS = tuple((f"cards.note{n}", f"cards.note{n}_ink") for n in range(1, 8))
Rows = Sequence[tuple[str, str]]


def money_text(board: Map, amount: int) -> str:
    sign = str(game_named(board.game).rule(board, "currency"))
    return f"{sign} {amount:,}" if sign[-1:].isalpha() else f"{sign}{amount:,}"


def _note(board: Map, value: int, paper: str, ink: str, emblem: str) -> PieceSide:
    width, height = NOTE[1:]
    amount = money_text(board, value).replace(" ", "\u00a0")
    parts: list[Part] = [
        Engraving("lattice", inset(NOTE, 4), "cards.tint"),
        Engraving("braid", inset(NOTE, 2.2), ink),
        Engraving("medallion", around((16, height / 2), 11.3, 11.3), ink, "white"),
        Engraving(emblem, around((16, height / 2 - 0.4), 6, 6), ink),
        Words(amount, (28.5, 5.5, width - 5.5, 19.5), 11, "title", ink),
        Engraving("rule", (32, 20, width - 9, 21.4), ink),
        Words(board.title, (28.5, 22, width - 5.5, 28.3), 2.9, "italic", ink, source="title"),
    ]
    return PieceSide(parts, paper)


def banner(box: Box, color: str = HEADING) -> list[Part]:
    """The ground for a card's title."""
    return [Panel(box, color, radius=1.8), Engraving("lattice", grown(box, -0.6), "cards.sheen")]


def money(board: Map, notes: Mapping[int, int], emblem: str) -> PieceSet:
    """`notes` gives how many there are of each value. The emblem is an ornament."""
    pieces = [
        Piece(
            f"the note of {value}",
            _note(board, value, *_NOTE_COLORS[index % len(_NOTE_COLORS)], emblem),
            count=count,
            keys=(str(value),),
        )
        for index, (value, count) in enumerate(notes.items())
    ]
    advice = "Cut along the lines. Plain paper will do."
    return PieceSet("money", "Money", NOTE, pieces, advice=advice, is_optional=True)


def token(cut: Cut, text: str, icon: str = "", ground: str = "card") -> PieceSide:
    """For a round or a square cut: a symbol over a word, or either alone."""
    side = cut.width
    if not icon:
        return PieceSide(
            [Words(text, inset(cut, side * 0.16), side * 0.4, "bold", source="name")], ground
        )
    if not text:
        return PieceSide([Icon(icon, inset(cut, side * 0.2))], ground)
    words = side * 0.13, side * 0.62, side * 0.87, side * 0.84
    return PieceSide(
        [
            Icon(icon, (side * 0.23, side * 0.08, side * 0.77, side * 0.62)),
            Words(text, words, side * 0.15, "bold", source="name"),
        ],
        ground,
    )


def aid(title: str, topics: Sequence[tuple[str, Rows]], cut: Cut = AID) -> PieceSide:
    """Headed topics. A row is a word with a sentence, or if short, a thing with its figure."""
    left, right = 5.0, cut.width - 5
    width, top = right - left, 17.0

    def is_prices(rows: Rows) -> bool:
        return all(len(text) < 10 for _, text in rows)

    def lines(text: str) -> float:
        return 0.3 + 0.82 * math.ceil(len(text) / (width * 0.52))

    needed = sum(
        1.85 + (math.ceil(len(rows) / 2) if is_prices(rows) else sum(lines(t) for _, t in rows))
        for _, rows in topics
    )
    row = min(5.0, (cut.height - top - 4) / needed)
    size = row * 0.66
    parts: list[Part] = [
        *banner((4, 4, cut.width - 4, 15)),
        Words(title, (6, 4.5, cut.width - 6, 14.5), 5.5, "title", source="title"),
    ]
    for heading, rows in topics:
        parts += [
            Words(
                heading, (left, top, right, top + row * 1.3), size * 1.2, "title", HEADING, "left"
            ),
            Line(((left, top + row * 1.3), (right, top + row * 1.3)), Pen(HEADING, 0.2)),
        ]
        top += row * 1.6
        if is_prices(rows):
            down = math.ceil(len(rows) / 2)
            for index, (name, figure) in enumerate(rows):
                x, y = left + index // down * (width / 2 + 3), top + index % down * row
                end = x + width / 2 - 3
                parts += [
                    Words(name, (x, y, end - 12, y + row), size, align="left", source=heading),
                    Words(figure, (end - 12, y, end, y + row), size, "bold", align="right"),
                ]
            top += down * row
        for name, text in () if is_prices(rows) else rows:
            bottom, split = top + lines(text) * row, left + width * 0.19
            parts += [
                Words(name, (left, top, split - 1, bottom), size, "bold", "ink", "left", "top"),
                Words(
                    text,
                    (split, top, right, bottom),
                    size,
                    "regular",
                    "ink",
                    "left",
                    "top",
                    source=name,
                ),
            ]
            top = bottom
        top += row * 0.25
    return PieceSide(parts)


def page_title(title: str) -> Words:
    return Words(title, (0, 0, PAGE.width, 12), 7, "title", HEADING, "left", source="title")


def listing(title: str, lists: Sequence[tuple[str, Rows, bool]]) -> list[Piece]:
    """Pages in two columns. Each list has a heading, rows, and whether its names have symbols."""
    column_width, top, line = PAGE.width / 2 - 4, 16.0, 3.6
    pages: list[list[Part]] = []
    column, y = 1, PAGE.height

    def room_for(height: float) -> tuple[float, float]:
        nonlocal column, y
        if y + height > PAGE.height:
            column, y = 1 - column, top
            if not column:
                pages.append([page_title(title)])
        return column * (column_width + 8), y

    for heading, rows, has_symbols in lists:
        x, y = room_for(20)
        pages[-1].append(
            Words(heading, (x, y, x + column_width, y + 7), 4.4, "title", HEADING, "left")
        )
        y += 7
        for name, text in rows:
            lines = max(math.ceil(len(text) / 36), math.ceil(len(name) / 24))
            height = min(PAGE.height - top, lines * line + (2.2 if has_symbols else 0.7))
            x, y = room_for(height)
            start, end = x + 6 if has_symbols else x, x + column_width
            pages[-1].append(Line(((x, y), (end, y)), Pen("cards.rule", 0.12)))
            if has_symbols:
                pages[-1].append(Icon(name, around((x + 2.3, y + height / 2), 2.1, 2.1)))
            pages[-1] += [
                Words(name, (start, y, x + 30, y + height), 3, "bold", align="left", source=name),
                Words(text, (x + 31, y, end, y + height), 2.9, align="left", source=name),
            ]
            y += height
        y += 5
    return [
        Piece(f"page {n} of the list", PieceSide(parts, "white"))
        for n, parts in enumerate(pages, 1)
    ]

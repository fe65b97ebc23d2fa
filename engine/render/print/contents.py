"""The first page of a whole game: what is on which pages, and what to do with them."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Line, Pen
from engine.components.common_pieces import HEADING
from engine.plugin.pieces import Locator, Panel, Part, PieceSide, Words
from engine.plugin.registry import game_named

_MARGIN = 16.0


class ContentsEntry(NamedTuple):
    first: int
    last: int
    what: str
    advice: str
    is_two_sided: bool


def _pages(first: int, last: int) -> str:
    return f"{first}" if first == last else f"{first}–{last}"


def _how_to_print(entries: Sequence[ContentsEntry], sides: str) -> str:
    text = "Print at 100% or “actual size”, never “fit to page”."
    double = [entry for entry in entries if entry.is_two_sided]
    if not double:
        return text + " Print on one side of the paper."
    return (
        f"{text} Print pages {_pages(1, double[0].first - 1)} on one side. Then print pages "
        f"{_pages(double[0].first, double[-1].last)} on both, turned on the "
        f"{sides.replace('-', ' ')}."
    )


def contents(
    board: Map, paper: Point, entries: Sequence[ContentsEntry], sides: str, left_out: Sequence[str]
) -> PieceSide:
    game, left, right, bottom = (
        game_named(board.game),
        _MARGIN,
        paper[0] - _MARGIN,
        paper[1] - _MARGIN,
    )
    room = bottom - 36 - 44 - (7 if left_out else 0)
    row = min(14.0, room * 0.72 / max(len(entries), 1))
    picture = min(room - row * len(entries), (right - left) * board.size[1] / board.size[0])
    half = min(right - left, picture * board.size[0] / board.size[1]) / 2
    parts: list[Part] = [
        Words(board.title, (left, 12, right, 28), 12, "title", HEADING, source="title"),
        Words(f"{game.title} · print and play", (left, 28, right, 34), 3.8, "italic", "muted"),
        Locator((paper[0] / 2 - half, 37, paper[0] / 2 + half, 37 + picture)),
    ]
    y = 42 + picture
    columns = (left + 2, left + 20), (left + 21, left + 72), (left + 75, right - 2)
    parts.append(Panel((left, y, right, y + 7), HEADING, radius=1))
    for text, (start, end) in zip(("Pages", "What", "What to do"), columns, strict=True):
        parts.append(Words(text, (start, y, end, y + 7), 3.4, "bold", align="left"))
    y += 7
    for entry in entries:
        cells = (
            (_pages(entry.first, entry.last), "bold"),
            (entry.what, "bold"),
            (entry.advice, "regular"),
        )
        for (text, face), (start, end) in zip(cells, columns, strict=True):
            parts.append(Words(text, (start, y + 0.7, end, y + row - 0.7), 3.2, face, align="left"))
        y += row
        parts.append(Line(((left, y), (right, y)), Pen("cards.rule", 0.15)))
    y += 3
    for heading, text in (
        ("Printing", _how_to_print(entries, sides)),
        ("Also needed", game.also_needs),
        ("Left out", ", ".join(left_out)),
    ):
        if text:
            parts += [
                Words(
                    heading, (left + 2, y, left + 26, y + 12), 3.2, "bold", HEADING, "left", "top"
                ),
                Words(text, (left + 27, y, right, y + 12), 3.2, "regular", "ink", "left", "top"),
            ]
            y += 7 if len(text) < 90 else 12
    return PieceSide(parts, "white")

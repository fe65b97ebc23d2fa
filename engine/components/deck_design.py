"""The front of a deck that nobody has designed, laid out from its columns.

The result is an ordinary template for a poker card, so Design cards can go on from it.
"""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.board.model import Card
from engine.components.column_roles import DeckColumn, Roles, roles_of
from engine.components.template_fields import PALETTE, field_key, tint_for
from engine.core.fields import Values
from engine.plugin.pieces import POINT_MM

Part = dict[str, Any]
_LEFT, _WIDTH, _FOOT = 6.0, 51.5, 83.4
_GAP = 1.2
_LABEL_WIDTH = 16.0
_MOST_BADGES, _MOST_PARAGRAPHS = 18, 20
_SIZES = (11.5, 10.5, 9.5, 9.0, 8.5, 8.0, 7.5, 7.0, 6.5, 6.0, 5.5, 5.0)
_READABLE, _CRAMPED = 8.5, 6.0
_LETTER_WIDTH = 0.53
"""Of the size, on average. The painter shrinks a text for which that proves too little."""
_NAMED_COLORS = {"yellow": "ochre", "black": "slate", "grey": "slate", "gray": "slate"}


def _part(x: float, y: float, width: float, height: float, **keys: Any) -> Part:
    box = {"x": x, "y": y, "width": max(width, 0.1), "height": max(height, 0.1), **keys}
    return {k: round(v, 2) if isinstance(v, float) else v for k, v in box.items() if v != ""}


def _blank(column: DeckColumn) -> str:
    return (f"{_blank(column.amount)} " if column.amount else "") + "{" + column.key + "}"


@dataclass
class _Paragraph:
    text: str
    usual: str
    """One of its longer values. The few that are longer still are printed smaller."""
    longest: str
    when: str = ""
    label: str = ""
    font: str = ""

    @property
    def is_row(self) -> bool:
        """A short value stands beside its label, and a long one under it."""
        is_short = max(map(len, self.longest.split("\n"))) <= 48
        return is_short and 0 < len(self.label) <= 24 and "{" not in self.label

    def label_height(self, size: float) -> float:
        return _label_size(size) * POINT_MM * 1.3 if self.label and not self.is_row else 0.0

    def _text_height(self, text: str, size: float) -> float:
        width = _WIDTH - _LABEL_WIDTH if self.is_row else _WIDTH
        letters = int(width / (size * POINT_MM * _LETTER_WIDTH))
        lines = sum(len(textwrap.wrap(line, letters)) or 1 for line in text[:1500].split("\n"))
        return lines * size * POINT_MM * 1.2

    def height(self, size: float) -> float:
        text = max(self._text_height(self.usual, size), self._text_height(self.longest, _SIZES[-1]))
        label = 2 * _SIZES[-1] * POINT_MM * 1.2 if self.is_row and len(self.label) > 14 else 0.0
        return max(text, label) + self.label_height(size) + _GAP


def _label_size(size: float) -> float:
    return min(8.0, max(5.5, size * 0.85))


def _paragraph(column: DeckColumn, label: str = "", font: str = "") -> _Paragraph:
    values = sorted(column.values, key=lambda value: len(value) + 40 * value.count("\n"))
    usual = values[int(len(values) * 0.85)]
    return _Paragraph(_blank(column), usual, values[-1], column.key, label, font)


def _paragraphs(roles: Roles, columns: Sequence[DeckColumn]) -> list[_Paragraph]:
    found = [_paragraph(roles.standard["text"])] if "text" in roles.standard else []
    for before, column in zip([None, *columns], columns, strict=False):
        stem = re.fullmatch(r"(.+) (?:description|text|effect)", column.key)
        if stem and before and stem[1] in before.key and found[-1].is_row:
            # Ability name and Ability text make one paragraph.
            found[-1] = _paragraph(column, f"{column.label.rpartition(' ')[0]}: {_blank(before)}")
        else:
            found.append(_paragraph(column, column.label if found or columns[1:] else ""))
    return found + ([_paragraph(roles.flavour, font="italic")] if roles.flavour else [])


def _need(paragraphs: Sequence[_Paragraph], size: float) -> float:
    return sum(paragraph.height(size) for paragraph in paragraphs)


def _body(paragraphs: Sequence[_Paragraph], top: float, foot: float, color: str) -> Iterator[Part]:
    room = foot - top
    sizes = _SIZES if len(paragraphs) == 1 else _SIZES[2:]
    size = next((size for size in sizes if _need(paragraphs, size) <= room), sizes[-1])
    heights = [paragraph.height(size) for paragraph in paragraphs]
    if (spare := room - sum(heights)) > 0 and not paragraphs[0].label:
        heights[0] += spare
    else:
        heights = [height * min(room / sum(heights), 1.5) for height in heights]
    if len(paragraphs) == 1 and paragraphs[0].when and (side := min(30.0, room - 4)) > 12:
        emblem = {"ornament": "compass", "color": "cards.watermark", "unless": paragraphs[0].when}
        yield _part(
            31.75 - side / 2, top + (room - side) / 2, side, side, type="ornament", **emblem
        )
    for index, (each, height) in enumerate(zip(paragraphs, heights, strict=True)):
        if each.font:
            top = foot - height
        if index:
            yield _part(_LEFT, top, _WIDTH, 0.15, type="panel", color="cards.rule", when=each.when)
        y, tall, above = top + _GAP / 2, height - _GAP, each.label_height(size)
        indent = _LABEL_WIDTH if each.is_row else 0.0
        align = "left" if each.label else ""
        if each.label:
            box = _LEFT, y, indent - 1 if indent else _WIDTH, above or tall
            style: Part = {
                "size": _label_size(size),
                "font": "bold",
                "color": color,
                "align": align,
            }
            yield _part(*box, text=each.label, when=each.when, **style)
        box = _LEFT + indent, y + above, _WIDTH - indent, tall - above
        style = {"font": each.font, "align": align, "valign": "top" if above else ""}
        own_size = min(size, 8.5) if each.font else size if each.label or spare < 12 else _SIZES[0]
        yield _part(*box, text=each.text, size=own_size, icons=True, when=each.when, **style)
        top += height


def _flowing(paragraphs: Sequence[_Paragraph], top: float, foot: float) -> Part:
    """As one text, so that a long paragraph can use the room that a short one leaves."""
    text = "\n".join(f"• {p.label} – {p.text}" if p.label else p.text for p in paragraphs)
    return _part(_LEFT, top, _WIDTH, foot - top, text=text, size=9, align="left", icons=True)


def _badges(
    columns: Sequence[DeckColumn], across: int, top: float, tall: float, color: str
) -> Iterator[Part]:
    """Each keeps its place on every card, where players will look for it."""
    step = min((_WIDTH + _GAP) / across, tall * 1.9)
    width, height = step - _GAP, tall - _GAP
    fitting = (width - 1) / (_label_letters(columns) * POINT_MM * 0.6)
    label: Part = {"size": max(4.5, min(8.5, height * 0.6, fitting)), "font": "bold"}
    split = min(height * 0.58, height - 4.0)
    figure = {"size": min(26.0, split * 2.3), "font": "title", "color": color, "icons": True}
    for index, column in enumerate(columns):
        row, place = divmod(index, across)
        in_row = min(across, len(columns) - row * across)
        x = _LEFT + (_WIDTH + _GAP - in_row * step) / 2 + place * step
        y, when = top + row * tall, column.key
        under = x + 0.4, y + split, width - 0.8, height - split - 0.3
        # Among several, an empty one stays as a faint slot.
        slot = "" if columns[1:] else when
        yield _part(x, y, width, height, type="panel", color="card", radius=1.5, when=slot)
        yield _part(x, y, width, height, type="panel", color=color, radius=1.5, line=0.3, when=when)
        yield _part(x + 0.5, y + 0.3, width - 1, split, text=_blank(column), when=when, **figure)
        yield _part(*under, text=column.label, when=when, **label)
        if columns[1:]:
            yield _part(*under, text=column.label, unless=when, color="cards.writing", **label)


def _label_letters(columns: Sequence[DeckColumn]) -> int:
    """How wide their labels are, on two lines."""
    longest_word = max(len(word) for column in columns for word in column.label.split() or [""])
    return max(longest_word, *(len(column.label) // 2 + 1 for column in columns))


def _most_across(columns: Sequence[DeckColumn]) -> int:
    letters = _label_letters(columns)
    return max(6 if letters <= 6 else 5 if letters <= 8 else 4, math.ceil(len(columns) / 4))


def _medallion(column: DeckColumn, top: float, foot: float, color: str) -> Iterator[Part]:
    """For a card that has one figure and nothing else."""
    side = min(44.0, foot - top)
    x, y = _LEFT + (_WIDTH - side) / 2, (top + foot - side) / 2
    yield _part(x, y, side, side, type="ornament", ornament="medallion", color=color, fill="card")
    x, width, when = x + side * 0.28, side * 0.44, column.key
    figure = {"size": 30, "font": "title", "color": color}
    yield _part(x, y + side * 0.3, width, side * 0.27, text=_blank(column), **figure)
    yield _part(x, y + side * 0.57, width, side * 0.12, text=column.label, font="bold", when=when)


def _head(roles: Roles, color: str) -> Iterator[Part]:
    yield _part(3.5, 3.5, 56.5, 81.9, type="panel", color="white", radius=2)
    yield _part(3.5, 3.5, 56.5, 81.9, type="panel", color=color, line=0.3, radius=2)
    yield _part(3.5, 3.5, 56.5, 13, type="panel", color=color, radius=2)
    yield _part(4.1, 4.1, 55.3, 11.8, type="ornament", ornament="lattice", color="cards.sheen")
    width = 41.5 if roles.cost else 52.5
    title = _blank(roles.title) if roles.title else "{deck}"
    yield _part(5.5, 4.2, width, 8.2 if roles.kind else 11.6, text=title, size=13, font="title")
    if roles.kind:
        kind = (f"{roles.kind.label}: " if roles.kind_needs_label else "") + _blank(roles.kind)
        yield _part(5.5, 12.3, width, 3.4, text=kind, size=7.5, font="bold")
    if cost := roles.cost:
        yield _part(48, 4.8, 10.4, 10.4, type="panel", color="card", radius=5.2, when=cost.key)
        yield _part(49.2, 5.7, 8, 5.6, text=_blank(cost), size=13, font="title", when=cost.key)
        yield _part(49.7, 11.2, 7, 2.4, text=cost.label, size=5, font="bold", when=cost.key)


def _art(top: float, tall: float, color: str) -> Iterator[Part]:
    yield _part(
        5, top, 53.5, tall, type="picture", picture="{picture}", when="picture", crop=tall < 20
    )
    x, emblem = 31.75 - tall / 2, {"when": "icon", "unless": "picture", "color": color}
    yield _part(x, top, tall, tall, type="ornament", ornament="medallion", fill="card", **emblem)
    side, inset = tall * 0.44, tall * 0.28
    yield _part(x + inset, top + inset, side, side, type="icon", icon="{icon}", **emblem)


def _front(roles: Roles, color: str) -> Iterator[Part]:
    yield from _head(roles, color)
    top, foot, badges = 18.0, _FOOT, roles.badges[:_MOST_BADGES]
    columns = roles.texts + roles.badges[_MOST_BADGES:]
    paragraphs = _paragraphs(roles, columns)
    has_braces = any(re.search("[{}]", column.key) for column in columns + badges)
    if has_braces or len(paragraphs) > _MOST_PARAGRAPHS:  # they run on as one text
        run_on = " · ".join(f"{c.label}: {max(c.values, key=len)}" for c in columns + badges)
        badges, paragraphs = [], _paragraphs(Roles(roles.count, roles.standard), [])
        paragraphs.append(_Paragraph("{others}", run_on, run_on))
    if "number" in roles.standard:
        yield _part(5.5, 81.4, 20, 3.2, text="{number}", size=7, align="left", color="muted")
        foot -= 2.2
    has_art = "picture" in roles.standard or "icon" in roles.standard
    if badges and (paragraphs or has_art):
        rows = math.ceil(len(badges) / _most_across(badges))
        tall = 11.5 if rows == 1 else 9.5
        if not has_art:  # little text leaves room for larger badges
            spare = foot - top - max(24.0, _need(paragraphs, _SIZES[1]))
            tall = max(tall, min(15.0, spare / rows))
        foot -= rows * tall
        yield from _badges(badges, math.ceil(len(badges) / rows), foot + _GAP, tall, color)
    if has_art:
        tall = max(12.0, foot - top - _need(paragraphs, _READABLE))
        tall = min(tall, 30.0) if paragraphs else min(tall, 53.5)
        yield from _art(top, tall, color)
        top += tall + _GAP
    is_filled = all(len(column.values) >= 0.9 * roles.count for column in columns)
    if paragraphs[1:] and is_filled and _need(paragraphs, _CRAMPED) > foot - top:
        yield _flowing(paragraphs, top, foot)
    elif paragraphs:
        yield from _body(paragraphs, top, foot, color)
    elif len(badges) > 1 and not has_art:
        across = 2 if len(badges) <= 6 else 3 if len(badges) <= 12 else 4
        rows = math.ceil(len(badges) / across)
        tall = min(22.0, (foot - top) / rows)
        yield from _badges(badges, across, (top + foot - rows * tall + _GAP) / 2, tall, color)
    elif not has_art and (figure := next(iter(badges), roles.cost)):
        yield from _medallion(figure, top, foot, color)


def _kind_colors(kinds: Sequence[str]) -> dict[str, str]:
    """A kind has the same colour in every deck, unless another in this one has taken it."""
    distinct = {field_key(kind): kind for kind in dict.fromkeys(kinds)}
    named = {kind: f"cards.{_NAMED_COLORS.get(key, key)}" for key, kind in distinct.items()}
    colors = {kind: color for kind, color in named.items() if color in PALETTE}
    for kind in sorted(named.keys() - colors.keys())[: len(PALETTE)]:
        free = (color for color in (tint_for(kind), *PALETTE) if color not in colors.values())
        colors[kind] = next(free, tint_for(kind))
    return colors


def design_for(cards: Sequence[Card]) -> Values:
    """What takes the place of the plain design's keys. Nothing, if that shows every column."""
    roles = roles_of(cards)
    if not roles.has_own:
        return {}
    source = roles.color or roles.kind
    front = list(_front(roles, _blank(source) if source else "{color}"))
    if roles.kind and not roles.color:
        return {"front": front, "colors": _kind_colors(roles.kind.values)}
    return {"front": front}

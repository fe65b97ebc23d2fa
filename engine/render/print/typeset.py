"""Fitting text, with symbols in it, into a box."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.board.shapes import Shape, Symbol, Text
from engine.core import bidi
from engine.plugin.pieces import POINT_MM, Words
from engine.render import fonts

SMALLEST_MM = 4.5 * POINT_MM
_LEADING = 1.2
_SHRINK = 0.94
_WHOLE_WORDS_DOWN_TO = 0.5
"""Of the size asked for. Below it, a long word is broken rather than shrunk further."""
_ICON = 1.15
# Chinese and Japanese have no spaces, and may break after any letter.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WORD = re.compile(f"( *)([{_WIDE}][、。，！？」）]*|[^ {_WIDE}]+)")


class Word(NamedTuple):
    """A word or a symbol. Widths are for a size of 1."""

    gap: float
    width: float
    text: str
    is_symbol: bool = False


class TextLayout(NamedTuple):
    lines: tuple[tuple[Word, ...], ...]
    size: float
    fits: bool


Runs = tuple[tuple[str, bool], ...]
"""Stretches of a text, and whether each is the name of a symbol."""


def runs_of(words: Words, symbol_for: Callable[[str], str]) -> Runs:
    """Brackets around anything but a symbol's name are shown as typed, and doubled ones once."""
    if not words.icons or "[" not in words.text:
        return ((words.text, False),)
    runs = [("", False)]
    for index, stretch in enumerate(re.split(r"(\[\[[^][\n]+\]\]|\[[^][\n]+\])", words.text)):
        symbol = symbol_for(stretch.strip("[]")) if index % 2 else ""
        if symbol and not stretch.startswith("[["):
            runs += [(symbol, True), ("", False)]
        else:
            runs[-1] = runs[-1][0] + (stretch[1:-1] if symbol else stretch), False
    return tuple(runs)


def _paragraphs(runs: Runs, face: str) -> list[list[Word]]:
    space, gap = fonts.width(" ", 1, face), 0.0
    paragraphs: list[list[Word]] = [[]]
    for text, is_symbol in runs:
        if is_symbol:
            paragraphs[-1].append(Word(gap, _ICON, text, True))
            continue
        for index, line in enumerate(map(fonts.one_line, re.split("\r\n|[\r\n]", text))):
            if index:
                paragraphs.append([])
            paragraphs[-1] += [
                Word(space if before else 0, fonts.width(word, 1, face), word)
                for before, word in _WORD.findall(line)
            ]
            gap = space if line.endswith(" ") else 0
    return paragraphs


def _broken(word: Word, face: str, room: float) -> Iterator[Word]:
    gap, text = word.gap, word.text
    while text:
        fits = max(1, min(len(text), int(len(word.text) * room / word.width) + 2))
        while fits > 1 and fonts.width(text[:fits], 1, face) > room:
            fits -= 1
        yield Word(gap, fonts.width(text[:fits], 1, face), text[:fits])
        gap, text = 0.0, text[fits:]


def _wrap(
    paragraphs: list[list[Word]], face: str, room: float, most: int
) -> list[tuple[Word, ...]]:
    """Stops soon after `most` lines."""
    lines: list[tuple[Word, ...]] = []
    for paragraph in paragraphs:
        line: list[Word] = []
        used = 0.0
        for whole in paragraph:
            is_whole = whole.width <= room or whole.is_symbol
            for word in (whole,) if is_whole else _broken(whole, face, room):
                if line and used + word.gap + word.width > room:
                    lines.append(tuple(line))
                    line, used = [], 0.0
                    if len(lines) > most:
                        return lines
                line.append(word if line else word._replace(gap=0.0))
                used += line[-1].gap + word.width
        lines.append(tuple(line))
    return lines


def _sizes(largest: float, smallest: float) -> Iterator[float]:
    while largest > smallest:
        yield largest
        largest *= _SHRINK
    yield smallest


@lru_cache(maxsize=8192)
def fit(runs: Runs, face: str, size: float, width: float, height: float) -> TextLayout:
    """At the largest size that fits. If none does, cut short with an ellipsis."""
    paragraphs, smallest = _paragraphs(runs, face), min(size, SMALLEST_MM)
    longest = max((word.width for paragraph in paragraphs for word in paragraph), default=0.0)
    unbroken = min(size, 0.9999 * width / max(longest, 1e-9))
    for start, end in ((unbroken, max(smallest, size * _WHOLE_WORDS_DOWN_TO)), (size, smallest)):
        for trial in _sizes(start, end) if start >= end else ():
            most = int((height / trial + _LEADING - 1) / _LEADING + 1e-6)
            lines = _wrap(paragraphs, face, width / trial, most)
            if len(lines) <= most and width >= trial * min(longest, 1.0):
                return TextLayout(tuple(lines), trial, True)
    *kept, last = lines[: max(most, 1)]
    dots = Word(0.0, fonts.width("…", 1, face), "…")
    while last and sum(word.gap + word.width for word in (*last, dots)) > width / smallest:
        final, rest = last[-1], last[-1].text[:-1]
        shorter = final._replace(text=rest, width=fonts.width(rest, 1, face))
        last = (*last[:-1], shorter) if rest and not final.is_symbol else last[:-1]
    return TextLayout((*kept, (*last, dots)), smallest, False)


def layout_of(words: Words, symbol_for: Callable[[str], str]) -> TextLayout:
    left, top, right, bottom = words.box
    room = round(right - left, 3), round(bottom - top, 3)
    return fit(runs_of(words, symbol_for), words.face, words.size, *room)


def _joined(line: tuple[Word, ...]) -> list[Word]:
    """Words in a row as one, so that the PDF has the line as it was typed."""
    joined: list[Word] = []
    for word in line:
        if joined and not word.is_symbol and not (last := joined[-1]).is_symbol:
            text = f"{last.text} {word.text}" if word.gap else last.text + word.text
            joined[-1] = Word(last.gap, last.width + word.gap + word.width, text)
        else:
            joined.append(word)
    return joined


def shapes_of(words: Words, layout: TextLayout, color: str) -> Iterator[Shape]:
    (left, top, right, bottom), size = words.box, layout.size
    spare = bottom - top - size * (1 + _LEADING * (len(layout.lines) - 1))
    y = top + size / 2 + spare * {"top": 0.0, "middle": 0.5, "bottom": 1.0}[words.valign]
    typed = (word.text for line in layout.lines for word in line if not word.is_symbol)
    is_leftward = not words.text.isascii() and bidi.reads_leftward(" ".join(typed))
    for line in map(_joined, layout.lines):
        spare = right - left - size * sum(word.gap + word.width for word in line)
        x = left + spare * {"left": 0.0, "center": 0.5, "right": 1.0}[words.align]
        if is_leftward:
            x += right - left - spare
        step = -size if is_leftward else size
        for word in line:
            centre = x + (word.gap + word.width / 2) * step, y
            if word.is_symbol:
                yield Symbol(word.text, centre, size * 1.05, color)
            else:
                yield Text(bidi.isolated(word.text, is_leftward), centre, size, color, words.face)
            x += (word.gap + word.width) * step
        y += size * _LEADING

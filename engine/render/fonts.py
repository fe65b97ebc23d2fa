"""The bundled fonts, so that a board prints the same everywhere. Sizes are in millimetres."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication, QTextLayout

from engine.core import bidi, folders

EM = 100
"""Text is laid out at this many pixels and scaled, which keeps it free of hinting and rounding."""
BASELINE = 0.32
"""How far the baseline lies below the middle of a line, in sizes."""

FACES = {
    "regular": ("Noto Sans", "NotoSans-Regular.ttf"),
    "bold": ("Noto Sans", "NotoSans-Bold.ttf"),
    "italic": ("Noto Serif", "NotoSerif-Italic.ttf"),
    "title": ("Noto Serif", "NotoSerif-Bold.ttf"),
}
_SCRIPTS = """Arabic Armenian Bengali Devanagari Georgian Gujarati Gurmukhi Hebrew Kannada Khmer Lao
    Malayalam Myanmar Oriya Sinhala Tamil Telugu Thai"""
_SIGNS = ("Symbols", "Symbols2", "Math")
FALLBACKS = {
    **{f"Noto Sans {script}": f"NotoSans{script}-Regular.ttf" for script in _SCRIPTS.split()},
    "Droid Sans Fallback": "DroidSansFallbackFull.ttf",
    **{f"Noto Sans {signs}": f"NotoSans{signs}-Regular.ttf" for signs in _SIGNS},
}
"""The families for letters that a face lacks, with their files. The system's own come after."""
_noted: ContextVar[set[str] | None] = ContextVar("noted texts", default=None)
_per_thread = threading.local()


@cache
def start() -> QGuiApplication:
    """Make sure of an application, with no display if there is none yet, and load the fonts."""
    application = QGuiApplication.instance()
    if not isinstance(application, QGuiApplication):
        # Windows needs no display, and offscreen Qt would find none of its fonts.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        application = QGuiApplication([sys.argv[0], "-platform", platform])
    # Qt would log many lines for what we report in one.
    QLoggingCategory.setFilterRules("qt.text.font.db=false\nqt.gui.imageio*=false")
    for path in sorted((folders.bundled("resources") / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
    return application


def font(face: str) -> QFont:
    made: dict[str, QFont] = _per_thread.__dict__
    if face not in made:
        start()
        made[face] = result = QFont()
        result.setFamilies([FACES[face][0], *FALLBACKS])
        result.setPixelSize(EM)
        result.setBold(face in ("bold", "title"))
        result.setItalic(face == "italic")
        result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
        result.setFeature(QFont.Tag("liga"), 0)  # or "ffi" is copied out of a PDF as one letter
    return made[face]


@lru_cache(maxsize=20_000)
def _advance(text: str, face: str) -> float:
    return QFontMetricsF(font(face)).horizontalAdvance(text) / EM


def width(text: str, size: float, face: str = "regular") -> float:
    return _advance(text, face) * size


def one_line(text: str) -> str:
    """Line breaks, tabs and control characters have no glyph, and SVG forbids most of them."""
    if text.isprintable():
        return text
    return "".join(
        " " if letter < " " or letter in "\x7f\x85\u2028\u2029\ufffe\uffff" else letter
        for letter in text
    )


def to_draw(text: str) -> str:
    """A line as it is handed to Qt. All painted text passes here."""
    if not text.isascii() and (noted := _noted.get()) is not None:
        noted.add(text)
    return bidi.isolated(one_line(text))


@contextmanager
def noting_texts() -> Iterator[set[str]]:
    """Gathers what this thread draws, unless it is plain ASCII."""
    token = _noted.set(texts := set[str]())
    try:
        yield texts
    finally:
        _noted.reset(token)


def wrapped(text: str, size: float, face: str, room: float) -> list[str]:
    """Lines no wider than `room`, broken between words where that is possible."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        line = ""
        for word in one_line(paragraph).split(" "):
            if line and width(f"{line} {word}", size, face) <= room:
                line += f" {word}"
                continue
            lines += [line] if line else []
            while len(word) > 1 and width(word, size, face) > room:
                fits = max(1, int(len(word) * room / width(word, size, face)))
                while fits > 1 and width(word[:fits], size, face) > room:
                    fits -= 1
                lines.append(word[:fits])
                word = word[fits:]
            line = word
        lines.append(line)
    return lines


def fitted(
    text: str, size: float, face: str, room: float, least: float = 0.6
) -> tuple[list[str], float]:
    """Shrink, to `least` of the size at most, so that no word has to be broken; then wrap."""
    if text.isprintable() and width(text, size, face) <= room:
        return [text], size
    longest = max((width(word, size, face) for word in one_line(text).split()), default=0.0)
    size *= max(least, min(1.0, 0.999 * room / max(longest, 1e-9)))
    return wrapped(text, size, face, room), size


@lru_cache(maxsize=20_000)
def _family_of(letter: str) -> str:
    """The one that draws it, if any does."""
    layout = QTextLayout(letter, font("regular"))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    # With no font for a whole script, Qt draws boxes from a font that has no name.
    is_drawn = runs and not any(0 in run.glyphIndexes() for run in runs)
    return runs[-1].rawFont().familyName() if is_drawn else ""


def _letters(texts: Iterable[str]) -> list[str]:
    return sorted(c for c in set[str]().union(*texts) if c > "~" and c.isprintable())


def missing_letters(texts: Iterable[str]) -> str:
    """Those that no font on this machine has, and that would print as boxes."""
    return "".join(letter for letter in _letters(texts) if not _family_of(letter))


def fallbacks_for(texts: Iterable[str]) -> list[str]:
    """The bundled families that these need beside their face."""
    used = set(map(_family_of, _letters(texts)))
    return [family for family in FALLBACKS if family in used]

"""The bundled fonts, so that a board prints the same everywhere. Sizes are in millimetres."""

import sys
import threading
from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QGuiApplication, QTextLayout

from engine.core import folders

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
_FALLBACK = "Droid Sans Fallback"
_per_thread = threading.local()


@cache
def start() -> QGuiApplication:
    """Make sure of an application, with no display if there is none yet, and load the fonts."""
    application = QGuiApplication.instance()
    if not isinstance(application, QGuiApplication):
        application = QGuiApplication([sys.argv[0], "-platform", "offscreen"])
    for path in sorted((folders.bundled("resources") / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))
    return application


def font(face: str) -> QFont:
    made: dict[str, QFont] = _per_thread.__dict__
    if face not in made:
        start()
        made[face] = result = QFont()
        result.setFamilies([FACES[face][0], _FALLBACK])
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


def missing_letters(texts: Iterable[str]) -> str:
    """Those that no font on this machine has, and that would print as boxes."""
    missing = ""
    for letter in sorted({letter for text in texts for letter in text if letter > "~"}):
        layout = QTextLayout(letter, font("regular"))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        if letter.isprintable() and any(0 in run.glyphIndexes() for run in layout.glyphRuns()):
            missing += letter
    return missing

"""Showing Hebrew or Arabic beside English, each in its own order.

Left to itself, "דנה paid 12" is set from the right, and a figure after a name jumps before it.
What is returned here has control characters: it is for painting, never for files or JSON.
`resources/phone/html.js` does the same for the phones.
"""

import re

_START, _END = "\u2067", "\u2069"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_WORD = re.compile(f"{_LETTER}+")
_NAME = re.compile(f"{_LETTER}+(?:[-'’\" \u00a0\u200c\u200d]+{_LETTER}+)*")
_OTHER_WORD = re.compile(r"[^\W\d_]+")
_SMALL_WORD_WEIGHT = 4
"""A word in lower case, such as "paid", shows a sentence of ours. "XP" may stand in any."""


def reads_leftward(text: str) -> bool:
    """Whether it is Hebrew or Arabic as a whole, and not just for some names in it."""
    first = None if text.isascii() else _OTHER_WORD.search(text)
    if not first or not _WORD.match(first[0]) or "→" in text or " · " in text:
        return False
    others = _OTHER_WORD.findall(_WORD.sub(" ", text))
    weight = sum(_SMALL_WORD_WEIGHT if word.islower() else 1 for word in others)
    return weight < len(_WORD.findall(text))


def isolated(text: str, is_leftward: bool | None = None) -> str:
    """For one line of a paragraph, give whether the paragraph `reads_leftward`."""
    if (text.isascii() and not is_leftward) or _START in text:
        return text
    if reads_leftward(text) if is_leftward is None else is_leftward:
        return "\n".join(f"{_START}{line}{_END}" for line in text.split("\n"))
    heading, colon, rest = text.partition(": ")
    if reads_leftward(rest):  # as in "Note: …"
        return f"{isolated(heading, False)}{colon}{isolated(rest, True)}"
    return _NAME.sub(rf"{_START}\g<0>{_END}", text)

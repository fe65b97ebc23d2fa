"""Writing values as TOML 1.0, and reading TOML with errors that a person can act on."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

import tomli

from engine.core.errors import BoardwrightError

LINE_WIDTH = 100
RawTable = dict[str, Any]
"""As it was parsed, and not yet checked."""

# Before Python 3.11.5, *+ loses its place when the last choice fails part-way. (?!) fails at once.
STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!"")|(?!))*+"{3,5}'
    r"|'''(?:[^']++|'(?!'')|(?!))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'[^'\n]*+'"
)
_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000\ufeff]"
_BARE = re.compile(r"[A-Za-z0-9_-]+\Z")
_ESCAPES = {
    **{code: f"\\u{code:04x}" for code in [*range(0x20), 0x7F]},
    ord("\t"): "\\t",
    ord("\n"): "\\n",
    ord('"'): '\\"',
    ord("\\"): "\\\\",
}


class Block(str):
    """Text to be written between triple quotes, a row to a line."""


def with_plain_spaces(text: str) -> str:
    """Text copied from a web page has no-break spaces, which TOML allows only within quotes."""
    if text.isascii() or not re.search(_ODD_SPACE, text):
        return text
    token = re.compile(f"({STRING}|#[^\n]*)|{_ODD_SPACE}", re.DOTALL)
    return token.sub(lambda found: found[1] or " ", text)


def with_plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, where: str) -> RawTable:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error), re.DOTALL)
        cause, place = str(error)[:200], ""
        advice = "Check the quotes, brackets and commas."
        if found:
            cause, place = found[1][:200], f", line {found[2]}, column {found[3]}"
            line = text.split("\n")[int(found[2]) - 1].strip()
            if re.search("[“”„‘’]", line):
                advice = 'Use straight quotes ("), not curly ones.'
            elif cause.startswith(("Unescaped", "Invalid hex", "Escaped")):
                advice = "In a file's path, write / in place of \\. Elsewhere, write \\\\."
            elif re.search(r"=\s*\d+,\d+\s*$", line):
                advice = "Write decimals with a point, not a comma."
            elif line and not re.search(r"[=\[\]]", line):
                advice = "Start a title or a remark with #."
            advice += f" The line reads: {line[:60]}" if line else ""
        raise BoardwrightError(
            f"{where}{place}: this is not valid TOML ({cause}). {advice}"
        ) from None
    except RecursionError:
        raise BoardwrightError(f"{where}: brackets are nested too deeply. Check them.") from None
    except ValueError:
        raise BoardwrightError(f"{where}: a number is far too long. Check the figures.") from None


def key_text(key: str) -> str:
    return key if _BARE.match(key) else inline(key)


def inline(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, str):
        return f'"{value.translate(_ESCAPES)}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{key_text(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    raise TypeError(f"TOML has no form for {value!r}")


def block_row(row: str) -> str:
    return row.translate(_ESCAPES)


def packed(elements: list[str]) -> list[str]:
    """The lines of a long list: a table on each, or as many other values as fit."""
    lines: list[str] = []
    for element in elements:
        if lines and element[0] != "{" and len(lines[-1]) + len(element) + 2 <= LINE_WIDTH:
            lines[-1] += f" {element},"
        else:
            lines.append(f"  {element},")
    return lines


def value_text(value: object) -> str:
    if isinstance(value, Block):
        return '"""\n' + "".join(block_row(row) + "\n" for row in value.splitlines()) + '"""'
    short = inline(value)
    if len(short) <= LINE_WIDTH - 15 or not isinstance(value, list | tuple):
        return short
    return "\n".join(["[", *packed([inline(element) for element in value]), "]"])


def pairs_text(values: Mapping[str, object]) -> str:
    return "".join(f"{key_text(key)} = {value_text(value)}\n" for key, value in values.items())

"""From the text of a cell to the value of a field, and back."""

import math
import re
import unicodedata
from typing import Any

import tomli

from engine.core import fields, names
from engine.core.fields import Field, FieldError
from engine.core.toml_values import inline
from engine.formats.tables.sheet import NumberCell, Sheet

_YES = ("yes", "y", "true", "1", "x", "on", "✓", "✔", "wahr", "vrai", "ja", "oui")
_NO = ("no", "n", "false", "0", "-", "off", "falsch", "faux", "nein", "non")
_CURRENCY = re.compile(r"(?:US|[ACR])?[$€£¥₹¢₩₽]|\b(?:USD|EUR|GBP|CHF|kr|zł)\b")
_GROUPED = {
    decimal: re.compile(rf"[+-]?(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)?([{decimal}]\d+)?")
    for decimal, group in (".,", ",.")
}
_PLAINLY_DECIMAL = re.compile(r"-?\d+([.,])(\d{1,2}|\d{4,})")
_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|([^,;\n]*))(?:[,;\n]|$)')


def decimal_mark(sheet: Sheet) -> str:
    """What the sheet's other numbers give away, or its delimiter. Empty if nothing does."""
    cells = (cell for row in sheet.rows[:500] for cell in row.cells)
    marks = {found[1] for cell in cells if (found := _PLAINLY_DECIMAL.fullmatch(cell))}
    return marks.pop() if len(marks) == 1 else "." if sheet.delimiter == "," else ""


def _readings(text: str, unit: str) -> dict[str, float]:
    """By the decimal mark that each assumes."""
    bare = unicodedata.normalize("NFKC", text).replace("−", "-").removesuffix(unit)
    bare = re.sub(r"^([+-]?)\s+", r"\1", _CURRENCY.sub("", bare).strip().lstrip("'"))
    if re.fullmatch(r"[+-]?\d{1,20}([.,]\d{1,20})?[eE][+-]?\d{1,2}", bare):
        return {".": float(bare.replace(",", "."))}
    return {
        decimal: float(re.sub(rf"[^\d{decimal}-]", "", bare).replace(",", "."))
        for decimal, form in _GROUPED.items()
        if len(bare) < 40 and bare.strip("+-") and form.fullmatch(bare)
    }


def _number(field: Field, text: str, decimal: str) -> int | float:
    is_whole = field.type != "number"
    found = {"": float(text.value)} if isinstance(text, NumberCell) else _readings(text, field.unit)
    if decimal == "." and "." in text and "." in found:
        found = {".": found["."]}
    valid = {
        mark: int(value) if is_whole else value
        for mark, value in found.items()
        if field.low <= value <= field.high and (value.is_integer() or not is_whole)
    }
    if not valid:
        kind = "a whole number" if is_whole else "a number"
        wanted = f"{kind} from {field.low:,.10g} to {field.high:,.10g}"
        raise fields.wrong(field.label, wanted, text)
    if len(set(valid.values())) > 1 and decimal not in valid:
        one, other = (f"{value:.10g}" for value in sorted(valid.values()))
        raise FieldError(
            field.key,
            f'"{text}" could mean {one} or {other}. Write it with no thousands mark '
            "and with other than three decimals.",
        )
    return valid.get(decimal, next(iter(valid.values())))


def split_names(text: str) -> list[str]:
    found = (quoted.replace('""', '"') or bare for quoted, bare in _NAME.findall(text))
    return [name.strip() for name in found if name.strip()]


def _cells(field: Field, text: str) -> list[tuple[int, int]]:
    figures = [int(figure) for figure in re.findall(r"-?\d{1,9}", text)]
    if not figures or len(figures) % 2 or re.search(r"[^\d\s,;()\[\]-]", text):
        raise fields.wrong(field.label, "cells, each written [column, row]", text)
    return list(zip(figures[::2], figures[1::2], strict=True))


def read_cell(field: Field, text: str, decimal: str = "") -> Any:
    """Of a cell that is not empty. Raises `FieldError`."""
    if field.type in ("whole", "number"):
        return _number(field, text, decimal)
    text = fields.text(field.label, str(text))
    match field.type:
        case "flag":
            if names.fold(text) not in _YES + _NO:
                raise fields.wrong(field.label, "yes or no", text)
            return names.fold(text) in _YES
        case "choice":
            return fields.choice(field.label, text, field.choices)
        case "color":
            return fields.color(field.label, text)
        case "names":
            return split_names(text)
        case "wholes":
            return [_number(field, part, "") for part in re.findall(r"[^\s,;]+", text)]
        case "cells":
            return _cells(field, text)
        case "records":  # within a record, where no columns can be spared for them
            return fields.read_value(field, read_undeclared(text))
    return text


def _literal(text: str) -> Any:
    """The value that a map's file would write in just this way, or None."""
    if not re.match(r"[\[{]|-?\d|true$|false$", text) or len(text) > fields.MAX_TEXT:
        return None
    try:
        value = tomli.loads(f"v = {text}")["v"]
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, int | float | list | dict) and inline(value) == text else None


def read_undeclared(text: str) -> Any:
    """`7` is a number, but `007`, `+2` and `$12` are text, since they must print as typed."""
    text = fields.text("The text", str(text))
    if (value := _literal(text.lstrip("'"))) is None:
        return text
    return text[1:] if text[0] == "'" else value


def _listed(name: object) -> str:
    text = str(name)
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"\n]', text) else text


def cell_text(value: object, field: Field | None) -> str:
    """`field` is None for a key that the game does not declare."""
    if value is None:
        return ""
    if isinstance(value, str):
        looks_like_more = field is None and _literal(value.strip().lstrip("'")) is not None
        return f"'{value.strip()}" if looks_like_more else value.strip()
    if isinstance(value, bool):
        return ("yes" if value else "no") if field else inline(value)
    if isinstance(value, float) and field:
        # With a fourth decimal, 1.125 cannot be taken for 1125.
        return NumberCell.of(
            value, re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value).removesuffix(".0"))
        )
    if isinstance(value, float):
        fits = math.isfinite(value) and not value.is_integer() and float(f"{value:.15g}") == value
        return NumberCell.of(value) if fits else inline(value)
    if isinstance(value, int):
        return NumberCell.of(value)
    if field and field.type in ("names", "wholes") and isinstance(value, list | tuple):
        return ", ".join(map(_listed, value))
    return inline(value)

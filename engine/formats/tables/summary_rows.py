"""Rows that speak about a table's other rows: the units under its heading, and its totals."""

import re
from collections.abc import Iterator, Sequence

from engine.formats.tables.sheet import ErrorCell, NumberCell, Row

_TOTAL = re.compile(
    r"(?i)(\w+ )?((sub-?)?totals?|sums?|average|avg\.?|mean|summe|gesamt|totale|totaal)( \w+)?:?"
)
_PLAIN_TOTAL = re.compile(r"(?i)(grand )?\S+( cards)?:?")
"""Not such as Total War, which is a total only if its figures add up."""
_FIGURE = re.compile(
    r"\W{0,2}([0-9][0-9 ,.]{0,20}?)(?:[.,]([0-9]{1,2}|[0-9]{4,20}))?(?: ?[^\d\s]+)?"
)
_UNIT = re.compile(
    r"(?i)[(\[]\D{1,20}[)\]]|[$€£¥%#]|(in )?(k?g|lbs?|[kcm]?m|min|pts?|points?|vp|hp|gp|gold|coins?"
    r"|turns?|hexes|cards|copies|pcs|usd|eur|gbp|chf)\.?"
)
_NO_UNIT = re.compile(r"(?i)[-–—]+|units?:?")
_MOST_TOTALS, _SAMPLE = 100, 50


def _amount(text: str) -> float | None:
    if isinstance(text, NumberCell):
        return text.value if abs(text.value) < 10**15 else None
    if not (found := _FIGURE.fullmatch(text)):
        return None
    size = float(f"{re.sub('[ ,.]', '', found[1])}.{found[2] or 0}")
    return -size if text[0] in "-−" else size


def _holds_figures(rows: Sequence[Row], index: int) -> bool:
    texts = [text for row in rows[:_SAMPLE] if (text := row.cell(index))]
    return 2 * sum(_amount(text) is not None for text in texts) > len(texts)


def is_units(first: Row, rows: Sequence[Row]) -> bool:
    """It has no name and no figure, and such as `kg` or `(gold)` stands over figures."""
    filled = {n: text for n, text in enumerate(first.cells) if text}
    told = {n: text for n, text in filled.items() if not _NO_UNIT.fullmatch(text)}
    over_figures = [text for n, text in told.items() if _holds_figures(rows, n)]
    if not rows or any(re.search(r"\d", text) or len(text) > 22 for text in told.values()):
        return False
    if not told:
        return any(_holds_figures(rows, n) for n in filled)
    words = [text for text in told.values() if text not in over_figures]
    return any(map(_UNIT.fullmatch, over_figures)) and all(
        re.fullmatch(r"\([a-z ]+\)", text) for text in words
    )


def _adds_up(figure: float, rows: Sequence[Row], index: int, is_mean: bool = False) -> bool:
    amounts = [n for row in rows if (n := _amount(row.cell(index))) is not None]
    if len(amounts) < 2 or not figure:
        return False
    return abs(figure - sum(amounts) / (len(amounts) if is_mean else 1)) < 0.051


def _lacks_words(row: Row, rows: Sequence[Row]) -> bool:
    """Whether it is empty in a column of words that every other row fills."""
    columns = range(len(rows[0].cells)) if len(rows) > 1 else ()
    empty = (n for n in columns if not row.cell(n) and not _holds_figures(rows, n))
    return any(all(other.cell(n) for other in rows) for n in empty)


def _figures(row: Row) -> tuple[dict[int, float], list[str]]:
    """By column, and its other cells. A formula with no result is neither."""
    cells = {
        n: text for n, text in enumerate(row.cells) if text and not isinstance(text, ErrorCell)
    }
    figures = {n: amount for n, text in cells.items() if (amount := _amount(text)) is not None}
    return figures, [t for n, t in cells.items() if n not in figures and re.search(r"\w", t)]


def _is_labelled(row: Row) -> bool:
    """A card may be called Total, but then it has other words too."""
    if not any(len(text) < 40 and _TOTAL.fullmatch(text) for text in row.cells):
        return False
    return len(_figures(row)[1]) == 1


def totals(rows: Sequence[Row]) -> Iterator[Row]:
    """Those that add up the rows above them, or that end the table and lack what cards have."""
    labelled = [index for index, row in enumerate(rows) if _is_labelled(row)][-_MOST_TOTALS:]
    others = {index: row for index, row in enumerate(rows) if index not in labelled}
    cards, start = list(others.values()), 0
    for index in labelled:
        row, group = rows[index], [others[n] for n in range(start, index) if n in others]
        is_at_foot = index > max(others, default=len(rows))
        sets = [group, cards] if is_at_foot else [group]
        figures, (label,) = _figures(row)
        is_mean = bool(re.search(r"(?i)\b(average|avg|mean)\b", label))
        is_plain = is_at_foot and _PLAIN_TOTAL.fullmatch(label)
        if (is_plain and _lacks_words(row, cards)) or any(
            _adds_up(figure, above, n, is_mean) for above in sets for n, figure in figures.items()
        ):
            yield row
        start = index
    if len(rows) > 2 and not labelled:  # sums with no label
        (sums, words), above = _figures(rows[-1]), rows[:-1]
        is_nameless = sums and not words and _lacks_words(rows[-1], above)
        if is_nameless and all(_adds_up(figure, above, n) for n, figure in sums.items()):
            yield rows[-1]

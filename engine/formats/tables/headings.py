"""Finding a table's heading row, and the field that each heading means."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from engine.core.fields import Field
from engine.core.names import fold
from engine.editing.decks import COUNT, column_key
from engine.formats.tables.columns import EXTRA, MAX_RECORDS, Column, Layout, declared, undeclared
from engine.formats.tables.sheet import Sheet

_SYNONYMS = {
    "count": "quantity qty qnty copies copy numberofcopies numcopies howmany anzahl "
    "duplication duplicates cardcount cardquantity cardqty numberofcards noofcards noofcopies "
    "multi linkmulti menge cantidad quantité",
    "number": "no nr num id cardnumber cardno cardid",
    "title": "name cardname cardtitle card headline",
    "text": "description body cardtext rulestext rules effect",
    "picture": "image img art artwork illustration photo imagefile",
    "kind": "type",
    "pay": "payout payment pays price value reward amount",
    "locked": "lock keep",
    "@name": "place placename city cityname town title",
    "@kind": "type size",
    "@column": "col x",
    "@row": "y",
    "@cell": "at position hex",
}
_PLACE_WORDS = "place town destination to"
_GOODS_WORDS = "goods good commodity commodities cargo supplies products product resource resources"
_TITLE_ROWS = 20
_RECORD_KEY = re.compile(r"(.+?)\.([1-9]\d?)\.(.+)")


def _slug(text: str) -> str:
    """Without signs, spaces, and a unit in brackets."""
    bare = re.sub(r"\(\D*?\)|\[\D*?\]", "", fold(text[:200])).replace("#", "no")
    return "".join(filter(str.isalnum, bare))


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def _own_words(field: Field) -> set[str]:
    words = {_slug(field.key), _slug(field.label), _slug(field.label + field.unit)}
    return words | {_singular(word) for word in words if field.type in ("names", "records")}


def _near_words(field: Field) -> set[str]:
    by_target = {"": "", "places": _PLACE_WORDS, "edges": ""}.get(field.refers, _GOODS_WORDS)
    return {*_SYNONYMS.get(field.key, "").split(), *by_target.split()}


def is_deck_heading(heading: str) -> bool:
    return _slug(heading) in ("deck", "deckname")


@dataclass
class Match:
    columns: dict[int, Column] = field(default_factory=dict)
    """By position. Several may make up one list of names."""
    known: set[str] = field(default_factory=set)
    """The keys of the declared fields and parts that were found."""
    unknown: list[int] = field(default_factory=list)
    clashes: list[tuple[int, int]] = field(default_factory=list)


class _Matcher:
    def __init__(self, layout: Layout, headings: Sequence[str]) -> None:
        self.layout, self.headings, self.match = layout, headings, Match()
        self.by_path = {column.path: column for column in layout.columns}
        self.left = [n for n, text in enumerate(headings) if text and not is_deck_heading(text)]
        self.taken: dict[object, int] = {}

    def bind(self, position: int, column: Column, must: bool) -> None:
        """Unless it `must`, a heading gives way to a closer one for the same field."""
        column = self.by_path.setdefault(column.path, column)
        first = self.taken.setdefault(column.path, position)
        if first == position or column.field.type == "names":
            self.match.columns[position] = column
            if column.is_declared:
                self.match.known.add(column.field.key)
        elif must:
            self.match.clashes.append((first, position))
        else:
            return
        self.left.remove(position)

    def exactly(self) -> None:
        spelt = {fold(c.field.key): c for c in self.layout.extras if not c.records}
        for column in self.layout.columns:
            spelt[fold(column.heading)] = column
            if column.is_declared and not column.records:
                spelt[fold(column.field.key)] = column
        for position in list(self.left):
            if found := spelt.get(fold(self.headings[position])):
                self.bind(position, found, must=True)

    def by_words(self, words_of: Callable[[Field], set[str]]) -> None:
        spelt: dict[str, tuple[Field, Field | None]] = {}
        for records in self.layout.fields:
            for part in records.parts:
                for start in ("", *_own_words(records)):
                    spelt |= {start + word: (part, records) for word in words_of(part)}
        spelt |= {w: (f, None) for f in self.layout.fields if not f.parts for w in words_of(f)}
        earlier, repeats = set(self.taken), Counter[str]()
        for position in list(self.left):
            slug = _slug(self.headings[position])
            figures = re.findall(r"\d+", slug)
            word = slug if slug in spelt else re.sub(r"\d+", "", slug)
            if word not in spelt or len(figures) > 1:
                continue
            meant, within = spelt[word]
            if within:
                repeats[meant.key] += 1  # City, Load, Pay, City, Load, Pay…
                count = int(figures[0]) if figures else repeats[meant.key]
                if 1 <= count <= MAX_RECORDS:
                    column = declared(meant, within, count - 1)
                    self.bind(position, column, must=column.path not in earlier)
            elif word == slug or meant.type == "names":
                column = declared(meant)
                self.bind(position, column, must=meant is COUNT and column.path not in earlier)

    def the_rest(self) -> None:
        lists = {fold(f.key): f for f in self.layout.fields if f.parts}
        reserved = {"", "deck", *(fold(f.key) for f in self.layout.fields)}
        for position in list(self.left):
            key = column_key(self.headings[position])
            is_marked = key.startswith(EXTRA.lower()) and not self.layout.is_open
            key = key.removeprefix(EXTRA.lower()) if is_marked else key
            found = _RECORD_KEY.fullmatch(key)
            if is_marked and found and (records := lists.get(found[1])):
                if all(part.key != found[3] for part in records.parts):
                    self.bind(
                        position, undeclared(found[3], True, records, int(found[2]) - 1), True
                    )
            elif fold(key) not in reserved and (
                self.layout.is_open or (is_marked and key[0] != "@")
            ):
                self.bind(position, undeclared(key, is_marked), must=True)


def match_headings(layout: Layout, headings: Sequence[str]) -> Match:
    matcher = _Matcher(layout, headings)
    matcher.exactly()
    matcher.by_words(_own_words)
    matcher.by_words(_near_words)
    matcher.the_rest()
    matcher.match.unknown = matcher.left
    return matcher.match


def recognised(layouts: Sequence[Layout], cells: Sequence[str]) -> int:
    """How many of these cells are headings of the layout that they suit best."""

    def count(layout: Layout) -> int:
        columns = match_headings(layout, cells).columns.values()
        return sum(column.is_declared or column in layout.extras for column in columns)

    return max(map(count, layouts)) + (1 if any(map(is_deck_heading, cells)) else 0)


def heading_index(sheet: Sheet, layouts: Sequence[Layout]) -> int:
    """Titles and remarks above a table are narrower than it, and name fewer of its fields."""
    rows = sheet.rows[:_TITLE_ROWS]
    widths = [sum(map(bool, row.cells)) for row in rows]
    scores = [recognised(layouts, row.cells) for row in rows]
    best = scores.index(max(scores))
    wide = next(index for index, width in enumerate(widths) if 2 * width > max(widths))
    if scores[best] > 1 or (scores[best] == 1 and not scores[wide] and best < wide):
        return best
    # "Count" or "Name" alone may as well be a card's text, unless all above it is narrower.
    return best if scores[best] and max(widths[:best], default=0) < widths[best] else wide

"""The JSON of a game, read with the place of each value and a record of what was left unread."""

import re
from collections import defaultdict
from typing import Any

from engine.core import fields, names
from engine.core.fields import FieldError, Values

MOST_ROWS = 2000
MOST_OBJECTS = 10_000
ENDLESS = "∞"
_JOINERS = "\u200c\u200d"
_LOOKS = re.compile(
    r"(?i).*(color|font\w*|size|width|height|offset|opacity)|title[XY]|titleRotate|angle|percent"
    r"|x|y|rotat(e|ions?)|side|reverse|straight|cross|rows|extend|outside|arrow|background|logo"
    r"|image|icon|variant|token|print|display|paginated|cell|group|clipPath|circle|dashed"
    r"|exports|align|order|roundTracker|number_cards|publisher|links|wip|prototype|\$schema|ipo"
    r"|marketTokens|extraStationTokens|dashArray|broken|bottom|left|right|radius|noCircle"
)
_PLAIN_WORDS = {
    "players of trains": "the numbers of players that trains are for",
    "max players of privates": "the most players that private companies are for",
    "pass of cities": "the marks of mountain passes, which are now cities",
    "upgrades of the game": "the chart of upgrades, which is worked out from the track",
}


class SkippedReport:
    """What is left out, as one line for each kind of thing with all that it applies to."""

    def __init__(self) -> None:
        self.tables: list[JsonObject] = []
        self._remarks: dict[str, dict[str, None]] = defaultdict(dict)
        self.has_looks = False
        self._left: dict[str, dict[str, None]] = defaultdict(dict)

    def skip(self, what: str, *where: str) -> None:
        self._left[what].update(dict.fromkeys(filter(None, where)))

    def remark(self, what: str, *where: str) -> None:
        """Something that came in, but wants a look."""
        self._remarks[what].update(dict.fromkeys(filter(None, where)))

    def remarks(self) -> list[str]:
        return [f"{line}." for line in _listed(self._remarks)]

    def lines(self) -> list[str]:
        for table in self.tables:
            for key in table.unread():
                if _LOOKS.fullmatch(key[:80]):
                    self.has_looks = True
                else:
                    what = f"{spaced(printable(key))} of {table.kind}"
                    self.skip(_PLAIN_WORDS.get(what, f"the {spaced(what)}"), *table.owners)
        lines = _listed(self._left)
        looks = "the styling: fonts, logos, pictures, links and page layout"
        return [*lines, looks] if self.has_looks else lines


def _listed(found: dict[str, dict[str, None]]) -> list[str]:
    return [
        f"{what}: {names.listing([printable(name) for name in where], 12)}" if where else what
        for what, where in found.items()
    ]


def spaced(key: str) -> str:
    """Makes words of such as `routeBonuses`."""
    return re.sub(r"(?<=[a-z])_?([A-Z])|_", lambda cut: f" {(cut[1] or '').lower()}", key)


def refuse_too_many(data: Values) -> None:
    """Before any geometry, so that a fault late in a file is still found quickly."""
    waiting: list[object] = [data]
    objects = points = 0
    while waiting:
        held = waiting.pop()
        if isinstance(held, dict):
            coords = held.get("coords")
            objects, points = objects + 1, points + (len(coords) if isinstance(coords, list) else 0)
            waiting += held.values()
        elif isinstance(held, list):
            waiting += (item for item in held if isinstance(item, dict))
        if objects + points > MOST_OBJECTS:
            limit = f"{MOST_OBJECTS:,} objects and points of borders"
            raise FieldError("", f"it has more than the limit of {limit}.")


def printable(text: str) -> str:
    return names.shorten("".join(letter for letter in text[:200] if letter.isprintable()), 40)


class JsonObject:
    """A JSON object. Its readers raise `FieldError`, with a place such as `map.hexes[3].color`."""

    def __init__(
        self,
        data: object,
        place: str,
        kind: str,
        report: SkippedReport,
        owners: tuple[str, ...] = (),
    ) -> None:
        if not isinstance(data, dict):
            raise fields.wrong(place, "an object in {braces}", data)
        self.data: Values = data
        self.place, self.kind, self.report, self.owners = place, kind, report, owners
        self._read: set[str] = set()
        report.tables.append(self)

    def at(self, key: str) -> str:
        return f"{self.place}.{printable(key)}".lstrip(".")

    def skip(self, what: str) -> None:
        self.report.skip(what, *self.owners)

    def remark(self, what: str) -> None:
        self.report.remark(what, *self.owners)

    def ignore(self, *keys: str) -> None:
        self._read.update(keys)

    def styling(self, *keys: str) -> None:
        """These keys only say how it looks."""
        self.ignore(*keys)
        self.report.has_looks |= any(key in self.data for key in keys)

    def unread(self) -> list[str]:
        held = (key for key, value in self.data.items() if value not in (None, "", [], {}))
        return [key for key in held if key not in self._read]

    def raw(self, key: str) -> Any:
        self._read.add(key)
        return self.data.get(key)

    def text(self, key: str, default: str = "") -> str:
        value = self.raw(key)
        return default if value is None else words(self.at(key), value)

    def name(self, key: str) -> str:
        """Text that must be there."""
        if name := self.text(key):
            return name
        raise FieldError(key, f"{self.at(key)} is missing.")

    def number(self, key: str, default: float = 0.0, low: float = -1e6, high: float = 1e6) -> float:
        value = self.raw(key)
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,7}(\.[0-9]+)?", value):
            value = float(value)
        return default if value is None else fields.number(self.at(key), value, low, high)

    def whole(self, key: str, default: int = 0, low: int = 0, high: int = 10**6) -> int:
        value = self.raw(key)
        return default if value is None else whole(self.at(key), value, low, high)

    def amount(self, key: str, default: int = 0, high: int = 10**7) -> int:
        """A figure that may be written as text, such as "30/50". The first number serves."""
        values = self.items(key)
        if not values:
            return default
        written = "/".join(words(self.at(key), value) for value in values)
        if not isinstance(values[0], str):
            fields.number(self.at(key), values[0], 0, high)
        found = figure(written)
        if not re.fullmatch(r"\D?[0-9,]+\D?", written) or found is None:
            self.skip(f"all but the first figure in the {spaced(key)} of {self.kind}")
        return default if found is None else fields.whole(self.at(key), found, 0, high)

    def items(self, key: str, most: int = MOST_ROWS) -> list[Any]:
        """One value alone counts as a list of one, as it does in 18xx-maker."""
        value = self.raw(key)
        listed = value if isinstance(value, list) else [] if value is None else [value]
        if len(listed) > most:
            raise FieldError(key, f"{self.at(key)} has more than the limit of {most:,} entries.")
        return listed

    def texts(self, key: str) -> list[str]:
        return [words(f"{self.at(key)}[{n}]", item) for n, item in enumerate(self.items(key))]

    def child(self, key: str, kind: str) -> "JsonObject":
        value = self.raw(key)
        return self.inner({} if value is None else value, self.at(key), kind)

    def inner(self, data: object, place: str, kind: str) -> "JsonObject":
        return JsonObject(data, place, kind, self.report, self.owners)

    def children(self, key: str, kind: str, most: int = MOST_ROWS) -> list["JsonObject"]:
        is_list = isinstance(self.data.get(key), list)
        return [
            self.inner(item, self.at(key) + (f"[{index}]" if is_list else ""), kind)
            for index, item in enumerate(self.items(key, most))
        ]


def words(place: str, value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{fields.number(place, value, -1e9, 1e9):.10g}"
    letters = (c if c.isprintable() or c in _JOINERS else " " for c in fields.text(place, value))
    return " ".join("".join(letters).split())


def whole(place: str, value: object, low: int, high: int) -> int:
    is_digits = isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value)
    return fields.whole(place, int(str(value)) if is_digits else value, low, high)


def figure(text: str) -> int | None:
    """The first whole number in it."""
    found = re.search(r"[0-9]{1,7}", re.sub(r",(?=[0-9]{3})", "", text))
    return int(found[0]) if found else None

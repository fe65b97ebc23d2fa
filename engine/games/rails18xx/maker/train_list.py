"""Trains and phases."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from engine.core import names
from engine.core.fields import Values
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker import reach
from engine.games.rails18xx.maker.colors import tile_color
from engine.games.rails18xx.maker.source import ENDLESS, JsonObject, figure, words
from engine.games.rails18xx.title import ANY_DISTANCE

_CLOSING = re.compile(
    r"(?i)private(?! tokens)[\w ]{0,20}(close|remove|nationali)|(close|remove)[\w ]{0,12}private"
)
_BUYING = re.compile(r"(?i)privates?[\w ]{0,12}may be (purchas|bought)|(purchase|buy) private")
_ON_SALE = re.compile(r"(?i)(.*?)(trains? )?(are available|may be purchased)")
_EVENTS = {
    "close_companies": "Private companies close",
    "remove_tokens": "Private tokens are removed",
}


def _is_for_sale(train: JsonObject) -> bool:
    price = train.data.get("price")
    return bool(figure(price) if isinstance(price, str) else price)


def _named(rows: list[JsonObject]) -> tuple[dict[str, JsonObject], set[str]]:
    """Each under a name of its own, and those that the bank does not sell.

    Of rows that share a name, the first with a price keeps it, and the others are `2'`, `2''`.
    """
    alike = defaultdict(list)
    for number, row in enumerate(rows, 1):
        row.owners = (row.text("name") or f"No. {number}",)
        alike[names.fold(row.owners[0])].append(row)
    taken, reserved = set(alike), set()
    for twins in alike.values():
        first, *others = sorted(twins, key=lambda row: not _is_for_sale(row))
        for row in others:
            name = row.owners[0]
            while names.fold(name) in taken:
                name += "'"
            taken.add(names.fold(name))
            row.owners = (name,)
            row.remark("Trains that shared a name were renamed")
            if _is_for_sale(first) and not _is_for_sale(row):
                reserved.add(name)
    return {row.owners[0]: row for row in rows}, reserved


class TrainList:
    def __init__(self, game: JsonObject, title: str) -> None:
        self._game = game
        self._trains, self._reserved = _named(game.children("trains", "trains", 200))
        self._sold = [name for name in self._trains if name not in self._reserved]
        self._known = reach.of_known_title(title, self._sold) if self._sold else {}
        self._phases: dict[str, JsonObject] = {}
        self._minor_limits: dict[str, int] = {}
        self.notes: dict[str, list[str]] = defaultdict(list)
        """By phase."""
        self._read_phases()
        self._starts = {name: self._start(name, phase) for name, phase in self._phases.items()}
        self._start_the_rest()
        self._fronts = dict(self._two_sided())
        self.phases = self._phase_rows()

    def _read_phases(self) -> None:
        listed = self._game.children("phases", "phases", 200)
        # Rows for minors, or for one company, repeat the phases with other limits.
        for phase in sorted(listed, key=lambda row: bool(row.raw("minor") or row.raw("company"))):
            name = phase.text("name") or phase.text("phase") or "/".join(phase.texts("train"))
            name = name or phase.name("name")
            phase.owners = (name,)
            if earlier := names.find_exactly(name, self._phases):
                phase.ignore(*phase.data)
                if phase.raw("minor"):
                    self._minor_limits[earlier] = self._limits(phase)[0]
                else:
                    phase.skip("the separate limits of some companies in the phases")
            else:
                self._phases[name] = phase
            notes = self.notes[earlier or name]
            notes += [note for note in phase.texts("notes") if note not in notes]

    def _train(self, written: str) -> str:
        return next(iter(self._trains_in(written)), "")

    def _trains_in(self, written: str) -> list[str]:
        """One, or those of such as `4/4E` and `3/5 or 4`."""
        for parts in ([written], written.split(" or "), re.split(r" ?[/,] ?", written)):
            spellings = (word for p in parts for word in (p, f"{p}T", p.removesuffix("T")))
            if found := [word for word in dict.fromkeys(spellings) if word in self._trains]:
                return found
        return []

    def _events(self, table: JsonObject, key: str) -> list[str]:
        found = []
        for index, item in enumerate(table.items(key, 50)):
            data = item if isinstance(item, dict) else {"on": item}
            event = table.inner(data, f"{table.at(key)}[{index}]", "events")
            if event.whole("index", 1) > 1:
                table.skip("events that wait for a later train of a kind, and now take the first")
            found.append(event.text("on"))
        return found

    def _start(self, name: str, phase: JsonObject) -> list[str]:
        """The trains of which any begins it."""
        for written in (self._events(phase, "on"), phase.texts("train"), [name]):
            if found := [train for word in written for train in self._trains_in(word)]:
                return list(dict.fromkeys(found))
        return []

    def _start_the_rest(self) -> None:
        """A phase that names no train takes a later one that begins none, such as 5D for D."""
        for before, name in pairwise(self._phases):
            if not self._starts[name]:
                used = {train for trains in self._starts.values() for train in trains}
                past = max(
                    (n for n, t in enumerate(self._sold) if t in self._starts[before]), default=0
                )
                free = [train for train in self._sold[past + 1 :] if train not in used]
                self._starts[name] = sorted(free, key=lambda train: name not in train)[:1]
                for train in self._starts[name]:
                    guess = f"{name} with the {train}"
                    self._game.report.remark("Phases that name no train now begin so", guess)

    def _two_sided(self) -> Iterator[tuple[str, str]]:
        """Two trains that one phase lists, with the same count, are sides of one card."""
        for name, phase in self._phases.items():
            if len(phase.texts("train")) == len(pair := self._starts[name]) == 2:
                front, back = (self._trains[train] for train in pair)
                if front.data.get("quantity") == back.data.get("quantity"):
                    what = "These trains were taken as the two sides of one card"
                    self._game.report.remark(what, " or ".join(pair))
                    yield pair[1], pair[0]

    def _trigger(self, train: JsonObject, key: str) -> str:
        """The first train that is named, itself or by its phase."""
        written = self._events(train, key)
        found = [
            self._train(word) or next(iter(self._starts.get(word, ())), "") for word in written
        ]
        fronts = {self._fronts.get(name, name) for name in found}
        if not all(found) or len(fronts) > 1:
            train.skip(f"events under {key} that name no train, or more than one")
        return min(filter(None, fronts), key=list(self._trains).index, default="")

    def _rusted_by_phases(self) -> dict[str, str]:
        """Older files list the trains that rust under the phase."""
        rusted = {}
        for name, phase in self._phases.items():
            for train in map(self._train, phase.texts("rust")):
                if train and self._starts[name]:
                    rusted[train] = self._starts[name][0]
                else:
                    phase.skip("the rusting of trains that are not listed, in the phases")
        return rusted

    def _on_sale_by_phases(self) -> dict[str, str]:
        """The other train that begins a phase, and those that its notes put on sale."""
        early = {}
        for name, starts in self._starts.items():
            told = filter(None, (_ON_SALE.match(note[:200]) for note in self.notes[name]))
            named = [word for found in told for word in re.split(r"[ ,/]+", found[1])]
            for train in (*starts[1:], *named) if starts else ():
                if train != starts[0] and train not in self._fronts:
                    early[train] = starts[0]
        return early

    def _reach(self, name: str, train: JsonObject) -> Values:
        written = train.text("name")
        if isinstance(train.data.get("distance"), int):
            distance = train.whole("distance", 1, 1, 10**6)
            return {"stops": min(distance + (distance == 999), ANY_DISTANCE)}
        has_narrow = any(re.fullmatch(r"[0-9]+M", each) for each in self._trains)
        guess = reach.from_name(written, has_narrow)
        if guess is None:
            train.remark(
                "The file does not say how far these trains run. Give their stops in Tables"
            )
            return {}
        if guess.get("car"):
            train.remark("These are cars, which run no route. The players add what they earn")
        elif written in self._known:
            guess = {"stops": guess.get("stops"), **self._known[written]}
        elif not reach.is_plain(written.removesuffix("T")):
            train.remark("How these trains run was read from their names. Check it in Tables")
        is_told = reach.is_plain(name)
        return {key: value for key, value in guess.items() if not (is_told and key == "stops")}

    def _first_of_color(self, car: JsonObject) -> str:
        """A car is outside the order of the trains, and comes with the first one of its colour."""
        alike = (n for n, t in self._trains.items() if t.text("color") == car.text("color"))
        return next((name for name in alike if self._trains[name] is not car), self._sold[0])

    def _trade_ins(self, train: JsonObject) -> Values:
        listed, values = train.child("discount", "trade-in prices"), {}
        for old in listed.data:
            if found := self._train(words(listed.at(old), old)):
                values[found] = listed.amount(old)
        return {"trade_ins": list(values), "trade_in_values": list(values.values())}

    def trains(self) -> Iterator[Values]:
        rusted, early = self._rusted_by_phases(), self._on_sale_by_phases()
        for name, train in self._trains.items():
            train.styling("phase", "permanent", "color", "quantity_label")
            train.ignore("price")
            is_endless, is_reserved = train.raw("quantity") == ENDLESS, name in self._reserved
            runs = self._reach(name, train)
            if runs.get("car") and self._sold:
                early.setdefault(name, self._first_of_color(train))
            supply = {
                "count": 0 if is_endless else train.whole("quantity", int(is_reserved), 0, 1000),
                "rusts_on": self._trigger(train, "rust") or rusted.get(name),
                "available_on": self._trigger(train, "available") or early.get(name),
                "obsolete_on": self._trigger(train, "obsolete") or self._trigger(train, "phased"),
                **self._trade_ins(train),
                "reserved": is_reserved,
            }
            row = {
                "price": 0 if is_reserved else train.amount("price"),
                **({"side_of": self._fronts[name]} if name in self._fronts else supply),
            }
            kept = {key: value for key, value in row.items() if value}
            yield {"name": name, **runs, **kept}

    def descriptions(self) -> Iterator[str]:
        for name, train in self._trains.items():
            owner = train.text("price") if name in self._reserved else ""
            if text := train.text("description") or owner.strip("0"):
                yield f"{name}: {text}"

    def _rounds(self, color: str, start: str) -> int:
        """From the round track, where a round has the colour of the tiles or train that add it."""
        rows = [row for row in self._game.items("rounds") if isinstance(row, dict)]
        tints = [train.text("color") for train in self._trains.values()]
        reached = [*TILE_COLORS, *tints[: list(self._trains).index(start) + 1 if start else 1]]
        later = [*TILE_COLORS[TILE_COLORS.index(color) + 1 :]]
        later += [tint for tint in tints if tint not in reached]
        operating = [row for row in rows if str(row.get("name")).startswith("OR")]
        return min(10, max(1, sum(row.get("color") not in later for row in operating)))

    @staticmethod
    def _limits(phase: JsonObject) -> tuple[int, int]:
        """For a minor and for the others. `3/4` gives both."""
        if phase.raw("limit") == ENDLESS:
            return 0, 0
        if both := re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", str(phase.raw("limit"))):
            low, high = sorted(map(int, both.groups()))
            return low, high
        limit = phase.amount("limit", 4, 100)
        return limit, limit

    def _phase_rows(self) -> list[Values]:
        order, rows = list(self._trains), list[dict[str, Any]]()
        ranked = list(self._phases)
        if all(self._starts.values()):
            ranked.sort(key=lambda name: order.index(self._starts[name][0]))
        self._game.styling("rounds")
        for name in ranked:
            phase = self._phases[name]
            start, *others = self._starts[name] or [""]
            if not (color := tile_color(phase.text("tiles"))):
                color = rows[-1]["color"] if rows else "yellow"
                phase.remark("These phases name no colour of tile, and keep the one before")
            for_minors, limit = self._limits(phase)
            if rows and not start:
                phase.skip("the start of phases that no train begins")
            begins = {"train": start} if rows and start else {}
            if begins and others and others[0] not in self._fronts:
                begins["or_train"] = others[0]
            rows.append({"name": name, **begins, "color": color, "train_limit": limit})
            rows[-1]["rounds"] = phase.whole("rounds", 0, 0, 10) or self._rounds(color, start)
            if (for_minors := self._minor_limits.get(name, for_minors)) != limit:
                rows[-1]["minor_train_limit"] = for_minors
            events = phase.child("events", "phases")
            self.notes[name] += [text for key, text in _EVENTS.items() if events.raw(key)]
        return list(rows)

    def colors_of_trains(self) -> dict[str, str]:
        """For each train's own colour, that of the tiles in the phase that it begins."""
        return {
            self._trains[train].text("color"): row["color"]
            for row in reversed(self.phases)
            for train in self._starts[row["name"]]
        }

    def closing_train(self) -> str:
        """The one that closes the private companies."""
        closing = (name for name, notes in self.notes.items() if any(map(_CLOSING.search, notes)))
        return next((train for name in closing for train in self._starts[name]), "")

    def buying_phase(self) -> str:
        """The first in which companies may buy privates."""
        buying = [
            name
            for name in (str(row["name"]) for row in self.phases)
            if self._phases[name].raw("buy_companies") or any(map(_BUYING.search, self.notes[name]))
        ]
        return next(iter(buying), "")

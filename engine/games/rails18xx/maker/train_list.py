"""Trains and phases."""

import re
from collections.abc import Iterator
from typing import Any

from engine.core.fields import Values
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker.companies import unique
from engine.games.rails18xx.maker.source import ENDLESS, JsonObject
from engine.games.rails18xx.track import color_name

_ANY_DISTANCE = 1000
_CLOSING = re.compile(r"(?i)private[\w ]{0,20}(close|remove)|(close|remove)[\w ]{0,12}private")


def _reach(train: JsonObject, name: str) -> Values:
    """18xx-maker says how far a train runs only by its name."""
    if isinstance(train.data.get("distance"), int):
        return {"stops": train.whole("distance", 1, 1, 10**6) % _ANY_DISTANCE or _ANY_DISTANCE}
    if name.upper() == "D" or re.fullmatch(r"[1-9][0-9]?", name):
        return {}
    if name.lower() in ("diesel", ENDLESS):
        return {"stops": _ANY_DISTANCE}
    if not (found := re.search(r"([1-9][0-9]?)(.*)", name)):
        train.skip("the reach of trains with no number in their name")
        return {}
    reach: dict[str, object] = {"stops": int(found[1])}
    if (rest := found[2].upper()) != "T":
        train.skip("the exact reach of trains, guessed from their names (see Tables)")
    if rest.endswith("E"):
        reach["skip"] = "any"
    elif rest.startswith("+"):
        reach["skip"] = "towns"
    if rest in ("D", f"+{found[1]}E"):
        reach["multiplier"] = 2
    return reach


class TrainList:
    def __init__(self, game: JsonObject) -> None:
        self._game = game
        self._trains = unique(game.children("trains", "trains", 200), "name")
        self._phases: dict[str, JsonObject] = {}
        listed = game.children("phases", "phases", 200)
        # Rows for minors, or for one company, repeat the phases with other limits.
        for phase in sorted(listed, key=lambda row: bool(row.raw("minor") or row.raw("company"))):
            name = phase.text("name") or phase.text("phase") or "/".join(phase.texts("train"))
            name = name or phase.name("name")
            phase.owners = (name,)
            if name.casefold() in map(str.casefold, self._phases):
                phase.ignore(*phase.data)
                phase.skip("the separate limits of some companies in the phases")
            else:
                self._phases[name] = phase
        self._starts = {name: self._start(name, phase) for name, phase in self._phases.items()}

    def _train(self, written: str) -> str:
        parts = (*written.split(" or "), *re.split(r" ?[/,] ?", written))
        words = (written, *parts, f"{written}T", written.removesuffix("T"))
        return next((word for word in words if word in self._trains), "")

    def _events(self, table: JsonObject, key: str) -> list[str]:
        found = []
        for index, item in enumerate(table.items(key, 50)):
            data = item if isinstance(item, dict) else {"on": item}
            event = table.inner(data, f"{table.at(key)}[{index}]", "events")
            if event.whole("index", 1) > 1:
                table.skip("events that wait for a later train of a kind, and now take the first")
            found.append(event.text("on"))
        return found

    def _start(self, name: str, phase: JsonObject) -> str:
        written = [*self._events(phase, "on"), *phase.texts("train"), name]
        return next(filter(None, map(self._train, written)), "")

    def _trigger(self, train: JsonObject, key: str) -> str:
        """The first train that is named, itself or by its phase."""
        written = self._events(train, key)
        found = [self._train(word) or self._starts.get(word, "") for word in written]
        if not all(found) or len(set(found)) > 1:
            train.skip(f"events under {key} that name no train, or more than one")
        return min(filter(None, found), key=list(self._trains).index, default="")

    def _rusted_by_phases(self) -> dict[str, str]:
        """Older files list the trains that rust under the phase."""
        rusted = {}
        for name, phase in self._phases.items():
            for train in map(self._train, phase.texts("rust")):
                if not (train and self._starts[name]):
                    phase.skip("the rusting of trains that are not listed, in the phases")
                rusted[train] = self._starts[name]
        return rusted

    def trains(self) -> Iterator[Values]:
        rusted = self._rusted_by_phases()
        for name, train in self._trains.items():
            train.styling("phase", "permanent", "color")
            is_endless = train.raw("quantity") == ENDLESS
            row = {
                "name": name,
                **_reach(train, name),
                "price": train.amount("price"),
                "count": 0 if is_endless else train.whole("quantity", 0, 0, 1000),
                "rusts_on": self._trigger(train, "rust") or rusted.get(name),
                "available_on": self._trigger(train, "available"),
            }
            yield {key: value for key, value in row.items() if value}

    def _rounds(self, color: str, start: str) -> int:
        """From the round track, where a round has the colour of the tiles or train that add it."""
        rows = [row for row in self._game.items("rounds") if isinstance(row, dict)]
        tints = [train.text("color") for train in self._trains.values()]
        reached = [*TILE_COLORS, *tints[: list(self._trains).index(start) + 1 if start else 1]]
        later = [*TILE_COLORS[TILE_COLORS.index(color) + 1 :]]
        later += [tint for tint in tints if tint not in reached]
        operating = [row for row in rows if str(row.get("name")).startswith("OR")]
        return min(10, max(1, sum(row.get("color") not in later for row in operating)))

    def phases(self) -> list[Values]:
        order, rows = list(self._trains), list[dict[str, Any]]()
        ranked = list(self._phases)
        if all(self._starts.values()):
            ranked.sort(key=lambda name: order.index(self._starts[name]))
        for name in ranked:
            phase, start = self._phases[name], self._starts[name]
            color = color_name(phase.text("tiles"))
            if color not in TILE_COLORS:
                phase.skip("tile colours that are not ours, in the phases")
                color = rows[-1]["color"] if rows else "yellow"
            limit = 0 if phase.raw("limit") == ENDLESS else phase.amount("limit", 4, 100)
            rounds = phase.whole("rounds", 0, 0, 10) or self._rounds(color, start)
            if rows and not start:
                phase.skip("the start of phases that no train begins")
            begins = {"train": start} if rows and start else {}
            rows.append({"name": name, **begins, "color": color, "train_limit": limit})
            rows[-1]["rounds"] = rounds
        return list(rows)

    def closing_train(self) -> str:
        """The one that closes the private companies."""
        closing = [
            self._starts[name]
            for name, phase in self._phases.items()
            if phase.child("events", "phases").raw("close_companies")
            or _CLOSING.search(str(phase.data.get("notes"))[:2000])
        ]
        return next(iter(closing), "")

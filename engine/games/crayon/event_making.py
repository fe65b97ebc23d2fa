"""Event cards that name a map's own rivers and cities."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

from engine.board.model import Map, Place
from engine.core.fields import MAX_TEXT, Values
from engine.core.names import fold, shorten
from engine.games.crayon.cards import USUAL_BRACKETS
from engine.games.crayon.event_text import event_text
from engine.games.crayon.prices import prices_of

Thing = TypeVar("Thing")


def _endless(things: Sequence[Thing], rng: random.Random) -> Iterator[Thing]:
    """Each comes up once before any comes up again."""
    return itertools.cycle(rng.sample(things, len(things)))


def _event(kind: str, title: str, **effect: object) -> Values:
    text = event_text({"kind": kind, **effect})
    return {"kind": kind, "title": title, "text": text[:MAX_TEXT], **effect}


class EventMaker:
    def __init__(self, board: Map, rng: random.Random) -> None:
        self._prices = prices = prices_of(board)
        self._cities = _endless(prices.cities, rng)
        self._crowd = max(1, min(5, len(prices.cities) // 7))
        land = sum(len(row) - row.count("~") - row.count("-") for row in prices.grid.rows)
        self._near = max(1, min(6, round(land**0.5 / 14)))
        """3 mileposts on a board of the usual size."""
        rivers = {
            fold(course.name): course.name
            for course in board.edges
            if course.kind == "river" and course.name and course.edges
        }
        self._has_rivers, self._rivers = bool(rivers), _endless(list(rivers.values()), rng)
        by_height = sorted(prices.cities, key=lambda city: -len(self._heights(city, self._near)))
        self._high = _endless(by_height[: max(1, len(by_height) // 4)], rng)
        coast = [city for city in prices.cities if self._is_by_the_sea(city)]
        self._coast = _endless(coast or prices.cities, rng)

    def _around(self, city: Place, within: int) -> list[str]:
        grid = self._prices.grid
        return [grid.terrain(cell) for cell in grid.within(within, city.at or (0, 0))]

    def _heights(self, city: Place, within: int) -> list[str]:
        terrains = self._prices.terrains
        return [terrains[letter].name for letter in self._around(city, within) if letter in "ma"]

    def _is_by_the_sea(self, city: Place) -> bool:
        return "~" in self._around(city, 2)

    def _flood(self) -> Values:
        river = next(self._rivers)
        return _event("flood", f"The {shorten(river)} floods", river=river)

    def _derailment(self) -> Values:
        cities = list(dict.fromkeys(next(self._cities).name for _ in range(self._crowd)))
        title = f"Derailment near {shorten(cities[0])}"
        return _event("derailment", title, cities=cities, within=self._near)

    def _weather(self, kind: str, city: Place, within: int, closes: list[str]) -> Values:
        return _event(
            kind,
            f"{kind.capitalize()} around {shorten(city.name)}",
            cities=[city.name],
            within=within,
            **({"closes": closes} if closes else {}),
        )

    def _snow(self) -> Values:
        city, within = next(self._high), self._near + 2
        return self._weather("snow", city, within, sorted(set(self._heights(city, within))))

    def _storm(self) -> Values:
        return self._weather("storm", next(self._coast), self._near + 2, [])

    def _dock_strike(self) -> Values:
        city = next(self._coast).name
        return _event("strike", f"Strike at {shorten(city)}", cities=[city], within=self._near)

    def _rail_strike(self) -> Values:
        return _event("strike", "Rail strike")

    def _tax(self) -> Values:
        return _event("tax", "Tax", brackets=[dict(bracket) for bracket in USUAL_BRACKETS])

    def events(self, count: int, kept: Sequence[Values]) -> list[Values]:
        """Every kind comes before any comes twice. None has the title of one that is kept."""
        flood = [self._flood] if self._has_rivers else []
        common = [*flood, self._derailment, self._snow]
        turns = [*common, self._tax, self._dock_strike, self._storm, *common, self._rail_strike]
        titles = {event.get("title") for event in kept}
        made: list[Values] = []
        for make in itertools.islice(itertools.cycle(turns), len(turns) * (count + len(kept))):
            if len(made) < count and (event := make())["title"] not in titles:
                titles.add(event["title"])
                made.append(event)
        return made

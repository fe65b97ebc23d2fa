"""A text and two questions for each destination.

A question offers choices, of which the wrong ones are wrong by a wide margin. The text is read out
first, so it tells only what the questions do not ask.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from engine.board.hexes import Point
from engine.board.model import Card
from engine.core.names import listing
from engine.games.travel import cards
from engine.games.travel.generating.card_facts import NamedShapes, direction, km_between
from engine.games.travel.generating.places import ChosenPlace
from engine.generate.map_area import MapArea
from engine.geo import known_for
from engine.geo.earth import Earth
from engine.geo.layers import LayerName

_LONGEST_QUESTION = 86
"""Letters that fit on a card."""
_ON_RIVER_KM, _NEAR_RIVER_KM, _NEAR_SEA_KM, _IN_TOWN_KM = 4, 25, 120, 12
_CLEARLY_LARGER, _CLEARLY_FURTHER = 2.2, 1.6
_TRADES = {
    "money": "banking", "tourists": "tourism", "imports": "its harbour", "ships": "shipbuilding",
    "pilgrims": "pilgrimages", "skiers": "skiing", "fuel": "refineries",
}  # fmt: skip
_LIKING = {"river": 0, "sea": 0, "country": 1, "nearest": 2, "larger": 2, "way": 4, "km": 99}
"""The lower, the sooner a topic is asked."""


@dataclass(frozen=True)
class _Question:
    topic: str
    text: str
    answer: str
    told: str = ""
    """The same as a sentence, for the card's text if the question is not asked."""


def _roughly(number: float) -> str:
    figure = max(1, int(float(f"{number:.2g}")))
    return f"{figure / 1e6:g} million" if figure >= 1e6 else f"{figure:,}"


def _with_article(country: str) -> str:
    needs_one = re.search(r"^United |Republic|Islands$|^(Philippines|Bahamas|Gambia)$", country)
    return f"the {country}" if needs_one else re.sub("^The ", "the ", country)


class _Writer:
    def __init__(self, map_area: MapArea, earth: Earth, size: Point, places: list[ChosenPlace]):
        self._rng, self._earth, self._places = map_area.rng, earth, places
        self._towns = [place for place in places if place.town]
        largest = max(Counter(place.country for place in self._towns).values())
        self._has_countries = largest < 0.85 * len(self._towns)
        layers: tuple[LayerName, ...] = ("rivers", "seas", "countries")
        self._shapes = {
            layer: NamedShapes(map_area.atlas, earth, size, layer)
            for layer in layers[: 2 + self._has_countries]
        }
        self._sights = map_area.atlas.sights_in(earth.box_under((0.0, 0.0, *size)))
        self._asked = Counter[str]()

    def _choice(
        self, topic: str, start: str, right: str, wrong: list[str], told: str = ""
    ) -> _Question:
        for count in (2, 1):
            options = [right, *wrong[:count]]
            self._rng.shuffle(options)
            text = f"{start}: {', '.join(options[:-1])} or {options[-1]}?"
            if len(text) <= _LONGEST_QUESTION:
                break
        return _Question(topic, text, right, told)

    def _of_surroundings(self, place: ChosenPlace) -> Iterator[_Question]:
        shape = place.outline or shapely.Point(self._earth.to_board(*place.position))
        river, sea = (self._shapes[layer].nearest(shape) for layer in ("rivers", "seas"))
        if river and river.rivals and river.km < _NEAR_RIVER_KM:
            told = (
                f"The {river.name} flows past it." if place.town and river.km < _ON_RIVER_KM else ""
            )
            yield self._choice("river", "Which river is nearest", river.name, river.rivals, told)
        if sea and sea.rivals and sea.km < _NEAR_SEA_KM:
            yield self._choice("sea", "Which water is nearest", sea.name, sea.rivals)
        country = self._has_countries and self._shapes["countries"].nearest(shape)
        # Near a border, the outlines may give a town to the neighbour.
        if country and country.rivals and not country.km and country.name in place.country:
            yield self._choice("country", "Which country is it in", country.name, country.rivals)

    def _of_towns(self, place: ChosenPlace, shown: ChosenPlace) -> Iterator[_Question]:
        """`shown` is the town from which the text gives the way, so nothing is asked about it."""
        gaps = {
            other.place.name: km_between(place.position, other.position)
            for other in self._towns
            if other is not place
        }
        others = [t for t in self._towns if t is not place and t is not shown]
        others.sort(key=lambda other: gaps[other.place.name])
        if not others:
            return
        first, *rest = (other.place.name for other in others)
        far = [name for name in rest if gaps[name] > _CLEARLY_FURTHER * gaps[first] + place.span_km]
        if far:
            yield self._choice("nearest", "Which town is nearest", first, far)
        if town := place.town:
            for other in others[1:8]:
                assert other.town
                less, more = sorted((town, other.town), key=lambda one: one.population)
                times = more.population / max(less.population, 1)
                # A famous town's figure may count only its old centre, as that of Venice does.
                if _CLEARLY_LARGER < times < 8 and less.other_names <= more.other_names:
                    pair = [place.place.name, other.place.name]
                    right, wrong = pair if more is town else pair[::-1]
                    yield self._choice("larger", "Which has more people", right, [wrong])
                    break
        other = next((o for o in others if gaps[o.place.name] > place.span_km), others[-1])
        name = other.place.name
        way, back = (
            direction(place.position, other.position),
            direction(other.position, place.position),
        )
        yield self._choice("way", f"Which way is {name} from here", way, [back])
        true, *false = (f"{_roughly(gaps[name] * times)} km" for times in (1, 3, 0.3))
        yield self._choice("km", f"About how far is {name}", true, false)

    def _introduction(self, place: ChosenPlace, names_country: bool) -> Iterator[str]:
        where = (
            f" in {_with_article(place.country)}" if names_country and self._has_countries else ""
        )
        if not (town := place.town):
            article = "an" if place.what[0] in "aeiou" else "a"
            yield f"This is {article} {place.what}{where}. {place.note}".strip()
            return
        kind = "capital city" if town.is_capital else "city" if town.population > 50_000 else "town"
        people = f" of about {_roughly(town.population)} people" if town.population > 1000 else ""
        yield f"{place.place.name} is a {kind}{people}{where}."
        if goods := known_for.of_towns(town.country).get(town):
            yield f"It is known for {listing([_TRADES.get(good, good) for good in goods])}."
        for sight in self._sights:
            km = km_between(place.position, (sight.latitude, sight.longitude))
            if km < _IN_TOWN_KM and sight.name not in town.name:
                yield f"A sight to see: {sight.name}."
                break

    def card(self, place: ChosenPlace) -> Card:
        reds = (t for t in self._towns if t is not place and t.place.kind == "capital")
        shown = min(reds, key=lambda red: km_between(place.position, red.position))
        questions = [*self._of_surroundings(place), *self._of_towns(place, shown)]
        # A topic that has been asked often gives way to others.
        share = 6 / len(self._places)
        questions.sort(key=lambda q: _LIKING[q.topic] + self._asked[q.topic] * share)
        topics = [question.topic for question in questions[:2]]
        self._asked.update(topics)
        km, way = (
            km_between(place.position, shown.position),
            direction(shown.position, place.position),
        )
        far = f"about {_roughly(km)} km " if km > place.span_km else ""
        sentences = [
            *self._introduction(place, "country" not in topics),
            f"It lies {far}{way} of {shown.place.name}.",
            *(question.told for question in questions[2:] if question.told),
        ]
        values = {"place": place.place.name, "country": place.country, "text": " ".join(sentences)}
        for number, question in enumerate(questions[:2], 1):
            values |= {f"question{number}": question.text, f"answer{number}": question.answer}
        return Card(cards.DESTINATION, fields=values)


def written_cards(
    map_area: MapArea, earth: Earth, size: Point, destinations: list[ChosenPlace]
) -> list[Card]:
    writer = _Writer(map_area, earth, size, destinations)
    return list(map(writer.card, destinations))

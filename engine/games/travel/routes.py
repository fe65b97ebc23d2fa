"""The lines of a board, and where each face of the dice leads along them."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from engine.board.model import Map

PLANE, SHIP = "plane", "ship"
LAND_STEPS = {"train": 3, "bus": 2, "taxi": 1}
FACES = (PLANE, SHIP, *LAND_STEPS)

Way = tuple[str, ...]
"""The places that a move enters, in order. The last is its end."""


class Routes:
    """Places go by their names as the map spells them. Answers are kept, so do not change them."""

    def __init__(self, board: Map) -> None:
        places = [place for place in board.places if board.place(place.name) is place]
        self.airports = tuple(place.name for place in places if place.fields.get("airport"))
        # Dictionaries drop parallel lines and, unlike sets, keep the map's order.
        self.land: dict[str, dict[str, None]] = {place.name: {} for place in places}
        self.sea: dict[str, dict[str, None]] = {place.name: {} for place in places}
        spelt = {name: name for name in self.land}
        for end in {end for link in board.links for end in link.ends} - spelt.keys():
            if place := board.place(end):
                spelt[end] = place.name
        for link in board.links:
            one, other = spelt.get(link.ends[0]), spelt.get(link.ends[1])
            if one and other and one != other:
                lines = self.sea if link.kind == "sea" else self.land
                lines[one][other] = lines[other][one] = None
        self._flights = {airport: [(airport,)] for airport in self.airports}
        self._ways: dict[tuple[str, str], dict[str, list[Way]]] = {}

    def ways(self, start: str, face: str) -> Mapping[str, Sequence[Way]]:
        """Every legal move, by its end. Empty if the die is of no use here."""
        if face == PLANE:
            flights = dict(self._flights)
            flights.pop(start, None)
            return flights
        if (found := self._ways.get((start, face))) is None:
            found = self._ways[start, face] = {}
            if face == SHIP:
                found.update((end, [(end,)]) for end in self.sea[start])
            elif self.land[start]:
                for way in self._overland((start,), LAND_STEPS[face]):
                    found.setdefault(way[-1], []).append(way)
        return found

    def _overland(self, behind: Way, steps: int) -> Iterator[Way]:
        onward = [name for name in self.land[behind[-1]] if name not in behind] if steps else []
        if not onward:
            yield behind[1:]
        for name in onward:
            yield from self._overland((*behind, name), steps - 1)

    def can_move(self, start: str, face: str) -> bool:
        if face == PLANE:
            return any(airport != start for airport in self.airports)
        return bool((self.sea if face == SHIP else self.land)[start])

    def neighbours(self, place: str) -> list[str]:
        return list(self.land[place] | self.sea[place])

    def spread(self, start: str) -> Iterator[dict[str, str]]:
        """The places 1, 2, 3… steps away along any lines, each with the place before it."""
        seen, ring = {start}, {start: start}
        while True:
            ring = {
                name: last for last in ring for name in self.neighbours(last) if name not in seen
            }
            if not ring:
                return
            seen.update(ring)
            yield ring

    def nearest_airports(self, start: str) -> list[str]:
        """The other airports that are the fewest steps away."""
        for ring in self.spread(start):
            if found := [name for name in ring if name in self._flights]:
                return found
        return []


def routes_of(board: Map) -> Routes:
    return board.derived(Routes)


def best_way(ways: Sequence[Way], wanted: Collection[str]) -> Way:
    """Of several ways to one end, the first that passes the most of the `wanted` places."""
    if len(ways) == 1:
        return ways[0]
    return max(ways, key=lambda way: sum(name in wanted for name in way))

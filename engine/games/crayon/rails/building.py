"""Building along a path: its price, item by item, and every rule against it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.board.hexes import Cell, edge_of
from engine.books.actions import Decision, Refusal
from engine.books.events import Event, Joined, Left, OptionSet
from engine.core.errors import Impossible
from engine.core.names import find, hint, listing
from engine.games.crayon.books import events
from engine.games.crayon.books.spending import pay_for_track, too_many_starts
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.prices import Charge, Ferry, Prices
from engine.games.crayon.rails.event_areas import Weather
from engine.games.crayon.rails.network import Network

_CHANGING_ACCESS = (events.Built, events.WashedOut, Joined, Left, OptionSet)


def on_land(prices: Prices, path: Sequence[Cell]) -> None:
    for cell in path:
        if not prices.grid.is_land(cell):
            is_sea = prices.grid.terrain(cell) == "~"
            raise Impossible(
                f"{list(cell)} is sea, where no track can lie."
                if is_sea
                else f"There is no cell {list(cell)}."
            )


class Quote:
    """What is new along a path. A player's own track, and the inside of a major city, are free."""

    def __init__(
        self, state: CrayonState, player: str, path: Sequence[Cell], ferry_to: str = ""
    ) -> None:
        self.network, self.player = Network(state), player
        self.prices = prices = self.network.prices
        self.sections: list[tuple[Cell, Cell]] = []
        self.ferries: list[Ferry] = []
        self.charges: list[Charge] = []
        self._held = self.network.ferries_of(player)
        on_land(prices, path)
        laid = set()
        for index, (start, end) in enumerate(pairwise(path)):
            edge, ferry = edge_of(start, end), prices.ferry_between(start, end)
            touching = prices.grid.are_neighbours(start, end)
            if (
                prices.within_major(start, end)
                or edge in laid
                or self.network.track.get(edge) == player
            ):
                continue
            if ferry and (ferry in self._held or not touching):
                if ferry not in self._held:
                    self._buy(ferry)
                    self.charges.append(Charge(f"ferry {ferry.name}", ferry.price))
            elif touching:
                laid.add(edge)
                self.sections.append((start, end))
                bought = self._ferry_at(
                    end, path[index + 2] if index + 2 < len(path) else None, ferry_to
                )
                self.charges += prices.section(start, end, bought and self._buy(bought))
            else:
                raise Impossible(
                    f"{list(start)} and {list(end)} are not neighbours. Give every cell of the "
                    "path."
                )

    def _buy(self, ferry: Ferry) -> Ferry:
        self.ferries.append(ferry)
        self._held.append(ferry)
        return ferry

    def _ferry_at(self, port: Cell, onward: Cell | None, ferry_to: str) -> Ferry | None:
        """The one that the path crosses next, or the one named, or else the cheapest with room."""
        here = self.prices.ferries_at.get(port, [])
        wanted = onward and self.prices.ferry_between(port, onward)
        if here and ferry_to and onward is None:
            wanted = next((ferry for ferry in here if find(ferry_to, ferry.ports)), None)
            if wanted is None:
                raise Impossible(
                    f'No ferry goes from there to "{ferry_to}". '
                    f"{hint(ferry_to, [p for f in here for p in f.ports])}"
                )
        if wanted:
            return None if wanted in self._held else wanted
        if any(ferry in self._held for ferry in here):
            return None
        return min(
            here, key=lambda ferry: not self.network.has_room(ferry, self.player), default=None
        )

    @property
    def cost(self) -> int:
        return sum(charge.amount for charge in self.charges)

    @property
    def major_starts(self) -> int:
        return sum(start in self.prices.major_at for start, _ in self.sections)

    @property
    def items(self) -> str:
        """Such as "3 × clear 1 + river 2"."""
        parts = (
            f"{n} × {what} {amount}" if n > 1 else f"{what} {amount}"
            for (what, amount), n in Counter(self.charges).items()
        )
        return " + ".join(parts)


def affordable_part(state: CrayonState, player: str, line: Sequence[Cell]) -> list[Cell]:
    """As much of a line as this turn pays for. Empty if that is nothing new."""
    budget, part = state.building_budget(player), list[Cell]()
    for end in range(2, len(line) + 1):
        if (quote := Quote(state, player, line[:end])).cost > budget:
            break
        part = list(line[:end]) if quote.charges else part
    return part


def _limits(quote: Quote, after: Network) -> list[Refusal]:
    before, prices, player, state = quote.network, quote.prices, quote.player, after.state
    refusals = []
    for ferry in quote.ferries:
        if not before.has_room(ferry, player):
            owners = listing(before.ferries.get(ferry.number, ())) or "none"
            refusals.append(
                Refusal(
                    "ferry-full",
                    f"The ferry {ferry.name} takes {state.rules.ferry_players} players, and "
                    f"{owners} have it.",
                )
            )
    touched = [
        cell for line in (*quote.sections, *(f.ends for f in quote.ferries)) for cell in line
    ]
    for cell in dict.fromkeys(touched):
        if (city := prices.city_at.get(cell)) and city.kind != "major":
            inside, most = before.players_in(city), state.rules.city_sections
            if player not in inside and len(inside) >= before.room_in(city):
                refusals.append(
                    Refusal(
                        "city-full",
                        f"{city.name} takes {before.room_in(city)} players, and {listing(inside)} "
                        "are in it.",
                    )
                )
            if after.owners_at(cell).count(player) > max(
                most, before.owners_at(cell).count(player)
            ):
                refusals.append(
                    Refusal(
                        "city-sections",
                        f"A player may have {most} sections at {city.name}, and this makes more.",
                    )
                )
    return refusals + too_many_starts(state, quote.major_starts)


def _obstacles(quote: Quote, start: Cell) -> list[Refusal]:
    network, weather, found = quote.network, Weather(quote.network.state), {}
    if start not in quote.prices.major_at and not network.reaches(start, quote.player):
        found["not-joined"] = f"Track starts from a major city or from {quote.player}’s own track."
    for one, other in quote.sections:
        edge = edge_of(one, other)
        if owner := network.track.get(edge):
            found["section-taken"] = f"The section from {list(one)} to {list(other)} is {owner}’s."
        if card := weather.floods.get(edge):
            found["flood"] = f"Nobody builds across the {card.river} while it is in flood."
        if card := weather.closing(other):
            found["weather"] = f"“{card.name}” stops building at {list(other)}."
    return [Refusal(rule, reason) for rule, reason in found.items()]


def _is_spur(quote: Quote) -> bool:
    """It meets major cities and the builder's track in one cell at most, so it joins nothing."""
    cells = {cell for section in quote.sections for cell in section}
    met = [c for c in cells if c in quote.prices.major_at or quote.network.reaches(c, quote.player)]
    return len(met) < 2 and not quote.ferries


def _why_nothing_is_new(quote: Quote, path: Sequence[Cell]) -> str:
    if len(path) < 2:
        why = "A path needs at least two cells."
    elif all(quote.prices.within_major(*step) for step in pairwise(path)):
        why = "Nobody builds inside a major city."
    else:
        why = f"That track is {quote.player}’s already."
    return f"There is nothing new to build there. {why}"


def _is_as_judged_before(state: CrayonState) -> bool:
    """In a correction that has left the board alone, the dearest check need not be made again."""
    replay = state.replay
    return bool(replay and not replay.is_replaced and replay.changed.isdisjoint(_CHANGING_ACCESS))


def build(
    state: CrayonState, player: str, path: Sequence[Cell], ferry_to: str, cost: int = 0
) -> Decision:
    quote = Quote(state, player, path, ferry_to)
    if not quote.sections and not quote.ferries:
        raise Impossible(_why_nothing_is_new(quote, path))
    edges = [edge_of(*section) for section in quote.sections]
    numbers = [f.number for f in quote.ferries]
    after = Network(state, player, edges, numbers)
    refusals = _obstacles(quote, path[0]) + _limits(quote, after)
    if not _is_as_judged_before(state):
        from engine.games.crayon.rails.access import shutting_out  # numpy and scipy

        refusals += shutting_out(quote.network, after, player, edges)
    built: list[Event] = [
        events.Built(
            player, [[list(a), list(b)] for a, b in quote.sections], numbers, quote.major_starts
        )
    ]
    joined = state.majors.get(player, 0)
    if not (joined and _is_spur(quote)) and (count := len(after.majors_joined(player))) != joined:
        built.append(events.MajorsJoined(player, count))
    return pay_for_track(state, player, cost or quote.cost, built).also(refusals)

"""Who holds what on the board, and where each player may still build."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from engine.board.hexes import Cell, Edge
from engine.board.model import Place
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.prices import Ferry, Prices, prices_of


class Network:
    """The track of a game, with any sections and ferries that `builder` is about to add."""

    def __init__(
        self,
        state: CrayonState,
        builder: str = "",
        sections: Iterable[Edge] = (),
        ferries: Iterable[int] = (),
    ) -> None:
        self.state = state
        self.prices: Prices = prices_of(state.board)
        self.track: Mapping[Edge, str] = state.track | dict.fromkeys(sections, builder)
        self.ferries = state.ferries | {n: (*state.ferries.get(n, ()), builder) for n in ferries}

    def ferries_of(self, player: str) -> list[Ferry]:
        return [self.prices.ferries[n] for n, owners in self.ferries.items() if player in owners]

    def has_room(self, ferry: Ferry, player: str) -> bool:
        owners = self.ferries.get(ferry.number, ())
        return player in owners or len(owners) < self.state.rules.ferry_players

    def lines_of(self, player: str) -> list[tuple[Cell, Cell]]:
        own = [edge for edge, owner in self.track.items() if owner == player]
        return own + [ferry.ends for ferry in self.ferries_of(player)]

    def cells_of(self, player: str) -> set[Cell]:
        return {cell for line in self.lines_of(player) for cell in line}

    def reaches(self, cell: Cell, player: str) -> bool:
        """Whether the player's own track or ferry ends there."""
        return player in self.owners_at(cell) or any(
            cell in ferry.ends and player in self.ferries.get(ferry.number, ())
            for ferry in self.prices.ferries_at.get(cell, ())
        )

    def owners_at(self, cell: Cell) -> list[str]:
        """The owner of each section that meets there."""
        return [self.track[edge] for edge in self.prices.edges_at(cell) if edge in self.track]

    def players_in(self, city: Place) -> list[str]:
        assert city.at
        by_ferry = (
            o
            for f in self.prices.ferries_at.get(city.at, ())
            for o in self.ferries.get(f.number, ())
        )
        return list(dict.fromkeys([*self.owners_at(city.at), *by_ferry]))

    def room_in(self, city: Place) -> int:
        rules = self.state.rules
        return rules.small_city_players if city.kind == "small" else rules.medium_city_players

    def is_closed(self, cell: Cell, player: str) -> bool:
        """Whether a full city or full ferries keep a player out of a cell."""
        prices = self.prices
        if cell in prices.major_at:
            return False
        if city := prices.city_at.get(cell):
            inside = self.players_in(city)
            if player not in inside and len(inside) >= self.room_in(city):
                return True
        ferries = prices.ferries_at.get(cell)
        return bool(ferries and not any(self.has_room(ferry, player) for ferry in ferries))

    def closed_cells(self, player: str) -> list[Cell]:
        prices, built = self.prices, self.track.keys()
        # It takes as many sections as players to fill a city, which spares most a closer look.
        least = min(self.state.rules.small_city_players, self.state.rules.medium_city_players)
        ferries = self.ferries if self.state.rules.ferry_players else prices.ferries
        cells = {end for number in ferries for end in prices.ferries[number].ends} | {
            city.at
            for city in prices.cities
            if city.at and city.kind != "major" and len(built & prices.edges_at(city.at)) >= least
        }
        return [cell for cell in cells - prices.major_at.keys() if self.is_closed(cell, player)]

    def majors_joined(self, player: str) -> list[Place]:
        """The most major cities on one continuous piece of a player's own track."""
        major_at = self.prices.major_at
        joined: dict[Cell | None, list[Cell | None]] = defaultdict(list)
        for start, end in self.lines_of(player):
            one = major_at[start].at if start in major_at else start
            other = major_at[end].at if end in major_at else end
            joined[one].append(other)
            joined[other].append(one)
        best: list[Place] = []
        for major in self.prices.majors:
            if major.at not in joined:
                continue
            piece = [major.at]
            for cell in piece:
                piece += joined.pop(cell, ())
            reached = set(piece)
            best = max(best, [city for city in self.prices.majors if city.at in reached], key=len)
        return best

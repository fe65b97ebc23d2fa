"""What private companies do on the map, as far as one company's building goes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.board.hexes import Cell
from engine.core import names
from engine.games.rails18xx.books.privates import open_privates
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.title import Power


@dataclass(frozen=True)
class MapPowers:
    blocked: Mapping[Cell, str] = field(default_factory=dict)
    """With the private that keeps tiles off each."""
    extra_tiles: frozenset[tuple[Cell, str]] = frozenset()
    """These need no connection or label, and come on top of the turn's building."""
    free_terrains: frozenset[str] = frozenset()
    partitions_stand: bool = True


def _owned(state: RailsState) -> Iterator[tuple[Power, str]]:
    """The powers of open privates, each with its owner."""
    owners = {names.fold(name): owner for name, owner in open_privates(state).items()}
    for power in state.rules.powers:
        if owner := owners.get(names.fold(power.private)):
            yield power, owner


def _serves(state: RailsState, power: Power, owner: str, company: str) -> bool:
    """A player's tile is laid in the turn of a company that they run."""
    if owner == company:
        return power.owner != "a player"
    is_players = power.owner == "a player" or (power.owner == "anyone" and power.does == "tile")
    return is_players and owner == state.manager_of(company)


def powers_for(state: RailsState, company: str) -> MapPowers:
    """A private blocks until a company buys it, or it closes."""
    owned = list(_owned(state))
    blocking = [power for power, owner in owned if owner not in state.companies]
    own = [power for power, owner in owned if _serves(state, power, owner, company)]
    may_be_lifted = any(power.does == "blocks partitions" for power in state.rules.powers)
    return MapPowers(
        {cell: p.private for p in blocking if p.does == "blocks" for cell in p.hexes},
        frozenset((c, t) for p in own if p.does == "tile" for c in p.hexes for t in p.tiles),
        frozenset(kind.lower() for p in own if p.does == "terrain" for kind in p.terrains),
        not may_be_lifted or any(power.does == "blocks partitions" for power in blocking),
    )

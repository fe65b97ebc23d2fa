"""How fair a board is, in figures and in words."""

from collections import Counter
from dataclasses import dataclass

from engine.board.model import Map
from engine.core.names import counted, listing
from engine.games.settlers import land, openings, yields

RICH_CORNER = 12
"""More pips than this on one corner favours whoever places first."""
_LEVELS = ("Fair", "Nearly fair", "Unfair")
_ALL_WELL = "no red or equal numbers touch, and no seat is far ahead"


@dataclass(frozen=True)
class Share:
    resource: str
    hexes: int
    pips: int
    even: float
    """Its pips if every resource hex yielded the same."""

    @property
    def off(self) -> float:
        return self.pips - self.even


@dataclass(frozen=True)
class Fairness:
    shares: tuple[Share, ...]
    red_pairs: int
    twin_pairs: int
    """Neighbours with the same number."""
    richest_corner: int
    seats: tuple[int, ...]
    unnumbered: int

    def _faults(self) -> list[tuple[int, str]]:
        """Each with its index in `_LEVELS`."""
        lead = max(self.seats, default=0) - min(self.seats, default=0)
        faults = []
        if self.unnumbered:
            faults.append((2, f"no number on {counted(self.unnumbered, 'hex', 'hexes')}"))
        if self.red_pairs:
            faults.append((2, f"red numbers touch in {counted(self.red_pairs, 'place')}"))
        if self.twin_pairs:
            faults.append((1, f"equal numbers touch in {counted(self.twin_pairs, 'place')}"))
        if self.richest_corner > RICH_CORNER:
            faults.append((1, f"a corner has {self.richest_corner} pips"))
        if lead > 3:
            faults.append((2 if lead > 6 else 1, f"one seat starts {lead} pips behind another"))
        for share in self.shares:
            # A pip either way cannot be helped on a small board.
            if abs(share.off) > 1 and (off := abs(share.off) / share.even) > 0.15:
                word = "plentiful" if share.off > 0 else "scarce"
                faults.append((2 if off > 0.3 else 1, f"{share.resource} is {word}"))
            if not share.hexes:
                faults.append((2, f"there is no {share.resource}"))
        return sorted(faults, key=lambda fault: -fault[0])

    @property
    def verdict(self) -> str:
        return _LEVELS[max((level for level, _ in self._faults()), default=0)]

    def in_words(self) -> list[str]:
        """The verdict with its reasons, then the figures."""
        if not any(share.hexes for share in self.shares):
            return ["There are no resource hexes yet. Paint some with the brush."]
        if not self.richest_corner:
            return ["There are no numbers yet. Shuffle to deal them."]
        reasons = listing([text for _, text in self._faults()], 4)
        furthest = max(abs(share.off) for share in self.shares)
        return [
            f"{self.verdict}: {reasons or _ALL_WELL}.",
            f"Each resource is within {furthest:.1f} pips of its even share. "
            f"The richest corner has {self.richest_corner}.",
            "If all take the richest free corner, the seats start with "
            f"{listing([str(pips) for pips in self.seats], 8)} pips.",
        ]


def fairness_of(board: Map) -> Fairness:
    resources = yields.resource_hexes(board)
    paid = {cell: land.pips(land.number_at(board, cell)) for cell in resources}
    hexes, pips = Counter(resources.values()), Counter[str]()
    for cell, resource in resources.items():
        pips[resource] += paid[cell]
    each = pips.total() / max(1, len(resources))
    return Fairness(
        tuple(Share(r, hexes[r], pips[r], each * hexes[r]) for r in land.RESOURCES.values()),
        len(yields.red_pairs(board)),
        sum(number == other for *_, number, other in yields.numbered_neighbours(board)),
        max(board.derived(yields.corner_yields).values(), default=0),
        tuple(openings.seat_yields(board)),
        sum(not value for value in paid.values()),
    )

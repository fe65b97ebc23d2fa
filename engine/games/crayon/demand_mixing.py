"""Which city asks for which load on which card. Cities and loads are numbers here."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

Demand = tuple[int, int]
"""A city and a load."""
PER_CARD = 3
_BROKEN, _UNMIXED = 100.0, 2.0
"""What a broken rule weighs, and a card with no short or no long haul. A twin demand weighs 1."""
_SHORT, _LONG = 0.38, 0.62
"""Short and long hauls, as shares of all possible demands in order of cost."""
_PASSES, _TRIES, _MOST_TRIES = 12, 60, 60_000
_SAMPLED, _PAIRED = 400, 24
"""To fill a card: the demands that are looked at, and the best of them that are tried in pairs."""


def _shares(weights: Sequence[int], had: Counter[int], more: int, rng: random.Random) -> list[int]:
    """`more` picks, shuffled, that bring the totals as near to the weights as can be."""
    queue = [((had[i] + 0.5) / weight, rng.random(), i) for i, weight in enumerate(weights)]
    heapq.heapify(queue)
    picks = []
    for _ in range(more):
        due, _, index = queue[0]
        heapq.heapreplace(queue, (due + 1 / weights[index], rng.random(), index))
        picks.append(index)
    rng.shuffle(picks)
    return picks


def one_card(ranked: Iterable[Demand]) -> list[Demand]:
    """The earliest of these demands that can share a card. Empty if no three can."""
    # A card's other demands rule out at most two of a load's cities, or of a city's loads.
    few = list(ranked)
    for side in (0, 1):
        seen: Counter[int] = Counter()
        kept = []
        for demand in few:
            seen[demand[side]] += 1
            if seen[demand[side]] <= PER_CARD:
                kept.append(demand)
        few = kept

    def extend(card: list[Demand], rest: list[Demand]) -> list[Demand]:
        if len(card) == PER_CARD:
            return card
        for index, (city, load) in enumerate(rest):
            others = [d for d in rest[index + 1 :] if d[0] != city and d[1] != load]
            if found := extend([*card, (city, load)], others):
                return found
        return []

    return extend([], few)


class DemandMixer:
    """Deals cities and loads in their shares, then swaps them between cards to mend faults."""

    def __init__(
        self,
        costs: Mapping[Demand, int],
        weights: Sequence[int],
        loads: int,
        kept: Sequence[Demand],
        rng: random.Random,
    ) -> None:
        """`costs` has every demand that is allowed. `kept` are those on cards that stay."""
        self._costs, self._weights, self._loads, self._rng = costs, weights, loads, rng
        ordered = sorted(costs.values())
        self._short, self._long = (ordered[int(len(ordered) * s)] for s in (_SHORT, _LONG))
        self._asked = Counter(kept)
        self._fair = 1

    def _totals(self, side: int) -> Counter[int]:
        return Counter(demand[side] for demand in self._asked.elements())

    def _faults(self, card: list[Demand]) -> float:
        """Written out for three demands, since most of the mixing is spent here."""
        (one, two, three), cost = card, self._costs.get
        a, b, c = cost(one, -1), cost(two, -1), cost(three, -1)
        unlike = len({one[0], two[0], three[0]}) + len({one[1], two[1], three[1]})
        if broken := 2 * PER_CARD - unlike + (a, b, c).count(-1):
            return broken * _BROKEN
        short, long = self._short, self._long
        too_long = _UNMIXED if a > short and b > short and c > short else 0
        return too_long + (_UNMIXED if a < long and b < long and c < long else 0)

    def _put(self, card: list[Demand], slot: int, demand: Demand) -> int:
        """Returns how many more twins there are for it."""
        asked, old = self._asked, card[slot]
        asked[old] -= 1
        change = (1 if asked[demand] >= self._fair else 0) - (1 if asked[old] >= self._fair else 0)
        asked[demand] += 1
        card[slot] = demand
        return change

    def _try_swap(self, card: list[Demand], other: list[Demand]) -> None:
        roll = self._rng.random
        slot, there, way = int(roll() * PER_CARD), int(roll() * PER_CARD), int(roll() * 3)
        mine, theirs = card[slot], other[there]
        city_swapped, load_swapped = (theirs[0], mine[1]), (mine[0], theirs[1])
        swaps = ((theirs, mine), (city_swapped, load_swapped), (load_swapped, city_swapped))
        before = self._faults(card) + self._faults(other)
        card[slot], other[there] = swaps[way]
        gain = before - self._faults(card) - self._faults(other)
        card[slot], other[there] = mine, theirs
        if gain < -2:  # more than the two twins that a swap can part
            return
        if self._put(card, slot, swaps[way][0]) + self._put(other, there, swaps[way][1]) > gain:
            self._put(card, slot, mine)
            self._put(other, there, theirs)

    def _is_flawed(self, card: list[Demand]) -> bool:
        return bool(self._faults(card)) or max(map(self._asked.__getitem__, card)) > self._fair

    def _replace_broken(self, cards: list[list[Demand]]) -> None:
        """Where a map cannot have both, the rules of a card come before the shares."""
        cities, loads = self._totals(0), self._totals(1)
        for card in cards:
            if self._faults(card) < _BROKEN:
                continue
            cities.subtract(city for city, _ in card)
            loads.subtract(load for _, load in card)
            per_weight = cities.total() / sum(self._weights)
            card[:] = one_card(
                sorted(
                    self._costs,
                    key=lambda d: cities[d[0]] - per_weight * self._weights[d[0]] + loads[d[1]],
                )
            )
            cities.update(city for city, _ in card)
            loads.update(load for _, load in card)

    def _filled(
        self, first: Demand, others: Sequence[Demand], lead: Callable[[Demand], float]
    ) -> list[Demand]:
        """A card with this demand, mixed if it can be. Empty if it can be on none."""
        ranked = sorted(self._rng.sample(others, min(len(others), _SAMPLED)), key=lead)
        fitting = [d for d in ranked if d[0] != first[0] and d[1] != first[1]][:_PAIRED]
        cards = [[first, *pair] for pair in combinations(fitting, PER_CARD - 1)]
        best = min(cards, key=lambda c: self._faults(c) + sum(map(lead, c)), default=[])
        if best and self._faults(best) < _BROKEN:
            return best
        card = one_card([first, *others])
        return card if first in card else []

    def topping_up(
        self, missing: tuple[set[int], set[int]], most: int, progress: Callable[[int, int], None]
    ) -> list[list[Demand]]:
        """Cards that give these cities and loads the shares that the others have."""
        totals, weights = (self._totals(0), self._totals(1)), (self._weights, [1] * self._loads)
        due: list[list[float]] = []
        for side in (0, 1):
            had = [(totals[side][i], w) for i, w in enumerate(weights[side]) if totals[side][i]]
            rate = sum(n for n, _ in had) / max(1, sum(weight for _, weight in had))
            due.append([max(1, rate * weight) for weight in weights[side]])

        def lead(demand: Demand) -> float:
            ahead = (totals[side][demand[side]] / due[side][demand[side]] for side in (0, 1))
            return 4 * sum(ahead) + 3 * self._asked[demand]

        cards: list[list[Demand]] = []
        everything = list(self._costs)
        wanting = [(side, index) for side in (0, 1) for index in sorted(missing[side])]
        for done, (side, index) in enumerate(wanting):
            progress(done, len(wanting))
            own = [demand for demand in everything if demand[side] == index]
            self._rng.shuffle(own)
            while own and totals[side][index] < round(due[side][index]) and len(cards) < most:
                first = min(own, key=lead)
                if not (card := self._filled(first, everything, lead)):
                    own.remove(first)
                    continue
                cards.append(card)
                self._asked.update(card)
                totals[0].update(city for city, _ in card)
                totals[1].update(load for _, load in card)
        return cards

    def cards(self, count: int, progress: Callable[[int, int], None]) -> list[list[Demand]]:
        rng, slots = self._rng, count * PER_CARD
        dealt = list(
            zip(
                _shares(self._weights, self._totals(0), slots, rng),
                _shares([1] * self._loads, self._totals(1), slots, rng),
                strict=True,
            )
        )
        self._asked.update(dealt)
        # A small map has too few demands for each to be new.
        self._fair = 1 + int(1.5 * self._asked.total() / len(self._costs))
        cards = [dealt[start : start + PER_CARD] for start in range(0, slots, PER_CARD)]
        tries, most = 0, _MOST_TRIES + 20 * count
        for done in range(_PASSES if count > 1 else 0):
            progress(done, _PASSES)
            for index, card in enumerate(cards):
                for _ in range(_TRIES if tries < most else 0):
                    if not self._is_flawed(card):
                        break
                    tries += 1
                    self._try_swap(card, cards[index - 1 - int(rng.random() * (count - 1))])
        self._replace_broken(cards)
        return cards

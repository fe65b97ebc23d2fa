"""A deck for any map."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.board.model import Card, Map
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.core.names import counted, fold, listing
from engine.core.progress import Progress, no_progress
from engine.games.crayon.cards import DEMAND, DEMANDS, EVENT, LOCKED, NUMBER
from engine.games.crayon.deck_gaps import Gaps, gaps_in_deck
from engine.games.crayon.deck_sizes import MOST_CARDS, WEIGHTS, event_count, usual_count
from engine.games.crayon.demand_mixing import DemandMixer, one_card
from engine.games.crayon.event_making import EventMaker
from engine.games.crayon.hauls import Hauls
from engine.games.crayon.payoffs import COST, demand_cards, payoff, with_demands
from engine.games.crayon.prices import prices_of


def _possible_demands(board: Map) -> dict[tuple[str, str], int]:
    """The cost of each load to each city that lacks it and that track can bring it to."""
    prices, hauls = prices_of(board), Hauls(board)
    loads = {fold(name): name for place in prices.places for name in place.fields.get("loads", ())}
    costs = {}
    for city in prices.cities:
        own = {fold(name) for name in city.fields.get("loads", ())}
        # Cards go by name, so they cannot mean the second of two places that share one.
        for key, load in loads.items() if board.place(city.name) is city else ():
            if key not in own and (cost := hauls.cost(load, city.name)) is not None:
                costs[city.name, load] = cost
    return costs


def _new_demands(
    board: Map,
    count: int,
    kept: Sequence[Card],
    rng: random.Random,
    progress: Progress,
    gaps: Gaps | None = None,
) -> list[list[Values]]:
    """For `count` cards, or for as few of them as will fill `gaps`."""
    possible = _possible_demands(board)
    cities, loads = (list(dict.fromkeys(pair[side] for pair in possible)) for side in (0, 1))
    city_at, load_at = ({fold(name): i for i, name in enumerate(n)} for n in (cities, loads))
    costs = {(city_at[fold(c)], load_at[fold(load)]): n for (c, load), n in possible.items()}
    if not one_card(costs):
        prices = prices_of(board)
        raise BoardwrightError(
            "A card needs three cities that each lack a different load, and track that can bring "
            f"it. This map has {counted(len(prices.cities), 'city', 'cities')} on land and "
            f"{counted(len(prices.suppliers), 'load')}. Add cities, loads or ferries."
        )
    asked = [
        (city_at.get(fold(demand["city"]), -1), load_at.get(fold(demand["load"]), -1))
        for card in kept
        for demand in DEMANDS.of(card.fields)
    ]
    weights = [WEIGHTS[place.kind] for name in cities if (place := board.place(name))]
    mixer = DemandMixer(costs, weights, len(loads), asked, rng)
    if gaps:
        missing = (
            {city_at[key] for city in gaps.cities if (key := fold(city.name)) in city_at},
            {load_at[key] for load in gaps.loads if (key := fold(load)) in load_at},
        )
        cards = mixer.topping_up(missing, count, progress)
    else:
        cards = mixer.cards(count, progress)
    return [
        [
            {"city": cities[city], "load": loads[load], "pay": payoff(cost), COST: cost}
            for cost, city, load in sorted((costs[demand], *demand) for demand in card)
        ]
        for card in cards
    ]


def _free_numbers(cards: Sequence[Card]) -> Iterator[int]:
    taken = {NUMBER.of(card.fields) for card in cards if card.deck in (DEMAND, EVENT)}
    return (number for number in itertools.count(1) if number not in taken)


def make_deck(board: Map, count: int | None, seed: int, progress: Progress = no_progress) -> Map:
    """With `count` demand cards, the locked ones among them, and events to match."""
    count = usual_count(board) if count is None else count
    kept = [c for c in board.cards if c.deck not in (DEMAND, EVENT) or LOCKED.of(c.fields)]
    demands, events = ([card for card in kept if card.deck == deck] for deck in (DEMAND, EVENT))
    if not 1 <= count <= MOST_CARDS:
        raise BoardwrightError(f"A deck has from 1 to {MOST_CARDS:,} demand cards, not {count:,}.")
    if count < len(demands):
        raise BoardwrightError(
            f"{len(demands):,} demand cards are locked, more than the {count:,} asked for. "
            "Unlock some, or ask for more."
        )
    rng, numbers = random.Random(seed), _free_numbers(kept)
    demands += [
        with_demands(board, Card(DEMAND, fields={NUMBER.key: next(numbers)}), asked)
        for asked in _new_demands(board, count - len(demands), demands, rng, progress)
    ]
    made = EventMaker(board, rng).events(
        max(0, event_count(count) - len(events)), [card.fields for card in events]
    )
    events += [Card(EVENT, fields={NUMBER.key: next(numbers), **event}) for event in made]
    ordered = [c for deck in (demands, events) for c in sorted(deck, key=_number)]
    return replace(board, cards=(*ordered, *(c for c in kept if c.deck not in (DEMAND, EVENT))))


def _number(card: Card) -> int:
    return int(NUMBER.of(card.fields))


def with_another_card(board: Map, seed: int) -> Map:
    """One more demand card, for the cities and loads that are furthest behind their shares."""
    (asked,) = _new_demands(board, 1, demand_cards(board), random.Random(seed), lambda *_: None)
    card = Card(DEMAND, fields={NUMBER.key: next(_free_numbers(board.cards))})
    return board.with_items(with_demands(board, card, asked))


def topped_up(board: Map, seed: int = 0, progress: Progress = no_progress) -> Map:
    """With more cards, for the cities and loads that are on none. No card is changed."""
    kept, gaps = demand_cards(board), gaps_in_deck(board)
    if not kept:
        raise BoardwrightError("The map has no demand cards to top up. Make a deck first.")
    if not gaps.names:
        return board
    if len(kept) >= MOST_CARDS:
        raise BoardwrightError(f"A deck has at most {MOST_CARDS:,} demand cards. Make it again.")
    made = _new_demands(board, MOST_CARDS - len(kept), kept, random.Random(seed), progress, gaps)
    if not made:
        raise BoardwrightError(
            f"No card can be made for {listing(gaps.names, 5)}. See that track can reach every "
            "city, and add a ferry where it cannot."
        )
    numbers = _free_numbers(board.cards)
    return board.with_items(
        *(with_demands(board, Card(DEMAND, fields={NUMBER.key: next(numbers)}), m) for m in made)
    )

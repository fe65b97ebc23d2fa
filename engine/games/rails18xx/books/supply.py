"""The trains that are left, those on sale, and how many a company may own."""

from typing import NamedTuple

from engine.books.ledger import BANK
from engine.games.rails18xx.books.state import POOL, Company, RailsState
from engine.games.rails18xx.title import TrainKind, by_players


class Lot(NamedTuple):
    """Trains of one kind that are for sale."""

    train: str
    price: int
    source: str
    left: int | None
    """None where the supply never ends."""


def has_rusted(state: RailsState, train: str) -> bool:
    kind = state.rules.front_of(train)
    is_past = state.has_reached(kind.rusts_after) and state.stage.short != kind.rusts_after
    return is_past or state.has_come(kind.rusts_on)


def is_obsolete(state: RailsState, train: str) -> bool:
    """It no longer counts towards the limit, and runs once more."""
    return state.has_come(state.rules.front_of(train).obsolete_on)


def to_come(state: RailsState) -> list[Lot]:
    """All new trains that are left, in order, by their front sides."""
    lots = []
    for kind in state.rules.trains:
        count = by_players(kind.counts, len(state.players), kind.count)
        left = (
            count + state.trains_added.get(kind.name, 0) - state.sold(kind.name) if count else None
        )
        is_stocked = not (kind.side_of or kind.reserved)
        if is_stocked and (left is None or left > 0) and not has_rusted(state, kind.name):
            lots.append(Lot(kind.name, kind.price, BANK, left))
    return lots


def sides_of(state: RailsState, train: str) -> list[TrainKind]:
    front_of = state.rules.front_of
    return [kind for kind in state.rules.trains if front_of(kind.name) == front_of(train)]


def on_sale(state: RailsState) -> list[Lot]:
    """What the bank sells now. An endless kind, once one is sold, holds up none after it."""
    front_of, lots, is_reached = state.rules.front_of, [], True
    for lot in to_come(state):
        if is_reached or state.has_come(front_of(lot.train).available_on):
            lots.append(lot)
        is_reached = is_reached and lot.left is None and state.has_come(lot.train)
    pooled = [front_of(train).name for train in state.pool_trains]
    lots += [
        Lot(k.name, 0, POOL, pooled.count(k.name)) for k in state.rules.trains if k.name in pooled
    ]
    return [
        lot._replace(train=side.name, price=side.price)
        for lot in lots
        for side in sides_of(state, lot.train)
    ]


def train_limit(state: RailsState, company: Company) -> int:
    """0 if there is none."""
    if not (phase := state.phase):
        return 0
    is_minor = state.kind_of(company).minor
    return phase.minor_train_limit if is_minor and phase.minor_train_limit else phase.train_limit


def _counted(state: RailsState, company: Company) -> int:
    return sum(not is_obsolete(state, train) for train in company.trains)


def has_room(state: RailsState, company: Company) -> bool:
    return not 0 < train_limit(state, company) <= _counted(state, company)


def over_limit(state: RailsState) -> list[Company]:
    owners = (company for company in state.companies.values() if len(company.trains) > 1)
    return [c for c in owners if 0 < train_limit(state, c) < _counted(state, c)]


def buys_trains(state: RailsState, company: Company) -> bool:
    """A minor with no shares has only the train that it came with."""
    return bool(company.size) or not state.kind_of(company).minor

"""Trains: the supply, phases, rusting and the forced purchase."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from engine.books.actions import (
    BANKER,
    Decision,
    Refusal,
    overdraft,
    refuse_if,
)
from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books.actions import (
    CompanyAction,
    CompanyName,
    InPlay,
    Price,
)
from engine.games.rails18xx.books.companies import open_privates
from engine.games.rails18xx.books.events import (
    PhaseBegan,
    PrivateMoved,
    Rusted,
    TrainMoved,
    TrainsSet,
)
from engine.games.rails18xx.books.state import (
    POOL,
    Company,
    RailsState,
    company_named,
    known_name,
    out_of_turn,
)
from engine.games.rails18xx.lists import TrainKind


class Lot(NamedTuple):
    """Trains of one kind that are for sale."""

    train: str
    price: int
    source: str
    left: int | None
    """None where the supply never ends."""


def _has_rusted(state: RailsState, train: TrainKind) -> bool:
    return bool(names.find(train.rusts_on, state.trains_sold))


def supply(state: RailsState) -> list[Lot]:
    """All new trains that are left, in order."""
    sold = state.trains_sold
    return [
        Lot(name, t.price, BANK, t.count - sold.get(name, 0) if t.count else None)
        for name, t in state.rules.train_kinds.items()
        if (not t.count or t.count > sold.get(name, 0)) and not _has_rusted(state, t)
    ]


def on_sale(state: RailsState) -> list[Lot]:
    """What the bank sells now. An endless kind, once one is sold, holds up none after it."""
    kinds, found = state.rules.train_kinds, []
    reached = True
    for lot in supply(state):
        if reached or names.find(kinds[lot.train].available_on, state.trains_sold):
            found.append(lot)
        reached = reached and lot.left is None and lot.train in state.trains_sold
    return found + [
        Lot(name, kinds[name].price, POOL, state.pool_trains.count(name))
        for name in kinds
        if name in state.pool_trains
    ]


def train_limit(state: RailsState) -> int:
    """0 if there is none."""
    phase = state.phase
    return phase.train_limit if phase else 0


def over_limit(state: RailsState) -> list[Company]:
    limit = train_limit(state)
    return [c for c in state.companies.values() if 0 < limit < len(c.trains)]


def shortfall(state: RailsState, company: Company) -> int:
    """What the president must add if a company with no train is to buy the cheapest."""
    cheapest = min((lot.price for lot in on_sale(state)), default=0)
    return 0 if company.trains or not cheapest else max(0, cheapest - state.cash(company.name))


def lots_for(state: RailsState, company: Company) -> list[Lot]:
    """The likeliest first: a president may pay only for the cheapest."""
    found = on_sale(state)
    return sorted(found, key=lambda lot: lot.price) if shortfall(state, company) else found


def _from_bank(state: RailsState, action: "BuyTrain") -> tuple[Lot, list[Refusal]]:
    kinds = state.rules.train_kinds
    if not kinds:
        if not action.train or action.price is None:
            raise Impossible('This game lists no trains. Give the "train" and its "price".')
        return Lot(names.shorten(action.train, 20), 0, BANK, None), []
    wanted = {"pool": (POOL,), BANK: (BANK,)}.get(action.from_.lower(), (BANK, POOL))
    lots = [lot for lot in on_sale(state) if lot.source in wanted]
    if not action.train and not lots:
        raise Impossible("There is no train left there.")
    train = known_name("train", action.train or lots[0].train, kinds)
    if lot := next((lot for lot in lots if lot.train == train), None):
        return lot, []
    if BANK not in wanted:
        raise Impossible(f"There is no {train}-train in the pool.")
    selling = names.listing([f"{lot.train}-trains" for lot in lots]) or "none"
    reason = f"The bank does not sell a {train}-train now. It sells {selling}."
    return Lot(train, kinds[train].price, BANK, 0), [Refusal("train-order", reason)]


def _owned(company: Company, train: str) -> str:
    if found := names.find(train, company.trains):
        return found
    has = names.listing(company.trains) or "none"
    raise Impossible(f'{company.name} has no train called "{names.shorten(train)}". It has {has}.')


def _first_of_its_kind(state: RailsState, draft: Draft[RailsState], train: str) -> None:
    phase = draft.state.phase
    if phase and phase != state.phase:
        draft.add(PhaseBegan(phase.name))
    for name, kind in state.rules.train_kinds.items():
        if names.fold(kind.rusts_on) == names.fold(train):
            draft.add(Rusted(name))
    for name in open_privates(state):
        if names.fold(state.rules.private_named[name].closes_on) == names.fold(train):
            draft.add(PrivateMoved(name, ""))


def _payment(state: RailsState, company: Company, lot: Lot, price: int) -> Decision:
    name, president = company.name, company.president
    payee = BANK if lot.source == POOL else lot.source
    payment = [Transfer(name, payee, price, f"a {lot.train}-train")] if price else []
    cheapest = min((other.price for other in on_sale(state)), default=price)
    missing = price - state.cash(name)
    if company.trains or not president or missing <= 0 or not price:
        return Decision(payment, overdraft(state, name, price))
    refusals = []
    if price > cheapest or (state.rules.trains and price > lot.price):
        reason = (
            f"{name} has {state.money(state.cash(name))}. Its president helps only with the "
            f"cheapest train, at {state.money(cheapest)} or its printed price."
        )
        refusals.append(Refusal("forced-train", reason))
    if missing > state.cash(president):
        reason = (
            f"{president} must add {state.money(missing)} for the train, and has "
            f"{state.money(state.cash(president))}. Sell shares, or declare bankruptcy."
        )
        refusals.append(Refusal("overdraft", reason))
    return Decision([Transfer(president, name, missing, "a forced train"), *payment], refusals)


@dataclass(frozen=True)
class BuyTrain(
    CompanyAction, do="buy_train", label="Buy a train", typed=("train",), figure="price"
):
    train: Annotated[str, Ask("Train")] = ""
    from_: Annotated[str, Ask("From")] = ""
    price: Price = None
    trade_in: Annotated[str, Ask("Train traded in")] = ""

    @property
    def _is_from_bank(self) -> bool:
        return self.from_.lower() in ("", BANK, "pool")

    def actor(self, state: RailsState) -> str:
        """No seat takes another president's train, nor names the bank's price."""
        president = super().actor(state)
        if self._is_from_bank:
            return BANKER if state.rules.trains and self.price is not None else president
        return president if company_named(state, self.from_).president == president else BANKER

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        if self._is_from_bank:
            lot, refusals = _from_bank(state, self)
        else:
            seller, refusals = company_named(state, self.from_), []
            if seller == company or not self.price:
                raise Impossible('Name another company, and give the agreed "price" of 1 or more.')
            train = _owned(seller, self.train)
            printed = state.rules.train_kinds.get(train, TrainKind(train)).price
            lot = Lot(train, printed, seller.name, 1)
        draft, limit = Draft(state), train_limit(state)
        if self.trade_in:
            draft.add(TrainMoved(_owned(company, self.trade_in), company.name, POOL))
        elif 0 < limit <= len(company.trains):
            reason = f"{company.name} is at the limit of {names.counted(limit, 'train')}."
            refusals.append(Refusal("train-limit", reason))
        price = lot.price if self.price is None else self.price
        payment = _payment(state, company, lot, price)
        draft.add(TrainMoved(lot.train, lot.source, company.name), *payment.events)
        if lot.source == BANK and lot.train not in state.trains_sold:
            _first_of_its_kind(state, draft, lot.train)
        refusals = [*out_of_turn(state, company.name), *refusals, *payment.refusals]
        return Decision(
            draft.events, refusals, replace(self, train=lot.train, from_=lot.source.strip("<>"))
        )


@dataclass(frozen=True)
class DiscardTrain(CompanyAction, do="discard_train", label="Discard a train"):
    train: Annotated[str, Ask("Train")]

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        discarded = TrainMoved(_owned(company, self.train), company.name, POOL)
        reason = f"{company.name} is not over the train limit, so it keeps its trains."
        return Decision(
            [discarded], refuse_if(company not in over_limit(state), "train-limit", reason)
        )


@dataclass(frozen=True)
class Rust(InPlay, do="rust", label="Rust a kind of train"):
    """For a game that lists no trains."""

    train: Annotated[str, Ask("Train")]

    def rule(self, state: RailsState) -> Decision:
        owned = {train for company in state.companies.values() for train in company.trains}
        return Decision([Rusted(known_name("train", self.train, sorted(owned)))])


@dataclass(frozen=True)
class SetTrains(InPlay, do="set_trains", label="Set its trains", any_time=True):
    """No money moves, and the supply and the phase stay as they are."""

    company: CompanyName
    trains: Annotated[tuple[str, ...], Ask("Trains")] = ()

    def rule(self, state: RailsState) -> Decision:
        company, kinds = company_named(state, self.company), state.rules.train_kinds
        owned = [
            known_name("train", t, kinds) if kinds else names.shorten(t, 20) for t in self.trains
        ]
        return Decision([TrainsSet(company.name, owned)])


ACTIONS = (BuyTrain, SetTrains, DiscardTrain, Rust)

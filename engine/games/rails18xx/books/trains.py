"""Buying trains, with the president's help if need be, and giving them up."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import BANKER, Decision, Refusal, overdraft, refuse_if
from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import loans, phases, privates, revenue, selling, supply
from engine.games.rails18xx.books.actions import CompanyAction, CompanyName, InPlay, Price
from engine.games.rails18xx.books.events import Rusted, TrainMoved, TrainsSet, TrainTurned, a_train
from engine.games.rails18xx.books.state import (
    GONE,
    POOL,
    Company,
    RailsState,
    company_named,
    known_name,
    out_of_turn,
    turn_of,
)
from engine.games.rails18xx.books.supply import Lot
from engine.games.rails18xx.title import TrainKind

Train = Annotated[str, Ask("Train")]


def _owned(company: Company, train: str) -> str:
    if found := names.find(train, company.trains):
        return found
    has = names.listing(company.trains) or "none"
    raise Impossible(f'{company.name} has no train called "{names.shorten(train)}". It has {has}.')


def _discarded(state: RailsState, company: Company, train: str) -> TrainMoved:
    is_gone = state.rules.discards_leave or supply.is_obsolete(state, train)
    return TrainMoved(train, company.name, GONE if is_gone else POOL)


def for_sale(state: RailsState, seller: Company) -> list[str]:
    """The kinds of its trains that another company may buy."""
    return [
        train
        for train in dict.fromkeys(seller.trains if supply.buys_trains(state, seller) else ())
        if seller.trains.count(train) > seller.gifts.count(train)
        if not supply.is_obsolete(state, train)
    ]


def trade_in_value(state: RailsState, new: str, old: str) -> int | None:
    kind = state.rules.front_of(new)
    values = dict(zip(map(names.fold, kind.trade_ins), kind.trade_in_values, strict=False))
    return values.get(names.fold(old))


def discount(state: RailsState, private: str, lot: Lot) -> int:
    """What a private takes off a new train."""
    power = state.rules.power(private, "discount", "percent off")
    if (
        not power
        or lot.source != BANK
        or (power.trains and not names.find_exactly(lot.train, power.trains))
    ):
        return 0
    return min(
        lot.price, power.amount if power.does == "discount" else lot.price * power.amount // 100
    )


def _against_new(state: RailsState, company: Company, train: str) -> list[Refusal]:
    bought, phase = turn_of(state, company.name).new_trains, state.phase
    if phase and 0 < phase.bank_trains <= len(bought):
        most = names.counted(phase.bank_trains, "train")
        return [
            Refusal("bank-trains", f"In this phase a company buys {most} from the bank in a turn.")
        ]
    reason = f"{company.name} has bought {a_train(train)} from the bank in this turn."
    return refuse_if(state.rules.one_of_a_kind and train in bought, "bank-trains", reason)


def _against_help(state: RailsState, company: Company, lot: Lot, price: int) -> list[Refusal]:
    rules, has = state.rules, f"{company.name} has {state.money(state.cash(company.name))}."
    cheapest = min((other.price for other in supply.on_sale(state)), default=price)
    if lot.source in state.companies:
        is_allowed = rules.helps_with_used and (price <= lot.price or not rules.trains)
        terms = "only up to its printed price" if rules.helps_with_used else "only with the bank’s"
        reason = f"{has} With another company’s train, its president helps {terms}."
        return refuse_if(not is_allowed, "forced-train", reason)
    is_allowed = price <= cheapest or rules.president_helps == "any new"
    is_allowed |= rules.president_helps == "the next new" and state.cash(company.name) < cheapest
    reason = f"{has} Its president helps only with the cheapest train, at {state.money(cheapest)}."
    return refuse_if(not is_allowed, "forced-train", reason) + selling.must_issue_first(
        state, company
    )


def _help(draft: Draft[RailsState], company: Company, lot: Lot, price: int) -> list[Refusal]:
    """The president makes up the price of a forced train."""
    state, president = draft.state, company.president
    missing, cash = price - state.cash(company.name), state.cash(president)
    refusals, is_short = _against_help(state, company, lot, price), missing > cash
    has_debt = is_short and state.rules.bankruptcy == "debt" and lot.source not in state.companies
    if is_short and not (has_debt and not selling.could_raise(state, president)):
        advice = "Sell shares first." if has_debt else "Sell shares, or declare bankruptcy."
        owed, has = state.money(missing), state.money(cash)
        lack = f"{president} must add {owed} for the train, and has {has}."
        refusals.append(Refusal("overdraft", f"{lack} {advice}"))
    draft.add(Transfer(president, company.name, missing, "a forced train"))
    if has_debt and state.rules.debt_fee:
        draft.add(Transfer(president, BANK, state.rules.debt_fee, "going into debt"))
    return refusals


def _may_top_up(state: RailsState, company: Company, lot: Lot, price: int) -> bool:
    kind = state.rules.front_of(lot.train)
    cash = state.cash(company.name)
    fee = state.rules.top_up_fee
    is_permanent = not (kind.rusts_on or kind.rusts_after or kind.obsolete_on)
    is_covered = price // 2 <= cash and price - cash + fee <= state.cash(company.president)
    return bool(fee and company.trains and is_permanent and is_covered)


def _fund(draft: Draft[RailsState], company: Company, lot: Lot, price: int) -> list[Refusal]:
    state, name = draft.state, company.name
    if not company.trains and lot.source not in state.companies:
        loans.cover(draft, name, price)
    if (missing := price - state.cash(name)) > 0 and price and company.president:
        if not company.trains and state.rules.president_helps != "none":
            return _help(draft, company, lot, price)
        if _may_top_up(state, company, lot, price):
            draft.add(Transfer(company.president, name, missing, "a train"))
            draft.add(
                Transfer(company.president, BANK, state.rules.top_up_fee, "helping with a train")
            )
    return overdraft(state, name, price)


@dataclass(frozen=True)
class BuyTrain(
    CompanyAction,
    do="buy_train",
    label="Buy a train",
    typed=("train from price", "train", ""),
    figure="price",
):
    train: Train = ""
    from_: Annotated[str, Ask("From")] = ""
    price: Price = None
    trade_in: Annotated[str, Ask("Train traded in")] = ""
    with_private: Annotated[str, Ask("With the private")] = ""

    @property
    def _is_from_bank(self) -> bool:
        return self.from_.lower() in ("", BANK, "pool")

    def actor(self, state: RailsState) -> str:
        """No seat takes another president's train, nor names the bank's price."""
        president = super().actor(state)
        if self._is_from_bank:
            return BANKER if state.rules.trains and self.price is not None else president
        return president if company_named(state, self.from_).president == president else BANKER

    def _from_bank(self, state: RailsState, company: Company) -> tuple[Lot, list[Refusal]]:
        kinds = state.rules.train_kinds
        if not kinds:
            if not self.train or self.price is None:
                raise Impossible('This game lists no trains. Give the "train" and its "price".')
            return Lot(names.shorten(self.train, 20), 0, BANK, None), []
        wanted = {"pool": (POOL,), BANK: (BANK,)}.get(self.from_.lower(), (BANK, POOL))
        lots = [lot for lot in supply.on_sale(state) if lot.source in wanted]
        if not self.train and not lots:
            raise Impossible("There is no train left there.")
        train = known_name("train", self.train or lots[0].train, kinds)
        if lot := next((lot for lot in lots if lot.train == train), None):
            return lot, _against_new(state, company, train) if lot.source == BANK else []
        if BANK not in wanted:
            raise Impossible(f"There is no {train}-train in the pool.")
        selling = names.listing([f"{lot.train}-trains" for lot in lots]) or "none"
        reason = f"The bank does not sell {a_train(train)} now. It sells {selling}."
        return Lot(train, kinds[train].price, BANK, 0), [Refusal("train-order", reason)]

    def _from_company(self, state: RailsState, company: Company) -> tuple[Lot, list[Refusal]]:
        seller = company_named(state, self.from_)
        if seller == company or not self.price:
            raise Impossible('Name another company, and give the agreed "price" of 1 or more.')
        train = _owned(seller, self.train)
        printed = state.rules.train_kinds.get(train, TrainKind(train)).price
        reason = f"{seller.name}’s {train}-train cannot be sold."
        refusals = refuse_if(train not in for_sale(state, seller), "train-kept", reason)
        return Lot(train, printed, seller.name, 1), refusals

    def _rebate(
        self, draft: Draft[RailsState], company: Company, lot: Lot
    ) -> tuple[int, list[Refusal]]:
        state, rebate, refusals = draft.state, 0, list[Refusal]()
        if self.with_private:
            private = privates.open_private(state, self.with_private)
            if state.owners.get(private) != company.name or not (
                rebate := discount(state, private, lot)
            ):
                raise Impossible(f"{private} takes nothing off that train for {company.name}.")
            draft.add(*privates.used(state, private))
        if self.trade_in:
            value = trade_in_value(state, lot.train, old := _owned(company, self.trade_in))
            is_allowed = state.rules.any_trade_in or (value is not None and lot.source == BANK)
            reason = f"The bank does not take {a_train(old)} in trade for {a_train(lot.train)}."
            rebate, refusals = rebate + (value or 0), refuse_if(not is_allowed, "trade-in", reason)
            draft.add(_discarded(state, company, old))
        elif not supply.has_room(state, company):
            limit = names.counted(supply.train_limit(state, company), "train")
            refusals.append(Refusal("train-limit", f"{company.name} is at the limit of {limit}."))
        return rebate, refusals

    def rule(self, state: RailsState) -> Decision:
        name, draft = self.of(state).name, Draft(state)
        refusals = out_of_turn(state, name)
        if not refusals and state.rules.loan_size:
            revenue.go_on_to_trains(draft)
        state = draft.state
        company = company_named(state, name)
        lot, against = (self._from_bank if self._is_from_bank else self._from_company)(
            state, company
        )
        rebate, unfit = self._rebate(draft, company, lot)
        refusals += against + unfit
        refusals += refuse_if(
            not supply.buys_trains(state, company), "minor", f"{name} buys no trains."
        )
        price = max(0, lot.price - rebate) if self.price is None else self.price
        refusals += _fund(draft, company, lot, price)
        if price:
            payee = BANK if lot.source == POOL else lot.source
            draft.add(Transfer(name, payee, price, a_train(lot.train)))
        privates.close_on_first_train(draft, name)
        _hand_over(draft, lot, name)
        return Decision(
            draft.events, refusals, replace(self, train=lot.train, from_=lot.source.strip("<>"))
        )


def _hand_over(draft: Draft[RailsState], lot: Lot, name: str) -> None:
    state = draft.state
    if lot.source == BANK:
        phases.take_from_bank(draft, lot.train, name)
        return
    if lot.source == POOL and lot.train not in state.pool_trains:
        sides = [side.name for side in supply.sides_of(state, lot.train)]
        draft.add(TrainTurned(next(t for t in state.pool_trains if t in sides), lot.train))
    draft.add(TrainMoved(lot.train, lot.source, name))


@dataclass(frozen=True)
class DiscardTrain(CompanyAction, do="discard_train", label="Discard a train"):
    train: Train

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        reason = f"{company.name} is not over the train limit, so it keeps its trains."
        refusals = refuse_if(company not in supply.over_limit(state), "train-limit", reason)
        return Decision([_discarded(state, company, _owned(company, self.train))], refusals)


@dataclass(frozen=True)
class Rust(InPlay, do="rust", label="Rust a kind of train"):
    """For a game that lists no trains."""

    train: Train

    def rule(self, state: RailsState) -> Decision:
        owned = {train for company in state.companies.values() for train in company.trains}
        return Decision([Rusted(known_name("train", self.train, sorted(owned)))])


@dataclass(frozen=True)
class SetTrains(InPlay, do="set_trains", label="Set its trains", any_time=True):
    """No money moves, and the supply and the phase stay as they are."""

    company: CompanyName
    trains: Annotated[tuple[str, ...], Ask("Trains")] = ()

    def rule(self, state: RailsState) -> Decision:
        kinds = state.rules.train_kinds
        owned = [
            known_name("train", t, kinds) if kinds else names.shorten(t, 20) for t in self.trains
        ]
        return Decision([TrainsSet(company_named(state, self.company).name, owned)])


ACTIONS = (BuyTrain, SetTrains, DiscardTrain, Rust)

"""Trains: the supply, phases, rusting and the forced purchase."""

from typing import NamedTuple

from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, overdraft
from engine.books.state import Table
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Values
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
    company_named,
    known_name,
    listed,
    out_of_turn,
    phase_of,
    state_of,
)


class Offer(NamedTuple):
    train: str
    price: int
    source: str
    left: int | None
    """None where the supply never ends."""


def _has_rusted(table: Table, train: Values) -> bool:
    return bool(names.find(train["rusts_on"], state_of(table).trains_sold))


def supply(table: Table) -> list[Offer]:
    """All new trains that are left, in order."""
    sold = state_of(table).trains_sold
    return [
        Offer(name, t["price"], BANK, t["count"] - sold.get(name, 0) if t["count"] else None)
        for name, t in listed(table, "trains").items()
        if (not t["count"] or t["count"] > sold.get(name, 0)) and not _has_rusted(table, t)
    ]


def offers(table: Table) -> list[Offer]:
    """What the bank sells now. An endless kind, once one is sold, holds up none after it."""
    state, kinds, found = state_of(table), listed(table, "trains"), []
    reached = True
    for offer in supply(table):
        if reached or names.find(kinds[offer.train]["available_on"], state.trains_sold):
            found.append(offer)
        reached = reached and offer.left is None and offer.train in state.trains_sold
    return found + [
        Offer(name, kinds[name]["price"], POOL, state.pool_trains.count(name))
        for name in kinds
        if name in state.pool_trains
    ]


def train_limit(table: Table) -> int:
    """0 if there is none."""
    phase = phase_of(table)
    return int(phase["train_limit"]) if phase else 0


def over_limit(table: Table) -> list[Company]:
    limit = train_limit(table)
    return [c for c in state_of(table).companies.values() if 0 < limit < len(c.trains)]


def shortfall(table: Table, company: Company) -> int:
    """What the president must add if a company with no train is to buy the cheapest."""
    cheapest = min((offer.price for offer in offers(table)), default=0)
    return 0 if company.trains or not cheapest else max(0, cheapest - table.cash(company.name))


def offers_to(table: Table, company: Company) -> list[Offer]:
    """The likeliest first: a president may pay only for the cheapest."""
    found = offers(table)
    return sorted(found, key=lambda offer: offer.price) if shortfall(table, company) else found


def _from_bank(table: Table, action: Values) -> tuple[Offer, list[Refusal]]:
    kinds = listed(table, "trains")
    if not kinds:
        if not action["train"] or action["price"] < 0:
            raise Impossible('This game lists no trains. Give the "train" and its "price".')
        return Offer(names.shorten(action["train"], 20), 0, BANK, None), []
    wanted = {"pool": (POOL,), BANK: (BANK,)}.get(action["from"].lower(), (BANK, POOL))
    on_sale = [offer for offer in offers(table) if offer.source in wanted]
    if not action["train"] and not on_sale:
        raise Impossible("There is no train left there.")
    train = known_name("train", action["train"] or on_sale[0].train, kinds)
    if offer := next((offer for offer in on_sale if offer.train == train), None):
        return offer, []
    if BANK not in wanted:
        raise Impossible(f"There is no {train}-train in the pool.")
    selling = names.listing([f"{offer.train}-trains" for offer in on_sale]) or "none"
    reason = f"The bank does not sell a {train}-train now. It sells {selling}."
    return Offer(train, kinds[train]["price"], BANK, 0), [Refusal("train-order", reason)]


def _owned(company: Company, train: str) -> str:
    if found := names.find(train, company.trains):
        return found
    has = names.listing(company.trains) or "none"
    raise Impossible(f'{company.name} has no train called "{names.shorten(train)}". It has {has}.')


def _first_of_its_kind(table: Table, draft: Draft, train: str) -> None:
    phase = phase_of(draft.table)
    if phase and phase != phase_of(table):
        draft.add(PhaseBegan(phase["name"]))
    for name, kind in listed(table, "trains").items():
        if names.fold(kind["rusts_on"]) == names.fold(train):
            draft.add(Rusted(name))
    for name in open_privates(table):
        if names.fold(listed(table, "privates")[name]["closes_on"]) == names.fold(train):
            draft.add(PrivateMoved(name, ""))


def _payment(table: Table, company: Company, offer: Offer, price: int) -> Decision:
    name, president = company.name, company.president
    payee = BANK if offer.source == POOL else offer.source
    payment = [Transfer(name, payee, price, f"a {offer.train}-train")] if price else []
    cheapest = min((other.price for other in offers(table)), default=price)
    missing = price - table.cash(name)
    if company.trains or not president or missing <= 0 or not price:
        return Decision(payment, overdraft(table, name, price))
    refusals = []
    if price > cheapest or (table.options["trains"] and price > offer.price):
        reason = (
            f"{name} has {table.money(table.cash(name))}. Its president helps only with the "
            f"cheapest train, at {table.money(cheapest)} or its printed price."
        )
        refusals.append(Refusal("forced-train", reason))
    if missing > table.cash(president):
        reason = (
            f"{president} must add {table.money(missing)} for the train, and has "
            f"{table.money(table.cash(president))}. Sell shares, or declare bankruptcy."
        )
        refusals.append(Refusal("overdraft", reason))
    return Decision([Transfer(president, name, missing, "a forced train"), *payment], refusals)


def buy_train(table: Table, action: Values) -> Decision:
    company = company_named(table, action["company"])
    if action["from"].lower() in ("", BANK, "pool"):
        offer, refusals = _from_bank(table, action)
    else:
        seller, refusals = company_named(table, action["from"]), []
        if seller == company or action["price"] < 1:
            raise Impossible('Name another company, and give the agreed "price" of 1 or more.')
        train = _owned(seller, action["train"])
        printed = listed(table, "trains").get(train, {}).get("price", 0)
        offer = Offer(train, printed, seller.name, 1)
    draft, limit = Draft(table), train_limit(table)
    if action["trade_in"]:
        draft.add(TrainMoved(_owned(company, action["trade_in"]), company.name, POOL))
    elif 0 < limit <= len(company.trains):
        reason = f"{company.name} is at the limit of {names.counted(limit, 'train')}."
        refusals.append(Refusal("train-limit", reason))
    price = offer.price if action["price"] < 0 else action["price"]
    payment = _payment(table, company, offer, price)
    draft.add(TrainMoved(offer.train, offer.source, company.name), *payment.events)
    if offer.source == BANK and offer.train not in state_of(table).trains_sold:
        _first_of_its_kind(table, draft, offer.train)
    refusals = [*out_of_turn(table, company.name), *refusals, *payment.refusals]
    return Decision(
        draft.events, refusals, {"train": offer.train, "from": offer.source.strip("<>")}
    )


def discard_train(table: Table, action: Values) -> Decision:
    company = company_named(table, action["company"])
    discarded = TrainMoved(_owned(company, action["train"]), company.name, POOL)
    reason = f"{company.name} is not over the train limit, so it keeps its trains."
    return Decision(
        [discarded], [Refusal("train-limit", reason)] * (company not in over_limit(table))
    )


def rust(table: Table, action: Values) -> Decision:
    """For a game that lists no trains."""
    owned = {train for company in state_of(table).companies.values() for train in company.trains}
    return Decision([Rusted(known_name("train", action["train"], sorted(owned)))])


def set_trains(table: Table, action: Values) -> Decision:
    """No money moves, and the supply and the phase stay as they are."""
    company, kinds = company_named(table, action["company"]), listed(table, "trains")
    owned = [
        known_name("train", t, kinds) if kinds else names.shorten(t, 20) for t in action["trains"]
    ]
    return Decision([TrainsSet(company.name, owned)])

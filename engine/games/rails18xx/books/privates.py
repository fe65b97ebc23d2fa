"""Private companies: buying and closing them, their income, and their powers."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import BANKER, Decision, PlayerAction, Refusal, overdraft, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import companies, holdings, supply
from engine.games.rails18xx.books.actions import PILE_NAMED, CompanyName, InPlay, Pile, Price
from engine.games.rails18xx.books.events import Elected, Floated, PrivateMoved, Traded, TrainGiven
from engine.games.rails18xx.books.state import (
    POOL,
    STOCK,
    Company,
    RailsState,
    known_name,
    out_of_turn,
    turn_of,
)
from engine.games.rails18xx.title import Does, Power

PrivateName = Annotated[str, Ask("Private company", refers="privates")]


def open_privates(state: RailsState) -> dict[str, str]:
    """The owner of each, which is the bank until it is sold."""
    owners = {name: state.owners.get(name, BANK) for name in state.rules.private_named}
    return {name: owner for name, owner in owners.items() if owner}


def in_the_opening(state: RailsState) -> dict[str, str]:
    """The open ones that it sells, with their owners."""
    listed = state.rules.private_named
    return {name: who for name, who in open_privates(state).items() if not listed[name].sold_later}


def open_private(state: RailsState, typed: str) -> str:
    """Its first letters will do."""
    known = state.rules.private_named
    starting = [name for name in known if names.plain(name).startswith(names.plain(typed))]
    name = starting[0] if len(starting) == 1 else known_name("private company", typed, known)
    if name not in open_privates(state):
        raise Impossible(f"{name} has closed.")
    return name


def target_of(state: RailsState, power: Power) -> Company | None:
    """The company that a power is about, while that is in the game."""
    private = names.find_exactly(power.private, state.drawn)
    name = state.drawn[private] if private else power.companies[0]
    return state.companies.get(names.find_exactly(name, state.companies) or "")


def with_power_over(state: RailsState, company: Company, *does: Does) -> list[str]:
    """The privates, open or not, that have such a power over it."""
    return [
        name
        for name in state.rules.private_named
        if (power := state.rules.power(name, *does)) and target_of(state, power) == company
    ]


def used(state: RailsState, name: str) -> list[Event]:
    return [PrivateMoved(name, "")] if state.rules.power(name, "closes on use") else []


def _has_outlived(state: RailsState, name: str) -> bool:
    return state.has_come(state.rules.private_named[name].closes_on)


def income_of(state: RailsState, name: str) -> int:
    lasting = state.rules.power(name, "stays with a player")
    if lasting and lasting.amount and _has_outlived(state, name):
        return lasting.amount
    private = state.rules.private_named[name]
    is_later = private.later_phase and state.is_in_phase(private.later_phase)
    return private.later_income if is_later else private.income


def income(state: RailsState) -> list[Event]:
    return [
        Transfer(BANK, owner, amount, name)
        for name, owner in open_privates(state).items()
        if owner != BANK and (amount := income_of(state, name))
    ]


def close(draft: Draft[RailsState], name: str) -> None:
    draft.add(PrivateMoved(name, ""))
    if (power := draft.state.rules.power(name, "minor")) and (
        minor := target_of(draft.state, power)
    ):
        companies.close(draft, minor.name, "closed")


def close_on_train(draft: Draft[RailsState], train: str) -> None:
    """For the first train of its kind."""
    state, rules = draft.state, draft.state.rules
    for name, owner in open_privates(state).items():
        stays: Does = "stays with a company" if owner in state.companies else "stays with a player"
        is_due = rules.front_of(rules.private_named[name].closes_on).name == train
        if (
            is_due
            and name in open_privates(state)
            and not (owner != BANK and rules.power(name, stays))
        ):
            close(draft, name)


def close_on_first_train(draft: Draft[RailsState], company: str) -> None:
    state = draft.state
    for name in with_power_over(state, state.companies[company], "presidency"):
        if name in open_privates(state) and state.rules.power(name, "closes with first train"):
            close(draft, name)


def bank_buys_all(draft: Draft[RailsState]) -> None:
    for name, owner in open_privates(draft.state).items():
        if owner != BANK and (price := draft.state.rules.private_named[name].price):
            draft.add(Transfer(BANK, owner, price, name))
        close(draft, name)


def price_range(state: RailsState, name: str, buyer: str) -> tuple[int, int] | None:
    """What a company may pay now. None where any price will do."""
    rules, face = state.rules, state.rules.private_named[name].price
    if buyer not in state.companies or not rules.private_prices:
        return None
    if rules.privates_from_phase and not state.is_in_phase(rules.privates_from_phase):
        return face, face
    low, high = rules.private_prices
    return max(1, -(-face * low // 100)), face * high // 100


def _too_early(state: RailsState, name: str, buyer: str) -> list[Refusal]:
    rules = state.rules
    if not rules.privates_from_phase or state.is_in_phase(rules.privates_from_phase):
        return []
    has_room = not 0 < rules.early_privates <= turn_of(state, buyer).privates_bought
    is_early = state.stage.short == "OR 1.1" and has_room and rules.power(name, "sold early")
    reason = f"Companies buy privates from phase {rules.privates_from_phase}."
    return refuse_if(not is_early, "private-phase", reason)


def against_buyer(state: RailsState, name: str, buyer: str) -> list[Refusal]:
    """Whatever the price."""
    rules, seller = state.rules, open_privates(state)[name]
    if (company := state.companies.get(buyer)) is None:
        is_open = rules.private_trades == "any time" or (
            rules.private_trades != "never" and state.stage.short != "SR 1"
        )
        when = "to each other" if rules.private_trades == "never" else "in the first stock round"
        is_trade = BANK not in (seller, buyer)
        return refuse_if(
            is_trade and not is_open, "private-trade", f"Players do not sell privates {when}."
        )
    is_kept = rules.power(name, "never sold") or _has_outlived(state, name)
    refusals = refuse_if(is_kept, "private-kept", f"No company may buy {name}.")
    refusals += _too_early(state, name, buyer)
    if rules.private_prices:
        refusals += out_of_turn(state, buyer)
        reason = "A company buys privates only from players."
        refusals += refuse_if(seller not in state.players, "private-seller", reason)
    if rules.own_privates_only and seller != company.president:
        refusals.append(Refusal("private-seller", "A company buys only its president’s privates."))
    if rules.power(name, "minor") and not supply.has_room(state, company):
        refusals.append(Refusal("train-limit", f"{buyer} has no room for the train of {name}."))
    return refusals


def _first_sold(draft: Draft[RailsState], name: str, buyer: str) -> None:
    state = draft.state
    if (power := state.rules.power(name, "shares")) and (company := target_of(state, power)):
        pile = holdings.new_pile(company)
        if count := min(power.amount or 1, company.held(pile)):
            holdings.move(draft, company.name, pile, buyer, count)
    if (power := state.rules.power(name, "minor")) and (minor := target_of(state, power)):
        draft.add(Elected(minor.name, buyer), Floated(minor.name))
        if power.amount:
            draft.add(Transfer(BANK, minor.name, power.amount, "its capital"))
        draft.add(*(TrainGiven(minor.name, train, may_be_sold=True) for train in power.trains))


def _sold_on(draft: Draft[RailsState], name: str, buyer: str) -> None:
    state, company = draft.state, draft.state.companies.get(buyer)
    if (power := state.rules.power(name, "minor")) and (minor := target_of(state, power)):
        if company:
            draft.add(*(TrainGiven(buyer, train, may_be_sold=True) for train in minor.trains))
            companies.close(draft, minor.name, f"became part of {buyer}", heir=buyer)
        else:
            draft.add(Elected(minor.name, buyer))
    power = state.rules.power(name, "train")
    if power and company and supply.has_room(state, company):
        fresh = [train for train in power.trains if not supply.has_rusted(state, train)]
        draft.add(*(TrainGiven(buyer, train, may_be_sold=False) for train in fresh))
        draft.add(*(used(state, name) if fresh else ()))


def usual_price(state: RailsState, name: str) -> int:
    private = state.rules.private_named[name]
    return private.price if name in state.owners else private.opening_price or private.price


@dataclass(frozen=True)
class BuyPrivate(
    InPlay,
    do="buy_private",
    label="Buy a private company",
    typed=("buyer private price", "buyer private"),
    figure="price",
    any_time=True,
):
    buyer: Annotated[str, Ask("Buyer", refers="accounts")]
    private: PrivateName
    price: Price = None

    def actor(self, state: RailsState) -> str:
        """No seat takes what is another player's."""
        seller = open_privates(state)[open_private(state, self.private)]
        buyer = state.manager_of(self.buyer)
        return buyer if seller == BANK or state.manager_of(seller) == buyer else BANKER

    def rule(self, state: RailsState) -> Decision:
        name, buyer, draft = open_private(state, self.private), self.buyer, Draft(state)
        seller = open_privates(state)[name]
        if buyer == seller:
            raise Impossible(f"{name} belongs to {buyer} already. Name another buyer.")
        price = usual_price(state, name) if self.price is None else self.price
        refusals = against_buyer(state, name, buyer) + overdraft(state, buyer, price)
        if (span := price_range(state, name, buyer)) and not span[0] <= price <= span[1]:
            allowed = " to ".join(dict.fromkeys(map(state.money, span)))
            refusals.append(Refusal("private-price", f"A company pays {allowed} for {name}."))
        draft.add(
            PrivateMoved(name, buyer), *([Transfer(buyer, seller, price, name)] if price else [])
        )
        if name not in state.owners and buyer in state.players:
            _first_sold(draft, name, buyer)
        elif buyer != BANK:
            _sold_on(draft, name, buyer)
        if state.stage.kind == STOCK and buyer in state.seats and not state.is_opening:
            draft.add(Traded(buyer))
        return Decision(draft.events, refusals)


@dataclass(frozen=True)
class ClosePrivate(InPlay, do="close_private", label="Close a private company", any_time=True):
    private: PrivateName

    def actor(self, state: RailsState) -> str:
        return state.manager_of(open_privates(state)[open_private(state, self.private)])

    def rule(self, state: RailsState) -> Decision:
        close(draft := Draft(state), open_private(state, self.private))
        return Decision(draft.events)


@dataclass(frozen=True)
class Exchange(
    InPlay, PlayerAction, do="exchange", label="Exchange a private for a share", any_time=True
):
    private: PrivateName
    company: CompanyName = ""
    from_: Pile = ""

    def actor(self, state: RailsState) -> str:
        return open_privates(state)[open_private(state, self.private)]

    def rule(self, state: RailsState) -> Decision:
        name, draft = open_private(state, self.private), Draft(state)
        owner = open_privates(state)[name]
        power = state.rules.power(name, "exchange", "exchange new")
        company = target_of(state, power) if power else None
        if not power or not company or self.company not in ("", company.name):
            raise Impossible(
                f"{name} is not exchanged for a share of {self.company or 'any company'}."
            )
        if owner not in state.seats or self.player not in ("", owner):
            raise Impossible(f"Only the player who owns {name} can exchange it.")
        pile = holdings.new_pile(company)
        pile = PILE_NAMED.get(self.from_, pile if company.held(pile) else POOL)
        draft.add(PrivateMoved(name, ""))
        after = holdings.move(draft, company.name, pile, owner, 1)
        reason = f"{name} is exchanged only for a new share."
        refusals = refuse_if(pile == POOL and power.does == "exchange new", "exchange-pile", reason)
        return Decision(draft.events, refusals + holdings.too_many(state, after, owner))


ACTIONS = (BuyPrivate, ClosePrivate, Exchange)

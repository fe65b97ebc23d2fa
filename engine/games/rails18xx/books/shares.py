"""Buying and selling shares, the presidency, and floating."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import (
    BANKER,
    Decision,
    Refusal,
    overdraft,
)
from engine.books.draft import Draft
from engine.books.events import Event, Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import prices, trains
from engine.games.rails18xx.books.actions import (
    CompanyAction,
    CompanyName,
    InPlay,
    ShareCount,
    Trade,
)
from engine.games.rails18xx.books.events import Elected, Floated, Priced, SharesMoved, Traded
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    POOL,
    PRESIDENTS_SHARES,
    SHARES,
    STOCK,
    TREASURY,
    Company,
    RailsState,
    company_named,
    known_name,
    out_of_turn,
    privates_of,
    seats_after,
    square_of,
)

PILE_NAMED = {"offering": OFFERING, "treasury": TREASURY, "pool": POOL}
Pile = Annotated[str, Ask("From", choices=tuple(PILE_NAMED))]


def certificates(state: RailsState, player: str) -> int:
    """Those that count towards the limit. The president's two shares are one."""
    counted = (c for c in state.companies.values() if c.held(player))
    return len(privates_of(state, player)) + sum(
        c.held(player) - (c.president == player)
        for c in counted
        if not square_of(state, c).has_any("yob")
    )


def certificate_limit(state: RailsState) -> int:
    """0 if there is none."""
    limits = state.rules.certificate_limits
    return limits[min(max(len(state.seats) - 2, 0), len(limits) - 1)] if limits else 0


def share_price(company: Company, pile: str) -> int:
    return company.par if pile == OFFERING else company.price


def handed(state: RailsState, name: str, source: str, target: str, count: int) -> SharesMoved:
    held = state.companies[name].held(source)
    if count > held:
        who = PILES.get(source, source)
        raise Impossible(f"There is {held * 10}% of {name} with {who}, not {count * 10:,}%.")
    return SharesMoved(name, source, target, count)


def _move(
    draft: Draft[RailsState], name: str, source: str, target: str, count: int, *paid: Event
) -> Company:
    draft.add(handed(draft.state, name, source, target, count), *paid)
    return settle(draft, name)


def settle(draft: Draft[RailsState], name: str) -> Company:
    """The presidency and the float, once shares have moved."""
    state = draft.state
    company = state.companies[name]
    leader = max(seats_after(state, company.president), key=company.held)
    if company.held(leader) >= max(PRESIDENTS_SHARES, company.held(company.president) + 1):
        draft.add(Elected(name, leader))
    elif company.president and company.held(company.president) < PRESIDENTS_SHARES:
        draft.add(Elected(name, ""))
    sold = SHARES - company.held(OFFERING) - company.held(TREASURY)
    if company.par and not company.floated and sold * 10 >= state.rules.float_percent:
        draft.add(Floated(name))
        if state.rules.capital == "full":
            draft.add(Transfer(BANK, name, SHARES * company.par, "its capital"))
    return state.companies[name]


def _may_trade(state: RailsState, player: str, selling: bool = False) -> list[Refusal]:
    now = state.stage
    if now.kind != STOCK:
        return [Refusal("round", "Shares are traded in a stock round.")]
    has_just_bought = selling and now.last_trader == player and not now.passes
    if state.follows_turns and player != state.turn and not has_just_bought:
        return [Refusal("turn", f"It is {state.turn}’s turn, not {player}’s.")]
    return []


def too_many(state: RailsState, company: Company, player: str) -> list[Refusal]:
    most = state.rules.hold_percent
    if company.held(player) * 10 > most and not square_of(state, company).has_any("ob"):
        return [Refusal("holding", f"A player may hold {most}% of {company.name} at most.")]
    return []


def _purchase(
    state: RailsState,
    draft: Draft[RailsState],
    player: str,
    name: str,
    pile: str,
    count: int,
    price: int,
) -> Decision:
    payee = name if pile == TREASURY else BANK
    paid = [Transfer(player, payee, price * count, f"shares of {name}")] if price else []
    company = _move(draft, name, pile, player, count, *paid)
    draft.add(Traded(player))
    now = state.stage
    if now.kind == STOCK and state.follows_turns:
        draft.add(TurnBegan(seats_after(state, player)[0], now.number))
    refusals = [*_may_trade(state, player), *overdraft(state, player, price * count)]
    if (player, name) in now.sold:
        refusals.append(Refusal("sold", f"{player} has sold {name} in this round."))
    refusals += too_many(state, company, player)
    limit = certificate_limit(state)
    if limit and certificates(draft.state, player) > max(limit, certificates(state, player)):
        refusals.append(
            Refusal("certificates", f"{player} is at the limit of {limit} certificates.")
        )
    return Decision(draft.events, refusals)


@dataclass(frozen=True)
class Par(
    Trade,
    do="par",
    label="Start a company",
    typed=("player company price", "company price"),
    figure="price",
):
    company: CompanyName
    price: Annotated[int, Ask("Par", low=1)]
    free: Annotated[bool, Ask("The president pays nothing")] = False

    def actor(self, state: RailsState) -> str:
        return BANKER if self.free else super().actor(state)

    def rule(self, state: RailsState) -> Decision:
        company, price = company_named(state, self.company), self.price
        if company.president:
            raise Impossible(f"{company.name} has a par of {state.money(company.par)} already.")
        market, refusals = state.market, []
        spot = market.pars().get(price) or (market.nearest(price) if market else None)
        if market and price not in market.pars():
            allowed = names.listing([str(price) for price in market.pars()], 20)
            refusals.append(Refusal("par", f"The par prices are {allowed}, not {price:,}."))
        draft = Draft(state)
        draft.add(Priced(company.name, price, list(spot) if spot else None, is_par=True))
        pile, paid = max(PILES, key=company.held), 0 if self.free else price
        player = self.by(state)
        bought = _purchase(state, draft, player, company.name, pile, PRESIDENTS_SHARES, paid)
        return bought.also(refusals)


@dataclass(frozen=True)
class Buy(Trade, do="buy", label="Buy a share", typed=("player company", "company")):
    company: CompanyName
    shares: ShareCount = 1
    from_: Pile = ""

    def rule(self, state: RailsState) -> Decision:
        company, count = company_named(state, self.company), self.shares
        if not company.par:
            raise Impossible(f"{company.name} has no par yet. Start it with par.")
        stocked = [pile for pile in PILE_NAMED.values() if company.held(pile)]
        if not stocked:
            raise Impossible(f"{company.name} is sold out.")
        pile = PILE_NAMED.get(self.from_, stocked[0])
        price = share_price(company, pile)
        bought = _purchase(state, Draft(state), self.by(state), company.name, pile, count, price)
        bought = replace(bought, settled=replace(self, from_=pile.strip("<>")))
        if count > 1 and state.follows_turns and not square_of(state, company).has_any("b"):
            return bought.also([Refusal("one-share", "A player buys one share in a turn.")])
        return bought


def _sale(
    state: RailsState, company: Company, holder: str, count: int
) -> tuple[Draft[RailsState], list[Refusal]]:
    if not company.price:
        raise Impossible(f"{company.name} has no price yet, so its shares cannot be sold.")
    draft, name = Draft(state), company.name
    after = _move(draft, name, holder, POOL, count)
    payee = name if holder == TREASURY else holder
    draft.add(Transfer(BANK, payee, company.price * count, f"shares of {name}"))
    draft.add(*prices.moved(state, company, "down", count))
    refusals, most = [], state.rules.pool_percent
    if after.held(POOL) * 10 > most:
        refusals.append(Refusal("pool", f"The pool may hold {most}% of {name} at most."))
    if company.president and not after.president:
        reason = f"No other player holds 20% of {name}, so {holder} must keep the president’s 20%."
        refusals.append(Refusal("president", reason))
    return draft, refusals


@dataclass(frozen=True)
class Sell(Trade, do="sell", label="Sell shares", typed=("company shares", "company")):
    company: CompanyName
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        company, player = company_named(state, self.company), self.by(state)
        draft, refusals = _sale(state, company, player, self.shares)
        needy = state.operating
        if (
            needy
            and needy.president == player
            and trains.shortfall(state, needy) > state.cash(player)
        ):
            if draft.state.companies[needy.name].president != player:
                reason = f"{player} must stay president of {needy.name} while raising money for it."
                refusals.append(Refusal("president", reason))
            return Decision(draft.events, refusals)
        draft.add(Traded(player, company.name))
        if state.stage.short == "SR 1" and not state.rules.first_round_sales:
            refusals.append(Refusal("first-round", "No shares are sold in the first stock round."))
        return Decision(draft.events, [*_may_trade(state, player, selling=True), *refusals])


def could_raise(state: RailsState, player: str) -> int:
    """By selling all that the rules let a president sell for a forced train."""

    def proceeds(company: Company, count: int) -> int:
        sale = Sell(company.name, count, player=player).rule(state)
        return 0 if sale.refusals else count * company.price

    held = [c for c in state.companies.values() if c.price and c.held(player)]
    return sum(max(proceeds(c, n + 1) for n in range(c.held(player))) for c in held)


@dataclass(frozen=True)
class Issue(CompanyAction, do="issue", label="Issue shares", typed=("shares",)):
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        company = self.of(state)
        draft, refusals = _sale(state, company, TREASURY, self.shares)
        return Decision(draft.events, [*out_of_turn(state, company.name), *refusals])


@dataclass(frozen=True)
class Redeem(CompanyAction, do="redeem", label="Redeem shares", typed=("shares",)):
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        company, draft = self.of(state), Draft(state)
        name, cost = company.name, company.price * self.shares
        _move(draft, name, POOL, TREASURY, self.shares)
        draft.add(Transfer(name, BANK, cost, "its own shares"))
        return Decision(draft.events, [*out_of_turn(state, name), *overdraft(state, name, cost)])


@dataclass(frozen=True)
class MoveShares(InPlay, do="move_shares", label="Move shares without payment", any_time=True):
    """With no payment, as when a private company brings a share."""

    company: CompanyName
    from_: Annotated[str, Ask("From", refers="holders")]
    to: Annotated[str, Ask("To", refers="holders")]
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        holders = {**PILE_NAMED, **{player: player for player in state.players}}
        source, target = (
            holders[known_name("holder", end, holders)] for end in (self.from_, self.to)
        )
        if source == target:
            raise Impossible("The shares would stay where they are. Name two different holders.")
        draft = Draft(state)
        _move(draft, company_named(state, self.company).name, source, target, self.shares)
        return Decision(draft.events)


ACTIONS = (Par, Buy, Sell, Issue, Redeem, MoveShares)

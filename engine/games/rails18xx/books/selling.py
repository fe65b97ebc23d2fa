"""Selling shares to the pool: in a stock round, for a forced train, or from a treasury."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Decision, Refusal, overdraft, refuse_if
from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import holdings, prices, revenue, supply
from engine.games.rails18xx.books.actions import CompanyAction, CompanyName, ShareCount, Trade
from engine.games.rails18xx.books.events import EmergencyIssued, Traded
from engine.games.rails18xx.books.state import (
    PILES,
    POOL,
    STOCK,
    TREASURY,
    Company,
    RailsState,
    company_named,
    out_of_turn,
    price_after,
)


def shortfall(state: RailsState, company: Company, for_the_dearest: bool = False) -> int:
    """What a company with no train lacks for one from the bank."""
    if company.trains or not supply.buys_trains(state, company):
        return 0
    costs = [lot.price for lot in supply.on_sale(state)] or [0]
    return max(0, (max(costs) if for_the_dearest else min(costs)) - state.cash(company.name))


def to_raise(state: RailsState, company: Company) -> int:
    """The most that its president may need from selling shares."""
    helps = state.rules.president_helps
    if helps == "none" or not company.president:
        return 0
    lacking = shortfall(state, company, for_the_dearest=helps != "the cheapest")
    return max(0, lacking - state.cash(company.president)) if lacking else 0


def _to_pool(
    draft: Draft[RailsState], name: str, holder: str, count: int, each: int
) -> list[Refusal]:
    before = draft.state.companies[name]
    if not before.price:
        raise Impossible(f"{name} has no price yet, so its shares cannot be sold.")
    after = holdings.move(draft, name, holder, POOL, count)
    draft.add(
        Transfer(BANK, name if holder == TREASURY else holder, each * count, f"shares of {name}")
    )
    most = draft.state.rules.pool_percent
    reason = f"The pool may hold {most}% of {name} at most."
    refusals = refuse_if(100 * after.held(POOL) > most * after.size, "pool", reason)
    if before.president and not after.president:
        part = after.percent(draft.state.kind_of(after).presidents_shares)
        reason = (
            f"No other player holds {part} of {name}, so {holder} must keep the president’s {part}."
        )
        refusals.append(Refusal("president", reason))
    return refusals


def _sell(draft: Draft[RailsState], name: str, player: str, count: int) -> list[Refusal]:
    state, rules = draft.state, draft.state.rules
    company = state.companies[name]
    refusals = _to_pool(draft, name, player, count, company.price)
    is_president = company.president == player
    falls = count if rules.sale_moves == "each share" else int(is_president)
    draft.add(*prices.moved(state, company, "down", falls))
    may_sell = {"anyone": True, "its president": is_president, "nobody": False}
    if not company.last_run and not may_sell[rules.unoperated_sales]:
        reason = f"{name} has not operated yet, so {rules.unoperated_sales} may sell it."
        refusals.append(
            Refusal("unoperated", reason.replace("its president", "only its president"))
        )
    reason = f"{name} has no president, so its shares cannot be sold."
    return refusals + refuse_if(holdings.is_in_receivership(state, company), "president", reason)


def _in_one_block(state: RailsState, name: str, has_sold: bool) -> list[Refusal]:
    reason = f"A turn’s sales of {name} are made all at once."
    return refuse_if(state.rules.block_sales and has_sold, "block-sale", reason)


def forced_sale(draft: Draft[RailsState], name: str, count: int) -> list[Refusal]:
    """By the president of the company in turn."""
    state = draft.state
    needy = state.operating
    assert needy
    player, was_president = needy.president, state.companies[name].president
    refusals = _in_one_block(state, name, name in state.company_turn.sold)
    refusals += _sell(draft, name, player, count)
    is_bound = name == needy.name or state.rules.presidencies_stay
    if is_bound and was_president == player != state.companies[name].president:
        reason = f"{player} must stay president of {name} while raising money for a train."
        refusals.append(Refusal("president", reason))
    return refusals


def most_for_a_train(state: RailsState, company: Company) -> int:
    """How many of its shares the president in turn is allowed to sell."""
    held = company.held(state.acting) if company.price else 0
    allowed = (n for n in range(held, 0, -1) if not forced_sale(Draft(state), company.name, n))
    return next(allowed, 0)


def could_raise(state: RailsState, player: str) -> int:
    """By selling all that the rules allow."""
    if state.operating and player == state.acting:
        return sum(most_for_a_train(state, c) * c.price for c in state.companies.values())
    held = [c for c in state.companies.values() if c.price and c.held(player)]
    return sum(
        next(
            (n for n in range(c.held(player), 0, -1) if not _sell(Draft(state), c.name, player, n)),
            0,
        )
        * c.price
        for c in held
    )


def _out_of_order(state: RailsState, player: str, name: str) -> list[Refusal]:
    rules, now = state.rules, state.stage
    if now.kind != STOCK:
        return [Refusal("round", "Shares are traded in a stock round.")]
    is_too_soon = now.short == "SR 1" and not rules.first_round_sales
    refusals = refuse_if(is_too_soon, "first-round", "No shares are sold in the first stock round.")
    if not state.follows_turns:
        return refusals
    deals = now.deals_of(player)
    has_bought = any(not deal.is_sale for deal in deals)
    if player != state.turn and not has_bought:
        refusals.append(Refusal("turn", f"It is {state.turn}’s turn, not {player}’s."))
    elif has_bought and player != state.turn:
        is_late = rules.sell_order == "before buying" or (
            rules.sell_order != "any" and deals[0].is_sale
        )
        refusals += refuse_if(is_late, "sell-order", f"A player sells only {rules.sell_order}.")
    return refusals + _in_one_block(state, name, (name, True) in deals)


@dataclass(frozen=True)
class Sell(Trade, do="sell", label="Sell shares", typed=("company shares", "company")):
    company: CompanyName
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        name, draft = company_named(state, self.company).name, Draft(state)
        needy = state.operating
        player = self.player or (needy.president if needy else "") or self.by(state)
        if not needy or needy.president != player or not (needed := to_raise(state, needy)):
            refusals = _sell(draft, name, player, self.shares)
            draft.add(Traded(player, sold=name))
            return Decision(draft.events, _out_of_order(state, player, name) + refusals)
        revenue.go_on_to_trains(draft)
        price = company_named(draft.state, name).price
        refusals = must_issue_first(draft.state, needy) + forced_sale(draft, name, self.shares)
        if (self.shares - 1) * price >= needed and not state.rules.forced_oversell:
            enough = state.companies[name].percent(-(-needed // price))
            reason = f"{player} lacks {state.money(needed)} for a train, so may sell only {enough}."
            refusals.append(Refusal("oversell", reason))
        return Decision(draft.events, refusals)


def issuable(state: RailsState, company: Company) -> int:
    """Where an issue leaves the price alone, the pool may hold no more than the players."""
    if state.rules.issues != "a step off":
        return 0 if state.rules.issues == "not allowed" else company.held(TREASURY)
    with_players = sum(count for holder, count in company.shares.items() if holder not in PILES)
    return max(0, min(company.held(TREASURY), with_players - company.held(POOL)))


def issue_price(state: RailsState, company: Company, count: int, is_emergency: bool) -> int:
    if state.rules.issues != "a step off":
        return company.price
    return price_after(state, company, "left", 1 + count if is_emergency else 1)


def emergency_counts(state: RailsState, company: Company) -> list[int]:
    """How many shares it could issue for a forced train: enough, or else all that it can."""
    lacking = shortfall(state, company, for_the_dearest=True)
    if state.rules.issues != "a step off" or not lacking or state.company_turn.emergency_issued:
        return []
    raised = {
        count: cash
        for count in range(1, issuable(state, company) + 1)
        if (cash := count * issue_price(state, company, count, is_emergency=True))
    }
    enough = [count for count, cash in raised.items() if cash >= shortfall(state, company)]
    most = min((count for count in enough if raised[count] >= lacking), default=company.size)
    return [count for count in enough if count <= most] or list(raised)[-1:]


def must_issue_first(state: RailsState, company: Company) -> list[Refusal]:
    reason = f"{company.name} must issue its own shares before its president helps."
    can_issue = company.name in state.companies and emergency_counts(
        state, state.companies[company.name]
    )
    return refuse_if(can_issue, "issue-first", reason)


@dataclass(frozen=True)
class Issue(CompanyAction, do="issue", label="Issue shares", typed=("shares", "")):
    shares: ShareCount = 1
    emergency: Annotated[bool, Ask("For a forced train")] = False

    def rule(self, state: RailsState) -> Decision:
        name, draft, count = self.of(state).name, Draft(state), self.shares
        refusals = out_of_turn(state, name)
        if self.emergency:
            revenue.go_on_to_trains(draft)
            is_needed = count in emergency_counts(draft.state, company_named(draft.state, name))
            reason = f"{name} does not need to issue that much for a train."
            refusals += refuse_if(not is_needed, "emergency", reason)
            draft.add(EmergencyIssued(name))
        company = draft.state.companies[name]
        each = issue_price(state, company, count, self.emergency)
        refusals += _to_pool(draft, name, TREASURY, count, each)
        if self.emergency or state.rules.issues != "a step off":
            draft.add(*prices.moved(state, company, "down", count))
        most = company.percent(issuable(state, company))
        refusals += refuse_if(
            count > issuable(state, company), "issue", f"{name} may issue {most} now."
        )
        return Decision(draft.events, refusals)


def redemption_price(state: RailsState, company: Company) -> int:
    is_dearer = state.rules.redemptions == "a step off"
    return price_after(state, company, "right") if is_dearer else company.price


@dataclass(frozen=True)
class Redeem(CompanyAction, do="redeem", label="Redeem shares", typed=("shares", "")):
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        company, draft = self.of(state), Draft(state)
        name, cost = company.name, redemption_price(state, company) * self.shares
        holdings.move(draft, name, POOL, TREASURY, self.shares)
        draft.add(Transfer(name, BANK, cost, "its own shares"))
        is_barred = state.rules.redemptions == "not allowed"
        refusals = refuse_if(is_barred, "redeem", "Companies do not redeem shares in this game.")
        return Decision(
            draft.events, out_of_turn(state, name) + refusals + overdraft(state, name, cost)
        )


ACTIONS = (Sell, Issue, Redeem)

"""Minors become majors, and companies are nationalised."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import BANKER, Decision, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Transfer
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import companies, holdings, loans, prices
from engine.games.rails18xx.books.actions import CompanyName, InPlay
from engine.games.rails18xx.books.events import Floated, Merged, Priced
from engine.games.rails18xx.books.state import (
    MERGER,
    Company,
    RailsState,
    by_price,
    company_named,
    loan_count,
    square_of,
)

Into = Annotated[str, Ask("Into", refers="companies")]


def nationalise(draft: Draft[RailsState], name: str) -> None:
    """The bank buys its shares at a lowered price. A major can be started again."""
    state = draft.state
    loans.repay_what_it_can(draft, name)
    company = state.companies[name]
    draft.add(*prices.moved(state, company, "left", 1 + 2 * loan_count(state, company)))
    price = state.companies[name].price
    for player in state.players:
        if amount := company.held(player) * price:
            draft.add(Transfer(BANK, player, amount, f"shares of {name}"))
    companies.close(draft, name, "was nationalised")
    if not state.kind_of(company).minor:
        draft.add(companies.charter(state, name, company.class_name, "", company.kind))


def minors_that_merge(state: RailsState) -> list[Company]:
    return [c for c in by_price(state) if c.floated and state.kind_of(c).becomes]


def majors_for(state: RailsState, minor: Company) -> list[Company]:
    kind = state.rules.kind_named(state.kind_of(minor).becomes)
    return [c for c in state.companies.values() if not c.par and state.kind_of(c) == kind]


def merger_par(state: RailsState, minors: Sequence[Company]) -> int:
    """The highest par that is not above one minor's price, or the two extremes of several."""
    most = max(minor.price for minor in minors)
    if len(minors) > 1:
        most += min(minor.price for minor in minors)
        if span := state.rules.merger_pars:
            most = min(max(most, span[0]), span[1])
    pars = state.market.pars()
    return max((par for par in pars if par <= most), default=min(pars, default=most))


def _become(state: RailsState, minors: Sequence[Company], into: str) -> Decision:
    draft, major = Draft(state), company_named(state, into)
    for minor in minors:
        if minor not in minors_that_merge(state):
            raise Impossible(f"{minor.name} is no minor that can convert or merge.")
        if major not in (free := majors_for(state, minor)):
            advice = names.listing([company.name for company in free], 12) or "none"
            raise Impossible(f"{minor.name} cannot become {major.name}. Still free: {advice}.")
    par, pile = merger_par(state, minors), holdings.new_pile(major)
    spot = state.market.pars().get(par)
    draft.add(Merged([minor.name for minor in minors], major.name))
    draft.add(
        Priced(major.name, par, list(spot) if spot else None, is_par=True), Floated(major.name)
    )
    each = 1 if len(minors) > 1 else state.kind_of(major).presidents_shares
    for minor in minors:
        holdings.move(draft, major.name, pile, minor.president, each)
        companies.close(draft, minor.name, "", heir=major.name)
    reason = "Minors convert and merge in a merger round."
    refusals = refuse_if(state.stage.kind != MERGER, "round", reason)
    for owner in dict.fromkeys(minor.president for minor in minors):
        refusals += holdings.too_many(draft.state, draft.state.companies[major.name], owner)
    return Decision(draft.events, refusals + without_a_president(state))


def without_a_president(state: RailsState) -> list[Refusal]:
    merged = state.companies.get(state.stage.merged)
    reason = f"{state.stage.merged} has no president yet. One of its holders must buy a share."
    return refuse_if(merged and not merged.president, "president", reason)


@dataclass(frozen=True)
class Convert(InPlay, do="convert", label="Convert a minor"):
    company: CompanyName
    into: Into

    def actor(self, state: RailsState) -> str:
        return state.manager_of(self.company)

    def rule(self, state: RailsState) -> Decision:
        minor = company_named(state, self.company)
        reason = f"{minor.name} cannot convert at a price of {minor.price}."
        refusals = refuse_if(not square_of(state, minor).has_any("v"), "convert-price", reason)
        return _become(state, [minor], self.into).also(refusals)


@dataclass(frozen=True)
class Merge(InPlay, do="merge", label="Merge minors"):
    companies: Annotated[tuple[str, ...], Ask("Minors", refers="companies")]
    into: Into

    def actor(self, state: RailsState) -> str:
        owners = set(map(state.manager_of, self.companies))
        return owners.pop() if len(owners) == 1 else BANKER

    def rule(self, state: RailsState) -> Decision:
        named = [company_named(state, name) for name in self.companies]
        minors = [company for company in by_price(state) if company in named]
        if len(minors) < 2:
            raise Impossible("Name two minors or more. One alone converts.")
        return _become(state, minors, self.into)


@dataclass(frozen=True)
class Nationalise(InPlay, do="nationalise", label="Nationalise", any_time=True):
    company: CompanyName

    def actor(self, state: RailsState) -> str:
        return state.manager_of(self.company)

    def rule(self, state: RailsState) -> Decision:
        company, draft = company_named(state, self.company), Draft(state)
        if not company.floated:
            raise Impossible(f"{company.name} has not floated.")
        nationalise(draft, company.name)
        may = company.may_nationalise and not company.trains
        reason = f"{company.name} may choose that only when a new phase has left it with no train."
        return Decision(draft.events, refuse_if(not may, "nationalise", reason))


ACTIONS = (Convert, Merge, Nationalise)

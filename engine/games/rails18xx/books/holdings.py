"""What follows when shares change hands, and how many a player may hold."""

from engine.books.actions import Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.core.errors import Impossible
from engine.games.rails18xx.books.events import Elected, Floated, SharesMoved
from engine.games.rails18xx.books.state import (
    OFFERING,
    PILES,
    TREASURY,
    Company,
    RailsState,
    privates_of,
    seats_after,
    square_of,
)
from engine.games.rails18xx.title import by_players


def new_pile(company: Company) -> str:
    return OFFERING if company.held(OFFERING) else TREASURY


def share_price(company: Company, pile: str) -> int:
    return company.par if pile == OFFERING else company.price


def is_in_receivership(state: RailsState, company: Company) -> bool:
    """Its president has gone bankrupt, and nobody holds enough to take over."""
    is_leaderless = bool(company.floated and company.par and not company.president)
    return is_leaderless and state.rules.bankruptcy == "the player leaves"


def certificates(state: RailsState, player: str) -> int:
    """Those that count towards the limit. The president's shares are one."""
    count = len(privates_of(state, player))
    for company in state.companies.values():
        if company.held(player) and not square_of(state, company).has_any("yob"):
            count += company.held(player)
            if company.president == player:
                count -= state.kind_of(company).presidents_shares - 1
    return count


def certificate_limit(state: RailsState) -> int:
    """0 if there is none."""
    players, still_open = len(state.players), sum(bool(c.size) for c in state.companies.values())
    lower = [
        row.limit
        for row in state.rules.lower_limits
        if row.players == players and still_open <= row.companies
    ]
    return min(lower, default=by_players(state.rules.certificate_limits, players))


def too_many(state: RailsState, company: Company, player: str) -> list[Refusal]:
    most = state.kind_of(company).hold_percent
    is_over = 100 * company.held(player) > most * company.size
    reason = f"A player may hold {most}% of {company.name} at most."
    return refuse_if(is_over and not square_of(state, company).has_any("ob"), "holding", reason)


def move(
    draft: Draft[RailsState], name: str, source: str, target: str, count: int, *paid: Event
) -> Company:
    company = draft.state.companies[name]
    if count > (held := company.held(source)):
        has, asked, who = company.percent(held), company.percent(count), PILES.get(source, source)
        raise Impossible(f"There is {has} of {name} with {who}, not {asked}.")
    draft.add(SharesMoved(name, source, target, count, company.size), *paid)
    return _settle(draft, name)


def _settle(draft: Draft[RailsState], name: str) -> Company:
    """The presidency and the float."""
    state = draft.state
    company = state.companies[name]
    kind, presidents = state.kind_of(company), company.held(company.president)
    leader = max(seats_after(state, company.president), key=company.held)
    if company.held(leader) >= max(kind.presidents_shares, presidents + 1):
        draft.add(Elected(name, leader))
    elif company.president and presidents < kind.presidents_shares:
        draft.add(Elected(name, ""))
    sold = company.size - company.held(OFFERING) - company.held(TREASURY)
    if company.par and not company.floated and 100 * sold >= kind.float_percent * company.size:
        draft.add(Floated(name))
        if kind.capital == "full":
            draft.add(Transfer(BANK, name, company.size * company.par, "its capital"))
    return state.companies[name]

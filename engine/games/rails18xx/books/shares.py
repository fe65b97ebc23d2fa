"""Starting a company, and buying its shares."""

from dataclasses import dataclass, replace
from typing import Annotated

from engine.books.actions import BANKER, Decision, Refusal, overdraft, refuse_if
from engine.books.draft import Draft
from engine.books.events import Transfer, TurnBegan
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books import holdings, privates, supply
from engine.games.rails18xx.books.actions import (
    PILE_NAMED,
    CompanyName,
    InPlay,
    Pile,
    ShareCount,
    Trade,
)
from engine.games.rails18xx.books.events import Priced, Traded, TrainAdded
from engine.games.rails18xx.books.state import (
    MERGER,
    PILES,
    POOL,
    STOCK,
    TREASURY,
    Company,
    RailsState,
    company_named,
    known_name,
    seats_after,
    square_of,
)


def _in_turn(state: RailsState, player: str) -> list[Refusal]:
    if state.stage.kind != STOCK:
        return [Refusal("round", "Shares are traded in a stock round.")]
    is_early = state.follows_turns and player != state.turn
    return refuse_if(is_early, "turn", f"It is {state.turn}’s turn, not {player}’s.")


def _purchase(
    draft: Draft[RailsState], player: str, name: str, pile: str, count: int, cost: int
) -> list[Refusal]:
    state = draft.state
    refusals, had = overdraft(state, player, cost), holdings.certificates(state, player)
    paid = Transfer(player, name if pile == TREASURY else BANK, cost, f"shares of {name}")
    company = holdings.move(draft, name, pile, player, count, *([paid] if cost else []))
    reason = f"{player} has sold {name} in this round."
    refusals += refuse_if((player, name) in state.stage.sold, "sold", reason)
    refusals += holdings.too_many(state, company, player)
    limit = holdings.certificate_limit(state)
    is_over = limit and holdings.certificates(state, player) > max(limit, had)
    return refusals + refuse_if(
        is_over, "certificates", f"{player} is at the limit of {limit} certificates."
    )


def _pass_the_turn_on(draft: Draft[RailsState], player: str, name: str) -> None:
    state = draft.state
    draft.add(Traded(player, bought=name))
    if state.stage.kind == STOCK and state.follows_turns:
        draft.add(TurnBegan(seats_after(state, player)[0], state.stage.number))


def against_starting(state: RailsState, company: Company) -> list[Refusal]:
    """Whoever would start it, with no private."""
    kind, name = state.kind_of(company), company.name
    if kind.from_phase and not state.is_in_phase(kind.from_phase):
        return [Refusal("start-phase", f"{name} can be started from phase {kind.from_phase}.")]
    if kind.before_phase and state.is_in_phase(kind.before_phase):
        return [
            Refusal(
                "start-phase", f"{name} could be started only before phase {kind.before_phase}."
            )
        ]
    owned = [
        p for p in privates.with_power_over(state, company, "presidency") if state.owners.get(p)
    ]
    return [
        Refusal("start-private", f"{name} is started with {private}.")
        for private in (*owned, *privates.with_power_over(state, company, "start", "minor"))
    ]


def _set_par(draft: Draft[RailsState], company: Company, price: int) -> list[Refusal]:
    market, kind = draft.state.market, draft.state.kind_of(company)
    if company.president or (company.par and company.floated):
        raise Impossible(f"{company.name} has a par of {draft.state.money(company.par)} already.")
    if not company.size:
        raise Impossible(f"{company.name} has no shares.")
    pars = market.pars(kind.minor)
    spot = pars.get(price) or (market.nearest(price) if market else None)
    draft.add(Priced(company.name, price, list(spot) if spot else None, is_par=True))
    if kind.bonus_shares:
        draft.add(Transfer(BANK, company.name, kind.bonus_shares * price, "its start"))
    reason = f"The par prices are {names.listing(list(map(str, pars)), 20)}, not {price:,}."
    return refuse_if(market and price not in pars, "par", reason)


def starting_private(state: RailsState, company: Company, player: str) -> str:
    """The one with which the player can start it, if they have one."""
    able = privates.with_power_over(state, company, "presidency", "start")
    return next((name for name in able if state.owners.get(name) == player), "")


def shares_paid_for(state: RailsState, company: Company, private: str) -> int:
    power = state.rules.power(private, "presidency", "start") if private else None
    return power.amount if power else state.kind_of(company).presidents_shares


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
    with_private: Annotated[str, Ask("With the private")] = ""

    def actor(self, state: RailsState) -> str:
        return BANKER if self.free else super().actor(state)

    def _private(self, state: RailsState, company: Company, player: str) -> str:
        own = starting_private(state, company, player)
        if self.with_private and (named := privates.open_private(state, self.with_private)) != own:
            raise Impossible(f"{player} cannot start {company.name} with {named}.")
        return own

    def rule(self, state: RailsState) -> Decision:
        company, draft = company_named(state, self.company), Draft(state)
        owners = (
            p for p in state.seats if self.with_private and starting_private(state, company, p)
        )
        name, player = company.name, self.player or next(owners, "") or self.by(state)
        private, kind = self._private(state, company, player), state.kind_of(company)
        refusals = _set_par(draft, company, self.price)
        cost = 0 if self.free else self.price * shares_paid_for(state, company, private)
        pile = max(PILES, key=company.held)
        draft.add(*privates.used(state, private))
        refusals += _purchase(draft, player, name, pile, kind.presidents_shares, cost)
        if (power := state.rules.power(private, "start")) and (lots := supply.to_come(state)):
            draft.add(
                *(
                    [TrainAdded(lots[0].train)]
                    if names.find_exactly(lots[0].train, power.trains)
                    else []
                )
            )
        if not private and not self.free:
            refusals += _in_turn(state, player) + against_starting(state, company)
            reason = f"{name} is started by auction."
            refusals += refuse_if(kind.lowest_bid, "auction", reason)
        if cost and not (private and _in_turn(state, player)):
            _pass_the_turn_on(draft, player, name)
        return Decision(draft.events, refusals)


@dataclass(frozen=True)
class StartMinor(
    Trade,
    do="start_minor",
    label="Start a minor",
    typed=("player company amount", "company amount"),
    figure="amount",
):
    """Whoever won its auction pays it the whole bid, and play goes on after them."""

    company: CompanyName
    amount: Annotated[int, Ask("Winning bid", low=1)]

    def actor(self, state: RailsState) -> str:
        """The winner's to enter, as it is their money."""
        return self.player or state.acting

    def rule(self, state: RailsState) -> Decision:
        company, player, draft = company_named(state, self.company), self.by(state), Draft(state)
        name, kind = company.name, state.kind_of(company)
        if not kind.lowest_bid:
            raise Impossible(f"{name} is not started by auction. Start it with par.")
        pars, most = state.market.pars(kind.minor), self.amount // kind.presidents_shares
        par = max((par for par in pars if par <= most), default=min(pars, default=most))
        refusals = _set_par(draft, company, par) + against_starting(state, company)
        refusals += _purchase(
            draft, player, name, holdings.new_pile(company), kind.presidents_shares, self.amount
        )
        reason = f"The lowest bid is {state.money(kind.lowest_bid)}."
        refusals += refuse_if(self.amount < kind.lowest_bid, "bid", reason)
        _pass_the_turn_on(draft, player, name)
        return Decision(draft.events, _in_turn(state, state.turn) + refusals)


@dataclass(frozen=True)
class Buy(Trade, do="buy", label="Buy a share", typed=("player company", "company")):
    company: CompanyName
    shares: ShareCount = 1
    from_: Pile = ""

    def _untimely(
        self, state: RailsState, player: str, company: Company, pile: str
    ) -> list[Refusal]:
        now = state.stage
        if now.kind == MERGER:
            reason = "A merger round sells only new shares of the company that was just formed."
            return refuse_if(company.name != now.merged or pile == POOL, "round", reason)
        is_brown = square_of(state, company).has_any("b")
        may_buy_several = is_brown and (pile == POOL or state.rules.brown_from_offering)
        bought = {deal.company for deal in now.deals_of(player) if not deal.is_sale}
        if may_buy_several and bought == {company.name}:
            return []
        is_too_many = self.shares > 1 and state.follows_turns and not may_buy_several
        return refuse_if(is_too_many, "one-share", "A player buys one share in a turn.") + _in_turn(
            state, player
        )

    def rule(self, state: RailsState) -> Decision:
        company, player, draft = company_named(state, self.company), self.by(state), Draft(state)
        if not company.par:
            raise Impossible(f"{company.name} has no par yet. Start it with par.")
        stocked = [pile for pile in PILE_NAMED.values() if company.held(pile)]
        if not stocked:
            raise Impossible(f"{company.name} is sold out.")
        pile = PILE_NAMED.get(self.from_, stocked[0])
        cost = holdings.share_price(company, pile) * self.shares
        refusals = _purchase(draft, player, company.name, pile, self.shares, cost)
        _pass_the_turn_on(draft, player, company.name)
        settled = replace(self, from_=pile.strip("<>"))
        return Decision(
            draft.events, self._untimely(state, player, company, pile) + refusals, settled
        )


@dataclass(frozen=True)
class MoveShares(InPlay, do="move_shares", label="Move shares without payment", any_time=True):
    company: CompanyName
    from_: Annotated[str, Ask("From", refers="holders")]
    to: Annotated[str, Ask("To", refers="holders")]
    shares: ShareCount = 1

    def rule(self, state: RailsState) -> Decision:
        holders = {**PILE_NAMED, **{player: player for player in state.players}}
        draft = Draft(state)
        source, target = (
            holders[known_name("holder", end, holders)] for end in (self.from_, self.to)
        )
        if source == target:
            raise Impossible("The shares would stay where they are. Name two different holders.")
        holdings.move(draft, company_named(state, self.company).name, source, target, self.shares)
        return Decision(draft.events)


ACTIONS = (Par, StartMinor, Buy, MoveShares)

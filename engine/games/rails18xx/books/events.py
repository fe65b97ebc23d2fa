"""What happens in an 18xx game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.state import Draw, GameState
from engine.core.names import counted, listing, sentence
from engine.games.rails18xx.books.state import (
    GONE,
    OPERATING,
    OVER,
    PILES,
    POOL,
    STOCK,
    Company,
    Deal,
    RailsState,
    Round,
    Turn,
    snapshot_of,
)


def a_train(name: str) -> str:
    return f"{'an' if name[:1] in ('8', 'E') else 'a'} {name}-train"


def _change(state: RailsState, company: str, **changes: Any) -> None:
    companies = state.companies
    companies[company] = companies[company]._replace(**changes)


def _change_turn(state: RailsState, company: str, **changes: Any) -> None:
    if state.company_turn.company == company:
        state.company_turn = state.company_turn._replace(**changes)


def _without(trains: tuple[str, ...], train: str) -> tuple[str, ...]:
    at = trains.index(train)
    return trains[:at] + trains[at + 1 :]


@dataclass(frozen=True)
class Chartered(Event, stored_as="18xx.chartered"):
    company: str
    class_name: str
    color: str
    pile: str
    kind: str = ""
    size: int = 10

    def apply(self, state: RailsState) -> None:
        state.company_colors[self.company] = self.color
        charter = Company(self.company, self.class_name, {self.pile: self.size}, self.kind)
        known = state.companies.get(self.company, charter)
        state.companies[self.company] = known._replace(class_name=self.class_name)

    def tell(self, state: RailsState) -> str:
        kind = f", of class {self.class_name}," if self.class_name else ""
        return f"{self.company}{kind} was chartered."


@dataclass(frozen=True)
class Closed(Event, stored_as="18xx.closed"):
    """It leaves the game with its shares and trains. Its money has gone already."""

    company: str
    how: str = ""
    """Empty for one that is simply not in play."""

    def apply(self, state: RailsState) -> None:
        del state.companies[self.company]

    def tell(self, state: RailsState) -> str:
        return self.how and f"{self.company} {self.how}."


@dataclass(frozen=True)
class Chosen(Event, stored_as="18xx.chosen"):
    """What is in play, where a title does not always use everything."""

    companies: list[str]
    privates: list[str]
    drawn: dict[str, str]
    lots: list[list[str]]
    """Each draw of the app's: from what, and what it gave."""

    def apply(self, state: RailsState) -> None:
        state.owners = {p.name: "" for p in state.rules.privates if p.name not in self.privates}
        state.drawn = dict(self.drawn)
        state.chances_used += len(self.lots)

    def draws(self) -> Sequence[Draw]:
        return [Draw(*lot) for lot in self.lots]

    def tell(self, state: RailsState) -> str:
        out = [each.name for each in state.rules.companies if each.name not in self.companies]
        out += [each.name for each in state.rules.privates if each.name not in self.privates]
        told = [f"Left out: {listing(out, 20)}." if out else "Everything is in play."]
        return " ".join(told + [f"{name} goes with {to}." for name, to in self.drawn.items()])


@dataclass(frozen=True)
class Opened(Event, stored_as="18xx.opened", who="priority"):
    priority: str

    def apply(self, state: RailsState) -> None:
        state.has_opened, state.priority = True, self.priority

    def tell(self, state: RailsState) -> str:
        return f"{self.priority} has the priority deal."


@dataclass(frozen=True)
class Floated(Event, stored_as="18xx.floated"):
    company: str

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, floated=True)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} floated."


@dataclass(frozen=True)
class Priced(Event, stored_as="18xx.priced"):
    company: str
    price: int
    spot: list[int] | None
    is_par: bool = False

    def apply(self, state: RailsState) -> None:
        state.price_moves += 1
        spot = (self.spot[0], self.spot[1]) if self.spot else None
        if not state.top_reached and (square := state.market.at(spot)) and square.has_any("e"):
            state.top_reached = self.company
        par = self.price if self.is_par else state.companies[self.company].par
        _change(
            state, self.company, price=self.price, spot=spot, par=par, arrived=state.price_moves
        )

    def tell(self, state: RailsState) -> str:
        what = "par is" if self.is_par else "price is now"
        return f"{self.company}’s {what} {state.money(self.price)}."


@dataclass(frozen=True)
class SharesMoved(Event, stored_as="18xx.shares_moved"):
    company: str
    source: str
    target: str
    count: int
    size: int = 10
    """How many shares the company has."""

    def apply(self, state: RailsState) -> None:
        if self.target == POOL and self.source == state.acting and state.operating:
            _change_turn(state, state.operating.name, sold=(*state.company_turn.sold, self.company))
        if self.target in PILES and state.stage.kind == STOCK:
            sale = state.entry, self.source, self.company
            state.stage = state.stage._replace(sales=(*state.stage.sales, sale))
        shares = dict(state.companies[self.company].shares)
        shares[self.source] -= self.count
        shares[self.target] = shares.get(self.target, 0) + self.count
        _change(state, self.company, shares={who: n for who, n in shares.items() if n})

    def tell(self, state: RailsState) -> str:
        what = f"{100 * self.count / self.size:.3g}% of {self.company}"
        source, target = (PILES.get(end, end) for end in (self.source, self.target))
        if self.target in PILES:
            return f"{what} went from {source} to {target}."
        return f"{target} took {what} from {source}."


@dataclass(frozen=True)
class Elected(Event, stored_as="18xx.elected", who="president"):
    company: str
    president: str

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, president=self.president)

    def tell(self, state: RailsState) -> str:
        return f"{self.president or 'Nobody'} is president of {self.company}."


@dataclass(frozen=True)
class Traded(Event, stored_as="18xx.traded"):
    player: str
    sold: str = ""
    bought: str = ""

    def apply(self, state: RailsState) -> None:
        now = state.stage
        sold = (*now.sold, (self.player, self.sold)) if self.sold else now.sold
        deals = now.deals_of(self.player)
        if company := self.sold or self.bought:
            deals += (Deal(company, bool(self.sold)),)
        state.has_opened = True
        state.stage = now._replace(
            passes=0, last_trader=self.player, traded_at=state.entry, sold=sold, deals=deals
        )


@dataclass(frozen=True)
class TradeCorrected(Event, stored_as="18xx.trade_corrected"):
    """How format 1 corrected a trade. The shares and money are in the events that follow."""

    entry: int
    company: str
    source: str
    target: str
    count: int

    def apply(self, state: RailsState) -> None:
        sold = list(state.stage.sold)
        for entry, player, company in state.stage.sales:
            if entry == self.entry and (player, company) in sold:
                sold.remove((player, company))
                sold += [(self.source, self.company)] if self.count else []
                state.stage = state.stage._replace(sold=tuple(sold))
                return

    @property
    def corrects(self) -> int:
        return self.entry


@dataclass(frozen=True)
class Passed(Event, stored_as="18xx.passed"):
    player: str

    def apply(self, state: RailsState) -> None:
        state.has_opened = True
        state.stage = state.stage._replace(passes=state.stage.passes + 1)

    def tell(self, state: RailsState) -> str:
        return f"{self.player} passed."


@dataclass(frozen=True)
class RoundBegan(Event, stored_as="18xx.round_began", who="priority"):
    kind: str
    number: int
    part: int
    parts: int
    priority: str
    ending: str = ""

    def apply(self, state: RailsState) -> None:
        state.snapshots += (snapshot_of(state),)
        state.has_opened = True
        state.stage = Round(self.kind, self.number, self.part, self.parts)
        state.company_turn, state.priority, state.ending = Turn(), self.priority, self.ending

    def tell(self, state: RailsState) -> str:
        if self.kind == OVER:
            return f"The game ended: {self.ending}."
        return f"{Round(self.kind, self.number, self.part, self.parts).title} began."


@dataclass(frozen=True)
class CompanyBegan(Event, stored_as="18xx.company_began"):
    company: str

    def apply(self, state: RailsState) -> None:
        company = state.companies.get(self.company)
        had = (bool(company.trains), company.debt) if company else (False, 0)
        state.company_turn = Turn(self.company, state.entry, *had)
        if company and company.may_nationalise:
            _change(state, self.company, may_nationalise=False)
        if state.stage.kind == OPERATING and self.company not in state.stage.operated:
            state.stage = state.stage._replace(operated=(*state.stage.operated, self.company))

    def tell(self, state: RailsState) -> str:
        return f"{self.company}’s turn began." if self.company else "The turn ended."


@dataclass(frozen=True)
class PointsSpent(Event, stored_as="18xx.points_spent"):
    company: str
    points: int

    def apply(self, state: RailsState) -> None:
        _change_turn(state, self.company, points=state.company_turn.points + self.points)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} spent {counted(self.points, 'construction point')}."


@dataclass(frozen=True)
class TokenBought(Event, stored_as="18xx.token_bought"):
    company: str

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, tokens=state.companies[self.company].tokens + 1)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} took a token from its charter."


@dataclass(frozen=True)
class DebtMoved(Event, stored_as="18xx.debt_moved"):
    company: str
    was: int
    debt: int
    is_interest: bool = False

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, debt=self.debt)
        if self.is_interest:
            _change_turn(state, self.company, interest_paid=True)
        elif self.debt > self.was:
            turn = state.company_turn  # a loan for the interest does not end the repaying
            must_repay = turn.must_repay and bool(turn.had_debt) and not turn.interest_paid
            _change_turn(state, self.company, borrowed=True, must_repay=must_repay)

    def tell(self, state: RailsState) -> str:
        debt = state.money(self.debt)
        if self.is_interest and self.debt != self.was:
            return f"Interest raised {self.company}’s debt from {state.money(self.was)} to {debt}."
        return f"{self.company} owes {debt if self.debt else 'nothing'}."


@dataclass(frozen=True)
class Ran(Event, stored_as="18xx.ran", who="holders"):
    company: str
    revenue: int
    how: str
    holders: dict[str, int]

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, last_revenue=self.revenue, last_run=state.entry)
        if self.revenue or state.company_turn.had_trains:
            _change(state, self.company, at_war=False)
        must_repay = bool(self.revenue) or not state.company_turn.borrowed
        _change_turn(state, self.company, ran=True, must_repay=must_repay)

    def tell(self, state: RailsState) -> str:
        if not self.revenue:
            return f"{self.company} earned nothing."
        ways = {"pay": "paid it out", "half": "paid half", "withhold": "withheld it"}
        did = ways.get(self.how, "split it")
        return f"{self.company} ran for {state.money(self.revenue)} and {did}."


@dataclass(frozen=True)
class Dividend(Transfer, stored_as="18xx.dividend"):
    def tell(self, state: GameState) -> str:
        return f"{self.target} got {state.money(self.amount)}."


@dataclass(frozen=True)
class RevenueAmended(Event, stored_as="18xx.revenue_amended"):
    """How format 1 corrected a revenue."""

    entry: int
    was: int
    revenue: int

    def apply(self, state: RailsState) -> None:
        for company in list(state.companies.values()):
            if company.last_run == self.entry:
                _change(state, company.name, last_revenue=self.revenue)

    @property
    def corrects(self) -> int:
        return self.entry

    def tell(self, state: RailsState) -> str:
        now, was = state.money(self.revenue), state.money(self.was)
        return f"Entry {self.entry} was corrected: a revenue of {now}, not {was}."


@dataclass(frozen=True)
class RunReshared(Event, stored_as="18xx.run_reshared", who="holders"):
    run: int
    holders: dict[str, int]

    def apply(self, state: RailsState) -> None:
        """Format 1 noted this for its own later corrections. The money is in other events."""

    @property
    def corrects(self) -> int:
        return self.run


@dataclass(frozen=True)
class TrainMoved(Event, stored_as="18xx.train_moved"):
    train: str
    source: str
    target: str

    def apply(self, state: RailsState) -> None:
        if self.source == BANK:
            state.trains_sold[self.train] = state.trains_sold.get(self.train, 0) + 1
            _change_turn(
                state, self.target, new_trains=(*state.company_turn.new_trains, self.train)
            )
        elif self.source == POOL:
            state.pool_trains = _without(state.pool_trains, self.train)
        else:
            left = _without(state.companies[self.source].trains, self.train)
            _change(state, self.source, trains=left)
        if self.target == POOL:
            state.pool_trains += (self.train,)
        elif self.target != GONE:
            _change(state, self.target, trains=(*state.companies[self.target].trains, self.train))
            _change_turn(state, self.target, must_repay=False)

    def tell(self, state: RailsState) -> str:
        train = a_train(self.train)
        if self.target == GONE:
            whose = {BANK: "was exported", POOL: "left the pool"}.get(self.source)
            return f"{sentence(train)} {whose or f'of {self.source} left the game'}."
        if self.target == POOL:
            return f"{self.source} put {train} in the pool."
        return f"{self.target} bought {train}."


@dataclass(frozen=True)
class TrainTurned(Event, stored_as="18xx.train_turned"):
    """One in the pool shows its other side."""

    was: str
    train: str

    def apply(self, state: RailsState) -> None:
        state.pool_trains = (*_without(state.pool_trains, self.was), self.train)


@dataclass(frozen=True)
class TrainGiven(Event, stored_as="18xx.train_given"):
    """From outside the supply."""

    company: str
    train: str
    may_be_sold: bool

    def apply(self, state: RailsState) -> None:
        had = state.companies[self.company]
        gifts = had.gifts if self.may_be_sold else (*had.gifts, self.train)
        _change(state, self.company, trains=(*had.trains, self.train), gifts=gifts)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} got {a_train(self.train)}."


@dataclass(frozen=True)
class TrainAdded(Event, stored_as="18xx.train_added"):
    train: str

    def apply(self, state: RailsState) -> None:
        state.trains_added[self.train] = state.trains_added.get(self.train, 0) + 1

    def tell(self, state: RailsState) -> str:
        return f"One more {self.train}-train is for sale."


@dataclass(frozen=True)
class TrainsSet(Event, stored_as="18xx.trains_set"):
    company: str
    trains: list[str]

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, trains=tuple(self.trains))

    def tell(self, state: RailsState) -> str:
        return f"{self.company}’s trains are now: {listing(self.trains, 12) or 'none'}."


@dataclass(frozen=True)
class Rusted(Event, stored_as="18xx.rusted"):
    train: str

    def apply(self, state: RailsState) -> None:
        state.pool_trains = tuple(t for t in state.pool_trains if t != self.train)
        for company in list(state.companies.values()):
            _change(state, company.name, trains=tuple(t for t in company.trains if t != self.train))

    def tell(self, state: RailsState) -> str:
        return f"The {self.train}-trains rusted."


@dataclass(frozen=True)
class PhaseBegan(Event, stored_as="18xx.phase_began"):
    phase: str

    def apply(self, state: RailsState) -> None:
        """The phase follows from the trains sold."""

    def tell(self, state: RailsState) -> str:
        return f"Phase {self.phase} began."


@dataclass(frozen=True)
class PrivateMoved(Event, stored_as="18xx.private_moved", who="owner"):
    private: str
    owner: str

    def apply(self, state: RailsState) -> None:
        state.owners[self.private] = self.owner
        _change_turn(state, self.owner, privates_bought=state.company_turn.privates_bought + 1)

    def tell(self, state: RailsState) -> str:
        return f"{self.owner} now owns {self.private}." if self.owner else f"{self.private} closed."


@dataclass(frozen=True)
class BankBroke(Event, stored_as="18xx.bank_broke"):
    broken: bool = True

    def apply(self, state: RailsState) -> None:
        state.bank_broken = self.broken

    def tell(self, state: RailsState) -> str:
        return "The bank is broken!" if self.broken else "The bank is not broken after all."


@dataclass(frozen=True)
class LastSetFixed(Event, stored_as="18xx.last_set_fixed"):
    number: int
    rounds: int

    def apply(self, state: RailsState) -> None:
        state.last_set = self.number, self.rounds

    def tell(self, state: RailsState) -> str:
        return f"The game will end with operating round {self.number}.{self.rounds}."


@dataclass(frozen=True)
class WarBegan(Event, stored_as="18xx.war_began"):
    companies: list[str]

    def apply(self, state: RailsState) -> None:
        for name in self.companies:
            _change(state, name, at_war=True)

    def tell(self, state: RailsState) -> str:
        whose = listing(self.companies, 12) or "nobody"
        return f"War: the poorest train of {whose} earns nothing in its next run."


@dataclass(frozen=True)
class MayNationalise(Event, stored_as="18xx.may_nationalise"):
    company: str

    def apply(self, state: RailsState) -> None:
        _change(state, self.company, may_nationalise=True)

    def tell(self, state: RailsState) -> str:
        return f"{self.company} has no train, and may choose to be nationalised."


@dataclass(frozen=True)
class EmergencyIssued(Event, stored_as="18xx.emergency_issued"):
    company: str

    def apply(self, state: RailsState) -> None:
        _change_turn(state, self.company, emergency_issued=True)


@dataclass(frozen=True)
class Merged(Event, stored_as="18xx.merged"):
    """The new company takes over their trains, tokens and loans."""

    minors: list[str]
    company: str

    def apply(self, state: RailsState) -> None:
        minors = [state.companies[name] for name in self.minors]
        trains = tuple(train for minor in minors for train in minor.trains)
        debt = sum(minor.debt for minor in minors)
        _change(state, self.company, trains=trains, debt=debt, tokens=min(2, len(minors)))
        state.stage = state.stage._replace(merged=self.company)

    def tell(self, state: RailsState) -> str:
        return f"{listing(self.minors, 10)} became {self.company}."

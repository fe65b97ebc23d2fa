"""The figures of the books. Each can be set in a map's `[rules]`, in a box, or at the table."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Literal

from engine.books.options import BOARD_SWITCH, CURRENCY, MONEY, TURNS
from engine.core import names
from engine.core.declared import Ask, field_of
from engine.games.rails18xx.books.market import Market, parse_market
from engine.games.rails18xx.title import (
    CertificateLimit,
    Charter,
    CompanyKind,
    Does,
    Figures,
    Phase,
    PointClass,
    Power,
    Private,
    TrainKind,
)

_money = partial(Ask, heading=MONEY, unset="Not used")
_shares = partial(Ask, heading="Shares")
_selling = partial(Ask, heading="Selling shares")
_dividends = partial(Ask, heading="Dividends")
_privates = partial(Ask, heading="Private companies")
_trains = partial(Ask, heading="Buying trains")
_loans = partial(Ask, heading="Loans")
_building = partial(Ask, heading="Building")
_rounds = partial(Ask, heading="Rounds and the end")
_lists = partial(Ask, heading="Lists")

HalfPay = Literal["shareholders", "company", "exact", "not allowed"]
SellOrder = Literal["any", "before or after buying", "before buying"]
Sellers = Literal["anyone", "its president", "nobody"]
SaleMoves = Literal["each share", "once, for the president"]
TreasuryTrades = Literal["at the price", "a step off", "not allowed"]
PrivateTrades = Literal["any time", "after the first round", "never"]
MustOwn = Literal["with a route", "always", "or is nationalised"]
Helps = Literal["the cheapest", "the next new", "any new", "none"]
Bankruptcy = Literal["ends the game", "the player leaves", "debt"]
BankEnds = Literal["the set", "the round", "never"]
MarketEnds = Literal["the operating round", "any round"]


@dataclass(frozen=True)
class Rules:
    """The defaults are those of 18CH."""

    currency: Annotated[str, CURRENCY] = "CHF"
    bank: Annotated[int, Ask("Size of the bank", heading=MONEY)] = 12_000
    bank_by_players: Annotated[Figures, _money("Or for 2, 3… players")] = ()
    cash_by_players: Annotated[Figures, _money("Cash each for 2, 3… players")] = ()
    shared_cash: Annotated[int, _money("Cash to divide among the players")] = 0
    start_cash: Annotated[int, _money("Fixed cash at the start")] = 0

    float_percent: Annotated[int, _shares("A company floats at", 10, 100, unit="%")] = 60
    capital: Annotated[Literal["full", "as sold"], _shares("A company’s capital")] = "full"
    hold_percent: Annotated[int, _shares("A player may hold", 20, 100, unit="%")] = 60
    pool_percent: Annotated[int, _shares("The pool may hold", high=100, unit="%")] = 50
    certificate_limits: Annotated[Figures, _shares("Certificates for 2, 3… players")] = ()
    issues: Annotated[TreasuryTrades, _shares("Shares are issued")] = "at the price"
    redemptions: Annotated[TreasuryTrades, _shares("Shares are redeemed")] = "at the price"
    merger_pars: Annotated[Figures, _shares("Lowest and highest par of a merger")] = ()
    brown_from_offering: Annotated[bool, _shares("Several new brown shares in a turn")] = True

    sell_order: Annotated[SellOrder, _selling("In a turn")] = "any"
    unoperated_sales: Annotated[Sellers, _selling("Before the company has operated")] = "anyone"
    sale_moves: Annotated[SaleMoves, _selling("The price falls")] = "each share"
    first_round_sales: Annotated[bool, _selling("Sales in the first stock round")] = True
    block_sales: Annotated[bool, _selling("One sale of a company in a turn")] = False
    pool_falls: Annotated[bool, _selling("Shares left in the pool lower the price")] = False

    half_pay: Annotated[HalfPay, _dividends("Half pay rounds in favour of")] = "shareholders"
    rises_at: Annotated[Figures, _dividends("A step up for each, in % of the price")] = ()
    last_rise_from: Annotated[int, _dividends("The last step only from a price of")] = 0
    falls_below: Annotated[int, _dividends("A step down below", high=100, unit="%")] = 0
    half_pay_moves: Annotated[bool, _dividends("Half pay moves the price right")] = False
    pool_pays: Annotated[bool, _dividends("Shares in the pool pay the company")] = True
    offering_pays: Annotated[bool, _dividends("New shares pay the company")] = False

    private_prices: Annotated[Figures, _privates("A company pays from and to, in %")] = ()
    privates_from_phase: Annotated[str, _privates("Companies buy them from phase")] = ""
    early_privates: Annotated[int, _privates("Bought early, at most", unset="Any")] = 0
    private_trades: Annotated[PrivateTrades, _privates("Players trade them")] = "any time"
    lot_sizes: Annotated[Figures, _privates("Drawn from each lot, for 2, 3… players")] = ()
    own_privates_only: Annotated[bool, _privates("Only from its president")] = False
    unsold_privates_leave: Annotated[bool, _privates("Unsold ones leave the game")] = False

    must_own_train: Annotated[MustOwn, _trains("A company must own one")] = "with a route"
    president_helps: Annotated[Helps, _trains("Its president helps with")] = "the cheapest"
    top_up_fee: Annotated[int, _trains("Fee for help with a further one", unset="No help")] = 0
    bankruptcy: Annotated[Bankruptcy, _trains("If the president cannot")] = "ends the game"
    debt_fee: Annotated[int, _trains("Fee for a player’s debt")] = 0
    debt_percent: Annotated[int, _trains("Interest on it", high=1000, unit="%")] = 0
    helps_with_used: Annotated[bool, _trains("Help with another company’s train")] = True
    presidencies_stay: Annotated[bool, _trains("Forced sales change no presidency")] = False
    forced_oversell: Annotated[bool, _trains("They may raise more than is needed")] = False
    any_trade_in: Annotated[bool, _trains("Any train may be traded in")] = True
    discards_leave: Annotated[bool, _trains("Discarded trains leave the game")] = False
    one_of_a_kind: Annotated[bool, _trains("One new train of a kind in a turn")] = False

    loan_track: Annotated[Figures, _loans("Loan track")] = (
        *(0, 100, 110, 120, 135, 150, 165, 180, 200, 220, 245, 270, 300),
        *(330, 365, 400, 440, 485, 535, 590, 650, 715, 790, 870, 960, 1050),
    )
    loan_size: Annotated[int, _loans("Or fixed loans of", unset="Not used")] = 0
    loan_interest: Annotated[int, _loans("Interest on each, also when it is taken")] = 0

    cheap_point: Annotated[int, _building("Price of a cheap point")] = 60
    dear_point: Annotated[int, _building("Price of a dear point")] = 120
    tile_points: Annotated[Figures, _building("Points for a tile, beige to grey", high=1000)] = (
        *(1, 1, 1),
        *(2, 3, 4),
    )
    one_tile_a_turn: Annotated[bool, _building("One tile a turn, and no points")] = False
    terrain_in_cash: Annotated[bool, _building("Terrain is paid in cash")] = False
    upgrade_without_new_track: Annotated[bool, _building("Upgrades need no new track")] = False
    one_token_a_turn: Annotated[bool, _building("One token a turn")] = True

    bank_ends: Annotated[BankEnds, _rounds("A broken bank ends it with")] = "the set"
    market_ends: Annotated[MarketEnds, _rounds("An end square, with")] = "the operating round"
    last_round: Annotated[str, _rounds("The last round", unset="As in OR 5.2")] = ""
    cheapest_first: Annotated[bool, _rounds("Cheapest first in the first round")] = False

    market: Annotated[tuple[str, ...], _lists("Stock market, row by row")] = ()
    companies: Annotated[tuple[Charter, ...], _lists("Companies")] = ()
    kinds: Annotated[tuple[CompanyKind, ...], _lists("Kinds of company")] = ()
    classes: Annotated[tuple[PointClass, ...], _lists("Classes")] = (
        PointClass("S", 1, 1, 1),
        PointClass("SBB", 4, 6, 6),
    )
    trains: Annotated[tuple[TrainKind, ...], _lists("Trains")] = ()
    phases: Annotated[tuple[Phase, ...], _lists("Phases")] = ()
    privates: Annotated[tuple[Private, ...], _lists("Private companies")] = ()
    powers: Annotated[tuple[Power, ...], _lists("Powers of privates")] = ()
    lower_limits: Annotated[tuple[CertificateLimit, ...], _shares("Lower certificate limits")] = ()

    turns: Annotated[bool, TURNS] = True
    board: Annotated[bool, Ask("Tiles and tokens on the board", heading=BOARD_SWITCH)] = False
    best_run: Annotated[bool, Ask("Find the best run", heading=BOARD_SWITCH)] = False

    @cached_property
    def stock_market(self) -> Market:
        return parse_market(self.market)

    @cached_property
    def charters(self) -> dict[str, Charter]:
        return {charter.name: charter for charter in self.companies}

    @cached_property
    def point_classes(self) -> dict[str, PointClass]:
        return {each.name: each for each in self.classes}

    @cached_property
    def private_named(self) -> dict[str, Private]:
        return {private.name: private for private in self.privates}

    @cached_property
    def train_kinds(self) -> dict[str, TrainKind]:
        return {kind.name: kind for kind in self.trains}

    @cached_property
    def _fronts(self) -> dict[str, TrainKind]:
        by_name = {names.fold(kind.name): kind for kind in self.trains}
        return {name: by_name.get(names.fold(kind.side_of), kind) for name, kind in by_name.items()}

    def front_of(self, train: str) -> TrainKind:
        """The record that holds a train's supply and fate, whichever side it shows."""
        return self._fronts.get(names.fold(train)) or TrainKind(train)

    @cached_property
    def _kinds(self) -> dict[str, CompanyKind]:
        return {
            names.fold(kind.name): replace(
                kind,
                float_percent=kind.float_percent or self.float_percent,
                hold_percent=kind.hold_percent or self.hold_percent,
                capital=self.capital if kind.capital == "usual" else kind.capital,
            )
            for kind in (CompanyKind(""), *self.kinds)
        }

    def kind_named(self, name: str) -> CompanyKind:
        """With the usual figures filled in."""
        return self._kinds.get(names.fold(name), self._kinds[""])

    def power(self, private: str, *does: Does) -> Power | None:
        for power in self.powers:
            if power.does in does and names.fold(power.private) == names.fold(private):
                return power
        return None


MARKET, LOAN_TRACK = field_of(Rules, "market"), field_of(Rules, "loan_track")
USUAL_CLASSES = field_of(Rules, "classes").default

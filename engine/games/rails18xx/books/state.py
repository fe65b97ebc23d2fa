"""What an 18xx game keeps beside cash, and what can be read from it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.books.actions import Refusal
from engine.books.ledger import BANK
from engine.books.state import GameState, TurnId
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import MAX_AMOUNT
from engine.games.rails18xx.books.market import Market, Spot, Square
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.position import Hex
from engine.games.rails18xx.title import TILE_COLORS, CompanyKind, Phase, Private, by_players

OFFERING, POOL, TREASURY = "<offering>", "<pool>", "<treasury>"
PILES = {OFFERING: "the initial offering", POOL: "the pool", TREASURY: "the treasury"}
GONE = "<gone>"
"""Where a train goes that leaves the game."""
STOCK, OPERATING, MERGER, OVER = "stock", "operating", "merger", "over"


class Company(NamedTuple):
    name: str
    class_name: str
    shares: Mapping[str, int]
    """By player or pile."""
    kind: str = ""
    president: str = ""
    par: int = 0
    price: int = 0
    spot: Spot | None = None
    arrived: int = 0
    """Of markers on one square, the first to arrive is on top."""
    floated: bool = False
    debt: int = 0
    trains: tuple[str, ...] = ()
    gifts: tuple[str, ...] = ()
    """Those of its trains that cannot be sold."""
    tokens: int = 1
    """How many are placed, counting the one at home."""
    last_revenue: int = 0
    last_run: int = 0
    """The entry of that revenue. 0 until it has operated."""
    at_war: bool = False
    may_nationalise: bool = False

    def held(self, holder: str) -> int:
        return self.shares.get(holder, 0)

    @property
    def size(self) -> int:
        return sum(self.shares.values())

    def percent(self, count: int) -> str:
        return f"{100 * count / (self.size or 1):.3g}%"


class Turn(NamedTuple):
    company: str = ""
    began: int = 0
    """The entry that began it."""
    had_trains: bool = False
    had_debt: int = 0
    points: int = 0
    interest_paid: bool = False
    borrowed: bool = False
    ran: bool = False
    must_repay: bool = False
    """From its run until it goes on to trains, where loans are fixed."""
    new_trains: tuple[str, ...] = ()
    """Those that it has bought from the bank."""
    sold: tuple[str, ...] = ()
    """The companies that its president has sold."""
    privates_bought: int = 0
    emergency_issued: bool = False


class Deal(NamedTuple):
    company: str
    is_sale: bool


def place_in_game(round_name: str) -> tuple[int, ...]:
    """For putting "SR 2", "OR 2.1" and "MR 2.1" in order. The end comes after all."""
    place = tuple(map(int, re.findall(r"\d+", round_name))) or (MAX_AMOUNT,)
    return (*place, 1) if round_name.startswith("MR") else place


class Round(NamedTuple):
    kind: str = STOCK
    number: int = 1
    part: int = 0
    parts: int = 0
    operated: tuple[str, ...] = ()
    passes: int = 0
    last_trader: str = ""
    traded_at: int = -1
    deals: tuple[Deal, ...] = ()
    """Those of the last trader's turn."""
    sold: tuple[tuple[str, str], ...] = ()
    """Players, and the companies that they may not buy again in this round."""
    sales: tuple[tuple[int, str, str], ...] = ()
    """The entry, seller and company of each sale."""
    merged: str = ""
    """The company that a merger has just made, whose shares are on sale."""

    @property
    def short(self) -> str:
        if self.kind in (OPERATING, MERGER):
            return f"{self.kind[0].upper()}R {self.number}.{self.part}"
        return f"SR {self.number}" if self.kind == STOCK else "End"

    @property
    def title(self) -> str:
        if self.kind == OVER:
            return "The game is over"
        return f"{self.kind.capitalize()} round {self.short[3:]}"

    def deals_of(self, player: str) -> tuple[Deal, ...]:
        """In the turn that they are having, or have only just had."""
        return self.deals if self.last_trader == player and not self.passes else ()


class Snapshot(NamedTuple):
    """How things stood when a round ended."""

    round: str
    worth: Mapping[str, int]
    prices: Mapping[str, int]
    revenues: Mapping[str, int]


@dataclass(frozen=True)
class Built:
    """What is on the app's board."""

    hexes: Mapping[Cell, Hex] = field(default_factory=dict)
    tile_turn: int = -1
    token_turn: int = -1
    """The entries that began the turns in which a tile, and a token, were last put down."""
    boards: dict[object, Map] = field(default_factory=dict, init=False, compare=False)
    """The maps made from this, kept so that all that is derived from them is kept too."""


@dataclass
class RailsState(GameState):
    rules: Rules
    companies: dict[str, Company] = field(default_factory=dict)
    """Those that are in the game, started or not."""
    company_turn: Turn = field(default_factory=Turn)
    stage: Round = field(default_factory=Round)
    priority: str = ""
    has_opened: bool = False
    trains_sold: dict[str, int] = field(default_factory=dict)
    trains_added: dict[str, int] = field(default_factory=dict)
    pool_trains: tuple[str, ...] = ()
    owners: dict[str, str] = field(default_factory=dict)
    """Of the private companies that have been sold. A closed one has an empty owner."""
    drawn: dict[str, str] = field(default_factory=dict)
    """For a private whose power names several companies, the one that it is in this game."""
    price_moves: int = 0
    bank_broken: bool = False
    top_reached: str = ""
    """The first company to reach an end square."""
    last_set: tuple[int, int] | None = None
    """The number of the last set of operating rounds, and how many it has."""
    ending: str = ""
    snapshots: tuple[Snapshot, ...] = ()
    built: Built = field(default_factory=Built)

    @property
    def acting(self) -> str:
        if company := self.operating:
            return company.president
        return super().acting if self.stage.kind == STOCK else ""

    @property
    def turn_id(self) -> TurnId:
        player = self.turn if self.follows_turns and self.stage.kind == STOCK else ""
        return TurnId(self.stage.short, self.company_turn.company or player)

    def known(self, refers: str) -> Collection[str]:
        return self.rules.private_named if refers == "privates" else super().known(refers)

    def manager_of(self, account: str) -> str:
        company = self.companies.get(account)
        return company.president if company else super().manager_of(account)

    @property
    def operating(self) -> Company | None:
        return self.companies.get(self.company_turn.company)

    @property
    def is_opening(self) -> bool:
        """While the privates are first sold."""
        return not self.has_opened and not all(each.sold_later for each in self.rules.privates)

    @property
    def market(self) -> Market:
        return self.rules.stock_market

    @property
    def uses_board(self) -> bool:
        return self.rules.board and self.has_board

    def kind_of(self, company: Company) -> CompanyKind:
        return self.rules.kind_named(company.kind)

    def sold(self, train: str) -> int:
        """How many have left the bank, on either side."""
        front_of = self.rules.front_of
        name = front_of(train).name
        return sum(count for each, count in self.trains_sold.items() if front_of(each).name == name)

    def has_come(self, train: str) -> bool:
        return bool(train and self.sold(train))

    def has_reached(self, round_name: str) -> bool:
        return bool(round_name) and place_in_game(self.stage.short) >= place_in_game(round_name)

    @property
    def phase(self) -> Phase | None:
        """The last one that has begun. None if the game lists no phases."""
        for phase in reversed(self.rules.phases):
            is_bought = self.has_come(phase.train) or self.has_come(phase.or_train)
            if is_bought or self.has_reached(phase.round):
                return phase
        return next(iter(self.rules.phases), None)

    def is_in_phase(self, name: str) -> bool:
        """Or in a later one."""
        phases = self.rules.phases
        so_far = phases[: phases.index(now) + 1] if (now := self.phase) else ()
        return bool(names.find_exactly(name, [phase.name for phase in so_far]))


def known_name(noun: str, name: str, known: Collection[str]) -> str:
    if found := names.find(name, known):
        return found
    advice = names.hint(name, known) if known else "This game has none yet."
    raise Impossible(f'There is no {noun} called "{names.shorten(name)}". {advice}')


def company_named(state: RailsState, name: str) -> Company:
    """With no name, the one in turn."""
    if not name and not state.operating:
        raise Impossible('No company is operating. Name one with "company".')
    name = known_name("company", name or state.company_turn.company, state.company_colors)
    if name not in state.companies:
        raise Impossible(f"{name} is out of the game.")
    return state.companies[name]


def out_of_turn(state: RailsState, company: str) -> list[Refusal]:
    now = state.company_turn.company
    if now == company:
        return []
    whose = f"{now} is operating" if now else "No company is operating"
    return [Refusal("turn", f"{whose}. Start {company}’s turn first.")]


def turn_of(state: RailsState, company: str) -> Turn:
    """A company that is forced to act out of turn has done nothing so far."""
    turn = state.company_turn
    return turn if turn.company == company else Turn(company)


def square_of(state: RailsState, company: Company) -> Square:
    return state.market.at(company.spot) or Square(company.price)


def price_after(state: RailsState, company: Company, way: str, steps: int = 1) -> int:
    market, spot = state.market, company.spot
    if not spot or not market.at(spot):
        return company.price
    for _ in range(steps):
        spot = market.moved(spot, way)
    return (market.at(spot) or Square(company.price)).price


def bank_size(rules: Rules, players: int) -> int:
    return by_players(rules.bank_by_players, players, rules.bank)


def bank_cash(state: RailsState) -> int:
    return bank_size(state.rules, len(state.players)) + state.cash(BANK)


def by_price(state: RailsState) -> list[Company]:
    """Dearest first; then the furthest right, the highest, and the first to arrive."""

    def rank(company: Company) -> tuple[int, ...]:
        row, column = company.spot or (0, 0)
        return -company.price, -column, row, company.arrived

    return sorted(state.companies.values(), key=rank)


def operating_order(state: RailsState) -> list[str]:
    """Those that have operated in this round, then the rest as prices stand, minors first."""
    done = [name for name in state.stage.operated if name in state.companies]
    rest = [company for company in by_price(state) if company.floated and company.name not in done]
    if state.rules.cheapest_first and state.stage.short in ("SR 1", "OR 1.1"):
        rest.sort(key=lambda company: company.price)
    rest.sort(key=lambda company: not state.kind_of(company).minor)
    return [*done, *(company.name for company in rest)]


def phase_color(state: RailsState) -> str:
    """The latest colour of tile that may be laid. With no phases, any."""
    return phase.color if (phase := state.phase) else TILE_COLORS[-1]


def privates_of(state: RailsState, owner: str) -> list[Private]:
    return [each for each in state.rules.privates if state.owners.get(each.name) == owner]


def loan_count(state: RailsState, company: Company) -> int:
    return company.debt // state.rules.loan_size if state.rules.loan_size else 0


def _stake(state: RailsState, company: Company, held: int) -> int:
    """A fixed loan lowers the price by a step at the end. A track's debt is shared out."""
    if state.rules.loan_size:
        return held * price_after(state, company, "left", loan_count(state, company))
    return held * company.price - held * company.debt // company.size


def holdings_worth(state: RailsState, player: str) -> int:
    return sum(_stake(state, c, held) for c in state.companies.values() if (held := c.held(player)))


def net_worth(state: RailsState, player: str) -> int:
    privates = sum(private.price for private in privates_of(state, player))
    return state.cash(player) + holdings_worth(state, player) + privates


def standings(state: RailsState) -> list[tuple[str, int]]:
    return sorted(((name, net_worth(state, name)) for name in state.seats), key=lambda s: -s[1])


def snapshot_of(state: RailsState) -> Snapshot:
    companies = state.companies.values()
    return Snapshot(
        state.stage.short,
        {player: net_worth(state, player) for player in state.seats},
        {c.name: c.price for c in companies if c.price},
        {c.name: c.last_revenue for c in companies if c.name in state.stage.operated},
    )


def seats_after(state: RailsState, player: str) -> list[str]:
    """Clockwise, ending with the player, who may have left."""
    order = state.seats if player in state.seats else list(state.players)
    start = order.index(player) + 1 if player in order else 0
    return [name for name in order[start:] + order[:start] if name in state.seats]

"""What an 18xx game keeps beside cash, and what can be read from it."""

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
from engine.games.rails18xx import lists
from engine.games.rails18xx.books.market import Market, Spot, Square
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.position import Hex

SHARES = 10
PRESIDENTS_SHARES = 2
OFFERING, POOL, TREASURY = "<offering>", "<pool>", "<treasury>"
PILES = {OFFERING: "the initial offering", POOL: "the pool", TREASURY: "the treasury"}
STOCK, OPERATING, OVER = "stock", "operating", "over"


class Company(NamedTuple):
    name: str
    class_name: str
    shares: Mapping[str, int]
    """By player or pile."""
    president: str = ""
    par: int = 0
    price: int = 0
    spot: Spot | None = None
    arrived: int = 0
    """Of markers on one square, the first to arrive is on top."""
    floated: bool = False
    debt: int = 0
    trains: tuple[str, ...] = ()
    tokens: int = 1
    """How many are placed, counting the one at home."""
    last_revenue: int = 0
    last_run: int = 0
    """The entry of that revenue."""

    def held(self, holder: str) -> int:
        return self.shares.get(holder, 0)


class Turn(NamedTuple):
    company: str = ""
    began: int = 0
    """The entry that began it."""
    had_trains: bool = False
    points: int = 0
    interest_paid: bool = False
    borrowed: bool = False
    ran: bool = False


class Round(NamedTuple):
    kind: str = STOCK
    number: int = 1
    part: int = 0
    parts: int = 0
    operated: tuple[str, ...] = ()
    passes: int = 0
    last_trader: str = ""
    traded_at: int = -1
    sold: tuple[tuple[str, str], ...] = ()
    """Players, and the companies that they may not buy again in this round."""
    sales: tuple[tuple[int, str, str], ...] = ()
    """The entry, seller and company of each sale."""

    @property
    def short(self) -> str:
        return {STOCK: f"SR {self.number}", OPERATING: f"OR {self.number}.{self.part}"}.get(
            self.kind, "End"
        )

    @property
    def title(self) -> str:
        if self.kind == OPERATING:
            return f"Operating round {self.number}.{self.part}"
        return f"Stock round {self.number}" if self.kind == STOCK else "The game is over"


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
    company_turn: Turn = field(default_factory=Turn)
    stage: Round = field(default_factory=Round)
    priority: str = ""
    trains_sold: dict[str, int] = field(default_factory=dict)
    pool_trains: tuple[str, ...] = ()
    owners: dict[str, str] = field(default_factory=dict)
    """Of the private companies that have been sold. A closed one has an empty owner."""
    price_moves: int = 0
    bank_broken: bool = False
    ending: str = ""
    snapshots: tuple[Snapshot, ...] = ()
    built: Built = field(default_factory=Built)

    @property
    def acting(self) -> str:
        if company := self.operating:
            return company.president
        return "" if self.stage.kind == OVER else super().acting

    @property
    def turn_id(self) -> TurnId:
        player = self.turn if self.follows_turns and self.stage.kind == STOCK else ""
        return TurnId(self.stage.short, self.company_turn.company or player)

    def manager_of(self, account: str) -> str:
        company = self.companies.get(account)
        return company.president if company else super().manager_of(account)

    @property
    def operating(self) -> Company | None:
        return self.companies.get(self.company_turn.company)

    @property
    def market(self) -> Market:
        return self.rules.stock_market

    @property
    def phase(self) -> lists.Phase | None:
        """The last one whose train has been bought. None if the game lists no phases."""
        phases = self.rules.phases
        begun = [phase for phase in phases if names.find(phase.train, self.trains_sold)]
        return begun[-1] if begun else next(iter(phases), None)

    @property
    def uses_board(self) -> bool:
        return self.rules.board and self.has_board


def known_name(noun: str, name: str, known: Collection[str]) -> str:
    if found := names.find(name, known):
        return found
    advice = names.hint(name, known) if known else "This game has none yet."
    raise Impossible(f'There is no {noun} called "{names.shorten(name)}". {advice}')


def company_named(state: RailsState, name: str) -> Company:
    """With no name, the one in turn."""
    companies = state.companies
    if not name and not state.company_turn.company:
        raise Impossible('No company is operating. Name one with "company".')
    return companies[known_name("company", name or state.company_turn.company, companies)]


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


def bank_cash(state: RailsState) -> int:
    return state.rules.bank + state.cash(BANK)


def by_price(state: RailsState) -> list[Company]:
    """Dearest first; then the furthest right, the highest, and the first to arrive."""

    def rank(company: Company) -> tuple[int, ...]:
        row, column = company.spot or (0, 0)
        return -company.price, -column, row, company.arrived

    return sorted(state.companies.values(), key=rank)


def operating_order(state: RailsState) -> list[str]:
    """Those that have operated in this round, then the rest as prices stand."""
    done = state.stage.operated
    return [*done, *(c.name for c in by_price(state) if c.floated and c.name not in done)]


def phase_color(state: RailsState) -> str:
    """The latest colour of tile that may be laid. With no phases, any."""
    phase = state.phase
    return str(phase.color) if phase else lists.TILE_COLORS[-1]


def privates_of(state: RailsState, owner: str) -> list[lists.Private]:
    return [each for each in state.rules.privates if state.owners.get(each.name) == owner]


def holdings_worth(state: RailsState, player: str) -> int:
    """Each share is worth its price, less a tenth of the company's debt."""
    companies = state.companies.values()
    return sum(c.held(player) * c.price - c.held(player) * c.debt // SHARES for c in companies)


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
    """Clockwise, ending with the player."""
    start = state.seats.index(player) + 1 if player in state.seats else 0
    return state.seats[start:] + state.seats[:start]

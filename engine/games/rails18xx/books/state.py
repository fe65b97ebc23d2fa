"""What an 18xx game keeps beside cash, and what can be read from it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.books.ledger import BANK
from engine.books.ruleset import Refusal
from engine.books.state import Table, copied
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.rails18xx import lists
from engine.games.rails18xx.books.market import Market, Spot, Square, parse_market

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


@dataclass
class State:
    companies: dict[str, Company] = field(default_factory=dict)
    turn: Turn = field(default_factory=Turn)
    round: Round = field(default_factory=Round)
    priority: str = ""
    trains_sold: dict[str, int] = field(default_factory=dict)
    pool_trains: tuple[str, ...] = ()
    owners: dict[str, str] = field(default_factory=dict)
    """Of the private companies that have been sold. A closed one has an empty owner."""
    price_moves: int = 0
    bank_broken: bool = False
    ending: str = ""
    snapshots: tuple[Snapshot, ...] = ()

    def __copy__(self) -> "State":
        return State(**copied(vars(self)))


def state_of(table: Table) -> State:
    return table.state("18xx", State)


def known_name(noun: str, name: str, known: Collection[str]) -> str:
    if found := names.find(name, known):
        return found
    advice = names.hint(name, known) if known else "This game has none yet."
    raise Impossible(f'There is no {noun} called "{names.shorten(name)}". {advice}')


def listed(table: Table, key: str) -> dict[str, Values]:
    """The records of one of the lists by name, each with every field."""
    usual = {f.key: f.default for kind in lists.LISTS if kind.name == key for f in kind.fields}
    return {record["name"]: usual | record for record in table.options[key]}


def company_named(table: Table, name: str) -> Company:
    """With no name, the one in turn."""
    companies = state_of(table).companies
    if not name and not state_of(table).turn.company:
        raise Impossible('No company is operating. Name one with "company".')
    return companies[known_name("company", name or state_of(table).turn.company, companies)]


def company_in_turn(table: Table) -> Company | None:
    state = state_of(table)
    return state.companies.get(state.turn.company)


def out_of_turn(table: Table, company: str) -> list[Refusal]:
    now = state_of(table).turn.company
    if now == company:
        return []
    whose = f"{now} is operating" if now else "No company is operating"
    return [Refusal("turn", f"{whose}. Start {company}’s turn first.")]


def turn_of(table: Table, company: str) -> Turn:
    """A company that is forced to act out of turn has done nothing so far."""
    turn = state_of(table).turn
    return turn if turn.company == company else Turn(company)


def market_of(table: Table) -> Market:
    return parse_market(table.options["market"])


def square_of(table: Table, company: Company) -> Square:
    return market_of(table).at(company.spot) or Square(company.price)


def bank_cash(table: Table) -> int:
    return int(table.options["bank"]) + table.cash(BANK)


def by_price(table: Table) -> list[Company]:
    """Dearest first; then the furthest right, the highest, and the first to arrive."""

    def rank(company: Company) -> tuple[int, ...]:
        row, column = company.spot or (0, 0)
        return -company.price, -column, row, company.arrived

    return sorted(state_of(table).companies.values(), key=rank)


def operating_order(table: Table) -> list[str]:
    """Those that have operated in this round, then the rest as prices stand."""
    done = state_of(table).round.operated
    return [*done, *(c.name for c in by_price(table) if c.floated and c.name not in done)]


def phase_of(table: Table) -> Values | None:
    """The last one whose train has been bought. None if the game lists no phases."""
    phases = list(listed(table, "phases").values())
    sold = state_of(table).trains_sold
    begun = [phase for phase in phases if names.find(phase["train"], sold)]
    return begun[-1] if begun else next(iter(phases), None)


def phase_color(table: Table) -> str:
    """The latest colour of tile that may be laid. With no phases, any."""
    phase = phase_of(table)
    return str(phase["color"]) if phase else lists.TILE_COLORS[-1]


def privates_of(table: Table, owner: str) -> list[Values]:
    owners = state_of(table).owners
    return [p for name, p in listed(table, "privates").items() if owners.get(name) == owner]


def holdings_worth(table: Table, player: str) -> int:
    """Each share is worth its price, less a tenth of the company's debt."""
    companies = state_of(table).companies.values()
    return sum(c.held(player) * c.price - c.held(player) * c.debt // SHARES for c in companies)


def net_worth(table: Table, player: str) -> int:
    privates: int = sum(private["price"] for private in privates_of(table, player))
    return table.cash(player) + holdings_worth(table, player) + privates


def standings(table: Table) -> list[tuple[str, int]]:
    return sorted(((name, net_worth(table, name)) for name in table.seats), key=lambda s: -s[1])


def snapshot_of(table: Table) -> Snapshot:
    state = state_of(table)
    companies = state.companies.values()
    return Snapshot(
        state.round.short,
        {player: net_worth(table, player) for player in table.seats},
        {c.name: c.price for c in companies if c.price},
        {c.name: c.last_revenue for c in companies if c.name in state.round.operated},
    )


def seats_after(table: Table, player: str) -> list[str]:
    """Clockwise, ending with the player."""
    start = table.seats.index(player) + 1 if player in table.seats else 0
    return table.seats[start:] + table.seats[:start]

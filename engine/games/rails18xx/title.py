"""The records that make a title: its companies, trains, phases and privates."""

from dataclasses import dataclass
from typing import Annotated, Literal

from engine.board.hexes import Cell
from engine.core.declared import Ask

TILE_COLORS = ("beige", "yellow", "green", "blue", "brown", "gray")
ANY_TOWNS = 99
"""As the `towns` of a train: more than any route has."""
ANY_DISTANCE = 1000
"""As its `stops`, likewise."""
Name = Annotated[str, Ask("Name")]
Figures = tuple[int, ...]
Names = tuple[str, ...]


def by_players(figures: Figures, players: int, usual: int = 0) -> int:
    """From figures for two players, three and so on. The last serves for any more."""
    return figures[min(max(players - 2, 0), len(figures) - 1)] if figures else usual


@dataclass(frozen=True)
class Charter:
    name: Name
    title: Annotated[str, Ask("Full name")] = ""
    class_: Annotated[str, Ask("Class", refers="classes")] = ""
    color: Annotated[str, Ask("Colour", type="color")] = ""
    home: Annotated[Cell | None, Ask("Home")] = None
    city: Annotated[int, Ask("City in that hex, from 0", high=20)] = 0
    tokens: Annotated[Figures, Ask("Token prices")] = (0, 40, 100)
    kind: Annotated[str, Ask("Kind", refers="kinds")] = ""
    lot: Annotated[str, Ask("Drawn from the lot")] = ""
    token_price_per: Annotated[Literal["token", "hex", "province"], Ask("Token price per")] = (
        "token"
    )
    second_home: Annotated[Cell | None, Ask("A slot is kept for it in")] = None
    second_city: Annotated[int, Ask("City in that hex, from 0", high=20)] = 0


@dataclass(frozen=True)
class CompanyKind:
    name: Name
    shares: Annotated[int, Ask("Shares", high=100)] = 10
    presidents_shares: Annotated[int, Ask("In the president’s certificate", high=100)] = 2
    float_percent: Annotated[int, Ask("Floats at", high=100, unit="%", unset="Usual")] = 0
    hold_percent: Annotated[int, Ask("A player may hold", high=100, unit="%", unset="Usual")] = 0
    capital: Annotated[Literal["usual", "full", "as sold"], Ask("Capital")] = "usual"
    bonus_shares: Annotated[int, Ask("Pars from the bank at its start", high=100)] = 0
    minor: Annotated[bool, Ask("Minor")] = False
    """It operates first, and splits its revenue with its owner."""
    lowest_bid: Annotated[int, Ask("Started by auction, from", unset="No")] = 0
    from_phase: Annotated[str, Ask("Started from phase", refers="phases")] = ""
    before_phase: Annotated[str, Ask("And before phase", refers="phases")] = ""
    loans: Annotated[int, Ask("Most fixed loans", high=100)] = 0
    becomes: Annotated[str, Ask("Converts or merges into", refers="kinds")] = ""


@dataclass(frozen=True)
class PointClass:
    name: Name
    free: Annotated[int, Ask("Free points", high=1000)] = 1
    cheap: Annotated[int, Ask("Cheap points", high=1000)] = 0
    dear: Annotated[int, Ask("Dear points", high=1000)] = 0


@dataclass(frozen=True)
class TrainKind:
    """With no `stops` or `hexes`, the name tells the stops. With no `count`, there is no end."""

    name: Name
    stops: Annotated[int, Ask("Stops", high=1000)] = 0
    skip: Annotated[Literal["none", "towns", "any"], Ask("May skip")] = "none"
    multiplier: Annotated[int, Ask("Multiplier", low=1, high=100)] = 1
    price: Annotated[int, Ask("Price")] = 0
    count: Annotated[int, Ask("Count", high=1000)] = 0
    rusts_on: Annotated[str, Ask("Rusts on", refers="trains")] = ""
    available_on: Annotated[str, Ask("On sale early, after train", refers="trains")] = ""
    counts: Annotated[Figures, Ask("Count for 2, 3… players", high=1000)] = ()
    obsolete_on: Annotated[str, Ask("Obsolete on", refers="trains")] = ""
    side_of: Annotated[str, Ask("The other side of", refers="trains")] = ""
    """It then shares that train's supply and fate, and has only its own price and run."""
    trade_ins: Annotated[Names, Ask("Takes in trade", refers="trains")] = ()
    trade_in_values: Annotated[Figures, Ask("Their values")] = ()
    rusts_after: Annotated[str, Ask("Rusts after round")] = ""
    scrap_value: Annotated[int, Ask("Scrap value")] = 0
    exported: Annotated[bool, Ask("May be exported")] = True
    towns: Annotated[int, Ask("Further stops, for towns", high=1000)] = 0
    visits: Annotated[int, Ask("Stops and skipped ones, at most", high=1000, unset="Any")] = 0
    hexes: Annotated[int, Ask("Hex sides crossed, at most", high=1000, unset="Any")] = 0
    gauge: Annotated[Literal["any", "broad", "narrow"], Ask("Gauge")] = "any"
    multiplies_towns: Annotated[bool, Ask("The multiplier counts for towns")] = True
    reserved: Annotated[bool, Ask("Not sold by the bank")] = False
    car: Annotated[bool, Ask("A car, which runs no route")] = False


PHASE_EVENTS = ("war", "nationalise trainless", "nationalise minors", "bank buys privates")


@dataclass(frozen=True)
class Phase:
    name: Name
    train: Annotated[str, Ask("Begins with train", refers="trains")] = ""
    color: Annotated[str, Ask("Latest tiles", choices=TILE_COLORS)] = "yellow"
    train_limit: Annotated[int, Ask("Train limit", high=100)] = 4
    rounds: Annotated[int, Ask("Operating rounds", low=1, high=10)] = 1
    or_train: Annotated[str, Ask("Or with train", refers="trains")] = ""
    round: Annotated[str, Ask("Or with round")] = ""
    minor_train_limit: Annotated[int, Ask("For a minor", high=100, unset="The same")] = 0
    bank_trains: Annotated[int, Ask("From the bank in a turn", high=100, unset="Any")] = 0
    mergers: Annotated[bool, Ask("Merger rounds")] = False
    export: Annotated[Literal["never", "each round", "each set"], Ask("Export")] = "never"
    events: Annotated[Names, Ask("Events")] = ()
    """Of `PHASE_EVENTS`."""
    last_rounds: Annotated[int, Ask("Rounds of one last set", high=10, unset="No")] = 0


@dataclass(frozen=True)
class Private:
    name: Name
    price: Annotated[int, Ask("Price")] = 0
    income: Annotated[int, Ask("Income")] = 0
    closes_on: Annotated[str, Ask("Closes on train", refers="trains")] = ""
    text: Annotated[str, Ask("Text on its card")] = ""
    opening_price: Annotated[int, Ask("Price at the opening", unset="The same")] = 0
    min_players: Annotated[int, Ask("Fewest players", high=8, unset="Any")] = 0
    lot: Annotated[str, Ask("Drawn from the lot")] = ""
    later_income: Annotated[int, Ask("Later income")] = 0
    later_phase: Annotated[str, Ask("From phase", refers="phases")] = ""
    sold_later: Annotated[bool, Ask("Sold after the opening, as a bond is")] = False


Does = Literal[
    "shares",
    "presidency",
    "start",
    "exchange",
    "exchange new",
    "minor",
    "train",
    "discount",
    "percent off",
    "closes on use",
    "closes with first train",
    "never sold",
    "sold early",
    "stays with a player",
    "stays with a company",
    "blocks",
    "blocks partitions",
    "tile",
    "token",
    "bonus",
    "terrain",
]
"""The last six act on the map. The books only name them, and `laying.powers` applies some."""


@dataclass(frozen=True)
class Power:
    private: Annotated[str, Ask("Private company", refers="privates")]
    does: Annotated[Does, Ask("Does")]
    companies: Annotated[Names, Ask("Company", refers="companies")] = ()
    """Of several, one is drawn. The first is the usual one."""
    trains: Annotated[Names, Ask("Trains", refers="trains")] = ()
    amount: Annotated[int, Ask("Amount")] = 0
    hexes: Annotated[tuple[Cell, ...], Ask("Hexes")] = ()
    tiles: Annotated[Names, Ask("Tiles")] = ()
    terrains: Annotated[Names, Ask("Terrains")] = ()
    owner: Annotated[Literal["anyone", "a player", "a company"], Ask("While owned by")] = "anyone"


@dataclass(frozen=True)
class CertificateLimit:
    players: Annotated[int, Ask("Players", high=8)]
    companies: Annotated[int, Ask("Companies still open, at most", high=100)]
    limit: Annotated[int, Ask("Certificates", high=1000)]

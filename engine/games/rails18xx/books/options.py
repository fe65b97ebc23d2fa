"""The figures of the books. Each can be set in a map's `[rules]`, in a box, or at the table."""

from collections.abc import Iterator
from itertools import pairwise

from engine.books.ruleset import MONEY
from engine.core import names
from engine.core.fields import Field, Values, under
from engine.games.rails18xx import lists
from engine.games.rails18xx.books.market import MarketError, parse_market

BUILDING = "Building"
MARKET = Field("market", "Stock market, row by row", "names", ())
LOAN_TRACK = Field(
    "loan_track",
    "Loan track",
    "wholes",
    (
        *(0, 100, 110, 120, 135, 150, 165, 180, 200, 220, 245, 270, 300),
        *(330, 365, 400, 440, 485, 535, 590, 650, 715, 790, 870, 960, 1050),
    ),
)
USUAL_CLASSES = (
    {"name": "S", "free": 1, "cheap": 1, "dear": 1},
    {"name": "SBB", "free": 4, "cheap": 6, "dear": 6},
)
RECORDS = tuple(
    Field(
        kind.name,
        kind.label,
        "records",
        USUAL_CLASSES if kind is lists.CLASSES else (),
        parts=kind.fields,
    )
    for kind in (lists.COMPANIES, lists.CLASSES, lists.TRAINS, lists.PHASES, lists.PRIVATES)
)
OPTIONS = (
    *under(
        MONEY,
        Field("bank", "Size of the bank", "whole", 12_000),
        Field("cash_by_players", "Cash each for 2, 3… players", "wholes", (), unset="Not used"),
        Field("shared_cash", "Cash to divide among the players", "whole", 0, unset="Not used"),
        Field("start_cash", "Fixed cash at the start", "whole", 0, unset="Not used"),
    ),
    *under(
        "Shares",
        Field("float_percent", "A company floats at", "whole", 60, low=10, high=100, unit="%"),
        Field("capital", "A company’s capital", "choice", "full", choices=("full", "as sold")),
        Field("hold_percent", "A player may hold", "whole", 60, low=20, high=100, unit="%"),
        Field("pool_percent", "The pool may hold", "whole", 50, high=100, unit="%"),
        Field("certificate_limits", "Certificates for 2, 3… players", "wholes", ()),
        Field("first_round_sales", "Shares may be sold in the first stock round", "flag", True),
    ),
    *under(
        "Dividends",
        Field(
            "half_pay",
            "Half pay rounds in favour of",
            "choice",
            "shareholders",
            choices=("shareholders", "company", "exact", "not allowed"),
        ),
        Field("half_pay_moves", "Half pay moves the price right", "flag", False),
        Field("pool_pays", "Shares in the pool pay the company", "flag", True),
        Field("offering_pays", "Shares in the initial offering pay the company", "flag", False),
    ),
    *under(
        BUILDING,
        Field("cheap_point", "Price of a cheap point", "whole", 60),
        Field("dear_point", "Price of a dear point", "whole", 120),
    ),
    MARKET,
    LOAN_TRACK,
    *RECORDS,
)


def opening_cash(options: Values, players: int) -> int:
    listed = options["cash_by_players"][: max(1, players - 1)]
    usual = listed[-1] if listed else options["shared_cash"] // players
    return int(options["start_cash"] or usual)


def faults(options: Values) -> Iterator[str]:
    """What is well formed but cannot be played with."""
    try:
        parse_market(MARKET.of(options))
    except MarketError as error:
        yield str(error)
    track = LOAN_TRACK.of(options)
    if track and (track[0] != 0 or any(a >= b for a, b in pairwise(track))):
        yield "The loan track must start at 0 and rise with every step, or be empty for no loans."
    for kind in RECORDS:
        seen: list[str] = []
        for record in kind.of(options):
            if not record["name"]:
                yield f"One of the {kind.key} has no name. Give it one."
            elif names.find_exactly(record["name"], seen):
                yield f'Two of the {kind.key} are called "{record["name"]}". Rename one.'
            seen.append(record["name"])

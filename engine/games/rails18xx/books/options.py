"""The figures of the books. Each can be set in a map's `[rules]`, in a box, or at the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Annotated, Literal

from engine.books.ruleset import BOARD_SWITCH, CURRENCY, MONEY, TURNS, Options
from engine.core import names
from engine.core.declared import Ask, field_of, fields_of
from engine.core.fields import Values
from engine.games.rails18xx.books.market import Market, MarketError, parse_market
from engine.games.rails18xx.lists import Charter, Phase, PointClass, Private, TrainKind

_money = partial(Ask, heading=MONEY)
_shares = partial(Ask, heading="Shares")
_dividends = partial(Ask, heading="Dividends")
_building = partial(Ask, heading="Building")
Figures = tuple[int, ...]
HalfPay = Literal["shareholders", "company", "exact", "not allowed"]


@dataclass(frozen=True)
class Rules:
    """The defaults are those of 18CH."""

    currency: Annotated[str, CURRENCY] = "CHF"
    bank: Annotated[int, _money("Size of the bank")] = 12_000
    cash_by_players: Annotated[
        Figures, _money("Cash each for 2, 3… players", unset="Not used")
    ] = ()
    shared_cash: Annotated[int, _money("Cash to divide among the players", unset="Not used")] = 0
    start_cash: Annotated[int, _money("Fixed cash at the start", unset="Not used")] = 0

    float_percent: Annotated[int, _shares("A company floats at", 10, 100, unit="%")] = 60
    capital: Annotated[Literal["full", "as sold"], _shares("A company’s capital")] = "full"
    hold_percent: Annotated[int, _shares("A player may hold", 20, 100, unit="%")] = 60
    pool_percent: Annotated[int, _shares("The pool may hold", high=100, unit="%")] = 50
    certificate_limits: Annotated[Figures, _shares("Certificates for 2, 3… players")] = ()
    first_round_sales: Annotated[bool, _shares("Shares may be sold in the first stock round")] = (
        True
    )

    half_pay: Annotated[HalfPay, _dividends("Half pay rounds in favour of")] = "shareholders"
    half_pay_moves: Annotated[bool, _dividends("Half pay moves the price right")] = False
    pool_pays: Annotated[bool, _dividends("Shares in the pool pay the company")] = True
    offering_pays: Annotated[bool, _dividends("Shares in the initial offering pay the company")] = (
        False
    )

    cheap_point: Annotated[int, _building("Price of a cheap point")] = 60
    dear_point: Annotated[int, _building("Price of a dear point")] = 120
    tile_points: Annotated[Figures, _building("Points for a tile, beige to grey", high=1000)] = (
        1,
        1,
        1,
        2,
        3,
        4,
    )
    one_tile_a_turn: Annotated[bool, _building("One tile a turn, and no points")] = False
    terrain_in_cash: Annotated[bool, _building("Terrain is paid in cash")] = False
    upgrade_without_new_track: Annotated[bool, _building("Upgrades need no new track")] = False
    one_token_a_turn: Annotated[bool, _building("One token a turn")] = True

    market: Annotated[tuple[str, ...], Ask("Stock market, row by row")] = ()
    loan_track: Annotated[Figures, Ask("Loan track")] = (
        *(0, 100, 110, 120, 135, 150, 165, 180, 200, 220, 245, 270, 300),
        *(330, 365, 400, 440, 485, 535, 590, 650, 715, 790, 870, 960, 1050),
    )
    companies: Annotated[tuple[Charter, ...], Ask("Companies")] = ()
    classes: Annotated[tuple[PointClass, ...], Ask("Classes")] = (
        PointClass("S", 1, 1, 1),
        PointClass("SBB", 4, 6, 6),
    )
    trains: Annotated[tuple[TrainKind, ...], Ask("Trains")] = ()
    phases: Annotated[tuple[Phase, ...], Ask("Phases")] = ()
    privates: Annotated[tuple[Private, ...], Ask("Private companies")] = ()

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
    def train_kinds(self) -> dict[str, TrainKind]:
        return {kind.name: kind for kind in self.trains}

    @cached_property
    def private_named(self) -> dict[str, Private]:
        return {private.name: private for private in self.privates}


MARKET, LOAN_TRACK = field_of(Rules, "market"), field_of(Rules, "loan_track")
USUAL_CLASSES = field_of(Rules, "classes").default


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
    for kind in (field for field in fields_of(Rules) if field.type == "records"):
        seen: list[str] = []
        for record in kind.of(options):
            if not record["name"]:
                yield f"One of the {kind.key} has no name. Give it one."
            elif names.find_exactly(record["name"], seen):
                yield f'Two of the {kind.key} are called "{record["name"]}". Rename one.'
            seen.append(record["name"])


OPTIONS = Options(Rules, faults=faults, needs={"best_run": "board"}, opening_cash=opening_cash)

"""An 18xx player's own screen: their shares, and the companies that they run."""

from collections import Counter
from collections.abc import Iterator

from engine.books.actions import Offer
from engine.books.seat import Card, Row, Seat, Square
from engine.core.names import counted
from engine.games.rails18xx.books import building, offers, privates, selling, sheets
from engine.games.rails18xx.books.market import tint_of
from engine.games.rails18xx.books.state import (
    MERGER,
    OVER,
    Company,
    RailsState,
    by_price,
    net_worth,
    privates_of,
)


def _call(state: RailsState, player: str) -> str:
    if state.is_opening or state.stage.kind in (MERGER, OVER) or state.acting != player:
        return ""
    return f"Your turn: run {state.operating.name}" if state.operating else "Your turn"


def _charter(state: RailsState, company: Company) -> Card:
    name = company.name
    trains = [Row(f"{train}-trains", str(n)) for train, n in Counter(company.trains).items()]
    rows = [Row("Cash", state.money(state.cash(name))), *(trains or [Row("Trains", "none")])]
    if company.debt:
        rows.append(Row("Debt", state.money(company.debt)))
    if company == state.operating and building.point_prices(state, name):
        rows.append(Row("Points left", str(len(building.points_left(state, name)))))
    if company == state.operating and state.uses_board:
        rows.append(Row("Lay tiles and tokens on the laptop, before you run."))
    rows += [Row(private.name) for private in privates_of(state, name)]
    return Card(name, rows, state.company_colors[name], leads=company == state.operating)


def _hand(state: RailsState, player: str) -> Iterator[Card]:
    own = [c for c in by_price(state) if c.president == player and c.floated]
    rows = [
        Row(
            f"{c.name} {c.percent(c.held(player))}{' ★' if c.president == player else ''}",
            f"at {c.price}" if c.price else "",
        )
        for c in by_price(state)
        if c.held(player)
    ]
    rows += [
        Row(private.name, f"earns {privates.income_of(state, private.name)}")
        for private in privates_of(state, player)
    ]
    rows += [
        Row("Certificates", sheets.certificates_in_words(state, player)),
        Row("You could raise", state.money(selling.could_raise(state, player))),
        Row("Net worth", state.money(net_worth(state, player))),
    ]
    yield Card("Your shares", rows)
    yield from (_charter(state, company) for company in own)


def _offers(state: RailsState, player: str, usual: list[Offer]) -> Iterator[Offer]:
    """Several points may be spent at once. On the app's board, building spends them."""
    yield from usual
    if (company := state.operating) and not state.uses_board:
        left = building.points_left(state, company.name)
        for count in range(2, len(left) + 1):
            label, spend = f"Spend {counted(count, 'point')}", building.SpendPoints(count)
            yield Offer(label, spend, sum(left[:count]), group=offers.POINT, topic="Spend several")


def _market(state: RailsState) -> list[list[Square | None]]:
    def markers(row: int, column: int) -> list[str]:
        return [company.name for company in by_price(state) if company.spot == (row, column)]

    return [
        [
            square and Square(str(square.price), tint_of(square.marks), markers(row, column))
            for column, square in enumerate(squares)
        ]
        for row, squares in enumerate(state.market.rows)
    ]


SEAT = Seat(
    {
        offers.DUE: "Due",
        **dict.fromkeys((offers.POINT, offers.TERRAIN, offers.TOKEN), "Build"),
        **dict.fromkeys((offers.INTEREST, offers.LOAN, offers.TREASURY), "Money"),
        offers.REVENUE: "Run",
        offers.TRAIN: "Trains",
        offers.BUY: "Buy",
        offers.START: "Start a company",
        offers.MERGE: "Merge",
        offers.SELL: "Sell",
    },
    _call,
    _hand,
    _offers,
    market=_market,
)

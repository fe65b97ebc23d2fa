"""Moving a company's marker, or typing its price where there is no market."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    Decision,
)
from engine.books.events import Event
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.rails18xx.books.actions import (
    CompanyName,
    InPlay,
)
from engine.games.rails18xx.books.events import Priced
from engine.games.rails18xx.books.state import Company, RailsState, company_named


def moved(state: RailsState, company: Company, way: str, times: int = 1) -> list[Event]:
    market = state.market
    if not market or not company.price:
        return []
    # The market may have been entered or changed since the price was set.
    start = company.spot if company.spot and market.at(company.spot) else None
    spot = start or market.nearest(company.price)
    for _ in range(times):
        spot = market.moved(spot, way, state.kind_of(company).minor)
    square = market.at(spot)
    return [Priced(company.name, square.price, list(spot))] if square and spot != start else []


@dataclass(frozen=True)
class SetPrice(
    InPlay,
    do="set_price",
    label="Set a share price",
    typed=("company price",),
    figure="price",
    any_time=True,
):
    company: CompanyName
    price: Annotated[int, Ask("Price")] = 0
    row: Annotated[int, Ask("Row")] = 0
    column: Annotated[int, Ask("Column")] = 0

    def rule(self, state: RailsState) -> Decision:
        market, company, price = state.market, company_named(state, self.company), self.price
        spot = (self.row - 1, self.column - 1) if self.row else None
        if not price and not spot:
            raise Impossible('Give the "price", or the "row" and "column" of its square.')
        if not market and not spot:
            return Decision([Priced(company.name, price, None, not company.par)])
        if not spot:
            row = company.spot[0] if company.spot else 0
            spot = min(
                market.squares(), key=lambda s: (abs(s[1].price - price), abs(s[0][0] - row))
            )[0]
        square = market.at(spot)
        if not square:
            raise Impossible(
                f"The market has no square in row {spot[0] + 1}, column {spot[1] + 1}."
            )
        if price and square.price != price:
            raise Impossible(f"The market has no {price:,} there. The nearest is {square.price:,}.")
        return Decision([Priced(company.name, square.price, list(spot), not company.par)])

"""Construction points, and what a company pays for terrain and tokens."""

from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import (
    Decision,
    Refusal,
    overdraft,
    refuse_if,
)
from engine.books.draft import Draft
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.core import names
from engine.core.declared import Ask
from engine.games.rails18xx.books import loans
from engine.games.rails18xx.books.actions import (
    CompanyAction,
    Price,
)
from engine.games.rails18xx.books.events import PointsSpent, TokenBought
from engine.games.rails18xx.books.state import RailsState, out_of_turn, turn_of


def point_prices(state: RailsState, company: str) -> list[int]:
    """Of each point of a turn, in order. A company with no class has none."""
    rules = state.rules
    found = names.find(state.companies[company].class_name, rules.point_classes)
    if not found:
        return []
    points = rules.point_classes[found]
    return [0] * points.free + [rules.cheap_point] * points.cheap + [rules.dear_point] * points.dear


def points_left(state: RailsState, company: str) -> list[int]:
    """The prices of those that it may still spend in this turn."""
    return point_prices(state, company)[turn_of(state, company).points :]


def points_cost(state: RailsState, company: str, points: int) -> int:
    """Points past the limit, which the table may allow, are dear."""
    allowed = points_left(state, company)[:points]
    return sum(allowed) + (points - len(allowed)) * state.rules.dear_point


def _charge(state: RailsState, company: str, amount: int, purpose: str, *first: Event) -> Decision:
    draft = Draft(state)
    loans.cover(draft, company, amount)
    refusals = [*out_of_turn(state, company), *overdraft(draft.state, company, amount)]
    draft.add(*first, *([Transfer(company, BANK, amount, purpose)] if amount else []))
    return Decision(draft.events, refusals)


def spend_points(state: RailsState, company: str, points: int) -> Decision:
    cost = points_cost(state, company, points)
    decision = _charge(state, company, cost, "construction", PointsSpent(company, points))
    left, limit = len(points_left(state, company)), len(point_prices(state, company))
    if points <= left:
        return decision
    reason = (
        f"{company} has {names.counted(limit, 'construction point')} a turn, "
        f"with {left} left, and cannot spend {points:,}."
    )
    return decision.also([Refusal("points", reason)])


def pay_terrain(state: RailsState, company: str, amount: int) -> Decision:
    return _charge(state, company, amount, "terrain")


def token_prices(state: RailsState, company: str) -> list[int] | None:
    """Of those still on its charter. None for a company that is not in the game's list."""
    record = state.rules.charters.get(company)
    return list(record.tokens[state.companies[company].tokens :]) if record else None


def buy_token(state: RailsState, company: str, price: int | None = None) -> Decision:
    """The home token is free, and counts as placed from the start."""
    left = token_prices(state, company)
    usual = left[0] if left else 0
    decision = _charge(
        state, company, usual if price is None else price, "a token", TokenBought(company)
    )
    return decision.also(refuse_if(left == [], "tokens", f"{company} has no token left."))


@dataclass(frozen=True)
class SpendPoints(CompanyAction, do="spend_points", label="Spend construction points"):
    points: Annotated[int, Ask("Points", low=1)]

    def rule(self, state: RailsState) -> Decision:
        return spend_points(state, self.of(state).name, self.points)


@dataclass(frozen=True)
class PayTerrain(CompanyAction, do="pay_terrain", label="Pay for terrain", figure="amount"):
    amount: Annotated[int, Ask("Amount", low=1)]

    def rule(self, state: RailsState) -> Decision:
        return pay_terrain(state, self.of(state).name, self.amount)


@dataclass(frozen=True)
class BuyToken(
    CompanyAction, do="buy_token", label="Pay for a token", typed=("price",), figure="price"
):
    price: Price = None

    def rule(self, state: RailsState) -> Decision:
        return buy_token(state, self.of(state).name, self.price)


ACTIONS = (SpendPoints, PayTerrain, BuyToken)

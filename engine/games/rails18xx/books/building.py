"""Construction points, and what a company pays for terrain and tokens."""

from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Decision, Refusal, overdraft
from engine.books.state import Table
from engine.core import names
from engine.games.rails18xx.books.events import PointsSpent, TokenBought
from engine.games.rails18xx.books.state import listed, out_of_turn, state_of, turn_of


def point_prices(table: Table, company: str) -> list[int]:
    """Of each point of a turn, in order. A company with no class has none."""
    classes = listed(table, "classes")
    found = names.find(state_of(table).companies[company].class_name, classes)
    if not found:
        return []
    prices = {"free": 0, "cheap": table.options["cheap_point"], "dear": table.options["dear_point"]}
    return [price for key, price in prices.items() for _ in range(classes[found][key])]


def points_left(table: Table, company: str) -> list[int]:
    """The prices of those that it may still spend in this turn."""
    return point_prices(table, company)[turn_of(table, company).points :]


def points_cost(table: Table, company: str, points: int) -> int:
    """Points past the limit, which the table may allow, are dear."""
    allowed = points_left(table, company)[:points]
    return sum(allowed) + (points - len(allowed)) * int(table.options["dear_point"])


def _charge(table: Table, company: str, amount: int, purpose: str, *first: Event) -> Decision:
    payment = [Transfer(company, BANK, amount, purpose)] if amount else []
    refusals = [*out_of_turn(table, company), *overdraft(table, company, amount)]
    return Decision([*first, *payment], refusals)


def spend_points(table: Table, company: str, points: int) -> Decision:
    cost = points_cost(table, company, points)
    decision = _charge(table, company, cost, "construction", PointsSpent(company, points))
    left, limit = len(points_left(table, company)), len(point_prices(table, company))
    if points <= left:
        return decision
    reason = (
        f"{company} has {names.counted(limit, 'construction point')} a turn, "
        f"with {left} left, and cannot spend {points:,}."
    )
    return decision.also([Refusal("points", reason)])


def pay_terrain(table: Table, company: str, amount: int) -> Decision:
    return _charge(table, company, amount, "terrain")


def token_prices(table: Table, company: str) -> list[int] | None:
    """Of those still on its charter. None for a company that is not in the game's list."""
    record = listed(table, "companies").get(company)
    return list(record["tokens"][state_of(table).companies[company].tokens :]) if record else None


def buy_token(table: Table, company: str, price: int | None = None) -> Decision:
    """The home token is free, and counts as placed from the start."""
    left = token_prices(table, company)
    usual = left[0] if left else 0
    decision = _charge(
        table, company, usual if price is None else price, "a token", TokenBought(company)
    )
    return decision.also([Refusal("tokens", f"{company} has no token left.")] * (left == []))

"""The books of an 18xx game. They never read the board."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.books.ruleset import TURNS, Action, Decision, Refusal, RuleSet
from engine.books.seating import PLAYER
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Field, Values
from engine.games.rails18xx.books import (
    building,
    companies,
    loans,
    options,
    prices,
    reports,
    revenue,
    rounds,
    shares,
    trade_corrections,
    trains,
)
from engine.games.rails18xx.books.state import (
    OVER,
    SHARES,
    STOCK,
    company_named,
    state_of,
)

Decide = Callable[[Table, Values], Decision]

COMPANY = Field("company", "Company", "text", "", refers="companies")
"""Left out, it is the one that is operating."""
_TRADER = replace(PLAYER, default="")
"""Left out, it is the one in turn."""
_NAMED = Field("company", "Company", "text", refers="companies")
_SHARES = Field("shares", "Shares", "whole", 1, low=1, high=SHARES)
_STEPS = Field("steps", "Steps", "whole", 1, low=1)
_PRICE = Field("price", "Price", "whole", -1)
_TRAIN = Field("train", "Train", "text")
_PILE = Field("from", "From", "choice", "", choices=tuple(shares.PILE_NAMED))
_PRIVATE = Field("private", "Private company", "text")


def in_play(
    name: str, label: str, decide: Decide, *fields: Field, asks: str | None = None, **more: Any
) -> Action:
    """An action that is refused once the game is over. `asks` is what a typed line gives."""

    def checked(table: Table, action: Values) -> Decision:
        decision, state = decide(table, action), state_of(table)
        if state.round.kind != OVER:
            return decision
        return replace(decision, refusals=[Refusal("over", f"The game ended: {state.ending}.")])

    keys = None if asks is None else tuple(asks.split())
    return Action(name, label, fields, checked, asks=keys, button=False, **more)


def _by_player(decide: Decide) -> Decide:
    return lambda table, action: decide(
        table, {**action, "player": action["player"] or _trader(table)}
    )


def _trader(table: Table) -> str:
    if not table.follows_turns or state_of(table).round.kind != STOCK:
        raise Impossible('It is no player’s turn to trade. Name the "player".')
    return table.turn


def _pass(table: Table, action: Values) -> Decision:
    if company := state_of(table).turn.company:
        raise Impossible(f"{company} is operating. End its turn instead.")
    return rounds.end_turn(table, action)


def _company(table: Table, action: Values) -> str:
    return company_named(table, action["company"]).name


def _set_price(table: Table, action: Values) -> Decision:
    spot = (action["row"] - 1, action["column"] - 1) if action["row"] else None
    return prices.set_price(table, company_named(table, action["company"]), action["price"], spot)


_TRADING = (
    in_play(
        "add_company",
        "Add a company",
        companies.add_company,
        Field("name", "Name", "text"),
        Field("class", "Class", "text", ""),
        Field("cash", "Cash from the bank", "whole", 0),
        Field("color", "Colour", "color", ""),
        Field("floated", "It has floated already", "flag", True),
        asks="name class cash",
        figure="cash",
        any_time=True,
    ),
    in_play(
        "par",
        "Start a company",
        _by_player(shares.par),
        _TRADER,
        _NAMED,
        Field("price", "Par", "whole", low=1),
        Field("free", "The president pays nothing", "flag", False),
        asks="player company price",
        figure="price",
    ),
    in_play(
        "buy",
        "Buy a share",
        _by_player(shares.buy),
        _TRADER,
        _NAMED,
        _SHARES,
        _PILE,
        asks="player company",
    ),
    in_play("sell", "Sell shares", _by_player(shares.sell), _TRADER, _NAMED, _SHARES),
    in_play("issue", "Issue shares", shares.issue, COMPANY, _SHARES, asks="shares"),
    in_play("redeem", "Redeem shares", shares.redeem, COMPANY, _SHARES, asks="shares"),
    in_play(
        "move_shares",
        "Move shares without payment",
        shares.move_shares,
        _NAMED,
        Field("from", "From", "text", refers="holders"),
        Field("to", "To", "text", refers="holders"),
        _SHARES,
        any_time=True,
    ),
    in_play(
        "set_price",
        "Set a share price",
        _set_price,
        _NAMED,
        Field("price", "Price", "whole", 0),
        Field("row", "Row", "whole", 0),
        Field("column", "Column", "whole", 0),
        asks="company price",
        figure="price",
        any_time=True,
    ),
    in_play(
        "buy_private",
        "Buy a private company",
        companies.buy_private,
        Field("buyer", "Buyer", "text", refers="accounts"),
        _PRIVATE,
        _PRICE,
        figure="price",
        any_time=True,
    ),
    in_play(
        "close_private", "Close a private company", companies.close_private, _PRIVATE, any_time=True
    ),
)
_SHORT_LINES = tuple(
    replace(action, asks=tuple(asks.split()))
    for name, asks in (
        ("par", "company price"),
        ("buy", "company"),
        ("sell", "company shares"),
        ("sell", "company"),
    )
    for action in _TRADING
    if action.name == name
)
"""The same actions again, as they are typed for the player in turn: `buy prr`."""
_OPERATING = (
    in_play(
        "start_turn",
        "Start a company’s turn",
        rounds.start_turn,
        _NAMED,
        any_time=True,
        passes_turn=True,
    ),
    in_play(
        "spend_points",
        "Spend construction points",
        lambda t, a: building.spend_points(t, _company(t, a), a["points"]),
        COMPANY,
        Field("points", "Points", "whole", low=1),
        asks="points",
    ),
    in_play(
        "pay_terrain",
        "Pay for terrain",
        lambda t, a: building.pay_terrain(t, _company(t, a), a["amount"]),
        COMPANY,
        Field("amount", "Amount", "whole", low=1),
        asks="amount",
        figure="amount",
    ),
    in_play(
        "buy_token",
        "Pay for a token",
        lambda t, a: building.buy_token(t, _company(t, a), a["price"] if a["price"] >= 0 else None),
        COMPANY,
        _PRICE,
        asks="price",
        figure="price",
    ),
    in_play(
        "take_loan",
        "Borrow",
        lambda t, a: loans.borrow(t, company_named(t, a["company"]), a["steps"]),
        COMPANY,
        _STEPS,
        asks="steps",
        figure="steps",
    ),
    in_play(
        "repay",
        "Repay",
        lambda t, a: loans.repay(t, company_named(t, a["company"]), a["steps"]),
        COMPANY,
        _STEPS,
        asks="steps",
        figure="steps",
    ),
    in_play(
        "interest",
        "Charge interest",
        lambda t, a: loans.interest(t, company_named(t, a["company"])),
        COMPANY,
        asks="",
    ),
    in_play(
        "revenue",
        "Enter a revenue",
        lambda t, a: revenue.enter_revenue(t, _company(t, a), a["amount"], a["how"]),
        COMPANY,
        Field("amount", "Revenue", "whole"),
        Field("how", "What to do with it", "choice", "pay", choices=revenue.WAYS),
        asks="amount how",
        figure="amount",
    ),
    in_play(
        "buy_train",
        "Buy a train",
        trains.buy_train,
        COMPANY,
        Field("train", "Train", "text", ""),
        Field("from", "From", "text", ""),
        _PRICE,
        Field("trade_in", "Train traded in", "text", ""),
        asks="train",
        figure="price",
    ),
    in_play(
        "set_debt",
        "Set a debt",
        loans.set_debt,
        _NAMED,
        Field("amount", "Debt", "whole"),
        figure="amount",
        any_time=True,
    ),
    in_play(
        "set_trains",
        "Set its trains",
        trains.set_trains,
        _NAMED,
        Field("trains", "Trains", "names", ()),
        any_time=True,
    ),
    in_play("discard_train", "Discard a train", trains.discard_train, COMPANY, _TRAIN),
    in_play("rust", "Rust a kind of train", trains.rust, _TRAIN),
)
_ROUNDS = (
    in_play(
        "end_turn",
        "End turn",
        rounds.end_turn,
        Field("no_route", "It has no route, so needs no train", "flag", False),
        asks="",
        passes_turn=True,
    ),
    in_play("pass", "Pass", _pass, passes_turn=True),
    in_play("next_round", "End the round", rounds.next_round, passes_turn=True),
    in_play("bankrupt", "Declare bankruptcy", rounds.bankrupt, PLAYER),
    in_play("end_game", "End the game", rounds.end_game, any_time=True),
)

_CORRECT_TRADE = Action(
    "correct_trade",
    "Put a share trade right",
    (
        Field("entry", "Entry", "whole", low=1),
        Field("player", "Player", "text", "", refers="accounts"),
        COMPANY,
        Field("shares", "Shares", "whole", -1, high=SHARES),
        _PILE,
    ),
    amends=trade_corrections.correct_trade,
    asks=("entry", "player", "company", "shares"),
    button=False,
)

BOOKS = RuleSet(
    currency="CHF",
    usual_switches=(replace(TURNS, default=True),),
    options=options.OPTIONS,
    faults=options.faults,
    set_up=companies.charter_listed,
    opening_cash=options.opening_cash,
    aftermath=rounds.aftermath,
    actions=(
        *_TRADING,
        *_SHORT_LINES,
        *_OPERATING,
        *_ROUNDS,
        _CORRECT_TRADE,
    ),
    facts=reports.facts,
    holdings=reports.holdings,
    turn_id=rounds.turn_id,
    resume=rounds.resume,
    order_rules=("turn", "order", "revenue", "interest", "must-own-train"),
    overview=reports.overview,
    headline=reports.headline,
    acting=reports.acting,
    companies_in_play=reports.in_play,
    status=reports.status,
    pieces=reports.pieces,
    in_force=reports.in_force,
)

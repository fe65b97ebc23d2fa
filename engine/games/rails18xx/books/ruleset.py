"""All the parts of the books, put together."""

from engine.books.options import Options
from engine.books.ruleset import Correcting, RuleSet
from engine.core.fields import Values
from engine.games.rails18xx.books import (
    building,
    loans,
    mergers,
    offers,
    opening,
    privates,
    reports,
    rounds,
    selling,
    shares,
    trains,
    turns,
)
from engine.games.rails18xx.books.companies import AddCompany
from engine.games.rails18xx.books.faults import faults, unknown_names
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.books.prices import SetPrice
from engine.games.rails18xx.books.revenue import Revenue
from engine.games.rails18xx.books.seat import SEAT
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.books.trade_corrections import CorrectTrade
from engine.games.rails18xx.title import by_players


def opening_cash(options: Values, players: int) -> int:
    usual = by_players(options["cash_by_players"], players, options["shared_cash"] // players)
    return int(options["start_cash"] or usual)


BOOKS = RuleSet(
    RailsState,
    Options(
        Rules,
        faults=faults,
        unknown_names=unknown_names,
        needs={"best_run": "board"},
        opening_cash=opening_cash,
    ),
    actions=(
        *opening.ACTIONS,
        *privates.ACTIONS,
        *shares.ACTIONS,
        *selling.ACTIONS,
        *building.ACTIONS,
        *loans.ACTIONS,
        *trains.ACTIONS,
        *mergers.ACTIONS,
        *turns.ACTIONS,
        AddCompany,
        Revenue,
        SetPrice,
        CorrectTrade,
    ),
    offers=offers.offers,
    set_up=opening.set_up,
    aftermath=rounds.aftermath,
    reports=reports.REPORTS,
    seat=SEAT,
    correcting=Correcting(
        reports.holdings, rounds.resume, ("turn", "order", "revenue", "interest", "must-own-train")
    ),
)

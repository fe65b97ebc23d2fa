"""All the parts of the books, put together."""

from engine.books.ruleset import Correcting, RuleSet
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
from engine.games.rails18xx.books.option_rules import OPTIONS
from engine.games.rails18xx.books.prices import SetPrice
from engine.games.rails18xx.books.revenue import Revenue
from engine.games.rails18xx.books.seat import SEAT
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.books.trade_corrections import CorrectTrade

BOOKS = RuleSet(
    RailsState,
    OPTIONS,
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

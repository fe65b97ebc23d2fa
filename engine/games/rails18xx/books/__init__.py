"""The books of an 18xx game. They never read the board."""

from engine.books.ruleset import Correcting, RuleSet
from engine.games.rails18xx.books import (
    building,
    companies,
    loans,
    offers,
    reports,
    rounds,
    shares,
    trains,
)
from engine.games.rails18xx.books.options import OPTIONS
from engine.games.rails18xx.books.prices import SetPrice
from engine.games.rails18xx.books.revenue import Revenue
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.books.trade_corrections import CorrectTrade

BOOKS = RuleSet(
    RailsState,
    OPTIONS,
    actions=(
        *companies.ACTIONS,
        *shares.ACTIONS,
        *building.ACTIONS,
        *loans.ACTIONS,
        *trains.ACTIONS,
        *rounds.ACTIONS,
        Revenue,
        SetPrice,
        CorrectTrade,
    ),
    offers=offers.offers,
    set_up=companies.charter_listed,
    aftermath=rounds.aftermath,
    reports=reports.REPORTS,
    correcting=Correcting(
        reports.holdings, rounds.resume, ("turn", "order", "revenue", "interest", "must-own-train")
    ),
)

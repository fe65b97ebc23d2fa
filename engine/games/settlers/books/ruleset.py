"""All the parts of the books, put together."""

from engine.books.draft import Draft
from engine.books.ruleset import Correcting, RuleSet, Secrets
from engine.games.settlers.books import (
    building,
    corrections,
    development,
    offers,
    proposals,
    reports,
    robber,
    scoring,
    trading,
    turns,
    view,
)
from engine.games.settlers.books.events import RobberMoved
from engine.games.settlers.books.options import OPTIONS
from engine.games.settlers.books.seat import SEAT
from engine.games.settlers.books.state import SettlersState


def _set_up(draft: Draft[SettlersState]) -> None:
    if draft.state.has_board and draft.state.board.grid:
        draft.add(RobberMoved("", draft.state.island.desert()))


BOOKS = RuleSet(
    SettlersState,
    OPTIONS,
    actions=(
        building.Place,
        building.Lift,
        turns.Roll,
        corrections.FixRoll,
        corrections.PutRobber,
        robber.Discard,
        robber.MoveRobber,
        robber.Bribe,
        trading.Trade,
        trading.GiveCards,
        *proposals.ACTIONS,
        development.BuyCard,
        development.PlayCard,
        development.BuildPlant,
        development.UsePlant,
        scoring.Count,
        turns.EndTurn,
    ),
    offers=offers.offers,
    board_offers=offers.board_offers,
    set_up=_set_up,
    aftermath=scoring.aftermath,
    reports=reports.REPORTS,
    seat=SEAT,
    correcting=Correcting(
        reports.holdings, order_rules=("roll-first", "robber-first", "discard-first")
    ),
    secrets=Secrets(
        view.view, view.view_entry, reports.secrets, ("cards-short", "card-not-held", "card-gone")
    ),
)

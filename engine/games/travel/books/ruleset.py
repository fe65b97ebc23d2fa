"""All the parts of the books, put together."""

from engine.books.ruleset import Correcting, RuleSet, Secrets
from engine.games.travel.books import decks, moving, offers, reports, turns, view
from engine.games.travel.books.action_cards import Keep, Play, Roll
from engine.games.travel.books.options import OPTIONS
from engine.games.travel.books.printed_deck import DrawPrinted
from engine.games.travel.books.seat import SEAT
from engine.games.travel.books.state import TravelState

BOOKS = RuleSet(
    TravelState,
    OPTIONS,
    actions=(Roll, moving.Move, Play, Keep, DrawPrinted, moving.Put, *turns.ACTIONS),
    offers=offers.offers,
    board_offers=offers.board_offers,
    omits=("discard",),
    set_up=decks.set_up,
    aftermath=turns.aftermath,
    reports=reports.REPORTS,
    seat=SEAT,
    correcting=Correcting(reports.holdings),
    secrets=Secrets(view.view),
)

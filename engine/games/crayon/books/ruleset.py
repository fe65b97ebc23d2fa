"""All the parts of the books, put together."""

from engine.books.chance import decks_on
from engine.books.draft import Draft
from engine.books.ruleset import Correcting, RuleSet, Secrets
from engine.core.declared import build, values_of
from engine.core.names import find
from engine.games.crayon.books import (
    event_cards,
    events,
    hands,
    hauling,
    offers,
    on_the_board,
    reports,
    spending,
    turns,
    view,
)
from engine.games.crayon.books.options import OPTIONS
from engine.games.crayon.books.seat import SEAT
from engine.games.crayon.books.state import CrayonState
from engine.games.crayon.cards import DEMAND, DEMANDS, EVENT, PrintedDemand
from engine.games.crayon.remembered_cards import with_remembered_card


def _set_up(draft: Draft[CrayonState]) -> None:
    state = draft.state
    if not state.has_board:
        draft.add(events.Began(False, 0, {}))
        return
    board, chips = state.board, dict(state.board.table("loads"))
    for load in (load for place in board.places for load in place.fields.get("loads", ())):
        chips.setdefault(find(load, chips) or load, state.rules.chips)
    draft.add(events.Began(True, sum(place.kind == "major" for place in board.places), chips))
    decks = decks_on(board)
    if DEMAND in decks:
        faces = {
            card: hands.demand_face(build(PrintedDemand, each) for each in DEMANDS.of(values))
            for card, values in decks[DEMAND].items()
        }
        draft.add(events.CardsKnown(DEMAND, faces))
    if EVENT in decks:
        faces = {card: values_of(event_cards.event_card(v)) for card, v in decks[EVENT].items()}
        draft.add(events.CardsKnown(EVENT, faces))
    for player in state.seats:
        hands.fill_hand(draft, player, hands.hand_limit(state), with_events=False)
    hands.seat_highest_first(draft)


BOOKS = RuleSet(
    CrayonState,
    OPTIONS,
    actions=(
        *on_the_board.ACTIONS,
        *spending.ACTIONS,
        *hauling.ACTIONS,
        *hands.ACTIONS,
        *event_cards.ACTIONS,
        *turns.ACTIONS,
    ),
    offers=offers.offers,
    board_offers=offers.board_offers,
    set_up=_set_up,
    aftermath=hands.comings_and_goings,
    fill_in=with_remembered_card,
    reports=reports.REPORTS,
    seat=SEAT,
    correcting=Correcting(reports.holdings),
    secrets=Secrets(view.view, view.view_entry, reports.secrets, (hands.SECRET_HAND,)),
)

"""For the maker of a crayon board: a ruler, the cards, and their balance."""

from importlib import import_module

from editor.games.crayon.balance_panel import BalancePanel
from editor.games.crayon.cards_panel import CrayonCardsPanel
from editor.games.crayon.photo.panel import PhotoPanel
from editor.games.crayon.ruler import Ruler
from editor.games.extensions import EditorExtension
from engine.board.grid import NOT_LAND
from engine.board.model import Map
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.payoffs import follows_costs
from engine.photo.work import EXAMPLES

_FEWEST = 3
"""Of major cities, for a win to take track; of loads, to fill a card."""


def _next_step(board: Map) -> str:
    if board.underlay and EXAMPLES in board.underlay.fields and not board.cards:
        return "go through the steps of From a photo (Ctrl+T)."
    if not board.grid or not any(row.strip(NOT_LAND) for row in board.grid.rows):
        reading = "use From a photo (Ctrl+T), or " if board.underlay else ""
        return f"{reading}press L and draw round some land."
    if any(card.deck == DEMAND for card in board.cards):
        return ""
    if sum(place.kind == "major" for place in board.places) < _FEWEST:
        return "press C and add cities, three or more of them major."
    if len({load for p in board.places for load in p.fields.get("loads", ())}) < _FEWEST:
        return "give the cities loads, three kinds or more. Click a city, and see the Inspector."
    return "when the cities have their loads, press Ctrl+D and make a deck."


def _load_the_solver(board: Map) -> None:
    """An import cannot pause for a gesture, so after the first stroke it would jolt the second."""
    if follows_costs(board):
        import_module("engine.games.crayon.hauls")


EXTENSION = EditorExtension(
    tools=(Ruler,),
    panels=(CrayonCardsPanel, BalancePanel, PhotoPanel),
    next_step=_next_step,
    before_check=_load_the_solver,
)

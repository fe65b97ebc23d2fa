"""What each viewer may see. The one secret is a question's card, which its asker reads out."""

from dataclasses import replace

from engine.games.travel.books.state import TravelState


def view(state: TravelState, viewer: str) -> TravelState:
    return replace(state.copy(), viewer=viewer, seed=0) if viewer in state.players else state


def shows_the_card(state: TravelState) -> bool:
    """To the asker, and on the table's screen, which covers the answer until it is wanted."""
    return state.viewer not in state.players or state.viewer == state.questions[0].asker

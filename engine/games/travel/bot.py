"""A plain player."""

import math
from collections.abc import Mapping

from engine.books.actions import Action
from engine.games.travel.books import action_cards, moving
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.state import ANSWER, MOVE, ROLL, TravelState
from engine.games.travel.books.turns import Answer


def _best_end(state: TravelState, offers: Mapping[str, moving.Ways]) -> tuple[str, str]:
    """The one that visits the most, and then lies nearest to any destination that is left.

    Gives where it ends, and by what.
    """
    wanted, plans = state.traveller.to_visit, state.planner
    approaches = [(place, *plans.approach(place)) for place in wanted]
    is_exact = state.rules.exact_landing
    best, choice = (1, math.inf), ("", "")
    for by, ends in offers.items():
        for end, ways in ends.items():
            for way in ways:
                counting, visits, nearest = way[-1:] if is_exact else way, 0, math.inf
                for place, near, far in approaches:
                    if place in counting:
                        visits += 1
                    elif (turns := near.get(end, far)) < nearest:
                        nearest = turns
                if (-visits, nearest) < best:
                    best, choice = (-visits, nearest), (end, by)
    return choice


def choose(state: TravelState, knows: float = 0.5) -> Action:
    """The next action. `knows` is the chance that any of the others answers a question."""
    if state.awaited == ROLL:
        return action_cards.Roll()
    if state.awaited == MOVE:
        return moving.Move(*_best_end(state, moving.by_faces(state, state.dice)))
    if state.awaited == ANSWER:
        others = [name for name in state.seats if name != state.turn]
        # Negative offsets stay clear of the draws that the dice will make.
        luck = state.chance(1_000_000, -state.chances_used - 1 - state.entry)
        is_known = others and luck < knows * 1_000_000
        return Answer(others[luck % len(others)] if is_known else None)
    card = decks_of(state).actions[state.drawn]
    if card.does == "swap_card" and action_cards.swappable(state):
        here, plans = state.traveller.at, state.planner
        farthest = max(action_cards.swappable(state), key=lambda place: plans.turns(here, place))
        return action_cards.Play(give=farthest)
    end, by = _best_end(state, action_cards.ways_by_card(state, card))
    return action_cards.Play(to=end, by=by)

"""A plain player."""

import math
from collections.abc import Mapping
from typing import Any

from engine.books.state import Table
from engine.games.travel.books import action_cards, moving
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.options import EXACT_LANDING, planner
from engine.games.travel.books.state import ANSWER, MOVE, ROLL, state_of


def _best_end(table: Table, offers: Mapping[str, moving.Ways]) -> dict[str, str]:
    """The one that visits the most, and then lies nearest to any destination that is left."""
    wanted, plans = moving.traveller(table).to_visit, planner(table)
    approaches = [(place, *plans.approach(place)) for place in wanted]
    is_exact = table.options[EXACT_LANDING.key]
    best, choice = (1, math.inf), {}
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
                    best, choice = (-visits, nearest), {"by": by, "to": end}
    return choice


def choose(table: Table, knows: float = 0.5) -> dict[str, Any]:
    """The next action. `knows` is the chance that any of the others answers a question."""
    state = state_of(table)
    if state.awaited == ROLL:
        return {"do": "roll"}
    if state.awaited == MOVE:
        return {"do": "move", **_best_end(table, moving.by_faces(table, table.dice))}
    if state.awaited == ANSWER:
        others = [name for name in table.seats if name != table.turn]
        # Negative offsets stay clear of the draws that the dice will make.
        luck = table.chance(1_000_000, -table.chances_used - 1 - table.entry)
        is_known = others and luck < knows * 1_000_000
        return {"do": "answer", "player": others[luck % len(others)] if is_known else None}
    card = decks_of(table).actions[state.drawn]
    if action_cards.effect_of(card) == "swap_card" and action_cards.swappable(table):
        here, plans = moving.traveller(table).at, planner(table)
        farthest = max(action_cards.swappable(table), key=lambda place: plans.turns(here, place))
        return {"do": "play", "give": farthest}
    return {"do": "play", **_best_end(table, action_cards.offers(table, card))}

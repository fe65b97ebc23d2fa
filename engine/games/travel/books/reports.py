"""The game in words and figures, for `game show`, the scoreboard and the pack-up sheet."""

from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.pawns import pawns
from engine.books.ruleset import Holdings, Reports
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.travel.books.action_cards import kept_cards, ways_by_card
from engine.games.travel.books.decks import cards_to_enter, decks_of
from engine.games.travel.books.events import COLOR_NAMES
from engine.games.travel.books.moving import Ways, by_faces
from engine.games.travel.books.state import ANSWER, CARD, DRAW, MOVE, ROLL, TravelState
from engine.games.travel.books.turns import card_name
from engine.games.travel.books.view import shows_the_card
from engine.games.travel.cards import ACTION, DESTINATION
from engine.games.travel.whereabouts import whereabouts


def score(state: TravelState, player: str) -> int:
    return len(state.travellers[player].visited)


def best_order(state: TravelState, player: str) -> tuple[str, ...]:
    """Empty unless the hint is switched on."""
    at, to_visit, _ = state.travellers[player]
    if not (at and to_visit and state.rules.trip_hint):
        return ()
    return state.planner.best_order(at, to_visit).order


def roller(state: TravelState) -> str:
    """The members of a team take the dice round by round. Empty for a seat that is no team."""
    members = state.teams.get(state.turn)
    return members[(state.round - 1) % len(members)] if members else ""


def headline(state: TravelState) -> str:
    if state.winner:
        return f"{state.winner} won"
    if state.awaited == ANSWER:
        return f"{state.turn}’s question"
    return f"{state.turn}’s free turn" if state.is_free_turn else f"{state.turn}’s turn"


def status(state: TravelState, player: str) -> str:
    at, to_visit, _ = state.travellers[player]
    left = listing(best_order(state, player) or [card_name(state, card) for card in to_visit])
    parts = at and f"at {whereabouts(state.board, at)}", left and f"to visit: {left}"
    return "; ".join(filter(None, parts))


def pieces(state: TravelState, player: str) -> list[str]:
    lists = {
        "Team": state.teams.get(player, ()),
        "Visited": [card_name(state, card) for card in state.travellers[player].visited],
    }
    return [f"{title}: {', '.join(items)}" for title, items in lists.items() if items]


def holdings(state: TravelState, account: str) -> Holdings:
    if account not in state.travellers:
        return Holdings()
    at, to_visit, _ = state.travellers[account]
    left = sorted(card_name(state, card) for card in to_visit)
    return Holdings(facts={"pawn": at and f"at {at}", "places to visit": listing(left)})


def in_force(state: TravelState) -> list[str]:
    lines = []
    if late := [name for name in state.seats if cards_to_enter(state, name)]:
        lines.append(f"Waiting for the cards of {listing(late, len(late))} to be entered.")
    if state.awaited == DRAW:
        lines.append(f"Waiting for {state.turn} to draw an action card.")
    if state.has_board and state.awaited in (ROLL, MOVE) and state.turn not in late:
        dice = f"a move by {' or '.join(dict.fromkeys(state.dice))}"
        lines.append(f"Waiting for {'a roll' if state.awaited == ROLL else dice}.")
    if state.drawn:
        text = decks_of(state).actions[state.drawn].text
        lines.append(f"Waiting for the action card “{state.drawn}”. {text}".strip())
    for asker, place in state.questions:
        about = place if state.has_board else f"a {COLOR_NAMES[place]} card"
        lines.append(f"A question is due from {asker} about {about}.")
    if state.first_asker:
        lines.append(f"Then play goes on with the player after {state.first_asker}.")
    return lines


def facts(state: TravelState, player: str) -> Values:
    at, to_visit, visited = state.travellers[player]
    order = best_order(state, player)
    return {
        "place": at or None,
        "cards": {DESTINATION: list(to_visit), ACTION: kept_cards(state, player)},
        "destinations": list(to_visit),
        "visited": list(visited),
        "cards_to_enter": [COLOR_NAMES[kind] for kind in cards_to_enter(state, player)],
        "team": list(state.teams.get(player, ())),
        "turns_to_miss": state.players[player].turns_to_miss,
        "won": player == state.winner,
        **({"best_order": list(order)} if order else {}),
    }


def on_offer(state: TravelState) -> dict[str, Ways]:
    """Where the dice lead, or the action card just drawn."""
    if state.awaited == CARD:
        return ways_by_card(state, decks_of(state).actions[state.drawn])
    return by_faces(state, state.dice) if state.awaited == MOVE and state.has_board else {}


def _question(state: TravelState) -> Values:
    asker, place = state.questions[0]
    if not state.has_board or not shows_the_card(state):  # its text holds the answers too
        place_shown = place if state.has_board else None
        return {"asker": asker, "place": place_shown, "text": "", "questions": []}
    decks = decks_of(state)
    return {
        "asker": asker,
        "place": place,
        "text": decks.destinations.get(place, {}).get("text", ""),
        "questions": [{"question": q, "answer": a} for q, a in decks.questions(place)],
    }


def overview(state: TravelState) -> Values:
    card = decks_of(state).actions[state.drawn] if state.drawn else None
    return {
        "awaiting": state.awaited,
        "dice": list(state.dice),
        "ends": {by or "card": list(ways) for by, ways in on_offer(state).items()},
        "free_turn": state.is_free_turn,
        "question": _question(state) if state.awaited == ANSWER else None,
        "action_card": card
        and {"card": state.drawn, "text": card.text, "effect": card.effect, "keep": card.keep},
        "winner": state.winner or None,
    }


def picture(state: TravelState) -> tuple[Map, list[Shape]]:
    board, travellers = state.board, state.travellers
    places = {name: board.place(travellers[name][0]) for name in state.seats}
    spots = {name: board.position(place) for name, place in places.items() if place}
    return board, list(pawns(state, spots, max(board.size) / 90))


REPORTS = Reports(
    headline,
    status,
    in_force,
    score,
    "visit",
    facts=facts,
    overview=overview,
    pieces=pieces,
    picture=picture,
)

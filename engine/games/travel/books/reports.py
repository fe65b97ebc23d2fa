"""The game in words and figures, for `game show`, the scoreboard and the pack-up sheet."""

from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.pawns import pawns
from engine.books.ruleset import Holdings
from engine.books.state import Table
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.travel.books.action_cards import kept_cards, offers
from engine.games.travel.books.decks import decks_of
from engine.games.travel.books.events import COLOR_NAMES
from engine.games.travel.books.moving import Ways, by_faces
from engine.games.travel.books.options import TRIP_HINT, planner
from engine.games.travel.books.state import ANSWER, CARD, MOVE, ROLL, state_of
from engine.games.travel.cards import ACTION, DESTINATION
from engine.games.travel.whereabouts import whereabouts


def score(table: Table, player: str) -> int:
    return len(state_of(table).travellers[player].visited)


def best_order(table: Table, player: str) -> tuple[str, ...]:
    """Empty unless the hint is switched on."""
    at, to_visit, _ = state_of(table).travellers[player]
    if not at or not table.options[TRIP_HINT.key]:
        return ()
    return planner(table).best_order(at, to_visit).order


def roller(table: Table) -> str:
    """The members of a team take the dice round by round. Empty for a seat that is no team."""
    members = state_of(table).teams.get(table.turn)
    return members[(table.round - 1) % len(members)] if members else ""


def headline(table: Table) -> str:
    state = state_of(table)
    if state.winner:
        return f"{state.winner} won"
    if state.awaited == ANSWER:
        return f"{table.turn}’s question"
    return f"{table.turn}’s {'free ' * state.is_free_turn}turn"


def status(table: Table, player: str) -> str:
    at, to_visit, _ = state_of(table).travellers[player]
    left = listing(best_order(table, player) or [p if at else COLOR_NAMES[p] for p in to_visit])
    where = [f"at {whereabouts(table.board(), at)}"] if at else []
    return "; ".join(where + [f"to visit: {left}"] * bool(left))


def pieces(table: Table, player: str) -> list[str]:
    at, _, visited = state_of(table).travellers[player]
    lists = {
        "Team": state_of(table).teams.get(player, ()),
        "Visited": [place if at else COLOR_NAMES[place] for place in visited],
    }
    return [f"{title}: {', '.join(items)}" for title, items in lists.items() if items]


def holdings(table: Table, account: str) -> Holdings:
    if account not in state_of(table).travellers:
        return Holdings()
    at, to_visit, _ = state_of(table).travellers[account]
    left = sorted(place if at else COLOR_NAMES[place] for place in to_visit)
    return Holdings(facts={"pawn": at and f"at {at}", "places to visit": listing(left)})


def in_force(table: Table) -> list[str]:
    state = state_of(table)
    lines = []
    if table.board() and state.awaited in (ROLL, MOVE):
        dice = f"a move by {' or '.join(dict.fromkeys(table.dice))}"
        lines.append(f"Waiting for {'a roll' if state.awaited == ROLL else dice}.")
    if state.drawn:
        text = decks_of(table).actions[state.drawn].get("text", "")
        lines.append(f"Waiting for the action card “{state.drawn}”. {text}".strip())
    for asker, place in state.questions:
        about = place if table.board() else f"a {COLOR_NAMES[place]} card"
        lines.append(f"A question is due from {asker} about {about}.")
    if state.first_asker:
        lines.append(f"Then play goes on with the player after {state.first_asker}.")
    return lines


def facts(table: Table, player: str) -> Values:
    state = state_of(table)
    at, to_visit, visited = state.travellers[player]
    order = best_order(table, player)
    return {
        "place": at or None,
        "cards": {DESTINATION: list(to_visit), ACTION: kept_cards(table, player)},
        "destinations": list(to_visit),
        "visited": list(visited),
        "team": list(state.teams.get(player, ())),
        "turns_to_miss": table.players[player].turns_to_miss,
        "won": player == state.winner,
        **({"best_order": list(order)} if order else {}),
    }


def on_offer(table: Table) -> dict[str, Ways]:
    """Where the dice lead, or the action card just drawn."""
    state = state_of(table)
    if state.awaited == CARD:
        return offers(table, decks_of(table).actions[state.drawn])
    return by_faces(table, table.dice) if state.awaited == MOVE and table.board() else {}


def _question(table: Table) -> Values:
    asker, place = state_of(table).questions[0]
    if not table.board():
        return {"asker": asker, "place": None, "text": "", "questions": []}
    decks = decks_of(table)
    return {
        "asker": asker,
        "place": place,
        "text": decks.destinations.get(place, {}).get("text", ""),
        "questions": [{"question": q, "answer": a} for q, a in decks.questions(place)],
    }


def overview(table: Table) -> Values:
    state = state_of(table)
    card = decks_of(table).actions[state.drawn] if state.drawn else None
    shown = {key: card.get(key, "") for key in ("text", "effect")} if card is not None else {}
    return {
        "awaiting": state.awaited,
        "dice": list(table.dice),
        "ends": {by or "card": list(ways) for by, ways in on_offer(table).items()},
        "free_turn": state.is_free_turn,
        "question": _question(table) if state.awaited == ANSWER else None,
        "action_card": None
        if card is None
        else {"card": state.drawn, **shown, "keep": bool(card.get("keep"))},
        "winner": state.winner or None,
    }


def picture(table: Table) -> tuple[Map, list[Shape]]:
    board, travellers = table.board(), state_of(table).travellers
    places = {name: board.place(travellers[name][0]) for name in table.seats}
    spots = {name: board.position(place) for name, place in places.items() if place}
    return board, list(pawns(table, spots, max(board.size) / 90))

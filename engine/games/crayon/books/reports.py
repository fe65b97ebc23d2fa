"""The state of a crayon game in words, for the companion, `game show` and the pack-up sheet."""

import math
from collections import Counter

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, Reports, Thing, whose_turn
from engine.core.names import counted, listing
from engine.games.crayon.books.event_cards import summary
from engine.games.crayon.books.state import ActiveEvent, CrayonState
from engine.games.crayon.cards import DEMAND
from engine.games.crayon.position import piece_shapes
from engine.games.crayon.prices import prices_of


def headline(state: CrayonState) -> str:
    return f"{state.winner} won, in round {state.round}" if state.winner else whose_turn(state)


def status(state: CrayonState, player: str) -> str:
    words = []
    if player == state.winner:
        return "the winner"
    if state.follows_turns and player == state.turn and not state.winner:
        words.append(f"{state.money(state.building_budget(player))} left to build")
    if fees := state.fees_due(player):
        words.append(f"{state.money(fees)} in fees due")
    if state.rules.trains:
        words.append(f"train {state.speed(player)}/{state.hold(player)}")
    words += state.train(player).loads
    if state.rules.winning and (joined := state.majors.get(player)):
        needed = state.majors_needed
        cities = counted(max(joined, needed), "city", "cities")
        words.append(f"{joined} of {cities}" if joined < needed else cities)
    if debt := state.debts.get(player):
        words.append(f"owes {state.money(debt)}")
    if player in state.declared:
        words.append("declared")
    return " · ".join(words)


def player_facts(state: CrayonState, player: str) -> dict[str, object]:
    train = state.train(player)
    return {
        "speed": state.speed(player),
        "hold": state.hold(player),
        "loads": list(train.loads),
        "at": train.at and list(train.at),
        "demands": [demand._asdict() for demand in state.demands_of(player)],
        "hand_size": state.cards_held(player),
        "sections": sum(owner == player for owner in state.track.values()),
        "majors": state.majors.get(player, 0),
        "debt": state.debts.get(player, 0),
        "declared": player in state.declared,
        "won": player == state.winner,
    }


def _bearing(state: CrayonState, start: Cell, end: Cell) -> str:
    (x1, y1), (x2, y2) = map(prices_of(state.board).grid.centre, (start, end))
    points = "east south-east south south-west west north-west north north-east"
    return points.split()[round(math.atan2(y2 - y1, x2 - x1) / math.tau * 8) % 8]


def _whereabouts(state: CrayonState, at: Cell) -> str:
    """A printed board has no coordinates, so a milepost is told from the nearest place."""
    prices = prices_of(state.board)
    near = [(prices.grid.distance(at, p.at), p.name, p.at) for p in prices.places if p.at]
    if not near:
        return f"at {list(at)}"
    steps, name, centre = min(near)
    if not steps:
        return f"in {name}"
    where = f"{counted(steps, 'milepost')} {_bearing(state, centre, at)} of"
    return f"{where} {'the centre of ' if at in prices.major_at else ''}{name}, at {list(at)}"


def holdings(state: CrayonState, account: str) -> Holdings:
    if account == BANK:
        titles = [active.card.name for active in state.active_events]
        return Holdings(facts={"events in force": listing(titles)})
    train = state.train(account)
    things = Counter(Thing(load) for load in train.loads)
    things[Thing("a section of track", "sections of track")] = [*state.track.values()].count(
        account
    )
    things[Thing("a ferry", "ferries")] = sum(account in own for own in state.ferries.values())
    if state.rules.secret_hands:
        things[Thing("a demand card", "demand cards")] = state.cards_held(account)
    owed = state.this_turn.owed if account == state.turn else ()
    return Holdings(
        things,
        {
            "debt": state.money(state.debts.get(account, 0)),
            "train": f"{state.speed(account)}/{state.hold(account)}",
            "place": _whereabouts(state, train.at) if train.at else "",
            "major cities joined": str(state.majors.get(account, 0)),
            "fees due to": listing(owed),
        },
    )


def card_face(state: CrayonState, deck: str, card: str) -> list[str]:
    demands = state.demands.get(card, ()) if deck == DEMAND else ()
    return [f"{d.load} to {d.city} {state.money(d.pay)}" for d in demands]


def secrets(state: CrayonState, player: str) -> str:
    hand = state.hand(player) if state.rules.secret_hands else ()
    faces = {state.number_of(card): card_face(state, DEMAND, card) for card in hand}
    return "; ".join(f"card {number} ({', '.join(face)})" for number, face in faces.items())


def goal(state: CrayonState) -> str:
    if not state.rules.winning or state.winner:
        return ""
    cities = counted(state.majors_needed, "major city", "major cities")
    return f"To win: {state.money(state.win_mark)} and {cities} joined."


def pieces(state: CrayonState, player: str) -> list[str]:
    train, lines = state.train(player), []
    if hidden := state.face_down.get(player):
        lines.append(f"{counted(hidden, 'card')}, face down")
    for card in () if state.rules.secret_hands else state.hand(player):  # else among the secrets
        lines.append(f"Card {card}: {', '.join(card_face(state, DEMAND, card))}")
    if train.at:
        words = [f"Train {_whereabouts(state, train.at)}"]
        if train.came_from:
            words.append(f"heading {_bearing(state, train.came_from, train.at)}")
        if train.ferried >= 0:
            words.append("at half speed off the ferry")
        lines.append(", ".join(words))
    if player == state.turn:
        turn = state.this_turn
        if turn.steps_left:
            lines.append(f"{counted(turn.steps_left, 'milepost')} left to move this turn")
        if turn.owed:
            lines.append(f"Owes the track fee to {listing(turn.owed, len(turn.owed))}")
    return lines


def _lasting(state: CrayonState, active: ActiveEvent) -> str:
    card, drawer, drawn = active
    is_ending = drawer == state.turn and drawn <= state.turn_began
    until = " Until this turn ends." if is_ending else f" Until {drawer}’s next turn ends."
    return summary(card, drawer) + (until if state.follows_turns else "")


def in_force(state: CrayonState) -> list[str]:
    """Events come first, in the order that `end_event` counts them."""
    if state.winner:
        return []
    lines = [_lasting(state, active) for active in state.active_events]
    if state.is_opening:
        lines.append(f"Opening round {state.round} of {state.rules.opening_rounds}: building only.")
    if state.declared:
        lines.append(f"This is the last round: {listing(state.declared)} declared.")
    if state.ties:
        lines.append(f"After a tie, it takes {state.money(state.win_mark)} to win.")
    return lines


def picture(state: CrayonState) -> tuple[Map, list[Shape]] | None:
    shapes = list(piece_shapes(state)) if state.board.grid else []
    return (state.board, shapes) if shapes else None


REPORTS = Reports(
    headline,
    status,
    in_force,
    facts=player_facts,
    card_face=card_face,
    pieces=pieces,
    picture=picture,
)

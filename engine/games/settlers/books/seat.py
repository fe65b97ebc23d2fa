"""A Settlers player's own screen: their hand as cards, and the spots where they may build."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from engine.board.hexes import Point
from engine.board.shapes import middle
from engine.books.actions import Offer
from engine.books.seat import Card, Row, Seat, Spot
from engine.core.names import counted
from engine.games.settlers.books import (
    building,
    development,
    hands,
    offers,
    proposals,
    reports,
    robber,
    scoring,
    turns,
)
from engine.games.settlers.books.island import Lane
from engine.games.settlers.books.options import BRIBE, COSTS, FACE_DOWN, GOODS, UNKNOWN
from engine.games.settlers.books.state import SettlersState
from engine.games.settlers.position import lane_line

_FACES = {
    "wood": ("#3d7a48", "trees"),
    "brick": ("#b5532f", "brick-wall"),
    "wool": ("#7fae4e", "yarn-ball"),
    "wheat": ("#d9a828", "wheat"),
    "ore": ("#667085", "mountain"),
    UNKNOWN: ("#8a8378", "venetian-mask"),
    "knight": ("#6b4c9a", "swords"),
    "point": ("#6b4c9a", "star"),
    "road_building": ("#6b4c9a", "route"),
    "plenty": ("#6b4c9a", "gift"),
    "monopoly": ("#6b4c9a", "crown"),
    FACE_DOWN: ("#6b4c9a", "venetian-mask"),
}


def _call(state: SettlersState, player: str) -> str:
    if owed := dict(turns.discards_due(state)).get(player):
        return f"Discard {counted(owed, 'card')}"
    for proposal in state.this_turn.proposals:
        if player in proposal.partners:
            return f"{proposal.player} proposes a trade"
    if state.winner or state.acting != player or turns.discards_due(state):
        return ""
    if state.setting_up:
        return f"Place your {'road' if player in state.awaits_road else 'settlement'}"
    return "Move the robber" if state.this_turn.robber_due else "Your turn"


def _offers(state: SettlersState, player: str, usual: list[Offer]) -> list[Offer]:
    """No filling in of its form would make a bribe of too few cards."""
    is_short = state.keeps_hands and hands.hand(state, player).total() < BRIBE
    return [offer for offer in usual if not (is_short and offer.group == offers.SEND_AWAY)]


def _board_link(state: SettlersState, player: str) -> str:
    if not state.has_board or state.winner or state.acting not in (player, ""):
        return ""
    if state.this_turn.robber_due:
        return "" if turns.discards_due(state) else "Choose a hex for the robber"
    is_free = state.setting_up or state.this_turn.free_roads
    pieces = building.pieces_due(state, player)
    is_paid = (not hands.shortage(state, player, COSTS[piece], piece) for piece in pieces)
    return "Build on the board" if pieces and (is_free or any(is_paid)) else ""


def _hand(state: SettlersState, player: str) -> Iterator[Card]:
    held = hands.hand(state, player) + hands.development_cards(state, player)
    for card in dict.fromkeys([*(GOODS if state.keeps_hands else ()), *held]):
        color, symbol = _FACES[card]
        yield Card(card.replace("_", " ").capitalize(), (), color, symbol, held[card])
    points = scoring.sources(state, player, state.shows_secrets_of(player))
    if points:
        yield Card("Your points", [Row(what.capitalize(), str(n)) for what, n in points.items()])
    yield Card("Costs", [Row(thing, cost) for thing, cost in reports.costs(state).items()])


def _names(state: SettlersState, refers: str) -> Collection[str]:
    return GOODS if refers == "resources" else state.known(refers)


def _spots(state: SettlersState, player: str) -> Iterator[Spot]:
    found = defaultdict[Point, list[Offer]](list)
    for offer in offers.board_offers(state, player):
        grid, action = state.island.grid, offer.action
        if isinstance(action, robber.MoveRobber | development.BuildPlant) and action.at:
            # The app picks the card that is stolen.
            found[grid.centre(action.at)].append(
                replace(offer, asks=()) if "card" in offer.asks else offer
            )
        elif isinstance(action, building.Place) and action.piece == "road":
            one, other = action.at
            found[middle(*lane_line(state.island, Lane((one, other), action.bank)))].append(offer)
        elif isinstance(action, building.Place):
            one, other, third = action.at
            found[grid.corner_point((one, other, third))].append(offer)
    return (
        Spot(at, listed, is_ring=not isinstance(listed[0].action, building.Place))
        for at, listed in found.items()
    )


SEAT = Seat(
    {
        **dict.fromkeys((offers.DISCARD, proposals.ANSWER, offers.DICE), "Now"),
        **dict.fromkeys((proposals.PROPOSE, offers.BANK_TRADE), "Trade"),
        **dict.fromkeys((offers.BUY, offers.PLAY, offers.USE, offers.SEND_AWAY), "Cards"),
    },
    _call,
    _hand,
    _offers,
    _board_link,
    names=_names,
    spots=_spots,
    final=("robber", "buy_card", "play_card", "accept"),
)

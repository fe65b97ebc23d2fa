"""What a traveller may do now."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.books.actions import Action, Offer
from engine.games.travel.books import moving, turns
from engine.games.travel.books.action_cards import (
    Keep,
    Play,
    Roll,
    is_of_use,
    kept_cards,
    spares,
    swappable,
    ways_by_card,
)
from engine.games.travel.books.decks import cards_to_enter, decks_of
from engine.games.travel.books.events import COLOR_NAMES
from engine.games.travel.books.printed_deck import (
    DrawPrinted,
    awaits_start,
    drawable,
    owes_action_card,
)
from engine.games.travel.books.state import ANSWER, DRAW, MOVE, ROLL, TravelState

DICE, CARD, TRADE, ANSWERS, VISITS, NEXT = "dice", "card", "trade", "answers", "visits", "next"
"""The groups of a turn's offers."""
PRINTED = "printed"
"""Entering a card from the printed deck."""
PLAYER, MEND = "player", "mend"
"""Those about a player, at any time."""


class End(NamedTuple):
    """A place where the move may end."""

    offer: Offer
    ride: moving.Ride
    faces: list[str]
    """All that lead there."""
    visits: list[str]


def ends(state: TravelState, card: str = "", die: str = "") -> dict[str, End]:
    """Where an action card leads, or else one `die` or all that were rolled."""
    if card:
        options = ways_by_card(state, decks_of(state).actions[card])
    elif state.has_board and state.awaited == MOVE:
        options = moving.by_faces(state, [die] if die else state.dice)
    else:
        return {}
    found = {}
    for end in dict.fromkeys(end for ways in options.values() for end in ways):
        if ride := moving.best_ride(state, options, end):
            action: Action = Play(card, end, ride.by) if card else moving.Move(end, ride.by)
            offer = Offer(f"{card}: go to {end}" if card else f"Go to {end}", action, group=MOVE)
            faces = [by for by, ways in options.items() if end in ways]
            found[end] = End(offer, ride, faces, moving.reached(state, ride.way))
    return found


def card_offers(state: TravelState, name: str) -> Iterator[Offer]:
    """What can be done with an action card, but for the moves that it allows."""
    card, is_drawn = decks_of(state).actions[name], name == state.drawn
    if is_drawn and card.keep:
        yield Offer("Keep it for later", Keep(), group=CARD)
    if not is_of_use(state, card):
        if is_drawn and not card.keep:
            yield Offer("Put it back", Play(name), group=CARD)
    elif card.does == "swap_card":
        for place in swappable(state):
            drawn = {"take": sorted(spares(state, place))} if state.uses_printed_deck else {}
            trade = Play(name, give=place)
            yield Offer(f"Trade {place}", trade, asks=tuple(drawn), choices=drawn, group=TRADE)
    elif not card.moves:
        yield Offer("Use it now" if is_drawn else f"Use “{name}” now", Play(name), group=CARD)


def _visits(state: TravelState) -> Iterator[Offer]:
    for kind in dict.fromkeys(state.traveller.to_visit):
        yield Offer(COLOR_NAMES[kind].capitalize(), turns.Visit(kind), group=VISITS)


def _turn(state: TravelState) -> Iterator[Offer]:
    if state.awaited == ANSWER:
        others = [name for name in state.seats if name != state.turn]
        yield from (Offer(name, turns.Answer(name), group=ANSWERS) for name in others)
        yield Offer("Nobody" if others else "Go on", turns.Answer(None), group=NEXT)
        if not state.has_board and not state.rules.exact_landing:
            yield from _visits(state)
        return
    if state.awaited == ROLL and not cards_to_enter(state, state.turn):
        yield Offer("Roll", Roll(), group=DICE)
        yield Offer("Real dice", Roll(), asks=("faces",), group=DICE)
    if not state.has_board:
        yield from _visits(state)
        yield Offer("Next player", turns.EndTurn(), group=NEXT)


def _printed_card(state: TravelState, player: str) -> Iterator[Offer]:
    if owes_action_card(state, player):
        card = "action card"
    elif due := cards_to_enter(state, player):
        card = "start card" if awaits_start(state, player) else f"{COLOR_NAMES[due[0]]} card"
    else:
        return
    label, choices = f"Enter {player}’s {card}", {"card": drawable(state, player)}
    yield Offer(label, DrawPrinted(player=player), asks=("card",), choices=choices, group=PRINTED)


def offers(state: TravelState, player: str) -> Iterator[Offer]:
    if not state.winner:
        yield from _printed_card(state, player)
    if player == state.turn and not state.winner:
        yield from _turn(state)
    at, to_visit, visited = state.travellers[player]
    team = turns.Team(player, state.teams.get(player, ()))
    note = "Type their names, with commas between."
    yield Offer("Make a team", team, asks=("members",), group=PLAYER, note=note)
    if state.has_board:
        yield Offer("Put the pawn elsewhere", moving.Put(player, at), asks=("to",), group=PLAYER)
    for cards, label in ((to_visit, "Has visited"), (visited, "Has not visited")):
        for name in dict.fromkeys(turns.card_name(state, card) for card in cards):
            marked = turns.SetVisit(player, name, cards is to_visit)
            yield Offer(f"{label} {name}", marked, group=MEND)


def ways_to_move(state: TravelState, player: str) -> list[str]:
    """The action cards that the player may use now, after "" for the dice."""
    if player != state.turn or state.winner or state.awaited in (ANSWER, DRAW):
        return []
    return ["", *([state.drawn] if state.drawn else kept_cards(state, player))]


def board_offers(state: TravelState, player: str) -> Iterator[Offer]:
    for card in ways_to_move(state, player):
        yield from card_offers(state, card) if card else ()
        yield from (end.offer for end in ends(state, card).values())

"""Rolling, and the yellow cards that a player draws who cannot move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from engine.books.actions import Action, Decision, refuse_if
from engine.books.chance import Faces, stock_of
from engine.books.draft import Draft
from engine.books.events import Event, TurnsToMiss
from engine.core import fields, names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.travel.books import events as did
from engine.games.travel.books import moving
from engine.games.travel.books.decks import decks_of, undealt
from engine.games.travel.books.moving import Ways
from engine.games.travel.books.state import CARD, MOVE, ROLL, TravelState
from engine.games.travel.books.turns import (
    in_play,
    need_cards,
    settle_drawn,
    turn_over,
    unless_awaited,
)
from engine.games.travel.cards import ACTION, DESTINATION, ActionCard
from engine.games.travel.routes import FACES, routes_of
from engine.games.travel.walks import walks


def kept_cards(state: TravelState, player: str) -> list[str]:
    return [card for card in state.cards_of(player, ACTION) if card != state.drawn]


def ways_by_card(state: TravelState, card: ActionCard, via: Sequence[str] = ()) -> dict[str, Ways]:
    """Where a card takes the player in turn, by face. A card with no die has the face ""."""
    routes, (start, wanted, _) = routes_of(state.board), state.traveller
    ends: list[str] = []
    match card.does:
        case "move":
            face = names.find(card.by, FACES)
            return moving.by_faces(state, [face] if face else [])
        case "choose_die":
            return moving.by_faces(state, state.rules.die)
        case "walk":
            passing = () if state.rules.exact_landing else wanted
            found = walks(routes, start, card.steps, passing, via)
            return {"": {end: [way] for end, way in found.items()}}
        case "nearest_airport":
            ends = routes.nearest_airports(start)
        case "join_player":
            ends = [state.travellers[name].at for name in state.seats]
    return {"": {end: [(end,)] for end in ends if end not in ("", start)}}


def spares(state: TravelState, place: str) -> list[str]:
    here = state.traveller.at
    return [new for new in undealt(state, decks_of(state).kinds[place]) if new != here]


def swappable(state: TravelState) -> list[str]:
    return [place for place in state.traveller.to_visit if spares(state, place)]


def is_of_use(state: TravelState, card: ActionCard) -> bool:
    """Whether the player in turn could carry it out where they stand."""
    if card.moves:
        return any(ways_by_card(state, card).values())
    return card.does != "swap_card" or bool(swappable(state))


@dataclass(frozen=True)
class Roll(Action, do="roll", label="Roll"):
    faces: Faces = ()

    def _faces(self, state: TravelState) -> list[str]:
        die, count = state.rules.die, state.rules.dice_count
        if not self.faces:
            return [state.roll(die, index) for index in range(count)]
        if len(self.faces) != count:
            raise Impossible(f"Give {names.counted(count, 'face')}, one for each die.")
        return [fields.choice("A face", face, tuple(dict.fromkeys(die))) for face in self.faces]

    def decide(self, state: TravelState) -> Decision:
        need_cards(state, state.turn)
        refusals = unless_awaited(state, *((ROLL,) if state.has_board else (ROLL, MOVE)))
        thrown = did.Thrown(state.turn, self._faces(state), by_app=not self.faces)
        events = [*settle_drawn(state), thrown]
        if state.has_board:
            routes, start = routes_of(state.board), state.traveller.at
            if not any(routes.can_move(start, face) for face in thrown.faces):
                events += _draw(state, len(thrown.draws()))
        return Decision(events, refusals)


def _draw(state: TravelState, chances_taken: int) -> list[Event]:
    stock, events = stock_of(state, ACTION)
    if not stock:
        return turn_over(state)
    if state.uses_printed_deck:
        return [did.ActionDue(state.turn)]
    return [*events, *drawing(state, state.draw_from(ACTION, stock, chances_taken), by_app=True)]


def drawing(state: TravelState, name: str, by_app: bool) -> list[Event]:
    """A card that leaves the player no choice is carried out in the same entry."""
    card = decks_of(state).actions[name]
    events: list[Event] = [did.ActionDrawn(state.turn, name, by_app)]
    effect, may_keep = card.does, card.keep
    if not is_of_use(state, card):
        put_by = (
            did.ActionKept(state.turn) if may_keep else did.ActionSpent(state.turn, name, False)
        )
        return [*events, put_by, *turn_over(state)]
    if card.moves or effect == "swap_card" or (may_keep and effect != "miss_turn"):
        return events
    return [*events, did.ActionSpent(state.turn, name), *_without_choice(state, effect, True)]


def _without_choice(state: TravelState, effect: str, is_drawn: bool) -> list[Event]:
    """An effect that the engine does not know is for the table to carry out."""
    if effect == "roll_again":
        return [did.RollGranted()]
    if effect == "miss_turn":
        draft = Draft(state)
        draft.add(TurnsToMiss(state.turn, 1))
        return [*draft.events, *turn_over(draft.state)]
    return turn_over(state) if is_drawn else []


def _held(state: TravelState, typed: str) -> str:
    held = state.cards_of(state.turn, ACTION)
    if not held:
        raise Impossible(f"{state.turn} has no action card.")
    if not typed and (card := state.drawn or (len(held) == 1 and held[0])):
        return card
    if found := names.find(typed, held):
        return found
    raise Impossible(
        f'Name one of {state.turn}’s action cards in "card". {names.hint(typed, held)}'
    )


def _swap(state: TravelState, typed: str, drawn: str) -> Event:
    hand = state.traveller.to_visit
    old = names.find(typed, hand) if typed or len(hand) > 1 else hand[0]
    if old is None:
        raise Impossible(f'Name the destination to trade in "give". {names.hint(typed, hand)}')
    if not (others := spares(state, old)):
        raise Impossible(f"The deck has no other card of the same colour as {old}.")
    if not state.uses_printed_deck:
        return did.Swapped(state.turn, old, state.draw_from(DESTINATION, others))
    if not (new := names.find(drawn, others)):
        advice = names.hint(drawn, others)
        raise Impossible(f'Name the card drawn in place of {old} in "take". {advice}')
    return did.Swapped(state.turn, old, new, by_app=False)


@dataclass(frozen=True)
class Play(Action, do="play", label="Play an action card"):
    """A kept card is played in its holder's turn. One that moves takes the place of the dice."""

    card: Annotated[str, Ask("Card")] = ""
    to: Annotated[str, Ask("To")] = ""
    by: Annotated[str, Ask("By")] = ""
    via: Annotated[tuple[str, ...], Ask("By way of")] = ()
    player: Annotated[str, Ask("Player to join", refers="players")] = ""
    give: Annotated[str, Ask("Destination to trade")] = ""
    take: Annotated[str, Ask("Card drawn in its place")] = ""

    def _ride(self, state: TravelState, card: ActionCard) -> Decision:
        options = ways_by_card(state, card, [moving.place_named(state.board, n) for n in self.via])
        if self.by and "" not in options:
            face = fields.choice("by", self.by, tuple(options))
            options = {face: options[face]}
        is_joining = self.player not in ("", state.turn)
        end = self.to or (state.travellers[self.player].at if is_joining else "")
        if not end:
            ends = list(dict.fromkeys(place for ways in options.values() for place in ways))
            if len(ends) != 1:
                advice = f'Say where in "to": {names.listing(ends, 8)}.'
                raise Impossible(advice if ends else "This card leads nowhere from here.")
            end = ends[0]
        ride, refusals = moving.choose_ride(state, options, end, self.via)
        return Decision(moving.travel(state, ride), refusals)

    def decide(self, state: TravelState) -> Decision:
        moving.need_board(state)
        name = _held(in_play(state), self.card)
        card, is_drawn = decks_of(state).actions[name], name == state.drawn
        if is_drawn and not is_of_use(state, card):  # a pawn or a player has gone since the draw
            return Decision([*settle_drawn(state), *turn_over(state)])
        when = (CARD,) if is_drawn else (MOVE,) if card.does == "roll_again" else (ROLL, MOVE)
        refusals = unless_awaited(state, *when)
        events = [*([] if is_drawn else settle_drawn(state)), did.ActionSpent(state.turn, name)]
        if card.moves:
            ride = self._ride(state, card)
            return Decision([*events, *ride.events], refusals or ride.refusals)
        if card.does == "swap_card":
            events.append(_swap(state, self.give, self.take))
        # Forcing a kept card past the one just drawn ends the turn, as that one would have.
        return Decision([*events, *_without_choice(state, card.does, bool(state.drawn))], refusals)


@dataclass(frozen=True)
class Keep(Action, do="keep", label="Keep the action card"):
    def decide(self, state: TravelState) -> Decision:
        name = in_play(state).drawn
        if not name:
            raise Impossible("No action card has just been drawn.")
        reason = f"“{name}” must be carried out at once."
        refusals = refuse_if(not decks_of(state).actions[name].keep, "not-to-keep", reason)
        return Decision([did.ActionKept(state.turn), *turn_over(state)], refusals)

"""Who goes next: arrivals, questions, free turns, and players who come and go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from engine.books import seating
from engine.books.actions import Action, Decision, PlayerName, Refusal, refuse_if
from engine.books.draft import Draft
from engine.books.events import Event, Joined, Left, OptionSet
from engine.core import fields, names
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.games.travel.books import events as did
from engine.games.travel.books.decks import cards_to_enter, deal, decks_of
from engine.games.travel.books.state import ANSWER, CARD, DRAW, MOVE, ROLL, Question, TravelState
from engine.games.travel.cards import KINDS

_WAITING = {
    ROLL: "{player} must roll first.",
    MOVE: "{player} rolled {dice}, and must move.",
    DRAW: "{player} cannot move, and must draw an action card.",
    CARD: "{player} drew the action card “{card}”, and must deal with it first.",
    ANSWER: "{player} asked a question. Say who answered it first, or that nobody did.",
}


def in_play(state: TravelState) -> TravelState:
    if state.winner:
        raise Impossible(f"The game is over: {state.winner} won. Undo takes the last move back.")
    return state


def need_cards(state: TravelState, player: str) -> None:
    if cards_to_enter(state, player):
        raise Impossible(f'First enter the cards that {player} drew, each with "draw".')


def unless_awaited(state: TravelState, *awaited: str) -> list[Refusal]:
    state = in_play(state)
    if state.awaited in awaited:
        return []
    words = {"player": state.turn, "dice": names.listing(state.dice), "card": state.drawn}
    return [Refusal("turn-order", _WAITING[state.awaited].format(**words))]


def settle_drawn(state: TravelState) -> list[Event]:
    """For a turn that goes on without carrying out the card just drawn."""
    card = state.drawn
    if card and decks_of(state).actions[card].keep:
        return [did.ActionKept(state.turn)]
    return [did.ActionSpent(state.turn, card, used=False)] if card else []


def turn_over(
    state: TravelState, questions: Sequence[Question] | None = None, leaving: str = ""
) -> list[Event]:
    """On to a question that is still due, or else to the player after the first asker."""
    if due := state.questions if questions is None else questions:
        return [did.QuestionDue(due[0].asker)]
    if state.first_asker:
        state = replace(state, turn=state.first_asker)
    return [did.TurnClosed(), *seating.next_turn(state, leaving)]


def arrive(state: TravelState, places: Sequence[str]) -> list[Event]:
    """What follows a move that reached these destinations of the player in turn."""
    if not places:
        return turn_over(state)
    events: list[Event] = [did.Visited(state.turn, list(places))]
    if len(places) == len(state.traveller.to_visit):
        events.append(did.Won(state.turn))
    return events


@dataclass(frozen=True)
class Answer(Action, do="answer", label="Answer"):
    player: Annotated[object, Ask("Who was first", refers="holders")] = ()
    """None for nobody, which must be said."""

    def decide(self, state: TravelState) -> Decision:
        if self.player == ():
            raise Impossible(
                'Say who was first with the right answer in "player", or null for nobody.'
            )
        if refusals := unless_awaited(state, ANSWER):
            raise Impossible(f"No question has been asked. {refusals[0].reason}")
        asked, *others = state.questions
        if self.player is None:
            return Decision([did.Answered(""), *turn_over(state, others)])
        typed = fields.text("player", self.player)
        player = names.find(typed, state.seats)
        if player is None:
            advice = names.hint(typed, state.seats)
            raise Impossible(f'There is no player called "{names.shorten(typed)}". {advice}')
        reason = f"{player} asked the question, so only the others may answer."
        refusals = refuse_if(player == asked.asker, "own-question", reason)
        return Decision([did.Answered(player)], refusals, Answer(player))


@dataclass(frozen=True)
class Visit(Action, do="visit", label="Visit"):
    card: Annotated[str, Ask("Card")] = ""

    def decide(self, state: TravelState) -> Decision:
        if state.has_board:
            raise Impossible("On the app’s board a move visits its destinations by itself.")
        left = in_play(state).traveller.to_visit
        kinds = {color: kind for kind, color in did.COLOR_NAMES.items()}
        card = fields.choice("card", self.card or left[0], (*kinds, *KINDS))
        kind = kinds.get(card, card)
        if kind not in left:
            raise Impossible(f"{state.turn} has no {did.COLOR_NAMES[kind]} card left.")
        return Decision(arrive(state, [kind]), settled=Visit(kind))


def card_name(state: TravelState, card: str) -> str:
    """A boxed copy's cards go by their colour."""
    return card if state.has_board else did.COLOR_NAMES[card]


@dataclass(frozen=True)
class SetVisit(Action, do="set_visit", label="Set a visit", any_time=True):
    """Marks a destination as visited, or as not yet. The last one wins."""

    player: PlayerName
    place: Annotated[str, Ask("Destination")]
    visited: Annotated[bool, Ask("It has been visited")] = True

    def decide(self, state: TravelState) -> Decision:
        need_cards(state, self.player)
        _, to_visit, visited = state.travellers[self.player]
        cards = {card_name(state, card): card for card in (to_visit if self.visited else visited)}
        if not (card := names.find(self.place, cards)):
            pile = "to visit" if self.visited else "visited"
            lack = f'{self.player} has no "{names.shorten(self.place)}" among the places {pile}.'
            raise Impossible(f"{lack} {names.hint(self.place, cards)}" if cards else lack)
        events: list[Event] = [did.VisitSet(self.player, cards[card], self.visited)]
        if self.visited and len(to_visit) == 1 and not state.winner:
            events += [*settle_drawn(state), did.Won(self.player)]
        return Decision(events)


def _cut_short(state: TravelState) -> list[Event]:
    if in_play(state).awaited == ANSWER:
        return [did.Answered(""), *turn_over(state, state.questions[1:])]
    return [*settle_drawn(state), *turn_over(state)]


class EndTurn(seating.EndTurn):
    """On the app's board a turn ends by itself, so there this only keeps a card, unless forced."""

    def decide(self, state: TravelState) -> Decision:
        events = _cut_short(state)
        if isinstance(events[0], did.ActionKept):
            return Decision(events)
        return Decision(events, unless_awaited(state, *(() if state.has_board else (ROLL, MOVE))))


class Skip(seating.Skip):
    def closing(self, state: TravelState, passing: Sequence[Event]) -> list[Event]:
        return _cut_short(state)


class GiveTurn(seating.GiveTurn):
    def closing(self, state: TravelState, passing: Sequence[Event]) -> list[Event]:
        return [*settle_drawn(in_play(state)), did.TurnClosed(), *passing]


class Leave(seating.Leave):
    def leaving(self, state: TravelState) -> list[Event]:
        player, draft = self.player, Draft(state)
        before = state.seats[state.seats.index(player) - 1]
        draft.add(
            did.Departed(player, before if state.first_asker == player else state.first_asker)
        )
        if player == state.turn:
            draft.add(*settle_drawn(state))
            draft.add(*turn_over(draft.state, leaving=player))
        return [*draft.events, Left(player)]


@dataclass(frozen=True)
class Team(seating.OwnSeat, do="team", label="Make a team"):
    members: Annotated[tuple[str, ...], Ask("Members")] = ()

    def decide(self, state: TravelState) -> Decision:
        return Decision([did.Teamed(self.player, list(self.members))])


def aftermath(state: TravelState, events: Sequence[Event]) -> Sequence[Event]:
    """A latecomer is dealt in. Those who start the game are dealt together, by `set_up`."""
    first = events[0]
    if isinstance(first, Joined) and state.turn and first.player not in state.travellers:
        return [deal(state, first.player)]
    is_resized = isinstance(first, OptionSet) and first.option == "two_of_each"
    if is_resized and getattr(first, "value", None) != state.rules.two_of_each:
        raise Impossible("The cards are dealt already. Start a new game to change their number.")
    return ()


ACTIONS = (Answer, Visit, SetVisit, Team, EndTurn, Skip, GiveTurn, Leave)

"""Who goes next: arrivals, questions, free turns, and players who come and go."""

from collections.abc import Sequence
from dataclasses import replace

from engine.books.draft import Draft
from engine.books.events import Event, Joined, Left, OptionSet, TurnBegan, TurnsToMiss
from engine.books.ruleset import Decision, Refusal, RuleSet
from engine.books.seating import next_turn
from engine.books.state import Table
from engine.core import fields, names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.travel.books import events as did
from engine.games.travel.books.decks import deal, decks_of
from engine.games.travel.books.options import TWO_OF_EACH
from engine.games.travel.books.state import ANSWER, CARD, MOVE, ROLL, Question, State, state_of
from engine.games.travel.cards import KINDS

_IN_SEATING_ORDER = RuleSet()
_WAITING = {
    ROLL: "{player} must roll first.",
    MOVE: "{player} rolled {dice}, and must move.",
    CARD: "{player} drew the action card “{card}”, and must deal with it first.",
    ANSWER: "{player} asked a question. Say who answered it first, or that nobody did.",
}


def in_play(table: Table) -> State:
    state = state_of(table)
    if state.winner:
        raise Impossible(f"The game is over: {state.winner} won. Undo takes the last move back.")
    return state


def unless_awaited(table: Table, *awaited: str) -> list[Refusal]:
    state = in_play(table)
    if state.awaited in awaited:
        return []
    words = {"player": table.turn, "dice": names.listing(table.dice), "card": state.drawn}
    return [Refusal("turn-order", _WAITING[state.awaited].format(**words))]


def settle_drawn(table: Table) -> list[Event]:
    """For a turn that goes on without carrying out the card just drawn."""
    card = state_of(table).drawn
    if card and decks_of(table).actions[card].get("keep"):
        return [did.ActionKept(table.turn)]
    return [did.ActionSpent(table.turn, card, used=False)] if card else []


def turn_over(
    table: Table, questions: Sequence[Question] | None = None, leaving: str = ""
) -> list[Event]:
    """On to a question that is still due, or else to the player after the first asker."""
    state = state_of(table)
    if due := state.questions if questions is None else questions:
        return [did.QuestionDue(due[0].asker)]
    if state.first_asker:
        table = replace(table, turn=state.first_asker)
    return [did.TurnClosed(), *next_turn(_IN_SEATING_ORDER, table, leaving)]


def arrive(table: Table, places: Sequence[str]) -> list[Event]:
    """What follows a move that reached these destinations of the player in turn."""
    if not places:
        return turn_over(table)
    is_last = len(places) == len(state_of(table).travellers[table.turn].to_visit)
    return [did.Visited(table.turn, list(places)), *[did.Won(table.turn)] * is_last]


def answer(table: Table, action: Values) -> Decision:
    if action["player"] == ():
        raise Impossible('Say who was first with the right answer in "player", or null for nobody.')
    if refusals := unless_awaited(table, ANSWER):
        raise Impossible(f"No question has been asked. {refusals[0].reason}")
    asked, *others = state_of(table).questions
    if action["player"] is None:
        return Decision([did.Answered(""), *turn_over(table, others)])
    typed = fields.text("player", action["player"])
    player = names.find(typed, table.seats)
    if player is None:
        advice = names.hint(typed, table.seats)
        raise Impossible(f'There is no player called "{names.shorten(typed)}". {advice}')
    own = Refusal("own-question", f"{player} asked the question, so only the others may answer.")
    return Decision([did.Answered(player)], [own] * (player == asked.asker), {"player": player})


def visit(table: Table, action: Values) -> Decision:
    if table.board():
        raise Impossible("On the app’s board a move visits its destinations by itself.")
    left = in_play(table).travellers[table.turn].to_visit
    kinds = {color: kind for kind, color in did.COLOR_NAMES.items()}
    card = fields.choice("card", action["card"] or left[0], (*kinds, *KINDS))
    kind = kinds.get(card, card)
    if kind not in left:
        raise Impossible(f"{table.turn} has no {did.COLOR_NAMES[kind]} card left.")
    return Decision(arrive(table, [kind]), settled={"card": kind})


def set_visit(table: Table, action: Values) -> Decision:
    """Marks a destination as visited, or as not yet. The last one wins."""
    player, is_visited, state = action["player"], action["visited"], state_of(table)
    _, to_visit, visited = state.travellers[player]
    cards = {
        place if table.board() else did.COLOR_NAMES[place]: place
        for place in (to_visit if is_visited else visited)
    }
    if not (card := names.find(action["place"], cards)):
        pile = "to visit" if is_visited else "visited"
        advice = names.hint(action["place"], cards) if cards else ""
        shown = names.shorten(action["place"])
        raise Impossible(f'{player} has no "{shown}" among the places {pile}. {advice}'.strip())
    events: list[Event] = [did.VisitSet(player, cards[card], is_visited)]
    if is_visited and len(to_visit) == 1 and not state.winner:
        events += [*settle_drawn(table), did.Won(player)]
    return Decision(events)


def _cut_short(table: Table) -> list[Event]:
    state = in_play(table)
    if state.awaited == ANSWER:
        return [did.Answered(""), *turn_over(table, state.questions[1:])]
    return [*settle_drawn(table), *turn_over(table)]


def end_turn(table: Table, action: Values) -> Decision:
    """On the app's board a turn ends by itself, so there this only keeps a card, unless forced."""
    events = _cut_short(table)
    if isinstance(events[0], did.ActionKept):
        return Decision(events)
    return Decision(events, unless_awaited(table, *(() if table.board() else (ROLL, MOVE))))


def skip(table: Table, action: Values) -> Decision:
    if action["player"] == table.turn:
        return Decision([TurnsToMiss(table.turn, 0), *_cut_short(table)])
    return Decision([TurnsToMiss(action["player"], 1)])


def give_turn(table: Table, action: Values) -> Decision:
    in_play(table)
    began = TurnBegan(action["player"], action["round"] or table.round)
    return Decision([*settle_drawn(table), did.TurnClosed(), began], settled={"round": began.round})


def leave(table: Table, action: Values) -> Decision:
    player, state, draft = action["player"], state_of(table), Draft(table)
    if len(table.seats) == 1:
        raise Impossible("The last player cannot leave. Close the game instead.")
    before = table.seats[table.seats.index(player) - 1]
    draft.add(did.Departed(player, before if state.first_asker == player else state.first_asker))
    if player == table.turn:
        draft.add(*settle_drawn(table))
        draft.add(*turn_over(draft.table, leaving=player))
    return Decision([*draft.events, Left(player)])


def team(table: Table, action: Values) -> Decision:
    return Decision([did.Teamed(action["player"], action["members"])])


def aftermath(table: Table, events: Sequence[Event]) -> Sequence[Event]:
    """A latecomer is dealt in. Those who start the game are dealt together, by `set_up`."""
    first = events[0]
    if isinstance(first, Joined) and table.turn and first.player not in state_of(table).travellers:
        return [deal(table, first.player)]
    is_resized = isinstance(first, OptionSet) and first.option == TWO_OF_EACH.key
    if is_resized and getattr(first, "value", None) != table.options[TWO_OF_EACH.key]:
        raise Impossible("The cards are dealt already. Start a new game to change their number.")
    return ()

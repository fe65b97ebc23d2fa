"""Rolling, and the yellow cards that a player draws who cannot move."""

from collections.abc import Sequence

from engine.books.chance import stock_of
from engine.books.draft import Draft
from engine.books.events import Event, TurnsToMiss
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core import fields, names
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.games.travel.books import events as did
from engine.games.travel.books import moving
from engine.games.travel.books.decks import decks_of, undealt
from engine.games.travel.books.moving import Ways, traveller
from engine.games.travel.books.options import EXACT_LANDING, dice_count
from engine.games.travel.books.state import CARD, MOVE, ROLL, state_of
from engine.games.travel.books.turns import in_play, settle_drawn, turn_over, unless_awaited
from engine.games.travel.cards import ACTION, DESTINATION
from engine.games.travel.dice import faces_of
from engine.games.travel.routes import FACES, routes_of
from engine.games.travel.walks import walks

MOVING_EFFECTS = ("move", "choose_die", "walk", "nearest_airport", "join_player")


def effect_of(card: Values) -> str:
    return names.fold(card.get("effect", ""))


def kept_cards(table: Table, player: str) -> list[str]:
    held = table.cards_of(player, ACTION) if ACTION in table.holders else []
    return [card for card in held if card != state_of(table).drawn]


def offers(table: Table, card: Values, via: Sequence[str] = ()) -> dict[str, Ways]:
    """Where a card takes the player in turn, by face. A card with no die has the face ""."""
    routes, (start, wanted, _) = routes_of(table.board()), traveller(table)
    ends: list[str] = []
    match effect_of(card):
        case "move":
            face = names.find(card.get("by", ""), FACES)
            return moving.by_faces(table, [face] if face else [])
        case "choose_die":
            return moving.by_faces(table, faces_of(table.options))
        case "walk":
            passing = () if table.options[EXACT_LANDING.key] else wanted
            found = walks(routes, start, card.get("steps", 1), passing, via)
            return {"": {end: [way] for end, way in found.items()}}
        case "nearest_airport":
            ends = routes.nearest_airports(start)
        case "join_player":
            ends = [state_of(table).travellers[name].at for name in table.seats]
    return {"": {end: [(end,)] for end in ends if end != start}}


def _spares(table: Table, place: str) -> list[str]:
    here = traveller(table).at
    return [new for new in undealt(table, decks_of(table).kinds[place]) if new != here]


def swappable(table: Table) -> list[str]:
    return [place for place in traveller(table).to_visit if _spares(table, place)]


def is_of_use(table: Table, card: Values) -> bool:
    """Whether the player in turn could carry it out where they stand."""
    effect = effect_of(card)
    if effect in MOVING_EFFECTS:
        return any(offers(table, card).values())
    return effect != "swap_card" or bool(swappable(table))


def _faces(table: Table, given: Sequence[str]) -> list[str]:
    die, count = faces_of(table.options), dice_count(table)
    if not given:
        return [table.roll(die, index) for index in range(count)]
    if len(given) != count:
        raise Impossible(f"Give {names.counted(count, 'face')}, one for each die.")
    return [fields.choice("A face", face, tuple(dict.fromkeys(die))) for face in given]


def roll(table: Table, action: Values) -> Decision:
    board = table.board()
    refusals = unless_awaited(table, *((ROLL,) if board else (ROLL, MOVE)))
    faces = _faces(table, action["faces"])
    events = [*settle_drawn(table), did.Thrown(table.turn, faces, not action["faces"])]
    if board:
        routes, start = routes_of(board), traveller(table).at
        if not any(routes.can_move(start, face) for face in faces):
            events += _draw(table, len(faces) * (not action["faces"]))
    return Decision(events, refusals)


def _draw(table: Table, chances_taken: int) -> list[Event]:
    """A card that leaves the player no choice is carried out in the same entry."""
    stock, events = stock_of(table, ACTION)
    if not stock:
        return turn_over(table)
    name = table.draw_from(ACTION, stock, chances_taken)
    card = decks_of(table).actions[name]
    events.append(did.ActionDrawn(table.turn, name))
    effect, may_keep = effect_of(card), card.get("keep")
    if not is_of_use(table, card):
        put_by = (
            did.ActionKept(table.turn) if may_keep else did.ActionSpent(table.turn, name, False)
        )
        return [*events, put_by, *turn_over(table)]
    if effect in (*MOVING_EFFECTS, "swap_card") or (may_keep and effect != "miss_turn"):
        return events
    return [*events, did.ActionSpent(table.turn, name), *_without_choice(table, effect, True)]


def _without_choice(table: Table, effect: str, is_drawn: bool) -> list[Event]:
    """An effect that the engine does not know is for the table to carry out."""
    if effect == "roll_again":
        return [did.RollGranted()]
    if effect == "miss_turn":
        draft = Draft(table)
        draft.add(TurnsToMiss(table.turn, 1))
        return [*draft.events, *turn_over(draft.table)]
    return turn_over(table) if is_drawn else []


def _held(table: Table, typed: str) -> str:
    held = table.cards_of(table.turn, ACTION)
    if not held:
        raise Impossible(f"{table.turn} has no action card.")
    if not typed and (card := state_of(table).drawn or (len(held) == 1 and held[0])):
        return card
    if found := names.find(typed, held):
        return found
    raise Impossible(
        f'Name one of {table.turn}’s action cards in "card". {names.hint(typed, held)}'
    )


def _ride(table: Table, card: Values, action: Values) -> Decision:
    choices = offers(table, card, [moving.place_named(table.board(), n) for n in action["via"]])
    if action["by"] and "" not in choices:
        face = fields.choice("by", action["by"], tuple(choices))
        choices = {face: choices[face]}
    end = action["to"] or (action["player"] and state_of(table).travellers[action["player"]].at)
    if not end:
        ends = list(dict.fromkeys(place for ways in choices.values() for place in ways))
        if len(ends) != 1:
            advice = f'Say where in "to": {names.listing(ends, 8)}.'
            raise Impossible(advice if ends else "This card leads nowhere from here.")
        end = ends[0]
    ride, refusals = moving.choose_ride(table, choices, {**action, "to": end})
    return Decision(moving.travel(table, ride), refusals)


def _swap(table: Table, typed: str) -> Event:
    hand = traveller(table).to_visit
    old = names.find(typed, hand) if typed or len(hand) > 1 else hand[0]
    if old is None:
        raise Impossible(f'Name the destination to trade in "give". {names.hint(typed, hand)}')
    if not (spares := _spares(table, old)):
        raise Impossible(f"The deck has no other card of the same colour as {old}.")
    return did.Swapped(table.turn, old, table.draw_from(DESTINATION, spares))


def play(table: Table, action: Values) -> Decision:
    """A kept card is played in its holder's turn. One that moves takes the place of the dice."""
    moving.board_of(table)
    state = in_play(table)
    name = _held(table, action["card"])
    card, is_drawn = decks_of(table).actions[name], name == state.drawn
    if is_drawn and not is_of_use(table, card):  # a pawn or a player has gone since it was drawn
        return Decision([*settle_drawn(table), *turn_over(table)])
    effect = effect_of(card)
    when = (CARD,) if is_drawn else (MOVE,) if effect == "roll_again" else (ROLL, MOVE)
    refusals = unless_awaited(table, *when)
    events = [*([] if is_drawn else settle_drawn(table)), did.ActionSpent(table.turn, name)]
    if effect in MOVING_EFFECTS:
        ride = _ride(table, card, action)
        return Decision([*events, *ride.events], refusals or ride.refusals)
    # Forcing a kept card past the one just drawn ends the turn, as that one would have.
    ends_turn = bool(state.drawn)
    if effect == "swap_card":
        events.append(_swap(table, action["give"]))
    return Decision([*events, *_without_choice(table, effect, ends_turn)], refusals)


def keep(table: Table, action: Values) -> Decision:
    name = in_play(table).drawn
    if not name:
        raise Impossible("No action card has just been drawn.")
    at_once = Refusal("not-to-keep", f"“{name}” must be carried out at once.")
    refusals = [] if decks_of(table).actions[name].get("keep") else [at_once]
    return Decision([did.ActionKept(table.turn), *turn_over(table)], refusals)

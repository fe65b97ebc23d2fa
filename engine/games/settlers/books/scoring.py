"""Points, the three cards that change hands, and the win."""

from collections.abc import Mapping, Sequence

from engine.books.draft import Draft
from engine.books.events import Event, Joined, OptionSet, TurnBegan
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Values
from engine.core.names import counted
from engine.games.settlers.books import options, turns
from engine.games.settlers.books.events import THINGS, Awarded, Begun, Built, Counted, Lifted, Won
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.roads import longest_road
from engine.games.settlers.books.state import ARMY_CARD, KING_CARD, ROAD_CARD, setting_up, state_of

_WORTH = {ROAD_CARD: 2, ARMY_CARD: 2, KING_CARD: 1}
SOURCES = ("settlements", "cities", *_WORTH, "point chits", "point cards")
_MOST_EACH = {
    **options.PIECES,
    "longest_road": options.PIECES["road"],
    "king_chit": options.KING_CHITS_EACH,
}
_MOST_IN_ALL = {
    "knight": options.DECK["knight"],
    "point_card": options.DECK["point"],
    "king_chit": options.KING_CHITS,
    "point_chit": options.POINT_CHITS,
}


def sources(table: Table, player: str, with_secrets: bool = True) -> dict[str, int]:
    """Points by where they come from. Point cards in hand are secret until the game is won."""
    state = state_of(table)
    in_hand = table.ledger.balance(player, "point") if with_secrets or state.winner else 0
    found = {
        "settlements": state.counts[player, "settlement"],
        "cities": 2 * state.counts[player, "city"],
        **{card: _WORTH[card] for card, holder in state.awards.items() if holder == player},
        "point chits": state.counts[player, "point_chit"],
        "point cards": state.counts[player, "point_card"] + in_hand,
    }
    return {source: worth for source, worth in found.items() if worth}


def points(table: Table, player: str) -> int:
    return sum(sources(table, player).values())


def open_points(table: Table, player: str) -> int:
    return sum(sources(table, player, with_secrets=False).values())


def over_supply(table: Table, player: str, thing: str, more: int) -> list[Refusal]:
    state = state_of(table)
    for limits, held, reason in (
        (_MOST_EACH, state.counts[player, thing], "A player has {} at most."),
        (_MOST_IN_ALL, state.total(thing), "The game has only {}."),
    ):
        if more > 0 and thing in limits and held + more > limits[thing]:
            return [Refusal("no-pieces", reason.format(counted(limits[thing], *THINGS[thing])))]
    return []


def one_more(table: Table, player: str, thing: str) -> Counted:
    return Counted(player, thing, state_of(table).counts[player, thing] + 1)


def king_chit(table: Table, player: str) -> list[Event]:
    is_out = over_supply(table, player, "king_chit", 1)
    return [] if is_out else [one_more(table, player, "king_chit")]


def count(table: Table, action: Values) -> Decision:
    """For a table that keeps its own board. A city takes the place of a settlement."""
    player, thing, change = turns.actor(table, action), action["what"], action["change"]
    if table.board() and thing in ("settlement", "city", "longest_road"):
        raise Impossible(f'The board counts {THINGS[thing][1]}. Use "place".')
    counts = state_of(table).counts
    if counts[player, thing] + change < 0:
        raise Impossible(f"{player} has {counted(counts[player, thing], *THINGS[thing])}.")
    events = [Counted(player, thing, counts[player, thing] + change)]
    refusals = over_supply(table, player, thing, change)
    if thing == "city":
        left = counts[player, "settlement"] - change
        events.append(Counted(player, "settlement", max(0, left), is_news=False))
        if left < 0:
            reason = f"A city replaces a settlement of {player}’s."
            refusals.append(Refusal("needs-settlement", reason))
    return Decision(events, refusals)


def _leader(figures: Mapping[str, int], least: int, keeps_a_tie: str) -> str:
    most = max([least, *figures.values()])
    leaders = [name for name, figure in figures.items() if figure == most]
    if keeps_a_tie in leaders:
        return keeps_a_tie
    return leaders[0] if len(leaders) == 1 else ""


def _award(draft: Draft) -> None:
    table, state = draft.table, state_of(draft.table)
    for card, thing, least, in_play in (
        (ROAD_CARD, "longest_road", options.LEAST_ROAD, True),
        (ARMY_CARD, "knight", options.LEAST_ARMY, table.is_on("largest_army")),
        (KING_CARD, "king_chit", options.LEAST_KING_CHITS, table.is_on("king")),
    ):
        holder = state.awards.get(card, "")
        figures = {name: state.counts[name, thing] for name in table.seats if in_play}
        if holder != (leader := _leader(figures, least, "" if card == KING_CARD else holder)):
            draft.add(Awarded(card, leader))


def _measure_roads(draft: Draft, events: Sequence[Event]) -> None:
    table, state = draft.table, state_of(draft.table)
    changed = {event.player for event in events if isinstance(event, Built | Lifted)}
    if any(
        isinstance(e, OptionSet) or (isinstance(e, Built | Lifted) and e.piece != "road")
        for e in events
    ):
        changed |= set(state.roads.values())
    for name in sorted(changed):
        length = len(longest_road(island_of(table), state, name))
        if length != state.counts[name, "longest_road"]:
            draft.add(Counted(name, "longest_road", length, is_news=False))


def _pass_the_set_up_on(draft: Draft) -> None:
    table = draft.table
    if not table.turn or state_of(table).has_begun:
        return
    if not (due := setting_up(table)):
        draft.add(Begun(), TurnBegan(table.seats[0], 1))
    elif due != table.turn:
        draft.add(TurnBegan(due, 1))


def _judge_the_win(draft: Draft) -> None:
    table, target = draft.table, draft.table.options["target_points"]
    if (winner := state_of(table).winner) and points(table, winner) < target:
        draft.add(Won("", 0))
    for name in [table.turn] if table.follows_turns else table.seats:
        if not state_of(table).winner and points(table, name) >= target:
            draft.add(Won(name, points(table, name)))


def aftermath(table: Table, events: Sequence[Event]) -> Sequence[Event]:
    draft = Draft(table)
    draft.add(*events)
    if table.board():
        _measure_roads(draft, events)
        _pass_the_set_up_on(draft)
    else:
        for event in events:
            if isinstance(event, Joined) and event.player not in table.players:
                draft.add(Counted(event.player, "settlement", 2, is_news=False))
    _award(draft)
    _judge_the_win(draft)
    return draft.events[len(events) :]

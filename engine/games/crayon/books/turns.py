"""Whose action it is, what the end of a turn settles, and the win."""

from collections.abc import Sequence

from engine.books.draft import Draft
from engine.books.events import Event, Transfer, TurnBegan, TurnsToMiss
from engine.books.ruleset import Decision, Refusal
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Field, Values
from engine.games.crayon.books import events
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import is_opening, majors_needed, state_of, turn_of, win_mark

WHO = Field("player", "Player", "text", "", refers="players")
FEE = "track fee"


def actor(table: Table, action: Values, any_time: bool = False) -> tuple[str, list[Refusal]]:
    """The player in turn, unless the action names another."""
    player = action["player"] or (table.turn if table.follows_turns else "")
    if not player:
        raise Impossible('Turns are not followed in this game, so name the "player": ann build 7.')
    if winner := state_of(table).winner:
        return player, [Refusal("game-over", f"The game is over: {winner} won.")]
    if table.follows_turns and player != table.turn and not any_time:
        return player, [Refusal("out-of-turn", f"It is {table.turn}’s turn, not {player}’s.")]
    return player, []


def after_the_opening(table: Table) -> list[Refusal]:
    reason = f"The first {figure(table, 'opening_rounds')} rounds are for building only."
    return [Refusal("opening-rounds", reason)] * is_opening(table)


def turn_order(table: Table, round_number: int) -> list[str]:
    backwards = round_number == 2 <= figure(table, "opening_rounds")
    return table.seats[::-1] if backwards else table.seats


def title_of(card: Values) -> str:
    return str(card.get("title") or str(card.get("kind") or "event").capitalize())


def _short_of_winning(table: Table, player: str) -> list[Refusal]:
    joined, needed = state_of(table).majors.get(player, 0), majors_needed(table)
    fees = len(turn_of(table).owed) * figure(table, "track_fee") * (player == table.turn)
    cash, mark = table.cash(player) - fees, win_mark(table)
    refusals = []
    if cash < mark:
        refusals.append(
            Refusal("win-cash", f"It takes {table.money(mark)}; {player} has {table.money(cash)}.")
        )
    if joined < needed:
        refusals.append(
            Refusal("win-majors", f"It takes {needed} major cities; {player} joins {joined}.")
        )
    return refusals


def declare(table: Table, action: Values) -> Decision:
    player, refusals = actor(table, action)
    if not table.follows_turns:
        raise Impossible('The last round needs turns. Switch on the option "turns".')
    if player in state_of(table).declared:
        raise Impossible(f"{player} has declared already.")
    return Decision([events.Declared(player)], refusals + _short_of_winning(table, player))


def set_majors(table: Table, action: Values) -> Decision:
    player, refusals = actor(table, action, any_time=True)
    return Decision([events.MajorsJoined(player, action["count"])], refusals)


def standings(table: Table) -> list[str]:
    winner = state_of(table).winner
    return sorted(table.seats, key=lambda name: (name != winner, -table.cash(name)))


def _last_round_ends(table: Table) -> Event | None:
    declared = [name for name in state_of(table).declared if name in table.seats]
    if not declared:
        return None
    contenders = table.seats if table.is_on("anyone_wins") else declared
    most = max(map(table.cash, contenders))
    leaders = [name for name in contenders if table.cash(name) == most]
    if len(leaders) == 1:
        return events.Won(leaders[0], most)
    return events.Tied(leaders, win_mark(table) + figure(table, "tie_step"))


def close_turn(table: Table, passing: Sequence[Event]) -> list[Event]:
    """`passing` hands the turn on. Fees, events that end and the win come before it."""
    player, state, draft = table.turn, state_of(table), Draft(table)
    if state.winner:
        raise Impossible(f"The game is over: {state.winner} won. Undo to play on.")
    if (
        table.is_on("winning")
        and state.majors.get(player, 0) > 1
        and not (player in state.declared or is_opening(table) or _short_of_winning(table, player))
    ):
        draft.add(events.Declared(player))
    for rival in turn_of(table).owed:
        draft.add(Transfer(player, rival, figure(table, "track_fee"), FEE))
    skipped = [e.player for e in passing if isinstance(e, TurnsToMiss) and e.change < 0]
    for name in (player, *skipped):
        ferried = state.train(name).ferried
        if ferried >= 0 and (ferried != table.turn_began or name in skipped):
            draft.add(events.FerryBehind(name))
    for position, happening in reversed(list(enumerate(state.happenings))):
        drawer = happening.drawer
        is_next_turn = drawer == player and happening.drawn <= table.turn_began
        if is_next_turn or drawer in skipped or drawer not in table.seats:
            draft.add(events.Passed(position, title_of(happening.card)))
    began = passing[-1]
    if (
        isinstance(began, TurnBegan)
        and began.round > table.round
        and (end := _last_round_ends(draft.table))
    ):
        if isinstance(end, events.Won):
            return [*draft.events, end]
        draft.add(end)
    return [*draft.events, *passing]

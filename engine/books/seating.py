"""Who plays, in which seat, and whose turn it is."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from engine.books.events import (
    Event,
    Joined,
    Left,
    Recolored,
    Renamed,
    Seated,
    Transfer,
    TurnBegan,
    TurnsToMiss,
)
from engine.books.ledger import BANK
from engine.books.ruleset import Action, Decision, RuleSet, player_in_turn
from engine.books.state import DISCARDS, MAX_NAME, MAX_PLAYERS, PLAYER_COLORS, STOCK, Table
from engine.core import names
from engine.core.errors import Impossible
from engine.core.fields import Field, Values

PLAYER = Field("player", "Player", "text", refers="players")


def next_turn(rules: RuleSet, table: Table, leaving: str = "") -> list[Event]:
    """The turn passes on, over anyone who must miss it."""
    events: list[Event] = []
    owed = {name: table.players[name].turns_to_miss for name in table.seats}
    round_number, order = table.round, rules.turn_order(table, table.round)
    waiting = order[order.index(table.turn) + 1 :]
    while True:
        for name in waiting:
            if name != leaving and not owed[name]:
                return list(rules.close_turn(table, [*events, TurnBegan(name, round_number)]))
            if name != leaving:
                owed[name] -= 1
                events.append(TurnsToMiss(name, -1))
        round_number += 1
        waiting = rules.turn_order(table, round_number)


def _end_turn(rules: RuleSet, table: Table, action: Values) -> Decision:
    player_in_turn(table)
    return Decision(next_turn(rules, table))


def _give_turn(rules: RuleSet, table: Table, action: Values) -> Decision:
    player_in_turn(table)
    began = TurnBegan(action["player"], action["round"] or table.round)
    return Decision(rules.close_turn(table, [began]), settled={"round": began.round})


def _skip(rules: RuleSet, table: Table, action: Values) -> Decision:
    player = action["player"]
    if player == player_in_turn(table):
        return Decision([TurnsToMiss(player, 0), *next_turn(rules, table)])
    return Decision([TurnsToMiss(player, 1)])


def _free_color(table: Table, wanted: str, player: str) -> str:
    taken = {table.players[name].color: name for name in table.seats if name != player}
    if wanted in taken:
        raise Impossible(f"{taken[wanted]} plays {wanted}. Choose another colour.")
    return wanted or next(color for color in PLAYER_COLORS if color not in taken)


def _free_name(table: Table, written: str, taken: Iterable[str]) -> str:
    name = " ".join(written.split())
    if not name or len(name) > MAX_NAME or any(letter < " " for letter in name):
        raise Impossible(f"A player needs a name of 1 to {MAX_NAME} letters.")
    if names.find_exactly(name, (BANK, STOCK, DISCARDS, *table.companies)):
        raise Impossible(f'"{name}" is the name of an account already. Choose another.')
    if names.find_exactly(name, list(taken)):
        raise Impossible(f'Two players cannot both be called "{name}". Add an initial.')
    return name


def _rename(table: Table, action: Values) -> Decision:
    was = action["player"]
    name = _free_name(table, action["name"], (other for other in table.players if other != was))
    if name == was:
        raise Impossible(f"That is {was}’s name already. Type the new one.")
    return Decision([Renamed(was, name)])


def join(table: Table, action: Values) -> Decision:
    """Someone who comes back has the cash that they left with, unless `cash` says otherwise."""
    name = _free_name(table, action["player"], table.seats)
    if len(table.seats) >= MAX_PLAYERS:
        raise Impossible(f"A table seats {MAX_PLAYERS} at most. Let two play as a team.")
    gone = [other for other in table.players if other not in table.seats]
    returning = names.find(name, gone)
    name = returning or name
    usual = table.cash(name) if returning else table.options.get("start_cash", 0)
    top_up = (usual if action["cash"] < 0 else action["cash"]) - table.cash(name)
    events: list[Event] = [Joined(name, _free_color(table, action["color"], name))]
    if top_up:
        events.append(Transfer(BANK, name, top_up) if top_up > 0 else Transfer(name, BANK, -top_up))
    return Decision(events)


def _leave(rules: RuleSet, table: Table, action: Values) -> Decision:
    player = action["player"]
    if len(table.seats) == 1:
        raise Impossible("The last player cannot leave. Close the game instead.")
    passing = next_turn(rules, table, player) if player == table.turn else []
    if passing and not isinstance(passing[-1], TurnBegan):  # the game ended with their turn
        passing.append(TurnBegan(next(n for n in table.seats if n != player), table.round))
    return Decision([Left(player), *passing])


def _seat(table: Table, action: Values) -> Decision:
    if sorted(action["order"]) != sorted(table.seats):
        raise Impossible(f"Name each player once: {names.listing(table.seats, MAX_PLAYERS)}.")
    return Decision([Seated(action["order"])])


def _recolor(table: Table, action: Values) -> Decision:
    player = action["player"]
    return Decision([Recolored(player, _free_color(table, action["color"], player))])


JOIN = Action(
    "join",
    "A player joins",
    (
        Field("player", "Name", "text", refers="newcomers"),
        Field("color", "Colour", "choice", "", choices=tuple(PLAYER_COLORS)),
        Field("cash", "Cash", "whole", -1),
    ),
    join,
    figure="cash",
    any_time=True,
)


def actions(rules: RuleSet) -> tuple[Action, ...]:
    color = Field("color", "Colour", "choice", choices=tuple(PLAYER_COLORS))
    order = Field("order", "Order", "names", refers="players")
    round_number = Field("round", "Round", "whole", 0, low=1)
    at_any_time = (
        Action("leave", "A player leaves", (PLAYER,), partial(_leave, rules)),
        Action("seat", "Change seats", (order,), _seat),
        Action("recolor", "Change colour", (PLAYER, color), _recolor),
        Action("rename", "Rename a player", (PLAYER, Field("name", "New name", "text")), _rename),
        Action(
            "give_turn",
            "Give the turn to",
            (PLAYER, round_number),
            partial(_give_turn, rules),
            "turns",
            passes_turn=True,
        ),
        Action("skip", "Skip a player", (PLAYER,), partial(_skip, rules), "turns"),
    )
    return (
        JOIN if rules.has_money else replace(JOIN, asks=("player", "color")),
        *(replace(action, any_time=True) for action in at_any_time),
        Action("end_turn", "End turn", (), partial(_end_turn, rules), "turns", passes_turn=True),
    )

"""The books of crayon rails. They take facts; with a map, `rails` works those out for them.

`rails` is imported only when an action needs the board, so that a boxed game never loads it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.board.model import Map
from engine.books import seating
from engine.books.chance import named_cards
from engine.books.draft import Draft
from engine.books.entries import Entry, entry_numbered
from engine.books.ruleset import Action, Amendment, Decision, Refusal, RuleSet, player_in_turn
from engine.books.state import Table
from engine.core.errors import Impossible
from engine.core.fields import Field, Values
from engine.core.names import find
from engine.games.crayon.books import (
    event_cards,
    events,
    hands,
    hauling,
    options,
    reports,
    spending,
    turns,
)
from engine.games.crayon.books import state as facts
from engine.games.crayon.books.options import figure
from engine.games.crayon.books.state import state_of, turn_of
from engine.games.crayon.books.turns import WHO
from engine.games.crayon.cards import DEMAND, DEMANDS, EFFECT_FIELDS, EVENT


def _set_up(draft: Draft) -> None:
    board: Map | None = draft.table.board()
    if board is None:
        draft.add(events.Began(False, 0, {}))
        return
    chips = dict(board.table("loads"))
    for load in (load for place in board.places for load in place.fields.get("loads", ())):
        chips.setdefault(find(load, chips) or load, figure(draft.table, "chips"))
    draft.add(events.Began(True, sum(place.kind == "major" for place in board.places), chips))
    decks = named_cards((card.deck, card.fields) for card in board.cards)
    for deck, face in ((DEMAND, hands.demand_face), (EVENT, event_cards.event_face)):
        if deck in decks:
            draft.add(
                events.CardsKnown(
                    deck, {card: face(values) for card, values in decks[deck].items()}
                )
            )
    for player in draft.table.seats:
        hands.fill_hand(draft, player, hands.hand_limit(draft.table), with_events=False)
    hands.seat_highest_first(draft)


def _implied(chosen: Values) -> Mapping[str, Any]:
    return options.FAST_GAME if chosen.get("fast_game") else {}


def _needs_board(table: Table) -> None:
    if not state_of(table).has_board:
        raise Impossible('This game is books only. To build, give the "cost" in place of a path.')


def _build(table: Table, action: Values) -> Decision:
    player, refusals = turns.actor(table, action)
    path, cost = action["path"], action["cost"]
    # A correction may put another price on a path.
    if not (path or cost) or (path and cost and not table.replay):
        raise Impossible('Give either the "path" of cells to build along, or the "cost".')
    if not path:
        return spending.pay_for_track(table, player, cost).also(refusals)
    _needs_board(table)
    from engine.games.crayon.rails.building import build

    return build(table, player, path, action["ferry"], cost).also(refusals)


def _strike_track(history: Sequence[Entry], action: Values) -> Amendment:
    entry = entry_numbered(history, action["entry"])
    if not entry.first(events.Built):
        raise Impossible(f"Entry {entry.number} has no track on the board.")
    return Amendment(entry.number)


def _move(table: Table, action: Values) -> Decision:
    _needs_board(table)
    from engine.games.crayon.rails.trains import move

    player, refusals = turns.actor(table, {"player": player_in_turn(table)})
    refusals += turns.after_the_opening(table) + spending.before_building(table)
    return move(table, player, action["path"], action["to"]).also(refusals)


def _place_train(table: Table, action: Values) -> Decision:
    _needs_board(table)
    from engine.games.crayon.rails.trains import place

    player, refusals = turns.actor(table, action)
    return place(table, player, action["city"], action["at"]).also(
        refusals + turns.after_the_opening(table)
    )


def _in_place_of_a_turn(draft: Draft, table: Table) -> Decision:
    if not table.follows_turns:
        return Decision(draft.events)
    turn = turn_of(table)
    is_fresh = turn.steps_left is None and not (
        turn.hauled or turn.owed or spending.before_building(table)
    )
    refusals = [Refusal("whole-turn", "This takes a whole turn, and this one has begun.")] * (
        not is_fresh
    )
    return Decision(
        [*draft.events, *seating.next_turn(BOOKS, draft.table)],
        refusals + turns.after_the_opening(table),
    )


def _new_hand(table: Table, action: Values) -> Decision:
    (player, refusals), draft = turns.actor(table, action), Draft(table)
    hands.replace_hand(draft, player)
    if not draft.events and not table.follows_turns:
        raise Impossible(f"{player} holds no cards.")
    return _in_place_of_a_turn(draft, table).also(refusals)


def _reverse(table: Table, action: Values) -> Decision:
    draft = Draft(table)
    draft.add(events.TurnedRound(player_in_turn(table)))
    return _in_place_of_a_turn(draft, table)


def _end_turn(table: Table, action: Values) -> Decision:
    player = player_in_turn(table)
    held, size = len(facts.hand(table, player)), figure(table, "hand_size")
    too_many = Refusal("hand-full", f"{player} holds {held} cards, and must keep {size}.")
    return Decision(
        seating.next_turn(BOOKS, table), [too_many] * (held > size and table.is_on("extra_card"))
    )


def _text(key: str, label: str) -> Field:
    return Field(key, label, "text", "")


def _action(
    name: str, label: str, decide: Any, *fields: Field, typed: str = "", **more: Any
) -> Action:
    """These have their place on the game's own page, so they need no plain button."""
    return Action(name, label, fields, decide, asks=tuple(typed.split()), button=False, **more)


_PATH, _LOAD, _CITY, _CARD = (
    Field("path", "Path", "cells", ()),
    _text("load", "Load"),
    _text("city", "City"),
    _text("card", "Card"),
)
_COST = Field("cost", "Cost", "whole", 0, low=1)


def _fill_in(table: Table, action: dict[str, Any]) -> dict[str, Any]:
    from engine.games.crayon.remembered_cards import with_remembered_card

    return with_remembered_card(table, action)


def _headline(table: Table) -> str:
    winner = state_of(table).winner
    return f"{winner} won, in round {table.round}" if winner else RuleSet().headline(table)


BOOKS: RuleSet = RuleSet(
    start_cash=50,
    options=options.OPTIONS,
    switches=options.SWITCHES,
    board_switches=options.BOARD_SWITCHES,
    implied_options=_implied,
    headline=_headline,
    acting=lambda table: state_of(table).winner or (table.turn if table.follows_turns else ""),
    fill_in=_fill_in,
    holdings=reports.holdings,
    actions=(
        Action(
            "build",
            "Build track",
            (_COST, _PATH, _text("ferry", "Ferry to"), WHO),
            _build,
            "turns",
            ("cost",),
            figure="cost",
        ),
        _action(
            "upgrade",
            "Upgrade",
            spending.upgrade,
            Field("to", "Upgrade", "choice", choices=("speed", "hold")),
            WHO,
            typed="to",
        ),
        _action(
            "strike_track",
            "Strike out track",
            None,
            Field("entry", "Entry", "whole", low=1),
            typed="entry",
            amends=_strike_track,
        ),
        _action("swap", "Swap trains", spending.swap, WHO),
        _action(
            "fee",
            "Track fee",
            spending.fee,
            Field("to", "To", "text", refers="players"),
            WHO,
            typed="to",
        ),
        _action(
            "borrow",
            "Borrow",
            spending.borrow,
            Field("amount", "Amount", "whole", low=1),
            WHO,
            typed="amount",
            figure="amount",
        ),
        _action(
            "repay",
            "Repay",
            spending.repay,
            Field("amount", "Amount", "whole", 0, low=1),
            WHO,
            typed="amount",
            figure="amount",
        ),
        _action(
            "set_debt",
            "Set a debt",
            spending.set_debt,
            Field("amount", "Owes the bank", "whole"),
            WHO,
            typed="amount",
            figure="amount",
        ),
        _action(
            "set_train",
            "Set a train",
            spending.set_train,
            Field("speed", "Speed", "whole", 0, high=100),
            Field("hold", "Loads that it holds", "whole", 0, high=10),
            WHO,
            typed="speed hold",
        ),
        _action(
            "place_train",
            "Place the train",
            _place_train,
            _CITY,
            Field("at", "At", "cells", ()),
            WHO,
            typed="city",
        ),
        _action("move", "Move", _move, _PATH, _text("to", "To"), typed="to"),
        _action("reverse", "Reverse", _reverse),
        _action("pick_up", "Pick up", hauling.pick_up, _LOAD, WHO, typed="load"),
        _action("drop", "Drop", hauling.drop, _LOAD, WHO, typed="load"),
        _action(
            "deliver",
            "Deliver",
            hauling.deliver,
            _LOAD,
            _CITY,
            _CARD,
            Field("pay", "Payoff", "whole", 0),
            WHO,
            typed="load pay",
            figure="pay",
        ),
        _action("draw", "Draw a card", hands.draw, _CARD, DEMANDS, WHO, typed="card"),
        _action("new_hand", "New hand", _new_hand, WHO),
        _action(
            "event",
            "Event",
            event_cards.enter_event,
            *EFFECT_FIELDS,
            _text("title", "Title"),
            WHO,
            typed="kind",
        ),
        _action("derail", "Derail", event_cards.derail, WHO, _LOAD, typed="player"),
        _action(
            "end_event",
            "End an event",
            event_cards.end_event,
            Field("number", "Event", "whole", 1, low=1),
        ),
        _action(
            "majors",
            "Major cities joined",
            turns.set_majors,
            Field("count", "Cities", "whole", high=100),
            WHO,
            typed="count",
            figure="count",
        ),
        _action("declare", "Declare", turns.declare, WHO),
        _action("end_turn", "End turn", _end_turn, passes_turn=True),
    ),
    set_up=_set_up,
    aftermath=hands.comings_and_goings,
    card_face=reports.card_face,
    turn_order=turns.turn_order,
    close_turn=turns.close_turn,
    needs=options.NEEDS,
    status=reports.status,
    facts=reports.player_facts,
    pieces=reports.pieces,
    picture=reports.picture,
    in_force=reports.in_force,
)

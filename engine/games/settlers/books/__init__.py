"""The books of a game of Settlers."""

from collections.abc import Callable
from typing import Any

from engine.books.draft import Draft
from engine.books.ledger import BANK
from engine.books.ruleset import TURNS, Action, Decision, RuleSet
from engine.books.state import Table
from engine.core.fields import Field, Values
from engine.games.settlers.books import (
    building,
    corrections,
    development,
    options,
    reports,
    robber,
    scoring,
    trading,
    turns,
    view,
)
from engine.games.settlers.books.events import THINGS, RobberMoved
from engine.games.settlers.books.island import island_of
from engine.games.settlers.books.state import acting

_WHO = Field("player", "Player", "text", "", refers="players")
_CARDS = Field("cards", "Cards", "names", ())
_LOOT = Field(
    "loot",
    "Handed over to a monopoly",
    "records",
    (),
    refers="holders",
    parts=(Field("player", "Player", "text"), Field("count", "Cards", "whole", high=100)),
)
"""For rivals with cards of unknown kind, of whom the books cannot tell."""
_RESOURCE = Field("resource", "Resource", "choice", "", choices=options.GOODS)


def _action(
    name: str,
    label: str,
    decide: Callable[[Table, Values], Decision] | None,
    *fields: Field,
    **more: Any,
) -> Action:
    """The game's page has its own buttons. A typed line gives the fields that are required."""
    asks = tuple(field.key for field in fields if field.default is None)
    return Action(name, label, fields, decide, asks=asks, button=False, **more)


def _set_up(draft: Draft) -> None:
    if (board := draft.table.board()) and board.grid:
        draft.add(RobberMoved("", island_of(draft.table).desert()))


BOOKS: RuleSet = RuleSet(
    score=scoring.open_points,
    usual_switches=(TURNS,),
    options=options.OPTIONS,
    board_switches=(options.HANDS,),
    opt_in=(options.HANDS.key,),
    usual_options=options.usual_options,
    implied_options=lambda chosen: options.SCENARIO if chosen["scenario"] else {},
    actions=(
        _action(
            "place",
            "Place",
            building.place,
            _WHO,
            Field("piece", "Piece", "choice", choices=tuple(options.PIECES)),
            Field("at", "At", "cells"),
            Field("bank", "Bank", "cell", ()),
            Field("in_turn", "Paid for and in turn, though overruled", "flag", False),
        ),
        _action(
            "lift",
            "Take a piece back",
            building.lift,
            Field("at", "At", "cells"),
            Field("bank", "Bank", "cell", ()),
            any_time=True,
        ),
        _action(
            "roll",
            "Roll",
            lambda table, action: turns.roll(BOOKS, table, action),
            Field("faces", "Real dice show", "names", ()),
            Field("total", "Their total", "whole", 0, low=2, high=12),
            Field("next_turn", "It ends this turn, and is the next player’s", "flag", False),
            figure="total",
        ),
        _action(
            "fix_roll",
            "Correct a roll",
            None,
            Field("total", "The dice really showed", "whole", low=2, high=12),
            Field("entry", "Its entry, if not the last roll", "whole", 0),
            amends=corrections.fix_roll,
        ),
        _action(
            "put_robber",
            "Put the robber right",
            corrections.put_robber,
            Field("at", "On", "cell"),
            any_time=True,
        ),
        _action("discard", "Discard", robber.discard, _WHO, _CARDS),
        _action(
            "robber",
            "Move the robber",
            robber.move_robber,
            _WHO,
            Field("at", "To", "cell"),
            Field("victim", "Victim", "text", "", refers="players"),
            Field("card", "Card stolen", "text", ""),
        ),
        _action("bribe", "Send the robber away", robber.bribe, _WHO, _CARDS),
        _action(
            "trade",
            "Trade",
            trading.trade,
            _WHO,
            Field("with", "With", "text", BANK, refers="accounts"),
            Field("give", "Give", "names"),
            Field("get", "Get", "names"),
        ),
        _action(
            "give_cards",
            "Correct a hand",
            trading.give_cards,
            Field("from", "From", "text", refers="accounts"),
            Field("to", "To", "text", refers="accounts"),
            Field("cards", "Cards", "names"),
            any_time=True,
        ),
        _action(
            "buy_card",
            "Buy a development card",
            development.buy_card,
            _WHO,
            Field("card", "Card", "choice", "", choices=(*options.DECK, options.FACE_DOWN)),
        ),
        _action(
            "play_card",
            "Play a development card",
            development.play_card,
            _WHO,
            Field("card", "Card", "choice", choices=tuple(options.DECK)),
            Field("take", "Take", "names", ()),
            _LOOT,
        ),
        _action(
            "build_plant",
            "Build a plant",
            development.build_plant,
            _WHO,
            Field("at", "At", "cell", ()),
            _RESOURCE,
            _CARDS,
        ),
        _action("use_plant", "Use a plant", development.use_plant, _WHO, _RESOURCE),
        _action(
            "count",
            "Count",
            scoring.count,
            Field("player", "Player", "text", refers="players"),
            Field("what", "What", "choice", choices=tuple(THINGS)),
            Field("change", "More", "whole", 1, low=-100, high=100),
            figure="change",
            any_time=True,
        ),
        _action(
            "end_turn",
            "End turn",
            lambda table, action: turns.end_turn(BOOKS, table),
            passes_turn=True,
        ),
    ),
    set_up=_set_up,
    aftermath=scoring.aftermath,
    acting=acting,
    holdings=reports.holdings,
    order_rules=("roll-first", "robber-first", "discard-first"),
    secrets=reports.secrets,
    view=view.view,
    view_entry=view.view_entry,
    secret_rules=("cards-short", "card-not-held", "card-gone"),
    headline=reports.headline,
    status=reports.status,
    facts=reports.facts,
    overview=reports.overview,
    pieces=reports.pieces,
    picture=reports.picture,
    in_force=reports.in_force,
    on_the_board=reports.on_the_board,
)

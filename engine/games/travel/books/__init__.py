"""The books of a travel quiz, on the app's board or beside a boxed copy."""

from collections.abc import Callable

from engine.books.ruleset import Action, Decision, RuleSet
from engine.books.seating import PLAYER
from engine.books.state import Table
from engine.core.fields import Field, Values
from engine.games.travel.books import action_cards, decks, moving, reports, turns
from engine.games.travel.books.options import OPTIONS
from engine.games.travel.books.state import state_of
from engine.games.travel.dice import face_faults

_TO = Field("to", "To", "text")
_BY = Field("by", "By", "text", "")
_VIA = Field("via", "By way of", "names", ())
_CARD = Field("card", "Card", "text", "")
_PLAY = (
    _CARD,
    Field("to", "To", "text", ""),
    _BY,
    _VIA,
    Field("player", "Player to join", "text", "", refers="players"),
    Field("give", "Destination to trade", "text", ""),
)


def _action(
    label: str,
    decide: Callable[[Table, Values], Decision],
    *fields: Field,
    any_time: bool = False,
    passes_turn: bool = False,
) -> Action:
    return Action(
        decide.__name__,
        label,
        fields,
        decide,
        button=False,
        any_time=any_time,
        passes_turn=passes_turn,
    )


BOOKS = RuleSet(
    score=reports.score,
    score_noun="visit",
    omits=("draw", "discard"),
    options=OPTIONS,
    usual_switches=(),
    faults=face_faults,
    set_up=decks.set_up,
    aftermath=turns.aftermath,
    actions=(
        _action("Roll", action_cards.roll, Field("faces", "Real dice show", "names", ())),
        _action("Move", moving.move, _TO, _BY, _VIA),
        _action(
            "Answer", turns.answer, Field("player", "Who was first", "any", (), refers="holders")
        ),
        _action("Play an action card", action_cards.play, *_PLAY),
        _action("Keep the action card", action_cards.keep),
        _action("Visit", turns.visit, _CARD),
        _action(
            "Set a visit",
            turns.set_visit,
            PLAYER,
            Field("place", "Destination", "text"),
            Field("visited", "It has been visited", "flag", True),
            any_time=True,
        ),
        _action("Put a pawn elsewhere", moving.put, PLAYER, _TO, any_time=True),
        _action(
            "Make a team",
            turns.team,
            PLAYER,
            Field("members", "Members", "names", ()),
            any_time=True,
        ),
        _action("End turn", turns.end_turn, passes_turn=True),
        _action("Skip a player", turns.skip, PLAYER, any_time=True),
        _action(
            "Give the turn to",
            turns.give_turn,
            PLAYER,
            Field("round", "Round", "whole", 0, 1),
            any_time=True,
            passes_turn=True,
        ),
        _action("A player leaves", turns.leave, PLAYER, any_time=True),
    ),
    holdings=reports.holdings,
    headline=reports.headline,
    acting=lambda table: state_of(table).winner or table.turn,
    status=reports.status,
    pieces=reports.pieces,
    picture=reports.picture,
    in_force=reports.in_force,
    facts=reports.facts,
    overview=reports.overview,
)

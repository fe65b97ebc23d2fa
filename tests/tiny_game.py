"""Stepping stones: a whole game with no grid, known to the tests alone."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.board.problems import Problem
from engine.board.shapes import Caption, Circle, Pen
from engine.books import chance
from engine.books.actions import END, KEYPAD, Action, Decision, Offer, player_in_turn, refuse_if
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.options import CURRENCY, DICE, START_CASH, TURNS, Options
from engine.books.ruleset import Reports, RuleSet
from engine.books.seating import EndTurn
from engine.books.state import GameState
from engine.core.declared import Ask
from engine.core.errors import Impossible
from engine.core.fields import Field
from engine.plugin.game import Game, LegendEntry, LinkKind, PlaceKind

PEARLS = Field("pearls", "Pearls", "whole", 1)


def draw_stone(place, centre, board):
    return [Circle(centre, 6, "#8090a0", Pen("ink", 0.4)), Caption(place.name, 5, 6.5)]


def barren_stones(board):
    for place in board.places:
        if PEARLS.of(place.fields) == 0:
            yield Problem("barren", "warning", f"{place.name} has no pearls.", spot=place.xy)


@dataclass(frozen=True)
class Rules:
    start_cash: Annotated[int, START_CASH] = 0
    currency: Annotated[str, CURRENCY] = "P"
    turns: Annotated[bool, TURNS] = False
    dice: Annotated[bool, DICE] = False


OPTIONS = Options(Rules)


@dataclass
class StonesState(GameState):
    rules: Rules
    stones: dict[str, str] = field(default_factory=dict)

    def can_reach(self, player, stone):
        start = self.stones.get(player)
        return not start or any({start, stone} == set(link.ends) for link in self.board.links)


@dataclass(frozen=True)
class Hopped(Event, stored_as="stones.hopped"):
    player: str
    stone: str

    def apply(self, state):
        state.stones[self.player] = self.stone

    def tell(self, state):
        return f"{self.player} hopped to {self.stone}."


@dataclass(frozen=True)
class Hop(Action, do="hop", label="Hop"):
    to: Annotated[str, Ask("To")]

    def decide(self, state):
        player, stone = player_in_turn(state), state.board.place(self.to)
        if stone is None:
            raise Impossible("There is no such stone.")
        events = [Hopped(player, stone.name), Transfer(BANK, player, PEARLS.of(stone.fields))]
        is_far = not state.can_reach(player, stone.name)
        return Decision(events, refuse_if(is_far, "plank", "No plank leads there."))


class Roll(chance.Roll, dice=(("frog", "fish"), ("frog", "fish"))): ...


def offers(state, player):
    if state.follows_turns and state.has_board:
        near = [place.name for place in state.board.places if state.can_reach(player, place.name)]
        yield Offer("Hop", Hop(near[0]), asks=("to",), choices={"to": near}, group=KEYPAD)
        yield Offer("End turn", EndTurn(), group=END)


GAME = Game(
    name="stones",
    title="Stepping stones",
    options=OPTIONS,
    load_books=lambda: RuleSet(
        StonesState,
        OPTIONS,
        actions=(Hop, Roll),
        offers=offers,
        reports=Reports(status=lambda state, player: state.stones.get(player, "")),
    ),
    places=(PlaceKind("stone", "Stone", draw_stone, (PEARLS,)),),
    links=(LinkKind("plank", "Plank", (Pen("#a07040", 2),)),),
    checks=(barren_stones,),
    legend=lambda board: [LegendEntry("Pearls pay on landing")],
)

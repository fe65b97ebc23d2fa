"""Stepping stones: a whole game with no grid, known to the tests alone."""

from dataclasses import dataclass

from engine.board.problems import Problem
from engine.board.shapes import Caption, Circle, Pen
from engine.books.events import Event, Transfer
from engine.books.ledger import BANK
from engine.books.ruleset import Action, Decision, Refusal, RuleSet, player_in_turn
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
class Hopped(Event, stored_as="stones.hopped"):
    player: str
    stone: str

    def apply(self, table):
        table.facts[self.player] = self.stone

    def tell(self, table):
        return f"{self.player} hopped to {self.stone}."


def hop(table, action):
    player, board = player_in_turn(table), table.board()
    stone, start = board.place(action["to"]), table.facts.get(player)
    if stone is None:
        raise Impossible("There is no such stone.")
    joined = start is None or any({start, stone.name} == set(link.ends) for link in board.links)
    events = [Hopped(player, stone.name), Transfer(BANK, player, PEARLS.of(stone.fields))]
    return Decision(events, [] if joined else [Refusal("plank", "No plank leads there.")])


GAME = Game(
    name="stones",
    title="Stepping stones",
    books=RuleSet(
        currency="P",
        actions=(Action("hop", "Hop", (Field("to", "To", "text"),), hop),),
        dice=(("frog", "fish"), ("frog", "fish")),
        status=lambda table, player: table.facts.get(player, ""),
    ),
    places=(PlaceKind("stone", "Stone", draw_stone, (PEARLS,)),),
    links=(LinkKind("plank", "Plank", (Pen("#a07040", 2),)),),
    checks=(barren_stones,),
    legend=lambda board: [LegendEntry("Pearls pay on landing")],
)

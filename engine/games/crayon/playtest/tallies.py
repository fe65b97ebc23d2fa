"""What is counted in a finished game, from its events alone."""

from collections import Counter
from itertools import pairwise
from typing import Any

from engine.board.hexes import edge_of
from engine.books.events import CardMoved, Transfer
from engine.books.state import DISCARDS, STOCK
from engine.core.names import fold
from engine.games.crayon.books import events
from engine.games.crayon.books.hauling import DELIVERY
from engine.games.crayon.cards import DEMAND
from engine.playtest.match import Match
from engine.playtest.playtester import Tallies

TOPICS = (
    "card drawn",
    "card used",
    "load asked",
    "load delivered",
    "load earned",
    "city asked",
    "city served",
    "city loaded",
    "runs",
)


def tally(match: Match) -> Tallies:
    """Loads and cities go by their folded names."""
    counts: dict[str, Counter[Any]] = {topic: Counter() for topic in TOPICS}
    for entry in match.entries():
        delivered = ""
        for event in entry:
            if isinstance(event, events.Moved):
                cells = map(events.cell, event.path)
                counts["runs"].update(edge_of(*step) for step in pairwise(cells))
            elif isinstance(event, events.Loaded) and event.how == "picked up":
                counts["city loaded"][fold(event.city)] += 1
            elif isinstance(event, events.Loaded) and event.how == "delivered":
                delivered = fold(event.load)
                counts["load delivered"][delivered] += 1
                counts["city served"][fold(event.city)] += 1
            elif isinstance(event, Transfer) and delivered and event.purpose == DELIVERY:
                counts["load earned"][delivered] += event.amount
            elif isinstance(event, CardMoved) and event.deck == DEMAND:
                if event.source == STOCK:
                    counts["card drawn"][event.card] += 1
                    for demand in match.state.demands.get(event.card, ()):
                        counts["load asked"][fold(demand.load)] += 1
                        counts["city asked"][fold(demand.city)] += 1
                elif event.target == DISCARDS and delivered:
                    counts["card used"][event.card] += 1
    return counts

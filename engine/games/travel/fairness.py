"""How long the dealt trips are, and how much each destination has to do with that."""

import math
from collections import Counter
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from engine.board.model import Map, Place
from engine.games.travel.cards import KINDS
from engine.games.travel.dice import faces_of
from engine.games.travel.routes import Routes
from engine.games.travel.trips import Planner

DEALS = 60
MOST_OF_A_COLOUR = 100
UNFAIR = 0.2
"""A destination stands out if its trips differ from the usual by this share."""


class MeanTrip(NamedTuple):
    place: Place
    turns: float
    """The mean of the trips that hold its card."""


class Fairness(NamedTuple):
    mean_trips: tuple[MeanTrip, ...] = ()
    """The longest first."""
    trips: tuple[float, ...] = ()
    impossible: int = 0
    left_out: int = 0

    @property
    def usual(self) -> float:
        return median(trip.turns for trip in self.mean_trips)

    @property
    def unfair(self) -> list[MeanTrip]:
        usual = self.usual if self.mean_trips else 0
        return [trip for trip in self.mean_trips if abs(trip.turns - usual) > UNFAIR * usual]


def fairness_of(board: Map) -> Fairness:
    """Each destination is tried in the same deals as the others of its colour, so that luck does
    not set it apart. Empty if there are too few cards for one player."""
    rng, rules = Random(1), board.table("rules")
    known = [place for place in board.places if board.place(place.name) is place]
    whole = [[place for place in known if place.kind == kind] for kind in KINDS]
    decks = [rng.sample(deck, min(len(deck), MOST_OF_A_COLOUR)) for deck in whole]
    if len(decks[0]) < 2 or not all(decks):
        return Fairness()
    # Not the one kept with the map, or every step of the editor's history would hold one.
    planner = Planner(Routes(board), faces_of(rules), 1 if rules.get("one_die") else 2)
    deals = [(*rng.sample(decks[0], 2), *map(rng.choice, decks[1:])) for _ in range(DEALS)]
    mean_trips, trips, impossible = [], list[float](), 0
    for slot, deck in enumerate(decks):
        for place in deck:
            lengths = []
            for start, *hand in deals:
                start = hand[0] if start is place else start
                hand[slot] = place
                lengths.append(planner.best_order(start.name, [p.name for p in hand]).turns)
            possible = list(filter(math.isfinite, lengths))
            trips += possible
            impossible += len(lengths) - len(possible)
            mean_trips += [MeanTrip(place, fmean(possible))] if possible else []
    mean_trips.sort(key=lambda trip: -trip.turns)
    left_out = sum(map(len, whole)) - sum(map(len, decks))
    return Fairness(tuple(mean_trips), tuple(sorted(trips)), impossible, left_out)


def most_players(board: Map) -> int:
    """By the usual rules, which deal each two red cards, a blue and a green."""
    held = Counter(place.kind for place in board.places)
    return min(held[kind] // (2 if kind == KINDS[0] else 1) for kind in KINDS)


def idle_faces(board: Map) -> list[str]:
    """Those on the dice that are of no use anywhere, such as a ship with no sea line."""
    routes, faces = Routes(board), dict.fromkeys(faces_of(board.table("rules")))
    return [face for face in faces if not any(routes.can_move(p, face) for p in routes.land)]

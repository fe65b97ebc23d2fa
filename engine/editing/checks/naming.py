"""Names that clash or lead nowhere, and doubts about the file itself."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from engine.board.geometry import Geometry
from engine.board.model import Item, Link, Map, Place
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.editing import edits
from engine.editing.references import describe, known_names, mentions, repoint
from engine.plugin.game import Game

MAX_SUGGESTIONS = 50
"""Looking for a near miss is slow, and a map with more wrong names than this has another fault."""


def duplicate_names(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    by_name: dict[str, list[Place]] = defaultdict(list)
    for place in board.places:
        by_name[names.fold(place.name)].append(place)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            last = namesakes[-1]
            fresh = names.unused(last.name, by_name)
            yield Problem(
                "duplicate-name",
                "error",
                f'{len(namesakes)} places are called "{describe(last)}". Links and cards go by '
                "name, so give each its own.",
                tuple(place.at for place in namesakes if place.at),
                board.position(last),
                last.id,
                Fix(f'Rename it "{fresh}"', partial(edits.rename, item=last, name=fresh)),
            )


def unknown_names(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    for target, code, noun in (
        ("places", "unknown-place", "place"),
        ("edges", "unknown-river", "river"),
    ):
        known = known_names(board, target)
        folded = set(map(names.fold, known))
        users: dict[str, dict[int, Item]] = defaultdict(dict)
        spelling = {}
        for item, name in mentions(board, target):
            if (key := names.fold(name)) not in folded:
                users[key][item.id], spelling[key] = item, name
        for count, (key, items) in enumerate(users.items()):
            name, culprits = spelling[key], list(items.values())
            meant = names.nearest(name, known) if count < MAX_SUGGESTIONS else None
            ends = [
                board.place(e) for item in culprits if isinstance(item, Link) for e in item.ends
            ]
            anchors = [place for place in ends if place]
            fix = None
            if meant:
                fix = Fix(
                    f'Change to "{meant}"', partial(repoint, target=target, old=name, new=meant)
                )
            elif all(isinstance(item, Link) for item in culprits):
                fix = Fix("Remove the link", partial(edits.delete, items=culprits))
            elif all(any(f.echoed_by for f in game.fields_of(item)) for item in culprits):
                fix = Fix("Remove the card", partial(edits.delete, items=culprits))
            yield Problem(
                code,
                "error",
                f'There is no {noun} called "{names.shorten(name)}", which is named by '
                f"{names.listing([describe(item) for item in culprits], 3)}. "
                + (f'Did you mean "{meant}"?' if meant else f"Add the {noun} or correct the name."),
                tuple(place.at for place in anchors if place.at),
                board.position(anchors[0]) if anchors else None,
                culprits[0].id,
                fix,
            )


def file_doubts(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    for note in board.source.notes if board.source else ():
        yield Problem("file-doubt", "warning", note)
    rules = [rule.key for rule in game.rules]
    for key in list(board.table("rules"))[:MAX_SUGGESTIONS]:
        if key not in rules:
            message = f'"{names.shorten(key)}" in [rules] has no effect. {names.hint(key, rules)}'
            yield Problem("unknown-rule", "warning", message)

"""Who names what: links name places, and fields of places and cards name places, rivers, goods."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from engine.board.model import (
    Card,
    Course,
    HexDetail,
    Item,
    Label,
    Link,
    Map,
    Place,
    PlacedPicture,
    Record,
    Zone,
)
from engine.core.fields import Field, Values
from engine.core.names import fold, shorten
from engine.editing.cell_fields import name_of_cell
from engine.plugin.game import kind_name
from engine.plugin.registry import all_games, game_named


def describe(item: Item, board: Map | None = None) -> str:
    """An item as a sentence would name it. With the map, a hex has the name that players use."""
    match item:
        case Place():
            return shorten(item.name)
        case Link():
            labels = (k.label for game in all_games() for k in game.links if k.name == item.kind)
            noun = next(labels, item.kind).lower()
            return f"the {noun} {shorten(item.ends[0])}–{shorten(item.ends[1])}"
        case Course() | Zone():
            return (
                f"the {item.kind} {shorten(item.name)}" if item.name else f"an unnamed {item.kind}"
            )
        case Label():
            return f'the label "{shorten(item.text)}"'
        case PlacedPicture():
            return f"the picture {shorten(PureWindowsPath(item.picture).name)}"
        case Card():
            name = next(filter(None, map(item.fields.get, ("number", "title", "place"))), "")
            return f"{item.deck} card {shorten(str(name))}" if name else f"one {item.deck} card"
        case Record():
            name = item.fields.get("name")
            return (
                f'"{shorten(str(name))}" in [[{item.listed_in}]]'
                if name
                else f"a row of [[{item.listed_in}]]"
            )
        case HexDetail():
            return f"hex {name_of_cell(board, item.at)}"
        case _:
            return "the picture"


def _named_in(fields: tuple[Field, ...], values: Values, target: str) -> Iterator[str]:
    for field in fields:
        value = values.get(field.key) or (field.echoed_by and values.get(field.echoed_by))
        if value and field.type == "records":
            for record in value:
                yield from _named_in(field.parts, record, target)
        elif value and field.refers == target and field.type == "name_lists":
            yield from (name for group in value for name in group)
        elif value and field.refers == target:
            yield from value if field.type == "names" else [value]


def mentions(board: Map, target: str) -> Iterator[tuple[Item, str]]:
    """Each item that names one of `target` (see `Field.refers`), with the name."""
    game = game_named(board.game)
    declared: dict[tuple[type, str], tuple[Field, ...]] = {}
    for item in board.items():
        if isinstance(item, Link) and target == "places":
            yield from ((item, end) for end in item.ends)
        key = (type(item), kind_name(item))
        if key not in declared:
            declared[key] = game.fields_of(item)
        for name in _named_in(declared[key], item.fields, target):
            yield item, name


def supplies(board: Map, catalog: str) -> Iterator[tuple[Item, str]]:
    """Each place that has goods of a catalog, with their name."""
    return mentions(Map(board.title, board.game, places=board.places), catalog)


def known_names(board: Map, target: str) -> list[str]:
    """What a field that refers to `target` may name."""
    if target == "places":
        found = [place.name for place in board.places]
    elif target == "edges":
        found = [course.name for course in board.edges if course.name]
    elif target == "zones":
        found = [zone.name for zone in board.zones if zone.name]
    elif any(kind.name == target for kind in game_named(board.game).lists):
        found = [name for record in board.listed(target) if (name := record.fields.get("name"))]
    else:
        found = [*board.table(target), *(name for _, name in mentions(board, target))]
    return sorted({fold(name): name for name in reversed(found)}.values(), key=fold)


def _renamed_in(
    fields: tuple[Field, ...], values: Values, target: str, old: str, new: str
) -> Values:
    result: dict[str, Any] = dict(values)
    for field in fields:
        value = values.get(field.key)
        if value and field.type == "records":
            result[field.key] = [_renamed_in(field.parts, r, target, old, new) for r in value]
        elif value and field.refers == target and field.type == "names":
            swapped = (new if fold(name) == old else name for name in value)
            result[field.key] = [name for name in dict.fromkeys(swapped) if name]
        elif value and field.refers == target and field.type == "name_lists":
            groups = ([new if fold(name) == old else name for name in group] for group in value)
            result[field.key] = [list(filter(None, group)) for group in groups]
        elif value and field.refers == target and fold(value) == old and new:
            result[field.key] = new
        echo = field.echoed_by and field.refers == target and values.get(field.echoed_by)
        if echo and new and fold(echo) == old == fold(value or echo):
            result[field.echoed_by] = new
    return result


def repoint(board: Map, target: str, old: str, new: str) -> Map:
    """Make everything that names `old` name `new`. An empty `new` takes it out of lists."""
    game, folded = game_named(board.game), fold(old)
    changed: dict[int, Item] = {}
    for item, name in mentions(board, target):
        if fold(name) == folded and item.id not in changed:
            fields = _renamed_in(game.fields_of(item), item.fields, target, folded, new)
            item = replace(item, fields=fields)
            if isinstance(item, Link) and target == "places":
                start, end = (new if fold(end) == folded else end for end in item.ends)
                item = replace(item, ends=(start, end))
            changed[item.id] = item
    return board.with_items(*changed.values())

"""From a `Map` to the text of its file. What did not change is written exactly as it was read."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.board.model import (
    ITEM_TABLES,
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
    Underlay,
    Zone,
)
from engine.components.picture_moving import pictures_from, underlay_name
from engine.core.toml_values import Block, key_text, pairs_text, parse
from engine.formats import toml_text
from engine.formats.map_format import format_of
from engine.formats.toml_text import TomlDocument, TomlTable, keyword

Pairs = dict[str, Any]
TablePath = tuple[str, ...]


def map_text(board: Map, folder: Path) -> str:
    """The file's text, with pictures named from `folder`, and allowed if they are left behind."""
    return text_as_named(pictures_from(board, folder), folder)


def text_as_named(board: Map, folder: Path) -> str:
    """For a map whose pictures are named from `folder` already."""
    source = board.source
    if source is None:
        document, old = toml_text.cut(pairs_text(_heading(board))), Map(board.title, board.game)
        old_tables = {}
    else:
        old, old_tables = source.board, _tables(source.board, source.folder)
        if board == old and old_tables == _tables(board, folder):
            return source.text
        document = toml_text.cut(source.text.replace("\r\n", "\n").replace("\r", "\n"))
    toml_text.patch(document.root, _heading(old) | {"format": 1}, _heading(board))
    _write_tables(document, old_tables, _tables(board, folder))
    for key in dict.fromkeys(record.listed_in for record in (*board.records, *old.records)):
        _write_group(document, key, tuple(old.listed(key)), tuple(board.listed(key)))
    for group in ITEM_TABLES:
        _write_group(document, group, getattr(old, group), getattr(board, group))
    return (
        document.text.replace("\n", "\r\n") if source and "\r\n" in source.text else document.text
    )


def _heading(board: Map) -> Pairs:
    return {"format": format_of(board), "title": board.title, "game": board.game}


def _tables(board: Map, folder: Path) -> dict[TablePath, Pairs]:
    tables: dict[TablePath, Pairs] = {}
    if grid := board.grid:
        terrain = Block("\n".join(grid.rows))
        tables["grid",] = {"layout": grid.layout, "size_mm": grid.size_mm, "terrain": terrain}
    if board.sheet:
        tables["sheet",] = {"width_mm": board.sheet[0], "height_mm": board.sheet[1]}
    if board.underlay:
        tables["underlay",] = _underlay_pairs(board.underlay, folder)
    for name, values in sorted(board.tables.items()):
        if name in ("terrains", "templates"):
            tables |= {(name, letter): dict(changes) for letter, changes in values.items()}
        else:
            tables[name,] = dict(values)
    return tables


def _underlay_pairs(underlay: Underlay, folder: Path) -> Pairs:
    return {
        "picture": underlay_name(underlay, folder),
        "xy": underlay.xy,
        "width_mm": underlay.width_mm,
        "angle": underlay.angle,
        "opacity": underlay.opacity,
        **({"prints": True} if underlay.prints else {}),
        **({"perspective": underlay.perspective} if underlay.perspective else {}),
        **underlay.fields,
    }


def item_pairs(item: Item) -> Pairs:
    """Keys whose value is None are left out."""
    own: Pairs
    match item:
        case Place():
            own = {"name": item.name, "kind": item.kind, "at": item.at, "corner": item.corner}
            own |= {"xy": item.xy, "label_offset": item.label_offset}
        case Course():
            own = {"kind": item.kind, "name": item.name or None, "label_xy": item.label_xy}
            own |= {"between": item.edges}
        case Link():
            own = {"kind": item.kind, "ends": item.ends, "via": item.via or None}
        case Zone():
            own = {"kind": item.kind, "name": item.name or None, "label_xy": item.label_xy}
            own |= {"cells": item.cells}
        case Label():
            own = {"text": item.text, "xy": item.xy, "size_mm": item.size_mm}
            own |= {"angle": item.angle or None, "style": item.style}
            look = {"font": item.font, "color": item.color, "curve": item.curve}
            # What is set takes the place of a value that the reader could not use.
            item = replace(item, fields={**item.fields, **{k: v for k, v in look.items() if v}})
        case PlacedPicture():
            own = {"picture": item.picture, "xy": item.xy, "width_mm": item.width_mm}
            own |= {"angle": item.angle or None, "on_top": item.on_top or None}
            own |= {"opacity": item.opacity if item.opacity < 1 else None}
        case HexDetail():
            own = {"at": item.at}
        case Card():
            own = {"deck": item.deck}
        case Record():
            own = {}
        case _:
            raise TypeError(f"{item!r} has no table of its own")
    return {**{key: value for key, value in own.items() if value is not None}, **item.fields}


def _new_table(path: TablePath, pairs: Pairs, is_element: bool = False) -> TomlTable:
    name = ".".join(map(key_text, path))
    table = TomlTable("\n", f"[[{name}]]\n" if is_element else f"[{name}]\n", path, is_element)
    toml_text.patch(table, {}, pairs)
    return table


def _write_tables(
    document: TomlDocument, old: dict[TablePath, Pairs], new: dict[TablePath, Pairs]
) -> None:
    for name in dict.fromkeys(path[0] for path in [*new, *old]):
        before = {path: pairs for path, pairs in old.items() if path[0] == name}
        after = {path: pairs for path, pairs in new.items() if path[0] == name}
        if before == after:
            continue
        headed = {(name, *table.path[1:]): table for table in document.named(name)}
        in_root = any(keyword(part.key) == name for part in document.root.statements)
        is_nested = any(len(path) > 2 for path in headed)
        if in_root or is_nested or any(path not in headed for path in before):
            headed = _give_headers(document, name, list(before))
        for path in dict.fromkeys([*after, *before]):
            if path not in headed:
                _insert_table(document, _new_table(path, after[path]))
            elif path in after or (len(path) == 1 and name not in ("underlay", "sheet", "grid")):
                toml_text.patch(headed[path], before.get(path, {}), after.get(path, {}))
            else:
                document.drop([headed[path]])


def _give_headers(
    document: TomlDocument, name: str, paths: list[TablePath]
) -> dict[TablePath, TomlTable]:
    """Rewrite a table that was typed inline or with dotted keys under headers of its own."""
    written = parse(document.text, "the map")
    values: Pairs = next((value for key, value in written.items() if keyword(key) == name), {})
    remarks = "".join(toml_text.comments_in(table.text) for table in document.named(name))
    toml_text.remove(document.root, name)
    document.tables = [table for table in document.tables if keyword(table.path[0]) != name]
    headed = {}
    for path in paths:
        headed[path] = table = _new_table(path, values[path[1]] if path[1:] else values)
        table.lead, remarks = table.lead + remarks, ""
        _insert_table(document, table)
    return headed


def _insert_table(document: TomlDocument, table: TomlTable) -> None:
    """Single tables go above the long lists, where a reader finds them."""
    lists = (index for index, other in enumerate(document.tables) if other.is_element)
    document.tables.insert(next(lists, len(document.tables)), table)


def _write_group(
    document: TomlDocument, group: str, old: tuple[Item, ...], new: tuple[Item, ...]
) -> None:
    if old is new or old == new:
        return
    toml_text.remove(document.root, group)  # a list typed inline is written out as tables
    slots = [index for index, t in enumerate(document.tables) if keyword(t.path[0]) == group]
    if len(slots) == len(old):
        written = {item.id: (item, document.tables[i]) for item, i in zip(old, slots, strict=True)}
    else:
        written = {}
    spelling = document.tables[slots[0]].path[0] if written else group
    gone = set(slots)
    added: list[TomlTable] = []
    for item in new:
        if item.id in written:
            before, table = written[item.id]
            if before is not item:
                toml_text.patch(table, item_pairs(before), item_pairs(item))
        else:
            table = _new_table((spelling,), item_pairs(item), is_element=True)
        added.append(table)
    kept = {id(table) for table in added}
    # Items fill the slots of those that remain, in order; the rest follow the last of them.
    free = [index for index in slots if id(document.tables[index]) in kept]
    for index, table in zip(free, added, strict=False):
        document.tables[index] = table
        gone.remove(index)
    end = slots[-1] + 1 if slots else len(document.tables)
    document.tables[end:end] = added[len(free) :]
    document.drop([document.tables[index] for index in gone])

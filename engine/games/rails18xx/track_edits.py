"""Changing a track part by part, and printing it on a board. Other parts stay as written."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from engine.board.grid import NO_CELL
from engine.board.hexes import Cell, edge_of
from engine.board.model import HexDetail, Map
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.track import NODE, NODE_KINDS, Part, Track, parse

_COUNTED = (*NODE_KINDS, "halt", "pass")
_USUAL = {"city": "revenue:20", "town": "revenue:10", "offboard": "revenue:yellow_30|brown_50"}


def _track(parts: Iterable[Part]) -> Track:
    return parse(";".join(map(str, parts)))


def _word(end: int) -> str:
    return str(end) if end < NODE else f"_{end - NODE}"


def _node_parts(track: Track) -> list[int]:
    return [index for index, part in enumerate(track.parts) if part.kind in _COUNTED]


def _ends(part: Part) -> set[str]:
    return {part.keys["a"], part.keys["b"]} if part.kind == "path" else set()


def with_node(track: Track, kind: str, text: str | None = None) -> Track:
    after = max(_node_parts(track), default=-1) + 1
    node = Part(kind, _USUAL.get(kind, "") if text is None else text)
    return _track([*track.parts[:after], node, *track.parts[after:]])


def without_node(track: Track, node: int) -> Track:
    """Its paths go too, and the nodes after it move down."""
    moved = {f"_{number}": f"_{number - 1}" for number in range(node + 1, len(track.nodes))}
    gone, parts = _node_parts(track)[node], []
    for index, part in enumerate(track.parts):
        if index == gone or f"_{node}" in _ends(part):
            continue
        if _ends(part) & moved.keys():
            part = part.with_keys({key: moved.get(v, v) for key, v in part.keys.items()})
        parts.append(part)
    return _track(parts)


def with_node_keys(track: Track, node: int, changes: Mapping[str, str]) -> Track:
    """An empty value takes the key away."""
    parts, index = list(track.parts), _node_parts(track)[node]
    keys = {k: v for k, v in {**parts[index].keys, **changes}.items() if v or k not in changes}
    parts[index] = parts[index].with_keys(keys)
    return _track(parts)


def toggled(track: Track, one: int, other: int) -> Track:
    """Join two ends, or part them if they are joined."""
    a, b = map(_word, sorted((one, other)))
    kept = [part for part in track.parts if _ends(part) != {a, b}]
    if len(kept) == len(track.parts):
        joined = (n for n, part in enumerate(kept, 1) if part.kind in (*_COUNTED, "path"))
        kept.insert(max(joined, default=0), Part("path", f"a:{a},b:{b}"))
    return _track(kept)


def without_sides(track: Track, sides: Collection[int]) -> Track:
    return _track(part for part in track.parts if _ends(part).isdisjoint(map(str, sides)))


def with_parts(track: Track, kind: str, texts: Iterable[str]) -> Track:
    """In place of all its parts of that kind."""
    kept = (part for part in track.parts if part.kind != kind)
    return _track([*kept, *(Part(kind, text) for text in texts if text)])


def with_terrain(track: Track, cost: int, terrain: str) -> Track:
    text = f"cost:{cost}" + (f",terrain:{terrain}" if terrain else "")
    return with_parts(track, "upgrade", [text] if cost or terrain else [])


def printed(board: Map, cell: Cell, color: str, track: Track, **more: object) -> Map:
    """Tokens stay as far as there are cities for them. A hex left bare loses its details."""
    detail = board.details.get(cell) or HexDetail(cell)
    tokens = list(detail.fields.get("tokens", ()))[: len(track.cities)]
    changes = {"color": color, "track": str(track), "tokens": tokens if any(tokens) else "", **more}
    if color == "white" and detail.fields.get("color") != color:
        changes["color"] = ""
    fields = {k: v for k, v in {**detail.fields, **changes}.items() if v or k not in changes}
    if fields in ({}, {"color": "white"}):
        return board.without([detail.id])
    if board.grid and board.grid.terrain(cell) == NO_CELL and not fields.get("bare"):
        board = board.with_grid(board.grid.painted([cell], "."))
    return board if fields == detail.fields else board.with_items(replace(detail, fields=fields))


def with_city(board: Map, cell: Cell) -> Map:
    held = position_of(board).at(cell)
    track = with_node(held.track, "city", "revenue:0" if held.color == "white" else None)
    return board if held.track.cities else printed(board, cell, held.color, track)


def facing_sides(board: Map, cell: Cell) -> list[int]:
    """Those from which track could come: a hex that takes tiles, or whose own track leads here."""
    grid, position = board.grid, position_of(board)
    assert grid
    return [
        side
        for side, near in enumerate(grid.sides(cell))
        if edge_of(cell, near) not in position.impassable
        and (
            (side + 3) % 6 in position.at(near).track.exits
            or (grid.is_land(near) and position.at(near).color in ("white", *TILE_COLORS[:-1]))
        )
    ]

"""Faults in the lists: companies, classes, trains, phases, bonuses and tiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.board.grid import NO_CELL
from engine.board.model import HexDetail, Item, Map
from engine.board.problems import Fix, Problem
from engine.core import names
from engine.editing.cell_fields import cells_named
from engine.editing.references import describe, known_names, mentions, repoint
from engine.games.rails18xx import lists, track_edits
from engine.games.rails18xx.books import options
from engine.games.rails18xx.books.faults import faults
from engine.games.rails18xx.checks.hexes import at_hex, setting
from engine.games.rails18xx.position import NEUTRAL, cell_name, position_of
from engine.games.rails18xx.tiles import standard, tile_of
from engine.games.rails18xx.track import TrackError
from engine.plugin.registry import game_named

_MOST_SUGGESTIONS = 50
_NOUNS = {kind.name: kind.noun.split()[0] for kind in lists.LISTS if lists.NAME in kind.fields}


def _about(board: Map, item: Item, code: str, message: str, fix: Fix | None = None) -> Problem:
    named = cells_named(game_named(board.game).fields_of(item), item.fields)
    cells = (item.at,) if isinstance(item, HexDetail) else tuple(cell for _, cell in named)
    spot = board.grid.centre(cells[0]) if board.grid and cells else None
    return Problem(code, "error", message, cells, spot, item.id, fix)


def duplicates(board: Map) -> Iterator[Problem]:
    for kind in lists.LISTS:
        seen: dict[str, Item] = {}
        for record in board.listed(kind.name) if lists.NAME in kind.fields else ():
            name = record.fields["name"]
            first = seen.setdefault(names.fold(name), record)
            if not name:
                message = f"A {kind.noun} has no name. Give it one."
                yield _about(board, record, "name-missing", message)
            elif first is not record:
                fresh = names.unused(name, known_names(board, kind.name))
                fix = setting(f'Rename it "{fresh}"', record, name=fresh)
                if kind is lists.TILES or first == record:
                    fix = Fix("Remove the later one", partial(Map.without, ids=[record.id]))
                message = f'Two of the {kind.name} are called "{names.shorten(name)}". Keep one.'
                yield _about(board, record, f"duplicate-{kind.noun.split()[0]}", message, fix)


def _known(board: Map, target: str) -> list[str] | None:
    """None where any name will do: a free position has tokens and tiles, but lists neither."""
    known = known_names(board, target)
    in_rules = [record["name"] for record in board.table("rules").get(target, ())]
    match target:
        case "companies":
            return [*known, *in_rules, NEUTRAL] if known or in_rules else None
        case "tiles":
            return [*known, *standard()] if known else None
        case "classes":
            return known or in_rules or [str(usual["name"]) for usual in options.USUAL_CLASSES]
    return known or in_rules


def unknown_names(board: Map) -> Iterator[Problem]:
    for target, noun in (*_NOUNS.items(), ("zones", "country")):
        if (known := _known(board, target)) is None:
            continue
        folded = set(map(names.fold, known))
        wrong = [(i, name) for i, name in mentions(board, target) if names.fold(name) not in folded]
        for count, (item, name) in enumerate(wrong):
            is_hinted = bool(known) and count < _MOST_SUGGESTIONS
            meant = names.nearest(name, known) if is_hinted else None
            change = partial(repoint, target=target, old=name, new=meant or "")
            yield _about(
                board,
                item,
                f"unknown-{noun}",
                f'There is no {noun} called "{names.shorten(name)}", which is named by '
                f"{describe(item, board)}. {names.hint(name, known) if is_hinted else 'Add it.'}",
                Fix(f'Change to "{meant}"', change) if meant else None,
            )


def homes(board: Map) -> Iterator[Problem]:
    position, grid = position_of(board), board.grid
    for company in board.listed(lists.COMPANIES.name):
        cell, city = company.fields.get("home"), company.fields.get("city", 0)
        if not cell or not grid or grid.terrain(cell) == NO_CELL or cell in position.faults:
            continue
        held, name = position.at(cell), names.shorten(company.fields["name"])
        if not held.track.cities:
            fix = Fix("Put a city there", partial(track_edits.with_city, cell=cell))
            message = f"{{hex}} is the home of {name}, but has no city. Add one, or move the home."
            yield at_hex(board, cell, "home-without-city", message, fix)
        elif city >= len(held.track.cities):
            message = (
                f"{{hex}} has no city number {city} to be the home of {name}. Its cities are "
                f"numbered from 0 to {len(held.track.cities) - 1}."
            )
            fix = setting("Use its first city", company, city=None)
            yield at_hex(board, cell, "home-without-city", message, fix)


def _why_unearned(board: Map, bonus: Item) -> str:
    position = position_of(board)
    needs, countries = bonus.fields.get("needs", ()), bonus.fields.get("countries", ())
    stops = {
        cell
        for cell, held in position.hexes.items()
        if cell in position.faults or any(node.kind != "junction" for node in held.track.nodes)
    }
    if not needs and not countries:
        return "it names neither countries nor cells"
    for number, cells in enumerate(needs, 1):
        if not cells:
            return f"list {number} of its needs is empty"
        if stops.isdisjoint(cells):
            listed = names.listing([cell_name(board, cell) for cell in cells])
            return f"there is no city, town or off-board area in {listed}"
    for country in countries:
        zones = [zone for zone in board.zones if names.fold(zone.name) == names.fold(country)]
        if zones and all(stops.isdisjoint(zone.cells) for zone in zones):
            return f"{names.shorten(country)} has no city, town or off-board area"
    return ""


def bonuses(board: Map) -> Iterator[Problem]:
    for bonus in board.listed(lists.BONUSES.name):
        if why := _why_unearned(board, bonus):
            message = f"No route can earn {describe(bonus)}: {why}."
            yield replace(_about(board, bonus, "bonus-unearnable", message), severity="warning")


def tiles(board: Map) -> Iterator[Problem]:
    for record in board.listed(lists.TILES.name):
        name = names.shorten(record.fields["name"])
        try:
            track = tile_of(record.fields).track
        except TrackError as error:
            yield _about(board, record, "tile-faulty", f"Tile {name}, {error}")
            continue
        for sentence in track.unsupported:
            message = f"Tile {name}: {sentence}, so routes over it may be wrong. Take it out."
            yield replace(_about(board, record, "track-unsupported", message), severity="warning")


def figures(board: Map) -> Iterator[Problem]:
    """Names that are wrong in a map's lists have their own check, which can mend them."""
    for fault in faults(board.table("rules")):
        yield Problem("faulty-rule", "error", fault)

"""The tiles of a game: those of 18xx-maker's library, aliases and its own definitions."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core import names
from engine.core.fields import FieldError, Values
from engine.games.rails18xx.laying.upgrades import look
from engine.games.rails18xx.maker.colors import tile_color
from engine.games.rails18xx.maker.connections import spokes
from engine.games.rails18xx.maker.hex_contents import face_of, labels_of
from engine.games.rails18xx.maker.source import ENDLESS, MOST_ROWS, JsonObject, words
from engine.games.rails18xx.tiles import Tile, bundled_set, standard
from engine.games.rails18xx.track import parse
from engine.games.rails18xx.track_edits import with_parts

_PRINTED = 20


def _count(tile: JsonObject) -> Values:
    if tile.raw("quantity") != ENDLESS:
        return {"count": tile.whole("quantity", 1, 0, 1000)}
    return {"count": tile.whole("print", 0, 0, 1000) or _PRINTED, "endless": True}


def drawn_tile(name: str, tile: JsonObject) -> Tile | None:
    """One that is defined by its picture. None for a blank."""
    face = face_of(tile, flat=True)  # tiles are defined flat, whichever way the map lies
    face.pieces += spokes(face.stops, face.pieces, flat=True)
    tile.styling("borders")
    face.notes = [*face.names, *face.notes, *face.bonuses, *(home for home, _ in face.homes)]
    face.notes += [f"Kept for {name}" for name, _ in face.kept_for]
    face.notes += map(str, face.spare_figures)
    if not (notation := face.notation()):
        tile.skip("tiles that are blank")
        return None
    if not (color := tile_color(tile.text("color"))):
        tile.remark("These tiles have a colour that no phase has, and are now gray")
    return Tile(name, color or "gray", parse(notation))


def _from_library(tile: JsonObject, name: str, own: dict[str, Tile | None]) -> Tile | None:
    """By its whole name. Failing that, `57|2` is another printing of 57."""
    meant, library = tile.text("tile") or name, bundled_set("library")
    number = meant.partition("|")[0]
    found = library.get(meant) or library.get(number) or own.get(meant) or standard().get(number)
    if not found:
        if meant not in own:
            tile.skip("tiles whose numbers we do not know, to be drawn in the Tiles panel")
        return None
    labels = labels_of(tile)
    return replace(found, track=with_parts(found.track, "label", labels)) if labels else found


def _is_standard(name: str, tile: Tile) -> bool:
    """Some numbers mean another tile in our standard set than in the library."""
    usual = standard().get(name)
    if not usual or usual.color != tile.color or usual.track.labels != tile.track.labels:
        return False
    return any(look(usual.track.rotated(turns)) == look(tile.track) for turns in range(6))


def tiles(game: JsonObject) -> Iterator[Values]:
    listed = game.child("tiles", "tiles")
    if len(listed.data) > MOST_ROWS:
        raise FieldError("tiles", f"tiles has more than the limit of {MOST_ROWS:,} entries.")
    tables: dict[str, JsonObject] = {}
    folded = {""}
    for key in listed.data:
        given, name = listed.raw(key), words(listed.at(key), key)
        data = given if isinstance(given, dict) else {"quantity": given}
        if names.fold(name) in folded:
            game.report.skip("tiles with no number of their own", name)
        else:
            tables[name] = JsonObject(data, listed.at(key), "tiles", game.report, (name,))
        folded.add(names.fold(name))
    own = {n: drawn_tile(n, t) for n, t in tables.items() if t.text("color") and not t.text("tile")}
    for name, table in tables.items():
        count, tile = _count(table), own[name] if name in own else _from_library(table, name, own)
        if tile and name not in own and _is_standard(name, tile):
            yield {"name": name, **count}
        elif tile:
            yield {"name": name, **count, "color": tile.color, "track": str(tile.track)}

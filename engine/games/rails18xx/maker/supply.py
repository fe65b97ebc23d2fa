"""The tiles of a game: standard numbers, aliases and its own definitions."""

from collections.abc import Iterator

from engine.core import names
from engine.core.fields import FieldError, Values
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.maker.hex_contents import face_of, labels_of
from engine.games.rails18xx.maker.source import ENDLESS, MOST_ROWS, JsonObject, words
from engine.games.rails18xx.tiles import bundled_set, standard
from engine.games.rails18xx.track import color_name

_PLENTY = 20


def _count(tile: JsonObject) -> int:
    if tile.raw("quantity") != ENDLESS:
        return tile.whole("quantity", 1, 0, 1000)
    tile.skip(f"an endless supply, now the number to print or else {_PLENTY}, of the tiles")
    return tile.whole("print", 0, 0, 1000) or _PLENTY


def _own(tile: JsonObject) -> Values | None:
    color = color_name(tile.text("color"))
    face = face_of(tile, flat=True)  # tiles are defined flat, whichever way the map lies
    if face.names or face.homes:
        tile.skip("the names and tokens printed on tiles")
    notation = face.notation()
    if color not in TILE_COLORS or not notation:
        tile.skip("tiles that are blank, or of a colour that no phase has")
        return None
    return {"color": color, "track": notation}


def _usual(tile: JsonObject, name: str, own: Values) -> Values | None:
    """`57|2` is another printing of 57."""
    meant = tile.text("tile") or name
    number = meant.partition("|")[0]
    usual = standard().get(number) or bundled_set("titles").get(number)
    if not usual:
        if meant not in own:
            tile.skip("tiles whose numbers we do not know, to be drawn in the Tiles panel")
        return own.get(meant)
    labels = labels_of(tile)
    if name in standard() and number == name and not labels:
        return {}
    parts = [str(part) for part in usual.track.parts if not labels or part.kind != "label"]
    return {"color": usual.color, "track": ";".join([*parts, *(f"label={x}" for x in labels)])}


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
    own = {n: _own(t) for n, t in tables.items() if t.text("color") and not t.text("tile")}
    for name, tile in tables.items():
        count, design = _count(tile), own[name] if name in own else _usual(tile, name, own)
        if design is not None:
            yield {"name": name, "count": count, **design}

"""What the inspector shows for each kind of thing, and how a change to it is made."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from editor.name_box import name_of, with_name
from engine.board import themes
from engine.board.model import (
    LABEL_LOOK,
    LABEL_STYLES,
    MAX_MM,
    PICTURE_WIDTH,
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
from engine.books.options import SWITCHES
from engine.components import symbols
from engine.components.symbols import Subject
from engine.core.errors import BoardwrightError
from engine.core.fields import Field, Values
from engine.core.names import hint, sentence
from engine.editing import edits, records, resize
from engine.editing.decks import OWN_FIELDS
from engine.editing.references import describe
from engine.formats.map_reader import SIZE_MM, TERRAIN_FIELDS
from engine.plugin.game import Game, PlaceKind

Edit = Callable[[Map], Map]


@dataclass(frozen=True)
class Section:
    title: str
    fields: tuple[Field, ...]
    values: Values
    change: Callable[[Map, str, Any], Map]
    labels: Mapping[str, str] = field(default_factory=dict)
    buttons: Mapping[str, Edit] = field(default_factory=dict)
    subject: Subject | None = None
    """What the maker may choose a picture for."""


def _with_item(item: Item, board: Map) -> Map:
    return board.with_items(item)


def _changed_link_end(board: Map, link: Link, index: int, name: str) -> Map:
    place = board.place(name)
    if place is None:
        raise BoardwrightError(
            f'There is no place called "{name}". {hint(name, [p.name for p in board.places])}'
        )
    ends = (place.name, link.ends[1]) if index == 0 else (link.ends[0], place.name)
    return board.with_items(replace(link, ends=ends))


def _changed_kind(board: Map, game: Game, item: Place | Course | Link | Zone, name: str) -> Map:
    changed = replace(item, kind=name)
    kind = game.kind_of(changed)
    if (
        isinstance(changed, Place)
        and isinstance(kind, PlaceKind)
        and kind.on_corner != bool(changed.corner)
    ):
        changed = edits.placed(board, changed, board.position(changed), kind.on_corner)
    return board.with_items(changed)


def _picture_section(picture: PlacedPicture) -> Section:
    fields = (
        PICTURE_WIDTH,
        Field("angle", "Angle", "number", low=-360, high=360, unit="°"),
        Field("opacity", "Opacity", "whole", high=100, unit="%"),
        Field("on_top", "Over marks and lines", "flag"),
    )

    def change(board: Map, key: str, value: Any) -> Map:
        return board.with_items(
            replace(picture, **{key: value / 100 if key == "opacity" else value})
        )

    values = {field.key: getattr(picture, field.key) for field in fields}
    values["opacity"] = round(picture.opacity * 100)
    return Section(sentence(describe(picture).removeprefix("the ")), fields, values, change)


def item_section(game: Game, item: Item, board: Map) -> Section:
    """The keys of what every item has start with @, apart from those that a game declares."""
    if isinstance(item, PlacedPicture):
        return _picture_section(item)
    kinds = () if isinstance(item, Card | Record) else game.kinds_like(item)
    own: list[Field] = []
    values: dict[str, object] = {"@name": name_of(item, board), "@kind": getattr(item, "kind", "")}
    buttons: dict[str, Edit] = {}
    is_named_hex = isinstance(item, HexDetail) and game.hexes and game.hexes.named_by
    if is_named_hex or isinstance(item, Place | Course | Zone | Label):
        own.append(Field("@name", "Text" if isinstance(item, Label) else "Name", "text"))
    if len(kinds) > 1:
        own.append(Field("@kind", "Kind", "choice", choices=tuple(kind.name for kind in kinds)))
    if isinstance(item, Link):
        own += [
            Field("@0", "From", "text", refers="places"),
            Field("@1", "To", "text", refers="places"),
        ]
        values |= {"@0": item.ends[0], "@1": item.ends[1]}
        if item.via:
            buttons["Straighten"] = lambda board: board.with_items(replace(item, via=()))
    if isinstance(item, Label):
        own += [
            Field("@style", "Style", "choice", choices=LABEL_STYLES),
            Field("@size_mm", "Size", "number", low=0.1, high=1000, unit="mm"),
            Field("@angle", "Angle", "number", low=-360, high=360, unit="°"),
        ]
        values |= {"@style": item.style, "@size_mm": item.size_mm, "@angle": item.angle}
        for look in LABEL_LOOK:
            own.append(
                replace(look, key=f"@{look.key}", choices=look.choices and ("", *look.choices))
            )
            values[f"@{look.key}"] = getattr(item, look.key)
        if item.color:
            buttons["Use its style’s colour"] = partial(_with_item, replace(item, color=""))
    if isinstance(item, Card) and not game.kind_of(item):
        # A maker's own deck is not checked as it is read, and a form can show only the right type.
        own += [f for f in OWN_FIELDS if type(f.of(item.fields)) is type(f.default)]
        own = [f for f in own if f.type != "whole" or f.low <= f.of(item.fields) <= f.high]
    for pin in ("label_offset", "label_xy"):
        if getattr(item, pin, None):
            freed = replace(item, **{pin: None})  # type: ignore[arg-type]
            buttons["Let its name place itself"] = partial(_with_item, freed)

    def change(board: Map, key: str, value: Any) -> Map:
        if key == "@name":
            return with_name(board, item, value)
        if key == "@kind" and isinstance(item, Place | Course | Link | Zone):
            return _changed_kind(board, game, item, value)
        if key in ("@0", "@1") and isinstance(item, Link):
            return _changed_link_end(board, item, int(key[1]), value)
        if key.startswith("@"):
            return board.with_items(replace(item, **{key[1:]: value}))
        if isinstance(item, Record | HexDetail):
            declared = next(field for field in game.fields_of(item) if field.key == key)
            return records.with_value(board, item, declared, value)
        fields = {k: v for k, v in {**item.fields, key: value}.items() if k != key or value != []}
        return board.with_items(replace(item, fields=fields))

    kind, name = game.kind_of(item), describe(item, board)
    if kind and not isinstance(item, Card):
        title = kind.label
    else:
        title = "Label" if isinstance(item, Label) else sentence(name)
    labels = {kind.name: kind.label for kind in kinds}
    if isinstance(item, Label):
        labels = {word: word.capitalize() or "As its style" for f in own for word in f.choices}
    subject = Subject("place", item.name) if isinstance(item, Place) else None
    fields = *own, *game.fields_of(item)
    return Section(title, fields, {**item.fields, **values}, change, labels, buttons, subject)


def _change_map(board: Map, key: str, value: Any) -> Map:
    return replace(board, title=value) if key == "title" else resize.with_hex_size(board, value)


def _change_picture(board: Map, key: str, value: Any) -> Map:
    assert board.underlay
    changes = {"opacity": value / 100} if key == "opacity" else {key: value}
    return replace(board, underlay=replace(board.underlay, **changes))


def _change_rule(board: Map, key: str, value: Any) -> Map:
    return board.with_table("rules", {**board.table("rules"), key: value})


def _terrain_section(game: Game, board: Map, letter: str) -> Section:
    terrain, subject = game.terrains_of(board)[letter], Subject("terrain", letter)

    def change(board: Map, key: str, value: Any) -> Map:
        # By its letter, a picture stays with it through a change of name.
        if key == "name" and (choice := symbols.choice_for(board, subject)):
            board = symbols.with_choice(symbols.with_choice(board, subject, None), subject, choice)
        table = board.table("terrains")
        return board.with_table(
            "terrains", {**table, letter: {**table.get(letter, {}), key: value}}
        )

    fields = tuple(f for f in TERRAIN_FIELDS if f.key != "cost" or terrain.cost is not None)
    values = {
        "name": terrain.name,
        "color": themes.palette().value(terrain.color),
        "cost": terrain.cost,
    }
    return Section("Terrain in the brush", fields, values, change, subject=subject)


def map_sections(game: Game, board: Map, terrain: str, apart: Collection[str]) -> list[Section]:
    """`apart` are the keys of rules that have a panel of their own."""
    own = (Field("title", "Title", "text"), *([SIZE_MM] if board.grid else []))
    values = {"title": board.title, "size_mm": board.grid and board.grid.size_mm}
    buttons: dict[str, Edit] = {}
    if game.has_grid and not board.grid:
        buttons["Add a grid"] = lambda board: replace(board, grid=edits.new_map(game, "").grid)
    sections = [Section("Map", own, values, _change_map, buttons=buttons)]
    if picture := board.underlay:
        fields = (
            Field("opacity", "Opacity", "whole", high=100, unit="%"),
            Field("width_mm", "Width", "number", low=0.01, high=MAX_MM, unit="mm"),
            Field("angle", "Angle", "number", low=-360, high=360, unit="°"),
            *([] if game.tiled else [Field("prints", "Print it as the background", "flag")]),
        )
        values = {
            "prints": picture.prints,
            "opacity": round(picture.opacity * 100),
            "width_mm": picture.width_mm,
            "angle": picture.angle,
        }
        remove: dict[str, Edit] = {
            "Remove the picture": lambda board: replace(board, underlay=None)
        }
        sections.append(
            Section(
                "Background" if picture.prints else "Picture to trace",
                fields,
                values,
                _change_picture,
                buttons=remove,
            )
        )
    if board.grid and terrain in game.terrains_of(board):
        sections.append(_terrain_section(game, board, terrain))
    apart = {*apart, *(kind.name for kind in game.lists)}
    by_heading: dict[str, list[Field]] = {}
    for rule in (*game.board_rules, *game.options.fields):
        if rule.key not in apart and rule.heading not in SWITCHES:
            by_heading.setdefault(rule.heading or "Rules", []).append(rule)
    return sections + [
        Section(heading, tuple(rules), board.table("rules"), _change_rule)
        for heading, rules in by_heading.items()
    ]

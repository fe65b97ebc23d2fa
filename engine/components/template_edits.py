"""Changes to a template. Each returns a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from engine.board import look, themes
from engine.board.model import Map
from engine.components import templates
from engine.components.template_fields import fields_in, shown
from engine.components.template_filling import TemplateFiller, rows_of
from engine.components.templates import MOST_PARTS, PART_DEFAULTS, PART_FIELDS, SIDES
from engine.core.fields import Values

_MOST_COLORS = 24
_STARTS: dict[str, Values] = {
    "text": {"text": "{title}"},
    "panel": {"color": "cards.gold", "radius": 2.0},
    "icon": {"icon": "star"},
    "picture": {"picture": "{picture}"},
    "map": {},
    "ornament": {"ornament": "frame", "color": "trim"},
}


def with_part(template: Values, side: str, index: int, changes: Values) -> Values:
    limits = {field.key: field for field in PART_FIELDS if field.type == "number"}
    changed = dict(template[side][index])
    for key, value in changes.items():
        changed[key] = (
            round(max(limits[key].low, min(limits[key].high, value)), 2) if key in limits else value
        )
        if changed[key] == PART_DEFAULTS[key]:
            del changed[key]
    return {**template, side: [*template[side][:index], changed, *template[side][index + 1 :]]}


def nudged(
    template: Values, side: str, index: int, right: float, down: float, is_sizing: bool
) -> Values:
    part, (across, up) = (
        PART_DEFAULTS | template[side][index],
        ("width", "height") if is_sizing else "xy",
    )
    return with_part(template, side, index, {across: part[across] + right, up: part[up] + down})


def with_new_part(template: Values, side: str, kind: str) -> Values:
    """In the middle, over all others."""
    _, width, height = templates.cut_of(template)
    box = {"x": width / 4, "y": height * 0.4, "width": width / 2, "height": height / 5}
    part = {"type": kind, **_STARTS[kind], **{key: round(mm * 2) / 2 for key, mm in box.items()}}
    return {**template, side: [*template.get(side, ()), part][:MOST_PARTS]}


def without_part(template: Values, side: str, index: int) -> Values:
    return {**template, side: [*template[side][:index], *template[side][index + 1 :]]}


def with_part_at(template: Values, side: str, index: int, place: int) -> Values:
    parts = list(template[side])
    parts.insert(place, parts.pop(index))
    return {**template, side: parts}


def in_shape(board: Map, deck: str, template: Values, shape: str) -> Values:
    """A card's design does not suit a token, so each shape starts from its standard one."""
    fresh = templates.template_of(
        replace(board, tables={"templates": {deck: {"shape": shape}}}), deck
    )
    return {**fresh, **{key: template[key] for key in ("colors", "symbols") if key in template}}


def field_colors(board: Map, template: Values, cards: Iterable[Values]) -> list[tuple[str, str]]:
    """Each value that picks a colour, with the colour that it gets. `other` is an empty one."""
    parts = [part for side in SIDES for part in template.get(side, ())]
    uses = {
        (part.get(key, ""), part.get("each", "")) for part in parts for key in ("color", "fill")
    }
    uses |= {(template.get(key, ""), "") for key in ("ground", "back_ground")}
    filler, found = TemplateFiller(board, template), dict[str, str]()
    for values in cards:
        for written, each in sorted(uses):
            for row in rows_of(each, values) if each else [values]:
                for name in fields_in(written)[:1]:
                    value = shown(row.get(name)) or ("" if name == "row" else "other")
                    if value and value not in found and not _is_a_color(value):
                        found[value] = shown_color(board, filler.color(written, row))
        if len(found) >= _MOST_COLORS:
            break
    return list(found.items())[:_MOST_COLORS]


def _is_a_color(value: str) -> bool:
    return value.startswith("#") or ("." in value and value in themes.palette().colors)


def shown_color(board: Map, color: str) -> str:
    """For a form: a colour of the map's theme as its figures, and any other as it is written."""
    return themes.palette(look.theme_name(board)).value(color) if "." in color else color


def with_color(template: Values, value: str, color: str) -> Values:
    others = {
        k: v for k, v in template.get("colors", {}).items() if k.casefold() != value.casefold()
    }
    return {**template, "colors": {**others, value: color}}


def field_names(cards: Iterable[Values]) -> list[str]:
    found: dict[str, Any] = {}
    for values in cards:
        for key, value in values.items():
            records = (
                [r for r in value if isinstance(r, Mapping)] if isinstance(value, list) else []
            )
            found.update(records[0] if records else {key: None})
    return [name for name in found if name not in ("art", "area", "locked", "priced", "count")]

"""A deck's design, as data: a map's `[templates.DECK]`, over a standard one in `resources`."""

from dataclasses import replace
from functools import cache
from typing import Any

from engine.board import themes
from engine.board.model import Map
from engine.components.deck_design import design_for
from engine.components.ornaments import ORNAMENTS
from engine.components.settings import LARGEST_MM, SMALLEST_MM
from engine.core import fields, folders, names, toml_values
from engine.core.fields import Field, Values
from engine.plugin.pieces import CONTRAST, SIZES, Cut, hex_cut
from engine.plugin.registry import game_named

SIDES = ("front", "back")
MOST_PARTS = 200
_SAFE_MM = 3.0
_USUAL_MM = {"round": 25.0, "square": 25.0, "hex": 38.0}


def _mm(key: str, label: str, default: float, low: float = -LARGEST_MM) -> Field:
    return Field(key, label, "number", default, low=low, high=LARGEST_MM, unit="mm")


def _text(key: str, label: str, default: str = "") -> Field:
    return Field(key, label, "text", default)


def _choice(key: str, label: str, *choices: str) -> Field:
    return Field(key, label, "choice", choices[0], choices=choices)


PART_FIELDS = (
    _choice("type", "Kind", "text", "panel", "icon", "picture", "map", "ornament"),
    _text("text", "Text"),
    _text("icon", "Symbol"),
    _text("picture", "Picture"),
    _choice("ornament", "Ornament", *ORNAMENTS),
    _text("places", "Places in field"),
    _text("suppliers", "Suppliers of field"),
    _text("edges", "Rivers in field"),
    _text("within", "Cells around"),
    _mm("x", "Left", 0.0),
    _mm("y", "Top", 0.0),
    _mm("width", "Width", 20.0, 0.1),
    _mm("height", "Height", 10.0, 0.1),
    Field("size", "Size", "number", 10.0, low=1, high=500, unit="pt"),
    _choice("font", "Font", "regular", "bold", "italic", "title"),
    _choice("align", "Across", "center", "left", "right"),
    _choice("valign", "Down", "middle", "top", "bottom"),
    _text("color", "Colour", CONTRAST),
    _text("fill", "Filled with"),
    _mm("radius", "Corners", 0.0, 0),
    _mm("line", "Outline only", 0.0, 0),
    Field("icons", "[wine] is a symbol", "flag", False),
    Field("crop", "Crop to fill the box", "flag", True),
    _text("when", "Only with field"),
    _text("unless", "Only without field"),
    _text("each", "Repeat for field"),
    _mm("step", "Repeat every", 0.0, 0),
    Field("rows", "Room for repeats", "whole", 3, low=1, high=100),
)
PART_DEFAULTS = {field.key: field.default for field in PART_FIELDS}
_LENGTHS = {"x": 0, "width": 0, "y": 1, "height": 1, "step": 1, "size": 2, "radius": 2, "line": 2}

FIELDS = (
    _choice("shape", "Shape", "card", "round", "square", "hex"),
    _choice("size", "Size", *SIZES),
    _mm("width_mm", "Width", 0.0, SMALLEST_MM),
    _mm("height_mm", "Height", 0.0, SMALLEST_MM),
    _text("ground", "Front colour", "card"),
    _text("back_ground", "Back colour", "card"),
    *(Field(side, side.title(), "records", (), parts=PART_FIELDS) for side in SIDES),
)


def read_color(key: str, value: object) -> str:
    """As anywhere in a map, or the name of one in the theme."""
    is_named = isinstance(value, str) and value in themes.palette().colors
    return str(value) if is_named else fields.color(key, value)


def read_template(raw: object) -> dict[str, Any]:
    values = fields.read_values(FIELDS, fields.table("a template", raw, ("colors", "symbols")))
    for key, read in (("colors", read_color), ("symbols", fields.text)):
        if key in values:
            values[key] = {k: read(key, v) for k, v in fields.table(key, values[key]).items()}
    for side in SIDES:
        if len(values.get(side, ())) > MOST_PARTS:
            raise fields.FieldError(side, f"{side} has more than the limit of {MOST_PARTS} parts.")
    return values


def cut_of(template: Values, flat: bool = True) -> Cut:
    """A token or a hex has one size, its `width_mm`: for a hex, across the flats."""
    shape = template.get("shape", "card")
    if shape == "card":
        _, width, height = SIZES[template.get("size", "poker")]
        return Cut(shape, template.get("width_mm", width), template.get("height_mm", height))
    across = template.get("width_mm", _USUAL_MM[shape])
    return hex_cut(across, flat) if shape == "hex" else Cut(shape, across, across)


def _scaled_parts(template: Values, old: Cut, new: Cut) -> dict[str, Any]:
    across, down = new.width / old.width, new.height / old.height
    scales = across, down, min(across, down)
    limits = {field.key: field for field in PART_FIELDS}

    def scaled(part: Values) -> Values:
        lengths = {
            key: round(max(limits[key].low, min(limits[key].high, value * scales[axis])), 2)
            for key, axis in _LENGTHS.items()
            if (value := part.get(key, PART_DEFAULTS[key])) and (key != "size" or is_text(part))
        }
        if is_text(part) and old.shape == "card":
            for start, length, axis in (("x", "width", 1), ("y", "height", 2)):
                was, was_long = (part.get(key, PART_DEFAULTS[key]) for key in (start, length))
                if was >= _SAFE_MM and was + was_long <= float(old[axis]) - _SAFE_MM + 0.01:
                    # The safe zone does not shrink with the card.
                    end = float(new[axis]) - _SAFE_MM
                    lengths[length] = round(min(lengths[length], end - _SAFE_MM), 2)
                    last = end - lengths[length]
                    lengths[start] = round(max(_SAFE_MM, min(lengths[start], last)), 2)
        return {**part, **lengths}

    return {side: [scaled(part) for part in template.get(side, ())] for side in SIDES}


def is_text(part: Values) -> bool:
    return bool(part.get("type", "text") == "text")


def resized(template: Values, cut: Cut, flat: bool = True) -> Values:
    """On another size of the same shape, with all that is on it scaled to suit."""
    old = cut_of(template, flat)
    if cut == old:
        return template
    size: dict[str, Any] = {"width_mm": round(min(cut[1:]), 2)}
    if cut.shape == "card":
        named = next((name for name, known in SIZES.items() if known == cut), None)
        size = {"size": named} if named else {"width_mm": cut.width, "height_mm": cut.height}
    rest = {k: v for k, v in template.items() if k not in ("size", "width_mm", "height_mm")}
    return {**size, **rest, **_scaled_parts(template, old, cut)}


@cache
def standard(name: str) -> Values:
    path = folders.bundled("resources") / "templates" / f"{name}.toml"
    return read_template(toml_values.parse(path.read_text("utf-8"), str(path)))


def format_of(board: Map) -> int:
    """The earliest map format that holds its designs. The first had no ornaments and no themes."""
    designs = board.table("templates").values()
    parts = [part for design in designs for side in SIDES for part in design.get(side, ())]
    colors = {part.get("color") for part in parts}
    colors |= {color for design in designs for color in design.get("colors", {}).values()}
    is_themed = any("." in color for color in colors & themes.palette().colors.keys())
    return (
        2 if is_themed or any(p.get("type") == "ornament" or "suppliers" in p for p in parts) else 1
    )


def is_flat(board: Map) -> bool:
    return board.grid.flat if board.grid else True


def _designs(board: Map) -> dict[str, Values]:
    return {}


def _design_from_columns(board: Map, deck: str) -> Values:
    made, key = board.derived(_designs), names.fold(deck)
    if key not in made:
        made[key] = design_for([card for card in board.cards if names.fold(card.deck) == key])
    return made[key]


def template_of(board: Map, deck: str) -> Values:
    """What the map leaves out comes from the standard design, scaled to the map's size."""
    templates = board.table("templates")
    own = templates.get(names.find_exactly(deck, templates) or "", {})
    declared = next((known for known in game_named(board.game).decks if known.name == deck), None)
    is_card = own.get("shape", "card") == "card"
    base = standard((declared and declared.template) or "plain") if is_card else standard("token")
    if is_card and not declared and "front" not in own:
        base = {**base, **_design_from_columns(board, deck)}
    flat = is_flat(board)
    if is_card and own.keys().isdisjoint(("size", "width_mm", "height_mm")):
        return _merged(base, own)
    sizeless = {k: v for k, v in base.items() if k not in ("size", "width_mm", "height_mm")}
    return _merged(sizeless | _scaled_parts(base, cut_of(base), cut_of(own, flat)), own)


def _merged(base: Values, own: Values) -> Values:
    lookups = {
        key: {**base.get(key, {}), **own.get(key, {})}
        for key in ("colors", "symbols")
        if key in base or key in own
    }
    return {**base, **own, **lookups}


def with_template(board: Map, deck: str, template: Values | None) -> Map:
    """None goes back to the standard design. What is as the standard has it is not written."""
    templates = dict(board.table("templates"))
    key = names.find_exactly(deck, templates) or deck
    if template is None:
        templates.pop(key, None)
        return board.with_table("templates", templates)
    outline = {k: template[k] for k in ("shape", "size", "width_mm", "height_mm") if k in template}
    usual = template_of(replace(board, tables={"templates": {key: outline}}), deck)
    if template.get("front") != usual.get("front"):
        # The colours that go with a front made from the columns must now be kept as its own.
        fronted = {"templates": {key: outline | {"front": None}}}
        usual = template_of(replace(board, tables=fronted), deck)
    own = outline | {k: value for k, value in template.items() if value != usual.get(k)}
    for lookup in own.keys() & {"colors", "symbols"}:
        # What the maker has not chosen goes on following the theme.
        own[lookup] = {k: v for k, v in own[lookup].items() if v != usual.get(lookup, {}).get(k)}
    if own == {
        k: v for k, v in template_of(replace(board, tables={}), deck).items() if k in outline
    }:
        return with_template(board, deck, None)
    return board.with_table("templates", {**templates, key: own})

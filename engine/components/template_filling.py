"""Putting a card's values into its template."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from engine.board.hexes import Point
from engine.board.model import Map, Place
from engine.board.shapes import Box, Pen
from engine.components.template_fields import by_key, field_key, fields_in, filled, shown, tint_for
from engine.components.templates import PART_DEFAULTS, read_color
from engine.core import fields, names
from engine.core.fields import Values
from engine.editing.references import supplies
from engine.plugin.pieces import (
    CONTRAST,
    POINT_MM,
    Engraving,
    Icon,
    Locator,
    Panel,
    Picture,
    PieceSide,
    Pin,
    Words,
)
from engine.plugin.registry import game_named

Boxed = Words | Icon | Picture | Engraving | Locator | Panel


def _row_box(parts: Sequence[Values], part: Values, row: int, rows: int) -> Box:
    """More rows than there is room for are squeezed into that room."""
    x, top, bottom = part["x"], part["y"], part["y"] + part["height"]
    if part["each"]:
        squeeze = min(1.0, part["rows"] / rows)
        start = min(other["y"] for other in parts if other["each"] == part["each"])
        top, bottom = (start + (y - start + row * part["step"]) * squeeze for y in (top, bottom))
    return x, top, x + part["width"], bottom


def _is_wanted(part: Values, values: Values) -> bool:
    if part["when"] and not shown(values.get(field_key(part["when"]))):
        return False
    return not (part["unless"] and shown(values.get(field_key(part["unless"]))))


def _named_by(part: Values) -> list[str]:
    """The fields that can change how it looks. An empty colour is the deck's tint."""
    written = (value for value in part.values() if isinstance(value, str))
    return list({"deck", *(name for text in written for name in fields_in(text))})


class TemplateFiller:
    """Makes the faces of one deck."""

    def __init__(self, board: Map, template: Values) -> None:
        self._board, self._template = board, template
        self._colors, self._symbols = (by_key(template.get(k, {})) for k in ("colors", "symbols"))
        self._parts = {
            side: [PART_DEFAULTS | dict(part) for part in template.get(side, ())]
            for side in ("front", "back")
        }
        self._named = {side: list(map(_named_by, parts)) for side, parts in self._parts.items()}
        self._made: dict[tuple[object, ...], Boxed] = {}
        """Cards share the parts that come out alike, and most do."""

    def color(self, written: str, values: Values) -> str:
        """A field's value is looked up in `colors`; `other` there stands for an empty one."""
        if "{" not in written:
            return written
        value = filled(written, values).strip()
        if chosen := self._colors.get(field_key(value) or "other"):
            return str(chosen)
        if not value:
            return tint_for(shown(values.get("deck")))
        try:
            # The painter gives a word that is no colour a tint of its own.
            return read_color("", value)
        except fields.FieldError:
            return tint_for(value)

    def face(self, side: str, values: Values) -> PieceSide:
        ground = self._template.get("ground" if side == "front" else "back_ground", "card")
        parts = [made for _, made in self.numbered_parts(side, values)]
        return PieceSide(parts, self.color(ground, values))

    def numbered_parts(self, side: str, values: Values) -> Iterator[tuple[int, Boxed]]:
        """Each with its place in the template."""
        parts = self._parts[side]
        rows = {each: rows_of(each, values) for each in {part["each"] for part in parts} if each}
        for index, (part, named) in enumerate(zip(parts, self._named[side], strict=True)):
            repeats = rows.get(part["each"], [values])
            for row, own in enumerate(repeats):
                if not _is_wanted(part, own):
                    continue
                if part["type"] == "map":
                    yield index, self._part(part, _row_box(parts, part, row, len(repeats)), own)
                    continue
                key = side, index, row, len(repeats), *[shown(own.get(name)) for name in named]
                if key not in self._made:
                    box = _row_box(parts, part, row, len(repeats))
                    self._made[key] = self._part(part, box, own)
                yield index, self._made[key]

    def _part(self, part: Values, box: Box, values: Values) -> Boxed:
        kind, color = part["type"], self.color(part["color"], values)
        if kind == "text":
            return Words(
                filled(part["text"], values),
                box,
                part["size"] * POINT_MM,
                part["font"],
                color,
                part["align"],
                part["valign"],
                part["icons"],
                _source(part["text"], values),
            )
        if kind == "icon":
            name = filled(part["icon"], values)
            return Icon(self._symbols.get(field_key(name) or "other", name), box, color)
        if kind == "picture":
            path = filled(part["picture"], values)
            return Picture(path, box, part["crop"], _source(part["picture"], values))
        if kind == "ornament":
            return Engraving(part["ornament"], box, color, self.color(part["fill"], values))
        color = "muted" if color == CONTRAST else color
        if kind == "map":
            return Locator(box, self._pins(part, values), self._lines(part, values), color)
        if part["line"]:
            return Panel(box, "", Pen(color, part["line"]), part["radius"])
        return Panel(box, color, None, part["radius"])

    def _pins(self, part: Values, values: Values) -> tuple[Pin, ...]:
        """`demands.city` marks the city of each of the card's demands, with its row's number."""
        board, (field, _, inner) = self._board, part["places"].partition(".")
        within = filled(part["within"], values)
        cells = int(within) if within.isdecimal() and len(within) < 7 else 0
        reach = (cells + 0.4) * board.unit * 10 if cells else 0.0
        pins = []
        for row in rows_of(field, values):
            if place := board.place(shown(row.get(field_key(inner) or "item"))):
                number = shown(row["row"]) if inner else ""
                pins.append(Pin(board.position(place), self._pin_color(part, row), number, reach))
        field, _, inner = part["suppliers"].partition(".")
        for row in rows_of(field, values):
            goods = names.fold(shown(row.get(field_key(inner) or "item")))
            color, number = self._pin_color(part, row), shown(row["row"]) if inner else ""
            spots = board.derived(_suppliers).get(goods, ())
            pins += [Pin(spot, color, number, is_supplier=True) for spot in spots]
        return tuple(pins)

    def _pin_color(self, part: Values, row: Values) -> str:
        return "city_ink" if part["color"] == CONTRAST else self.color(part["color"], row)

    def _lines(self, part: Values, values: Values) -> tuple[tuple[Point, Point], ...]:
        grid = self._board.grid
        wanted = {names.fold(shown(row["item"])) for row in rows_of(part["edges"], values)}
        if not grid or not wanted:
            return ()
        courses = [course for course in self._board.edges if names.fold(course.name) in wanted]
        ends = (grid.edge_ends(edge) for course in courses for edge in course.edges)
        return tuple((grid.point(start), grid.point(end)) for start, end in ends)


def _suppliers(board: Map) -> Mapping[str, list[Point]]:
    spots = defaultdict(list)
    for catalog in game_named(board.game).catalogs:
        for place, goods in supplies(board, catalog.key):
            assert isinstance(place, Place)
            spots[names.fold(goods)].append(board.position(place))
    return spots


def rows_of(field: str, values: Values) -> list[Values]:
    """The card's values once for each item of a list, with the item's own and `row`."""
    listed = values.get(field_key(field)) or ()
    return [
        {**values, "item": item, **(by_key(item) if isinstance(item, Mapping) else {}), "row": row}
        for row, item in enumerate(listed if isinstance(listed, list | tuple) else [listed], 1)
    ]


def _source(text: str, values: Values) -> str:
    """The field that gives most of a text."""
    return max(fields_in(text), key=lambda key: len(shown(values.get(key))), default="fixed text")

"""What is printed on a hex or a tile."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from engine.core import names
from engine.core.fields import FieldError
from engine.games.rails18xx import track
from engine.games.rails18xx.icons import ICONS
from engine.games.rails18xx.maker import connections
from engine.games.rails18xx.maker.colors import tile_color
from engine.games.rails18xx.maker.connections import Piece, Stop
from engine.games.rails18xx.maker.source import JsonObject, figure, spaced

MOST_ELEMENTS = 24
_MOST_NOTES, _LONGEST_NOTE = 6, 60
_STOPS = {
    "cities": "city",
    "towns": "town",
    "centerTowns": "town",
    "mediumCities": "town",
    "boomtowns": "town",
}


@dataclass(frozen=True)
class Badge:
    """A shape with a figure such as +20 in it."""

    pays: int
    at: complex
    color: str


@dataclass
class HexContents:
    source: JsonObject
    flat: bool
    stops: list[Stop] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    homes: list[tuple[str, int]] = field(default_factory=list)
    """A company, and its city among those of the hex."""
    kept_for: list[tuple[str, int]] = field(default_factory=list)
    """Likewise, for slots that are reserved."""
    beside_city: list[str] = field(default_factory=list)
    """Those of the homes whose tokens are not in the city, and may be only words."""
    badges: list[Badge] = field(default_factory=list)
    has_read_sum: bool = False
    """Whether a sum of money in its names or labels became its cost or revenue."""
    area: Stop | None = None
    """Its off-board revenue."""
    cost: int = 0
    terrains: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    icons: list[str] = field(default_factory=list)
    bonuses: list[str] = field(default_factory=list)
    """As printed, such as `West +60`."""
    spare_figures: list[int] = field(default_factory=list)
    """Revenues that belong to no stop."""
    side_costs: list[tuple[int, complex]] = field(default_factory=list)
    """Sums of money written by a side, and where."""
    toll: int = 0
    neutral_tokens: list[int] = field(default_factory=list)
    """The city of each."""
    more: list[str] = field(default_factory=list)
    """Further parts, as they are to be written."""

    def notation(self) -> str:
        stops = list(self.stops or filter(None, [self.area]))
        paths = connections.paths(self.pieces, stops, self.source)
        paths = [f"{path},toll:{self.toll}" if self.toll else path for path in paths]
        parts = [*(self._node(stop, len(stops)) for stop in stops), *paths]
        parts += [f"label={label}" for label in self.labels]
        parts += [f"icon=image:{icon}" for icon in self.icons[:_MOST_NOTES]]
        notes = list(dict.fromkeys(filter(None, self.notes)))
        if notes[_MOST_NOTES:]:
            self.source.skip(f"notes beyond the first {_MOST_NOTES} of a hex")
        for note in notes[:_MOST_NOTES]:
            parts.append(f"note={names.shorten(note.replace(';', ','), _LONGEST_NOTE)}")
        if self.cost or self.terrains:
            kinds = f",terrain:{'|'.join(dict.fromkeys(self.terrains))}" if self.terrains else ""
            parts.append(f"upgrade=cost:{self.cost}{kinds}")
        try:
            return str(track.parse(";".join([*parts, *self.more])))
        except track.TrackError as error:
            raise FieldError("track", f"{self.source.place} cannot be drawn: {error}") from None

    def _node(self, stop: Stop, count: int) -> str:
        if stop.kind == "junction":
            return stop.kind
        revenue = self.area.revenue if self.area and stop.revenue == "0" else stop.revenue
        groups = dict.fromkeys([*stop.groups, *(self.area.groups if self.area else ())])
        part = f"{stop.kind}=revenue:{revenue}"
        part += f",slots:{stop.slots}" if stop.slots > 1 else ""
        part += f",groups:{'|'.join(groups)}" if groups else ""
        part += ",hide:1" if stop.is_hidden else ""
        part += ",boom:1" if stop.may_grow else ""
        is_joined = any(abs(stop.at - piece.points[-1]) < 0.7 for piece in self.pieces)
        is_apart = count > 1 and self.pieces and not is_joined and abs(stop.at) > 0.3
        if is_apart and all(None in piece.sides for piece in self.pieces):
            part += f",loc:{round(2 * connections.side_at(stop.at, self.flat)) % 12 / 2:g}"
        return part


def keyword(text: str) -> str:
    """Without the letters that the notation uses for itself."""
    return " ".join(re.sub(r"[;,:|=]", " ", text).split())


def shown(table: JsonObject, key: str, kind: str = "") -> Iterator[JsonObject]:
    for element in table.children(key, kind or key, MOST_ELEMENTS):
        if element.raw("hidden"):
            element.ignore(*element.data)
            element.skip(f"hidden {spaced(key)}")
        else:
            yield element


def labels_of(table: JsonObject) -> list[str]:
    written = (label.text("label").replace(";", ",") for label in shown(table, "labels"))
    return list(dict.fromkeys(filter(None, written)))


def _name(element: JsonObject) -> str:
    is_plain = isinstance(element.data.get("name"), str)
    name = element if is_plain else element.child("name", "names")
    return name.text("name")


def _groups(element: JsonObject) -> list[str]:
    return list(filter(None, map(keyword, element.texts("groups"))))


def _read_stops(face: HexContents) -> None:
    for key, usual in _STOPS.items():
        for element in shown(face.source, key):
            kind = "city" if key == "boomtowns" and element.raw("city") else usual
            slots = max(1, element.amount("size", 1, 12)) if key == "cities" else 1
            number = sum(stop.kind == "city" for stop in face.stops)
            at = connections.position(element, face.flat)
            for index, held in enumerate(element.items("companies", 12) if kind == "city" else ()):
                token = element.inner(
                    held if isinstance(held, dict) else {"label": held},
                    f"{element.at('companies')}[{index}]",
                    "tokens",
                )
                name = token.text("abbrev", token.text("label"))
                if token.raw("reserved") and name:
                    face.kept_for.append((name, number))
                elif token.raw("reserved"):
                    face.notes.append("Reserved")
                elif name:
                    face.homes.append((name, number))
                elif any(token.data.values()) and face.neutral_tokens.count(number) < slots:
                    face.neutral_tokens.append(number)
            stop = Stop(kind, at, slots, groups=_groups(element))
            stop.may_grow = kind == "town" and key in ("mediumCities", "boomtowns")
            stop.is_halt = element.data.get("color") == "halt"
            face.stops.append(stop)
            face.names.append(_name(element))


def _read_tokens(face: HexContents) -> None:
    for token in shown(face.source, "tokens"):
        name = token.text("company", token.text("label"))
        at = connections.position(token, face.flat)
        is_placed = not (token.raw("destination") or token.raw("reserved"))
        if is_placed and token.raw("company") and not at and not face.stops:
            face.stops.append(Stop("city"))  # the token hides the city, so none was drawn
        gaps = [abs(stop.at - at) for stop in face.stops if stop.kind == "city"]
        is_home = name and gaps and is_placed
        token.styling(*token.data)
        city = gaps.index(min(gaps)) if gaps else 0
        if is_home and (min(gaps) < 0.45 or all(city != taken for _, taken in face.homes)):
            face.homes.append((name, city))
            face.beside_city += [name] if min(gaps) >= 0.45 and not token.raw("company") else []
        elif name:
            face.notes.append(f"Goal of {name}" if token.raw("destination") else name)


def _read_values(face: HexContents) -> None:
    values = []
    for value in face.source.children("values", "values", MOST_ELEMENTS):
        value.styling("hidden")
        written, at = value.text("value"), connections.position(value, face.flat)
        if re.fullmatch(r"[^-−+?0-9]?[0-9]+(/[0-9]+)+", written):
            value.remark("Of revenues such as 30/50, routes take the first")
            values.append((figure(written) or 0, at))
            face.notes.append(written)
        elif re.fullmatch(r"[^-−+?0-9]?[0-9].*", written):
            values.append((value.amount("value"), at))
        elif re.fullmatch(r"[-−]\D?[0-9]+", written) and face.pieces and not face.stops:
            face.toll = figure(written) or 0
        else:
            face.notes.append(written)
    if values and not face.stops and not face.area and any(p.is_spike for p in face.pieces):
        face.area = Stop("offboard", revenue=str(values.pop(0)[0]))
    # The closest pairs first, so that each stop has a figure of its own while there are enough.
    paying = [number for number, stop in enumerate(face.stops) if not stop.is_halt]
    pairs = product(paying, range(len(values)))
    paid: dict[int, int] = {}
    closest = sorted(pairs, key=lambda pair: abs(face.stops[pair[0]].at - values[pair[1]][1]))
    for may_share in (False, True):
        for stop, index in closest:
            if stop not in paid and (may_share or index not in paid.values()):
                paid[stop], face.stops[stop].revenue = index, str(values[index][0])
    face.spare_figures = [value for n, (value, _) in enumerate(values) if n not in paid.values()]


def _revenue(area: JsonObject, phases: Mapping[str, str]) -> str:
    figures: dict[str, int] = {}
    rows = area.children("revenues", "off-board revenues", MOST_ELEMENTS)
    for index, row in enumerate(rows):
        written = row.text("value") or row.text("cost") or row.text("revenue")
        color, amount = row.text("color"), figure(written)
        phase = tile_color(color) or phases.get(color, "")
        if written.startswith("D"):
            phase = track.DIESEL
        elif phase not in track.PHASES:
            phase = "gray" if index else "yellow"
            if len(rows) > 1:
                row.skip("revenue colours that are no phase’s, taken as yellow if first, else gray")
        if amount is None or phase in figures or not re.fullmatch(r"D? ?\W?[0-9]+", written):
            row.skip("off-board revenues that are not one figure for a colour")
        else:
            figures[phase] = amount
    if len(figures) == 1 and track.DIESEL not in figures:
        return str(*figures.values())
    return "|".join(f"{phase}_{amount}" for phase, amount in figures.items()) or "0"


def _read_terrain(face: HexContents) -> None:
    for key in ("terrain", "mountain", "water"):
        for terrain in shown(face.source, key, "terrain"):
            face.cost += terrain.amount("cost")
            kind = keyword(terrain.text("type", "" if key == "terrain" else key)).lower()
            face.terrains += filter(None, [kind])


def _sum_of_money(text: str, currency: str) -> int | None:
    """`currency` is such as `#c`."""
    before, mark, after = currency.partition("#")
    digits = text.removeprefix(before).removesuffix(after)
    is_sum = mark and (before or after) and text == before + digits + after
    return int(digits) if is_sum and re.fullmatch(r"[0-9]{1,5}", digits) else None


def _read_arrow(face: HexContents, currency: str) -> None:
    """A sum of money on an arrow that leads off the board is its revenue."""
    if face.stops or face.area or not any(piece.is_spike for piece in face.pieces):
        return
    for label in face.labels:
        if (revenue := _sum_of_money(label, currency)) is not None:
            face.labels.remove(label)
            face.area, face.has_read_sum = Stop("offboard", revenue=str(revenue)), True
            return


def _read_names(face: HexContents, currency: str) -> None:
    """A long name is often written as several, one under the other."""
    texts: list[str] = []
    before: tuple[complex, str] | None = None
    elements = list(shown(face.source, "names"))
    for element in elements:
        at, color, text = (
            connections.position(element, face.flat),
            element.text("color"),
            element.text("name"),
        )
        if abs(at) > 0.55 and re.fullmatch(r"[^\w\s+-][0-9]{1,5}|[0-9]{1,5}[^\x00-\x7f]", text):
            face.side_costs.append((figure(text) or 0, at))
            continue
        if not (face.pieces or face.area or face.cost) and (cost := _sum_of_money(text, currency)):
            face.cost, face.has_read_sum = cost, True
            continue
        if before and before[1] == color and abs(before[0] - at) < 0.45 and text != texts[-1]:
            texts[-1] += f" {text}"
        else:
            texts.append(text)
        before = at, color
    face.names = list(dict.fromkeys(filter(None, face.names)))
    is_caption = len(texts) + len(face.side_costs) < len(elements) and not (face.stops or face.area)
    if not face.names and texts and not (texts[0].isdecimal() or is_caption):
        face.names = list(filter(None, [texts.pop(0)]))
    face.notes += texts


def _read_marks(face: HexContents) -> None:
    source = face.source
    for icon in shown(source, "icons"):
        icon.styling(*icon.data)
        if (name := icon.text("type")) in ICONS:
            face.icons.append(name)
        elif not name.isdecimal():  # else it is the logo of the game
            face.notes.append(name.replace("-", " ").capitalize())
    for key, name in (("goods", "goods"), ("tunnelEntrances", "tunnel")):
        face.icons += [name for _ in shown(source, key)]
    for shape in shown(source, "shapes"):
        shape.styling(*shape.data)
        if re.fullmatch(r"\+\D?[0-9]{1,5}", text := shape.text("text")):
            at = connections.position(shape, face.flat)
            face.badges.append(Badge(figure(text) or 0, at, tile_color(shape.text("color"))))
        face.notes += filter(None, [text])
    face.notes += [mark.text("label") for mark in shown(source, "companies")]
    face.bonuses = [bonus.text("value") for bonus in shown(source, "routeBonuses")]


def face_of(
    source: JsonObject, flat: bool, phases: Mapping[str, str] | None = None, currency: str = ""
) -> HexContents:
    """`phases` has the colour of tile for each other colour that a revenue may be printed on."""
    face = HexContents(source, flat, labels=labels_of(source))
    _read_stops(face)
    _read_tokens(face)
    _read_terrain(face)
    for key, usual in (("track", "city"), ("offBoardTrack", "offboard")):
        drawn = (connections.piece_of(piece, flat, usual) for piece in shown(source, key, "track"))
        face.pieces += filter(None, drawn)
    for area in source.children("offBoardRevenue", "off-board areas", 1):
        is_hidden = bool(area.raw("hidden"))
        face.area = Stop("offboard", 0j, 1, _revenue(area, phases or {}), _groups(area), is_hidden)
        face.names.append(_name(area))
    _read_values(face)
    _read_arrow(face, currency)
    _read_names(face, currency)
    _read_marks(face)
    return face

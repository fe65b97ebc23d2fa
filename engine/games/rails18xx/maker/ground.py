"""The map: its grid, printed hexes, names and the homes of companies."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.hexes import Cell
from engine.board.model import Course, HexDetail, Label, Map, Place
from engine.board.shapes import between
from engine.core import names
from engine.core.fields import FieldError, Values
from engine.games.rails18xx import track
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.maker import connections, coordinates
from engine.games.rails18xx.maker.bonuses import Bonuses
from engine.games.rails18xx.maker.color_key import ColorKey, color_word
from engine.games.rails18xx.maker.colors import hex_digits
from engine.games.rails18xx.maker.edges import Lines
from engine.games.rails18xx.maker.hex_contents import HexContents, face_of, keyword
from engine.games.rails18xx.maker.labels import LONGEST_LABEL, TileKinds, fit_labels, tile_kinds
from engine.games.rails18xx.maker.source import JsonObject, whole
from engine.games.rails18xx.position import NEUTRAL
from engine.games.rails18xx.tiles import supply
from engine.games.rails18xx.track_edits import with_parts, without_sides

_SIZE_MM, _NOTE_MM = 38.0, 3.4
_MOST_PAIRS = 20_000
_TAKES_TILES = ("white", "yellow", "green", "brown")
_PLAIN = ("plain", "white", "land", "mountain")
_Spot = tuple[Cell, int]
"""A hex, and a city among its own."""
_BARE = "", NO_CELL
_PHASE_HEADING = re.compile(rf"(?i)(in |from )?({'|'.join(track.PHASES)})")
_SUM = re.compile(r"[-−+]\D?[0-9]|\b[0-9]+[a-z]\b")


def _is_bare(face: HexContents) -> bool:
    """White with hardly an outline: an arrow or a key beside the board, and no hex of it."""
    is_white = face.source.text("color") in ("white", "none", "transparent")
    is_arrow = bool(face.pieces) and all(piece.is_spike for piece in face.pieces)
    return is_white and not face.stops and (is_arrow or len(_open_sides(face)) >= 4)


def _color(face: HexContents, game: JsonObject, ground: str) -> tuple[str, str]:
    """Ours, and the letter of the terrain. `ground` is the colour that most hexes have."""
    written = track.color_name(face.source.text("color", "plain"))
    is_dead_end = bool(face.pieces) and not face.stops and all(p.is_spike for p in face.pieces)
    if _is_bare(face):
        return _BARE
    if written.startswith("offboard"):
        return "red", "."
    if written in ("water", "blue"):
        is_built_on = face.cost or (face.stops and not face.pieces and not face.area)
        return ("white", "s") if is_built_on else ("blue", SEA)
    if written in HEX_COLORS and written != "white":
        return written, "."
    if face.area:
        return "red", "."
    if is_dead_end and written != "plain":
        return "gray", "."
    if written not in (*_PLAIN, ground):
        if tint := hex_digits(face.source.text("color"), game):
            face.more.append(f"frame=color:{tint}")
        else:
            face.source.skip("colours that we do not know, on hexes that are now plain")
    return "white", "m" if written == "mountain" else "."


def _open_sides(face: HexContents) -> set[int]:
    """Where its outline is left out."""
    source = face.source
    source.styling("removeBorders")
    sides = [1, 2, 3, 4, 5, 6] if source.raw("removeBorders") is True else None
    given = sides or source.items("removeBorders", 12)
    found = [whole(source.at("removeBorders"), side, 1, 6) for side in given]
    for line in source.children("borders", "borders", 24):
        line.ignore(*line.data)
        if line.text("color") == source.text("color"):
            found.append(line.whole("side", 1, 1, 6))
    return {connections.our_side(side, face.flat) for side in found}


def _faces(
    sources: Iterable[JsonObject], flat: bool, phases: Mapping[str, str], currency: str
) -> dict[JsonObject, HexContents]:
    """Each stop is measured against each piece of track in its hex, so such pairs are counted."""
    faces, pairs = {}, 0
    for source in sources:
        face = faces[source] = face_of(source, flat, phases, currency)
        pairs += len(face.stops) * len(face.pieces)
        if pairs > _MOST_PAIRS:
            limit = f"the limit of {_MOST_PAIRS:,} pairs of a stop and a piece of track in one hex"
            raise FieldError("hexes", f"by {source.place}, the map is past {limit}.")
    return faces


def _home(prefix: str, spots: list[_Spot]) -> Values:
    """The first, as the fields of a company."""
    cell, city = spots[0] if spots else (None, 0)
    return {prefix + key: value for key, value in (("home", cell), ("city", city)) if value}


class Ground:
    def __init__(
        self,
        game: JsonObject,
        line: list[JsonObject],
        flat: bool,
        phases: Mapping[str, str],
        currency: str,
    ) -> None:
        self._line, self._report = line, game.report
        sources = coordinates.hexes_of(line)
        self.frame = coordinates.frame_for(list(sources) or ["A1"], flat)
        read = _faces(dict.fromkeys(sources.values()), flat, phases, currency)
        self.faces: dict[Cell, HexContents] = {}
        self.names: dict[Cell, str] = {}
        self._between: dict[str, HexContents] = {}
        for name, source in sources.items():
            face = replace(read[source], more=[], notes=list(read[source].notes))
            if cell := self.frame.cell(name):
                self.faces[cell], self.names[cell] = face, name
            elif _is_bare(face) and not face.pieces:
                self._between[name] = face
            else:
                self._report.skip("hexes that lie halfway between the others", name)
        tints = Counter(track.color_name(source.text("color")) for source in sources.values())
        ground = max(tints, key=tints.__getitem__, default="")
        self._colors = {cell: _color(face, game, ground) for cell, face in self.faces.items()}
        beside = (cell for name in self._between for cell in self.frame.cells_around(name))
        width, height = (max(axis) + 1 for axis in zip((0, 0), *self.faces, *beside, strict=True))
        grid = Grid("flat" if flat else "pointy", _SIZE_MM, (NO_CELL * width,) * height)
        self.grid = grid.stamped({cell: letter for cell, (_, letter) in self._colors.items()})
        self._spread_areas()
        self._bonuses = Bonuses(self.faces, self.grid)
        self._key = ColorKey(self.faces, self.grid)
        self._edges = self._read_lines()

    def _read_lines(self) -> tuple[Course, ...]:
        lines = Lines(self.grid, self.frame, self._key)
        alike = defaultdict[JsonObject, dict[Cell, HexContents]](dict)
        for cell, face in self.faces.items():
            alike[face.source][cell] = face
        for source, faces in alike.items():
            lines.read_hex(source, faces)
        for variation in self._line:
            lines.read_map(variation)
        for color, cells in self._key.exits.items():
            for face in (self.faces[cell] for cell in cells):
                face.notes.append(word := color_word(color))
                if face.area:
                    face.area = replace(face.area, groups=[*face.area.groups, keyword(word)])
        return tuple(lines.courses(self.faces, self._line[-1]))

    def _sides_to_share(self, cell: Cell) -> set[int]:
        """A red hex with track, but no name or revenue, is part of the area beside it."""
        face = self.faces[cell]
        is_blank = face.pieces and not (face.area or face.stops or face.names)
        return set(range(6)) if self._colors[cell][0] == "red" and is_blank else set()

    def _joined(self) -> dict[Cell, list[Cell]]:
        """Printed hexes of one colour with no outline between them."""
        joined: dict[Cell, list[Cell]] = defaultdict(list)
        opened = {face.source: face for face in self.faces.values()}
        sides = {source: _open_sides(face) for source, face in opened.items()}
        for cell, face in self.faces.items():
            for side in sorted(sides[face.source] or self._sides_to_share(cell)):
                other, color = self.grid.sides(cell)[side], self._colors[cell]
                is_alike = self._colors.get(other) == color and color[0] not in _TAKES_TILES
                if is_alike and other not in joined[cell] and color[1] not in (SEA, NO_CELL):
                    joined[cell].append(other)
                    joined[other].append(cell)
                    face.more.append(f"border=edge:{side}")
                    self.faces[other].more.append(f"border=edge:{(side + 3) % 6}")
        return joined

    def _spread_areas(self) -> None:
        """The hexes of one off-board area share its revenue, and count once in a route."""
        joined, members = self._joined(), defaultdict(list)
        waiting = [
            (cell, keyword(face.names[0] if face.names else "") or self.names[cell], face.area)
            for cell, face in self.faces.items()
            if face.area
        ]
        for cell, group, area in waiting:
            members[group].append(cell)
            for other in joined[cell]:
                face = self.faces[other]
                if not face.area:
                    face.area = replace(area, is_hidden=True)
                    waiting.append((other, group, area))
                elif face.area.is_hidden and not face.names and other not in members[group]:
                    members[group].append(other)
        for group, cells in members.items():
            for face in (self.faces[cell] for cell in cells if len(set(cells)) > 1):
                if face.area:
                    face.area = replace(face.area, groups=[*face.area.groups, group])

    def _read_key(self) -> list[Values]:
        """The legend then says what the key said, so its figures and headings are not drawn."""
        beside = {self.names[c]: f for c, f in self.faces.items() if self._colors[c] == _BARE}
        beside |= self._between
        rows = list(self._key.rows((self._centre(name), face) for name, face in beside.items()))
        for face in beside.values() if rows else ():
            heading = " ".join([*face.labels, *face.names, *face.notes])
            if face.source in self._key.read or (
                _PHASE_HEADING.fullmatch(heading) and not face.area
            ):
                face.labels, face.names, face.notes = [], [], []
        strokes = [s.name for s in self._key.strokes if not rows or s.color not in self._key.exits]
        if strokes:
            self._report.skip("strokes that are drawn beside the board", *strokes)
        return rows

    def _centre(self, name: str) -> complex:
        cells = self.frame.cells_at(name)
        return sum(complex(*self.grid.centre(each)) for each in cells) / len(cells)

    def bonuses(self) -> list[Values]:
        rows = [*self._bonuses.rows(), *self._read_key()]
        if rows:
            self._report.remark(
                "Route bonuses were read from the words beside them. Check the legend"
            )
        return rows

    def _finish(self, cell: Cell, face: HexContents, tiles: TileKinds) -> None:
        color = self._colors[cell][0]
        if color in _TAKES_TILES:
            stubs = [p for p in face.pieces if p.is_spike or (p.is_stub and color == "white")]
            face.pieces = [piece for piece in face.pieces if piece not in stubs]
            face.more += [f"stub=edge:{s}" for piece in stubs for s in piece.sides if s is not None]
            if color == "white":  # coloured track on a plain hex only shows the way
                face.pieces = [
                    replace(p, gauge=track.PLANNED) if p.is_tinted else p for p in face.pieces
                ]
            else:
                face.pieces += connections.spokes(face.stops, face.pieces, face.flat)
            fit_labels(face, color, tiles)
        else:
            long = [label for label in face.labels if len(label) > LONGEST_LABEL]
            face.labels = [label for label in face.labels if label not in long]
            face.notes += long
        if self._colors[cell] == _BARE and cell in self._bonuses.read:  # the legend now says it
            face.notes, face.bonuses, face.labels = [], [], []
        elif self._colors[cell] == _BARE:
            face.notes, face.names = [*face.names, *face.notes], []
        sums = [*face.bonuses, *map(str, face.spare_figures)]
        words = [*face.names, *face.notes]
        if cell in self._bonuses.read:
            words = [word for word in words if word not in (f"+{b.pays}" for b in face.badges)]
        if face.has_read_sum:
            what = "Sums of money were taken as the cost of a hex, or the revenue of an arrow"
            self._report.remark(what, self.names[cell])
        if any(map(_SUM.search, words)) or (sums and cell not in self._bonuses.read):
            what = "These hexes have figures that are printed, but that the players must apply"
            self._report.remark(what, self.names[cell])
        face.notes += sums

    def _details(self, board: Map) -> Iterator[HexDetail]:
        printed, drawn = {}, dict[object, str]()
        tiles = tile_kinds(supply(board).values())
        for cell, face in sorted(self.faces.items()):
            self._finish(cell, face, tiles)
            if (look := (face.source, repr(face.area), *face.more, *face.notes)) not in drawn:
                drawn[look] = face.notation()  # one entry may stand for a thousand hexes
            if notation := drawn[look]:
                printed[cell] = track.parse(notation)
        for cell, (color, letter) in sorted(self._colors.items()):
            held, around = printed.get(cell, track.Track()), self.grid.sides(cell)
            is_lost = [not (self.grid.is_land(near) or near in printed) for near in around]
            if lost := [side for side in held.exits if is_lost[side]]:
                self._report.skip("track that leads off the map", self.names[cell])
                held = without_sides(held, lost)
            if lost := [side for side in held.stubs if is_lost[side]]:
                self._report.skip("track that leads off the map", self.names[cell])
                held = with_parts(held, "stub", (f"edge:{s}" for s in sorted(held.stubs - {*lost})))
            is_plain = color == "white" or letter == SEA
            neutral = self.faces[cell].neutral_tokens
            if neutral:
                what = "Tokens of no company are now neutral, and block nobody"
                self._report.remark(what, self.names[cell])
            cities = range(max(neutral, default=-1) + 1)
            values = {
                "color": "" if is_plain else color,
                "track": str(held),
                "tokens": [[NEUTRAL] * neutral.count(city) for city in cities],
                "bare": letter == NO_CELL and bool(held.parts),
            }
            if any(values.values()):
                yield HexDetail(cell, fields={key: v for key, v in values.items() if v})

    def _places(self, detailed: Collection[Cell]) -> Iterator[Place]:
        """Places are known by name, so a namesake gets its hex's too, which is not printed."""
        taken = set()
        for cell, face in sorted(self.faces.items()):
            if not (self.grid.is_land(cell) or cell in detailed):
                continue
            name = printed = names.shorten(" & ".join(face.names), 80)
            if name and names.fold(name) in taken:
                name = f"{name} {self.names[cell]}"
            if name and names.fold(name) not in taken:
                taken.add(names.fold(name))
                fields = {"printed": printed} if printed != name else {}
                yield Place(name, "name", at=cell, fields=fields)

    def _labels(self, detailed: Collection[Cell]) -> Iterator[Label]:
        """For the names of open water, and for words that stand between two cells."""
        for cell, face in self.faces.items():
            if face.names and not (self.grid.is_land(cell) or cell in detailed):
                name = names.shorten(" & ".join(face.names), 80)
                yield Label(name, self.grid.centre(cell), _NOTE_MM, style="water")
        for name, face in self._between.items():
            near, far = sorted(self.frame.cells_around(name), key=self.grid.is_land)
            spot = between(
                self.grid.centre(near),
                self.grid.centre(far),
                0.4 if self.grid.is_land(far) else 0.5,
            )
            if text := " ".join([*face.labels, *face.names, *face.notes, *face.bonuses]):
                yield Label(names.shorten(text, 80), spot, _NOTE_MM)

    def laid_on(self, board: Map) -> Map:
        hexes = tuple(self._details(board))
        detailed = {detail.at for detail in hexes}
        places, labels = tuple(self._places(detailed)), tuple(self._labels(detailed))
        return replace(
            board, grid=self.grid, hexes=hexes, places=places, edges=self._edges, labels=labels
        )

    def homes(self, named: Mapping[str, str]) -> dict[str, Values]:
        """`named` has every company, with the hex that its charter gives, if any."""
        marked, kept = defaultdict[str, list[_Spot]](list), defaultdict[str, list[_Spot]](list)
        for cell, face in self.faces.items():
            for name, city in face.homes:
                marked[name].append((cell, city))
            for name, city in face.kept_for:
                kept[name].append((cell, city))
        homes: dict[str, Values] = {}
        for name, written in named.items():
            given = self.frame.cell(written) if coordinates.COORDINATE.fullmatch(written) else None
            spots = sorted(marked.pop(name, []), key=lambda spot: spot[0] != given)
            if given in self.faces and any(s.kind == "city" for s in self.faces[given].stops):
                spots = spots or [(given, 0)]
            marked[name] = [s for s in spots[1:] if name in self.faces[s[0]].beside_city]
            later = [spot for spot in spots[1:] if spot not in marked[name]] + kept.pop(name, [])
            homes[name] = {**_home("", spots), **_home("second_", later)}
            kept[name] = later  # in words too, or it would look like its first home
            self._remark_on_homes(name, spots, later)
        for words, unused in (("", marked), ("Kept for ", kept)):
            for name, spots in unused.items():
                for cell, _ in spots:
                    self.faces[cell].notes.append(words + name)
        return homes

    def _remark_on_homes(self, name: str, spots: list[_Spot], later: list[_Spot]) -> None:
        for number, (cell, _) in enumerate(later):
            what = (
                "Third homes are only printed"
                if number
                else "A slot is kept for these companies, which pay for the token as usual"
            )
            self._report.remark(what, f"{name} in {self.names[cell]}")
        for cell, face in () if spots else self.faces.items():
            if name in face.notes and face.stops:
                what = "These homes have no city, so they are only printed"
                self._report.remark(what, f"{name} in {self.names[cell]}")

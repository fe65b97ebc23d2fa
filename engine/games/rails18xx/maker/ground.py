"""The map: its grid, printed hexes, names and the homes of companies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from engine.board.grid import NO_CELL, SEA, Grid
from engine.board.hexes import Cell
from engine.board.model import HexDetail, Map, Place
from engine.core import names
from engine.core.fields import FieldError
from engine.games.rails18xx import track
from engine.games.rails18xx.lists import HEX_COLORS
from engine.games.rails18xx.maker import connections, coordinates
from engine.games.rails18xx.maker.edges import Lines
from engine.games.rails18xx.maker.hex_contents import HexContents, face_of, keyword
from engine.games.rails18xx.maker.source import JsonObject, whole
from engine.games.rails18xx.tiles import supply
from engine.games.rails18xx.track_edits import without_sides

_SIZE_MM = 38.0
_LONGEST_LABEL = 4
_MOST_PAIRS = 20_000
_TAKES_TILES = ("white", "yellow", "green", "brown")


def _color(face: HexContents) -> tuple[str, str]:
    """Ours, and the letter of the terrain."""
    written = track.color_name(face.source.text("color", "plain"))
    is_dead_end = bool(face.pieces) and not face.stops and all(p.is_spike for p in face.pieces)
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
    if written not in ("plain", "white", "land", "mountain"):
        face.source.skip("colours that are not ours, on hexes that are now plain")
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


def _faces(sources: Iterable[JsonObject], flat: bool) -> dict[JsonObject, HexContents]:
    """Each stop is measured against each piece of track in its hex, so such pairs are counted."""
    faces, pairs = {}, 0
    for source in sources:
        face = faces[source] = face_of(source, flat)
        pairs += len(face.stops) * len(face.pieces)
        if pairs > _MOST_PAIRS:
            limit = f"the limit of {_MOST_PAIRS:,} pairs of a stop and a piece of track in one hex"
            raise FieldError("hexes", f"by {source.place}, the map is past {limit}.")
    return faces


class Ground:
    def __init__(self, line: list[JsonObject], flat: bool) -> None:
        self._line, self._report = line, line[-1].report
        sources = coordinates.hexes_of(line)
        self.frame = coordinates.frame_for(list(sources) or ["A1"], flat)
        read = _faces(dict.fromkeys(sources.values()), flat)
        self.faces: dict[Cell, HexContents] = {}
        self.names: dict[Cell, str] = {}
        for name, source in sources.items():
            if cell := self.frame.cell(name):
                self.faces[cell], self.names[cell] = replace(read[source], more=[]), name
            else:
                self._report.skip("hexes that lie halfway between the others", name)
        self._colors = {cell: _color(face) for cell, face in self.faces.items()}
        width, height = (max(axis) + 1 for axis in zip((0, 0), *self.faces, strict=True))
        grid = Grid("flat" if flat else "pointy", _SIZE_MM, (NO_CELL * width,) * height)
        self.grid = grid.stamped({cell: letter for cell, (_, letter) in self._colors.items()})

    def _joined(self) -> dict[Cell, list[Cell]]:
        """Printed hexes of one colour with no outline between them."""
        joined: dict[Cell, list[Cell]] = defaultdict(list)
        opened = {face.source: face for face in self.faces.values()}
        sides = {source: _open_sides(face) for source, face in opened.items()}
        for cell, face in self.faces.items():
            for side in sorted(sides[face.source]):
                other, color = self.grid.sides(cell)[side], self._colors[cell]
                is_alike = self._colors.get(other) == color and color[0] not in _TAKES_TILES
                if is_alike and other not in joined[cell] and color[1] != SEA:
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

    def _fit_for_tiles(self, face: HexContents, known: Mapping[frozenset[str], set[str]]) -> None:
        """Takes off what would keep every tile from the hex."""
        if spikes := [piece for piece in face.pieces if piece.is_spike]:
            face.pieces = [piece for piece in face.pieces if not piece.is_spike]
            face.more += [f"stub=edge:{p.sides[0]}" for p in spikes if p.sides[0] is not None]
            face.source.skip("stubs, which say where a hex’s first tile must lead")
        if face.labels and frozenset(face.labels) not in known:
            short = [label for label in face.labels if len(label) <= _LONGEST_LABEL]
            kept = [x for x in face.labels if x in short or frozenset([x]) in known][:1]
            rest = [label for label in face.labels if label not in kept]
            if rest and not face.names and rest[0] not in short:
                face.names = [rest.pop(0)]
            if rest:
                face.source.skip("further labels, which would let no tile fit")
            face.labels = kept
        colors = known.get(frozenset(face.labels))
        if face.labels and colors and not face.pieces and colors.isdisjoint(("yellow", "green")):
            face.labels = []
            face.source.skip("labels that count only from brown on, and would bar earlier tiles")

    def _details(self, board: Map) -> Iterator[HexDetail]:
        known: dict[frozenset[str], set[str]] = {}
        for tile in supply(board).values():
            known.setdefault(frozenset(tile.track.labels), set()).add(tile.color)
        printed, drawn = {}, dict[object, str]()
        for cell, face in sorted(self.faces.items()):
            if self._colors[cell][0] in _TAKES_TILES:
                self._fit_for_tiles(face, known)
            elif notes := [label for label in face.labels if len(label) > _LONGEST_LABEL]:
                face.labels = [label for label in face.labels if label not in notes]
                face.names = [*face.names, *notes]
            if (look := (face.source, repr(face.area), *face.more)) not in drawn:
                drawn[look] = face.notation()  # one entry may stand for a thousand hexes
            if (notation := drawn[look]) or (face.names and self._colors[cell][1] == SEA):
                printed[cell] = track.parse(notation)
        for cell, (color, letter) in sorted(self._colors.items()):
            held, around = printed.get(cell, track.Track()), self.grid.sides(cell)
            is_lost = [not (self.grid.is_land(near) or near in printed) for near in around]
            if lost := [side for side in held.exits if is_lost[side]]:
                self._report.skip("track that leads off the map", self.names[cell])
                held = without_sides(held, lost)
            is_bare = color == "white" or (letter == SEA and cell not in printed)
            values = {"color": "" if is_bare else color, "track": str(held)}
            if any(values.values()):
                yield HexDetail(cell, fields={key: v for key, v in values.items() if v})

    def _places(self) -> Iterator[Place]:
        taken = set()
        for cell, face in sorted(self.faces.items()):
            name = names.shorten(" & ".join(face.names), 80)
            if name and names.fold(name) in taken:
                name = f"{name} {self.names[cell]}"
            if name and names.fold(name) not in taken:
                taken.add(names.fold(name))
                yield Place(name, "name", at=cell)

    def laid_on(self, board: Map) -> Map:
        self._spread_areas()
        lines, cells = Lines(self.grid, self.frame), defaultdict(list)
        for cell, face in self.faces.items():
            cells[face.source].append(cell)
        for source, own in cells.items():
            lines.read_hex(source, own)
        for variation in self._line:
            lines.read_map(variation)
        hexes = tuple(self._details(board))
        edges = tuple(lines.courses(self.faces, self._line[-1]))
        return replace(
            board, grid=self.grid, hexes=hexes, places=tuple(self._places()), edges=edges
        )

    def homes(self, named: Mapping[str, str]) -> dict[str, tuple[Cell, int]]:
        """`named` has every company, with the hex that its charter gives, if any."""
        marked: dict[str, list[tuple[Cell, int]]] = defaultdict(list)
        for cell, face in self.faces.items():
            for name, city in face.homes:
                marked[name].append((cell, city))
        homes = {}
        for name, written in named.items():
            given = self.frame.cell(written) if coordinates.COORDINATE.fullmatch(written) else None
            spots = sorted(marked.pop(name, []), key=lambda spot: spot[0] != given)
            if given in self.faces and any(s.kind == "city" for s in self.faces[given].stops):
                spots = spots or [(given, 0)]
            if spots:
                homes[name] = spots[0]
            for cell, _ in spots[1:]:
                self._report.skip("second homes", f"{name} in {self.names[cell]}")
        for name, spots in marked.items():
            for cell, _ in spots:
                self._report.skip("tokens of no listed company", f"{name} in {self.names[cell]}")
        return homes

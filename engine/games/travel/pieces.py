"""All that a travel quiz needs beside its board and cards."""

from collections.abc import Iterator, Sequence

from engine.board.model import Map
from engine.board.shapes import Circle, Line, Pen, Polygon, around
from engine.books.state import PLAYER_COLORS
from engine.games.travel.dice import faces_of
from engine.games.travel.rule_sheet import FACE_FILLS, die_face, rule_sheet
from engine.games.travel.spare_cards import spare_cards
from engine.plugin.options import resolve_options
from engine.plugin.pieces import Cut, Icon, Panel, Part, Piece, PieceSet, PieceSide, Turned, Words
from engine.plugin.registry import game_named

_DIE_MM, _FLAP_MM, _SPARE_MM = 30.0, 7.0, 5.0
DIE = Cut("card", 4 * _DIE_MM + _FLAP_MM + 2 * _SPARE_MM, 3 * _DIE_MM + 2 * _SPARE_MM)
_PAWN_FOOT_MM, _PAWN_SIDE_MM = 12.0, 26.0
PAWN = Cut("square", 12.0, 2 * (_PAWN_FOOT_MM + _PAWN_SIDE_MM))
_PAWN_SYMBOLS = ("luggage", "camera", "tent", "backpack", "compass", "globe", "map", "sailboat")
_CUT, _FOLD = Pen("ink", 0.3), Pen("ink", 0.15, (8, 8))
_CREASE = Pen("white", 0.3)


def _net(faces: Sequence[str]) -> Iterator[Part]:
    """A row of four faces, with a lid above and below the second. The others have the flaps."""
    side, flap, edge = _DIE_MM, _FLAP_MM, _SPARE_MM
    squares = ((0, 1), (1, 1), (2, 1), (3, 1), (1, 0), (1, 2))
    for face, (column, row) in zip(faces, squares, strict=True):
        centre = edge + (column + 0.5) * side, edge + (row + 0.5) * side
        yield Panel(around(centre, side / 2, side / 2), FACE_FILLS[face])
        yield from die_face(face, centre, side)
    top, bottom, end = edge + side, edge + 2 * side, edge + 4 * side
    upper = []
    for column in range(4):
        left = edge + column * side
        rise, slope = (side, 0.0) if column == 1 else (flap, flap)
        upper += [(left, top), (left + slope, top - rise), (left + side - slope, top - rise)]
    upper += [(end, top), (end + flap, top + flap)]
    yield Polygon((*upper, *((x, DIE.height - y) for x, y in reversed(upper))), pen=_CUT)
    yield from (Line(((edge, y), (end, y)), _FOLD) for y in (top, bottom))
    yield from (Line(((x, top), (x, bottom)), _FOLD) for x in (end - n * side for n in range(4)))
    yield Words(
        "Cut along the solid line, and fold on the dashed ones. "
        "Glue the white flaps inside, and the two lids last.",
        (edge + 2 * side + 4, edge, end + flap, top - flap - 3),
        3.2,
        color="muted",
        align="left",
    )


def _dice(faces: Sequence[str], count: int) -> PieceSet:
    die = Piece("the die", PieceSide(list(_net(faces)), "white"), count=count, keys=("", "die"))
    advice = "Use thin card. Cut out, fold and glue, as each die shows."
    return PieceSet("dice", "Picture dice", DIE, [die], advice=advice)


def _pawn(name: str, color: str, symbol: str) -> Piece:
    """Each has its own symbol, for players who cannot tell the colours apart."""
    middle = PAWN.width / 2, PAWN.height / 2
    side: list[Part] = [
        Circle((0, 11), 4.9, "white"),
        Icon(symbol, around((0, 11), 3.3, 3.3), "ink"),
    ]
    folds = _PAWN_FOOT_MM, middle[1], PAWN.height - _PAWN_FOOT_MM
    parts: list[Part] = [
        Turned(side, middle),
        Turned(side, middle, 180),
        *(Line(((0, y), (PAWN.width, y)), pen) for y in folds for pen in (_CREASE, _FOLD)),
    ]
    return Piece(f"the {name} pawn", PieceSide(parts, color), keys=("", name))


def _pawns() -> PieceSet:
    looks = zip(PLAYER_COLORS.items(), _PAWN_SYMBOLS, strict=True)
    pawns = [_pawn(name, color, symbol) for (name, color), symbol in looks]
    advice = "Fold each like a tent, and glue one foot on the other."
    return PieceSet("pawns", "Pawns", PAWN, pawns, "tiles", advice)


def pieces(board: Map) -> list[PieceSet]:
    rules = resolve_options(game_named(board.game), board, {})
    return [
        _pawns(),
        *spare_cards(board),
        _dice(faces_of(rules), 1 if rules["one_die"] else 2),
        rule_sheet(board, rules),
    ]

"""Tiles, tokens, and the manifest that says which tile follows which."""

from engine.board.model import Map
from engine.board.shapes import Line, Pen, Polygon
from engine.components import common_pieces
from engine.core.fields import Values
from engine.games.rails18xx import drawing
from engine.games.rails18xx.laying.upgrades import upgrades_of
from engine.games.rails18xx.lists import COMPANIES, MARKERS, TILE_COLORS, company_color
from engine.games.rails18xx.phase_marks import FILLS
from engine.games.rails18xx.position import Hex, position_of
from engine.games.rails18xx.tiles import Tile, supply
from engine.games.rails18xx.track import parse
from engine.plugin.pieces import Cut, Part, Piece, PieceSet, PieceSide, Words, hex_cut

_TOKEN_SHARE = 0.315
"""Of the hex size: a token just covers a city's circle."""
_MARKER_COLOR = "white"
_NOT_OF_A_KIND = ("upgrade", "border", "note", "icon", "frame")
_ACROSS, _ROW_MM, _SAMPLE_MM, _TOP_MM = 4, 23.2, 19.0, 16.0


def _size(board: Map) -> tuple[float, bool]:
    return (board.grid.size_mm, board.grid.flat) if board.grid else (38.0, True)


def _in_order(board: Map) -> list[Tile]:
    return sorted(supply(board).values(), key=lambda tile: TILE_COLORS.index(tile.color))


def tiles(board: Map) -> PieceSet:
    size, flat = _size(board)
    cut = hex_cut(size, flat)
    centre = cut.width / 2, cut.height / 2
    pieces = []
    for tile in _in_order(board):
        held = Hex(tile.color, tile.track, tile=tile.name)
        # Where ink is saved the ground is left out, and the tile's own band of colour stays.
        band = Polygon(cut.corners, FILLS[tile.color])
        shapes = drawing.hex_shapes(held, centre, size, flat, ground=False)
        face = PieceSide([band, *shapes], FILLS[tile.color])
        pieces.append(Piece(f"tile {tile.name}", face, None, tile.count, (tile.name, tile.color)))
    return PieceSet("tiles", "Track tiles", cut, pieces, "tiles")


def tokens(board: Map, rules: Values) -> PieceSet:
    """A company's stations, and a marker each for the market and the loan track."""
    width = _size(board)[0] * _TOKEN_SHARE
    prices = next(field for field in COMPANIES.fields if field.key == "tokens")
    markers = sum(1 for key in ("market", "loan_track") if rules[key])
    pieces = []
    for place, company in enumerate(rules["companies"]):
        name = company["name"]
        color = company.get("color") or company_color(place)
        count = len(prices.of(company)) + markers
        face = PieceSide(
            drawing.token_shapes(name, complex(width, width) / 2, width / 2, color), color
        )
        pieces.append(Piece(f"the token of {name}", face, None, count, ("", name)))
    for record in board.listed(MARKERS.name):
        text, count, color = (field.of(record.fields) for field in MARKERS.fields)
        color = color or _MARKER_COLOR
        shapes = drawing.token_shapes(text, complex(width, width) / 2, width / 2, color)
        pieces.append(Piece(f"the marker {text}", PieceSide(shapes, color), None, count))
    return PieceSet(
        "tokens", "Station tokens and markers", Cut("round", width, width), pieces, "tiles"
    )


def _entry(board: Map, held: Hex, title: str, x: float, y: float) -> list[Part]:
    width, flat = common_pieces.PAGE.width / _ACROSS, _size(board)[1]
    later = ", ".join(tile.name for tile in upgrades_of(held, supply(board)))
    left, right = x + _SAMPLE_MM + 4.5, x + width - 0.5
    return [
        Line(((x, y), (right, y)), Pen("cards.rule", 0.12)),
        *drawing.hex_shapes(held, (x + _SAMPLE_MM / 2 + 1.8, y + _ROW_MM / 2), _SAMPLE_MM, flat),
        Words(title, (left, y + 1, right, y + 6.5), 3.4, "bold", align="left", source="name"),
        Words(
            f"Becomes {later}" if later else "Final",
            (left, y + 6.5, right, y + _ROW_MM - 0.5),
            2.5,
            color="ink" if later else "muted",
            align="left",
            valign="top",
            source="upgrades",
        ),
    ]


def _printed(board: Map) -> list[tuple[Hex, str]]:
    """One of each kind of hex that takes a tile."""
    kinds: dict[object, Hex] = {(): Hex()}
    for held in position_of(board).hexes.values():
        if not held.tile and (held.track.nodes or held.track.paths):
            bare = ";".join(str(p) for p in held.track.parts if p.kind not in _NOT_OF_A_KIND)
            kinds.setdefault((held.color, bare), Hex(held.color, parse(bare)))
    return [(held, "On the board") for held in kinds.values() if upgrades_of(held, supply(board))]


def manifest(board: Map) -> PieceSet:
    entries = _printed(board)
    entries += [(Hex(t.color, t.track), f"{t.name} × {t.count}") for t in _in_order(board)]
    on_a_page = _ACROSS * int((common_pieces.PAGE.height - _TOP_MM) / _ROW_MM)
    pages: list[Piece] = []
    for start in range(0, len(entries), on_a_page):
        parts: list[Part] = [common_pieces.page_title(f"{board.title}: tiles and their upgrades")]
        for index, (held, title) in enumerate(entries[start : start + on_a_page]):
            row, column = divmod(index, _ACROSS)
            x, y = column * common_pieces.PAGE.width / _ACROSS, _TOP_MM + row * _ROW_MM
            parts += _entry(board, held, title, x, y)
        pages.append(Piece(f"page {len(pages) + 1} of the manifest", PieceSide(parts, "white")))
    return PieceSet("manifest", "Tile manifest", common_pieces.PAGE, pages, is_optional=True)

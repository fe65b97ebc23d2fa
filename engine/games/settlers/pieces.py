"""All that a game of Settlers needs on the table beside its board and decks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.board.grid import NO_CELL
from engine.board.model import Map
from engine.board.shapes import Circle, Line, Pen, Text, around, moved
from engine.books.state import PLAYER_COLORS
from engine.components import common_pieces
from engine.core.fields import Values
from engine.games.settlers import drawing, land
from engine.games.settlers.books.options import KING_CHITS, POINT_CHITS
from engine.games.settlers.drawing import PARCHMENT, ROYAL
from engine.games.settlers.openings import players_of
from engine.games.settlers.scenery import INKS, PIECE_COLORS
from engine.plugin.options import resolve_options
from engine.plugin.pieces import (
    Cut,
    Cutout,
    Engraving,
    Icon,
    Panel,
    Part,
    Piece,
    PieceSet,
    PieceSide,
    Words,
    hex_cut,
    inset,
)
from engine.plugin.registry import game_named

CARD = Cut("card", 92.0, 124.0)
CHIT = Cut("round", 20.0, 20.0)
_GOLD = "settlers.gold"
_SETTLEMENT = ("wood", "brick", "wool", "wheat")


def _hexes(board: Map) -> Iterator[PieceSet]:
    """Numbers are left off, so that tokens can be dealt."""
    if not (grid := board.grid):
        return
    cut = hex_cut(grid.size_mm, grid.flat)
    bare = replace(board, hexes=(), labels=())
    pieces = []
    for cell in (cell for cell in grid.cells() if grid.terrain(cell) != NO_CELL):
        (x, y), name = grid.centre(cell), f"{cell[0]}/{cell[1]}"
        middle = cut.width / 2, cut.height / 2
        where = Text(name, (middle[0], middle[1] + board.unit * 0.9), board.unit * 0.33, "ink")
        face = PieceSide([Cutout(bare, (x - middle[0], y - middle[1])), where], "white")
        pieces.append(Piece(f"hex {name}", face, keys=("", name)))
    yield PieceSet("hexes", "Loose hexes", cut, pieces, "tiles", is_board=True)


def _numbers(board: Map) -> PieceSet:
    width = max(12.0, 2 * drawing.TOKEN_RADIUS * board.unit)
    cut, scale = Cut("round", width, width), width / 2 / drawing.TOKEN_RADIUS
    counts = Counter(land.number_at(board, cell) for cell in board.details)
    pieces = [
        Piece(
            f"the number {number}",
            PieceSide(
                [moved(s, (width / 2,) * 2, scale) for s in drawing.number_shapes(number)],
                PARCHMENT,
            ),
            count=count,
            keys=(str(number),),
        )
        for number, count in sorted(counts.items())
        if number
    ]
    pieces.append(
        Piece("the robber", common_pieces.token(cut, "Robber", "venetian-mask", "settlers.robber"))
    )
    return PieceSet("numbers", "Number tokens and the robber", cut, pieces, "tiles")


def _plants(board: Map) -> PieceSet:
    """Smaller than a hex of the board, so that its number and the roads stay in view."""
    cut = hex_cut(max(24.0, 4.2 * board.unit), bool(board.grid and board.grid.flat))
    (x, y), u = (cut.width / 2, cut.height / 2), min(cut[1:]) / 10
    pieces = [
        Piece(
            f"the plant for {name}",
            PieceSide(
                [
                    Icon("factory", around((x, y - 2.1 * u), 1.8 * u, 1.8 * u), "ink"),
                    Panel(around((x, y + 1.1 * u), 3.9 * u, 1.1 * u), PARCHMENT, radius=u),
                    *(
                        Icon(
                            f"resource:{name}",
                            around((x + n * 2.2 * u, y + 1.1 * u), 0.9 * u, 0.9 * u),
                        )
                        for n in (-1, 0, 1)
                    ),
                    Words(
                        "= 1 point", around((x, y + 3.15 * u), 2.5 * u, 0.75 * u), u, "bold", "ink"
                    ),
                ],
                color,
            ),
            keys=("", name),
        )
        for name, color in PIECE_COLORS.items()
    ]
    return PieceSet("plants", "Plants", cut, pieces, "tiles")


def _chits(rules: Values, players: int) -> PieceSet:
    king = Piece(
        "the king chit",
        common_pieces.token(CHIT, "", "crown", ROYAL),
        count=KING_CHITS,
        keys=("", "king"),
    )
    point = Piece(
        "the point chit",
        common_pieces.token(CHIT, "1 point", "factory", _GOLD),
        count=POINT_CHITS,
        keys=("", "point"),
    )
    pieces = [piece for piece, rule in ((king, "king"), (point, "plants")) if rules[rule]]
    for name, color in list(PLAYER_COLORS.items())[:players]:
        pieces += [
            Piece(
                f"a {name} {kind}",
                common_pieces.token(CHIT, kind.title(), icon, color),
                None,
                count,
                ("", name),
            )
            for kind, icon, count in (("settlement", "house", 5), ("city", "castle", 4))
        ]
    return PieceSet("chits", "Chits and buildings", CHIT, pieces, "tiles")


def _roads(board: Map) -> PieceSet:
    cut = Cut("square", max(10.0, 3.16 * board.unit), max(3.0, 0.63 * board.unit))
    stripe = Line(
        ((cut.height, cut.height / 2), (cut.width - cut.height, cut.height / 2)),
        Pen("white", 0.4, (3, 3)),
    )
    pieces = [
        Piece(f"a {name} road", PieceSide([stripe], color), None, 15, ("", name))
        for name, color in list(PLAYER_COLORS.items())[: players_of(board)]
    ]
    advice = "Only if you have no wooden ones: glue to cardboard, and cut along the marks."
    return PieceSet("roads", "Roads", cut, pieces, "tiles", advice)


def _award(title: str, icon: str, points: str, text: str, color: str) -> Piece:
    width, height = CARD[1:]
    parts: list[Part] = [
        Panel(inset(CARD, 4), color, radius=3),
        Engraving("honeycomb", inset(CARD, 7.4), "cards.sheen"),
        Engraving("frame", inset(CARD, 6.2), _GOLD),
        Words(title, (11, 9, width - 11, 23), 8.5, "title"),
        Engraving("medallion", around((width / 2, 49), 25.5, 25.5), _GOLD, PARCHMENT),
        Icon(icon, around((width / 2, 49), 10, 10), color),
        Engraving("rule", (22, 87, width - 22, 89.4), _GOLD),
        Words(points, (9, 75, width - 9, 86), 7.5, "title"),
        Words(text, (12, 91, width - 12, height - 10), 3.9),
    ]
    return Piece(f"the card {title}", PieceSide(parts), keys=("", title))


def _price(name: str, note: str, goods: Sequence[str], top: float) -> Iterator[Part]:
    yield Line(((5, top), (CARD.width - 5, top)), Pen("cards.rule", 0.2))
    yield Words(name, (5, top + 0.8, 45, top + 6.6), 3.9, "title", align="left")
    yield Words(note, (5, top + 6.4, 45, top + 12), 2.6, align="left", valign="top")
    for index, good in enumerate(goods):
        centre = CARD.width - 9 - 8.3 * (len(goods) - 1 - index), top + 6.3
        if good in PIECE_COLORS:
            yield Circle(centre, 3.7, PARCHMENT, Pen(INKS[good], 0.6))
            yield Icon(f"resource:{good}", around(centre, 3.1, 3.1))
        else:
            yield Panel(around(centre, 2.8, 3.9), "white", Pen("ink", 0.25), 0.7)
            yield Words(good, around(centre, 2.4, 3), 3.4, "bold", "ink")


def _costs(rules: Values, players: int) -> Piece:
    rows: list[tuple[str, str, tuple[str, ...]]] = [("Road", "", ("wood", "brick"))]
    rows.append(("Settlement", "1 point", _SETTLEMENT))
    if rules["rivers"]:
        rows.append(("On a river", "Trades 3:1; no distance rule", ("wood", *_SETTLEMENT)))
    rows.append(("City", "2 points", ("wheat", "wheat", "ore", "ore", "ore")))
    rows.append(("Development card", "Play one a turn", ("wool", "wheat", "ore")))
    if rules["plants"]:
        rows.append(("Plant", "Two unplayed development cards", ("D", "D")))
    if rules["bribe_robber"]:
        rows.append(("Robber away", "Any three resources", ("?", "?", "?")))
    step = min(17.0, 90 / len(rows))
    parts: list[Part] = [
        *common_pieces.banner((4, 4, CARD.width - 4, 15)),
        Words("What things cost", (6, 4.5, CARD.width - 6, 14.5), 5.5, "title"),
        *(part for n, row in enumerate(rows) for part in _price(*row, 17 + n * step)),
        Words(
            f"The bank trades at 4:1, harbours for less. {rules['target_points']} points win.",
            (5, 108, CARD.width - 5, 120),
            3.1,
            "italic",
        ),
    ]
    return Piece("the card of costs", PieceSide(parts), count=players, keys=("", "costs"))


def _large_cards(rules: Values, players: int) -> PieceSet:
    pieces = [
        _costs(rules, players),
        _award(
            "Longest road",
            "route",
            "2 points",
            "For five roads or more in a line. A longer one takes it; on a tie it stays.",
            "settlers.road_award",
        ),
    ]
    if rules["largest_army"]:
        text = "For three knights or more. A larger army takes it; on a tie it stays."
        pieces.append(_award("Largest army", "swords", "2 points", text, "settlers.army_award"))
    if rules["king"]:
        text = "For the first to three king chits. More take it; on a tie, nobody has it."
        pieces.append(_award("King of Saxony", "crown", "1 point", text, ROYAL))
    return PieceSet("awards", "Costs and awards", CARD, pieces)


def pieces(board: Map) -> list[PieceSet]:
    rules = resolve_options(game_named(board.game), board, {})
    plants = [_plants(board)] if rules["plants"] else []
    return [
        *_hexes(board),
        _numbers(board),
        *plants,
        _chits(rules, players_of(board)),
        _roads(board),
        _large_cards(rules, players_of(board)),
    ]

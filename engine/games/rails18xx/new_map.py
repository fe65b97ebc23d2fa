"""What a new 18xx map starts with, so that it can be played as soon as it has cities."""

from engine.board.model import Map, Record
from engine.editing.records import with_added
from engine.games.rails18xx import lists
from engine.games.rails18xx.books.options import MARKET, USUAL_CLASSES
from engine.games.rails18xx.tiles import standard

# fmt: off
_TILES = {
    "1": 1, "2": 1, "3": 3, "4": 3, "5": 3, "6": 3, "7": 5, "8": 12, "9": 12, "55": 1, "56": 1,
    "57": 4, "58": 3, "69": 1, "14": 4, "15": 4, "16": 1, "18": 1, "19": 1, "20": 1, "23": 3,
    "24": 3, "25": 2, "26": 1, "27": 1, "28": 1, "29": 1, "619": 2, "39": 1, "40": 1, "41": 2,
    "42": 2, "43": 1, "44": 1, "45": 2, "46": 2, "47": 1, "70": 1, "63": 3, "611": 3, "51": 2,
}
# fmt: on
_TRAINS = (
    {"name": "2", "price": 80, "count": 6, "rusts_on": "4"},
    {"name": "3", "price": 180, "count": 5, "rusts_on": "6"},
    {"name": "4", "price": 300, "count": 4, "rusts_on": "D"},
    {"name": "5", "price": 450, "count": 3},
    {"name": "6", "price": 630, "count": 2},
    {"name": "D", "price": 1100},
)
_PHASES = (
    {"name": "2", "color": "yellow", "train_limit": 4, "rounds": 1},
    {"name": "3", "train": "3", "color": "green", "train_limit": 4, "rounds": 2},
    {"name": "4", "train": "4", "color": "green", "train_limit": 3, "rounds": 2},
    {"name": "5", "train": "5", "color": "brown", "train_limit": 2, "rounds": 3},
    {"name": "D", "train": "D", "color": "gray", "train_limit": 2, "rounds": 3},
)
_PRICES = (10, 20, 30, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 110, 125, 140, 160, 180, 200, 225)


def usual_market() -> list[str]:
    """Our own: one run of prices, each row starting a step lower and ending two steps sooner."""
    prices, rows = (*_PRICES, 250, 275, 300, 350), []
    for row in range(8):
        squares = prices[7 - row : len(prices) - 2 * row]
        marks = (
            "p" if n == 5 and row < 6 else "y" if p <= 45 else "" for n, p in enumerate(squares)
        )
        rows.append(" ".join(f"{p}{mark}" for p, mark in zip(squares, marks, strict=True)))
    return rows


def with_usual_tiles(board: Map) -> Map:
    known = {name: count for name, count in _TILES.items() if name in standard()}
    tiles = (Record(lists.TILES.name, fields={"name": n, "count": c}) for n, c in known.items())
    return with_added(board, *tiles)


def furnished(board: Map) -> Map:
    rows = ((lists.CLASSES, USUAL_CLASSES), (lists.TRAINS, _TRAINS), (lists.PHASES, _PHASES))
    made = (Record(kind.name, fields=dict(values)) for kind, usual in rows for values in usual)
    rules = {"shared_cash": 2400, MARKET.key: usual_market()}
    return with_usual_tiles(with_added(board, *made)).with_table("rules", rules)

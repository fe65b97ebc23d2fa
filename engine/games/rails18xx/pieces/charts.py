"""The stock market and the loan track, with room for a marker on each square."""

import math
from itertools import product

from engine.board.model import Map
from engine.board.shapes import Box, Line, Pen
from engine.components import common_pieces
from engine.components.common_pieces import PAGE, money_text
from engine.core.declared import build
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.core.names import listing
from engine.games.rails18xx.books.market import (
    LINE_BELOW,
    LINE_RIGHT,
    MARKS,
    Market,
    MarketError,
    Spot,
    Square,
    parse_market,
    tint_name,
)
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.lists import MARKET_NOTES
from engine.plugin.pieces import CONTRAST, Panel, Part, Piece, PieceSet, PieceSide, Turned, Words

_LINE, _LEDGE = Pen("muted", 0.25), Pen("ink", 1.1)
_MOST_COLUMNS, _MOST_ROWS = 19, 11
_LOANS_ACROSS, _LOANS_DOWN = 5, 8


def _square(box: Box, square: Square | None, text: str, color: str) -> list[Part]:
    """A note may stand where there is no price."""
    left, top, right, bottom = box
    price, marks = (str(square.price), square.marks) if square else ("", "")
    figure = left + 1.2, top + 0.4, right - 0.5, top + 5
    note = left + 0.6, top + (5 if square else 0.6), right - 0.6, bottom - (4 if marks else 0.6)
    letters = left + 0.9, bottom - 4, right - 0.9, bottom - 0.4
    shown = "".join(mark for mark in marks if mark in MARKS)
    ink, muted = (CONTRAST, CONTRAST) if color else ("ink", "muted")
    return [
        Panel(box, color or tint_name(marks) or "card", _LINE),
        Words(price, figure, 3.6, "bold", ink, "left", source="market"),
        Words(text, note, 3, color=ink, source="market_notes"),
        Words(shown, letters, 2.4, "italic", muted, "right", source="market"),
    ]


def _ledges(box: Box, marks: str) -> list[Part]:
    left, top, right, bottom = box
    starts = {LINE_RIGHT: (right, top), LINE_BELOW: (left, bottom)}
    return [Line((at, (right, bottom)), _LEDGE) for mark, at in starts.items() if mark in marks]


def _notes(board: Map) -> dict[Spot, tuple[str, str]]:
    """The text and the colour of each."""
    listed = board.listed(MARKET_NOTES.name)
    rows = ([field.of(record.fields) for field in MARKET_NOTES.fields] for record in listed)
    return {(row - 1, column - 1): (text, color) for row, column, text, color in rows}


def _market_page(board: Map, market: Market, moves: str, rows: range, columns: range) -> PieceSide:
    """On its side, since a market is wider than it is tall."""
    width, height = min(22.0, PAGE.height / len(columns)), min(22.0, 150 / len(rows))
    parts: list[Part] = [common_pieces.page_title(f"{board.title}: stock market")]
    used, notes, ledges = "", _notes(board), list[Part]()
    for row, column in product(rows, columns):
        square = market.at((row, column))
        x, y = (column - columns.start) * width, 14 + (row - rows.start) * height
        box = x, y, x + width, y + height
        if square or (row, column) in notes:
            parts += _square(box, square, *notes.get((row, column), ("", "")))
        if square:
            ledges += _ledges(box, square.marks)
            used += square.marks
    key = " · ".join(f"{mark} = {meaning}" for mark, meaning in MARKS.items() if mark in used)
    parts.append(Words(f"{moves}\n{key}", (0, 167, PAGE.height, PAGE.width), 3.6, align="left"))
    return PieceSide([Turned([*parts, *ledges], (PAGE.width, 0), 90)], "white")


def _moves(rules: Rules) -> str:
    rises = listing([f"{mark}%" for mark in rules.rises_at])
    paying = f" a step for each of {rises} of the price that it reaches" if rises else ""
    selling = (
        "for each share sold" if rules.sale_moves == "each share" else "when the president sells"
    )
    return (
        f"Paying moves a marker right{paying}, and withholding left. "
        f"It falls a row {selling}, and rises one when sold out."
    )


def market(board: Map, rules: Values) -> PieceSet:
    try:
        found = parse_market(rules["market"])
    except MarketError as error:
        raise BoardwrightError(str(error)) from None
    spots = [*(spot for spot, _ in found.squares()), *(_notes(board) if found else ())]
    height, width = (max((spot[axis] + 1 for spot in spots), default=0) for axis in (0, 1))
    parts = [
        (
            range(top, min(height, top + _MOST_ROWS)),
            range(left, min(width, left + _MOST_COLUMNS)),
        )
        for top in range(0, height, _MOST_ROWS)
        for left in range(0, width, _MOST_COLUMNS)
    ]
    pages = [
        Piece("the market", _market_page(board, found, _moves(build(Rules, rules)), rows, columns))
        for rows, columns in parts
        if any(row in rows and column in columns for row, column in spots)
    ]
    return PieceSet("market", "Stock market", PAGE, pages)


def _loan_page(board: Map, debts: list[int], before: int) -> PieceSide:
    width = PAGE.width / _LOANS_ACROSS
    height = min(34.0, 208 / math.ceil(len(debts) / _LOANS_ACROSS))
    parts: list[Part] = [common_pieces.page_title(f"{board.title}: loans")]
    for index, (debt, last) in enumerate(zip(debts, [before, *debts], strict=False)):
        row, column = divmod(index, _LOANS_ACROSS)
        x, y = column * width, 15 + row * height
        step = f"+{debt - last}" if debt else "No debt"
        parts += [
            Panel(
                (x + 0.8, y + 0.8, x + width - 0.8, y + height - 0.8),
                "card" if debt else "cards.note4",
                _LINE,
                2,
            ),
            Words(
                money_text(board, debt),
                (x + 3, y + 2, x + width - 3, y + 8.5),
                4.6,
                "title",
                "ink",
                "left",
                source="loan_track",
            ),
            Words(
                step,
                (x + 3, y + height - 7, x + width - 3, y + height - 2),
                3,
                color="muted",
                align="right",
            ),
        ]
    rule = (
        "To borrow, move the marker on and take the difference from the bank. To repay, move it "
        "back and pay the difference. Interest moves it on one step in each operating turn, with "
        "no cash, unless it stands on 0. On the last field, interest is the last step, in cash."
    )
    parts.append(Words(rule, (0, 226, PAGE.width, PAGE.height), 3.6, align="left", valign="top"))
    return PieceSide(parts, "white")


def loan_track(board: Map, rules: Values) -> PieceSet:
    debts, most = list(rules["loan_track"]), _LOANS_ACROSS * _LOANS_DOWN
    pages = [
        Piece(
            "the loan track", _loan_page(board, debts[at : at + most], debts[at - 1] if at else 0)
        )
        for at in range(0, len(debts), most)
    ]
    return PieceSet("loans", "Loan track", PAGE, pages)

"""The rules in brief, as a sheet for the table."""

import math

from engine.board.model import Map
from engine.components.common_pieces import PAGE, page_title
from engine.games.rails18xx.lists import REMINDERS
from engine.plugin.pieces import Part, Piece, PieceSet, PieceSide, Words

_TOP_MM, _HEADING_MM, _LINE_MM, _LETTERS = 16.0, 38.0, 5.0, 72


def reminders(board: Map) -> PieceSet:
    pages: list[list[Part]] = []
    y = PAGE.height
    for record in board.listed(REMINDERS.name):
        heading, text = (field.of(record.fields) for field in REMINDERS.fields)
        height = _LINE_MM * max(1, math.ceil(len(text) / _LETTERS))
        if y + height > PAGE.height:
            pages.append([page_title(f"{board.title}: rules in brief")])
            y = _TOP_MM
        left, right = (0, y, _HEADING_MM - 2, y + height), (_HEADING_MM, y, PAGE.width, y + height)
        pages[-1] += [
            Words(heading, left, 3.6, "bold", "ink", "left", "top", source="heading"),
            Words(text, right, 3.6, "regular", "ink", "left", "top"),
        ]
        y += height + 3
    pieces = [
        Piece(f"page {number} of the rules in brief", PieceSide(parts, "white"))
        for number, parts in enumerate(pages, 1)
    ]
    return PieceSet("reminders", "Rules in brief", PAGE, pieces, is_optional=True)

"""What is wrong with cards and pieces, on paper or as pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.board.model import Map
from engine.components import decks
from engine.components.picture_paths import blocked_pictures, left_out
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.outputs import Fault
from engine.plugin.pieces import PieceSet

if TYPE_CHECKING:
    from engine.render.print.card_painter import CardPainter


def piece_faults(
    board: Map, card_painter: "CardPainter", sets: Sequence[PieceSet], safe: float
) -> list[Fault]:
    found = [
        Fault(piece.name, field, f"{names.sentence(piece.name)}: {message}")
        for made in sets
        for piece in made.pieces
        for field, message in dict.fromkeys(card_painter.faults(piece, made.cut, safe))
    ]
    for deck, cards in decks.decks_of(board).items():
        if any(made.name == deck for made in sets) and board.table("templates"):
            found += [Fault(deck, "", text) for text in decks.unknown_fields(board, deck, cards)]
    return found


def left_out_faults(board: Map) -> dict[Path, Fault]:
    """One for each picture that the user has yet to allow."""
    return {
        path: Fault("", "picture", f"{names.sentence(picture.role)} {left_out(path)}.")
        for path, picture in blocked_pictures(board).items()
    }


def nothing_to_print(board: Map, what: str) -> BoardwrightError:
    noun = "tiles or tokens" if what == "tiles" else what
    advice = "Add some in the editor" if what == "cards" else "Design a deck as round or hex pieces"
    return BoardwrightError(f"{board.title} has no {noun} to print. {advice}, or print the board.")

"""What will not print as meant, on paper or as pictures."""

from collections.abc import Sequence

from engine import names
from engine.board.model import Map
from engine.errors import BoardwrightError
from engine.frozen import frozen
from engine.render.shop.faces import FacePainter
from engine.shop import decks
from engine.shop.pieces import PieceSet


@frozen
class Fault:
    """Something that will not print as meant. The rest still prints."""

    piece: str
    field: str
    message: str


def faults_of(board: Map, faces: FacePainter, sets: Sequence[PieceSet], safe: float) -> list[Fault]:
    found = [
        Fault(piece.name, field, f"{names.sentence(piece.name)}: {message}")
        for made in sets
        for piece in made.pieces
        for field, message in dict.fromkeys(faces.faults(piece, made.cut, safe))
    ]
    for deck, cards in decks.decks_of(board).items():
        if any(made.name == deck for made in sets) and board.table("templates"):
            found += [Fault(deck, "", text) for text in decks.unknown_fields(board, deck, cards)]
    return found


def nothing_to_print(board: Map, what: str) -> BoardwrightError:
    noun = "tiles or tokens" if what == "tiles" else what
    advice = "Add some in the editor" if what == "cards" else "Design a deck as round or hex pieces"
    return BoardwrightError(f"{board.title} has no {noun} to print. {advice}, or print the board.")

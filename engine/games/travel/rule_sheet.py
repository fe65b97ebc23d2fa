"""The rules on one page, with the map's own dice, decks and options."""

from collections.abc import Iterator

from engine.board import themes
from engine.board.hexes import Point
from engine.board.model import Map
from engine.board.shapes import Line, Pen, around, moved
from engine.components.common_pieces import HEADING, PAGE, page_title
from engine.core.fields import Values
from engine.core.names import counted
from engine.games.travel.card_values import FACE_SYMBOLS, deck_names
from engine.games.travel.dice import faces_of
from engine.games.travel.legend import legend
from engine.games.travel.routes import LAND_STEPS
from engine.plugin.pieces import Icon, Panel, Part, Piece, PieceSet, PieceSide, Words

FACE_FILLS = {face: f"travel.{face}" for face in FACE_SYMBOLS}
FACE_COLORS = {face: themes.palette().value(fill) for face, fill in FACE_FILLS.items()}
"""For windows, which have no theme."""
_STEPS = {face: counted(steps, "step") for face, steps in LAND_STEPS.items()}
_BRIEFLY = {"plane": "any airport", "ship": "1 sea line", **_STEPS}
_MOVES = {
    "plane": "Fly from anywhere to any other airport.",
    "ship": "Sail along one dotted sea line.",
    **{face: f"Go {steps} along solid land lines." for face, steps in _STEPS.items()},
}
_STRICTER = {
    "two_of_each": "draw two cards of each colour",
    "one_die": "roll only one die",
    "exact_landing": "count a destination only if your move ends on it",
}
_TEXT_MM, _LEFT_MM = 3.9, 34.0


def die_face(face: str, centre: Point, side: float) -> Iterator[Part]:
    x, y = centre
    yield Icon(FACE_SYMBOLS[face], around((x, y - 0.1 * side), 0.27 * side, 0.27 * side))
    words = around((x, y + 0.32 * side), 0.46 * side, 0.1 * side)
    yield Words(_BRIEFLY[face], words, 0.135 * side, "bold")


def topics(board: Map, rules: Values) -> dict[str, str]:
    red, blue, green = deck_names(board).values()
    on = {key for key in _STRICTER if rules[key]}
    each = "two cards" if "two_of_each" in on else "one card"
    roll, neither = (
        ("Roll one die, and move by its picture.", "If you cannot move")
        if "one_die" in on
        else ("Roll both dice, and move by one of them.", "If you can move with neither die")
    )
    reach = "End your move exactly on" if "exact_landing" in on else "Land on or pass"
    texts = {
        "Set up": (
            f"Shuffle each colour by itself: red ({red}), blue ({blue}), green ({green}) and "
            "yellow (actions). Draw a red card, stand your pawn on that place, and put the card "
            f"away. Then draw {each} from each of red, blue and green. These are your "
            "destinations. Visit them in any order."
        ),
        "Your turn": (
            f"{roll} On land, take all your steps if you can, and never enter a place twice in "
            "one move. You choose the way, and you may choose a dead end."
        ),
        "Stuck?": (
            f"{neither}, draw a yellow card. Do what it says at once, or keep it for later if "
            "the card allows that."
        ),
        "Arriving": (
            f"{reach} one of your destinations. Read its text aloud, ask the others one of its "
            "questions, and put the card away. The first to answer correctly takes a free turn "
            "at once. Then play goes on with the player after you. If a free turn leads to "
            "another, it still goes on after the first asker. No right answer, no free turn."
        ),
        "Winning": "The first to reach their last destination wins at once.",
    }
    if off := [text for key, text in _STRICTER.items() if key not in on]:
        texts["Harder"] = f"For a harder game, agree before you start to {'; or '.join(off)}."
    return texts


def _dice(faces: list[str], top: float) -> Iterator[Part]:
    kinds = [face for face in _MOVES if face in faces]
    pitch = (PAGE.width - _LEFT_MM) / len(_MOVES)
    for index, face in enumerate(kinds):
        x = _LEFT_MM + (index + 0.5) * pitch
        yield Panel(around((x, top + 10), 10, 10), FACE_FILLS[face], radius=3)
        yield from die_face(face, (x, top + 10), 20)
        yield Words(face.title(), around((x, top + 23.5), pitch / 2, 2.5), 3.6, "bold")
        yield Words(_MOVES[face], around((x, top + 33), pitch / 2 - 1, 7), 3.2, valign="top")


def _key(board: Map, top: float) -> Iterator[Part]:
    pitch = (PAGE.width - _LEFT_MM) / 4
    for index, entry in enumerate(legend(board)):
        x, y = _LEFT_MM + index % 4 * pitch, top + 4 + index // 4 * 10
        yield from (moved(shape, (x + 4, y), 1) for shape in entry.sample)
        yield Words(entry.text, (x + 10, y - 4.5, x + pitch - 1, y + 4.5), 3.5, align="left")


def _heading(text: str, top: float) -> Iterator[Part]:
    yield Line(((0, top - 2.5), (PAGE.width, top - 2.5)), Pen("cards.rule", 0.2))
    yield Words(text, (0, top - 0.6, _LEFT_MM - 2, top + 8), 4.8, "title", HEADING, "left", "top")


def rule_sheet(board: Map, rules: Values) -> PieceSet:
    parts = [
        page_title(f"{board.title}: how to play"),
        *_heading("The board", 19),
        *_key(board, 19),
    ]
    top = 43.0
    for heading, text in topics(board, rules).items():
        height = 5.2 * (len(text) // 76 + 1) + 1
        box = _LEFT_MM, top, PAGE.width, top + height
        parts += [
            *_heading(heading, top),
            Words(text, box, _TEXT_MM, align="left", valign="top", source=heading),
        ]
        top += height + 5
        if heading == "Your turn":
            parts += _dice(faces_of(rules), top - 2)
            top += 41
    sheet = Piece("the rule sheet", PieceSide(parts, "white"), keys=("", "rules"))
    return PieceSet("rules", "Rule sheet", PAGE, [sheet], advice="Nothing to cut.")

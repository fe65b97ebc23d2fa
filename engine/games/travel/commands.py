"""`moves`: where a die leads."""

from engine.board.model import Map
from engine.core import fields, names
from engine.core.errors import BoardwrightError
from engine.core.fields import Values
from engine.core.progress import Progress
from engine.games.travel.routes import FACES, routes_of
from engine.plugin.game import Answer, Argument, Command


def _moves(board: Map, given: Values, progress: Progress) -> Answer:
    start = board.place_typed(given["start"])
    if start is None:
        advice = names.hint(given["start"], [place.name for place in board.places])
        title, typed = names.shorten(board.title), names.shorten(given["start"])
        raise BoardwrightError(f'{title} has no place "{typed}". {advice}')
    if given["roll"] is None:
        raise BoardwrightError(f"Say what was rolled: --roll {'|'.join(FACES)}.")
    try:
        face = fields.choice("--roll", given["roll"], FACES)
    except fields.FieldError as error:
        raise BoardwrightError(str(error)) from None
    ways = routes_of(board).ways(start.name, face)
    ends = sorted(ways, key=names.plain)
    lines = [f"From {start.name} the {face} goes {'to:' if ends else 'nowhere.'}"]
    for end in ends:
        passing = " or ".join(", ".join(way[:-1]) for way in ways[end][:4] if way[:-1])
        lines.append(f"  {end} (by way of {passing})" if passing else f"  {end}")
    return Answer({"from": start.name, "roll": face, "ends": ends}, lines)


COMMANDS = (
    Command(
        "moves",
        "list where a die leads from a place",
        _moves,
        (
            Argument("start", "FROM", "the place where the pawn stands"),
            Argument("--roll", "|".join(FACES), "the face of the die"),
        ),
    ),
)

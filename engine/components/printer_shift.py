"""How far the user's printer puts a back from its front. It is the printer's, so no map has it."""

from pathlib import Path

from engine.board.hexes import Point
from engine.components.settings import TWO_SIDED
from engine.core import fields, files, folders, toml_values
from engine.core.errors import BoardwrightError

MOST_MM = 10


def _path() -> Path:
    return folders.user_folder() / "printer.toml"


def checked_shift(value: object) -> Point:
    parts = fields.items("shift", value)
    if len(parts) != 2:
        raise fields.wrong("shift", "two figures, to the right and down", value)
    right, down = (fields.number("shift", part, -MOST_MM, MOST_MM) for part in parts)
    return right, down


def _read() -> dict[str, Point]:
    path = _path()
    if not files.is_file(path):
        return {}
    try:
        top = fields.table("", toml_values.parse(files.read_text(path), str(path)), ["shift"])
        shifts = fields.table("shift", top.get("shift", {}), TWO_SIDED)
        return {sides: checked_shift(shift) for sides, shift in shifts.items()}
    except fields.FieldError as error:
        raise BoardwrightError(f"{path}: {error} Correct the file, or delete it.") from None


def remembered_shift(sides: str) -> Point:
    """To the right and down, looking at the back. Each way of turning the sheet has its own."""
    return _read().get(sides, (0.0, 0.0)) if sides in TWO_SIDED else (0.0, 0.0)


def remember_shift(sides: str, shift: Point) -> None:
    text = f"format = 1\n\n[shift]\n{toml_values.pairs_text(_read() | {sides: shift})}"
    files.ensure_folder(_path().parent)
    files.write_bytes(_path(), text.encode())

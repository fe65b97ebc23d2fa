"""What an output does not show as meant: letters that no font has, and pictures.

The painter notes every text that it draws, so an output need not know its own words.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from engine.board.model import Map
from engine.components.picture_paths import files_used_by, left_out_reason, pictures_of
from engine.core import names
from engine.core.outputs import Fault, Written, safeguard
from engine.render import fonts
from engine.render.picture_reader import fault_of


def letter_faults(texts: Iterable[str]) -> list[Fault]:
    if not (missing := fonts.missing_letters(texts)):
        return []
    text = f"No font here has the letters {names.shorten(missing, 40)}, so they show as boxes."
    return [Fault("", "", f"{text} Install a font for them.")]


def picture_faults(board: Map) -> list[Fault]:
    """Those of the board itself. A card tells of its own."""
    found = []
    for picture in pictures_of(board):
        if picture.is_on_board and (why := fault_of(picture.file)):
            name = "" if left_out_reason(picture.file) else f', "{picture.name}",'
            found.append(Fault("", "picture", f"{names.sentence(picture.role)}{name} {why}."))
    return found


@contextmanager
def noting_faults(board: Map | None, found: list[Fault]) -> Iterator[None]:
    """Adds those of whatever this thread paints within the block."""
    with fonts.noting_texts() as texts:
        yield
    faults = [*(picture_faults(board) if board else ()), *letter_faults(texts)]
    found += [fault for fault in faults if fault not in found]


@contextmanager
def painted_output(
    board: Map,
    paths: Collection[Path],
    series: Mapping[Path, Sequence[str]] | None = None,
    sweep: bool = False,
) -> Iterator[Written]:
    """`safeguard` for what is painted from a map. The result has the faults too."""
    fonts.start()
    with (
        safeguard(paths, files_used_by(board), series=series, sweep=sweep) as written,
        noting_faults(board, written.faults),
    ):
        yield written

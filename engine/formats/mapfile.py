"""Opening and saving maps, by file or by a bundled map's name."""

import os
from dataclasses import replace
from pathlib import Path

from engine.board.model import Map
from engine.core import files, folders, names
from engine.core.errors import BoardwrightError
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text

SUFFIX = ".toml"


def bundled_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folders.bundled("maps").glob(f"*{SUFFIX}"))}


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == folders.bundled("maps").resolve()


def locate(name: str | os.PathLike[str]) -> Path:
    """The file that `name` means: itself if it exists, else a bundled map."""
    path, bundled = Path(name), bundled_maps()
    if files.is_file(path):
        return path
    if found := names.find(str(name).replace(" ", "-"), bundled):
        return bundled[found]
    if os.path.lexists(path):
        return path
    try:
        beside = [str(other) for other in path.parent.glob(f"*{SUFFIX}")]
    except OSError:
        beside = []
    close = names.nearest(str(name), [*bundled, *beside])
    advice = f'Did you mean "{close}"?' if close else '"boardwright maps" lists the bundled ones.'
    raise BoardwrightError(f'There is no file or bundled map called "{name}". {advice}')


def load_map(name: str | os.PathLike[str]) -> Map:
    """Read a map file, or a bundled map by its name."""
    path = locate(name)
    decoded = files.decode(files.read_bytes(path), str(path))
    board = parse_map(decoded.text, str(path), path.absolute().parent)
    assert board.source
    notes = decoded.remarks(path.name, "save it as UTF-8 in a text editor") + board.source.notes
    return replace(board, source=replace(board.source, notes=notes, path=path.absolute()))


def save_map(board: Map, path: str | os.PathLike[str]) -> None:
    """Write a map whole or not at all, with the comments of the file that it came from."""
    target = Path(path)
    folder = target.absolute().parent
    text = map_text(board, folder)
    content = text.encode()
    if len(content) > files.MAX_FILE_BYTES:
        raise BoardwrightError(f"{target} would pass the limit of 50 MB. Make the map smaller.")
    # A file that would not open again must never take the place of one that does.
    if not board.source or text != board.source.text:
        parse_map(text, f"{target} was not saved; in the new text", folder)
    files.write_bytes(target, content)

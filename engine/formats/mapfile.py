"""Opening and saving maps, by file or by a bundled map's name."""

import os
from dataclasses import replace
from pathlib import Path

from engine.board.model import Map
from engine.core import files, folders, names
from engine.core.errors import BoardwrightError
from engine.formats.map_reader import parse_map
from engine.formats.map_writer import map_text
from engine.formats.pack_reader import PACK_SUFFIX, is_pack, unpacked

SUFFIX = ".toml"
SUFFIXES = (SUFFIX, PACK_SUFFIX)
PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)
"""For a dialog that opens a map."""


def bundled_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folders.bundled("maps").glob(f"*{SUFFIX}"))}


def is_bundled(path: Path) -> bool:
    return files.real_path(path).parent == folders.bundled("maps").resolve()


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
        beside = [str(other) for suffix in SUFFIXES for other in path.parent.glob(f"*{suffix}")]
    except OSError:
        beside = []
    close = names.nearest(str(name), [*bundled, *beside])
    advice = f'Did you mean "{close}"?' if close else '"boardwright maps" lists the bundled ones.'
    raise BoardwrightError(f'There is no file or bundled map called "{name}". {advice}')


def load_map(name: str | os.PathLike[str]) -> Map:
    """Read a map file, a packed map, or a bundled map by its name."""
    path = locate(name)
    if is_pack(path):
        member, content, folder = unpacked(path)
        where = f"{member} in {path}"
    else:
        where, content, folder = str(path), files.read_bytes(path), path.absolute().parent
    decoded = files.decode(content, where)
    board = parse_map(decoded.text, where, folder)
    assert board.source
    notes = decoded.remarks(path.name, "save it as UTF-8 in a text editor") + board.source.notes
    return replace(board, source=replace(board.source, notes=notes, path=path.absolute()))


def refuse_pack(path: Path) -> None:
    if is_pack(path):
        raise BoardwrightError(
            f"Cannot save a map as {path}: a packed map is not changed where it is. Name a "
            f'{SUFFIX} file, and use "boardwright pack" to pack that.'
        )


def checked_bytes(board: Map, text: str, target: Path) -> bytes:
    """A file that would not open again must never take the place of one that does."""
    content = text.encode()
    if len(content) > files.MAX_FILE_BYTES:
        raise BoardwrightError(f"{target} would pass the limit of 50 MB. Make the map smaller.")
    if not board.source or text != board.source.text:
        parse_map(text, f"{target} was not saved; in the new text", target.absolute().parent)
    return content


def save_map(board: Map, path: str | os.PathLike[str]) -> None:
    """Write a map whole or not at all, with the comments of the file that it came from."""
    target = Path(path)
    refuse_pack(target)
    text = map_text(board, target.absolute().parent)
    files.write_bytes(target, checked_bytes(board, text, target))

"""Saving a map that a command has made, with a backup of whatever it would destroy."""

from dataclasses import replace
from pathlib import Path

from engine.board.model import Map
from engine.components.picture_moving import copy_own_pictures
from engine.components.picture_paths import files_used_by
from engine.core import files
from engine.core.outputs import Written, safeguard
from engine.formats.mapfile import refuse_pack, save_map
from engine.formats.pack_reader import packs_folder


def origin_of(command: str, source: Path | None, output: Path) -> str:
    """A map can be made again only by the same command, from the same file."""
    if source is None:
        return command
    return f"{command} {files.relative(files.real_path(source), files.real_path(output).parent)}"


def save_output(board: Map, path: Path, origin: str | None, *inputs: Path) -> Written:
    """A map from a pack takes its pictures along."""
    refuse_pack(path)
    used = files_used_by(board) | dict.fromkeys(inputs, "the file being read")
    with safeguard([path], used, origin=origin) as written:
        if board.source and board.source.folder.parent == packs_folder() and path.parent.is_dir():
            copy_own_pictures(board, path.absolute().parent)
        save_map(board, path)
    return written


def save_as(board: Map, path: Path) -> Written:
    """For the user's own work, which may go back over the file that it was read from."""
    return save_output(_unbound(board), path, None)


def _unbound(board: Map) -> Map:
    return replace(board, source=board.source and replace(board.source, path=None))


def save_edited(before: Map, after: Map, path: Path, command: str, *inputs: Path) -> Written:
    """`command` has made `after` of `before`, whose own file `path` may be."""
    source = before.source.path if before.source else None
    if source is None or not files.is_same_file(source, path):
        return save_output(after, path, origin_of(command, source, path), *inputs)
    now = {item.id: item for item in after.items()}
    if before.grid == after.grid and all(now.get(item.id) == item for item in before.items()):
        save_map(after, path)  # it has only gained
        return Written()
    # A card or place may have come from a sheet that is gone, so its removal is always backed up.
    removes = any(item.id not in now for item in (*before.cards, *before.places))
    origin = None if removes else f"{command} in place"
    return save_output(_unbound(after), path, origin, *inputs)

"""Packing a map and its pictures into one zip file, to send to someone."""

import shutil
import zipfile
from pathlib import Path

from engine.board.model import Map
from engine.components import svg_links
from engine.components.picture_access import PictureFile, linked_from
from engine.components.picture_gathering import Gathering, has_picture_suffix
from engine.components.picture_paths import files_used_by, folders_of
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written, safeguard
from engine.core.progress import Progress, no_progress
from engine.formats.map_writer import text_as_named
from engine.formats.mapfile import SUFFIX, checked_bytes
from engine.formats.pack_reader import PACK_SUFFIX, is_pack, refuse_too_much


def _member(name: str) -> zipfile.ZipInfo:
    """With no date or owner, so the same map gives the same file."""
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o100644 << 16
    is_compressed = name.lower().endswith((".png", ".jpg", ".jpeg", ".webp"))
    member.compress_type = zipfile.ZIP_STORED if is_compressed else zipfile.ZIP_DEFLATED
    return member


def _add_picture(pack: zipfile.ZipFile, name: str, file: PictureFile) -> None:
    """An SVG takes in the pictures that it refers to."""
    if file.links:
        svg = files.real_path(file.path)

        def may_embed(linked: Path) -> bool:
            return has_picture_suffix(linked) and linked_from(svg, linked).is_usable

        pack.writestr(_member(name), svg_links.self_contained(svg, may_embed))
        return
    try:
        source = file.path.open("rb")
    except OSError as error:
        raise BoardwrightError(files.why_unreadable(file.path, error)) from None
    with source, pack.open(_member(name), "w") as target:
        shutil.copyfileobj(source, target)


def write_pack(
    board: Map, path: Path, progress: Progress = no_progress
) -> tuple[list[str], Written]:
    """Returns the names in it, the map's first. A picture that is left out is a fault."""
    if not is_pack(path):
        raise BoardwrightError(f"{path} does not end in {PACK_SUFFIX}. Name a zip file.")
    folder = next(iter(folders_of(board)), Path.cwd())
    gathering = Gathering(board, folder)
    text = checked_bytes(gathering.board, text_as_named(gathering.board, folder), path)
    pictures = gathering.pictures
    refuse_too_much(path, [len(text), *(file.path.stat().st_size for file in pictures.values())])
    # A map may go back into the pack that it came from.
    used = {file: role for file, role in files_used_by(board).items() if not is_pack(file)}
    with (
        safeguard([path], used) as written,
        files.replacing(path) as draft,
        zipfile.ZipFile(draft, "w") as pack,
    ):
        pack.writestr(_member(names.file_stem(board.title) + SUFFIX), text)
        for done, (name, file) in enumerate(sorted(pictures.items())):
            progress(done, len(pictures))
            _add_picture(pack, name, file)
        # Again, since an SVG may have grown.
        refuse_too_much(path, [member.file_size for member in pack.infolist()])
    written.faults += gathering.faults
    return pack.namelist(), written

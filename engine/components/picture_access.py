"""Which pictures a map may show: those in its own folder, and those that this user has allowed.

A map from a stranger could otherwise put any picture on the disk into a PDF.
"""

import json
import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from engine.components.svg_links import linked_files
from engine.core import files, folders
from engine.core.errors import BoardwrightError

_writing = threading.Lock()


def _list_path() -> Path:
    return folders.user_folder() / "allowed-pictures.json"


@lru_cache(maxsize=1)
def _read_list(path: Path, version: object) -> frozenset[str]:
    try:
        names = json.loads(files.read_text(path))
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BoardwrightError(f"{path} is not a JSON list of paths. Correct it, or delete it.")
    return frozenset(names)


def _allowed() -> frozenset[str]:
    path = _list_path()
    if not files.is_file(path):
        return frozenset()
    status = path.stat()
    return _read_list(path, (status.st_ino, status.st_mtime_ns, status.st_size))


def is_allowed(path: Path) -> bool:
    try:
        return str(files.real_path(path)) in _allowed()
    except BoardwrightError:  # `allow` reports it
        return False


def may_look_for(path: Path, folder: Path | None) -> bool:
    """A map must not make this machine call another, unless the user chose that picture."""
    with suppress(BoardwrightError):
        return not files.is_on_another_machine(path, folder) or os.path.normpath(path) in _allowed()
    return False


def allow(paths: Iterable[Path]) -> None:
    """From now on, for any map. A link that is later pointed elsewhere is not allowed with them."""
    wanted = {str(files.real_path(path)) for path in paths}
    with _writing:
        if wanted and not wanted <= (known := _allowed()):
            files.ensure_folder(_list_path().parent)
            files.write_bytes(_list_path(), json.dumps(sorted(known | wanted), indent=1).encode())


def leaves_folder(name: str) -> bool:
    return os.path.normpath(name).split(os.sep)[0] == ".."  # noqa: PTH206


@dataclass(frozen=True)
class PictureFile:
    path: Path
    is_own: bool
    """Whether it counts as part of the map's folder."""

    @property
    def is_usable(self) -> bool:
        return self.is_own or is_allowed(self.path)

    @property
    def links(self) -> list["PictureFile"]:
        """What an SVG refers to. Its own folder counts here, which saving a map cannot change."""
        svg = files.real_path(self.path)
        return [linked_from(svg, file) for file in linked_files(svg)]


def linked_from(svg: Path, file: Path) -> PictureFile:
    return PictureFile(file, files.is_inside(file, svg.parent))

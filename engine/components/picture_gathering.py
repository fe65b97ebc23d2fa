"""Naming a map's pictures so that all of them lie in one folder, which can then be packed."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

from engine.board.model import Map, Underlay
from engine.components.picture_access import PictureFile
from engine.components.picture_moving import with_picture_names
from engine.components.picture_paths import (
    NamedPicture,
    find_picture,
    left_out_reason,
    names_from_part,
    pictures_of,
    underlay_file,
)
from engine.components.symbols import PICTURE_SUFFIXES
from engine.core import files, names
from engine.core.fields import Values
from engine.core.outputs import Fault

DEEPEST = 20
"""In folders."""
_FROM_OUTSIDE = "pictures"
"""The folder for those whose names lead out of the map's."""


def _slashed(name: str) -> str:
    return name.strip().replace("\\", "/")


def stays_inside(name: str) -> bool:
    """On any system, and by way of no hidden folder."""
    parts = PureWindowsPath(name.strip()).parts
    is_odd = any(part.startswith(".") or PureWindowsPath(part).anchor for part in parts)
    return not is_odd and len(parts) <= DEEPEST


def has_picture_suffix(path: PurePosixPath | Path) -> bool:
    """A stranger's map may call any file beside it a picture. Only these are ever passed on."""
    return path.suffix.lower() in PICTURE_SUFFIXES


def _is_wanted(file: PictureFile) -> bool:
    return file.is_usable and has_picture_suffix(file.path)


class Gathering:
    """`board` names its pictures from `folder` as they are listed in `pictures`."""

    def __init__(self, board: Map, folder: Path) -> None:
        self.pictures: dict[str, PictureFile] = {}
        self._before, named = board, list(pictures_of(board))
        self._taken = [_slashed(picture.name).casefold() for picture in named]
        self._moved: dict[Path, str] = {}
        # Those that keep their names come first, and the rest are named around them.
        for picture in named:
            if picture.file and _is_wanted(picture.file):
                self._add(picture.name, picture.file)
        self.board = with_picture_names(board, self._name, self._pattern)
        if board.underlay:
            self.board = replace(self.board, underlay=self._underlay(board.underlay, folder))
        gathered = {file.path for file in self.pictures.values()}
        self.faults = list(dict.fromkeys(f for p in named for f in _faults(p, gathered)))

    def _add(self, name: str, file: PictureFile) -> bool:
        """False if it cannot have this name."""
        if not stays_inside(name):
            return False
        known = self.pictures.setdefault(str(PurePosixPath(_slashed(name))), file)
        return files.is_same_file(known.path, file.path)

    def _unused(self, stem: str, suffix: str = "") -> str:
        tried = (f"{_FROM_OUTSIDE}/{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        name = next(n for n in tried if not any(other.startswith(n) for other in self._taken))
        self._taken.append(name)
        return name

    def _place(self, name: str, file: PictureFile | None) -> str:
        if not file or not _is_wanted(file) or self._add(name, file):
            return name
        if file.path not in self._moved:
            name = self._unused(names.file_stem(file.path.stem), file.path.suffix.lower())
            self._moved[file.path], self.pictures[name] = name, file
        return self._moved[file.path]

    def _name(self, name: str) -> str:
        return self._place(name, find_picture(self._before, name))

    def _pattern(self, deck: str, part: Values) -> str:
        """Such as `../art/{title}.png`, of which only the folder can change."""
        pattern: str = part["picture"]
        old = _slashed(pattern).partition("{")[0].rpartition("/")[0]
        new = old if stays_inside(old) else self._unused(names.file_stem(PurePosixPath(old).name))
        is_used = False
        for name, _ in names_from_part(self._before, deck, part):
            if (file := find_picture(self._before, name)) and _is_wanted(file):
                is_used |= self._add(new + _slashed(name).removeprefix(old), file)
        return new + _slashed(pattern).removeprefix(old) if is_used and new != old else pattern

    def _underlay(self, underlay: Underlay, folder: Path) -> Underlay:
        as_read = underlay.folder and Path(os.path.normpath(underlay.folder / underlay.name))
        name = underlay.name if as_read == underlay.picture else underlay.picture.as_posix()
        name = self._place(name, underlay_file(underlay))
        picture = Path(os.path.normpath(folder / name))
        return replace(underlay, picture=picture, name=name, folder=folder)


def _faults(picture: NamedPicture, gathered: set[Path]) -> Iterator[Fault]:
    role = names.sentence(picture.role)
    if reason := left_out_reason(picture.file):
        yield Fault("", "picture", f"{role} {reason}.")
    elif picture.file is None:
        yield Fault("", "picture", f'{role}, "{picture.name}", is missing, and so is not packed.')
    elif picture.file.path not in gathered:
        advice = "Put it in the map's folder, with a name that ends in .png, .jpg or .svg."
        yield Fault("", "picture", f'{role}, "{picture.name}", is not packed. {advice}')

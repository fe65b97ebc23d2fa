"""Opening a packed map: a zip file of one map and its pictures.

The pictures are unpacked into a folder of their own in the user's, which is then the map's folder.
They stay there, because a game on that map shows them.
"""

import hashlib
import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from engine.components.picture_gathering import DEEPEST, has_picture_suffix, stays_inside
from engine.core import files, folders, names
from engine.core.errors import BoardwrightError

PACK_SUFFIX = ".zip"
MOST_FILES, MOST_BYTES = 5_000, 500_000_000
_LONGEST_READ = 4_000_000
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Python bounds how much these give at once, and not the others."""
_ASK_AGAIN = 'Ask for it again, made with "boardwright pack" or File › Pack.'


class Unpacked(NamedTuple):
    name: str
    content: bytes
    """Those of the map's own file."""
    folder: Path


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == PACK_SUFFIX


def packs_folder() -> Path:
    return folders.user_folder().absolute() / "packs"


def _too_many(path: Path) -> BoardwrightError:
    return BoardwrightError(
        f"{path} is past the limit of {MOST_FILES:,} files in a packed map. Use fewer pictures."
    )


def refuse_too_much(path: Path, sizes: Sequence[int]) -> None:
    if len(sizes) > MOST_FILES:
        raise _too_many(path)
    if sum(sizes) > MOST_BYTES:
        raise BoardwrightError(
            f"{path} comes to {sum(sizes) / 1e6:,.0f} MB unpacked, past the limit of "
            f"{MOST_BYTES // 10**6} MB. Use fewer or smaller pictures."
        )


class _BoundedFile(io.BufferedReader):
    """`zipfile` reads its whole list of files at once. So a list of millions is never parsed."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LONGEST_READ:
            raise _too_many(Path(self.name))
        return super().read(size)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BoardwrightError(files.why_unreadable(path, error)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise BoardwrightError(
            f"{path} is damaged, cut short, or not a zip file. {_ASK_AGAIN}"
        ) from None


def _members(path: Path, pack: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Without the folders and hidden files that other programs add."""
    refuse_too_much(path, [member.file_size for member in pack.infolist()])
    found = {}
    for member in pack.infolist():
        name, cause = PureWindowsPath(member.filename), ""
        if name.anchor or ".." in name.parts:
            cause = "would lie outside the map's folder"
        elif len(name.parts) > DEEPEST:
            cause = f"lies more than {DEEPEST} folders deep"
        elif member.flag_bits & 1:
            cause = "has a password"
        elif member.compress_type not in _SAFE_METHODS:
            cause = "is compressed in an unusual way"
        if cause:
            shown = names.shorten(repr(member.filename)[1:-1])
            raise BoardwrightError(f'{path} is not opened: "{shown}" in it {cause}. {_ASK_AGAIN}')
        if stays_inside(member.filename) and not member.is_dir():
            found[PurePosixPath(*name.parts)] = member
    return found


def _the_map(path: Path, members: Sequence[PurePosixPath]) -> PurePosixPath:
    """The uppermost, so that a folder zipped by hand opens too."""
    maps = [name for name in members if name.suffix.lower() == ".toml"]
    depth = min((len(name.parts) for name in maps), default=0)
    maps = [name for name in maps if len(name.parts) == depth]
    if not maps:
        raise BoardwrightError(f"{path} holds no map, which is a .toml file. {_ASK_AGAIN}")
    if len(maps) > 1:
        raise BoardwrightError(
            f"{path} holds {len(maps)} maps: {names.listing(list(map(str, maps)), 3)}. "
            "Unzip it, and open one of them."
        )
    return maps[0]


def _chunks(path: Path, pack: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """No more than the size that the member claims, and checked against its checksum."""
    with _reading(path), pack.open(member) as stream:
        while chunk := stream.read(_LONGEST_READ // 4):
            yield chunk


def _unpack(
    path: Path, pack: zipfile.ZipFile, pictures: dict[PurePosixPath, zipfile.ZipInfo], folder: Path
) -> None:
    """None is put in its place until all have been read, and each is moved there whole."""
    try:
        with tempfile.TemporaryDirectory(dir=files.ensure_folder(folder.parent)) as drafts:
            for number, member in enumerate(pictures.values()):
                with Path(drafts, str(number)).open("wb") as draft:
                    draft.writelines(_chunks(path, pack, member))
            for number, name in enumerate(pictures):
                with suppress(OSError):  # a name that this system forbids: it is then missing
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    Path(drafts, str(number)).replace(folder / name)
    except OSError as error:
        raise BoardwrightError(
            f"Cannot unpack {path} into {folder.parent}: {error.strerror}. Make room there, or "
            "unzip it yourself."
        ) from None


def _is_there(file: Path, member: zipfile.ZipInfo) -> bool:
    return files.is_file(file) and file.stat().st_size == member.file_size


def unpacked(path: Path) -> Unpacked:
    if not files.is_file(path):
        raise BoardwrightError(f"{path} is not a file. Check its name and folder.")
    with _reading(path), _BoundedFile(io.FileIO(path)) as stream, zipfile.ZipFile(stream) as pack:
        # The file itself may be larger than what it holds only by its lists of names.
        refuse_too_much(path, [path.stat().st_size - 2 * _LONGEST_READ])
        members = _members(path, pack)
        own = _the_map(path, list(members))
        if members[own].file_size > files.MAX_FILE_BYTES:
            raise BoardwrightError(f"The map in {path} is larger than the limit of 50 MB.")
        content = b"".join(_chunks(path, pack, members[own]))
        stream.seek(0)
        folder = packs_folder() / hashlib.file_digest(stream, "sha256").hexdigest()[:20]
        pictures = {
            name.relative_to(own.parent): member
            for name, member in members.items()
            if name.is_relative_to(own.parent) and has_picture_suffix(name)
        }
        if not all(_is_there(folder / name, member) for name, member in pictures.items()):
            _unpack(path, pack, pictures, folder)
    with suppress(OSError):  # a picture that the user adds is named from here
        folder.mkdir(parents=True, exist_ok=True)
    return Unpacked(str(own), content, folder)

"""Reading text as people save it, and writing files so that none is ever half written."""

import errno
import locale
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import chardet

from engine.core.errors import BoardwrightError
from engine.core.names import WINDOWS_DEVICES, shorten

MAX_FILE_BYTES = 50_000_000

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNICODE = ("utf-8", "utf-8-sig", *_WIDE)
_FULL = "the disk is full. Free some space, or choose another disk."
_FORBIDDEN = "the file or its folder is read-only. Choose a folder that you may write to."
_WINDOWS_DENIED, _WINDOWS_IN_USE = 5, (32, 33)
_WINDOWS_SHARE_ALL = 7
_NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.2)
_NOT_SUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)
_WRITE_ADVICE = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: _FORBIDDEN,
    errno.ENOENT: "its folder does not exist. Create the folder, or choose another.",
    errno.ENOTDIR: "its folder does not exist. Create the folder, or choose another.",
    errno.EISDIR: "it is a folder. Give the name of a file.",
}


class WrongEncoding(BoardwrightError):
    """Another encoding may read the text."""


class Decoded(NamedTuple):
    text: str
    code_page: str
    """Its name, if one had to be assumed."""

    def remarks(self, name: str, advice: str = "name its encoding") -> tuple[str, ...]:
        cause = f"{name} is not UTF-8, and was read as {self.code_page}."
        return (f"{cause} If letters look wrong, {advice}.",) if self.code_page else ()


def is_file(path: str | os.PathLike[str]) -> bool:
    """`Path.is_file` raises for an over-long name, or a folder that may not be entered."""
    return os.path.isfile(path)  # noqa: PTH113


def is_on_another_machine(name: str | os.PathLike[str], folder: Path | None) -> bool:
    """Than `folder` is. Windows would sign in to that machine merely to look for the file."""
    share, own = (PureWindowsPath(str(each or "")).drive.casefold() for each in (name, folder))
    return share.startswith("\\\\") and share != own


def real_path(path: Path) -> Path:
    """With links followed. `Path.resolve` raises for a loop of them."""
    try:
        return Path(os.path.realpath(path))
    except OSError:  # on Windows, a device or a drive that is not ready
        return path.absolute()


def is_inside(path: Path, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def is_held(path: Path) -> bool:
    """Whether a program keeps others out of this file, as one can on Windows.

    `open` and SQLite report that as a lack of permission, so Windows itself is asked.
    """
    if sys.platform == "win32":
        import _winapi

        access, mode = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, _winapi.OPEN_EXISTING
        try:
            handle = _winapi.CreateFile(str(path), access, _WINDOWS_SHARE_ALL, 0, mode, 0, 0)
        except OSError as error:
            return error.winerror in _WINDOWS_IN_USE
        _winapi.CloseHandle(handle)
    return False


def why_unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, PermissionError) and is_held(path):
        return f"Cannot read {path}: another program has it open. Close it there, and try again."
    if os.path.isdir(path):  # noqa: PTH112
        return f"{path} is a folder. Give the name of a file."
    return f"Cannot read {path}: {error.strerror}."


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            too_large = path.stat().st_size > limit
            content = b"" if too_large else stream.read(limit + 1)
        if too_large or len(content) > limit:
            raise BoardwrightError(
                f"{path} is larger than the limit of {limit // 1_000_000} MB. "
                "Check that it is the right file."
            )
        return content
    except FileNotFoundError:
        raise BoardwrightError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise BoardwrightError(why_unreadable(path, error)) from None


def _code_page() -> str:
    """That of a Windows system, where programs still save text in it."""
    own = locale.getencoding()
    return own if sys.platform == "win32" and own != "cp65001" else "cp1252"


def encoding_of(content: bytes, code_page: str = "utf-8") -> str:
    """One of Unicode's, or `code_page`. Guessing among code pages would garble small files."""
    found = chardet.detect(
        content,
        max_bytes=max(1, len(content)),
        compat_names=False,
        include_encodings=["ascii", *_UNICODE, code_page],
        no_match_encoding=code_page,
    )["encoding"]
    return "utf-8" if found in (None, "ascii") else found


def decode(content: bytes, where: str, encoding: str | None = None) -> Decoded:
    """Bytes as text, in the encoding that the user named or else the one that they show."""
    used = encoding or encoding_of(content, _code_page())
    label = re.sub(r"^cp(?=12)", "Windows-", used)
    not_text = BoardwrightError(f"{where} is not a text file. Check that it is the right file.")
    try:
        text = content.decode(used)
        text.encode()  # some encodings let through what is no letter
    except UnicodeDecodeError as error:
        if b"\0" in content and not (encoding or used in _WIDE):
            raise not_text from None
        line = content.count(b"\n", 0, error.start) + 1
        raise WrongEncoding(
            f"{where}, line {line}: the text is not in the encoding {label}. Save it as UTF-8, "
            "or name its encoding if you are importing it."
        ) from None
    except (LookupError, ValueError):
        raise BoardwrightError(
            f'"{shorten(used)}" is not an encoding of text. Name one such as utf-8, windows-1250 '
            "or shift_jis."
        ) from None
    if "\0" in text:
        raise not_text
    return Decoded(text.lstrip("\ufeff"), "" if encoding or used in _UNICODE else label)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).text


def _is_held_open(error: OSError) -> bool:
    """Windows does not replace a file that is open, as a PDF is in its viewer."""
    code = getattr(error, "winerror", None)
    return code in _WINDOWS_IN_USE or (code == _WINDOWS_DENIED and error.filename2 is not None)


def write_failure(path: Path, error: OSError) -> BoardwrightError:
    advice = _WRITE_ADVICE.get(error.errno or 0, f"{error.strerror or error}.")
    if _is_held_open(error) or (isinstance(error, PermissionError) and is_held(path)):
        advice = "another program has it open. Close it there, or choose another name."
    return BoardwrightError(f"Cannot write {path}: {advice}")


def refuse_forbidden_name(path: Path) -> None:
    """Windows would take "a 19:30" for a hidden stream of "a 19", and "con.pdf" for the console."""
    if sys.platform == "win32":
        for name in path.parts[bool(path.anchor) :]:
            if _NOT_IN_WINDOWS_NAMES.search(name):
                cause = 'allows none of < > : " | ? * in a name'
            elif (stem := name.partition(".")[0].rstrip()).lower() in WINDOWS_DEVICES:
                cause = f'keeps the name "{stem}" for a device'
            else:
                continue
            raise BoardwrightError(f"Cannot write {path}: Windows {cause}. Choose another name.")


def full_sync(descriptor: int) -> None:
    """Wait until an open file is on the disk. On macOS `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _NOT_SUPPORTED:  # as it is not on some network shares
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a rename last. Not every system can open a folder; there the rename stands alone."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            full_sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty hidden file in the folder of `path`, removed unless it has been renamed."""
    refuse_forbidden_name(path)
    draft = path.parent / f".{path.name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        draft.touch(exist_ok=False)
        yield draft
    except OSError as error:
        raise write_failure(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace_when_free(draft: Path, target: Path) -> None:
    """On Windows, a virus scanner or a sync program holds each new file open for a moment."""
    for pause in _RETRY_SECONDS:
        try:
            draft.replace(target)
            return
        except OSError as error:
            if not _is_held_open(error):
                raise
        time.sleep(pause)
    draft.replace(target)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Write to the yielded file; it takes the place of `path` whole, or not at all."""
    target = real_path(path)
    with draft_beside(target) as draft:
        if target.exists():
            if not target.is_file():
                raise BoardwrightError(
                    f"Cannot write {path}: it is a folder or a device. Name a file."
                )
            if not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, "read-only")
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
        with draft.open("rb+") as stream:
            full_sync(stream.fileno())
        _replace_when_free(draft, target)
    sync_folder(target.parent)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def ensure_folder(folder: Path) -> Path:
    refuse_forbidden_name(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(folder, error) from None
    return folder


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """A name in `folder`, which is made if need be, that no file has yet."""
    path, number = ensure_folder(folder) / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def relative(path: Path, folder: Path) -> str:
    """How a file in `folder` names `path`, in a form that every system reads."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()

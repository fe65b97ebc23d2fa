"""Reading text as people save it, and writing files so that none is ever half written."""

import codecs
import errno
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.core.errors import BoardwrightError

MAX_FILE_BYTES = 50_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_GARBLED = re.compile(
    "\ufffd"
    "|[ÂÃ][\xa0-\xbf]|â€"  # UTF-8 in part
    "|[À-ÿ]{4}"  # another alphabet
    "|[£¥¯][A-Za-zÀ-ÿ]|[A-Za-zÀ-ÿ][¹³¼¾¿][A-Za-zÀ-ÿ]"  # Central European letters
)
_FULL = "the disk is full. Free some space, or choose another disk."
_FORBIDDEN = "the file or its folder is read-only. Choose a folder that you may write to."
_WINDOWS_DENIED, _WINDOWS_IN_USE = 5, (32, 33)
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


def encoding_of(start: bytes) -> str:
    """The encoding that the first bytes of a text give away."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[1:2] == start[3:4] == b"\0" and start[:1] != b"\0":
        return "utf-16-le"
    if start[:1] == start[2:3] == b"\0" and start[1:2] != b"\0":
        return "utf-16-be"
    return "utf-8-sig"


def is_file(path: str | os.PathLike[str]) -> bool:
    """`Path.is_file` raises for an over-long name, or a folder that may not be entered."""
    return os.path.isfile(path)  # noqa: PTH113


def real_path(path: Path) -> Path:
    """With links followed. `Path.resolve` raises for a loop of them."""
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if not stat.S_ISDIR(path.stat().st_mode):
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
        raise BoardwrightError(f"Cannot read {path}: {error.strerror}.") from None
    raise BoardwrightError(f"{path} is a folder. Give the name of a file.")


def _as_windows_1252(content: bytes) -> str | None:
    """None if the result shows that the text is in some other encoding, or in a mix of two."""
    if content.startswith(codecs.BOM_UTF8):
        return None
    text = content.decode("cp1252", "replace")
    return None if _GARBLED.search(text) else text


def read_text_and_doubt(path: Path) -> tuple[str, str]:
    """The text, and a remark if its encoding had to be assumed."""
    content, doubt = read_bytes(path), ""
    try:
        text: str | None = content.decode(encoding_of(content[:4]))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        text = "\0" if b"\0" in content else _as_windows_1252(content)
        doubt = (
            f"{path.name}, line {line} is not UTF-8, so the file was read as Windows-1252. If "
            "letters look wrong, open it in a text editor and save it as UTF-8."
        )
    if text is None:
        raise BoardwrightError(
            f"{path}, line {line}: the text is neither UTF-8 nor Windows-1252, and which encoding "
            "it is cannot be told. Open it in a text editor and save it as UTF-8."
        )
    if "\0" in text:
        raise BoardwrightError(f"{path} is not a text file. Check that it is the right file.")
    return text.lstrip("\ufeff"), doubt


def read_text(path: Path) -> str:
    return read_text_and_doubt(path)[0]


def _is_held_open(error: OSError) -> bool:
    """Windows does not replace a file that is open, as a PDF is in its viewer."""
    code = getattr(error, "winerror", None)
    return code in _WINDOWS_IN_USE or (code == _WINDOWS_DENIED and error.filename2 is not None)


def write_failure(path: Path, error: OSError) -> BoardwrightError:
    advice = _WRITE_ADVICE.get(error.errno or 0, f"{error.strerror or error}.")
    if _is_held_open(error):
        advice = "another program has it open. Close it there, or choose another name."
    return BoardwrightError(f"Cannot write {path}: {advice}")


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
    draft = path.parent / f".{path.name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        draft.touch(exist_ok=False)
        yield draft
    except OSError as error:
        raise write_failure(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
        draft.replace(target)
    sync_folder(target.parent)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def ensure_folder(folder: Path) -> Path:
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

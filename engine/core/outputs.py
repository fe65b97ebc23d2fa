"""Writing a command's files without destroying any that could not be made again."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.names import counted, listing
from engine.core.output_records import OutputRecords, digest

_MOST_FAULTS_TOLD = 3


@dataclass(frozen=True)
class Fault:
    """Something that an output does not have as meant. The rest is still written."""

    piece: str
    field: str
    message: str


@dataclass
class Written:
    """What became of the files that were there before, and what the new ones lack."""

    backups: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def lines(self) -> list[str]:
        lines = [f"The file that was there is kept as {backup}." for backup in self.backups]
        if self.removed:
            lines.append(f"Removed {counted(len(self.removed), 'stale picture')}.")
        return lines

    def summary(self) -> str:
        """For a window, where the folder is known and there is little room."""
        told = [fault.message for fault in self.faults[:_MOST_FAULTS_TOLD]]
        if (more := len(self.faults) - _MOST_FAULTS_TOLD) > 0:
            told.append(f"And {counted(more, 'more fault')}.")
        if kept := [path.name for path in self.backups]:
            told.append(f"What was there is kept as {listing(kept, 3)}.")
        return " ".join(told)

    def as_json(self) -> dict[str, object]:
        return {"backups": list(map(str, self.backups)), "removed": list(map(str, self.removed))}


def _identity(path: Path) -> object:
    """The same for all names of one file: through links, `..`, or in another letter case."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else files.real_path(path)


def refuse_used(paths: Iterable[Path], used: Mapping[Path, str]) -> None:
    roles = {_identity(path): role for path, role in used.items()}
    for path in paths:
        if (identity := _identity(path)) and identity in roles:
            raise BoardwrightError(
                f"Cannot write {path}: it is {roles[identity]}, and would be lost. Choose another "
                "name or folder."
            )


def is_own_output(path: Path, origin: str) -> bool:
    with closing(OutputRecords(origin)) as records:
        return records.series_of(path) is not None


@dataclass(frozen=True)
class _Backup:
    path: Path
    digest: bytes
    is_new: bool


def _back_up(path: Path) -> _Backup:
    """As `NAME.bak`, then `NAME.2.bak`. An earlier backup with the same content serves again."""
    real = files.real_path(path) if path.is_symlink() else path
    try:
        content = digest(real)
        for number in count(1):
            backup = real.with_name(
                f"{real.name}.{number}.bak" if number > 1 else f"{real.name}.bak"
            )
            if not os.path.lexists(backup):
                break
            if not backup.is_symlink() and backup.is_file() and digest(backup) == content:
                return _Backup(backup, content, is_new=False)
        with files.replacing(backup) as draft:
            shutil.copyfile(real, draft)
            draft.chmod(real.stat().st_mode & 0o777 | 0o200)  # a private file stays private
    except OSError as error:
        raise files.write_failure(path, error) from None
    return _Backup(backup, content, is_new=True)


def _has_changed(path: Path, before: bytes) -> bool:
    try:
        return digest(path) != before
    except OSError:
        return True


def _remove_stale(
    current: Collection[Path], kept: Iterable[Path], series: set[str], records: OutputRecords
) -> Iterator[Path]:
    keep = set(map(_identity, [*current, *kept]))
    for folder, suffix in {(path.parent, path.suffix) for path in current}:
        for path in sorted(folder.glob(f"*{suffix}")):
            if path.is_symlink() or _identity(path) in keep:
                continue
            if series.intersection(records.series_of(path) or ()):
                with suppress(OSError):
                    path.unlink()
                    yield path


@contextmanager
def safeguard(
    paths: Collection[Path],
    used: Mapping[Path, str],
    *,
    origin: str | None = "",
    series: Mapping[Path, Sequence[str]] | None = None,
    sweep: bool = False,
) -> Iterator[Written]:
    """Write `paths` within this block. The result is complete once the block has ended.

    If any is among the `used` files, each given with its role, nothing is written. Any other file
    that changes is first backed up, unless it is an unchanged output of the same `origin`. With an
    `origin` of None the new files are the user's own work, and so are never taken for outputs.

    `series` names the sets that a file is part of, such as its deck. With `sweep` those sets are
    now complete, and unchanged outputs that are left of them are removed.
    """
    refuse_used(paths, used)
    written, series, backups = Written(), series or {}, dict[Path, _Backup]()
    before, is_done = {path: _identity(path) for path in paths}, False
    with closing(OutputRecords(origin or "")) as records:
        try:
            for path in filter(files.is_file, paths):
                if origin is None or records.series_of(path) is None:
                    backups[path] = _back_up(path)
            yield written
            is_done = True
        finally:
            for path, backup in backups.items():
                if _has_changed(path, backup.digest):
                    written.backups.append(backup.path)
                elif backup.is_new:
                    backup.path.unlink(missing_ok=True)
            for path in paths:
                if origin is not None and (is_done or _identity(path) != before[path]):
                    records.add(path, series.get(path, ()))
        if sweep:
            names = {name for own in series.values() for name in own}
            written.removed += _remove_stale(series, [*paths, *used], names, records)

"""The change since a map's last playtest. A few figures of each are kept in the user's folder."""

import json
import math
import zlib
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from engine.core import files, folders, names
from engine.core.errors import BoardwrightError
from engine.playtest.report import Report

FORMAT = 1
_CLEAR = 0.05


class Summary(NamedTuple):
    games: int
    turns: list[int]
    wins: list[int]
    findings: dict[str, str]
    """Each one's message, by its code and subject."""


def summary_of(report: Report) -> Summary:
    run, findings = report.run, {}
    for finding in report.findings:
        findings[f"{finding.code} {finding.subject}"] = finding.message.split(". ")[0]
    return Summary(len(run.results), [r.turns for r in run.finished], run.wins, findings)


def _path(report: Report) -> Path:
    board = report.run.board
    mark = zlib.crc32(f"{board.game} {board.title}".encode(errors="replace"))
    name = f"{names.file_stem(board.title)}-{mark:08x}-{report.run.players}.json"
    return folders.user_folder() / "playtests" / name


def _read(path: Path, players: int) -> list[Summary]:
    """They are only for comparing, so a damaged file counts as none."""
    with suppress(BoardwrightError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        kept = json.loads(files.read_text(path))
        runs = [
            Summary(
                int(games),
                [int(n) for n in turns],
                [int(n) for n in wins],
                {key: str(message) for key, message in dict(findings).items()},
            )
            for games, turns, wins, findings in kept["runs"]
        ]
        if kept["format"] == FORMAT:
            return [
                run
                for run in runs
                if len(run.wins) == players
                and min(run.wins) >= 0
                and sum(run.wins) == len(run.turns) <= run.games
                and all(0 <= turns < 10**6 for turns in run.turns)
            ]
    return []


def _verdict(is_clear: bool) -> str:
    return "more than chance" if is_clear else "within chance"


def _lengths_differ(old: list[int], new: list[int]) -> bool:
    """Mann and Whitney's test, by its normal approximation."""
    import numpy as np

    ordered = np.sort(old)
    below = (ordered.searchsorted(new, "left") + ordered.searchsorted(new, "right")).sum() / 2
    pairs = len(old) * len(new)
    spread = math.sqrt(pairs * (len(old) + len(new) + 1) / 12)
    return math.erfc(abs(below - pairs / 2) / spread / math.sqrt(2)) < _CLEAR


def _wins_differ(old: list[int], new: list[int]) -> bool:
    """Pearson's test of two rows of counts."""
    from scipy.special import chdtrc

    seats = [(a, b) for a, b in zip(old, new, strict=True) if a + b]
    m, n = sum(old), sum(new)
    squares = sum((a * n - b * m) ** 2 / (a + b) for a, b in seats) / (m * n)
    return len(seats) > 1 and bool(chdtrc(len(seats) - 1, squares) < _CLEAR)


def changes(old: Summary, new: Summary) -> list[str]:
    lines = [f"Finished: {len(old.turns)} of {old.games}, now {len(new.turns)} of {new.games}."]
    if old.turns and new.turns:
        was, now = ("/".join(f"{100 * w / sum(s.wins):.0f}" for w in s.wins) for s in (old, new))
        lines += [
            f"Median turns: {median(old.turns):g}, now {median(new.turns):g} "
            f"({_verdict(_lengths_differ(old.turns, new.turns))}).",
            f"Wins by seat: {was}%, now {now}% ({_verdict(_wins_differ(old.wins, new.wins))}).",
        ]
    for word, these, others in (("No longer found", old, new), ("New", new, old)):
        lines += [
            f"{word}: {it}." for key, it in these.findings.items() if key not in others.findings
        ]
    return lines


def remember(report: Report) -> list[str]:
    """Keeps this run, and tells how it differs from the last one that was not the very same."""
    path, new = _path(report), summary_of(report)
    earlier = [old for old in _read(path, report.run.players) if old != new][-1:]
    with suppress(BoardwrightError):  # a report is not withheld for want of a folder
        files.ensure_folder(path.parent)
        files.write_bytes(path, json.dumps({"format": FORMAT, "runs": [*earlier, new]}).encode())
    return changes(earlier[0], new) if earlier else []

"""What a run shows: the figures that every game has, with the game's own study."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.board.problems import Problem
from engine.core.names import counted, listing
from engine.playtest import significance
from engine.playtest.playtester import Bar, Chart, Playtester, Run, Study
from engine.playtest.runner import playtester_of

NO_FINDINGS = "These games show nothing to change."
_LENGTH_BARS = 12
_TOLERATED_UNFINISHED = 0.01


@dataclass(frozen=True)
class Report:
    run: Run
    study: Study
    findings: list[Problem]
    charts: list[Chart]

    @property
    def median_turns(self) -> float | None:
        """Of the finished games."""
        turns = [result.turns for result in self.run.finished]
        return statistics.median(turns) if turns else None

    @property
    def turns_span(self) -> tuple[int, int] | None:
        return significance.median_span([result.turns for result in self.run.finished])

    @property
    def unfinished(self) -> list[int]:
        """The numbers of those games."""
        return [n for n, result in enumerate(self.run.results, 1) if result.winner is None]

    @property
    def headline(self) -> str:
        run, span = self.run, self.turns_span
        games = f"{counted(len(run.results), 'game')} of {counted(run.players, 'player')}"
        text = f"{games}: {len(run.finished):,} finished"
        text += f", {len(self.unfinished):,} unfinished." if self.unfinished else "."
        if run.finished:
            text += f" The median is {self.median_turns or 0:g} turns each"
            text += f" (95%: {span[0]} to {span[1]})." if span else "."
        return text

    @property
    def seats(self) -> str:
        bars = _seat_chart(self.run).bars
        shares = [f"{b.value:.0f}% ({b.span[0]:.0f}–{b.span[1]:.0f})" for b in bars if b.span]
        return f"Wins by seat: {', '.join(shares)}." if self.run.finished else ""

    def unused(self, limit: int = 12) -> list[str]:
        named = [
            (noun, [f"no. {name}" if name.isdecimal() else name for name in names])
            for noun, names in self.study.unused.items()
        ]
        return [f"{noun} that no game used: {listing(it, limit)}." for noun, it in named if it]

    def as_json(self) -> dict[str, object]:
        run = self.run
        return {
            "games": len(run.results),
            "players": run.players,
            "seed": run.seed,
            "finished": len(run.finished),
            "unfinished": self.unfinished,
            "median_turns": self.median_turns,
            "median_turns_interval": self.turns_span,
            "wins_by_seat": run.wins,
            "win_share_intervals": [
                [round(end, 3) for end in significance.share_span(wins, len(run.finished))]
                for wins in run.wins
            ],
            "findings": [finding.as_json() for finding in self.findings],
            "unused": {noun.lower(): list(names) for noun, names in self.study.unused.items()},
        }


def _odd_seats(run: Run) -> list[int]:
    games, fair, tests = len(run.finished), 1 / run.players, 2 * run.players
    return [
        seat
        for seat, wins in enumerate(run.wins)
        if significance.is_above(wins, games, fair, tests)
        or significance.is_below(wins, games, fair, tests)
    ]


def share_bar(name: str, hits: int, tries: int, stands_out: bool = False) -> Bar:
    low, high = significance.share_span(hits, tries)
    return Bar(name, 100 * hits / max(1, tries), (100 * low, 100 * high), stands_out)


def _seat_chart(run: Run) -> Chart:
    odd, games = _odd_seats(run), len(run.finished)
    bars = [share_bar(f"Seat {s + 1}", wins, games, s in odd) for s, wins in enumerate(run.wins)]
    note = "The line is a fair share. Whiskers are 95% intervals."
    return Chart("Wins by seat", note, "% of wins", bars, 100 / run.players)


def _length_chart(run: Run) -> Chart:
    turns = [result.turns for result in run.finished]
    width = math.ceil((max(turns, default=0) - min(turns, default=0) + 1) / _LENGTH_BARS)
    counts = Counter(length // width for length in turns)
    bars = [
        Bar(f"{n * width}–{(n + 1) * width - 1}" if width > 1 else str(n), counts[n])
        for n in range(min(counts, default=0), max(counts, default=-1) + 1)
    ]
    if left := len(run.results) - len(turns):
        bars.append(Bar("Unfinished", left, stands_out=True))
    return Chart("Length", "Turns that each player had.", "Games", bars)


def _common_findings(run: Run, tester: Playtester) -> Iterator[Problem]:
    games, finished, wins = len(run.results), len(run.finished), run.wins
    if finished == 0 or significance.is_above(games - finished, games, _TOLERATED_UNFINISHED):
        first = next(n for n, result in enumerate(run.results, 1) if result.winner is None)
        yield Problem(
            "games-unfinished",
            "warning",
            f"{games - finished:,} of {counted(games, 'game')} had no winner after "
            f"{tester.most_turns} turns each. Replay game {first} to see why. {tester.to_shorten}",
        )
    long = sum(result.turns > tester.long_game for result in run.finished)
    if significance.is_above(long, finished, 0.5):
        yield Problem(
            "game-long",
            "warning",
            f"{long:,} of {counted(finished, 'finished game')} took over {tester.long_game} turns "
            f"each. {tester.to_shorten}",
        )
    if _odd_seats(run):
        best, worst = wins.index(max(wins)), wins.index(min(wins))
        yield Problem(
            "seats-uneven",
            "warning",
            f"Seat {best + 1} won {wins[best] / finished:.0%} of {counted(finished, 'game')} and "
            f"seat {worst + 1} won {wins[worst] / finished:.0%}, where {1 / run.players:.0%} is "
            f"fair. {tester.to_even_seats}",
        )


def report_on(run: Run) -> Report:
    tester = playtester_of(run.board)
    study = tester.study(run)
    findings = [*_common_findings(run, tester), *study.findings]
    return Report(run, study, findings, [_length_chart(run), _seat_chart(run), *study.charts])

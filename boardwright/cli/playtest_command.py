"""`playtest`."""

import os
from pathlib import Path

import boardwright
from boardwright.cli.common import (
    DONE,
    Commands,
    Options,
    add_command,
    report_written,
    show_progress,
)
from boardwright.cli.map_commands import add_map
from engine.core.errors import BoardwrightError


def add_commands(commands: Commands) -> None:
    about = "let bots play a map, and say what to change"
    parser = add_map(add_command(commands, "playtest", _playtest, about))
    for flag, default, text in (
        ("--games", 40, "how many games to play (40)"),
        ("--players", 4, "bots at each table (4)"),
        ("--seed", 1, "the same seed plays the same games (1)"),
        ("--cores", None, "processes to play in (one for each core)"),
        ("--game", None, "the number of the game to save (1)"),
    ):
        parser.add_argument(flag, type=int, default=default, metavar="N", help=text)
    parser.add_argument("-o", "--output", metavar="OUT.pdf", help="write the report as a PDF")
    parser.add_choice("--paper", ("a4", "letter"), help="for the PDF, if not your locale's")
    parser.add_argument("--save", metavar="GAME", help="save one game, to replay in the companion")


def _refuse_before_the_wait(options: Options) -> None:
    if options.cores is not None and options.cores < 1:
        raise BoardwrightError(f"--cores must be 1 or more, not {options.cores}.")
    if options.game is not None and not options.save:
        raise BoardwrightError("--game picks the game to save. Name a file with --save GAME.")
    if options.game is not None and not 1 <= options.game <= options.games:
        raise BoardwrightError(f"There is no game {options.game} in a run of {options.games}.")
    if options.output and Path(options.output).suffix.lower() != ".pdf":
        raise BoardwrightError(f"{options.output} does not end in .pdf. Name a PDF file.")
    if options.save and os.path.lexists(options.save):
        raise BoardwrightError(
            f"{options.save} exists already, and is never overwritten. Choose another name."
        )
    for path in filter(None, (options.output, options.save)):
        if not Path(path).parent.is_dir():
            raise BoardwrightError(f"Cannot write {path}: there is no such folder. Make it first.")


def _playtest(options: Options) -> int:
    from engine.components.picture_paths import files_used_by
    from engine.core.outputs import Written, refuse_used
    from engine.playtest import comparison, runner
    from engine.playtest.report import NO_FINDINGS, report_on

    board = boardwright.load_map(options.map)
    _refuse_before_the_wait(options)
    if options.output:
        refuse_used([Path(options.output)], files_used_by(board))
    run = runner.run_games(
        board, options.games, options.players, options.seed, show_progress, options.cores
    )
    found = report_on(run)
    changes = comparison.remember(found)
    lines = [found.headline, found.seats, *found.unused()]
    lines += [f"{finding.code}: {finding.message}" for finding in found.findings]
    if not found.findings:
        lines.append(NO_FINDINGS)
    if changes:
        lines += ["Since the last run:", *(f"  {line}" for line in changes)]
    if options.save:
        runner.save_game(run, options.game or 1, Path(options.save))
        lines.append(f"Wrote {options.save}. Open it with `play`, and step through it with Redo.")
    written = Written()
    if options.output:
        from engine.render.pages import locale_paper
        from engine.render.playtest_report import save_report

        written = save_report(found, changes, Path(options.output), options.paper or locale_paper())
        lines.append(f"Wrote {options.output}.")
    report_written(options, found.as_json(), written, *filter(None, lines))
    return DONE

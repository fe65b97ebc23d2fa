"""What all commands share: the parser, exit statuses, output and progress."""

import argparse
import dataclasses
import json
import re
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from engine.core import names

if TYPE_CHECKING:
    from engine.core.outputs import Written

DONE, NO, BAD_INPUT, FAULT = 0, 1, 2, 70
_MOST_FAULTS_SHOWN = 30
_SIGNED_LIST = re.compile(r"-[\d.]+[^\d.]")

Options = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    """Commands and choices match in any letter case, and a near miss gets a suggestion."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Mapping[str, Parser] = {}

    def add_subparsers(self, **settings: Any) -> Commands:  # type: ignore[override]
        commands = super().add_subparsers(**settings)
        self.commands = commands.choices
        return commands

    def add_choice(self, flag: str, choices: Collection[str], **settings: Any) -> None:
        self.add_argument(flag, type=partial(_one_of, choices), choices=choices, **settings)

    def parse(self, words: Sequence[str]) -> Options:
        return self.parse_args(_join_signed_lists(self._match_commands(words)))

    def _match_commands(self, words: Sequence[str]) -> list[str]:
        """The same words, with each command spelt as it is declared."""
        at = next((index for index, word in enumerate(words) if not word.startswith("-")), None)
        if at is None or not self.commands:
            return list(words)
        try:
            name = _one_of(self.commands, words[at])
        except argparse.ArgumentTypeError as error:
            self.error(f"argument COMMAND: {error}")
        return [*words[:at], name, *self.commands[name]._match_commands(words[at + 1 :])]


def _one_of(choices: Collection[str], typed: str) -> str:
    if found := names.find_exactly(typed, choices):
        return found
    raise argparse.ArgumentTypeError(f'there is no "{typed}". {names.hint(typed, choices)}')


def _join_signed_lists(words: Sequence[str]) -> list[str]:
    """argparse takes `--bbox -10,50,2,59` for two options, unless `=` joins them."""
    joined: list[str] = []
    for word in words:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and _SIGNED_LIST.match(word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def add_command(commands: Commands, name: str, run: Callable[[Options], int], about: str) -> Parser:
    parser = commands.add_parser(name, help=about, description=f"{names.sentence(about)}.")
    parser.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object"
    )
    parser.set_defaults(run=run)
    return parser


def without_control_codes(line: str) -> str:
    """A name must not be able to send control codes to a terminal."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in line)


def report(options: Options, data: Mapping[str, object], *lines: str) -> None:
    if options.json:
        print(json.dumps(data))
        return
    for line in lines:
        print(without_control_codes(line))


def report_written(
    options: Options, data: Mapping[str, object], written: "Written", *lines: str
) -> None:
    """As `report`, for a command that has painted or packed. Its faults go to stderr."""
    for fault in written.faults[:_MOST_FAULTS_SHOWN]:
        print(f"boardwright: {without_control_codes(fault.message)}", file=sys.stderr)
    if (more := len(written.faults) - _MOST_FAULTS_SHOWN) > 0:
        print(f"boardwright: and {more:,} more, which --json lists.", file=sys.stderr)
    warnings = [dataclasses.asdict(fault) for fault in written.faults]
    report(options, {**data, "warnings": warnings, **written.as_json()}, *lines, *written.lines())


def columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{done / total:4.0%}", end="\r", file=sys.stderr, flush=True)

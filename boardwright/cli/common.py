"""What all commands share: the parser, exit statuses, output and progress."""

import argparse
import builtins
import dataclasses
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from engine.core import names

if TYPE_CHECKING:
    from engine.render.print.faults import Fault

DONE, NO, BAD_INPUT, FAULT = 0, 1, 2, 70
_MOST_FAULTS_SHOWN = 30

Options = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            known = [str(choice) for choice in action.choices]
            raise argparse.ArgumentError(
                action, f'there is no "{value}". {names.hint(value, known)}'
            )

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        """Commands and choices match in any letter case."""
        if action.choices is not None and arg_strings:
            arg_strings = [arg_strings[0].strip().lower(), *arg_strings[1:]]
        return super()._get_values(action, arg_strings)


def add_command(commands: Commands, name: str, run: Callable[[Options], int], about: str) -> Parser:
    parser = commands.add_parser(name, help=about, description=f"{names.sentence(about)}.")
    parser.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object"
    )
    parser.set_defaults(run=run)
    return parser


def load_qt(map_to_follow: str | None = None, module: str = "engine.render.painter") -> None:
    """And a module that uses it, while a large map is parsed on another core."""
    from engine.formats.mapfile import reading_ahead

    with reading_ahead(map_to_follow or ""):
        import PySide6.QtCore  # noqa: F401

        # Its hook reads the source of each later module, in search of a feature we do not use.
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
        import_module(module)


def harmless(line: str) -> str:
    """A name must not be able to send control codes to a terminal."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in line)


def report(options: Options, data: dict[str, Any], *lines: str) -> None:
    if options.json:
        print(json.dumps(data))
        return
    for line in lines:
        print(harmless(line))


def warn(faults: Sequence["Fault"]) -> list[dict[str, str]]:
    """Tells them on stderr, and returns them for the JSON."""
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        print(f"boardwright: {harmless(fault.message)}", file=sys.stderr)
    if (more := len(faults) - _MOST_FAULTS_SHOWN) > 0:
        print(f"boardwright: and {more:,} more, which --json lists.", file=sys.stderr)
    return [dataclasses.asdict(fault) for fault in faults]


def columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{done / total:4.0%}", end="\r", file=sys.stderr, flush=True)

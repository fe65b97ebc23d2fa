"""The command line. Each command imports what it needs, so those that draw nothing start fast."""

import errno
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from boardwright import __version__, error_log
from boardwright.cli import streams, window_commands
from boardwright.cli.common import BAD_INPUT, FAULT, Parser, without_control_codes
from engine.core import files
from engine.core.errors import BoardwrightError

_COMMAND_MODULES = (
    "window_commands",
    "map_commands",
    "print_commands",
    "game_commands",
    "import_command",
    "playtest_command",
    "trace_command",
    "generate_command",
    "plugin_commands",
)


def build_parser(first_word: str = "") -> Parser:
    """It stops adding commands once it has `first_word`, since the last ones import much."""
    parser = Parser(
        prog="boardwright",
        description="Draw a board, print it at true size, and keep the books of a game. "
        "With no command, opens the home window.",
    )
    parser.add_argument("--version", action="version", version=f"Boardwright {__version__}")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=window_commands.home)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in _COMMAND_MODULES:
        importlib.import_module(f"boardwright.cli.{name}").add_commands(commands)
        if first_word in commands.choices:
            break
    return parser


def script() -> int:
    """The installed command. It ends soon, so looking for garbage would only cost time."""
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # a bundle starts its worker processes through this same entry
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow our small matrices
    gc.disable()
    try:
        status = main()
    except Exception as error:
        status = _report_fault(error)
    gc.freeze()
    return status


def _report_fault(error: Exception) -> int:
    report = error_log.report_of(error)
    cause = without_control_codes(f"{type(error).__name__}: {error}"[:300])
    where = f"the file {error_log.path()}" if error_log.add(report) else f"this:\n{report}"
    print(
        f"boardwright: something went wrong inside Boardwright ({cause}). "
        f"To report it, send {where}",
        file=sys.stderr,
    )
    return FAULT


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    words = sys.argv[1:] if arguments is None else arguments
    if len(words) == 1 and "." in words[0] and files.is_file(words[0]):
        words = ["open", "--", words[0]]
    options = build_parser(*words[:1]).parse(words)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BoardwrightError as error:
        print(f"boardwright: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if streams.is_closed_pipe(error):
            streams.drop_output()
            return 141
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        # Our own files report this themselves, so it is the file that the output was sent to.
        streams.drop_output()
        print("boardwright: Cannot write the output: the disk is full.", file=sys.stderr)
        return BAD_INPUT
    except ImportError as error:
        if "PySide6" not in (error.path or error.name or ""):
            raise
        print(
            f"boardwright: Qt cannot start: {error}. Install the system libraries that the "
            "manual lists under Installing.",
            file=sys.stderr,
        )
        return BAD_INPUT
    return status

"""The commands that open a window, and the one that puts them in the desktop's menu."""

import os
import sys
from functools import partial

from boardwright.cli.common import DONE, Commands, Options, add_command, report
from engine.core.errors import BoardwrightError


def add_commands(commands: Commands) -> None:
    edit = add_command(commands, "edit", partial(_open, "edit"), "open a map in the editor")
    edit.add_argument("target", nargs="?", metavar="MAP", help="a map file, or a bundled map")
    play = add_command(commands, "play", _play, "start a game, or resume one")
    play.add_argument("target", nargs="?", metavar="MAP or GAME")
    play.add_argument(
        "--free", action="store_true", help="open a free position on the map, with no game"
    )
    opening = add_command(
        commands, "open", partial(_open, "open"), "open a map, a game or another program's map"
    )
    opening.add_argument("target", nargs="?", metavar="FILE")
    desktop = add_command(commands, "desktop", _desktop, "add Boardwright to the desktop's menu")
    desktop.add_argument("--remove", action="store_true", help="take it out again")


def _run(mode: str, target: str | None) -> int:
    # With no display Qt would abort the process.
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, screens)):
        raise BoardwrightError(
            'There is no display to open a window on. Run this on a desktop; "boardwright --help" '
            "lists the commands that need none."
        )
    from boardwright.application import run

    return run(mode, target)


def home(options: Options) -> int:
    return _run("home", None)


def _open(mode: str, options: Options) -> int:
    return _run(mode, options.target)


def _desktop(options: Options) -> int:
    from boardwright.desktop import register

    paths = list(map(str, register(options.remove)))
    done = "Removed from" if options.remove else "Added to"
    report(options, {"files": paths}, f"{done} the menu, with maps and games as its files.")
    return DONE


def _play(options: Options) -> int:
    if options.free and options.target is None:
        raise BoardwrightError("A free position needs a map: boardwright play MAP --free")
    return _run("free" if options.free else "play", options.target)

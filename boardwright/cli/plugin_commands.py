"""The commands that games declare for their maps."""

import os
from functools import partial
from pathlib import Path

import boardwright
from boardwright.cli.common import DONE, NO, Commands, Options, add_command, report, show_progress
from boardwright.cli.map_commands import add_map
from engine.core.errors import BoardwrightError
from engine.core.names import shorten
from engine.plugin.game import Command, Game
from engine.plugin.registry import all_games


def add_commands(commands: Commands) -> None:
    for game in all_games():
        for command in game.commands:
            about = f"{command.about} ({game.name})"
            parser = add_map(
                add_command(commands, command.name, partial(_run, game, command), about)
            )
            for argument in command.arguments:
                if not argument.shown:
                    parser.add_argument(argument.name, action="store_true", help=argument.about)
                    continue
                parser.add_argument(
                    argument.name,
                    metavar=argument.shown,
                    help=argument.about,
                    type=argument.read,
                    nargs="+" if argument.many else None,
                )
            if command.writes_map:
                parser.add_argument(
                    "-o", "--output", required=True, metavar="MAP", help="the map file to write"
                )


def refuse_to_replace_other_files(path: str) -> None:
    from engine.formats.mapfile import SUFFIX

    if not path.lower().endswith(SUFFIX) and os.path.lexists(path):
        raise BoardwrightError(f"{path} exists and is not a map. Name a {SUFFIX} file to write.")


def _run(game: Game, command: Command, options: Options) -> int:
    board = boardwright.load_map(options.map)
    if board.game != game.name:
        raise BoardwrightError(
            f'"{command.name}" is for {game.name} maps, and {shorten(board.title)} is a '
            f"{board.game} map."
        )
    if command.writes_map and options.output != options.map:
        refuse_to_replace_other_files(options.output)
    answer = command.run(board, vars(options), show_progress)
    data, lines = dict(answer.data), list(answer.lines)
    if answer.board:
        from engine.formats.map_output import save_edited

        written = save_edited(board, answer.board, Path(options.output), command.name)
        data |= {"path": options.output, **written.as_json()}
        lines += [f"Wrote {options.output}.", *written.lines()]
    report(options, data, *lines)
    return NO if answer.is_no else DONE

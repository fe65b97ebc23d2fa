"""`import`."""

import os
import shlex
from pathlib import Path

import boardwright
from boardwright.cli.common import DONE, Commands, Options, add_command, report, show_progress
from boardwright.cli.map_commands import map_facts
from engine.core.errors import BoardwrightError
from engine.core.names import counted

_MOST_SHOWN = 100


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands, "import", _import, "bring in another program's map, or a spreadsheet"
    )
    parser.add_argument(
        "file", metavar="FILE", help="a .tmx, .tmj, .json, .csv, .tsv, .xlsx or .ods"
    )
    parser.add_argument("--game", help="the rule set for a Tiled map")
    parser.add_argument("--variation", metavar="NAME", help="which of a file's maps to take")
    parser.add_argument(
        "--tile",
        action="append",
        default=[],
        metavar="TILE=TERRAIN",
        help="match a tile of a Tiled map, and remember it",
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="such as windows-1250, if letters come out wrong"
    )
    parser.add_argument("--into", metavar="MAP", help="the map that gets a spreadsheet's rows")
    parser.add_argument(
        "-o", "--output", metavar="OUT.toml", help="where to save it, if not in its own file"
    )
    parser.add_argument("--overwrite", action="store_true", help="let OUT replace another file")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--deck", metavar="NAME", help="the rows are cards of this deck")
    target.add_argument("--places", action="store_true", help="the rows are places")
    parser.add_argument("--sheet", metavar="NAME", help="only this sheet of a workbook")
    parser.add_argument(
        "--add", action="store_true", help="keep the cards or places that the file does not have"
    )


def _command(options: Options) -> str:
    """Only the same file, imported in the same way, refreshes a map."""
    keys = ("game", "variation", "tile", "deck", "places", "sheet", "add")
    return f"import {Path(options.file).name} {[getattr(options, key) for key in keys]}"


def _source_and_output(options: Options) -> tuple[Path, Path]:
    from engine.formats.mapfile import is_bundled, locate
    from engine.formats.tables.importing import read_sheets

    if options.into is None and not (options.output and os.path.lexists(options.output)):
        read_sheets(Path(options.file), encoding=options.encoding)  # it may be no table at all
        ending = f" -o {shlex.quote(options.output)}" if options.output else ""
        raise BoardwrightError(
            "A spreadsheet holds cards or places, not a whole map. Name the map that gets them: "
            f"boardwright import {shlex.quote(options.file)} --into MAP{ending}"
        )
    source = locate(options.into or options.output)
    output = Path(options.output or source)
    if is_bundled(output):
        raise BoardwrightError("A bundled map cannot be changed. Name a copy with -o OUT.toml.")
    if os.path.realpath(output) != os.path.realpath(source):
        _refuse_unfit(output, source, options)
    return source, output


def _refuse_unfit(output: Path, source: Path, options: Options) -> None:
    from engine.core.outputs import is_own_output
    from engine.formats.map_output import origin_of
    from engine.formats.mapfile import SUFFIX

    if output.suffix.lower() != SUFFIX:
        raise BoardwrightError(f"Cannot save a map as {output}. End it in {SUFFIX}.")
    is_refresh = is_own_output(output, origin_of(_command(options), source, output))
    if os.path.lexists(output) and not (options.overwrite or is_refresh):
        raise BoardwrightError(
            f"{output} exists. Choose another name, or add --overwrite, which keeps a backup."
        )


def _import_map(options: Options) -> int:
    from engine.formats.map_output import origin_of, save_output
    from engine.formats.tiled.tilesets import remember

    if options.into or not options.output:
        raise BoardwrightError(
            f"{options.file} becomes a map of its own. Name that with -o MAP.toml alone."
        )
    file, output = Path(options.file), Path(options.output)
    _refuse_unfit(output, file, options)
    tiles = dict(typed.rpartition("=")[::2] for typed in options.tile)
    done = boardwright.import_map(
        options.file,
        game=options.game,
        tiles=tiles,
        variation=options.variation,
        encoding=options.encoding,
    )
    written = save_output(done.board, output, origin_of(_command(options), file, output), file)
    remember(done.matches)
    facts, shown = map_facts(done.board), done.skipped[:_MOST_SHOWN]
    unshown = len(done.skipped) - len(shown)
    size = " and ".join(counted(facts[f"{noun}s"], noun) for noun in ("cell", "place"))
    report(
        options,
        {**facts, "skipped": done.skipped, "remarks": done.remarks, "path": str(output)}
        | written.as_json(),
        *done.remarks,
        *(f"Skipped {line}." for line in shown),
        *([f"And {unshown:,} more, which --json lists."] if unshown else []),
        f"Wrote {output}, with {size}.",
        *written.lines(),
    )
    return DONE


def _import(options: Options) -> int:
    from engine.core.outputs import Written
    from engine.formats.importing import is_importable
    from engine.formats.map_output import save_edited
    from engine.formats.tables.sheet import is_table

    file = Path(options.file)
    if options.into and file.suffix and not is_table(file) and not is_importable(file):
        raise BoardwrightError(f"Cannot import {file}. Give a .csv, .tsv, .xlsx or .ods file.")
    if not is_table(file) and (file.suffix or not options.into):
        return _import_map(options)
    source, output = _source_and_output(options)
    board = boardwright.load_map(source)
    done = boardwright.import_table(
        board,
        file,
        deck=options.deck,
        places=options.places,
        add=options.add,
        sheet=options.sheet,
        encoding=options.encoding,
        progress=show_progress,
    )
    is_needed = done.board is not board or output != source
    written = Written()
    if is_needed:
        written = save_edited(board, done.board, output, _command(options), file)
    told = {"summary": done.summary, "skipped": done.skipped, "remarks": done.remarks}
    report(
        options,
        {**map_facts(done.board), **told, "path": str(output), **written.as_json()},
        *done.summary,
        *done.remarks,
        *(f"Skipped {line}" for line in done.skipped),
        f"Wrote {output}." if is_needed else f"{output} is as it was.",
        *written.lines(),
    )
    return DONE

"""`maps`, `info`, `check`, `export` and `pack`."""

import os
from pathlib import Path
from typing import Any

import boardwright
from boardwright.cli.common import (
    DONE,
    NO,
    Commands,
    Options,
    Parser,
    add_command,
    columns,
    report,
    report_written,
    show_progress,
)
from engine.board import themes
from engine.core.errors import BoardwrightError
from engine.core.names import counted


def add_commands(commands: Commands) -> None:
    add_command(commands, "maps", _maps, "list the bundled maps")
    add_map(add_command(commands, "info", _info, "count what is on a map"))
    check = add_map(
        add_command(commands, "check", _check, "list everything that is wrong with a map")
    )
    pictures = check.add_mutually_exclusive_group()
    for flag, about in (
        ("--allow-pictures", "first allow the pictures that it names outside its folder"),
        ("--copy-pictures", "first copy those beside the map, and save it naming the copies"),
    ):
        pictures.add_argument(flag, action="store_true", help=about)

    export = add_map(
        add_command(
            commands, "export", _export, "write a picture, a spreadsheet, or a .tmx or .json"
        )
    )
    export.add_argument("-o", "--output", required=True, metavar="OUT")
    export.add_argument("--width", type=int, metavar="PX", help="width of a picture in pixels")
    export.add_choice("--what", ("cards", "places"), help="what a spreadsheet holds")
    export.add_argument("--deck", metavar="NAME", help="only this deck")
    export.add_argument("--url", default="", help="where Tabletop Simulator will find the pictures")
    _add_look(export)

    about = "put a map and its pictures into one file, to send to someone"
    pack = add_map(add_command(commands, "pack", _pack, about))
    pack.add_argument("-o", "--output", metavar="OUT.zip", help="if not named after the map")


def add_map(parser: Parser) -> Parser:
    parser.add_argument(
        "map", metavar="MAP", help="a map file, a packed map, or the name of a bundled map"
    )
    return parser


def _add_look(parser: Parser) -> None:
    parser.add_choice("--theme", (themes.OWN, *themes.NAMES), default=themes.OWN)
    parser.add_argument(
        "--no-legend", dest="legend", action="store_false", help="leave out the title and legend"
    )


def _maps(options: Options) -> int:
    from engine.formats.mapfile import bundled_maps

    found = []
    for name, path in bundled_maps().items():
        board = boardwright.load_map(path)
        found.append({"name": name, "game": board.game, "title": board.title, "path": str(path)})
    report(options, {"maps": found}, *columns([[m["name"], m["game"], m["title"]] for m in found]))
    return DONE


def map_facts(board: "boardwright.Map") -> dict[str, Any]:
    width, height = (round(side, 1) for side in board.size)
    return {
        "game": board.game,
        "title": board.title,
        "cells": board.grid.cell_count if board.grid else 0,
        "places": len(board.places),
        "links": len(board.links),
        "cards": len(board.cards),
        "width_mm": width,
        "height_mm": height,
    }


def _info(options: Options) -> int:
    from engine.plugin.registry import game_named

    board = boardwright.load_map(options.map)
    facts = map_facts(board)
    size = f"{facts['width_mm'] / 10:.1f} by {facts['height_mm'] / 10:.1f} cm"
    report(
        options,
        facts,
        f"{board.title} ({game_named(board.game).title}), {size}",
        ", ".join(counted(facts[f"{noun}s"], noun) for noun in ("cell", "place", "link", "card")),
    )
    return DONE


def _allow_pictures(name: str) -> list[Path]:
    from engine.components.picture_access import allow
    from engine.components.picture_paths import blocked_pictures

    allow(paths := list(blocked_pictures(boardwright.load_map(name))))
    return paths


def _copy_pictures(name: str) -> list[Path]:
    from engine.components.picture_moving import copy_beside
    from engine.formats.mapfile import locate, refuse_pack

    refuse_pack(path := locate(name))
    if not os.access(path, os.W_OK):
        raise BoardwrightError(f"{path} is read-only. Use --allow-pictures, or copy the map.")
    board, copies = copy_beside(boardwright.load_map(path), path.absolute().parent)
    if copies:
        boardwright.save_map(board, path)
    return copies


def _check(options: Options) -> int:
    allowed = _allow_pictures(options.map) if options.allow_pictures else []
    copies = _copy_pictures(options.map) if options.copy_pictures else []
    problems = boardwright.check_map(boardwright.load_map(options.map))
    errors = sum(problem.severity == "error" for problem in problems)
    lines = [f"Allowed {path}." for path in allowed] + [f"Copied to {path}." for path in copies]
    lines += [
        f"{p.severity} {p.code}{f' at {list(p.cells[0])}' if p.cells else ''}: {p.message}"
        for p in problems
    ]
    total = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
    data: dict[str, object] = {"problems": [problem.as_json() for problem in problems]}
    if options.allow_pictures or options.copy_pictures:
        data |= {"allowed": list(map(str, allowed)), "copies": list(map(str, copies))}
    report(options, data, *lines, total if problems else "No problems.")
    return NO if errors else DONE


def _export(options: Options) -> int:
    from engine.render.print.faults import left_out_faults

    board = boardwright.load_map(options.map)
    written = boardwright.export_map(
        board,
        options.output,
        width=options.width,
        what=options.what,
        deck=options.deck,
        url=options.url,
        theme=options.theme,
        legend=options.legend,
        progress=show_progress,
    )
    # A picture that is not allowed is named once, whether this kind of file shows it or not.
    told = " ".join(fault.message for fault in written.faults)
    written.faults += [f for path, f in left_out_faults(board).items() if str(path) not in told]
    report_written(options, {"path": options.output}, written, f"Wrote {options.output}.")
    return DONE


def _pack(options: Options) -> int:
    from engine.formats.mapfile import locate
    from engine.formats.pack_writer import write_pack

    board = boardwright.load_map(options.map)
    path = options.output or f"{locate(options.map).stem}.zip"
    packed, written = write_pack(board, Path(path), show_progress)
    done = f"Wrote {path}, with the map and {counted(len(packed) - 1, 'picture')}."
    report_written(options, {"path": path, "files": packed}, written, done)
    return DONE

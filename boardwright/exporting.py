"""Writing a map in the form that a file's name asks for."""

import os
from pathlib import Path

from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written
from engine.core.progress import Progress, no_progress
from engine.formats.tables.sheet import SUFFIXES as TABLE_SUFFIXES


def export_map(
    board: Map,
    path: str | os.PathLike[str],
    *,
    width: int | None = None,
    theme: str = "color",
    legend: bool = True,
    what: str | None = None,
    deck: str | None = None,
    url: str = "",
    progress: Progress = no_progress,
) -> Written:
    """Write a .png, .svg or .toml, Tiled's .tmx, Tabletop Simulator's .json, or a spreadsheet.

    A .zip is the map packed with its pictures.

    `width` is in pixels; an SVG without it is at true size. A spreadsheet holds `what`: the
    `cards` of one `deck` or of all, or the `places`. `url` is where Tabletop Simulator will find
    the pictures.

    A file that the map uses is never replaced. The result lists the `backups` of any others.
    """
    suffix = Path(path).suffix.lower()
    if suffix in TABLE_SUFFIXES:
        from engine.formats.tables.exporting import export_table

        return export_table(board, path, what or "cards", deck)[1]
    if what or deck:
        raise BoardwrightError(
            f"Cannot export {what or 'a deck'} to {path}. End it in .csv or .xlsx."
        )
    if suffix == ".toml":
        from engine.formats.map_output import origin_of, save_output

        source = board.source.path if board.source else None
        # A map that a script has changed is in no other file, so it could not be made again.
        is_copy = source and board.source and board == board.source.board
        origin = origin_of("export", source, Path(path)) if is_copy else None
        return save_output(board, Path(path), origin)
    if suffix == ".zip":
        from engine.formats.pack_writer import write_pack

        return write_pack(board, Path(path), progress)[1]
    if suffix == ".tmx":
        from engine.render.tile_sheet import export_tmx

        return export_tmx(board, Path(path))
    if suffix == ".json":
        from engine.render.print.tabletop import export_tabletop

        return export_tabletop(board, Path(path), theme, legend, url, progress)
    if suffix in (".png", ".svg"):
        from engine.render.pictures import export_picture

        return export_picture(board, path, width, theme, legend, progress)
    endings = "End it in .png, .svg, .toml, .zip, .tmx, .json, .csv or .xlsx."
    advice = 'Use "print" for a PDF.' if suffix == ".pdf" else endings
    raise BoardwrightError(f"Cannot export to {path}. {advice}")

"""`print` and `cards`."""

import re
from pathlib import Path

import boardwright
from boardwright.cli.common import (
    DONE,
    Commands,
    Options,
    Parser,
    add_command,
    report_written,
    show_progress,
)
from boardwright.cli.map_commands import add_map
from engine.components import settings
from engine.core.errors import BoardwrightError
from engine.core.fields import FieldError
from engine.core.names import counted, shorten

_FLAGS = {
    "paper": ("--paper", "the paper, if not the map's or your locale's"),
    "theme": ("--theme", "the look; color is the one that the map names"),
    "join": ("--join", "a board's pages overlap for gluing, or butt together for laminating"),
    "hex_mm": ("--hex-size", "print the board's hexes at this size; tiles keep the map's"),
    "card_size": ("--card-size", "poker, bridge, mini, tarot, square, or such as 60x90"),
    "sides": ("--sides", "fronts only, both sides turned on an edge, or fold-over"),
    "cuts": ("--cuts", "cards share their cuts, or each has its bleed and crop marks"),
    "bleed_mm": ("--bleed", "colour beyond the cut"),
    "safe_mm": ("--safe", "text nearer than this to the cut is reported"),
    "margin_mm": ("--margin", "what the printer cannot reach"),
}


def _add_settings(parser: Parser, *keys: str) -> None:
    """None of them has a default here, since the map's `[print]` table comes next."""
    for field in settings.FIELDS:
        if field.key in keys:
            flag, about = _FLAGS[field.key]
            if field.choices:
                parser.add_choice(flag, field.choices, dest=field.key, help=about)
            elif field.unit:
                parser.add_argument(flag, dest=field.key, type=float, metavar="MM", help=about)
            else:
                parser.add_argument(flag, dest=field.key, help=about)
    parser.add_argument("--only", default="", metavar="1-9,Tax", help="only these cards or pieces")


def add_commands(commands: Commands) -> None:
    printing = add_map(add_command(commands, "print", _print, "write a PDF at true size"))
    printing.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
    whats = ("board", "cards", "tiles", "pieces", "all", "calibration")
    printing.add_choice("--what", whats, default="board")
    _add_settings(printing, *_FLAGS)
    printing.add_argument("--pages", default="", metavar="A1,B2", help="only these pages")
    for flag, key, value, about in (
        ("--no-legend", "legend", False, "leave out the board's title and legend"),
        ("--full-rectangle", "full_rectangle", True, "print the pages of bare sea too"),
        ("--no-optional", "optional", False, "leave money, aids and lists out of the whole game"),
        ("--guides", "guides", True, "print the safe zone, for a proof"),
    ):
        printing.add_argument(flag, dest=key, action="store_const", const=value, help=about)
    printing.add_argument(
        "--shift", metavar="RIGHT,DOWN", help="move backs by so many mm, and remember it"
    )

    cards = add_map(add_command(commands, "cards", _cards, "write cards as PNG pictures"))
    cards.add_argument("-o", "--output", required=True, metavar="FOLDER")
    cards.add_choice(
        "--for",
        ("shop", "tabletop"),
        dest="use",
        default="shop",
        help="one picture a card with bleed at 300 dpi, or sheets for Tabletop Simulator",
    )
    cards.add_choice("--what", whats[1:5], default="cards")
    _add_settings(cards, "theme", "card_size")


def _chosen(options: Options) -> dict[str, object]:
    return {field.key: getattr(options, field.key, None) for field in settings.FIELDS}


def _typed_shift(typed: str) -> tuple[float, float]:
    from engine.components.printer_shift import MOST_MM, checked_shift

    try:
        return checked_shift(
            [float(part) for part in re.split("[,; ]+", typed.replace("−", "-").strip())]
        )
    except (ValueError, FieldError):
        raise BoardwrightError(
            f'"{shorten(typed)}" is not a shift. Give millimetres to the right and down, each '
            f"within {MOST_MM}, such as --shift=-1.5,0."
        ) from None


def _print(options: Options) -> int:
    from engine.components.printer_shift import remember_shift
    from engine.render.pages import PAPER_NAMES, locale_paper
    from engine.render.print.job import PrintJob
    from engine.render.print.paper_sheets import page_count

    board = boardwright.load_map(options.map)
    chosen = settings.settings_of(board, _chosen(options), locale_paper())
    shift = None if options.shift is None else _typed_shift(options.shift)
    if shift and chosen.sides not in settings.TWO_SIDED:
        raise BoardwrightError("A shift is for two sides. Add --sides long-edge or short-edge.")
    job = PrintJob(board, chosen, options.what, options.only, shift=shift)
    sheets = job.sheets_named(options.pages.replace(",", " ").split()) or job.sheets()
    written = job.save(Path(options.output), sheets, show_progress)
    if shift:
        remember_shift(chosen.sides, shift)
    pages = page_count(sheets)
    paper = "" if chosen.paper == "single" else f", on {PAPER_NAMES[chosen.paper]}"
    done = f"Wrote {counted(pages, 'page')} to {options.output}. Print at 100% (actual size)"
    done += f"{paper}."
    report_written(options, {"pages": pages, "path": options.output}, written, done)
    return DONE


def _cards(options: Options) -> int:
    from engine.render.print.images import export_cards
    from engine.render.print.job import GROUPS_OF

    board = boardwright.load_map(options.map)
    outputs, written = export_cards(
        board,
        Path(options.output),
        settings.settings_of(board, _chosen(options)),
        options.use,
        GROUPS_OF[options.what],
        options.only,
        show_progress,
    )
    pictures = [
        {"name": f"{out.name}.png", "columns": out.columns, "rows": out.rows, "cards": out.cards}
        for out in outputs
    ]
    report_written(
        options,
        {"files": pictures, "path": options.output},
        written,
        f"Wrote {counted(len(outputs), 'picture')} to {options.output}.",
        *(
            f"{out.name}.png: width {out.columns}, height {out.rows}, number {out.cards}"
            for out in outputs
            if out.columns > 1
        ),
    )
    return DONE

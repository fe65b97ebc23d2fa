"""`generate`."""

from pathlib import Path

import boardwright
from boardwright.cli.common import DONE, Commands, Options, add_command, report, show_progress
from boardwright.cli.map_commands import map_facts
from boardwright.cli.plugin_commands import refuse_to_replace_other_files
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.core.names import counted, shorten
from engine.generate.invented.recipe import ANY, CHOICES, LAYERS, World, sketch_of
from engine.generate.request import SEED, SIZE, Request, generate_map


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "generate", _generate, "make a map of a real or invented land")
    parser.add_argument("--game", required=True, metavar="GAME", help="whose rules it is for")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument(
        "--region", metavar="NAME", help='such as Peru, Sicily, "Georgia, USA" or "Spain+Portugal"'
    )
    where.add_argument("--bbox", metavar="W,S,E,N", help="degrees; west and south are negative")
    where.add_argument("--invent", action="store_true", help="a world that does not exist")
    parser.add_argument("-o", "--output", required=True, metavar="MAP", help="the file to write")
    parser.add_argument(
        "--seed", type=int, default=SEED.default, metavar="N", help="another gives another draft"
    )
    parser.add_argument(
        "--size", type=float, default=SIZE.default, metavar="N", help="its area, in usual boards"
    )
    parser.add_argument("--cities", type=int, metavar="N", help="by default as many as suit it")
    parser.add_argument("--title", default="", help="by default the region's name")
    invented = parser.add_argument_group("with --invent")
    for choice in CHOICES:
        invented.add_argument(f"--{choice.key}", metavar="WORD", help=", ".join(choice.choices))
    invented.add_argument("--sketch", metavar="MAP", help="keep the land and mountains of this map")
    invented.add_argument(
        "--roll",
        action="append",
        metavar="LAYER[=N]",
        help=f"roll one layer again, for the Nth time: {', '.join(LAYERS)}",
    )


def _roll(text: str) -> tuple[str, int]:
    layer, has_count, count = text.partition("=")
    try:
        return layer, int(count) if has_count else 1
    except ValueError:
        raise BoardwrightError(
            f'"{shorten(text)}" is not a roll. Give a layer and perhaps a number, such as names=2.'
        ) from None


def _world(options: Options, sketched: Map | None) -> World | None:
    keys = [choice.key for choice in CHOICES]
    if not options.invent:
        if given := [key for key in (*keys, "sketch", "roll") if getattr(options, key) is not None]:
            raise BoardwrightError(f"--{given[0]} is for an invented world. Use it with --invent.")
        return None
    shape, climate, names = (getattr(options, key) or ANY for key in keys)
    rolls = dict(map(_roll, options.roll or ()))
    return World(shape, climate, names, rolls, sketch_of(sketched) if sketched else None)


def _generate(options: Options) -> int:
    from engine.formats.map_output import save_output

    refuse_to_replace_other_files(options.output)
    sketched = boardwright.load_map(options.sketch) if options.sketch else None
    request = Request(
        options.game,
        options.region or "",
        options.bbox or "",
        options.seed,
        options.size,
        options.cities,
        options.title,
        _world(options, sketched),
    )
    board = generate_map(request, show_progress)
    read = [sketched.source.path] if sketched and sketched.source and sketched.source.path else []
    written = save_output(board, Path(options.output), "generate", *read)
    facts = map_facts(board)
    counts = (
        counted(facts[f"{n}s"], n) for n in ("cell", "place", "link", "card") if facts[f"{n}s"]
    )
    report(
        options,
        {**facts, "seed": options.seed, "path": options.output, **written.as_json()},
        f"{board.title}, {facts['width_mm'] / 10:.0f} by {facts['height_mm'] / 10:.0f} cm: "
        f"{', '.join(counts)}.",
        f"Wrote {options.output}.",
        *written.lines(),
    )
    return DONE

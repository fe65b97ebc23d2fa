"""`generate`."""

from pathlib import Path

from boardwright.cli.common import DONE, Commands, Options, add_command, report, show_progress
from boardwright.cli.map_commands import map_facts
from boardwright.cli.plugin_commands import refuse_to_replace_other_files
from engine.core.names import counted
from engine.generate.request import SEED, SIZE, Request, generate_map


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "generate", _generate, "make a map of a real region")
    parser.add_argument("--game", required=True, metavar="GAME", help="whose rules it is for")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument(
        "--region", metavar="NAME", help='such as Peru, Sicily, "Georgia, USA" or "Spain+Portugal"'
    )
    where.add_argument("--bbox", metavar="W,S,E,N", help="degrees; west and south are negative")
    parser.add_argument("-o", "--output", required=True, metavar="MAP", help="the file to write")
    parser.add_argument(
        "--seed", type=int, default=SEED.default, metavar="N", help="another gives another draft"
    )
    parser.add_argument(
        "--size", type=float, default=SIZE.default, metavar="N", help="its area, in usual boards"
    )
    parser.add_argument("--cities", type=int, metavar="N", help="by default as many as suit it")
    parser.add_argument("--title", default="", help="by default the region's name")


def _generate(options: Options) -> int:
    from engine.formats.map_output import save_output

    refuse_to_replace_other_files(options.output)
    request = Request(
        options.game,
        options.region or "",
        options.bbox or "",
        options.seed,
        options.size,
        options.cities,
        options.title,
    )
    board = generate_map(request, show_progress)
    written = save_output(board, Path(options.output), "generate")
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

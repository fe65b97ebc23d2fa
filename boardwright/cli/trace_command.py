"""`trace`."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from boardwright.cli.common import DONE, Commands, Options, add_command, report, show_progress
from boardwright.cli.map_commands import map_facts
from boardwright.cli.plugin_commands import refuse_to_replace_other_files
from engine.board.grid import NO_CELL, NOT_LAND
from engine.board.hexes import Cell
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.names import counted, shorten

if TYPE_CHECKING:
    from engine.photo.straighten import Straightened

_NUMBER = r"\s*(-?\d{1,9}(?:\.\d*)?)\s*"


class _Example(NamedTuple):
    terrain: str
    pixel: complex

    def __str__(self) -> str:
        return f"{shorten(self.terrain)}={self.pixel.real:g},{self.pixel.imag:g}"


def _example(typed: str) -> _Example:
    if found := re.fullmatch(f"([^=]+)={_NUMBER},{_NUMBER}", typed):
        return _Example(found[1].strip(), complex(float(found[2]), float(found[3])))
    raise argparse.ArgumentTypeError(
        f'"{shorten(typed)}" is not a terrain and a pixel, as in mountain=1520,830.'
    )


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "trace", _trace, "read a board's terrain from a photo")
    parser.add_argument("photo", metavar="PHOTO", help="a JPEG or PNG of the whole board")
    parser.add_argument("-o", "--output", required=True, metavar="MAP", help="the file to write")
    parser.add_argument(
        "--example",
        required=True,
        action="append",
        type=_example,
        metavar="TERRAIN=X,Y",
        help="a pixel of a terrain, from the top left; give two or three of each, and of sea",
    )
    parser.add_argument("--title", default="", help="by default the name of the map's file")


def _letter(example: _Example, letters: dict[str, str]) -> str:
    if example.terrain in letters.values():
        return example.terrain
    if name := names.find(example.terrain, letters):
        return letters[name]
    advice = names.hint(example.terrain, letters)
    raise BoardwrightError(f'There is no terrain "{shorten(example.terrain)}". {advice}')


def _by_cell(flat: "Straightened", given: dict[_Example, str]) -> dict[Cell, _Example]:
    found: dict[Cell, _Example] = {}
    for cell, (example, letter) in zip(flat.cells, given.items(), strict=True):
        if flat.grid.holds(cell) and given[found.setdefault(cell, example)] != letter:
            raise BoardwrightError(
                f"The examples {found[cell]} and {example} are on one milepost. Leave one out."
            )
        if not flat.grid.holds(cell) and letter not in NOT_LAND:
            raise BoardwrightError(f"The example {example} is far from any milepost. Check it.")
    return found


def _trace(options: Options) -> int:
    from engine.core.outputs import safeguard
    from engine.editing.edits import checked_name
    from engine.formats.map_output import origin_of
    from engine.formats.mapfile import refuse_pack, save_map
    from engine.photo import work
    from engine.photo.patches import measure
    from engine.photo.straighten import straighten
    from engine.photo.terrain import read_terrain
    from engine.render.photos import jpeg_of, read_photo

    source, output, game = Path(options.photo), Path(options.output), work.photographed_game()
    refuse_to_replace_other_files(options.output)
    refuse_pack(output)
    title = checked_name(options.title or output.stem or "Untitled")
    letters = {each.name.lower(): each.letter for each in game.terrains} | {"none": NO_CELL}
    given = {example: _letter(example, letters) for example in options.example}
    if all(letter in NOT_LAND for letter in given.values()):
        raise BoardwrightError("Give an example of a milepost too, as in --example clear=1520,830.")
    photo, times = read_photo(source)
    height, width = (round(side * times) for side in photo.shape[:2])
    for example in given:
        if not (0 <= example.pixel.real <= width and 0 <= example.pixel.imag <= height):
            raise BoardwrightError(
                f"The example {example} is outside the photo, which is {width:,} by {height:,} "
                "pixels when upright. Count from its top left."
            )
    flat = straighten(photo, [example.pixel / times for example in given], show_progress)
    by_cell = _by_cell(flat, given)
    examples = {cell: given[example] for cell, example in by_cell.items()}
    reading = read_terrain(measure(flat.grid, flat.picture), examples, game.terrains[0].letter)
    picture = output.parent / f"{output.stem}-straightened.jpg"
    board = work.with_reading(
        work.new_map(title, flat.grid, picture), examples, None, reading.terrain
    )
    origin = origin_of("trace", source, output)
    with safeguard([output, picture], {source: "the photo"}, origin=origin) as written:
        files.write_bytes(picture, jpeg_of(flat.picture))
        save_map(board, output)
    called = {letter: name for name, letter in letters.items()}
    odd = [
        f"The example {by_cell[cell]} looks like those of {called[letter]}. Check it."
        for cell, letter in reading.disagreeing.items()
    ]
    mileposts = sum(letter not in NOT_LAND for letter in reading.terrain.values())
    found = {"mileposts": mileposts, "doubtful": reading.doubtful, "disagreeing": odd}
    report(
        options,
        {**map_facts(board), **found, "path": options.output, **written.as_json()},
        f"Read {counted(mileposts, 'milepost')}, with {len(reading.doubtful):,} in doubt.",
        *odd,
        f"Wrote {options.output} and {picture}. Open the map in the editor to review it, and to "
        "add cities, rivers and cards.",
        *written.lines(),
    )
    return DONE

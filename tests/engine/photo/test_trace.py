import struct
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import boardwright
from benchmarks.camera import STYLES, Camera, Shot, examples_of, invented_board, mistakes
from engine.games.crayon import photo as entering
from engine.games.crayon.cards import DEMANDS
from engine.photo import work
from engine.render.photos import jpeg_of

NAMES = {".": "clear", "m": "Mountain", "a": "alpine", "~": "sea"}
PLAIN = Shot(tilt=5, width=640, blur=0.7)


@cache
def shoot(layout, style, shot):
    board = invented_board(22, 17, layout, seed=3)
    camera = Camera(board, shot)
    return board, camera, camera.photo(STYLES[style], board)


def options(board, camera, examples=None):
    for cell, letter in (examples or examples_of(board)).items():
        at = camera.pixel(board.grid.centre(cell))
        yield f"--example={NAMES[letter]}={at.real:.0f},{at.imag:.0f}"


def trace(cli, content, *more):
    Path("photo.jpg").write_bytes(content)
    return cli("trace", "photo.jpg", "-o", "map.toml", "--json", *more)


@pytest.mark.parametrize(
    ("layout", "style", "shot"),
    [
        ("pointy", "classic", Shot(tilt=35, turn=28, fold=12, glare=0.6, width=900)),
        ("flat", "rings", Shot(tilt=10, turn=-10, width=700)),
        ("flat", "night", Shot(tilt=10, turn=95, width=900)),
    ],
)
def test_a_photo_gives_the_boards_terrain_upright(cli, qapp, layout, style, shot):
    board, camera, photo = shoot(layout, style, shot)
    status, told, _ = trace(cli, jpeg_of(photo), *options(board, camera))
    read = boardwright.load_map("map.toml")
    wrong, count = mistakes(board.grid, read.grid)
    assert (status, told["game"], read.grid.layout) == (0, "crayon", layout)
    assert "-" not in "".join(read.grid.rows)  # beyond the photo's edge it would print as land
    assert len(wrong) <= 0.02 * count
    assert told["cells"] == read.grid.cell_count and len(told["doubtful"]) < 0.15 * count
    assert cli("check", "map.toml", "--json")[1]["problems"] == []


def test_a_turned_jpeg_is_upright_and_a_wrong_example_is_named_and_does_no_harm(cli, qapp):
    board, camera, photo = shoot("pointy", "classic", PLAIN)
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    stored = jpeg_of(np.rot90(photo))
    turned = stored[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + stored[2:]
    examples = examples_of(board, 4)
    examples[next(cell for cell, letter in examples.items() if letter == "m")] = "."
    _, told, _ = trace(cli, turned, *options(board, camera, examples))
    assert len(told["disagreeing"]) == 1 and "those of mountain" in told["disagreeing"][0]
    assert len(mistakes(board.grid, boardwright.load_map("map.toml").grid)[0]) <= 4
    assert trace(cli, turned, *options(board, camera, examples))[1]["backups"] == []


def huge():
    content = jpeg_of(np.zeros((16, 16, 3), np.uint8))
    at = content.index(b"\xff\xc0") + 5
    return content[:at] + struct.pack(">HH", 10_000, 10_001) + content[at + 4 :]


def plain(shot=PLAIN):
    return jpeg_of(shoot("pointy", "classic", shot)[2])


def noise():
    return jpeg_of(np.random.default_rng(0).integers(0, 255, (400, 500, 3), np.uint8))


@pytest.mark.parametrize(
    ("content", "example", "cause"),
    [
        (lambda: plain(Shot(width=240, blur=0.5)), "clear=9,9", "too small"),
        (lambda: plain(Shot(width=640, blur=5)), "clear=9,9", "too blurred"),
        (noise, "clear=9,9", "no lattice"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "clear=9,9", "HEIC photo"),
        (huge, "clear=9,9", "100 megapixels"),
        (lambda: plain()[:9000], "clear=9,9", "damaged"),
        (bytes, "clear=9,9", "cannot be read"),
        (plain, "clear=700,9", "outside the photo"),
        (plain, "montain=9,9", 'Did you mean "mountain"'),
        (plain, "sea=9,9", "example of a milepost"),
        (plain, "clear", "a terrain and a pixel"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, qapp, content, example, cause):
    status, _, error = trace(cli, content(), "--example", example)
    assert status == 2 and cause in error
    assert not list(Path().glob("map*"))


def test_a_new_example_leaves_what_was_reviewed_or_painted():
    board = invented_board(8, 8, "pointy")
    grid = board.grid.painted(board.grid.cells(), ".")
    board = work.with_answer(work.new_map("A", grid, Path("a.jpg")), (1, 1), ".")
    board = board.with_grid(grid.painted([(2, 2)], "s"))
    before, after = dict.fromkeys(grid.cells(), "."), dict.fromkeys(grid.cells(), "m")
    board = work.with_reading(board, {(4, 4): "m"}, before, after)
    assert [board.grid.terrain((n, n)) for n in range(5)] == list("m.smm")
    assert work.noted(board, work.EXAMPLES) == {(4, 4): "m"}


def test_only_a_mistyped_payoff_is_a_likely_slip():
    board = boardwright.load_map("anatolia")
    assert entering.likely_slips(board) == []
    first, *others = DEMANDS.of(board.cards[0].fields)
    typed = [{**first, "pay": first["pay"] + 40}, *others]
    (slip,) = entering.likely_slips(
        entering.with_card(board, board.cards[0].fields["number"], typed)
    )
    assert slip.card.id == board.cards[0].id and abs(slip.expected - first["pay"]) <= 5

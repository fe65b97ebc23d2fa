import base64
import gzip
import json
import random
import re
import shutil
import struct
import subprocess
import zlib
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from boardwright import BoardwrightError, export_map, import_map, load_map, save_map
from engine.core.folders import user_folder
from engine.formats.tiled.layers import zstd
from engine.render.theme import usual_theme
from tests.helpers import FIXTURES, TWO_RIVERS, pixels, read, run, written

TILES = """<tileset firstgid="1" name="set" tilewidth="14" tileheight="12">
<tile id="0" type="Water"/><tile id="1" class="high_mountains"/>
<tile id="2"><properties><property name="Terrain" value="f"/></properties></tile></tileset>"""


def tmx(layers, tiles=TILES, **attributes):
    top = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 14, "tileheight": 12}
    top |= {"hexsidelength": 6, **attributes}
    heading = " ".join(f'{key}="{value}"' for key, value in top.items())
    Path("a.tmx").write_text(f"<map {heading}>{tiles}{layers}</map>")
    return "a.tmx"


def csv(*numbers, more=""):
    return (
        f'<layer name="L" {more}><data encoding="csv">{",".join(map(str, numbers))}</data></layer>'
    )


def packed(numbers, compression):
    squeeze = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
    content = numbers if isinstance(numbers, bytes) else struct.pack(f"<{len(numbers)}I", *numbers)
    data = base64.b64encode(squeeze[compression](content)).decode()
    return f'<layer><data encoding="base64" compression="{compression}">\n {data}\n</data></layer>'


FLAGGED = [1, 2 | 1 << 31, 3 | 1 << 30, 0, 1 | 1 << 29, 2 | 1 << 28]
AS_ELEMENTS = "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in FLAGGED)


@pytest.mark.parametrize(
    "layer",
    [
        csv(*FLAGGED),
        *(packed(FLAGGED, compression) for compression in ("", "zlib", "gzip", "zstd")),
        f"<layer><data>{AS_ELEMENTS}</data></layer>",
    ],
)
def test_every_encoding_and_flag_bit_gives_the_tiles_terrain(layer):
    done = import_map(tmx(layer))
    assert done.board.grid.rows == ("~mf", "-~m")
    assert done.skipped == ["the flipping and turning of 4 tiles"]


def tiled_centre(x, y, axis, index, width, height, side):
    """As Tiled 1.8 draws it."""
    width, height = width & ~1, height & ~1
    is_shifted = ((x if axis == "x" else y) & 1) != (index == "even")
    if axis == "x":
        return x * ((width - side) // 2 + side) + width / 2, (y + 0.5 + is_shifted / 2) * height
    return (x + 0.5 + is_shifted / 2) * width, y * ((height - side) // 2 + side) + height / 2


@pytest.mark.parametrize(
    ("axis", "index", "start"), [*product("xy", ("odd", "even"), (None, -17, -16))]
)
def test_cells_keep_their_neighbours_and_objects_do_not_drift(axis, index, start):
    size, first = 40, start or 0
    cells = [(first + x, first + y) for y in range(size) for x in range(size)]
    marked = [c for c in cells if {c[0] - first, c[1] - first} <= {0, 1, size - 2, size - 1}]
    numbers = ",".join("2" if cell in marked else "1" for cell in cells)
    chunk = f'<chunk x="{start}" y="{start}" width="{size}" height="{size}">{numbers}</chunk>'
    spots = {cell: tiled_centre(*cell, axis, index, 31, 31, 15) for cell in marked}
    places = "".join(
        f'<object name="{cell}" type="small" x="{x}" y="{y}"><point/></object>'
        for cell, (x, y) in spots.items()
    )
    layers = f'<layer><data encoding="csv">{chunk if start else numbers}</data></layer>'
    layers += f"<objectgroup>{places}</objectgroup>"
    shape = {"width": size, "height": size, "tilewidth": 31, "tileheight": 31, "hexsidelength": 15}
    board = import_map(
        tmx(layers, staggeraxis=axis, staggerindex=index, infinite=int(bool(start)), **shape)
    ).board
    assert board.grid.cell_count == size * size and board.grid.flat == (axis == "x")
    at = {cell: board.place(str(cell)).at for cell in marked}
    assert {board.grid.terrain(cell) for cell in at.values()} == {"m"}
    for one, other in product(marked, marked):
        touch = 0 < abs(complex(*spots[one]) - complex(*spots[other])) < 31
        assert board.grid.are_neighbours(at[one], at[other]) == touch


def test_unmatched_tiles_are_clear_and_listed_until_a_match_is_remembered():
    tmx(csv(1, 7, 7, 0, 9, 1))
    first = json.loads(run("import", "a.tmx", "-o", "a.toml", "--json").stdout)
    assert first["cells"] == 5 and len(first["skipped"]) == 1 and '"set 6"' in first["skipped"][0]
    assert load_map("a.toml").grid.rows == ("~..", "-.~")
    refused = run("import", "a.tmx", "-o", "a.toml", "--tile", "set 6=alpine")
    assert refused.returncode == 2 and "--overwrite" in refused.stderr
    assert run("import", "a.tmx", "-o", "b.toml", "--tile", "SET 6=alpine").returncode == 0
    assert import_map("a.tmx").board.grid.rows == ("~aa", "-.~")
    with pytest.raises(BoardwrightError, match='Did you mean "Alpine"'):
        import_map("a.tmx", tiles={"set 6": "alpin"})


def test_saved_matches_keep_opening():
    user_folder().mkdir()
    shutil.copy(FIXTURES / "format-1-tiles.toml", user_folder() / "tiles.toml")
    assert import_map(tmx(csv(4, 5, 6, 1, 1, 1))).board.grid.rows[0] == "a--"


def test_layers_stack_and_what_is_lost_is_listed():
    layers = (
        csv(1, 1, 1, 1, 1, 0)
        + f'<group>{csv(2, 9, 0, 0, 0, 0)}</group><group visible="0">{csv(*[3] * 6)}</group>'
    )
    layers += '<imagelayer name="Scan"/><objectgroup><object name="Spawn" x="5" y="5"/>'
    layers += '<object type="small" name="Far" x="9999"/></objectgroup>'
    done = import_map(tmx(layers + '<properties><property name="music" value="x"/></properties>'))
    assert done.board.grid.rows == ("m~~", "~~-")
    for word in (
        "hidden layer",
        "music",
        '"set 8"',
        "1 cell that a higher",
        "Scan",
        "Spawn",
        "off the board",
    ):
        assert sum(word in line for line in done.skipped) == 1, word


def test_a_layers_offset_and_properties_are_listed_if_the_layer_is_read():
    def layer(attributes):
        own = '<properties><property name="wind" value="3"/></properties>'
        return (
            f'<layer {attributes} offsetx="4">{own}<data encoding="csv">1,1,1,1,1,1</data></layer>'
        )

    assert import_map(tmx(layer('name="A"') + layer('name="B" visible="0"'))).skipped == [
        'the offset in pixels of the layer "A"',
        'properties of the layer "A": wind',
        'the hidden layer "B"',
    ]


def test_json_with_outside_tilesets_and_a_template():
    Path("sets").mkdir()
    Path("sets/one.tsx").write_text(TILES)
    Path("sets/two.tsj").write_text(
        json.dumps({"name": "two", "tiles": [{"id": 0, "image": "Desert.png"}]})
    )
    Path("town.tx").write_text(
        '<template><object type="medium" width="4" height="4"><properties>'
        '<property name="loads" value="Coal, Oil"/></properties></object></template>'
    )
    names = enumerate(("sets/one.tsx", "sets/two.tsj", "gone.tsx"))
    top = {"orientation": "hexagonal", "width": 3, "height": 1, "tilewidth": 14, "tileheight": 12}
    top["tilesets"] = [{"firstgid": 1 + 10 * n, "source": name} for n, name in names]
    top["layers"] = [
        {"type": "tilelayer", "data": [2, 11, 21]},
        {
            "type": "objectgroup",
            "offsetx": 14,
            "objects": [{"template": "town.tx", "name": "Ald", "x": 5, "y": 4}],
        },
    ]
    Path("a.json").write_text(json.dumps(top), "utf-16")
    done = import_map("a.json")
    (place,) = done.board.places
    assert done.board.grid.rows == ("md.",) and "gone.tsx" in done.skipped[0]
    assert (place.kind, place.at, place.fields) == ("medium", (1, 0), {"loads": ["Coal", "Oil"]})


@pytest.mark.parametrize(
    "name", ["wend-isles", "switzerland", "saxony", FIXTURES / "format-1.toml"]
)
def test_our_export_comes_back_byte_for_byte(name):
    save_map(load_map(name), "first.toml")
    export_map(load_map("first.toml"), "a.tmx")
    done = import_map("a.tmx")
    save_map(done.board, "second.toml")
    assert Path("second.toml").read_bytes() == Path("first.toml").read_bytes() and not done.skipped


def edited(change):
    tree = ElementTree.parse("a.tmx")
    change(tree.getroot())
    tree.write("a.tmx", "utf-8")
    return import_map("a.tmx")


@pytest.mark.parametrize("name", ["wend-isles", "switzerland", "saxony"])
def test_the_objects_alone_hold_the_board(name):
    board = load_map(name)
    export_map(board, "a.tmx")
    done = edited(lambda root: root[0].remove(root[0].find("*[@name='boardwright']")))
    after = done.board
    assert (after.grid, after.places, after.hexes, done.skipped) == (
        board.grid,
        board.places,
        board.hexes,
        [],
    )
    assert [(c.kind, c.name, set(c.edges)) for c in after.edges] == [
        (c.kind, c.name, set(c.edges)) for c in board.edges
    ]
    assert [(z.name, z.cell_set, z.fields) for z in after.zones] == [
        (z.name, z.cell_set, z.fields) for z in board.zones
    ]
    for old, new in zip((*board.links, *board.labels), (*after.links, *after.labels), strict=True):
        assert getattr(old, "ends", 0) == getattr(new, "ends", 0) and old.fields == new.fields
        assert getattr(new, "xy", 0) == pytest.approx(getattr(old, "xy", 0), abs=0.02)


def test_an_edit_in_tiled_is_a_small_change_to_the_file():
    export_map(read(TWO_RIVERS), "a.tmx")

    def move(root):
        place = root.find(".//object[@name='Aldport']")
        place.set("x", str(float(place.get("x")) - 56))

    before, after = TWO_RIVERS.splitlines(), written(edited(move).board).splitlines()
    column, row = read(TWO_RIVERS).place("Aldport").at
    assert [new for old, new in zip(before, after, strict=True) if old != new] == [
        f"at = [{column - 1}, {row}]"
    ]


def test_users_text_survives_xml():
    board = read(TWO_RIVERS.replace("Aldport", '<i>Rock & \\"Roll\\" 東京\\u0007'))
    export_map(board, "a.tmx")
    assert import_map("a.tmx").board == board


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("layout", ["pointy", "flat"])
def test_tiled_draws_each_cell_where_we_say(layout):
    board = read(
        f'format=1\ntitle="t"\ngame="crayon"\n[grid]\nlayout="{layout}"\nterrain="""\n~.~.\n..~-\n.~.~\n"""'
    )
    export_map(board, "a.tmx")
    subprocess.run(["tmxrasterizer", "a.tmx", "a.png"], check=True, capture_output=True)
    image, (across, down) = pixels("a.png").astype(int), (16, 28) if layout == "flat" else (28, 16)
    for cell in board.grid.cells():
        x, y = board.grid.node(cell)
        is_blue = (
            abs(image[y * down + 12, x * across] - usual_theme().color("sea").getRgb()[:3]).max()
            < 4
        )
        assert is_blue == (board.grid.terrain(cell) == "~")


FAR = '<chunk x="{0}" y="{0}" width="1" height="1">1</chunk>'


@pytest.mark.parametrize(
    ("layers", "attributes", "says"),
    [
        (csv(1), {"orientation": "isometric"}, "isometric, not hexagonal"),
        (csv(1), {"width": 2000, "height": 2000}, "past the limit of 1,000,000 cells"),
        (csv(1, 1), {}, "2 tiles in place of 3 by 2"),
        (csv(*"11111x"), {}, "not a tile's number"),
        (csv(*[0] * 6), {}, "no cell of it has a tile"),
        (csv(*[1] * 6), {"tilewidth": 0}, "0 by 12 pixels"),
        (csv(*[1] * 6), {"staggeraxis": "z"}, "staggeraxis must be"),
        *((packed(bytes(10**7), how), {}, "unpacks to more") for how in ("zlib", "gzip", "zstd")),
        (packed([1], "zlib") * 21, {"width": 1000, "height": 1000}, "layers together"),
        (
            f'<layer><data encoding="csv">{FAR.format(0)}{FAR.format(5000)}</data></layer>',
            {"infinite": 1},
            "past the limit",
        ),
        ("<layer>", {}, "not valid XML"),
        ("<!ENTITY a 'b'>", {}, "entities"),
    ],
    ids=range(14),
)
def test_a_bad_map_is_refused_with_its_cause(layers, attributes, says):
    with pytest.raises(BoardwrightError, match=f"a.tmx: .*{says}"):
        import_map(tmx(layers, **attributes))


def test_a_refused_import_writes_nothing_and_a_gridless_map_is_not_exported():
    Path("a.json").write_text('{"hello": 1}')
    done = run("import", "a.json", "-o", "a.toml")
    assert done.returncode == 2 and "not a Tiled map" in done.stderr and not Path("a.toml").exists()
    with pytest.raises(BoardwrightError, match="has no hexes"):
        export_map(read('format=1\ntitle="t"\ngame="travel"'), "a.tmx")


def test_mangled_files_give_a_map_that_saves_or_a_clear_error():
    export_map(load_map(FIXTURES / "format-1.toml"), "a.tmx")
    whole, chance, outcomes = Path("a.tmx").read_text(), random.Random(1), set()
    values = [*re.finditer('(?<==")[^"]*', whole)]
    for _ in range(150):
        text = whole
        for at in sorted(chance.sample(values, 3), key=lambda found: -found.start()):
            junk = chance.choice(
                ["", "-1", "nan", "1e99", "x", "[[", "7.5", "zone", "hex", "int", "99999"]
            )
            text = text[: at.start()] + junk + text[at.end() :]
        Path("b.tmx").write_text(text)
        try:
            board = import_map("b.tmx").board
        except BoardwrightError:
            outcomes.add("refused")
        else:
            outcomes.add(read(written(board)).game)
    assert outcomes == {"refused", "crayon"}


def test_json_of_the_wrong_types_gives_a_map_or_a_clear_error():
    line = {"type": "river", "polyline": [{"x": 0, "y": 0}, {"x": 30, "y": 9}]}
    town = {"type": "small", "name": "A", "gid": 1, "properties": [{"name": "k", "value": 1}]}
    top = {"orientation": "hexagonal", "width": 3, "height": 1, "tilewidth": 14, "tileheight": 12}
    top["tilesets"] = [{"firstgid": 1, "tiles": [{"id": 0}], "tileproperties": {"0": {"a": 1}}}]
    top["layers"] = [
        {"type": "tilelayer", "data": [1, 1, 1]},
        {"type": "objectgroup", "objects": [line, town, {"text": {"text": "Hi"}}]},
    ]
    whole, outcomes = json.dumps(top), set()
    for key in re.finditer(r'"\w+": ', whole):
        for junk in (
            "null",
            "true",
            '"x"',
            "[1]",
            '{"a": null}',
            "-1e30",
            '"\\ud800"',
            '"\\u0000"',
        ):
            Path("a.json").write_text(f'{whole[: key.end()]}{junk}, "was": {whole[key.end() :]}')
            try:
                save_map(import_map("a.json").board, "a.toml")
                outcomes.add("read")
            except BoardwrightError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}

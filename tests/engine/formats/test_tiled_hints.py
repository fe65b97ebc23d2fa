import json
from pathlib import Path

from PySide6.QtGui import QColor, QImage

from boardwright import import_map
from tests.engine.formats.test_tiled import csv, tmx


def painted(*colors):
    """A tileset with no names, whose tiles have these colours."""
    sheet = QImage(len(colors), 1, QImage.Format.Format_ARGB32)
    for index, color in enumerate(colors):
        sheet.setPixelColor(index, 0, QColor(color))
    sheet.scaled(14 * len(colors), 12).save("paint.png")
    size = 'tilewidth="14" tileheight="12"'
    return f'<tileset firstgid="1" name="paint" {size}><image source="paint.png"/></tileset>'


def objects(text):
    return csv(1, 1, 1, 1, 1, 1) + f"<objectgroup>{text}</objectgroup>"


def test_a_nameless_tile_is_guessed_by_its_colour_and_the_guess_is_told():
    tiles = painted("#2a7fd4", "#7dbb4a", "#1d5a26", "#858585", "#eee7cd", "#d01818", "transparent")
    path = tmx(csv(1, 2, 3, 4, 5, 6) + csv(7, 0, 0, 0, 0, 0), tiles)
    done = import_map(path)
    assert done.board.grid.rows == ("~.f", "md.")
    assert done.remarks[0] == 'Guessed by colour: Sea for the tile "paint 0", on up to 1 cell.'
    assert '"paint 5" and "paint 6", which match no terrain' in done.skipped[0]
    corrected = import_map(path, tiles={"paint 0": "swamp"})
    assert corrected.board.grid.rows[0] == "s.f" and "paint 0" not in str(corrected.remarks)


def test_any_property_may_name_the_terrain():
    given = ['name="biome" value="Deep ocean"', 'name="forest" type="bool" value="true"']
    given.append('name="swamp" type="bool" value="false"')
    tiles = "".join(
        f'<tile id="{n}"><properties><property {text}/></properties></tile>'
        for n, text in enumerate(given)
    )
    path = tmx(csv(1, 2, 3, 1, 2, 3), f'<tileset firstgid="1" name="set">{tiles}</tileset>')
    assert import_map(path).board.grid.rows == ("~f.", "~f.")


def test_a_list_property_is_a_list_in_xml_and_in_json():
    loads = '<property name="loads" type="list"><item value="Tin"/><item value="Ale"/></property>'
    town = f'<object name="Ash" type="small" x="7" y="6"><properties>{loads}</properties></object>'
    assert list(import_map(tmx(objects(town))).board.places[0].fields["loads"]) == ["Tin", "Ale"]
    listed = {"name": "loads", "type": "list", "value": [{"type": "string", "value": "Tin"}]}
    node = {"name": "Ash", "type": "small", "x": 7, "y": 6, "properties": [listed]}
    top = {"orientation": "hexagonal", "width": 1, "height": 1, "tilewidth": 14, "tileheight": 12}
    layers = [{"type": "tilelayer", "data": [1]}, {"type": "objectgroup", "objects": [node]}]
    Path("a.tmj").write_text(json.dumps(top | {"hexsidelength": 6, "layers": layers}))
    assert list(import_map("a.tmj").board.places[0].fields["loads"]) == ["Tin"]


def test_a_templates_tile_is_of_the_templates_tileset():
    Path("parts").mkdir()
    Path("parts/ports.tsx").write_text('<tileset name="p"><tile id="0" type="port"/></tileset>')
    Path("parts/port.tx").write_text(
        '<template><tileset firstgid="1" source="ports.tsx"/><object gid="1"/></template>'
    )
    done = import_map(tmx(objects('<object name="Quay" template="parts/port.tx" x="7" y="6"/>')))
    assert [(place.name, place.kind) for place in done.board.places] == [("Quay", "port")]


def test_objects_skipped_for_one_cause_are_told_once_with_their_count():
    spawns = '<object x="7" y="6"/>' * 3 + '<object name="Boss" x="7" y="6"/>'
    (line,) = import_map(tmx(objects(spawns))).skipped
    assert line.startswith('4 objects ("Boss"): a point needs one of the classes')


def test_light_woods_are_told_from_grass_of_the_same_green_by_their_shadows():
    tiles, sheet = painted("#6dbb4a", "#6dbb4a"), QImage("paint.png")
    for x in range(14, 28, 3):
        for y in range(12):
            sheet.setPixelColor(x, y, QColor("#2d6a26"))
    sheet.save("paint.png")
    assert import_map(tmx(csv(1, 2, 1, 2, 1, 2), tiles)).board.grid.rows == (".f.", "f.f")

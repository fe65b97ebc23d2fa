"""A map shows a picture from outside its folder only once the user has allowed it."""

import base64
import gzip
import os
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import boardwright
from engine.render.pack_up import save_pack_up
from tests.helpers import paint_picture, pdf_pixels, shows_picture, symlink

pytestmark = pytest.mark.usefixtures("small_tabletop_board")
HEAD = 'format = 1\ntitle = "A"\ngame = "crayon"\n[grid]\nterrain = "......\\n......\\n......"\n'
CARD = '[[cards]]\ndeck = "gem"\ntitle = "photo"\n'
CITY = '[[places]]\nname = "Ash"\nkind = "small"\nat = [2, 1]\nloads = ["Coal"]\n'
PART = 'type = "picture", x = 5, y = 5, width = 50, height = 50'
USES = {
    "background": '[underlay]\npicture = "NAME"\nwidth_mm = 40\nopacity = 1\nprints = true\n',
    "placed": '[[pictures]]\npicture = "NAME"\nxy = [30, 14]\nwidth_mm = 20\n',
    "load": f'[symbols]\nCoal = "NAME"\n{CITY}',
    "card": f'{CARD}picture = "NAME"\n',
    "template": f'[templates.gem]\nfront = [{{{PART}, picture = "NAME"}}]\n{CARD}',
    "field": f'[templates.gem]\nfront = [{{{PART}, picture = "{{Art}}"}}]\n{CARD}art = "NAME"\n',
    "pattern": f'[templates.gem]\nfront = [{{{PART}, picture = "PATTERN"}}]\n{CARD}',
}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">{}</svg>'
IMAGE = '<image xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{}" width="40" height="40"/>'
EVERY_USE = pytest.mark.parametrize("use", USES)


def write_map(use, name):
    Path("gift").mkdir(exist_ok=True)
    text = USES[use].replace("NAME", name).replace("PATTERN", name.replace("photo", "{title}"))
    Path("gift/map.toml").write_text(HEAD + text)
    return "gift/map.toml"


@pytest.fixture(autouse=True)
def photo(own_home):
    Path("gift").mkdir()
    return paint_picture("private/photo.png").absolute()


def is_printed(path):
    board = boardwright.load_map(path)
    boardwright.print_map(board, "out.pdf", what="cards" if board.cards else "board")
    return shows_picture(pdf_pixels("out.pdf", 1, 30))


def codes(path):
    return [problem.code for problem in boardwright.check_map(boardwright.load_map(path))]


@EVERY_USE
@pytest.mark.parametrize("name", ["../private/photo.png", "ABSOLUTE", "photo.png", "in/photo.png"])
def test_it_is_left_out_and_reported_until_it_is_allowed(cli, photo, use, name):
    if name in ("photo.png", "in/photo.png"):
        symlink("gift/photo.png", photo)
        symlink("gift/in", photo.parent)
    path = write_map(use, name.replace("ABSOLUTE", photo.as_posix()))
    text = Path(path).read_text()
    assert not is_printed(path) and "picture-outside" in codes(path)
    assert f"Allowed {photo}" in cli("check", path, "--allow-pictures")[1]
    assert is_printed(path) and "picture-outside" not in codes(path)
    assert Path(path).read_text() == text
    shutil.rmtree("home")
    assert not is_printed(path)


@pytest.mark.parametrize("name", ["art/photo.png", "art/../art/photo.png", "ABSOLUTE"])
def test_one_in_the_maps_folder_needs_no_permission(name):
    own = paint_picture("gift/art/photo.png").absolute()
    symlink("shortcut", "gift")
    for use in USES:
        write_map(use, name.replace("ABSOLUTE", own.as_posix()))
        assert is_printed("shortcut/map.toml")


def pictures_in(folder):
    for path in Path(folder).rglob("*.*"):
        if path.suffix == ".png":
            yield QImage(str(path))
        elif path.suffix == ".pdf":
            yield from (pdf_pixels(path, page, 30) for page in (1, 2))
        elif path.suffix == ".svg":
            for data in re.findall(r'data:image/\w+;base64,([^"]+)', path.read_text("utf-8")):
                yield QImage.fromData(base64.b64decode(data))


@pytest.mark.parametrize(
    "use, command",
    [
        ("background", "print -o out/a.pdf --what all"),
        ("background", "export -o out/a.png"),
        ("background", "export -o out/a.svg"),
        ("background", "export -o out/a.json"),
        ("card", "export -o out/a.json"),
        ("card", "cards -o out"),
    ],
)
def test_every_output_leaves_it_out_and_says_so(cli, photo, use, command):
    path = write_map(use, "../private/photo.png")
    Path("out").mkdir()
    for is_allowed in (False, True):
        status, _, err = cli(*command.split(), path)
        assert status == 0 and (str(photo) in err) != is_allowed
        assert any(map(shows_picture, pictures_in("out"))) == is_allowed
        cli("check", path, "--allow-pictures")


@pytest.mark.parametrize("use", ["background", "card"])
@pytest.mark.parametrize("kind", ["relative", "absolute", "entity", "packed", "misnamed", "utf-16"])
def test_an_svg_shows_only_files_that_may_be_shown(cli, photo, use, kind):
    address = {"absolute": photo, "entity": "&far;"}.get(kind, "../private/photo.png")
    text = SVG.format(IMAGE.format(address))
    if kind == "entity":
        text = f'<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY far "{photo}">]>{text}'
    content = text.encode("utf-16" if kind == "utf-16" else "utf-8")
    name = {"packed": "art.svgz", "misnamed": "art.png"}.get(kind, "art.svg")
    Path("gift", name).write_bytes(gzip.compress(content) if kind == "packed" else content)
    path = write_map(use, name)
    assert not is_printed(path) and "picture-outside" in codes(path)
    cli("check", path, "--allow-pictures")
    assert is_printed(path)


def test_an_svg_shows_its_own_pictures_and_guesses_no_others(photo):
    def shows(address):
        Path("gift/art.svg").write_text(SVG.format(IMAGE.format(address)))
        return is_printed(write_map("card", "art.svg"))

    def data(content):
        return f"data:image/png;base64,{base64.b64encode(content).decode()}"

    assert shows(paint_picture("gift/own.png").name) and shows(data(photo.read_bytes()))
    assert not shows(photo.with_suffix(""))  # Qt would try each ending
    assert not shows(data(SVG.format(IMAGE.format(photo)).encode()))


def test_a_symbol_is_never_a_file(photo):
    Path("private/mark.svg").write_text(SVG.format('<rect width="40" height="40" fill="#f0f"/>'))
    Path("gift/map.toml").write_text(f'{HEAD}{CARD}icon = "{photo.parent.as_posix()}/mark"\n')
    assert not is_printed("gift/map.toml")


@EVERY_USE
@pytest.mark.parametrize("goal", ["copy.toml", "private/copy.toml", "other/copy.toml"])
@pytest.mark.parametrize("name", ["../private/photo.png", "photo.png", "ABSOLUTE"])
def test_saving_elsewhere_allows_nothing_new(cli, photo, use, goal, name):
    if name == "photo.png":
        symlink("gift/photo.png", photo)
    Path("other").mkdir()
    path = write_map(use, name.replace("ABSOLUTE", photo.as_posix()))
    status, _, err = cli("export", path, "-o", goal)
    if (use, name) == ("pattern", "ABSOLUTE") and goal != "other/copy.toml":
        assert status == 2 and "not allowed" in err and not Path(goal).exists()
        return
    assert not is_printed(goal)
    cli("check", goal, "--allow-pictures")
    assert is_printed(goal)


@EVERY_USE
def test_a_name_that_finds_a_picture_only_from_the_new_folder_does_not_get_it(cli, use):
    assert cli("export", write_map(use, "private/photo.png"), "-o", "copy.toml")[0] == 0
    assert not is_printed("copy.toml")


@EVERY_USE
@pytest.mark.parametrize("goal", ["copy.toml", "other/copy.toml", "gift/deeper/copy.toml"])
def test_saving_elsewhere_keeps_the_maps_own_pictures(cli, use, goal):
    paint_picture("gift/photo.png")
    paint_picture(Path(goal).with_name("photo.png"), "green")
    cli("export", write_map(use, "photo.png"), "-o", goal)
    assert is_printed(goal)


@pytest.mark.parametrize("name, shows", [("own.png", True), ("../private/photo.png", False)])
def test_a_trip_through_tiled_changes_no_permission(cli, name, shows):
    paint_picture("gift/own.png")
    cli("export", write_map("card", name), "-o", "a.tmx")
    cli("import", "a.tmx", "-o", "back.toml")
    assert is_printed("back.toml") == shows


@pytest.mark.parametrize("game", ["a.game", "other/a.game"])
@pytest.mark.parametrize("name, shows", [("own.png", True), ("../private/photo.png", False)])
def test_a_game_shows_what_its_map_showed(game, name, shows):
    paint_picture("gift/own.png")
    Path("other").mkdir()
    board = boardwright.load_map(write_map("background", name))
    with boardwright.new_game(game, ["Ann", "Bo"], board=board) as session:
        assert session.do({"do": "build", "path": [[4, 2], [5, 2]], "force": True}).ok
        save_pack_up(session, Path("sheet.pdf"))
    assert shows_picture(pdf_pixels("sheet.pdf", 2, 30)) == shows


@pytest.mark.parametrize("use", ["background", "card", "template", "field"])
@pytest.mark.parametrize("name", ["photo.png", "drawing.svg"])
def test_a_copy_beside_the_map_goes_wherever_the_folder_goes(cli, use, name):
    Path("private/drawing.svg").write_text(SVG.format(IMAGE.format("photo.png")))
    namesake = paint_picture("gift/photo.png", "green").read_bytes()
    assert cli("check", write_map(use, f"../private/{name}"), "--copy-pictures")[0] == 0
    shutil.rmtree("private")
    Path("gift").rename("sent")
    assert is_printed("sent/map.toml") and Path("sent/photo.png").read_bytes() == namesake


def test_a_damaged_list_allows_nothing_and_is_not_replaced(cli):
    path, allowed = write_map("card", "../private/photo.png"), Path("home/allowed-pictures.json")
    allowed.parent.mkdir()
    allowed.write_text("[oops")
    status, _, err = cli("check", path, "--allow-pictures")
    assert status == 2 and allowed.name in err and allowed.read_text() == "[oops"
    assert not is_printed(path)


def test_a_map_never_makes_this_machine_look_at_another(tmp_path, monkeypatch):
    looked, stat, lstat = [], os.stat, os.lstat
    for name, real in (("stat", stat), ("lstat", lstat)):
        monkeypatch.setattr(
            os, name, lambda p, real=real, **how: looked.append(p) or real(p, **how)
        )
    far = "//127.0.0.1/share/a.png"
    Path("ship.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="9" height="9"><image xlink:href="{far}" width="9" height="9"/></svg>'
    )
    Path("map.toml").write_text(
        'format = 2\ntitle = "T"\ngame = "crayon"\n[grid]\nterrain = "...."\n'
        f'[underlay]\npicture = "{far}"\nprints = true\n'
        + "".join(f'[[pictures]]\npicture = "{p}"\nxy = [9, 5]\n' for p in (far, "ship.svg"))
    )
    board = boardwright.load_map("map.toml")
    assert "picture-missing" in {problem.code for problem in boardwright.check_map(board)}
    boardwright.export_map(board, "a.png", width=50)
    assert looked and not [path for path in looked if "127.0.0.1" in str(path)]

"""Whatever a file holds: a result or a clear error, within limits of time and memory."""

import io
import json
import tomllib
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
import shapely
from PySide6.QtCore import QByteArray, QEvent
from PySide6.QtWidgets import QApplication

import boardwright as api
from engine.components.printer_shift import remembered_shift
from engine.core import folders
from engine.core.errors import BoardwrightError
from engine.core.files import ensure_folder
from engine.core.toml_values import pairs_text
from engine.formats.boxes import read_box
from engine.formats.map_reader import parse_map
from engine.formats.tiled.tilesets import remembered
from engine.games.crayon.remembered_cards import read_cards
from engine.games.rails18xx import track
from engine.geo import outlines
from engine.geo.earth import earth_of
from engine.render.scene import build_scene
from tests.breaking.boards import GAMES, PLAYERS, bundled
from tests.breaking.mangling import mangled_bytes, mangled_data, mangled_text, mangled_xml
from tests.breaking.scale import IS_LONG, survive
from tests.breaking.test_entries import read_out
from tests.engine.games.rails18xx.maker_game import moor
from tests.helpers import FIXTURES
from widgets.settings import recent_files, settings
from widgets.tasks import LatestJob

SMALL_MAPS = ["format-1", "format-1-18xx", "format-1-settlers", "format-1-travel", "format-1-print"]


def mangled_toml(random, text):
    chance = random.random()
    if chance < 0.75:
        return pairs_text(mangled_data(random, tomllib.loads(text))).encode()
    if chance < 0.95:
        return mangled_text(random, text).encode()
    return mangled_bytes(random, text.encode())


def file_of(name, content):
    (path := Path(name)).write_bytes(content)
    return path


def each_of(*steps):
    """One step's error does not spare the others."""
    errors = []
    for step in steps:
        try:
            step()
        except BoardwrightError as error:
            errors.append(error)
    if too_long := [error for error in errors if len(str(error)) > 1000]:
        raise too_long[0]


def keep(board):
    """What an import gives can always be checked and saved."""
    api.check_map(board)
    try:
        api.save_map(board, "out.toml")
    except BoardwrightError as error:
        raise AssertionError(error) from None


def begin_game(**basis):
    Path("new.game").unlink(missing_ok=True)
    with api.new_game("new.game", PLAYERS, seed=1, **basis) as session:
        read_out(session)
        session.do({"do": "roll", "force": True})
        session.do({"do": "end_turn", "force": True})
        read_out(session)


def use(random, board):
    """What a user does next with a map that has opened."""
    what = random.choice(["board", "board", "cards", "tiles", "pieces"])
    picks = {"only": "1-4"} if what == "cards" else {}
    suffix = random.choice([".png", ".svg", ".tmx", ".csv"])
    each_of(
        lambda: api.check_map(board),
        lambda: api.print_map(board, "out.pdf", what=what, **picks),
        lambda: api.export_map(board, f"out{suffix}", width=200),
        lambda: begin_game(board=board),
    )
    api.save_map(board, "out.toml")


@pytest.mark.parametrize("name", [*SMALL_MAPS, *(bundled() if IS_LONG else ())])
def test_maps(name):
    is_small = name in SMALL_MAPS
    text = api.load_map(FIXTURES / f"{name}.toml" if is_small else name).source.text

    def case(random):
        use(random, api.load_map(file_of("map.toml", mangled_toml(random, text))))

    survive("maps", 4 if is_small else 1, case)


@pytest.mark.parametrize("name", SMALL_MAPS[: 4 if IS_LONG else 1])
def test_maps_in_the_windows(windows, name, qtbot):
    whole = tomllib.loads((FIXTURES / f"{name}.toml").read_text("utf-8"))

    def show(window):
        try:
            for panel in getattr(window, "game_panels", ()):
                window.commands[panel].trigger()
            window.grab()
            qtbot.waitUntil(
                lambda: not any(job.busy for job in window.findChildren(LatestJob)), timeout=120_000
            )
            window.grab()
        finally:
            window.close()

    def case(random):
        board = None
        while board is None:
            with suppress(BoardwrightError):
                written = pairs_text(mangled_data(random, mangled_data(random, whole)))
                board = api.load_map(file_of("map.toml", written.encode()))
        with qtbot.captureExceptions() as raised:
            show(windows.edit_file(Path("map.toml")))
            with suppress(BoardwrightError):
                begin_game(board=board)
                show(windows.resume(Path("new.game")))
        for _, error, _ in raised:
            raise error

    survive("maps in the windows", 1, case)


def test_a_sheet_that_a_slip_makes_twenty_metres_long_gets_coarse_shores():
    earth = earth_of(api.load_map(FIXTURES / "format-1-travel.toml"))
    assert 0 < shapely.get_num_coordinates(outlines.land(earth, (560.0, 19550.0))) < 100_000


def test_boxes():
    paths = [FIXTURES / "format-1-box.toml", *sorted(folders.bundled("resources").glob("boxes/*"))]
    texts = [path.read_text("utf-8") for path in paths]
    for game in GAMES.values():
        rules = {rule.key: rule.default for rule in game.options.fields}
        texts.append(pairs_text({"game": game.name, "rules": rules}))

    def case(random):
        box = read_box(file_of("box.toml", mangled_toml(random, random.choice(texts))))
        begin_game(rules=box.game, options=box.rules)

    survive("boxes", 30, case, most_letters=1300)  # an error lists every option of 18xx


def test_track_notation():
    tiles = tomllib.loads((folders.bundled("resources") / "tiles/standard.toml").read_text("utf-8"))
    vale = tomllib.loads((FIXTURES / "format-1-18xx.toml").read_text("utf-8"))
    known = [text for color in tiles.values() for text in color.values()]
    known += [held["track"] for held in vale["hexes"] if "track" in held] * 5
    known += ["border=edge:1,type:impassable", "city=revenue:10,loc:1.5", "junction;label=A"] * 5

    def case(random):
        written = ";".join(random.choices(known, k=random.choice([1, 1, 2, 9])))
        read = track.parse(written := mangled_text(random, written))
        assert track.parse(str(read)).paths == read.paths
        assert read.rotated(2).rotated(4).exits == read.exits
        held = {"at": [2, 1], "color": "gray", "track": written}
        board = parse_map(pairs_text(vale | {"hexes": [*vale["hexes"], held]}), "vale", Path())
        api.check_map(board)
        build_scene(board)

    survive("track notation", 100, case)


def mangled_archive(random, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = random.choice([name for name in old.namelist() if "theme" not in name])
        victim = random.choice([victim, "xl/worksheets/sheet1.xml"])
        for name in old.namelist():
            part = old.read(name).decode()
            new.writestr(name, mangled_xml(random, part) if name == victim else part)
    return packed.getvalue()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_spreadsheets(suffix):
    samples = []
    for name in ("format-1", "format-1-travel", "format-1-print"):
        board = api.load_map(FIXTURES / f"{name}.toml")
        for what in ("cards", "places") if board.places else ("cards",):
            api.export_map(board, f"whole{suffix}", what=what)
            samples.append((board, Path(f"whole{suffix}").read_bytes()))

    def case(random):
        board, content = random.choice(samples)
        if random.random() < 0.1:
            content = mangled_bytes(random, content)
        elif suffix == ".csv":
            content = mangled_text(random, content.decode()).encode()
        else:
            content = mangled_archive(random, content)
        path = file_of(f"sheet{suffix}", content)
        keep(api.import_table(board, path, add=random.random() < 0.3).board)

    survive("spreadsheets", 25, case)


def test_tiled_maps():
    board = api.load_map(FIXTURES / "format-1.toml")
    api.export_map(board, "whole.tmx")
    line = {"type": "river", "rotation": 0.0, "polyline": [{"x": 0, "y": 0}, {"x": 30.0, "y": 9}]}
    town = {"type": "small", "name": "A", "x": 5.0, "y": 4, "width": 2, "height": 2, "gid": 1}
    town["properties"] = [{"name": "loads", "value": "Coal"}]
    area = {"type": "zone", "name": "Z", "x": 1, "y": 1, "width": 30.0, "height": 20}
    top = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 14, "tileheight": 12}
    top |= {"hexsidelength": 6, "staggeraxis": "y", "staggerindex": "odd", "infinite": False}
    top["tilesets"] = [{"firstgid": 1, "name": "set", "tiles": [{"id": 0, "type": "clear"}]}]
    objects = [line, town, area, {"text": {"text": "Hi", "pixelsize": 9}}]
    top["layers"] = [
        {"type": "tilelayer", "data": [1] * 6},
        {"type": "group", "offsetx": 1.0, "layers": [{"type": "objectgroup", "objects": objects}]},
    ]

    def case(random):
        if random.random() < 0.5:
            written = mangled_xml(random, Path("whole.tmx").read_text("utf-8"))
        else:
            written = json.dumps(mangled_data(random, top))
        game = random.choice([None, None, *GAMES])
        keep(api.import_map(file_of("map.tmx", written.encode()), game=game).board)

    survive("Tiled maps", 40, case)


def test_18xx_maker_games():
    def case(random):
        written = json.dumps(mangled_data(random, moor()))
        board = api.import_map(file_of("game.json", written.encode())).board
        keep(board)
        begin_game(board=board)

    survive("18xx-maker games", 30, case)


def test_damaged_games():
    games = sorted(FIXTURES.glob("*.game"))

    def case(random):
        content = mangled_bytes(random, random.choice(games).read_bytes())
        path = file_of("damaged.game", content)
        try:
            session = api.Session(path)
        except BoardwrightError:
            assert path.read_bytes() == content
            raise
        with session:
            read_out(session)
            session.undo()
            session.do({"do": "note", "text": "still going"})

    survive("game files", 60, case)


def test_remembered_files():
    readers = {
        "printer": lambda: remembered_shift("long-edge"),
        "tiles": remembered,
        "cards": lambda: read_cards(folders.user_folder() / "cards.toml"),
    }

    def case(random):
        name = random.choice(list(readers))
        content = mangled_toml(random, (FIXTURES / f"format-1-{name}.toml").read_text("utf-8"))
        file_of(ensure_folder(folders.user_folder()) / f"{name}.toml", content)
        readers[name]()

    survive("settings", 60, case)


def test_recent_files_that_cannot_be_looked_at_are_left_out(map_file):
    settings().setValue("recent", ["x" * 5000, QByteArray(b"x"), None, str(map_file)])
    assert recent_files() == [map_file]


def test_the_windows_open_whatever_the_settings_hold(windows, map_file, game, qtbot):
    def open_and_close():
        windows.show_home()
        for window in (windows.edit_file(map_file), windows.resume(game.path), windows.home):
            window.grab()
            window.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    open_and_close()
    ini, left = folders.user_folder() / "settings.ini", folders.user_folder() / "recovery"
    whole = ini.read_text("utf-8")
    odd = ["@Invalid()", "@Point(1 2)", "@Variant(x)", "@ByteArray(x)", "\\0", "x" * 5000, ""]

    def case(random):
        listed = ", ".join(random.choices(odd, k=random.randint(1, 3)))
        key = random.choice(["recent", "recent", "theme", "print\\paper"])
        ini.write_text(f"{mangled_text(random, whole)}\n[General]\n{key}={listed}\n", "utf-8")
        about = mangled_data(random, {"title": "Two Rivers", "path": str(map_file)})
        (ensure_folder(left) / "left.json").write_text(json.dumps(about))
        (left / "left.toml").write_text("")
        open_and_close()

    survive("settings of the windows", 1, case)

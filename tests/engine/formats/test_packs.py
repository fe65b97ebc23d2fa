"""A map packed with its pictures, and zip files that are not what they should be."""

import random
import shutil
import struct
import zipfile
from pathlib import Path

import pytest

from boardwright import BoardwrightError, Session, check_map, load_map
from engine.components.picture_paths import pictures_of
from engine.formats import pack_reader
from engine.formats.mapfile import bundled_maps
from engine.render.underlay import background_of
from tests.helpers import TWO_RIVERS, paint_picture, pdf_pixels, shows_picture


def card(picture):
    return f'[[cards]]\ndeck = "gem"\npicture = "{picture}"\n'


def by_title(folder):
    template = (
        f'{{ type = "picture", picture = "{folder}/{{title}}.png", width = 40, height = 40 }}'
    )
    return f'[[cards]]\ndeck = "hero"\ntitle = "Ann"\n[templates.hero]\nfront = [{template}]\n'


def background(picture):
    return f'[underlay]\npicture = "{picture}"\nopacity = 1\nprints = true\n'


def make_map(*parts):
    Path("mine").mkdir(exist_ok=True)
    (path := Path("mine/map.toml")).write_text(TWO_RIVERS + "".join(parts), "utf-8")
    return path


def zipped(members, name="gift.zip", **how):
    with zipfile.ZipFile(name, "w", **how) as pack:
        for member, content in members.items():
            pack.writestr(member, content)
    return name


def inside(path="gift.zip"):
    with zipfile.ZipFile(path) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


@pytest.fixture
def send(monkeypatch, tmp_path):
    """Leaves a friend with nothing but the pack."""

    def send():
        for folder in ("mine", "elsewhere", "home"):
            shutil.rmtree(folder, ignore_errors=True)
        monkeypatch.setenv("BOARDWRIGHT_HOME", str(tmp_path / "friend"))

    return send


@pytest.fixture
def gift(cli, send):
    for name in ("sea.png", "art/gem.png", "heroes/Ann.png", "unnamed.png"):
        paint_picture(f"mine/{name}")
    text = make_map(background("sea.png"), card("art/gem.png"), by_title("heroes")).read_bytes()
    assert cli("pack", "mine/map.toml", "-o", "gift.zip")[::2] == (0, "")
    send()
    return text


def is_whole(path):
    board = load_map(path)
    found = [picture.file for picture in pictures_of(board)]
    is_quiet = not [p for p in check_map(board) if p.code.startswith("picture")]
    return found and all(file and file.is_own for file in found) and is_quiet


def test_it_holds_the_map_as_written_and_just_the_pictures_that_it_names(gift):
    assert list(inside()) == ["two-rivers.toml", "art/gem.png", "heroes/Ann.png", "sea.png"]
    assert inside()["two-rivers.toml"] == gift and is_whole("gift.zip")


def test_it_prints_and_plays_like_any_map(cli, gift):
    assert cli("info", "gift.zip", "--json")[1]["title"] == "Two Rivers"
    assert cli("path", "gift.zip", "Aldport", "Crown")[0] == 0
    assert cli("print", "gift.zip", "-o", "a.pdf")[::2] == (0, "")
    assert cli("cards", "gift.zip", "-o", "out")[::2] == (0, "")
    assert shows_picture(pdf_pixels("a.pdf", 1, 40))
    assert shows_picture("out/gem-001.png") and shows_picture("out/hero-001.png")
    assert cli("game", "new", "a.game", "--map", "gift.zip", "--players", "Ann,Bo")[0] == 0
    Path("gift.zip").unlink()
    with Session("a.game") as game:
        assert background_of(game.board)


@pytest.mark.parametrize("name", bundled_maps())
def test_a_bundled_map_comes_back_the_same(cli, name):
    assert cli("pack", name, "--json")[1]["path"] == f"{name}.zip"
    assert load_map(f"{name}.zip").source.text == load_map(name).source.text


def test_packed_again_it_is_the_same_file(cli, gift):
    before = Path("gift.zip").read_bytes()
    assert cli("export", "gift.zip", "-o", "gift.zip", "--json")[1]["backups"] == []
    assert Path("gift.zip").read_bytes() == before


def test_saved_as_a_map_it_takes_its_pictures_along(cli, gift):
    Path("out").mkdir()
    assert cli("export", "gift.zip", "-o", "out/map.toml")[::2] == (0, "")
    shutil.rmtree("friend")
    assert Path("out/map.toml").read_bytes() == gift and is_whole("out/map.toml")


def test_a_picture_of_the_same_name_is_not_replaced_by_that(cli, gift):
    before = paint_picture("out/sea.png", "green").read_bytes()
    assert cli("export", "gift.zip", "-o", "out/map.toml")[0] == 0
    assert Path("out/sea.png").read_bytes() == before
    assert shows_picture(load_map("out/map.toml").underlay.picture)


@pytest.mark.parametrize(
    "command",
    [
        ("import", "more.csv", "--into", "gift.zip", "--deck", "gem"),
        ("deck", "gift.zip", "-o", "gift.zip"),
        ("check", "gift.zip", "--copy-pictures"),
    ],
)
def test_no_command_writes_a_bare_map_over_it(cli, command):
    cli("pack", "wend-isles", "-o", "gift.zip")
    Path("more.csv").write_text("Title,Text\nRuby,Red\n")
    before = Path("gift.zip").read_bytes()
    status, _, errors = cli(*command)
    assert status == 2 and "Name a .toml file" in errors and Path("gift.zip").read_bytes() == before


def test_an_outside_picture_is_packed_only_once_it_is_allowed(cli, send):
    paint_picture("elsewhere/Ann.png")
    paint_picture("elsewhere/a/gem.png", "red")
    paint_picture("mine/pictures/gem.png", "blue")
    whole = paint_picture("elsewhere/gem.png").absolute().as_posix()
    named = map(card, ("../elsewhere/a/gem.png", whole, "pictures/gem.png"))
    path = make_map(background("../elsewhere/gem.png"), *named, by_title("../elsewhere"))
    before, colors = (
        path.read_bytes(),
        [p.file.path.read_bytes() for p in pictures_of(load_map(path))],
    )
    answer = cli("pack", path, "-o", "gift.zip", "--json")[1]
    assert answer["files"][1:] == ["pictures/gem.png"] and len(answer["warnings"]) == 4
    assert all("--allow-pictures" in warning["message"] for warning in answer["warnings"])
    cli("check", path, "--allow-pictures")
    assert cli("pack", path, "-o", "gift.zip")[::2] == (0, "") and path.read_bytes() == before
    send()
    assert is_whole("gift.zip") and b"../" not in inside()["two-rivers.toml"]
    assert [p.file.path.read_bytes() for p in pictures_of(load_map("gift.zip"))] == colors


@pytest.mark.parametrize("folder", ["art", "../elsewhere"])
def test_symbols_and_pictures_on_the_board_go_along(cli, send, folder):
    colors = {"coal": "red", "crown": "green", "peak": "blue", "ship": "magenta"}
    sent = {paint_picture(f"mine/{folder}/{n}.png", c).read_bytes() for n, c in colors.items()}
    path = make_map(
        f'[symbols]\nCoal = "{folder}/coal.png"\nCrown = "{folder}/crown.png"\n',
        f'Mountain = "{folder}/peak.png"\nWine = "grapes"\n',
        f'[[pictures]]\npicture = "{folder}/ship.png"\nxy = [95, 50]\nwidth_mm = 25\n',
    )
    cli("check", path, "--allow-pictures")
    assert cli("pack", path, "-o", "gift.zip")[::2] == (0, "")
    send()
    board = load_map("gift.zip")
    assert {picture.file.path.read_bytes() for picture in pictures_of(board)} == sent
    assert is_whole("gift.zip") and board.table("symbols")["Wine"] == "grapes"
    assert cli("export", "gift.zip", "-o", "a.png")[2] == "" and shows_picture("a.png")
    cli("game", "new", "a.game", "--map", "gift.zip", "--players", "Ann")
    with Session("a.game") as game:
        assert [picture.file.is_usable for picture in pictures_of(game.board)] == [True] * 4
    Path("out").mkdir()
    assert cli("export", "gift.zip", "-o", "out/map.toml")[0] == 0 and is_whole("out/map.toml")


def test_what_is_no_picture_or_is_missing_is_named_and_left_out(cli):
    path = make_map(card("taxes.pdf"), card("gone.png"), card("frame.svg"))
    Path("mine/taxes.pdf").write_text("private")
    paint_picture("mine/inner.png")
    images = (f'<image href="{n}" width="9" height="9"/>' for n in ("taxes.pdf", "inner.png"))
    Path("mine/frame.svg").write_text(f'<svg viewBox="0 0 9 9">{"".join(images)}</svg>')
    _, answer, errors = cli("pack", path, "-o", "gift.zip", "--json")
    assert answer["files"][1:] == ["frame.svg"] and inside()["frame.svg"].count(b"base64") == 1
    assert '"taxes.pdf", is not packed' in errors and '"gone.png", is missing' in errors


def test_a_packed_map_shows_nothing_from_beside_the_pack(cli):
    paint_picture("photo.png")
    zipped(
        {"map.toml": TWO_RIVERS + card("photo.png") + card(Path("photo.png").absolute().as_posix())}
    )
    errors = cli("cards", "gift.zip", "-o", "out")[2]
    assert "is missing" in errors and "is left out" in errors
    assert not any(map(shows_picture, Path("out").iterdir()))


def test_a_folder_zipped_by_hand_opens_and_only_its_pictures_are_unpacked():
    picture = paint_picture("a.png").read_bytes()
    members = {"Isle/": "", "Isle/Map.TOML": TWO_RIVERS + card("art/a.png"), "Isle/run.sh": "ls"}
    zipped(members | {"Isle\\art\\a.png": picture, "__MACOSX/Isle/._Map.TOML": "?"})
    assert is_whole("gift.zip")
    assert [path.name for path in Path("home/packs").rglob("*.*")] == ["a.png"]
    shutil.rmtree("home/packs")
    assert is_whole("gift.zip")


def claiming(size):
    content = bytearray(Path(zipped({"map.toml": TWO_RIVERS, "a.png": "x"})).read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, size)
    Path("gift.zip").write_bytes(content)


def flipped():
    content = Path(zipped({"map.toml": TWO_RIVERS, "a.png": "fine", "b.png": "spoil"})).read_bytes()
    Path("gift.zip").write_bytes(content.replace(b"spoil", b"SPOIL"))


def many(count, length):
    zipped({"map.toml": TWO_RIVERS} | {f"{n:0{length}}.png": "" for n in range(count)})


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: Path("gift.zip").touch(), "not a zip file"),
        (lambda: Path("gift.zip").write_text(TWO_RIVERS), "not a zip file"),
        (lambda: Path("gift.zip").mkdir(), "is not a file"),
        (flipped, "is damaged"),
        (lambda: zipped({"a.png": ""}), "holds no map"),
        (lambda: zipped({"a.toml": "", "b.toml": ""}), "holds 2 maps: a.toml and b.toml"),
        (lambda: zipped({"map.toml": "title = "}), "map.toml in gift.zip: this is not valid"),
        (lambda: zipped({"map.toml": "", "a/" * 2000 + "a.png": ""}), "20 folders deep"),
        (lambda: zipped({"map.toml": TWO_RIVERS, "../a.png": "x"}), "outside the map's folder"),
        (lambda: zipped({"map.toml": TWO_RIVERS, "..\\a.png": "x"}), "outside the map's folder"),
        (lambda: zipped({"map.toml": TWO_RIVERS, "C:/a.png": "x"}), "outside the map's folder"),
        (lambda: zipped({"map.toml": "", f"{Path.cwd()}/a.png": "x"}), "outside the map's folder"),
        (lambda: zipped({"map.toml": ""}, compression=zipfile.ZIP_LZMA), "in an unusual way"),
        (lambda: claiming(2 * 10**9), "2,000 MB unpacked, past the limit of 500 MB"),
        (lambda: many(pack_reader.MOST_FILES, 4), "limit of 5,000 files"),
        (lambda: many(100, 50_000), "limit of 5,000 files"),
    ],
)
def test_a_bad_pack_is_refused_with_its_name_and_the_cause(cli, make, says):
    make()
    status, _, errors = cli("info", "gift.zip")
    assert status == 2 and "gift.zip" in errors and says in errors
    assert not [path for path in Path().rglob("*") if path.is_file() and path.name != "gift.zip"]


def test_any_damage_gives_a_message_or_the_same_map(gift):
    content, chance, whole = Path("gift.zip").read_bytes(), random.Random(1), load_map("gift.zip")
    for trial in range(400):
        spoilt = bytearray(content if trial % 8 else content[: chance.randrange(1, len(content))])
        spoilt[chance.randrange(len(spoilt))] = chance.randrange(256)
        Path("bad.zip").write_bytes(spoilt)
        try:
            assert load_map("bad.zip").source.text == whole.source.text
        except BoardwrightError as error:
            assert "bad.zip" in str(error)


def test_too_much_to_pack_leaves_the_earlier_pack(cli, monkeypatch):
    paint_picture("mine/a.png")
    cli("pack", make_map(card("a.png")), "-o", "gift.zip")
    before = Path("gift.zip").read_bytes()
    monkeypatch.setattr(pack_reader, "MOST_BYTES", 100)
    status, _, errors = cli("pack", "mine/map.toml", "-o", "gift.zip")
    assert status == 2 and "past the limit" in errors and Path("gift.zip").read_bytes() == before

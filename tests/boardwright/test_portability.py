"""What would differ on Windows and macOS, as far as it can be tried on any system."""

import ast
import errno
import io
import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

import platformdirs
import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtWidgets import QWidget

from boardwright import Session, new_game
from boardwright.cli import main, streams
from companion.phones import server
from engine.core import files, folders, names
from engine.core.errors import BoardwrightError
from engine.play import journal
from engine.render.png import write_png
from engine.render.print.tabletop import file_address
from tests.hands import answering
from tests.helpers import command, run
from tests.test_architecture import SOURCES, imports
from widgets import controls
from widgets.printer import ask_printer

ONLY_POSIX = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


def test_no_module_needs_posix():
    for path, tree in SOURCES.items():
        branches = [node for node in ast.walk(tree) if isinstance(node, ast.If)]
        for_macos = [b for b in branches if ast.unparse(b.test) == "sys.platform == 'darwin'"]
        used = Counter(imports(tree)) - Counter(name for b in for_macos for name in imports(b))
        assert not {name.split(".")[0] for name in used} & ONLY_POSIX, path


def test_no_text_is_read_or_written_in_the_systems_own_encoding():
    before_encoding = {"read_text": 0, "write_text": 1}
    calls = [
        (path, node)
        for path, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in before_encoding
    ]
    assert calls
    for path, call in calls:
        assert call.keywords or len(call.args) > before_encoding[call.func.attr], path


@pytest.mark.parametrize(
    "title, stem", [("Con", "con_"), ("LPT1", "lpt1_"), ("Con Game", "con-game"), ("a:b?", "a-b")]
)
def test_a_suggested_file_name_is_one_that_windows_allows(title, stem):
    assert names.file_stem(title) == stem


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_windows_holds_open_is_not_called_read_only(tmp_path, monkeypatch, code):
    def refuse(draft, target):
        error = PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(target))
        error.winerror = code
        raise error

    (path := tmp_path / "board.pdf").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(BoardwrightError, match="another program has it open"):
        files.write_bytes(path, b"new")
    assert path.read_bytes() == b"old" and not list(tmp_path.glob(".*.tmp"))


def test_a_png_is_written_band_by_band(tmp_path):
    def paint(top, rows):
        image = QImage(4, rows, QImage.Format.Format_RGB32)
        image.fill(top)
        return image

    write_png(tmp_path / "tall.png", 4, 1000, 1, paint)
    written = QImage(str(tmp_path / "tall.png"))
    assert [written.pixel(0, y) & 0xFFFFFF for y in (0, 400, 999)] == [0, 384, 768]


@pytest.mark.parametrize(("own", "title"), [("cp1250", "Łódź"), ("cp65001", "Görlitz")])
def test_windows_assumes_its_own_code_page(monkeypatch, own, title):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("locale.getencoding", lambda: own)
    assert files.decode(title.encode("cp1250"), "a.csv").text == title


@pytest.mark.parametrize(
    ("system", "kind", "xdg", "folder"),
    [
        ("linux", Unix, "", ".local/share/boardwright"),
        ("linux", Unix, "data", "data/boardwright"),
        ("darwin", MacOS, "data", "Library/Application Support/Boardwright"),
        ("win32", Windows, "data", "CSIDL_APPDATA/Boardwright"),
    ],
)
def test_the_users_folder_stays_where_it_was(tmp_path, monkeypatch, system, kind, xdg, folder):
    if sys.platform == "win32" and folder.startswith("data"):
        pytest.skip("a path with a drive is no value for XDG_DATA_HOME")
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platformdirs, "PlatformDirs", kind)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: str(tmp_path / name))
    monkeypatch.setenv("XDG_DATA_HOME", xdg and str(tmp_path / xdg))
    assert folders.user_folder() == tmp_path / "home"
    monkeypatch.delenv("BOARDWRIGHT_HOME")
    assert folders.user_folder() == tmp_path / folder


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    held = PermissionError(errno.EACCES, "In use")
    held.winerror, refusals = 32, [held, held]

    def replace(draft, target):
        if refusals:
            raise refusals.pop()
        os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    files.write_bytes(path := tmp_path / "map.toml", b"new")
    assert path.read_bytes() == b"new" and not refusals


@pytest.mark.parametrize(
    ("uri", "address"),
    [
        ("file://nas/games/f%231.game", "file:////nas/games/f%231.game?mode=rw"),
        ("file:///C:/games/f.game", "file:///C:/games/f.game?mode=rw"),
    ],
)
def test_the_address_of_a_game_names_no_host(uri, address):
    assert journal.address_of(uri) == address


@pytest.mark.skipif(sys.platform == "win32", reason="the next test uses a real share")
def test_sqlite_takes_the_address_of_a_share(game):
    # Here two slashes mean the root, so the first folder can stand for the host.
    as_share = game.path.absolute().as_uri().replace("file:///", "file://")
    with closing(sqlite3.connect(journal.address_of(as_share), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM setup").fetchone() == (1,)


@pytest.mark.skipif(
    "BOARDWRIGHT_TEST_SHARE" not in os.environ, reason="BOARDWRIGHT_TEST_SHARE names no share"
)
def test_a_game_is_played_on_a_network_share():
    with TemporaryDirectory(dir=os.environ["BOARDWRIGHT_TEST_SHARE"]) as folder:
        with new_game(path := Path(folder, "Łódź #1.game"), ["Ann", "Bo"], rules="crayon") as game:
            game.do(game.read_line("ann +5"))
            saved = game.summary()
        with Session(path) as again:
            assert again.summary() == saved and again.state.entry == 1


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\a b.png"), "file://nas/games/a b.png"),
        (PureWindowsPath(r"C:\games\a.png"), "file:///C:/games/a.png"),
        (PurePosixPath("/games/a.png"), "file:///games/a.png"),
    ],
)
def test_tabletop_simulator_is_told_where_a_picture_is(path, address):
    assert file_address(path) == address


def test_a_command_runs_with_no_console(tmp_path, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["game", "new", "a.game", "--rules", "crayon", "--players", "Ann,Bo"]) == 0
    assert main(["game", "do", "a.game"]) == 0
    assert main(["check", "missing.toml"]) == 2
    assert journal.is_game_file(tmp_path / "a.game")


def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command("maps"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_code_that_windows_gives_a_closed_pipe_is_told_from_other_faults(monkeypatch):
    error = OSError(errno.EINVAL, "Invalid argument")

    class Closed(io.StringIO):
        def flush(self):
            raise error

    assert not streams.is_closed_pipe(error)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        assert streams.is_closed_pipe(error)


def test_piped_text_is_utf_8_whatever_the_systems_encoding():
    new_game("a.game", ["Łukasz", "Bo"], rules="crayon").close()
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run("game", "do", "a.game", "--typed", stdin="Łukasz +5\n", env=ascii_only)
    assert done.returncode == 0
    assert "Łukasz" in run("game", "show", "a.game", env=ascii_only).stdout


def test_print_says_when_no_printer_is_installed(qtbot, monkeypatch):
    qtbot.addWidget(window := QWidget())
    monkeypatch.setattr("widgets.printer.sys.platform", "win32")
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)

    def read(box):
        assert "No printer is installed" in box.text() and "Save PDF" in box.text()
        box.accept()

    with answering(read):
        assert ask_printer(window, (210, 297), "A board", 1) is None


@pytest.mark.parametrize(
    ("system", "keys"),
    [("darwin", "Ctrl+Shift+H Ctrl+Shift+M Ctrl+E"), ("win32", "Ctrl+H Ctrl+M Ctrl+E")],
)
def test_no_shortcut_is_one_that_macos_takes(qtbot, monkeypatch, system, keys):
    qtbot.addWidget(window := QWidget())
    monkeypatch.setattr(sys, "platform", system)
    actions = [controls.add_action(window, "", window.close, f"Ctrl+{key}") for key in "HME"]
    assert [action.shortcut().toString() for action in actions] == keys.split()


def test_phones_are_served_past_a_port_that_windows_has_set_aside(game, monkeypatch):
    def serve(handler, host, port, real=server.serve, **options):
        if port == server.USUAL_PORTS[0]:
            raise PermissionError(errno.EACCES, "forbidden by its access permissions")
        return real(handler, host, 0, **options)

    monkeypatch.setattr(server, "serve", serve)
    phones = server.PhoneServer(game.path, "127.0.0.1", None, lambda board: b"")
    phones.stop()
    assert phones.port and phones.port != server.USUAL_PORTS[0]

"""What would differ on Windows and macOS, as far as it can be tried on any system."""

import ast
import errno
import sys
from collections import Counter
from pathlib import Path

import platformdirs
import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows
from PySide6.QtGui import QImage

from engine.core import files, folders, names
from engine.core.errors import BoardwrightError
from engine.render.png import write_png
from tests.test_architecture import SOURCES, imports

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
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(platformdirs, "PlatformDirs", kind)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: str(tmp_path / name))
    monkeypatch.setenv("XDG_DATA_HOME", xdg and str(tmp_path / xdg))
    assert folders.user_folder() == tmp_path / "home"
    monkeypatch.delenv("BOARDWRIGHT_HOME")
    assert folders.user_folder() == tmp_path / folder

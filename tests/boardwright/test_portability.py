"""What would differ on Windows and macOS, as far as it can be tried on any system."""

import ast
import errno
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from engine.core import files, names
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

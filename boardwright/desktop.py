"""Putting Boardwright in the menu of a Linux desktop, so that maps and games open by a click."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from engine.core import files, folders
from engine.core.errors import BoardwrightError

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Boardwright
Comment=Draw a board, print it at true size, and keep the books of a game
Exec={command} open %f
Icon=boardwright
Terminal=false
Categories=Game;BoardGame;
MimeType=application/x-boardwright-map;application/x-boardwright-game;
StartupWMClass=Boardwright
"""


def _quoted(word: str) -> str:
    """An entry's value is unescaped twice: as a string, and then as a command."""
    once = re.sub(r'(["`$\\])', r"\\\1", word)
    return '"' + once.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'


def _wanted(data: Path) -> dict[Path, bytes]:
    own = folders.bundled("resources") / "desktop"
    module = "" if getattr(sys, "frozen", False) else " -m boardwright"
    entry = _ENTRY.format(command=_quoted(sys.executable) + module)
    return {
        data / "applications/boardwright.desktop": entry.encode(),
        data / "icons/hicolor/scalable/apps/boardwright.svg": (
            own / "boardwright.svg"
        ).read_bytes(),
        data / "mime/packages/boardwright.xml": (own / "boardwright.xml").read_bytes(),
    }


def register(remove: bool = False) -> list[Path]:
    """For this user alone. Returns the files that were written or removed."""
    system: str = sys.platform
    if system in ("win32", "darwin"):
        raise BoardwrightError("This is for Linux desktops. Here, make a shortcut to boardwright.")
    data = platformdirs.user_data_path()
    wanted = _wanted(data)
    for path, content in wanted.items():
        if remove:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise files.write_failure(path, error) from None
        else:
            files.ensure_folder(path.parent)
            files.write_bytes(path, content)
    # A bundle's own libraries must not be loaded into the system's programs.
    plain = {key: value for key, value in os.environ.items() if key != "LD_LIBRARY_PATH"}
    for tool, folder in (
        ("update-mime-database", "mime"),
        ("update-desktop-database", "applications"),
    ):
        if shutil.which(tool):
            subprocess.run([tool, data / folder], capture_output=True, check=False, env=plain)
    return list(wanted)

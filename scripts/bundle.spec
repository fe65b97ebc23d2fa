# For PyInstaller. scripts/bundle runs it where Boardwright is installed from its wheel.
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import boardwright

OURS = ("boardwright", "editor", "companion", "widgets", "engine")
# These two are compiled, and their cores have names that change with each release.
COMPILED = [
    file.name.split(".")[0]
    for file in files("tomli") + files("chardet")
    if "__mypyc" in file.name and len(file.parts) == 1
]


def licences(binaries):
    """Python's own, and on Debian those of the system's libraries that are taken along."""
    base = Path(sys.base_prefix)
    places = [*base.glob("LICENSE*"), Path(sysconfig.get_path("stdlib"), "LICENSE.txt")]
    found = {"python": next(path for path in places if path.is_file())}
    if shutil.which("dpkg-query"):
        paths = [Path(source) for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
        patterns = [f"*/{path.parent.name}/{path.name}" for path in paths]
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True)
        for package in {line.split(":")[0] for line in owners.stdout.splitlines()}:
            found[package] = Path("/usr/share/doc", package, "copyright")
    return [
        (f"licenses/{name}.txt", str(path), "DATA") for name, path in found.items() if path.is_file()
    ]


def windows_icon():
    reader = QImageReader(boardwright.__path__[0] + "/resources/desktop/boardwright.svg")
    reader.setScaledSize(QSize(256, 256))
    icon = str(Path(workpath, "boardwright.ico").absolute())
    assert reader.read().save(icon)
    return icon


analysis = Analysis(
    [boardwright.__path__[0] + "/__main__.py"],
    # The libraries' metadata holds their licences.
    datas=copy_metadata("boardwright", recursive=True)
    + collect_data_files("boardwright")
    + collect_data_files("chardet"),
    hiddenimports=[name for top in (*OURS, "chardet") for name in collect_submodules(top)] + COMPILED,
    # readline is under the GPL, and nothing of ours uses it.
    excludes=["readline", "tkinter", "pyqtgraph.examples", "pyqtgraph.opengl", "setuptools"],
    # Games are found by their folders, so ours must be files.
    module_collection_mode=dict.fromkeys(OURS, "pyz+py"),
)
# Qt needs the ICU that is part of Windows. One that was found on the PATH would keep it from starting.
analysis.binaries = [each for each in analysis.binaries if not re.match(r"(?i)icu\w*\.dll", each[0])]
code, icon = PYZ(analysis.pure), windows_icon() if sys.platform == "win32" else None
programs = [EXE(code, analysis.scripts, exclude_binaries=True, name="boardwright", icon=icon)]
if sys.platform == "win32":  # where a program either always opens a console, or never has one
    options = {"name": "boardwright-gui", "icon": icon, "console": False}
    programs.append(EXE(code, analysis.scripts, exclude_binaries=True, **options))
COLLECT(*programs, analysis.binaries, analysis.datas, licences(analysis.binaries), name="boardwright")

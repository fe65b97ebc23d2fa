# For PyInstaller. scripts/bundle runs it where Boardwright is installed from its wheel.
from importlib.metadata import files

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import boardwright

OURS = ("boardwright", "editor", "companion", "widgets", "engine")
# These two are compiled, and their cores have names that change with each release.
COMPILED = [
    file.name.split(".")[0] for file in files("tomli") + files("chardet") if "__mypyc" in file.name
]

analysis = Analysis(
    [boardwright.__path__[0] + "/__main__.py"],
    # The libraries' metadata holds their licences.
    datas=copy_metadata("boardwright", recursive=True)
    + collect_data_files("boardwright")
    + collect_data_files("chardet"),
    hiddenimports=[name for top in (*OURS, "chardet") for name in collect_submodules(top)] + COMPILED,
    excludes=["tkinter", "pyqtgraph.examples", "pyqtgraph.opengl", "setuptools"],
    # Games are found by their folders, so ours must be files.
    module_collection_mode=dict.fromkeys(OURS, "pyz+py"),
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="boardwright")
COLLECT(program, analysis.binaries, analysis.datas, name="boardwright")

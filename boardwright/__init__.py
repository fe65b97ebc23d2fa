"""Boardwright's scripting API. The names in `__all__` keep working; all else is internal.

Each is imported on first use, so that a script that draws nothing never loads Qt.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardwright.exporting import export_map
    from boardwright.importing import import_map
    from engine.board.model import Map
    from engine.board.problems import Problem
    from engine.components.checks import check_map
    from engine.core.errors import BoardwrightError
    from engine.formats.mapfile import load_map, save_map
    from engine.formats.tables.importing import import_table
    from engine.play.session import Session
    from engine.play.start import new_game
    from engine.render.print.job import print_map

__version__ = "0.1.0"
__all__ = [
    "BoardwrightError",
    "Map",
    "Problem",
    "Session",
    "check_map",
    "export_map",
    "import_map",
    "import_table",
    "load_map",
    "new_game",
    "print_map",
    "save_map",
]

_HOMES = {
    "BoardwrightError": "engine.core.errors",
    "Map": "engine.board.model",
    "Problem": "engine.board.problems",
    "Session": "engine.play.session",
    "check_map": "engine.components.checks",
    "export_map": "boardwright.exporting",
    "import_map": "boardwright.importing",
    "import_table": "engine.formats.tables.importing",
    "load_map": "engine.formats.mapfile",
    "new_game": "engine.play.start",
    "print_map": "engine.render.print.job",
    "save_map": "engine.formats.mapfile",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'boardwright' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)

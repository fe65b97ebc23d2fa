"""Where bundled data and the user's own settings live."""

import os
import sys
from pathlib import Path

import platformdirs

_ROOT = Path(__file__).resolve().parents[2]


def bundled(name: str) -> Path:
    """`docs`, `maps` or `resources`: inside `boardwright` in a wheel, beside it in a checkout."""
    packaged = _ROOT / "boardwright" / name
    return packaged if packaged.is_dir() else _ROOT / name


def user_folder() -> Path:
    """Settings, boxes, autosaves and, unless the user picks another place, games."""
    if chosen := os.environ.get("BOARDWRIGHT_HOME"):
        return Path(chosen)
    system: str = sys.platform
    if system == "darwin":  # platformdirs would follow XDG_DATA_HOME there, away from saved games
        return Path.home() / "Library" / "Application Support" / "Boardwright"
    name = "Boardwright" if system == "win32" else "boardwright"
    return platformdirs.user_data_path(name, appauthor=False, roaming=True)

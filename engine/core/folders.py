"""Where bundled data and the user's own settings live."""

import os
import sys
from pathlib import Path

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
    if system == "win32":
        return Path(os.environ.get("APPDATA") or Path.home()) / "Boardwright"
    if system == "darwin":
        return Path.home() / "Library" / "Application Support" / "Boardwright"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "boardwright"

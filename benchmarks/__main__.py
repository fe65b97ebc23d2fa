"""Runs the benchmarks. A part is any file here that defines `main`; each gets its own process."""

import argparse
import ast
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_FOLDER = Path(__file__).parent

_SCREEN = {"name": "desk", "width": 1920, "height": 1080}


def find_parts(folder: Path = _FOLDER) -> dict[str, str]:
    """Names and first lines, read without importing anything."""
    parts = {}
    for path in sorted(folder.glob("[!_]*.py")):
        module = ast.parse(path.read_text("utf-8"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body):
            parts[path.stem] = (ast.get_docstring(module) or "").partition("\n")[0]
    return parts


def _passes(part: str, maps: list[str]) -> bool:
    print(f"\n## {part}\n", flush=True)
    with tempfile.TemporaryDirectory() as home:
        screens = Path(home) / "screens.json"  # Qt's own is 800 pixels wide, and shrinks windows
        screens.write_text(json.dumps({"screens": [_SCREEN]}), "utf-8")
        platform = "offscreen" if sys.platform == "win32" else f"offscreen:configfile={screens}"
        setting = {"QT_QPA_PLATFORM": platform, **os.environ, "BOARDWRIGHT_HOME": home}
        setting.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled
        command = [sys.executable, "-m", f"benchmarks.{part}", *maps]
        return subprocess.run(command, env=setting, check=False).returncode == 0


def main() -> None:
    parts = find_parts()
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        usage="%(prog)s [PART…] [MAP.toml…]",
        description="Runs the named parts, or all, on the named maps, or on generated ones.",
        epilog="parts:\n" + "\n".join(f"  {name:14}{says}" for name, says in parts.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    words = parser.parse_args().words
    maps = [word for word in words if word not in parts]
    for word in maps:
        if not Path(word).is_file():
            parser.error(f"{word} is neither a map file nor one of {', '.join(parts)}")
    chosen = [word for word in words if word in parts] or parts
    if failed := [part for part in chosen if not _passes(part, maps)]:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

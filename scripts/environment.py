"""What the other scripts share: making `.venv`, and running programs. It needs only Python."""

# An old Python must get as far as being told that it is too old.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = os.environ.get("PYTHON", sys.executable)
PACKAGES = ("boardwright", "companion", "editor", "engine", "widgets")

_QT_LIBRARIES = """
    libegl1 libgl1 libx11-6 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon0 libcups2
    libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
    libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1
    libxcb-xfixes0 libxcb-xkb1
"""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> None:
    """If the program fails, the script ends with its status."""
    try:
        status = subprocess.call(list(map(str, command)), cwd=cwd, env=env)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed.")
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if sys.platform == "win32" else venv / "bin" / name


def _python_runs(code: str, python: str = PYTHON) -> bool:
    if not shutil.which(python):
        return False
    return subprocess.call([python, "-c", code], stderr=subprocess.DEVNULL) == 0


def _is_installed(package: str) -> bool:
    # Newer releases call some of these NAMEt64.
    query = ["dpkg-query", "-W", "-f", "${Status}\n", package, f"{package}t64"]
    return b"ok installed" in subprocess.run(query, capture_output=True).stdout


def install_system_packages(packages: list[str]) -> None:
    """Those that are missing, on Debian or Ubuntu. Elsewhere it does nothing."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    missing = [package for package in packages if not _is_installed(package)]
    if missing:
        say(f"Installing system packages: {' '.join(missing)}")
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        if os.getuid() != 0:
            apt.insert(0, "sudo")
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *missing)


def prepare_system(for_tests: bool = False) -> None:
    packages = _QT_LIBRARIES.split()
    if for_tests:
        packages += ["poppler-utils", "tiled", "chromium"]
        if not shutil.which("npm"):
            packages.append("npm")
    if not _python_runs("import ensurepip"):
        packages.append("python3-venv")
    install_system_packages(packages)
    if not _python_runs("import sys; sys.exit(sys.version_info < (3, 11))"):
        say("Boardwright needs Python 3.11 or later. Install it, or name it in PYTHON=...")
        sys.exit(2)


def make_venv(venv: Path, *requirements: str | Path) -> None:
    """One that works keeps its Python. Another laid over it would leave half of each."""
    python = program("python", venv)
    if not _python_runs("import pip", str(python)):
        run(PYTHON, "-m", "venv", "--clear", venv)
    run(python, "-m", "pip", "install", "-q", *requirements)


def compile_sources() -> None:
    run(program("python"), "-m", "compileall", "-q", *PACKAGES)


def _install_web_linters() -> None:
    npm, installed = shutil.which("npm"), ROOT / "node_modules" / ".package-lock.json"
    locked_at = (ROOT / "package-lock.json").stat().st_mtime
    if npm and not (installed.exists() and installed.stat().st_mtime > locked_at):
        say("Installing ESLint")
        run(npm, "ci", "--silent")


def set_up(for_tests: bool = False) -> None:
    """It does nothing when all is in place."""
    prepare_system(for_tests)
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(os.fsencode(ROOT) + lists).hexdigest().encode()
    stamp = VENV / ("installed-dev" if for_tests else "installed-run")
    if not stamp.exists() or stamp.read_bytes() != wanted:
        say("Installing Boardwright into .venv")
        make_venv(VENV, "-c", "constraints.txt", "-e", ".[dev]" if for_tests else ".")
        compile_sources()  # as an install from a wheel does, so that the first launch is quick
        for done in (stamp, VENV / "installed-run"):
            done.write_bytes(wanted)
    if for_tests:
        _install_web_linters()

"""A short tour of the commands, to try a Boardwright that is installed in some other way."""

import os
import shlex
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from environment import say

COMMANDS = """
maps
generate --game crayon --region Iceland -o a.toml
generate --game 18xx --region Wales -o b.toml
check a.toml
info b.toml
print switzerland -o a.pdf --what all
export a.toml -o a.png
export a.toml -o a.svg
export a.toml -o a.xlsx
import a.xlsx --into a.toml -o d.toml
import a.ods --into a.toml -o e.toml
export wend-isles -o a.tmx
import a.tmx -o c.toml
pack a.toml -o a.zip
cards plain-island -o cards
playtest wend-isles --games 2 --players 2 -o report.pdf
game new a.game --map wend-isles --players Łukasz,Bo
game show a.game
game export a.game -o ledger.pdf
"""
_KEPT = ("SYSTEMROOT", "WINE", "DISPLAY")
"""Of the environment. Nothing that might lead to another Python is passed on."""


def _write_ods(path: Path) -> None:
    """Boardwright reads these but writes none."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    rows = "".join(
        f"<table:table-row><table:table-cell><text:p>{text}</text:p></table:table-cell>"
        "</table:table-row>"
        for text in ("Title", "Gem")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Loot">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _serves_phones(boardwright: Path, folder: str, env: dict[str, str]) -> bool:
    serve = ["game", "serve", "a.game", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [boardwright, *serve], cwd=folder, env=env, stdout=subprocess.PIPE
    ) as server:
        assert server.stdout
        first_line = server.stdout.readline()
        server.kill()
    return b"http://127.0.0.1" in first_line


def try_commands(boardwright: Path) -> None:
    """If any fails, the script ends when all have been tried."""
    failed = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env = {key: value for key, value in os.environ.items() if key.startswith(_KEPT)}
        env |= dict.fromkeys(("HOME", "TEMP", "BOARDWRIGHT_HOME"), folder)
        env["LC_ALL"] = "C.UTF-8"
        _write_ods(Path(folder, "a.ods"))
        for line in COMMANDS.strip().splitlines():
            say(f"boardwright {line}")
            command = [str(boardwright), *shlex.split(line)]
            if subprocess.call(command, cwd=folder, env=env, stdout=subprocess.DEVNULL):
                failed.append(line)
        say("boardwright game serve a.game")
        if not _serves_phones(boardwright, folder, env):
            failed.append("game serve")
        if (log := Path(folder, "errors.log")).exists():
            say(log.read_text("utf-8"))
    if failed:
        sys.exit("\n  ".join(["These commands failed:", *failed]))

"""Runs the manual's fenced examples, page by page, in an empty folder.

- `sh`: each line is a `boardwright` command, which must succeed.
- `text` and `json`: typed lines and actions, entered in the game that the page started last.
- `toml`: if its first line is a comment such as `# box.toml`, it is saved under that name.
"""

import io
import re
import shlex
from pathlib import Path

import pytest

from widgets.manual import pages

PAGES = [
    "companion.md",
    "crayon.md",
    "18xx.md",
    "18xx-boxes.md",
    "settlers.md",
    "travel.md",
    "playtest.md",
    "decks.md",
    "generate.md",
    "printing.md",
    "settlers-maps.md",
    "spreadsheets.md",
    "commands.md",
]


@pytest.mark.parametrize("page", PAGES)
def test_every_example_runs(page, cli, monkeypatch):
    def run(*arguments, lines=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        status, out, err = cli(*arguments)
        assert status == 0, f"{shlex.join(arguments)}\n{lines}\n{out}{err}"
        return out

    examples, game = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", pages()[page]), ""
    assert examples
    for language, text in examples:
        if language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program == "boardwright", line
                run(*arguments)
                if arguments[:2] == ["game", "new"]:
                    game = arguments[2]
        elif language == "toml":
            if named := re.match(r"# (\S+\.toml)\n", text):
                Path(named[1]).write_text(text, "utf-8")
        else:
            flags = {"text": ["--typed"], "json": []}[language]
            answers = run("game", "do", game, *flags, lines=re.sub(r" +# .*", "", text))
            assert answers.splitlines() == ['{"ok": true}'] * len(text.splitlines())

import configparser
import re
import shlex
import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from boardwright.cli import build_parser, main
from engine.plugin.registry import all_games
from tests.hands import Hand, tap
from tests.helpers import ROOT
from widgets.manual import Manual, anchor, pages

DOCS = ROOT / "docs"


def test_the_index_leads_to_every_page_and_each_game_has_one():
    assert set(pages()) == {path.name for path in DOCS.glob("*.md")}
    assert {f"{game.name}.md" for game in all_games()} <= set(pages())


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        name, _, heading = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        if heading:
            assert heading in map(anchor, re.findall("(?m)^#+ (.*)", target.read_text("utf-8"))), (
                link
            )


def test_every_command_is_listed_and_every_example_is_well_formed():
    parser, manual = build_parser(), "".join(pages().values())
    (commands,) = (action for action in parser._actions if action.dest == "==SUPPRESS==")
    assert not [name for name in commands.choices if f"`{name}" not in pages()["commands.md"]]
    examples = re.findall("(?m)^boardwright (.*)", manual)
    assert len(examples) > 8
    for example in examples:
        parser.parse_args(shlex.split(example, comments=True))


def test_the_contributors_guide_shows_the_whole_tiny_game():
    source = (ROOT / "tests" / "tiny_game.py").read_text("utf-8")
    shown = re.findall(r"```python\n(.*?)```", pages()["contributing.md"], re.DOTALL)
    assert "".join(shown).split() == source[source.index("PEARLS = ") :].split()


def test_help_opens_at_the_window_and_can_be_followed_and_searched(windows, map_file, qtbot):
    hand = Hand(windows.edit_file(map_file), qtbot)
    hand.press("F1")
    manual = hand.window.findChild(Manual)
    assert manual.isVisible() and manual.reader.toPlainText().startswith("Drawing a board")
    manual.reader.anchorClicked.emit(QUrl("printing.md#pictures"))
    assert manual.page == "printing.md" and manual.reader.verticalScrollBar().value() > 0
    tap(manual.back)
    assert manual.page == "editor.md"
    QTest.keyClicks(manual.search, "OFL;")
    assert manual.page == "credits.md" and manual.reader.textCursor().selectedText() == "OFL;"


@pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops")
def test_the_desktop_entry_starts_this_copy_and_can_be_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(sys, "executable", "/my 100%/python")
    assert main(["desktop"]) == 0
    entry = configparser.RawConfigParser()
    entry.read(tmp_path / "data/applications/boardwright.desktop")
    command = shlex.split(entry["Desktop Entry"]["Exec"])
    assert command == ["/my 100%%/python", "-m", "boardwright", "open", "%f"]
    types = (tmp_path / "data/mime/packages/boardwright.xml").read_text()
    assert all(f'"{kind}"' in types for kind in entry["Desktop Entry"]["MimeType"].split(";")[:-1])
    assert main(["desktop", "--remove"]) == 0
    assert not list((tmp_path / "data").rglob("boardwright.*"))


def test_a_table_after_a_block_of_code_has_a_header_of_one_line(qtbot):
    qtbot.addWidget(owner := QWidget())
    reader = Manual(owner).reader
    reader.show_text("```sh\nls\n```\n\n| Flag | Meaning |\n|---|---|\n| a | b |\n", False)
    (table,) = reader.document().rootFrame().childFrames()
    first, second = (table.cellAt(0, column).firstCursorPosition().block() for column in (0, 1))
    assert (first.text(), second.text()) == ("Flag", "Meaning")
    assert first.blockFormat().topMargin() == second.blockFormat().topMargin()

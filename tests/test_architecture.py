import ast
import re
import subprocess
import sys

import pytest

import boardwright
from engine.plugin.registry import all_games
from tests.helpers import ROOT

SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for top in ("boardwright", "editor", "companion", "widgets", "engine")
    for path in (ROOT / top).rglob("*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_code_outside_a_games_own_folder_names_it():
    words = {
        word
        for game in all_games()
        for word in (game.name, *(k.name for k in game.places + game.links))
    }
    words -= {"route", "name", "region", "city", "land", "sea", "stop"}  # everyday words too
    folders = {path.parent.name for path in ROOT.glob("engine/games/*/__init__.py")}
    assert {"crayon", "ferry", "18xx"} <= words and "rails18xx" in folders
    for path, tree in SOURCES.items():
        if not re.match(r"(engine|editor|companion)/games/\w+/", path):
            strings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
            assert not strings & words, path
            assert not [n for n in imports(tree) if (words | folders) & set(n.split("."))], path


def test_the_public_names_all_exist_and_are_documented():
    manual = (ROOT / "docs" / "scripting.md").read_text("utf-8")
    for name in boardwright.__all__:
        assert getattr(boardwright, name).__doc__ and f"`{name}" in manual


def test_the_manuals_script_runs(tmp_path):
    (script,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "scripting.md").read_text("utf-8"), re.DOTALL
    )
    exec(script, {})
    assert (tmp_path / "isles.pdf").stat().st_size > 10_000


def test_the_manual_lists_every_action_and_option():
    from engine.books.referee import Referee

    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    for game in all_games():
        for name in [*Referee(game.books).actions, *(rule.key for rule in game.rules)]:
            assert f"`{name}`" in manual


def test_a_command_imports_no_game_but_that_of_its_map():
    script = (
        "import sys, boardwright.cli as cli; cli.main(['info', 'switzerland']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT).stdout
    assert set(re.findall(r"engine\.games\.(\w+)", loaded.decode())) == {"rails18xx"}


@pytest.mark.parametrize("name", ["anatolia", "switzerland", "saxony", "world"])
def test_printing_a_whole_game_does_not_load_its_books(name):
    code = (
        "import sys, boardwright; from engine.components.decks import GROUPS, piece_sets; "
        f"piece_sets(boardwright.load_map({name!r}), GROUPS); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "engine.plugin.options" in loaded and "engine.books.ruleset" not in loaded


def test_opening_or_printing_a_board_waits_for_no_numerical_library():
    code = (
        "import sys, boardwright.application, editor.window, engine.games.crayon; "
        "import engine.render.print.job; "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "editor.canvas" in loaded and not {"numpy", "shapely", "scipy"} & set(loaded)


@pytest.mark.parametrize(("cards", "is_loaded"), [("board.cards", True), ("()", False)])
def test_the_editor_loads_the_solver_before_the_first_edit_if_payoffs_need_it(cards, is_loaded):
    code = (
        "import sys, boardwright, dataclasses; from editor.panels.problems import _check; "
        "board = boardwright.load_map('anatolia'); "
        f"_check(dataclasses.replace(board, cards={cards})); print('scipy' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT)
    assert said.strip() == str(is_loaded)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_a_map_may_set_just_the_options_that_the_books_have(game):
    assert game.options == game.books.options


@pytest.mark.parametrize("name", ["wend-isles", "switzerland", "saxony", "world"])
def test_a_picture_of_a_board_waits_for_no_rules_of_play(name, tmp_path):
    words = ["export", name, "-o", str(tmp_path / "a.png"), "--width", "200"]
    script = f"import sys, boardwright.cli as cli; cli.main({words}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    assert "engine.render.png" in loaded and "engine.books.ruleset" not in loaded

"""Files that another program holds, and names that are forbidden. Only Windows has either."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from engine.core import files
from engine.play.journal import StorageError
from tests.breaking.writers import GIFT

winapi = pytest.importorskip("_winapi", reason="only Windows holds files and forbids names")

NOBODY, READERS = 0, 1


@contextmanager
def held(path, shared_with):
    handle = winapi.CreateFile(
        str(path), winapi.GENERIC_READ, shared_with, 0, winapi.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        winapi.CloseHandle(handle)


def listing():
    return {path.name for path in Path().iterdir()} - {"home"}


@pytest.mark.parametrize("shared_with", [NOBODY, READERS])
def test_an_output_that_is_open_in_a_viewer_stays_as_it_is(cli, map_file, shared_with):
    Path("board.svg").write_bytes(b"old")
    with held("board.svg", shared_with):
        status, _, error = cli("export", map_file, "-o", "board.svg")
    assert status == 2 and "another program has it open" in error
    assert Path("board.svg").read_bytes() == b"old" and listing() == {"board.svg", map_file.name}


@pytest.mark.parametrize("words", ["info two-rivers.toml", "info gift.zip", "game show test.game"])
def test_an_input_that_is_held_is_not_called_forbidden(cli, map_file, game, words):
    cli("pack", map_file, "-o", "gift.zip")
    with held(words.split()[-1], NOBODY):
        status, _, error = cli(*words.split())
    assert status == 2 and "another program has it open" in error


@pytest.mark.parametrize("shared_with", [NOBODY, READERS])
def test_a_game_goes_on_once_a_backup_program_lets_go(game, shared_with):
    with held(game.path, shared_with), pytest.raises(StorageError, match="another program"):
        game.do(GIFT)
    assert game.do(GIFT) and game.state.entry == 1


def test_a_file_that_is_shared_freely_is_not_held(map_file):
    with map_file.open("rb"):
        assert not files.is_held(map_file)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("why?", "none of"), ("Friday 19:30", "none of"), ("con", "device"), ("NUL", "device")],
)
def test_a_forbidden_name_is_refused_with_the_reason(cli, map_file, name, cause):
    for words in (
        ("export", map_file, "-o", f"{name}.svg"),
        ("cards", map_file, "-o", name),
        ("game", "new", f"{name}.game", "--rules", "crayon", "--players", "Ann,Bo"),
    ):
        status, _, error = cli(*words)
        assert status == 2 and cause in error, error
    assert listing() == {map_file.name}

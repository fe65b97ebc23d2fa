"""Whatever is clicked or typed: no exception, no hang, and undo gives everything back."""

import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from companion.games import free_window_for, has_free_position
from engine.core import files
from engine.formats.map_writer import map_text
from engine.formats.mapfile import save_map
from engine.play.session import Session
from engine.play.start import new_game
from tests.breaking.actions import Actor
from tests.breaking.boards import GAMES, PLAYERS, bundled, smallest_of_each_game, text_of
from tests.breaking.monkey import Monkey
from tests.breaking.scale import COUNTS, IS_LONG, seeds
from widgets import appearance
from widgets.tasks import LatestJob

EVENTS = 1000 if IS_LONG else 60
MAPS = list(bundled()) if IS_LONG else smallest_of_each_game()
SEEDS = seeds()[: max(1, len(seeds()) // 25)]


@pytest.fixture(scope="module", autouse=True)
def usual_theme_afterwards():
    yield
    appearance.apply_theme()


@pytest.fixture(autouse=True)
def fenced_in(monkeypatch, tmp_path):
    """No printer, no other program, and no file written outside the test's folder."""

    def inside(write):
        def checked(path):
            assert tmp_path.resolve() in [path.resolve(), *path.resolve().parents], path
            return write(path)

        return checked

    for name in ("draft_beside", "ensure_folder"):
        monkeypatch.setattr(files, name, inside(getattr(files, name)))
    for module in ("editor.printing.window", "companion.pack_up"):
        monkeypatch.setattr(f"{module}.ask_printer", lambda *given: None)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    yield
    QApplication.clipboard().clear()


def spots_of(board):
    spots = [board.position(place) for place in board.places[:60]]
    if grid := board.grid:
        spots += [grid.centre(detail.at) for detail in board.hexes[:60]]
    return spots


def play(window, seed, kind, events=EVENTS, after_event=lambda: None, **aims):
    window.resize(1280, 720)
    monkey = Monkey(window, seed, **aims)
    monkey.after_event = after_event
    try:
        monkey.run(events)
    finally:
        COUNTS[f"events in {kind}"] += monkey.events
        COUNTS.update({f"  reached {name}": count for name, count in monkey.seen.items()})
    return monkey.log


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [*MAPS, *(GAMES if IS_LONG else ())])
def test_the_editor(windows, name, seed):
    path, first = Path("first.toml").absolute(), text_of(name).encode()
    path.write_bytes(first)
    window = windows.edit_file(path)
    document, toolbox = window.document, window.toolbox
    edits, steps = Counter(), [0]

    def count_edits():
        if document.history.count() != steps[0]:
            steps[0] = document.history.count()
            edits[type(toolbox.current).__name__] += 1

    def unused_tools():
        usable = {
            tool: action for tool, action in toolbox.tool_actions.items() if action.isEnabled()
        }
        fresh = [action for tool, action in usable.items() if not edits[type(tool).__name__]]
        return [*fresh, *fresh, *usable.values(), *(window.commands[k] for k in window.game_panels)]

    aims = {"favourites": unused_tools, "spots": lambda: spots_of(document.board)}
    for more in range(30):
        play(window, f"{name}{seed}{more}", "editors", after_event=count_edits, **aims)
        if edits:
            break
    COUNTS.update({f"  edits with {tool}": count for tool, count in edits.items()})
    COUNTS["edits"] += edits.total()
    assert edits
    window.finish_typing()
    save_map(document.board, "last.toml")
    while document.history.canUndo():
        window.commands["undo"].trigger()
    save_map(document.board, path)
    assert path.read_bytes() == first


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [*MAPS, *GAMES])
def test_the_companion(windows, name, seed):
    """A game's name stands for its books alone."""
    board, path = bundled().get(name), Path("evening.game").absolute()
    basis = {"board": board} if board else {"rules": name}
    if not board and seed % 4 < 2:
        basis["options"] = {switch.key: True for switch in GAMES[name].books.all_switches}
    with new_game(path, PLAYERS, seed=seed, **basis) as session:
        first = session.summary()
    window = windows.resume(path)
    session = window.banker.session

    spots = spots_of(board) if board else []
    actor = Actor(Random(seed), session)

    def overrule():
        """Takes the game to states that clicks alone would seldom reach."""
        if seed % 2 and actor.random.random() < 0.4 and not QApplication.activeModalWidget():
            action = actor.action()
            if window.banker.enter(action):
                actor.accepted(action)
                actor.look()

    for more in range(30):
        play(window, f"{name}{seed}{more}", "companions", after_event=overrule, spots=lambda: spots)
        if session.can_undo:
            break
    assert session.can_undo
    COUNTS["entries made by events"] += session.state.entry
    with Session(path) as reopened:
        assert reopened.summary() == session.summary()
    while session.can_undo:
        assert window.banker.undo()
    assert session.summary() == first


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [n for n in MAPS if has_free_position(GAMES[bundled()[n].game])])
def test_the_free_position(qtbot, name, seed):
    board = bundled()[name]
    Path("first.toml").write_text(text_of(name), encoding="utf-8")
    window = free_window_for(board)
    window.show()
    try:
        play(window, f"{name}{seed}", "free positions", spots=lambda: spots_of(board))
        while window.undo_button.isEnabled():
            COUNTS["edits of free positions"] += 1
            window.undo_button.click()
        assert map_text(window.desk.board, board.source.folder) == text_of(name)
    finally:
        window.setWindowModified(False)
        window.close()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", MAPS if IS_LONG else MAPS[:1])
@pytest.mark.parametrize("kind", ["editor", "companion"])
def test_a_run_repeats_from_its_seed(windows, kind, name, seed):
    here = Path.cwd()

    def run():
        for path in here.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        QApplication.clipboard().clear()
        if kind == "editor":
            (here / "first.toml").write_text(text_of(name), encoding="utf-8")
            window = windows.edit_file(here / "first.toml")
            log = play(window, seed, "repeated runs")
            window.finish_typing()
            result = map_text(window.document.board, here)
            window.document.mark_saved(window.document.board, None)
        else:
            new_game(here / "evening.game", PLAYERS, seed=1, board=bundled()[name]).close()
            window = windows.resume(here / "evening.game")
            log = play(window, seed, "repeated runs")
            result = window.banker.session.summary()
        window.close()
        if windows.home:
            for job in windows.home.findChildren(LatestJob):
                job.finish()  # it reads the recent files, and Windows deletes none that is open
            windows.home.deleteLater()
            windows.home = None
        return log, result

    (log, result), (log_again, result_again) = run(), run()
    assert len(log) >= EVENTS and log_again == log and result_again == result

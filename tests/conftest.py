import faulthandler
import json
import os
import shutil
from functools import partial

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import pytest
from hypothesis import settings

from boardwright.cli import main
from companion.phones import addresses
from companion.phones.server import PhoneServer
from engine.play.start import new_game
from engine.plugin import registry
from engine.render.pictures import board_jpeg
from tests import tiny_game
from tests.engine.games.settlers.table import Game
from tests.hands import settle
from tests.helpers import TWO_RIVERS, read

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_sessionstart(session):
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        faulthandler.enable((session.config.cache.mkdir("crashes") / worker).open("w"))


@pytest.hookimpl(optionalhook=True)
def pytest_handlecrashitem(report, sched):
    """The report of a crashed worker says where each of its threads was."""
    stacks = sched.config.cache.mkdir("crashes") / report.node.gateway.id
    report.longrepr = f"{report.longrepr}\n{stacks.read_text()}"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def systems_own_encoding(monkeypatch):
    """Commands must not need the UTF-8 mode in which the tests are run."""
    monkeypatch.delenv("PYTHONUTF8", raising=False)


@pytest.fixture(autouse=True)
def a4_paper(monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_PAPER", "en_GB.UTF-8")


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    own = [addresses.Address(addresses.LOOPBACK, "lo")]
    monkeypatch.setattr(addresses, "own_addresses", lambda: own)


@pytest.fixture(scope="session", autouse=True)
def application(qapp):
    """Painting would otherwise start an application that cannot hold widgets."""
    from PySide6.QtCore import Qt

    from boardwright.garbage_collection import collect_between_events
    from boardwright.overrides import guard_overrides
    from widgets import appearance

    guard_overrides()
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    appearance.apply_theme()
    collect_between_events()


@pytest.fixture(autouse=True)
def garbage(application):
    """Most tests have no events to collect between."""
    from boardwright.garbage_collection import collect_if_due

    yield
    collect_if_due()


@pytest.fixture
def qtbot(qtbot):
    """No test is timed, so a wait allows for a slow and busy machine."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=30_000)
    return qtbot


@pytest.fixture
def small_tabletop_board(monkeypatch):
    """For tests of which files are written. At 4096 pixels, each export takes seconds."""
    monkeypatch.setattr("engine.render.print.tabletop.MOST_PIXELS", 400)


@pytest.fixture
def board():
    return read(TWO_RIVERS)


@pytest.fixture
def map_file(tmp_path):
    path = tmp_path / "two-rivers.toml"
    path.write_text(TWO_RIVERS, encoding="utf-8", newline="")
    return path


@pytest.fixture
def game(tmp_path):
    with new_game(tmp_path / "test.game", ["Ann", "Bo", "Cy"], rules="crayon", seed=1) as session:
        yield session


@pytest.fixture
def stones():
    registry.register(tiny_game.GAME)
    yield tiny_game.GAME
    registry.unregister(tiny_game.GAME)


@pytest.fixture
def windows(qtbot):
    """The application's windows. Any left open are closed without saving."""
    from boardwright.windows import Windows

    windows = Windows()
    yield windows
    for editor in list(windows.editors):
        editor.canvas.name_box.finish(keep=False)
        editor.document.mark_saved(editor.document.board, editor.document.path)
        editor.close()
    for window in [*windows.companions, *filter(None, [windows.home])]:
        window.close()
    if windows.home:
        windows.home.deleteLater()
    settle()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its status, output and errors."""

    def call(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in arguments else out, err

    return call


@pytest.fixture
def play():
    """Starts a game of Settlers."""
    games = []

    def start(board, *players, **options):
        games.append(Game(board, players or ("Ann", "Bo"), f"{len(games)}.game", **options))
        return games[-1]

    yield start
    for game in games:
        game.session.close()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.companion.phones.phone import FLAGS

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0):
        servers.append(PhoneServer(path, "127.0.0.1", port, board_jpeg))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def phone_at(browser, monkeypatch):
    from tests.companion.phones.phone import NAME, Phone

    monkeypatch.setattr("socket.gethostname", lambda: NAME)
    phones = []

    def make(url, by_name=True):
        phones.append(Phone(browser, url.replace("127.0.0.1", NAME) if by_name else url))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
        assert phone.errors == []

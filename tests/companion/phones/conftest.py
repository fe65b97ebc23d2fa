import shutil

import pytest
from playwright.sync_api import sync_playwright

from companion.phones.server import PhoneServer
from engine.render.pictures import board_jpeg
from tests.companion.phones.phone import NAME, Phone

_FLAGS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.fixture
def phone_at(browser, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: NAME)
    phones = []

    def make(url):
        phones.append(Phone(browser, url))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
        assert phone.errors == []


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0):
        servers.append(PhoneServer(path, "127.0.0.1", port, board_jpeg))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()

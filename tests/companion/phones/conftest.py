import pytest

from companion.phones.server import PhoneServer
from engine.render.pictures import board_jpeg


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0):
        servers.append(PhoneServer(path, "127.0.0.1", port, board_jpeg))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()

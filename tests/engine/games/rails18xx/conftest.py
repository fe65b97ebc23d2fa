import pytest

from tests.engine.games.rails18xx.bookkeeping import Books


@pytest.fixture
def books(tmp_path):
    opened = []

    def start(box="", **options):
        opened.append(Books(tmp_path / f"{len(opened)}.game", box, **options))
        return opened[-1]

    yield start
    for game in opened:
        game.session.close()

import pytest

from tests.hands import Hand


@pytest.fixture
def hand(windows, map_file, qtbot):
    window = windows.edit_file(map_file)
    window.resize(1280, 720)
    return Hand(window, qtbot)

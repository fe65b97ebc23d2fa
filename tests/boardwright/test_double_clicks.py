"""Clicks are sent to the windows as the desktop sends them. Their delays are only time stamps."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from tests.hands import LEFT, NO_KEYS, activate, answering
from widgets import settings

SOON, LATER = 1, 5000


def click(window, spot, delay):
    """`spot` is on the screen."""
    handle = window.windowHandle()
    QTest.mousePress(handle, LEFT, NO_KEYS, handle.mapFromGlobal(spot), delay)
    QTest.mouseRelease(handle, LEFT, NO_KEYS, handle.mapFromGlobal(spot), 1)


def middle(widget):
    return widget.mapToGlobal(widget.rect().center())


def bring_under(widget, spot):
    window = widget.window()
    window.move(window.pos() + spot - middle(widget))
    QApplication.processEvents()


@pytest.fixture
def home(windows, game, qtbot):
    settings.remember_file(game.path)
    windows.show_home()
    activate(windows.home)
    qtbot.waitUntil(lambda: windows.home.recent.count() == 1)
    return windows.home


def test_a_double_click_on_a_recent_game_presses_nothing_in_it(home, windows):
    rows = home.recent
    spot = rows.viewport().mapToGlobal(rows.visualItemRect(rows.item(0)).center())
    click(home, spot, LATER)
    (window,) = windows.companions
    bring_under(window.end_turn_button, spot)
    click(window, spot, SOON)
    assert window.banker.session.state.entry == 0
    click(window, spot, LATER)
    click(window, spot, SOON)  # quick taps within one window all count
    assert window.banker.session.state.entry == 2


def test_a_double_click_on_a_bundled_map_opens_one_editor(home, windows):
    spot = middle(home.cards["plain-island"].edit_button)
    click(home, spot, LATER)
    click(home, spot, SOON)
    assert len(windows.editors) == 1


def test_a_double_click_on_a_button_presses_nothing_in_its_dialog(home, windows):
    spot, stayed_open = middle(home.buttons["new"]), []

    def second_click(dialog):
        box = dialog.findChild(QDialogButtonBox)
        bring_under(box.button(QDialogButtonBox.StandardButton.Cancel), spot)
        click(dialog, spot, SOON)
        stayed_open.append(dialog.isVisible())
        click(dialog, spot, LATER)

    with answering(second_click):
        click(home, spot, LATER)
    assert stayed_open == [True]

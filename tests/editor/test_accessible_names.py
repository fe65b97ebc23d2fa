"""Every control has a name that a screen reader can say."""

import pytest
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QLineEdit,
    QTabBar,
)

from engine.formats.mapfile import bundled_maps
from engine.plugin.game import kind_name
from engine.plugin.registry import all_games
from tests.hands import Hand, activate, answering, settle, tap_button
from tests.looks import nameless
from widgets.forms import Form

MAPS = {"crayon": "wend-isles", "18xx": "switzerland", "settlers": "saxony", "travel": "world"}


def walk_dialog(missing):
    def walk(dialog):
        missing.update(nameless(dialog))
        for form in dialog.findChildren(Form):
            if games := form.widgets.get("game"):
                for index in range(games.count()):
                    games.setCurrentIndex(index)
                    missing.update(nameless(dialog))
        dialog.reject()

    return walk


def test_a_control_with_no_name_is_noticed(qtbot):
    qtbot.addWidget(dialog := QDialog())
    QLineEdit(dialog), QComboBox(dialog).addItem("Red")
    dialog.show()
    assert len(nameless(dialog)) == 2


def test_the_home_window_and_its_dialogs(windows):
    windows.show_home()
    activate(home := windows.home)
    missing = nameless(home)
    for text in ("New map…", "New map from"):
        with answering(walk_dialog(missing)):
            tap_button(home, text)
    assert not missing


def test_every_game_is_walked():
    assert MAPS.keys() == {game.name for game in all_games()}


@pytest.mark.parametrize("game", MAPS)
def test_the_editor_with_its_tools_panels_and_dialogs(windows, qtbot, game):
    window = windows.edit_file(bundled_maps()[MAPS[game]])
    hand, missing = Hand(window, qtbot), set()
    for tool in filter(lambda tool: tool.is_usable(), window.toolbox.tool_actions):
        window.toolbox.pick(tool)
        missing |= nameless(window.palette_panel.parentWidget())
    one_of_each = {(type(i), kind_name(i)): i for i in hand.board.items()}
    for item in one_of_each.values():
        window.state.select_item(item.id)
        settle()
        missing |= nameless(window)
    for dock in window.docks.values():
        dock.show()
        dock.raise_()
        for tabs in dock.findChildren(QTabBar):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                missing |= nameless(window)
        settle()
        missing |= nameless(window)
    openers = [window.commands[name].trigger for name in ("resize", "export", "print")]
    if hand.board.cards:
        openers += [window.commands[name].trigger for name in ("design", "export_table")]
    if game == "18xx":
        openers += [lambda: window.state.hex_wanted.emit(hand.board.hexes[0].at)]
    for text in {"crayon": ["Make a deck"], "18xx": ["Standard tiles", "New tile"]}.get(game, []):
        openers += [lambda text=text: tap_button(window, text)]
    for run in openers:
        with answering(walk_dialog(missing)):
            run()
    assert not missing

"""Every game's windows, as a screen reader and a keyboard meet them."""

import shutil

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QPushButton,
    QWidget,
)

from companion.games import free_window_for
from companion.new_game import NewGameDialog
from companion.options_form import ListButton
from companion.side_tabs import LazyWidget
from companion.touch_controls import TARGET
from engine.formats.mapfile import bundled_maps, load_map
from engine.play.start import new_game
from engine.plugin.registry import all_games
from tests.hands import activate, answering, settle
from tests.helpers import FIXTURES
from tests.looks import clipped

SAVED = {path.stem: path for path in FIXTURES.glob("*.game")}
BOXED = [game.name for game in all_games()]


def controls(window):
    """Whatever takes the keyboard or a tap, shown just now or not."""
    for widget in window.findChildren(QWidget):
        is_part = isinstance(widget.parent(), QAbstractSpinBox | QComboBox | QAbstractScrollArea)
        takes_keys = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        is_qts = widget.objectName().startswith(("qt_", "Scroll"))
        is_wanted = takes_keys or isinstance(widget, QAbstractButton)
        if widget.window() is window and is_wanted and not is_part and not is_qts:
            yield widget


def name_of(control):
    return control.accessibleName() or (
        control.text() if isinstance(control, QAbstractButton) else ""
    )


def nameless(window):
    return [
        f"{type(control).__name__} in {type(control.parent()).__name__} of {window.windowTitle()}"
        for control in controls(window)
        if control.isVisible() and not any(map(str.isalnum, name_of(control)))
    ]


def inspect(dialog):
    assert nameless(dialog) == [] and not clipped(dialog)
    assert dialog.minimumSizeHint().width() <= 1280 and dialog.minimumSizeHint().height() <= 690
    dialog.reject()


def tab_stops(window):
    stops = []
    while len(stops) < 500:
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        if window.focusWidget() in stops:
            break
        stops.append(window.focusWidget())
    return stops


def walk(window, qtbot):
    for later in window.findChildren(LazyWidget):
        if later.isVisible():
            qtbot.waitUntil(lambda later=later: later.content is not None)
    settle()
    assert nameless(window) == [] and not clipped(window)
    usable = [c.focusProxy() or c for c in controls(window) if c.isVisible() and c.isEnabled()]
    assert usable and not [
        name_of(c) for c in usable if isinstance(c, QPushButton) and c.height() < TARGET
    ]
    stops = tab_stops(window)
    typed = getattr(window, "entry", None) and window.entry.keys.values()
    assert [name_of(c) for c in usable if c not in stops and c not in (typed or ())] == []


def every_dialog(window):
    """Those behind the Table menu, Pack up, and the page's buttons and menus that end in dots."""
    seen, faults = [], []

    def look():
        if dialog := QApplication.activeModalWidget():
            seen.append(dialog.windowTitle())
            faults.extend([*nameless(dialog), *clipped(dialog)])
            dialog.reject()

    def press(button, row=0):
        button.click()
        if menu := QApplication.activePopupWidget():
            asking = [action for action in menu.actions() if action.text().endswith("…")]
            menu.close()
            if asking[row:]:
                asking[row].trigger()
                while further := QApplication.activePopupWidget():
                    further.close()
                press(button, row + 1)

    looking = QTimer(interval=1, timeout=look)
    looking.start()
    for action in window.table_menu.actions():
        if action.text().endswith("…"):
            action.trigger()
    for text, run in window.table_menu.choices_for(window.banker.state.seats[0]):
        if text.endswith("…"):
            run()
    window.pack_up_button.click()
    for button in [b for b in window.findChildren(QPushButton) if b.isVisible()]:
        if button.text().strip().endswith("…"):
            press(button)
    looking.stop()
    assert {"House rules", "Rename", "Pack up"} <= set(seen)
    assert not faults, ", ".join(faults)


@pytest.mark.parametrize("basis", [*BOXED, *bundled_maps(), *SAVED])
def test_every_control_has_a_name_and_is_reached_by_tab(basis, windows, tmp_path, qtbot):
    path = tmp_path / "evening.game"
    if basis in SAVED:
        shutil.copy(SAVED[basis], path)
    else:
        how = {"rules": basis} if basis in BOXED else {"board": load_map(basis)}
        new_game(path, ["Ann", "Bo", "Cy"], seed=1, **how).close()
    window = windows.resume(path)
    window.resize(1280, 690)
    activate(window)
    if basis == "switzerland":
        window.banker.enter({"do": "add_company", "name": "X", "class": "SBB", "cash": 500})
        walk(window, qtbot)
        assert window.banker.enter({"do": "start_turn", "company": "X", "force": True})
        for tab in ("build_button", "run_button", "charter_button"):
            getattr(window.game_page.board, tab).click()
            walk(window, qtbot)
    for page in range(window.pages.count()):
        window.show_page(page)
        walk(window, qtbot)
    assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 690
    if basis not in SAVED:
        every_dialog(window)


def test_the_start_of_every_game_and_its_lists_have_names(qtbot):
    qtbot.addWidget(dialog := NewGameDialog(None, None))
    dialog.show()
    activate(dialog)
    for index in range(len(BOXED) + len(bundled_maps())):
        dialog.basis.setCurrentIndex(index)
        dialog.seats[0].name.setText("Ann")
        QApplication.processEvents()
        assert nameless(dialog) == [] and not clipped(dialog)
        stops = tab_stops(dialog)
        assert {dialog.seats[0].color, *dialog.options.widgets.values()} <= set(stops)
        for button in dialog.options.findChildren(ListButton) * (index < len(BOXED)):
            with answering(inspect):
                button.click()
            activate(dialog)


def test_the_free_position_has_names(qtbot):
    window = free_window_for(load_map("switzerland"))
    window.resize(1280, 690)
    window.show()
    activate(window)
    for show in (window.bench.show_building, window.bench.show_running):
        show()
        walk(window, qtbot)
    window.close()


def test_a_nameless_button_is_found(windows, game):
    window = windows.resume(game.path)
    QPushButton(window.entry).show()
    assert len(nameless(window)) == 1


def test_the_new_game_form_has_headings_and_controls_for_a_finger(qtbot):
    qtbot.addWidget(dialog := NewGameDialog(None, None))
    dialog.show()
    activate(dialog)
    headings = [it for it in dialog.options.findChildren(QLabel) if it.font().bold()]
    told = [it.text() for it in sorted(headings, key=QLabel.y)]
    assert told[:3] == ["Keep track of", "Money", "Variants"] and len(set(told)) == len(told)
    assert [name_of(c) for c in controls(dialog) if c.isVisible() and c.height() < TARGET] == []
    tick = dialog.options.widgets["turns"]
    QTest.mouseClick(tick, Qt.MouseButton.LeftButton, pos=QPoint(30, 2))
    assert tick.isChecked()

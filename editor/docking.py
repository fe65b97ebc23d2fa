"""The panels round the board: where they stand, and reaching them by keyboard."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDockWidget, QTabWidget, QWidget

from editor.games import extension_of
from editor.panels.minimap import Minimap
from widgets.appearance import set_icon

if TYPE_CHECKING:
    from editor.window import EditorWindow

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_BUTTON_ART = {"qt_dockwidget_closebutton": "x", "qt_dockwidget_floatbutton": "copy"}


def _draw_buttons(dock: QDockWidget, *_: object) -> None:
    """Qt's own icons cannot be seen in a dark theme, and it puts them back as a dock floats."""
    for name, art in _BUTTON_ART.items():
        if button := dock.findChild(QAbstractButton, name):
            set_icon(button, art)


def draw_buttons(window: "EditorWindow") -> None:
    """Restoring a layout puts Qt's icons back too."""
    for dock in window.docks.values():
        _draw_buttons(dock)


def _raise_if_shown(dock: QDockWidget) -> None:
    if dock.toggleViewAction().isChecked():
        dock.raise_()


def _add(
    window: "EditorWindow",
    name: str,
    title: str,
    panel: QWidget,
    side: Qt.DockWidgetArea,
    behind: str = "",
) -> None:
    window.docks[name] = dock = QDockWidget(title, window)
    dock.setObjectName(name)
    dock.setWidget(panel)
    window.addDockWidget(side, dock)
    _draw_buttons(dock)
    dock.topLevelChanged.connect(partial(_draw_buttons, dock))
    dock.toggleViewAction().triggered.connect(partial(_raise_if_shown, dock))
    if behind:
        window.tabifyDockWidget(window.docks[behind], dock)
        window.docks[behind].raise_()


def add_docks(window: "EditorWindow") -> None:
    """In the order in which F6 visits them."""
    add, tr, docks = partial(_add, window), window.tr, window.docks
    window.setTabPosition(_RIGHT, QTabWidget.TabPosition.North)
    add("palette", tr("Palette"), window.palette_panel, _LEFT)
    add("minimap", tr("Minimap"), Minimap(window.canvas), _LEFT)
    add("inspector", tr("Inspector"), window.inspector, _RIGHT)
    add("problems", tr("Problems"), window.problems, _RIGHT)
    for catalog, panel in zip(window.state.game.catalogs, window.catalogs, strict=True):
        add(catalog.key, catalog.label, panel, _RIGHT, behind="inspector")
    add("layers", tr("Layers"), window.layers, _RIGHT, behind="inspector")
    add("history", tr("History"), window.history_view, _RIGHT, behind="problems")
    # Under the board alone, so that the panels at its sides keep their height.
    window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
    window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
    for key, extra in window.game_panels.items():
        add(key, tr(extra.title), extra, _BOTTOM)
        docks[key].hide()
    window.resizeDocks([docks["palette"], docks["minimap"]], [700, 180], Qt.Orientation.Vertical)
    if extension_of(window.state.game).place_form:
        sides = [docks["inspector"], docks["problems"]]
        window.resizeDocks(sides, [640, 260], Qt.Orientation.Vertical)
    sides = [docks["palette"], docks["inspector"]]
    window.resizeDocks(sides, [170, 300], Qt.Orientation.Horizontal)


def _first_control(dock: QDockWidget) -> QWidget | None:
    """A panel may say which, with a focus proxy."""
    panel = dock.widget()
    controls = [panel.focusProxy(), *panel.findChildren(QWidget), panel]
    return next(
        (
            control
            for control in controls
            if control
            and control.focusPolicy() & Qt.FocusPolicy.TabFocus
            and control.isVisibleTo(dock)
            and control.isEnabled()
        ),
        None,
    )


def give_keyboard(control: QWidget) -> None:
    control.activateWindow()
    # For any other reason, Qt shows where the focus is only after a real Tab.
    control.setFocus(Qt.FocusReason.ShortcutFocusReason)


def leave(window: "EditorWindow") -> None:
    """A panel that F6 brought to the front goes back behind its tab."""
    focus = QApplication.focusWidget()
    for dock in window.docks.values():
        covered = window.docks.get(dock.property("covers"))
        dock.setProperty("covers", "")
        if covered and focus and dock.isAncestorOf(focus):
            covered.raise_()


def visit_next(window: "EditorWindow", step: int) -> None:
    """From the board through each open panel, those behind a tab too, and back to the board."""
    docks = [d for d in window.docks.values() if not d.isHidden() and _first_control(d)]
    focus = QApplication.focusWidget()
    here = next((n for n, dock in enumerate(docks) if focus and dock.isAncestorOf(focus)), -1)
    there = (here + 1 + step) % (len(docks) + 1) - 1
    leave(window)
    if there < 0:
        give_keyboard(window.canvas)
        window.status.set_hint(window.tr(window.toolbox.current.hint))
    elif control := _first_control(docks[there]):
        tabs = window.tabifiedDockWidgets(docks[there])
        front = next((tab.objectName() for tab in tabs if not tab.visibleRegion().isEmpty()), "")
        docks[there].setProperty("covers", front)
        docks[there].raise_()
        give_keyboard(control)
        hint = window.tr("{}: Tab moves within it, F6 goes on, and Esc returns to the board.")
        window.status.say(hint.format(docks[there].windowTitle()))

"""Menus with rows that a finger can hit."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from companion.touch_controls import TARGET
from widgets import controls

Choice = tuple[str, controls.Handler]
_STYLE = f"""QMenu::item {{ min-height: {TARGET}px; padding: 0 36px 0 18px }}
QMenu::item:selected {{ background: palette(highlight); color: palette(highlighted-text) }}
QMenu::indicator {{ width: 16px; height: 16px; left: 8px }}
QMenu::indicator:unchecked {{ border: 1px solid palette(placeholder-text); border-radius: 2px }}"""


def enlarge(menu: QMenu) -> QMenu:
    menu.setStyleSheet(_STYLE)
    controls.set_font(menu, 12)
    return menu


def fill(menu: QMenu, choices: Iterable[Choice]) -> QMenu:
    for text, run in choices:
        controls.add_action(menu, controls.caption(text), run)
    return enlarge(menu)


def pop_up(parent: QWidget, at: QWidget | QPoint, choices: Iterable[Choice]) -> None:
    """Under a control, or over it where the window has no room below."""
    menu = fill(QMenu(parent.window()), choices)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if isinstance(at, QWidget):
        if at.hasFocus() and menu.actions():
            menu.setActiveAction(menu.actions()[0])
        height, below = menu.sizeHint().height(), at.mapToGlobal(at.rect().bottomLeft())
        fits = below.y() + height <= at.window().geometry().bottom()
        at = below if fits else below - QPoint(0, height + at.height())
    menu.popup(at)

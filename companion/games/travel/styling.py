"""The colours and the large controls of the quiz."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton

from companion.touch_controls import big_button, ink_on, paint_token
from engine.games.travel.card_values import FACE_SYMBOLS
from engine.games.travel.rule_sheet import FACE_COLORS
from widgets import controls
from widgets.appearance import icon

YELLOW, GO = "#f6cf3d", "#2a6c8f"
SPENT = "#a09b91"


def _filled(kind: str, color: str) -> str:
    """In focus its rim is wider than the window's ring, which is lost on yellow and orange."""
    fill = QColor(color)
    return f"""{kind} {{ background: {color}; color: {ink_on(fill).name()}; padding: 2px 8px;
        border: 3px solid {color}; border-radius: 6px }}
    {kind}:pressed {{ background: {fill.darker(120).name()} }}
    {kind}:checked, {kind}:focus {{ border: 5px solid palette(window-text); padding: 0 6px }}"""


def large_icon(art: str, ground: str) -> QIcon:
    """Sharp at 64 pixels on a screen of twice the density."""
    return icon(art, ink_on(QColor(ground)).name(), (32, 64, 128))


def friendly_button(
    text: str, tapped: controls.Handler, color: str = "", art: str = "", points: float = 15
) -> QPushButton:
    """A long name is cut short, and never widens the window."""
    button = big_button(text.replace("&", "&&"), tapped, "" if color else art, points=points)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    button.setMinimumHeight(round(points * 3.4))
    button.setIconSize(QSize(round(points * 2), round(points * 2)))
    button.setAccessibleName(text)
    if color:
        controls.set_font(button, points, bold=True)
        button.setStyleSheet(_filled("QPushButton", color))
        if art:
            button.setIcon(large_icon(art, color))
    return button


def picture_button(
    text: str, art: str, color: str, tapped: controls.Handler, side: int
) -> QToolButton:
    button = QToolButton()
    button.setText(text.replace("&", "&&"))
    button.setAccessibleName(text)
    button.setIcon(large_icon(art, color))
    button.setIconSize(QSize(min(64, side - 44), min(64, side - 44)))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setFixedSize(side, side)
    controls.set_font(button, 13, bold=True)
    button.setStyleSheet(_filled("QToolButton", color))
    button.clicked.connect(lambda: tapped())
    return button


def die_button(
    face: str, tapped: controls.Handler, side: int = 116, is_spent: bool = False
) -> QToolButton:
    """In the colour that the face has on the printed dice."""
    color = SPENT if is_spent else FACE_COLORS[face]
    return picture_button(face.capitalize(), FACE_SYMBOLS[face], color, tapped, side)


def token_icon(name: str, color: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_token(painter, pixmap.rect().adjusted(2, 2, -2, -2).toRectF(), name, color)
    return QIcon(pixmap)

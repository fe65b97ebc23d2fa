"""Light and dark themes, and icons that follow them."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QActionGroup, QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from engine.board import goods
from engine.board.goods import Bundled
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.core import folders
from engine.render import badges, fonts
from engine.render.brush import Brush, line_art
from engine.render.theme import usual_theme
from widgets import settings

THEME_NAMES = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}
ERROR, WARNING, GOOD = "#d1453b", "#c98410", "#2f9160"
_Role = QPalette.ColorRole
_COLORS = {  # light, dark
    _Role.Window: ("#f3f1ec", "#26282b"),
    _Role.WindowText: ("#26231f", "#e8e6e1"),
    _Role.Base: ("#ffffff", "#1c1e20"),
    _Role.AlternateBase: ("#f8f6f1", "#232528"),
    _Role.Text: ("#26231f", "#e8e6e1"),
    _Role.Button: ("#faf9f6", "#35383c"),
    _Role.ButtonText: ("#26231f", "#e8e6e1"),
    _Role.Highlight: ("#2a6c8f", "#337ba1"),
    _Role.Accent: ("#2a6c8f", "#3f8db5"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.PlaceholderText: ("#736d63", "#b3b1ab"),
    _Role.ToolTipBase: ("#fffdf5", "#35383c"),
    _Role.ToolTipText: ("#26231f", "#e8e6e1"),
    _Role.Link: ("#2a6c8f", "#7cc0e4"),
    _Role.Mid: ("#cfcac0", "#4a4e53"),
    _Role.Dark: ("#b9b5ac", "#141516"),
}
# Fusion outlines tick boxes, menus and tabs in a darker shade of the window, which a dark theme
# cannot show. So each of them takes the window for lighter than it is.
_DARK_OUTLINES = {
    "QCheckBox": "#a4a7ab",
    "QRadioButton": "#a4a7ab",
    "QMenu": "#80848a",
    "QTabBar": "#44484e",
}


def is_dark() -> bool:
    return QApplication.palette().color(_Role.Window).lightness() < 128


def legible(color: str) -> QColor:
    """For text: a shade that stands out from the window in this theme."""
    return QColor(color).lighter(145) if is_dark() else QColor(color).darker(125)


def apply_theme(name: str = "") -> None:
    """With no name, the theme that the user last chose."""
    application = fonts.start()
    assert isinstance(application, QApplication)
    if name:
        settings.settings().setValue("theme", name)
    name = name or settings.choice("theme", list(THEME_NAMES), "system")
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if name == "system" else name == "dark"
    colors = {role: QColor(pair[1] if dark else pair[0]) for role, pair in _COLORS.items()}
    palette = QPalette(colors[_Role.Button], colors[_Role.Window])
    for role, color in colors.items():
        palette.setColor(role, color)
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, role, QColor("#77797c" if dark else "#a09b91")
        )
    if application.style().name() != "fusion":
        application.setStyle("Fusion")
    application.setPalette(palette)
    for kind, shade in _DARK_OUTLINES.items():
        own = QPalette(palette)
        if dark:
            own.setColor(_Role.Window, QColor(shade))
        application.setPalette(own, kind)  # type: ignore[arg-type]
    application.setFont(QFont(["Noto Sans", *fonts.FALLBACKS], application.font().pointSize()))
    for widget in application.allWidgets():
        for owner in (widget, *widget.actions()):
            if isinstance(owner, QAction | QAbstractButton) and (art := owner.property("art")):
                set_icon(owner, art)
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)  # a style sheet reads the palette only when it is set


def add_theme_menu(parent: QMenu) -> None:
    menu = parent.addMenu(parent.tr("&Theme"))
    group = QActionGroup(menu)
    for name, label in THEME_NAMES.items():
        action = group.addAction(menu.tr(label))
        action.setCheckable(True)
        action.setChecked(name == settings.choice("theme", list(THEME_NAMES), "system"))
        action.triggered.connect(lambda _=False, name=name: apply_theme(name))
    menu.addActions(group.actions())


def _blank(size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=512)
def _drawn(name: str, color: str, sizes: tuple[int, ...]) -> QIcon:
    resources = folders.bundled("resources")
    path = resources / "icons" / f"{name}.svg"
    result = QIcon()
    for size in sizes:
        pixmap = _blank(size)
        with QPainter(pixmap) as painter:
            art = line_art(
                path if path.exists() else resources / "symbols" / path.name, QColor(color)
            )
            art.render(painter, QRectF(0, 0, size, size))
        result.addPixmap(pixmap)
        # The style's own greying leaves a light icon as bright as it was.
        faint = _blank(size)
        with QPainter(faint) as painter:
            painter.setOpacity(0.35)
            painter.drawPixmap(0, 0, pixmap)
        result.addPixmap(faint, QIcon.Mode.Disabled)
    return result


def icon(name: str, color: str = "", sizes: tuple[int, ...] = (40, 64)) -> QIcon:
    return _drawn(name, color or QApplication.palette().color(_Role.ButtonText).name(), sizes)


def set_icon(owner: QAction | QAbstractButton, name: str) -> None:
    """The icon is redrawn when the theme changes."""
    owner.setProperty("art", name)
    # A window has dozens of actions, and shows none of them large.
    owner.setIcon(icon(name, sizes=(40,)) if isinstance(owner, QAction) else icon(name))


def swatch(shapes: Iterable[Shape], reach_mm: float, size: int = 64) -> QIcon:
    """Shapes about the origin, as they look on a board."""
    pixmap = _blank(size)
    with QPainter(pixmap) as painter:
        painter.translate(size / 2, size / 2)
        painter.scale(size / 2 / reach_mm, size / 2 / reach_mm)
        Brush(painter, usual_theme()).draw(shapes)
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)
    return result


@lru_cache(maxsize=512)
def _badge_icon(shapes: tuple[Shape, ...]) -> QIcon:
    return swatch(shapes, 1, 96)


def picture_icon(picture: Bundled | None, name: str) -> QIcon:
    return _badge_icon(tuple(badges.showing(picture, name, (0, 0), 2)))


def badge_icon(board: Map | None, name: str) -> QIcon:
    """That of a load, as it is printed. With no map, its name finds it."""
    if board is None:
        return picture_icon(goods.find_usual(name), name)
    return _badge_icon(tuple(badges.badge(board, name, (0, 0), 2)))

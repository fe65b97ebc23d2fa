"""Choosing a map's theme and furniture, by how its own board would look."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QToolButton, QWidget

from engine.board import look, themes
from engine.board.model import Map
from engine.board.shapes import around
from engine.core.fields import Field, with_field
from engine.plugin.registry import game_named
from engine.render.furniture import takes_compass
from engine.render.painter import RenderOptions
from engine.render.pictures import image_of
from engine.render.scene import build_scene
from engine.render.theme import theme_of
from widgets import controls, layouts
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.layouts import STRETCH
from widgets.tasks import LatestJob

_WHOLE, _CLOSE = QSize(300, 200), QSize(300, 150)
_CLOSE_CELLS = 9
_STYLE = """
QToolButton:checked { border: 3px solid palette(highlight) }
QToolButton:checked:focus { border-style: double; border-width: 5px }
"""


def _preview(board: Map, ratio: float) -> QImage:
    """The whole sheet, over a part of it close to."""
    scene, options = build_scene(board), RenderOptions(theme_of(board))
    left, top, right, bottom = sheet = scene.sheet()
    size = QSize(round(right - left), round(bottom - top)).expandedTo(QSize(1, 1))
    size = size.scaled(_WHOLE * ratio, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    spot = board.position(board.places[0]) if board.places else (right / 2, bottom / 2)
    half = min(
        5 * _CLOSE_CELLS * (board.unit if not scene.game.tiled else board.unit / 3), right / 2
    )
    x = min(max(spot[0], half), board.size[0] - half)
    close = around((x, max(spot[1], half / 2)), half, half / 2)
    image = QImage(
        QSize(_WHOLE.width(), _WHOLE.height() + _CLOSE.height() + 6) * ratio,
        QImage.Format.Format_ARGB32,
    )
    image.fill(0)
    with QPainter(image) as painter:
        corner = (_WHOLE * ratio - size) / 2
        painter.drawImage(corner.width(), corner.height(), image_of(scene, sheet, size, options))
        below = round((_WHOLE.height() + 6) * ratio)
        painter.drawImage(0, below, image_of(scene, close, _CLOSE * ratio, options))
    image.setDevicePixelRatio(ratio)
    return image


class LookDialog(QDialog):
    def __init__(self, parent: QWidget, board: Map) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("The look of the board"))
        self.board, self._job = board, LatestJob(self)
        self.setStyleSheet(_STYLE)
        self.themes: dict[str, QToolButton] = {}
        for name in themes.NAMES:
            self.themes[name] = button = QToolButton()
            button.setCheckable(True)
            button.setText(self.tr(themes.palette(name).title))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setIconSize(QSize(_WHOLE.width(), _WHOLE.height() + _CLOSE.height() + 6))
            button.setMinimumSize(button.iconSize() + QSize(16, 44))
            button.setChecked(name == look.theme_name(board))
            button.clicked.connect(partial(self._choose, name))
        has_compass = takes_compass(board, game_named(board.game))
        self._flags = tuple(flag for flag in look.FLAGS if has_compass or flag != look.COMPASS)
        self.form = Form(self._flags, board.table(look.KEY))
        self.form.edited.connect(self._take_flags)
        self.unpin_button = controls.button(self.tr("Put back what was dragged"), self._unpin)
        add_help_key(self, "looks.md")
        layouts.column(
            layouts.row(*self.themes.values()),
            layouts.row(self.form, STRETCH, self.unpin_button),
            controls.ok_and_cancel(self, self.tr("Use this look")),
            on=self,
        )
        self._show_previews()

    def _with(self, field: Field, value: object) -> Map:
        own = with_field(
            self.board.table(look.KEY), field, None if value == field.default else value
        )
        return self.board.with_table(look.KEY, own)

    def _choose(self, chosen: str) -> None:
        self.board = self._with(look.THEME, chosen)
        for name, button in self.themes.items():
            button.setChecked(name == chosen)

    def _take_flags(self) -> None:
        for flag in self._flags:
            self.board = self._with(flag, self.form.value(flag.key))
        self._show_previews()

    def _unpin(self) -> None:
        self.board = look.unpinned(self.board)
        self._show_previews()

    def _show_previews(self, waiting: tuple[str, ...] = themes.NAMES) -> None:
        """One after another, which also readies each theme for the editor's own view."""
        self.unpin_button.setEnabled(bool(look.pinned(self.board)))

        def show(image: QImage) -> None:
            self.themes[waiting[0]].setIcon(QIcon(QPixmap.fromImage(image)))
            self._show_previews(waiting[1:])

        if waiting:
            board = look.with_look(self.board, theme=waiting[0])
            self._job.run(partial(_preview, board, self.devicePixelRatioF()), show)

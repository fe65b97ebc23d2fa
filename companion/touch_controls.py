"""Controls that can be hit with a finger and read from across the table."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPainter, QPalette, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine.books.pawns import ink_for
from engine.books.state import PLAYER_COLORS, GameState
from engine.core.bidi import isolated
from widgets import controls
from widgets.appearance import icon
from widgets.layouts import Scroller

TARGET = 44
"""The least size, in pixels, of anything to tap."""
_CHOSEN = """QPushButton:checked { background: palette(highlight);
    color: palette(highlighted-text); border: none; border-radius: 3px }"""
_LARGE_TICK = "QCheckBox { padding: 0 2px } QCheckBox::indicator { width: 22px; height: 22px }"
_ON_ONE_LINE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
Row = TypeVar("Row", bound=QWidget)


def big_button(
    text: str, tapped: controls.Handler, art: str = "", tip: str = "", points: float = 12
) -> QPushButton:
    """It takes no focus from a tap, so that typing always goes to the entry line."""
    button = controls.button(text, tapped, art, tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setMinimumSize(TARGET, TARGET)
    button.setIconSize(QSize(22, 22))
    controls.set_font(button, points)
    return button


def as_toggle(button: QPushButton) -> QPushButton:
    """It stays down, in the highlight's colour."""
    button.setCheckable(True)
    button.setStyleSheet(_CHOSEN)
    return button


def replace_keeping_focus(scroller: Scroller, page: QWidget) -> None:
    """The keyboard keeps its place among the buttons."""
    focus, place = scroller.window().focusWidget(), None
    if (
        isinstance(focus, QPushButton)
        and (shown := scroller.widget())
        and shown.isAncestorOf(focus)
    ):
        place = shown.findChildren(QPushButton).index(focus)
    scroller.replace_page(page)
    if place is not None and (fresh := page.findChildren(QPushButton)):
        fresh[min(place, len(fresh) - 1)].setFocus()


def rows_for(
    names: Sequence[str], rows: dict[str, Row], layout: QBoxLayout, make: Callable[[str], Row]
) -> dict[str, Row]:
    """A widget for each name, at the head of `layout`: `rows` again, unless the names changed."""
    if list(rows) == list(names):
        return rows
    for row in rows.values():
        layout.removeWidget(row)
        controls.discard(row)
    rows = {name: make(name) for name in names}
    for index, row in enumerate(rows.values()):
        layout.insertWidget(index, row, 100)
        row.show()
    return rows


class _TallRows(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        size = super().sizeHint(option, index)
        return QSize(size.width(), max(TARGET, size.height() + 8))


def big_listing(name: str) -> QListWidget:
    rows = controls.listing(name)
    rows.setItemDelegate(_TallRows(rows))
    rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    controls.set_font(rows, 11)
    return rows


def make_finger_sized(page: QWidget) -> None:
    """For a form or a dialog that was built from the desktop's controls."""
    for control in page.findChildren(QWidget):
        is_part = isinstance(control.parent(), QAbstractSpinBox | QComboBox)
        if is_part or not isinstance(
            control, QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit
        ):
            continue
        control.setMinimumHeight(TARGET)
        if isinstance(control, QComboBox):
            control.setItemDelegate(_TallRows(control))
        elif isinstance(control, QCheckBox):
            control.setStyleSheet(_LARGE_TICK)
        form = (parent := control.parentWidget()) and parent.layout()
        if isinstance(form, QFormLayout) and (label := form.labelForField(control)):
            label.setMinimumHeight(TARGET)  # level with its control
    for words in (*page.findChildren(QLabel), *page.findChildren(QCheckBox)):
        controls.set_font(words, max(11, words.font().pointSizeF()), words.font().bold())


class GrowingDialog(QDialog):
    """Qt leaves no room for the further lines of a wrapped label, and squeezes the controls."""

    def event(self, event: QEvent) -> bool:
        may_grow = event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest)
        is_handled = super().event(event)  # it may delete the dialog
        if may_grow and (layout := self.layout()):
            needed = layout.totalMinimumHeightForWidth(self.width())
            self.resize(self.width(), max(self.height(), needed))
        return is_handled


def ink_on(fill: QColor) -> QColor:
    return QColor(ink_for(fill.name()))


def paint_plate(painter: QPainter, box: QRectF, palette: QPalette, is_lit: bool = False) -> None:
    """The ground of a player's name and figures. That of the player in turn is lit."""
    plate, tint = box.adjusted(1.5, 1.5, -1.5, -1.5), palette.accent().color()
    tint.setAlpha(40)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(palette.accent(), 3) if is_lit else QPen(palette.mid(), 1))
    for ground in (palette.base(), tint) if is_lit else (palette.base(),):
        painter.setBrush(ground)
        painter.drawRoundedRect(plate, 8, 8)


def paint_player(
    painter: QPainter,
    plate: QWidget,
    token: QRectF,
    state: GameState,
    name: str,
    is_looked_at: bool,
) -> None:
    """Their plate and token. It leaves the pen for writing on them."""
    box, palette = QRectF(plate.rect()), plate.palette()
    paint_plate(painter, box, palette, name == state.acting)
    paint_token(painter, token, name, state.color(name))
    if is_looked_at:
        _paint_looked_at(painter, box, token, palette)
    painter.setPen(palette.text().color())


def _paint_looked_at(painter: QPainter, box: QRectF, token: QRectF, palette: QPalette) -> None:
    """For a player whose things are on show: a dashed frame, and an eye on their token."""
    painter.setPen(QPen(palette.text(), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(4, 4, -4, -4), 6, 6)
    badge = QRectF(token.right() - 14, token.bottom() - 14, 18, 18)
    painter.setPen(QPen(palette.text(), 1))
    painter.setBrush(palette.base())
    painter.drawEllipse(badge)
    icon("eye").paint(painter, badge.adjusted(2, 2, -2, -2).toRect())


def describe_marks(plate: QWidget, is_in_turn: bool, is_looked_at: bool) -> None:
    """The same two marks, for a screen reader."""
    marks = {plate.tr("in turn"): is_in_turn, plate.tr("being looked at"): is_looked_at}
    plate.setAccessibleDescription(", ".join(mark for mark in marks if marks[mark]))


def paint_token(painter: QPainter, box: QRectF, name: str, color: str) -> None:
    """A player is a colour and a letter, never a colour alone."""
    fill = QColor(PLAYER_COLORS.get(color, color))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(128, 128, 128))
    painter.setBrush(fill)
    painter.drawEllipse(box)
    painter.setPen(ink_on(fill))
    paint_fitted(painter, box, name[:1].upper(), box.height() * 0.55, Qt.AlignmentFlag.AlignHCenter)


@lru_cache(maxsize=2048)
def _fitted(text: str, width: float, pixels: float, bold: bool) -> tuple[QFont, str]:
    font = QFont(QGuiApplication.font())
    font.setBold(bold)
    font.setPixelSize(max(8, round(pixels)))
    share = width / max(1.0, QFontMetricsF(font).horizontalAdvance(text) + 4)
    least = max(8, int(pixels * 0.45))
    font.setPixelSize(max(least, int(pixels * min(1.0, share))))
    # Letters are rounded to whole pixels, so a line does not shrink in proportion.
    while font.pixelSize() > least and QFontMetricsF(font).horizontalAdvance(text) > width:
        font.setPixelSize(font.pixelSize() - 1)
    return font, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)


def paint_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: float,
    align: Qt.AlignmentFlag,
    bold: bool = True,
) -> None:
    """One line, shrunk to fit. Past half its size it is cut short instead."""
    font, shown = _fitted(text, box.width(), pixels, bold)
    painter.setFont(font)
    painter.drawText(box, align.value | _ON_ONE_LINE, isolated(shown))


def paint_status(painter: QPainter, box: QRectF, text: str, pixels: float) -> None:
    """Words with dots between. They take a second line, if there is room, before they shrink."""
    lines, words = [text], text.split(" · ")
    is_shrunk = _fitted(text, box.width(), pixels, False)[0].pixelSize() < pixels - 1
    if is_shrunk and len(words) > 1 and box.height() >= 2.2 * pixels:
        halves = ([" · ".join(words[:n]), " · ".join(words[n:])] for n in range(1, len(words)))
        lines = min(halves, key=lambda pair: max(map(len, pair)))
    row = QRectF(box.left(), box.top(), box.width(), box.height() / len(lines))
    for line in lines:
        paint_fitted(painter, row, line, pixels, Qt.AlignmentFlag.AlignLeft, bold=False)
        row.translate(0, row.height())


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            controls.discard(widget)

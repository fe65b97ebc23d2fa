"""Rows, columns and grids, written as what they hold."""

from collections.abc import Iterable
from enum import Enum
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

Box = TypeVar("Box", bound=QBoxLayout)
Margin = int | tuple[int, int, int, int] | None
"""All round, or left, top, right and bottom. None leaves it to the style."""


class _Space(Enum):
    STRETCH = 1


STRETCH = _Space.STRETCH
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | _Space
"""A pair has its stretch factor too."""


def _space(layout: QLayout, margin: Margin, spacing: int | None) -> None:
    if margin is not None:
        layout.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
    if spacing is not None:
        layout.setSpacing(spacing)


def _filled(box: Box, parts: tuple[Part, ...], margin: Margin, spacing: int | None) -> Box:
    _space(box, margin, spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, QWidget):
            box.addWidget(item, stretch)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addStretch()
    return box


def row(
    *parts: Part, on: QWidget | None = None, margin: Margin = None, spacing: int | None = None
) -> QHBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), parts, margin, spacing)


def column(
    *parts: Part, on: QWidget | None = None, margin: Margin = None, spacing: int | None = None
) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), parts, margin, spacing)


def grid(
    widgets: Iterable[QWidget] = (),
    across: int = 1,
    on: QWidget | None = None,
    margin: Margin = None,
    spacing: int | None = None,
) -> QGridLayout:
    """Filled row by row."""
    cells = QGridLayout(on) if on else QGridLayout()
    _space(cells, margin, spacing)
    for index, widget in enumerate(widgets):
        cells.addWidget(widget, *divmod(index, across))
    return cells


def stack(*pages: QWidget) -> QStackedWidget:
    stacked = QStackedWidget()
    for page in pages:
        stacked.addWidget(page)
    return stacked


class Scroller(QScrollArea):
    """With no frame, and no stop of its own for Tab."""

    def __init__(self, page: QWidget | None = None, sideways: bool = True) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if not sideways:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if page:
            self.setWidget(page)

    def replace_page(self, page: QWidget) -> None:
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()  # one of its widgets may be in the middle of a signal
        self.setWidget(page)


def scrolling(content: QWidget, width: int) -> Scroller:
    area = Scroller(content)
    area.setFixedWidth(width)
    return area

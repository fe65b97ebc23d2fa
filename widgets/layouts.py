"""Rows and columns, written as what they hold."""

from enum import Enum
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Box = TypeVar("Box", bound=QBoxLayout)


class _Space(Enum):
    STRETCH = 1


STRETCH = _Space.STRETCH
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | _Space
"""A pair has its stretch factor too."""


def _filled(box: Box, parts: tuple[Part, ...], margin: int | None, spacing: int | None) -> Box:
    if margin is not None:
        box.setContentsMargins(margin, margin, margin, margin)
    if spacing is not None:
        box.setSpacing(spacing)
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
    *parts: Part, on: QWidget | None = None, margin: int | None = None, spacing: int | None = None
) -> QHBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), parts, margin, spacing)


def column(
    *parts: Part, on: QWidget | None = None, margin: int | None = None, spacing: int | None = None
) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), parts, margin, spacing)


def scrolling(content: QWidget, width: int) -> QScrollArea:
    """With no frame, and no stop of its own for Tab."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    area.setFixedWidth(width)
    return area

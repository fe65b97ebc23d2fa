"""What a check reports."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from engine.board.hexes import Cell, Point
from engine.board.model import Map


@dataclass(frozen=True)
class Fix:
    label: str
    apply: Callable[[Map], Map] = field(compare=False)
    """Holds only for the map that was checked."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a map."""

    code: str
    severity: Literal["error", "warning"]
    message: str
    cells: tuple[Cell, ...] = ()
    spot: Point | None = None
    """Where to look, in millimetres."""
    item_id: int | None = None
    fix: Fix | None = None
    subject: str = ""
    """What it is about, where that must be recognised again after an edit."""

    def as_json(self) -> dict[str, object]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "cells": [list(cell) for cell in self.cells],
        }

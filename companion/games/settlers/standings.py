"""The final score: everyone's points, by where they came from."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.core.names import shorten
from engine.games.settlers.books import scoring
from engine.games.settlers.books.state import SettlersState
from widgets import controls, layouts


class Standings(QWidget):
    def __init__(self, state: SettlersState) -> None:
        super().__init__()
        ranked = sorted(state.seats, key=lambda name: -scoring.points(state, name))
        found = [scoring.sources(state, name) for name in ranked]
        lines = [["", *(shorten(name, 12) for name in ranked)]]
        lines += [
            [source[0].upper() + source[1:], *(str(own.get(source, "–")) for own in found)]
            for source in scoring.SOURCES
            if any(source in own for own in found)
        ]
        lines.append([self.tr("Points"), *(str(sum(own.values())) for own in found)])
        grid = layouts.grid(on=self, margin=(0, 8, 0, 8))
        grid.setHorizontalSpacing(20)
        for row, line in enumerate(lines):
            for column, text in enumerate(line):
                is_total = line is lines[-1]
                label = controls.label(text, 18 if is_total else 12, bold=is_total or not row)
                if column:
                    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(label, row, column)

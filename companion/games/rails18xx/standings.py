"""Who is ahead, and how it came about. Imported on first use, for pyqtgraph."""

import html
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from companion.banker import Banker
from companion.games.rails18xx.controls import Panel
from companion.line_chart import SYMBOLS, LineChart, line_color
from companion.touch_controls import clear
from engine.books.state import PLAYER_COLORS
from engine.core.names import shorten
from engine.games.rails18xx.books.state import (
    OVER,
    RailsState,
    Snapshot,
    holdings_worth,
    snapshot_of,
    standings,
)
from widgets import controls, layouts

_TICKS = 5


class Chart(LineChart):
    def __init__(self, title: str) -> None:
        super().__init__(legend_columns=4, legend_points=9)
        self._title = title
        self._drawn: tuple[Sequence[str], Sequence[Mapping[str, int]], Mapping[str, str]] = (
            (),
            (),
            {},
        )
        self.plot.setAccessibleName(title)

    def redraw(self) -> None:
        self.draw(*self._drawn)

    def draw(
        self, rounds: Sequence[str], values: Sequence[Mapping[str, int]], colors: Mapping[str, str]
    ) -> None:
        self._drawn = rounds, values, colors
        self.clear()
        self.plot.setTitle(self._title, color=self.ink)
        self.plot.getAxis("bottom").setTicks(
            [list(enumerate(rounds))[:: 1 + len(rounds) // _TICKS]]
        )
        self.plot.setXRange(-0.4, len(rounds) - 0.6)
        for index, (name, written) in enumerate(colors.items()):
            if points := [(n, at[name]) for n, at in enumerate(values) if name in at]:
                color = line_color(written)
                line = self.plot.plot(
                    *zip(*points, strict=True),
                    pen=self.pen(color, 2),
                    symbol=SYMBOLS[index % len(SYMBOLS)],
                    symbolSize=7,
                    symbolBrush=color,
                    symbolPen=color,
                )
                self.legend.addItem(line, html.escape(shorten(name, 8)))


class Standings(Panel):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__(banker)
        self._ranks = QGridLayout()
        self._ranks.setHorizontalSpacing(24)
        self.worth, self.prices, self.revenues = (
            Chart(self.tr(title)) for title in ("Net worth", "Share prices", "Revenues")
        )
        left = layouts.column(self._ranks, (self.worth, 1))
        layouts.row((left, 4), (self.prices, 3), (self.revenues, 3), on=self, margin=(4, 0, 0, 0))

    def _rank(self) -> None:
        state, ranked = self.state, standings(self.state)
        clear(self._ranks)
        rows = [["", *map(self.tr, ("Cash", "Shares", "Privates", "Net worth"))]]
        for name, worth in ranked:
            place = 1 + sum(other > worth for _, other in ranked)
            cash, shares = state.cash(name), holdings_worth(state, name)
            figures = [f"{figure:,}" for figure in (cash, shares, worth - cash - shares)]
            rows.append([f"{place}. {shorten(name, 12)}", *figures, state.money(worth)])
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                label = controls.label(
                    text, 13 if row else 10, bold=row > 0 and column in (0, 4), muted=not row
                )
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                self._ranks.addWidget(label, row, column, side)

    def refresh(self) -> None:
        state = self.state
        self._rank()
        history: list[Snapshot] = [*state.snapshots]
        if state.stage.kind != OVER:
            history.append(snapshot_of(state))
        rounds = [snapshot.round for snapshot in history]
        players = {name: PLAYER_COLORS[state.players[name].color] for name in state.seats}
        self.worth.draw(rounds, [snapshot.worth for snapshot in history], players)
        self.prices.draw(rounds, [snapshot.prices for snapshot in history], state.company_colors)
        self.revenues.draw(
            rounds, [snapshot.revenues for snapshot in history], state.company_colors
        )

"""What can be built on the chosen hex."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem, QPushButton, QWidget

from companion.games.rails18xx.board.canvas import Canvas, shapes_of
from companion.games.rails18xx.board.model import Desk
from companion.touch_controls import as_toggle, big_button
from engine.board.hexes import Cell
from engine.games.rails18xx.laying.builder import Lay, lay_of
from engine.games.rails18xx.laying.layout import hex_name
from engine.games.rails18xx.laying.upgrades import distinct_turns, rotations
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import Tile
from widgets import controls, layouts
from widgets.appearance import swatch

_ICON, _CELL = 60, QSize(88, 100)


class SitePanel(QWidget):
    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__()
        self._desk, self._canvas = desk, canvas
        self.cell: Cell | None = None
        self.lays: list[Lay] = []
        self.title = controls.label(points=12, bold=True, wrap=True)
        self.note = controls.label(wrap=True)
        self.tiles = controls.listing(self.tr("Tiles for this hex"), _ICON, wrap=False)
        self.tiles.setViewMode(self.tiles.ViewMode.IconMode)
        self.tiles.setMovement(self.tiles.Movement.Static)
        self.tiles.setResizeMode(self.tiles.ResizeMode.Adjust)
        self.tiles.setGridSize(_CELL)
        self.tiles.setMinimumHeight(_CELL.height() + 6)
        controls.set_font(self.tiles, 8.5)
        self.tiles.currentRowChanged.connect(self._try_out)
        self.tiles.itemDoubleClicked.connect(self._lay)
        self.lay_button = big_button(self.tr("Lay"), self._lay, "circle-check")
        self.turn_button = big_button("", self.turn, "rotate-cw", self.tr("Turn the tile"))
        self.all_button = big_button(
            self.tr("All"), self.refresh, tip=self.tr("Show every tile, legal or not")
        )
        as_toggle(self.all_button)
        self.choice_buttons: list[QPushButton] = []
        self._choices = layouts.column()
        row = layouts.row((self.lay_button, 1), self.turn_button, self.all_button)
        parts = self.title, (self.tiles, 1), self.note, self._choices, row
        layouts.column(*parts, on=self, margin=(0, 4, 0, 0), spacing=4)

    def choose(self, cell: Cell | None) -> None:
        """Choosing the same hex again turns the tile on it."""
        if cell == self.cell and self.lays:
            self.turn()
        else:
            self.cell = cell
            self.refresh()

    def _best_turned(self, cell: Cell, tile: Tile) -> Lay:
        turns = rotations(position_of(self._desk.board).at(cell).track, tile.track)
        return lay_of(self._desk.board, cell, tile, turns[0] if turns else 0)

    def refresh(self) -> None:
        desk, cell = self._desk, self.cell
        self.tiles.clear()
        self._canvas.choose(cell)
        self.all_button.setEnabled(bool(cell))
        self.title.setText(hex_name(desk.board, cell) if cell else self.tr("Tap a hex"))
        if cell is None:
            self.lays = []
        elif self.all_button.isChecked():
            self.lays = [self._best_turned(cell, tile) for tile in desk.tiles.values()]
        else:
            self.lays = desk.lays(cell)
        for lay in self.lays:
            self._describe(QListWidgetItem(self.tiles), lay)
        self._list_choices()
        self._try_out()

    def _describe(self, item: QListWidgetItem, lay: Lay) -> None:
        desk = self._desk
        pixels = round(64 * self.devicePixelRatioF())
        reach = 0.6 * self._canvas.grid.size_mm
        item.setIcon(swatch(shapes_of(desk.board, lay.after), reach, pixels))
        item.setText(desk.caption(lay))
        item.setSizeHint(_CELL)
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{item.text()}, turned {lay.turns}")

    def _list_choices(self) -> None:
        for old in self.choice_buttons:
            controls.discard(old)
        self.choice_buttons = []
        for text, run in self._desk.choices(self.cell) if self.cell else ():
            self.choice_buttons.append(button := big_button(controls.caption(text), run, points=11))
            self._choices.addWidget(button)
            button.show()

    @property
    def trial(self) -> Lay | None:
        row = self.tiles.currentRow()
        return self.lays[row] if 0 <= row < len(self.lays) else None

    def _try_out(self) -> None:
        lay, desk = self.trial, self._desk
        self.lay_button.setEnabled(bool(lay))
        self.turn_button.setEnabled(bool(self.lays))
        self._canvas.choose(self.cell, lay.after if lay else None)
        if lay:
            self.note.setText(desk.about(lay))
        elif self.lays:
            self.note.setText(self.tr("Tap a tile to see it on the board."))
        else:
            self.note.setText(desk.why_none(self.cell) if self.cell else desk.advice())

    def turn(self) -> None:
        if not (lay := self.trial):
            self.tiles.setCurrentRow(0)
        elif self.all_button.isChecked():
            turns = distinct_turns(lay.tile.track)
            following = turns[(turns.index(lay.turns) + 1) % len(turns)]
            turned = lay_of(self._desk.board, lay.at, lay.tile, following)
            self.lays[self.tiles.currentRow()] = turned
            self._describe(self.tiles.currentItem(), turned)
            self._try_out()
        else:
            rows = [row for row, other in enumerate(self.lays) if other.tile is lay.tile]
            self.tiles.setCurrentRow(rows[(rows.index(self.tiles.currentRow()) + 1) % len(rows)])

    def _lay(self) -> None:
        if lay := self.trial:
            self._desk.lay(lay)

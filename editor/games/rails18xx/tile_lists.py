"""Tiles as pictures: a gallery, and the chart of what may follow each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListView, QTableView

from editor.games.rails18xx.pictures import hex_icon
from editor.panels.table_model import Index, Role, TableModel
from engine.board.model import Map
from engine.games.rails18xx.laying.upgrades import later_colors, upgrades_of
from engine.games.rails18xx.position import cell_name, position_of
from engine.games.rails18xx.tiles import Tile, supply
from engine.games.rails18xx.track import Track
from widgets import controls


class TileEntry(NamedTuple):
    text: str
    color: str
    track: Track


Rows = Sequence[Sequence[TileEntry]]


def shown(tile: Tile, with_count: bool = False) -> TileEntry:
    return TileEntry(
        f"{tile.name} ×{tile.count}" if with_count else tile.name, tile.color, tile.track
    )


def upgrade_chart(board: Map) -> Rows:
    """One row for each kind of printed hex that takes tiles, and one for each tile."""
    tiles = supply(board)
    starts: dict[object, TileEntry] = {("white", (), (), ()): TileEntry("Plain", "white", Track())}
    for cell, held in position_of(board).hexes.items():
        track = held.track
        if later_colors(held.color) and not held.tile:
            kind = held.color, track.labels, tuple(n.kind for n in track.nodes), track.paths
            starts.setdefault(kind, TileEntry(cell_name(board, cell), held.color, track))
    return [
        [start._replace(text=f"{start.text} →"), *map(shown, upgrades_of(start, tiles))]
        for start in (*starts.values(), *map(shown, tiles.values()))
    ]


class TileModel(TableModel):
    """Each is drawn when it first comes into view."""

    def __init__(self, flat: bool) -> None:
        super().__init__()
        self._flat, self._width = flat, 0
        self.rows: Rows = []

    def show(self, rows: Rows) -> None:
        width = max(map(len, rows), default=1)
        if (len(rows), width) == (len(self.rows), self._width) and rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, width - 1))
        else:
            self.beginResetModel()
            self.rows, self._width = rows, width
            self.endResetModel()

    def shape(self) -> tuple[int, int]:
        return len(self.rows), self._width

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        for tile in self.rows[index.row()][index.column() :][:1]:
            if role == Role.DisplayRole:
                return tile.text
            if role == Role.DecorationRole:
                return hex_icon(tile.color, tile.track, self._flat)
            if role == Role.ToolTipRole and tile.track.parts:
                return controls.tooltip(str(tile.track).replace(";", "; "))
        return None


def gallery(name: str, pictures: TileModel) -> QListView:
    view = QListView()
    view.setAccessibleName(name)
    view.setIconSize(QSize(60, 60))
    view.setViewMode(QListView.ViewMode.IconMode)
    view.setMovement(QListView.Movement.Static)
    view.setResizeMode(QListView.ResizeMode.Adjust)
    view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
    view.setGridSize(QSize(72, 86))
    view.setModel(pictures)
    return view


def chart(name: str, pictures: TileModel) -> QTableView:
    view = QTableView(showGrid=False)
    view.setAccessibleName(name)
    view.setIconSize(QSize(48, 48))
    view.setAlternatingRowColors(True)
    view.setSelectionMode(QTableView.SelectionMode.NoSelection)
    view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for header, size in ((view.horizontalHeader(), 104), (view.verticalHeader(), 52)):
        header.setDefaultSectionSize(size)
        header.hide()
    view.setModel(pictures)
    return view

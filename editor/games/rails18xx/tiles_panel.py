"""The supply of tiles, and the upgrade chart."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QSpinBox, QTabWidget, QWidget

from editor.games.extensions import GamePanel
from editor.games.rails18xx import tile_lists
from editor.games.rails18xx.designer import TileDesigner
from editor.games.rails18xx.tile_lists import TileEntry, TileModel
from editor.state import EditorState
from engine.board.model import Map, Record
from engine.core import names
from engine.core.fields import Field, Values
from engine.editing import records
from engine.editing.references import known_names
from engine.games.rails18xx.lists import NAME, TILE_COLORS, TILES
from engine.games.rails18xx.tiles import Tile, standard, tile_of
from engine.games.rails18xx.track import Track, TrackError
from widgets import controls, layouts
from widgets.layouts import STRETCH
from widgets.tasks import LatestJob

_COUNT = next(field for field in TILES.fields if field.key == "count")
_DESIGNED = (NAME, Field("color", "Colour", "choice", "yellow", choices=TILE_COLORS), _COUNT)


def _tile(record: Record) -> Tile | None:
    try:
        return tile_of(record.fields)
    except TrackError:
        return None


def _shown(record: Record) -> TileEntry:
    if tile := _tile(record):
        return tile_lists.shown(tile, True)
    return TileEntry(f"{record.fields['name']} ?", "red", Track())


def _with_tile(board: Map, record: Record, values: Values, track: Track) -> Map:
    """A standard tile that is left as it is keeps just its number and count."""
    if not track.parts:
        raise TrackError("the tile is empty. Join two sides, or add a city.")
    if board.item(record.id) is None:
        board = records.with_added(board, record)
    board = records.with_value(board, record, NAME, values["name"])
    usual = standard().get(values["name"])
    fields = {k: v for k, v in record.fields.items() if k not in ("color", "track")}
    fields |= {"name": values["name"], "count": values["count"]}
    if not usual or (usual.color, usual.track) != (values["color"], track):
        fields |= {"color": values["color"], "track": str(track)}
    return board.with_items(replace(record, fields=fields))


class StandardTiles(QDialog):
    def __init__(self, parent: QWidget, tiles: list[Tile], flat: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Standard tiles"))
        self._pictures = TileModel(flat)
        self._pictures.show([[tile_lists.shown(tile)] for tile in tiles])
        self.gallery = tile_lists.gallery(self.tr("Standard tiles"), self._pictures)
        self.gallery.setSelectionMode(self.gallery.SelectionMode.MultiSelection)
        hint = self.tr("Click the tiles to add. Those that the map has already are left out.")
        buttons = controls.ok_and_cancel(self, self.tr("Add"))
        layouts.column(controls.label(hint), self.gallery, buttons, on=self)
        self.resize(920, 600)


class TilesPanel(GamePanel):
    key, title, icon_name, shortcut = "tiles", "Tiles", "layout-grid", "Ctrl+T"
    usual_height = 250

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._flat = bool(state.board.grid and state.board.grid.flat)
        self._chart_job = LatestJob(self)
        self.supply, self.upgrades = TileModel(self._flat), TileModel(self._flat)
        self.gallery = tile_lists.gallery(self.tr("Supply"), self.supply)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.gallery, self.tr("Supply"))
        self.tabs.addTab(tile_lists.chart(self.tr("Upgrades"), self.upgrades), self.tr("Upgrades"))
        self.total = controls.label(muted=True)
        self.tabs.setCornerWidget(self.total)
        self.count = QSpinBox(maximum=int(_COUNT.high), prefix=self.tr("Count: "))
        self.count.setKeyboardTracking(False)
        self.count.setAccessibleName(self.tr("Count"))
        self._for_chosen = (
            controls.button(self.tr("Design…"), self._design_chosen, "pencil"),
            controls.button(self.tr("Design a copy…"), partial(self._design_chosen, True), "copy"),
            self.count,
            controls.button(self.tr("Remove"), self._remove, "trash-2"),
        )
        usual = controls.button(self.tr("Standard tiles…"), self._add_standard, "plus")
        new = controls.button(self.tr("New tile…"), self._design_new, "plus")
        side = layouts.column(usual, new, *self._for_chosen, STRETCH, spacing=3)
        layouts.row((self.tabs, 1), side, on=self).setContentsMargins(4, 2, 4, 4)
        self.gallery.selectionModel().selectionChanged.connect(self._follow_choice)
        self.gallery.doubleClicked.connect(lambda: self._design_chosen())
        self.count.valueChanged.connect(self._set_count)
        self.tabs.currentChanged.connect(self._refresh)
        state.document.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        board = self.state.board
        listed = board.listed(TILES.name)
        self.supply.show([[_shown(record)] for record in listed])
        total = names.counted(sum(_COUNT.of(record.fields) for record in listed), "tile")
        self.total.setText(self.tr("{} of {}").format(total, names.counted(len(listed), "kind")))
        if self.tabs.currentWidget() is not self.gallery:
            self._chart_job.run(partial(tile_lists.upgrade_chart, board), self.upgrades.show)
        self._follow_choice()

    def _chosen(self) -> list[Record]:
        listed, chosen = self.state.board.listed(TILES.name), self.gallery.selectionModel()
        return [listed[index.row()] for index in chosen.selectedIndexes()]

    def _follow_choice(self) -> None:
        chosen = self._chosen() if self.tabs.currentWidget() is self.gallery else []
        for widget in self._for_chosen:
            widget.setEnabled(bool(chosen))
        with QSignalBlocker(self.count):
            self.count.setValue(_COUNT.of(chosen[0].fields) if chosen else 0)

    def _set_count(self, count: int) -> None:
        changed = (replace(r, fields={**r.fields, "count": count}) for r in self._chosen())
        self.state.commit(self.tr("Count of tiles"), self.state.board.with_items(*changed))

    def _remove(self) -> None:
        gone = [record.id for record in self._chosen()]
        self.state.commit(self.tr("Remove tiles"), self.state.board.without(gone))

    def _add_standard(self) -> None:
        had = set(map(names.fold, known_names(self.state.board, TILES.name)))
        offered = [tile for tile in standard().values() if names.fold(tile.name) not in had]
        dialog = StandardTiles(self, offered, self._flat)
        if controls.run_dialog(dialog):
            rows = sorted(
                index.row() for index in dialog.gallery.selectionModel().selectedIndexes()
            )
            fresh = (Record(TILES.name, fields={"name": offered[n].name, "count": 1}) for n in rows)
            self.state.commit(self.tr("Add tiles"), records.with_added(self.state.board, *fresh))

    def _fresh(self) -> Record:
        taken = set(map(names.fold, known_names(self.state.board, TILES.name)))
        name = next(f"X{n}" for n in range(1, len(taken) + 2) if f"x{n}" not in taken)
        return Record(TILES.name, fields={"name": name})

    def _design_new(self) -> None:
        self._design(self._fresh(), {})

    def _design_chosen(self, as_copy: bool = False) -> None:
        for record in self._chosen()[:1]:
            tile = _tile(record)
            look = {"color": tile.color, "track": str(tile.track)} if tile else {}
            self._design(self._fresh() if as_copy else record, look)

    def _design(self, record: Record, look: Values) -> None:
        make, values = partial(_with_tile, self.state.board, record), {**record.fields, **look}
        dialog = TileDesigner(self, self.tr("Tile"), self._flat, _DESIGNED, values, make)
        if controls.run_dialog(dialog) and dialog.board:
            self.state.commit(self.tr("Design a tile"), dialog.board)

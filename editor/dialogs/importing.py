"""Bringing in a map that another program made."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.dialogs.encoding_choice import EncodingChoice
from engine.board.grid import NO_CELL
from engine.core.errors import BoardwrightError
from engine.core.names import counted, shorten
from engine.formats.importing import ImportableFile, read_importable, reporting_damage
from engine.formats.tiled import tilesets
from engine.formats.tiled.reading import TiledMap
from engine.formats.tiled.tile_colors import TileColor
from engine.formats.tiled.tilesets import SEE_THROUGH
from engine.plugin.game import Game
from engine.plugin.imported import Imported
from engine.plugin.registry import all_games, game_named
from engine.render.pictures import thumbnail
from engine.render.scene import Scene, build_scene
from engine.render.tile_pictures import TilePictures, read_tile_pictures
from widgets import controls, layouts
from widgets.help_menu import add_help_key
from widgets.tasks import LatestJob

_PREVIEW = QSize(420, 300)
_MOST_LISTED, _MOST_RINGS = 300, 3000
_RING = QColor("#c2185b")
Result = tuple[Imported, Scene, QImage]


class MapImportDialog(QDialog):
    """Shows the board and what is skipped. For a Tiled map, it asks what each tile is."""

    def __init__(self, parent: QWidget | None, path: Path, file: ImportableFile) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Import {}").format(path.name))
        add_help_key(self, "exchange.md")
        found = file.content
        self._path, self._found, self._remarks = path, found, file.remarks
        self._known, self._chosen = tilesets.remembered(), dict[str, str]()
        self.scene: Scene | None = None
        self._colors: dict[int, TileColor] | None = None
        """None until the tiles' pictures are read."""
        self._guessed, self._picture = 0, QPixmap()
        self._board_job, self._pictures_job = LatestJob(self), LatestJob(self)
        self.games, self.preview = controls.combo_box(self.tr("Game")), QLabel()
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)
        self.tiles = controls.listing(self.tr("Tiles"), 36, wrap=False)
        self.tiles.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.terrains = controls.listing(self.tr("Terrain of the chosen tiles"), wrap=False)
        self.skipped = controls.listing(self.tr("Not carried over"))
        self.summary = controls.label(wrap=True)
        buttons = controls.ok_and_cancel(self, self.tr("Import"))
        self.import_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        row, right = QHBoxLayout(), QVBoxLayout()
        if isinstance(found, TiledMap):
            row.addLayout(self._matching(found), 1)
        self.variations = QComboBox()
        if isinstance(found, Imported) and len(found.variations) > 1:
            self.variations.setAccessibleName(self.tr("Variation of the map"))
            self.variations.addItems(
                [self.tr("Variation: {}").format(shorten(name)) for name in found.variations]
            )
            self.variations.currentIndexChanged.connect(self._remake)
            right.addWidget(self.variations)
        if file.remarks:
            self.encoding = EncodingChoice(path)
            self.encoding.changed.connect(self._read_again)
            right.addWidget(controls.label(self.tr("Encoding")))
            right.addWidget(self.encoding)
        for widget in (self.preview, self.summary, self.skipped):
            right.addWidget(widget)
        row.addLayout(right, 1)
        layouts.column(row, buttons, on=self)
        self.resize(960 if isinstance(found, TiledMap) else 620, 600)
        self._remake()

    def _matching(self, found: TiledMap) -> QVBoxLayout:
        for game in (game for game in all_games() if game.has_grid):
            self.games.addItem(game.title, game.name)
        self.games.setCurrentIndex(self.games.findData(found.usual_game.name))
        self._numbers = sorted(found.uses, key=found.uses.__getitem__, reverse=True)
        self.tiles.addItems([""] * len(self._numbers))
        self.tiles.setCurrentRow(0)
        self.terrains.setFixedWidth(150)
        self.games.currentIndexChanged.connect(self._change_game)
        self.tiles.itemSelectionChanged.connect(self._show_preview)
        self.terrains.itemClicked.connect(self._match)
        self.terrains.itemActivated.connect(self._match)
        controls.on_enter(self.terrains, self._match_current)
        self._pictures_job.run(partial(read_tile_pictures, found.tiles), self._show_pictures)
        self._list_terrains(found)
        advice = self.tr(
            "Choose a tile to see where it lies, then click its terrain to correct it. "
            "Your choice is remembered for this tileset."
        )
        lists = layouts.row(self.tiles, self.terrains)
        self.picture_faults = controls.label(wrap=True)
        self.picture_faults.hide()
        advice_label = controls.label(advice, wrap=True)
        return layouts.column(self.games, advice_label, lists, self.picture_faults)

    @property
    def _game(self) -> Game:
        return game_named(self.games.currentData())

    def _list_terrains(self, found: TiledMap) -> None:
        self._names = {letter: t.name for letter, t in found.terrains(self._game).items()}
        self._names |= {NO_CELL: self.tr("No cell"), SEE_THROUGH: self.tr("Only decoration")}
        self.terrains.clear()
        for letter, name in self._names.items():
            QListWidgetItem(name, self.terrains).setData(Qt.ItemDataRole.UserRole, letter)
            self.terrains.item(self.terrains.count() - 1).setSizeHint(QSize(0, 30))

    def _show_pictures(self, read: TilePictures) -> None:
        pictures, faults = read.small, read.faults
        more = self.tr(" {} more cannot be shown.").format(len(faults) - 1) if faults[1:] else ""
        self.picture_faults.setText(faults[0] + more if faults else "")
        self.picture_faults.setVisible(bool(faults))
        for row, number in enumerate(self._numbers):
            if number in pictures:
                icon = QIcon(pixmap := QPixmap.fromImage(pictures[number]))
                icon.addPixmap(pixmap, QIcon.Mode.Selected)  # untinted: its colour is the point
                self.tiles.item(row).setIcon(icon)
        self._colors = read.colors
        self._remake()

    def _change_game(self) -> None:
        assert isinstance(self._found, TiledMap)
        self._list_terrains(self._found)
        self._remake()

    def _match_current(self) -> None:
        if item := self.terrains.currentItem():
            item.setSelected(True)
            self._match(item)

    def _match(self, item: QListWidgetItem) -> None:
        assert isinstance(self._found, TiledMap)
        if not item.isSelected():
            return  # a click that also activates comes twice
        rows = [index.row() for index in self.tiles.selectedIndexes()]
        for row in rows:
            key = self._found.tiles[self._numbers[row]].key
            self._chosen[key] = item.data(Qt.ItemDataRole.UserRole)
        self.terrains.clearSelection()
        self.tiles.clearSelection()
        self.tiles.setCurrentRow(min(max(rows, default=-1) + 1, self.tiles.count() - 1))
        self._remake()

    def _read_again(self) -> None:
        self.import_button.setEnabled(False)
        read = partial(read_importable, self._path, self.encoding.encoding)
        self._board_job.run(read, self._use_file, self._show_error)

    def _use_file(self, file: ImportableFile) -> None:
        self._found, self._remarks = file
        self._remake()

    def _remake(self) -> None:
        found, path, chosen = self._found, self._path, self._known | self._chosen
        colors = self._colors or {}
        game = self._game if isinstance(found, TiledMap) else None
        if game and isinstance(found, TiledMap):
            matches, guesses = found.matches(game, chosen), found.guesses(game, chosen, colors)
            for row, number in enumerate(self._numbers):
                match, uses = matches[number], counted(found.uses[number], "cell")
                name = (
                    self.tr("Unknown: clear, or what is under it")
                    if match is None
                    else self._names[match]
                )
                if number in guesses:
                    name = self.tr("{} (a guess)").format(self._names[guesses[number]])
                self.tiles.item(row).setText(f"{name}\n{uses}, {found.tiles[number].label}")
            self._guessed = len(guesses)
            if self._colors is None:
                self.import_button.setEnabled(False)
                return
        variation, ratio = self.variations.currentIndex(), self.devicePixelRatioF()

        def read() -> Imported | None:
            if isinstance(found, Imported):
                return list(found.variations.values())[variation]() if variation >= 0 else found
            assert game
            return found.board(game, chosen, colors)

        def make() -> Result:
            with reporting_damage(path):
                done = read()
            assert done
            scene = build_scene(done.board)
            pixels = _PREVIEW * ratio
            picture = thumbnail(scene, pixels.width(), pixels.height())
            picture.setDevicePixelRatio(ratio)
            return done, scene, picture

        self.import_button.setEnabled(False)
        self._board_job.run(make, self._show, self._show_error)

    def _show_error(self, error: BoardwrightError) -> None:
        self.skipped.clear()
        self.preview.clear()
        self._picture = QPixmap()
        self.summary.setText(str(error))

    def _show_preview(self) -> None:
        """With a ring on each cell of the chosen tiles."""
        if self._picture.isNull() or not self.scene:
            return
        pixmap, board = self._picture.copy(), self.scene.board
        if isinstance(self._found, TiledMap) and board.grid:
            chosen = [self._numbers[index.row()] for index in self.tiles.selectedIndexes()]
            scale = pixmap.deviceIndependentSize().width() / board.size[0]
            radius = max(1.0, 0.4 * board.grid.size_mm * scale)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(_RING, 1.5))
                for cell in self._found.cells_with(chosen, _MOST_RINGS):
                    painter.drawEllipse(QPointF(*board.grid.centre(cell)) * scale, radius, radius)
        self.preview.setPixmap(pixmap)

    def _show(self, result: Result) -> None:
        self.skipped.clear()
        done, self.scene, picture = result
        self._picture = QPixmap.fromImage(picture)
        self._show_preview()
        skipped = (self.tr("Skipped {}.").format(line) for line in done.skipped)
        lines = [*self._remarks, *done.remarks, *skipped]
        self.skipped.addItems(lines[:_MOST_LISTED])
        if len(lines) > _MOST_LISTED:
            self.skipped.addItem(self.tr("And {} more.").format(len(lines) - _MOST_LISTED))
        whole = self.tr("Everything comes over.")
        told = self.tr("Not everything comes over:") if done.skipped else whole
        if self._guessed:
            guessed = self.tr("The terrain of {} is guessed from the picture, so check it. ")
            told = guessed.format(counted(self._guessed, "tile")) + told
        self.summary.setText(told)
        self.import_button.setEnabled(True)

    def accept(self) -> None:
        with controls.reporting(self):
            tilesets.remember(self._chosen)
        super().accept()

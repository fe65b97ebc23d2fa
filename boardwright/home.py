"""The home window: where a map is made or opened, and a game started or resumed."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QKeySequence, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QListWidgetItem,
    QMainWindow,
    QPushButton,
    QWidget,
)

from companion.games import has_free_position
from editor.recovery import recovery_files
from engine.core.errors import BoardwrightError
from engine.core.names import counted, listing, shorten
from engine.formats.mapfile import bundled_maps, load_map
from engine.play.journal import is_game_file
from engine.play.session import Session
from engine.plugin.registry import game_named
from engine.render.pictures import thumbnail
from engine.render.scene import build_scene
from widgets import controls, layouts, settings
from widgets.appearance import add_theme_menu, icon
from widgets.help_menu import add_help_menu
from widgets.tasks import LatestJob

_THUMBNAIL = QSize(230, 138)
_ACROSS = 3
_PATH = Qt.ItemDataRole.UserRole


def _sample(path: Path, ratio: float) -> tuple[str, str, QImage, bool]:
    board = load_map(path)
    room = _THUMBNAIL * ratio
    image = thumbnail(build_scene(board, most_to_label=0), room.width(), room.height())
    image.setDevicePixelRatio(ratio)
    size = f"{board.size[0] / 10:.0f} × {board.size[1] / 10:.0f} cm"
    game = game_named(board.game)
    return board.title, f"{game.title} · {size}", image, has_free_position(game)


def _each_game_first() -> list[tuple[str, Path]]:
    """One map of each game before any second one, so that no game is out of sight."""
    maps, seen, rank = bundled_maps().items(), Counter[str](), {}
    for name, path in maps:
        game = "".join(re.findall(r'(?m)^game = "(.*)"', path.read_text("utf-8")))
        rank[name] = seen[game]
        seen[game] += 1
    return sorted(maps, key=lambda pair: rank[pair[0]])


def _about(path: Path) -> str:
    """Games are told apart by who plays, since their files are named by date."""
    try:
        day = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        if not is_game_file(path):
            return f"{path.name}\n{day} · {path.parent}"
        with Session(path, patience_seconds=0.2) as game:
            entries = counted(game.state.entry, "entry", "entries")
            return f"{shorten(game.title, 30)}: {listing(game.state.seats, 4)}\n{day} · {entries}"
    except (OSError, BoardwrightError):
        return f"{path.name}\n{path.parent}"


class MapCard(QFrame):
    def __init__(
        self, path: Path, edit: controls.Handler, play: controls.Handler, free: controls.Handler
    ) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.picture.setFixedSize(_THUMBNAIL)
        self._title = controls.label(path.stem.replace("-", " ").title(), 11, bold=True)
        self._facts = controls.label(" ", muted=True)
        self.edit_button = controls.button(self.tr("Edit or print"), edit, "pencil")
        self.play_button = controls.button(self.tr("Play"), play, "play")
        self.free_button = controls.button(
            self.tr("Free position"), free, tip=self.tr("Put down any pieces, with no game")
        )
        self.free_button.hide()
        buttons = layouts.row(self.edit_button, self.play_button)
        about = layouts.grid([self._title, self._facts])
        about.addWidget(self.free_button, 0, 1, 2, 1)
        about.setColumnStretch(0, 1)
        about.setVerticalSpacing(0)
        layouts.column(self.picture, about, buttons, on=self, margin=7, spacing=4)
        LatestJob(self).run(partial(_sample, path, self.devicePixelRatioF()), self._show)

    def _show(self, sample: tuple[str, str, QImage, bool]) -> None:
        title, facts, image, offers_free = sample
        self._title.setText(title)
        self._facts.setText(facts)
        self.picture.setPixmap(QPixmap.fromImage(image))
        self.free_button.setVisible(offers_free)
        self.picture.setAccessibleName(title)
        for button in (self.edit_button, self.play_button, self.free_button):
            button.setAccessibleName(f"{button.text()}: {title}")


class HomeWindow(QMainWindow):
    new_wanted = Signal()
    real_wanted = Signal()
    photo_wanted = Signal()
    browse_wanted = Signal()
    import_wanted = Signal()
    resume_wanted = Signal()
    open_wanted = Signal(Path)
    play_wanted = Signal(object)
    """The path of a map, or None."""
    free_wanted = Signal(object)
    """The same, for a free position."""
    recovery_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Boardwright")
        self.setAcceptDrops(True)
        self.banner = controls.Banner()
        self.buttons: dict[str, QPushButton] = {}
        self.cards = {
            name: MapCard(
                path,
                partial(self.open_wanted.emit, path),
                partial(self.play_wanted.emit, path),
                partial(self.free_wanted.emit, path),
            )
            for name, path in _each_game_first()
        }
        self.recent = controls.listing(self.tr("Recent maps and games"), 24, wrap=False)
        self.recent.setSpacing(3)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        self._job = LatestJob(self)
        self._lay_out()
        self.buttons["new"].setFocus()
        settings.restore_window(self, "home", 1120, 690)

    def _commands(self) -> QHBoxLayout:
        menu, row = self.menuBar().addMenu(self.tr("&File")), QHBoxLayout()
        Key = QKeySequence.StandardKey
        commands: Sequence[tuple[str, str, controls.Handler, controls.Keys, str]] = (
            ("new", self.tr("&New map…"), self.new_wanted.emit, Key.New, "file-plus"),
            (
                "real",
                self.tr("New map from the real &world…"),
                self.real_wanted.emit,
                "Ctrl+Shift+N",
                "globe",
            ),
            ("photo", self.tr("From a &photo…"), self.photo_wanted.emit, "", "camera"),
            ("open", self.tr("&Open a map…"), self.browse_wanted.emit, Key.Open, "folder-open"),
            (
                "start",
                self.tr("&Start a game…"),
                partial(self.play_wanted.emit, None),
                "Ctrl+G",
                "play",
            ),
            ("resume", self.tr("&Resume a game…"), self.resume_wanted.emit, "Ctrl+R", "history"),
        )
        for name, text, run, keys, art in commands:
            controls.add_action(menu, text, run, keys, art)
            self.buttons[name] = button = controls.button(f" {text}", run, art)
            button.setAutoDefault(True)  # Enter presses it
            button.setMinimumHeight(52)
            button.setIconSize(QSize(26, 26))
            controls.set_font(button, 12)
            row.addWidget(button)
        controls.add_action(menu, self.tr("&Import a map…"), self.import_wanted.emit)
        free = partial(self.free_wanted.emit, None)
        controls.add_action(menu, self.tr("&Free position on a map…"), free)
        menu.addSeparator()
        controls.add_action(menu, self.tr("&Close"), self.close, ["Ctrl+W", "Ctrl+Q"])
        add_theme_menu(self.menuBar().addMenu(self.tr("&View")))
        add_help_menu(self)
        return row

    def _lay_out(self) -> None:
        shelf = QWidget()
        cards = layouts.grid(self.cards.values(), _ACROSS, on=shelf, margin=0)
        cards.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        scroller = layouts.scrolling(shelf, shelf.sizeHint().width() + 20)
        titles = self.tr("Maps to try"), self.tr("Recent maps and games")
        headings = [controls.label(title, 11, bold=True) for title in titles]
        lower = layouts.grid([*headings, scroller, self.recent], across=2)
        name = controls.label("Boardwright", 26, bold=True)
        font = name.font()
        font.setFamilies(["Noto Serif"])
        name.setFont(font)
        self.setCentralWidget(page := QWidget())
        motto = self.tr("Draw a board, print it at true size, and let it keep the books.")
        column = layouts.column(name, controls.label(motto, 11, muted=True), self.banner, on=page)
        column.setContentsMargins(24, 4, 24, 14)
        column.addSpacing(2)
        column.addLayout(self._commands())
        column.addSpacing(4)
        column.addLayout(lower, 1)
        on_cards = [
            button
            for card in self.cards.values()
            for button in (card.free_button, card.edit_button, card.play_button)
        ]
        controls.tab_order(*self.banner.buttons, *self.buttons.values(), *on_cards, self.recent)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back or (event.type() == QEvent.Type.PaletteChange and self.isVisible()):
            self.refresh()

    def refresh(self) -> None:
        paths = settings.recent_files()
        self._job.run(lambda: [(path, _about(path)) for path in paths], self._list_recent)
        self.banner.hide()
        for recovery in recovery_files()[:1]:
            self.banner.tell(
                self.tr(
                    "“{}” has changes that were not saved before Boardwright last stopped."
                ).format(shorten(recovery.title)),
                (self.tr("Re&cover them"), partial(self.recovery_wanted.emit, recovery)),
                (self.tr("&Discard them"), recovery.discard),
            )

    def _list_recent(self, files: list[tuple[Path, str]]) -> None:
        if files and [about for _, about in files] == [
            self.recent.item(row).text() for row in range(self.recent.count())
        ]:
            return  # a click that also activates the window must still find its row
        self.recent.clear()
        for path, about in files:
            item = QListWidgetItem(
                icon("play" if is_game_file(path) else "pencil", "#8a8a8a"), about, self.recent
            )
            item.setData(_PATH, str(path))
            item.setToolTip(controls.tooltip(str(path)))
        if not files:
            controls.add_note(self.recent, self.tr("What you open will be listed here."))

    def _open_recent(self, item: QListWidgetItem) -> None:
        if path := item.data(_PATH):
            self.open_wanted.emit(Path(path))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(controls.dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in controls.dropped_files(event):
            # Later, or the program that it was dragged from would wait on a dialog.
            QTimer.singleShot(0, self, partial(self.open_wanted.emit, path))

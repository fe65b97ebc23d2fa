"""Opening the right window for a map or a game, and keeping track of those that are open."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox

from boardwright.double_clicks import DoubleClickGuard
from engine.board.model import Map
from engine.components.picture_access import allow
from engine.components.picture_paths import blocked_pictures
from engine.core import folders
from engine.core.errors import BoardwrightError
from engine.core.files import real_path
from engine.core.names import listing
from engine.formats import importing
from engine.formats.mapfile import PATTERNS, is_bundled, load_map, locate
from engine.formats.pack_reader import is_pack
from engine.play.journal import SUFFIX, is_game_file
from engine.plugin.game import Game
from engine.render.scene import Scene, build_scene
from widgets import controls, settings
from widgets.focus_ring import show_focus
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from boardwright.home import HomeWindow
    from companion.window import CompanionWindow
    from editor.recovery import RecoveryFile
    from editor.window import EditorWindow
    from engine.play.session import Session

Result = TypeVar("Result")
_PATIENCE_SECONDS = 2.0


def is_game(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or is_game_file(path)


def _open_game(path: Path) -> "Session":
    from engine.play.session import Session

    session = Session(path.absolute(), _PATIENCE_SECONDS)
    _ = session.board  # read here, off the UI thread
    return session


_MOST_TO_LABEL_FIRST = 500
"""A map with more items opens before its names are placed. At first they are tiny."""


class Windows(QObject):
    """Each kind of window is imported when it is first wanted, which keeps a launch short."""

    def __init__(self) -> None:
        super().__init__()
        self.home: HomeWindow | None = None
        self.editors: list[EditorWindow] = []
        self.companions: list[CompanionWindow] = []
        self._double_clicks = DoubleClickGuard(self)
        show_focus()

    def _wait(self, job: Callable[[], Result]) -> Result:
        return wait_for(QApplication.activeWindow(), self.tr("Opening…"), lambda _: job())

    def _reporting(self) -> AbstractContextManager[None]:
        return controls.reporting(
            lambda text: controls.show_error(QApplication.activeWindow(), text)
        )

    def _bring_up(self, window: QMainWindow) -> None:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()
        self._double_clicks.note_opened(window.windowHandle())

    def show_home(self) -> None:
        from boardwright.home import HomeWindow

        if self.home is None:
            self.home = home = HomeWindow()
            home.new_wanted.connect(self.new_map)
            home.real_wanted.connect(self.new_real_map)
            home.photo_wanted.connect(self.new_map_from_photo)
            home.browse_wanted.connect(self.browse_maps)
            home.import_wanted.connect(self.browse_imports)
            home.resume_wanted.connect(self.browse_games)
            home.open_wanted.connect(self.open_file)
            home.play_wanted.connect(self.play_on_file)
            home.free_wanted.connect(self.free_on_file)
            home.recovery_wanted.connect(self.recover)
        self._bring_up(self.home)

    # Maps.

    def edit(self, scene: Scene, path: Path | None) -> "EditorWindow":
        from editor.window import EditorWindow

        window = EditorWindow(scene, path)
        window.new_wanted.connect(self.new_map)
        window.real_wanted.connect(self.new_real_map)
        window.photo_wanted.connect(self.new_map_from_photo)
        window.browse_wanted.connect(self.browse_maps)
        window.import_wanted.connect(self.browse_imports)
        window.home_wanted.connect(self.show_home)
        window.open_wanted.connect(self.open_file)
        window.play_wanted.connect(self.start_game)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.closed.connect(partial(self.editors.remove, window))
        self.editors.append(window)
        self._bring_up(window)
        return window

    def edit_file(self, path: Path) -> "EditorWindow":
        """A bundled or packed map opens as a copy, which Save asks a name for."""
        for window in self.editors:
            if window.document.path and real_path(window.document.path) == real_path(path):
                self._bring_up(window)
                return window
        scene = self._wait(lambda: build_scene(load_map(path), _MOST_TO_LABEL_FIRST))
        if is_bundled(path):
            return self.edit(scene, None)
        settings.remember_file(path)
        if not is_pack(path):
            return self.edit(scene, path.absolute())
        window = self.edit(scene, None)
        window.status.say(self.tr("A packed map. Save puts it and its pictures in a folder."))
        return window

    def new_map(self) -> None:
        from editor.dialogs.new_map import NewMapDialog

        dialog = NewMapDialog(dialog_parent := QApplication.activeWindow())
        if not controls.run_dialog(dialog):
            return
        if board := dialog.board:
            with self._reporting():
                self.edit(self._wait(lambda: build_scene(board)), None)
        elif dialog.to_invent:
            from editor.dialogs.invented_world import InventDialog

            inventing = InventDialog(dialog_parent, dialog.to_invent)
            if controls.run_dialog(inventing) and (scene := inventing.preview.scene):
                self.edit(scene, None).document.mark_saved(None, None)

    def new_real_map(self) -> None:
        from editor.dialogs.real_world import RealWorldDialog
        from editor.dialogs.world_picker import world_scene

        with self._reporting():
            dialog = RealWorldDialog(QApplication.activeWindow(), self._wait(world_scene))
            if controls.run_dialog(dialog) and (scene := dialog.preview.scene):
                self.edit(scene, None).document.mark_saved(None, None)

    def new_map_from_photo(self) -> None:
        from editor.dialogs.from_photo import ask_for_photo, start_work

        with self._reporting():
            if found := ask_for_photo(QApplication.activeWindow()):
                board, is_aligned = found
                start_work(self.edit(self._wait(lambda: build_scene(board)), None), is_aligned)

    def import_file(self, path: Path) -> None:
        from editor.dialogs.importing import MapImportDialog

        found = self._wait(partial(importing.read_importable, path))
        dialog = MapImportDialog(QApplication.activeWindow(), path, found)
        if controls.run_dialog(dialog) and dialog.scene:
            self.edit(dialog.scene, None).document.mark_saved(None, None)

    def recover(self, recovery: "RecoveryFile") -> None:
        with self._reporting():
            try:
                window = self.edit_file(recovery.original) if recovery.original else None
            except BoardwrightError:
                window = None  # the original is gone or broken, so the copy stands alone
            if window is None:
                window = self.edit(self._wait(lambda: build_scene(load_map(recovery.copy))), None)
                window.document.mark_saved(None, None)
            window.file_commands.recover(recovery)

    # Games.

    def _offer_background(self, board: Map | None) -> None:
        """A game's copy of its map names pictures too, and no editor opens that copy."""
        blocked = blocked_pictures(board) if board else {}
        if paths := [path for path, use in blocked.items() if use.is_on_board]:
            text = self.tr("This game’s board has art from outside its folder: {}. Show it?")
            box = controls.message_box(
                QApplication.activeWindow(), text.format(listing(list(map(str, paths))))
            )
            yes = box.addButton(self.tr("&Allow"), QMessageBox.ButtonRole.AcceptRole)
            no = box.addButton(self.tr("&Leave out"), QMessageBox.ButtonRole.RejectRole)
            box.setDefaultButton(no)
            box.exec()
            if box.clickedButton() is yes:
                with self._reporting():
                    allow(paths)

    def resume(self, path: Path) -> "CompanionWindow":
        from companion.window import CompanionWindow

        for window in self.companions:
            if real_path(window.banker.session.path) == real_path(path):
                self._bring_up(window)
                return window
        session = self._wait(partial(_open_game, path))
        self._offer_background(session.board)
        window = CompanionWindow(session)
        window.home_wanted.connect(self.show_home)
        window.game_wanted.connect(self.start_game)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.closed.connect(partial(self.companions.remove, window))
        self.companions.append(window)
        settings.remember_file(path)
        self._bring_up(window)
        return window

    def start_game(self, basis: Map | Game | None) -> None:
        from companion.new_game import NewGameDialog

        dialog = NewGameDialog(QApplication.activeWindow(), basis)
        if controls.run_dialog(dialog) and dialog.path:
            self.open_file(dialog.path)

    def play_on_file(self, path: Path | None) -> None:
        with self._reporting():
            self.start_game(self._wait(lambda: load_map(path)) if path else None)

    def free_position(self, path: Path) -> None:
        from companion.games import free_window_for

        if is_game(path):
            with self._wait(partial(_open_game, path)) as session:
                if not (board := session.board):
                    raise BoardwrightError(f"{path} is a game with no map. Give a map instead.")
        else:
            board = self._wait(lambda: load_map(path))
        self._bring_up(free_window_for(board))

    def free_on_file(self, path: Path | None) -> None:
        title, maps = self.tr("Free position on a map"), f"{self.tr('Maps')} ({PATTERNS})"
        path = path or controls.ask_open_path(self.home, title, settings.last_folder(), maps)
        if path:
            with self._reporting():
                self.free_position(path)

    # Either.

    def open_file(self, path: Path) -> None:
        with self._reporting():
            if importing.is_importable(path):
                self.import_file(path)
            elif is_game(path):
                self.resume(path)
            else:
                self.edit_file(path)

    def _browse(self, title: str, folder: Path, filters: str) -> None:
        if path := controls.ask_open_path(QApplication.activeWindow(), title, folder, filters):
            self.open_file(path)

    def browse_maps(self) -> None:
        self._browse(
            self.tr("Open a map"), settings.last_folder(), f"{self.tr('Maps')} ({PATTERNS})"
        )

    def browse_imports(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in importing.SUFFIXES)
        filters = f"{self.tr('Maps of other programs')} ({patterns})"
        self._browse(self.tr("Import a map"), settings.last_folder(), filters)

    def browse_games(self) -> None:
        own = folders.user_folder() / "games"
        folder = own if own.is_dir() else settings.last_folder()
        self._browse(self.tr("Resume a game"), folder, f"{self.tr('Games')} (*{SUFFIX})")

    def launch(self, mode: str, target: str | None) -> None:
        """What the command line asked for. Its errors go to the terminal."""
        if mode == "home" or (mode == "open" and target is None):
            self.show_home()
        elif target is not None and (mode == "open" or importing.is_importable(Path(target))):
            self.open_file(Path(target))  # from a file manager, with no terminal for errors
        elif mode == "free" and target is not None:
            self.free_position(Path(target))
        elif target is not None and is_game(Path(target)):
            self.resume(Path(target))
        elif mode == "play":
            self.start_game(None if target is None else load_map(target))
        elif target is not None:
            self.edit_file(locate(target))
        else:
            from editor.dialogs.new_map import blank_map

            self.edit(build_scene(blank_map()), None)

"""Allowing pictures from outside the map's folder, and offering to copy them beside the map."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from engine.board.model import Map
from engine.components.picture_access import allow
from engine.components.picture_moving import copy_beside
from engine.components.picture_paths import blocked_pictures, pictures_of
from engine.core import files
from engine.core.names import counted, listing
from engine.render.underlay import read_pictures
from widgets import controls
from widgets.tasks import LatestJob, wait_for

if TYPE_CHECKING:
    from editor.window import EditorWindow

_PAUSE_MS = 150
_PATH_LETTERS = 48


def _outside(board: Map, folder: Path | None) -> set[Path]:
    paths = (files.real_path(p.file.path) for p in pictures_of(board) if p.file)
    return {path for path in paths if folder and not files.is_inside(path, folder)}


def _listed(paths: list[Path]) -> str:
    """The end of a long path says most, and the Problems panel has all of it."""
    texts = map(str, paths)
    return listing([t if len(t) <= _PATH_LETTERS else f"…{t[-_PATH_LETTERS:]}" for t in texts], 3)


class OutsidePictures(QObject):
    def __init__(self, window: "EditorWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.banner = controls.Banner(most_choices=3)
        self._job = LatestJob(self, _PAUSE_MS)
        self._refused: set[Path] = set()
        self._left_outside: set[Path] = set()
        """Those not to offer a copy of."""
        self._as_opened = cache(partial(_outside, window.document.located, self._folder))
        self._document.changed.connect(self._check)
        self._check()

    @property
    def _folder(self) -> Path | None:
        return self._document.path and self._document.path.absolute().parent

    def _check(self) -> None:
        board, folder, as_opened = self._document.located, self._folder, self._as_opened

        def survey() -> tuple[list[Path], list[Path]]:
            return list(blocked_pictures(board)), sorted(_outside(board, folder) - as_opened())

        self._job.run(survey, self._offer)

    def ask_again(self) -> None:
        self._refused.clear()
        self._check()

    def _offer(self, survey: tuple[list[Path], list[Path]]) -> None:
        """Of what is allowed already, only pictures that were not outside at first get an offer."""
        blocked, outside = survey
        self._left_outside.update(blocked)
        copy = self.tr("Cop&y beside the map"), self._copy
        if blocked := [path for path in blocked if path not in self._refused]:
            text = self.tr("Left out until you allow it, from outside the map’s folder: {}.")
            self.banner.tell(
                text.format(_listed(blocked)),
                (self.tr("A&llow"), partial(self._allow, blocked)),
                copy,
                (self.tr("Leave o&ut"), partial(self._refused.update, blocked)),
            )
        elif fresh := [path for path in outside if path not in self._left_outside]:
            text = self.tr("If you send this map to someone, they will lack {}.")
            leave = self.tr("Leave it the&re"), partial(self._left_outside.update, fresh)
            self.banner.tell(text.format(_listed(fresh)), copy, leave)
        else:
            self.banner.hide()

    def _allow(self, paths: list[Path]) -> None:
        with controls.reporting(self._window):
            allow(paths)
            self._window.status.say(self.tr("Allowed {}.").format(counted(len(paths), "picture")))
        self._show_pictures()

    def _copy(self) -> None:
        window = self._window
        if self._folder is None:
            window.save(window.file_commands.save_as)
        if folder := self._folder:
            board = self._document.located
            with controls.reporting(window):
                job = partial(copy_beside, board, folder, frozenset(self._refused))
                after, copies = wait_for(window, self.tr("Copying…"), lambda _: job(), False)
                window.state.commit(self.tr("Copy pictures beside the map"), after)
                text = self.tr("Copied {} to {}.")
                window.status.say(text.format(counted(len(copies), "picture"), folder))
                # A name that is put together from a card's fields cannot be changed.
                self._left_outside = _outside(after, folder)
        self._show_pictures()

    def _show_pictures(self) -> None:
        """What is allowed is not in the map, so no change of the map announces it."""
        window, board = self._window, self._document.located
        wait_for(window, self.tr("Reading the picture…"), lambda _: read_pictures(board), False)
        window.canvas.reload_picture()
        window.problems.check_again()
        self._check()

"""Saving, recovering, and noticing that another program changed the file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from editor.document import Document
from editor.recovery import Autosave, RecoveryFile, recovery_files
from engine.board.model import Map
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written
from engine.formats.map_output import save_as
from engine.formats.mapfile import SUFFIX, load_map, save_map
from widgets import controls, settings
from widgets.tasks import LatestJob, wait_for

_WATCH_MS = 700
Stamp = tuple[int, int, int] | None


def _stamp(path: Path | None) -> Stamp:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (status.st_mtime_ns, status.st_size, status.st_ino)


def _read(path: Path) -> Map | str:
    try:
        return load_map(path)
    except BoardwrightError as error:
        return str(error)


class FileCommands(QObject):
    def __init__(self, window: QWidget, document: Document, banner: controls.Banner) -> None:
        super().__init__(window)
        self._window, self._document, self._banner = window, document, banner
        self.autosave = Autosave(document)
        self.autosave.failed.connect(self._autosave_failed)
        self._seen = self._accepted = _stamp(document.path)
        """The file when last looked at, and the last version that a save may replace unasked."""
        self._reader = LatestJob(self)
        # Polled, since watchers lose a file that is replaced, as every careful save does.
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._check)
        self._watch.start()

    def _autosave_failed(self, trouble: str) -> None:
        self._banner.tell(self.tr("Autosave is not working, so save often. {}").format(trouble))

    def suggested_path(self, suffix: str) -> Path:
        if path := self._document.path:
            return path.absolute().with_suffix(suffix)
        return settings.last_folder() / (names.file_stem(self._document.board.title) + suffix)

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if _stamp(path) not in (self._accepted, None):
            box = controls.message_box(
                self._window,
                self.tr("Another program has changed {}. Replace its version with yours?").format(
                    path.name
                ),
            )
            replace = box.addButton(self.tr("&Replace"), QMessageBox.ButtonRole.DestructiveRole)
            box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
            box.exec()
            if box.clickedButton() is not replace:
                return False
        return self._save_to(path)

    def save_as(self) -> bool:
        path = controls.ask_save_path(
            self._window, self.tr("Save the map"), self.suggested_path(SUFFIX), self.tr("Maps")
        )
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        board, located = self._document.board, self._document.located
        is_own_file = self._document.path and files.is_same_file(path, self._document.path)
        save = partial(save_map if is_own_file else save_as, located, path)
        self._watch.stop()
        self._reader.forget()
        try:
            written = wait_for(self._window, self.tr("Saving…"), lambda _: save(), can_cancel=False)
        except BoardwrightError as error:
            controls.show_error(self._window, error)
            return False
        finally:
            self._watch.start()
        self._seen = self._accepted = _stamp(path)
        self._document.mark_saved(board, path)
        settings.remember_file(path)
        if written:
            self.tell_of(written)
        return True

    def tell_of(self, written: Written) -> None:
        if summary := written.summary():
            self._banner.tell(summary)

    def rescue(self) -> str:
        if not self._document.is_modified:
            told = self.tr("“{}” has no unsaved changes.")
        elif self.autosave.save_now():
            told = self.tr("Your changes to “{}” are kept, and will be offered back after a crash.")
        else:
            told = self.tr("Your changes to “{}” could not be kept. Save the map now.")
        return told.format(names.shorten(self._document.board.title))

    def may_close(self) -> bool:
        if self._document.is_modified:
            Button = QMessageBox.StandardButton
            title = names.shorten(self._document.board.title)
            box = controls.message_box(
                self._window, self.tr("Save the changes to “{}”?").format(title)
            )
            box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
            box.button(Button.Save).setText(self.tr("&Save"))
            box.button(Button.Discard).setText(self.tr("&Discard them"))
            box.setDefaultButton(Button.Save)
            answer = box.exec()
            if answer != Button.Discard and not (answer == Button.Save and self.save()):
                return False
        self._watch.stop()
        self.autosave.discard()
        return True

    def _check(self) -> None:
        path = self._document.path
        if path is None or (stamp := _stamp(path)) == self._seen:
            return
        self._seen = stamp
        if stamp is None:
            self._document.mark_saved(None, path)
            self._banner.tell(
                self.tr("{} is gone from its folder. Save to write it again.").format(path.name)
            )
        else:
            self._reader.run(partial(_read, path), partial(self._changed_on_disk, stamp))

    def _changed_on_disk(self, stamp: Stamp, theirs: Map | str) -> None:
        document = self._document
        if isinstance(theirs, str):
            self._banner.tell(
                self.tr("The file changed on disk and cannot be read. {}").format(theirs)
            )
        elif theirs.game != document.board.game:
            self._banner.tell(self.tr("The file on disk is now for another game. Open it again."))
        elif document.is_modified and document.saved is not None:
            self._banner.tell(
                self.tr("The file changed on disk, and you have changes of your own."),
                (self.tr("&Load the file"), partial(self._reload, stamp, theirs)),
                (self.tr("&Keep mine"), partial(self._keep, stamp, theirs)),
            )
        else:
            self._banner.hide()
            self._reload(stamp, theirs)

    def _reload(self, stamp: Stamp, theirs: Map) -> None:
        """A step in the history like any other, so Undo brings back what was here."""
        self._document.push(self.tr("Reload from disk"), theirs, even_if_same=True)
        self._keep(stamp, theirs)

    def _keep(self, stamp: Stamp, theirs: Map) -> None:
        self._accepted = stamp
        self._document.mark_saved(theirs, self._document.path)

    def offer_recovery(self) -> None:
        path = self._document.path
        for recovery in recovery_files():
            same_map = (
                recovery.original == path.absolute()
                if path
                else recovery.original is None and recovery.title == self._document.board.title
            )
            if same_map:
                self._banner.tell(
                    self.tr(
                        "This map has changes that were not saved before Boardwright last stopped."
                    ),
                    (self.tr("Re&cover them"), partial(self.recover, recovery)),
                    (self.tr("&Discard them"), recovery.discard),
                )

    def recover(self, recovery: RecoveryFile) -> None:
        recovered = _read(recovery.copy)
        if isinstance(recovered, str) or recovered.game != self._document.board.game:
            controls.show_error(
                self._window, self.tr("{} cannot be recovered here.").format(recovery.copy)
            )
            return
        self._banner.hide()
        self._document.push(self.tr("Recover unsaved work"), recovered)
        if self.autosave.save_now():
            recovery.discard()

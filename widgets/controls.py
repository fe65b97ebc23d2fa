"""Small widgets and messages. A user's text is always shown as plain text."""

import html
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAction, QDropEvent, QIcon, QKeyEvent, QKeySequence, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFrame,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from engine.core.bidi import isolated
from engine.core.errors import BoardwrightError, Cancelled
from engine.core.names import shorten
from engine.render.theme import usual_theme
from widgets import layouts
from widgets.appearance import set_icon

Handler = Callable[[], object]
Keys = str | QKeySequence.StandardKey | list[str]
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
"""The step of each key, across and down."""
_FILE_DIALOG_ART = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "layout-grid",
    "detailModeButton": "list",
}


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(isolated(text))


def label(
    text: str = "", points: float = 0, bold: bool = False, muted: bool = False, wrap: bool = False
) -> QLabel:
    result = _Label()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    set_font(result, points, bold)
    if muted:
        result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return result


def set_font(widget: QWidget, points: float = 0, bold: bool = False) -> None:
    font = widget.font()
    font.setPointSizeF(points or font.pointSizeF())
    font.setBold(bold)
    widget.setFont(font)


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>"


def caption(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return shorten(text).replace("&", "&&")


def button(text: str, clicked: Handler, art: str = "", tip: str = "") -> QPushButton:
    result = QPushButton(text)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: clicked())
    if art:
        set_icon(result, art)
    if tip:
        result.setToolTip(tooltip(tip))
        result.setAccessibleName(text or tip)
    return result


def combo_box(name: str, rows: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """Each row is its text, and its data."""
    box = QComboBox()
    box.setAccessibleName(name)
    for text, data in rows:
        box.addItem(text, data)
    return box


def listing(name: str, icon_px: int = 18, wrap: bool = True) -> QListWidget:
    """A list that never scrolls sideways. Its rows wrap, or else are cut short."""
    rows = QListWidget()
    rows.setAccessibleName(name)
    rows.setIconSize(QSize(icon_px, icon_px))
    rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    rows.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    if wrap:
        rows.setWordWrap(True)
        rows.setAlternatingRowColors(True)
        rows.setTextElideMode(Qt.TextElideMode.ElideNone)
        rows.setResizeMode(QListWidget.ResizeMode.Adjust)
    return rows


def show_rows(rows: QListWidget, texts: Sequence[str]) -> None:
    """In a list that is just as high as they are, or hidden if there are none."""
    rows.clear()
    rows.addItems(texts)
    rows.setVisible(bool(texts))
    rows.setFixedHeight(max(0, rows.sizeHintForRow(0)) * len(texts) + 6)


def add_note(rows: QListWidget, text: str) -> QListWidgetItem:
    """A row that says why a list is empty. The grey of a disabled row is too faint to read."""
    note = QListWidgetItem(text, rows)
    note.setFlags(Qt.ItemFlag.NoItemFlags)
    note.setForeground(rows.palette().placeholderText())
    return note


def _usable(keys: str) -> str:
    """On macOS Ctrl is Command, and the system hides and minimises with these two."""
    is_taken = sys.platform == "darwin" and keys in ("Ctrl+H", "Ctrl+M")
    return keys.replace("Ctrl+", "Ctrl+Shift+") if is_taken else keys


def add_action(
    menu: QMenu | QWidget, text: str, run: Handler, keys: Keys = "", art: str = ""
) -> QAction:
    action = QAction(text, menu)
    if isinstance(keys, list):
        action.setShortcuts([QKeySequence(key) for key in keys])
    elif isinstance(keys, str):
        action.setShortcut(QKeySequence(_usable(keys)))
    else:
        action.setShortcuts(keys)
    if art:
        set_icon(action, art)
    if shortcut := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        action.setToolTip(f"{action.toolTip()} ({shortcut})")
    action.triggered.connect(lambda: run())
    menu.addAction(action)
    return action


def on_enter(control: QWidget, run: Handler) -> None:
    """While it has the keyboard, Enter does this, and does not press the dialog's OK."""
    action = add_action(control, "", run, ["Return", "Enter"])
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)


class _UndoPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
        is_empty = isinstance(watched, QLineEdit) and not watched.text()
        return is_empty and any(map(event.matches, keys))


def undo_through(box: QLineEdit) -> None:
    """For a box that takes entry after entry: while it is empty, Undo takes back the last."""
    box.installEventFilter(_UndoPasser(box))


def discard(widget: QWidget) -> None:
    """It is deleted later, since it may be in the middle of a signal."""
    widget.hide()
    widget.deleteLater()


def tab_order(*controls: QWidget) -> None:
    for before, after in pairwise(controls):
        QWidget.setTabOrder(before, after)


def _without_icons(dialog: QWidget) -> None:
    """Qt's pictures on OK and Cancel match none of ours."""
    for made in dialog.findChildren(QPushButton):
        made.setIcon(QIcon())


def ok_and_cancel(dialog: QDialog, ok_text: str) -> QDialogButtonBox:
    Standard = QDialogButtonBox.StandardButton
    box = QDialogButtonBox(Standard.Ok | Standard.Cancel)
    box.button(Standard.Ok).setText(ok_text)
    _without_icons(box)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def run_dialog(dialog: QDialog) -> bool:
    """Whether it was accepted. It is deleted once control is back in the event loop."""
    if (owner := dialog.parentWidget()) and not owner.isWindow():
        # What the dialog does may replace the control that opened it, which would take it along.
        dialog.setParent(owner.window(), dialog.windowFlags())
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def dropped_files(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


class _MessageBox(QMessageBox):
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        _without_icons(self)


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = _MessageBox(QMessageBox.Icon.Warning, "Boardwright", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def show_error(parent: QWidget | None, error: object) -> None:
    message_box(parent, str(error)).exec()


@contextmanager
def reporting(to: QWidget | Callable[[str], object]) -> Iterator[None]:
    """Cancel ends the block quietly. An error does too, told to a function or over a widget."""
    try:
        yield
    except Cancelled:
        pass
    except BoardwrightError as error:
        if isinstance(to, QWidget):
            show_error(to, error)
        else:
            to(str(error))


def file_dialog(parent: QWidget | None, title: str, folder: Path, filters: str = "") -> QFileDialog:
    """Where the desktop has no dialog, Qt shows its own, whose black icons suit no dark theme."""
    dialog = QFileDialog(parent, title, str(folder), filters)
    for name, art in _FILE_DIALOG_ART.items():
        if found := dialog.findChild(QToolButton, name):
            set_icon(found, art)
    for box, name in (("lookInCombo", dialog.tr("Folder")), ("fileTypeCombo", dialog.tr("Type"))):
        if choices := dialog.findChild(QComboBox, box):
            choices.setAccessibleName(name)
    if columns := dialog.findChild(QHeaderView):
        columns.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        columns.setStretchLastSection(False)
        dialog.resize(760, 480)
    return dialog


def _chosen_path(dialog: QFileDialog) -> Path | None:
    _without_icons(dialog)
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def ask_folder(parent: QWidget, title: str, folder: Path) -> Path | None:
    dialog = file_dialog(parent, title, folder)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _chosen_path(dialog)


def ask_save_path(
    parent: QWidget, title: str, suggested: Path, kind: str, replace: bool = True
) -> Path | None:
    """`kind` names the file type; the suffix of `suggested` is added if the user types none."""
    dialog = file_dialog(parent, title, suggested.parent, f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    dialog.selectFile(suggested.name)
    return _chosen_path(dialog)


def ask_open_path(parent: QWidget | None, title: str, folder: Path, filters: str) -> Path | None:
    anything = QCoreApplication.translate("files", "All files")
    dialog = file_dialog(parent, title, folder, f"{filters};;{anything} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen_path(dialog)


def ask_color(parent: QWidget, title: str, before: str) -> str:
    """Nothing if the user gave up. `before` may be one of the board's colours, by name."""
    dialog = QColorDialog(usual_theme().color(before or "land"), parent)
    dialog.setWindowTitle(title)
    _without_icons(dialog)
    for part in dialog.findChildren(QWidget):
        if part.inherits("QtPrivate::QWellArray") or part.inherits("QWellArray"):
            part.setAccessibleName(dialog.tr("Swatches"))
        elif "Picker" in str(part.metaObject().className()):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it shows none, and the figures do its job
    return dialog.selectedColor().name() if run_dialog(dialog) else ""


class Banner(QFrame):
    """A notice with a few buttons, which does not stop the work."""

    def __init__(self, most_choices: int = 2) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setStyleSheet("#banner { background: rgba(230, 170, 40, 70); border-radius: 4px }")
        self.text = label(wrap=True)
        # Made now, to have their place in the window's tab order.
        self.buttons = [button("", partial(self._choose, index)) for index in range(most_choices)]
        self._choices: tuple[tuple[str, Handler], ...] = ()
        layouts.row((self.text, 1), *self.buttons, on=self, margin=(10, 5, 6, 5))
        for made in self.buttons:
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()

    def tell(self, text: str, *choices: tuple[str, Handler]) -> None:
        """Any of the choices closes the notice."""
        self.text.setText(text)
        self._choices = choices or ((self.tr("&OK"), self.hide),)
        for index, made in enumerate(self.buttons):
            made.setVisible(is_offered := index < len(self._choices))
            made.setText(self._choices[index][0] if is_offered else "")
        self.show()

    def _choose(self, index: int) -> None:
        if self.buttons[index].hasFocus():
            # Qt would choose some field, for the next keys to spoil.
            self._hand_on()
        self.hide()
        self._choices[index][1]()

    def _hand_on(self) -> None:
        """The keyboard goes to what the notice stands over."""
        page = self.parentWidget() or self
        below = page.childAt(page.rect().center())
        if below and below.focusPolicy() & Qt.FocusPolicy.TabFocus:
            below.setFocus()

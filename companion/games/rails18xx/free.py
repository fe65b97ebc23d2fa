"""The free position: a board to try things on, with no game, turns or money."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QMainWindow, QMessageBox, QWidget

from companion.focus_ring import FocusRings
from companion.games.rails18xx.board.free_model import FreeDesk
from companion.games.rails18xx.board.workbench import Workbench
from companion.tab_order import tab_by_layout
from companion.touch_controls import TARGET, big_button
from engine.board.model import Map
from engine.core import files, folders
from engine.core.names import file_stem, find, shorten
from engine.formats.map_output import save_as
from engine.formats.mapfile import save_map
from engine.games.rails18xx.laying.worker import Question
from engine.games.rails18xx.lists import TILE_COLORS
from engine.games.rails18xx.position import NEUTRAL
from engine.games.rails18xx.routes import companies_on
from widgets import controls, layouts, settings
from widgets.appearance import add_theme_menu
from widgets.help_menu import add_help_menu
from widgets.tasks import wait_for

_Key, _Button = QKeySequence.StandardKey, QMessageBox.StandardButton
OPEN: list["FreeWindow"] = []
"""They have no parent, so that one outlives the game that it was copied from."""


class FreeWindow(QMainWindow):
    def __init__(self, board: Map, printed: Map | None = None) -> None:
        super().__init__()
        self.setWindowTitle(
            self.tr("Free position on {}[*] – Boardwright").format(shorten(board.title))
        )
        self.desk, self._saved = FreeDesk(board, printed or board), board
        self._path: Path | None = None
        self.bench = Workbench(self.desk)
        self.bench.side.setFixedWidth(290)
        self.company = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.company.addItems([*(companies_on(board) or ["A", "B"]), NEUTRAL])
        self.trains = QLineEdit(maxLength=200, placeholderText=self.tr("such as 3, 4"))
        self.phase = QComboBox()
        self.phase.addItem(self.tr("As the tiles show"), "")
        for color in TILE_COLORS:
            self.phase.addItem(color, color)
        self.undo_button = big_button(self.tr("Undo"), partial(self.desk.step, -1), "undo-2")
        self.redo_button = big_button(self.tr("Redo"), partial(self.desk.step, 1), "redo-2")
        self.save_button = big_button(self.tr("Save as a map…"), self.save, "save")
        self._lay_out()
        self._build_menus()
        FocusRings(self)
        tab_by_layout(self)
        self.company.currentTextChanged.connect(self._ask)
        self.trains.textChanged.connect(self._ask)
        self.phase.currentIndexChanged.connect(self._ask)
        self.trains.returnPressed.connect(self._find_best)
        self.desk.changed.connect(self._refresh)
        settings.restore_window(self, "free", 1280, 690)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        OPEN.append(self)
        self._ask()
        self.bench.canvas.setFocus()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        for text, control in (
            (self.tr("Company"), self.company),
            (self.tr("Trains"), self.trains),
            (self.tr("Phase"), self.phase),
        ):
            control.setAccessibleName(text)
            control.setMinimumSize(130, TARGET)
            controls.set_font(control, 12)
            top.addWidget(controls.label(text, 12))
            top.addWidget(control, control is self.trains)
            top.addSpacing(10)
        for button in (self.undo_button, self.redo_button, self.save_button):
            top.addWidget(button)
        self.setCentralWidget(page := QWidget())
        layouts.column(top, (self.bench, 1), on=page)

    def _build_menus(self) -> None:
        menu, add = self.menuBar().addMenu(self.tr("&Position")), controls.add_action
        add(menu, self.tr("&Undo"), partial(self.desk.step, -1), _Key.Undo, "undo-2")
        add(
            menu, self.tr("&Redo"), partial(self.desk.step, 1), ["Ctrl+Shift+Z", "Ctrl+Y"], "redo-2"
        )
        add(menu, self.tr("&Best run"), self._find_best, "Ctrl+B", "search")
        menu.addSeparator()
        add(menu, self.tr("&Save as a map…"), self.save, _Key.Save, "save")
        add(menu, self.tr("&Close"), self.close, "Ctrl+W")
        add_theme_menu(self.menuBar().addMenu(self.tr("&View")))
        add_help_menu(self, "18xx.md#an-evening", "18xx")

    def ask_about(self, question: Question) -> None:
        self.company.setCurrentText(question.company or self.company.currentText())
        self.trains.setText(", ".join(question.trains))
        self.phase.setCurrentIndex(self.phase.findData(question.phase))

    def _ask(self) -> None:
        typed, text = self.company.currentText().strip()[:40], self.trains.text()
        trains = map(str.strip, text.split("," if "," in text else None))
        company = find(typed, companies_on(self.desk.board)) or typed
        self.desk.ask(company, tuple(filter(None, trains)), self.phase.currentData())

    def _find_best(self) -> None:
        self.bench.show_running()
        self.bench.runs.best_button.click()

    def _refresh(self) -> None:
        self.undo_button.setEnabled(self.desk.can_step(-1))
        self.redo_button.setEnabled(self.desk.can_step(1))
        self.setWindowModified(self.desk.board is not self._saved)

    def save(self) -> bool:
        board = self.desk.board
        usual = self._path or settings.last_folder() / f"{file_stem(board.title)}-position.toml"
        if not (
            path := controls.ask_save_path(self, self.tr("Save as a map"), usual, self.tr("Maps"))
        ):
            return False
        with controls.reporting(self):
            wait_for(self, self.tr("Saving…"), lambda _: save_as(board, path), can_cancel=False)
            self._saved, self._path = board, path
            settings.remember_file(path)
            self._refresh()
            return True
        return False

    def rescue(self) -> str:
        if not self.isWindowModified():
            return ""
        stem = f"{file_stem(self.desk.board.title)}-position"
        path = files.unused_path(folders.user_folder() / "rescued", stem, ".toml")
        save_map(self.desk.board, path)
        settings.remember_file(path)
        return self.tr("The free position is kept as {}, among the recent files.").format(path.name)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isWindowModified():
            box = controls.message_box(self, self.tr("Keep this position as a map?"))
            box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
            answer = box.exec()
            if answer != _Button.Discard and not (answer == _Button.Save and self.save()):
                event.ignore()
                return
        settings.remember_window(self, "free")
        self.bench.runs.search.close()
        if self in OPEN:
            OPEN.remove(self)

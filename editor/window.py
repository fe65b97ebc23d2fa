"""The editor's window: it puts the canvas, tools and panels together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QMenu, QUndoView, QWidget

from editor import docking, menus
from editor.document import Document
from editor.games import extension_of
from editor.games.extensions import GamePanel, MarkedCanvas
from editor.map_dialogs import MapDialogs
from editor.outside_pictures import OutsidePictures
from editor.panels.cards import CardsPanel
from editor.panels.catalog import CatalogPanel
from editor.panels.finder import Finder
from editor.panels.inspector import Inspector
from editor.panels.layers import LayersPanel
from editor.panels.lists import ListsPanel
from editor.panels.palette import Palette
from editor.panels.problems import ProblemsPanel
from editor.panels.sheet_view import SheetView
from editor.playtest.panel import PlaytestPanel
from editor.saving import FileCommands
from editor.selection_commands import SelectionCommands
from editor.spreadsheets import Spreadsheets
from editor.state import EditorState
from editor.status import StatusLine
from editor.toolbox import Toolbox
from editor.tools.base import Tool
from editor.tools.pasting import Paste
from editor.tools.terrain import Brush
from editor.town_bar import TownBar
from engine.core.names import shorten
from engine.editing.regions import Region
from engine.formats.tables.sheet import is_table
from engine.plugin.registry import has_module
from engine.render import underlay
from engine.render.scene import Scene
from widgets import controls, layouts, settings


class EditorWindow(QMainWindow):
    new_wanted = Signal()
    real_wanted = Signal()
    photo_wanted = Signal()
    browse_wanted = Signal()
    import_wanted = Signal()
    home_wanted = Signal()
    open_wanted = Signal(Path)
    play_wanted = Signal(object)
    closed = Signal()

    def __init__(self, scene: Scene, path: Path | None) -> None:
        """`path` is where Save writes. It is None for a new map or a copy of a bundled one."""
        super().__init__()
        self.setAcceptDrops(True)
        self.document = Document(scene.board, path, self)
        self.state = state = EditorState(self.document)
        self.selection_commands = SelectionCommands(state)
        extension = extension_of(state.game)
        self.toolbox = Toolbox(state, extension.tools)
        self.canvas = MarkedCanvas(state, scene, self.toolbox.current)
        panels: list[type[GamePanel]] = [CardsPanel]
        if state.game.lists:
            panels.append(ListsPanel)
        panels += extension.panels
        if has_module(state.game, "playtest"):
            panels.append(PlaytestPanel)
        kinds = {kind.key: kind for kind in panels}
        self.game_panels = {key: kind(state) for key, kind in kinds.items()}
        self.cards = cast(CardsPanel, self.game_panels[CardsPanel.key])
        self.canvas.show_marks_of(list(self.game_panels.values()))
        self.banner = controls.Banner()
        self.outside_pictures = OutsidePictures(self)
        self.town_bar = TownBar(state, extension)
        self.file_commands = FileCommands(self, self.document, self.banner)
        self.spreadsheets, self.dialogs = Spreadsheets(self), MapDialogs(self)
        self.finder, self.status = Finder(state), StatusLine(state)
        self.palette_panel = Palette(state, self.toolbox.current)
        self.inspector, self.problems = Inspector(state), ProblemsPanel(state)
        self.layers = LayersPanel(state)
        self.catalogs = [CatalogPanel(state, catalog) for catalog in state.game.catalogs]
        self.history_view = QUndoView(self.document.history, emptyLabel=self.tr("As opened"))
        self.history_view.setAccessibleName(self.tr("History"))
        self.docks: dict[str, QDockWidget] = {}
        self._lay_out()
        self.commands = menus.build_menus(self)
        self._connect()
        if extension.design_hex:
            state.hex_wanted.connect(partial(extension.design_hex, self, state))
        self._first_layout = self.saveState()
        # Each game has panels of its own.
        self._settings_name = f"editor-{state.game.name}"
        settings.restore_window(self, self._settings_name, 1440, 900)
        docking.draw_buttons(self)
        brush = self.toolbox.of_kind(Brush)
        self.toolbox.pick(brush if brush.is_usable() and not scene.drawn else self.toolbox.current)
        self.show_layers()
        self._follow_document()
        self.file_commands.offer_recovery()

    def _lay_out(self) -> None:
        centre = QWidget()
        bars = self.banner, self.outside_pictures.banner, self.town_bar
        layouts.column(*bars, (self.canvas, 1), on=centre, margin=0, spacing=0)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.toolbox)
        docking.add_docks(self)

    def _connect(self) -> None:
        self.document.changed.connect(self._follow_document)
        self.state.selection_changed.connect(self._enable_commands)
        self.toolbox.picked.connect(self._use)
        self.state.photo_wanted.connect(self.photo_wanted)
        self.state.tool_wanted.connect(self.toolbox.lend)
        self.canvas.pointed.connect(self.status.point_at)
        self.canvas.nudged.connect(self.selection_commands.nudge)
        self.canvas.escaped.connect(self._escape)
        self.canvas.rename_wanted.connect(self.rename)
        self.canvas.menu_wanted.connect(self._show_context_menu)
        self.canvas.name_box.continued.connect(self._fill_in_the_rest)
        self.inspector.finished.connect(self.focus_board)
        self.palette_panel.finished.connect(self.focus_board)
        self.finder.finished.connect(self.canvas.setFocus)
        self.town_bar.finished.connect(self.canvas.setFocus)
        self.layers.visibility_changed.connect(self.show_layers)
        self.problems.checked.connect(self._show_problems)
        self.problems.permission_wanted.connect(self.outside_pictures.ask_again)
        for key, panel in self.game_panels.items():
            panel.wanted.connect(partial(self.open_game_panel, key))
        if isinstance(playtest := self.game_panels.get(PlaytestPanel.key), PlaytestPanel):
            playtest.found.connect(self.problems.add_findings)
            playtest.replay_wanted.connect(self.open_wanted)
            self.closed.connect(playtest.job.cancel)
        self.cards.design_wanted.connect(self.dialogs.design_cards)

    def _follow_document(self) -> None:
        document = self.document
        name = f" ({document.path.name})" if document.path else ""
        self.setWindowTitle(
            f"{shorten(document.board.title)}{name}".replace("[*]", "[*][*]") + "[*] – Boardwright"
        )
        self.setWindowModified(document.is_modified)
        pointer = self.toolbox.current.pointer
        self.status.point_at(pointer.at if pointer else None)
        self._enable_commands()

    def _enable_commands(self) -> None:
        selected, history = bool(self.state.selection), self.document.history
        self.commands["undo"].setEnabled(history.canUndo())
        self.commands["redo"].setEnabled(history.canRedo())
        self.commands["town"].setEnabled(self.town_bar.is_usable)
        for name in menus.NEED_A_SELECTION:
            self.commands[name].setEnabled(selected)
        for name in menus.TURNING:
            self.commands[name].setEnabled(selected or isinstance(self.toolbox.current, Paste))

    def _use(self, tool: Tool) -> None:
        self.canvas.set_tool(tool)
        self.canvas.setFocus()
        self.palette_panel.set_tool(tool)
        self.status.set_hint(self.tr(tool.hint))
        self._enable_commands()

    def _escape(self) -> None:
        if self.toolbox.current not in self.toolbox.tool_actions or not self.state.selection:
            self.toolbox.pick_select()
        else:
            self.state.select(Region())

    def _show_context_menu(self, position: QPointF) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(
            [self.commands[name] for name in ("cut", "copy", "paste", "delete", *menus.TURNING)]
        )
        menu.popup(position.toPoint())

    def _show_problems(self) -> None:
        problems = self.problems.problems
        self.canvas.mark_problems(problems)
        count = f" ({len(problems)})" if problems else ""
        self.docks["problems"].setWindowTitle(self.tr("Problems") + count)

    def show_layers(self) -> None:
        self.canvas.set_render_options(
            hidden=frozenset(self.state.hidden), hex_lines=self.commands["hex_lines"].isChecked()
        )

    def focus_board(self) -> None:
        docking.give_keyboard(self.canvas)

    def reset_panels(self) -> None:
        self.restoreState(self._first_layout)
        docking.draw_buttons(self)

    def _type_in_inspector(self, editor: QWidget) -> None:
        self.docks["inspector"].show()
        self.docks["inspector"].raise_()
        docking.give_keyboard(editor)

    def _fill_in_the_rest(self) -> None:
        if editor := self.inspector.first_declared():
            self._type_in_inspector(editor)

    def show_map_properties(self) -> None:
        self.state.select(Region())
        self._type_in_inspector(self.inspector.editor_of("title"))

    def rename(self) -> None:
        item = self.state.selected_item
        if item and "@name" in self.inspector.forms[0].widgets:
            self._type_in_inspector(self.inspector.editor_of("@name"))

    def open_game_panel(self, key: str) -> None:
        if self.docks[key].isHidden():
            self.toggle_game_panel(key)

    def toggle_game_panel(self, key: str) -> None:
        """One at a time, since a small screen has no room for two under the board."""
        opening = self.docks[key].isHidden()
        if any(
            panel.isAncestorOf(self.focusWidget() or self) for panel in self.game_panels.values()
        ):
            self.focus_board()  # or a panel that closes would hand the keyboard to Find
        for other in self.game_panels:
            if other != key and opening and not self.docks[other].isFloating():
                self.docks[other].hide()
        self.docks[key].setVisible(opening)

    def on_selection(self, command: str) -> None:
        """Cut, copy, paste or delete: in a table if one has the keyboard."""
        if isinstance(table := self.focusWidget(), SheetView) and table.isVisible():
            table.command_wanted.emit(command)
        else:
            getattr(self if command == "paste" else self.selection_commands, command)()

    def paste(self) -> None:
        if piece := self.selection_commands.copied_piece():
            self.state.select(Region())
            self.toolbox.carry(piece)

    def turn(self, turns: int, mirror: str) -> None:
        tool = self.toolbox.current
        (tool if isinstance(tool, Paste) else self.selection_commands).turn(turns, mirror)
        self.canvas.update()

    def finish_typing(self) -> None:
        """What is half typed in a form or on the board counts before the map is used."""
        self.canvas.name_box.finish()
        for window in (self, *(dock for dock in self.docks.values() if dock.isFloating())):
            if (typing := window.focusWidget()) and typing is not self.canvas:
                typing.clearFocus()
                self.canvas.setFocus()
                QApplication.sendPostedEvents()
        self.canvas.abandon_gesture()

    def rescue(self) -> str:
        return self.file_commands.rescue()

    def save(self, how: Callable[[], bool]) -> None:
        self.finish_typing()
        if how() and self.document.path:
            self.status.say(self.tr("Saved {}.").format(self.document.path))

    def play(self) -> None:
        self.finish_typing()
        self.play_wanted.emit(self.document.located)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc leaves a panel, unless one of its controls has a use for it."""
        if event.key() == Qt.Key.Key_Escape:
            docking.leave(self)
            self.focus_board()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(controls.dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        # Each is opened later, or the program that it was dragged from would wait on our dialog.
        for path in controls.dropped_files(event):
            if underlay.is_picture(path):
                point = self.canvas.to_board(self.canvas.mapFrom(self, event.position()))
                QTimer.singleShot(0, self, partial(self.dialogs.take_dropped, path, point))
            elif is_table(path):
                QTimer.singleShot(0, self, partial(self.spreadsheets.import_file, path))
            else:
                QTimer.singleShot(0, self, partial(self.open_wanted.emit, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        event.setAccepted(self.file_commands.may_close())
        if event.isAccepted():
            settings.remember_window(self, self._settings_name)
            # The history announces a change as it is destroyed, when nothing is left to hear it.
            self.document.history.blockSignals(True)
            self.closed.emit()

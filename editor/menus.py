"""The editor's menus, shortcuts and top toolbar."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from editor.docking import visit_next
from engine.editing.regions import Region
from engine.generate.request import can_generate
from widgets import controls, settings
from widgets.appearance import add_theme_menu
from widgets.board_view import ZOOM_STEP
from widgets.help_menu import add_help_menu

if TYPE_CHECKING:
    from editor.window import EditorWindow

Key = QKeySequence.StandardKey
Row = tuple[str, str, controls.Handler, controls.Keys, str] | None
"""Name, text, what it does, keys and icon. None is a separator."""

NEED_A_SELECTION = ("cut", "copy", "delete", "deselect")
TURNING = ("turn_right", "turn_left", "mirror_across", "mirror_down")
_TOOLBAR = (
    "home",
    "new",
    "open",
    "save",
    "",
    "undo",
    "redo",
    "",
    "cut",
    "copy",
    "paste",
    *TURNING,
    "",
    "zoom_out",
    "zoom_in",
    "fit",
    "",
    "resize",
    "picture",
    "",
    "print",
    "play",
)


def _table(w: "EditorWindow") -> dict[str, list[Row]]:
    tr, edit, canvas, history = w.tr, w.selection_commands, w.canvas, w.document.history
    return {
        tr("&File"): [
            ("new", tr("&New map…"), w.new_wanted.emit, Key.New, "file-plus"),
            ("real", tr("New map from the real &world…"), w.real_wanted.emit, "Ctrl+Shift+N", ""),
            ("from_photo", tr("New map &from a photo…"), w.photo_wanted.emit, "", ""),
            ("open", tr("&Open…"), w.browse_wanted.emit, Key.Open, "folder-open"),
            ("save", tr("&Save"), partial(w.save, w.file_commands.save), Key.Save, "save"),
            (
                "save_as",
                tr("Save &as…"),
                partial(w.save, w.file_commands.save_as),
                "Ctrl+Shift+S",
                "",
            ),
            None,
            ("print", tr("&Print…"), w.dialogs.print_board, Key.Print, "printer"),
            ("design", tr("&Design cards…"), w.dialogs.design_cards, "Ctrl+Shift+D", "palette"),
            ("export", tr("&Export…"), w.dialogs.export_picture, "Ctrl+E", "download"),
            ("pack", tr("Pac&k to send…"), w.dialogs.pack, "", "package"),
            None,
            ("import", tr("Import a &map…"), w.import_wanted.emit, "", ""),
            (
                "import_table",
                tr("&Import a spreadsheet…"),
                w.spreadsheets.choose_file,
                "Ctrl+I",
                "",
            ),
            ("export_table", tr("E&xport a spreadsheet…"), w.spreadsheets.export, "", ""),
            None,
            ("play", tr("Start a &game on this map…"), w.play, "Ctrl+G", "play"),
            None,
            ("home", tr("&Home window"), w.home_wanted.emit, "Ctrl+H", "house"),
            ("close", tr("&Close"), w.close, "Ctrl+W", ""),
        ],
        tr("&Edit"): [
            ("undo", tr("&Undo"), history.undo, Key.Undo, "undo-2"),
            ("redo", tr("&Redo"), history.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], "redo-2"),
            None,
            ("cut", tr("Cu&t"), partial(w.on_selection, "cut"), Key.Cut, "scissors"),
            ("copy", tr("&Copy"), partial(w.on_selection, "copy"), Key.Copy, "copy"),
            ("paste", tr("&Paste"), partial(w.on_selection, "paste"), Key.Paste, "clipboard-paste"),
            (
                "delete",
                tr("&Delete"),
                partial(w.on_selection, "delete"),
                ["Del", "Backspace"],
                "trash-2",
            ),
            None,
            ("turn_right", tr("Turn c&lockwise"), partial(w.turn, 1, ""), ".", "rotate-cw"),
            ("turn_left", tr("Turn a&nticlockwise"), partial(w.turn, -1, ""), ",", "rotate-ccw"),
            (
                "mirror_across",
                tr("&Mirror left to right"),
                partial(w.turn, 0, "across"),
                "M",
                "flip-vertical-2",
            ),
            (
                "mirror_down",
                tr("Mirror top to &bottom"),
                partial(w.turn, 0, "down"),
                "Shift+M",
                "flip-horizontal-2",
            ),
            None,
            ("select_all", tr("Select &all"), edit.select_all, Key.SelectAll, ""),
            (
                "deselect",
                tr("Select n&othing"),
                partial(w.state.select, Region()),
                "Ctrl+Shift+A",
                "",
            ),
            ("find", tr("&Find by name"), w.finder.setFocus, Key.Find, "search"),
        ],
        tr("&Map"): [
            ("properties", tr("&Title, hex size and rules"), w.show_map_properties, "", "settings"),
            (
                "town",
                tr("&Add a town by name"),
                w.town_bar.typed.setFocus,
                "Ctrl+Shift+F",
                "map-pin-plus",
            ),
            (
                "resize",
                tr("&Resize, or switch the hex layout…" if w.state.game.has_grid else "&Resize…"),
                w.dialogs.resize_board,
                "Ctrl+R",
                "scaling",
            ),
            ("look", tr("&Look: theme, legend and frame…"), w.dialogs.choose_look, "", "palette"),
            ("invent", tr("&Invent the rest from this land…"), w.dialogs.invent_the_rest, "", ""),
            ("roll", tr("Roll the &world again…"), w.dialogs.roll_again, "", "dices"),
            ("place", tr("Place a pi&cture…"), w.dialogs.choose_picture_to_place, "", ""),
            ("picture", tr("&Picture to trace…"), w.dialogs.choose_picture, "", "image"),
            *(
                (
                    key,
                    tr(panel.title),
                    partial(w.toggle_game_panel, key),
                    panel.shortcut,
                    panel.icon_name,
                )
                for key, panel in w.game_panels.items()
            ),
        ],
        tr("&Tools"): [
            None,
            ("larger", tr("&Larger brush"), partial(w.toolbox.change_brush_size, 1), "]", ""),
            ("smaller", tr("&Smaller brush"), partial(w.toolbox.change_brush_size, -1), "[", ""),
        ],
        tr("&View"): [
            (
                "zoom_in",
                tr("Zoom &in"),
                partial(canvas.zoom_by, ZOOM_STEP),
                ["Ctrl++", "Ctrl+=", "+"],
                "zoom-in",
            ),
            (
                "zoom_out",
                tr("Zoom &out"),
                partial(canvas.zoom_by, 1 / ZOOM_STEP),
                ["Ctrl+-", "-"],
                "zoom-out",
            ),
            ("fit", tr("&Whole board"), canvas.fit, "Ctrl+0", "maximize"),
            ("true_size", tr("True &size"), canvas.zoom_to_true_size, "Ctrl+1", ""),
            None,
            ("hex_lines", tr("&Hex lines"), w.show_layers, "G", ""),
            None,
            ("next_panel", tr("&Next panel"), partial(visit_next, w, 1), "F6", ""),
            ("last_panel", tr("&Previous panel"), partial(visit_next, w, -1), "Shift+F6", ""),
            ("reset_panels", tr("&Reset the panels"), w.reset_panels, "", ""),
            None,
        ],
    }


def _list_recent(window: "EditorWindow", menu: QMenu) -> None:
    menu.clear()
    for path in settings.recent_files():
        controls.add_action(
            menu, controls.caption(path.name), partial(window.open_wanted.emit, path)
        )
    if menu.isEmpty():
        menu.addAction(window.tr("Nothing yet")).setEnabled(False)


def build_menus(window: "EditorWindow") -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    menus = []
    for title, rows in _table(window).items():
        menus.append(menu := window.menuBar().addMenu(title))
        for row in rows:
            if row is None:
                menu.addSeparator()
            else:
                actions[row[0]] = controls.add_action(menu, *row[1:])
    file_menu, _, _, tools_menu, view_menu = menus
    recent = QMenu(window.tr("Open &recent"), file_menu)
    recent.aboutToShow.connect(partial(_list_recent, window, recent))
    file_menu.insertMenu(actions["save"], recent)
    tools_menu.insertActions(tools_menu.actions()[0], list(window.toolbox.tool_actions.values()))
    view_menu.addActions([dock.toggleViewAction() for dock in window.docks.values()])
    view_menu.addSeparator()
    add_theme_menu(view_menu)
    add_help_menu(window, "editor.md", window.state.game.name)
    actions["hex_lines"].setCheckable(True)
    actions["hex_lines"].setChecked(True)
    actions["hex_lines"].setVisible(window.state.game.has_grid)
    actions["invent"].setVisible(window.state.game.has_grid and can_generate(window.state.game))
    actions["roll"].setVisible(can_generate(window.state.game))
    for number in range(1, 10):
        controls.add_action(
            window,
            str(number),
            partial(window.palette_panel.choose_number, number - 1),
            str(number),
        )

    toolbar = window.addToolBar(window.tr("Main toolbar"))
    toolbar.setObjectName("main")
    toolbar.setMovable(False)
    toolbar.toggleViewAction().setVisible(False)  # Ctrl+F would go with it
    toolbar.setIconSize(QSize(20, 20))
    for name in _TOOLBAR:
        if name:
            toolbar.addAction(actions[name])
        else:
            toolbar.addSeparator()
    for key in window.game_panels:
        toolbar.insertAction(actions["resize"], actions[key])
    spring = QWidget()
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    toolbar.addWidget(spring)
    toolbar.addWidget(window.finder)
    return actions

"""The commands that put the whole map through a dialog: print, export, pack, resize, pictures.

The dialogs are imported on first use, so that the window opens sooner.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from editor.picture_picking import ask_picture, taken_in
from editor.tools.viewing import AlignPicture
from engine.board import tracing
from engine.board.hexes import Point
from engine.board.model import PICTURE_WIDTH, PlacedPicture, rounded
from engine.board.shapes import middle
from engine.components.decks import decks_of
from engine.components.picture_access import allow
from engine.core.names import counted
from engine.editing.references import describe
from engine.editing.regions import Region
from engine.formats.pack_reader import PACK_SUFFIX
from engine.formats.pack_writer import write_pack
from engine.generate.invented.recipe import World, sketch_of
from engine.generate.request import Request, in_place_of, request_of
from engine.render.artwork import Artwork
from engine.render.scene import Scene, with_labels_placed
from widgets import controls
from widgets.tasks import wait_for

if TYPE_CHECKING:
    from editor.window import EditorWindow


class MapDialogs(QObject):
    def __init__(self, window: "EditorWindow") -> None:
        super().__init__(window)
        self._window = window

    def _finished_scene(self) -> Scene:
        window = self._window
        window.finish_typing()
        scene = replace(window.canvas.scene, board=window.document.located)
        return wait_for(
            window,
            self.tr("Placing labels…"),
            lambda _: with_labels_placed(scene),
            can_cancel=False,
        )

    def print_board(self) -> None:
        from editor.printing.window import PrintDialog

        window = self._window
        dialog = PrintDialog(
            window, self._finished_scene(), window.file_commands.suggested_path(".pdf")
        )
        controls.run_dialog(dialog)
        window.state.commit(self.tr("Change how it prints"), dialog.board)

    def design_cards(self, deck: str = "") -> None:
        from editor.printing.designer import CardDesigner

        window = self._window
        window.finish_typing()
        if not decks_of(window.document.board):
            window.status.say(self.tr("Add some cards first, in the Cards panel."))
            return
        designer = CardDesigner(window, window.document.located, deck)
        if controls.run_dialog(designer):
            window.state.commit(self.tr("Design cards"), designer.board)

    def export_picture(self) -> None:
        from editor.dialogs.exporting import ExportDialog

        window = self._window
        dialog = ExportDialog(
            window, self._finished_scene(), window.file_commands.suggested_path(".png")
        )
        if controls.run_dialog(dialog):
            window.status.say(self.tr("Exported {}.").format(dialog.path))
            window.file_commands.tell_of(dialog.written)

    def pack(self) -> None:
        window, title = self._window, self.tr("Pack the map with its pictures")
        window.finish_typing()
        suggested = window.file_commands.suggested_path(PACK_SUFFIX)
        if path := controls.ask_save_path(window, title, suggested, self.tr("Packed maps")):
            with controls.reporting(window):
                write = partial(write_pack, window.document.located, path)
                packed, written = wait_for(window, self.tr("Packing…"), write)
                text = self.tr("Packed the map and {} into {}.")
                window.status.say(text.format(counted(len(packed) - 1, "picture"), path))
                window.file_commands.tell_of(written)

    def choose_look(self) -> None:
        from editor.dialogs.look import LookDialog

        window = self._window
        window.finish_typing()
        dialog = LookDialog(window, window.document.board)
        if controls.run_dialog(dialog):
            window.state.commit(self.tr("Change the look"), dialog.board)

    def resize_board(self) -> None:
        from editor.dialogs.resizing import ResizeDialog

        window = self._window
        window.finish_typing()
        dialog = ResizeDialog(window, window.state.game, window.document.board)
        if controls.run_dialog(dialog) and window.state.commit(
            self.tr("Resize the board"), dialog.board
        ):
            window.state.select(Region())
            window.status.say(dialog.outcome)

    def invent_the_rest(self) -> None:
        window = self._window
        window.finish_typing()
        with controls.reporting(window):
            board = window.document.board
            first = request_of(board) or Request(board.game)
            self._invent(
                replace(first, world=replace(first.world or World(), sketch=sketch_of(board)))
            )

    def roll_again(self) -> None:
        window = self._window
        window.finish_typing()
        with controls.reporting(window):
            if first := request_of(window.document.board):
                self._invent(first)
            else:
                window.status.say(self.tr("This map is not an invented world. New map makes one."))

    def _invent(self, first: Request) -> None:
        from editor.dialogs.invented_world import InventDialog

        window, title = self._window, self._window.document.board.title
        first = replace(first, title="" if title == "Untitled" else title)
        dialog = InventDialog(window, first, replaces=True)
        if controls.run_dialog(dialog) and (scene := dialog.preview.scene):
            window.state.select(Region())
            made = in_place_of(window.document.board, scene.board)
            window.state.commit(self.tr("Invent a world"), made)
            window.canvas.fit()

    def choose_picture(self) -> None:
        window = self._window
        folder = window.file_commands.suggested_path(".png").parent
        if path := ask_picture(window, self.tr("Picture to trace"), folder):
            self.trace(path)

    def choose_picture_to_place(self) -> None:
        window = self._window
        folder = window.file_commands.suggested_path(".png").parent
        if path := ask_picture(window, self.tr("Picture to place"), folder):
            self.place(path)

    def take_dropped(self, path: Path, point: Point) -> None:
        text = self.tr("Is {} art for the board, or a map to trace?").format(path.name)
        box = controls.message_box(self._window, text)
        place = box.addButton(self.tr("&Place it"), QMessageBox.ButtonRole.AcceptRole)
        trace = box.addButton(self.tr("&Trace it"), QMessageBox.ButtonRole.AcceptRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(place)
        controls.run_dialog(box)
        if box.clickedButton() is place:
            self.place(path, point)
        elif box.clickedButton() is trace:
            self.trace(path)

    def place(self, path: Path, point: Point | None = None) -> None:
        """At a size that is easy to take hold of, and within the board."""
        window, state = self._window, self._window.state
        if not state.is_free("pictures"):
            window.status.say(self.tr("The Pictures layer is locked or hidden."))
        elif name := taken_in(window, window.document.located, path):
            view, size = window.canvas.visible_box(), state.board.size
            x, y = point or middle(view[:2], view[2:])
            point = min(max(x, 0), size[0]), min(max(y, 0), size[1])
            width = max(PICTURE_WIDTH.low, round(min(view[2] - view[0], size[0]) / 6))
            picture = PlacedPicture(name, rounded(point), float(width))
            state.commit(
                self.tr("Add {}").format(describe(picture)), state.board.with_items(picture)
            )
            state.tool_wanted.emit(None)
            state.select_item(picture.id)

    def trace(self, path: Path) -> None:
        window = self._window
        with controls.reporting(window):
            text = self.tr("Reading the picture…")
            aspect = wait_for(window, text, lambda _: Artwork(path).aspect)
            allow([path])  # it may have been dropped on the window
            traced = tracing.with_picture(window.document.board, path, aspect)
            window.state.commit(self.tr("Add a picture to trace"), traced)
            window.state.select(Region())
            window.toolbox.pick(window.toolbox.of_kind(AlignPicture))

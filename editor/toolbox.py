"""The toolbar of tools, and which one is in hand."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QToolBar

from editor.state import EditorState
from editor.tools import TOOL_GROUPS
from editor.tools.base import BrushTool, Tool
from editor.tools.pasting import Paste
from editor.tools.selecting import Select
from editor.tools.terrain import Brush, Eyedropper, TerrainTool
from editor.tools.viewing import AlignPicture
from engine.board.model import Map
from widgets import controls


class Toolbox(QToolBar):
    picked = Signal(object)

    def __init__(self, state: EditorState, extra: tuple[type[Tool], ...] = ()) -> None:
        """`extra` are the tools of the map's game."""
        super().__init__(movable=False, iconSize=QSize(20, 20))
        self.setObjectName("tools")
        self.setWindowTitle(self.tr("Tools"))
        self._state = state
        self.tool_actions: dict[Tool, QAction] = {}
        self._group = QActionGroup(self)
        self._group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for kinds in (*TOOL_GROUPS[:-1], extra + TOOL_GROUPS[-1]):
            for tool in (kind(state) for kind in kinds):
                action = controls.add_action(
                    self,
                    self.tr(tool.name),
                    partial(self.pick, tool),
                    tool.shortcut,
                    tool.icon_name,
                )
                action.setCheckable(True)
                action.setStatusTip(self.tr(tool.hint))
                self.tool_actions[tool] = self._group.addAction(action)
            self.addSeparator()
        eyedropper = self.of_kind(Eyedropper)
        assert isinstance(eyedropper, Eyedropper)
        eyedropper.finished.connect(self._back_to_painting)
        self.current: Tool = self.of_kind(Select)
        self._painting = self.of_kind(Brush)
        state.document.changed.connect(self._offer_what_is_usable)
        self._offer_what_is_usable()

    def of_kind(self, kind: type[Tool]) -> Tool:
        return next(tool for tool in self.tool_actions if type(tool) is kind)

    def pick(self, tool: Tool) -> None:
        if isinstance(self.current, Paste):
            self.current.deleteLater()
        self.current = tool
        for other, action in self.tool_actions.items():
            action.setChecked(other is tool)
        if isinstance(tool, TerrainTool) and not isinstance(tool, Eyedropper):
            self._painting = tool
        self.picked.emit(tool)

    def pick_select(self) -> None:
        self.pick(self.of_kind(Select))

    def lend(self, tool: Tool | None) -> None:
        """Take up a panel's tool, or with None put it down."""
        self.pick(tool or self.of_kind(Select))

    def carry(self, piece: Map) -> None:
        paste = Paste(self._state, piece)
        paste.finished.connect(self.pick_select)
        self.pick(paste)

    def change_brush_size(self, step: int) -> None:
        size = (self.current if isinstance(self.current, BrushTool) else BrushTool).sliders[0]
        wanted = getattr(self._state, size.attribute) + step
        setattr(self._state, size.attribute, min(size.high, max(size.low, wanted)))
        self._state.options_changed.emit()

    def _back_to_painting(self) -> None:
        self.pick(self._painting)

    def _offer_what_is_usable(self) -> None:
        for tool, action in self.tool_actions.items():
            action.setEnabled(tool.is_usable())
            action.setVisible(tool.is_usable() or isinstance(tool, AlignPicture))
        if not self.current.is_usable():
            self.pick_select()

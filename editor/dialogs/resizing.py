"""Growing or shrinking the board on any side."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from editor.dialogs.new_map import LAYOUT_NAMES
from engine.board.grid import NO_CELL, SEA
from engine.board.hexes import LAYOUTS
from engine.board.model import Map
from engine.core.errors import BoardwrightError
from engine.core.fields import Field
from engine.core.names import listing
from engine.editing.relayout import with_layout
from engine.editing.resize import Margins, losses, resize
from engine.plugin.game import Game
from widgets import controls, layouts
from widgets.forms import Form
from widgets.help_menu import add_help_key
from widgets.tasks import LatestJob, wait_for

_SIDES = ("top", "bottom", "left", "right")
_TURNED = " It is turned by 30°, and every hex keeps its neighbours."
_REDRAWN = " It is drawn again: coasts and rivers shift, and most costs change."


def _outcome(
    board: Map, margins: Margins, fill: str, layout: str, redraw: bool
) -> tuple[Map | None, str]:
    try:
        resized = resize(board, margins, fill)
        after = with_layout(resized, layout, redraw)
    except BoardwrightError as error:
        return None, str(error)
    cells = f"{after.grid.width} by {after.grid.height} hexes, " if after.grid else ""
    text = f"The board becomes {cells}{after.size[0] / 10:.1f} by {after.size[1] / 10:.1f} cm."
    if after is not resized:
        text += _REDRAWN if redraw else _TURNED
    if lost := losses(board, resized):
        text += f" It loses {listing(lost, 8)}."
    elif after is resized:
        text += " Nothing on it is lost."
    return after, text


class ResizeDialog(QDialog):
    def __init__(self, parent: QWidget, game: Game, board: Map) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Resize the board"))
        self._before, self.board, self._trial_job = board, board, LatestJob(self)
        self.outcome = ""
        add_help_key(self, "editor.md#regions")
        unit = "hexes" if board.grid else "mm"
        fields = [
            Field(side, side.capitalize(), "whole", 0, -10_000, 10_000, unit=unit)
            for side in _SIDES
        ]
        grounds = {letter: t.name for letter, t in game.terrains_of(board).items()} | {
            NO_CELL: "No cell"
        }
        if board.grid:
            fields.append(
                Field("fill", "New cells", "choice", game.bare_ground, choices=tuple(grounds))
            )
            fields.append(Field("layout", "Hexes", "choice", board.grid.layout, choices=LAYOUTS))
            if not game.tiled:
                fields.append(Field("redraw", "Redraw it instead of turning it", "flag", False))
        self.form = Form(fields, {}, labels=grounds | LAYOUT_NAMES, live=True)
        self.form.edited.connect(self._try)
        self.summary = controls.label(wrap=True)
        self.summary.setMinimumSize(360, 96)
        hint = controls.label(
            self.tr("Add on each side. A negative number takes away."), muted=True
        )
        buttons = controls.ok_and_cancel(self, self.tr("Resize"))
        layouts.column(hint, self.form, self.summary, buttons, on=self)
        self._try()

    def _job(self) -> "partial[tuple[Map | None, str]]":
        values = self.form.values()
        margins = Margins(**{side: values[side] for side in _SIDES})
        fill, layout = values.get("fill", SEA), values.get("layout", "")
        return partial(_outcome, self._before, margins, fill, layout, values.get("redraw", False))

    def _try(self) -> None:
        if (grid := self._before.grid) and (redraw := self.form.widgets.get("redraw")):
            redraw.setEnabled(self.form.value("layout") != grid.layout)
        self._trial_job.run(self._job(), lambda outcome: self.summary.setText(outcome[1]))

    def accept(self) -> None:
        job = self._job()
        after, text = wait_for(self, self.tr("Resizing…"), lambda _: job(), can_cancel=False)
        self._trial_job.forget()
        self.summary.setText(text)
        if after:
            self.board, self.outcome = after, text
            super().accept()

"""Putting the board right: any tile or token, in anyone's turn, at no cost."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from companion.answer_line import AnswerLine
from companion.banker import Banker
from companion.games.rails18xx.board.canvas import Canvas
from companion.games.rails18xx.board.game_model import GameDesk
from companion.games.rails18xx.board.site_panel import SitePanel
from companion.games.rails18xx.meters import WIDTH
from companion.menus import Choice, pop_up
from companion.touch_controls import big_button
from engine.board.hexes import Cell
from engine.books.actions import Action
from engine.games.rails18xx.books.state import RailsState
from engine.games.rails18xx.laying import hex_corrections
from engine.games.rails18xx.laying.builder import Lay
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import Tile, supply
from widgets import layouts


class MendingDesk(GameDesk):
    def __init__(self, banker: Banker[RailsState], dialog: QWidget) -> None:
        super().__init__(banker)
        self.setParent(dialog)
        self._dialog = dialog

    @property
    def tiles(self) -> Mapping[str, Tile]:
        return supply(self.board)

    def lays(self, cell: Cell) -> list[Lay]:
        return hex_corrections.suggestions(self.banker.state, cell)

    def caption(self, lay: Lay) -> str:
        return lay.tile.name

    def _laying(self, lay: Lay) -> Action:
        return hex_corrections.CorrectTile(lay.at, lay.tile.name, lay.turns)

    def about(self, lay: Lay) -> str:
        usual = self.tr("Tile {}, at no cost.").format(lay.tile.name)
        return self.banker.session.preview(self._laying(lay)).reason or usual

    def why_none(self, cell: Cell) -> str:
        return self.tr("No tile of this phase goes there. “All” shows the others.")

    def advice(self) -> str:
        return self.tr("Tap the hex that is wrong.")

    def choices(self, cell: Cell) -> list[Choice]:
        enter, choices = self.banker.enter, list[Choice]()
        changes: list[Choice] = [
            (offer.label + self.which_city(cell, city), partial(enter, offer.action))
            for city, offer in hex_corrections.token_changes(self.banker.state, cell)
        ]
        if changes:
            choices.append((self.tr("Tokens…"), partial(self._offer, changes)))
        if position_of(self.board).at(cell).tile:
            choices.append(
                (self.tr("Take off the tile"), partial(enter, hex_corrections.CorrectTile(cell)))
            )
        return choices

    def _offer(self, changes: list[Choice]) -> None:
        pop_up(self._dialog, self._dialog.findChildren(SitePanel)[0].choice_buttons[0], changes)


class MendingDialog(QDialog):
    def __init__(self, parent: QWidget, banker: Banker[RailsState]) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Put the board right"))
        self.desk = MendingDesk(banker, self)
        self.canvas = Canvas(self.desk.board)
        self.site, self.answer = SitePanel(self.desk, self.canvas), AnswerLine(banker)
        self.site.setFixedWidth(WIDTH)
        self.answer.say(
            self.tr("Nothing is paid or paid back here. Correct a payment in the history.")
        )
        self._banker, self._entries = banker, len(banker.session.entries)
        self.undo_button = big_button(self.tr("Undo"), banker.undo, "undo-2")
        self.done_button = big_button(self.tr("Done"), self.accept, "circle-check")
        board = layouts.row(self.site, (self.canvas, 1))
        bottom = layouts.row((self.answer, 1), self.undo_button, self.done_button, spacing=4)
        layouts.column((board, 1), bottom, on=self)
        self.resize(parent.window().size() * 0.95)
        self.canvas.tapped.connect(self._tapped)
        self.desk.changed.connect(self._refresh)
        self._refresh()
        self.canvas.setFocus()

    def _tapped(self, cell: Cell) -> None:
        self.site.choose(cell if self.canvas.grid.is_land(cell) else None)

    def _refresh(self) -> None:
        self.undo_button.setEnabled(len(self._banker.session.entries) > self._entries)
        self.canvas.show_board(self.desk.board)
        self.site.refresh()

"""What the board's widgets ask of a game, or of a free position."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from companion.menus import Choice
from engine.board.hexes import Cell
from engine.board.model import Map
from engine.games.rails18xx.laying.builder import Builder, Lay
from engine.games.rails18xx.laying.layout import side_name
from engine.games.rails18xx.laying.worker import Question
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import Tile


class Desk(QObject):
    changed = Signal()

    @property
    def question(self) -> Question:
        raise NotImplementedError

    @property
    def board(self) -> Map:
        return self.question.board

    @property
    def tiles(self) -> Mapping[str, Tile]:
        raise NotImplementedError

    def lays(self, cell: Cell) -> list[Lay]:
        raise NotImplementedError

    def caption(self, lay: Lay) -> str:
        """Two short lines at most, for under its picture."""
        raise NotImplementedError

    def about(self, lay: Lay) -> str:
        raise NotImplementedError

    def why_none(self, cell: Cell) -> str:
        raise NotImplementedError

    def advice(self) -> str:
        """For when no hex is chosen."""
        raise NotImplementedError

    def lay(self, lay: Lay) -> None:
        raise NotImplementedError

    def choices(self, cell: Cell) -> list[Choice]:
        """What else can be done on a hex, such as placing a token."""
        raise NotImplementedError

    def builder(self) -> Builder | None:
        """The rules that hold just now, if any do."""
        return None

    def may_build(self) -> bool:
        return True

    def money(self, amount: int) -> str:
        return f"{amount:,}"

    def may_search(self) -> bool:
        return True

    def which_city(self, cell: Cell, number: int) -> str:
        """Words that tell a city from the others of its hex, if there are any."""
        track = position_of(self.board).at(cell).track
        if len(track.cities) < 2:
            return ""
        sides = track.sides_of(track.cities[number])
        return f" ({side_name(self.board, sides[0]) if sides else number + 1})"

"""A free position: any tile and any token may go anywhere."""

from collections.abc import Mapping
from functools import partial

from companion.games.rails18xx.board.model import Desk
from companion.menus import Choice
from engine.board.hexes import Cell
from engine.board.model import Map
from engine.games.rails18xx.laying import free
from engine.games.rails18xx.laying.builder import Lay
from engine.games.rails18xx.laying.layout import with_hexes
from engine.games.rails18xx.laying.worker import Question
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import Tile


class FreeDesk(Desk):
    def __init__(self, board: Map, printed: Map) -> None:
        """A hex is restored from `printed` when its tile is taken off."""
        super().__init__()
        self._boards, self._now = [board], 0
        self._printed = printed
        self._asked: tuple[str, tuple[str, ...], str] = "", (), ""

    @property
    def question(self) -> Question:
        return Question(self._boards[self._now], *self._asked)

    def ask(self, company: str, trains: tuple[str, ...], phase: str) -> None:
        if self._asked != (company, trains, phase):
            self._asked = company, trains, phase
            self.changed.emit()

    def can_step(self, step: int) -> bool:
        return 0 <= self._now + step < len(self._boards)

    def step(self, step: int) -> None:
        """Undo is −1 and redo is 1."""
        if self.can_step(step):
            self._now += step
            self.changed.emit()

    def _become(self, board: Map) -> None:
        self._boards[self._now + 1 :] = [board]
        self.step(1)

    @property
    def tiles(self) -> Mapping[str, Tile]:
        return free.all_tiles(self.board)

    def lays(self, cell: Cell) -> list[Lay]:
        return free.suggestions(self.board, cell)

    def caption(self, lay: Lay) -> str:
        return lay.tile.name

    def about(self, lay: Lay) -> str:
        torn = self.tr(" It does not keep what is there.") if lay.moves is None else ""
        return self.tr("Tile {}, {}.").format(lay.tile.name, lay.tile.color) + torn

    def lay(self, lay: Lay) -> None:
        self._become(with_hexes(self.board, {lay.at: free.within_slots(lay.after)}))

    def why_none(self, cell: Cell) -> str:
        return self.tr("No tile follows on this one. “All” shows the others.")

    def advice(self) -> str:
        return self.tr("Put down any tiles and tokens, then name the trains and choose Run.")

    def choices(self, cell: Cell) -> list[Choice]:
        board, company, choices = self.board, self.question.company, list[Choice]()
        held = position_of(board).at(cell)
        for city, (node, tokens) in enumerate(zip(held.track.cities, held.tokens, strict=True)):
            is_full = len(tokens) >= held.track.nodes[node].slots
            which = self.which_city(cell, city)
            if company in tokens or (tokens and is_full):
                name, text = company if company in tokens else tokens[-1], self.tr("Take off {}{}")
            elif company and not is_full:
                name, text = company, self.tr("Token of {}{}")
            else:
                continue
            after = free.with_token_toggled(board, cell, node, name)
            choices.append((text.format(name, which), partial(self._become, after)))
        if held.tile:
            bare = free.without_tile(self._printed, board, cell)
            choices.append((self.tr("Take off the tile"), partial(self._become, bare)))
        return choices

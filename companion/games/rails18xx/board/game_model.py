"""The board of a game: everything goes through the books."""

from collections.abc import Mapping
from functools import partial

from companion.banker import Banker
from companion.games.rails18xx.board.model import Desk
from companion.menus import Choice
from engine.board.hexes import Cell
from engine.books.actions import Action
from engine.core.names import counted
from engine.games.rails18xx.books.state import RailsState, turn_of
from engine.games.rails18xx.laying import in_play
from engine.games.rails18xx.laying.actions import laying, token_offers
from engine.games.rails18xx.laying.builder import Builder, Lay
from engine.games.rails18xx.laying.layout import stations_of, tiles_laid
from engine.games.rails18xx.laying.running import revenue_color
from engine.games.rails18xx.laying.worker import Question
from engine.games.rails18xx.tiles import Tile, supply


class GameDesk(Desk):
    def __init__(self, banker: Banker[RailsState]) -> None:
        super().__init__()
        self.banker = banker
        self._kept: tuple[object, Builder | None] = None, None
        banker.changed.connect(self.changed)

    @property
    def question(self) -> Question:
        state = self.banker.state
        company = state.operating
        name, trains = (company.name, company.trains) if company else ("", ())
        return Question(in_play.board_of(state), name, trains, revenue_color(state))

    @property
    def tiles(self) -> Mapping[str, Tile]:
        return supply(self.board) if self.builder() else {}

    def builder(self) -> Builder | None:
        state, version = self.banker.state, self.banker.session.version
        if self._kept[0] != version:
            company = state.operating
            self._kept = version, in_play.builder_of(state, company.name) if company else None
        return self._kept[1]

    def may_build(self) -> bool:
        builder = self.builder()
        return builder is not None and in_play.may_build(self.banker.state, builder)

    def money(self, amount: int) -> str:
        return self.banker.state.money(amount)

    def may_search(self) -> bool:
        return self.banker.state.rules.best_run

    def lays(self, cell: Cell) -> list[Lay]:
        builder = self.builder()
        return (list(builder.in_turn(cell)) or list(builder.legal(cell))) if builder else []

    def _price(self, lay: Lay, noun: str) -> str:
        builder = self.builder()
        assert builder  # or no tile would be on offer
        points, _, cash = in_play.price_of(self.banker.state, builder, lay)
        return f"{counted(points, noun)} · {self.money(cash)}" if points else self.money(cash)

    def caption(self, lay: Lay) -> str:
        return f"{lay.tile.name}\n{self._price(lay, 'pt')}"

    def _laying(self, lay: Lay) -> Action:
        return laying(lay)

    def about(self, lay: Lay) -> str:
        left = max(0, lay.tile.count - tiles_laid(self.board)[lay.tile.name])
        usual = self.tr("Tile {0}, of which {1} left: {2}.")
        usual = self.tr("Tile {0}: {2}.") if lay.tile.is_endless else usual
        outcome = self.banker.session.preview(self._laying(lay))
        return outcome.reason or usual.format(lay.tile.name, left, self._price(lay, "point"))

    def lay(self, lay: Lay) -> None:
        self.banker.enter(self._laying(lay))

    def why_none(self, cell: Cell) -> str:
        return builder.why_none(cell).reason if (builder := self.builder()) else self.advice()

    def advice(self) -> str:
        state, name = self.banker.state, self.question.company
        if not name:
            return self.tr("Tiles and tokens are placed in a company’s turn.")
        if turn_of(state, name).ran:
            return self.tr("{} has run, so its building is over.").format(name)
        if not stations_of(self.board, name):
            return self.tr("{} has no home yet. Tap a city for its first token.").format(name)
        if not self.may_build():
            return self.tr("{} has laid all that it may. Place a token, or run.").format(name)
        return self.tr("{} can build on the hexes with a dashed outline.").format(name)

    def choices(self, cell: Cell) -> list[Choice]:
        return [
            (
                self.tr("Token{}: {}").format(
                    self.which_city(cell, city), self.money(offer.price or 0)
                ),
                partial(self.banker.enter, offer.action),
            )
            for city, offer in enumerate(token_offers(self.banker.state, cell))
        ]

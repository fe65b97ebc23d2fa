"""The board of a game: everything goes through the books."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.banker import Banker
from companion.games.rails18xx.board.model import Deed, Desk
from engine.board.hexes import Cell
from engine.core.names import counted
from engine.games.rails18xx.books import building
from engine.games.rails18xx.books.state import company_in_turn, turn_of
from engine.games.rails18xx.laying import figures, in_play
from engine.games.rails18xx.laying.builder import Builder, Lay
from engine.games.rails18xx.laying.layout import stations_of, tiles_laid
from engine.games.rails18xx.laying.running import revenue_color
from engine.games.rails18xx.laying.worker import Question
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import Tile, supply


class GameDesk(Desk):
    def __init__(self, banker: Banker) -> None:
        super().__init__()
        self.banker = banker
        self._kept: tuple[object, Builder | None] = None, None
        banker.changed.connect(self.changed)

    @property
    def question(self) -> Question:
        table = self.banker.table
        company = company_in_turn(table)
        name, trains = (company.name, company.trains) if company else ("", ())
        return Question(in_play.board_of(table), name, trains, revenue_color(table))

    @property
    def tiles(self) -> Mapping[str, Tile]:
        return supply(self.board) if self.builder() else {}

    def builder(self) -> Builder | None:
        table, version = self.banker.table, self.banker.session.version
        if self._kept[0] != version:
            company = company_in_turn(table)
            self._kept = version, in_play.builder_of(table, company.name) if company else None
        return self._kept[1]

    def may_build(self) -> bool:
        return in_play.may_build(self.banker.table, self.question.company)

    def money(self, amount: int) -> str:
        return self.banker.table.money(amount)

    def may_search(self) -> bool:
        return bool(figures.BEST_RUN.of(self.banker.table.options))

    def lays(self, cell: Cell) -> list[Lay]:
        return list(builder.legal(cell)) if (builder := self.builder()) else []

    def _price(self, lay: Lay, noun: str) -> str:
        builder = self.builder()
        assert builder  # or no tile would be on offer
        points, _, cash = in_play.price_of(self.banker.table, builder, lay)
        return f"{counted(points, noun)} · {self.money(cash)}" if points else self.money(cash)

    def caption(self, lay: Lay) -> str:
        return f"{lay.tile.name}\n{self._price(lay, 'pt')}"

    def _laying(self, lay: Lay) -> dict[str, Any]:
        return {
            "do": "lay",
            "at": lay.at,
            "tile": lay.tile.name,
            "turns": lay.turns,
            "way": lay.way,
        }

    def about(self, lay: Lay) -> str:
        left = max(0, lay.tile.count - tiles_laid(self.board)[lay.tile.name])
        usual = self.tr("Tile {}, of which {} left: {}.")
        outcome = self.banker.session.preview(self._laying(lay))
        return outcome.reason or usual.format(lay.tile.name, left, self._price(lay, "point"))

    def lay(self, lay: Lay) -> None:
        self.banker.enter(self._laying(lay))

    def why_none(self, cell: Cell) -> str:
        return builder.why_none(cell).reason if (builder := self.builder()) else self.advice()

    def advice(self) -> str:
        table, name = self.banker.table, self.question.company
        if not name:
            return self.tr("Tiles and tokens are placed in a company’s turn.")
        if turn_of(table, name).ran:
            return self.tr("{} has run, so its building is over.").format(name)
        if not stations_of(self.board, name):
            return self.tr("{} has no home yet. Tap a city for its first token.").format(name)
        if not self.may_build():
            return self.tr("{} has laid all that it may. Place a token, or run.").format(name)
        return self.tr("{} can build on the hexes with a dashed outline.").format(name)

    def deeds(self, cell: Cell) -> list[Deed]:
        """A token that breaks a rule is offered too, so that the table learns which."""
        name, held = self.question.company, position_of(self.board).at(cell)
        if not name or any(name in tokens for tokens in held.tokens):
            return []
        prices = building.token_prices(self.banker.table, name)
        price = prices[0] if prices and stations_of(self.board, name) else 0
        return [
            (
                self.tr("Token{}: {}").format(self.which_city(cell, city), self.money(price)),
                partial(self.banker.enter, {"do": "token", "at": cell, "city": city}),
            )
            for city in range(len(held.tokens))
        ]

"""Laying a tile, placing a token and running trains, as entries of the books."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from engine.board.hexes import Cell
from engine.board.model import Map
from engine.board.shapes import Shape
from engine.books.actions import (
    Action,
    Decision,
    Offer,
    Refusal,
    refuse_if,
)
from engine.books.draft import Draft
from engine.books.ledger import BANK
from engine.books.ruleset import Holdings, RuleSet
from engine.core.declared import Ask
from engine.games.rails18xx.books import building, turns
from engine.games.rails18xx.books.actions import (
    CompanyAction,
)
from engine.games.rails18xx.books.state import (
    RailsState,
    known_name,
    out_of_turn,
    turn_of,
)
from engine.games.rails18xx.laying import in_play as positions
from engine.games.rails18xx.laying import running
from engine.games.rails18xx.laying.builder import Lay, lay_of
from engine.games.rails18xx.laying.distance import token_distance
from engine.games.rails18xx.laying.events import TileLaid, TokenPlaced, stored
from engine.games.rails18xx.laying.hex_corrections import At, City, CorrectTile, CorrectToken, Turns
from engine.games.rails18xx.laying.layout import (
    city_in,
    hex_name,
    land,
    stations_of,
    tokens_at,
    with_tokens,
)
from engine.games.rails18xx.position import position_of
from engine.games.rails18xx.tiles import supply


def _too_late(state: RailsState, company: str) -> list[Refusal]:
    reason = f"{company} has run in this turn. Building comes before the run."
    return out_of_turn(state, company) + refuse_if(turn_of(state, company).ran, "order", reason)


@dataclass(frozen=True)
class LayTile(CompanyAction, do="lay", label="Lay a tile"):
    at: At
    tile: Annotated[str, Ask("Tile")]
    turns: Turns = 0
    way: Annotated[int, Ask("Where a token with no track goes", high=100)] = 0

    def rule(self, state: RailsState) -> Decision:
        builder = positions.builder_of(state, company := self.of(state).name)
        cell = land(board := builder.board, self.at)
        tile = supply(board)[known_name("tile", self.tile, supply(board))]
        lay = lay_of(board, cell, tile, self.turns, self.way)
        draft, price = Draft(state), positions.price_of(state, builder, lay)
        refusals = [*builder.against(lay), *_too_late(state, company)]
        has_laid = state.built.tile_turn == turn_of(state, company).began
        is_extra = builder.is_extra(cell, tile)
        if has_laid and not is_extra and not positions.builds_with_points(state, company):
            refusals.append(Refusal("one-tile", f"{company} has laid its one tile of this turn."))
        draft.add(TileLaid(company, list(cell), hex_name(board, cell), stored(lay.after), is_extra))
        charges = (building.spend_points, price.points), (building.pay_terrain, price.terrain_cash)
        for charge, amount in charges:
            if amount:
                paid = charge(draft.state, company, amount)
                draft.add(*paid.events)
                refusals += paid.refusals
        return Decision(draft.events, list(dict.fromkeys(refusals)))


def _token_price(state: RailsState, board: Map, company: str, cell: Cell) -> int | None:
    """None where it is simply the price on the charter."""
    charter, left = state.rules.charters.get(company), building.token_prices(state, company)
    if not charter or not left or charter.token_price_per == "token":
        return None
    return left[0] * token_distance(board, company, cell, charter.token_price_per)


@dataclass(frozen=True)
class PlaceToken(CompanyAction, do="token", label="Place a token"):
    at: At
    city: City = 0

    def rule(self, state: RailsState) -> Decision:
        builder = positions.builder_of(state, company := self.of(state).name)
        cell = land(board := builder.board, self.at)
        held, name = position_of(board).at(cell), hex_name(board, cell)
        node, is_home = city_in(board, cell, self.city), not stations_of(board, company)
        after = with_tokens(held, node, (*tokens_at(held, node), company))
        refusals = [*builder.against_token(cell, node), *_too_late(state, company)]
        has_placed = state.built.token_turn == turn_of(state, company).began
        if has_placed and state.rules.one_token_a_turn:
            refusals.append(
                Refusal("one-token", f"{company} has placed its one token of this turn.")
            )
        price = None if is_home else _token_price(state, board, company, cell)
        paid = Decision([]) if is_home else building.buy_token(state, company, price)
        return Decision(
            [TokenPlaced(company, list(cell), name, stored(after), is_home), *paid.events],
            list(dict.fromkeys([*refusals, *paid.refusals])),
        )


def _seeing_routes(state: RailsState, ending: Decision) -> Decision:
    """With the board in view, nobody need say that a company has no route."""
    rest = [refusal for refusal in ending.refusals if refusal.rule != "must-own-train"]
    if len(rest) == len(ending.refusals) or state.replay or not state.uses_board:
        return ending
    name = state.company_turn.company
    reason = f"{name} has a route, so it must buy a train."
    return Decision(
        ending.events, refuse_if(running.has_route(state, name), "must-own-train", reason) + rest
    )


class EndTurn(turns.EndTurn):
    def rule(self, state: RailsState) -> Decision:
        return _seeing_routes(state, super().rule(state))


class NextRound(turns.NextRound):
    def rule(self, state: RailsState) -> Decision:
        return _seeing_routes(state, super().rule(state))


def laying(lay: Lay) -> LayTile:
    return LayTile(lay.at, lay.tile.name, lay.turns, lay.way)


def token_offers(state: RailsState, cell: Cell) -> Iterator[Offer]:
    """One for each city. A token that breaks a rule is offered too, so the table learns which."""
    board, name = positions.board_of(state), state.company_turn.company
    held = position_of(board).at(cell)
    if name and not any(name in tokens for tokens in held.tokens):
        prices = building.token_prices(state, name)
        price = prices[0] if prices and stations_of(board, name) else 0
        for city in range(len(held.tokens)):
            yield Offer(f"Token in {hex_name(board, cell)}", PlaceToken(cell, city), price)


def _board_offers(state: RailsState, player: str) -> Iterator[Offer]:
    company = state.operating
    if not state.uses_board or not company or company.president != player:
        return
    builder = positions.builder_of(state, company.name)
    for cell in builder.sites() if positions.may_build(state, builder) else ():
        for lay in builder.in_turn(cell):
            label = f"Lay tile {lay.tile.name} on {hex_name(builder.board, cell)}"
            yield Offer(label, laying(lay), positions.price_of(state, builder, lay).total)
    for cell in sorted(builder.near):
        yield from token_offers(state, cell)
    if state.rules.best_run and company.trains and not state.company_turn.ran:
        yield Offer("Pay out the best run", running.RunTrains())
        yield Offer("Withhold the best run", running.RunTrains(how="withhold"))


def _holdings(books: RuleSet[RailsState], state: RailsState, account: str) -> Holdings:
    own = books.correcting.holdings(state, account)
    if account != BANK or not state.uses_board:
        return own
    return Holdings(own.things, {**own.facts, **positions.pieces_by_hex(state)})


def _picture(state: RailsState) -> tuple[Map, list[Shape]] | None:
    return (positions.board_of(state), []) if state.uses_board else None


def with_board(books: RuleSet[RailsState]) -> RuleSet[RailsState]:
    own = LayTile, PlaceToken, running.RunTrains, CorrectTile, CorrectToken
    actions: tuple[type[Action], ...] = (
        *books.actions,
        *own,
        EndTurn,
        NextRound,
        running.CheckedRevenue,
    )
    return replace(
        books,
        actions=tuple({action.do: action for action in actions}.values()),
        board_offers=_board_offers,
        reports=replace(books.reports, on_the_board=positions.on_the_board, picture=_picture),
        correcting=replace(books.correcting, holdings=partial(_holdings, books)),
    )

"""Laying a tile, placing a token and running trains, as entries of the books."""

from dataclasses import replace
from functools import partial

from engine.board.hexes import Cell
from engine.books.draft import Draft
from engine.books.ledger import BANK
from engine.books.ruleset import Action, Decision, Holdings, Refusal, RuleSet
from engine.books.state import Table
from engine.core.fields import Field, Values
from engine.games.rails18xx.books import COMPANY, building, in_play, revenue
from engine.games.rails18xx.books.state import (
    company_named,
    known_name,
    out_of_turn,
    state_of,
    turn_of,
)
from engine.games.rails18xx.laying import figures, hex_corrections, running
from engine.games.rails18xx.laying import in_play as positions
from engine.games.rails18xx.laying.builder import Builder, lay_of
from engine.games.rails18xx.laying.events import TileLaid, TokenPlaced, built, stored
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

_AT = Field("at", "Hex", "cell")
_TURNS = Field("turns", "Sixths of a turn, clockwise", "whole", 0, high=5)
_CITY = Field("city", "City", "whole", 0, high=100)


def _site(table: Table, action: Values) -> tuple[Builder, Cell]:
    builder = positions.builder_of(table, company_named(table, action["company"]).name)
    return builder, land(builder.board, action["at"])


def _too_late(table: Table, company: str) -> list[Refusal]:
    reason = f"{company} has run in this turn. Building comes before the run."
    return out_of_turn(table, company) + [Refusal("order", reason)] * turn_of(table, company).ran


def _lay(table: Table, action: Values) -> Decision:
    builder, cell = _site(table, action)
    board, company = builder.board, builder.company
    tile = supply(board)[known_name("tile", action["tile"], supply(board))]
    lay = lay_of(board, cell, tile, action["turns"], action["way"])
    draft, price = Draft(table), positions.price_of(table, builder, lay)
    refusals = [*builder.against(lay), *_too_late(table, company)]
    has_laid = built(table).tile_turn == turn_of(table, company).began
    if has_laid and not positions.builds_with_points(table, company):
        refusals.append(Refusal("one-tile", f"{company} has laid its one tile of this turn."))
    draft.add(TileLaid(company, list(cell), hex_name(board, cell), stored(lay.after)))
    charges = (building.spend_points, price.points), (building.pay_terrain, price.terrain_cash)
    for charge, amount in charges:
        if amount:
            paid = charge(draft.table, company, amount)
            draft.add(*paid.events)
            refusals += paid.refusals
    return Decision(draft.events, list(dict.fromkeys(refusals)))


def _token(table: Table, action: Values) -> Decision:
    builder, cell = _site(table, action)
    board, company = builder.board, builder.company
    held, name = position_of(board).at(cell), hex_name(board, cell)
    node, is_home = city_in(board, cell, action["city"]), not stations_of(board, company)
    after = with_tokens(held, node, (*tokens_at(held, node), company))
    refusals = [*builder.against_token(cell, node), *_too_late(table, company)]
    has_placed = built(table).token_turn == turn_of(table, company).began
    if has_placed and figures.ONE_TOKEN.of(table.options):
        refusals.append(Refusal("one-token", f"{company} has placed its one token of this turn."))
    paid = Decision([]) if is_home else building.buy_token(table, company)
    return Decision(
        [TokenPlaced(company, list(cell), name, stored(after), is_home), *paid.events],
        list(dict.fromkeys([*refusals, *paid.refusals])),
    )


ACTIONS = (
    in_play(
        "lay",
        "Lay a tile",
        _lay,
        COMPANY,
        _AT,
        Field("tile", "Tile", "text"),
        _TURNS,
        Field("way", "Where a token with no track goes", "whole", 0, high=100),
    ),
    in_play("token", "Place a token", _token, COMPANY, _AT, _CITY),
    in_play(
        "run",
        "Run trains",
        running.run,
        COMPANY,
        running.ROUTES,
        Field("how", "What to do with it", "choice", "pay", choices=revenue.WAYS),
        running.SECONDS,
        running.AMOUNT,
        asks="how",
        figure="amount",
        is_slow=positions.is_followed,
    ),
    Action(
        "correct_tile",
        "Put a tile right",
        (_AT, Field("tile", "Tile", "text", ""), _TURNS),
        hex_corrections.correct_tile,
        button=False,
        any_time=True,
    ),
    Action(
        "correct_token",
        "Put a token right",
        (
            Field("company", "Company", "text", refers="companies"),
            _AT,
            _CITY,
            Field("remove", "Take it off", "flag", False),
        ),
        hex_corrections.correct_token,
        button=False,
        any_time=True,
    ),
)


def _seeing_routes(ending: Action) -> Action:
    """With the board in view, nobody need say that a company has no route."""

    def decide(table: Table, action: Values) -> Decision:
        assert ending.decide
        decision = ending.decide(table, action)
        rest = [refusal for refusal in decision.refusals if refusal.rule != "must-own-train"]
        if len(rest) == len(decision.refusals) or table.replay or not positions.is_followed(table):
            return decision
        name = state_of(table).turn.company
        if not running.has_route(table, name):
            return Decision(decision.events, rest)
        reason = f"{name} has a route, so it must buy a train."
        return Decision(decision.events, [Refusal("must-own-train", reason), *rest])

    return replace(ending, decide=decide)


def _held_to_the_best_run(typed: Action) -> Action:
    def decide(table: Table, action: Values) -> Decision:
        assert typed.decide
        company = company_named(table, action["company"])
        decision = typed.decide(table, action)
        return decision.also(running.above_the_best(table, company, action["amount"]))

    return replace(typed, decide=decide, is_slow=positions.is_followed)


def _holdings(books: RuleSet, table: Table, account: str) -> Holdings:
    own = books.holdings(table, account)
    if account != BANK or not positions.is_followed(table):
        return own
    return Holdings(own.things, {**own.facts, **positions.pieces_by_hex(table)})


def with_board(books: RuleSet) -> RuleSet:
    seeing = {
        "end_turn": _seeing_routes,
        "next_round": _seeing_routes,
        "revenue": _held_to_the_best_run,
    }
    own = (seeing[a.name](a) if a.name in seeing else a for a in books.actions)
    return replace(
        books,
        options=(*books.options, *figures.OPTIONS),
        board_switches=(*books.board_switches, *figures.SWITCHES),
        needs={**books.needs, figures.BEST_RUN.key: figures.BOARD.key},
        actions=(*own, *ACTIONS),
        holdings=partial(_holdings, books),
        on_the_board=positions.on_the_board,
        picture=lambda table: (
            (positions.board_of(table), []) if positions.is_followed(table) else None
        ),
    )

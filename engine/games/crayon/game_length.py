"""A cash to win that suits a board. A small one pays little, so the usual figure takes hours."""

from engine.board.model import Map
from engine.games.crayon.books.options import WIN_CASH
from engine.games.crayon.cards import DEMANDS
from engine.games.crayon.payoffs import demand_cards

_PAYOFFS_TO_WIN, _ROUNDED_TO, _LEAST = 12, 25, 100


def suited_win_cash(board: Map) -> int:
    """Never more than the usual figure, which full-size boards keep."""
    pays = [demand["pay"] for card in demand_cards(board) for demand in DEMANDS.of(card.fields)]
    usual: int = WIN_CASH.default
    if not pays:
        return usual
    steps: int = round(_PAYOFFS_TO_WIN * sum(pays) / len(pays) / _ROUNDED_TO)
    return min(usual, max(_LEAST, steps * _ROUNDED_TO))


def with_suited_win_cash(board: Map) -> Map:
    rules, cash = board.table("rules"), suited_win_cash(board)
    if cash == WIN_CASH.of(rules):
        return board
    return board.with_table("rules", {**rules, WIN_CASH.key: cash})

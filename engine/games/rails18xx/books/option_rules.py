"""The options, with what follows from them and what is wrong with them."""

from engine.books.options import Options
from engine.core.fields import Values
from engine.games.rails18xx.books.faults import faults, unknown_names
from engine.games.rails18xx.books.options import Rules
from engine.games.rails18xx.title import by_players


def opening_cash(options: Values, players: int) -> int:
    usual = by_players(options["cash_by_players"], players, options["shared_cash"] // players)
    return int(options["start_cash"] or usual)


OPTIONS = Options(
    Rules,
    faults=faults,
    unknown_names=unknown_names,
    needs={"best_run": "board"},
    opening_cash=opening_cash,
)

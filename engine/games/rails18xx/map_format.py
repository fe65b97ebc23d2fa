"""Which format a map is saved in. A release that reads only 1 would ignore what 2 adds."""

from engine.board.model import Map
from engine.core.declared import fields_of
from engine.core.fields import Values
from engine.games.rails18xx import lists
from engine.games.rails18xx.books.options import Rules

_RULES_OF_1 = """currency bank cash_by_players shared_cash start_cash float_percent capital
    hold_percent pool_percent certificate_limits first_round_sales half_pay half_pay_moves pool_pays
    offering_pays cheap_point dear_point market loan_track companies classes trains phases privates
    tile_points one_tile_a_turn terrain_in_cash upgrade_without_new_track one_token_a_turn turns
    board best_run"""
_RECORDS_OF_1 = (
    (lists.COMPANIES, "name title class color home city tokens"),
    (lists.TRAINS, "name stops skip multiplier price count rusts_on available_on"),
    (lists.PHASES, "name train color train_limit rounds"),
    (lists.PRIVATES, "name price income closes_on text"),
    (lists.BONUSES, "name pays countries needs"),
    (lists.TILES, "name color count track"),
    (lists.KINDS, ""),
    (lists.POWERS, ""),
)
_MARKS_OF_2 = "cmzvx|_"


def _has_more_than_1(detail: Values) -> bool:
    return bool(detail.get("bare")) or "toll:" in detail.get("track", "")


def format_of(board: Map) -> int:
    if any(_has_more_than_1(detail.fields) for detail in board.hexes):
        return 2
    rules = board.table("rules")
    tables = [(fields_of(Rules), _RULES_OF_1, rules)]
    for kind, keys in _RECORDS_OF_1:
        records = [
            *(record.fields for record in board.listed(kind.name)),
            *rules.get(kind.name, ()),
        ]
        tables += [(kind.fields, keys, record) for record in records]
    for declared, keys, given in tables:
        added = (field for field in declared if field.key not in keys.split())
        if any(given.get(field.key, field.default) not in (field.default, []) for field in added):
            return 2
    return 2 if set("".join(rules.get("market", ()))) & set(_MARKS_OF_2) else 1

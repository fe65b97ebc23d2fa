"""Which picture stands for a load."""

from engine.board import goods
from engine.board.goods import Bundled
from engine.board.model import Map
from engine.core.names import find, fold
from engine.plugin.registry import game_named


def of_goods(board: Map | None, name: str) -> Bundled | None:
    """The maker's choice, else the game's, else the one that its name finds."""
    if board is None:
        return goods.find_usual(name)
    chosen = board.table("symbols")
    if chosen and (key := find(name, chosen)):
        return goods.find_chosen(chosen[key])
    for catalog in game_named(board.game).catalogs:
        if usual := catalog.symbols.get(fold(name)):
            return goods.find_chosen(usual)
    return goods.find_usual(name)


def with_choice(board: Map, name: str, choice: str | None) -> Map:
    """None leaves it to the name again."""
    old = board.table("symbols")
    key = find(name, old) or name
    table = {**old, key: choice} if choice is not None else {k: old[k] for k in old if k != key}
    return board.with_table("symbols", table)

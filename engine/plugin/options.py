"""The options that hold for a game on a map."""

from collections.abc import Mapping
from typing import Any

from engine.board.model import Map
from engine.core import fields, names
from engine.core.errors import BoardwrightError
from engine.plugin.game import Game


def resolve_options(game: Game, board: Map | None, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Every option: as chosen, else as the map has it, else the game's own."""
    keys = [rule.key for rule in game.rules]
    try:
        given = fields.read_values(game.rules, chosen)
    except fields.FieldError as error:
        raise BoardwrightError(f"The option {error}") from None
    always_on = {"turns"} if given.get("turns") is True else set()
    for key in given.keys() - keys - always_on:
        raise BoardwrightError(f'{game.title} has no option "{key}". {names.hint(key, keys)}')
    values = {**game.options.from_map(board), **board.table("rules")} if board else {}
    for kind in game.lists:
        if board and (records := board.listed(kind.name)):
            values[kind.name] = [dict(record.fields) for record in records]
    values |= given
    usual = {rule.key: rule.default for rule in game.rules}
    resolved = {key: values.get(key, default) for key, default in usual.items()}
    for fault in game.options.faults(resolved):
        raise BoardwrightError(fault)
    implied = game.options.implied(resolved)
    return resolved | {key: value for key, value in implied.items() if resolved[key] == usual[key]}

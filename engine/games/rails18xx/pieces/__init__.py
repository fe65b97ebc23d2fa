"""All that an 18xx game needs on the table beside its board."""

from engine.board.model import Map
from engine.components import common_pieces
from engine.games.rails18xx.lists import REMINDERS
from engine.games.rails18xx.pieces import certificates, charts, track_pieces
from engine.games.rails18xx.pieces.reminders import reminders
from engine.plugin.options import resolve_options
from engine.plugin.pieces import PieceSet
from engine.plugin.registry import game_named

_NOTES = {1: 24, 5: 24, 10: 24, 20: 24, 50: 24, 100: 24}
_LARGEST_NOTE, _MOST_NOTES = 500, 96


def _money(board: Map, bank: int) -> PieceSet:
    rest = bank - sum(value * count for value, count in _NOTES.items())
    large = min(_MOST_NOTES, max(0, -(-rest // _LARGEST_NOTE)))
    return common_pieces.money(board, {**_NOTES, _LARGEST_NOTE: large}, "locomotive")


def pieces(board: Map) -> list[PieceSet]:
    rules = resolve_options(game_named(board.game), board, {})
    sets = [track_pieces.tiles(board), track_pieces.tokens(board, rules)]
    if rules["companies"]:
        sets += [certificates.charters(board, rules), certificates.certificates(board, rules)]
    sets += [certificates.trains(board, rules), charts.market(board, rules)]
    if rules["companies"]:
        sets += [charts.loan_track(board, rules), _money(board, rules["bank"])]
    if board.listed(REMINDERS.name):
        sets.append(reminders(board))
    return [*sets, track_pieces.manifest(board)]

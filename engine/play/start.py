"""Starting a game."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from engine.board.model import Map
from engine.books import referee
from engine.books.chance import decks_on
from engine.books.draft import Draft
from engine.books.entries import Entry
from engine.books.events import DeckLaid, Event, TurnBegan
from engine.core.errors import BoardwrightError
from engine.formats.boxes import Box, error_in
from engine.formats.map_writer import map_text
from engine.play import journal
from engine.play.session import Session, now
from engine.plugin.game import Game
from engine.plugin.options import resolve_options
from engine.plugin.registry import game_named


def check_box(box: Box, game: Game, board: Map | None) -> None:
    """Only now can it be judged: its names may be those of the map's lists."""
    if box.game != game.name:
        raise BoardwrightError(
            f'The box "{box.name}" is for {box.game}, not {game.name}. Choose another.'
        )
    try:
        for fault in game.options.unknown_names(resolve_options(game, board, box.rules)):
            raise BoardwrightError(fault)
    except BoardwrightError as error:
        key = re.split("[,:]", str(error))[0]
        raise (error_in(box.path, key, str(error)) if box.path else error) from None


def new_game(
    path: str | os.PathLike[str],
    players: Sequence[str],
    *,
    board: Map | None = None,
    rules: str | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    cash: Mapping[str, int] | None = None,
    colors: Mapping[str, str] | None = None,
    title: str = "",
) -> Session:
    """Start a game on `board`, or with the books alone of the game named by `rules`.

    Players sit and start in the order given, and turns are followed. With a board, the game's other
    switches are on as well. `options` may say otherwise.
    `cash` and `colors` are by player. The `title` is usually the map's or the game's.
    An existing file is never overwritten.
    """
    if (board is None) == (rules is None):
        raise BoardwrightError("Give either a map, or the name of a rule set for books only.")
    if not players or isinstance(players, str):
        raise BoardwrightError("Give a list of players, with at least one name.")
    game = game_named(board.game if board else rules or "")
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    opening = set_up(game, board, players, seed, options, cash, colors)
    write_opening(Path(path), game, board, opening, title)
    return Session(path)


class Opening(NamedTuple):
    seed: int
    options: dict[str, Any]
    events: list[Event]


def set_up(
    game: Game,
    board: Map | None,
    players: Sequence[str],
    seed: int,
    options: Mapping[str, Any] | None = None,
    cash: Mapping[str, int] | None = None,
    colors: Mapping[str, str] | None = None,
) -> Opening:
    """The first entry of a game, not yet written anywhere."""
    switches = [s.key for s in game.books.all_switches if s.key != "dice"] if board else []
    switched_on = {key: True for key in switches if not board or key not in board.table("rules")}
    resolved = resolve_options(game, board, {**switched_on, "turns": True, **(options or {})})
    read_board = (lambda: board) if board else None
    state, judge = game.books.new_state(seed, resolved, read_board), referee.Referee(game.books)
    events: list[Event] = []
    for name in players:
        usual = game.options.opening_cash(resolved, len(players))
        action: dict[str, Any] = {"do": "join", "player": name, "cash": usual}
        action |= {
            key: by[name] for key, by in (("cash", cash), ("color", colors)) if by and name in by
        }
        joining = judge.decide(state, judge.read(state, action)).events
        referee.apply(state, 0, joining)
        events += joining
    events.append(TurnBegan(state.turn_order(1)[0], 1))
    if board:
        events += [DeckLaid(deck, list(cards)) for deck, cards in decks_on(board).items()]
    draft = Draft(replace(game.books.new_state(seed, resolved, read_board), entry=-1))
    draft.add(*events)
    game.books.set_up(draft)
    return Opening(seed, resolved, draft.events)


def write_opening(
    path: Path,
    game: Game,
    board: Map | None,
    opening: Opening,
    title: str = "",
    to_redo: Sequence[Entry] = (),
) -> None:
    text = None
    if board:
        background = board.underlay if board.underlay and board.underlay.prints else None
        text = map_text(replace(board, underlay=background), path.absolute().parent)
    setup = {
        "game": game.name,
        "title": title or (board.title if board else game.title),
        "seed": opening.seed,
        "options": opening.options,
    }
    journal.create(path, setup, text, [Entry(0, now(), opening.events), *to_redo])

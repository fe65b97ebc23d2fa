"""What a map asks to be drawn with, and would not get."""

from collections import defaultdict
from collections.abc import Iterator

from engine.board import goods
from engine.board.geometry import Geometry
from engine.board.model import LABEL_LOOK, Map
from engine.board.problems import Problem
from engine.components import symbols
from engine.core import fields, names
from engine.editing.references import describe
from engine.plugin.game import Game


def unknown_symbols(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    for key, subject in symbols.subjects(board).items():
        choice, shown = board.table("symbols")[key], names.shorten(key)
        if subject is None:
            known = [*symbols.load_names(board), *(place.name for place in board.places)]
            known += [terrain.name for terrain in game.terrains_of(board).values()]
            message = f'[symbols] names "{shown}", which is no load, place or terrain of this map.'
            yield Problem("symbol-unused", "warning", f"{message} {names.hint(key, known)}")
        elif choice and not symbols.names_a_file(choice) and not goods.find_chosen(choice):
            near = names.nearest(choice, [*goods.names(), *goods.symbol_files()])
            advice = f'Did you mean "{near}"?' if near else "Name another, or a .png or .svg file."
            message = f'There is no picture called "{names.shorten(choice)}" for {shown}. {advice}'
            yield Problem("symbol-unknown", "warning", message)


def loads_alike(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    """Only where their names found the picture: a maker who chooses one twice means it."""
    sharing = defaultdict(list)
    for name in symbols.load_names(board):
        is_chosen = symbols.choice_for(board, symbols.Subject("load", name)) is not None
        if not is_chosen and (picture := symbols.of_goods(board, name)):
            sharing[picture].append(name)
    for loads in sharing.values():
        if len(loads) > 1:
            message = f"{names.listing(loads)} have the same picture. Choose another for one."
            yield Problem("symbol-shared", "warning", message)


def label_looks(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    """The reader leaves a value that it cannot use among the keys that it does not know."""
    for label in board.labels:
        for field in (field for field in LABEL_LOOK if field.key in label.fields):
            try:
                fields.read_value(field, label.fields[field.key])
            except fields.FieldError as error:
                message = f"In {describe(label)}, {error}"
                yield Problem("label-look", "warning", message, spot=label.xy, item_id=label.id)


ART_CHECKS = (unknown_symbols, loads_alike, label_looks)

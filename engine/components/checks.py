"""The check of a whole map: its board, its pictures, and whatever `print` would refuse."""

from collections.abc import Iterator
from dataclasses import replace

from engine.board.geometry import Geometry
from engine.board.model import Map
from engine.board.problems import Fix, Problem
from engine.components import decks, templates
from engine.components.art_checks import ART_CHECKS
from engine.components.imposition import impose
from engine.components.pages import plan_pages
from engine.components.picture_paths import blocked_pictures, left_out, pictures_of
from engine.components.settings import settings_of
from engine.core import names
from engine.core.errors import BoardwrightError
from engine.core.progress import Progress, no_progress
from engine.editing.checks import COMMON_CHECKS
from engine.plugin.game import Game
from engine.plugin.registry import game_named

_MOST_LISTED = 100


def pictures(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    for picture in pictures_of(board):
        role, item_id = names.sentence(picture.role), picture.item.id if picture.item else None
        if picture.file is None and picture.is_underlay:
            message = f"{role}, {picture.name}, is missing. Put it back or remove it."
            fix = Fix("Remove the picture", lambda board: replace(board, underlay=None))
            yield Problem("picture-missing", "warning", message, fix=fix)
        elif picture.file is None:
            name = names.shorten(picture.name)
            message = f'{role}, "{name}", is missing. Name it from the map\'s folder.'
            yield Problem("picture-missing", "warning", message, item_id=item_id)
    for path, picture in blocked_pictures(board).items():
        message = f"{names.sentence(picture.role)} {left_out(path)}."
        item_id = picture.item.id if picture.item else None
        yield Problem("picture-outside", "warning", message, item_id=item_id)


def pieces(board: Map, with_game_pieces: bool) -> Iterator[Problem]:
    """From the decks' counts and sizes, since filling in every card would be slow."""
    settings, total, refusals = settings_of(board, {}), 0, list[tuple[str, int | None]]()
    sizes = []
    for deck, cards in decks.decks_of(board).items():
        copies = 0
        for card in cards:
            try:
                copies += decks.copies_of(card)
            except BoardwrightError as error:
                refusals.append((str(error), card.id))
        template = decks.sized_template(board, deck, settings.card_size)
        cut = templates.cut_of(template, templates.is_flat(board))
        if copies:
            sizes.append((cut, True, decks.set_label(board, deck, cut)))
        total += copies
    try:
        for made in decks.game_sets(board, settings.card_size) if with_game_pieces else ():
            total += made.count
            if made.count:
                sizes.append((made.cut, any(piece.back for piece in made.pieces), made.label))
        decks.refuse_too_many(total)
    except BoardwrightError as error:
        refusals.append((str(error), None))
    for cut, has_backs, label in sizes:
        try:
            impose(cut, settings, has_backs, label)
        except BoardwrightError as error:
            refusals.append((str(error), None))
    for message, item_id in refusals[:_MOST_LISTED]:
        yield Problem("unprintable", "error", message, item_id=item_id)


def paper(board: Map, game: Game, geometry: Geometry) -> Iterator[Problem]:
    """A warning, since such a board can still be played on the screen."""
    settings = settings_of(board, {})
    scale = settings.hex_mm / board.grid.size_mm if settings.hex_mm and board.grid else 1
    sheet = (0, 0, board.size[0] * scale, board.size[1] * scale)
    try:
        plan_pages(sheet, settings.paper, settings.join, lambda box: False)
    except BoardwrightError as error:
        yield Problem("board-too-large", "warning", str(error))


def check_map(board: Map, progress: Progress = no_progress) -> list[Problem]:
    """All problems of a map, errors first."""
    game, geometry = game_named(board.game), Geometry(board)
    checks = (*COMMON_CHECKS, pictures, *ART_CHECKS, paper)
    total = len(checks) + len(game.checks) + 1
    common: list[Problem] = []
    own: list[Problem] = []
    for done, check in enumerate(checks):
        progress(done, total)
        common += check(board, game, geometry)
    for done, own_check in enumerate(game.checks, len(checks)):
        progress(done, total)
        own += own_check(board)
    progress(total - 1, total)
    # An error in the game's tables would stop its pieces too, and so be told twice.
    is_sound = not any(problem.severity == "error" for problem in own)
    problems = [*common, *own, *pieces(board, with_game_pieces=is_sound)]
    return sorted(problems, key=lambda problem: problem.severity)

"""One sheet from which a table is set up again next week."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPainter

from engine.board.hexes import Point
from engine.board.shapes import Circle, Line, Pen, Shape, moved
from engine.books.events import Noted
from engine.books.state import DISCARDS, PLAYER_COLORS, TABLE, GameState
from engine.components.imposition import PAPERS
from engine.core import bidi
from engine.core.outputs import Written
from engine.core.progress import no_progress
from engine.play.ledger_csv import game_output
from engine.play.session import Session
from engine.render import fonts
from engine.render.brush import Brush, rect, squeezed, text_at
from engine.render.faults import noting_faults
from engine.render.painter import RenderOptions, paint_scene
from engine.render.print.paper_sheets import PaperSheet, paint_sheets
from engine.render.printing import pdf_file
from engine.render.scene import Scene, build_scene
from engine.render.theme import usual_theme

_MARGIN, _PICTURE_MARGIN = 16.0, 10.0
_RULE = Pen("muted", 0.15)
_RECENT_ENTRIES = 5


class _Sheet:
    def __init__(self, width: float) -> None:
        self.shapes: list[Shape] = []
        self.width, self.y = width, 0.0

    def write(self, text: str, size: float = 3.4, face: str = "regular", left: float = 0.0) -> None:
        for line in fonts.wrapped(text, size, face, self.width - left):
            line = bidi.isolated(line, bidi.reads_leftward(text))
            self.shapes.append(text_at(line, left, self.y + size * 0.7, size, face))
            self.y += size * 1.45

    def section(self, heading: str, lines: list[str]) -> None:
        if lines:
            self.y += 3
            self.write(heading, 3.8, "bold")
            for line in lines:
                self.write(line)

    def rule(self) -> None:
        self.shapes.append(Line(((0, self.y + 1.5), (self.width, self.y + 1.5)), _RULE))
        self.y += 3


def _player(sheet: _Sheet, session: Session, state: GameState, seat: int, name: str) -> None:
    player = state.players[name]
    cash, heading = (
        session.game.books.reports.standing(state, name),
        f"{seat}. {name} ({player.color})",
    )
    cash_size, y = squeezed(cash, 5.5, "bold", 50), sheet.y + 4
    sheet.shapes += [
        Circle((3, y), 2.8, PLAYER_COLORS[player.color]),
        text_at(heading, 9, y, squeezed(heading, 5, "bold", sheet.width - 62), "bold"),
        text_at(cash, sheet.width - fonts.width(cash, cash_size, "bold"), y, cash_size, "bold"),
    ]
    sheet.y += 8
    details, pieces = (
        [session.game.books.reports.status(state, name)],
        session.game.books.reports.pieces(state, name),
    )
    details += [f"Turns to miss: {player.turns_to_miss}"] if player.turns_to_miss else []
    if secrets := session.game.books.secrets.in_words(state, name):
        details.append(f"Holds {secrets}")
    for deck in state.holders:
        cards = state.cards_of(name, deck)
        details += [f"Holds {deck} cards: {', '.join(cards)}"] if cards else []
    for detail in filter(None, details + pieces):
        sheet.write(detail, left=9)
    is_told = pieces or session.has_board
    room = "Anything else on the table:" if is_told else "Pieces and where they stand:"
    sheet.write(room, 2.8, "italic", left=9)
    sheet.y += 3
    sheet.rule()


def _filled(session: Session, state: GameState, width: float) -> _Sheet:
    sheet = _Sheet(width)
    sheet.write(session.title, max(4, squeezed(session.title, 8, "title", sheet.width)), "title")
    sheet.write(f"Packed up on {time.strftime('%Y-%m-%d')}, after entry {state.entry}.")
    books = session.game.books
    if headline := books.reports.headline(state):
        sheet.write(f"{headline}.", 4.2, "bold")
    sheet.rule()
    for seat, name in enumerate(state.seats, 1):
        _player(sheet, session, state, seat, name)
    for name in books.reports.companies(state):
        details = filter(
            None, [books.reports.status(state, name), *books.reports.pieces(state, name)]
        )
        sheet.section(f"{name}: {state.money(state.cash(name))}", [" · ".join(details)])
    sheet.section("In force", session.game.books.reports.in_force(state))
    sheet.section("On the board", session.game.books.reports.on_the_board(state))
    gone = [name for name in state.players if name not in state.seats]
    sheet.section(
        "Left the game", [f"{name}: {books.reports.standing(state, name)}" for name in gone]
    )
    piles = {deck: state.cards_of(DISCARDS, deck) for deck in state.holders}
    sheet.section(
        "Discards", [f"{deck}: {', '.join(cards)}" for deck, cards in piles.items() if cards]
    )
    changed = [
        (rule.label if state.options[rule.key] else f"{rule.label}: no")
        if rule.type == "flag"
        else f"{rule.label}: {state.options[rule.key]}"
        for rule in session.game.rules
        if rule not in session.game.books.all_switches
        and rule.type not in ("records", "names", "wholes")
        and not (rule.type == "text" and rule in session.game.board_rules)  # names of decks
        and rule.of(state.options) != rule.default
    ]
    sheet.section("House rules", changed)
    entries = session.entries[1:]
    sheet.section(
        "Notes", [e.text for entry in entries for e in entry.events if isinstance(e, Noted)]
    )
    sheet.section(
        "Last entries", [line.text for line in session.history(entries[-_RECENT_ENTRIES:])]
    )
    sheet.section("To go on, resume this game in Boardwright", [str(session.path.absolute())])
    return sheet


def pack_up_shapes(session: Session, paper: str, viewer: str = TABLE) -> list[Shape]:
    width, height = (side - 2 * _MARGIN for side in PAPERS[paper])
    state = session.view(viewer)
    scale = min(1.0, height / _filled(session, state, width).y)
    sheet = _filled(session, state, width / scale)  # so that, shrunk, it still spans the page
    return [moved(shape, (_MARGIN, _MARGIN), scale) for shape in sheet.shapes]


def _paint_position(scene: Scene, pieces: list[Shape], paper: Point, painter: QPainter) -> None:
    """As large as fits, and on its side if that is much larger."""
    left, top, right, bottom = sheet = scene.sheet(with_legend=False, with_mount=False)
    width, height = (side - 2 * _PICTURE_MARGIN for side in paper)
    upright = min(width / (right - left), height / (bottom - top))
    turned = min(height / (right - left), width / (bottom - top))
    painter.translate(paper[0] / 2, paper[1] / 2)
    angle, scale = (90, turned) if turned > 1.15 * upright else (0, upright)
    painter.rotate(angle)
    painter.scale(scale, scale)
    painter.translate(-(left + right) / 2, -(top + bottom) / 2)
    painter.setClipRect(rect(sheet))
    hidden = frozenset({"legend", "labels", "frame"})
    paint_scene(painter, scene, sheet, RenderOptions(hidden=hidden))
    names = (s for part in scene.figures_in(sheet) if part.layer == "labels" for s in part.shapes)
    Brush(painter, usual_theme()).draw([*pieces, *names])  # or track would cover the names


def pack_up_sheet(session: Session, paper: str, viewer: str = TABLE) -> PaperSheet:
    """On its back is the board with its pieces, if the game follows them."""
    shapes = pack_up_shapes(session, paper, viewer)
    sides: list[Callable[[QPainter], None]] = [
        lambda painter: Brush(painter, usual_theme()).draw(shapes)
    ]
    if session.has_board and (picture := session.game.books.reports.picture(session.view())):
        sides.append(partial(_paint_position, build_scene(picture[0]), picture[1], PAPERS[paper]))
    return PaperSheet("", "", PAPERS[paper], tuple(sides))


def save_sheet(session: Session, sheet: PaperSheet, path: Path) -> Written:
    with (
        game_output(session, path) as written,
        noting_faults(session.board, written.faults),
        pdf_file(path, sheet.paper, session.title) as writer,
    ):
        paint_sheets(writer, [sheet], no_progress)
    return written


def save_pack_up(session: Session, path: Path, paper: str = "a4", viewer: str = TABLE) -> Written:
    return save_sheet(session, pack_up_sheet(session, paper, viewer), path)

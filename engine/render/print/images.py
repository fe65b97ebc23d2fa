"""Cards as pictures: one each for a print-on-demand shop, or in sheets for Tabletop Simulator."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QPainter

from engine.board.model import Map
from engine.components.decks import piece_sets
from engine.components.selection import picked
from engine.components.settings import Settings
from engine.core import files, names
from engine.core.names import one_of
from engine.core.outputs import Written
from engine.core.progress import Progress, no_progress
from engine.plugin.pieces import SIZES, Cut, Piece, PieceSet, PieceSide
from engine.render import fonts
from engine.render.brush import Brush
from engine.render.faults import painted_output
from engine.render.print.card_painter import CardPainter
from engine.render.print.faults import nothing_to_print, piece_faults
from engine.render.theme import theme_of

USES = ("shop", "tabletop")
DPI = 300
SHOP_BLEED_MM = 25.4 / 8
"""What The Game Crafter asks for, whatever the bleed of sheets for a home printer."""
_SQUARE_BLEED_MM = 3.1
"""Its 70 mm square is the exception: that picture is 3 inches."""
MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
_PER_MM = DPI / 25.4


@dataclass(frozen=True)
class CardImage:
    """One picture. A sheet says how to load it."""

    name: str
    make: Callable[[], QImage]
    columns: int = 1
    rows: int = 1
    cards: int = 1


def side_image(
    card_painter: CardPainter, face: PieceSide, cut: Cut, bleed: float, per_mm: float
) -> QImage:
    """Around a round or a hex piece it is clear."""
    width, height = (max(1, round((side + 2 * bleed) * per_mm)) for side in cut[1:])
    is_clear = cut.shape in ("round", "hex")
    kind = QImage.Format.Format_ARGB32_Premultiplied if is_clear else QImage.Format.Format_RGB32
    image = QImage(width, height, kind)
    image.fill(Qt.GlobalColor.transparent if is_clear else Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.translate(width / 2, height / 2)
        painter.scale(per_mm, per_mm)
        painter.translate(-cut.width / 2, -cut.height / 2)
        # A pixel more, so that rounding leaves no pale line at the edge.
        card_painter.paint(
            Brush(painter, card_painter.theme), face, cut, bleed if is_clear else bleed + 1 / per_mm
        )
    image.setDotsPerMeterX(round(per_mm * 1000))
    image.setDotsPerMeterY(round(per_mm * 1000))
    return image


def _one_back(pieces: Sequence[Piece]) -> PieceSide | None:
    return pieces[0].back if all(piece.back == pieces[0].back for piece in pieces) else None


def _for_a_shop(
    card_painter: CardPainter, made: PieceSet, part: PieceSet, stem: str
) -> Iterator[CardImage]:
    """The pictures of `part`, under the names that they have in the whole set."""

    def output(name: str, face: PieceSide) -> CardImage:
        bleed = _SQUARE_BLEED_MM if made.cut == SIZES["square"] else SHOP_BLEED_MM
        return CardImage(name, partial(side_image, card_painter, face, made.cut, bleed, _PER_MM))

    back, wanted = _one_back(made.pieces), set(map(id, part.pieces))
    pieces = [piece for piece in made.pieces for _ in range(piece.count)]
    for number, piece in enumerate(pieces, 1):
        if id(piece) not in wanted:
            continue
        name = f"{stem}-{number:0{max(3, len(str(len(pieces))))}}"
        yield output(name, piece.front)
        if piece.back and not back:
            yield output(f"{name}-back", piece.back)
    if back:
        yield output(f"{stem}-back", back)


def _sheet(
    card_painter: CardPainter,
    shown: Sequence[PieceSide],
    hidden: PieceSide,
    cut: Cut,
    columns: int,
    rows: int,
) -> QImage:
    width = math.floor(
        min(MOST_PIXELS / columns, MOST_PIXELS / rows * cut.width / cut.height, cut.width * _PER_MM)
    )
    cell = side_image(card_painter, hidden, cut, 0, width / cut.width)
    height = min(cell.height(), MOST_PIXELS // rows)
    image = QImage(width * columns, height * rows, cell.format())
    image.fill(Qt.GlobalColor.transparent if cell.hasAlphaChannel() else Qt.GlobalColor.white)
    with QPainter(image) as painter:
        for index, face in enumerate(shown):
            card = side_image(card_painter, face, cut, 0, width / cut.width)
            painter.drawImage(index % columns * width, index // columns * height, card)
        # Tabletop Simulator shows the last slot in place of a card in another player's hand.
        painter.drawImage((columns - 1) * width, (rows - 1) * height, cell)
    return image


def tabletop_sheets(
    card_painter: CardPainter, made: PieceSet, stem: str
) -> Iterator[tuple[CardImage, CardImage | None]]:
    """Each sheet of fronts, with its sheet of backs, the one back of all, or none."""
    pieces = [piece for piece in made.pieces for _ in range(piece.count)]
    back, most, blank = _one_back(made.pieces), MOST_COLUMNS * MOST_ROWS - 1, PieceSide(())
    for number, start in enumerate(range(0, len(pieces), most), 1):
        own = pieces[start : start + most]
        columns = max(2, min(MOST_COLUMNS, math.ceil(math.sqrt((len(own) + 1) * 1.4))))
        rows = max(2, math.ceil((len(own) + 1) / columns))
        name, backs = f"{stem}-{number}-{columns}x{rows}-{len(own)}", [p.back or blank for p in own]
        fronts, each_back = (
            CardImage(
                file,
                partial(_sheet, card_painter, shown, backs[0], made.cut, columns, rows),
                columns,
                rows,
                len(own),
            )
            for file, shown in ((name, [piece.front for piece in own]), (f"{name}-backs", backs))
        )
        if back:
            yield (
                fronts,
                CardImage(
                    f"{stem}-back", partial(side_image, card_painter, back, made.cut, 0, _PER_MM)
                ),
            )
        else:
            yield fronts, each_back if any(piece.back for piece in own) else None


def _for_tabletop(
    card_painter: CardPainter, made: PieceSet, part: PieceSet, stem: str
) -> Iterator[CardImage]:
    """A part of a set has names of its own, so as not to replace the sheets of the whole."""
    sheets = list(
        tabletop_sheets(card_painter, part, stem if part.count == made.count else f"{stem}-only")
    )
    yield from (fronts for fronts, _ in sheets)
    yield from {back.name: back for _, back in sheets if back}.values()


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def export_cards(
    board: Map,
    folder: Path,
    settings: Settings,
    use: str = "shop",
    groups: Sequence[str] = ("cards",),
    only: str = "",
    progress: Progress = no_progress,
) -> tuple[list[CardImage], Written]:
    """Unless `only` picks some, what earlier runs made of these decks or this map is removed."""
    fonts.start()
    use = one_of("use", use, USES)
    lay_out = _for_a_shop if use == "shop" else _for_tabletop
    sets = [s for s in piece_sets(board, groups, settings.card_size) if s.cut.shape != "page"]
    if not sets:
        raise nothing_to_print(board, groups[0])
    chosen = picked(sets, only)
    part_of = {id(piece): part for part in chosen for piece in part.pieces}
    card_painter = CardPainter(board, theme_of(board, settings.theme))
    source = board.source.path.name if board.source and board.source.path else board.title
    outputs, series, stems = dict[Path, CardImage](), dict[Path, list[str]](), list[str]()
    for made in sets:
        stems.append(stem := names.unused(names.file_stem(made.name), stems))
        if part := next((part_of[id(p)] for p in made.pieces if id(p) in part_of), None):
            for output in lay_out(card_painter, made, part, stem.replace(" ", "_")):
                outputs[path := folder / f"{output.name}.png"] = output
                series[path] = [f"{use}: deck {stem}", f"{use}: {made.group} of {source}"]
    with painted_output(board, outputs, series, sweep=not only.strip()) as written:
        files.ensure_folder(folder)
        for index, (path, output) in enumerate(outputs.items()):
            progress(index, len(outputs))
            files.write_bytes(path, png_bytes(output.make()))
    written.faults += piece_faults(board, card_painter, chosen, settings.safe_mm)
    return list(outputs.values()), written

"""A game for Tabletop Simulator: a saved object, and a folder of the pictures that it names."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from PySide6.QtCore import QSize

from engine.board.model import Map
from engine.components.decks import GROUPS, piece_sets
from engine.core import files, names
from engine.core.errors import BoardwrightError
from engine.core.outputs import Written
from engine.core.progress import Progress, no_progress
from engine.plugin.pieces import SIZES, Cut, PieceSet
from engine.render import fonts
from engine.render.faults import painted_output
from engine.render.pictures import image_of
from engine.render.print import images
from engine.render.print.card_painter import CardPainter
from engine.render.print.faults import piece_faults
from engine.render.print.images import MOST_PIXELS, CardImage
from engine.render.printing import options_for
from engine.render.scene import build_scene
from engine.render.theme import theme_of

TabletopObject = dict[str, Any]
Address = Callable[[CardImage], str]

_CARD_UNITS, _TILE_UNITS = 3.06, 2.0
"""At a scale of 1: the height of a card, and the shorter side of a tile."""
_MM_IN_A_UNIT = SIZES["poker"].height / _CARD_UNITS
_CARD_TYPES = {"card": 0, "square": 1, "page": 1, "hex": 3, "round": 4}
_GAP_MM = 12


def file_address(path: PurePath) -> str:
    """Not quoted, as Tabletop Simulator writes its own. A network share begins with its host."""
    text = path.as_posix()
    return f"file:{text}" if path.drive.startswith("\\") else f"file:///{text.lstrip('/')}"


def _object(kind: str, nickname: str, scale: float, face_down: bool = False) -> TabletopObject:
    place = {"posX": 0.0, "posY": 1.5, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0}
    size = {"scaleX": round(scale, 4), "scaleY": 1.0, "scaleZ": round(scale, 4)}
    # Square brackets would be read as its markup.
    nickname = fonts.one_line(nickname).replace("[", "(").replace("]", ")")
    transform = {**place, "rotZ": 180.0 if face_down else 0.0, **size}
    return {"Name": kind, "Transform": transform, "Nickname": nickname}


def _board(board: Map, theme: str, legend: bool, address: Address) -> tuple[TabletopObject, Cut]:
    scene = build_scene(board)
    box = scene.sheet(legend)
    cut = Cut("page", box[2] - box[0], box[3] - box[1])
    size = QSize(*(max(1, round(side * MOST_PIXELS / max(cut[1:]))) for side in cut[1:]))
    picture = address(
        CardImage(
            "board", partial(image_of, scene, box, size, options_for(scene.board, theme, legend))
        )
    )
    tile = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    thing = _object("Custom_Tile", board.title, min(cut[1:]) / _MM_IN_A_UNIT / _TILE_UNITS)
    thing["Transform"]["posY"] = 1.0
    image = {"ImageURL": picture, "ImageSecondaryURL": picture, "CustomTile": tile}
    return thing | {"Locked": True, "CustomImage": image}, cut


def _stack(
    card_painter: CardPainter, made: PieceSet, stem: str, numbers: Iterator[int], address: Address
) -> TabletopObject:
    scale = made.cut.height / _MM_IN_A_UNIT / _CARD_UNITS
    is_secret = made.group == "cards" and any(piece.back for piece in made.pieces)
    pieces = (piece for piece in made.pieces for _ in range(piece.count))
    cards, sheets = [], {}
    for front, back in images.tabletop_sheets(card_painter, made, stem):
        number = next(numbers)
        sheets[str(number)] = sheet = {
            "FaceURL": address(front),
            "BackURL": address(back or front),
            "NumWidth": front.columns,
            "NumHeight": front.rows,
            "BackIsHidden": back is not None,
            "UniqueBack": back is None or back.columns > 1,
            "Type": _CARD_TYPES[made.cut.shape],
        }
        for slot in range(front.cards):
            card = _object("CardCustom", next(pieces).name, scale, is_secret)
            own = {"CardID": number * 100 + slot, "CustomDeck": {str(number): sheet}}
            cards.append(card | own | {"Hands": made.cut.shape == "card"})
    if len(cards) == 1:
        return cards[0]
    deck = {"DeckIDs": [card["CardID"] for card in cards], "CustomDeck": sheets}
    return _object("DeckCustom", made.label, scale, is_secret) | deck | {"ContainedObjects": cards}


def _lay_out(things: list[tuple[TabletopObject, Cut]]) -> None:
    """The board in the middle, and all else in columns to its right."""
    board = things[0][1]
    left, down, widest = board.width / 2 + _GAP_MM, 0.0, 0.0
    for thing, cut in things[1:]:
        if down and down + cut.height > max(board.height, 400):
            left, down, widest = left + widest + _GAP_MM, 0.0, 0.0
        x, z = left + cut.width / 2, board.height / 2 - down - cut.height / 2
        thing["Transform"] |= {
            "posX": round(x / _MM_IN_A_UNIT, 3),
            "posZ": round(z / _MM_IN_A_UNIT, 3),
        }
        down, widest = down + cut.height + _GAP_MM, max(widest, cut.width)


def export_tabletop(
    board: Map,
    path: Path,
    theme: str = "color",
    legend: bool = True,
    url: str = "",
    progress: Progress = no_progress,
) -> Written:
    """`url` is where the pictures will be on the web. With none, they are named on this disk."""
    if url and not url.lower().startswith(("http://", "https://")):
        raise BoardwrightError(
            f'"{names.shorten(url)}" is not a web address. Start it with https://.'
        )
    fonts.start()
    folder, pictures = path.absolute().with_name(f"{path.stem}-pictures"), dict[str, CardImage]()

    def address(output: CardImage) -> str:
        pictures[name := f"{output.name}.png"] = output
        return f"{url.rstrip('/')}/{quote(name)}" if url else file_address(folder / name)

    card_painter, numbers, stems = (
        CardPainter(board, theme_of(board, theme)),
        count(1),
        ["board"],
    )
    things = [_board(board, theme, legend, address)]
    card_size = board.table("print").get("card_size", "")
    sets = [made for made in piece_sets(board, GROUPS, card_size) if not made.is_board]
    for made in sets:
        stems.append(names.unused(names.file_stem(made.name), stems))
        stack = _stack(card_painter, made, stems[-1].replace(" ", "_"), numbers, address)
        things.append((stack, made.cut))
    _lay_out(things)
    for number, (thing, _) in enumerate(things, 1):
        thing["GUID"] = f"{number:06x}"
    save = {"SaveName": fonts.one_line(board.title), "ObjectStates": [thing for thing, _ in things]}
    series = {folder / name: [path.name] for name in pictures}
    with (
        painted_output(board, [path, *series], series, sweep=True) as written,
        files.replacing(path) as draft,
    ):
        draft.write_text(json.dumps(save, indent=1), "utf-8")
        files.ensure_folder(folder)
        for index, (name, output) in enumerate(pictures.items()):
            progress(index, len(pictures))
            files.write_bytes(folder / name, images.png_bytes(output.make()))
    written.faults += piece_faults(board, card_painter, sets, safe=0)  # nothing is cut
    return written

"""The pictures that a map names, and the files that those names mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.board.model import Card, Item, Map, Underlay
from engine.components import decks, symbols, templates
from engine.components.picture_access import PictureFile, leaves_folder, may_look_for
from engine.components.template_fields import by_key, fields_in
from engine.components.template_filling import TemplateFiller
from engine.core import files, names
from engine.core.fields import Values
from engine.editing.references import describe
from engine.plugin.pieces import Picture


def folders_of(board: Map) -> list[Path]:
    """Where its pictures are named from, in the order that they are looked for."""
    if board.source:
        return list(dict.fromkeys([board.source.folder, *(board.saved_in or ())]))
    return [Path.cwd()] if board.saved_in is None else list(board.saved_in)


def name_for(board: Map, path: Path) -> str:
    """How a card names a picture. Unless the map has one folder, only the whole path stays true."""
    folders = folders_of(board)
    if len(folders) != 1:
        return path.absolute().as_posix()
    return files.relative(files.real_path(path.parent) / path.name, files.real_path(folders[0]))


def find_picture(board: Map, name: str) -> PictureFile | None:
    written, folders = name.strip().replace("\\", "/"), folders_of(board)
    for folder in folders:
        if may_look_for(path := folder / written, folder) and files.is_file(path):
            # A name that found nothing beside the map gains no rights where the map is saved to.
            is_stray = folder != folders[0] and name in _names_as_read(board)
            is_own = not (is_stray or leaves_folder(written)) and files.is_inside(path, folder)
            return PictureFile(path, is_own)
    path = Path(written)
    if not folders and path.is_absolute() and may_look_for(path, None) and files.is_file(path):
        return PictureFile(path, is_own=False)
    return None


def underlay_file(underlay: Underlay) -> PictureFile | None:
    path, folder = underlay.picture, underlay.folder
    if not may_look_for(path, folder) or not files.is_file(path):
        return None
    is_own = folder and not leaves_folder(underlay.name) and files.is_inside(path, folder)
    return PictureFile(path, bool(is_own))


def _picture_parts(template: Values) -> dict[str, list[Values]]:
    return {
        side: [part for part in template.get(side, ()) if part.get("picture")]
        for side in templates.SIDES
    }


def sole_field(part: Values) -> str | None:
    """The field of a card that holds the whole name of this part's picture, if one does."""
    is_sole = re.fullmatch(r"\{[^{}]+\}", part["picture"]) and not part.get("each")
    return fields_in(part["picture"])[0] if is_sole else None


def _own_template(board: Map, deck: str) -> Values:
    own = board.table("templates")
    template: Values = own.get(names.find(deck, own) or "", {})
    return template


def picture_keys(board: Map) -> dict[str, set[str]]:
    """For each deck, the fields of its cards that hold the whole name of a picture."""
    found = {}
    for deck in {card.deck for card in board.cards}:
        parts = [p for side in _picture_parts(_own_template(board, deck)).values() for p in side]
        in_part = {key for p in parts if not sole_field(p) for key in fields_in(p["picture"])}
        found[deck] = {"picture"} - in_part | set(filter(None, map(sole_field, parts)))
    return found


def names_from_part(board: Map, deck: str, part: Values) -> Iterator[tuple[str, Card | None]]:
    """What one part of a template names, such as `art/{title}.png`, for each card of its deck."""
    if "{" not in part["picture"]:
        yield part["picture"], None
        return
    known, filler = decks.decks_of(board), TemplateFiller(board, {"front": [part]})
    if cards := known.get(names.find(deck, known) or ""):
        for card, values in zip(cards, decks.card_values(board, cards), strict=True):
            for made in filler.face("front", values).parts:
                if isinstance(made, Picture):
                    yield made.path, card


def _card_pictures(board: Map) -> dict[str, Card | None]:
    """Each name once, with the first card that has it, or None if a template has."""
    named: dict[str, Card | None] = {}
    keys = picture_keys(board)
    for card in board.cards:
        for key, name in by_key(card.fields).items():
            if key in keys[card.deck] and isinstance(name, str):
                named.setdefault(name, card)
    for deck, template in board.table("templates").items():
        for part in (part for side in _picture_parts(template).values() for part in side):
            for name, owner in names_from_part(board, deck, part):
                named.setdefault(name, owner)
    return {name: card for name, card in named.items() if name.strip()}


def board_pictures(board: Map) -> dict[str, Item | str]:
    """Each name once, with the picture on the board that has it, or its key in `[symbols]`."""
    chosen = board.table("symbols").items()
    named: dict[str, Item | str] = {name: key for key, name in chosen if symbols.names_a_file(name)}
    return named | {placed.picture: placed for placed in reversed(board.pictures)}


def _names_as_read(board: Map) -> set[str]:
    read = board.source and board.source.board
    return {*read.derived(_card_pictures), *board_pictures(read)} if read else set()


@dataclass(frozen=True)
class NamedPicture:
    name: str
    file: PictureFile | None
    """None if it is missing."""
    role: str
    """Such as "the picture to trace"."""
    item: Item | None = None
    is_underlay: bool = False
    is_on_board: bool = True
    """Whether it prints with the board, as those of cards and the one to trace do not."""

    @property
    def files(self) -> list[PictureFile]:
        """With those that it refers to."""
        return [self.file, *self.file.links] if self.file else []


def pictures_of(board: Map) -> Iterator[NamedPicture]:
    if underlay := board.underlay:
        role = "the background" if underlay.prints else "the picture to trace"
        name, file = str(underlay.picture), underlay_file(underlay)
        yield NamedPicture(name, file, role, is_underlay=True, is_on_board=underlay.prints)
    for name, use in board_pictures(board).items():
        if isinstance(use, str):
            subject = symbols.subjects(board)[use]
            role = f"the picture of {symbols.name_of(board, subject) if subject else use}"
            yield NamedPicture(name, find_picture(board, name), role)
        else:
            yield NamedPicture(name, find_picture(board, name), "a picture on the board", use)
    for name, card in board.derived(_card_pictures).items():
        role = f"the picture of {describe(card) if card else 'a template'}"
        yield NamedPicture(name, find_picture(board, name), role, card, is_on_board=False)


def blocked_pictures(board: Map) -> dict[Path, NamedPicture]:
    """The files that are left out until the user allows them, each with its first use."""
    found: dict[Path, NamedPicture] = {}
    for picture in pictures_of(board):
        for file in picture.files:
            if not file.is_usable:
                found.setdefault(files.real_path(file.path), picture)
    return found


def left_out(path: Path) -> str:
    """The end of a sentence that begins with a picture."""
    return (
        f"is left out: {path} is outside the map's folder. If you trust the map, allow it in the "
        'editor or with "boardwright check MAP --allow-pictures"'
    )


def left_out_reason(file: PictureFile | None) -> str:
    """Empty if all of the picture may be shown."""
    for each in [file, *file.links] if file else []:
        if not each.is_usable:
            return left_out(files.real_path(each.path))
    return ""


def files_used_by(board: Map) -> dict[Path, str]:
    """What no output of this map may replace, each with what it is to the map."""
    used = {file.path: picture.role for picture in pictures_of(board) for file in picture.files}
    if board.source and board.source.path:
        used[board.source.path] = "the map itself"
    return used

"""Keeping a map and its pictures together, when either goes to another folder."""

import filecmp
import os
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from engine.board.model import Map, Underlay
from engine.components import svg_links, templates
from engine.components.picture_access import PictureFile, allow, leaves_folder
from engine.components.picture_paths import (
    blocked_pictures,
    find_picture,
    folders_of,
    name_for,
    names_from_part,
    picture_keys,
    pictures_of,
    sole_field,
    underlay_file,
)
from engine.components.symbols import PICTURE_SUFFIXES, names_a_file
from engine.components.template_fields import field_key
from engine.core import files
from engine.core.errors import BoardwrightError
from engine.core.fields import Values

_LARGEST_BYTES = 500_000_000


def _name_from(folder: Path, path: Path, is_usable: bool) -> str:
    """One that may not be used is named by way of `..`, so it never counts as the folder's own."""
    name = files.relative(path, folder)
    if is_usable or leaves_folder(name) or Path(name).is_absolute():
        return name
    return f"../{Path(os.path.abspath(folder)).name}/{name}"  # noqa: PTH100


def underlay_name(underlay: Underlay, folder: Path) -> str:
    """How a map in `folder` names it."""
    as_read = Path(os.path.normpath(folder / underlay.name))
    if underlay.folder == folder and as_read == underlay.picture:
        return underlay.name
    file = underlay_file(underlay)
    if file and _is_also_in(folder, underlay.name, file):
        return underlay.name
    return _name_from(folder, underlay.picture, file is not None and file.is_usable)


def with_picture_names(
    board: Map, new_name: Callable[[str], str], new_pattern: Callable[[str, Values], str]
) -> Map:
    """`new_pattern` is given the deck and the part, for a name such as `art/{title}.png`."""
    keys = picture_keys(board)

    def renamed(values: Values, picture_keys: set[str]) -> Values:
        return {
            key: new_name(value)
            if isinstance(value, str) and field_key(key) in picture_keys
            else value
            for key, value in values.items()
        }

    def renamed_part(deck: str, part: Values) -> Values:
        if "{" not in part.get("picture", ""):
            return renamed(part, {"picture"})
        return part if sole_field(part) else {**part, "picture": new_pattern(deck, part)}

    cards = [
        replace(card, fields=now)
        for card in board.cards
        if (now := renamed(card.fields, keys[card.deck])) != card.fields
    ]
    designs = {
        deck: {
            key: [renamed_part(deck, part) for part in value] if key in templates.SIDES else value
            for key, value in template.items()
        }
        for deck, template in board.table("templates").items()
    }
    placed = [
        replace(each, picture=name)
        for each in board.pictures
        if (name := new_name(each.picture)) != each.picture
    ]
    chosen = {
        key: new_name(choice) if names_a_file(choice) else choice
        for key, choice in board.table("symbols").items()
    }
    board = board.with_items(*cards, *placed)
    return board.with_table("templates", designs).with_table("symbols", chosen)


def _is_same_picture(one: Path, other: Path) -> bool:
    try:
        return files.is_same_file(one, other) or filecmp.cmp(one, other, shallow=False)
    except (OSError, ValueError):
        return False


def _is_also_in(folder: Path, name: str, file: PictureFile) -> bool:
    """Whether the name means the same picture from `folder`."""
    there = folder / name
    is_plain = not (Path(name.strip()).is_absolute() or leaves_folder(name))
    is_own = is_plain and files.is_inside(there, folder)
    return is_own and file.is_usable and _is_same_picture(file.path, there)


def _moved_name(board: Map, folder: Path, name: str) -> str:
    file = find_picture(board, name)
    if file is None:
        return name
    if Path(name.strip()).is_absolute() and not files.is_inside(file.path, folder):
        return name
    if _is_also_in(folder, name, file):
        return name
    path = files.real_path(file.path.parent) / file.path.name
    return _name_from(files.real_path(folder), path, file.is_usable)


def _moved_pattern(board: Map, folder: Path, deck: str, part: Values) -> str:
    pattern: str = part["picture"]
    names = [name for name, _ in names_from_part(board, deck, part)]
    found = {name: file for name in names if (file := find_picture(board, name))}
    if all(_moved_name(board, folder, name) == name for name in found):
        return pattern
    if any(Path(name).is_absolute() for name in found):
        return pattern
    first = next(iter(found))
    start = next(f for f in folders_of(board) if files.is_file(f / first))
    is_usable = all(file.is_usable for file in found.values())
    way = _name_from(files.real_path(folder), files.real_path(start), is_usable)
    return pattern if way == "." else f"{way.replace('{', '{{').replace('}', '}}')}/{pattern}"


def pictures_from(board: Map, folder: Path) -> Map:
    """For saving in `folder`, where the map is to show just the pictures that it shows now.

    Those of its own that stay behind are allowed, since they are then outside its folder.
    """
    folder = folder.absolute()
    if board.source and folders_of(board) == [folder]:
        return board
    board = replace(board, saved_in=(*folders_of(board), folder))
    new_name = cache(partial(_moved_name, board, folder))
    moved = with_picture_names(board, new_name, partial(_moved_pattern, board, folder))
    if underlay := board.underlay:
        underlay = replace(underlay, name=underlay_name(underlay, folder), folder=folder)
    there = replace(moved, source=None, saved_in=(folder,), underlay=underlay)
    usable, usable_there = _usable_files(board), _usable_files(there)
    copies = {
        files.real_path(folder / picture.name)
        for picture in pictures_of(board)
        if picture.file and _is_also_in(folder, picture.name, picture.file)
    }
    if gained := usable_there - usable - copies:
        raise BoardwrightError(
            f"Cannot save the map in {folder}: it would then show {min(gained)}, which you have "
            "not allowed. Choose another folder."
        )
    with suppress(BoardwrightError):  # the map is still saved, and `check` names them
        allow(usable.intersection(blocked_pictures(there)))
    return moved


def _usable_files(board: Map) -> set[Path]:
    found = (picture.file for picture in pictures_of(board))
    return {files.real_path(file.path) for file in found if file and file.is_usable}


def _copy(file: PictureFile, folder: Path) -> Path:
    """An SVG takes in what it refers to, which would be lost from another folder."""
    path = file.path
    if file.links:
        content = svg_links.self_contained(files.real_path(path), lambda _: True)
        path = path.with_suffix(".svg")
    else:
        content = files.read_bytes(path, _LARGEST_BYTES)
    copy = folder / path.name
    is_there = files.is_file(copy) and files.is_inside(copy, folder)
    if not (is_there and files.read_bytes(copy, _LARGEST_BYTES) == content):
        copy = files.unused_path(folder, path.stem, path.suffix)
        files.write_bytes(copy, content)
    return copy


def copy_own_pictures(board: Map, folder: Path) -> None:
    """From the map's folder to another, under the same names. No file there is replaced."""
    home = folders_of(board)[0]
    for file in (file for picture in pictures_of(board) for file in picture.files):
        name = files.relative(file.path, home)
        copy = folder / name
        is_own = not leaves_folder(name) and files.is_inside(file.path, home)
        if is_own and files.is_inside(copy, folder) and not os.path.lexists(copy):
            files.ensure_folder(copy.parent)
            files.write_bytes(copy, files.read_bytes(file.path, _LARGEST_BYTES))


def copy_beside(
    board: Map, folder: Path, refused: Set[Path] = frozenset()
) -> tuple[Map, list[Path]]:
    """The map with copies in `folder` of its pictures from outside, and those copies.

    One that it cannot name singly, as in `art/{title}.png`, is allowed where it is. Those
    that the user has `refused` are neither copied nor allowed.
    """
    copies: dict[Path, Path] = {}

    def copy_of(file: PictureFile | None) -> Path | None:
        if not file or file.path.suffix.lower() not in PICTURE_SUFFIXES:
            return None
        paths = [files.real_path(each.path) for each in (file, *file.links)]
        if not refused.isdisjoint(paths) or all(files.is_inside(path, folder) for path in paths):
            return None
        if paths[0] not in copies:
            copies[paths[0]] = _copy(file, folder)
        return copies[paths[0]]

    def new_name(name: str) -> str:
        copy = copy_of(find_picture(board, name))
        return name_for(board, copy) if copy else name

    after = with_picture_names(board, new_name, lambda deck, part: str(part["picture"]))
    if board.underlay and (copy := copy_of(underlay_file(board.underlay))):
        underlay = replace(board.underlay, picture=copy, folder=folder, name=copy.name)
        after = replace(after, underlay=underlay)
    allow(blocked_pictures(after).keys() - refused)
    return after, list(copies.values())

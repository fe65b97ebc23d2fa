"""Boxes: a game's options, saved under a name for the next evening."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core import fields, files, folders, names, toml_values
from engine.core.errors import BoardwrightError
from engine.plugin.registry import game_named

FORMAT = 1


@dataclass(frozen=True)
class Box:
    name: str
    game: str
    rules: Mapping[str, Any]


def _folder() -> Path:
    return folders.user_folder() / "boxes"


def read_box(path: Path) -> Box:
    text = toml_values.with_plain_spaces(files.read_text(path))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        top = fields.table(
            "the file", toml_values.parse(text, str(path)), ("format", "name", "game", "rules")
        )
        if fields.whole("format", top.get("format", FORMAT), low=1) > FORMAT:
            raise fields.FieldError(
                "format", "this box is from a newer release. Update Boardwright."
            )
        if "game" not in top:
            raise fields.missing("game", top)
        try:
            game = game_named(fields.text("game", top["game"]))
        except BoardwrightError as error:
            raise fields.FieldError("game", str(error)) from None
        keys = [rule.key for rule in game.rules]
        for key in [key for key in top if key.lower() in keys]:
            raise fields.FieldError(key, f"{key} belongs under a line that reads [rules].")
        rules = fields.read_values(game.rules, top.get("rules", {}), "rules")
        for key in rules.keys() - keys:
            raise fields.FieldError(key, f'there is no option "{key}". {names.hint(key, keys)}')
        return Box(fields.text("name", top.get("name", path.stem)), game.name, rules)
    except fields.FieldError as error:
        from engine.formats.toml_text import cut

        lines = [
            part.line
            for t in (cut(text).root, *cut(text).tables)
            for part in t.statements
            if names.fold(part.key) == names.fold(error.key)
        ]
        raise BoardwrightError(f"{path}{f', line {lines[0]}' if lines else ''}: {error}") from None


def saved_boxes() -> dict[Path, Box]:
    """Those that can be read. A broken one gives its error when it is asked for by name."""
    boxes = {}
    for path in sorted(_folder().glob("*.toml")):
        try:
            boxes[path] = read_box(path)
        except BoardwrightError:
            continue
    return boxes


def all_boxes() -> list[Box]:
    """The saved ones, and those bundled that no saved one has replaced."""
    saved = list(saved_boxes().values())
    bundled = map(read_box, sorted((folders.bundled("resources") / "boxes").glob("*.toml")))
    return saved + [
        box for box in bundled if not names.find_exactly(box.name, (s.name for s in saved))
    ]


def find_box(name: str) -> Box:
    """By the path of its file, or by its name."""
    known = {box.name: box for box in all_boxes()}
    if files.is_file(name):
        return read_box(Path(name))
    if found := names.find(name, known):
        return known[found]
    if files.is_file(path := _folder() / f"{names.file_stem(name)}.toml"):
        return read_box(path)
    advice = f"{names.hint(name, known)} Save one when starting a game, or name a file."
    raise BoardwrightError(f'There is no box called "{name}". {advice}')


def save_box(box: Box) -> Path:
    """It takes the place of a saved box of the same name."""
    same = [
        path
        for path, other in saved_boxes().items()
        if names.fold(other.name) == names.fold(box.name)
    ]
    path = same[0] if same else files.unused_path(_folder(), names.file_stem(box.name), ".toml")
    heading = toml_values.pairs_text({"format": FORMAT, "name": box.name, "game": box.game})
    files.write_bytes(path, f"{heading}\n[rules]\n{toml_values.pairs_text(box.rules)}".encode())
    return path

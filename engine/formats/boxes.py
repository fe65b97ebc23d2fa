"""Boxes: a game's options, saved under a name for the next evening."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.core import fields, files, folders, names, toml_values
from engine.core.errors import BoardwrightError
from engine.formats import toml_text
from engine.plugin.registry import game_named

FORMAT = 2


@dataclass(frozen=True)
class Box:
    name: str
    game: str
    rules: Mapping[str, Any]
    path: Path | None = field(default=None, compare=False)


def _folder() -> Path:
    return folders.user_folder() / "boxes"


def _text(path: Path) -> str:
    text = toml_values.with_plain_spaces(files.read_text(path))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def error_in(path: Path, key: str, cause: str) -> BoardwrightError:
    document = toml_text.cut(_text(path))
    lines = [
        part.line
        for table in (document.root, *document.tables)
        for part in table.statements
        if names.fold(part.key) == names.fold(key)
    ]
    return BoardwrightError(f"{path}{f', line {lines[0]}' if lines else ''}: {cause}")


def _unknown(key: str, known: list[str]) -> str:
    meant = names.nearest(key, known)
    advice = f'Did you mean "{meant}"? ' if meant else ""
    return f'"{names.shorten(key)}". {advice}Known are: {", ".join(known)}.'


def _check_records(option: fields.Field, records: object) -> None:
    """So that an error names the list and the record."""
    known = [part.key for part in option.parts]
    for record in fields.items(option.key, records):
        name = fields.table(option.key, record, known).get(known[0], "one with no name")
        try:
            for key in fields.read_values(option.parts, record).keys() - known:
                raise fields.FieldError(key, f"there is no {_unknown(key, known)}")
        except fields.FieldError as error:
            place = f"{option.key}, {names.shorten(str(name))}"
            raise fields.FieldError(option.key, f"{place}: {error}") from None


def read_box(path: Path) -> Box:
    try:
        parsed = toml_values.parse(_text(path), str(path))
        top = fields.table("the file", parsed, ("format", "name", "game", "rules"))
        if (number := fields.whole("format", top.get("format", FORMAT), low=1)) > FORMAT:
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
        given = fields.table("rules", top.get("rules", {}), keys)
        for key in given.keys() - keys:
            raise fields.FieldError(key, f"there is no option {_unknown(key, keys)}")
        for option in game.rules:
            # Format 1 kept whatever else a map's records held.
            if option.parts and option.key in given and number > 1:
                _check_records(option, given[option.key])
        rules = fields.read_values(game.rules, given, "rules")
        return Box(fields.text("name", top.get("name", path.stem)), game.name, rules, path)
    except fields.FieldError as error:
        raise error_in(path, error.key, str(error)) from None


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
    rules = dict(box.rules)
    for option in game_named(box.game).rules:
        if (known := {part.key for part in option.parts}) and option.key in rules:
            rules[option.key] = [
                {key: value for key, value in record.items() if key in known}
                for record in rules[option.key]
            ]
    files.write_bytes(path, f"{heading}\n[rules]\n{toml_values.pairs_text(rules)}".encode())
    return path

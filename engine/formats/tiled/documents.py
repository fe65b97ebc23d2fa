"""Tiled's files, in XML or JSON, as the tables of its JSON form."""

import json
import math
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.core import fields, files
from engine.core.errors import BoardwrightError

Node = dict[str, Any]
_LAYERS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_MOST_PIXELS = 10**9
_DEEPEST_LIST = 50


class DamagedFile(BoardwrightError):
    """Whoever catches it adds the file."""


def whole(node: Node, key: str, default: int | None = None) -> int:
    value = number(node, key, default, 2**32)
    if not value.is_integer():
        raise DamagedFile(f"{key} must be a whole number, not {value:g}")
    return int(value)


def number(node: Node, key: str, default: float | None = 0.0, most: float = _MOST_PIXELS) -> float:
    value = node.get(key, default)
    if value is None:
        raise DamagedFile(f"{key} is missing")
    try:
        figure = float(value)
    except (TypeError, ValueError, OverflowError):
        figure = math.nan
    if not abs(figure) <= most:
        raise DamagedFile(f"{key} must be a number within {most:,.0f}, not {fields.shown(value)}")
    return figure


def text(node: Node, *keys: str) -> str:
    """The first of the keys that holds any."""
    found = next((str(node[key]) for key in keys if node.get(key)), "")
    return found if found.isascii() else found.encode(errors="replace").decode()


def is_on(node: Node, key: str, default: bool = False) -> bool:
    return node.get(key, default) not in (False, "0", "false")


def children(node: Node, key: str) -> list[Node]:
    listed = node.get(key) or []
    if isinstance(listed, dict):  # before Tiled 1.2, tiles were a table by their number
        listed = [{"id": name, **row} for name, row in listed.items() if isinstance(row, dict)]
    if not isinstance(listed, list) or not all(isinstance(child, dict) for child in listed):
        raise DamagedFile(f"{key} must be a list of tables")
    return listed


def _json_value(row: Node, depth: int = 0) -> object:
    value = row.get("value", "")
    if row.get("type") != "list" or not isinstance(value, list):
        return value
    if depth > _DEEPEST_LIST:
        raise DamagedFile("its lists are nested too deeply")
    return [_json_value(item, depth + 1) if isinstance(item, dict) else item for item in value]


def properties(node: Node) -> Node:
    if isinstance(node.get("properties"), dict):
        return dict(node["properties"])
    return {text(row, "name"): _json_value(row) for row in children(node, "properties")}


def _property(element: Element) -> Node:
    kind, written = element.get("type", "string"), element.get("value", element.text or "")
    value: object = written
    if kind in ("int", "float"):
        figure = number({"value": written or 0}, "value", most=1e18)
        value = int(figure) if kind == "int" else figure
    elif kind == "bool":
        value = written == "true"
    elif kind == "class":
        value = properties(_node(element))
    elif kind == "list":
        value = [_property(item)["value"] for item in element.findall("item")]
    return {"name": element.get("name", ""), "value": value}


def _data(element: Element) -> object:
    tiles = element.findall("tile")
    return [whole(tile.attrib, "gid", 0) for tile in tiles] if tiles else element.text or ""


def _points(element: Element) -> list[Node]:
    pairs = (pair.partition(",") for pair in element.get("points", "").split())
    return [{"x": x, "y": y} for x, _, y in pairs]


def _node(element: Element) -> Node:
    node: Node = dict(element.attrib)

    def add(key: str, value: object) -> None:
        if not isinstance(node.get(key), list):
            node[key] = []
        node[key].append(value)

    for child in element:
        if child.tag in _LAYERS:
            add("layers", _node(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object", "wangset"):
            add(f"{child.tag}s", _node(child))
        elif child.tag == "properties":
            node["properties"] = list(map(_property, child.findall("property")))
        elif child.tag == "data":
            node |= {key: child.get(key, "") for key in ("encoding", "compression")}
            chunks = [{**chunk.attrib, "data": _data(chunk)} for chunk in child.findall("chunk")]
            node |= {"chunks": chunks} if chunks else {"data": _data(child)}
        elif child.tag == "image":
            node |= {"image": child.get("source", ""), "imagewidth": child.get("width", 0)}
        elif child.tag in ("polygon", "polyline"):
            node[child.tag] = _points(child)
        elif child.tag == "text":
            node["text"] = {**child.attrib, "text": child.text or ""}
        elif child.tag in ("point", "ellipse"):
            node[child.tag] = True
    return node


def heading(xml: str) -> Node:
    """The outermost element alone, so that a large file of the wrong kind is refused at once."""
    parser: ElementTree.XMLPullParser[Element] = ElementTree.XMLPullParser(["start"])
    try:
        parser.feed(_checked(xml)[:65536])
        for event in parser.read_events():
            if isinstance(root := event[-1], Element):
                return {**root.attrib, "type": root.tag}
    except ElementTree.ParseError as error:
        raise DamagedFile(f"it is not valid XML ({error})") from None
    raise DamagedFile("it holds no map")


def _checked(xml: str) -> str:
    if "<!ENTITY" in xml:
        raise DamagedFile("it defines XML entities, which Tiled never writes")
    return xml.lstrip()


def from_xml(xml: str) -> Node:
    try:
        root = ElementTree.fromstring(_checked(xml))
        return _node(root) | {"type": root.tag}
    except ElementTree.ParseError as error:
        raise DamagedFile(f"it is not valid XML ({error})") from None
    except RecursionError:
        raise DamagedFile("its groups are nested too deeply") from None


def from_json(written: str) -> Node:
    try:
        data = json.loads(written)
    except json.JSONDecodeError as error:
        raise DamagedFile(
            f"it is not valid JSON ({error.msg}: line {error.lineno}, column {error.colno})"
        ) from None
    except (RecursionError, ValueError):
        raise DamagedFile(
            "its brackets are nested too deeply, or a number is far too long"
        ) from None
    if not isinstance(data, dict):
        raise DamagedFile("it is JSON, but holds no map")
    return data


def outside(folder: Path, name: str) -> tuple[Node, Path]:
    """A tileset or a template in a file of its own, with its folder."""
    path = folder / name.replace("\\", "/")
    if files.is_on_another_machine(path, folder) or not files.is_file(path):
        raise DamagedFile("it is missing")
    written = files.read_text(path)
    return (from_xml if written.lstrip().startswith("<") else from_json)(written), path.parent

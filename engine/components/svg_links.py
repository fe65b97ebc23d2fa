"""The files that an SVG picture refers to.

Qt would follow such a reference anywhere on the disk, so it is only ever given a copy with none.
"""

import base64
import io
import re
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from engine.core import files
from engine.core.errors import BoardwrightError

_GZIP = b"\x1f\x8b"
_DATA = re.compile(r"data:[^,]*;base64,(.*)", re.DOTALL)


def _may_be_svg(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith((b"<", _GZIP))


def _rewritten(path: Path, new_address: Callable[[str], str]) -> bytes:
    """With each image's address replaced, and with no doctype or outside style sheet."""
    from xml.sax import SAXException, parseString, saxutils, xmlreader

    class Writer(saxutils.XMLGenerator):
        def startElement(self, name: str, attrs: xmlreader.AttributesImpl) -> None:
            values = dict(attrs.items())
            if name.casefold().endswith("image"):
                for key in values:
                    if key.casefold().endswith("href"):
                        values[key] = new_address(values[key].strip())
            super().startElement(name, xmlreader.AttributesImpl(values))

        def processingInstruction(self, target: str, data: str) -> None:
            pass

    content, copy = files.read_bytes(path), io.BytesIO()
    try:
        if content.startswith(_GZIP):
            content = zlib.decompressobj(wbits=31).decompress(content, files.MAX_FILE_BYTES)
        parseString(content, Writer(copy, "utf-8"))
    except (SAXException, zlib.error, LookupError, ValueError):
        raise BoardwrightError(f"{path} is not a well-formed SVG. Save it again.") from None
    return copy.getvalue()


def _linked_file(svg: Path, address: str) -> Path | None:
    name = re.sub(r"^file:(//)?(/(?=[A-Za-z]:))?", "", address)
    paths = (svg.parent / each for each in (name, unquote(name)))
    near = (path for path in paths if not files.is_on_another_machine(path, svg))
    return next(filter(files.is_file, near), None)


@lru_cache(maxsize=4096)
def _addresses(path: Path, changed_at: int) -> tuple[str, ...]:
    found: list[str] = []

    def note(address: str) -> str:
        if not _DATA.match(address):
            found.append(address)
        return ""

    with path.open("rb") as stream:
        if _may_be_svg(stream.read(1024)):
            _rewritten(path, note)
    return tuple(found)


def linked_files(path: Path) -> list[Path]:
    """Those that exist. A picture of another kind, or one that cannot be read, has none."""
    try:
        addresses = _addresses(path, path.stat().st_mtime_ns)
    except (OSError, BoardwrightError):
        return []
    return [file for address in addresses if (file := _linked_file(path, address))]


def self_contained(path: Path, may_embed: Callable[[Path], bool]) -> bytes:
    """The SVG with the linked pictures that it may embed, and with no link to any other."""

    def embedded(address: str) -> str:
        content = b""
        if data := _DATA.match(address):
            content = base64.b64decode(data[1] + "==")
        elif (file := _linked_file(path, address)) and may_embed(file):
            content = files.read_bytes(file)
        if not content or _may_be_svg(content):  # an SVG within could have links of its own
            return ""
        kind = "jpeg" if content.startswith(b"\xff\xd8") else "png"
        return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"

    return _rewritten(path, embedded)

"""The tile numbers of a layer, in every encoding, with limits checked before unpacking."""

import base64
import binascii
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.board.grid import MAX_CELLS
from engine.core.names import shorten
from engine.formats.tiled.documents import DamagedFile, Node, children, is_on, number, text, whole

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Numbers = NDArray[np.uint32]
TILE_BITS = 0x0FFF_FFFF
"""The four above them say how a tile is flipped and turned."""
MOST_IN_ALL_LAYERS = 20 * MAX_CELLS
_DEEPEST = 50


class TooLarge(DamagedFile):
    pass


@dataclass(frozen=True)
class Layer:
    node: Node
    is_visible: bool
    offset: complex

    @property
    def name(self) -> str:
        return shorten(text(self.node, "name"))


@dataclass(frozen=True)
class Chunk:
    left: int
    top: int
    numbers: Numbers


def flattened(node: Node, parent: Layer | None = None, depth: int = 0) -> Iterator[Layer]:
    """From the bottom up, with what their groups do to them."""
    if depth > _DEEPEST:
        raise DamagedFile("its groups are nested too deeply")
    for child in children(node, "layers"):
        offset = complex(number(child, "offsetx"), number(child, "offsety"))
        is_visible = is_on(child, "visible", True) and (not parent or parent.is_visible)
        layer = Layer(child, is_visible, offset + (parent.offset if parent else 0))
        yield from flattened(child, layer, depth + 1) if child.get("type") == "group" else [layer]


def refuse_past_limit(width: int, height: int) -> None:
    if width < 0 or height < 0:
        raise DamagedFile(f"it has a size of {width:,} by {height:,}")
    if width * height > MAX_CELLS or max(width, height) > MAX_CELLS:
        raise TooLarge(
            f"{width:,} columns by {height:,} rows is past the limit of {MAX_CELLS:,} cells"
        )


def unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """At most one byte more than is wanted, so that a bomb never goes off."""
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
        try:
            content = stream.decompress(packed, most + 1)
        except zlib.error:
            raise DamagedFile(f"its {compression} data is broken") from None
        is_whole = stream.eof
    elif compression == "zstd":
        frames = zstd.ZstdDecompressor()
        try:
            content = frames.decompress(packed, most + 1)
        except zstd.ZstdError:
            raise DamagedFile("its zstd data is broken") from None
        is_whole = frames.eof
    else:
        raise DamagedFile(
            f'its compression "{shorten(compression)}" is none of zlib, gzip and zstd'
        )
    if len(content) > most:
        raise TooLarge(f"its data unpacks to more than the {most:,} bytes that there is room for")
    if not is_whole:
        raise DamagedFile(f"its {compression} data is cut short")
    return content


def _numbers(layer: Node, data: object, count: int) -> Numbers:
    encoding = text(layer, "encoding")
    if isinstance(data, str) and encoding == "base64":
        try:
            packed = base64.b64decode("".join(data.split()), validate=True)
        except (binascii.Error, ValueError):
            raise DamagedFile("its base64 data is broken") from None
        content = unpacked(packed, text(layer, "compression"), 4 * count)
        if len(content) % 4:
            raise DamagedFile("its data is cut short")
        return np.frombuffer(content, "<u4")
    if isinstance(data, str) and encoding in ("csv", ""):
        data = data.replace(",", " ").split(maxsplit=count)
    elif not isinstance(data, list):
        raise DamagedFile(f'its encoding "{shorten(encoding)}" is neither csv nor base64')
    if len(data) > count:
        raise DamagedFile(f"it holds more than the {count:,} tiles that its size allows")
    try:
        return np.fromiter(map(int, data), np.uint32, len(data))
    except (TypeError, ValueError, OverflowError):
        raise DamagedFile("it holds something that is not a tile's number") from None


def _parts(layer: Layer, top: Node) -> list[tuple[Node, int, int]]:
    parts = children(layer.node, "chunks")
    data = layer.node.get("data")
    is_empty = is_on(top, "infinite") and not (data.strip() if isinstance(data, str) else data)
    if not parts and not is_empty:
        size = {key: layer.node.get(key, top.get(key)) for key in ("width", "height")}
        parts = [{**size, "data": layer.node.get("data", [])}]
    return [(part, whole(part, "width"), whole(part, "height")) for part in parts]


def chunks_of(layers: list[Layer], top: Node) -> list[list[Chunk]]:
    """For each layer."""
    sized = [_parts(layer, top) for layer in layers]
    for _, width, height in (part for parts in sized for part in parts):
        refuse_past_limit(width, height)
    if sum(w * h for parts in sized for _, w, h in parts) > MOST_IN_ALL_LAYERS:
        raise TooLarge(f"its layers together are past the limit of {MOST_IN_ALL_LAYERS:,} tiles")
    found: list[list[Chunk]] = []
    for layer, parts in zip(layers, sized, strict=True):
        found.append([])
        for part, width, height in parts:
            try:
                numbers = _numbers(layer.node, part.get("data"), width * height)
                if numbers.size != width * height:
                    raise DamagedFile(
                        f"it holds {numbers.size:,} tiles in place of {width} by {height}"
                    )
            except DamagedFile as error:
                raise type(error)(f'in the layer "{layer.name}", {error}') from None
            chunk = Chunk(whole(part, "x", 0), whole(part, "y", 0), numbers.reshape(height, width))
            found[-1].append(chunk)
    return found


def trimmed(chunk: Chunk) -> Chunk | None:
    """Without its empty rim."""
    rows, columns = (np.flatnonzero(chunk.numbers.any(axis)) for axis in (1, 0))
    if not rows.size:
        return None
    inside = chunk.numbers[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return Chunk(chunk.left + int(columns[0]), chunk.top + int(rows[0]), inside)

"""What an import gives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.board.model import Map


@dataclass(frozen=True)
class Imported:
    board: Map
    skipped: Sequence[str]
    """What could not be carried over, each to follow the word "Skipped"."""
    remarks: Sequence[str] = ()
    matches: Mapping[str, str] = field(default_factory=dict)
    """The terrains that were given for tiles."""
    variations: Mapping[str, Callable[[], "Imported | None"]] = field(default_factory=dict)
    """Reads each of the boards that the file offers, by name. `board` is the first."""

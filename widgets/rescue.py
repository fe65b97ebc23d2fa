"""What is asked of a window after an unexpected fault."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class Rescuable(Protocol):
    def rescue(self) -> str:
        """Put unsaved work on disk, and tell the user in a sentence where it stands."""

"""How a long job says where it is."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Takes how much is done, and of what total. It may raise `Cancelled` to stop the job."""


def no_progress(done: int, total: int) -> None:
    pass

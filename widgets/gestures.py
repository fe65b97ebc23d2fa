"""Whether the user is dragging, panning or zooming, so that background work can wait.

Python's threads share one interpreter. Qt lets go of it in many calls, and a busy thread then keeps
the window waiting after each: hundreds of times a frame.
"""

import time

_LASTS_SECONDS = 0.1
"""After its latest frame. Long enough to bridge the gap to the next."""
_ends_at = 0.0


def note_frame() -> None:
    global _ends_at
    _ends_at = time.monotonic() + _LASTS_SECONDS


def is_under_way() -> bool:
    return time.monotonic() < _ends_at


def wait_until_over(done: int, total: int) -> None:
    """The `Progress` to give a long job, so that it takes no next step during a gesture."""
    while is_under_way():
        time.sleep(_LASTS_SECONDS / 10)

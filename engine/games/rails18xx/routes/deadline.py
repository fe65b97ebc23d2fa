"""When to stop searching."""

import time
from collections.abc import Callable

from engine.core.errors import Cancelled


class Deadline:
    def __init__(self, seconds: float, cancelled: Callable[[], bool] = lambda: False) -> None:
        self._end = time.monotonic() + seconds
        self._cancelled = cancelled
        self._is_up = False

    def is_up(self) -> bool:
        self._is_up = self._is_up or time.monotonic() >= self._end or self._cancelled()
        return self._is_up

    def check(self) -> None:
        if self.is_up():
            raise Cancelled

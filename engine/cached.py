"""`cached_property` as it is from Python 3.12, with no lock.

Before that, all objects of a class share one lock. A background job that paused for a drag while
it held the lock would stop the window too.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached_property(Generic[Value]):
    def __init__(self, make: Callable[[Any], Value]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        kept: Value = vars(instance).setdefault(self._make.__name__, self._make(instance))
        return kept

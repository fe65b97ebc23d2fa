"""Keeps an error in a method that Qt calls, such as `paintEvent`, from crashing the process.

Before Python 3.12, an error such as a division by zero has no exception object until something
catches it. PySide (6.12.1 at least) takes for granted that it has one. So each override catches
its errors and raises them again.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache, partial, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand


def _catching(method: FunctionType) -> Callable[..., Any]:
    code = method.__code__
    # As a slot, it is sent all that a signal carries, which may be more than `method` takes.
    most = None if code.co_flags & inspect.CO_VARARGS else code.co_argcount

    @wraps(method)
    def call(*given: object, **named: object) -> Any:
        try:
            return method(*given[:most], **named)
        except BaseException:
            raise

    return call


def _is_qt(kind: type) -> bool:
    return kind.__module__.startswith("PySide6")


def _guard(kind: type) -> None:
    if not _is_qt(kind):
        inherited = [vars(base) for base in kind.__mro__ if _is_qt(base)]
        for name, method in list(vars(kind).items()):
            is_method = isinstance(method, FunctionType) and not name.startswith("_")
            if is_method and any(name in names for names in inherited):
                setattr(kind, name, _catching(method))


def _guard_subclass(root: type, kind: type) -> None:
    super(root, kind).__init_subclass__()  # type: ignore[arg-type]  # `Generic` needs its turn
    _guard(kind)


def _descendants(kind: type) -> set[type]:
    return {kind}.union(*map(_descendants, type.__subclasses__(kind)))


@cache
def guard_overrides() -> None:
    """Of the classes that there are, and of those still to be imported."""
    if sys.version_info < (3, 12):
        for root in (QObject, QUndoCommand):
            for kind in _descendants(root):
                _guard(kind)
            hook = classmethod(partial(_guard_subclass, root))
            root.__init_subclass__ = hook  # type: ignore[method-assign, assignment]

"""Frozen dataclasses that cost little to import.

`dataclass(frozen=True)` compiles six methods for each class, which was a sixth of a launch. Here
only `__init__` is compiled, and only for the classes that are used.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform, overload

Class = TypeVar("Class", bound=type)


def _compile_init(kind: Any) -> Any:
    scope: dict[str, Any] = {"_set": object.__setattr__, "_unset": MISSING}
    positional, keywords, body = list[str](), list[str](), ["pass"]
    for part in fields(kind):
        name = parameter = given = part.name
        if part.default_factory is not MISSING:
            scope[f"_make_{name}"], parameter = part.default_factory, f"{name}=_unset"
            given = f"_make_{name}()" + f" if {name} is _unset else {name}" * part.init
        elif part.default is not MISSING:
            scope[f"_usual_{name}"], parameter = part.default, f"{name}=_usual_{name}"
            given = name if part.init else f"_usual_{name}"
        if part.init:
            (keywords if part.kw_only else positional).append(parameter)
        body.append(f"_set(self, {name!r}, {given})")
    body += ["self.__post_init__()"] * hasattr(kind, "__post_init__")
    parameters = ", ".join(["self", *positional, *["*"] * bool(keywords), *keywords])
    exec(f"def __init__({parameters}): {'; '.join(body)}", scope)
    init = scope["__init__"]
    init.__qualname__ = f"{kind.__qualname__}.__init__"
    init.__annotations__ = {part.name: part.type for part in fields(kind) if part.init}
    return init


class _InitOnFirstUse:
    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def __get__(self, instance: object, owner: type) -> Any:
        self._kind.__init__ = init = _compile_init(self._kind)
        return init.__get__(instance, owner)


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name!r}")


def _repr(self: Any) -> str:
    shown = (f"{part.name}={getattr(self, part.name)!r}" for part in fields(self) if part.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _compare_by_fields(kind: Any) -> None:
    names = [part.name for part in fields(kind) if part.compare]
    key: Callable[[object], object] = (
        attrgetter(*names) if len(names) > 1 else lambda own: (*map(own.__getattribute__, names),)
    )

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(self) is type(other) else NotImplemented

    kind.__eq__, kind.__hash__ = equals, lambda self: hash(key(self))


@overload
def frozen(kind: Class, /) -> Class: ...
@overload
def frozen(*, eq: bool = True, kw_only: bool = False) -> Callable[[Class], Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: Any = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    def build(kind: Any) -> Any:
        kind.__doc__ = kind.__doc__ or kind.__name__  # or one is made up, slowly
        dataclass(kind, init=False, repr=False, eq=False, kw_only=kw_only)
        kind.__init__, kind.__repr__ = _InitOnFirstUse(kind), _repr
        kind.__setattr__ = kind.__delattr__ = _refuse
        if eq:
            _compare_by_fields(kind)
        return kind

    return build(kind) if kind else build

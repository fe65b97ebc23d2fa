"""`frozen` must behave as the standard frozen dataclass does."""

import copy
import dataclasses
import inspect
import pickle
from dataclasses import field
from functools import partial

import pytest

from engine.board.model import Place
from engine.frozen import frozen


def family(decorate):
    @decorate(kw_only=True)
    class Base:
        tags: tuple = field(default_factory=tuple)
        serial: int = field(default=0, compare=False, repr=False)

    @decorate()
    class Child(Base):
        name: str
        size: int = 3
        notes: dict = field(default_factory=dict, init=False, compare=False)

        def __post_init__(self):
            self.notes["double"] = 2 * self.size

    @decorate()
    class Single:
        only: int

    @decorate()
    class Empty:
        pass

    @decorate(eq=False)
    class Unique:
        only: int

    return Base, Child, Single, Empty, Unique


def observations(decorate):
    base, child, single, empty, unique = kinds = family(decorate)
    parameters = [
        [(p.name, p.kind) for p in inspect.signature(kind).parameters.values()] for kind in kinds
    ]
    one = child("a", tags=(1,), serial=4)
    values = [
        *(one, child("a", 3, tags=(1,)), dataclasses.replace(one, size=5), copy.deepcopy(one)),
        *(base(tags=(1,)), single(1), single(only=1), single(2), empty(), empty()),
    ]
    return (
        parameters,
        [(repr(value), hash(value), vars(value)) for value in values],
        [[a == b for a in values] for b in values],
        unique(1) == unique(1),
        one.notes is values[1].notes,
        child.__match_args__,
    )


def test_it_agrees_with_the_standard_dataclass():
    assert observations(frozen) == observations(partial(dataclasses.dataclass, frozen=True))


def test_nothing_can_be_changed_or_left_out():
    _, child, *_ = family(frozen)
    with pytest.raises(TypeError, match=r"Child.__init__.*'name'"):
        child()
    with pytest.raises(dataclasses.FrozenInstanceError):
        child("a").name = "b"
    with pytest.raises(dataclasses.FrozenInstanceError):
        del child("a").name


def test_a_value_crosses_to_another_process_whole():
    place = Place("Bern", "small", (1, 2))
    back = pickle.loads(pickle.dumps(place))
    assert (back, back.id) == (place, place.id)

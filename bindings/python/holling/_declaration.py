# SPDX-License-Identifier: GPL-3.0-or-later
"""What the attributes of a model's class have in common."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._c import TYPES, _, c
from ._call import Call

T = TypeVar("T")
Self = TypeVar("Self")
SelfPart = TypeVar("SelfPart", bound="Part")
Array = NDArray[Any]
Role = Literal["producer", "prey", "predator"]
Summary = Literal["sum", "mean"]


class Point(NamedTuple):
    """A position: x is to the right, y is down the view, and z is up from the ground."""

    x: float
    y: float
    z: float = 0


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def get_index(value: object, options: Sequence[object]) -> int:
    if value not in options:
        listed = ", ".join(map(repr, options))
        raise ValueError(_("{value!r} is not one of {options}").format(value=value, options=listed))
    return options.index(value)


def get_type(dtype: DTypeLike, options: Sequence[np.dtype[Any]] = TYPES) -> int:
    return get_index(np.dtype(dtype).name, [option.name for option in options])


def to_label(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


class Measure:
    """How to record something as an observable."""

    def __init__(self, role: Role | None, unit: str | None, summary: Summary | None = "sum"):
        self.role = get_index(role, (None, *get_args(Role)))
        self.unit = unit
        self.summary = None if summary is None else get_index(summary, get_args(Summary))

    def declare(self, schema: int, name: str, label: str, source: str | None) -> int | None:
        if self.summary is None:
            return None
        observable: int = c.hol_schema_add_observable(schema, name, label, self.role)
        c.hol_observable_set_unit(observable, self.unit)
        if source is not None:
            c.hol_observable_set_source(observable, self.summary, source)
        return observable


class Declaration:
    """An attribute of a class, whose name is its id."""

    def __init__(self, label: str | None) -> None:
        self._id = ""
        self._label = label or ""

    def __set_name__(self, owner: type, name: str) -> None:
        self._id = name
        self._label = self._label or to_label(name)

    def _declare(self, schema: int, owner: type) -> None:
        raise NotImplementedError


def list_declarations(owner: type) -> list[Declaration]:
    """In the order written, with those of a base class first."""
    members = {name: item for base in owner.__mro__[::-1] for name, item in vars(base).items()}
    return [item for item in members.values() if isinstance(item, Declaration)]


class Holder:
    """Reaches the world through its attributes, for the length of one call."""

    _call: Call

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and not hasattr(getattr(type(self), name, None), "__set__"):
            raise AttributeError(
                _("{name!r} is not declared, so it would be forgotten when this function returns; "
                  "declare it in the class as a Scalar, Grid or Column").format(name=name))
        super().__setattr__(name, value)


class Value(Declaration, Generic[T]):
    """A declaration that reads as a number or an array."""

    @overload
    def __get__(self: Self, holder: None, owner: type) -> Self: ...

    @overload
    def __get__(self, holder: Holder, owner: type) -> T: ...

    def __get__(self, holder: Holder | None, owner: type) -> object:
        return self if holder is None else self._read(holder)

    def __set__(self, holder: Holder, value: Any) -> None:
        raise AttributeError(_("a model cannot set {name!r}").format(name=self._id))

    def _read(self, holder: Holder) -> T:
        raise NotImplementedError


class Part(Declaration, Holder):
    """A declaration that reads as a copy of itself, tied to the call."""

    def __get__(self: SelfPart, holder: Holder | None, owner: type) -> SelfPart:
        return self if holder is None else self._bind(holder._call)

    def _bind(self: SelfPart, call: Call) -> SelfPart:
        bound = call.keep(self, self._copy)
        bound.__dict__["_call"] = call
        return bound

    def _copy(self: SelfPart) -> SelfPart:
        """Several times as fast as copy.copy()."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

# SPDX-License-Identifier: GPL-3.0-or-later
"""Grids, single numbers, and observables that a model computes."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._agents import Agents
from ._c import TYPES, _, c
from ._declaration import Array, Holder, Measure, Role, Summary, Value, get_type, require
from ._space import require_space


class Grid(Value[Array]):
    """A value in every cell, 0 at first, as an array that is indexed by [y, x].

    Its mean is recorded, unless record is "sum" or None.
    """

    def __init__(self, dtype: DTypeLike = np.float32, *, label: str | None = None,
                 unit: str | None = None, role: Role | None = None,
                 record: Summary | None = "mean") -> None:
        super().__init__(label)
        self._type = get_type(dtype, TYPES[:-1])
        self._measure = Measure(role, unit, record)

    def _add(self, schema: int) -> None:
        c.hol_schema_add_grid(schema, self._id, self._type)

    def _declare(self, schema: int, owner: type) -> None:
        require_space(owner)
        self._add(schema)
        c.hol_schema_set_state_label(schema, self._id, self._label)
        self._measure.declare(schema, self._id, self._label, self._id)

    def _read(self, holder: Holder) -> Array:
        call = holder._call
        address = c.hol_world_get_grid(call.open("read"), self._id, self._type)
        shape = call.keep("shape", lambda: require_space(type(holder))._bind(call).shape)
        return call.lend(self._id, address, shape, TYPES[self._type])

    def __set__(self, holder: Holder, value: ArrayLike) -> None:
        self._read(holder)[...] = value


class Scalar(Value[float]):
    """One number, 0 at first."""

    def __init__(self, *, label: str | None = None, unit: str | None = None,
                 role: Role | None = None, record: bool = True) -> None:
        super().__init__(label)
        self._measure = Measure(role, unit, "sum" if record else None)

    def _declare(self, schema: int, owner: type) -> None:
        c.hol_schema_add_scalar(schema, self._id)
        c.hol_schema_set_state_label(schema, self._id, self._label)
        self._measure.declare(schema, self._id, self._label, self._id)

    def _find(self, world: int) -> ctypes.c_double:
        return ctypes.c_double.from_address(c.hol_world_get_scalar(world, self._id))

    def _read(self, holder: Holder) -> float:
        return self._find(holder._call.open("read")).value

    def __set__(self, holder: Holder, value: Any) -> None:
        self._find(holder._call.open("write")).value = float(value)


class Total(Scalar):
    """A count of events since the start. With deaths_of, its label is a cause of death."""

    def __init__(self, *, label: str | None = None, deaths_of: Agents | None = None) -> None:
        super().__init__(label=label)
        require(isinstance(deaths_of, Agents | None), _("deaths_of takes the model's Agents"))
        self._victims = deaths_of

    def _declare(self, schema: int, owner: type) -> None:
        total = c.hol_schema_add_total(schema, self._id, self._label)
        if self._victims is not None:
            c.hol_observable_mark_deaths(total, self._victims._id, self._label)


class Observable(Value[float]):
    def __init__(self, function: Callable[[Any], Any], label: str | None, measure: Measure):
        super().__init__(label)
        self._function = function
        self._measure = measure

    def _declare(self, schema: int, owner: type) -> None:
        self._measure.declare(schema, self._id, self._label, None)

    def _read(self, holder: Holder) -> float:
        return float(self._function(holder))


def observable(*, label: str | None = None, unit: str | None = None,
               role: Role | None = None) -> Callable[[Callable[[Any], Any]], Observable]:
    """Records the number that a method returns, or nan for none. It then reads as a property."""
    measure = Measure(role, unit)
    return lambda function: Observable(function, label, measure)

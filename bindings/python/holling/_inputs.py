# SPDX-License-Identifier: GPL-3.0-or-later
"""Maps, series and tables, which a run may take from files."""

import ctypes
import math
from collections.abc import Mapping

import numpy as np

from ._c import _, c
from ._declaration import Array, Holder, Role, Summary, Value, require
from ._space import require_space
from ._state import Grid


def explain(param: object, help: str | None, unit: str | None = None) -> None:
    c.hol_param_set_help(param, help)
    c.hol_param_set_unit(param, unit)


class Raster(Grid):
    def _declare(self, schema: int, owner: type) -> None:
        super()._declare(schema, owner)
        require_space(owner)._has_map = True


class Map(Raster):
    """A Grid that starts from a raster, or else with the default in every cell."""

    def __init__(self, default: float = 0, low: float = -math.inf, high: float = math.inf, *,
                 label: str | None = None, unit: str | None = None, help: str | None = None,
                 role: Role | None = None, record: Summary | None = None) -> None:
        super().__init__(label=label, unit=unit, role=role, record=record)
        self._numbers = (float(default), float(low), float(high))
        self._help = help

    def _add(self, schema: int) -> None:
        explain(c.hol_schema_add_map(schema, self._id, self._label, *self._numbers), self._help,
                self._measure.unit)


class Zone(Raster):
    """A Grid that is 1 where a raster has any number but 0. With lines, resampling opens no gap."""

    def __init__(self, *, lines: bool = False, label: str | None = None, help: str | None = None,
                 record: Summary | None = None) -> None:
        super().__init__(np.uint8, label=label, record=record)
        self._has_lines = lines
        self._help = help

    def _add(self, schema: int) -> None:
        zone = c.hol_schema_add_zone(schema, self._id, self._label)
        explain(zone, self._help)
        if self._has_lines:
            c.hol_param_mark_lines(zone)


class Series(Value[float]):
    """A number that follows a table of times, or else is the default. It reads as its value now."""

    def __init__(self, default: float = 0, low: float = -math.inf, high: float = math.inf, *,
                 label: str | None = None, unit: str | None = None,
                 help: str | None = None) -> None:
        super().__init__(label)
        self._numbers = (float(default), float(low), float(high))
        self._texts = (help, unit)

    def _declare(self, schema: int, owner: type) -> None:
        explain(c.hol_schema_add_series(schema, self._id, self._label, *self._numbers),
                *self._texts)

    def _read(self, holder: Holder) -> float:
        world = holder._call.open("read")
        return float(c.hol_world_get_series(world, self._id, c.hol_world_get_time(world)))


class InputTable(Value[dict[str, Array]]):
    """Columns of numbers from a file, as a dict of arrays, which are empty if there is none.

    The file may lack a column that has a default.
    """

    def __init__(self, *columns: str, defaults: Mapping[str, float] | None = None,
                 ranges: Mapping[str, tuple[float, float]] | None = None,
                 label: str | None = None, help: str | None = None) -> None:
        super().__init__(label)
        self._columns = [str(column) for column in columns]
        self._defaults = dict(defaults or {})
        self._ranges = dict(ranges or {})
        self._help = help
        for name in [*self._defaults, *self._ranges]:
            require(name in columns, _("{name!r} is not among the columns").format(name=name))

    def _declare(self, schema: int, owner: type) -> None:
        table = c.hol_schema_add_input_table(schema, self._id, self._label)
        explain(table, self._help)
        for name in self._columns:
            c.hol_param_add_column(table, name, self._defaults.get(name, math.nan),
                                   *self._ranges.get(name, (-math.inf, math.inf)))

    def _copy_column(self, world: int, name: str) -> Array:
        n_rows = ctypes.c_uint()
        address = c.hol_world_get_input_column(world, self._id, name, ctypes.byref(n_rows))
        return np.array((ctypes.c_double * n_rows.value).from_address(address) if address else [])

    def _read(self, holder: Holder) -> dict[str, Array]:
        world = holder._call.open("read")
        return holder._call.keep(
            self, lambda: {name: self._copy_column(world, name) for name in self._columns})

# SPDX-License-Identifier: GPL-3.0-or-later
"""Parameters, which become sliders, and presets of them."""

import math
from collections.abc import Mapping
from typing import TypeVar

from ._c import _, c
from ._declaration import Declaration, Holder, Value, require, to_label

T = TypeVar("T")
INT_MAX = 2**31 - 1
ON_RESET, ADVANCED = 1, 2


class Param(Value[T]):
    def __init__(self, label: str | None, help: str | None, group: str | None, on_reset: bool,
                 advanced: bool, unit: str | None = None,
                 slider: tuple[float, float] | None = None) -> None:
        super().__init__(label)
        require(slider is None or slider[0] <= slider[1], _("a slider is (low, high)"))
        self._help = help
        self._group = group
        self._flags = ON_RESET * on_reset | ADVANCED * advanced
        self._unit = unit
        self._slider = slider

    def _add(self, schema: int) -> object:
        raise NotImplementedError

    def _declare(self, schema: int, owner: type) -> None:
        c.hol_schema_begin_group(schema, self._group, self._flags)
        param = self._add(schema)
        c.hol_param_set_help(param, self._help)
        c.hol_param_set_unit(param, self._unit)
        if self._slider is not None:
            c.hol_param_set_slider_range(param, *self._slider)

    def _get_number(self, holder: Holder) -> float:
        return float(c.hol_world_get_real(holder._call.open(), self._id))


class Real(Param[float]):
    """A number from low to high. With on_reset, a change waits for the next start."""

    def __init__(self, default: float, low: float = -math.inf, high: float = math.inf, *,
                 label: str | None = None, unit: str | None = None, help: str | None = None,
                 slider: tuple[float, float] | None = None, group: str | None = None,
                 on_reset: bool = False, advanced: bool = False) -> None:
        super().__init__(label, help, group, on_reset, advanced, unit, slider)
        self._numbers = (float(default), float(low), float(high))

    def _add(self, schema: int) -> object:
        return c.hol_schema_add_real(schema, self._id, self._label, *self._numbers)

    def _read(self, holder: Holder) -> float:
        return self._get_number(holder)


class Integer(Param[int]):
    """A whole number from low to high."""

    def __init__(self, default: int, low: int, high: int, *, label: str | None = None,
                 unit: str | None = None, help: str | None = None,
                 slider: tuple[int, int] | None = None, group: str | None = None,
                 on_reset: bool = False, advanced: bool = False) -> None:
        super().__init__(label, help, group, on_reset, advanced, unit, slider)
        require(all(abs(n) <= INT_MAX and n == int(n) for n in (default, low, high)),
                _("an Integer takes whole numbers of up to 2**31 - 1"))
        self._numbers = (int(default), int(low), int(high))

    def _add(self, schema: int) -> object:
        return c.hol_schema_add_int(schema, self._id, self._label, *self._numbers)

    def _read(self, holder: Holder) -> int:
        return int(self._get_number(holder))


class Boolean(Param[bool]):
    """A switch."""

    def __init__(self, default: bool, *, label: str | None = None, help: str | None = None,
                 group: str | None = None, on_reset: bool = False, advanced: bool = False) -> None:
        super().__init__(label, help, group, on_reset, advanced)
        self._default = bool(default)

    def _add(self, schema: int) -> object:
        return c.hol_schema_add_boolean(schema, self._id, self._label, self._default)

    def _read(self, holder: Holder) -> bool:
        return bool(self._get_number(holder))


class Choice(Param[str]):
    """One of several words. The first is the default."""

    def __init__(self, *options: str, label: str | None = None, help: str | None = None,
                 group: str | None = None, on_reset: bool = False, advanced: bool = False) -> None:
        super().__init__(label, help, group, on_reset, advanced)
        self._options = options

    def _add(self, schema: int) -> object:
        param = c.hol_schema_add_choice(schema, self._id, self._label)
        for option in self._options:
            c.hol_param_add_option(param, option, to_label(option))
        return param

    def _read(self, holder: Holder) -> str:
        return self._options[int(self._get_number(holder))]


class Preset(Declaration):
    """Named values for some parameters, such as Preset({"regrowth": 0.01})."""

    def __init__(self, values: Mapping[str, float | str], *, label: str | None = None,
                 help: str | None = None) -> None:
        super().__init__(label)
        self._help = help
        self._values = " ".join(
            f"{name}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in values.items())

    def _declare(self, schema: int, owner: type) -> None:
        c.hol_schema_add_preset(schema, self._id, self._label, self._help, self._values)

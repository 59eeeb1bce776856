# SPDX-License-Identifier: GPL-3.0-or-later
"""One call of a model's function, and the memory that is lent to it."""

import gc
import weakref
from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._c import _, c

T = TypeVar("T")
Access = Literal["parameters", "read", "write"]


class Memory:
    """A grid or column. Every view of it, and every view of those, keeps this alive."""

    def __init__(self, name: str) -> None:
        self.name = name


class Loan:
    """What NumPy takes as the owner of an array."""

    def __init__(self, memory: Memory, interface: dict[str, Any]) -> None:
        self.memory = memory
        self.__array_interface__ = interface


class Call:
    def __init__(self, world: int, access: Access) -> None:
        self._world: int | None = world
        self._access = access
        self._lent: dict[int, Memory] = {}
        self._kept: dict[Hashable, object] = {}
        self.before_return: dict[Hashable, Callable[[], None]] = {}

    def open(self, access: Access = "parameters") -> int:
        """Gives the HolWorld, if this call allows such access to it."""
        if self._world is None:
            raise RuntimeError(_("this was kept from an earlier call; get it from self again"))
        if access != "parameters" and self._access == "parameters":
            raise RuntimeError(_("validate() sees the parameters only, as there is no state yet"))
        if access == "write" and self._access == "read":
            raise RuntimeError(_("an observable must not change the state"))
        return self._world

    @property
    def may_change(self) -> bool:
        return self._access == "write"

    def keep(self, key: Hashable, make: Callable[[], T]) -> T:
        """Gives the same thing for the same key until the call ends."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])

    def lend(self, name: str, address: int, shape: tuple[int, ...], dtype: np.dtype[Any],
             writable: bool = True) -> NDArray[Any]:
        interface = {
            "version": 3,
            "data": (address, not (writable and self.may_change)),
            "shape": shape,
            "typestr": dtype.str,
        }
        return np.asarray(Loan(self._lent.setdefault(address, Memory(name)), interface))

    def close(self) -> list[str]:
        """Takes back what was lent, and names whatever the model has kept."""
        world = self.open()
        for action in self.before_return.values():
            action()
        self.before_return.clear()
        self._kept.clear()
        self._world = None

        lent = {address: weakref.ref(memory) for address, memory in self._lent.items()}
        self._lent.clear()
        if any(reference() for reference in lent.values()):
            gc.collect()

        # A view cannot be revoked, so its memory leaves the world and lasts as long as it does.
        names = []
        for address, reference in lent.items():
            if memory := reference():
                c.hol_world_disown(world, address)
                weakref.finalize(memory, c.g_free, address)
                names.append(memory.name)
        return names

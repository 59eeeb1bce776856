# SPDX-License-Identifier: GPL-3.0-or-later
"""The same random numbers as a model in C draws."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import _, c
from ._call import Call
from ._declaration import Array, require

UNIFORM, INTEGER, NORMAL, BINOMIAL, POISSON = range(5)
WORDS_PER_DRAW = 5
MAX_COUNT = 1e15


class Draws:
    """A HolRandom for each counter, so that a second draw goes on from the first."""

    def __init__(self, stream: int) -> None:
        self.stream = stream
        self.states = np.empty((0, WORDS_PER_DRAW), np.uint64)

    def open(self, counters: Array) -> Array:
        new = np.ascontiguousarray(counters.ravel()[len(self.states):], np.uint64)
        if new.size > 0:
            states = np.empty((new.size, WORDS_PER_DRAW), np.uint64)
            c.bridge_open_draws(self.stream, new, states, new.size)
            self.states = np.concatenate([self.states, states]) if len(self.states) else states
        return self.states


class Random:
    """Draws a number for each agent or cell. Any argument may be an array with a value for each."""

    def __init__(self, call: Call, owner: str, name: str, get_counters: Callable[[], Array]):
        self._get_counters = get_counters
        self._call = call
        self._draws = call.keep(
            (owner, name), lambda: Draws(c.hol_world_get_stream(call.open("read"), str(name))))

    def _draw(self, distribution: int, first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
        self._call.open()
        counters = self._get_counters()
        firsts, seconds = (spread(side, counters.shape) for side in (first, second))
        values = np.empty(counters.shape)
        states = self._draws.open(counters)
        c.bridge_draw(distribution, states, firsts, firsts.size > 1, seconds, seconds.size > 1,
                      values, values.size)
        return values

    def uniform(self, low: ArrayLike = 0, high: ArrayLike = 1) -> NDArray[np.float64]:
        """From low up to high, which is never reached."""
        return self._draw(UNIFORM, low, high)

    def chance(self, probability: ArrayLike) -> NDArray[np.bool_]:
        """Whether an event with this probability happens."""
        return np.asarray(np.less(self.uniform(), probability))

    def integer(self, low: ArrayLike, high: ArrayLike) -> NDArray[np.int64]:
        """From low to high, both included."""
        require(is_between(low, -2**31, high) and is_between(high, low, 2**31 - 1),
                _("integer() needs -2**31 <= low <= high < 2**31"))
        return self._draw(INTEGER, low, high).astype(np.int64)

    def normal(self, mean: ArrayLike = 0, sd: ArrayLike = 1) -> NDArray[np.float64]:
        return self._draw(NORMAL, mean, sd)

    def binomial(self, trials: ArrayLike, probability: ArrayLike) -> NDArray[np.int64]:
        require(is_between(trials, 0, MAX_COUNT), _("binomial() needs from 0 to 1e15 trials"))
        return self._draw(BINOMIAL, trials, probability).astype(np.int64)

    def poisson(self, mean: ArrayLike) -> NDArray[np.int64]:
        require(is_between(mean, 0, MAX_COUNT), _("poisson() needs a mean from 0 to 1e15"))
        return self._draw(POISSON, mean, 0).astype(np.int64)


def spread(argument: ArrayLike, shape: tuple[int, ...]) -> Array:
    """A plain number stays one."""
    return np.ascontiguousarray(
        argument if isinstance(argument, (int, float)) else np.broadcast_to(argument, shape),
        np.float64)


def is_between(values: ArrayLike, low: ArrayLike, high: ArrayLike) -> bool:
    return bool(np.all(np.less_equal(low, values) & np.less_equal(values, high)))


def number_items(shape: int | tuple[int, ...]) -> Array:
    return np.arange(np.prod(shape, dtype=int), dtype=np.uint64).reshape(shape)

# SPDX-License-Identifier: GPL-3.0-or-later
"""rosenzweig-macarthur@field with its defaults in Numba, by Holling's method, in float64.

It takes one Runge-Kutta step for each output, as Holling does there, and does not check for NaN.
It can estimate the error of each step, as a solver that chooses its steps must.
"""

from collections.abc import Callable

import numba
import numpy as np
from numpy.typing import NDArray

from measure import require

Grids = NDArray[np.float64]

DT = 0.1
TOLERANCE = 1e-5
RATES = np.array([1, 2.5, 1, 1, 0.6, 0.2, 0.1, 0.1])
SMALLEST = np.finfo(np.float64).tiny


@numba.njit(fastmath=True, error_model="numpy")
def take_euler_step(now: Grids, ahead: Grids, rates: Grids) -> None:
    r, capacity, attack, handling, efficiency, mortality, d_prey, d_predator = rates

    now[:, 0], now[:, -1] = now[:, -2], now[:, 1]
    now[:, :, 0], now[:, :, -1] = now[:, :, -2], now[:, :, 1]
    for y in range(1, now.shape[1] - 1):
        u, u_above, u_below, u_next = now[0, y], now[0, y - 1], now[0, y + 1], ahead[0, y]
        v, v_above, v_below, v_next = now[1, y], now[1, y - 1], now[1, y + 1], ahead[1, y]
        for x in range(len(u) - 2):
            i = x + 1
            intake = attack * u[i] / (1 + attack * handling * u[i])
            u_spread = (u[x] + u[x + 2]) + (u_above[i] + u_below[i]) - 4 * u[i]
            v_spread = (v[x] + v[x + 2]) + (v_above[i] + v_below[i]) - 4 * v[i]
            u_rate = d_prey * u_spread + r * u[i] * (1 - u[i] / capacity) - intake * v[i]
            v_rate = d_predator * v_spread + v[i] * (efficiency * intake - mortality)
            prey, predators = u[i] + DT / 6 * u_rate, v[i] + DT / 6 * v_rate
            u_next[i] = 0 if prey < SMALLEST else prey
            v_next[i] = 0 if predators < SMALLEST else predators


@numba.njit(fastmath=True)
def take_step(start: Grids, one: Grids, other: Grids, rates: Grids) -> None:
    u, a, b = start.reshape(-1), one.reshape(-1), other.reshape(-1)

    take_euler_step(start, one, rates)
    for _ in range(2):
        take_euler_step(one, other, rates)
        take_euler_step(other, one, rates)
    for i in range(len(u)):
        u[i], b[i] = 0.04 * u[i] + 0.36 * a[i], 0.6 * u[i] + 0.4 * a[i]

    take_euler_step(other, one, rates)
    for _ in range(2):
        take_euler_step(one, other, rates)
        take_euler_step(other, one, rates)
    for i in range(len(u)):
        u[i] += 0.6 * a[i]


@numba.njit(fastmath=True, error_model="numpy")
def take_estimated_step(start: Grids, spares: Grids, rates: Grids) -> int:
    """Returns how many cells have too large an error."""
    one, after_2, after_4, after_5, after_9 = spares[0], spares[1], spares[2], spares[3], spares[4]
    u, u5, u9 = start.reshape(-1), after_5.reshape(-1), after_9.reshape(-1)
    n_rough = 0

    take_euler_step(start, one, rates)
    take_euler_step(one, after_2, rates)
    take_euler_step(after_2, one, rates)
    take_euler_step(one, after_4, rates)
    take_euler_step(after_4, after_5, rates)
    for i in range(len(u)):
        u9[i] = 0.6 * u[i] + 0.4 * u5[i]

    for _ in range(2):
        take_euler_step(after_9, one, rates)
        take_euler_step(one, after_9, rates)
    take_euler_step(after_9, one, rates)

    for state in range(len(start)):
        for y in range(1, start.shape[1] - 1):
            row, row_2, row_4 = start[state, y], after_2[state, y], after_4[state, y]
            row_5, row_9, row_10 = after_5[state, y], after_9[state, y], one[state, y]
            for x in range(len(row) - 2):
                i = x + 1
                error = (row_10[i] - 1.25 * row_9[i] - 2.9 * row_5[i] + 5 * row_4[i]
                         - 2.5 * row_2[i] + 0.65 * row[i])
                n_rough += abs(error) > TOLERANCE * row[i]
                row[i] = 0.04 * row[i] + 0.36 * row_5[i] + 0.6 * row_10[i]
    return n_rough


def with_numba(first: Grids, estimates: bool) -> Callable[[int], Grids]:
    start = np.pad(first, ((0, 0), (1, 1), (1, 1)))
    spares = np.zeros((5, *start.shape))

    def advance(n_steps: int) -> Grids:
        for _ in range(n_steps):
            if estimates:
                require(take_estimated_step(start, spares, RATES) == 0, "a step is too long")
            else:
                take_step(start, spares[0], spares[1], RATES)
        return start[:, 1:-1, 1:-1]

    return advance

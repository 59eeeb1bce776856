# SPDX-License-Identifier: GPL-3.0-or-later
"""The field model with its defaults, in NumPy and in Numba.

Both keep float32 grids inside a halo, allocate nothing in a step, and skip the check for NaN that
Holling makes. Each returns a function that takes steps and gives the grids.
"""

from collections.abc import Callable

import numba
import numpy as np
from numpy.typing import NDArray

Grids = NDArray[np.float32]
Stepper = Callable[[int], Grids]

F = np.float32
C_G, C_B, C_R, C_F, M_B, M_R = F(2), F(2), F(1), F(1), F(0.3), F(0.24)
SPREADS = np.array([6, 0.7, 5, 0], F) / 4
DT, FLOOR = F(0.1), F(1e-6)
ZERO, ONE, FOUR = F(0), F(1), F(4)

# Passed as arguments, since a slider can change them. As constants, LLVM would drop some terms.
RATES = np.array([C_G, C_B, C_R, C_F, M_B, M_R], F)


def add_halo(grids: Grids) -> Grids:
    return np.pad(grids, ((0, 0), (1, 1), (1, 1)))


def wrap(grids: Grids) -> None:
    grids[:, 0], grids[:, -1] = grids[:, -2], grids[:, 1]
    grids[:, :, 0], grids[:, :, -1] = grids[:, :, -2], grids[:, :, 1]


def repeat(step: Callable[[Grids, Grids], None], start: Grids) -> Stepper:
    pair = [add_halo(start), add_halo(start)]

    def advance(n_steps: int) -> Grids:
        for _ in range(n_steps):
            wrap(pair[0])
            step(*pair)
            pair.reverse()
        return pair[0][:, 1:-1, 1:-1]

    return advance


def with_numpy(start: Grids) -> Stepper:
    """Works on whole grids, flattened so that every operand is contiguous."""
    pitch = start.shape[2] + 2
    n = start.shape[1] * pitch - 2
    scratch, grazing, predation = np.empty((3, n), F)
    is_kept = np.empty(n, bool)

    def shift(grid: Grids, offset: int = 0) -> Grids:
        return grid.reshape(-1)[pitch + 1 + offset:][:n]

    def step(now: Grids, ahead: Grids) -> None:
        g, b, r, f = cells = [shift(grid) for grid in now]
        rates = [shift(grid) for grid in ahead]

        for grid, rate, spread in zip(now, rates, SPREADS):
            np.add(shift(grid, -1), shift(grid, 1), out=rate)
            rate += shift(grid, -pitch)
            rate += shift(grid, pitch)
            rate -= np.multiply(shift(grid), FOUR, out=scratch)
            rate *= spread

        np.multiply(np.multiply(g, C_B, out=grazing), b, out=grazing)
        np.multiply(np.multiply(b, C_R, out=predation), r, out=predation)
        growth = np.subtract(ONE, g, out=scratch)
        growth *= g
        growth *= f
        growth *= C_G
        rates[0] += growth
        rates[0] -= grazing
        rates[1] += grazing
        rates[1] -= predation
        rates[1] -= np.multiply(b, M_B, out=scratch)
        rates[2] += predation
        rates[2] -= np.multiply(r, M_R, out=scratch)
        rates[3] += np.multiply(np.subtract(g, f, out=scratch), C_F, out=scratch)

        for old, new in zip(cells, rates):
            new *= DT
            new += old
            np.clip(new, ZERO, ONE, out=new)
            new *= np.greater_equal(new, FLOOR, out=is_kept)

    return repeat(step, start)


@numba.njit(inline="always")
def update(above: Grids, row: Grids, below: Grids, x: int, spread: F, reaction: F) -> F:
    stencil = (row[x] + row[x + 2]) + (above[x + 1] + below[x + 1]) - FOUR * row[x + 1]
    value = row[x + 1] + DT * (spread * stencil + reaction)
    return ZERO if value < FLOOR else min(value, ONE)


@numba.njit(fastmath=True, error_model="numpy")
def step_row(now: Grids, ahead: Grids, y: int, rates: Grids, spreads: Grids) -> None:
    """A loop for each field, over views of rows, is what LLVM turns into vectors."""
    c_g, c_b, c_r, c_f, m_b, m_r = rates
    d_g, d_b, d_r, d_f = spreads
    g, b, r, f = now[0, y], now[1, y], now[2, y], now[3, y]
    width = len(g) - 2

    above, below, out = now[0, y - 1], now[0, y + 1], ahead[0, y]
    for x in range(width):
        i = x + 1
        out[i] = update(above, g, below, x, d_g, g[i] * (c_g * f[i] * (ONE - g[i]) - c_b * b[i]))
    above, below, out = now[1, y - 1], now[1, y + 1], ahead[1, y]
    for x in range(width):
        i = x + 1
        out[i] = update(above, b, below, x, d_b, b[i] * (c_b * g[i] - c_r * r[i] - m_b))
    above, below, out = now[2, y - 1], now[2, y + 1], ahead[2, y]
    for x in range(width):
        i = x + 1
        out[i] = update(above, r, below, x, d_r, r[i] * (c_r * b[i] - m_r))
    above, below, out = now[3, y - 1], now[3, y + 1], ahead[3, y]
    if d_f == 0:  # as by default, and Holling leaves that stencil out too
        for x in range(width):
            i = x + 1
            out[i] = update(above, f, below, x, ZERO, c_f * (g[i] - f[i]))
    else:
        for x in range(width):
            i = x + 1
            out[i] = update(above, f, below, x, d_f, c_f * (g[i] - f[i]))


def step_rows(now: Grids, ahead: Grids, rates: Grids, spreads: Grids) -> None:
    for y in numba.prange(1, now.shape[1] - 1):
        step_row(now, ahead, np.int64(y), rates, spreads)


STEP_ALONE = numba.njit(step_rows)
STEP_SHARED = numba.njit(step_rows, parallel=True)


def with_numba(start: Grids, n_threads: int) -> Stepper:
    step = STEP_SHARED if n_threads > 1 else STEP_ALONE
    numba.set_num_threads(n_threads)
    return repeat(lambda now, ahead: step(now, ahead, RATES, SPREADS), start)

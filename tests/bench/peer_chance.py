# SPDX-License-Identifier: GPL-3.0-or-later
"""Lotka-Volterra among whole individuals, by hand in Numba and in XPPAUT."""

import math
import subprocess
from pathlib import Path

import numpy as np
from numba import njit
from numpy.random import Generator
from scipy.special import ive

ALPHA, BETA, GAMMA, DELTA = 0.55, 0.028, 0.8, 0.024
PREY, PREDATORS = 30, 4


def new_generator(seed: int) -> Generator:
    """The quickest of NumPy's."""
    return Generator(np.random.SFC64(seed))


@njit(inline="always", error_model="numpy")
def take_events(prey: float, predators: float, size: float, span: float, most: float,
                random: Generator) -> tuple[float, float, float, int]:
    """Gillespie's direct method, to the end of the span or for so many events. It chooses without
    jumps, which is the quicker way."""
    beta, delta = BETA / size, DELTA / size
    time, n_events = 0.0, 0

    while n_events < most:
        meetings = prey * predators
        born = ALPHA * prey
        eaten = born + beta * meetings
        bred = eaten + delta * meetings
        total = bred + GAMMA * predators
        time += random.standard_exponential() / total
        if not time < span:
            break
        mark = random.random() * total
        first, second, third = int(mark >= born), int(mark >= eaten), int(mark >= bred)
        prey += 1 - 2 * first + second
        predators += second - 2 * third
        n_events += 1
    return prey, predators, time, n_events


@njit(error_model="numpy")
def run_mixed(size: float, span: float, most: float,
              random: Generator) -> tuple[float, float, float, int]:
    """Returns the prey, the predators, the time and the number of events."""
    prey, predators, time, n_events = take_events(PREY * size, PREDATORS * size, size, span, most,
                                                  random)
    return prey / size, predators / size, time, n_events


def run_xppaut(size: float, n_events: int, folder: Path) -> np.ndarray:
    """Returns the prey, the predators and the time. Only the last row is written."""
    (folder / "events.ode").write_text(f"""\
r1={ALPHA}*x
r2={BETA / size}*x*y
r3={DELTA / size}*x*y
r4={GAMMA}*y
special z=gill(0,r{{1-4}})
x'=x+z(1)-z(2)
y'=y+z(3)-z(4)
clock'=clock+z(0)
init x={PREY * size},y={PREDATORS * size}
@ meth=discrete,total={n_events},njmp={n_events},bound=1e12
done
""")
    subprocess.run(["xppaut", "events.ode", "-silent"], cwd=folder, check=True, capture_output=True)
    return np.asarray(np.loadtxt(folder / "output.dat", ndmin=2)[-1, 1:] / [size, size, 1])


@njit(error_model="numpy")
def react(grids: np.ndarray, size: float, span: float, random: Generator) -> None:
    prey, predators = grids[0].ravel(), grids[1].ravel()
    for cell in range(len(prey)):
        prey[cell], predators[cell], _, _ = take_events(prey[cell], predators[cell], size, span,
                                                        math.inf, random)


@njit(error_model="numpy", fastmath=True)
def find_pace(grids: np.ndarray, size: float) -> float:
    """The fastest turnover for an individual, in the cells where the events happen."""
    prey, predators = grids[0].ravel(), grids[1].ravel()
    prey_events = prey_paces = predator_events = predator_paces = 0.0

    for cell in range(len(prey)):
        pace = ALPHA + BETA / size * predators[cell]
        prey_events += pace * prey[cell]
        prey_paces += pace * pace * prey[cell]
        pace = GAMMA + DELTA / size * prey[cell]
        predator_events += pace * predators[cell]
        predator_paces += pace * pace * predators[cell]
    return max(prey_paces / prey_events, predator_paces / predator_events)


@njit(error_model="numpy")
def hop(grid: np.ndarray, tails: np.ndarray, down: bool, random: Generator) -> None:
    """Along one axis of a torus, skipping from each individual who leaves to the next. The tails
    are the chances of going each distance or further."""
    side = len(grid)
    arrivals = grid.copy()
    mean_skip = -1 / math.log1p(-tails[1])
    skip = int(random.standard_exponential() * mean_skip)

    for y in range(side):
        for x in range(side):
            left = int(grid[y, x])
            while skip < left:
                left -= skip + 1
                skip = int(random.standard_exponential() * mean_skip)
                mark = (2 * random.random() - 1) * tails[1]
                distance = 1
                while abs(mark) < tails[distance + 1]:
                    distance += 1
                place = (y if down else x) + distance * (2 * int(mark > 0) - 1)
                if not 0 <= place < side:
                    place %= side
                arrivals[y, x] -= 1
                if down:
                    arrivals[place, x] += 1
                else:
                    arrivals[y, place] += 1
            skip -= left
    grid[:] = arrivals


def step_lattice(grids: np.ndarray, size: float, diffusion: float, time_step: float,
                 random: Generator) -> None:
    """Holling's scheme for slow hopping: events and hops take turns, by Strang's splitting."""
    def plan(start: float) -> float:
        left = time_step - start
        return left / math.ceil(left * find_pace(grids, size) / 0.1)

    start, reacted, length = 0.0, 0.0, plan(0)
    while length > 0:
        react(grids, size, start + length / 2 - reacted, random)
        chances = 2 * ive(np.arange(20), 2 * diffusion * length)
        tails = np.append(np.cumsum(chances[::-1])[::-1], 0)
        reacted, start = start + length / 2, start + length
        length = plan(start) if start < time_step * (1 - 1e-9) else 0
        for grid in grids:
            hop(grid, tails, False, random)
            hop(grid, tails, True, random)
    react(grids, size, time_step - reacted, random)

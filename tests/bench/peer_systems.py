# SPDX-License-Identifier: GPL-3.0-or-later
"""Large systems of equations, each as a file for Holling and as arrays for SciPy."""

from dataclasses import dataclass

import numpy as np
from scipy.integrate import odeint
from scipy.sparse import csr_array, diags_array

TOLERANCE = 1e-10


def write_terms(weights: np.ndarray) -> str:
    return "".join(f"{weight:+.6g}*x{j}" for j, weight in enumerate(weights) if weight != 0)


def round_off(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.vectorize(lambda value: float(f"{value:.6g}"))(values))


@dataclass
class Community:
    """x' = x (growth + interactions x), where every species acts on every other."""

    growth: np.ndarray
    interactions: np.ndarray
    start: np.ndarray

    @classmethod
    def draw(cls, size: int, fastest: float = 1) -> "Community":
        """All coexist. Their paces spread evenly, on the logarithm, from 1 to the fastest."""
        random = np.random.default_rng(1)
        paces = fastest ** random.uniform(0, 1, size)
        interactions = random.normal(0, 0.7 / np.sqrt(size), (size, size))
        np.fill_diagonal(interactions, -1)
        interactions *= paces[:, None]
        growth = -interactions @ random.uniform(0.5, 1.5, size)
        return cls(round_off(growth), round_off(interactions),
                   round_off(random.uniform(0.5, 1.5, size)))

    def write(self, end: int) -> str:
        lines = [f"x{i}' = x{i}*({self.growth[i]:.6g}{write_terms(row)})\n"
                 f"init x{i}={self.start[i]:.6g}\n" for i, row in enumerate(self.interactions)]
        return "".join(lines) + f"@ total={end}, dt=1\n"

    def solve(self, end: int) -> np.ndarray:
        return np.asarray(odeint(lambda x, _: x * (self.growth + self.interactions @ x), self.start,
                                 np.arange(end + 1.0), rtol=TOLERANCE, atol=1e-12, mxstep=100000))


@dataclass
class Chain:
    """Logistic growth in a line of patches, with fast dispersal between neighbours."""

    capacities: np.ndarray
    start: np.ndarray
    dispersal: float = 1e4

    @classmethod
    def draw(cls, size: int) -> "Chain":
        random = np.random.default_rng(1)
        return cls(round_off(random.uniform(0.5, 1.5, size)),
                   round_off(random.uniform(0.05, 0.15, size)))

    def write(self, end: int) -> str:
        """The patches come in no order."""
        last = len(self.start) - 1
        lines = [f"x{i}' = x{i}*(1 - x{i}/{self.capacities[i]:.6g})"
                 f" + d*(x{max(i - 1, 0)} - 2*x{i} + x{min(i + 1, last)})\n"
                 f"init x{i}={self.start[i]:.6g}\n"
                 for i in np.random.default_rng(2).permutation(last + 1)]
        return "".join(lines) + f"par d={self.dispersal}\n@ total={end}, dt=1\n"

    def solve(self, end: int) -> np.ndarray:
        size = len(self.start)
        middle = np.r_[-1, np.full(size - 2, -2.0), -1]
        mixing = csr_array(self.dispersal * diags_array([np.ones(size - 1), middle,
                                                         np.ones(size - 1)], offsets=[-1, 0, 1]))
        return np.asarray(odeint(lambda x, _: x * (1 - x / self.capacities) + mixing @ x,
                                 self.start, np.arange(end + 1.0), ml=1, mu=1, rtol=TOLERANCE,
                                 atol=1e-12, mxstep=100000))
